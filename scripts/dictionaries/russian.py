"""Russian: the common words of OpenCorpora, as pymorphy3 packs them, under UD's tags."""

import re
from itertools import pairwise

from dictionaries.common import common_words, lines, zipf

from treesay.files import read_lines

_LETTERS = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_RAREST, _RAREST_PARTICIPLE = 2.9, 2.6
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
}
_FEATURES = {
    "Case": "nomn:Nom gent:Gen datv:Dat accs:Acc ablt:Ins loct:Loc",
    "Number": "sing:Sing plur:Plur",
    "Gender": "masc:Masc femn:Fem neut:Neut",
    "Animacy": "anim:Anim inan:Inan",
    "Person": "1per:1 2per:2 3per:3",
    "Tense": "pres:Pres past:Past futr:Fut",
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
gen2 loc2 voct incl Init Orgn Trad"""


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
        for parse in analyser.parse(word)[:2]:
            if parse.is_known and parse.tag.POS in _CLASSES:
                upos = _CLASSES[parse.tag.POS].partition("|")[0]
                lexemes.setdefault((parse.normal_form, upos), parse)
    for (lemma, _), parse in lexemes.items():
        for tags, form in _forms(parse).items():
            # Most writers leave the dots of ё out.
            yield from lines(lemma.replace("ё", "е"), [form.replace("ё", "е")], "", [tags])
            if "ё" in lemma:
                yield from lines(lemma, [form], "", [tags])


def _forms(parse):
    unwanted, forms, is_used = set(_UNWANTED.split()), {}, True
    for form in parse.lexeme:
        grammemes = form.tag.grammemes
        if {"PRTF", "masc", "nomn"} <= grammemes:
            is_used = _is_used(form.word.replace("ё", "е"))
        is_wanted = not grammemes & unwanted and (is_used or form.tag.POS != "PRTF")
        if form.tag.POS in _CLASSES and is_wanted:
            forms.setdefault(tags := _tags(form), form.word)
            # An imperfective verb makes its passive with the reflexive ending.
            if {"VERB", "impf", "tran", "indc"} <= grammemes and not grammemes & {"1per", "2per"}:
                ending = "сь" if form.word[-1] in "аеио" else "ся"
                forms.setdefault(f"{tags}|Voice=Pass", form.word + ending)
        elif "loc2" in grammemes and (tags := _tags(form, "loct")) in forms:
            forms[tags] += f"/{form.word}"  # "О лесе", but "в лесу".
    return forms


def _is_used(participle):
    """A verb has a hundred forms of participles, which are listed only if people write them."""
    forms = (participle, participle[:-2] + "ые", participle[:-2] + "ие")
    return max(zipf(form, "ru") for form in forms) >= _RAREST_PARTICIPLE


def _tags(form, *others):
    grammemes = {*form.tag.grammemes, *others}
    features = dict(_TAGS[tag].split("=") for tag in sorted(grammemes) if tag in _TAGS)
    if "excl" in grammemes:
        features["Person"] = "2"
    if "actv" in grammemes and form.word.endswith("ся"):
        features["Voice"] = "Mid"
    return "|".join([_CLASSES[form.tag.POS], *(f"{name}={v}" for name, v in features.items())])
