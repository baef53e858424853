// Asking the server, with a sign of work for as long as any answer is awaited.
import { byId } from "./dom.js";
import { announce } from "./work.js";

const RETRY_MILLISECONDS = 1000;

let awaited = 0;
// While the server does not answer, the timer that asks after it.
let watch = null;

export const get = (path) => ask(path, {}, "json");

export function post(path, body, { signal } = {}) {
  const headers = { "Content-Type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(body), signal }, "json");
}

// The trees go as they are, since JSON would swell them past the server's limit.
export function postTrees(path, { conllu, ...options }, { signal, as = "json" } = {}) {
  return ask(`${path}?${new URLSearchParams(options)}`, { method: "POST", body: conllu, signal }, as);
}

export async function working(action) {
  byId("busy").hidden = !++awaited;
  try {
    return await action();
  } finally {
    byId("busy").hidden = !--awaited;
  }
}

function ask(path, request, as) {
  const unanswered = (error) => {
    if (request.signal?.aborted) throw error;
    watch ??= setInterval(askAfter, RETRY_MILLISECONDS);
    throw Object.assign(new Error("the server does not answer. The page goes on once it is running again."), { isOffline: true });
  };
  return working(async () => {
    const response = await fetch(path, request).catch(unanswered);
    if (!response.ok) throw await refusal(response);
    return response[as]().catch(unanswered);
  });
}

async function askAfter() {
  const response = await fetch("health").catch(() => null);
  if (!response?.ok || watch === null) return;
  clearInterval(watch);
  watch = null;
  announce("online");
}

async function refusal(response) {
  const { status } = response;
  const { detail } = await response.json().catch(() => ({ detail: `the server failed, with status ${status}.` }));
  // The server's name for the text means nothing here.
  const [place, line] = detail.match(/^<request>(?::(\d+))?(?: \(sent_id .*?\))?: /) ?? [""];
  return Object.assign(new Error(detail.slice(place.length)), { status, line: Number(line) || null });
}
