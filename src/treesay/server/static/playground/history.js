// Every change of the text, and the way back from it.
import { byId } from "./dom.js";
import { announce, on, work } from "./work.js";

const MOST_STEPS = 100;
const MOST_CHARACTERS = 40_000_000;

// Keystrokes that follow one another are one step.
let isTyping = false;

const step = ({ text, original, tree, line } = work) => ({ text, original, tree, line });

function remember() {
  if (work.text !== null) work.past.push(step());
  work.future = [];
  const size = () => work.past.reduce((sum, { text }) => sum + text.length, 0);
  while (work.past.length > MOST_STEPS || size() > MOST_CHARACTERS) work.past.shift();
}

function go(to, event = "text") {
  remember();
  Object.assign(work, to);
  isTyping = event === "typing";
  announce(event);
}

// Other trees: an example, a file or a built clause.
export function replaceText(text) {
  go({ text, original: text, tree: 0, line: null });
}

export function changeText(text, line) {
  go({ text, line });
}

export function typeText(text, isPaste) {
  if (isPaste || !isTyping) return go({ text, original: text }, isPaste ? "text" : "typing");
  Object.assign(work, { text, original: text });
  announce("typing");
}

function travel(from, to) {
  if (!from.length) return;
  to.push(step());
  Object.assign(work, from.pop());
  isTyping = false;
  announce("text");
}

const isChanged = () => work.original !== null && work.original !== work.text;

export function startHistory() {
  byId("undo").onclick = () => travel(work.past, work.future);
  byId("redo").onclick = () => travel(work.future, work.past);
  byId("reset").onclick = () => isChanged() && changeText(work.original, null);
  on("text typing", () => {
    // A button that is really disabled would lose the keyboard's focus.
    byId("undo").ariaDisabled = !work.past.length;
    byId("redo").ariaDisabled = !work.future.length;
    byId("reset").ariaDisabled = !isChanged();
  });
}
