"""Looking a head's family up in the trie: its rules, and the odds of each pair.

A family has a row for each member, the head first. A set of members has a bit for each.
"""

from collections.abc import Sequence
from typing import NamedTuple

from treesay.stages.ordering.grammar.odds import Odds, Order
from treesay.stages.ordering.grammar.trie import SPOKEN, Trie
from treesay.stages.ordering.grammar.weights import rule_cost

# A member's symbols (-1 if unknown) from the most specific to the least; then its hint.
WORD, TAG, RELATION, UPOS, ANYTHING, HINT = range(6)
Rows = Sequence[tuple[int, ...]]
LEFT, RIGHT = 0, 1

# Odds start even, and each pattern here refines them: the columns for a head and its dependents.
SIDE_PATTERNS = (
    *((ANYTHING, ANYTHING), (ANYTHING, UPOS), (ANYTHING, RELATION)),
    *((TAG, TAG), (WORD, TAG), (TAG, WORD), (WORD, WORD)),
)
PAIR_PATTERNS = (
    *((ANYTHING, RELATION, RELATION), (TAG, TAG, TAG), (WORD, TAG, TAG), (TAG, WORD, TAG)),
    *((TAG, TAG, WORD), (TAG, WORD, WORD), (WORD, WORD, WORD)),
)
# How many observations the coarser patterns' verdict is worth, and how sure the odds can get.
PRIOR, FLOOR = 4.0, 0.001

# A node of the trie, the members that its path matches, and those that it matches by lemma.
Hit = tuple[int, Order, int]


class Attachment(NamedTuple):
    """A rule, in terms of a family's members."""

    cost: int
    order: Order
    lexical: int
    support: int
    total: int
    backoff: int = 0


class Matches:
    """The patterns of up to `largest` dependents that fit a family, whose rows are sorted by hint.

    There is a rule for each pattern that has an order which agrees with the hints, and a one-edge
    rule for each dependent in any case.
    """

    def __init__(self, trie: Trie, rows: Rows, largest: int) -> None:
        self._trie, self._rows, self._largest = trie, rows, largest
        # By the set of dependents that they attach.
        self.hits: dict[int, list[Hit]] = {1 << member: [] for member in range(1, len(rows))}
        entries = [
            (rows[member][column], member, 1 << member, (column == WORD) << member)
            for member in range(1, len(rows))
            for column in (WORD, TAG)
            if rows[member][column] >= 0
        ]
        entries.sort(key=lambda entry: -entry[0])
        for column in (WORD, TAG):
            if (top := trie.child(0, rows[0][column])) >= 0:
                self._descend((top, (0,), int(column == WORD)), 0, entries)

    def _descend(self, above: Hit, members: int, entries: list[tuple[int, int, int, int]]) -> None:
        (node, path, lexical), child = above, self._trie.child
        found = [
            (entry, below)
            for entry in entries
            if not members & entry[2] and (below := child(node, entry[0])) >= 0
        ]
        # A pattern was seen no more often than any part of it, so what fails here fails below.
        entries = [entry for entry, _ in found]
        for at, ((_, member, bit, by_lemma), below) in enumerate(found, start=1):
            hit = below, (*path, member), lexical | by_lemma
            self.hits.setdefault(members | bit, []).append(hit)
            if len(path) < self._largest and at < len(entries):
                self._descend(hit, members | bit, entries[at:])

    def rules(self, members: int) -> list[Attachment]:
        """All that attach a set of dependents."""
        return list(filter(None, map(self._rule, self.hits[members]))) or self._back_off(members)

    def cheapest(self, members: int) -> list[Attachment]:
        """Those of them that cost least. No doubt outweighs a lemma, so few need be looked at."""
        hits = self.hits.get(members, [])
        for lemmas in sorted({hit[2].bit_count() for hit in hits}, reverse=True):
            own = [self._rule(hit) for hit in hits if hit[2].bit_count() == lemmas]
            if rules := [rule for rule in own if rule]:
                least = min(rules).cost
                return [rule for rule in rules if rule.cost == least]
        return self._back_off(members)

    def _rule(self, hit: Hit, backoff: int = 0) -> Attachment | None:
        """A pattern's commonest order that agrees with the hints, if it has one."""
        (node, path, lexical), rows = hit, self._rows
        seen = self._trie.seen(node)
        hinted = [member for member in path if rows[member][HINT]]
        for number, support in sorted(seen, key=lambda pair: -pair[1]):
            order = tuple([path[place] for place in SPOKEN[len(path) - 1][number]])
            hints = [rows[m][HINT] for m in order if not m or m in hinted] if hinted else []
            if hints == sorted(hints):
                total = sum([count for _, count in seen])
                cost = rule_cost(lexical.bit_count(), support, total)
                return Attachment(cost, order, lexical, support, total, backoff)
        return None

    def _back_off(self, members: int) -> list[Attachment]:
        """A rule for an unseen edge from its relation, else its UPOS, else from all edges."""
        if members.bit_count() > 1:
            return []
        member, top = members.bit_length() - 1, self._trie.child(0, self._rows[0][ANYTHING])
        for step, symbol in enumerate(self._rows[member][RELATION:HINT], start=1):
            node = self._trie.child(top, symbol)
            if node >= 0 and (rule := self._rule((node, (0, member), 0), step)):
                return [rule]
        order = (member, 0) if self._rows[member][HINT] < 0 else (0, member)
        return [Attachment(rule_cost(0, 0, 0), order, 0, 0, 0, 1 + HINT - RELATION)]


def find_odds(trie: Trie, rows: Rows) -> Odds:
    """`odds[side][a][b]`: the probability that a lies further out than b, if both are on that side.

    With the head as b, it is the probability that a is on that side. Hints make it 0 or 1.
    """
    lefts, rights = odds = [[[0.0] * len(rows) for _ in rows] for _ in (LEFT, RIGHT)]
    tops = [trie.child(0, symbol) for symbol in rows[0][:HINT]]
    for a in range(1, len(rows)):
        hint = rows[a][HINT]
        left = 1.0 * (hint < 0) if hint else _left_odds(trie, tops, rows[a])
        lefts[a][0], rights[a][0] = left, 1 - left
        for b in range(1, a):
            if hint and rows[b][HINT]:
                left = right = 1.0 * (abs(hint) > abs(rows[b][HINT]))
            else:
                left, right = _outer_odds(trie, tops, rows[a], rows[b])
            lefts[a][b], lefts[b][a], rights[a][b], rights[b][a] = left, 1 - left, right, 1 - right
    return odds


def _left_odds(trie: Trie, tops: list[int], row: tuple[int, ...]) -> float:
    odds = 0.5
    for head, column in SIDE_PATTERNS:
        if (node := trie.child(tops[head], row[column])) >= 0:
            wins, total = PRIOR * odds, PRIOR
            for order, count in trie.seen(node):
                wins, total = wins + count * (SPOKEN[1][order][0] == 1), total + count
            odds = wins / total
    return FLOOR + (1 - 2 * FLOOR) * odds


def _outer_odds(
    trie: Trie, tops: list[int], a: tuple[int, ...], b: tuple[int, ...]
) -> tuple[float, float]:
    left = right = 0.5
    for head, of_a, of_b in PAIR_PATTERNS:
        first, second = a[of_a], b[of_b]
        high, low, slot = (first, second, 1) if first > second else (second, first, 2)
        if low < 0 or high == low or (node := trie.child(trie.child(tops[head], high), low)) < 0:
            continue
        left_wins, right_wins, left_total, right_total = PRIOR * left, PRIOR * right, PRIOR, PRIOR
        for order, count in trie.seen(node):
            opening, _, closing = SPOKEN[2][order]
            if closing == 0:
                left_wins, left_total = left_wins + count * (opening == slot), left_total + count
            elif opening == 0:
                right_wins, right_total = (
                    right_wins + count * (closing == slot),
                    right_total + count,
                )
        left, right = left_wins / left_total, right_wins / right_total
    return FLOOR + (1 - 2 * FLOOR) * left, FLOOR + (1 - 2 * FLOOR) * right
