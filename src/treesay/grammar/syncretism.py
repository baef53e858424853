"""Which features a written form can stand for, by all that a model's sources attest."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from treesay.grammar.arcs import overlap
from treesay.morphology.edits import fold
from treesay.morphology.lemmas import Morphology
from treesay.morphology.tags import values_of
from treesay.trees.word import Word

Features = Mapping[str, str]

AGREEING = ("Case", "Gender", "Number", "Person")
# These choose the part of a paradigm within which the others vary.
_FRAME: tuple[str, ...] = ("Degree", "Mood", "Tense", "Variant", "VerbForm")
_FRAME += ("Number[psor]", "Person[psor]")
_IRREGULAR = ("Abbr", "Foreign", "Style", "Typo")
_CLASSES = {"AUX": "VERB", "PROPN": "NOUN"}
# A form with a smaller share of its cell is a slip in the model's own treebank.
_STRAY = 0.05
_PLURAL = (("Number", "Plur"),)


class Analysis(NamedTuple):
    """A form with its frame, such as the past indicative, and the features that agree."""

    form: str
    frame: dict[str, str]
    features: dict[str, str]


class Syncretism:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._readings = lru_cache(maxsize=20_000)(self._find_readings)

    def frames(self, word: Word, form: str) -> list[dict[str, str]]:
        """The frames in which a word's lemma has a form: *put* is a present and a past."""
        own = (r.frame for r in self._readings(word.lemma, word.upos) if r.form == fold(form))
        return list({str(frame): frame for frame in own}.values())

    def forms(self, word: Word, features: Features) -> set[str]:
        """The folded forms of a word's lemma that have these features.

        One that is silent about a feature does for any value, unless another form states it.
        """
        readings = self._readings(word.lemma, word.upos)
        fitting = [r for r in readings if fits(r.features, features) and fits(r.frame, features)]
        stated = {(r.form, frozenset(r.features.keys() & features.keys())) for r in fitting}
        return {form for form, names in stated if not any(names < other for _, other in stated)}

    def does_for(self, word: Word, form: str, features: Features) -> bool:
        return fold(form) in self.forms(word, features)

    def values(self, word: Word, name: str) -> set[str]:
        """Those that a feature has anywhere in a word's paradigm."""
        stated = (r.features.get(name, "") for r in self._readings(word.lemma, word.upos))
        return {value for values in stated for value in values.split(",") if value}

    def _find_readings(self, lemma: str, upos: str) -> list[Analysis]:
        cells: dict[tuple[tuple[str, str], ...], Counter[str]] = {}
        listed = set()
        for tag, form, uses in self._morphology.paradigm(lemma):
            feats = values_of(tag.feats)
            is_alike = _CLASSES.get(tag.upos, tag.upos) == _CLASSES.get(upos, upos)
            is_alike &= feats.get("Number") != "Ptan"
            if is_alike and feats.keys().isdisjoint(_IRREGULAR):
                cell = tuple(only(feats, (*_FRAME, *AGREEING)).items())
                cells.setdefault(cell, Counter())[form] += uses
                listed |= set() if uses else {(cell, form)}
        # Wiktionary gives a noun that can be uncountable itself as one of its plurals.
        if len(cells.get(_PLURAL, ())) > 1:
            listed.discard((_PLURAL, fold(lemma)))
        return [
            Analysis(form, only(dict(cell), _FRAME), only(dict(cell), AGREEING))
            for cell, forms in cells.items()
            for form, uses in forms.items()
            if uses > _STRAY * forms.total() or (cell, form) in listed
        ]


def only(features: Features, names: Iterable[str]) -> dict[str, str]:
    return {name: features[name] for name in names if features.get(name)}


def fits(features: Features, others: Features) -> bool:
    """Whether two sets of features agree wherever both speak."""
    return all(overlap(value, others.get(name) or value) for name, value in features.items())
