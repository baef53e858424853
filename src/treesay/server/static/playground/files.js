// Files that are dropped on the page, or opened.
import { byId } from "./dom.js";
import { replaceText } from "./history.js";
import { reporting } from "./notices.js";
import { announce } from "./work.js";

// The server's limit.
const MOST_BYTES = 4_000_000;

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
  throw new Error(`the file ${file.name} holds over 4 MB. Fix: open a part of it, or use treesay realize.`);
}

function open(files) {
  reporting("file", async () => {
    const texts = await Promise.all([...files].map(textOf));
    replaceText(texts.reduce((all, text) => `${all.trimEnd()}\n\n${text}`));
    announce("arrival");
  });
}

export function startFiles() {
  const dropping = (is) => document.body.classList.toggle("dropping", is);
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    if (target.files.length) open(target.files);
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
    open(event.dataTransfer.files);
  };
}
