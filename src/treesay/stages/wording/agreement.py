"""Filling in features that a tree leaves out, from the subject, the head and the function words."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from treesay.language import Language
from treesay.modelfile import Part
from treesay.modelfile.tables import COUNT, Memo, RowTable
from treesay.morphology.ranker import Choices, Codes, Floats, Ranker, code
from treesay.morphology.tags import Tag, Tagset, feature_set, values_of
from treesay.stages.wording.cues import Cues
from treesay.trees.batch import Indices
from treesay.trees.skeleton import Skeleton

_NOMINAL = ("NOUN", "PROPN", "PRON")
_COUNTING = ("det", "nummod", "amod")
# A speaker who wanted one of these would have said so, unless the tree demands it.
_UNASKED = frozenset(
    ["Tense=Past", "Tense=Fut", "Tense=Imp", "Mood=Sub", "Mood=Cnd", "Degree=Cmp", "Degree=Sup"]
)
_RELUCTANCE, _PLURAL_RELUCTANCE = 2.0, 1.2
# Treebanks give no gender to an adjective that shows none, but it is safer to have one too many.
_AGREEING, _VAGUENESS = ("Gender", "Number"), 1.5
# A feature that a word class has less often than this is not learnt, only taken to be absent.
_RARE = 0.01
_UNHEARD = math.log(1e-6)


class Agreement:
    """Chooses among the readings that the stated features allow."""

    def __init__(self, part: Part, tagset: Tagset, language: Language) -> None:
        is_learnt = "agreement-weights.npy" in part.members
        self._judge = Regression(part, tagset) if is_learnt else NaiveBayes(part, tagset)
        self._language = language
        self._decided = Memo()

    def settle(self, skeleton: Skeleton, readings: Sequence[tuple[Tag, ...]]) -> list[Tag]:
        """One tag for each node."""
        tags = [options[0] for options in readings]
        feats = [
            options[0].feats if len(options) == 1 else _shared(options) for options in readings
        ]
        cues = Cues(skeleton, feats, self._language)
        undecided = [node for node, options in enumerate(readings) if len(options) > 1]
        # Nouns go first, since the others agree with them.
        for node in sorted(undecided, key=lambda node: tags[node].upos not in _NOMINAL):
            allowed = _allowed(skeleton, node, readings)
            key = allowed, cues.of(node)
            tag = self._decided.get(key)
            if tag is None:
                tag = self._likeliest(*key)
                self._decided.keep(key, tag)
            if tag.upos not in _NOMINAL and (demands := cues.demands(node)):
                tag = _agreeing(tag, allowed, demands)
            tags[node], feats[node] = tag, tag.feats
        return tags

    def _likeliest(self, options: tuple[Tag, ...], cues: tuple[str, ...]) -> Tag:
        scores = [
            score - _RELUCTANCE * len(feature_set(tag.feats) & _UNASKED)
            for tag, score in zip(options, self._judge.scores(options, cues), strict=True)
        ]
        return options[scores.index(max(scores))]


def _allowed(skeleton: Skeleton, node: int, readings: Sequence[tuple[Tag, ...]]) -> tuple[Tag, ...]:
    """A noun that has no features, and no word that could count it, stays singular."""
    options, nodes = readings[node], skeleton.nodes
    if nodes[node].upos == "PRON":  # "Tú" is not to become "usted" unasked.
        return tuple(tag for tag in options if "Polite=Form" not in tag.feats) or options
    counters = (n for n in skeleton.dependents[node] if nodes[n].relation.startswith(_COUNTING))
    if nodes[node][3:6] != ("NOUN", "", "") or not all(_agrees(readings[n]) for n in counters):
        return options
    return tuple(tag for tag in options if "Number=Sing" in tag.feats) or options


def _agreeing(tag: Tag, options: tuple[Tag, ...], demands: dict[str, str]) -> Tag:
    """The same tag in agreement. A small treebank has too few second persons to teach that."""
    own = values_of(tag.feats)
    # An infinitive is not to gain a person, but "son" without a gender may become "sa".
    if demands.items() <= own.items() or not (tag.upos == "DET" or demands.keys() <= own.keys()):
        return tag
    return next((other for other in options if values_of(other.feats) == own | demands), tag)


def _agrees(options: tuple[Tag, ...]) -> bool:
    """Whether a word takes its number from its noun, and so does not show it."""
    return {"Sing", "Plur"} <= {values_of(tag.feats).get("Number") for tag in options}


@lru_cache(maxsize=4096)
def _shared(options: tuple[Tag, ...]) -> str:
    return "|".join(sorted(frozenset.intersection(*(feature_set(tag.feats) for tag in options))))


def learnt_features(tagset: Tagset) -> dict[str, dict[str, list[str]]]:
    """For each word class, the features that are learnt and their values. "" is none."""
    classes: dict[str, dict[str, dict[str, int]]] = {}
    totals: dict[str, int] = {}
    for (upos, feats), count in tagset.cells.items():
        totals[upos] = totals.get(upos, 0) + count
        for name, value in sorted(values_of(feats).items()):
            values = classes.setdefault(upos, {}).setdefault(name, {})
            values[value] = values.get(value, 0) + count
    return {
        upos: {
            n: ["", *own] for n, own in names.items() if sum(own.values()) > _RARE * totals[upos]
        }
        for upos, names in classes.items()
    }


def cue_features(cues: Sequence[str]) -> list[int]:
    # The first cue calls a conjunct a conjunct, where its role tells more.
    return [code("any"), *(code(cue) if cue else 0 for cue in cues[1:])]


def value_labels(upos: str, name: str, values: list[str]) -> list[int]:
    return [code(f"{upos} {name}={value}") for value in values]


class Regression:
    """A log-linear model for each feature."""

    def __init__(self, part: Part, tagset: Tagset) -> None:
        self._cells = tagset.cells
        self._learnt = learnt_features(tagset)
        self._ranker = Ranker(part, "agreement-weights")
        self._prepared = lru_cache(maxsize=1024)(self._prepare)

    def scores(self, options: tuple[Tag, ...], cues: Sequence[str]) -> list[float]:
        sizes, labels, counted, priors = self._prepared(options)
        features = np.tile(np.array(cue_features(cues), np.uint32), (len(sizes), 1))
        chances = self._ranker.rank(Choices(features, sizes, labels, np.zeros(len(labels))))
        return list((priors + (counted * np.maximum(chances, _UNHEARD)).sum(axis=1)).tolist())

    def _prepare(self, options: tuple[Tag, ...]) -> tuple[Indices, Codes, Floats, Floats]:
        """The choices to be made, which answers each option counts, and the options' priors."""
        classes = dict.fromkeys(tag.upos for tag in options)
        asked = [(upos, *item) for upos in classes for item in self._learnt.get(upos, {}).items()]
        answers = [(upos, name, value) for upos, name, values in asked for value in values]
        counted = [
            [
                (tag.upos, values_of(tag.feats).get(name, "")) == (upos, value)
                for upos, name, value in answers
            ]
            for tag in options
        ]
        return (
            np.array([len(values) for *_, values in asked], np.intp),
            np.array([label for question in asked for label in value_labels(*question)], np.uint32),
            np.array(counted, np.float64),
            np.array([self._prior(tag) for tag in options]),
        )

    def _prior(self, tag: Tag) -> float:
        own = values_of(tag.feats)
        vague = [n for n in _AGREEING if n not in own and n in self._learnt.get(tag.upos, ())]
        is_plural = tag.upos in _NOMINAL and own.get("Number", "Sing") != "Sing"
        # A past participle says nothing about time, so it need not have been asked for.
        is_participle = (own.get("VerbForm"), own.get("Tense")) == ("Part", "Past")
        prior = 0.3 * math.log(self._cells[tag.cell] + 0.1) + _RELUCTANCE * is_participle
        return (
            prior - _PLURAL_RELUCTANCE * is_plural - _VAGUENESS * len(vague) * (tag.upos == "ADJ")
        )


class NaiveBayes:
    """What the wording of format 1 holds: how often each cell met each cue."""

    def __init__(self, part: Part, tagset: Tagset) -> None:
        self._numbers = tagset.numbers
        self._counts = RowTable(part, "cues", [len(tagset.cells), COUNT])

    def scores(self, options: tuple[Tag, ...], cues: Sequence[str]) -> list[float]:
        totals, *tables = (
            {row[0]: row[1] for row in self._counts[cue]} for cue in ("", *filter(None, cues))
        )
        everything = sum(totals.values()) + 1
        shares = [(table, (sum(table.values()) + 1) / everything) for table in tables if table]

        def score(cell: int) -> float:
            total = totals.get(cell, 0)
            odds = (math.log((table.get(cell, 0) + share) / (total + 1)) for table, share in shares)
            return 1.5 * math.log(total + 0.1) + sum(odds)

        return [score(self._numbers.get(tag.cell, -1)) for tag in options]
