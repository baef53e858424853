"""Portuguese verbs, by rule and by the list of portuguese.toml, in the spelling of 1990.

As for Spanish, word frequencies tell which words exist, and which of the possible forms each has.
"""

import re

from dictionaries.common import AGREEMENTS, PERSONS, common_words, line, lines, table, zipf

_LETTERS = "abcdefghijklmnopqrstuvwxyzáàâãçéêíóôõú"
_RAREST_VERB = 1.2
_PLAIN = str.maketrans("áâéêíóôú", "aaeeioou")
_ENDINGS = {
    "present": ["o as a amos ais am", "o es e emos eis em", "o es e imos is em"],
    "subjunctive": ["e es e emos eis em", *["a as a amos ais am"] * 2],
    "imperfect": ["ava avas ava ávamos áveis avam", *["ia ias ia íamos íeis iam"] * 2],
    "preterite": [
        "ei aste ou amos astes aram",
        "i este eu emos estes eram",
        "i iste iu imos istes iram",
    ],
}
_TENSES = {
    "present": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "subjunctive": "Mood=Sub|Tense=Pres|VerbForm=Fin",
    "imperfect": "Mood=Ind|Tense=Imp|VerbForm=Fin",
    "preterite": "Mood=Ind|Tense=Past|VerbForm=Fin",
    "pluperfect": "Mood=Ind|Tense=Pqp|VerbForm=Fin",
    "future": "Mood=Ind|Tense=Fut|VerbForm=Fin",
    "conditional": "Mood=Cnd|VerbForm=Fin",
    "past subjunctive": "Mood=Sub|Tense=Imp|VerbForm=Fin",
    "future subjunctive": "Mood=Sub|Tense=Fut|VerbForm=Fin",
    "imperative": "Mood=Imp|VerbForm=Fin",
    "infinitive": "VerbForm=Inf",
}
_SPELLINGS = {
    "ar": [("c-(?=e)", "qu"), ("g-(?=e)", "gu"), ("ç-(?=e)", "c"), ("e-(?=(o|[ae][sm]?)$)", "ei")],
    "other": [
        *[("c-(?=[ao])", "ç"), ("g-(?=[ao])", "j"), ("gu-(?=[ao])", "g"), ("(?<=uz)-e$", "")],
        *[("(?<=[aou])(?<![gq]u)-e(?=s?$)", "i"), ("(?<=[aou])(?<![gq]u)-i(?!u|r$|ndo)", "í")],
        *[("(?<=a)-(?=[ao])", "i")],
    ],
}


def _zipf(word):
    return zipf(word, "pt")


def verbs():
    for lemma in common_words("pt", _LETTERS, _RAREST_VERB):
        if not re.fullmatch(r"ir|pôr|.+por|[^áâéêíóôú]+[aei]r", lemma):
            continue
        forms = conjugated(lemma)
        participles = forms["participle"].split("/")
        if _zipf(forms["gerund"]) and (_zipf(participles[0]) or _zipf(forms["present"][5])):
            for key, tense in _TENSES.items():
                yield from lines(lemma, forms[key], "VERB", PERSONS, tense)
            for participle in participles:
                yield from lines(
                    lemma,
                    _agreeing(participle),
                    "VERB",
                    AGREEMENTS,
                    "VerbForm=Part",
                )
                yield line(lemma, participle, "VERB", "VerbForm=Part")
            yield line(lemma, forms["gerund"], "VERB", "VerbForm=Ger")
            yield line(lemma, lemma, "VERB", "VerbForm=Inf")


def _agreeing(participle):
    feminine = re.sub("o$", "a", participle)
    return [participle, feminine, participle + "s", feminine + "s"]


def conjugated(lemma):
    """Every tense's six forms, the gerund and the participle."""
    own, stem, kind = _irregular(lemma), lemma[:-2], {"a": 0, "i": 2}.get(lemma[-2], 1)
    forms = {
        key: [_joined(lemma, stem, ending) for ending in endings[kind].split()]
        for key, endings in _ENDINGS.items()
    }
    forms["gerund"] = lemma[:-1].translate(_PLAIN) + "ndo"
    forms["participle"] = _joined(lemma, stem, "ido" if kind else "ado")
    if kind and (first := own.get("first") or _first_person(lemma)):
        forms["present"][0] = first
        forms["subjunctive"] = [first[:-1] + end for end in _ENDINGS["subjunctive"][1].split()]
    forms |= {key: own[key].split() for key in _ENDINGS if key in own}
    return forms | _derived(lemma, forms, own) | {k: own[k] for k in ("participle",) if k in own}


def _first_person(lemma):
    """Sentir has sinto, and dormir has durmo."""
    raised = re.sub("[eo](?=([^aeiou]|gu)+ir$)", lambda m: "iu"[m[0] == "o"], lemma)
    return _joined(lemma, raised[:-2], "o") if lemma.endswith("ir") and raised != lemma else ""


def _derived(lemma, forms, own):
    infinitive, wish = lemma.translate(_PLAIN), forms["subjunctive"]
    future, past = own.get("future", infinitive), forms["preterite"][5].removesuffix("ram")
    marks = {"a": "á", "e": "é" if "preterite" in own else "ê", "i": "í", "o": "ô"}
    stressed = past[:-1] + marks.get(past[-1], past[-1])

    def of_the_past(endings):
        return [(stressed if n in (3, 4) else past) + end for n, end in enumerate(endings.split())]

    def personal(stem):
        plain = stem.translate(_PLAIN)
        return [
            plain + "r",
            stem + "res",
            plain + "r",
            plain + "rmos",
            plain + "rdes",
            stem + "rem",
        ]

    hiatus = past if past.endswith("í") else infinitive[:-1]
    return {
        "future": [future + end for end in ("ei", "ás", "á", "emos", "eis", "ão")],
        "conditional": [future + end for end in _ENDINGS["imperfect"][1].split()],
        "pluperfect": of_the_past("ra ras ra ramos reis ram"),
        "past subjunctive": of_the_past("sse sses sse ssemos sseis ssem"),
        "future subjunctive": personal(past),
        "infinitive": [lemma if form == infinitive else form for form in personal(hiatus)],
        "imperative": [None, forms["present"][2], wish[2], wish[3], None, wish[5]],
    }


def _irregular(lemma):
    """A verb's listed parts. A key that starts with a hyphen serves compounds too."""
    listed = table("portuguese")["verbs"]
    name = "por" if lemma == "pôr" else lemma
    for key in [name, *(f"-{name[cut:]}" for cut in range(len(name)))]:
        prefix = name.removesuffix(key.lstrip("-"))
        prefixes = listed.get(key, {}).get("prefixes")
        if key in listed and (not prefix or not prefixes or prefix in prefixes.split()):
            own = {k: re.sub(r"(?<!\w)(?=\w)", prefix, forms) for k, forms in listed[key].items()}
            if prefix and "present" in own:  # Tem, but mantém.
                own["present"] = re.sub(r"(?<=[tv])e(?=(m|ns) )", "é", own["present"])
            return own
    return {}


def _joined(lemma, stem, ending):
    """A stem and an ending, spelt so that each keeps its sound."""
    word = f"{stem}-{ending}"
    for pattern, new in _SPELLINGS["ar" if lemma.endswith("ar") else "other"]:
        word = re.sub(pattern, new, word)
    return word.replace("-", "")
