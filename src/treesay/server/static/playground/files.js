// Files that are dropped on the page, or opened.
import { byId } from "./dom.js";
import { reporting } from "./notices.js";
import { listFor } from "./realizing.js";
import { working } from "./server.js";
import { replaceText } from "./source.js";
import { announce } from "./work.js";

// The server's limit.
const MOST_BYTES = 4_000_000;

let opening;

async function textOf(file) {
  const unpacked = (stream) => (file.name.endsWith(".gz") ? stream.pipeThrough(new DecompressionStream("gzip")) : stream);
  const reader = unpacked(file.stream()).pipeThrough(new TextDecoderStream("utf-8", { fatal: true })).getReader();
  const unreadable = () => {
    throw new Error(`the file ${file.name} is no UTF-8 text. Fix: give CoNLL-U in UTF-8, plain or as .gz.`);
  };
  let text = "";
  while (text.length <= MOST_BYTES) {
    const { value, done } = await reader.read().catch(unreadable);
    if (done) return text.includes("\0") ? unreadable() : text.replace(/\r\n?/g, "\n");
    text += value;
  }
  throw new Error(`the file ${file.name} holds over 4 MB, so your text was kept. Fix: open a part of it.`);
}

// The text is replaced only once the server has taken the new one.
async function open(files) {
  opening?.abort();
  const { signal } = (opening = new AbortController());
  const names = files.map((file) => file.name).join(", ");
  const text = (await Promise.all(files.map(textOf))).reduce((all, own) => `${all.trimEnd()}\n\n${own}`);
  await listFor(text, signal).catch((error) => {
    if (!error.status) throw error;
    throw new Error(`${names} could not be opened, so your text was kept: ${error.message}`);
  });
  replaceText(text);
  announce("arrival");
}

const startOpening = ([...files]) => reporting("file", () => working(() => open(files)));

export function startFiles() {
  const dropping = (is) => document.body.classList.toggle("dropping", is);
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    if (target.files.length) startOpening(target.files);
    target.value = ""; // The same file can be opened again.
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    dropping(true);
  };
  document.ondragleave = () => dropping(false);
  document.ondrop = (event) => {
    dropping(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    startOpening(event.dataTransfer.files);
  };
}
