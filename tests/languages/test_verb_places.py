"""The finite verb's place in German and Swedish clauses."""

import pytest
from notation import bracketed

from treesay.stages.ordering.verbs import is_not_last, is_not_second
from treesay.trees.skeleton import skeleton_of

SIMPLE = "(lesen VERB nsubj(Anna PROPN) obj(Buch NOUN) advmod(heute ADV){})"
PERFECT = "(lesen VERB VerbForm=Part nsubj(Anna PROPN) obj(Buch NOUN) aux(haben AUX){})"


def family(tree, lemmas):
    skeleton = skeleton_of(bracketed(tree))
    nodes = {node.lemma: n for n, node in enumerate(skeleton.nodes)}
    return skeleton, nodes["lesen"], [nodes[lemma] for lemma in lemmas.split()]


@pytest.mark.parametrize(
    ("tree", "lemmas", "is_fault"),
    [
        (SIMPLE.format(""), "heute lesen Anna Buch", False),
        (SIMPLE.format(""), "heute Anna lesen Buch", True),
        (SIMPLE.format(""), "lesen Anna heute Buch", True),
        (SIMPLE.format(" punct(? PUNCT)"), "lesen Anna heute Buch ?", False),
        (SIMPLE.format(" cc(und CCONJ)"), "und Anna lesen heute Buch", False),
        (PERFECT.format(""), "Anna haben Buch lesen", False),
        (PERFECT.format(""), "Anna Buch haben lesen", True),
    ],
)
def test_a_main_statement_has_its_verb_second(tree, lemmas, is_fault):
    assert is_not_second(*family(tree, lemmas)) == is_fault


@pytest.mark.parametrize(
    ("link", "lemmas", "is_fault"),
    [
        ("dass", "dass Anna Buch lesen haben", False),
        ("dass", "dass Anna haben Buch lesen", True),
        ("denn", "denn Anna haben Buch lesen", False),
    ],
)
def test_a_listed_link_puts_the_verb_last(link, lemmas, is_fault):
    tree = PERFECT.format(f" mark({link} SCONJ)")
    assert is_not_last(*family(tree, lemmas), {"dass"}) == is_fault
