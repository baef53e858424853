"""Italian: verbs and nouns from Morph-it!, as RosaeNLG packs it, and adjectives by rule."""

import json
import re

from dictionaries.common import AGREEMENTS, PERSONS, common_words, line, lines, zipf

from treesay.files import read_lines

_RAREST = 1.0
_NUMBERS = ["Number=Sing", "Number=Plur"]
_TENSES = {
    ("ind", "pres"): "Mood=Ind|Tense=Pres",
    ("ind", "impf"): "Mood=Ind|Tense=Imp",
    ("ind", "past"): "Mood=Ind|Tense=Past",
    ("ind", "fut"): "Mood=Ind|Tense=Fut",
    ("sub", "pres"): "Mood=Sub|Tense=Pres",
    ("sub", "impf"): "Mood=Sub|Tense=Imp",
    ("cond", "pres"): "Mood=Cnd|Tense=Pres",
    ("impr", "pres"): "Mood=Imp|Tense=Pres",
}
# The package keeps one form of each cell, and of these verbs it kept the rare participle.
_PARTICIPLES = {"veduto": "visto", "perduto": "perso", "succeduto": "successo"}
_PARTICIPLES |= {"conceduto": "concesso", "seppellito": "sepolto", "discututo": "discusso"}
_FEMININES = [("tore", "trice"), ("o", "a"), ("iere", "iera"), ("e", "essa")]


def _zipf(word):
    return zipf(word, "it")


def _entries(path):
    words = json.loads(path.read_text(encoding="utf-8"))
    return [(lemma, entry) for lemma, entry in words.items() if _zipf(lemma) >= _RAREST]


def _uncut(form):
    """Some forms are those of verse, without their last vowel: "vedon", "siam"."""
    return form and (form + "o" if form[-1] in "mnr" else form)


def verbs(path):
    for lemma, entry in _entries(path):
        for (mood, tense), features in _TENSES.items():
            own = entry.get(mood, {}).get(tense, {})
            forms = [_uncut(own.get(number + person)) for number in "SP" for person in "123"]
            if tense == "fut" and forms[2]:
                forms[0] = forms[2][:-1] + "ò"
            # It has the diphthong of "siede" where that is not stressed too.
            forms = [form and max(form, form.replace("sied", "sed"), key=_zipf) for form in forms]
            yield from lines(lemma, forms, "VERB", PERSONS, features, "VerbForm=Fin")
        if participle := entry.get("part", {}).get("past", {}).get("S"):
            for rare, usual in _PARTICIPLES.items():
                participle = re.sub(f"{rare}$", usual, participle)
            forms = [participle[:-1] + ending for ending in "oaie"]
            yield from lines(lemma, forms, "VERB", AGREEMENTS, "Tense=Past|VerbForm=Part")
        # Its gerunds and infinitives have clitics on them.
        if gerund := re.match(".*[ae]ndo", entry.get("ger", {}).get("pres") or ""):
            yield line(lemma, gerund[0], "VERB", "VerbForm=Ger")
        if gerund:
            stem = gerund[0].removesuffix("ndo")
            stem = max(stem, stem[:-1] + "ie", key=lambda stem: _zipf(stem + "nte"))
            forms = [stem + "nte", stem + "nti"]
            yield from lines(lemma, forms, "VERB", _NUMBERS, "Tense=Pres|VerbForm=Part")
        yield line(lemma, lemma, "VERB", "VerbForm=Inf")


def reflexive_verbs(path):
    """Some treebanks have "pentirsi" as the lemma, beside a "si" that is a word of its own."""
    rows = (row.partition("\t") for row in verbs(path))
    rows = ((re.sub("r?re$", "rsi", lemma), rest) for lemma, _, rest in rows)
    return (f"{lemma}\t{rest}" for lemma, rest in rows if _zipf(lemma) >= 2.5)


def nouns(path):
    for lemma, entry in _entries(path):
        gender = {"M": "Gender=Masc", "F": "Gender=Fem"}.get(entry.get("G"))
        plural = entry.get("P") or ""
        plurals = [plural, re.sub("ii$", "i", plural), re.sub("(?<=[^aeiou][cg])ie$", "e", plural)]
        if plural == lemma and lemma.endswith("o") and gender == "Gender=Masc":
            regular = max(
                lemma[:-1] + "i",
                re.sub("(?<=[cg])o$", "hi", lemma),
                key=lambda f: (f != lemma, _zipf(f)),
            )
            plurals = [regular if _zipf(regular) > _zipf(lemma) - 0.7 else lemma]
        forms = [lemma, max(plurals, key=_zipf) if lemma[-1] in "aeio" else lemma]
        yield from lines(lemma, forms, "NOUN", _NUMBERS, gender)
        if gender == "Gender=Masc" and (woman := _feminine(lemma)):
            plural = re.sub("(?<=[cg])a$", "he", woman) if woman[-1] == "a" else woman[:-1] + "i"
            yield from lines(
                lemma, [woman, re.sub("a$", "e", plural)], "NOUN", _NUMBERS, "Gender=Fem"
            )


def _feminine(lemma):
    forms = [re.sub(f"{old}$", new, lemma) for old, new in _FEMININES if lemma.endswith(old)]
    return max((f for f in forms if _zipf(f) > max(1.5, _zipf(lemma) - 2.5)), key=_zipf, default="")


def treebank(path):
    """Some have a space after an elided word, and one has [PUNCT] as the lemma of its marks."""
    for row in read_lines(path):
        cells = row.rstrip("\n").split("\t")
        if len(cells) == 10:
            cells[2] = cells[1] if cells[2] == "[PUNCT]" else cells[2]
            if re.fullmatch("(.*ll|un|quest|anch|nessun|com|cos|[cdlmnstv])['’]", cells[1], re.I):
                cells[9] = "SpaceAfter=No"
        yield "\t".join(cells)
    yield ""


def adjectives():
    """Any word that has an adjective's forms. Those that are nouns do no harm."""
    for lemma in common_words("it", "abcdefghijklmnopqrstuvwxyz", 2.0):
        stem = lemma[:-1]
        if lemma.endswith("o"):
            hard = stem + "h" * stem.endswith(("c", "g"))
            men = max(hard + "i", stem.removesuffix("i") + "i", key=_zipf)
            women = re.sub("(?<=[^aeiou][cg])ie$", "e", hard + "e")
            forms = [lemma, stem + "a", men, women]
        elif lemma.endswith("ista"):
            forms = [lemma, lemma, stem + "i", stem + "e"]
        elif lemma.endswith("tore"):
            forms = [lemma, lemma[:-3] + "rice", stem + "i", lemma[:-3] + "rici"]
        elif re.search("(le|re|nte|nse|ese|ce|ve|de|ne|te|me)$", lemma):
            forms = [lemma, lemma, stem + "i", stem + "i"]
        else:
            continue
        if len(stem) > 2 and all(map(_zipf, forms)):
            yield from lines(lemma, forms, "ADJ", AGREEMENTS)
            if _zipf(utmost := forms[2] + "ssimo"):
                utmosts = [utmost[:-1] + ending for ending in "oaie"]
                yield from lines(lemma, utmosts, "ADJ", AGREEMENTS, "Degree=Abs")
