from itertools import product
from random import Random

import pyrealb as oracle
import pytest

import treesay
from treesay import TreeError, TreeWarning
from treesay.build import (
    adjective,
    adverb,
    all_of,
    clause,
    name,
    noun,
    one_of,
    prep,
    pronoun,
    text,
    there_is,
)
from treesay.formats.writer import format_task

VERBS = """deliver carry stop buy catch choose hide throw write see take bring teach freeze steal
sell shake find hold feed fix try admit visit cancel wrap hit put read draw break build send lose"""
NOUNS = """box child woman knife otter wolf city hero mouse goose sheep bus church tomato engineer
egg foot leaf baby fox"""
TENSES = {"present": "p", "past": "ps", "future": "f"}
OPTIONS = ("perfect", "progressive", "passive", "negated", "question")

MARIA, SHE, IT = name("Maria"), pronoun("she"), pronoun("it")
BOX = noun("box", det="the")


def theirs(verb, doer, thing, plural, tense, perfect, progressive, passive, negated, question):
    oracle.loadEn()
    subject, object = (
        oracle.NP(oracle.D("the"), oracle.N(word).n("p" if plural else "s"))
        for word in (doer, thing)
    )
    kind = {"perf": perfect, "prog": progressive, "pas": passive, "neg": negated}
    sentence = oracle.S(subject, oracle.VP(oracle.V(verb).t(TENSES[tense]), object))
    return sentence.typ(kind | {"int": "yon" if question else False}).realize().strip()


def test_every_verb_group_is_pyrealbs(english):
    random, trees, expected = Random(0), [], []
    for tense, plural, *flags in product(TENSES, *[(False, True)] * 6):
        for _ in range(3):
            verb, (doer, thing) = random.choice(VERBS.split()), random.sample(NOUNS.split(), 2)
            subject, object = (noun(word, det="the", plural=plural) for word in (doer, thing))
            options = dict(zip(OPTIONS, flags, strict=True))
            trees.append(clause(verb, subject, object, tense=tense, **options))
            expected.append(theirs(verb, doer, thing, plural, tense, **options))
    said = [sentence.text for sentence in english().realize_all(trees, strict=True)]
    # pyrealb doubles the l, where the American word list has one.
    assert said == [sentence.replace("cancell", "cancel") for sentence in expected]


SENTENCES = {
    "Maria did not deliver the 3 new laptops to Oslo.": clause(
        "deliver",
        MARIA,
        noun("laptop", "new", det="the", count=3),
        prep("to", name("Oslo")),
        tense="past",
        negated=True,
    ),
    "The box was opened.": clause("open", None, BOX, passive=True, tense="past"),
    "She cannot return it.": clause("return", SHE, IT, modal="can", negated=True),
    "She had to return it.": clause("return", SHE, IT, modal="must", tense="past"),
    "She should have returned it.": clause("return", SHE, IT, modal="should", tense="past"),
    "Will she be able to go?": clause("go", SHE, modal="can", tense="future", question=True),
    "Do not be late.": clause("be", None, "late", imperative=True, negated=True),
    "Am I not late?": clause("be", pronoun("I"), "late", negated=True, question=True),
    "Who opened the box?": clause("open", None, BOX, question="who", tense="past"),
    "What does Maria open?": clause("open", MARIA, question="what"),
    "By whom is the box opened?": clause("open", None, BOX, question="who", passive=True),
    "Why has she left?": clause("leave", SHE, perfect=True, question="why"),
    "How many boxes does she own?": clause(
        "own", SHE, noun("box", det="how many", plural=True), question=True
    ),
    "Maria gives him the box.": clause("give", MARIA, BOX, recipient=pronoun("he")),
    "Maria gives it to them.": clause("give", MARIA, IT, recipient=pronoun("they")),
    "There are 3 boxes in an attic.": there_is(
        noun("box", count=3), prep("in", noun("attic", det="a"))
    ),
    "Was there 1 box?": there_is(noun("box", count=1), tense="past", question=True),
    "Maria picks up the box.": clause("pick up", MARIA, BOX),
    "Maria always picks it up quickly.": clause("pick up", MARIA, IT, "always", "quickly"),
    "The box is more expensive than a crate.": clause(
        "be", BOX, adjective("expensive", than=noun("crate", det="a"))
    ),
    "The box is the best.": clause("be", BOX, adjective("good", degree="superlative")),
    "a heavier crate than the box": noun("crate", adjective("heavy", than=BOX), det="a"),
    "She sings better.": clause("sing", SHE, None, adverb("well", degree="comparative")),
    "She washes herself.": clause("wash", SHE, pronoun("her", reflexive=True)),
    "I see their dogs.": clause(
        "see", pronoun("me"), noun("dog", owner=pronoun("they"), plural=True)
    ),
    "the sailors' oar": noun("oar", owner=noun("sailor", det="the", plural=True)),
    "Whose car does she own?": clause("own", SHE, noun("car", owner=pronoun("who")), question=True),
    "These are several boxes.": clause(
        "be", pronoun("this", plural=True), noun("box", det="several")
    ),
    "She never opens it.": clause("open", SHE, IT, "never", negated=True),
    "a friend of mine": noun("friend", det="a", owner=pronoun("I")),
    "a red big apple": noun("apple", "red", "big", det="a"),
    "Maria and I carry boxes, 2 sheep and a knife.": clause(
        "carry",
        [MARIA, pronoun("I")],
        [noun("box", det="a", plural=True), noun("sheep", count=2), noun("knife", det="a")],
    ),
    "Maria or the box falls.": clause("fall", one_of(MARIA, BOX)),
    "These boxes are red and small.": clause(
        "be", noun("box", det="these"), all_of("red", "small")
    ),
    "The men who own the box leave.": clause(
        "leave", noun("man", clause("own", None, BOX), det="the", plural=True)
    ),
    "the house in which Maria lives": noun(
        "house", clause("live", MARIA, None, prep("in", None)), det="the"
    ),
    "If it rains, she will leave.": clause(
        "leave", SHE, None, prep("if", clause("rain", IT), first=True), tense="future"
    ),
    "She says that it has arrived.": clause("say", SHE, clause("arrive", IT, perfect=True)),
    "She wants to leave before eating.": clause(
        "want", SHE, clause("leave", None, None, prep("before", clause("eat", None)))
    ),
    "She opens the box and leaves.": all_of(clause("open", SHE, BOX), clause("leave", None)),
    "eBay buys Dunkin' from Acme Inc.": clause(
        "buy", name("eBay"), name("Dunkin'"), prep("from", name("Acme Inc."))
    ),
}


@pytest.mark.parametrize("expected", SENTENCES)
def test_sentences(english, expected):
    tree = SENTENCES[expected]
    assert english().realize(tree, strict=True).text == expected
    # A file says the same, whatever the order of its rows.
    tree = tree.copy()
    Random(0).shuffle(tree.words)
    assert english().realize(treesay.parse(format_task(tree))[0]).text == expected


def test_contractions_come_only_when_asked_for(english):
    tree = clause("open", SHE, BOX, negated=True, question=True)
    assert english().realize(tree).text == "Does she not open the box?"
    assert english().realize(tree, contractions="always").text == "Doesn't she open the box?"


def test_text_goes_in_untouched(english):
    random = Random(0)
    pieces = [*"aZ19$%#-/.,'\"()<&é日", "the", "n't", "  ", "1,000"]
    for _ in range(200):
        words = "".join(random.choices(pieces, k=random.randint(1, 5))).strip() + "x"
        tree = clause("cost", text(words), text(words), prep("on", text(words)))
        assert english().realize(tree, quotes="curly").text == f"{words} costs {words} on {words}."


def test_the_words_say_which_were_added(english):
    sentence = english().realize(clause("open", MARIA, BOX, negated=True))
    assert [word.form for word in sentence.words if word.added] == ["does", "not", "."]
    assert treesay.parse(sentence.format("conllu"))[0].root.lemma == "open"


@pytest.mark.parametrize(
    ("build", "error", "message"),
    [
        (lambda: clause("open", "Maria"), TypeError, "make it with noun, name"),
        (lambda: clause(None, MARIA), TypeError, "as a string"),
        (lambda: clause("open", MARIA, tense="Past"), ValueError, "present, past, future"),
        (lambda: clause("open", MARIA, negated="no"), ValueError, "negated must be"),
        (lambda: clause("open", MARIA, BOX, question="who"), TreeError, "nothing to ask for"),
        (lambda: clause("go", None, imperative=True, tense="past"), TreeError, "no tense"),
        (lambda: noun("box", count=1, plural=True), TreeError, "its count is 1"),
        (lambda: noun("box", 3), TypeError, "the modifier is int"),
        (lambda: noun("box", treesay.phrase("red", "ADJ")), TypeError, "a shallow Tree"),
        (lambda: noun(" "), TreeError, "empty"),
        (lambda: clause("see", MARIA, []), TreeError, "no members"),
    ],
)
def test_slips_in_building(build, error, message):
    with pytest.raises(error, match=message):
        build()


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (clause("open", None, BOX), "has no subject"),
        (clause("open", MARIA, passive=True), "no object to be its subject"),
        (clause("go", MARIA, None, prep("to", None)), "nothing after it"),
        (clause("go", MARIA, imperative=True), "the subject 'Maria' would be lost"),
    ],
)
def test_what_cannot_be_said(english, tree, message):
    with pytest.raises(TreeError, match=message):
        english().realize(tree)


def test_what_can_have_no_effect_is_a_warning(english):
    with pytest.warns(TreeWarning, match="Tense=Fut has no effect"):
        english().realize(clause("go", SHE, modal="might", tense="future"))
    with pytest.warns(TreeWarning, match="no order to keep"):
        assert english().realize(clause("go", SHE), keep_order=True).text == "She goes."
    tree = noun("box")
    tree.root.feats["Numbr"] = "Plur"
    with pytest.warns(TreeWarning, match="Numbr=Plur has no effect"):
        english().realize(tree)


def test_a_model_without_tables_says_what_is_missing(toy_model):
    with pytest.raises(TreeError, match=r"built only in de, en.*--language"):
        treesay.load(toy_model).realize(clause("open", MARIA, BOX))
