// The user's work, which outlasts a reload, and the events by which the page's parts learn of it.
//
//   text, settings, tree, word   that part of the work has changed
//   typing                       the text has changed, and may be about to again
//   arrival                      trees were pasted or opened, and their results are awaited
//   sentences, explanation       the server's answer on all the trees, or on the chosen one
//   remarks                      the warnings of a change, with the text that it made
//   line                         the user wants to see a line of the text
//   unsaved                      whether the browser has refused to keep the work

const KEY = "treesay-playground-1";
const events = new EventTarget();

export const work = {
  text: null,
  // The text as it was typed, pasted or opened, before any word was changed.
  original: null,
  past: [],
  future: [],
  settings: {},
  // The chosen tree's index, and the line of the chosen word.
  tree: 0,
  line: null,
  // The builder's form for each language, and what it last built.
  clause: null,
  built: null,
  ...restored(),
};

export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, (event) => listener(event.detail));
}

export function announce(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

// Each tab has its own storage, so that two do not overwrite each other's work.
function save() {
  const smaller = [work, { ...work, past: [], future: [] }, { ...work, past: [], future: [], original: null }];
  announce("unsaved", !smaller.some(stored));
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
on("text settings", save);
addEventListener("pagehide", save);
