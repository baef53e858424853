// The engines' sentences, one above the other, each with the words marked in which it parts from the chosen one.
import { byId, directionOf, element, percent } from "./dom.js";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const piecesOf = (text) => [...segmenter.segment(text)].map(({ segment }) => segment);
// A word that only gained or lost its capital has not moved.
const wordsIn = (pieces) => pieces.map((piece, place) => ({ key: piece.toLowerCase(), place })).filter(({ key }) => key.trim());

// The places of the pieces that are not in the longest run of words, gaps allowed, that both have.
function differing(pieces, others) {
  const [own, theirs] = [wordsIn(pieces), wordsIn(others)];
  const longest = Array.from({ length: own.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      longest[i][j] = own[i].key === theirs[j].key ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const places = new Set();
  for (let i = 0, j = 0; i < own.length; ) {
    if (own[i].key === theirs[j]?.key) [i, j] = [i + 1, j + 1];
    else if (j < theirs.length && longest[i][j + 1] > longest[i + 1][j]) j++;
    else places.add(own[i++].place);
  }
  return places;
}

function row(record, { engine, sentences: [said] }) {
  const pieces = piecesOf(said.text), places = differing(pieces, piecesOf(record.text));
  const words = pieces.map((piece, place) => (places.has(place) ? element("mark", {}, piece) : piece));
  const verdict = engine === record.engine ? "chosen" : said.text === record.text ? "the same" : "differs";
  return element("li", {},
    element("b", {}, engine),
    element("span", { className: "said", dir: directionOf(said.text) }, ...words),
    element("small", {}, `${verdict} · ${percent(said.confidence)}`));
}

export function showRivals(record, rivals) {
  const wasHidden = byId("engines").hidden;
  byId("engines").hidden = !rivals.length;
  byId("engines").replaceChildren(...rivals.map((rival) => row(record, rival)));
  if (wasHidden && rivals.length) byId("engines").scrollIntoView({ block: "nearest" });
}
