"""From the tags that a user gave, which may be partial or stale, to tags that the treebank uses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.trees.batch import Lexeme
from treesay.trees.skeleton import Node

# Tags are taken at their word if they have this share of all the tags that they might be short for.
_WHOLE = 0.15
# A pronoun that was seen so often with the stated features lacks at most its case.
_ATTESTED = 20
# An XPOS and features belong together if they meet in this share of the uses of either.
_TOGETHER = 0.02
# For these, the commonest form is a better default than the lemma: "is", not "be".
_COMMONEST = ("AUX",)
# A word of these classes that has no features at all may still get them from the tree.
_CLOSED = ("AUX", "PRON")
_INFERRED = ("NOUN", "VERB", *_CLOSED)
# The features of a noun that are the sentence's to decide, and not the lemma's.
_OF_THE_SENTENCE = ("Number=", "Case=", "Definite=")
OPEN_CLASSES = ("VERB", "NOUN", "PROPN", "ADJ", "ADV")
# Whoever states one of these expects to hear it, and whoever does not, does not.
EXPRESSIVE = frozenset(
    {"Number=Plur", "Tense=Past", "Tense=Fut", "Tense=Imp", "Mood=Sub", "Mood=Cnd", "Voice=Pass"}
    | {"Degree=Cmp", "Degree=Sup", "Polarity=Neg", "Aspect=Perf", "Aspect=Prog"}
    | {"Definite=Def", "Definite=Ind"}
)


class Cell(NamedTuple):
    """A place in a paradigm."""

    upos: str
    feats: str


class Tag(NamedTuple):
    upos: str
    xpos: str
    feats: str

    @property
    def cell(self) -> Cell:
        return tuple.__new__(Cell, self[::2])  # Twice as fast as calling the class.


class Entry(NamedTuple):
    """A form that a lemma was seen in, folded."""

    tag: Tag
    form: str
    uses: int


def stated_tag(word: Node | Lexeme) -> Tag:
    """A word's own tag. A typo is not a thing to reproduce."""
    feats = without(word.feats, ("Typo=",)) if "Typo=" in word.feats else word.feats
    return tuple.__new__(Tag, (word.upos, word.xpos, feats))


@lru_cache(maxsize=8192)
def feature_set(feats: str) -> frozenset[str]:
    return frozenset(feats.split("|")) if feats else frozenset()


@lru_cache(maxsize=8192)
def values_of(feats: str) -> dict[str, str]:
    return {item.partition("=")[0]: item.partition("=")[2] for item in feature_set(feats)}


def joined_features(items: Iterable[str]) -> str:
    return "|".join(sorted(items, key=str.lower))


@lru_cache(maxsize=8192)
def with_features(feats: str, others: str) -> str:
    """The features with the `others` in their place. One without a value, `Case=`, is removed."""
    values = values_of(feats) | values_of(others)
    return joined_features(f"{name}={value}" for name, value in values.items() if value)


def without(feats: str, unwanted: tuple[str, ...]) -> str:
    """The features, less those that start in one of these ways."""
    return "|".join(item for item in feats.split("|") if not item.startswith(unwanted))


def differ_by_a_gender(feats: str, other: str) -> bool:
    """Treebanks give *l'* no gender, yet it is a form of both *le* and *la*."""
    differences = feature_set(feats) ^ feature_set(other)
    return len(differences) == 1 and min(differences).startswith("Gender=")


def is_marked(feats: str) -> bool:
    """Whether features call for a spelling that is only ever used on request: "u" for "you"."""
    return "Abbr=" in feats or "Style=" in feats


def is_unchanging(feats: str) -> bool:
    return "Abbr=Yes" in feats or "Foreign=Yes" in feats


class Tagset:
    """The tags of the treebank, with their counts."""

    def __init__(self, part: Part) -> None:
        self.tags = [Tag(*line.split("\t")) for line in read_strings(part, "tags", 3)]
        counts = part.array("tag-counts", np.int32)
        part.check(len(counts) == len(self.tags) and (counts > 0).all(), "tags")
        self.counts: dict[Tag, int] = dict(zip(self.tags, counts.tolist(), strict=True))
        self.cells: Counter[Cell] = Counter()
        self._by_xpos: dict[str, Counter[Cell]] = {}
        for tag, count in self.counts.items():
            self.cells[tag.cell] += count
            self._by_xpos.setdefault(tag.xpos, Counter())[tag.cell] += count
        self._by_xpos.pop("", None)
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        self._features: dict[str, set[str]] = {"": set()}
        for upos, feats in self.cells:
            self._features.setdefault(upos, set()).update(feature_set(feats))
            self._features[""].update(feature_set(feats))
        self._read = lru_cache(maxsize=8192)(self._reading)

    def has(self, feature: str) -> bool:
        """Whether any word of the treebank has a feature."""
        return feature in self._features[""]

    def readings(self, tag: Tag, entries: list[Entry], base: str, infer: bool) -> tuple[Tag, ...]:
        """What a word's tags may stand for. If there are several, the tree must decide.

        Unless it may `infer`, a word that has neither features nor XPOS keeps its plainest form.
        """
        if is_marked(tag.feats) and all(entry.tag.cell != tag.cell for entry in entries):
            tag = tag._replace(feats=without(tag.feats, ("Abbr=", "Style=")))
        tag, cells = self._read(tag)
        if cells is None and tag.upos != "PRON":
            return (tag,)
        own: Counter[Cell] = Counter()
        for entry in entries:
            own[entry.tag.cell] += entry.uses
        # "Hers" is "her" less a feature, which a user may as well have left out of "her".
        if infer and tag.upos == "PRON" and tag.feats:
            fuller = _fuller(_of_class(own, tag.upos), feature_set(tag.feats))
            is_rare = own[tag.cell] < _ATTESTED
            rivals = (c for c in fuller if c != tag.cell and (is_rare or "Case=" in c.feats))
            if any(own[cell] >= own[tag.cell] for cell in rivals):
                return tuple(Tag(upos, "", feats) for upos, feats in fuller)
        if cells is None:
            return (tag,)
        fitting = sum(own[cell] for cell in own if cell in cells)
        if own[tag.cell] > (_WHOLE if tag.feats else 0.5) * fitting:
            return (tag,)
        if not (tag.feats or tag.xpos or self._agrees(tag.upos, own)):
            plainest = _plainest(tag, entries, base)
            if not infer or tag.upos not in _INFERRED or (tag.upos in _CLOSED and not fitting):
                return (plainest,)
            if tag.upos == "NOUN" and plainest != BARE:
                cells = _declensions(plainest.cell, cells)
        # A common lemma shows what it can be: "she" is never possessive, "be" has a person.
        if fitting and (own.total() >= 500 or tag.upos not in ("VERB", "NOUN", "PROPN", "ADJ")):
            # As a verb, "be" is seen in few of the forms that it has as an auxiliary.
            twins = {("VERB", feats) for upos, feats in own if upos == "AUX"}
            cells = [cell for cell in cells if cell in own or cell in twins]
        if tag.upos == "DET":
            cells = [cell for cell in cells if not _has_gendered_twin(cell, own)]
        return tuple(Tag(upos, "", feats) for upos, feats in cells) or (tag,)

    def _agrees(self, upos: str, own: Counter[Cell]) -> bool:
        """Whether a word without features should follow its noun, as a French adjective does."""
        cells = own if upos == "DET" else _of_class(self.cells, upos) if upos == "ADJ" else {}
        agreeing = sum(count for cell, count in cells.items() if "Number=" in cell.feats)
        return 2 * agreeing > sum(cells.values())

    def _reading(self, tag: Tag) -> tuple[Tag, list[Cell] | None]:
        """The tag without what the model cannot use, and the cells it is short for, if it is."""
        upos = tag.upos if tag.upos in self._features else ""
        known = self._features[upos]
        feats = "|".join(item for item in tag.feats.split("|") if item in known)
        stated = feature_set(feats)
        with_xpos = _of_class(self._by_xpos.get(tag.xpos, {}), upos)
        # The tags of morphemes combine freely, so an unseen series of them is still of use.
        tag = Tag(upos, tag.xpos if with_xpos or "+" in tag.xpos else "", feats)
        count = self.counts.get(tag, 0) if tag.xpos else 0
        if count > (_TOGETHER if feats else _WHOLE) * sum(with_xpos.values()):
            return tag, None
        usual = _common(with_xpos)
        if not feats and usual:
            return tag, _fuller(usual, stated)
        if feats and count <= _WHOLE * self.cells[tag.cell]:
            tag = tag._replace(xpos="")
        everything = _of_class(self.cells, upos)
        cells = _fuller(everything, stated)
        # The more features are stated, the less likely it is that one was left out.
        enough = _WHOLE / max(1, len(stated) - 1)
        if self.cells[tag.cell] > enough * sum(everything[cell] for cell in cells):
            return tag, None
        if cells or not usual:
            return tag, _fuller(usual, stated) or cells or None
        # The features contradict each other. Those that the XPOS denies are the user's change.
        changed = stated.difference(*(feature_set(cell.feats) for cell in usual))
        cells = _fuller(_common(everything, 0.001), changed) if changed else []
        most = max((len(stated & feature_set(cell.feats)) for cell in cells), default=0)
        return tag, [c for c in cells if len(stated & feature_set(c.feats)) == most] or None


def _declensions(plainest: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells open to a noun. It keeps its gender, and *people* stays plural."""
    if "Number=Sing" not in plainest.feats:
        return [plainest]
    own = without(plainest.feats, _OF_THE_SENTENCE)
    return [cell for cell in cells if without(cell.feats, _OF_THE_SENTENCE) == own]


def _has_gendered_twin(cell: Cell, uses: Counter[Cell]) -> bool:
    """Whether a lemma is often in this cell with a gender too, which then tells its form."""
    twins = (n for other, n in uses.items() if differ_by_a_gender(cell.feats, other.feats))
    return "Gender=" not in cell.feats and sum(twins) > uses[cell]


def _of_class(cells: Mapping[Cell, int], upos: str) -> dict[Cell, int]:
    return {cell: count for cell, count in cells.items() if cell.upos == upos or not upos}


def _common(cells: Mapping[Cell, int], share: float = 0.002) -> dict[Cell, int]:
    least = share * sum(cells.values())
    return {cell: count for cell, count in cells.items() if count > least}


def _fuller(cells: Mapping[Cell, int], stated: frozenset[str]) -> list[Cell]:
    """The cells that have all the stated features, and no mark that was not asked for."""
    return [
        cell
        for cell in cells
        if stated <= feature_set(cell.feats)
        and not (is_marked(cell.feats) and is_marked("|".join(feature_set(cell.feats) - stated)))
    ]


# The tag of a word that is to be spoken as its lemma is spelt.
BARE = Tag("", "", "")


def _plainest(tag: Tag, entries: list[Entry], base: str) -> Tag:
    """For a word without features: the usual tag of its base form, or else of its commonest."""
    fitting = [e for e in entries if tag.upos in (e.tag.upos, "") and not is_marked(e.tag.feats)]
    if tag.upos not in _COMMONEST:
        plain = [entry for entry in fitting if entry.form == base]
        fitting = plain or (fitting if sum(entry.uses for entry in fitting) >= 20 else [])
    if not fitting:
        return BARE
    return max(fitting, key=lambda entry: entry.uses).tag._replace(xpos="")
