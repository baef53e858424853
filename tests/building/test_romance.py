"""The French and Spanish rules, on a toy model whose forms all come from a lexicon."""

from itertools import product
from random import Random

import pyrealb as oracle
import pytest
import toys

import treesay
from treesay.build import adjective, clause, name, noun, prep, pronoun, there_is

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

VERBS, MOVING, NOUNS = map(
    str.split,
    [
        "ouvrir envoyer prendre voir écrire acheter finir mettre recevoir appeler haïr offrir",
        "arriver partir venir tomber naître",
        "fille ami homme héros porte armoire cheval hache heure école journal voix hibou",
    ],
)
GENDERS = {"m": "masculine", "f": "feminine"}
PERSONS = list(product((1, 2, 3), ("Sing", "Plur")))
FORMS = list(product(("Masc", "Fem"), ("Sing", "Plur")))


def realizer_for(language, lines, folder):
    treebank, model, lexicon = (
        folder / name for name in ("toy.conllu", "toy.treesay", "forms.tsv")
    )
    treebank.write_text(toys.treebank(toys.french, Random(0), 200), encoding="utf-8")
    treesay.train(treebank, model, engine="grammar", language=language)
    lexicon.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    return treesay.load(model, lexicon=lexicon)


def french_forms():
    def said(word):
        return word.realize().strip()

    oracle.loadFr()
    for verb in [*VERBS, *MOVING, "avoir", "être", "devoir", "donner", "lever"]:
        for (person, number), (tense, code) in product(
            PERSONS, {"Pres": "p", "Imp": "i", "Fut": "f"}.items()
        ):
            form = said(oracle.V(verb).t(code).pe(person).n(number[0].lower()))
            yield verb, form, f"Number={number}|Person={person}|Tense={tense}"
        for gender, number in FORMS if verb != "être" else FORMS[:1]:
            form = said(oracle.V(verb).t("pp").g(gender[0].lower()).n(number[0].lower()))
            yield verb, form, f"Gender={gender}|Number={number}|VerbForm=Part"
        yield verb, verb, "VerbForm=Inf"
    yield from ((word, said(oracle.N(word).n("p")), "Number=Plur") for word in NOUNS)
    yield from ((word, word, "Number=Sing") for word in NOUNS)
    for word, (gender, number) in product(("petit", "blanc", "beau", "cher", "meilleur"), FORMS):
        form = said(oracle.A(word).g(gender[0].lower()).n(number[0].lower()))
        yield word, form, f"Gender={gender}|Number={number}"


@pytest.fixture(scope="module")
def french(tmp_path_factory):
    return realizer_for("fr", french_forms(), tmp_path_factory.mktemp("fr"))


def fr(lemma, *modifiers, det="le", **options):
    gender = GENDERS.get(oracle.getLexicon("fr")[lemma]["N"]["g"], "masculine")
    return noun(lemma, *modifiers, det=det, gender=gender, **options)


def test_french_is_pyrealbs(french):
    random, tenses = (
        Random(0),
        {"present": ("p", "pc"), "past": ("pc", "pq"), "future": ("f", "fa")},
    )
    oracle.loadFr()
    for tense, perfect, passive, negated, plural in product(tenses, *[(False, True)] * 4):
        for verb in random.sample(VERBS, 3) + random.sample(MOVING, 1 - passive):
            words = random.sample(NOUNS, 2)[: 1 + (verb in VERBS)]
            options = {"tense": tense, "perfect": perfect, "passive": passive, "negated": negated}
            ours = clause(verb, *(fr(word, plural=plural) for word in words), **options)
            subject, *objects = (
                oracle.NP(oracle.D("le"), oracle.N(w).n("sp"[plural])) for w in words
            )
            theirs = oracle.S(
                subject, oracle.VP(oracle.V(verb).t(tenses[tense][perfect]), *objects)
            )
            expected = theirs.typ({"pas": passive, "neg": negated}).realize().strip()
            assert french.realize(ours).text == expected


def test_more_french(french):
    je, elles = pronoun("je"), pronoun("elles")
    sentences = {
        "Je ne les ai pas vues.": clause("voir", je, elles, perfect=True, negated=True),
        "Je dois la leur donner.": clause(
            "donner", je, pronoun("elle"), recipient=elles, modal="devoir"
        ),
        "Elles se sont levées.": clause("se lever", elles, tense="past"),
        "Qu'est-ce que j'ouvre?": clause("ouvrir", je, question="what"),
        "Il n'y avait pas 3 chevaux.": there_is(
            fr("cheval", det=None, count=3), tense="past", negated=True
        ),
        "S'il arrive, je partirai.": clause(
            "partir",
            je,
            None,
            prep("si", clause("arriver", pronoun("il")), first=True),
            tense="future",
        ),
        "les petites portes blanches": fr("porte", "blanc", "petit", plural=True),
        "ce bel homme": fr("homme", "beau", det="ce"),
        "mon armoire": fr("armoire", det=None, owner=je),
        "la porte d'Oslo": fr("porte", det=None, owner=name("Oslo")),
        "l'école la plus chère": fr("école", adjective("cher", degree="superlative")),
        "les portes que j'ai ouvertes": fr(
            "porte", clause("ouvrir", je, tense="past"), plural=True
        ),
    }
    said = [french.realize(tree).text.replace(" ?", "?") for tree in sentences.values()]
    assert said == list(sentences)


SPANISH = """\
ver ve Number=Sing|Person=3|Tense=Pres; ver vio Number=Sing|Person=3|Tense=Past
ver visto Gender=Masc|Number=Sing|VerbForm=Part; ver vistas Gender=Fem|Number=Plur|VerbForm=Part
dar doy Number=Sing|Person=1|Tense=Pres; haber había Number=Sing|Person=3|Tense=Imp
ser fueron Number=Plur|Person=3|Tense=Past; levantar levanta Number=Sing|Person=3|Tense=Pres
casa casas Number=Plur; casa casa Number=Sing; agua agua Number=Sing; frío fría Gender=Fem"""


def test_spanish(tmp_path):
    lines = [entry.split() for entry in SPANISH.replace("\n", ";").split(";")]
    spanish, ana, ella = realizer_for("es", lines, tmp_path), name("Ana"), pronoun("ella")
    houses = noun("casa", det="el", plural=True, gender="feminine")
    sentences = {
        "Ana no había visto las casas.": clause(
            "ver", ana, houses, tense="past", perfect=True, negated=True
        ),
        "Las casas fueron vistas por Ana.": clause("ver", ana, houses, tense="past", passive=True),
        "Ella ve a Ana e Inés.": clause("ver", ella, [ana, name("Inés")]),
        "¿Qué vio Ana?": clause("ver", ana, tense="past", question="what"),
        "Yo se la doy.": clause("dar", pronoun("yo"), ella, recipient=pronoun("él")),
        "Ana se levanta conmigo.": clause("levantarse", ana, None, prep("con", pronoun("yo"))),
        "Hay 3 casas.": there_is(noun("casa", count=3)),
        "el agua fría": noun("agua", "frío", det="el", gender="feminine"),
    }
    assert [spanish.realize(tree).text for tree in sentences.values()] == list(sentences)
