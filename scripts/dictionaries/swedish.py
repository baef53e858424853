"""Swedish: the lists of swedish.toml, UniMorph under UD's tags, and by rule what those lack."""

import re
from collections import defaultdict
from functools import cache

from dictionaries.common import common_words, line, lines, table, zipf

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
        ("en", "nen", "nar", "narna"),
        ("er", "ern", "rer", "rerna"),
        ("", "en", "ar", "arna"),
        ("", "en", "er", "erna"),
        ("", "n", "r", "rna"),
        ("", "n", "ar", "arna"),
        ("", "n", "er", "erna"),
    ],
    "Neut": [
        ("e", "et", "en", "ena"),
        ("el", "let", None, "len"),
        ("er", "ret", None, "ren"),
        ("um", "et", "er", "erna"),
        ("en", "net", None, "nen"),
        ("", "et", None, "en"),
        ("", "t", "er", "erna"),
        ("", "t", "n", "na"),
        ("", "et", "er", "erna"),
    ],
}
# A strong verb's vowel in the present, the past and the supine.
_ABLAUTS = ["iei", "iau", "yöu", "uöu"]
_ADJECTIVE_TAGS = ["INDF;MASC+FEM;SG", "INDF;NEUT;SG", "INDF;PL", "DEF"]


def _zipf(word):
    return zipf(word, "sv")


def _listed(name):
    return [row.split() for row in table("swedish")[name].split(",")]


def _unimorph(path):
    words = defaultdict(dict)
    for row in filter(None, read_lines(path)):
        lemma, form, tags = row.split("\t")
        if form.endswith("rer") and tags == "V;ACT;IND;PRS":
            form = form.removesuffix("er")  # Nobody has written "förer" for a century.
        words[lemma][tags] = max(words[lemma].get(tags, form), form, key=_zipf)
    return words


def _best(paradigms, share=1.0):
    """The one whose forms are most used, if this share of them are."""
    used = [own for own in paradigms if sum(map(bool, map(_zipf, own))) >= share * len(own)]
    return max(used, key=lambda own: sum(map(_zipf, own)) + 2 * min(map(_zipf, own)), default=None)


def nouns(path):
    """The genitive is made by rule. No source gives genders, but the definite singular has them."""
    found = {forms[0]: [forms] for forms in _listed("nouns")}
    for lemma, own in _unimorph(path).items():
        forms = [own.get(f"N;{d};NOM;{n}") for n in ("SG", "PL") for d in ("INDF", "DEF")]
        if forms[0] == lemma and forms[1] and (_zipf(forms[1]) or not _zipf(lemma)):
            found.setdefault(lemma, [forms])
    for lemma in common_words("sv", _LETTERS, 1.6):
        for declensions in _DECLENSIONS.values() if len(lemma) > 1 else ():
            paradigms = [forms for own in declensions for forms in _declined(lemma, *own)]
            if (forms := _best(paradigms)) and lemma not in found:
                found[lemma] = [forms]
            elif forms and _gender(forms) not in map(_gender, found[lemma]) and _zipf(forms[1]) > 3:
                found[lemma].append(forms)
    for lemma in common_words("sv", _LETTERS, 2.5):
        singulars = (
            f[:2] for d in _DECLENSIONS.values() for own in d for f in _declined(lemma, *own)
        )
        forms = _best(singulars) if lemma not in found and len(lemma) > 2 else None
        if forms and _zipf(forms[1]) > max(2, _zipf(lemma) - 2):
            found[lemma] = [[*forms, None, None]]
    for lemma, paradigms in found.items():
        for forms in paradigms:
            yield from lines(lemma, forms, "NOUN", _NOUN_CELLS, _gender(forms))


def _gender(forms):
    return "Gender=Neut" if forms[1].endswith("t") else "Gender=Com"


def verbs(path):
    found = {forms[0]: forms for forms in _listed("verbs")}
    words = common_words("sv", _LETTERS, 1.3)
    for lemma, last in ((w, w[cut:]) for w in words for cut in range(2, len(w) - 1)):
        forms = [lemma.removesuffix(last) + form for form in found.get(last, ())]
        if forms and last in _simple_verbs() and _best([forms], 0.75) and _zipf(forms[2]):
            found.setdefault(lemma, max([forms, *_conjugations(lemma)], key=_past_uses))
    for lemma, own in _unimorph(path).items():
        if all(forms := [own.get(tags.format("ACT")) for tags in _VERB_CELLS]):
            # Its forms of some everyday verbs are rare ones.
            used = _best([forms, *_conjugations(lemma)]) if not _best([forms]) else forms
            found.setdefault(lemma, used or _best([forms, *_conjugations(lemma)], 0.5) or forms)
    for lemma in words:
        forms = max(
            (f for f in _conjugations(lemma) if _best([f], 0.75)), key=_past_uses, default=None
        )
        # "Gedde" is written now and then, but it is no past of "ge".
        if forms and _zipf(forms[2]) > max(0, _zipf(lemma) - 2.5):
            found.setdefault(lemma, forms)
    for lemma, forms in found.items():
        yield from _verb(lemma, *forms[1:])
    for lemma in (w for w in words if w.endswith("as") and w[:-1] not in found):
        passives = (_passive(*forms) for forms in _conjugations(lemma[:-1]))
        if forms := _best(passives):
            yield from lines(lemma, forms, "VERB", _VERB_CELLS.values())


def _past_uses(forms):
    """A present is often another word too: "ursäkter", "inter"."""
    return min(map(_zipf, forms[2:])) + _zipf(forms[2]) + 0.1 * _zipf(forms[1])


@cache
def _simple_verbs():
    return {forms[0] for forms in _listed("verbs")}


def _passive(lemma, present, past, supine):
    stem = present[:-2] if present.endswith("er") and lemma[-1] == "a" else lemma
    stem = present if present == lemma[:-1] else stem + "e" * stem.endswith("s")
    return [form + "s" for form in (lemma, stem, past, supine)]


def _verb(lemma, present, past, supine):
    cells, passive = _VERB_CELLS.values(), _passive(lemma, present, past, supine)
    yield from lines(lemma, [lemma, present, past, supine], "VERB", cells, "Voice=Act")
    yield from lines(lemma, passive, "VERB", cells, "Voice=Pass")
    command = lemma if present == lemma + "r" else re.sub("(?<=m)m$", "", lemma[:-1])
    yield line(lemma, command, "VERB", "Mood=Imp|VerbForm=Fin|Voice=Act")
    longer = [lemma + "gande", lemma + "vande", lemma[:-1] + "ivande"] * (present == lemma + "r")
    active = max([lemma + ("nde" if lemma[-1] == "a" else "ende"), *longer], key=_zipf)
    yield line(lemma, active, "VERB", "Tense=Pres|VerbForm=Part")
    if supine.endswith("it"):
        forms = [supine[:-2] + ending for ending in ("en", "et", "na", "na")]
        forms = [re.sub("(?<=[mn])[mn]na$", "na", form) for form in forms]
    else:
        common = past[:-1] if past.endswith(("de", "te")) else supine[:-2] + "dd"
        common = supine[:-1] + "d" if supine.endswith("agt") else common
        forms = [common, supine, *[common + ("e" if supine.endswith("at") else "a")] * 2]
    cells = [
        cell.replace("Degree=Pos", "Tense=Past|VerbForm=Part") for cell in _ADJECTIVE_CELLS[:4]
    ]
    yield from lines(lemma, forms, "VERB", cells)
    # A deponent such as "finnas" is its own lemma, and has no voice.
    if _zipf(passive[0]) >= 2:
        yield from lines(passive[0], passive, "VERB", _VERB_CELLS.values())


def adjectives(path):
    listed = _unimorph(path)
    for lemma in dict.fromkeys([*listed, *common_words("sv", _LETTERS, 1.6)]):
        forms = [listed.get(lemma, {}).get(f"ADJ;{tags}") for tags in _ADJECTIVE_TAGS]
        if lemma in table("swedish")["invariable"].split() or re.search(
            "(nde|tida|e[dl]a|stra|rra|dra)$", lemma
        ):
            forms = [lemma] * 4
        elif not all(forms) or not _zipf(forms[2]):
            forms = _best(_positives(lemma)) if len(lemma) > 2 else None
        if forms and forms[3].endswith("a") and forms[3] != lemma:
            tags = "Definite=Def|Degree=Pos|Variant=Masc"
            yield line(lemma, forms[3][:-1] + "e", "ADJ", tags)
        if forms:
            degrees = [forms[2][:-1] + ending for ending in ("are", "ast", "aste")]
            is_graded = forms[0] != forms[2] and _zipf(degrees[2]) and _zipf(degrees[0])
            yield from lines(
                lemma, forms + (degrees if is_graded else [None] * 3), "ADJ", _ADJECTIVE_CELLS
            )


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


def _declined(lemma, ending, *endings):
    if lemma.endswith(ending) and (ending or len(endings[0]) > 1 or lemma[-1] in "aeiouyåäöé"):
        stem = lemma.removesuffix(ending)
        for own in dict.fromkeys([stem, re.sub("(?<=[aeiouyåäö])([mn])$", r"\1\1", stem)]):
            yield [lemma, *(lemma if end is None else own + end for end in endings)]


def _positives(lemma):
    neuters = [re.sub("(?<=[^aeiouyåäö])[dt]t$|(?<=[ae])[dn]t$|(?<=n)nt$", "t", lemma + "t")]
    neuters += [re.sub("d+t$", "tt", lemma + "t"), lemma + "tt"]
    plural = lemma + "e" if lemma.endswith("ad") else re.sub("e(?=[lnr]$)", "", lemma) + "a"
    plurals = [plural, lemma + "a", *[lemma + "ma"] * lemma.endswith("m")]
    return [[lemma, neuter, plural, plural] for neuter in neuters for plural in plurals]
