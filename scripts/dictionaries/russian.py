"""Russian: the common words of OpenCorpora, as pymorphy3 packs them, under UD's tags."""

from dictionaries.common import common_words, line, zipf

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
# Forms that are rare, informal or another word's, and names, whose forms the guesser finds.
_UNWANTED = """Abbr Arch Cmp2 Dist Erro Infr Slng Supr V-be V-bi V-ej V-en V-ey V-ie V-oy V-sh acc2
gen2 loc2 voct incl Init Name Surn Patr Orgn Trad"""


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
            yield line(lemma.replace("ё", "е"), form.replace("ё", "е"), tags)
            if "ё" in lemma:
                yield line(lemma, form, tags)


def _forms(parse):
    unwanted, forms, is_used = set(_UNWANTED.split()), {}, True
    for form in parse.lexeme:
        grammemes = form.tag.grammemes
        if {"PRTF", "masc", "nomn"} <= grammemes:
            stem = form.word[:-2].replace("ё", "е")
            is_used = max(zipf(stem + e, "ru") for e in ("ые", "ие", "")) >= _RAREST_PARTICIPLE
            is_used = is_used or zipf(form.word.replace("ё", "е"), "ru") >= _RAREST_PARTICIPLE
        if form.tag.POS in _CLASSES and not grammemes & unwanted:
            features = sorted(_TAGS[tag] for tag in grammemes if tag in _TAGS)
            features += ["Person=2"] * ("excl" in grammemes)
            if is_used or form.tag.POS != "PRTF":
                forms.setdefault("|".join([_CLASSES[form.tag.POS], *features]), form.word)
    return forms
