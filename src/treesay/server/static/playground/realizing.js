// Keeping the answers up with the work. A request that is overtaken is aborted, and the server drops it.
import { reporting } from "./notices.js";
import { postTrees } from "./server.js";
import { allOptions, currentModel } from "./settings.js";
import { announce, on, work } from "./work.js";

const N_BEST = 5;
const TYPING_PAUSE = 300;

const running = {};
let timer;
// The last list of sentences, with the request that it answers.
let listed = { request: {} };

function restart(topic, job) {
  running[topic]?.abort();
  const { signal } = (running[topic] = new AbortController());
  return reporting(topic, () => job(signal).catch((error) => {
    if (!signal.aborted) announce(topic, null);
    throw error;
  }));
}

export async function listFor(text, signal) {
  const request = { ...allOptions(), conllu: text };
  if (Object.keys(request).some((key) => request[key] !== listed.request[key])) {
    listed = { request, sentences: await postTrees("playground/list", request, { signal }) };
  }
  return listed.sentences;
}

async function realizeAll(signal) {
  const sentences = await listFor(work.text, signal);
  if (work.tree && work.tree >= sentences.length) {
    Object.assign(work, { tree: 0, line: null });
    announce("tree");
  }
  announce("sentences", sentences);
}

async function explainChosen(signal) {
  const ask = (path, request) => postTrees(path, request, { signal });
  const request = { ...allOptions(), only: work.tree + 1 };
  // A very long tree leaves no room for alternatives.
  const { sentences: [record] } = await ask("explain", { ...request, n_best: N_BEST }).catch((error) => {
    if (error.status !== 413) throw error;
    return ask("explain", request);
  });
  const engines = record && !record.error && work.settings.compare ? currentModel().engines : [];
  const rivals = await Promise.all(engines.map((engine) => ask("realize", { ...request, engine })));
  announce("explanation", record ? { record, rivals, text: request.conllu } : null);
}

// One tree is quick, so it goes first, and does not share the server with all the others.
function refresh() {
  clearTimeout(timer);
  const explained = restart("explanation", explainChosen);
  restart("sentences", (signal) => explained.then(() => signal.throwIfAborted() ?? realizeAll(signal)));
}

export function startRealizing() {
  on("text settings", refresh);
  on("tree", () => restart("explanation", explainChosen));
  on("typing stale", () => {
    Object.values(running).forEach((request) => request.abort());
    clearTimeout(timer);
  });
  on("typing", () => (timer = setTimeout(refresh, TYPING_PAUSE)));
}
