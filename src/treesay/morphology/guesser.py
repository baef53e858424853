"""Guessing a form that the treebank lacks, from like-ending lemmas and the lemma's other forms."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from treesay.modelfile import Part
from treesay.modelfile.hashing import code
from treesay.modelfile.tables import COUNT, Memo, RowTable
from treesay.morphology.alphabet import Alphabet
from treesay.morphology.edits import KEEP, Edit, find_edit, shared_start
from treesay.morphology.ranker import Question, Ranker
from treesay.morphology.tags import Cell, Entry, Tag, Tagset, feature_set, is_marked

LONGEST_ENDING = 7
# A cell with fewer lemmas than this borrows the edits of the cells most like it.
_ENOUGH = 60
_FEATURES, _RELATIVES, _DIFFERENCES = 7, 4, 3


class Wanted(NamedTuple):
    """A lemma to inflect: its folded spelling, the tag wanted, and the forms it was seen in."""

    base: str
    tag: Tag
    entries: list[Entry]
    capital: bool = False


class Guesser(Protocol):
    def guess(self, requests: Sequence[Wanted]) -> list[dict[str, float]]:
        """For each request, folded forms with their probabilities."""
        ...


class Rules:
    """For each cell and ending, the edits seen: how many lemmas took each, and out of how many."""

    def __init__(self, part: Part, tagset: Tagset, edits: list[Edit], alphabet: Alphabet) -> None:
        self._tagset = tagset
        self._alphabet = alphabet
        self._edits = edits
        self._rules = RowTable(part, "rules", [len(edits), COUNT, COUNT])
        self._donors = Memo()

    def question(self, request: Wanted, learning: bool = False) -> Question:
        """The candidates for a form. While `learning`, the lemma's own share in the counts is left
        out, so that they look as they will for a new word."""
        base, tag, entries, _ = request
        cell = tag.cell
        own = {entry.form for entry in entries if entry.tag.cell == cell} if learning else set()
        found = self._by_rule(base, cell, own)
        found.setdefault(base, (KEEP, 0.01, [code("lemma"), 0]))
        relatives = _relatives(entries, cell)
        for form in relatives:
            found.setdefault(form, (find_edit(base, form), 0.01, [code("relative"), 0]))
        if len(found) == 1:
            return Question([base], [], [], [], [])
        shape = self._alphabet.shape(base)
        return Question(
            list(found),
            _features(request, shape, relatives),
            [edit_code(edit) for edit, _, _ in found.values()],
            [0.5 * math.log(share) for _, share, _ in found.values()],
            [
                [*traits, _doubling(shape, edit), *_kinship(base, form, relatives)]
                for form, (edit, _, traits) in found.items()
            ],
        )

    def _by_rule(
        self, base: str, cell: Cell, own: set[str]
    ) -> dict[str, tuple[Edit, float, list[int]]]:
        found: dict[str, tuple[Edit, float, list[int]]] = {}
        for donor, distance in self._donors_of(cell):
            left_out = bool(own) and not distance
            for length in range(min(len(base), LONGEST_ENDING), -1, -1):
                for number, count, total in self._rules[f"{donor} {base[len(base) - length :]}"]:
                    edit = self._edits[number]
                    if not edit.fits(base) or (form := edit.apply(base)) in found:
                        continue
                    count -= left_out and form in own
                    if count > 0:
                        share = count / (total + 1) / (1 + distance)
                        traits = _rule_traits(
                            int(-2 * math.log(share)), min(count, 4), length, min(distance, 3)
                        )
                        found[form] = edit, share, traits
        return found

    def _donors_of(self, cell: Cell) -> list[tuple[int, int]]:
        donors: list[tuple[int, int]] | None = self._donors.get(cell)
        if donors is None:
            number = self._tagset.numbers.get(cell, -1)
            donors = [(number, 0)]
            if (lemmas := self._size(number)) < _ENOUGH:
                near = sorted(
                    (len(_differences(cell, other)[1]), -count, self._tagset.numbers[other])
                    for other, count in self._tagset.cells.items()
                    if other != cell and not is_marked(other.feats)
                )
                for distance, _, number in near[:12]:
                    if lemmas < _ENOUGH and len(donors) < 5 and self._size(number) > 2:
                        donors.append((number, distance))
                        lemmas += self._size(number)
            self._donors.keep(cell, donors)
        return donors

    def _size(self, number: int) -> int:
        return max((total for _, _, total in self._rules[f"{number} "]), default=0)


class RuleGuesser:
    """Ranks the edits that fit a lemma."""

    def __init__(self, part: Part, rules: Rules) -> None:
        self._rules = rules
        self._ranker = Ranker(part, "guess-weights")

    def guess(self, requests: Sequence[Wanted]) -> list[dict[str, float]]:
        return self._ranker.answer([self._rules.question(request) for request in requests])


@lru_cache(maxsize=8192)
def edit_code(edit: Edit) -> int:
    return code("edit\t" + "\t".join(edit))


@lru_cache(maxsize=4096)
def _rule_traits(rarity: int, count: int, length: int, distance: int) -> list[int]:
    return [code(f"share {rarity} {distance}"), code(f"count {count} {length} {rarity > 2}")]


def _differences(one: Cell, other: Cell) -> tuple[list[str], list[str]]:
    """The names in which two cells differ, and the values. A contradicted name counts twice."""
    values = sorted(feature_set(one.feats) ^ feature_set(other.feats))
    if one.upos != other.upos:
        values += sorted([f"UPOS={one.upos}", f"UPOS={other.upos}"])
    names = [value.partition("=")[0] for value in values]
    return sorted({name + "!" * names.count(name) for name in names}), values


@lru_cache(maxsize=16384)
def _likeness(wanted: Cell, seen: Cell) -> tuple[int, list[int]]:
    """How far a cell is from the one wanted, and traits that say whether they share their forms."""
    names, values = _differences(wanted, seen)
    each = [code(f"differs {wanted.upos} {name}") for name in names[:_DIFFERENCES]]
    whole = [code(f"differs {values}"), code(f"cells {wanted} {seen}"), code(f"far {len(values)}")]
    return len(values), whole + each + [0] * (_DIFFERENCES - len(each))


def _relatives(entries: list[Entry], cell: Cell) -> dict[str, list[int]]:
    """The lemma's forms in other cells, nearest first, each with the traits of its nearest cell."""
    others = [
        (*_likeness(cell, entry.tag.cell), entry)
        for entry in entries
        if entry.tag.cell != cell and not is_marked(entry.tag.feats)
    ]
    relatives: dict[str, list[int]] = {}
    for _, traits, entry in sorted(others, key=lambda other: (other[0], -other[2].uses)):
        if len(relatives) < 8:
            relatives.setdefault(entry.form, traits)
    return relatives


def _kinship(base: str, form: str, relatives: dict[str, list[int]]) -> list[int]:
    # A changed stem that another form has too: "stopped" beside "stopping".
    kept = shared_start(base, form)
    shared = max((shared_start(form, other) for other in relatives if other != form), default=0)
    stem = code(f"stem {min(shared - kept, 3)} {min(len(base) - kept, 3)}") if shared > kept else 0
    return [stem, *relatives.get(form, [0] * (3 + _DIFFERENCES))]


def _doubling(shape: str, edit: Edit) -> int:
    """A trait that all edits share which double a letter: "stop" takes them, and "curb" not."""
    return code(f"doubles {shape[-3:]}") if edit.doubles else 0


def _features(request: Wanted, shape: str, relatives: dict[str, list[int]]) -> list[int]:
    base, (upos, xpos, feats), _, capital = request
    cell = f"{upos} {feats}"
    texts = [
        "any",
        f"cell {cell}",
        f"xpos {xpos}",
        f"capital {capital} {cell}",
        f"shape {shape} {min(len(base), 7)}",
        f"shape {shape[-3:]}",
        *[f"end{n} {base[-n:]}" for n in range(1, 6)],
        *[f"end{n} {base[-n:]} {cell}" for n in range(1, 5)],
        *[f"start{n} {base[:n]}" for n in (1, 2)],
    ]
    values = feats.split("|")[:_FEATURES]
    others = [f"with {find_edit(base, form)[2:]}" for form in relatives if form != base]
    return [
        *map(code, texts),
        *_padded([f"value {upos} {value}" for value in values], _FEATURES),
        *_padded([f"value {base[-2:]} {value}" for value in values], _FEATURES),
        *_padded(others[:_RELATIVES], _RELATIVES),
    ]


def _padded(texts: list[str], width: int) -> list[int]:
    return [*map(code, texts), *[0] * (width - len(texts))]
