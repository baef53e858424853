"""Swedish: UniMorph under UD's tags, and by rule the adjectives and regular verbs that it lacks."""

import re
from collections import defaultdict

from dictionaries.common import common_words, line, lines, zipf

from treesay.files import read_lines

_LETTERS = "abcdefghijklmnopqrstuvwxyzåäöé"
_VERB_CELLS = {
    "V;{};NFIN": "VerbForm=Inf",
    "V;{};IND;PRS": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "V;{};IND;PST": "Mood=Ind|Tense=Past|VerbForm=Fin",
    "V.CVB;{}": "VerbForm=Sup",
}
_ADJECTIVE_CELLS = [
    "Definite=Ind|Degree=Pos|Gender=Com|Number=Sing",
    "Definite=Ind|Degree=Pos|Gender=Neut|Number=Sing",
    "Degree=Pos|Number=Plur",
    "Definite=Def|Degree=Pos",
    "Degree=Cmp",
    "Definite=Ind|Degree=Sup",
    "Definite=Def|Degree=Sup",
]
_NOUN_CELLS = [f"Definite={d}|Number={n}" for n in ("Sing", "Plur") for d in ("Ind", "Def")]
# The lemma's ending, then those of the other three cells. None is the lemma.
_DECLENSIONS = {
    "Com": [
        ("a", "an", "or", "orna"),
        ("are", "aren", None, "arna"),
        ("e", "en", "ar", "arna"),
        ("e", "en", "er", "erna"),
        ("el", "eln", "lar", "larna"),
        ("el", "eln", "ler", "lerna"),
        ("er", "ern", "rar", "rarna"),
        ("er", "ern", None, "erna"),
        ("or", "orn", "orer", "orerna"),
        ("man", "mannen", "män", "männen"),
        ("", "en", "ar", "arna"),
        ("", "en", "er", "erna"),
        ("", "n", "ar", "arna"),
        ("", "n", "er", "erna"),
    ],
    "Neut": [
        ("e", "et", "en", "ena"),
        ("el", "let", None, "len"),
        ("er", "ret", None, "ren"),
        ("um", "et", "er", "erna"),
        ("", "et", None, "en"),
        ("", "et", "er", "erna"),
    ],
}
# A strong verb's vowel in the present, the past and the supine.
_ABLAUTS = ["iei", "iau", "yöu", "uöu"]
_ADJECTIVE_TAGS = ["INDF;MASC+FEM;SG", "INDF;NEUT;SG", "INDF;PL", "DEF", "DEF;COMPV"]
_ADJECTIVE_TAGS += ["INDF;PL;SPRL", "DEF;SPRL"]


def _zipf(word):
    return zipf(word, "sv")


def unimorph(path):
    words = defaultdict(dict)
    for row in filter(None, read_lines(path)):
        lemma, form, tags = row.split("\t")
        own = words[lemma]
        if form.endswith("rer") and tags == "V;ACT;IND;PRS":
            form = form.removesuffix("er")  # Nobody has written "förer" for a century.
        own[tags] = max(own.get(tags, form), form, key=_zipf)
    for lemma, own in words.items():
        yield from _noun(lemma, own)
        for voice in ("Act", "Pass"):
            forms = [own.get(tags.format(voice.upper())) for tags in _VERB_CELLS]
            yield from _verb(lemma, forms, voice)
        yield from lines(lemma, [own.get("V;IMP")], "VERB", ["Mood=Imp|VerbForm=Fin|Voice=Act"])
        forms = [own.get(f"ADJ;{tags}") for tags in _ADJECTIVE_TAGS]
        yield from lines(lemma, forms, "ADJ", _ADJECTIVE_CELLS)


def _noun(lemma, own):
    """UniMorph gives no gender, but the definite singular shows it."""
    gender = "Gender=Neut" if own.get("N;DEF;NOM;SG", "").endswith("t") else "Gender=Com"
    for tags, form in own.items():
        if tags.startswith("N;"):
            _, definite, case, number = tags.title().split(";")
            number = "Number=Sing" if number == "Sg" else "Number=Plur"
            yield line(lemma, form, "NOUN", f"Case={case}|Definite={definite[:3]}", gender, number)


def _verb(lemma, forms, voice):
    yield from lines(lemma, forms, "VERB", _VERB_CELLS.values(), f"Voice={voice}")
    # A deponent such as "finnas" is its own lemma, and has no voice.
    if voice == "Pass" and forms[0] and _zipf(forms[0]) >= 2:
        yield from lines(forms[0], forms, "VERB", _VERB_CELLS.values())


def regular(path):
    """Words that UniMorph lacks, and the degrees of those that it has, if all forms are in use."""
    listed = {tuple(row.split("\t")[::2]) for row in read_lines(path)}
    for lemma in common_words("sv", _LETTERS, 2.0):
        if (lemma, "V;ACT;NFIN") not in listed:
            forms = max(_conjugations(lemma), key=lambda own: min(map(_zipf, own)), default=[""])
            # "Gedde" is written now and then, but it is no past of "ge".
            if min(map(_zipf, forms)) > max(0, _zipf(lemma) - 2.5):
                present = lemma if forms[1] == lemma + "r" else re.sub("s$", "se", lemma[:-1])
                yield from _verb(lemma, forms, "Act")
                yield from _verb(lemma, [f + "s" for f in (lemma, present, *forms[2:])], "Pass")
        if len(lemma) > 2 and all(map(_zipf, forms := _positive(lemma))):
            is_new = (lemma, "ADJ;DEF") not in listed
            degrees = [forms[2][:-1] + ending for ending in ("are", "ast", "aste")]
            is_graded = (lemma, "ADJ;DEF;COMPV") not in listed and _zipf(degrees[2])
            forms = [*(forms if is_new else [None] * 4), *(degrees if is_graded else [None] * 3)]
            yield from lines(lemma, forms, "ADJ", _ADJECTIVE_CELLS)


def _conjugations(lemma):
    """The infinitive, present, past and supine that a verb would have in each conjugation."""
    stem = lemma[:-1]
    if lemma[-1] in "eoyå":
        yield [lemma, lemma + "r", lemma + "dde", lemma + "tt"]
    if lemma[-1] != "a" or len(stem) < 2:
        return
    yield [lemma, lemma + "r", lemma + "de", lemma + "t"]
    present = stem if re.search("[aeiouyåäö]r$", stem) else stem + "er"
    short = re.sub("(?<=m)m$|(?<=n)n$|(?<=[^aeiouyåäö])[dt]$", "", stem)
    past = short + ("te" if stem[-1] in "kpstx" else "de")
    yield [lemma, present, past, re.sub("d$", "t", short) + "t"]
    for vowels in _ABLAUTS:
        past, supine = (re.sub(f"{vowels[0]}(?=[^aeiouyåäö]+$)", new, stem) for new in vowels[1:])
        if past != stem:
            yield [lemma, present, past, supine + "it"]


def regular_nouns():
    """Each word under the declension whose forms are most used, if all of them are."""
    for lemma in common_words("sv", _LETTERS, 2.3):
        for gender, declensions in _DECLENSIONS.items():
            found = [forms for own in declensions for forms in _declined(lemma, *own)]
            forms = max(found, key=lambda forms: min(map(_zipf, forms)), default=[""])
            if len(lemma) > 1 and all(map(_zipf, forms)):
                genitives = [form + "s" * (form[-1] not in "sxz") for form in forms]
                yield from lines(lemma, forms, "NOUN", _NOUN_CELLS, "Case=Nom", f"Gender={gender}")
                yield from lines(
                    lemma, genitives, "NOUN", _NOUN_CELLS, "Case=Gen", f"Gender={gender}"
                )


def _declined(lemma, ending, *endings):
    if lemma.endswith(ending):
        stem = lemma.removesuffix(ending)
        for own in dict.fromkeys([stem, re.sub("(?<=[aeiouyåäö])([mn])$", r"\1\1", stem)]):
            yield [lemma, *(lemma if end is None else own + end for end in endings)]


def _positive(lemma):
    neuter = re.sub("(?<=[^aeiouyåäö])[dt]t$|(?<=[ae])[dn]t$", "t", lemma + "t")
    neuter = max(neuter, re.sub("d+t$", "tt", lemma + "t"), key=_zipf)
    plural = lemma + "e" if lemma.endswith("ad") else re.sub("e(?=[lnr]$)", "", lemma) + "a"
    return [lemma, neuter, plural, plural]
