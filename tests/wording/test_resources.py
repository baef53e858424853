"""Training with dictionaries, word lists, pronunciations and other releases."""

from random import Random

import pytest
import toys
from notation import bracketed

import treesay
from treesay import phrase

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")


@pytest.fixture
def trained(toy_treebank, tmp_path):
    def train(*treebanks, language="", **texts):
        for name, text in texts.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        files = {name: tmp_path / name for name in texts}
        model = tmp_path / "model"
        treesay.train(
            [toy_treebank, *treebanks], model, engine="grammar", language=language, **files
        )
        return treesay.load(model)

    return train


def plural(realizer, lemma):
    word = realizer.realize(phrase(lemma, "NOUN", "Number=Plur")).words[0]
    return word.form.lower(), word.origin


@pytest.mark.parametrize(
    "dictionary",
    [
        "vole\tvoli\tN;PL\nsmite\tsmote\tV;PST\n",
        "vole\tvoli\tNOUN|Number=Plur\nsmite\tsmote\tVERB|Tense=Past\n",
        "Form\tNotes\tLemma\tTags\r\nvoli\trare\tvole\tn;pl\r\nsmote\t\tsmite\tV;PST\r\n",
    ],
)
def test_a_dictionary_gives_forms_that_the_treebank_lacks(trained, dictionary):
    realizer = trained(dictionary=dictionary)
    assert [plural(realizer, w) for w in ("vole", "mole")] == [
        ("voli", "seen"),
        ("moles", "guessed"),
    ]
    assert (
        realizer.realize(bracketed("(smite VERB Tense=Past nsubj(eel NOUN))")).text == "Eel smote"
    )
    assert realizer.info["resources"][0] | {"file": ""} == {
        "file": "",
        "kind": "dictionary",
        "entries": 2,
        "licence": "",
        "credit": "",
    }


def test_a_dictionary_line_that_can_have_no_effect_is_named(trained):
    with pytest.warns(treesay.TreeWarning, match="dictionary:2: .*Case=Gen"):
        trained(dictionary="vole\tvoli\tN;PL\nvole\tvolis\tN;GEN;SG\n")


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("dictionary", "vole\tvoli\tN;PL\nvole\tvola\tPL\n", ":2: .*part of speech"),
        ("pronunciations", "heir\tEH1 R\newe\n", ":2: .*no pronunciation"),
        ("words", "# nothing\n", "no entries"),
    ],
)
def test_a_bad_file_is_located(trained, kind, text, cause):
    with pytest.raises(treesay.TreesayError, match=cause):
        trained(**{kind: text})


def test_a_word_list_decides_between_guesses(trained):
    for form in ("quays", "quaies"):  # The toy treebank has "nets" and "ferries".
        assert plural(trained(words=f"quay\n{form}\n"), "quay") == (form, "guessed")


@pytest.mark.parametrize("sounds", ["heir  EH1 R\newe  Y UW1\n", "heir\tˈɛ ɹ\newe\tj uː\n"])
def test_pronunciations_decide_the_article(trained, sounds):
    realizer = trained(language="English", pronunciations=sounds)
    trees = [phrase(noun, "NOUN", det=phrase("a", "DET")) for noun in ("heir", "ewe")]
    assert [realizer.realize(tree).text for tree in trees] == ["an heir", "a ewe"]


def test_contractions_are_learnt_without_tables(trained, tmp_path):
    rows = "1 Eels eel NOUN _ Number=Plur 4 nsubj _ _\n2 can can AUX MD VerbForm=Fin 4 aux _ _\n"
    rows += (
        "3 not not PART RB Polarity=Neg 4 advmod _ _\n4 see see VERB VB VerbForm=Inf 0 root _ _\n\n"
    )
    (tmp_path / "full").write_text(rows * 30)
    realizer = trained(tmp_path / "full")
    tree = bracketed(
        "(arrive VERB VerbForm=Inf nsubj(tram NOUN Number=Plur) aux(can AUX) advmod(not PART))"
    )
    said = [realizer.realize(tree, contractions=wish).text for wish in ("never", "always")]
    assert said == ["Trams can not arrive", "Trams can't arrive"]


def test_another_release_teaches_its_lemmas_and_does_not_count_twice(
    trained, toy_treebank, tmp_path
):
    older = toy_treebank.read_text().replace("\tchildren\tchild\t", "\tchildren\tkid\t")
    (tmp_path / "older").write_text(older)
    once, twice = trained(), trained(tmp_path / "older")
    assert (plural(once, "kid")[0], plural(twice, "kid")[0]) == ("kids", "children")
    tree = phrase("otter", "NOUN", "Number=Plur")
    assert once._stages.word.vocabulary.entries("otter") == twice._stages.word.vocabulary.entries(
        "otter"
    )
    assert twice.realize(tree).text == "Otters"


@pytest.mark.parametrize(
    ("misc", "end"), [("_", "다 ."), ("SpaceAfter=No|CorrectSpaceAfter=Yes", "다 .")]
)
def test_spacing_is_learnt_as_the_file_says_it_should_be(tmp_path, misc, end):
    """A treebank in which every word has a space after it shows that only by its `# text`."""
    text = toys.treebank(toys.korean, Random(0), 100).replace("SpaceAfter=No", misc)
    (tmp_path / "train").write_text(text, encoding="utf-8")
    treesay.train(tmp_path / "train", tmp_path / "model", engine="grammar")
    tree = bracketed("(보+았+다 VERB nsubj(배+가 NOUN) punct+1(. PUNCT))")
    assert treesay.load(tmp_path / "model").realize(tree).text.endswith(end)
