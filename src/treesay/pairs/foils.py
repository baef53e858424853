"""The ways to break a sentence's ties: for each, a word and the features that it is to get."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treesay.grammar.arcs import Arcs, has_role, overlap
from treesay.grammar.base import Grammar
from treesay.grammar.latitude import VALUES, Latitude
from treesay.grammar.subjects import clause_head, concord_of
from treesay.grammar.syncretism import Syncretism
from treesay.grammar.ties import ADJECTIVE, CASE, DETERMINER, SUBJECT_VERB, Tie, ties
from treesay.morphology.edits import fold
from treesay.trees.word import Word

# Why a tie gives no pair.
ANNOTATION = "the words do not agree as they are annotated"
NO_FORM = "the word has no other form"
UNATTESTED = "the other form is not attested"
LATITUDE = "the other form may be grammatical too"
NEIGHBOUR = "a neighbour would have to change too"


class Foil(NamedTuple):
    """A word, and its features with one value changed."""

    word: Word
    features: dict[str, str]


class Breach(NamedTuple):
    """A tie to be broken by a feature. It has the foils to try in turn, or why there are none."""

    tie: Tie
    feature: str
    foils: list[Foil]
    refusal: str = ""


class Foils:
    """Finds those of one sentence."""

    def __init__(self, words: list[Word], grammar: Grammar, forms: Syncretism) -> None:
        self.arcs, self._grammar, self._forms = Arcs(words), grammar, forms
        self._ties = sorted(ties(self.arcs, grammar), key=lambda tie: self.arcs.places[tie.target])
        self.latitude = Latitude(self.arcs, self._ties, grammar, forms)

    def targets(self, violations: Sequence[tuple[str, str]]) -> Iterator[Breach]:
        for tie in filter(self._is_direct, self._ties):
            for kind, feature in violations:
                if kind == tie.kind and tie.features.get(feature):
                    yield self._target(tie, feature)

    def _is_direct(self, tie: Tie) -> bool:
        """Whether the tree states the controller. One that is understood might be another."""
        if tie.kind == CASE:
            return tie.controller.head is tie.target or has_role(tie.target, "obj")
        if tie.kind in (DETERMINER, ADJECTIVE):
            return tie.target.head is tie.controller and not has_role(tie.target, "acl")
        is_subject = has_role(tie.controller, "nsubj", "expl")
        return is_subject and tie.controller.head is clause_head(tie.target)

    def _target(self, tie: Tie, feature: str) -> Breach:
        words = [tie.target, *(self.latitude.modifiers(tie.target) if tie.kind == CASE else ())]
        if tie.broken() or not all(self._is_as_annotated(word, tie) for word in words):
            return Breach(tie, feature, [], ANNOTATION)
        values = [v for v in VALUES[feature] if not overlap(v, tie.features[feature])]
        foils = [
            Foil(word, self._features(word, tie) | {feature: value})
            for value in values
            for word in words
            if word.lemma and self._shows(word, feature, value)
        ]
        foils = [f for f in foils if self._forms.forms(f.word, f.features) != {fold(f.word.form)}]
        return Breach(tie, feature, foils, "" if foils else NO_FORM)

    def _features(self, word: Word, tie: Tie) -> dict[str, str]:
        """A word's own, and those that it lacks: a Russian plural's singular needs a gender."""
        if tie.kind == CASE:
            return dict(word.feats)
        lent = concord_of(self.arcs, tie.controller, self._grammar).features("Gender")
        lent = lent if self._forms.values(word, "Gender") else {}
        return {name: value for name, value in (lent | tie.features).items() if value} | word.feats

    def _is_as_annotated(self, word: Word, tie: Tie) -> bool:
        """Whether the form is the one for its features, as far as anything is known of it."""
        forms = self._forms.forms(word, tie.features | word.feats)
        forms |= self._forms.forms(word, word.feats) if tie.kind != SUBJECT_VERB else set()
        return not forms or fold(word.form) in forms or not self._forms.frames(word, word.form)

    def _shows(self, word: Word, feature: str, value: str) -> bool:
        """Whether a value is worth trying. A word that few sources have may have the usual ones."""
        return value in self._forms.values(word, feature) or value in VALUES[feature][:2]
