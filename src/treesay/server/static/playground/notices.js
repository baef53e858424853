// Errors, in a bar that is always in sight, and the wording of a fault wherever it is shown.
import { forThePage } from "./controls.js";
import { byId, element } from "./dom.js";
import { announce, on } from "./work.js";

// By topic, so that one part's success does not wipe out another's error.
const notices = new Map();

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const causeAndFix = ({ cause, fix }) => forThePage(`${cause}.${fix ? ` Fix: ${fix}.` : ""}`);

// A message behind a link to its line, if it has one.
export function located(line, message) {
  if (!line) return [capitalised(message)];
  const link = element("button", { type: "button", className: "line", onclick: () => announce("line", line) }, `Line ${line}`);
  return [link, `: ${message}`];
}

// With no content, the topic's notice goes.
export function notify(topic, ...content) {
  if (!content.length && !notices.delete(topic)) return;
  if (content.length) notices.set(topic, element("p", {}, ...content));
  const distinct = new Map([...notices.values()].map((notice) => [notice.textContent, notice]));
  byId("error").replaceChildren(...distinct.values());
  byId("error").hidden = !notices.size;
}

export async function reporting(topic, action) {
  notify(topic);
  try {
    await action();
  } catch (error) {
    if (error.name === "AbortError") return;
    notify(error.isOffline ? "server" : topic, ...located(error.line, forThePage(error.message)));
  }
}

on("text typing tree", () => ["change", "file", "build", "download"].forEach((topic) => notify(topic)));
on("online", () => notify("server"));
on("unsaved", (isUnsaved) => {
  notify("storage", ...(isUnsaved ? ["The browser cannot keep this text, so a reload would lose it. Download it first."] : []));
});
