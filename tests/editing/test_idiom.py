"""Changes that must respect a language's idiom: elision, negation and names."""

from functools import cache

import pytest

import treesay
from treesay import TreeWarning

PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
THIRD = "Emph=No|Number=Sing|Person=3|PronType=Prs"
SAID = f"""1 Il lui PRON _ Gender=Masc|{THIRD} 5 nsubj _ _
    2 me moi PRON _ Emph=No|Number=Sing|Person=1|PronType=Prs 5 iobj _ _
    3 l' lui PRON _ {THIRD} 5 obj _ SpaceAfter=No
    4 a avoir AUX _ {PRESENT} 5 aux:tense _ _
    5 dit dire VERB _ Gender=Masc|Number=Sing|Tense=Past|VerbForm=Part 0 root _ _"""
ASKED = """1 Pourquoi pourquoi ADV _ PronType=Int 2 advmod _ _
    2 partez partir VERB _ Mood=Ind|Number=Plur|Person=2|Tense=Pres|VerbForm=Fin 0 root _ _
    3 vous vous PRON _ Number=Plur|Person=2|PronType=Prs 2 nsubj _ _"""
QUOTED = f"""1 Sie sie PRON _ Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs 2 nsubj _ _
    2 kennt kennen VERB _ {PRESENT} 0 root _ _
    3 " " PUNCT _ _ 4 punct _ SpaceAfter=No
    4 Faust Faust PROPN _ Case=Acc|Number=Sing 2 obj _ SpaceAfter=No
    5 " " PUNCT _ _ 4 punct _ SpaceAfter=No
    6 . . PUNCT _ _ 2 punct _ _"""
DRIVEN = f"""1 Jan Jan PROPN _ Case=Nom|Number=Sing 2 nsubj _ _
    2 fährt fahren VERB _ {PRESENT} 0 root _ _
    3 heute heute ADV _ _ 2 advmod _ _
    4 nach nach ADP _ _ 5 case _ _
    5 Bonn Bonn PROPN _ Case=Dat|Number=Sing 2 obl _ _"""
LET = f"""1 Jan Jan PROPN _ Case=Nom|Number=Sing 2 nsubj _ _
    2 lässt lassen VERB _ {PRESENT} 0 root _ _
    3 Eva Eva PROPN _ Case=Acc|Number=Sing 2 obj _ _
    4 warten warten VERB _ VerbForm=Inf 2 xcomp _ _"""
NAMED = f"""1 María María PROPN _ _ 2 nsubj _ _
    2 canta cantar VERB _ {PRESENT} 0 root _ _"""

load = cache(treesay.load)


def changed(language, rows, **what):
    (tree,) = treesay.parse("\n".join("\t".join(row.split()) for row in rows.splitlines()))
    tree.change(tree.root, language=language, **what)
    return load(language).realize(tree, keep_order=True, keep_forms=True).text


@pytest.mark.parametrize(
    ("what", "text"),
    [({"plural": True}, "Ils me l'ont dit"), ({"tense": "present"}, "Il me le dit")],
)
def test_an_elided_word_stays_the_word_that_it_was(what, text):
    assert changed("fr", SAID, **what) == text


def test_an_elided_pronoun_keeps_its_gender():
    feminine = SAID.replace("l' lui PRON _ ", "l' lui PRON _ Gender=Fem|")
    assert changed("fr", feminine, tense="present") == "Il me la dit"


def test_negation_follows_a_late_subject_that_lacks_its_hyphen():
    assert changed("fr", ASKED, negated=True) == "Pourquoi ne partez vous pas"


@pytest.mark.filterwarnings("ignore:.*Tense=Fut")
def test_a_word_at_the_end_of_a_clause_stays_out_of_its_quotation_marks():
    assert changed("de", QUOTED, negated=True) == 'Sie kennt "Faust" nicht.'
    assert changed("de", QUOTED, tense="future") == 'Sie wird "Faust" kennen.'


@pytest.mark.parametrize(
    ("rows", "text"),
    [(DRIVEN, "Jan fährt heute nicht nach Bonn"), (LET, "Jan lässt Eva nicht warten")],
)
def test_negation_stands_before_what_closes_a_german_clause(rows, text):
    assert changed("de", rows, negated=True) == text


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [("de", "Jan hat kein Geld", "haben kein Geld"), ("en", "Jan has no money", "have no money")],
)
def test_a_clause_is_not_negated_twice(language, text, lemmas):
    verb, determiner, noun = map(" ".join, zip(text.split()[1:], lemmas.split(), strict=True))
    rows = f"""1 Jan Jan PROPN _ Number=Sing 2 nsubj _ _
        2 {verb} VERB _ {PRESENT} 0 root _ _
        3 {determiner} DET _ PronType=Neg 4 det _ _
        4 {noun} NOUN _ Number=Sing 2 obj _ _"""
    with pytest.warns(TreeWarning, match="negates the clause already"):
        assert changed(language, rows, negated=True) == text


def test_a_bare_name_is_not_given_a_plural_verb():
    with pytest.warns(TreeWarning, match="is a name"):
        assert changed("es", NAMED, plural=True) == "María canta"
