"""Czech, by the paradigms of czech.toml.

No tagged dictionary has a licence that fits. So a word gets the paradigm whose forms are most used.
"""

import re
from functools import cache

from dictionaries.common import PERSONS, common_words, line, lines, table, zipf

_LETTERS = "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž"
_CASES = [f"Case={case}" for case in ("Nom", "Gen", "Dat", "Acc", "Loc", "Ins")]
_DECLENSION = [f"{case}|Number={number}" for number in ("Sing", "Plur") for case in _CASES]
_PARTICIPLES = {
    "Gender=Masc|Number=Sing": "",
    "Gender=Fem|Number=Sing": "a",
    "Gender=Neut|Number=Sing": "o",
    "Animacy=Anim|Gender=Masc|Number=Plur": "i",
    "Animacy=Inan|Gender=Masc|Number=Plur": "y",
    "Gender=Fem|Number=Plur": "y",
    "Gender=Neut|Number=Plur": "a",
}
_RAREST, _ATTESTED_SHARE = 2.0, 0.6
_SOFT = {"ch": "š", "ck": "čt", "sk": "št", "k": "c", "h": "z", "g": "z", "r": "ř"}
_PALATAL = {"d": "ď", "t": "ť", "n": "ň"}
_BEFORE_EN = {"st": "št", "d": "z", "t": "c", "s": "š", "z": "ž"}
_SHORT = {"á": "a", "í": "i", "ou": "u"}
_SPELLING = [("ďe|ďě", "dě"), ("ťe|ťě", "tě"), ("ňe|ňě", "ně"), ("(?<=[cčjlřsšzž])ě", "e")]
_SPELLING += [("(?<=[čjřšž])y", "i"), ("ď(?=[ií])", "d"), ("ť(?=[ií])", "t"), ("ň(?=[ií])", "n")]


def _zipf(word):
    return zipf(word, "cs")


@cache
def _joined(stem, ending, is_adjective=False):
    """A ^ softens the stem's end, and a * puts an e into its last consonants or shortens it."""
    if ending.startswith("^"):
        ends = "ch|ck|sk|[khgr]" if is_adjective else "ch|[khgr]"
        stem = re.sub(f"({ends})$", lambda match: _SOFT[match[0]], stem)
    if ending == "*":
        filled = _joined(stem[:-1], "e" + stem[-1:])
        if re.search("[^aáeéěiíoóuúůyý]{2}$", stem.replace("ch", "h")):
            stem = max(*[filled] * stem.endswith("k"), stem, filled, key=_zipf)
        else:
            stem = max(stem, _shortened(stem), key=lambda own: _zipf(own) - (own != stem))
    # Only an ending that is written ě softens what it follows.
    joint = stem[-1:] + ending.lstrip("^*")
    for old, new in _SPELLING:
        joint = re.sub(old, new, joint)
    return stem[:-1] + joint


def _shortened(stem):
    return re.sub("(á|í|ou)(?=[^aáeéěiíoóuúůyý]+$)", lambda match: _SHORT[match[0]], stem)


def _inflected(stem, endings):
    """Of the endings that a slash parts, the one that is most used."""
    if stem.endswith(("k", "h", "g")):
        endings = endings.replace("ech/^ích", "^ích/ách")
    cells = (cell.split("/") for cell in endings.split())
    return [max((_joined(stem, e.strip("-")) for e in cell), key=_zipf) for cell in cells]


def _uses(forms, least=_ATTESTED_SHARE):
    """How common a paradigm's forms are on the whole, or 0 if too few exist."""
    found = [_zipf(form) for form in set(forms)]
    return sum(found) / len(found) * (sum(map(bool, found)) >= least * len(found))


def _stems(lemma, ending):
    """The stem, also without a fleeting e and with o for ů: pes, ps; dům, dom."""
    stem = lemma.removesuffix(ending)
    fleeting = re.sub("([dtn])ě(?=.$)", lambda match: _PALATAL[match[1]] + "e", stem)
    changed = [re.sub("e(?=[^aeiouyáéíýů]$)", "", fleeting), re.sub("ů(?=.$)", "o", stem)]
    return dict.fromkeys([stem, *changed * (not ending)])


def _declensions(lemma, paradigms):
    for paradigm in paradigms:
        if re.search(paradigm["like"] + "$", lemma):
            cells = paradigm["endings"].split()
            for stem in _stems(lemma, cells[0].strip("-")):
                forms = _inflected(stem, paradigm["endings"])
                forms = [lemma if c == "-" else f for c, f in zip(cells, forms, strict=True)]
                forms[4] = _locative(stem, forms[4], forms[2], cells[4])
                uses = _uses(forms) or _uses(forms[:6], 1) * 0.7 or _uses(forms[6:], 1) * 0.6
                yield uses, paradigm["tags"], forms, stem


def _locative(stem, commonest, dative, endings):
    """An -u is the dative's too, so an -e that is not much rarer is the locative's own."""
    if endings != "u/^ě" or commonest != dative:
        return commonest
    other = _joined(stem, "^ě")
    # It may as well be a vocative or an adverb, so the treebanks choose.
    if stem.endswith(("k", "h", "g")) or _zipf(other) < max(2, _zipf(dative) - 1.3):
        return dative
    return f"{other}/{dative}" if _zipf(other) > _zipf(dative) - 0.6 else f"{dative}/{other}"


def _vocative(lemma, stem, tags, forms):
    if lemma[-1] == "a" or (tags == "Gender=Fem" and forms[5] == stem + "í"):
        return stem + "o" if lemma[-1] == "a" else lemma if lemma[-1] in "eě" else forms[2]
    if "Masc" not in tags or lemma[-1] in "eiíoyý":
        return lemma
    if lemma.endswith("ec") and stem != lemma:
        return stem[:-1] + "če"
    if re.search("[cčďjňřšťžsxz]$|tel$", stem):
        return _joined(stem, "i")
    return stem + "u" if stem[-1] in "khg" else re.sub("(?<=[^aáeéiíoóuy])r$", "ř", stem) + "e"


def _noun(lemma, upos, tags, forms, stem):
    yield from lines(lemma, forms, upos, _DECLENSION, tags)
    vocatives = [_vocative(lemma, stem, tags, forms), forms[6]]
    yield from lines(lemma, vocatives, upos, ["Number=Sing", "Number=Plur"], "Case=Voc", tags)


def nouns():
    """A tree states the gender, so a word is listed under each gender that it might have."""
    for lemma in common_words("cs", _LETTERS, _RAREST):
        found = sorted(_declensions(lemma, table("czech")["nouns"]), reverse=True)
        best = {own[1]: own for own in reversed(found)} if len(lemma) > 2 else {}
        for uses, *own in best.values():
            if uses and uses >= 0.85 * found[0][0]:
                yield from _noun(lemma, "NOUN", *own)
    # Names that decline as no common noun does. Others go by analogy with these or with nouns.
    for paradigm in table("czech")["names"]:
        for lemma in paradigm["examples"].split():
            _, *own = next(_declensions(lemma, [paradigm | {"like": ""}]))
            yield from _noun(lemma, "PROPN", *own)


def adjectives():
    for lemma in common_words("cs", _LETTERS, _RAREST - 0.5):
        stem, kind = lemma[:-1], {"ý": "hard", "í": "soft"}.get(lemma[-1])
        endings = {"hard": ("ého", "ých"), "soft": ("ího", "ích")}.get(kind, ())
        if lemma.endswith("ův") and _zipf(lemma[:-2] + "ova"):
            yield from _adjective(lemma, lemma[:-2], "his", "Degree=Pos")
        if lemma.endswith("in") and _zipf(lemma + "ých") and _zipf(lemma[:-2] + "a"):
            yield from _adjective(lemma, lemma[:-2], "her", "Degree=Pos")
        if kind and len(stem) > 1 and all(_zipf(stem + ending) for ending in endings):
            yield from _adjective(lemma, stem, kind, "Degree=Pos")
            # Nouns for people that decline so: mluvčí, vedoucí.
            is_person = re.search("[cčnř]í$", lemma) and _zipf(lemma + "mu") > 2.5
            rows = (
                _adjective(lemma, stem, kind, "")
                if is_person and not re.search("[áeě]ní$", lemma)
                else ()
            )
            yield from (r.replace("ADJ", "NOUN") for r in rows if "Neut" not in r)
            if _zipf((more := _comparative(lemma)) + "í"):
                yield from _adjective(lemma, more, "soft", "Degree=Cmp")
            short = re.sub("an$", "án", stem)
            if re.search("[aeěiuy][nt]ý$", lemma) or (
                kind == "hard" and _zipf(short + "i") and _zipf(short + "o")
            ):
                for tags, ending in _PARTICIPLES.items():
                    yield line(
                        lemma,
                        _joined(short, ending or "*"),
                        "ADJ",
                        tags,
                        "Degree=Pos|Variant=Short",
                    )
            adverb = stem + "y" if stem.endswith(("sk", "ck")) else _joined(stem, "^ě")
            if _zipf(adverb) and _zipf(more := adverb + "ji"):
                yield from lines(adverb, [adverb, more], "ADV", ["Degree=Pos", "Degree=Cmp"])


def _comparative(lemma):
    stem = lemma[:-1]
    regular = [_joined(stem, "^ějš", True), re.sub("k$", "č", stem) + "ejš", stem + "š"]
    listed = table("czech")["comparatives"].get(lemma)
    return listed or max(regular, key=lambda more: _zipf(more + "í"))


def _adjective(lemma, stem, kind, features):
    for tags, endings in table("czech")["adjectives"][kind].items():
        for case, ending in zip(_CASES, endings.split(), strict=True):
            if ending != "-":
                case += ",Voc" * (case == "Case=Nom")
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
    for cut in range(min(7, len(lemma) - 2)):
        if forms := listed.get(lemma[cut:]):
            *present, past = (lemma[:cut] + form for form in forms.split())
            yield (
                _uses([*present, past + "a"], 0.4) * 1.1 + 10 * (not cut or lemma.endswith("jít")),
                present,
                past,
            )
    for ending, own, past in table("czech")["verbs"]:
        if lemma.endswith(ending) and len(stem := lemma.removesuffix(ending)) > 1:
            present, (past,) = _inflected(stem, own), _inflected(stem, past)
            # "Srážejí" is the standard, and "sráží" is commoner only as the singular.
            present[5] = max(
                _inflected(stem, own.split()[5].replace("/", " ")),
                key=lambda form: (
                    form != present[2] and _zipf(form) > _zipf(present[2]) - 1.5,
                    _zipf(form),
                ),
            )
            yield _uses([*present[1:], past + "a"], 0.3) * bool(_zipf(past)), present, past


def _commands(lemma, present):
    """The imperative is made of the stem of "they", whose long vowel it shortens."""
    stem = re.sub("aj$", "ej", re.sub("(ou|í)$", "", present[5]))
    if present[5].endswith("í") and re.search("[eě]t$", lemma):
        stem = max(stem, lemma[:-1] + "j", key=lambda stem: _zipf(stem + "te"))
    stems = (stem, _shortened(stem)) if stem[-2:-1] not in "áíu" else (_shortened(stem), stem)
    stem = table("czech")["commands"].get(lemma) or max(stems, key=lambda s: _zipf(s + "te"))
    if re.search("(^|[^aáeéěiíoóuúůyý])[^aáeéěiíoóuúůyý]$", stem.replace("ch", "h")):
        one, we, you = (_joined(stem, ending) for ending in ("i", "ěme", "ěte"))
    else:
        one = stem[:-1] + _PALATAL.get(stem[-1], stem[-1])
        we, you = one + "me", one + "te"
    return [None, one, None, we, you, None]


def _passive(lemma, present, past):
    """The passive participle, which softens its stem or not: placen, but bráněn."""
    stem = re.sub("(ou|u|ím|i)$", "", present[0])
    softened = re.sub("(st|[dtsz])$", lambda match: _BEFORE_EN[match[0]], stem)
    forms = [re.sub("al$", "án", past), past[:-1] + "t", _joined(stem, "ěn"), softened + "en"]
    forms += [stem + "en", stem + "ut"]
    return max(
        (form for form in forms if form != past),
        key=lambda form: _zipf(form + "o") + _zipf(form + "y"),
    )


def _verb(lemma, present, past):
    """The negative is made by rule. Some treebanks call the past finite, and others not."""
    yield from lines(lemma, present, "VERB", PERSONS, "Mood=Ind|Tense=Pres|VerbForm=Fin")
    yield from lines(lemma, _commands(lemma, present), "VERB", PERSONS, "Mood=Imp|VerbForm=Fin")
    yield line(lemma, lemma, "VERB", "VerbForm=Inf")
    passive = _passive(lemma, present, past)
    for tags, ending in _PARTICIPLES.items():
        stem = re.sub("šel$", "šl", past) if ending and lemma.endswith("jít") else past
        yield line(lemma, stem + ending, "VERB", tags, "Tense=Past|VerbForm=Fin,Part|Voice=Act")
        if _zipf(passive + "o") or _zipf(passive + "a"):
            yield line(lemma, passive + ending, "VERB", tags, "VerbForm=Part|Voice=Pass")
