"""Doubts about a feature that another word should decide: a verb's person, an article's gender."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from treesay.morphology.tags import values_of
from treesay.stages.ordering.grammar.patterns import universal
from treesay.trees.skeleton import Skeleton

_WITH_THE_SUBJECT = ("Person", "Number", "Gender")
_WITH_THE_NOUN = ("Number", "Gender", "Case")
_NOUNS = ("NOUN", "PROPN")
# With one of these below it, a noun may call for another number than its own: "a lot of gulls".
_COUNTING = ("nummod", "nmod", "appos", "flat")
# Before the treebank shows otherwise, words are taken to agree this often.
_PRIOR = 0.98
# How many sightings a wider context's share is worth in a narrower one.
_BACK_OFF = 5.0


class Tie(NamedTuple):
    """A word's value of a feature, and the value of the partner that it should agree with."""

    name: str
    value: str
    wanted: str
    # Ever narrower descriptions of the pair, by which the treebank's habits are counted.
    contexts: tuple[tuple[object, ...], ...]

    @property
    def holds(self) -> bool:
        return not set(self.value.split(",")).isdisjoint(self.wanted.split(","))


class AgreementCheck:
    """Asks how surely such words agree in the treebank under check: `note` it all first.

    So it needs no rule for a language in which some do not, or for a noun like "couple".
    """

    def __init__(self) -> None:
        self._pairs: Counter[tuple[object, ...]] = Counter()
        self._agreeing: Counter[tuple[object, ...]] = Counter()

    def note(self, tie: Tie) -> None:
        self._pairs.update(tie.contexts)
        if tie.holds:
            self._agreeing.update(tie.contexts)

    def odds(self, tie: Tie) -> float:
        """The log odds that two words like these agree, to judge by all the others."""
        share = _PRIOR
        for context in tie.contexts:
            agreeing, pairs = self._agreeing[context] - tie.holds, self._pairs[context] - 1
            share = min((agreeing + _BACK_OFF * share) / (pairs + _BACK_OFF), _PRIOR)
        return math.log(share / (1 - share))


def ties_in(skeleton: Skeleton) -> Iterator[tuple[int, int, Tie]]:
    """Each word that should agree, with its partner."""
    nodes = skeleton.nodes
    for node, word in enumerate(nodes):
        own = values_of(word.feats)
        if "Typo" in own:  # The annotators have seen to it.
            continue
        if word.upos in ("VERB", "AUX") and own.get("VerbForm", "Fin") == "Fin":
            if (subject := _subject(skeleton, node)) is not None:
                yield from _ties(skeleton, node, subject, "subject", _WITH_THE_SUBJECT)
        elif word.relation in ("det", "amod") and nodes[skeleton.heads[node]].upos in _NOUNS:
            yield from _ties(skeleton, node, skeleton.heads[node], word.relation, _WITH_THE_NOUN)


def _ties(
    skeleton: Skeleton, node: int, partner: int, role: str, names: tuple[str, ...]
) -> Iterator[tuple[int, int, Tie]]:
    other = skeleton.nodes[partner]
    own, theirs = values_of(skeleton.nodes[node].feats), values_of(other.feats)
    if other.upos in _NOUNS:
        theirs = {"Person": "3"} | theirs
    # Joined words may be plural together, or only the nearest may count.
    if "Typo" in theirs or _below(skeleton, partner, "conj"):
        return
    counting = tuple(name for name in _COUNTING if _below(skeleton, partner, name))
    for name in names:
        if name in own and name in theirs:
            kind = (role, name, theirs[name])
            contexts = kind, (*kind, counting), (*kind, counting, other.lemma)
            yield node, partner, Tie(name, own[name], theirs[name], contexts)


def _subject(skeleton: Skeleton, verb: int) -> int | None:
    """A verb's one subject, which may be that of the verb that it is joined to."""
    nodes, heads = skeleton.nodes, skeleton.heads
    clause = heads[verb] if nodes[verb].relation.startswith(("aux", "cop")) else verb
    while True:
        subjects = [
            n for name in ("nsubj", "csubj", "expl") for n in _below(skeleton, clause, name)
        ]
        if subjects or nodes[clause].relation != "conj":
            break
        clause = heads[clause]
    # In "the trouble is that we are late", the arcs do not tell which is whose.
    if len(subjects) != 1 or nodes[subjects[0]].relation not in ("nsubj", "nsubj:pass"):
        return None
    return subjects[0]


def _below(skeleton: Skeleton, head: int, relation: str) -> list[int]:
    return [
        n for n in skeleton.dependents[head] if universal(skeleton.nodes[n].relation) == relation
    ]
