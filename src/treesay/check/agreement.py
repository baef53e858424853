"""Doubts about a feature that another word should decide: a verb's person, an article's gender."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from treesay.check.doubts import is_irregular
from treesay.grammar.arcs import Arcs, Word, overlap
from treesay.grammar.base import Grammar
from treesay.grammar.latitude import has_either_number
from treesay.grammar.syncretism import only
from treesay.grammar.ties import ADJECTIVE, CASE, DETERMINER, ties

# With one of these below it, a noun may call for another number than its own: "a lot of gulls".
_COUNTING = ("nummod", "nmod", "appos", "flat", "conj")
# Before the treebank shows otherwise, words are taken to agree this often.
_PRIOR = 0.98
# How many sightings a wider context's share is worth in a narrower one.
_BACK_OFF = 5.0


class Demand(NamedTuple):
    """A word's value of a feature, and the value of the partner that it should agree with."""

    name: str
    value: str
    wanted: str
    # The partner has that value itself, and so may be the one that is wrong.
    is_copied: bool
    # Ever narrower descriptions of the pair, by which the treebank's habits are counted.
    contexts: tuple[tuple[object, ...], ...]

    @property
    def holds(self) -> bool:
        return overlap(self.value, self.wanted)


class AgreementCheck:
    """Asks how surely such words agree in the treebank under check: `note` it all first.

    So it needs no rule for a language in which some do not, or for a noun like "couple".
    """

    def __init__(self) -> None:
        self._pairs: Counter[tuple[object, ...]] = Counter()
        self._agreeing: Counter[tuple[object, ...]] = Counter()

    def note(self, demand: Demand) -> None:
        self._pairs.update(demand.contexts)
        if demand.holds:
            self._agreeing.update(demand.contexts)

    def odds(self, demand: Demand) -> float:
        """The log odds that two words like these agree, to judge by all the others."""
        share = _PRIOR
        for context in demand.contexts:
            agreeing, pairs = self._agreeing[context] - demand.holds, self._pairs[context] - 1
            share = min((agreeing + _BACK_OFF * share) / (pairs + _BACK_OFF), _PRIOR)
        return math.log(share / (1 - share))


def demands_of(arcs: Arcs, grammar: Grammar) -> Iterator[tuple[int, int, Demand]]:
    """Each feature that a tie asks of a word which states it, with the places of both words."""
    for kind, target, controller, features in ties(arcs, grammar):
        if is_irregular(target) or is_irregular(controller):
            continue
        if _is_open(arcs, kind, target, controller, grammar):
            features = only(features, ["Case", "Person"])
        counting = tuple(name for name in _COUNTING if arcs.below(controller, name))
        # A controller that is only understood, or a word further off, may well be the wrong one.
        is_near = controller.head in (target, target.head) or target.head is controller
        for name, wanted in features.items():
            if wanted and name in target.feats:
                general = kind, name, wanted, is_near, controller.upos == "NUM"
                contexts = general, (*general, counting), (*general, counting, controller.lemma)
                is_copied = controller.feats.get(name) == wanted
                demand = Demand(name, target.feats[name], wanted, is_copied, contexts)
                yield arcs.places[target], arcs.places[controller], demand


def _is_open(arcs: Arcs, kind: str, target: Word, controller: Word, grammar: Grammar) -> bool:
    """Whether a word may have another number and gender than its controller, and be right."""
    if kind in (DETERMINER, ADJECTIVE):  # "L'industrie et l'artisanat britanniques"
        return bool(arcs.below(controller, "conj")) and target.feats.get("Number") == "Plur"
    if controller.feats.get("Person") == "2":  # One who is addressed politely.
        return kind != CASE
    return kind != CASE and has_either_number(arcs, controller, target, grammar)
