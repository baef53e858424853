"""Doubts about features, even those that leave no trace in the form."""

from collections import Counter
from functools import lru_cache, partial

from treesay.check.doubts import REMEMBERED, Doubt, is_irregular, rival_of, shares_of, slip_odds
from treesay.grammar.arcs import NOUNS
from treesay.grammar.syncretism import AGREEING, Syncretism
from treesay.morphology.edits import fold
from treesay.morphology.tags import feature_set, values_of
from treesay.morphology.vocabulary import Vocabulary
from treesay.trees.features import format_features
from treesay.trees.word import Word

# The most that speaks against features which a form has had more than once or twice.
_ATTESTED = 2.0
# Or against these, which say how a word is used, and which its form cannot tell.
_JUDGED = ("ExtPos", "NameType")


class FeatureCheck:
    """Asks whether, in training, a form mostly had another value for one of its features."""

    def __init__(self, vocabulary: Vocabulary, syncretism: Syncretism) -> None:
        self.syncretism = syncretism
        self._vocabulary = vocabulary
        self._by_class: dict[tuple[str, str], Counter[str]] = {}
        for tag, count in vocabulary.tagset.counts.items():
            for xpos in {tag.xpos, ""}:
                self._by_class.setdefault((tag.upos, xpos), Counter())[tag.feats] += count
        self._neighbours = lru_cache(REMEMBERED)(self._find_neighbours)
        self._judged = lru_cache(REMEMBERED)(self._judge)

    def doubt(self, word: Word) -> Doubt | None:
        if not word.feats or is_irregular(word):
            return None
        feats = format_features(word.feats)
        doubt = self._judged(word.lemma, fold(word.form), word.upos, word.xpos, feats)
        if doubt is None or (name := doubt.found.partition("=")[0]) not in (
            *AGREEING,
            "Mood",
            "Tense",
        ):
            return doubt
        # A form that does for its features may mostly have others. Only its context can tell.
        is_its_form = self.syncretism.does_for(word, word.form, word.feats)
        is_lexical = name == "Gender" and word.upos in NOUNS
        return None if is_its_form and not is_lexical else doubt

    def other_values(self, word: Word, name: str) -> frozenset[str]:
        """The values of a feature for which, all else being equal, the word has this form too."""
        others = self.syncretism.values(word, name) - {word.feats.get(name)}
        does_for = partial(self.syncretism.does_for, word, word.form)
        return frozenset(value for value in others if does_for(word.feats | {name: value}))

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
        if not seen and upos in NOUNS and name in ("Gender", "Animacy"):
            return None  # These are the word's own, and nothing is known of the word.
        wrong = [f for f in others if f != other and values_of(f)[name] != values_of(feats)[name]]
        odds += slip_odds((uses[feats] + 1) / (sum(uses[f] for f in (feats, *wrong)) + 1))
        odds = min(odds, _ATTESTED) if seen[feats] > 2 or name in _JUDGED else odds
        ours, theirs = feature_set(feats), feature_set(other)
        return Doubt("features", odds, min(ours - theirs), min(theirs - ours))
