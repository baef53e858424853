"""An explanation as plain text for a terminal. No word of the user's can act as a control code."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from math import exp
from typing import TYPE_CHECKING

from rich.cells import cell_len

if TYPE_CHECKING:
    from treesay.explanation.records import Choice, Evidence, Explanation
    from treesay.sentence import Sentence, SpokenWord

_MAX_WORD = 32
_MAX_INDENT = 40
_MAX_PHRASE = 5
# Persian, the Indic scripts and emoji are spelt with these.
_JOINERS = "\u200c\u200d"
_BACKOFFS = {
    "relation": "an unseen edge, placed by its relation",
    "tag": "an unseen edge, placed by its UPOS",
    "any": "an unseen edge, placed as most edges are",
    "unseen": "an unseen edge, and nothing like it was seen",
}


def draw(explanation: Explanation) -> str:
    """The sentence, its tree, and a paragraph for each head."""
    sentence = explanation.sentence
    facts = [] if sentence.sent_id is None else [f"sent_id {sentence.sent_id}"]
    facts += [f"engine {explanation.engine}", f"confidence {_percent(sentence.confidence)}"]
    blocks = [[visible(sentence.text), visible(", ".join(facts))], list(_tree(sentence))]
    spans = _spans(explanation)
    blocks += [list(_paragraph(choice, sentence.words, spans)) for choice in explanation.heads]
    if not explanation.heads and len(sentence.words) > 1:
        blocks.append(["The input's order was kept."])
    if sentence.alternatives:
        rows = [[f"  {_percent(s.confidence)}", visible(s.text)] for s in sentence.alternatives]
        blocks.append(["Next best", *_table(rows)])
    return "\n\n".join("\n".join(block) for block in blocks)


def visible(text: str) -> str:
    """Text with its control characters, line breaks and direction overrides spelt out."""
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1]
        if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") and c not in _JOINERS
        else c
        for c in text
    )


def _short(text: str) -> str:
    return visible(text if len(text) <= _MAX_WORD else text[: _MAX_WORD - 1] + "…")


def _percent(probability: float) -> str:
    if 0.995 <= probability < 1 - 1e-9:
        return ">99%"
    return "<1%" if probability < 0.005 else f"{probability:.0%}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in list(zip(*rows, strict=True))[:-1]]
    for row in rows:
        cells = [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)]
        yield "  ".join([*cells, row[-1]]).rstrip()


def _tree(sentence: Sentence) -> Iterator[str]:
    """A line for each word, top to bottom as spoken, with arcs on the left."""
    words, reading = sentence.words, sentence._reading
    rows = [["word", "relation", "lemma", "UPOS", "form", "features"]]
    for arc, id in _arcs(words):
        word, node = words[id - 1], reading.skeleton.nodes[reading.order[id - 1]]
        origin = word.origin + (", added" if word.added else "")
        if word.origin != "given" and exp(word.score) < 0.995:
            origin += f" {_percent(exp(word.score))}"
        features = "|".join(filter(None, [node.hint and f"lin={node.hint:+d}", node.feats]))
        cells = [word.relation, word.lemma or "_", word.upos or "_"]
        rows.append([f"{arc}{id} {_short(word.form)}", *map(_short, cells), origin, visible(features)])
    return _table(rows)


def _arcs(words: Sequence[SpokenWord]) -> Iterator[tuple[str, int]]:
    below: list[list[int]] = [[] for _ in range(len(words) + 1)]
    for word in words:
        below[word.head].append(word.id)
    # A word, with the lines that pass above it, lead to it and pass below it; or a finished line.
    pending: list[tuple[int, str | None, str, str]] = [(root, "", "", "") for root in below[0]]
    while pending:
        head, above, arc, under = pending.pop()
        if above is None:
            yield arc, head
            continue
        lines: list[tuple[int, str | None, str, str]] = [(head, None, arc, "")]
        for id in below[head]:
            first, last = id == below[head][0] < head, id == below[head][-1] > head
            margin = above if id < head else under
            if len(margin) > _MAX_INDENT:
                margin = "…" + margin[1 - _MAX_INDENT :]
            corner = "┌─" if first else "└─" if last else "├─"
            over, beneath = "  " if first else "│ ", "  " if last else "│ "
            lines.append((id, margin + over, margin + corner, margin + beneath))
        pending += sorted(lines, key=lambda line: -line[0])


def _spans(explanation: Explanation) -> dict[int, range]:
    """For each word, the words of the phrase that it stands for in its head's order."""
    spans = {word.id: range(word.id, word.id + 1) for word in explanation.sentence.words}
    for choice in reversed(explanation.heads):
        spans[choice.head] = range(spans[choice.order[0]].start, spans[choice.order[-1]].stop)
    return spans


def _paragraph(
    choice: Choice, words: Sequence[SpokenWord], spans: dict[int, range]
) -> Iterator[str]:
    def form(id: int) -> str:
        return _short(words[id - 1].form)

    def phrase(id: int) -> str:
        span = spans[id]
        if id == choice.head:
            return f"[{form(id)}]"
        if len(span) > _MAX_PHRASE:
            return f"({form(span[0])} {form(span[1])} … {form(span[-2])} {form(span[-1])})"
        return form(id) if len(span) == 1 else f"({' '.join(map(form, span))})"

    def order(probability: float, ids: Sequence[int]) -> str:
        return f"{_percent(probability):>4}  {' '.join(map(phrase, ids))}"

    rows = [("chosen", order(choice.probability, choice.order))]
    if choice.runner_up:
        rows.append(("runner-up", order(choice.runner_up_probability or 0.0, choice.runner_up)))
    else:
        rows.append(("runner-up", "none: " + ("the hints allow no other order" if choice.hints else "no other order reads differently")))
    if choice.reranked:
        rows.append(("reranked", "the language model overruled the engine"))
    rows += [("rule", _cited(rule)) for rule in choice.rules]
    # A rule that prefers the choice is evidence enough.
    if not any(rule.count > (rule.runner_up_count or 0) for rule in choice.rules):
        rows += [("for", _cited(evidence)) for evidence in choice.supporting]
    rows += [("against", _cited(evidence)) for evidence in choice.opposing]
    if choice.runner_up and not choice.supporting and not choice.opposing:
        rows.append(("patterns", "none in the treebank prefers either order"))
    for hint in choice.hints:
        if hint.decided:
            name = f"{hint.word} {form(hint.word)}"
            rows.append(("hint", f"lin={hint.lin:+d} on {name} decided: without hints it goes elsewhere"))
    for id in choice.lifted:
        head = words[id - 1].head
        rows.append(("lifted", f"{id} {form(id)} is placed here, away from its head {head} {form(head)}"))
    yield f"{choice.head} {form(choice.head)}"
    for label, text in rows:
        yield f"  {label:<11}{text}"


def _cited(evidence: Evidence) -> str:
    counts = f"seen {evidence.count:,} of {evidence.total:,}"
    if evidence.runner_up_count is not None:
        counts += f", runner-up {evidence.runner_up_count:,}"
    if evidence.backoff:
        counts += f"; {_BACKOFFS[evidence.backoff]}"
    return f"{visible(' '.join(evidence.pattern))}  ({counts})"
