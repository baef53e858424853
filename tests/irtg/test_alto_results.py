"""What Alto 2.3.6 gives for its own example grammars."""

import io

import pytest

from treesay.irtg import Parser, read_grammar, write_grammar

WANTS_TO_GO = "(w / want :ARG0 (b / boy) :ARG1 (g / go :ARG0 b))"
WANTS_TO_SLEEP = "(w / want :ARG0 (b / boy :ARG0-of (s / sleep :ARG1-of w)))"
SNORES = "(b / boy :ARG0-of (n / snore) :ARG0-of (s / sleep))"


def parse(data, name, interpretation, text):
    grammar = read_grammar(data / "alto" / f"{name}.irtg")
    return grammar, list(Parser(grammar, interpretation).parse(text))


@pytest.mark.parametrize(
    ("name", "source", "text", "count", "target", "result"),
    [
        ("hrg", "graph", WANTS_TO_GO, 1, "string", "the boy wants to go"),
        (
            "hrg",
            "string",
            "the boy wants to go",
            1,
            "graph",
            "(n1<root> / want :ARG0 (n2 / boy) :ARG1 (n3 / go :ARG0 n2))",
        ),
        ("hrg-iwcs15", "graph", WANTS_TO_SLEEP, 2, "string", "the boy wants to sleep"),
        ("hrg-iwcs15", "graph", SNORES, 4, "string", "the boy who sleeps snores"),
        (
            "chinese",
            "chinese",
            "30 duonianlai de youhao hezuo",
            2,
            "english",
            "friendly cooperation over the past 30 years",
        ),
        ("scfg", "english", "john watches the woman", 2, "german", "hans betrachtet dem frau"),
    ],
)
def test_translations(data, name, source, text, count, target, result):
    grammar, derivations = parse(data, name, source, text)
    assert len(derivations) == count
    assert result in [grammar.decode(derivation, target) for derivation in derivations]


@pytest.mark.parametrize(
    ("name", "source", "text", "count", "tree", "weight"),
    [
        ("hrg", "graph", WANTS_TO_GO, 1, "want2(boy,go)", 1),
        (
            "elephant-weighted",
            "i",
            "john shot an elephant in his pyjamas",
            2,
            "r1(r2,r7(r6(r8,r3),r9(r10,r4)))",
            0.003,
        ),
        ("altoDemoStringToGraph", "english", "John tells Mary the news", 1, "r1(r2,r3,r4)", 0.24),
    ],
)
def test_best_derivations(data, name, source, text, count, tree, weight):
    _, derivations = parse(data, name, source, text)
    assert len(derivations) == count
    assert str(derivations[0].tree) == tree
    assert derivations[0].weight == pytest.approx(weight)


def test_every_example_is_written_back_unchanged(data):
    paths = sorted((data / "alto").glob("*.irtg"))
    assert len(paths) == 6
    for path in paths:
        grammar = read_grammar(path)
        assert read_grammar(io.StringIO(write_grammar(grammar))) == grammar
