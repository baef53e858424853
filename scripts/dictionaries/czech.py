"""Czech, by the paradigms of czech.toml.

No tagged dictionary has a licence that fits. So a word gets the paradigm whose forms are most used.
"""

import re

from dictionaries.common import PERSONS, common_words, line, lines, table, zipf

_LETTERS = "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž"
_CASES = [f"Case={case}" for case in ("Nom", "Gen", "Dat", "Acc", "Loc", "Ins")]
_DECLENSION = [f"{case}|Number={number}" for number in ("Sing", "Plur") for case in _CASES]
# The treebanks give a participle every gender and number that its form may have.
_PARTICIPLES = {
    "Gender=Masc|Number=Sing": "",
    "Gender=Fem|Number=Sing": "a",
    "Gender=Neut|Number=Sing": "o",
    "Gender=Fem,Neut|Number=Plur,Sing": "a",
    "Animacy=Anim|Gender=Masc|Number=Plur": "i",
    "Animacy=Inan|Gender=Fem,Masc|Number=Plur": "y",
}
_RAREST, _ATTESTED_SHARE = 2.5, 0.6
_SOFT = {"ch": "š", "ck": "čt", "sk": "št", "k": "c", "h": "z", "g": "z", "r": "ř"}
_SHORT = {"á": "a", "í": "i", "ou": "u"}
_SPELLING = [("ďe|ďě", "dě"), ("ťe|ťě", "tě"), ("ňe|ňě", "ně"), ("(?<=[cčjlřsšzž])ě", "e")]
_SPELLING += [("ď(?=[ií])", "d"), ("ť(?=[ií])", "t"), ("ň(?=[ií])", "n")]


def _zipf(word):
    return zipf(word, "cs")


def _joined(stem, ending, is_adjective=False):
    """A ^ softens the stem's end, and a * puts an e into its last consonants."""
    if ending.startswith("^"):
        ends = "ch|ck|sk|[khgr]" if is_adjective else "ch|[khgr]"
        stem = re.sub(f"({ends})$", lambda match: _SOFT[match[0]], stem)
    if ending == "*":
        filled = stem[:-1] + "e" + stem[-1:]
        has_cluster = re.search("[^aáeéěiíoóuúůyý]{2}$", stem)
        stem = max(stem, filled, key=_zipf) if has_cluster else stem
    word = stem + ending.lstrip("^*")
    for old, new in _SPELLING:
        word = re.sub(old, new, word)
    return word


def _inflected(stem, endings):
    """Of the endings that a slash parts, the one that is most used."""
    cells = (cell.split("/") for cell in endings.split())
    return [max((_joined(stem, e.strip("-")) for e in cell), key=_zipf) for cell in cells]


def _uses(forms, least=_ATTESTED_SHARE):
    """How common a paradigm's forms are on the whole, or 0 if too few exist."""
    found = [_zipf(form) for form in set(forms)]
    return sum(found) / len(found) * (sum(map(bool, found)) >= least * len(found))


def _stems(lemma, ending):
    """The stem, also without a fleeting e and with o for ů: pes, ps; dům, dom."""
    stem = lemma.removesuffix(ending)
    changed = [re.sub("e(?=[^aeiouyáéíýů]$)", "", stem), re.sub("ů(?=.$)", "o", stem)]
    return dict.fromkeys([stem, *changed * (not ending)])


def _declensions(lemma):
    for paradigm in table("czech")["nouns"]:
        if re.search(paradigm["like"] + "$", lemma):
            ending = paradigm["endings"].split()[0].strip("-")
            for stem in _stems(lemma, ending):
                forms = _inflected(stem, paradigm["endings"])
                cells = paradigm["endings"].split()
                forms = [lemma if c == "-" else f for c, f in zip(cells, forms, strict=True)]
                yield _uses(forms) or _uses(forms[:6], 1) / 2, paradigm["tags"], forms


def nouns():
    """A tree states the gender, so a word is listed under each gender that it might have."""
    for lemma in common_words("cs", _LETTERS, _RAREST):
        found = sorted(_declensions(lemma), reverse=True) if len(lemma) > 2 else []
        best = {tags: (uses, forms) for uses, tags, forms in reversed(found)}
        for tags, (uses, forms) in best.items():
            if uses and uses >= 0.85 * found[0][0]:
                yield from lines(lemma, forms, "NOUN", _DECLENSION, tags)


def adjectives():
    for lemma in common_words("cs", _LETTERS, _RAREST):
        stem, kind = lemma[:-1], {"ý": "hard", "í": "soft"}.get(lemma[-1])
        endings = {"hard": ("ého", "ých"), "soft": ("ího", "ích")}.get(kind, ())
        if kind and all(_zipf(stem + ending) for ending in endings):
            yield from _adjective(lemma, stem, kind, "Degree=Pos|Polarity=Pos")
            if _zipf("ne" + lemma) >= _RAREST:
                yield from _adjective(lemma, "ne" + stem, kind, "Degree=Pos|Polarity=Neg")
            if _zipf((more := _comparative(lemma)) + "í") >= _RAREST:
                yield from _adjective(lemma, more, "soft", "Degree=Cmp|Polarity=Pos")
                yield from _adjective(lemma, "nej" + more, "soft", "Degree=Sup|Polarity=Pos")


def _comparative(lemma):
    stem = lemma[:-1]
    regular = [_joined(stem, "^ějš", True), re.sub("k$", "č", stem) + "ejš", stem + "š"]
    listed = table("czech")["comparatives"].get(lemma)
    return listed or max(regular, key=lambda more: _zipf(more + "í"))


def _adjective(lemma, stem, kind, features):
    for tags, endings in table("czech")["adjectives"][kind].items():
        for case, ending in zip(_CASES, endings.split(), strict=True):
            if ending != "-":
                yield line(lemma, _joined(stem, ending, True), "ADJ", case, tags, features)


def verbs():
    listed = table("czech")["irregular"]
    for lemma in dict.fromkeys([*listed, *common_words("cs", _LETTERS, _RAREST - 0.5)]):
        if found := max(_conjugations(lemma), default=None):
            uses, present, past = found
            yield from _verb(lemma, present, past) if uses else ()


def _conjugations(lemma):
    """Each possible present and past stem. A listed verb serves its compounds too."""
    listed = table("czech")["irregular"]
    for cut in range(min(5, len(lemma) - 2)):
        if forms := listed.get(lemma[cut:]):
            *present, past = (lemma[:cut] + form for form in forms.split())
            yield _uses([*present, past + "a"]) + 10 * (not cut), present, past
    for ending, own, past in table("czech")["verbs"]:
        if lemma.endswith(ending) and len(stem := lemma.removesuffix(ending)) > 1:
            present, (past,) = _inflected(stem, own), _inflected(stem, past)
            yield _uses([*present[1:], past + "a"], 0.45) * bool(_zipf(past)), present, past


def _commands(lemma, present):
    """The imperative is made of the stem of "they", whose long vowel it shortens."""
    stem = re.sub("aj$", "ej", re.sub("(ou|í)$", "", present[5]))
    if present[5].endswith("í") and re.search("[eě]t$", lemma):
        stem = max(stem, lemma[:-1] + "j", key=lambda stem: _zipf(stem + "te"))
    short = re.sub("(á|í|ou)(?=[^aáeéěiíoóuúůyý]+$)", lambda match: _SHORT[match[0]], stem)
    stem = table("czech")["commands"].get(lemma) or max(short, stem, key=lambda s: _zipf(s + "te"))
    if re.search("(^|[^aáeéěiíoóuúůyý])[^aáeéěiíoóuúůyý]$", stem.replace("ch", "h")):
        one, we, you = (_joined(stem, ending) for ending in ("i", "ěme", "ěte"))
    else:
        one = stem[:-1] + {"d": "ď", "t": "ť", "n": "ň"}.get(stem[-1], stem[-1])
        we, you = one + "me", one + "te"
    return [None, one, None, we, you, None]


def _verb(lemma, present, past):
    commands = _commands(lemma, present)
    for prefix, polarity in (("", "Polarity=Pos"), ("ne", "Polarity=Neg")):
        forms = [prefix + form for form in present]
        yield from lines(
            lemma, forms, "VERB", PERSONS, "Mood=Ind|Tense=Pres|VerbForm=Fin", polarity
        )
        forms = [command and prefix + command for command in commands]
        yield from lines(lemma, forms, "VERB", PERSONS, "Mood=Imp|VerbForm=Fin", polarity)
        yield line(lemma, prefix + lemma, "VERB", "VerbForm=Inf", polarity)
        for tags, ending in _PARTICIPLES.items():
            stem = re.sub("šel$", "šl", past) if ending else past
            features = "Tense=Past|VerbForm=Part|Voice=Act"
            yield line(lemma, prefix + stem + ending, "VERB", tags, features, polarity)
