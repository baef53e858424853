"""Hanging each mark where UD does: on the phrase that it sets off or encloses."""

from itertools import pairwise
from typing import NamedTuple

from treesay.formats.spacy.arcs import SpacyArcs
from treesay.trees.marks import CLOSER, HYPHEN, OPENER, QUOTE, STOP, kind_of
from treesay.trees.word import Word

# A phrase of one of these is a part of its clause, and no comma is there to set it off.
_CORE = ("nsubj", "obj", "iobj", "aux", "cop", "mark", "case", "cc", "det")
_ADDED = ("conj", "parataxis", "appos")
_OPENING_TAG = "``"


class _Gap(NamedTuple):
    """Between two words: the phrases that end and those that start, smallest first, and the
    head above them all."""

    ending: list[Word]
    above: Word
    starting: list[Word]


def rehang_marks(arcs: SpacyArcs) -> None:
    marks = {word for word in arcs.words if word.relation == "punct" and not arcs.below(word)}
    words = [word for word in arcs.words if word not in marks]
    enclosed = _enclosed(arcs, marks)
    for before, after in pairwise([None, *words, None]):
        start = arcs.place[before] + 1 if before else 0
        if run := arcs.words[start : arcs.place[after] if after else None]:
            _hang_run(arcs, run, _gap(before, after), enclosed)


def _hang_run(arcs: SpacyArcs, run: list[Word], gap: _Gap, enclosed: dict[Word, Word]) -> None:
    """Marks that stand side by side must not cross, and a pair's place is surer than a comma's."""
    way = [*gap.ending, gap.above, *reversed(gap.starting)]
    step_of = {word: step for step, word in enumerate(way)}
    sure = {mark: step_of[enclosed[mark]] for mark in run if enclosed.get(mark) in step_of}
    step = 0
    for mark in run:
        limit = next(iter(sure.values()), len(way))
        wanted = sure.pop(mark) if mark in sure else step_of[_host(arcs, mark, gap)]
        step = max(step, min(wanted, limit))
        arcs.hang(mark, way[step])
    # A model would say a clause's "but" before all else, even before the quotation mark.
    if run[-1].xpos == _OPENING_TAG and gap.starting and way[-1].relation == "cc":
        arcs.hang(run[-1], way[-1])


def _gap(before: Word | None, after: Word | None) -> _Gap:
    left, right = _ancestry(before), _ancestry(after)
    shared = set(left).intersection(right) or {(left or right)[-1]}
    above = next(word for word in left or right if word in shared)
    return _Gap([w for w in left if w not in shared], above, [w for w in right if w not in shared])


def _ancestry(word: Word | None) -> list[Word]:
    line = []
    while word:
        line.append(word)
        word = word.head
    return line


def _host(arcs: SpacyArcs, mark: Word, gap: _Gap) -> Word:
    """The head of a mark that has no partner."""
    ending, above, starting = gap
    kind, is_after = kind_of(mark.lemma), arcs.precedes(above, mark)
    inner, outer = (ending, starting) if is_after else (starting, ending)
    if kind == STOP or not outer:
        return above
    if kind == HYPHEN:
        return outer[-1]
    if starting and starting[-1].relation in _ADDED:
        return starting[-1]
    for phrase in reversed(ending):
        if phrase.relation != "conj" and _opens_with_a_pause(arcs, phrase):
            return phrase
    loose = (side[-1] for side in (outer, inner) if side)
    return next((phrase for phrase in loose if not phrase.relation.startswith(_CORE)), above)


def _opens_with_a_pause(arcs: SpacyArcs, phrase: Word) -> bool:
    return any(
        word.relation == "punct"
        and arcs.precedes(word, phrase)
        and kind_of(word.lemma) not in (OPENER, QUOTE, HYPHEN)
        for word in arcs.below(phrase)[:1]
    )


def _enclosed(arcs: SpacyArcs, marks: set[Word]) -> dict[Word, Word]:
    """For brackets and quotation marks, the head of what they enclose."""
    hosts: dict[Word, Word] = {}
    unclosed: list[Word] = []
    for mark in sorted(marks, key=arcs.place.__getitem__):
        if unclosed and _closes(mark, unclosed[-1]):
            opener = unclosed.pop()
            inside = arcs.words[arcs.place[opener] + 1 : arcs.place[mark]]
            within = set(inside)
            if tops := [w for w in inside if w.head not in within and w not in marks]:
                hosts[opener], hosts[mark] = tops[0], tops[-1]
        elif kind_of(mark.lemma) in (OPENER, QUOTE):
            unclosed.append(mark)
    return hosts


def _closes(mark: Word, opener: Word) -> bool:
    kinds = kind_of(opener.lemma), kind_of(mark.lemma)
    # The tagger often mistakes a straight quotation mark's side.
    is_nested = mark.xpos == _OPENING_TAG and mark.form != opener.form
    return kinds == (OPENER, CLOSER) or (kinds == (QUOTE, QUOTE) and not is_nested)
