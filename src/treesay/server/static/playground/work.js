// The user's work, which outlasts a reload, and the events by which the page's parts learn of it.
//
//   text, settings, tree, word   that part of the work has changed
//   model                        another model was chosen, with whether the text was the builder's
//   typing                       the text has changed, and may be about to again
//   stale                        another text is on its way, so the answers on this one are unwanted
//   arrival                      trees were pasted or opened, and their results are awaited
//   sentences, explanation       the server's answer on all the trees, or on the chosen one
//   remarks                      the warnings of a change, with the text that it made
//   line                         the user wants to see a line of the text
//   online                       the server answers again
//   saving, unsaved              the work is about to be kept; whether the browser refused that

const KEY = "treesay-playground-2";
const SAVING_PAUSE = 500;
const events = new EventTarget();
let timer;

export const work = {
  // The editor's state as it was last saved, with its history.
  editor: null,
  settings: {},
  // The chosen tree's index, and the line of the chosen word.
  tree: 0,
  line: null,
  // The builder's form for each language, and what it last built.
  clause: null,
  built: null,
  ...restored(),
  // What the editor holds now.
  text: "",
};

export const isBuilt = () => work.built?.conllu === work.text;

export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, (event) => listener(event.detail));
}

export function announce(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

// Each tab has its own storage, so that two do not overwrite each other's work.
function save() {
  announce("saving");
  const { text, editor, ...rest } = work;
  if (!editor) return;
  const { doc, selection } = editor;
  announce("unsaved", ![editor, { doc, selection }].some((kept) => stored({ ...rest, editor: kept })));
}

function stored(state) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(state));
    return true;
  } catch {
    return false; // It is full, or switched off.
  }
}

function restored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return {};
  }
}

// The small things wait for the page's end, since saving a long text takes a while.
on("text settings", () => {
  clearTimeout(timer);
  timer = setTimeout(save, SAVING_PAUSE);
});
addEventListener("pagehide", save);
