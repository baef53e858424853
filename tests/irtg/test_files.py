import contextlib
import io
import random

import pytest

from treesay.errors import TreesayError
from treesay.irtg import Parser, read_grammar, read_inputs, write_corpus, write_grammar


def test_a_grammar_reads_back_equal(garden):
    assert read_grammar(io.StringIO(write_grammar(garden))) == garden


def test_awkward_names_and_weights_survive(grammar_of):
    grammar = grammar_of(
        """'é x' -> 'feature'(B°) [1e22] [s] *(?1, *("it's", *('"', *(__*__, *('?', '//')))))
        B -> b [1e-7] [s] '/*' // A comment at the very end."""
    )
    assert grammar.start_states == {"B"}
    assert read_grammar(io.StringIO(write_grammar(grammar))) == grammar
    assert [rule.weight for rule in grammar.rules] == [1e22, 1e-7]


def test_a_literal_star_and_a_token_with_spaces(grammar_of):
    grammar = grammar_of("S! -> r [s] *(__*__, 'New York')")
    assert grammar.decode(next(Parser(grammar, "s").parse("* New York")), "s") == "* New York"


def test_rules_may_share_a_label_and_its_terms(grammar_of):
    grammar = grammar_of("S! -> a [0.1] [s] x  T! -> a [0.6]")
    assert [d.weight for d in Parser(grammar, "s").parse("x")] == [pytest.approx(0.6)]


@pytest.mark.parametrize(
    ("rules", "line", "message"),
    [
        ("\nS->r [s] a", 2, "put a space before ->"),
        ("S! -> r\n[1e+5] [s] a", 2, r"no \+"),
        ("S! -> r\n[-1] [s] a", 2, "0 or more"),
        ("S! -> r\n[0,5] [s] a", 2, "no comma"),
        ("S! -> r\n[1.2.3] [s] a", 2, "not a finite number"),
        ("S! -> r\n[1e999] [s] a", 2, "not a finite number"),
        ("S! -> r\n[s] café", 2, "in quotes"),
        ("S! -> r\n[s] 30", 2, "in quotes"),
        ("S! -> r\n[s] feature", 2, "in quotes"),
        ("S! -> r\n[s] ?", 2, "not a variable"),
        ("S! -> r\n[s] 'a\n\n", 2, "never closed"),
        ("S! -> r [s] a\n/* b\n\n", 2, "never closed"),
        ("S! -> r\n()", 2, "parentheses are empty"),
        ("S! -> r(S)\n[s] *(?1,?2)", 2, r"no \?2"),
        ("S! -> r(S)\n[s] ?0", 2, r"no \?0"),
        ("S! -> r\n[s] *(a,b,c)", 2, "joins two"),
        ("S! -> r\n[s] *(a,b\n\n", 2, "the file ends"),
        ("S! -> r\n[s] f(a)", 2, "not an operation"),
        ("S! -> r\n[s] ''", 2, "empty"),
        ("S! -> r\n[t] a", 2, "not declared"),
        ("S! -> r [s] a\nS -> q", 2, "no term for 's'"),
        ("S! -> r [s] a\nS -> r(S) [s] a", 2, "0 children at line 1"),
        ("S! -> r [s] a\nT -> r [s] b", 2, "another term"),
        ("\nS -> r [s] a", 2, "no start state"),
        ("S! -> r [s] a\n[g] '(a / b'", 2, "found its end"),
        ("S! -> r [s] a\n[g] '(a / é)'", 2, "double quotes"),
        ("S! -> r [s] a\n[g] '(a<x_y>)'", 2, "without _"),
        ("S! -> r [s] a\n[g] '(a<x> :e (b<x>))'", 2, "two nodes"),
        ("S! -> r [s] a\n[g] '(a / x :e (a / y))'", 2, "labelled both"),
        ("S! -> r [s] a\n[g] r_a_b_c('(a)')", 2, "not an operation"),
        ("\ninterpretation t: de.up.ling.irtg.algebra.TreeAlgebra", 2, "not supported"),
        ("\nfeature f: x.Y", 2, "maximum-entropy"),
        ("S! -> r [s] a\ninterpretation t: x", 2, "move it to the top"),
    ],
)
def test_errors_name_the_line_and_the_fix(grammar_of, rules, line, message):
    with pytest.raises(TreesayError, match=message) as caught:
        grammar_of(rules)
    assert caught.value.line == line


def test_a_damaged_grammar_raises_nothing_but_our_error(garden_file):
    rng, text, refused = random.Random(0), garden_file.read_text(), 0
    for _ in range(200):
        place = rng.randrange(len(text))
        damaged = text[:place] + rng.choice(["", *"()[]'\"?!,<>:/_ 0"]) + text[place + 1 :]
        try:
            grammar = read_grammar(io.StringIO(damaged))
        except TreesayError as error:
            assert error.line and error.fix
            refused += 1
            continue
        with contextlib.suppress(TreesayError):
            derivation = next(Parser(grammar, "string").parse("the cat tries to sleep"))
            next(Parser(grammar, "graph").parse(grammar.decode(derivation, "graph") or ""))
    assert 50 < refused < 200


def inputs(grammar, text, name):
    return [(item.line, item.text) for item in read_inputs(io.StringIO(text), grammar, name)]


def test_a_corpus_reads_back_even_when_a_string_starts_like_a_comment(garden):
    instances = [{"graph": "(a / b)", "string": "# one"}, {"graph": "(c)", "string": "two"}]
    text = write_corpus(garden, instances)
    assert inputs(garden, text, "string") == [(6, "# one"), (8, "two")]
    assert inputs(garden, text, "graph") == [(5, "(a / b)"), (7, "(c)")]


def test_an_annotated_corpus_with_another_comment_mark(garden):
    text = "/// IRTG annotated corpus file, v1.0\n/// interpretation string: x\n\na\nr1\n///\nb\nr2"
    assert inputs(garden, text, "string") == [(4, "a"), (7, "b")]
    with pytest.raises(TreesayError, match=r":7: the last instance is cut short"):
        inputs(garden, text.removesuffix("r2"), "string")
    with pytest.raises(TreesayError, match="does not declare"):
        inputs(garden, text, "graph")
    with pytest.raises(TreesayError, match="version"):
        inputs(garden, text.replace("1.0", "2.0"), "string")


def test_plain_graphs_may_span_lines_and_a_broken_one_spoils_no_other(garden):
    text = '# ::id 1\n(a / "("\n  :e (b))\n\n(c :e (d)\n(e)\n'
    expected = [(2, '(a / "("   :e (b))'), (5, "(c :e (d)"), (6, "(e)")]
    assert inputs(garden, text, "graph") == expected
