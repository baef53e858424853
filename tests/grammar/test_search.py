"""The matching and the search against a slow, obvious version."""

import math
from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest
from helpers import random_tree, toy_tree

from treesay.stages.derivation import Rule
from treesay.stages.ordering.grammar import matching
from treesay.stages.ordering.grammar.family import Members, apply_rules
from treesay.stages.ordering.grammar.odds import likeliest, odds_of
from treesay.stages.ordering.grammar.patterns import Patterns, Symbol, symbols_of
from treesay.stages.ordering.grammar.search import Search, odds_beyond, total_odds
from treesay.stages.ordering.grammar.weights import rule_cost
from treesay.trees.skeleton import skeleton_of


@pytest.fixture(scope="module")
def patterns(mixed):
    return Patterns(mixed)


@pytest.fixture(scope="module")
def families(patterns, mixed_trees):
    """Families of up to five dependents: some from the treebank, and some new."""
    random = Random(5)
    trees = mixed_trees[50:80] + [toy_tree(random) for _ in range(5)]
    trees += [random_tree(random, random.randint(3, 7)) for _ in range(30)]
    return [
        (skeleton, Members.of(skeleton, head, patterns, lexical=True))
        for skeleton in map(skeleton_of, trees)
        for head, dependents in enumerate(skeleton.dependents)
        if 1 <= len(dependents) <= 5
    ]


def obeys_hints(family, members):
    hints = [family.hints[member] for member in members if family.hints[member] or member == 0]
    return hints == sorted(hints)


def slow_rules(patterns, skeleton, family):
    """For each pattern that fits: the count of its commonest permitted order, and of all orders."""
    head = family.nodes[0]
    for size in range(1, 5):
        for subset in combinations(family.dependents, size):
            for lexical in product([False, True], repeat=size + 1):
                rule = Rule(family.spoken((0, *subset)), lexical, 0, 0)
                symbols = dict(zip((0, *subset), symbols_of(skeleton, head, rule), strict=True))
                spoken = {order: tuple(map(symbols.get, order)) for order in permutations(symbols)}
                counts = {order: patterns.count(order) for order in set(spoken.values())}
                support = max(counts[spoken[o]] for o in spoken if obeys_hints(family, o))
                if support:
                    yield (
                        frozenset(zip(rule.order, lexical, strict=True)),
                        support,
                        sum(counts.values()),
                    )


def test_the_rules_are_each_patterns_commonest_order_that_obeys_the_hints(patterns, families):
    narrow = [pair for pair in families if len(pair[1].dependents) <= 3]
    widest = next(pair for pair in families if len(pair[1].dependents) == 4)
    for skeleton, family in [*narrow, widest]:
        rules = [family.rule(row) for row in family.rules(4)]
        counted = [rule for rule in rules if not rule.backoff]
        found = [(frozenset(zip(*rule[:2], strict=True)), *rule[2:4]) for rule in counted]
        assert Counter(found) == Counter(slow_rules(patterns, skeleton, family))
        for rule in rules:
            assert obeys_hints(family, map(family.nodes.index, rule.order))
        for rule in counted:
            assert patterns.count(symbols_of(skeleton, family.nodes[0], rule)) == rule.support
        edges = {node for rule in rules if len(rule.order) == 2 for node in rule.order}
        assert edges == set(family.nodes)


def test_the_cheapest_rules_are_those_of_all_that_cost_least(families):
    for _, family in families:
        matches = family.matches(4)
        for members in matches.hits:
            costs = {r: rule_cost(r.lexical.bit_count(), *r[3:5]) for r in matches.rules(members)}
            least = {rule for rule, cost in costs.items() if cost == min(costs.values())}
            assert set(matches.cheapest(members)) == least


def all_derivations(rules, free, outer):
    if not free:
        yield []
    for members, rule in rules.items():
        if members <= (free - outer or free):
            yield from ([rule, *rest] for rest in all_derivations(rules, free - members, outer))


def test_the_search_finds_the_fewest_rules_and_then_the_best_odds(families):
    random, lengths = Random(0), Counter()
    for _, family in families:
        matches, odds = family.matches(random.choice([1, 2, 4])), family.odds()
        # Without ties in cost, each set of dependents has one cheapest rule.
        drawn = {m: random.choice(rules) for m in matches.hits if (rules := matches.rules(m))}
        matches.cheapest = lambda members, drawn=drawn: [drawn[members]] if members in drawn else []
        cheapest = {frozenset(rule.order) - {0}: rule for rule in drawn.values()}
        outer = {m for m in family.dependents if not family.hints[m] and random.random() < 0.3}
        ranks = {}
        for derivation in all_derivations(cheapest, set(family.dependents), outer):
            if obeys_hints(family, order := apply_rules(0, derivation)):
                ranks[tuple(derivation)] = len(derivation), -odds_of(order, odds)
        rows = Search(
            matches, family.hints, odds_beyond(odds), sum(1 << m for m in outer)
        ).best_derivation()
        assert ranks[rows] == pytest.approx(min(ranks.values()))
        lengths[len(rows)] += 1
    assert all(lengths[length] for length in (1, 2, 3, 4))


def test_the_total_and_the_likeliest_orders_are_those_of_listing_every_order(families):
    for _, family in families:
        odds = family.odds()
        orders = {order: odds_of(order, odds) for order in permutations(range(len(family.nodes)))}
        assert all(bool(share) == obeys_hints(family, order) for order, share in orders.items())
        assert total_odds(odds_beyond(odds)) == pytest.approx(sum(orders.values()))
        if len(family.dependents) <= 3:
            best = sorted(filter(None, orders.values()), reverse=True)[:5]
            assert [orders[order] for order in likeliest(odds, 5)] == pytest.approx(best)


def symbols(node, is_head):
    """A node as the columns of a family have it."""
    relation = "" if is_head else node.relation
    columns = Symbol(relation, node.upos, node.lemma), Symbol(relation, node.upos)
    return *columns, Symbol(relation), Symbol("", node.upos), Symbol()


def refined(counts):
    """Even odds, refined by each pair of counts for and against."""
    odds = 0.5
    for wins, losses in counts:
        odds = (wins + matching.PRIOR * odds) / (wins + losses + matching.PRIOR)
    return matching.FLOOR + (1 - 2 * matching.FLOOR) * odds


def test_the_odds_of_a_pair_are_refined_by_ever_more_lexical_patterns(patterns, families):
    checked = 0
    for skeleton, family in families:
        if len(family.dependents) < 2 or family.hints[2]:
            continue
        head, b, a = (symbols(skeleton.nodes[n], n == family.nodes[0]) for n in family.nodes[:3])
        steps = [(head[h], a[i], b[j]) for h, i, j in matching.PAIR_PATTERNS if a[i] != b[j]]
        left = refined((patterns.count([x, y, h]), patterns.count([y, x, h])) for h, x, y in steps)
        right = refined((patterns.count([h, y, x]), patterns.count([h, x, y])) for h, x, y in steps)
        assert [side[2][1] for side in family.odds()] == pytest.approx([left, right])
        checked += not math.isclose(left, right)
    assert checked > 10
