// The list of every tree's sentence, or its error.
import { byId, counted, directionOf, element } from "./dom.js";
import { causeAndFix, located, notify } from "./notices.js";
import { announce, on, work } from "./work.js";

const list = byId("sentences");
const buttonOf = (index) => list.children[index]?.firstChild;
let isAwaited = false;
let shown = [];

function item({ text, error, warnings }, index) {
  const said = error
    ? element("span", { className: "bad" }, error.line ? `Line ${error.line}: ` : "", causeAndFix(error))
    : element("span", { dir: directionOf(text) }, text);
  const marks = warnings ? [element("small", { className: "warned" }, counted(warnings, "warning"))] : [];
  const onclick = () => {
    choose(index);
    if (error?.line) announce("line", error.line);
  };
  const properties = { type: "button", tabIndex: -1, onclick };
  return element("li", {}, element("button", properties, element("small", {}, index + 1), said, ...marks));
}

function choose(index) {
  Object.assign(work, { tree: index, line: null });
  announce("tree");
}

// The list is one stop for the Tab key, and the arrow keys move within it.
function markChosen() {
  const [old, chosen] = [list.querySelector("[aria-current]"), buttonOf(work.tree)];
  if (old) Object.assign(old, { ariaCurrent: null, tabIndex: -1 });
  if (chosen) Object.assign(chosen, { ariaCurrent: true, tabIndex: 0 });
}

function move(event) {
  const index = { ArrowUp: work.tree - 1, ArrowDown: work.tree + 1, Home: 0, End: list.children.length - 1 }[event.key];
  if (!buttonOf(index)) return;
  event.preventDefault();
  buttonOf(index).focus();
  choose(index);
}

// Most items of a long list outlast an edit, and drawing them all anew would hold up the typing.
function update(records) {
  const items = [...list.children];
  items.slice(records.length).forEach((old) => old.remove());
  records.slice(0, items.length).forEach((record, index) => {
    if (JSON.stringify(record) !== JSON.stringify(shown[index])) items[index].replaceWith(item(record, index));
  });
  list.append(...records.slice(items.length).map((record, index) => item(record, items.length + index)));
  shown = records;
}

function show(records) {
  const errors = records.map((record) => record.error).filter(Boolean);
  const hadFocus = list.contains(document.activeElement);
  const bad = errors.length ? `, ${counted(errors.length, "bad tree")}` : "";
  byId("count").textContent = counted(records.length - errors.length, "sentence") + bad;
  update(records);
  markChosen();
  list.scrollTop = (buttonOf(work.tree)?.offsetTop ?? 0) - list.clientHeight / 2;
  if (hadFocus) buttonOf(work.tree)?.focus();
  const more = errors.length > 1 ? ` The list has ${counted(errors.length - 1, "more bad tree")}.` : "";
  notify("trees", ...(errors.length ? located(errors[0].line, causeAndFix(errors[0]) + more) : []));
}

export function startSentences() {
  list.onkeydown = move;
  on("text typing stale settings", () => list.classList.add("outdated"));
  on("tree", markChosen);
  on("arrival", () => (isAwaited = true));
  on("typing", () => (isAwaited = false));
  on("sentences", (records) => {
    list.classList.remove("outdated");
    show(records ?? []);
    if (isAwaited) byId("results").scrollIntoView({ block: "nearest" });
    isAwaited = false;
  });
}
