"""The general parser, on an exported grammar, against the fast grammar engine."""

import io
import math
import re
from random import Random
from urllib.parse import unquote

import pytest
from helpers import random_tree, toy_tree

from treesay import Tree
from treesay.irtg import NoDerivationError, Parser, read_grammar, write_grammar
from treesay.modelfile import Part
from treesay.stages.derivation import spoken_order
from treesay.stages.ordering.export import export_grammar
from treesay.stages.ordering.grammar.engine import GrammarEngine
from treesay.training.grammar import train_grammar
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Example, skeleton_of


@pytest.fixture(scope="module")
def part():
    random = Random(0)
    trees = [toy_tree(random) for _ in range(100)]
    trees += [random_tree(random, random.randint(2, 6)) for _ in range(400)]
    return Part.of("grammar", train_grammar([Example(skeleton_of(t), t) for t in trees]))


def exported(engine, skeleton, forms):
    """The grammar as it comes back from its file, and the graph."""
    grammar, graph = export_grammar(engine, skeleton, forms)
    return read_grammar(io.StringIO(write_grammar(grammar))), graph


@pytest.mark.parametrize("variant", ["grammar", "grammar-2019"])
def test_the_parser_finds_the_engines_weight_and_licenses_its_sentence(part, variant):
    engine, random = GrammarEngine(part, variant == "grammar-2019"), Random(1)
    trees = [toy_tree(random) for _ in range(15)] + [random_tree(random) for _ in range(45)]
    skeletons = [skeleton_of(tree) for tree in trees]
    assert any(len(dependents) > 10 for s in skeletons for dependents in s.dependents)
    for skeleton, derivation in zip(skeletons, engine.order(Batch(skeletons)), strict=True):
        weight = sum(
            math.log(engine.candidates(skeleton, head).rules[rule])
            for head, options in derivation
            for rule in options[0].rules
        )
        if variant == "grammar":
            length = sum(len(options[0].rules) for _, options in derivation)
            assert weight == pytest.approx(length * math.log(0.5))
        forms = [f"w{node}" for node in range(len(skeleton))]
        sentence = " ".join(forms[node] for node in spoken_order(derivation))
        grammar, graph = exported(engine, skeleton, forms)
        best = next(Parser(grammar, "graph").parse(graph))
        assert best.log_weight == pytest.approx(weight, abs=1e-9)
        assert grammar.decode(best, "string") == sentence
        from_string = next(Parser(grammar, "string").parse(sentence))
        assert from_string.log_weight >= weight - 1e-9


def test_no_derivation_breaks_a_hint(part):
    tree = Tree()
    head = tree.add("see", "VERB")
    for lemma, hint in [("a", -2), ("b", -1), ("c", 1), ("d", 5), ("e", 0)]:
        tree.add(lemma, "NOUN", head=head, relation="flat" if hint else "obj", hint=hint)
    skeleton = skeleton_of(tree)
    grammar, graph = exported(GrammarEngine(part), skeleton, [n.lemma for n in skeleton.nodes])
    strings = {grammar.decode(d, "string") for d in Parser(grammar, "graph").parse(graph)}
    assert len(strings) > 1
    assert {" ".join(w for w in s.split() if w != "e") for s in strings} == {"a b see c d"}
    with pytest.raises(NoDerivationError):
        Parser(grammar, "string").parse("b a see c d e")


AWKWARD = ["*", "__*__", "?", "?1", "'", '"', '"it\'s"', "\\", "/*", "*/", "//", "a b", "(", ")"]
AWKWARD += ["<root>", "merge", "f_x", "feature", "30", "水", "a\u2028b", "#", "[s]", "!", "x" * 99]


@pytest.mark.parametrize("word", AWKWARD)
def test_any_word_stays_a_word(part, word):
    tree = Tree()
    head = tree.add(word, word)
    tree.add(word, "NOUN", head=head, relation=f"{word}-of", hint=1)
    skeleton = skeleton_of(tree)
    grammar, graph = export_grammar(GrammarEngine(part), skeleton, [word, word])
    text = write_grammar(grammar, word)
    assert read_grammar(io.StringIO(text)) == grammar
    spoken = grammar.decode(next(Parser(grammar, "graph").parse(graph)), "string")
    assert unquote(spoken).split() == word.split() * 2
    assert ("%" in spoken) == (word in ("__*__", "?1", '"it\'s"'))
    assert re.fullmatch(r"\(n1 / \S+ :\w+ \(n2 / \S+\)\)", graph, re.ASCII)
