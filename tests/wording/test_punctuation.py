"""Marks stand where they can, on trees of any convention."""

import re
from itertools import permutations
from random import Random

import pytest
from helpers import obeys_hints, toy_tree
from notation import bracketed

import treesay
from treesay.language import Language
from treesay.stages.derivation import Decision, Option, spoken_order
from treesay.stages.ordering.proofreading import FAULT, Proofreader
from treesay.training.conventions import reannotated, rehung
from treesay.training.ordering.lessons import true_lifts
from treesay.trees.skeleton import skeleton_of

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

IMPOSSIBLE = re.compile(r"^[,;:]|[,;:(] ?[,.;)]")


def marked_tree(random):
    tree = treesay.Tree()
    words = [tree.add("sail", "VERB")]
    for _ in range(random.randint(1, 2)):
        words.append(tree.add("otter", "NOUN", head=random.choice(words), relation="obl"))
    for _ in range(random.randint(1, 3)):
        tree.add(random.choice(",,.()"), "PUNCT", head=random.choice(words), relation="punct")
    return tree


def test_mending_finds_the_cheapest_sentence():
    """Against trying every one."""
    random, proofreader, mended = Random(0), Proofreader(Language({})), 0
    for _ in range(40):
        skeleton, derivation = skeleton_of(marked_tree(random)), []
        for head, dependents in enumerate(skeleton.dependents):
            orders = list(permutations([head, *dependents]))
            orders = random.sample(orders, min(6, len(orders)))
            scores = sorted((-12 * random.random() for _ in orders), reverse=True)
            derivation += [Decision(head, tuple(map(Option, orders, scores)))] * bool(dependents)

        def cost(choices, skeleton=skeleton, derivation=derivation):
            loss = sum(o[0].score - o[choices.get(head, 0)].score for head, o in derivation)
            return loss + FAULT * proofreader.faults(skeleton, derivation, choices)

        every = [{}]
        for head, options in derivation:
            every = [choices | {head: n} for choices in every for n in range(len(options))]
        changes = proofreader.mend(skeleton, derivation)
        found = {head: o.index(changes[head]) for head, o in derivation if head in changes}
        assert cost(found) == pytest.approx(min(map(cost, every)))
        mended += spoken_order(derivation, found) != spoken_order(derivation)
    assert mended > 10


@pytest.mark.parametrize("engine", ["neural", "grammar", "grammar-2019"])
def test_a_comma_that_hangs_on_the_verb_finds_its_clause(english, engine):
    clause = "advcl(stop VERB mark(if SCONJ) nsubj(rain NOUN det(the DET)))"
    tree = bracketed(f"(sail VERB nsubj(we PRON) punct-1(, PUNCT) {clause} punct+1(. PUNCT))")
    best = english(engine).realize(tree, n_best=5)
    assert not any(IMPOSSIBLE.search(s.format("words")) for s in (best, *best.alternatives))
    assert not best.warnings and obeys_hints(tree, best)
    assert english(engine).explain(best).orders


@pytest.mark.parametrize(
    ("marks", "text"),
    [
        ("punct+1(, PUNCT) punct+2(. PUNCT)", "We sail."),
        ("punct-2(, PUNCT) punct+1(. PUNCT)", "We sail."),
        ("punct+1(; PUNCT) punct+2(, PUNCT) conj+3(row VERB)", "We sail; row"),
    ],
)
def test_a_stranded_comma_is_not_written_and_is_named(english, marks, text):
    tree = bracketed(f"(sail VERB nsubj-1(we PRON) {marks})")
    sentence = english().realize(tree)
    assert sentence.text == text and len(sentence.words) == len(tree)
    assert [warning.kind for warning in sentence.warnings] == ["stranded mark"]
    assert treesay.parse(sentence.format("conllu"))[0].tokens() == list(sentence.tokens)


def test_a_comma_that_an_edit_leaves_behind_is_dropped(english):
    place = "obl(Oslo PROPN case(in ADP))"
    tree = bracketed(
        f"(sail VERB Tense=Past {place} punct-1(, PUNCT) nsubj(we PRON) punct+1(. PUNCT))"
    )
    tree = english().realize(tree).to_tree()
    tree.remove(tree.find("Oslo"))
    assert {english().realize(tree, keep_order=keep).text for keep in (True, False)} == {
        "We sailed."
    }


def test_other_conventions_keep_the_sentence_and_cross_no_arcs():
    random, moved = Random(0), 0
    for _ in range(300):
        skeleton = skeleton_of(tree := toy_tree(random))
        other = rehung(skeleton, random)
        assert [other.nodes[n].lemma for n in other.row_order()] == [word.lemma for word in tree]
        assert not true_lifts(other) and not true_lifts(reannotated(skeleton, random))
        moved += other.heads != skeleton.heads
    assert moved > 3


def test_any_tree_is_still_a_tree_under_other_conventions():
    """A parser's trees have shapes that no treebank has. A cycle would lose words."""
    random = Random(0)
    relations = [
        "nummod",
        "nummod",
        "clf",
        "flat",
        "compound",
        "nmod",
        "ccomp",
        "parataxis",
        "punct",
        "det",
    ]
    for _ in range(4000):
        tree, size = treesay.Tree(), random.randint(2, 7)
        for _ in range(size):
            head = random.choice(tree.words) if tree.words else None
            upos, relation = random.choice(["NUM", "PROPN", "VERB"]), random.choice(relations)
            tree.add("1955", upos, head=head, relation=head and relation)
        random.shuffle(tree.words)
        assert len(reannotated(skeleton_of(tree), random)) == size
