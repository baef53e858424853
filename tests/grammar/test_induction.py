"""What training counts, keeps and stores."""

from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from helpers import random_tree

from treesay import Tree
from treesay.errors import ModelError
from treesay.modelfile import Part
from treesay.stages.derivation import spoken_order
from treesay.stages.ordering.grammar.engine import GrammarEngine
from treesay.stages.ordering.grammar.patterns import Patterns, Symbol
from treesay.stages.ordering.grammar.trie import pack, unpack
from treesay.training import counting
from treesay.trees.batch import Batch
from treesay.trees.skeleton import skeleton_of

ARRAYS = ["symbols", "branches", "spreads", "orders", "counts"]
ARRAYS += ["whole_sizes", "whole_symbols", "whole_counts"]


def slow_counts(trees):
    """Each head with each subset of up to four dependents, each word by lemma or UPOS."""
    counts = Counter()
    for tree in trees:
        for head in tree:
            dependents = [word for word in tree if word.head is head]
            for subset in (s for size in range(1, 5) for s in combinations(dependents, size)):
                spellings = [
                    [Symbol(w.relation * (w is not head), w.upos, lemma) for lemma in ("", w.lemma)]
                    for w in tree
                    if w is head or w in subset
                ]
                counts.update(product(*spellings))
    return counts


def stored_counts(contents):
    patterns = Patterns(Part.of("grammar", contents)).lookup(limit=10**9)
    return {order: count for pattern in patterns for order, count in pattern.orders}


def pair(head, dependent):
    tree = Tree()
    tree.add(dependent, "X", head=tree.add(head, "X"), relation="dep")
    return tree


@pytest.fixture(scope="module")
def trees(mixed_trees):
    return mixed_trees[40:130]


def test_the_counts_are_those_of_listing_every_subset(learn, trees, monkeypatch):
    monkeypatch.setattr(counting, "_CHUNK", 500)
    assert stored_counts(learn(trees)) == slow_counts(trees)


def test_one_order_of_a_pattern_can_be_looked_up(learn, trees):
    patterns = Patterns(Part.of("grammar", learn(trees)))
    counts = slow_counts(trees)
    for order in Random(0).sample(sorted(counts), 300):
        assert patterns.count(order) == counts[order]
        assert patterns.count(order[::-1]) == counts[order[::-1]]
    assert patterns.count([Symbol("", "NOUN", "unheard"), Symbol("det", "DET")]) == 0


def test_matches_are_the_patterns_that_fit_a_family(learn, trees):
    patterns = Patterns(Part.of("grammar", learn(trees)))
    skeleton = skeleton_of(trees[0])
    size, order = len(skeleton.dependents[0]), skeleton.row_order()
    matches = list(patterns.matches(skeleton, 0, skeleton.dependents[0]))
    assert 2 <= size <= 4
    assert len(matches) == 2 * (3**size - 1)
    assert all(match.support(order) for match in matches)


@pytest.mark.parametrize("limit", [0, 300, 3000])
def test_pruning_drops_the_rarest_lexical_patterns_and_changes_no_count(learn, trees, limit):
    full, contents = slow_counts(trees), learn(trees, max_patterns=limit)
    kept = stored_counts(contents)
    assert kept.items() < full.items()
    lexical = {order for order in full if any(symbol.lemma for symbol in order)}
    assert set(full) - lexical <= set(kept)
    patterns = {tuple(sorted(order)) for order in lexical & set(kept)}
    assert limit // 10 <= len(patterns) <= limit


def test_one_edge_patterns_are_pruned_last(learn, trees):
    dropped = set(slow_counts(trees)) - set(stored_counts(learn(trees, max_patterns=3000)))
    assert min(map(len, dropped)) == 3


def test_the_order_of_the_trees_does_not_change_the_model(learn, trees):
    one, other = (Part.of("grammar", learn(t, max_patterns=3000)) for t in (trees, trees[::-1]))
    assert one == other


@pytest.mark.parametrize(
    "address", ["http://example.org/a", "www.example.org", "mira@example.org", "@mira", "10.0.0.1"]
)
def test_an_address_is_counted_by_its_tag_and_not_stored(learn, address):
    contents = learn([pair(address, "here"), pair("see", address)])
    assert not any(address in name for name in contents["names"])
    assert stored_counts(contents)[Symbol("", "X"), Symbol("dep", "X")] == 2


def test_a_very_wide_head_is_counted_by_its_edges(learn):
    tree = pair("list", "item")
    for number in range(299):
        tree.add(f"item{number}", "X", head=tree.root, relation="dep")
    counts = stored_counts(learn([tree]))
    assert counts[Symbol("", "X"), Symbol("dep", "X")] == 300
    assert {len(order) for order in counts} == {2}


@pytest.mark.parametrize("variant", ["grammar", "grammar-2019"])
def test_a_treebank_without_edges_still_orders_a_tree(learn, variant):
    tree = Tree()
    tree.add("hello", "INTJ")
    engine = GrammarEngine(Part.of("grammar", learn([tree])), variant == "grammar-2019")
    skeleton = skeleton_of(random_tree(Random(0), 14))
    [derivation] = engine.order(Batch([skeleton]), 2)
    assert sorted(spoken_order(derivation)) == list(range(14))
    assert {rule.backoff for _, options in derivation for rule in options[0].rules} == {"unseen"}


def test_numbers_of_any_size_are_packed_and_unpacked():
    for top in (0, 255, 256, 2**24, 2**32 - 1):
        part = Part.of("grammar", {"numbers": pack(np.array([0, top, top // 3]))})
        assert unpack(part, "numbers").tolist() == [0, top, top // 3]


def changed(contents, name, place, value):
    numbers = unpack(Part.of("grammar", contents), name).astype(np.int64)
    numbers[place] = value
    return {**contents, name: pack(numbers)}


@pytest.mark.parametrize(
    ("name", "place", "value"),
    [
        ("symbols", 5, 10**6),
        ("branches", 0, 0),
        ("branches", -1, 1),
        ("spreads", 0, 2**32 - 1),
        ("orders", 0, 2),
        ("orders", -1, 120),
        ("counts", 3, 0),
        ("whole_sizes", 0, 99),
    ],
)
def test_a_number_out_of_range_is_refused(learn, trees, name, place, value):
    part = Part.of("grammar", changed(learn(trees), name, place, value))
    with pytest.raises(ModelError, match="grammar has bad"):
        GrammarEngine(part, wholes=True)


@pytest.mark.parametrize("name", [*ARRAYS, "names", "settings"])
def test_a_member_of_the_wrong_shape_is_refused(learn, trees, name):
    contents = learn(trees[:10])
    wrong = [np.zeros((5, 3), np.uint8), np.zeros((0, 0), np.uint8), np.zeros(3), [1], {}, None]
    wrong += [contents[name][:, :-1]] if name in ARRAYS else [["\t\t", 1], {"clauses": "acl"}]
    for value in wrong:
        with pytest.raises(ModelError, match="grammar has bad"):
            variant = "grammar-2019" if name.startswith("whole") else "grammar"
            GrammarEngine(Part.of("grammar", {**contents, name: value}), variant == "grammar-2019")


def is_safe(trie):
    """Whether every index that a kernel can reach lies within its array."""
    nodes, orders = [0], 1
    for depth in range(6):
        for node in nodes:
            seen = range(trie.first_order[node], trie.first_order[node + 1])
            if depth and any(trie.orders[at] >= orders for at in seen):
                return False
        nodes = [c for n in nodes for c in range(trie.first_child[n], trie.first_child[n + 1])]
        orders *= depth + 1
    return not nodes


def test_a_trie_with_sizes_moved_between_nodes_is_refused_or_safe(learn, trees):
    contents, random, refused = learn(trees[:3]), Random(0), 0
    for _ in range(200):
        name = random.choice(["branches", "spreads"])
        sizes = unpack(Part.of("grammar", contents), name)
        sizes[random.choice(np.flatnonzero(sizes))] -= 1
        sizes[random.randrange(len(sizes))] += 1
        try:
            patterns = Patterns(Part.of("grammar", {**contents, name: pack(sizes)}))
        except ModelError:
            refused += 1
        else:
            assert is_safe(patterns.trie)
    assert 20 < refused < 200
