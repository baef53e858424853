"""Doubts about features, even those that leave no trace in the form."""

from collections import Counter
from functools import lru_cache

from treesay.check.doubts import REMEMBERED, Doubt, rival_of, shares_of, slip_odds
from treesay.morphology.edits import fold
from treesay.morphology.tags import feature_set, values_of
from treesay.morphology.vocabulary import Vocabulary
from treesay.trees.skeleton import Node

# A form with a smaller share of its cell may be a slip in the model's own treebank.
_STRAY = 0.05


class FeatureCheck:
    """Asks whether, in training, a form mostly had another value for one of its features."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._by_class: dict[tuple[str, str], Counter[str]] = {}
        for tag, count in vocabulary.tagset.counts.items():
            for xpos in {tag.xpos, ""}:
                self._by_class.setdefault((tag.upos, xpos), Counter())[tag.feats] += count
        self._neighbours = lru_cache(REMEMBERED)(self._find_neighbours)
        self._other_values = lru_cache(REMEMBERED)(self._find_values)
        self._judged = lru_cache(REMEMBERED)(self._judge)

    def doubt(self, word: Node, form: str) -> Doubt | None:
        if not word.feats or "Typo=" in word.feats:
            return None
        return self._judged(word.lemma, fold(form), word.upos, word.xpos, word.feats)

    def other_values(self, word: Node, form: str, name: str) -> frozenset[str]:
        """The values of a feature for which, all else being equal, the word has this form too."""
        return self._other_values(word.lemma, fold(form), word.upos, word.feats, name)

    def _find_values(
        self, lemma: str, form: str, upos: str, feats: str, name: str
    ) -> frozenset[str]:
        own = values_of(feats).get(name)
        cells = [f for f in self._neighbours(upos, feats) if values_of(f).get(name) != own]
        forms: dict[str, Counter[str]] = {cell: Counter() for cell in cells}
        for entry in self._vocabulary.entries(lemma):
            if entry.tag.upos == upos and entry.tag.feats in forms:
                forms[entry.tag.feats][entry.form] += entry.uses
        usual = (cell for cell, seen in forms.items() if seen[form] > _STRAY * seen.total())
        return frozenset(values_of(cell)[name] for cell in usual)

    def _find_neighbours(self, upos: str, feats: str) -> list[str]:
        """The attested sets of features that differ from these in one value."""
        ours = feature_set(feats)
        found = []
        for other in self._by_class.get((upos, ""), ()):
            changed = [item.partition("=")[0] for item in ours ^ feature_set(other)]
            if len(changed) == 2 and changed[0] == changed[1]:
                found.append(other)
        return found

    def _judge(self, lemma: str, form: str, upos: str, xpos: str, feats: str) -> Doubt | None:
        if not (others := self._neighbours(upos, feats)):
            return None
        seen: Counter[str] = Counter()
        for entry in self._vocabulary.entries(lemma):
            if entry.form == form and entry.tag.upos == upos:
                seen[entry.tag.feats] += entry.uses
        # Without an XPOS to speak for it, an unseen form says nothing for the commonest value.
        alike = self._by_class.get((upos, xpos), Counter()) if xpos or seen else Counter[str]()
        odds, other = rival_of(feats, shares_of([feats, *others], alike, seen))
        uses = self._by_class[upos, ""]
        name = min(feature_set(feats) - feature_set(other)).partition("=")[0]
        wrong = [f for f in others if f != other and values_of(f)[name] != values_of(feats)[name]]
        odds += slip_odds((uses[feats] + 1) / (sum(uses[f] for f in (feats, *wrong)) + 1))
        ours, theirs = feature_set(feats), feature_set(other)
        return Doubt("features", odds, min(ours - theirs), min(theirs - ours))
