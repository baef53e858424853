// Making elements. Everything that comes from a tree reaches the page as a text node, never as markup.

const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/u;

export const byId = (id) => document.getElementById(id);
export const quiet = (...parts) => element("p", { className: "quiet" }, ...parts);
export const options = (values) => values.map((value) => element("option", { value }, value));
export const directionOf = (text) => (RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr");
export const percent = (p) => (p >= 0.995 ? ">99%" : p < 0.005 ? "<1%" : `${Math.round(100 * p)}%`);
export const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Something that the model weighed, beside its probability.
export function weighed(tag, probability, ...content) {
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", `${100 * probability}%`);
  const text = element("span", { dir: byId("sentence").dir }, ...content);
  return element(tag, { className: "option" }, element("span", {}, percent(probability)), bar, text);
}

const fieldsOf = (form) => [...form.elements].filter((field) => field.matches("input[name], select[name]"));
const propertyOf = (field) => (field.type === "checkbox" ? "checked" : "value");

export function readForm(form) {
  return Object.fromEntries(fieldsOf(form).map((field) => [field.name, field[propertyOf(field)]]));
}

// A menu that does not offer its value stays as it is.
export function fillForm(form, values) {
  for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
    const value = values[field.name];
    if (!field.options || [...field.options].some((option) => option.value === value)) field[propertyOf(field)] = value;
  }
}
