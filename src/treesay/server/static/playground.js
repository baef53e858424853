// The playground's start. Its parts, a file for each job, meet in the events of work.js.
import { startBuilder } from "./playground/builder.js";
import { startDownloads } from "./playground/downloads.js";
import { startEditor } from "./playground/editor.js";
import { startFiles } from "./playground/files.js";
import { reporting } from "./playground/notices.js";
import { startRealizing } from "./playground/realizing.js";
import { startResult } from "./playground/result.js";
import { startSentences } from "./playground/sentences.js";
import { get } from "./playground/server.js";
import { firstExample, startSettings } from "./playground/settings.js";
import { startSource } from "./playground/source.js";
import { announce, on } from "./playground/work.js";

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
