"""Word orders that a user states, such as SOV or head-final, in the place of the language's own."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations, takewhile
from random import Random
from typing import NamedTuple

from treesay.errors import shorten
from treesay.formats.schemes import require_relation
from treesay.stages.derivation import Decision, Option, spoken_order
from treesay.stages.hypotheses import Hypotheses, Request
from treesay.trees.skeleton import Skeleton

_CLAUSES = ["".join(order) for roles in ("sov", "ov", "sv") for order in permutations(roles)]
_GENERAL = ["head-final", "head-initial", "random", "random-grammar"]
_SIDES = ("before", "after")
_ROLES = {"nsubj": "s", "csubj": "s", "obj": "o"}
# These stand where they do for no reason of syntax, and only a rule that names them moves them.
_FIXED = frozenset({"punct", "conj", "cc", "list", "flat", "fixed", "goeswith"})
# Of these a head's own name or verb group is made, so that nothing is put between.
_CLOSE = frozenset({"flat", "fixed", "goeswith", "compound", "aux", "cop"})
# A preposition that becomes a postposition follows its whole phrase.
_OUTERMOST = frozenset({"case", "mark"})


class StatedOrder(NamedTuple):
    """A stage that applies its rules in turn to each head's dependents, as they were ordered."""

    rules: tuple[str, ...]
    seed: int = 0

    @classmethod
    def of(cls, text: str, seed: int, relations: Collection[str]) -> "StatedOrder":
        """Read rules with commas between. Raises `ValueError` for one that is not understood."""
        rules = tuple("".join(rule.lower().split()) for rule in text.split(","))
        for rule in rules:
            relation, _, side = rule.partition("=")
            if side in _SIDES:
                require_relation(relation, relations)
            elif rule not in (*_CLAUSES, *_GENERAL):
                known = f"SOV and the like, {', '.join(_GENERAL)}, RELATION=before, RELATION=after"
                raise ValueError(f"{shorten(rule)} is no order; the orders are {known}")
        return cls(rules, seed)

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        members = [
            member._replace(order=self._applied(skeleton, member.order), derivation=[], choices={})
            for skeleton, member in zip(hypotheses.trees.skeletons, hypotheses.members, strict=True)
        ]
        return Hypotheses(hypotheses.trees, members)

    def _applied(self, skeleton: Skeleton, order: list[int]) -> list[int]:
        place = {node: at for at, node in enumerate(order)}
        # By the tree's content, so that a sentence does not depend on its batch.
        random = Random(f"{self.seed} {skeleton.nodes} {skeleton.heads}")
        derivation, has_changed = [], False
        for head, dependents in enumerate(skeleton.dependents):
            members = sorted([head, *dependents], key=place.__getitem__)
            family = _Family(skeleton, head, members)
            for rule in self.rules if dependents else ():
                self._apply(rule, family, random)
            has_changed |= family.order != members
            derivation.append(Decision(head, (Option(tuple(family.order), 0.0),)))
        # Where nothing moves, arcs that crossed still do.
        return spoken_order(derivation) if has_changed else order

    def _apply(self, rule: str, family: "_Family", random: Random) -> None:
        relation, _, side = rule.partition("=")
        if side:
            named = [m for m in family.dependents if relation in family.names(m)]
            family.move(named, before=side == "before")
        elif rule in ("head-final", "head-initial"):
            family.move(family.free, before=rule == "head-final")
        elif rule == "random":
            family.sort({member: random.random() for member in sorted([family.head, *family.free])})
        elif rule == "random-grammar":
            ranks = {m: Random(f"{self.seed} {family.names(m)[1]}").random() for m in family.free}
            family.sort(ranks | {family.head: 0.5})
        else:
            roles = {member: _ROLES.get(family.names(member)[1], "?") for member in family.free}
            roles[family.head] = "v"
            family.sort({m: rule.index(role) for m, role in roles.items() if role in rule})


class _Family:
    """A head and its dependents in order. Each dependent stands for its whole phrase."""

    def __init__(self, skeleton: Skeleton, head: int, order: list[int]) -> None:
        self._skeleton, self.head, self.order = skeleton, head, list(order)
        self.dependents = [member for member in order if member != head]
        self._joined = set(self._written_together(order))
        self.free = [m for m in self.dependents if not self._is_fixed(m)]

    def names(self, member: int) -> tuple[str, str]:
        """A relation with and without its subtype."""
        relation = self._skeleton.nodes[member].relation
        return relation, relation.partition(":")[0]

    def move(self, members: Sequence[int], before: bool) -> None:
        """Bring members to one side of the head. Those that cross it are mirrored."""
        self.order = self.order[::-1] if before else self.order
        for member in [m for m in self.order[: self.order.index(self.head)] if m in members]:
            self.order.remove(member)
            self.order.insert(self._place_beyond_head(member, members), member)
        self.order = self.order[::-1] if before else self.order

    def sort(self, ranks: dict[int, float]) -> None:
        """Put the members that have a rank in its order. The head has one."""
        for before in (True, False):
            side = [m for m in ranks if m != self.head and (ranks[m] < ranks[self.head]) == before]
            self.move(side, before)
        ranked = iter(sorted((m for m in self.order if m in ranks), key=ranks.__getitem__))
        self.order = [next(ranked) if member in ranks else member for member in self.order]

    def _place_beyond_head(self, member: int, moving: Sequence[int]) -> int:
        start = self.order.index(self.head) + 1
        beyond = self.order[start:]
        if self.names(member)[1] in _OUTERMOST:
            marks = takewhile(lambda m: self.names(m)[1] == "punct", reversed(beyond))
            return len(self.order) - len(list(marks))
        passed = takewhile(lambda m: self._is_close(m) and m not in moving, beyond)
        return start + len(list(passed))

    def _is_close(self, member: int) -> bool:
        return self.names(member)[1] in _CLOSE or member in self._joined

    def _is_fixed(self, member: int) -> bool:
        is_hinted = bool(self._skeleton.nodes[member].hint)
        return is_hinted or self.names(member)[1] in _FIXED or member in self._joined

    def _written_together(self, order: list[int]) -> Iterator[int]:
        """The members that lean on a neighbour: *'s*, and the parts of *well-known*."""
        nodes, below = self._skeleton.nodes, self._skeleton.dependents
        for at, member in enumerate(order):
            if nodes[member].lemma == "-":
                yield from order[max(at - 1, 0) : at + 2]
            is_clitic = nodes[member].lemma[0] in "'’" and nodes[member].upos != "PUNCT"
            if is_clitic or [nodes[n].lemma for n in below[member]] == ["-"]:
                yield member
