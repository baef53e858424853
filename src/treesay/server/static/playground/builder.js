// The form that builds a clause, and shows the Python that does the same.
import { byId, fillForm, readForm } from "./dom.js";
import { causeAndFix, reporting } from "./notices.js";
import { listFor } from "./realizing.js";
import { post } from "./server.js";
import { currentExamples, currentModel, firstExample } from "./settings.js";
import { replaceText } from "./source.js";
import { announce, isBuilt, on, work } from "./work.js";

const ROLES = { subject: "Subject", object: "Object" };

const form = byId("clause");
let request;

function addParticipant(role, title) {
  const fields = byId("participant").content.firstElementChild.cloneNode(true);
  fields.querySelector("legend").textContent = title;
  for (const field of fields.elements) field.name = `${role}-${field.name}`;
  byId("participant").before(fields);
}

function participant(values, role) {
  const [lemma, kind, det, adjectives, plural, gender] = ["lemma", "kind", "det", "adjectives", "plural", "gender"].map((name) => values[`${role}-${name}`]);
  if (!lemma.trim()) return null;
  const takes = (name) => !form.elements[`${role}-${name}`].disabled;
  const words = takes("adjectives") ? adjectives.split(/[\s,]+/).filter(Boolean) : [];
  return { lemma, kind, det: (takes("det") && det.trim()) || null, adjectives: words, plural, gender: gender || null };
}

function parts() {
  const values = readForm(form);
  const { verb, tense, mood, negated, passive, perfect, progressive, modal, question } = values;
  return {
    model: work.settings.model, verb, tense, mood, negated, passive, perfect, progressive,
    modal: modal.trim() || null, question: question === "yes" || question || false,
    subject: participant(values, "subject"), object: participant(values, "object"),
  };
}

// Only the model can tell whether a clause can be said, and the text stays unless it can.
async function sayable(signal) {
  const request = parts(), built = await post("build", request, { signal });
  const [{ error }] = await listFor(built.conllu, signal);
  if (error) throw new Error(causeAndFix(error));
  return { ...built, model: request.model };
}

// If a clause cannot be built for a new model, the last model's must not stay.
function build(isForNewModel = false) {
  request?.abort();
  const { signal } = (request = new AbortController());
  reporting("build", async () => {
    work.built = await sayable(signal).catch((error) => {
      if (signal.aborted) throw error;
      if (isForNewModel) replaceText(firstExample());
      byId("python").hidden = true;
      throw error;
    });
    replaceText(work.built.conllu);
  });
}

function showPython() {
  const isTrue = isBuilt() && work.built.model === work.settings.model;
  Object.assign(byId("python"), { textContent: work.built?.python ?? "", hidden: !isTrue });
}

function followModel(wasBuilt) {
  request?.abort();
  fill();
  if (!wasBuilt || !currentModel().builder) return;
  announce("stale");
  build(true);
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
  byId("builder").hidden = !currentModel().builder;
  form.reset();
  fillForm(form, work.clause?.[currentModel().code] ?? values);
  fitFields();
}

export function startBuilder() {
  for (const role of Object.entries(ROLES)) addParticipant(...role);
  fill();
  byId("builder").open = isBuilt();
  form.oninput = ({ target }) => {
    target.toggleAttribute("data-typed", target.type === "text");
    work.clause = { ...work.clause, [currentModel().code]: readForm(form) };
    fitFields();
  };
  // Once the text is the form's own, it follows the form.
  form.onchange = () => isBuilt() && form.checkValidity() && build();
  form.onsubmit = (event) => {
    event.preventDefault();
    build();
  };
  on("model", followModel);
  on("text typing settings", showPython);
  on("typing", () => request?.abort());
}
