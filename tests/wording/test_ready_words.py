"""Each rule of the ready languages' wording, by a whole sentence in `sentences.txt`."""

import re
from functools import cache
from pathlib import Path

import pytest

import treesay
from treesay.language import FOLDERS
from treesay.morphology.lemmas import morphology_of

pytestmark = pytest.mark.filterwarnings("error::treesay.TreeWarning")

VALUES = {
    "Animacy": "Anim Inan",
    "Case": "Nom Acc Dat Gen Ins Loc Voc",
    "Definite": "Def",
    "Degree": "Pos Cmp Sup",
    "Gender": "Masc Fem Neut Com",
    "Mood": "Ind Imp Cnd Sub",
    "Number": "Sing Plur",
    "Polarity": "Neg",
    "Tense": "Pres Past Fut",
    "VerbForm": "Inf Part Ger",
    "Voice": "Act Pass",
}
FEATURES = {value: f"{name}={value}" for name, values in VALUES.items() for value in values.split()}
FEATURES |= {
    f"{p}{n[0].lower()}": f"Number={n}|Person={p}" for p in "123" for n in ("Sing", "Plur")
}
CASES = Path(__file__).parents[1] / "cases"
load = cache(treesay.load)


def parsed(line):
    """Words in spoken order, each `lemma/UPOS/head/relation/features`, or `form~lemma/…`."""
    rows = []
    for number, item in enumerate(line.split(), start=1):
        spelling, upos, head, relation, *names = item.split("/")
        form, _, lemma = spelling.rpartition("~")
        feats = "|".join(FEATURES.get(name, name) for own in names for name in own.split(","))
        rows.append(
            [str(number), form or "_", lemma, upos, "_", feats or "_", head, relation, *"__"]
        )
    return treesay.parse("\n".join(map("\t".join, rows)))[0]


def sentences():
    lines = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
    lines = [line for line in lines if line and not line.startswith("#")]
    for said, words in zip(lines[::2], lines[1::2], strict=True):
        yield pytest.param(said[:2], said[3:].replace("⎵", "\u00a0"), words, id=said)


@pytest.mark.parametrize(("code", "text", "words"), list(sentences()))
def test_a_sentence_in_its_true_order(code, text, words):
    assert load(code).realize(parsed(words), keep_order=True).text == text


@pytest.mark.parametrize(
    "tree",
    [
        t
        for name in ("other-wording", "conventions")
        for t in treesay.read(CASES / f"{name}.conllu")
    ],
)
def test_a_reported_kind_of_fault(tree):
    said = dict(comment[2:].split(" = ", 1) for comment in tree.comments)
    assert re.sub(r"\s", " ", load(said["model"]).realize(tree).text) in said["expect"].split(
        " || "
    )


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("id", "Setelah makan", "Setelah~telah/SCONJ/2/mark makan~makan/VERB/0/root"),
        ("ru", "Их дом", "Их~они/DET/2/det дом~дом/NOUN/0/root/Nom,Masc,Sing"),
    ],
)
def test_keeping_forms_keeps_those_that_a_lemma_would_not_give(code, text, words):
    tree = parsed(words)
    tree.words[1].lemma = {"id": "tidur", "ru": "сад"}[code]
    said = load(code).realize(tree, keep_forms=True, keep_order=True).text
    assert said.split()[0] == text.split()[0] and said != text


@pytest.mark.parametrize(
    ("code", "words", "place", "edit", "text"),
    [
        ("fr", "L'~le/DET/2/det/Fem,Sing eau~eau/NOUN/0/root/Fem,Sing", 1, "bière", "La bière"),
        ("fr", "Ma~mon/DET/2/det/Fem,Sing table~table/NOUN/0/root/Fem,Sing", 1, "eau", "Mon eau"),
        ("fr", "Mon~mon/DET/2/det/Fem,Sing eau~eau/NOUN/0/root/Fem,Sing", 1, "table", "Ma table"),
        ("it", "Lo~il/DET/2/det/Masc,Sing zio~zio/NOUN/0/root/Masc,Sing", 1, "cane", "Il cane"),
        ("cs", "Ve~v/ADP/2/case vlaku~vlak/NOUN/0/root/Inan,Loc,Masc,Sing", 1, "dům", "V domě"),
    ],
)
def test_a_kept_word_follows_the_sound_of_its_edited_neighbour(code, words, place, edit, text):
    tree = parsed(words)
    tree.words[place].lemma = edit
    assert load(code).realize(tree, keep_forms=True, keep_order=True).text == text


@pytest.mark.parametrize(
    ("feats", "warns"),
    [
        ("Number[psor]=Sing,InflClass=Weak,Foreign=No,Aspect=Hab", False),
        ("Numbr=Plur", True),
        ("Number=Plural", True),
        ("Number=Dual", True),
    ],
)
def test_only_a_feature_that_was_meant_to_change_a_form_draws_a_warning(feats, warns):
    tree = parsed(f"il/DET/2/det:other/Masc,Sing cane/NOUN/0/root/Masc,{feats}")
    with pytest.warns() if warns else pytest.MonkeyPatch.context():
        assert bool(load("it").realize(tree).warnings) == warns


def test_a_guess_is_never_called_seen():
    (word,) = load("de").realize(parsed("Quastelung/NOUN/0/root/Nom,Fem,Plur")).words
    assert (word.form, word.origin) == ("Quastelungen", "guessed")


def test_a_lemma_can_be_asked_about_without_a_model_in_hand():
    russian, german = morphology_of("ru"), morphology_of("German")
    assert [russian.aspect(verb) for verb in ("решить", "решать")] == ["Perf", "Imp"]
    assert [russian.animacy(noun) for noun in ("бухгалтер", "склад")] == ["Anim", "Inan"]
    assert [german.gender(noun) for noun in ("Gabel", "Quastelhaus")] == ["Fem", "Neut"]
    assert german.forms("Haus", "NOUN", "Case=Dat|Number=Plur") == ["Häusern"]
    assert german.forms("Quastelung", "NOUN", "Case=Dat|Number=Plur") == []
    assert german.is_attested("Häusern") and not german.is_attested("Hausern" * 2)
    assert morphology_of("Finnish") is None


@pytest.mark.parametrize("code", treesay.list_languages())
def test_a_model_holds_no_telephone_number_or_address(code):
    from treesay.modelfile import open_model

    for part in open_model(FOLDERS / code / "model.treesay").parts.values():
        for name in (name for name in part.members if name.endswith(".json")):
            strings = " | ".join(re.findall(r'"([^"]*)"', part.members[name].decode()))
            assert not re.search(r"\d{3}[-. )]{1,2}\d{3}[-. ]?\d{3}|\w@\w+\.[a-z]{2}|://", strings)
