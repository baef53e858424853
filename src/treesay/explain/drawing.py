"""An explanation as plain text for a terminal. No word of the user's can act as a control code."""

import unicodedata
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from treesay.explain.records import Evidence, FormChoice, OrderChoice
from treesay.sentence import Sentence, SpokenWord, inside
from treesay.stages.built import BuiltReading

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


def draw(
    sentence: Sentence, engine: str, orders: Sequence[OrderChoice], forms: Sequence[FormChoice]
) -> str:
    """The sentence, its tree, and a paragraph for each head and each form that was in doubt."""
    facts = [] if sentence.sent_id is None else [f"sent_id {sentence.sent_id}"]
    facts += [f"engine {engine}", f"confidence {_percent(sentence.confidence)}"]
    blocks = [[visible(sentence.text), visible(", ".join(facts))], list(_tree(sentence))]
    paragraphs = _Paragraphs(sentence, orders)
    blocks += [paragraphs.of(choice) for choice in orders]
    if not orders and len(sentence.words) > 1:
        blocks.append([_unordered(sentence)])
    remarks = [
        [f"  {_named(word)}", remark]
        for word, choice in zip(sentence.words, forms, strict=True)
        if (remark := _remark(choice))
    ]
    if remarks:
        blocks.append(["Forms", *_table(remarks)])
    if sentence.alternatives:
        rows = [[f"  {_percent(s.confidence):>4}", visible(s.text)] for s in sentence.alternatives]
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


def _named(word: SpokenWord) -> str:
    return f"{word.id} {_short(word.form)}"


def _percent(probability: float) -> str:
    if 0.995 <= probability < 1 - 1e-9:
        return ">99%"
    return "<1%" if probability < 0.005 else f"{probability:.0%}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join([cell + " " * (width - cell_len(cell)) for cell, width in cells]).rstrip()


def _unordered(sentence: Sentence) -> str:
    """Why the engine has nothing to say of the order."""
    if isinstance(inside(sentence)[1], BuiltReading):
        return "The order follows by rule from what the tree states."
    lines = {word.line is None for word in sentence.words}
    placed = ", and the engine placed the added words" if len(lines) > 1 else ""
    return f"The input's order was kept{placed}."


def _tree(sentence: Sentence) -> Iterator[str]:
    """A line for each word, top to bottom as spoken, with arcs on the left."""
    words, reading = sentence.words, inside(sentence)[1]
    rows = [["word", "relation", "lemma", "UPOS", "form", "features"]]
    arcs = list(_arcs(words))
    for arc, id in arcs:
        word, node = words[id - 1], reading.skeleton.nodes[reading.order[id - 1]]
        hint = f"lin={node.hint:+d}" if node.hint else ""
        labels = [_short(label or "_") for label in (word.relation, word.lemma, word.upos)]
        features = visible(f"{hint}|{node.feats}".strip("|"))
        rows.append([arc + _named(word), *labels, word.origin + ", added" * word.added, features])
    yield from _table(rows)
    if any(id != row for row, (_, id) in enumerate(arcs, start=1)):
        yield "Arcs cross, so the words are spoken by their numbers, and not from top to bottom."


def _remark(choice: FormChoice) -> str:
    """What is not plain about a form."""
    remarks = []
    if choice.runner_up is not None and choice.probability < 0.995:
        rival = f"{_short(choice.runner_up)} {_percent(choice.runner_up_probability or 0.0)}"
        remarks.append(f"{_percent(choice.probability)}, runner-up {rival}")
    if choice.assumed:
        remarks.append(f"assumed {'|'.join(choice.assumed)}")
    if choice.ignored:
        remarks.append(f"ignored {'|'.join(choice.ignored)}")
    return visible("; ".join(remarks))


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


class _Paragraphs:
    """Words each head's choice."""

    def __init__(self, sentence: Sentence, orders: Sequence[OrderChoice]) -> None:
        self._words = sentence.words
        # For each word, the words of the phrase that it stands for in its head's order.
        self._spans = {word.id: range(word.id, word.id + 1) for word in self._words}
        for choice in reversed(orders):
            first, last = self._spans[choice.order[0]], self._spans[choice.order[-1]]
            self._spans[choice.head] = range(first.start, last.stop)

    def of(self, choice: OrderChoice) -> list[str]:
        rows = [*self._options(choice), *_evidence(choice), *self._constraints(choice)]
        return [self._name(choice.head), *(f"  {label:<11}{text}" for label, text in rows)]

    def _name(self, id: int) -> str:
        return _named(self._words[id - 1])

    def _phrase(self, id: int, head: int) -> str:
        span = range(id, id + 1) if id == head else self._spans[id]
        shown = [*span[:2], 0, *span[-2:]] if len(span) > _MAX_PHRASE else span
        text = " ".join(_short(self._words[n - 1].form) if n else "…" for n in shown)
        return f"[{text}]" if id == head else f"({text})" if len(span) > 1 else text

    def _options(self, choice: OrderChoice) -> Iterator[tuple[str, str]]:
        def order(probability: float, ids: Sequence[int]) -> str:
            phrases = " ".join(self._phrase(id, choice.head) for id in ids)
            return f"{_percent(probability):>4}  {phrases}"

        yield "chosen", order(choice.probability, choice.order)
        if choice.runner_up is None or choice.runner_up_probability is None:
            why = "the hints allow no other order" if choice.hints else "others read the same"
            yield "runner-up", f"none: {why}"
            return
        yield "runner-up", order(choice.runner_up_probability, choice.runner_up)
        if choice.objection:
            yield "note", f"the runner-up was set aside, because it {choice.objection}"
        elif choice.rank:
            yield "note", "the engine by itself chooses the runner-up"
        elif choice.runner_up_probability > choice.probability:
            yield "note", "this engine chooses by its rules, and the percentages only rate orders"

    def _constraints(self, choice: OrderChoice) -> Iterator[tuple[str, str]]:
        for hint in choice.hints:
            if hint.decided:
                name = self._name(hint.word)
                yield (
                    "hint",
                    f"lin={hint.lin:+d} on {name} decided: without hints it goes elsewhere",
                )
        for id in choice.lifted:
            head = self._name(self._words[id - 1].head)
            yield "lifted", f"{self._name(id)} is ordered here, and not with its head, {head}"


def _evidence(choice: OrderChoice) -> Iterator[tuple[str, str]]:
    yield from (("rule", _cited(rule)) for rule in choice.rules)
    # A rule that prefers the choice is evidence enough.
    if not any(rule.count > (rule.runner_up_count or 0) for rule in choice.rules):
        yield from (("for", _cited(evidence)) for evidence in choice.supporting)
    yield from (("against", _cited(evidence)) for evidence in choice.opposing)
    if choice.runner_up and not (choice.rules or choice.supporting or choice.opposing):
        yield "patterns", "none that the model holds tells the two orders apart"


def _cited(evidence: Evidence) -> str:
    counts = f"seen {evidence.count:,} of {evidence.total:,}"
    if evidence.runner_up_count is not None:
        counts += f", runner-up {evidence.runner_up_count:,}"
    if evidence.backoff:
        counts += f"; {_BACKOFFS[evidence.backoff]}"
    return f"{visible(' '.join(evidence.pattern))}  ({counts})"
