"""Orders that are never right, and that the ready models do not choose."""

from functools import cache

import pytest
from notation import bracketed

import treesay
from treesay.grammar.arcs import Arcs
from treesay.grammar.families import grammar_of
from treesay.grammar.word_order import Arrangement, WordOrder
from treesay.language import FOLDERS, Language, read_tables

SIMPLE = "(lesen VERB Tense=Pres nsubj(Anna PROPN) obj(Buch NOUN) advmod(heute ADV){})"
PERFECT = "(lesen VERB VerbForm=Part nsubj(Anna PROPN) obj(Buch NOUN) aux(haben AUX Mood=Ind){})"
MODAL = " mark(dass SCONJ) aux(müssen AUX VerbForm=Inf)"
RELATIVE = PERFECT.format("").replace("Buch NOUN", "Buch NOUN acl:relcl(fehlen VERB)")
PARTICLE = "(holen VERB Tense=Pres nsubj(Anna PROPN) obj(Buch NOUN) compound:prt(ab ADP))"
SPEECH = (
    '(rise VERB Tense=Pres nsubj(tide NOUN) punct-1(" PUNCT) punct+1(, PUNCT) punct+2(” PUNCT) '
    "parataxis(say VERB Tense=Past nsubj(Anna PROPN)) punct+3(. PUNCT))"
)
QUESTION = "(leave VERB nsubj(we PRON) aux(may AUX) advmod(not PART) punct+1(? PUNCT))"
STATEMENT = "(happen VERB discourse(yes INTJ) nsubj(that PRON) aux(have AUX) punct+1(. PUNCT))"
REFLEXIVE = "(alejar VERB VerbForm=Part obj(se PRON) aux(haber AUX) advmod(no ADV))"
IMPERSONAL = "(agir VERB expl:subj(il PRON) expl(se PRON) iobj(y PRON))"
LABEL = "({} NOUN Number=Sing det(le DET Number=Sing) nummod(2 NUM))"
CHINESE_DATE = (
    "(日 NOUN nummod(30 NUM) compound(月 NOUN nummod(4 NUM)) nmod(年 NOUN nummod(1955 NUM)))"
)
load = cache(treesay.load)


@pytest.mark.parametrize(
    ("code", "tree", "lemmas", "objection"),
    [
        ("de", SIMPLE.format(""), "heute lesen Anna Buch", ""),
        ("de", SIMPLE.format(""), "heute Anna lesen Buch", "verb second"),
        ("de", SIMPLE.format(""), "lesen Anna heute Buch", "verb second"),
        ("de", SIMPLE.format(" punct(? PUNCT)"), "lesen Anna heute Buch ?", ""),
        ("de", SIMPLE.format(" punct(? PUNCT)"), "Anna lesen heute Buch ?", "as a statement"),
        ("de", SIMPLE.format(" cc(und CCONJ)"), "und Anna lesen heute Buch", ""),
        ("de", PERFECT.format(""), "Anna haben Buch lesen", ""),
        ("de", PERFECT.format(""), "lesen haben Anna Buch", ""),
        ("de", PERFECT.format(""), "Anna Buch haben lesen", "verb second"),
        ("de", PERFECT.format(""), "Anna haben lesen Buch", "before its objects"),
        ("de", PERFECT.format(" mark(dass SCONJ)"), "dass Anna Buch lesen haben", ""),
        ("de", PERFECT.format(" mark(dass SCONJ)"), "dass Anna haben Buch lesen", "verb last"),
        ("de", PERFECT.format(" mark(denn SCONJ)"), "denn Anna haben Buch lesen", ""),
        ("de", PERFECT.format(MODAL), "dass Anna Buch haben lesen müssen", ""),
        ("de", PERFECT.format(MODAL), "dass Anna haben Buch lesen müssen", "verb last"),
        ("de", SIMPLE.format(""), "Buch lesen Anna heute", "like the subject"),
        ("de", RELATIVE, "Anna haben Buch lesen fehlen", ""),
        ("de", RELATIVE, "Anna haben fehlen Buch lesen", "before its own head"),
        ("de", PARTICLE, "Anna holen Buch ab", ""),
        ("de", PARTICLE, "Anna holen ab Buch", "before its objects"),
        ("sv", SIMPLE.format(""), "heute Anna lesen Buch", "verb second"),
        ("sv", "(oktober NOUN case(i ADP) nummod(2015 NUM))", "i oktober 2015", ""),
        ("sv", "(oktober NOUN case(i ADP) nummod(2015 NUM))", "i 2015 oktober", "date"),
        ("en", "(May PROPN nummod(5 NUM) nmod(2015 NUM))", "May 5 2015", ""),
        ("en", "(May PROPN nummod(5 NUM) nmod(2015 NUM))", "May 2015 5", "date"),
        ("en", "(Catherine PROPN nummod(II NUM))", "II Catherine", "ruler"),
        ("en", SPEECH, '" tide rise , ” say .', ""),
        ("en", SPEECH, '" tide rise , say ” .', "speaker"),
        ("en", QUESTION, "we may not leave ?", "as a statement"),
        ("en", STATEMENT, "yes that have happen .", ""),
        ("en", STATEMENT, "yes have that happen .", "with its verb"),
        ("es", "(documento NOUN amod(dicho ADJ))", "documento dicho", "determiner"),
        ("es", REFLEXIVE, "no se haber alejar", ""),
        ("es", REFLEXIVE, "se no haber alejar", "from its verb"),
        ("es", REFLEXIVE, "no haber alejar se", "from its verb"),
        ("fr", IMPERSONAL, "il se y agir", ""),
        ("fr", IMPERSONAL, "se il y agir", "from its verb"),
        ("fr", LABEL.format("paragraphe"), "le paragraphe 2", ""),
        ("fr", LABEL.format("paragraphe"), "le 2 paragraphe", "like a count"),
        ("fr", LABEL.format("mai"), "le 2 mai", ""),
        ("zh", CHINESE_DATE, "年 月 30 日", ""),
        ("zh", CHINESE_DATE, "年 30 月 日", "date"),
        ("zh", CHINESE_DATE, "月 年 30 日", "date"),
    ],
)
def test_an_order_has_one_fault_or_none(code, tree, lemmas, objection):
    tree, language = bracketed(tree), Language(read_tables(FOLDERS / code))
    family = Arrangement(
        Arcs(tree.words), tree.root, [tree.find(lemma) for lemma in lemmas.split()]
    )
    found = [name for name, n in WordOrder(language, grammar_of(code), False).faults(family) if n]
    assert [objection in name for name in found] == [True] * bool(objection)


@pytest.mark.parametrize("engine", ["neural", "grammar"])
@pytest.mark.parametrize(
    ("code", "tree", "text"),
    [
        ("en", "(Catherine PROPN nummod(II NUM))", "Catherine II"),
        ("en", QUESTION, "May we not leave?"),
        ("sv", "(oktober NOUN case(i ADP) nummod(2015 NUM))", "I oktober 2015"),
        ("es", "(documento NOUN amod(dicho ADJ))", "Dicho documento"),
        ("zh", CHINESE_DATE, "1955年4月30日"),
        ("de", PARTICLE, "Anna holt Buch ab"),
    ],
)
def test_no_engine_chooses_an_order_with_a_fault(code, engine, tree, text):
    assert load(code, engine=engine).realize(bracketed(tree)).text == text
