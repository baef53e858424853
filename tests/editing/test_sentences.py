"""Each rule of the grammar, by a whole sentence in `sentences.txt`."""

import io
import re
from functools import cache
from pathlib import Path

import pytest
from annotation import parsed
from udtools import Validator

import treesay
from treesay import TreeError, TreeWarning
from treesay.formats.writer import format_conllu

WORDS = {"yes": True, "no": False, "none": None}
OF_A_CLAUSE = {"tense", "perfect", "progressive", "passive", "negated", "modal", "question"}

load = cache(treesay.load)


def cases():
    language, items = "", []
    for line in Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            (place, *keywords), result = line.split(" | ")[0].split(), line.split(" | ")[1]
            pairs = (keyword.split("=") for keyword in keywords)
            what = {n: int(v) if v.isdigit() else WORDS.get(v, v) for n, v in pairs}
            yield pytest.param(language, items, int(place) - 1, what, result, id=result)
        elif line and not line.startswith("#"):
            language, *items = line.split()


@cache
def validator(language):
    return Validator(lang=language, output=io.StringIO())


def faults(language, sentence):
    """What UD's validator finds, by kind."""
    validator(language).incfg["output"] = found = io.StringIO()
    validator(language).validate_file_handle(io.StringIO(sentence.format("conllu")))
    return set(re.findall(r"\[L\d (?!WARNING)\w+ ([\w-]+)\]", found.getvalue()))


def is_projective(tree):
    """No hint can say that an arc is to cross another."""
    spans = ([tree.words.index(word) for word in tree.subtree(top)] for top in tree)
    return all(span[-1] - span[0] == len(span) - 1 for span in spans)


@pytest.mark.parametrize(("language", "items", "place", "what", "result"), list(cases()))
def test_a_change_is_right_or_refused(language, items, place, what, result):
    tree, realize = parsed(items), load(language).realize
    word, written = tree.words[place], format_conllu(tree)
    if result[:2] in ("! ", "? "):
        expected = pytest.raises if result[0] == "!" else pytest.warns
        with expected(TreeError if result[0] == "!" else TreeWarning, match=result[2:]):
            tree.change(word, language=language, **what)
        assert format_conllu(tree) == written
        return
    before = faults(language, realize(tree, keep_order=True, keep_forms=True))
    tree.change(word, language=language, **what)
    sentence = realize(tree, keep_order=True, keep_forms=True, strict=True)
    assert sentence.text.replace("\xa0", " ") == result
    assert faults(language, sentence) <= before
    free = realize(tree, contractions="never", strict=True)
    assert sorted(word.form.lower() for word in free.words) == sorted(
        w.form.lower() for w in sentence.words
    )
    if what.keys() <= OF_A_CLAUSE and is_projective(tree):
        assert free.text.replace("\xa0", " ") == result
