"""The search among one head's derivations. A set of members is a number with a bit for each."""

from itertools import accumulate, count

from treesay.stages.ordering.grammar.matching import LEFT, RIGHT, Attachment, Matches
from treesay.stages.ordering.grammar.odds import Odds
from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS

# The members on the left and on the right.
Sides = tuple[int, int]


class Search:
    """Finds the fewest rules that attach every dependent once.

    Each set of dependents is attached by its cheapest rule only, and the members in `outer` after
    the rest. Among derivations of one length, the one whose order has the best odds wins.
    `beyond` is from `odds_beyond`.
    """

    def __init__(self, matches: Matches, hints: list[int], beyond: Odds, outer: int) -> None:
        self._matches, self._beyond, self._outer = matches, beyond, outer
        self._everyone = (1 << len(hints)) - 2
        self._sets = sorted(matches.hits, reverse=True)
        # For each hinted member, the members that are hinted nearer to the head on its side.
        self._nearer = [
            (1 << a, sum(1 << b for b, other in enumerate(hints) if 0 < other / hint < 1))
            for a, hint in enumerate(hints)
            if abs(hint) > 1
        ]
        self._rules: dict[int, Attachment | None] = {}
        self._steps: dict[tuple[int, int], list[int]] = {}
        self._fit, self._rank, self._best = -1.0, tuple[int, ...](), tuple[Attachment, ...]()

    def best_derivation(self) -> tuple[Attachment, ...]:
        """Its rules, innermost first."""
        length = next(n for n in count(1) if self._next_steps(0, n))
        self._finish((), (0, 0), 1.0, length)
        return self._best

    def _finish(self, rules: tuple[Attachment, ...], sides: Sides, fit: float, length: int) -> None:
        if not length and (fit > self._fit or _rank(rules) < self._rank):
            self._fit, self._rank, self._best = fit, _rank(rules), rules
        for added in self._next_steps(sum(sides), length) if length else ():
            rule = self._rule(added)
            assert rule
            share, grown = self._wrap(rule, sides)
            if fit * share >= self._fit:  # Odds only ever fall.
                self._finish((*rules, rule), grown, fit * share, length - 1)

    def _wrap(self, rule: Attachment, sides: Sides) -> tuple[float, Sides]:
        """The odds of what a rule adds to a phrase, and the members on either side after that."""
        head, share, (left, right) = rule.order.index(0), 1.0, sides
        for member in rule.order[:head][::-1]:
            share, left = share * self._beyond[LEFT][member][left >> 1], left | 1 << member
        for member in rule.order[head + 1 :]:
            share, right = share * self._beyond[RIGHT][member][right >> 1], right | 1 << member
        return share, (left, right)

    def _next_steps(self, attached: int, length: int) -> list[int]:
        """The sets that can be attached next, if so many rules are to attach all the rest."""
        rest = self._everyone & ~attached
        if not rest or rest.bit_count() > MAX_DEPENDENTS * length:
            return []
        if (attached, length) not in self._steps:
            taken, least = (
                ~(rest & ~self._outer or rest),
                rest.bit_count() - MAX_DEPENDENTS * (length - 1),
            )
            self._steps[attached, length] = [
                added
                for added in (self._sets if length > 1 else [rest])
                if not added & taken and added.bit_count() >= least
                if not self._nearer or self._is_inside_out(attached | added)
                if length == 1 or self._next_steps(attached | added, length - 1)
                if self._rule(added)
            ]
        return self._steps[attached, length]

    def _is_inside_out(self, attached: int) -> bool:
        """Whether no attached word is hinted further out than one that is still free."""
        return not any(attached & bit and nearer & ~attached for bit, nearer in self._nearer)

    def _rule(self, members: int) -> Attachment | None:
        """The cheapest for a set. A tie goes to the better odds."""
        if members not in self._rules:
            rules = self._matches.cheapest(members)
            if len(rules) > 1:
                rules = [max(rules, key=lambda rule: self._wrap(rule, (0, 0))[0])]
            self._rules[members] = rules[0] if rules else None
        return self._rules[members]


def _rank(rules: tuple[Attachment, ...]) -> tuple[int, ...]:
    """What breaks a tie in the odds: later members go to the right, and are attached late."""
    digits = (
        sum(
            3**member * (1 + (place < rule.order.index(0)))
            for place, member in enumerate(rule.order)
            if member
        )
        for rule in rules
    )
    return tuple(accumulate(digits))[::-1]


def odds_beyond(odds: Odds) -> Odds:
    """By side, member and set of dependents: that it is on that side, and beyond them all."""
    tables = [[[row[0]] for row in side] for side in odds]
    for side, table in zip(odds, tables, strict=True):
        for row, beyond in zip(side[1:], table[1:], strict=True):
            for share in row[1:]:
                beyond += [own * share for own in beyond] if row[0] else beyond
    return tables


def total_odds(beyond: Odds) -> float:
    """The odds of all orders, summed: what turns one order's odds into a probability."""
    lefts, rights = map(_sums_by_set, beyond)
    return sum([left * right for left, right in zip(lefts, reversed(rights), strict=True)])


def _sums_by_set(side: list[list[float]]) -> list[float]:
    """For each set of dependents, the summed odds of its orders on one side."""
    outermost = [(1 << place, beyond) for place, beyond in enumerate(side[1:]) if beyond[0]]
    sums = [1.0] + [0.0] * (len(side[1]) - 1)
    for members, own in enumerate(sums):
        for bit, beyond in outermost if own else ():
            if not members & bit:
                sums[members | bit] += own * beyond[members]
    return sums
