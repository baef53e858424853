"""`explain` and `check`."""

import json
from random import Random

import pytest
from helpers import random_tree, table

import treesay
from treesay import phrase
from treesay.modelfile import open_model
from treesay.stages.engines import engines_of

pytestmark = [
    pytest.mark.filterwarnings("ignore::treesay.TreeWarning"),
    pytest.mark.usefixtures("loaded_once"),
]


@pytest.mark.parametrize("engine", engines_of(open_model()))
def test_the_orders_shown_spell_the_sentence_that_was_said(english, engine):
    random = Random(0)
    for best in english(engine).realize_all([random_tree(random) for _ in range(25)], n_best=2):
        for sentence in (best, *best.alternatives):
            explanation = english(engine).explain(sentence)
            spoken = [next(word.id for word in sentence.words if not word.head)]
            for choice in explanation.orders:
                place = spoken.index(choice.head)
                spoken[place : place + 1] = choice.order
            assert spoken == [word.id for word in sentence.words]
            assert str(explanation).startswith(sentence.text)


@pytest.mark.parametrize(("engine", "reason"), [("neural", "supporting"), ("grammar", "rules")])
def test_a_choice_cites_its_runner_up_and_the_treebank(cli, cases, engine, reason):
    out = cli("explain", cases / "plain.conllu", "--engine", engine, "--format", "json").out
    record = json.loads(out)[0]
    choice = record["orders"][0]
    assert choice["order"] == [2, 3, 4, 5] != choice["runner_up"]
    assert choice["probability"] > choice["runner_up_probability"]
    assert all(0 < evidence["count"] <= evidence["total"] for evidence in choice[reason])
    assert choice[reason]
    assert [form["origin"] for form in record["forms"]][:3] == ["seen"] * 3


def test_a_hint_that_decided_is_named(english):
    tree = phrase("ferry", "NOUN", "Number=Sing", det=phrase("the", "DET", hint=1))
    assert "lin=+1 on 2 the decided" in str(english().explain(tree))


def test_a_words_control_codes_do_not_reach_the_terminal(cli):
    out = cli("explain", stdin=table("see VERB _ 0 root\n\x1b[2Jx NOUN _ 1 obj")).out
    assert "\x1b" not in out and "\\x1b[2Jx" in out


def test_a_deep_trees_added_words_are_shown(cli, cases):
    assert cli("explain", cases / "sr-deep.conllu").out.count(", added") == 2


def test_check_puts_planted_errors_first(cli, toy_treebank, toy_model):
    lines = toy_treebank.read_text().split("\n")
    planted = []
    for start, right, wrong in [
        (50, "NNS\tNumber=Plur", "NNS\tNumber=Sing"),
        (900, "\tnsubj", "\tobj"),
    ]:
        number = next(n for n in range(start, len(lines)) if right in lines[n])
        lines[number] = lines[number].replace(right, wrong)
        planted.append(number + 1)
    out = cli("check", "-m", toy_model, "--format", "json", "--top", 3, stdin="\n".join(lines)).out
    assert set(planted) <= {finding["line"] for finding in json.loads(out)}


def test_check_needs_sentences(english, cases):
    with pytest.raises(treesay.TreeError, match="does not give its words' forms"):
        list(english().check(treesay.read(cases / "sr-shallow.conllu")))
