// Changing the chosen word. The server makes the change, with tree.change, and rewrites only its rows.
import { byId, element, fillForm, readForm } from "./dom.js";
import { reporting } from "./notices.js";
import { post } from "./server.js";
import { readingOptions } from "./settings.js";
import { changeText } from "./source.js";
import { announce, on, work } from "./work.js";

const each = (keyword, values) => Object.fromEntries(values.map((value) => [value, { [keyword]: value }]));
const either = (keyword, no, yes) => ({ [no]: { [keyword]: false }, [yes]: { [keyword]: true } });

// For each kind of word, rows of buttons, each with its keywords.
const CHOICES = {
  nominal: { Number: either("plural", "singular", "plural"), Gender: each("gender", ["masculine", "feminine", "neuter"]) },
  personal: { Person: { first: { person: 1 }, second: { person: 2 }, third: { person: 3 } } },
  verbal: {
    Tense: each("tense", ["present", "past", "future"]),
    Aspect: {
      simple: { perfect: false, progressive: false },
      progressive: { perfect: false, progressive: true },
      perfect: { perfect: true, progressive: false },
      both: { perfect: true, progressive: true },
    },
    Polarity: either("negated", "affirmative", "negated"),
    Voice: either("passive", "active", "passive"),
    Clause: { ...either("question", "statement", "question"), "no modal": { modal: null } },
  },
};

const PLURALS = { Sing: false, Plur: true, Ptan: true };
const GENDERS = { Masc: "masculine", Fem: "feminine", Neut: "neuter" };

const keywordsOf = new Map();
const form = byId("editor");
// The word's line, and the text in which that line is the word's. No other text is ever changed.
let target = null;
// The fields as the tree has them, so that only what the user typed is sent.
let shown = {};
let queue = Promise.resolve();

function kindsOf(word, dependents) {
  const isVerbal = ["VERB", "AUX"].includes(word.upos) || dependents.some((other) => other.relation === "cop");
  return { nominal: ["NOUN", "PROPN", "PRON"].includes(word.upos), personal: word.upos === "PRON", verbal: isVerbal };
}

function fieldsOf(given, dependents) {
  const lemmaOf = (test) => dependents.find(test)?.lemma ?? "";
  return {
    lemma: given.lemma || given.form,
    det: lemmaOf((other) => other.upos === "DET"),
    count: lemmaOf((other) => other.upos === "NUM" && ["nummod", "A1INV"].includes(other.relation)),
    modal: "",
    hint: String(given.hint || ""),
    xpos: given.xpos,
    feats: Object.entries(given.feats).map((pair) => pair.join("=")).join("|"),
  };
}

function show({ record, word, text }) {
  const given = record.tree.words[word.source];
  const isSame = target?.text === text && target.line === word.line;
  const typed = isSame ? typedFields() : {};
  target = given ? { text, line: word.line } : null;
  byId("edited").textContent = word.form;
  byId("no-row").hidden = Boolean(given);
  byId("controls").hidden = !given;
  lockIfStale();
  if (!given) return;
  const dependents = record.tree.words.filter((other) => other.head === given.id);
  const kinds = kindsOf(given, dependents);
  for (const part of form.querySelectorAll("[data-for]")) part.hidden = !kinds[part.dataset.for];
  form.elements.hint.disabled = !given.head || work.settings.keep_order;
  form.elements.xpos.disabled = record.track === "deep";
  shown = fieldsOf(given, dependents);
  fillForm(form, { ...shown, ...typed });
  markTyped();
  markPresent(presentOf(record, word));
}

// The keywords that would leave the word as it is.
function presentOf(record, word) {
  const assumed = Object.fromEntries(record.forms[word.id - 1].assumed.map((feature) => feature.split("=")));
  const feats = { ...assumed, ...word.feats };
  const nominal = { plural: PLURALS[feats.Number], gender: GENDERS[feats.Gender], person: Number(feats.Person) };
  return { ...nominal, ...record.clauses[word.id] };
}

function markPresent(present) {
  for (const [button, keywords] of keywordsOf) {
    button.ariaPressed = "modal" in keywords ? null : Object.entries(keywords).every(([name, value]) => present[name] === value);
  }
}

// Ctrl+Z in such a field is the field's own.
function markTyped() {
  const typed = typedFields();
  for (const field of form.querySelectorAll("input")) field.toggleAttribute("data-typed", field.name in typed);
}

function lockIfStale() {
  byId("controls").disabled = target?.text !== work.text;
}

function typedFields() {
  return Object.fromEntries(Object.entries(readForm(form)).filter(([name, value]) => value !== shown[name]));
}

function apply(keywords = {}) {
  const typed = typedFields(), word = target;
  const { feats, xpos, hint, ...words } = typed;
  const stated = Object.entries(words).map(([name, value]) => [name, value.trim() || null]);
  const change = { ...Object.fromEntries(stated), ...keywords };
  const edit = { change, feats, xpos, hint: hint === undefined ? undefined : Number(hint) };
  // Each change starts from the result of the one before.
  queue = queue.then(() => reporting("change", () => send(edit, word, typed)));
}

async function send(edit, word, typed) {
  const request = readingOptions();
  const answer = word.text === work.text && (await post("change", { ...request, line: word.line, ...edit }));
  if (word.text !== work.text) throw new Error("the text changed meanwhile, and was kept. Fix: make the change again.");
  const isChosen = target?.line === word.line;
  const { conllu: text, line, warnings } = answer;
  for (const own of [word, ...(isChosen ? [target] : [])]) Object.assign(own, { text, line });
  if (isChosen) Object.assign(shown, typed);
  markTyped();
  announce("remarks", { text, warnings });
  if (text === work.text) announce("tree");
  else changeText(text, isChosen ? line : work.line);
}

function choiceRow(kind, title, choices) {
  const buttons = Object.entries(choices).map(([label, keywords]) => {
    const button = element("button", { type: "button", onclick: () => apply(keywords) }, label);
    keywordsOf.set(button, keywords);
    return button;
  });
  const row = element("div", { role: "group", ariaLabel: title }, element("span", {}, title), ...buttons);
  row.dataset.for = kind;
  return row;
}

export function startEditor() {
  for (const [kind, rows] of Object.entries(CHOICES)) {
    byId("choices").append(...Object.entries(rows).map((row) => choiceRow(kind, ...row)));
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    apply();
  };
  form.oninput = markTyped;
  on("word", show);
  on("text typing", lockIfStale);
}
