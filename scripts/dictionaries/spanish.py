"""Spanish verbs, by rule and by the list of spanish.toml.

Word frequencies tell which words are verbs, and which of the possible stems each has.
"""

import re
from typing import NamedTuple

from dictionaries.common import AGREEMENTS, PERSONS, common_words, line, lines, table, zipf

from treesay.files import read_lines

_LETTERS = "abcdefghijklmnopqrstuvwxyzáéíóúüñ"
_RAREST_VERB = 1.2
_ACCENTED, _PLAIN = str.maketrans("aeiou", "áéíóú"), str.maketrans("áéíóú", "aeiou")
_CHANGES = [("e", "ie"), ("o", "ue"), ("e", "i"), ("i", "í"), ("u", "ú")]
# Where the stress is on the stem.
_STRESSED = (True, True, True, False, False, True)
_ENDINGS = {
    "present": ["o as a amos áis an", "o es e emos éis en", "o es e imos ís en"],
    "subjunctive": ["e es e emos éis en", *["a as a amos áis an"] * 2],
    "imperfect": ["aba abas aba ábamos abais aban", *["ía ías ía íamos íais ían"] * 2],
    "preterite": ["é aste ó amos asteis aron", *["í iste ió imos isteis ieron"] * 2],
}
_TENSES = {
    "present": "Mood=Ind|Tense=Pres",
    "subjunctive": "Mood=Sub|Tense=Pres",
    "imperfect": "Mood=Ind|Tense=Imp",
    "preterite": "Mood=Ind|Tense=Past",
    "future": "Mood=Ind|Tense=Fut",
    "conditional": "Mood=Cnd",
    "past subjunctive": "Mood=Sub|Tense=Imp",
    "imperative": "Mood=Imp",
}


class Stems(NamedTuple):
    """Of *dormir*: dorm, duerm, and durm where the ending has no stressed i."""

    plain: str
    stressed: str
    weak: str


def _zipf(word):
    return zipf(word, "es")


def verbs():
    for lemma in common_words("es", _LETTERS, _RAREST_VERB):
        if not re.fullmatch(r"ir|[^áéíóú]+[aeií]r", lemma):
            continue
        forms = conjugated(lemma)
        if _zipf(forms["gerund"]) and (_zipf(forms["participle"]) or _zipf(forms["present"][5])):
            for key, tense in _TENSES.items():
                yield from lines(lemma, forms[key], "VERB", PERSONS, tense, "VerbForm=Fin")
            participles = [forms["participle"][:-1] + end for end in ("o", "a", "os", "as")]
            yield from lines(lemma, participles, "VERB", AGREEMENTS, "VerbForm=Part")
            yield line(lemma, forms["gerund"], "VERB", "VerbForm=Ger")
            yield line(lemma, lemma, "VERB", "VerbForm=Inf")


def reflexive_verbs():
    """Some treebanks have "arrepentirse" as the lemma, beside a "se" that is a word of its own."""
    rows = (row.partition("\t") for row in verbs())
    return (f"{lemma}se\t{rest}" for lemma, _, rest in rows if _zipf(lemma + "se") >= 2)


def conjugated(lemma):
    """Every tense's six forms, the gerund and the participle."""
    own = _irregular(lemma)
    stems = _stems(lemma, own)
    forms = {key: _tense(lemma, stems, key) for key in _ENDINGS}
    forms["gerund"] = _joined(lemma, stems.weak, "ando" if lemma.endswith("ar") else "iendo")
    forms["participle"] = _joined(lemma, stems.plain, "ado" if lemma.endswith("ar") else "ido")
    if yo := own.get("yo"):
        forms["present"][0] = yo
        forms["subjunctive"] = [yo[:-1] + end for end in _ENDINGS["subjunctive"][1].split()]
    if stem := own.get("past"):
        third = "eron" if stem.endswith("j") else "ieron"
        forms["preterite"] = [stem + end for end in ("e", "iste", "o", "imos", "isteis", third)]
        forms["preterite"][2] = re.sub("co$", "zo", forms["preterite"][2])
    forms |= {key: own[key].split() for key in _ENDINGS if key in own}
    forms |= {key: own[key] for key in ("gerund", "participle") if key in own}
    return forms | _derived(lemma, forms, own)


def _derived(lemma, forms, own):
    future = own.get("future", lemma.translate(_PLAIN))
    past, wish = forms["preterite"][5].removesuffix("ron"), forms["subjunctive"]
    pasts = [past + end for end in ("ra", "ras", "ra", "ramos", "rais", "ran")]
    pasts[3] = past[:-1] + past[-1].translate(_ACCENTED) + "ramos"
    command, we = own.get("command", forms["present"][2]), own.get("exhortation", wish[3])
    return {
        "future": [future + end for end in ("é", "ás", "á", "emos", "éis", "án")],
        "conditional": [future + end for end in _ENDINGS["imperfect"][1].split()],
        "past subjunctive": pasts,
        "imperative": [None, command, wish[2], we, lemma[:-1] + "d", wish[5]],
    }


def _irregular(lemma):
    """A verb's listed parts. A key that starts with a hyphen serves compounds too."""
    listed = table("spanish")["verbs"]
    for key in [lemma, *(f"-{lemma[cut:]}" for cut in range(len(lemma)))]:
        if key in listed:
            prefix = lemma.removesuffix(key.lstrip("-"))
            own = {
                name: " ".join(prefix + form for form in forms.split())
                for name, forms in listed[key].items()
            }
            if prefix and (command := listed[key].get("command", "")).endswith("n"):
                own["command"] = prefix + command.translate(_ACCENTED)  # Ten, but mantén.
            return own
    return {}


def _stems(lemma, own):
    plain = lemma[:-2]
    changed = [re.sub(f"{old}(?=([^aeiou]|[gq]u)*$)", new, plain) for old, new in _CHANGES]
    changed += [re.sub("(?<=[aeo])(h?)[iu](?=[^aeiou]+$)", _stressed_hiatus, plain)]
    if not lemma.endswith(("ir", "ír")):
        del changed[2]

    def uses(stem):
        # The plurals are the forms that are least often nouns too.
        ends = ("an", "en")
        return sum(_zipf(_joined(lemma, stem, end)) for end in ends)

    stressed = own.get("stem") or max([plain, *changed], key=uses)
    if lemma.endswith("ir") and re.search("e[^aeiou]+u?$", plain) and "stem" not in own:
        stressed = max([plain, changed[0], changed[2]], key=uses)
    weak = plain
    if lemma.endswith(("ir", "ír")) and stressed.translate(_PLAIN) != plain:
        weak = re.sub("[eo](?=([^aeiou]|[gq]u)*$)", lambda m: "iu"[m[0] == "o"], plain)
    return Stems(plain, stressed, own.get("weak", weak))


def _stressed_hiatus(match):
    return match[0].translate(_ACCENTED)


def _tense(lemma, stems, key):
    endings = _ENDINGS[key]["aei".index(lemma[-2].translate(_PLAIN))].split()
    forms = []
    for is_stressed, ending in zip(_STRESSED, endings, strict=True):
        stem = stems.weak if re.match("[aá]|i[óe]", ending) else stems.plain
        if is_stressed and key in ("present", "subjunctive"):
            stem = stems.stressed
        forms.append(_joined(lemma, stem, ending))
    return forms


def _joined(lemma, stem, ending):
    """A stem and an ending, spelt so that each keeps its sound."""
    if lemma.endswith("ar"):
        rules = [("gu-(?=[eé])", "gü"), ("c-(?=[eé])", "qu"), ("g-(?=[eé])", "gu")]
        rules += [("z-(?=[eé])", "c")]
    else:
        rules = [("(?<=[aeiou])c-(?=[aáo])", "zc"), ("c-(?=[aáo])", "z"), ("g-(?=[aáo])", "j")]
        rules += [("gu-(?=[aáo])", "g"), ("qu-(?=[aáo])", "c"), ("(?<=[ñi])-i(?=[eó])", "")]
        rules += [("(?<=ll)-i(?=[eó])", ""), ("(?<=[aeo])-i(?=[eó])", "y"), ("(?<=[aeo])-i", "í")]
        rules += [("(?<=[^gq]u)-(i(?=[eó])|(?=[aáeo]))", "y")]
    word = f"{stem}-{ending}"
    for pattern, new in rules:
        word = re.sub(pattern, new, word)
    return word.replace("-", "")


def spoken_treebank(path):
    """COSER spells words as they were said, "pa" and "dejao", and has the standard in MISC."""
    for row in read_lines(path):
        cells = row.rstrip("\n").split("\t")
        if len(cells) == 10 and (standard := re.search(r"Ortho=([^|]+)", cells[9])):
            cells[1] = standard[1]
        # Without this, a plain "tú" would be taught as "usted".
        if len(cells) == 10 and cells[1].lower().startswith("usted") and "Polite" not in cells[5]:
            cells[5] = cells[5].replace("Person=2", "Person=2|Polite=Form")
        yield "\t".join(cells)
    yield ""
