// Everything that comes from a tree reaches the page as a text node, never as markup.
"use strict";

// A word is: lemma, UPOS, features, head, relation.
const EXAMPLES = {
  "A river scene": `
    pebble NOUN Number=Plur 4 obj
    the DET Definite=Def|PronType=Art 8 det
    . PUNCT lin=+1 4 punct
    carry VERB Mood=Ind|Tense=Past|VerbForm=Fin 0 root
    a DET Definite=Ind|PronType=Art 7 det
    to ADP _ 8 case
    otter NOUN Number=Sing 4 nsubj
    river NOUN Number=Sing 4 obl
    often ADV _ 4 advmod
    old ADJ Degree=Pos 7 amod
    smooth ADJ Degree=Pos 1 amod`,
  "A question": `
    ferry NOUN Number=Sing 2 nsubj
    leave VERB VerbForm=Inf 0 root
    ? PUNCT lin=+1 2 punct
    the DET Definite=Def|PronType=Art 1 det
    do AUX Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 2 aux
    when ADV PronType=Int 2 advmod
    last ADJ Degree=Pos 1 amod
    island NOUN Number=Sing 2 obl
    for ADP _ 8 case
    the DET Definite=Def|PronType=Art 8 det`,
  "A list, with hints": `
    knife NOUN lin=+2|Number=Plur 5 conj
    and CCONJ _ 1 cc
    box NOUN lin=+1|Number=Plur 5 conj
    sell VERB Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 0 root
    net NOUN Number=Plur 4 obj
    , PUNCT lin=-1 3 punct
    shop NOUN Number=Sing 4 nsubj
    the DET Definite=Def|PronType=Art 7 det
    . PUNCT lin=+1 4 punct`,
  "A deep tree: content words only": `
    net NOUN Definite=Ind|Number=Sing 2 A2
    mend VERB Aspect=Prog|ClauseType=Dec|Tense=Pres 0 ROOT
    keeper NOUN Definite=Def|Number=Sing 2 A1
    old ADJ Degree=Pos 1 A1INV
    yard NOUN Definite=Def|Number=Sing 2 AM`,
};
// Values to offer. A tree may have any other as well.
const VALUES = {
  Aspect: "Prog Perf PerfProg", Case: "Nom Acc Gen Dat", ClauseType: "Dec Int Exc",
  Definite: "Def Ind", Degree: "Pos Cmp Sup", Gender: "Masc Fem Neut",
  Mood: "Ind Imp Cnd Sub Pot Nec", Number: "Sing Plur", Person: "1 2 3", Tense: "Pres Past Fut Imp",
  VerbForm: "Fin Inf Part Ger",
};
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/u;
const ARC_STEP = 24;
const N_BEST = 5;

const byId = (id) => document.getElementById(id);
// `source` is the chosen word's place in the tree, which outlasts an edit; an added word has none.
const state = { models: [], record: null, chosen: null, source: null, turn: 0, timer: 0 };

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const percent = (p) => (p >= 0.995 ? ">99%" : p < 0.005 ? "<1%" : `${Math.round(100 * p)}%`);
const directionOf = (text) => (RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr");
const quiet = (...parts) => element("p", { className: "quiet" }, ...parts);
const options = (values) => values.map((value) => element("option", { value }, value || "–"));
const currentModel = () => state.models.find((model) => model.name === byId("model").value);

async function call(path, body) {
  const init = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, init).catch(() => {
    throw new Error("The server does not answer. Is treesay serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

// Asking

async function refresh({ keepEditor = false } = {}) {
  const turn = ++state.turn;
  const request = { conllu: byId("source").value, model: byId("model").value };
  try {
    const { sentences } = await call("explain", { ...request, engine: byId("engine").value, n_best: N_BEST });
    const engines = byId("compare").checked ? currentModel().engines : [];
    const answers = await Promise.all(engines.map((engine) => call("realize", { ...request, engine })));
    if (turn !== state.turn) return; // A later request has overtaken this one.
    if (!sentences.length) throw new Error("There is no tree here yet. Paste one, or pick an example.");
    if (sentences[0].error) throw new Error(sentences[0].error.message);
    showError("");
    show(sentences[0], sentences.length, keepEditor);
    showEngines(answers);
  } catch (error) {
    if (turn === state.turn) showError(error.message);
  }
}

function refreshSoon(settings) {
  clearTimeout(state.timer);
  state.timer = setTimeout(refresh, 200, settings);
}

function showError(message) {
  Object.assign(byId("error"), { textContent: message, hidden: !message });
  document.body.classList.toggle("stale", Boolean(message));
}

// The sentence

function show(record, trees, keepEditor) {
  state.record = record;
  const kept = record.words.find((word) => word.source !== null && word.source === state.source);
  state.chosen = kept || record.words.find((word) => !word.head);
  byId("sentence").textContent = record.text;
  byId("sentence").dir = byId("scroller").dir = directionOf(record.text);
  const facts = [`${record.engine} engine`, `${record.track} track`, `confidence ${percent(record.confidence)}`];
  if (record.words.some((word) => word.added)) facts.push("dashed words were added");
  if (trees > 1) facts.push(`the first of ${trees} trees`);
  byId("facts").textContent = facts.join(" · ");
  byId("warnings").replaceChildren(...record.warnings.map((w) => element("li", {}, w.message)));
  byId("words").replaceChildren(...record.words.map(wordButton));
  const others = record.alternatives.map((other) => option("li", other.confidence, other.text));
  byId("alternatives").replaceChildren(...(others.length ? others : [element("li", {}, "There is no other way to say it.")]));
  choose(state.chosen, keepEditor);
}

function wordButton(word) {
  const parts = [element("bdi", {}, word.form), element("small", {}, word.upos || "_")];
  const className = word.added ? "word added" : "word";
  return element("button", { type: "button", className, onclick: () => choose(word) }, ...parts);
}

function option(tag, probability, ...content) {
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", `${100 * probability}%`);
  const text = element("span", { dir: byId("sentence").dir }, ...content);
  return element(tag, { className: "option" }, element("span", {}, percent(probability)), bar, text);
}

function showEngines(answers) {
  byId("engines").hidden = !answers.length;
  byId("engines").replaceChildren(...answers.map(({ engine, sentences: [said] }) => {
    const className = said.text === state.record.text ? "said" : "said differs";
    const text = element("p", { className, dir: directionOf(said.text) }, said.text);
    return element("div", { className: "card" }, element("h2", {}, engine), text, quiet(`confidence ${percent(said.confidence)}`));
  }));
}

function drawArcs() {
  const { words } = state.record;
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
    return drawn("g", { class: word === state.chosen ? "on" : "" },
      drawn("path", { d: line }),
      drawn("path", { class: "tip", d: `M${to - 4} ${floor - 7}h8l-4 7z` }),
      drawn("text", { x: (from + to) / 2, y: top - 3 }, word.relation));
  }));
}

// One word: why, and what if

function choose(word, keepEditor = false) {
  Object.assign(state, { chosen: word, source: word.source });
  [...byId("words").children].forEach((b, n) => b.setAttribute("aria-pressed", n + 1 === word.id));
  byId("chosen").replaceChildren(element("bdi", {}, word.form));
  byId("reasons").replaceChildren(...placeReasons(word), ...formReasons(word));
  if (!keepEditor) showEditor(state.record.tree.words[word.source]);
  drawArcs();
}

function phraseOf(id) {
  const choice = state.record.orders.find((order) => order.head === id);
  return choice ? choice.order.flatMap((member) => (member === id ? [id] : phraseOf(member))) : [id];
}

function members(order, head, chosen) {
  return order.flatMap((id) => {
    const forms = (id === head ? [id] : phraseOf(id)).map((n) => state.record.words[n - 1].form);
    const text = (forms.length > 5 ? [...forms.slice(0, 2), "…", ...forms.slice(-2)] : forms).join(" ");
    const className = `member${id === head ? " head" : ""}${id === chosen ? " on" : ""}`;
    return [element("bdi", { className }, text), " "];
  });
}

function cited(label, evidence) {
  const rival = evidence.runner_up_count === null ? "" : `, the runner-up ${evidence.runner_up_count}`;
  const pattern = element("code", {}, evidence.pattern.join(" "));
  return quiet(`${label}: `, pattern, ` seen ${evidence.count} of ${evidence.total} times${rival}`);
}

function placeReasons(word) {
  const choice = state.record.orders.find((c) => c.order.includes(word.id) && (c.head !== word.id || !word.head));
  if (!choice) return [];
  const parts = [element("h3", {}, "Why it stands here")];
  parts.push(option("div", choice.probability, ...members(choice.order, choice.head, word.id)));
  parts.push(choice.runner_up
    ? option("div", choice.runner_up_probability, ...members(choice.runner_up, choice.head, word.id))
    : quiet("No other order is open."));
  const hint = choice.hints.find((h) => h.word === word.id);
  if (hint) parts.push(quiet(`Its hint is lin=${hint.lin > 0 ? "+" : ""}${hint.lin}${hint.decided ? ", and that decided" : ""}.`));
  if (choice.lifted.includes(word.id)) parts.push(quiet("It was lifted out of its head's phrase."));
  const sides = { Rule: choice.rules, For: choice.rules.length ? [] : choice.supporting, Against: choice.opposing };
  return [...parts, ...Object.entries(sides).flatMap(([label, all]) => all.map((e) => cited(label, e)))];
}

function formReasons(word) {
  const choice = state.record.forms[word.id - 1];
  const origins = { seen: "The treebank has this form.", guessed: "This form was guessed.", given: "This form was given." };
  const remarks = [origins[choice.origin]];
  if (word.added) remarks.push("The word was added to the deep tree, so it has no row to change.");
  if (choice.assumed.length) remarks.push(`Assumed: ${choice.assumed.join(", ")}.`);
  if (choice.ignored.length) remarks.push(`Ignored: ${choice.ignored.join(", ")}.`);
  const rival = choice.runner_up === null ? [] : [option("div", choice.runner_up_probability, choice.runner_up)];
  return [element("h3", {}, "Why this form"), option("div", choice.probability, word.form), ...rival, quiet(remarks.join(" "))];
}

function showEditor(word) {
  byId("editor").hidden = !word;
  if (!word) return;
  const field = (label, control) => element("label", {}, label, control);
  const lemma = element("input", { type: "text", name: "lemma", value: word.lemma || word.form, dir: "auto" });
  lemma.oninput = () => lemma.value.trim() && edit((now) => Object.assign(now, { lemma: lemma.value.trim(), form: "" }));
  const features = Object.entries(word.feats).map(([name, value]) => {
    const known = Object.hasOwn(VALUES, name) ? VALUES[name].split(" ") : [];
    const menu = element("select", { name }, ...options([...new Set([...known, value, ""])]));
    menu.value = value;
    menu.onchange = () => edit((now) => (now.feats[name] = menu.value));
    return field(name, menu);
  });
  const more = element("input", { type: "text", name: "feature", placeholder: "Name=Value" });
  more.onchange = () => {
    const [name, value] = more.value.split("=").map((part) => part.trim());
    if (name && value) edit((now) => (now.feats[name] = value), false);
  };
  byId("fields").replaceChildren(field("Lemma", lemma), ...features, field("Add a feature", more));
}

function edit(change, keepEditor = true) {
  const { words } = state.record.tree;
  change(words[state.source]);
  words[state.source].xpos = ""; // It described the word as it was.
  state.turn += 1; // An answer that is on its way would undo the edit.
  byId("source").value = words.map((word) => {
    const feats = Object.entries(word.feats).filter(([, value]) => value).map((pair) => pair.join("="));
    if (word.hint) feats.unshift(`lin=${word.hint > 0 ? "+" : ""}${word.hint}`);
    return row(word.id, word.form, word.lemma, word.upos, word.xpos, feats.join("|"), word.head, word.relation);
  }).join("");
  refreshSoon({ keepEditor });
}

function row(...cells) {
  return `${[...cells, "", ""].map((cell) => String(cell).replace(/[\t\r\n]/g, " ") || "_").join("\t")}\n`;
}

// Setting up

function showExample() {
  byId("source").value = EXAMPLES[byId("example").value].trim().split("\n").map((line, n) => {
    const [lemma, upos, feats, head, relation] = line.trim().split(" ");
    return row(n + 1, "", lemma, upos, "", feats, head, relation);
  }).join("");
  state.source = null;
  refresh();
}

async function start() {
  state.models = await call("models");
  const listEngines = () => byId("engine").replaceChildren(...options(currentModel().engines));
  byId("example").append(...options(Object.keys(EXAMPLES)));
  byId("model").append(...options(state.models.map((model) => model.name)));
  listEngines();
  byId("model").onchange = () => { listEngines(); refresh(); };
  byId("engine").onchange = byId("compare").onchange = () => refresh();
  byId("example").onchange = showExample;
  byId("source").oninput = () => { byId("example").value = ""; refreshSoon(); };
  byId("editor").onsubmit = (event) => event.preventDefault();
  showExample();
}

start().catch((error) => showError(error.message));
