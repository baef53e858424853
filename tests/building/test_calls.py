"""Calls of the builder in eight languages, each with the sentences that are right for it."""

import csv
import datetime
import re
import tomllib
from functools import cache
from pathlib import Path
from random import Random

import pytest

import treesay
from treesay import TreeError, build
from treesay.formats.writer import format_conllu
from treesay.grammar.phrases.words import languages
from treesay.language import FOLDERS

HERE = Path(__file__).parent
NAMES = {name: getattr(build, name) for name in build.__all__} | {"datetime": datetime}
load = cache(treesay.load)


def rows(path):
    with path.open(encoding="utf-8", newline="") as stream:
        found = csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            pytest.param(r["model"], r["call"], r["right"], id=f"{r['model']} {r['right'][:50]}")
            for r in found
        ]


def plain(text):
    return re.sub("[\xa0\u202f]", " ", text).replace("’", "'").replace("ё", "е")


@pytest.mark.parametrize(
    ("code", "call", "right"), rows(HERE.parent / "cases/building.tsv") + rows(HERE / "calls.tsv")
)
def test_the_sentence_is_right_and_a_file_says_the_same(code, call, right):
    tree = eval(call, NAMES)
    text = load(code).realize(tree, strict=True).text
    assert plain(text) in plain(right).split(" || ")
    Random(0).shuffle(tree.words)
    assert load(code).realize(treesay.parse(format_conllu(tree))[0]).text == text


@pytest.mark.parametrize(("code", "call", "cause"), rows(HERE / "refusals.tsv"))
def test_what_cannot_be_said_is_refused(code, call, cause):
    with pytest.raises(TreeError, match=re.escape(cause)):
        load(code).realize(eval(call, NAMES))


def test_a_refusal_spares_the_other_trees_of_a_run():
    trees = [build.noun("boîte", det=det) for det in ("le", "the", "un")]
    first, refused, last = load("fr").realize_all(trees, errors="yield")
    assert (first.text, last.text) == ("la boîte", "une boîte")
    assert "another language" in refused.cause


@pytest.mark.parametrize(
    ("code", "tree"),
    [
        ("en", build.clause("florbify", build.pronoun("we"))),
        ("en", build.clause("shipped", build.pronoun("we"), tense="past")),
        ("fr", build.noun("shelf", det="le")),
        ("de", build.noun("Haus", "schnurpselig", det="der")),
    ],
)
def test_an_unknown_word_is_a_warning(code, tree):
    with pytest.warns(treesay.TreeWarning, match="does not know"):
        load(code).realize(tree)


def test_each_table_and_list_is_read_and_documented():
    source = "".join(
        path.read_text("utf-8") for path in (FOLDERS.parent / "grammar/phrases").glob("*.py")
    )
    page = (HERE.parents[1] / "docs/words.md").read_text("utf-8")
    for code in languages():
        tables = tomllib.loads((FOLDERS / code / "words.toml").read_text("utf-8"))
        for key in (*tables, *tables["lists"]):
            assert f'"{key}"' in source and f"`{key}`" in page


def test_a_long_list_is_said_as_a_short_one_is():
    def said(count):
        things = [build.noun("Kunde", "neu", det="der")] * count
        return load("de").realize(build.clause("helfen", build.pronoun("er"), things)).text

    assert said(3) == "Er hilft dem neuen Kunden, dem neuen Kunden und dem neuen Kunden."
    assert said(103) == said(3).replace("hilft ", "hilft " + "dem neuen Kunden, " * 100)
