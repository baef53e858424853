// A sentence's words as buttons, under the arcs of its tree.
import { byId, drawn, element, signed } from "./dom.js";

const ARC_STEP = 22;

let words = [];

export function drawDiagram(record, choose) {
  const hadFocus = byId("words").contains(document.activeElement);
  words = record.words;
  byId("words").replaceChildren(...words.map((word) => wordButton(word, record.tree.words[word.source]?.hint, choose)));
  byId("words").onkeydown = (event) => move(event, choose);
  drawArcs();
  if (hadFocus) queueMicrotask(() => byId("words").querySelector("[aria-pressed=true]").focus());
}

// The words are one stop for the Tab key, and the arrow keys move among them.
export function markWord(word) {
  [...byId("words").children].forEach((button, index) => {
    Object.assign(button, { ariaPressed: index + 1 === word.id, tabIndex: index + 1 === word.id ? 0 : -1 });
  });
  for (const arc of byId("arcs").children) arc.classList.toggle("on", Number(arc.dataset.word) === word.id);
  showSideways(byId("words").children[word.id - 1]);
}

// scrollIntoView would move the page as well.
function showSideways(button) {
  const [own, frame] = [button, byId("scroller")].map((part) => part.getBoundingClientRect());
  if (own.left < frame.left || own.right > frame.right) byId("scroller").scrollLeft += own.left - frame.left - frame.width / 2;
}

function move(event, choose) {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key] * (byId("scroller").dir === "rtl" ? -1 : 1);
  const index = [...byId("words").children].indexOf(event.target) + way;
  if (!words[index] || event.altKey) return;
  event.preventDefault();
  choose(words[index]);
  byId("words").children[index].focus();
}

function wordButton(word, rank, choose) {
  const form = element("bdi", { className: word.origin === "guessed" ? "guessed" : "" }, word.form);
  const hint = rank ? [" ", element("b", { className: "hint" }, signed(rank))] : [];
  const properties = { type: "button", className: word.added ? "word added" : "word", onclick: () => choose(word) };
  return element("button", properties, form, element("small", {}, word.upos || "_", ...hint));
}

function drawArcs() {
  const arcs = words.filter((word) => word.head).map((word) => (
    { word, low: Math.min(word.id, word.head), high: Math.max(word.id, word.head) }));
  arcs.sort((a, b) => a.high - a.low - (b.high - b.low));
  const heights = new Array(words.length + 1).fill(0); // Of the highest arc over each gap.
  for (const arc of arcs) {
    arc.level = 1 + Math.max(...heights.slice(arc.low, arc.high));
    heights.fill(arc.level, arc.low, arc.high);
  }
  const floor = ARC_STEP * Math.max(...heights) + 14;
  byId("diagram").style.paddingTop = `${floor}px`;
  const centres = [0, ...[...byId("words").children].map((b) => b.offsetLeft + b.offsetWidth / 2)];
  byId("arcs").replaceChildren(...arcs.map(({ word, level }) => {
    const to = centres[word.id], way = Math.sign(to - centres[word.head]), top = floor - ARC_STEP * level;
    const from = centres[word.head] + way * Math.max(5, 22 - 4 * level), turn = 8 * way;
    const line = `M${from} ${floor}V${top + 8}q0 -8 ${turn} -8H${to - turn}q${turn} 0 ${turn} 8V${floor - 5}`;
    return drawn("g", { "data-word": word.id },
      drawn("path", { d: line }),
      drawn("path", { class: "tip", d: `M${to - 4} ${floor - 7}h8l-4 7z` }),
      drawn("text", { x: (from + to) / 2, y: top - 3 }, word.relation));
  }));
}
