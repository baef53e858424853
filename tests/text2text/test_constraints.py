"""The constraints allow the orders that keep phrases whole and obey the hints, and no others."""

from itertools import permutations
from random import Random

from helpers import random_tree

from treesay.stages.ordering.sentences import next_nodes
from treesay.stages.text2text.constraints import START, Constraints
from treesay.trees.skeleton import skeleton_of
from treesay.trees.tree import phrase

END = 0


def allowed_orders(skeleton, order=()):
    if len(order) == len(skeleton):
        return [order]
    nodes = next_nodes(skeleton, order)
    return [found for node in nodes for found in allowed_orders(skeleton, (*order, node))]


def is_right(skeleton, order):
    def below(head):
        return [head, *(node for own in skeleton.dependents[head] for node in below(own))]

    for head, dependents in enumerate(skeleton.dependents):
        places = [order.index(node) for node in below(head)]
        hints = {head: 0} | {
            n: skeleton.nodes[n].hint for n in dependents if skeleton.nodes[n].hint
        }
        spoken = [hints[node] for node in order if node in hints]
        if max(places) - min(places) >= len(places) or spoken != sorted(spoken):
            return False
    return True


def test_the_orders_allowed_are_those_that_a_filter_of_all_orders_leaves():
    random = Random(0)
    for _ in range(40):
        skeleton = skeleton_of(random_tree(random, random.randint(1, 6)))
        right = [order for order in permutations(range(len(skeleton))) if is_right(skeleton, order)]
        assert sorted(allowed_orders(skeleton)) == right


def test_it_stays_open_which_of_two_like_words_was_said():
    the = {"det": phrase("the", "DET")}, {"det": phrase("the", "DET")}
    subject, object_ = phrase("otter", "NOUN", **the[0]), phrase("net", "NOUN", **the[1])
    skeleton = skeleton_of(phrase("see", "VERB", nsubj=subject, obj=object_))
    spellings = {"the": [(1,)], "otter": [(2, 3)], "net": [(2, 4)], "see": [(5,), (6,)]}
    moves = Constraints(skeleton, [spellings[node.lemma] for node in skeleton.nodes], END).moves

    def after(*subwords):
        parses = START
        for subword in subwords:
            parses = dict(moves(parses))[subword]
        return {subword for subword, _ in moves(parses)}

    assert after(1) == {2}
    assert after(1, 2) == {3, 4}
    assert after(1, 2, 4, 6, 1, 2) == {3}
    assert after(1, 2, 4, 6, 1, 2, 3) == {END}
