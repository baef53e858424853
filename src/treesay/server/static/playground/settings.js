// The model, the engine and the options, and the examples that go with the model's language.
import { byId, element, fillForm, options, readForm } from "./dom.js";
import { replaceText } from "./source.js";
import { announce, isBuilt, on, work } from "./work.js";

let models, examples;

const modelNamed = (name) => models.find((model) => model.name === name);
export const currentModel = () => modelNamed(work.settings.model);

export function currentExamples() {
  return examples[currentModel().code] ?? { trees: {} };
}

// The options that say how the text is read, and all of them.
export function readingOptions() {
  const { model, input, track, no_hints } = work.settings;
  return { conllu: work.text, model, input, track, no_hints };
}

export function allOptions() {
  const { compare, ...rest } = work.settings;
  return { conllu: work.text, ...rest };
}

const exampleShown = () => Object.entries(currentExamples().trees).find(([, text]) => text === work.text)?.[0];
export const firstExample = () => Object.values(currentExamples().trees)[0] ?? "";

function offerWhatTheModelHas(wanted) {
  byId("engine").replaceChildren(...options(modelNamed(byId("model").value).engines));
  fillForm(byId("settings"), wanted);
  work.settings = readForm(byId("settings"));
  const titles = Object.keys(currentExamples().trees);
  const prompt = element("option", { value: "", disabled: true }, titles.length ? "Examples…" : "No examples");
  byId("example").replaceChildren(prompt, ...options(titles));
}

function changeSettings({ target }) {
  // The user's own trees stay. Only an example or a built clause gives way to one of the new language.
  const wasExample = !work.text || exampleShown(), wasBuilt = isBuilt(), { code } = currentModel();
  // Another model starts with its best engine.
  offerWhatTheModelHas(target.name === "model" ? {} : readForm(byId("settings")));
  const isOtherLanguage = code !== currentModel().code, rebuilds = wasBuilt && currentModel().builder;
  if (isOtherLanguage && (wasExample || wasBuilt) && !rebuilds) replaceText(firstExample());
  if (target.name === "model") announce("model", wasBuilt);
  // A clause that is being built anew must not be said by the new model meanwhile.
  if (!(target.name === "model" && rebuilds)) announce("settings");
}

function modelOption({ name, language }) {
  return element("option", { value: name }, language && language !== name ? `${name} (${language})` : name);
}

export function startSettings(served, byLanguage) {
  [models, examples] = [served, byLanguage];
  byId("model").append(...models.map(modelOption));
  fillForm(byId("settings"), work.settings);
  offerWhatTheModelHas(work.settings);
  byId("settings").onchange = changeSettings;
  byId("example").onchange = () => replaceText(currentExamples().trees[byId("example").value]);
  on("text typing settings", () => (byId("example").value = exampleShown() ?? ""));
}
