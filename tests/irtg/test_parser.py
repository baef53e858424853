import math
import random
from itertools import islice, permutations, product

import pytest

from treesay.errors import TreesayError
from treesay.irtg import NoDerivationError, Parser
from treesay.irtg.sgraph import SGraph, read_graph, write_graph
from treesay.irtg.terms import Term


def best(grammar, name, text, k=100):
    found = islice(Parser(grammar, name).parse(text), k)
    return [(str(derivation.tree), pytest.approx(derivation.weight)) for derivation in found]


def test_an_ambiguous_string_gives_its_readings_best_first(garden):
    assert best(garden, "string", "the cat chases a bee near a bee") == [
        ("clause(cat,verb_near(chases(bee),bee))", 0.4 * 0.3 * 0.5 * 0.4 * 0.4),
        ("clause(cat,chases(noun_near(bee,bee)))", 0.4 * 0.5 * 0.2 * 0.4 * 0.4),
    ]


def test_a_graph_with_a_shared_node_goes_to_strings_and_back(garden):
    graph = "(n1<root> / try :agent (n2 / cat) :goal (n3 / sleep :agent n2))"
    derivations = list(Parser(garden, "graph").parse(graph))
    strings = [garden.decode(derivation, "string") for derivation in derivations]
    assert strings == ["the cat tries to sleep", "the kitty tries to sleep"]
    assert garden.decode(next(Parser(garden, "string").parse(strings[0])), "graph") == graph


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("string", "the dog sleeps", "no rule matches the token 'dog'"),
        ("string", "sleeps the cat", "do not combine"),
        ("string", "", "do not combine"),
        ("graph", "(s / sleep :agent (d / dog))", "no rule matches the label 'dog'"),
        ("graph", "(t / try :agent (c / cat) :goal (s / sleep :agent (b / cat)))", "combine"),
        ("graph", "(s / sleep :agent (c<root> / cat))", "combine"),
    ],
)
def test_no_derivation_says_why(garden, name, text, cause):
    with pytest.raises(NoDerivationError, match=cause):
        Parser(garden, name).parse(text)


def test_a_symmetric_graph_gives_each_tree_once(garden):
    graph = "(s / sleep :agent (a / bee) :near (b / bee) :near (c / bee) :near (d / bee))"
    [(tree, _)] = best(garden, "graph", graph)
    assert tree == "clause(bee,verb_near(verb_near(verb_near(sleeps,bee),bee),bee))"


def test_cycles_give_endless_derivations_in_order(grammar_of):
    grammar = grammar_of("S! -> again(S) [0.5] [s] ?1  S -> word [3] [s] a")
    expected = [("word", 3), ("again(word)", 1.5), ("again(again(word))", 0.75)]
    assert best(grammar, "s", "a", 3) == expected


def test_a_cycle_of_weight_one_gives_the_smallest_first(grammar_of):
    grammar = grammar_of("S! -> up(T) [10] [s] ?1  T -> down(S) [0.1] [s] ?1  S -> word [s] a")
    assert best(grammar, "s", "a", 2) == [("word", 1), ("up(down(word))", 1)]


def test_a_cycle_that_gains_weight_is_refused(grammar_of):
    grammar = grammar_of("S! -> again(S) [2] [s] ?1  S -> word [s] a")
    with pytest.raises(TreesayError, match="cycle"):
        Parser(grammar, "s").parse("a")


def test_a_weight_of_zero_comes_last(grammar_of):
    grammar = grammar_of("S! -> never [0] [s] a  S -> seldom [1e-300] [s] a")
    assert best(grammar, "s", "a") == [("seldom", 1e-300), ("never", 0)]


def test_a_dropped_child_is_derived_freely(grammar_of):
    grammar = grammar_of(
        "S! -> r(A,B) [s] ?2  A -> x [0.2] [s] x  A -> y [0.7] [s] y  B -> b [s] b"
    )
    assert best(grammar, "s", "b") == [("r(y,b)", 0.7), ("r(x,b)", 0.2)]


def test_a_copied_child_can_be_decoded_within_a_limit_but_not_parsed(grammar_of):
    grammar = grammar_of(
        "S! -> twice(S) [s] *(?1,?1) [g] merge(?1,f_d('(r<root> :e (d<d>))'))"
        "S -> word [s] a [g] '(r<root> / a)'"
    )
    parser = Parser(grammar, "g")
    assert grammar.decode(next(parser.parse("(r / a :e (x) :e (y))")), "s") == "a a a a"
    with pytest.raises(TreesayError, match="uses a child twice"):
        Parser(grammar, "s")
    tree = Term.of("word")
    for _ in range(60):
        tree = Term.of("twice", tree)
    with pytest.raises(TreesayError, match="limit of 100,000 tokens"):
        grammar.interpretation("s").evaluate(tree)


def test_the_chart_has_a_limit(grammar_of):
    grammar = grammar_of("S! -> both(S,S) [s] *(?1,?2)  S -> word [s] a")
    assert len(list(Parser(grammar, "s", max_chart=1000).parse("a " * 6))) == 42
    with pytest.raises(TreesayError, match="limit of 1,000 steps"):
        Parser(grammar, "s", max_chart=1000).parse("a " * 40)


def test_depth_needs_no_recursion(grammar_of):
    grammar = grammar_of(
        "S! -> more(S) [0.1] [s] *(a,?1) [g] f_d(merge('(r<root> / a :e (d<d>))', r_d(?1)))"
        "S -> end [s] z [g] '(r<root> / z)'"
    )
    text = "a " * 1200 + "z"
    derivation = next(Parser(grammar, "s").parse(text))
    assert derivation.log_weight == pytest.approx(1200 * math.log(0.1))
    graph = read_graph(grammar.decode(derivation, "g"))
    assert len(graph.edges) == 1200
    assert grammar.decode(derivation, "s") == text


@pytest.mark.parametrize(
    ("term", "graph"),
    [
        ("s_a_b('(x<a> / p :e (y<b> / q))')", "(n1<b> / p :e (n2<a> / q))"),
        ("f_a_b('(x<a> / p :e (y<b,root> / q))')", "(n1<root> / q :e-of (n2 / p))"),
        ("merge_b_a('(x<a> / p)', '(y<b> :e qq)')", "(n1<a> / p :e (n2 / qq))"),
        ("merge('(x<a> / p)', '(y<b> / q)')", "(n1<a> / p) (n2<b> / q)"),
        ("r_x_y('(x<a> / p)')", None),
        ("r_a_b('(x<a> :e (y<b>))')", None),
        ("merge('(x<a> / p)', '(y<a> / q)')", None),
        ("merge('(x<a,b> / p)', '(y<a> :e (z<b>))')", None),
    ],
)
def test_graph_operations(grammar_of, term, graph):
    grammar = grammar_of(f"S! -> r [s] a [g] {term}")
    assert grammar.decode(next(Parser(grammar, "s").parse("a")), "g") == graph


def canonical(graph):
    """The same for graphs that differ only in their sources and the numbers of their nodes."""
    return min(
        (
            sorted((order[node], label or "") for node, label in enumerate(graph.labels)),
            sorted((order[start], role, order[end]) for start, role, end in graph.edges),
        )
        for order in permutations(range(len(graph.labels)))
    )


def test_written_graphs_read_back_the_same():
    rng = random.Random(1)
    for _ in range(200):
        size = rng.randint(1, 5)
        pairs = [(node, rng.randrange(node)) for node in range(1, size)]
        pairs += [(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randrange(3))]
        edges = {(a, rng.choice("xy"), b) for a, b in (rng.sample(pair, 2) for pair in pairs)}
        labels = tuple(
            rng.choice([None, "n1", "a b", "é", "\\n", '"', "+", "("]) for _ in range(size)
        )
        graph = SGraph(labels, tuple(sorted(edges)), (("root", rng.randrange(size)),))
        assert canonical(read_graph(write_graph(graph))) == canonical(graph)


@pytest.mark.parametrize(
    ("text", "labels", "edges"),
    [
        ("(a / go :polite + :polarity -)", ("go", "+", "-"), 2),
        (r'(a / "\"Bo\"" :x "1\2\\")', ('"Bo"', r"1\2\\"), 1),
        ("(a / want :ARG0 b :ARG1 (g / go :ARG0 b))", ("want", None, "go"), 3),
        ('(a / go :x "b" :mode imperative :x n12)', ("go", "b", "imperative", None), 3),
    ],
)
def test_penman_is_read_as_alto_reads_it(text, labels, edges):
    graph = read_graph(text)
    assert (graph.labels, len(graph.edges)) == (labels, edges)


def test_a_label_that_alto_cannot_spell_is_not_written():
    with pytest.raises(TreesayError, match="backslash"):
        write_graph(SGraph(("a\\",), ()))


def random_rules(rng):
    """Each rule adds a word and a labelled node, so an input bounds its derivations' size."""
    rules = []
    for number in range(7):
        children = rng.choices("AB", k=0 if number < 2 else rng.choice([0, 1, 1, 2]))
        pieces = [rng.choice("xy"), *(f"?{n + 1}" for n in range(len(children)))]
        rng.shuffle(pieces)
        string, graph = pieces[0], f"'(r<root> / {rng.choice('pq')})'"
        for piece in pieces[1:]:
            string = f"*({string},{piece})"
        for n in rng.sample(range(len(children)), len(children)):
            edge = f"'(r<root> :{rng.choice(['e', 'e', 'e-of'])} (d<d>))'"
            graph = f"f_d(merge_root_d(merge({graph},{edge}),?{n + 1}))"
        arguments = f"({','.join(children)})" if children else ""
        head = f"{['A!', 'B'][number % 2]} -> r{number}{arguments} [{rng.uniform(0.1, 3):.3f}]"
        rules.append(f"{head} [s] {string} [g] {graph}")
    return "\n".join(rules)


def all_trees(grammar, state, size):
    for rule in grammar.rules:
        for sizes in product(range(1, size), repeat=len(rule.children)):
            if rule.state == state and sum(sizes) == size - 1:
                options = [all_trees(grammar, *p) for p in zip(rule.children, sizes, strict=True)]
                for below in product(*options):
                    weight = rule.weight * math.prod(weight for _, weight in below)
                    yield Term.of(rule.label, *(tree for tree, _ in below)), weight


@pytest.mark.parametrize("name", ["s", "g"])
def test_the_parser_agrees_with_listing_every_derivation(grammar_of, name):
    ambiguous = 0
    for seed in range(35):
        grammar = grammar_of(random_rules(random.Random(seed)))
        side, parser = grammar.interpretation(name), Parser(grammar, name)
        groups = {}
        for tree, weight in all_trees(grammar, "A", 4):
            value = side.evaluate(tree)
            if name == "g":
                value = SGraph(value.labels, value.edges)
            key = value if name == "s" else repr(canonical(value))
            groups.setdefault(key, (value, {}))[1][tree] = weight
        for value, expected in groups.values():
            found = list(parser.parse(side.algebra.write(value)))
            assert {d.tree: d.weight for d in found} == pytest.approx(expected)
            weights = sorted(expected.values(), reverse=True)
            assert [d.weight for d in found] == pytest.approx(weights)
            ambiguous += len(found) > 2
    assert ambiguous > 20
