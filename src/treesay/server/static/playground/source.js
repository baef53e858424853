// The text, in CodeMirror, whose history is the only one: every change of the text goes through here.
import {
  EditorState, EditorView, GutterMarker, RangeSet, StateEffect, StateField, history, historyField, historyKeymap,
  invertedEffects, isolateHistory, keymap, lineNumberMarkers, lineNumbers, redo, redoDepth, standardKeymap, undo, undoDepth,
} from "./codemirror.js";
import { byId } from "./dom.js";
import { announce, on, work } from "./work.js";

// The text before any word was changed, for Reset. It is null while there is nothing to take back.
const setOriginal = StateEffect.define();
const original = StateField.define({
  create: () => null,
  update(value, { effects, docChanged }) {
    const stated = effects.findLast((effect) => effect.is(setOriginal));
    return stated ? stated.value : docChanged ? null : value;
  },
  toJSON: (value) => value,
  fromJSON: (value) => value,
});
const SAVED_FIELDS = { history: historyField, original };

// The numbers of the bad trees' lines, and of the chosen word's, are coloured.
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => RangeSet.empty,
  update: (value, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? value.map(changes),
  provide: (field) => lineNumberMarkers.from(field),
});
const [BAD, CHOSEN] = ["bad", "chosen"].map((elementClass) => Object.assign(new (class extends GutterMarker {})(), { elementClass }));

let view;
let badLines = [];

const lineAt = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));

// Other trees: an example, a file or a built clause.
export function replaceText(text) {
  Object.assign(work, { tree: 0, line: null });
  write(text, null);
}

// The same trees, with a word changed.
export function changeText(text, line) {
  work.line = line;
  write(text, view.state.field(original) ?? work.text);
}

// Only the part that differs is replaced, so that the history stays small and the text stays where it is.
function write(text, unchanged) {
  const old = work.text, shorter = Math.min(old.length, text.length);
  let from = 0, tail = 0;
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  if (old === text) return announce("text");
  view.dispatch({ changes, effects: setOriginal.of(unchanged === text ? null : unchanged), annotations: isolateHistory.of("full") });
}

function follow({ docChanged, transactions, state }) {
  if (!docChanged) return;
  const was = (...events) => transactions.some((own) => events.some((event) => own.isUserEvent(event)));
  const isPaste = was("input.paste", "input.drop");
  work.text = state.doc.toString();
  badLines = [];
  // The editor takes no further change until it has finished with this one.
  queueMicrotask(() => {
    announce(was("input", "delete", "move") && !isPaste ? "typing" : "text");
    if (isPaste) announce("arrival");
  });
}

function markLines() {
  const numbers = [...badLines.map((line) => [line, BAD]), [work.line, CHOSEN]].filter(([line]) => line);
  view.dispatch({ effects: setMarks.of(RangeSet.of(numbers.map(([line, mark]) => mark.range(lineAt(line).from)), true)) });
}

// CodeMirror's own scrolling would move the page as well.
function scrollToLine(number) {
  const { top, bottom } = view.lineBlockAt(lineAt(number).from), box = view.scrollDOM;
  if (top < box.scrollTop || bottom + 20 > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 3;
}

function selectLine(number) {
  const { from, to } = lineAt(number);
  view.dispatch({ selection: { anchor: to, head: from }, effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 40 }) });
  view.focus();
  byId("source").scrollIntoView({ block: "nearest" });
}

function reset() {
  const text = view.state.field(original);
  work.line = null;
  if (text !== null) write(text, null);
}

// Ctrl+Z works anywhere, but in a field that holds typing which was not yet applied.
function travelByKey(event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (event.defaultPrevented || !["z", "y"].includes(key) || event.target.matches("[data-typed]")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)(view);
}

function offerWaysBack() {
  // A button that is really disabled would lose the keyboard's focus.
  byId("undo").ariaDisabled = !undoDepth(view.state);
  byId("redo").ariaDisabled = !redoDepth(view.state);
  byId("reset").ariaDisabled = view.state.field(original) === null;
}

export function startSource(firstText) {
  const extensions = [
    history(), original, marks, lineNumbers(), keymap.of([...historyKeymap, ...standardKeymap]), EditorState.tabSize.of(7),
    invertedEffects.of(({ docChanged, startState }) => (docChanged ? [setOriginal.of(startState.field(original))] : [])),
    EditorView.updateListener.of(follow),
    EditorView.contentAttributes.of({ "aria-labelledby": "source-title" }),
    // A dropped file replaces the text, wherever on the page it lands.
    EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }),
  ];
  const saved = work.editor ?? { doc: firstText, selection: { ranges: [{ anchor: 0, head: 0 }], main: 0 } };
  view = new EditorView({ state: EditorState.fromJSON(saved, { extensions }, SAVED_FIELDS), parent: byId("source") });
  work.text = view.state.doc.toString();
  byId("undo").onclick = () => undo(view);
  byId("redo").onclick = () => redo(view);
  byId("reset").onclick = reset;
  document.addEventListener("keydown", travelByKey);
  on("saving", () => (work.editor = view.state.toJSON(SAVED_FIELDS)));
  on("text typing", offerWaysBack);
  on("line", selectLine);
  on("word", () => {
    if (work.line && !view.hasFocus) scrollToLine(work.line);
    markLines();
  });
  on("sentences", (records) => {
    badLines = records?.map((record) => record.error?.line) ?? [];
    markLines();
  });
}
