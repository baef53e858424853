// Asking the server, with a sign of work for as long as any answer is awaited.
import { byId } from "./dom.js";

let awaited = 0;

export const get = (path) => ask(path, {}, "json");

export function post(path, body, { signal, as = "json" } = {}) {
  const headers = { "Content-Type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(body), signal }, as);
}

async function ask(path, request, as) {
  byId("busy").hidden = !++awaited;
  try {
    const response = await fetch(path, request).catch((error) => {
      throw request.signal?.aborted ? error : new Error("The server does not answer. Is treesay serve still running?");
    });
    if (!response.ok) throw await refusal(response);
    return await response[as]();
  } finally {
    byId("busy").hidden = !--awaited;
  }
}

async function refusal(response) {
  const { status } = response;
  const { detail } = await response.json().catch(() => ({ detail: `the server failed, with status ${status}.` }));
  // The server's name for the text means nothing here.
  const [place, line] = detail.match(/^<request>(?::(\d+))?(?: \(sent_id .*?\))?: /) ?? [""];
  return Object.assign(new Error(detail.slice(place.length)), { status, line: Number(line) || null });
}
