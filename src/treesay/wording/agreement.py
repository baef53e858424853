"""Filling in features that a tree leaves out, from the subject, the head and the function words."""

import math
from collections.abc import Sequence
from functools import lru_cache

from treesay.language import Language
from treesay.modelfile import Part
from treesay.trees.skeleton import Skeleton
from treesay.wording.cues import Cues, values_of
from treesay.wording.ranker import Question, Ranker, code
from treesay.wording.tables import COUNT, Memo, Table
from treesay.wording.tags import Tag, Tagset, feature_set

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
            key = _allowed(skeleton, node, readings[node]), cues.of(node)
            tag = self._decided.get(key)
            if tag is None:
                tag = self._likeliest(*key)
                self._decided.keep(key, tag)
            tags[node], feats[node] = tag, tag.feats
        return tags

    def _likeliest(self, options: tuple[Tag, ...], cues: tuple[str, ...]) -> Tag:
        scores = [
            score - _RELUCTANCE * len(feature_set(tag.feats) & _UNASKED)
            for tag, score in zip(options, self._judge.scores(options, cues), strict=True)
        ]
        return options[scores.index(max(scores))]


def _allowed(skeleton: Skeleton, node: int, options: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """A noun that has no features, and no word that could count it, stays singular."""
    below = (skeleton.nodes[other].relation for other in skeleton.dependents[node])
    if skeleton.nodes[node][3:6] != ("NOUN", "", "") or any(r.startswith(_COUNTING) for r in below):
        return options
    return tuple(tag for tag in options if "Number=Sing" in tag.feats) or options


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


def feature_question(upos: str, name: str, values: list[str], cues: Sequence[str]) -> Question:
    labels = [code(f"{upos} {name}={value}") for value in values]
    # The first cue calls a conjunct a conjunct, where its role tells more.
    features = [code("any"), *(code(cue) if cue else 0 for cue in cues[1:])]
    return Question(values, features, labels, [0.0] * len(values), [[]] * len(values))


class Regression:
    """A log-linear model for each feature."""

    def __init__(self, part: Part, tagset: Tagset) -> None:
        self._cells = tagset.cells
        self._learnt = learnt_features(tagset)
        self._ranker = Ranker(part, "agreement-weights")

    def scores(self, options: Sequence[Tag], cues: Sequence[str]) -> list[float]:
        asked = [
            (upos, name, values)
            for upos in dict.fromkeys(tag.upos for tag in options)
            for name, values in self._learnt.get(upos, {}).items()
        ]
        answers = self._ranker.answer([feature_question(*question, cues) for question in asked])
        scores = []
        for tag in options:
            own = values_of(tag.feats)
            score = 0.3 * math.log(self._cells[tag.cell] + 0.1)
            for (upos, name, _), chances in zip(asked, answers, strict=True):
                if upos == tag.upos:
                    score += math.log(chances.get(own.get(name, ""), 0.0) + 1e-6)
                    score -= _VAGUENESS * (upos == "ADJ" and name not in own and name in _AGREEING)
            is_plural = tag.upos in _NOMINAL and own.get("Number", "Sing") != "Sing"
            # A past participle says nothing about time, so it need not have been asked for.
            is_participle = (own.get("VerbForm"), own.get("Tense")) == ("Part", "Past")
            scores.append(score - _PLURAL_RELUCTANCE * is_plural + _RELUCTANCE * is_participle)
        return scores


class NaiveBayes:
    """What the wording of format 1 holds: how often each cell met each cue."""

    def __init__(self, part: Part, tagset: Tagset) -> None:
        self._numbers = tagset.numbers
        self._counts = Table(part, "cues", [len(tagset.cells), COUNT])

    def scores(self, options: Sequence[Tag], cues: Sequence[str]) -> list[float]:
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
