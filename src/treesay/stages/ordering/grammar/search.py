"""The search among one head's derivations. A set of members is a number with a bit for each."""

from functools import lru_cache
from itertools import count

from treesay.stages.ordering.grammar.matching import LEFT, RIGHT, Attachment, Matches
from treesay.stages.ordering.grammar.odds import Odds
from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS

# The members on the left and on the right.
Sides = tuple[int, int]
# The odds so far, negated so that the best comes first; what breaks a tie; and the rules.
_Way = tuple[float, tuple[int, ...], tuple[Attachment, ...]]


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

    def best_derivation(self) -> tuple[Attachment, ...]:
        """Its rules, innermost first."""
        length = next(n for n in count(1) if self._next_steps(0, n))
        # What can follow hangs on the sides alone, so only the best way to reach them goes on.
        ways: dict[Sides, _Way] = {(0, 0): (-1.0, (0,), ())}
        for left in range(length, 0, -1):
            ways, earlier = {}, ways
            for sides, (fit, rank, rules) in earlier.items():
                for added in self._next_steps(sum(sides), left):
                    rule = self._rule(added)
                    assert rule
                    share, grown = self._wrap(rule, sides)
                    if grown not in ways or fit * share <= ways[grown][0]:
                        way = fit * share, (rank[0] + _digits(rule.order), *rank), (*rules, rule)
                        ways[grown] = min(way, ways.get(grown, way))
        return min(ways.values())[2]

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


@lru_cache(maxsize=1 << 14)
def _digits(order: tuple[int, ...]) -> int:
    """Their sums break a tie in the odds: later members go to the right, and are attached late."""
    head = order.index(0)
    return sum(3**member * (1 + (place < head)) for place, member in enumerate(order) if member)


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
