"""German: nouns from Wiktionary, and verbs and adjectives from LanguageTool's dictionary."""

import csv
import json
import re
from importlib.resources import files

from dictionaries.common import PERSONS, common_words, line, lines, zipf

_RAREST, _RAREST_ADJECTIVE = 2.2, 2.4
_CASES = {"nominativ": "Nom", "akkusativ": "Acc", "dativ": "Dat", "genitiv": "Gen"}
_GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut"}
_TENSES = {
    "PRÄ": "Mood=Ind|Tense=Pres",
    "PRT": "Mood=Ind|Tense=Past",
    "KJ1": "Mood=Sub|Tense=Pres",
    "KJ2": "Mood=Sub|Tense=Past",
}
# In the order of the cases: the weak ending, and the strong one if it differs.
_ENDINGS = {
    "Gender=Masc|Number=Sing": "e/er en en/em en",
    "Gender=Fem|Number=Sing": "e e en/er en/er",
    "Gender=Neut|Number=Sing": "e/es e/es en/em en",
    "Number=Plur": "en/e en/e en en/er",
}
_DEGREES = {
    "gut": ("besser", "best"),
    "viel": ("mehr", "meist"),
    "hoch": ("höher", "höchst"),
    "nah": ("näher", "nächst"),
    "nahe": ("näher", "nächst"),
    "groß": ("größer", "größt"),
}
_UMLAUTED = """alt arg arm dumm gesund grob hart jung kalt klug krank kurz lang scharf schwach
schwarz stark warm"""
_TIMES = ("Past", "Pres")
_LONG = "ei|ie|[aeä]u|gr[oöuü]|stra|f[uü]|m[aä]|spa|blo|st[oö]|sü"
_UMLAUTS = str.maketrans("aou", "äöü")


def _zipf(word):
    return zipf(word, "de")


def nouns():
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream):
            is_name = re.search("name|Toponym|Abkürzung", row["pos"])
            if row["lemma"].isalpha() and not is_name and _zipf(row["lemma"]) >= _RAREST:
                yield from _noun(row)


def _noun(row):
    for n in ("", " 1", " 2"):
        if not (gender := _GENDERS.get(row[f"genus{n}"])):
            continue
        for case, number in ((c, number) for c in _CASES for number in ("singular", "plural")):
            cell = f"{case} {number}"
            forms = [row[cell + n] or row[cell] or row[cell + " 1"]]
            # "Jahres" and "Jahrs" are both right. The dative "Jahre" would count the plural's uses.
            forms += [row[cell + "*"]] * (cell == "genitiv singular")
            if form := max(forms, key=lambda form: (bool(form), _zipf(form))):
                tags = f"Case={_CASES[case]}|Gender={gender}|Number={number[:4].title()}"
                yield line(row["lemma"], form, "NOUN", tags)


def _read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def _whole(form):
    """A separable verb is one word here. A particle that stands apart is a word of the tree."""
    return "".join(reversed(form)) if isinstance(form, list) else form


def _reformed(form, lemma):
    """The dictionary has "muß" and "schloß", as they were written until 1996."""
    is_long = re.search("[aä]ß", form) and "ass" not in lemma
    is_long = is_long or re.search("[^aei][aoöuü]ß", lemma)
    return form if is_long else re.sub("(?<!ei|ie|[aeä]u)ß", "ss", form)


def _participle(entry):
    return max(entry.get("PA2", [""]), key=_zipf)


def verbs(path):
    for row in _verbs(path):
        lemma, form, tags = row.split("\t")
        yield line(lemma, _reformed(form, lemma), tags)


def _verbs(path):
    for lemma, entry in _read(path).items():
        if max(_zipf(lemma), _zipf(_participle(entry))) < _RAREST:
            continue
        for key, tense in _TENSES.items():
            forms = [_whole(entry.get(key, {}).get(n, {}).get(p)) for n in "SP" for p in "123"]
            yield from lines(lemma, forms, "VERB", PERSONS, tense, "VerbForm=Fin")
        commands = [_whole(entry.get("IMP", {}).get(number)) for number in "SP"]
        yield from lines(lemma, commands, "VERB", PERSONS[1::3], "Mood=Imp|VerbForm=Fin")
        infinitives = "/".join(filter(None, (lemma, entry.get("EIZ"))))
        forms = [infinitives, *[_participle(entry)] * 2, entry.get("PA1")]
        cells = ["VerbForm=Inf", "VerbForm=Part", *(f"Tense={t}|VerbForm=Part" for t in _TIMES)]
        yield from lines(lemma, forms, "VERB", cells)
        yield from lines(lemma, [_participle(entry)], "ADJ", ["Degree=Pos|VerbForm=Part"])


def adjectives(path):
    for lemma, entry in _read(path).items():
        stem = entry.get("NOM", {}).get("DEF", {}).get("M", "").removesuffix("e")
        if max(_zipf(stem + "e"), _zipf(stem + "en")) < _RAREST_ADJECTIVE or not stem:
            continue
        stem = max(stem, re.sub("e(?=[lr]$)", "", lemma), lemma, key=lambda s: _zipf(s + "en"))
        stem = "hoh" if lemma == "hoch" else stem.removesuffix("e")
        yield line(lemma, lemma, "ADJ", "Degree=Pos")
        yield from _declined(lemma, stem, "Pos")
        comparative, superlative = _degrees(lemma, stem)
        if _zipf(comparative + "en") or _zipf(superlative + "en"):
            yield line(lemma, comparative, "ADJ", "Degree=Cmp")
            yield line(lemma, superlative + "en", "ADJ", "Degree=Sup")
            yield from _declined(lemma, comparative, "Cmp")
            yield from _declined(lemma, superlative, "Sup")


def _degrees(lemma, stem):
    if lemma in _DEGREES:
        return _DEGREES[lemma]
    if lemma in _UMLAUTED.split():
        lemma = stem = lemma.translate(_UMLAUTS)
    return stem + "er", max(lemma + "st", lemma + "est", key=lambda form: _zipf(form + "en"))


def _declined(lemma, stem, degree):
    cases = [f"Case={case}" for case in _CASES.values()]
    for cell, endings in _ENDINGS.items():
        forms = [stem + ending.replace("/", f"/{stem}") for ending in endings.split()]
        yield from lines(lemma, forms, "ADJ", cases, cell, f"Degree={degree}")


def words():
    """wordfreq writes ss for ß, which stands after a long vowel."""
    found = common_words("de", "abcdefghijklmnopqrstuvwxyzäöü", 2.6)
    return sorted({*found, *(re.sub(f"({_LONG})ss", r"\1ß", word) for word in found)})
