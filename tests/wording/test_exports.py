"""The rules by which scripts/dictionaries writes forms, on made-up word frequencies."""

from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def module(monkeypatch):
    def load(name, words):
        monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
        frequencies = dict.fromkeys(words.split(), 4.0)
        monkeypatch.setattr("dictionaries.common.frequencies", lambda code: frequencies)
        return import_module(f"dictionaries.{name}")

    return load


@pytest.mark.parametrize(
    ("lemma", "tense", "forms"),
    [
        ("seguir", "present", "sigo sigues sigue seguimos seguís siguen"),
        ("dormir", "subjunctive", "duerma duermas duerma durmamos durmáis duerman"),
        ("empezar", "subjunctive", "empiece empieces empiece empecemos empecéis empiecen"),
        ("leer", "preterite", "leí leíste leyó leímos leísteis leyeron"),
        ("conducir", "preterite", "conduje condujiste condujo condujimos condujisteis condujeron"),
        ("mantener", "imperative", "mantén mantenga mantengamos mantened mantengan"),
    ],
)
def test_spanish_verbs(module, lemma, tense, forms):
    spanish = module("spanish", "siguen duermen empiezan")
    assert " ".join(filter(None, spanish.conjugated(lemma)[tense])) == forms


def test_a_czech_noun_takes_the_paradigm_that_is_in_use(module):
    czech = module("czech", "matka matky matce matku matkou matek matkám matkách matkami")
    rows = [row.split("\t") for row in czech.nouns() if row.startswith("matka\t")]
    assert {tags.split("|")[-1] for *_, tags in rows} == {"Gender=Fem"}
    assert {form for _, form, _ in rows} >= {"matce", "matek"}


def test_french_verbs_and_both_spellings_of_a_ligature(module):
    rows = set(module("french", "envoyer œil").lexicon())
    assert "envoyer\tenverront\tVERB|Number=Plur|Person=3|Mood=Ind|Tense=Fut|VerbForm=Fin" in rows
    assert "œil\tyeux\tNOUN|Gender=Masc|Number=Plur" in rows
