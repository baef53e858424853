"""Orders that no engine may choose while the tree allows a better one.

Two phrases meet only at their edges, so the best order without a fault is found from the leaves up,
with one candidate for each pair of marks that a phrase can begin and end in.
"""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treesay.grammar.arcs import VERBAL, Arcs
from treesay.grammar.families import grammar_of
from treesay.grammar.word_order import DASHES, REGNAL, Arrangement, WordOrder, is_sequel
from treesay.language import Language
from treesay.stages.derivation import Decision, Derivation, Option, spoken_order
from treesay.trees.batch import Batch, Indices
from treesay.trees.marks import EDGE, HYPHEN, OPENER, PAUSE, QUOTE, WORD, clash, kind_of
from treesay.trees.skeleton import Node, Skeleton, is_subject

# How many orders of each head are weighed.
OPTIONS = 16
# What a fault costs, in nats. An order that is less likely than that would garble the sentence,
# and the wording can still drop a stranded comma.
FAULT = 9.0
_DETERMINER = HYPHEN + 1

_Changes = tuple[tuple[int, Option], ...]
# For each pair of edges, a phrase's lowest cost and the (head, option) pairs that give it.
_Phrases = dict[tuple[int, int], tuple[float, _Changes]]


class Proofreader:
    """`uncontracted` says that words must be spoken in full, which rules some orders out."""

    def __init__(self, language: Language, uncontracted: bool = False) -> None:
        self._language = language
        self._rules = WordOrder(language, grammar_of(language.name), uncontracted)
        # By a skeleton's `id`: itself, its words, and the faults of each order that was weighed.
        self._read: dict[int, tuple[Skeleton, Arcs, dict[tuple[int, ...], float]]] = {}

    def faulty(self, trees: Batch, derivations: Sequence[Derivation], spoken: Indices) -> list[int]:
        """The trees that have a fault in this order. Few may, and `faults` is slow."""
        lexemes, relations = trees.lexemes, trees.relations
        is_mark = relations.map("punct".__eq__) | lexemes.map(lambda word: word.upos == "PUNCT")
        kinds = np.where(relations.map("det".__eq__), _DETERMINER, WORD)
        kinds = np.where(is_mark, lexemes.map(lambda word: kind_of(word.lemma), np.intp), kinds)
        said = kinds[spoken]
        before, after = np.roll(said, 1), np.roll(said, -1)
        before[trees.starts[:-1]] = after[trees.starts[1:] - 1] = EDGE
        found = set(trees.trees[_CLASHES[before, said] | _CLASHES[said, after]].tolist())
        rows = np.argsort(spoken)
        heads = np.flatnonzero(self._doubtful_heads(trees, kinds, rows, after[rows]))
        for tree, head in zip(
            trees.trees[heads].tolist(), (heads - trees.roots[heads]).tolist(), strict=True
        ):
            if tree not in found:
                orders = (own[0].order for top, own in derivations[tree] if top == head)
                if any(self._family_faults(trees.skeletons[tree], head, own) for own in orders):
                    found.add(tree)
        return sorted(found)

    def _doubtful_heads(
        self, trees: Batch, kinds: Indices, rows: Indices, following: Indices
    ) -> NDArray[np.bool_]:
        """Which words head a family that some rule may object to."""
        lexemes, relations, heads, tables = (
            trees.lexemes,
            trees.relations,
            trees.heads,
            self._rules.tables,
        )
        is_subject_, is_late = relations.map(is_subject), rows > rows[heads]
        words = {"?", *self._rules.not_before_subject, *tables.months, *tables.date_units}
        is_odd = lexemes.map(lambda w: w.lemma.lower() in words or bool(REGNAL.fullmatch(w.lemma)))
        own = is_odd.copy()
        is_odd |= (kinds == QUOTE) | (
            is_late & lexemes.map(lambda w: w.lemma in tables.before_noun)
        )
        if tables.subjects_first:
            is_odd |= is_subject_ & ((following == PAUSE) | is_late)
        if tables.names_first:
            is_odd |= is_subject_ & is_late & lexemes.map(lambda word: word.upos == "PROPN")
        if tables.copula_dash:
            is_odd |= lexemes.map(lambda word: word.lemma in DASHES)
        if tables.numerals_first:
            is_odd |= is_late & relations.map("nummod".__eq__)
        if tables.labels_last:
            is_odd |= ~is_late & relations.map("nummod".__eq__)
        if tables.verb_second:
            is_odd |= is_subject_
            own |= lexemes.map(lambda word: word.upos == "VERB") & bool(tables.verb_last)
        if tables.clitics_on_verb:
            is_verb = lexemes.map(lambda word: word.upos in VERBAL)[np.argsort(rows)]
            is_pronoun = lexemes.map(lambda word: word.upos == "PRON") & ~is_subject_
            is_odd |= is_pronoun & ~np.roll(is_verb, -1)[rows]
        if table := self._language.enclitics:
            is_host = lexemes.map(lambda word: bool(re.search(table.hosts, word.feats)))
            is_odd |= lexemes.map(lambda word: word.upos == "PRON") & is_host[heads]
        doubtful = np.zeros(len(heads) + 1, np.bool_)  # The last is above the roots.
        doubtful[heads[is_odd]] = True
        # A phrase in brackets may have been lifted further, and so may one that comes too early.
        above, lifted = np.append(heads, -1), heads[kinds == OPENER]
        if tables.sequels_last:
            lifted = np.append(lifted, heads[relations.map(is_sequel) & ~is_late & (heads >= 0)])
        for phrases in (lifted, above[lifted], above[above[lifted]]):
            doubtful[above[phrases]] = True
        if tables.adjectives:
            own |= np.bincount(heads[relations.map("amod".__eq__)], minlength=len(heads)) > 1
        return np.asarray(doubtful[:-1] | own)

    def faults(
        self, skeleton: Skeleton, derivation: Derivation, choices: Mapping[int, int]
    ) -> float:
        """How many faults a sentence has. `choices` are those of `spoken_order`."""
        orders = ((head, options[choices.get(head, 0)].order) for head, options in derivation)
        clashes = _clashes(skeleton, spoken_order(derivation, choices))
        return clashes + sum(self._family_faults(skeleton, head, order) for head, order in orders)

    def mend(self, skeleton: Skeleton, derivation: Derivation) -> dict[int, Option]:
        """For the sentence that costs least, faults and all, the heads that change their order."""
        best = [Decision(d.head, (self._least_faulty(skeleton, d),)) for d in derivation]
        if _clashes(skeleton, spoken_order(best)):
            return self._mend_marks(skeleton, derivation)
        pairs = zip(best, derivation, strict=True)
        return {head: new for (head, (new,)), old in pairs if new is not old.options[0]}

    def _least_faulty(self, skeleton: Skeleton, decision: Decision) -> Option:
        head, (best, *_) = decision
        least = FAULT * self._family_faults(skeleton, head, best.order)
        for option, cost in self._offers(skeleton, decision) if least else ():
            if cost < least:
                cost += FAULT * self._family_faults(skeleton, head, option.order)
                best, least = (option, cost) if cost < least else (best, least)
        return best

    def _mend_marks(self, skeleton: Skeleton, derivation: Derivation) -> dict[int, Option]:
        phrases: list[_Phrases] = [{(kind, kind): (0.0, ())} for kind in map(_kind, skeleton.nodes)]
        for head, options in sorted(derivation, reverse=True):
            found: _Phrases = {}
            for option, cost in self._offers(skeleton, Decision(head, options)):
                change = () if option is options[0] else ((head, option),)
                joined = reduce(_join, [phrases[member] for member in option.order])
                for edges, (inner, changes) in joined.items():
                    if edges not in found or cost + inner < found[edges][0]:
                        faults = FAULT * self._family_faults(skeleton, head, option.order)
                        _keep(found, edges, cost + faults + inner, changes + change)
            phrases[head] = found
        edge: _Phrases = {(EDGE, EDGE): (0.0, ())}
        return dict(_join(_join(edge, phrases[0]), edge)[EDGE, EDGE][1])

    def _offers(self, skeleton: Skeleton, decision: Decision) -> list[tuple[Option, float]]:
        """A head's options, each with how much less likely it is than the first.

        Four adjectives have more orders than an engine gives, so the right one is made.
        """
        head, options = decision
        if self._rules.tables.adjectives:
            arcs, word, words = self._family(skeleton, head, options[0].order)
            classes = self._rules.adjective_classes(words[: words.index(word)])
            ranked = iter(sorted(classes, key=classes.__getitem__))
            made = tuple(arcs.places[next(ranked) if own in classes else own] for own in words)
            if all(option.order != made for option in options):
                options += (Option(made, options[-1].score),)
        return [(option, max(0.0, options[0].score - option.score)) for option in options]

    def objection(self, skeleton: Skeleton, head: int, chosen: Option, other: Option) -> str:
        """What is wrong with another order of a head's, for which `chosen` was put in its place."""
        ours = dict(self._rules.faults(self._family(skeleton, head, chosen.order)))
        theirs = self._rules.faults(self._family(skeleton, head, other.order))
        return next((name for name, cost in theirs if cost > ours[name]), "")

    def _family_faults(self, skeleton: Skeleton, head: int, order: Sequence[int]) -> float:
        known, key = self._tree(skeleton)[2], (head, *order)
        if key not in known:
            known[key] = self._rules.weight(self._family(skeleton, head, order))
        return known[key]

    def _family(self, skeleton: Skeleton, head: int, order: Sequence[int]) -> Arrangement:
        arcs = self._tree(skeleton)[1]
        return Arrangement(arcs, arcs.words[head], [arcs.words[member] for member in order])

    def _tree(self, skeleton: Skeleton) -> tuple[Skeleton, Arcs, dict[tuple[int, ...], float]]:
        if id(skeleton) not in self._read:
            self._read[id(skeleton)] = skeleton, Arcs.of(skeleton), {}
        return self._read[id(skeleton)]


def _kind(node: Node) -> int:
    if node.upos == "PUNCT" or node.relation == "punct":
        return kind_of(node.lemma)
    return _DETERMINER if node.relation == "det" else WORD


# Whether two kinds may not be neighbours.
_CLASH = [
    [clash(a, b) or (a, b) == (_DETERMINER, HYPHEN) for b in range(_DETERMINER + 1)]
    for a in range(_DETERMINER + 1)
]
_CLASHES = np.array(_CLASH)


def _clashes(skeleton: Skeleton, order: list[int]) -> int:
    spoken = [_kind(skeleton.nodes[node]) for node in order]
    return sum([_CLASH[first][second] for first, second in pairwise([EDGE, *spoken, EDGE])])


def _join(left: _Phrases, right: _Phrases) -> _Phrases:
    joined: _Phrases = {}
    for (first, before), (cost, choices) in left.items():
        for (after, last), (more, others) in right.items():
            total = cost + more + FAULT * _CLASH[before][after]
            _keep(joined, (first, last), total, choices + others)
    return joined


def _keep(phrases: _Phrases, edges: tuple[int, int], cost: float, choices: _Changes) -> None:
    if edges not in phrases or cost < phrases[edges][0]:
        phrases[edges] = cost, choices
