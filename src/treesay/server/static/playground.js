// The playground's start. Its parts, a file for each job, meet in the events of work.js.
import { startBuilder } from "./playground/builder.js";
import { startDownloads } from "./playground/downloads.js";
import { startEditor } from "./playground/editor.js";
import { startFiles } from "./playground/files.js";
import { startHistory } from "./playground/history.js";
import { reporting } from "./playground/notices.js";
import { startRealizing } from "./playground/realizing.js";
import { startResult } from "./playground/result.js";
import { startSentences } from "./playground/sentences.js";
import { get } from "./playground/server.js";
import { startSettings } from "./playground/settings.js";
import { startSource } from "./playground/source.js";
import { announce } from "./playground/work.js";

reporting("start", async () => {
  const [models, examples] = await Promise.all([get("models"), get("playground/examples.json")]);
  startSettings(models, examples);
  startSource();
  startFiles();
  startHistory();
  startBuilder();
  startSentences();
  startDownloads();
  startResult();
  startEditor();
  startRealizing();
  announce("text");
});
