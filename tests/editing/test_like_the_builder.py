"""Changing a spoken clause gives what the builder says, since both linearise the same clause."""

from functools import cache
from random import Random

import pytest

import treesay
from treesay import TreeError
from treesay.build import clause, noun, pronoun

# The article, transitive verbs, other verbs, nouns, pronouns, modals.
WORDS = {
    "en": "the; open buy catch send pick_up take write; arrive sleep go; box child woman; she I they; can must have_to",  # noqa: E501
    "fr": "le; ouvrir acheter voir envoyer prendre finir; arriver dormir se_lever; porte ami cheval; elle je ils; pouvoir devoir",  # noqa: E501
    "es": "el; abrir comprar ver enviar escribir poner; llegar dormir levantarse; caja libro lápiz; ella yo ellos; poder deber",  # noqa: E501
    "it": "il; aprire comprare vedere spedire scrivere; arrivare dormire alzarsi; porta libro studente; lei io noi; potere dovere",  # noqa: E501
    "pt": "o; abrir comprar ver enviar escrever; chegar dormir levantar-se; caixa livro hotel; ela eu nós; poder dever",  # noqa: E501
    "de": "der; öffnen kaufen sehen abholen schreiben; ankommen schlafen sich_anmelden; Kunde Frau Kind; er ich wir; können müssen",  # noqa: E501
    "nl": "de; openen kopen zien ophalen schrijven; aankomen slapen zich_aanmelden; klant vrouw kind; hij ik wij; kunnen moeten",  # noqa: E501
    "ru": "; читать видеть покупать писать; работать спать учиться; книга врач дом; она я мы; мочь",
}
FLAGS = ("perfect", "progressive", "passive", "negated", "question")

load = cache(treesay.load)


def vocabulary(language):
    return [[word.replace("_", " ") for word in own.split()] for own in WORDS[language].split(";")]


def said(language, tree, **options):
    return load(language).realize(tree, **options).text


def random_clause(language, random):
    """A function from keywords to a tree, and the keywords that suit it."""
    articles, transitive, others, nouns, pronouns, modals = vocabulary(language)

    def phrase():
        if random.random() < 0.3:
            return pronoun(random.choice(pronouns[:1] if parts else pronouns))
        return noun(
            random.choice(nouns), det="".join(articles) or None, plural=random.random() < 0.4
        )

    verb, parts = random.choice(transitive + others), []
    for _ in range(1 + (verb in transitive)):
        parts.append(phrase())
    choices = {name: [False, True] for name in FLAGS if name != "passive" or verb in transitive}
    choices |= {"tense": ["present", "past", "future"], "modal": [None, *modals]}
    return lambda **keywords: clause(verb, *parts, **keywords), choices


def is_ambiguous(language, before, name):
    """The builder says two things alike, so a sentence cannot tell which was meant."""
    is_compound = before["tense"] == "present" and before["perfect"] and language in ("fr", "it")
    is_replaced = before["modal"] in ("must", "have to") and name in ("tense", "modal", "perfect")
    return is_compound or (is_replaced and before["tense"] != "present")


@pytest.mark.parametrize("language", WORDS)
def test_every_keyword_of_a_clause(language):
    random, compared, differences = Random(0), 0, []
    for _ in range(140):
        build, choices = random_clause(language, random)
        before = {
            n: own[0] if random.random() < 0.6 else random.choice(own) for n, own in choices.items()
        }
        name = random.choice(list(choices))
        value = random.choice([own for own in choices[name] if own != before[name]])
        try:
            tree = load(language).realize(build(**before)).to_tree()
            wanted = said(language, build(**before | {name: value}))
        except TreeError:  # German has no progressive.
            continue
        if is_ambiguous(language, before, name):
            continue
        compared, spoken = compared + 1, " ".join(tree.tokens())
        try:
            tree.change(tree.root, language=language, **{name: value})
            got = said(language, tree, keep_order=True, keep_forms=True)
        except TreeError as error:
            got = error.cause
        differences += [(spoken, name, value, got, wanted)] * (got != wanted)
    assert compared > 40
    assert differences == []


@pytest.mark.parametrize("language", WORDS)
def test_every_keyword_of_a_noun(language):
    articles, transitive, _, nouns, _, _ = vocabulary(language)
    random, det = Random(0), "".join(articles) or None
    for _ in range(25):
        verb, (first, second, third) = random.choice(transitive), random.sample(nouns, 3)
        options = {"tense": random.choice(["present", "past"]), "passive": random.random() < 0.3}
        what = random.choice([{"plural": True}, {"count": 3}, {"count": 21}, {"lemma": third}])
        place = random.randrange(2)

        parts = [{"lemma": first, "det": det}, {"lemma": second, "det": det}]
        before = clause(verb, *(noun(**own) for own in parts), **options)
        parts[place] |= what
        after = clause(verb, *(noun(**own) for own in parts), **options)
        tree = load(language).realize(before).to_tree()
        tree.change(tree.find((first, second)[place]), language=language, **what)
        assert said(language, tree, keep_order=True, keep_forms=True) == said(language, after)
