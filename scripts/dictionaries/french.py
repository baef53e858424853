"""French: the lexicon of pyrealb, and the spoken treebanks with their features in FEATS."""

import json
import re
from importlib.resources import files

from dictionaries.common import AGREEMENTS, PERSONS, line, lines, nominals, zipf

from treesay.files import read_lines

_TENSES = {
    "p": "Mood=Ind|Tense=Pres",
    "i": "Mood=Ind|Tense=Imp",
    "f": "Mood=Ind|Tense=Fut",
    "ps": "Mood=Ind|Tense=Past",
    "c": "Mood=Cnd|Tense=Pres",
    "s": "Mood=Sub|Tense=Pres",
    "si": "Mood=Sub|Tense=Imp",
    "ip": "Mood=Imp|Tense=Pres",
}
_GENDERS, _NUMBERS = {"m": "Masc", "f": "Fem"}, {"s": "Sing", "p": "Plur"}
_FEMININES = [("er", "ère"), ("eur", "euse"), ("teur", "trice"), ("en", "enne"), ("ois", "oise")]
_RAREST = 1.0


def lexicon():
    words, rules = (
        json.loads((files("pyrealb") / f"data/{name}-fr.json").read_text(encoding="utf-8"))
        for name in ("lexicon", "rules")
    )
    for lemma, entry in words.items():
        # It writes "coeur" for "cœur", and treebanks have both.
        spellings = [lemma, *[lemma.replace("oe", "œ")] * bool(re.search("oe[iu]", lemma))]
        if max(zipf(part, "fr") for word in spellings for part in word.split("-")) < _RAREST:
            continue
        for found in _entry(lemma, entry, rules):
            yield found
            if len(spellings) > 1:
                yield found.replace("oe", "œ")


def lefff(path):
    """The nouns and adjectives that pyrealb lacks, and the feminines of those that it has."""

    def key(row):
        return row.split("\t")[0], "NOUN" in row, "Gender=Fem" in row

    known = set(map(key, lexicon()))
    known |= {(lemma, is_noun, False) for lemma, is_noun, _ in known}
    for row in nominals(path, "fr"):
        lemma, form, _ = row.split("\t")
        # A feminine that is spelt the same would put a known noun's gender in doubt.
        is_doubling = (*key(row)[:2], False) in known and form in (lemma, lemma + "s")
        if key(row) not in known and not is_doubling:
            yield row


def _entry(lemma, entry, rules):
    if "V" in entry and (table := rules["conjugation"].get(entry["V"]["tab"])):
        yield from _verb(lemma, lemma.removesuffix(table["ending"]), table["t"])
    if "N" in entry:
        yield from _noun(lemma, entry["N"].get("g"), _declined(lemma, entry["N"], rules))
    if "A" in entry:
        for (gender, number), form in _declined(lemma, entry["A"], rules).items():
            yield line(lemma, form, "ADJ", f"Gender={gender}|Number={number}")


def _verb(lemma, stem, endings):
    def forms(key):
        own = endings.get(key)
        return [None if e is None else stem + e for e in (own if isinstance(own, list) else [own])]

    for key, tense in _TENSES.items():
        if endings.get(key):
            yield from lines(lemma, forms(key), "VERB", PERSONS, tense, "VerbForm=Fin")
    # Two tables misplace an accent: "pésé", "révelé".
    if participle := lemma[:-2] + "é" if lemma.endswith("er") else forms("pp")[0]:
        yield from lines(
            lemma, _agreeing(participle), "VERB", AGREEMENTS, "Tense=Past|VerbForm=Part"
        )
    yield from lines(lemma, forms("pr"), "VERB", ["Tense=Pres|VerbForm=Part"])
    yield line(lemma, lemma, "VERB", "VerbForm=Inf")


def _agreeing(participle):
    """By rule, since some of the lexicon's tables have these out of order."""
    stem = (
        re.sub("ous$", "out", participle).replace("û", "u")
        if participle[-1] in "sû"
        else participle
    )
    plural = participle if participle.endswith("s") else stem + "s"
    return [participle, stem + "e", plural, stem + "es"]


def _declined(lemma, entry, rules):
    table = rules["declension"].get(entry["tab"], {"ending": "", "declension": []})
    stem, forms = lemma.removesuffix(table["ending"]), {}
    for row in table["declension"]:
        for gender in _GENDERS if row.get("g", "x") == "x" else row["g"]:
            for number in _NUMBERS if row.get("n", "x") == "x" else row["n"]:
                forms.setdefault((_GENDERS[gender], _NUMBERS[number]), stem + row["val"])
    return forms


def _noun(lemma, own, forms):
    """A feminine such as "actrice" is its own lemma in some treebanks, and not in others."""
    if own in _GENDERS:
        # The entry's gender is right more often than that of its table.
        kept = {key: form for key, form in forms.items() if key[0] == _GENDERS[own]} or forms
        forms = {(_GENDERS[own], number): form for (_, number), form in kept.items()}
    if (
        own in _GENDERS
        and lemma.endswith("eur")
        and forms.get(("Fem", "Sing"), "").endswith("euse")
    ):
        forms = {("Masc", "Sing"): lemma, ("Masc", "Plur"): lemma + "s"} | forms
    if own == "m" and (woman := _feminine(lemma)):
        yield from lines(lemma, [woman, woman + "s"], "NOUN", AGREEMENTS[1::2])
    for (gender, number), form in forms.items():
        for name in dict.fromkeys([lemma, forms.get((gender, "Sing"), lemma)]):
            yield line(name, form, "NOUN", f"Gender={gender}|Number={number}")


def _feminine(lemma):
    """The lexicon has "infirmier" and "infirmière" as two words."""
    forms = [lemma.removesuffix(old) + new for old, new in _FEMININES if lemma.endswith(old)]
    return max(
        (form for form in forms if zipf(form, "fr")), key=lambda f: zipf(f, "fr"), default=""
    )


def spoken_treebank(path):
    """These have in MISC, as Number[ctxt]=Plur, what is written and cannot be heard."""
    for row in read_lines(path):
        cells = row.rstrip("\n").split("\t")
        if len(cells) == 10:
            unheard = re.findall(r"(Gender|Number|Tense)\[(?:lex|ctxt|denom)\]=(\w+)", cells[9])
            heard = [item.split("=") for item in cells[5].split("|") if "=" in item]
            features = {name: value for name, value in unheard + heard if value != "Unknown"}
            items = (f"{name}={value}" for name, value in features.items())
            cells[5] = "|".join(sorted(items, key=str.lower)) or "_"
        yield "\t".join(cells)
    yield ""
