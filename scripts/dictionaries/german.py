"""German: nouns from Wiktionary, and verbs and adjectives from LanguageTool's dictionary."""

import csv
import json
import re
from importlib.resources import files

from dictionaries.common import PERSONS, common_words, line, lines, zipf

_RAREST, _RAREST_ADJECTIVE = 1.5, 1.5
_CASES = {"nominativ": "Nom", "akkusativ": "Acc", "dativ": "Dat", "genitiv": "Gen"}
_GENDERS = {"m": "Masc", "f": "Fem", "n": "Neut"}
_TENSES = {
    "PRÄ": "Mood=Ind|Tense=Pres",
    "PRT": "Mood=Ind|Tense=Past",
    "KJ1": "Mood=Sub|Tense=Pres",
    "KJ2": "Mood=Sub|Tense=Past",
}
# In the order of the cases: the strong, the mixed and the weak ending.
_ENDINGS = {
    "Gender=Masc|Number=Sing": "er/er/e en/en/en em/en/en en/en/en",
    "Gender=Fem|Number=Sing": "e/e/e e/e/e er/en/en er/en/en",
    "Gender=Neut|Number=Sing": "es/es/e es/es/e em/en/en en/en/en",
    "Number=Plur": "e/en/en e/en/en en/en/en er/en/en",
}
_DECLENSIONS = ("Strong", "Mixed", "Weak")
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
    if "adjektivische" in row["pos"]:
        stem = re.sub("er?$", "", row["lemma"])
        for lemma in (stem + "e", stem + "er"):
            rows = _declined(lemma, stem, "NOUN")
            yield from (row for row in rows if "Neut" not in row or lemma.endswith("e"))
        return
    for n in ("", " 1", " 2"):
        if not (gender := _GENDERS.get(row[f"genus{n}"])):
            continue
        for case, number in ((c, number) for c in _CASES for number in ("singular", "plural")):
            cell = f"{case} {number}"
            forms = [row[cell + n] or row[cell] or row[cell + " 1"]]
            # "Jahres" and "Jahrs" are both right. The dative "Jahre" would count the plural's uses.
            forms += [row[cell + "*"]] * (cell == "genitiv singular")
            if cell == "dativ singular" and forms[0] == row["lemma"] + "e":
                forms = [row["lemma"]]
            if form := max(forms, key=lambda form: (bool(form), _zipf(form))).strip():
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
        yield line(lemma, lemma, "VERB", "VerbForm=Inf")
        yield from lines(lemma, [entry.get("EIZ")], "VERB", ["Variant=Zu|VerbForm=Inf"])
        for tense, form in (("Past", _participle(entry)), ("Pres", entry.get("PA1"))):
            if form:
                tags = f"Tense={tense}|VerbForm=Part"
                yield line(lemma, form, "VERB", tags, "Declension=None")
                yield from _declined(lemma, form, "VERB", tags) if _zipf(form + "en") else ()


def adjectives(path):
    for lemma, entry in _read(path).items():
        stem = entry.get("NOM", {}).get("DEF", {}).get("M", "").removesuffix("e")
        if max(_zipf(stem + "e"), _zipf(stem + "en")) < _RAREST_ADJECTIVE or not stem:
            continue
        stem = max(stem, re.sub("e(?=[lr]$)", "", lemma), lemma, key=lambda s: _zipf(s + "en"))
        stem = "hoh" if lemma == "hoch" else stem.removesuffix("e")
        yield line(lemma, lemma, "ADJ", "Declension=None|Degree=Pos")
        yield from _declined(lemma, stem, "ADJ", "Degree=Pos")
        comparative, superlative = _degrees(lemma, stem)
        # "Letzt" and "weiter" show their degree already, however their misspellings are counted.
        is_graded = re.search("(weit|hint|vord|inn|äuß|ob|unt)er$|(letz|ers|chs|meis|bes)t$", stem)
        if not is_graded and (_zipf(comparative + "en") or _zipf(superlative + "en")):
            yield line(lemma, comparative, "ADJ", "Declension=None|Degree=Cmp")
            yield line(lemma, superlative + "en", "ADJ", "Declension=None|Degree=Sup")
            yield from _declined(lemma, comparative, "ADJ", "Degree=Cmp")
            yield from _declined(lemma, superlative, "ADJ", "Degree=Sup")


def _degrees(lemma, stem):
    if lemma in _DEGREES:
        return _DEGREES[lemma]
    if lemma in _UMLAUTED.split():
        lemma = stem = lemma.translate(_UMLAUTS)
    return stem + "er", max(lemma + "st", lemma + "est", key=lambda form: _zipf(form + "en"))


def _declined(lemma, stem, upos, *features):
    for cell, endings in _ENDINGS.items():
        for case, own in zip(_CASES.values(), endings.split(), strict=True):
            by_declension = dict(zip(_DECLENSIONS, own.split("/"), strict=True))
            for ending in dict.fromkeys(own.split("/")):
                names = ",".join(sorted(n for n, e in by_declension.items() if e == ending))
                tags = f"Case={case}|Declension={names}|{cell}"
                yield line(lemma, stem + ending, upos, tags, *features)


def words():
    """wordfreq writes ss for ß, which stands after a long vowel."""
    found = common_words("de", "abcdefghijklmnopqrstuvwxyzäöü", 2.0)
    return sorted({*found, *(re.sub(f"({_LONG})ss", r"\1ß", word) for word in found)})
