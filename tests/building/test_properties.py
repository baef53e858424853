"""What holds of any built tree, on seeded random ones."""

import datetime
import re
from collections import Counter
from decimal import Decimal
from functools import cache
from random import Random

import pytest
from babel.numbers import parse_decimal

import treesay
from treesay import TreeError
from treesay.build import (
    adjective,
    adverb,
    all_of,
    aside,
    clause,
    date,
    marked,
    measure,
    money,
    name,
    noun,
    number,
    paragraph,
    percent,
    placed,
    prep,
    pronoun,
    quote,
    text,
    there_is,
)
from treesay.grammar.phrases.words import languages

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
load = cache(treesay.load)
SEEDS = 150

# Verbs, nouns, adjectives, adverbs, determiners, pronouns, prepositions, conjunctions and modals.
WORDS = {
    "en": """see,be,want,keep,say box,man big,good often,well
        the,a,no,which I,she,they in,with because,before,but can,must""",
    "fr": """voir,être,vouloir,se_lever,dire boîte,homme grand,cher souvent,bien
        le,un,du,aucun je,elle,vous de,avec pour,si,mais pouvoir""",
    "es": """ver,ser,querer,seguir,decir caja,hombre grande,bueno siempre,bien
        el,un,ninguno yo,ella,usted de,con para,cuando,pero poder""",
    "it": """vedere,essere,volere,alzarsi,dire casa,uomo grande,buono sempre,bene
        il,uno,tutto io,lei,loro di,con per,se,ma potere""",
    "pt": """ver,ser,querer,gostar,dizer caixa,homem grande,caro sempre,bem
        o,um,nenhum eu,ela,você de,com para,quando,mas poder""",
    "de": """sehen,sein,helfen,abholen,sagen Kiste,Mann groß,gut oft,gern
        der,ein,welcher ich,sie,Sie in,mit weil,um,aber können""",
    "nl": """zien,zijn,proberen,ophalen,zeggen doos,huis groot,goed vaak,snel
        de,een,geen ik,zij,u in,met omdat,om,maar kunnen""",
    "ru": """видеть,быть,хотеть,помогать,говорить книга,врач новый,дорогой часто,быстро
        этот,каждый я,она,вы в,с если,чтобы,но мочь,должен""",
}


class Writer:
    """Makes calls at random, whether or not they make sense."""

    def __init__(self, code, seed):
        self.random = Random(seed)
        classes = ([w.replace("_", " ") for w in own.split(",")] for own in WORDS[code].split())
        keys = ("verb", "noun", "adjective", "adverb", "det", "pronoun", "prep", "link", "modal")
        self.words = dict(zip(keys, classes, strict=True))

    def word(self, key):
        return self.random.choice(self.words[key])

    def some(self, chance, **choices):
        chosen = [key for key in choices if self.random.random() < chance]
        return {key: self.random.choice(choices[key]) for key in chosen}

    def one(self, *makers):
        return self.random.choice(makers)()

    def thing(self, depth):
        return self.one(
            *[lambda: self.noun(depth)] * 4,
            lambda: pronoun(self.word("pronoun")),
            lambda: pronoun(self.noun(0)),
            lambda: name("Ada Byron", gender="feminine"),
            lambda: all_of(self.noun(0), self.thing(0)),
            lambda: marked(self.noun(0), "<b>", "</b>"),
            lambda: self.one(
                lambda: money(3, "EUR"), lambda: measure(21, "meter"), lambda: percent(0.5)
            ),
        )

    def adjective(self):
        options = self.some(0.2, degree=["comparative", "superlative"])
        return adjective(self.word("adjective"), **options or self.some(0.2, than=[text("X1")]))

    def noun(self, depth):
        makers = [self.adjective, lambda: number(3, ordinal=True, **self.some(0.5, words=[True]))]
        if depth:
            makers += [lambda: prep(self.word("prep"), self.thing(depth - 1))]
            makers += [lambda: self.clause(depth - 1), lambda: aside(self.noun(0))]
        modifiers = [self.one(*makers) for _ in range(self.random.choice([0, 0, 1, 2]))]
        options = self.some(0.6, det=self.words["det"]) | self.some(0.1, plural=[True])
        options |= self.some(0.1, count=[2, 21, 1.5, number(2, words=True)])
        options |= self.some(0.1, owner=[pronoun(self.word("pronoun")), name("Bo")])
        return noun(self.word("noun"), *modifiers, **options)

    def clause(self, depth):
        makers = [lambda: self.word("adverb"), lambda: prep(self.word("prep"), self.thing(depth))]
        makers += [
            lambda: placed(adverb(self.word("adverb")), self.random.choice(["first", "last"]))
        ]
        makers += [lambda: prep(self.word("prep"), date(datetime.date(2026, 3, 1)), first=True)]
        objects = [lambda: None, lambda: self.thing(depth), lambda: self.thing(depth)]
        if depth:
            makers += [lambda: prep(self.word("link"), self.clause(depth - 1))]
            objects += [lambda: self.clause(depth - 1), lambda: quote(self.clause(0))]
        modifiers = [self.one(*makers) for _ in range(self.random.choice([0, 1, 2]))]
        options = self.some(0.15, tense=["past", "future"], negated=[True], perfect=[True])
        options |= self.some(
            0.07, modal=self.words["modal"], mood=["conditional"], question=[True, "why"]
        )
        if self.random.random() < 0.1:
            return there_is(self.noun(depth), *modifiers, **options)
        options |= self.some(
            0.06, passive=[True], form=["gerund", "infinitive"], recipient=[self.thing(0)]
        )
        subject = self.one(lambda: None, *[lambda: self.thing(depth)] * 5)
        return clause(self.word("verb"), subject, self.one(*objects), *modifiers, **options)

    def sentence(self):
        return self.one(
            *[lambda: self.clause(1)] * 5,
            lambda: paragraph(self.clause(0), self.clause(0), pronouns=False),
        )


def spoken(tree):
    """The content words that no pronoun stands for."""
    hidden = {w for top in tree if top.feats.get("PronType") == "Prs" for w in tree.subtree(top)}
    classes = ("NOUN", "PROPN", "ADJ", "ADV", "NUM", "X")
    return [w for w in tree if w.upos in classes and w not in hidden and w.lemma != "_"]


@pytest.mark.parametrize("code", languages())
def test_a_call_is_said_whole_and_well_marked_or_refused(code):
    outcomes = Counter()
    for seed in range(SEEDS):
        try:
            tree = Writer(code, seed).sentence()
            sentence = load(code).realize(tree)
        except TreeError:
            outcomes["refused"] += 1
            continue
        outcomes["said"] += 1
        text_ = sentence.text
        assert sum(not word.added for word in sentence.words) >= len(spoken(tree)), text_
        assert {w.lemma for w in spoken(tree) if w.upos == "PROPN"} <= {
            w.lemma for w in sentence.words
        }
        assert text_.count("<b>") == text_.count("</b>")
        assert not re.search(r"^\W*,|, *[,.?!]| [,.]|  |[?!]\.|\.\.|_", text_), text_
        (reread,) = treesay.parse(sentence.format("conllu"))
        assert not reread.warnings, text_
    assert outcomes["said"] > outcomes["refused"] / 2


PIECES = [*"aZ19$%#-/|_{}*\\'\"()<&é日", "the", "de le", "n't", "1,000", "his/her", "%s"]


@pytest.mark.parametrize("code", languages())
def test_the_users_text_stays_text_wherever_it_is_given(code):
    random, writer = Random(0), Writer(code, 0)
    verb, thing = writer.words["verb"][0], writer.words["noun"][0]
    subject = pronoun(writer.words["pronoun"][0])
    for _ in range(40):
        given = (
            "x"
            + "".join(random.choices(PIECES, k=random.randint(1, 4)))
            + random.choice("/|")
            + "y"
        )
        for phrase in (
            noun(thing, count=given),
            noun(thing, det=given),
            noun(thing, text(given)),
            noun(thing, given),
            noun(thing, owner=name(given)),
            noun(given, plural=False),
            pronoun(given),
            name(given),
            marked(noun(thing), given, "</b>"),
            prep(given, noun(thing), case="dative" if code in ("de", "ru") else None),
        ):
            assert given in load(code).realize(clause(verb, subject, phrase), quotes="curly").text


@pytest.mark.parametrize("code", languages())
def test_a_number_reads_back_as_its_value(code):
    random = Random(0)
    for _ in range(50):
        value = Decimal(random.randint(-(10**12), 10**12)).scaleb(-random.randint(0, 8))
        assert parse_decimal(load(code).realize(number(value)).text, code) == value


def test_a_long_list_is_said_in_order():
    names = [f"Name{n}" for n in range(2400)]
    said = load("en").realize(clause("invite", pronoun("she"), [*map(name, names)])).text
    assert said == f"She invites {', '.join(names[:-1])} and Name2399."
