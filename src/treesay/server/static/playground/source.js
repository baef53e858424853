// The box that holds the text, and its line numbers.
import { byId, element } from "./dom.js";
import { typeText } from "./history.js";
import { announce, on, work } from "./work.js";

// In pixels, as the style sheet has them.
const LINE_HEIGHT = 18;
const PADDING = 5;

const box = byId("source");
let badLines = new Set();
let lineCount = 1;

// Only the numbers in sight are drawn, since a treebank has very many lines.
function drawNumbers() {
  const first = Math.floor(box.scrollTop / LINE_HEIGHT) + 1;
  const last = Math.min(lineCount, first + Math.ceil(box.clientHeight / LINE_HEIGHT));
  const numbers = [];
  for (let line = first; line <= last; line++) {
    const className = badLines.has(line) ? "bad" : line === work.line ? "chosen" : "";
    numbers.push(element("div", { className }, line));
    numbers.at(-1).style.top = `${PADDING + (line - 1) * LINE_HEIGHT - box.scrollTop}px`;
  }
  byId("numbers").replaceChildren(...numbers);
}

function showText() {
  if (box.value !== work.text) box.value = work.text;
  lineCount = box.value.split("\n").length;
  badLines = new Set();
  drawNumbers();
}

function scrollToLine(line) {
  const top = (line - 1) * LINE_HEIGHT;
  const isInSight = top >= box.scrollTop && top + 2 * LINE_HEIGHT <= box.scrollTop + box.clientHeight;
  if (!isInSight) box.scrollTop = top - box.clientHeight / 3;
}

function selectLine(line) {
  const lines = box.value.split("\n", line);
  const end = lines.join("\n").length;
  box.setSelectionRange(end - lines.at(-1).length, end, "backward");
  box.focus();
  box.scrollIntoView({ block: "nearest" });
  box.scrollLeft = 0;
  scrollToLine(line);
}

export function startSource() {
  box.oninput = (event) => {
    const isPaste = Boolean(event.data?.includes("\n"));
    typeText(box.value, isPaste);
    if (isPaste) announce("arrival");
  };
  box.onscroll = drawNumbers;
  new ResizeObserver(drawNumbers).observe(box);
  on("text typing", showText);
  on("line", selectLine);
  on("word", () => {
    if (work.line && document.activeElement !== box) scrollToLine(work.line);
    drawNumbers();
  });
  on("sentences", (records) => {
    badLines = new Set(records?.map((record) => record.error?.line));
    drawNumbers();
  });
}
