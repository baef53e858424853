import json
import re

import pytest

SLEEPS = "(s / sleep :agent (c / cat))\n"
TREE = (
    "# sent_id = {}\n"
    "1\t_\tthe\tDET\tDT\tDefinite=Def|PronType=Art\t2\tdet\t_\t_\n"
    "2\t_\t{}\tNOUN\tNNS\tNumber=Plur\t3\tnsubj\t_\t_\n"
    "3\t_\tarrive\tVERB\tVBD\tMood=Ind|Tense=Past|VerbForm=Fin\t0\troot\t_\t_\n\n"
)
TREES = TREE.format("first", "otter") + TREE.format("second", "gull")


def test_parse_prints_the_derivation_and_all_that_it_yields(cli, garden_file):
    assert cli("grammar", "parse", garden_file, "--from", "graph", stdin=SLEEPS) == (
        0,
        "# line 1, derivation 1, weight 0.2\n"
        "clause(cat,sleeps)\n"
        "[string] the cat sleeps\n"
        "[graph] (n1<root> / sleep :agent (n2 / cat))\n\n",
        "",
    )


def test_a_bad_input_keeps_its_line_and_the_rest_go_on(cli, garden_file):
    arguments = ["grammar", "parse", garden_file, "--from", "graph"]
    stdin = SLEEPS + "(d / dog)\n(d / \n\n" + SLEEPS
    code, out, err = cli(*arguments, "--to", "string", stdin=stdin)
    assert (code, out) == (1, "the cat sleeps\n\n\nthe cat sleeps\n")
    assert ":2: no derivation: no rule matches the label 'dog'" in err
    assert ":3: expected a label" in err
    out = cli(*arguments, "--format", "jsonl", "--n-best", 5, stdin=stdin).out
    records = [json.loads(line) for line in out.splitlines()]
    assert [[d["weight"] for d in r["derivations"]] for r in records[:2]] == [[0.2, 0.05], []]
    assert [bool(record["error"]) for record in records] == [False, True, True, False]


def test_a_weight_too_small_for_a_float_is_still_printed(cli, garden_file, tmp_path):
    path = tmp_path / "tiny.irtg"
    path.write_text(re.sub(r"\[0\.\d\]", "[2e-200]", garden_file.read_text()))
    assert "weight 4e-400\n" in cli("grammar", "parse", path, "--from", "graph", stdin=SLEEPS).out


def test_parse_refusals(cli, garden_file):
    code, _, err = cli("grammar", "parse", garden_file, "--from", "ud")
    assert code == 2
    assert "'string', 'graph'" in err
    assert cli("grammar", "parse", "-", "--from", "graph").code == 2
    limited = cli(
        "grammar", "parse", garden_file, "--from", "graph", "--max-chart", 5, stdin=SLEEPS
    )
    assert limited.code == 1
    assert "limit of 5 steps" in limited.err


def test_an_edit_to_an_exported_grammar_gives_another_sentence(cli, toy_model, tmp_path):
    grammar, graph = tmp_path / "s.irtg", tmp_path / "s.corpus"
    export = ["grammar", "export", "-m", toy_model, "-o", grammar, "--graph", graph]
    assert cli(*export, "--sentence", "second", stdin=TREES).code == 0
    parse = ["grammar", "parse", grammar, graph, "--from", "graph", "--to", "string"]
    realized = cli("realize", "-m", toy_model, "--format", "words", stdin=TREES).out.splitlines()
    assert cli(*parse).out.strip() == realized[1]
    assert realized[1].lower() == "the gulls arrived"
    grammar.write_text(grammar.read_text().replace("*(?2,?1)", "*(?1,?2)", 1))
    assert cli(*parse).out.lower() == "arrived the gulls\n"


@pytest.mark.parametrize(("choice", "noun"), [([], "otters"), (["--sentence", "2"], "gulls")])
def test_export_picks_a_sentence_and_shows_its_graph(cli, toy_model, choice, noun):
    code, out, err = cli("grammar", "export", "-m", toy_model, *choice, stdin=TREES)
    assert code == 0
    assert re.match(rf"// Sentence: .he {noun} arrived\n// Graph: \(n1 / arrive_1 :nsubj", out)
    assert ("--sentence" in err) == (not choice)


def test_export_refusals_write_nothing(cli, toy_model, tmp_path):
    trees, out = tmp_path / "trees.conllu", tmp_path / "out"
    trees.write_text(TREES)
    export = ["grammar", "export", trees, "-m", toy_model, "-o", out]
    assert "none of its 2 sentences is '3'" in cli(*export, "--sentence", 3).err
    assert cli(*export, "--graph", out).code == 2
    assert cli(*export, "--graph", trees).code == 2
    assert (trees.read_text(), out.exists()) == (TREES, False)


def test_patterns_counts_what_the_treebank_holds(cli, toy_model, toy_treebank):
    rows = [line.split("\t") for line in toy_treebank.read_text().splitlines()]
    count = sum(row[2:3] == ["eager"] for row in rows)
    patterns = ["grammar", "patterns", "-m", toy_model, "--limit", 1]
    out = cli(*patterns, "--lemma", "eager").out
    assert out.split() == [str(count), "100.0%", 'amod:"eager"/ADJ', "[NOUN]"]
    record = json.loads(cli(*patterns, "--relation", "obj", "--format", "jsonl").out)
    assert [symbol["relation"] for symbol in record["orders"][0]["order"]] == ["", "obj"]
    code, out, err = cli(*patterns, "--lemma", "zyzzyva")
    assert (code, out) == (0, "")
    assert "no such pattern" in err
