"""Russian: the common words of OpenCorpora, as pymorphy3 packs them, under UD's tags."""

import re
from functools import cache
from itertools import pairwise

from dictionaries.common import common_words, line

from treesay.files import read_lines

_LETTERS = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_RAREST = 1.7
_CLASSES = {
    "NOUN": "NOUN",
    "ADJF": "ADJ|Degree=Pos",
    "ADJS": "ADJ|Degree=Pos|Variant=Short",
    "COMP": "ADJ|Degree=Cmp",
    "VERB": "VERB|VerbForm=Fin",
    "INFN": "VERB|VerbForm=Inf",
    "GRND": "VERB|VerbForm=Conv",
    "PRTF": "VERB|VerbForm=Part",
    "PRTS": "VERB|Variant=Short|VerbForm=Part",
    "NUMR": "NUM",
    "NPRO": "PRON",
}
_FEATURES = {
    "Case": "nomn:Nom gent:Gen datv:Dat accs:Acc ablt:Ins loct:Loc",
    "Number": "sing:Sing plur:Plur",
    "Gender": "masc:Masc femn:Fem neut:Neut",
    "Animacy": "anim:Anim inan:Inan",
    "Person": "1per:1 2per:2 3per:3",
    # A perfective's present is its future.
    "Tense": "pres:Pres past:Past futr:Fut,Pres",
    "Mood": "indc:Ind impr:Imp",
    "Voice": "actv:Act pssv:Pass",
}
_TAGS = {
    tag: f"{name}={value}"
    for name, pairs in _FEATURES.items()
    for tag, value in (pair.split(":") for pair in pairs.split())
}
# Forms that are rare, informal or another word's.
_UNWANTED = """Abbr Arch Cmp2 Dist Erro Infr Slng Supr V-be V-bi V-ej V-en V-ey V-ie V-oy V-sh acc2
gen2 voct incl Init Trad Af-p"""
_NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn"}
_ORDINALS = "десятый первый второй третий четвертый пятый шестой седьмой восьмой девятый"


def treebank(path):
    """GSD's quotation marks are in a notation of its own, and Taiga lost spaces before dashes."""
    rows = [row.rstrip("\n") for row in read_lines(path)]
    for row, following in pairwise([*rows, ""]):
        if "\t—\t" in following and not row.startswith("#"):
            row = re.sub(r"\tSpaceAfter=No$", "\t_", row)
        yield row.replace("``", "«").replace("&#39;&#39;", "»").replace("&#39;", "'")
    yield ""


def opencorpora():
    from pymorphy3 import MorphAnalyzer

    analyser, lexemes = MorphAnalyzer(), {}
    for word in common_words("ru", _LETTERS, _RAREST):
        for parse in analyser.parse(word)[:3]:
            if parse.is_known and parse.tag.POS in _CLASSES and "Abbr" not in parse.tag:
                kind = "Surn" in parse.tag, parse.tag.gender if parse.tag.POS == "NOUN" else ""
                lexemes.setdefault((parse.normal_form, _class(parse.tag)[:4], *kind), parse)
    for (lemma, *_), parse in lexemes.items():
        forms = _forms(parse)
        # A woman's surname is its own lemma in some treebanks.
        her = forms.get("PROPN|Animacy=Anim|Case=Nom|Gender=Fem|Number=Sing")
        for tags, form in forms.items():
            for name in dict.fromkeys([lemma, her if her and "Fem" in tags else lemma]):
                # Most writers leave the dots of ё out.
                yield line(name.replace("ё", "е"), form.replace("ё", "е"), tags)
                yield from [line(name, form, tags)] * ("ё" in name)
    for digit, word in enumerate(_ORDINALS.split()):
        parse = next(parse for parse in analyser.parse(word) if parse.tag.POS == "ADJF")
        for tags, form in _forms(parse).items():
            ending = form[-2:] if form.endswith(("го", "му", "ми")) else form[-1]
            yield line(f"{digit}-й", f"{digit}-{ending}", tags)


def _class(tag):
    return "PROPN" if tag.POS == "NOUN" and tag.grammemes & _NAMES else _CLASSES[tag.POS]


def _forms(parse):
    unwanted, forms = set(_UNWANTED.split()), {}
    for form in parse.lexeme:
        grammemes = form.tag.grammemes
        if form.tag.POS in _CLASSES and not grammemes & unwanted:
            forms.setdefault(tags := _tags_of(form.tag), form.word)
            # An imperfective verb makes its passive with the reflexive ending.
            if {"VERB", "impf", "tran", "indc"} <= grammemes and not grammemes & {"1per", "2per"}:
                ending = "сь" if form.word[-1] in "аеио" else "ся"
                forms.setdefault(f"{tags}|Voice=Pass", form.word + ending)
    return forms


@cache
def _tags_of(tag):
    grammemes = tag.grammemes
    features = dict(_TAGS[name].split("=") for name in sorted(grammemes) if name in _TAGS)
    if "excl" in grammemes:
        features["Person"] = "2"
    if "loc2" in grammemes:
        features |= {"Case": "Loc", "Variant": "Place"}
    if tag.POS == "INFN":
        features["Aspect"] = "Perf" if "perf" in grammemes else "Imp"
    if features.get("Voice") == "Act":
        features["Voice"] = "Act,Mid"
    return "|".join([_class(tag), *sorted(f"{name}={v}" for name, v in features.items())])
