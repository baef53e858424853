"""Minimal pairs, and what `treesay change` tells of its work."""

import json
from functools import cache
from itertools import islice

import pytest
from annotation import parsed

import treesay
from treesay.formats.writer import format_conllu

load = cache(treesay.load)

KEYS = (
    "The~the/DET/2/det/Def key/NOUN/6/nsubj/Sing to/ADP/5/case these~this/DET/5/det/Dem,Plur "
    "doors~door/NOUN/2/nmod/Plur shows~show/VERB/0/root/Pres,3s that/SCONJ/9/mark "
    "they/PRON/9/nsubj/Nom,3p open/VERB/6/ccomp/Pres,3p ./PUNCT/6/punct"
)
DOG = (
    "Der~der/DET/3/det/Def,Nom,Masc,Sing alte~alt/ADJ/3/amod/Nom,Masc,Sing "
    "Hund/NOUN/4/nsubj/Nom,Masc,Sing schläft~schlafen/VERB/0/root/Pres,3s mit/ADP/7/case "
    "dem~der/DET/7/det/Def,Dat,Masc,Sing Ball/NOUN/4/obl/Dat,Masc,Sing ./PUNCT/4/punct"
)
DOOR = (
    "La~le/DET/2/det/Def,Fem,Sing porte/NOUN/4/nsubj:pass/Fem,Sing "
    "est~être/AUX/4/aux:pass/Pres,3s ouverte~ouvrir/VERB/0/root/Part,Past,Fem,Sing ./PUNCT/4/punct"
)
BOOK = (
    "Она~она/PRON/2/nsubj/Nom,Fem,3s читала~читать/VERB/0/root/Past,Imp,Fem,Sing "
    "у/ADP/4/case реки~река/NOUN/2/obl/Inan,Gen,Fem,Sing ./PUNCT/2/punct"
)


def foils(code, words, violate):
    return [pair.sentence_bad for pair in load(code).pairs([parsed(words.split())], violate)]


@pytest.mark.parametrize(
    ("code", "words", "violate", "bad"),
    [
        ("en", KEYS, "determiner-noun", "The key to this doors shows that they open."),
        ("de", DOG, "subject-verb:Number", "Der alte Hund schlafen mit dem Ball."),
        ("de", DOG, "subject-verb:Person", "Der alte Hund schläfst mit dem Ball."),
        ("de", DOG, "adjective-noun:Number", "Der alten Hund schläft mit dem Ball."),
        ("de", DOG, "case", "Der alte Hund schläft mit der Ball."),
        ("fr", DOOR, "participle:Gender", "La porte est ouvert."),
        ("fr", DOOR, "determiner-noun:Gender", "Le porte est ouverte."),
        ("ru", BOOK, "subject-verb:Gender", "Она читал у реки."),
        ("ru", BOOK, "case", "Она читала у река."),
    ],
)
def test_a_tie_is_broken(code, words, violate, bad):
    assert foils(code, words, violate) == [bad]


def test_a_record_says_where_and_what(english):
    main, embedded = english().pairs([parsed(KEYS.split())], "subject-verb:Number")
    assert main.sentence_bad == "The key to these doors show that they open."
    assert (main.prefix, main.word_good, main.word_bad) == (
        "The key to these doors ",
        "shows",
        "show",
    )
    assert (main.offsets_good, main.offsets_bad) == ((23, 28), (23, 27))
    assert (main.controller, main.distance, main.attractors) == ("key", 4, ("doors",))
    assert main.features == {"Number": ("Sing", "Plur")}
    assert (main.depth, embedded.depth, embedded.word_bad) == (0, 1, "opens")


@pytest.mark.parametrize(
    "words",
    [
        "The~the/DET/2/det/Def team/NOUN/3/nsubj/Sing wins~win/VERB/0/root/Pres,3s",
        "The~the/DET/2/det/Def sheep/NOUN/3/nsubj/Sing eats~eat/VERB/0/root/Pres,3s",
        "The~the/DET/2/det/Def dog/NOUN/3/nsubj/Sing barked~bark/VERB/0/root/Past,3s",
    ],
)
def test_no_pair_where_the_other_sentence_is_grammatical_too(words):
    assert foils("en", words, "subject-verb:Number") == []


def test_a_guessed_form_is_used_only_on_request(english):
    words = "Dogs~dog/NOUN/2/nsubj/Plur florp/VERB/0/root/Pres,3p"
    assert foils("en", words, "subject-verb") == []
    (pair,) = english().pairs([parsed(words.split())], "subject-verb:Number", unattested=True)
    assert (pair.sentence_bad, pair.attested) == ("Dogs florps", False)


def test_a_users_own_model_makes_pairs(toy_model, toy_treebank):
    pairs = list(treesay.load(toy_model).pairs(islice(treesay.read(toy_treebank), 60)))
    assert {(pair.word_good, pair.word_bad) for pair in pairs} >= {("sees", "see")}


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize(
    ("code", "file"),
    [
        ("en", "ud-2.3/en_partut-ud-dev.conllu.gz"),
        ("fr", "ud-2.3/fr_partut-ud-dev.conllu.gz"),
        ("de", "ud-current/de/de_gsd-dev.conllu.xz"),
        ("ru", "ud-current/ru/ru_gsd-dev.conllu.xz"),
    ],
)
def test_real_pairs_differ_in_the_word_that_they_name(data, code, file):
    pairs = list(load(code).pairs(islice(treesay.read(data / file), 60)))
    assert sum(pair.violation == "subject-verb:Number" for pair in pairs) >= 24
    for pair in pairs:
        rest = pair.sentence_good[pair.offsets_good[1] :]
        assert pair.sentence_good == pair.prefix + pair.word_good + rest
        assert pair.sentence_bad == pair.prefix + pair.word_bad + rest
        assert pair.word_good.lower() != pair.word_bad.lower() and pair.attested


@pytest.fixture
def keys(loaded_once):
    return format_conllu(parsed(KEYS.split()))


def test_the_command_writes_blimps_keys(cli, keys):
    code, out, err = cli("pairs", "--violate", "subject-verb:Number", stdin=keys)
    first = json.loads(out.splitlines()[0])
    assert first["sentence_good"] == "The key to these doors shows that they open."
    assert first["sentence_bad"] == "The key to these doors show that they open."
    assert (code, err) == (0, "2 pairs from 1 tree.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pairs", "--violate=subject-verb:Case"], "only by Number, Person, Gender"),
        (["pairs", "--violate=verb"], "there is no tie 'verb'"),
        (["change", "--set=plural", "--at=nsbj"], "nsubj"),
        (["change", "--set=everyone"], "goes with gender="),
    ],
)
def test_a_name_that_means_nothing_is_refused(cli, keys, arguments, message):
    code, out, err = cli(*arguments, stdin=keys)
    assert (code, out) == (2, "") and message in " ".join(err.split())


def test_a_change_reaches_any_depth_and_names_its_words(cli, keys):
    out = cli("change", "--set=plural=no", "--at=ccomp/nsubj", "--format=jsonl", stdin=keys).out
    record = json.loads(out)
    assert record["after"].endswith(" opens.") and record["warnings"] == []
    verb = record["changed"][-1]["after"]
    assert (verb["form"], verb["feats"]["Number"], verb["origin"]) == ("opens", "Sing", "seen")


def test_refusals_are_counted_by_cause(cli, keys):
    _, out, err = cli("change", "--set=plural", "--at=obj", stdin=keys * 2)
    assert out == "" and "2  no word is at obj" in err


def test_a_title_keeps_its_capital_when_it_no_longer_opens_the_sentence(cli, loaded_once):
    words = "Mr~mr/NOUN/2/nmod/Sing Lee/PROPN/3/nsubj/Sing votes~vote/VERB/0/root/Pres,3s"
    out = cli("change", "--set=question", stdin=format_conllu(parsed(words.split()))).out
    assert "\tDoes Mr Lee vote" in out


def test_a_no_break_space_is_in_both_sentences(cli, keys):
    text = "# text = The key to these\u00a0doors shows that they open.\n"
    rows = "".join(row for row in keys.splitlines(True) if not row.startswith("# text"))
    out = cli("pairs", "--violate=subject-verb:Number", "--format=text", stdin=text + rows).out
    assert "\tThe key to these\u00a0doors show that they open.\n" in out
