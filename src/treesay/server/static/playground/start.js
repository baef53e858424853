// The playground's start. Its parts, a file for each job, meet in the events of work.js.
import { startBuilder } from "./builder.js";
import { startDownloads } from "./downloads.js";
import { startEditor } from "./editor.js";
import { startFiles } from "./files.js";
import { reporting } from "./notices.js";
import { startRealizing } from "./realizing.js";
import { startResult } from "./result.js";
import { startSentences } from "./sentences.js";
import { get } from "./server.js";
import { firstExample, startSettings } from "./settings.js";
import { startSource } from "./source.js";
import { announce, on } from "./work.js";

let models;

// A server that has come back may serve other models. The work outlasts a reload.
on("online", () => reporting("start", async () => {
  if (JSON.stringify(await get("models")) === JSON.stringify(models)) announce("text");
  else location.reload();
}));

reporting("start", async () => {
  const examples = await get("playground/examples.json");
  models = await get("models");
  startSettings(models, examples);
  startSource(firstExample());
  startFiles();
  startBuilder();
  startSentences();
  startDownloads();
  startResult();
  startEditor();
  startRealizing();
  announce("text");
});
