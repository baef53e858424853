"""Each ready model on trees as a user would write them."""

import tomllib
from functools import cache
from pathlib import Path

import pytest
from notation import bracketed

import treesay
from treesay.build import clause, pronoun
from treesay.language import FOLDERS

SENTENCES = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))
CASES = [(code, *case) for code, own in SENTENCES.items() for case in own.items()]
load = cache(treesay.load)


def test_every_ready_language_has_sentences():
    assert sorted([*SENTENCES, "en"]) == treesay.list_languages()  # English has tests/wording.


@pytest.mark.parametrize(("code", "text", "tree"), CASES, ids=[case[0] for case in CASES])
def test_the_sentence_is_right(code, text, tree):
    sentence = load(code).realize(bracketed(tree))
    assert (sentence.text, [*sentence.warnings]) == (text, [])


@pytest.mark.parametrize("code", treesay.list_languages())
def test_a_model_is_whole_and_credits_its_sources(code):
    info, is_deep = load(code).info, code in ("en", "es", "fr")
    assert {"neural", "grammar"} <= {*info["engines"]} and ("deep" in info["tracks"]) == is_deep
    for source in (*info["treebanks"], *info["resources"]):
        assert source["credit"] and source["licence"] and "-NC" not in source["licence"]


def test_the_models_leave_room_in_a_wheel_of_65_mb():
    assert sum(path.stat().st_size for path in FOLDERS.glob("*/model.treesay")) < 63.5e6


@pytest.mark.parametrize("code", SENTENCES)
def test_the_demo_runs_without_a_warning(cli, code):
    result = cli("demo", "-m", code)
    assert (result.code, result.err) == (0, "")


@pytest.mark.parametrize(
    ("verb", "recipient", "text"),
    [
        ("abrir", None, "Ábrelo."),
        ("cuidar", None, "Cuídalo."),
        ("cambiar", None, "Cámbialo."),
        ("leer", None, "Léelo."),
        ("poner", None, "Ponlo."),
        ("dar", None, "Dalo."),
        ("dar", "yo", "Dámelo."),
        ("traer", "yo", "Tráemelo."),
    ],
)
def test_a_spanish_command_keeps_its_stress_before_pronouns(verb, recipient, text):
    tree = clause(
        verb, None, pronoun("él"), recipient=recipient and pronoun(recipient), imperative=True
    )
    assert load("es").realize(tree).text == text


@pytest.mark.parametrize(("code", "negation"), [("it", "non"), ("pt", "não")])
def test_a_change_takes_no_word_from_a_neighbouring_language(code, negation):
    tree = bracketed(
        next(tree for tree in SENTENCES[code].values() if "mercat" in tree or "mercad" in tree)
    )
    lemmas = {word.lemma for word in tree}
    try:
        tree.change(tree.root, negated=True)
    except treesay.TreeError as error:
        assert "in doubt" in error.cause
        tree.change(tree.root, negated=True, language=code)
    assert {word.lemma for word in tree} - lemmas == {negation}
