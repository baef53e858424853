"""Orders that no engine may choose while the tree allows a better one.

Two phrases meet only at their edges, so the best order without a fault is found from the leaves up,
with one candidate for each pair of marks that a phrase can begin and end in.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from treesay.language import Language
from treesay.stages.derivation import Derivation, Option, spoken_order
from treesay.stages.ordering.verbs import is_not_last, is_not_second, misplaced_enclitics
from treesay.trees.batch import Batch, Indices
from treesay.trees.marks import CLOSER, EDGE, HYPHEN, OPENER, PAUSE, WORD, clash, kind_of
from treesay.trees.skeleton import Node, Skeleton, is_subject

# How many orders of each head are weighed.
OPTIONS = 16
# What a fault costs, in nats. An order that is less likely than that would garble the sentence,
# and the wording can still drop a stranded comma.
FAULT = 9.0
# A question may be put as a statement, so that counts for less than a whole fault.
_STATEMENT = 0.3
# Writers too sometimes put a verb elsewhere.
_VERB = 0.4
_COUNTED = (("NOUN", "", ""), ("NOUN", "", "Number=Plur"))
_EARLY = ("nsubj", "nsubj:pass", "nummod")
_DETERMINER = HYPHEN + 1
_EXCUSES = frozenset({"aux", "ccomp", "expl", "parataxis"})
_CLAUSES = frozenset({"ccomp", "conj", "discourse", "parataxis"})
_SHORT = frozenset({"det", "amod", "compound", "nummod", "nmod:poss"})
_AFTER_THE_NOUN = ("appos", "parataxis")

_Changes = tuple[tuple[int, Option], ...]
# For each pair of edges, a phrase's lowest cost and the (head, option) pairs that give it.
_Phrases = dict[tuple[int, int], tuple[float, _Changes]]


class Proofreader:
    """`uncontracted` says that words must be spoken in full, which rules some orders out."""

    def __init__(self, language: Language, uncontracted: bool = False) -> None:
        self._adjectives, self._numerals_first = language.adjectives, language.numerals_first
        self._subjects_first = language.subjects_first
        self._question_words = language.question_words
        self._verb_second, self._verb_last = language.verb_second, language.verb_last
        self._enclitics = language.enclitics
        inverting = (entry for entry in language.contractions if entry.inverted is not None)
        self._not_before_subject = {entry.full for entry in inverting if uncontracted}
        self._telling = {"?", *self._not_before_subject}

    def suspects(self, trees: Batch, spoken: Indices) -> list[int]:
        """The trees that may have a fault in this order. Few do, and `faults` is slow."""
        lexemes, relations = trees.lexemes, trees.relations
        is_mark = relations.map("punct".__eq__) | lexemes.map(lambda word: word.upos == "PUNCT")
        kinds = np.where(relations.map("det".__eq__), _DETERMINER, WORD)
        kinds = np.where(is_mark, lexemes.map(lambda word: kind_of(word.lemma), np.intp), kinds)
        said = kinds[spoken]
        before, after = np.roll(said, 1), np.roll(said, -1)
        before[trees.starts[:-1]] = after[trees.starts[1:] - 1] = EDGE
        is_amod = relations.map("amod".__eq__)
        doubtful = _CLASHES[before, said] | _CLASHES[said, after] | (kinds == OPENER)
        doubtful |= lexemes.map(lambda word: word.lemma in self._telling)
        doubtful |= self._verb_second or bool(self._verb_last)
        rows = np.argsort(spoken)
        doubtful[spoken] |= relations.map(is_subject)[spoken] & (after == PAUSE)
        doubtful |= relations.map(_EARLY.__contains__) & (rows > rows[trees.heads])
        if table := self._enclitics:
            is_host = lexemes.map(lambda word: bool(re.search(table.hosts, word.feats)))
            is_pronoun = lexemes.map(lambda word: word.upos == "PRON") & (trees.phrase_sizes == 1)
            doubtful |= is_pronoun & is_host[trees.heads]
        doubtful[is_amod] |= np.bincount(trees.heads[is_amod])[trees.heads[is_amod]] > 1
        return sorted(set(trees.trees[doubtful].tolist()))

    def faults(
        self, skeleton: Skeleton, derivation: Derivation, choices: Mapping[int, int]
    ) -> float:
        """How many faults a sentence has. `choices` are those of `spoken_order`."""
        spoken = (_kind(skeleton.nodes[node]) for node in spoken_order(derivation, choices))
        orders = ((head, options[choices.get(head, 0)].order) for head, options in derivation)
        clashes = sum(_clash(*pair) for pair in pairwise([EDGE, *spoken, EDGE]))
        return clashes + sum(self._family_faults(skeleton, head, order) for head, order in orders)

    def mend(self, skeleton: Skeleton, derivation: Derivation) -> dict[int, Option]:
        """For the sentence that costs least, faults and all, the heads that change their order."""
        phrases: list[_Phrases] = [{(kind, kind): (0.0, ())} for kind in map(_kind, skeleton.nodes)]
        for head, options in sorted(derivation, reverse=True):
            found: _Phrases = {}
            for option in (*options, *self._with_sorted_adjectives(skeleton, head, options)):
                cost = max(0.0, options[0].score - option.score)
                cost += FAULT * self._family_faults(skeleton, head, option.order)
                change = () if option is options[0] else ((head, option),)
                joined = reduce(_join, [phrases[member] for member in option.order])
                for edges, (inner, changes) in joined.items():
                    _keep(found, edges, cost + inner, changes + change)
            phrases[head] = found
        edge: _Phrases = {(EDGE, EDGE): (0.0, ())}
        return dict(_join(_join(edge, phrases[0]), edge)[EDGE, EDGE][1])

    def _with_sorted_adjectives(
        self, skeleton: Skeleton, head: int, options: Sequence[Option]
    ) -> Iterator[Option]:
        """Four adjectives have more orders than an engine gives, so the right one is made."""
        order = options[0].order
        classes = self._classes(skeleton, order[: order.index(head)])
        ranked = iter(sorted(classes, key=classes.__getitem__))
        made = tuple(next(ranked) if member in classes else member for member in order)
        if all(option.order != made for option in options):
            yield Option(made, options[-1].score)

    def objection(self, skeleton: Skeleton, head: int, chosen: Option, other: Option) -> str:
        """What is wrong with another order of a head's, for which `chosen` was put in its place."""
        ours = dict(self._named_faults(skeleton, head, chosen.order))
        theirs = self._named_faults(skeleton, head, other.order)
        return next((name for name, cost in theirs if cost > ours[name]), "")

    def _family_faults(self, skeleton: Skeleton, head: int, order: Sequence[int]) -> float:
        return sum([cost for _, cost in self._named_faults(skeleton, head, order)])

    def _named_faults(
        self, skeleton: Skeleton, head: int, order: Sequence[int]
    ) -> Iterator[tuple[str, float]]:
        members = [skeleton.nodes[member] for member in order]
        place = order.index(head)
        classes = self._classes(skeleton, order[:place]).values()
        yield "has the adjectives out of order", sum(a > b for a, b in pairwise(classes))
        parted = (_is_parted(skeleton, order, place, n) for n in range(len(order)) if n != place)
        yield "parts a bracket from its noun", sum(parted)
        # Unless it is stated to be singular, "box" with "3" is "3 boxes", and not "box 3".
        if self._numerals_first and members[place][3:6] in _COUNTED:
            late = sum(member.relation == "nummod" for member in members[place + 1 :])
            yield "puts a number after its noun", late
        needs_contracting = 0
        for n, member in enumerate(members[1:], start=1):
            if member.lemma in self._not_before_subject and members[n - 1].upos in ("AUX", "VERB"):
                needs_contracting += any(is_subject(other.relation) for other in members[n:])
        yield "needs a contraction", needs_contracting
        if self._subjects_first:
            yield "starts a statement with its verb", _starts_with_verb(members, place)
            # Worse than a stranded comma, which the wording can drop.
            pauses = _pauses_after_subject(skeleton, order, place)
            yield "puts a comma between subject and verb", 2 * pauses
        if self._enclitics and re.search(self._enclitics.hosts, members[place].feats):
            misplaced = misplaced_enclitics(skeleton, head, order, self._enclitics.fuse)
            yield "parts a pronoun from the verb that it must follow", misplaced
        if self._verb_second:
            yield "does not have the verb second", _VERB * is_not_second(skeleton, head, order)
        if self._verb_last:
            is_early = is_not_last(skeleton, head, order, self._verb_last)
            yield "does not have the verb last", _VERB * is_early
        if self._question_words:
            subject = (order[0], *skeleton.dependents[order[0]])
            is_statement = _is_uninverted(
                skeleton, head, order
            ) and self._question_words.isdisjoint(
                skeleton.nodes[node].lemma.lower() for node in subject
            )
            yield "puts a question as a statement", _STATEMENT * is_statement

    def _classes(self, skeleton: Skeleton, members: Sequence[int]) -> dict[int, int]:
        """The class of each adjective that the language's table knows, and no hint places."""
        classes: dict[int, int] = {}
        for member in members:
            node = skeleton.nodes[member]
            if node.relation == "amod" and not node.hint and "Degree=Sup" not in node.feats:
                name = "^" if node.lemma[0].isupper() else node.lemma
                classes |= {member: self._adjectives[name]} if name in self._adjectives else {}
        return classes


def _kind(node: Node) -> int:
    if node.upos == "PUNCT" or node.relation == "punct":
        return kind_of(node.lemma)
    return _DETERMINER if node.relation == "det" else WORD


def _clash(first: int, second: int) -> bool:
    return clash(first, second) or (first, second) == (_DETERMINER, HYPHEN)


_CLASHES = np.array(
    [[_clash(a, b) for b in range(_DETERMINER + 1)] for a in range(_DETERMINER + 1)]
)


def _is_parted(skeleton: Skeleton, order: Sequence[int], head_place: int, place: int) -> bool:
    """Whether a phrase in brackets has left the noun that it remarks on."""
    nodes, node = skeleton.nodes, order[place]
    if len(skeleton.dependents[node]) < 2:
        return False
    marks = {_kind(nodes[other]) for other in skeleton.dependents[node]}
    if not {OPENER, CLOSER} <= marks or nodes[node].relation == "conj":
        return False
    if skeleton.heads[node] != order[head_place]:
        return True
    if nodes[order[head_place]].upos == "VERB":
        return False
    if place < head_place:
        return nodes[node].relation in _AFTER_THE_NOUN
    return any(nodes[other].relation == "conj" for other in order[head_place + 1 : place])


def _starts_with_verb(members: Sequence[Node], place: int) -> bool:
    """Whether a statement's verb comes first, with nothing to excuse its late subject."""
    relations = [member.relation.partition(":")[0] for member in members]
    if place or members[0].upos != "VERB" or relations[0] != "root" or members[-1].lemma == "?":
        return False
    return "nsubj" in relations and _EXCUSES.isdisjoint(relations)


def _pauses_after_subject(skeleton: Skeleton, order: Sequence[int], place: int) -> bool:
    """Whether a lone comma parts a short subject from its verb: "We, sailed"."""
    nodes = skeleton.nodes
    for subject, mark, verb in zip(order, order[1:place], order[2:], strict=False):
        if nodes[mark].lemma == "," and is_subject(nodes[subject].relation):
            is_short = all(nodes[n].relation in _SHORT for n in skeleton.dependents[subject])
            is_verb = verb == order[place] or nodes[verb].relation.startswith(("aux", "cop"))
            return is_short and is_verb
    return False


def _is_uninverted(skeleton: Skeleton, head: int, order: Sequence[int]) -> bool:
    """Whether a question of one clause starts with its subject, though it has an auxiliary."""
    members = [skeleton.nodes[member] for member in order]
    relations = [member.relation.partition(":")[0] for member in members]
    if head or members[-1].lemma != "?" or relations[0] != "nsubj":
        return False
    return not {"aux", "cop"}.isdisjoint(relations) and _CLAUSES.isdisjoint(relations)


def _join(left: _Phrases, right: _Phrases) -> _Phrases:
    joined: _Phrases = {}
    for (first, before), (cost, choices) in left.items():
        for (after, last), (more, others) in right.items():
            _keep(
                joined, (first, last), cost + more + FAULT * _clash(before, after), choices + others
            )
    return joined


def _keep(phrases: _Phrases, edges: tuple[int, int], cost: float, choices: _Changes) -> None:
    if edges not in phrases or cost < phrases[edges][0]:
        phrases[edges] = cost, choices
