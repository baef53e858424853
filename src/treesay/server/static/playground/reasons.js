// Why a word stands where it does, in the form that it has.
import { element, quiet, signed, weighed } from "./dom.js";

const ORIGINS = { seen: "The model knows this form.", guessed: "This form was guessed.", given: "This form was given." };

export const reasonsFor = (record, word) => [...placeReasons(record, word), ...formReasons(record, word)];

function phraseOf(record, id) {
  const choice = record.orders.find((order) => order.head === id);
  return choice ? choice.order.flatMap((member) => (member === id ? [id] : phraseOf(record, member))) : [id];
}

function members(record, order, head, chosen) {
  return order.flatMap((id) => {
    const forms = (id === head ? [id] : phraseOf(record, id)).map((n) => record.words[n - 1].form);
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

// Why the first order won, above all if the second is the likelier.
function verdict(record, choice) {
  if (choice.objection) return `The first order won because the second ${choice.objection}.`;
  if (choice.rank) return "The engine prefers the second order, but the whole sentence reads better with the first.";
  if (choice.probability >= choice.runner_up_probability) return "The first order won because it is the likelier.";
  if (choice.rules.length) return `The first order won because the ${record.engine} engine follows the rules below. The percentages only rate the orders.`;
  return "The first order won because the engine cannot weigh every order of so many phrases, and found that one first.";
}

function placeReasons(record, word) {
  const choice = record.orders.find((c) => c.order.includes(word.id) && (c.head !== word.id || !word.head));
  if (!choice) return [];
  const order = (probability, ids) => weighed("div", probability, ...members(record, ids, choice.head, word.id));
  const parts = [element("h3", {}, "Why it stands here"), order(choice.probability, choice.order)];
  parts.push(choice.runner_up ? order(choice.runner_up_probability, choice.runner_up) : quiet("No other order is open."));
  if (choice.runner_up) parts.push(element("p", { id: "verdict" }, verdict(record, choice)));
  const hint = choice.hints.find((h) => h.word === word.id);
  if (hint) parts.push(quiet(`Its Hint is ${signed(hint.lin)}${hint.decided ? ", and that decided" : ""}.`));
  if (choice.lifted.includes(word.id)) parts.push(quiet("It was lifted out of its head's phrase."));
  const sides = { Rule: choice.rules, For: choice.rules.length ? [] : choice.supporting, Against: choice.opposing };
  return [...parts, ...Object.entries(sides).flatMap(([label, all]) => all.map((e) => cited(label, e)))];
}

function formReasons(record, word) {
  const choice = record.forms[word.id - 1];
  const remarks = [ORIGINS[choice.origin]];
  if (choice.assumed.length) remarks.push(`Assumed: ${choice.assumed.join(", ")}.`);
  if (choice.ignored.length) remarks.push(`Ignored: ${choice.ignored.join(", ")}.`);
  const rival = choice.runner_up === null ? [] : [weighed("div", choice.runner_up_probability, choice.runner_up)];
  return [element("h3", {}, "Why this form"), weighed("div", choice.probability, word.form), ...rival, quiet(remarks.join(" "))];
}
