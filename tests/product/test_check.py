"""What `check` finds, and what it lets pass."""

import json

import pytest

import treesay

PAST = "Mood=Ind|Number={}|Person={}|Tense=Past|VerbForm=Fin"
PRESENT = PAST.replace("Past", "Pres")
ME = "Case={}|Number=Sing|Person=1|PronType=Prs"
IT = "Case={}|Gender=Neut|Number=Sing|Person=3|PronType=Prs"
THIS = "Number={}|PronType=Dem"


def sentence(*words):
    """From words written as form, lemma, UPOS, features, head and relation."""
    rows = [
        f"{id} {form} {lemma} {upos} _ {feats} {head} {relation} _ _".replace(" ", "\t")
        for id, (form, lemma, upos, feats, head, relation) in enumerate(map(str.split, words), 1)
    ]
    return "\n".join(rows) + "\n\n"


def i_was(person):
    return sentence(
        f"I I PRON {ME.format('Nom')} 3 nsubj",
        f"was be AUX {PAST.format('Sing', person)} 3 cop",
        "late late ADJ Degree=Pos 0 root",
    )


def found(english, text, kind="agreement"):
    findings = english().check(treesay.parse(text), kind=kind, top=None)
    return [(f.form, d.found, d.expected) for f in findings for d in f.disagreements]


def test_a_verb_must_have_its_subjects_person(english):
    assert found(english, i_was(3)) == [("was", "Person=3", "Person=1")]
    assert found(english, i_was(1), kind=None) == []


def test_a_joined_verb_shares_the_subject(english):
    text = sentence(
        f"I I PRON {ME.format('Nom')} 2 nsubj",
        f"came come VERB {PAST.format('Sing', 1)} 0 root",
        "and and CCONJ _ 4 cc",
        f"left leave VERB {PAST.format('Sing', 3)} 2 conj",
    )
    assert found(english, text) == [("left", "Person=3", "Person=1")]


def test_a_noun_is_blamed_once_if_its_own_form_is_against_it(english):
    text = sentence(
        f"These this DET {THIS.format('Plur')} 2 det",
        "children child NOUN Number=Sing 3 nsubj",
        f"sing sing VERB {PRESENT.format('Plur', 3)} 0 root",
    )
    assert found(english, text) == [("children", "Number=Sing", "Number=Plur")]


def test_joined_subjects_may_have_a_plural_verb(english):
    text = sentence(
        "Tea tea NOUN Number=Sing 4 nsubj",
        "and and CCONJ _ 3 cc",
        "jam jam NOUN Number=Sing 1 conj",
        f"help help VERB {PRESENT.format('Plur', 3)} 0 root",
    )
    assert found(english, text) == []


def test_what_a_treebank_always_does_is_no_fault(english):
    cook = sentence(
        "Cook cook NOUN Number=Sing 3 nsubj",
        f"are be AUX {PRESENT.format('Plur', 3)} 3 cop",
        "kind kind ADJ Degree=Pos 0 root",
    )
    assert len(found(english, cook)) == 1
    assert found(english, cook * 8) == []


def test_a_case_that_the_form_hides_is_judged_by_forms_that_show_it(english):
    verb = "Take take VERB Mood=Imp|VerbForm=Fin 0 root"
    me = sentence(verb, f"me I PRON {ME.format('Acc')} 1 obj")
    right, wrong = (sentence(verb, f"it it PRON {IT.format(c)} 1 obj") for c in ("Acc", "Nom"))
    assert found(english, me * 10 + right + wrong * 12) == [("it", "Case=Nom", "Case=Acc")] * 12


def test_a_kind_is_picked_by_keyword_and_by_flag(english, cli, loaded_once):
    text = i_was(3) + sentence("Geese goose NOUN Number=Sing 0 root")
    assert [form for form, *_ in found(english, text, "agreement")] == ["was"]
    assert found(english, text, "form") == [("Geese", "Geese", "Goose")]
    out = cli("check", "--kind", "form", "--kind", "agreement", "--format", "json", stdin=text).out
    kinds = [[one["kind"] for one in finding["disagreements"]] for finding in json.loads(out)]
    assert kinds == [["agreement"], ["form"]]
    assert cli("check", "--kind", "spelling", stdin=text).code == 2
    for kind in ("spelling", ["form", "spelling"], []):
        with pytest.raises(ValueError, match="kind must"):
            english().check([], kind=kind)


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
def test_a_real_treebanks_faults_come_before_its_rare_labels(english, data):
    trees = treesay.read(data / "ud-other/en_ewt-2.16-dev.conllu.gz")
    top = [(f.form, f.disagreements[0].found) for f in english().check(trees, top=20)]
    assert {("was", "Person=3"), ("it", "Case=Nom")} <= set(top)
    assert {label for _, label in top}.isdisjoint({"discourse", "reparandum", "vocative"})
