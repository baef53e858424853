// Saving the results, as the command line would write them.
import { byId, element } from "./dom.js";
import { reporting } from "./notices.js";
import { postTrees } from "./server.js";
import { allOptions } from "./settings.js";
import { work } from "./work.js";

const NAMES = { text: "sentences.txt", conllu: "sentences.conllu", jsonl: "sentences.jsonl", source: "trees.conllu" };
// The browser needs the address until the download has begun, and does not say when that is.
const KEPT_MILLISECONDS = 60_000;

async function download() {
  const format = byId("format").value;
  const content = format === "source" ? work.text : await postTrees("realize", { ...allOptions(), format }, { as: "blob" });
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: NAMES[format] }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

export function startDownloads() {
  byId("download").onclick = () => reporting("download", download);
}
