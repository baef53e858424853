// The form that builds a clause, and shows the Python that does the same.
import { byId, fillForm, readForm } from "./dom.js";
import { replaceText } from "./history.js";
import { reporting } from "./notices.js";
import { post } from "./server.js";
import { currentExamples, currentModel } from "./settings.js";
import { on, work } from "./work.js";

const ROLES = { subject: "Subject", object: "Object" };

const form = byId("clause");
let request;

const isShown = () => work.built?.conllu === work.text;

function addParticipant(role, title) {
  const fields = byId("participant").content.firstElementChild.cloneNode(true);
  fields.querySelector("legend").textContent = title;
  for (const field of fields.elements) field.name = `${role}-${field.name}`;
  byId("participant").before(fields);
}

function participant(values, role) {
  const [lemma, kind, det, adjectives, plural] = ["lemma", "kind", "det", "adjectives", "plural"].map((name) => values[`${role}-${name}`]);
  if (!lemma.trim()) return null;
  const takes = (name) => !form.elements[`${role}-${name}`].disabled;
  const words = takes("adjectives") ? adjectives.split(/[\s,]+/).filter(Boolean) : [];
  return { lemma, kind, det: (takes("det") && det.trim()) || null, adjectives: words, plural };
}

function parts() {
  const values = readForm(form);
  const { verb, tense, negated, passive, perfect, progressive, modal, question } = values;
  return {
    model: work.settings.model, verb, tense, negated, passive, perfect, progressive,
    modal: modal.trim() || null, question: question === "yes" || question || false,
    subject: participant(values, "subject"), object: participant(values, "object"),
  };
}

function build() {
  request?.abort();
  const { signal } = (request = new AbortController());
  reporting("build", async () => {
    work.built = await post("build", parts(), { signal });
    if (!isShown()) replaceText(work.built.conllu);
    showPython();
  });
}

function showPython() {
  Object.assign(byId("python"), { textContent: work.built?.python ?? "", hidden: !isShown() });
}

// Fields that a kind of phrase cannot take are greyed out.
function fitFields() {
  for (const role of Object.keys(ROLES)) {
    const field = (name) => form.elements[`${role}-${name}`];
    field("adjectives").disabled = field("kind").value !== "noun";
    field("det").disabled = field("kind").value === "pronoun";
  }
}

// Until the user fills the form in, it holds the language's own example.
function fill() {
  const { verb = "", ...roles } = currentExamples().clause ?? {};
  const values = { verb };
  for (const [role, fields] of Object.entries(roles)) {
    for (const [name, value] of Object.entries(fields)) values[`${role}-${name}`] = value.join?.(" ") ?? value;
  }
  form.reset();
  fillForm(form, work.clause?.[currentModel().code] ?? values);
  fitFields();
}

export function startBuilder() {
  for (const role of Object.entries(ROLES)) addParticipant(...role);
  fill();
  byId("builder").open = isShown();
  form.oninput = () => {
    work.clause = { ...work.clause, [currentModel().code]: readForm(form) };
    fitFields();
  };
  // Once the text is the form's own, it follows the form.
  form.onchange = () => isShown() && form.checkValidity() && build();
  form.onsubmit = (event) => {
    event.preventDefault();
    build();
  };
  on("settings", fill);
  on("text typing", showPython);
  on("typing", () => request?.abort());
}
