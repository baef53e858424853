// The chosen tree: its sentence, warnings and alternatives, and which of its words is chosen.
import { drawDiagram, markWord } from "./diagram.js";
import { byId, directionOf, element, percent, weighed } from "./dom.js";
import { causeAndFix, located } from "./notices.js";
import { reasonsFor } from "./reasons.js";
import { showRivals } from "./rivals.js";
import { announce, on, work } from "./work.js";

// What the last change had to say, for as long as its text stands.
let remarks = { text: null, warnings: [] };

function show(explanation) {
  const { record, rivals, text } = explanation ?? {};
  const isBlank = !record || Boolean(record.error);
  document.body.classList.remove("stale");
  document.body.classList.toggle("blank", isBlank);
  showWarnings(record?.error ? [record.error] : [...(remarks.text === text ? remarks.warnings : []), ...(record?.warnings ?? [])]);
  if (isBlank) {
    const reason = work.text.trim() ? "There is no sentence to show." : "Paste a tree, open a file, or build a clause.";
    return Object.assign(byId("sentence"), { textContent: reason, dir: "ltr" });
  }
  byId("sentence").textContent = record.text;
  byId("sentence").dir = byId("scroller").dir = directionOf(record.text);
  const facts = [`${record.engine} engine`, `${record.track} track`, `confidence ${percent(record.confidence)}`];
  byId("facts").textContent = [record.sent_id, ...facts].filter(Boolean).join(" · ");
  showAlternatives(record);
  showRivals(record, rivals);
  const choose = (word) => chooseWord(record, word, text);
  drawDiagram(record, choose);
  choose(record.words.find((word) => word.line && word.line === work.line) ?? record.words.find((word) => !word.head));
}

function chooseWord(record, word, text) {
  work.line = word.line;
  markWord(word);
  byId("reasons").replaceChildren(...reasonsFor(record, word));
  announce("word", { record, word, text });
}

function showWarnings(faults) {
  byId("warnings").replaceChildren(...faults.map((fault) => element("li", {}, ...located(fault.line, causeAndFix(fault)))));
}

function showAlternatives({ alternatives }) {
  const others = alternatives.map((other) => weighed("li", other.confidence, other.text));
  byId("alternatives").replaceChildren(...(others.length ? others : [element("li", {}, "The model offers no other.")]));
}

export function startResult() {
  document.body.classList.add("blank");
  on("typing stale", () => document.body.classList.add("stale"));
  on("remarks", (made) => (remarks = made));
  on("explanation", show);
}
