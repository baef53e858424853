"""A noun or a name by itself: its gender, number and animacy, and the word that inflects."""

import re

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated

# Symbols have no plural, and nor has what ends in no letter.
_SYMBOL = re.compile(r"[kKMGT]i?(B|b|Hz|W|Wh)|[kcm]?[gml]|mph|rpm|ms|min|h|kcal|dpi|px|.*[\W\d]")


def _parts(speaker: Speaker, node: Stated) -> tuple[str, list[str]]:
    """A lemma up to the word that inflects, and the words after that: *bottle*, *of wine*."""
    tokens, phrasing = node.lemma.split(), speaker.phrasing
    if len(tokens) == 1 or node.is_verbatim or speaker.words.has("invariable", node.lemma):
        return node.lemma, []
    links = (n for n, token in enumerate(tokens[1:-1], 1) if speaker.is_preposition(token))
    end = 1 if phrasing.noun_modifier in ("follows", "genitive") else next(links, len(tokens))
    return " ".join(tokens[:end]), tokens[end:]


def _head(speaker: Speaker, node: Stated) -> str:
    return node.lemma.split()[0] if node.is_verbatim else _parts(speaker, node)[0].split()[-1]


def is_person(speaker: Speaker, node: Stated) -> bool:
    """A name is taken for a person's, unless it has a determiner."""
    if "Animacy" in node.feats:
        return node.feats["Animacy"] == "Hum"
    if node.upos != "NOUN":
        return node.upos == "PROPN" and not node.below("DET")
    lemma = _head(speaker, node)
    is_listed = any(speaker.words.has(name, lemma) for name in ("persons", "males", "females"))
    is_paired = lemma.lower() in speaker.grammar.gender_pairs
    return is_listed or is_paired or speaker.morphology.animacy(lemma) == "Anim"


def gender_of(speaker: Speaker, node: Stated) -> str:
    """The gender that other words agree with, or nothing if the language has none."""
    if not speaker.grammar.genders:
        return ""
    gender = node.feats.get("Gender") or _shown_gender(speaker, node)
    if not gender and node.upos != "X":
        gender = speaker.morphology.gender(_head(speaker, node), node.upos)
    return speaker.phrasing.gender(gender or "Masc")


def _shown_gender(speaker: Speaker, node: Stated) -> str:
    """*La policía*: the form of a determiner chooses among the genders that a word may have."""
    shown = {gender for o in node.below("DET") for gender in speaker.genders_shown(o.lemma)}
    if len(shown) != 1:
        return ""
    (gender,), lemma = shown, _head(speaker, node)
    # A determiner is commonly named by its first form, which so says nothing of a noun.
    if node.upos != "NOUN" or gender in ("Masc", "Com"):
        return gender * (node.upos != "NOUN")
    spelt = [e.tag for e in speaker.morphology.paradigm(lemma) if e.form == lemma.lower()]
    is_attested = any(tag.upos == "NOUN" and f"Gender={gender}" in tag.feats for tag in spelt)
    is_either = speaker.phrasing.head_first and is_person(speaker, node) and lemma[-1] in "ae"
    return gender * (is_attested or is_either or not spelt)


def _animacy(speaker: Speaker, node: Stated, use: Use) -> str:
    """A name behind *в* or *на* is taken for a place."""
    if not speaker.phrasing.animacy:
        return ""
    if "Animacy" in node.feats:
        return "Anim" if node.feats["Animacy"] == "Hum" else "Inan"
    is_name = node.upos == "PROPN" and not speaker.words.has("spans", use.link)
    known = speaker.morphology.animacy(_head(speaker, node), node.upos)
    return known or ("Anim" if is_name else "Inan")


def head_phrase(speaker: Speaker, node: Stated, use: Use, plural: bool, counted: bool) -> Phrase:
    number = "Plur" if plural else "Sing"
    concord = Concord(gender_of(speaker, node), number, "3", _animacy(speaker, node, use))
    lemma, rest = _parts(speaker, node)
    top = speaker.word(node, lemma, Case=(use.case or "Nom") * speaker.grammar.cases)
    top.feats |= concord.features("Gender", "Number", "Animacy")
    phrase = Phrase(top, [top], concord, is_person=is_person(speaker, node))
    if node.is_verbatim:
        return _name(speaker, phrase, use)
    speaker.check_word(node)
    is_words = all(map(str.isalpha, node.lemma.split()))
    if rest and is_words and speaker.grammar.cases and not speaker.morphology.knows(lemma, "NOUN"):
        raise TreeError(f"{shorten(node.lemma)} is a phrase", "give its adjective as a modifier")
    top.form = _fixed_form(speaker, node, top, use, counted)
    phrase.words += _rest(speaker, rest, top)
    return phrase


def _fixed_form(speaker: Speaker, node: Stated, top: Word, use: Use, counted: bool) -> str:
    """The form of a noun that needs no inflecting."""
    words, lemma, case = speaker.words, top.lemma, top.feats.get("Case", "")
    is_singular = top.feats["Number"] == "Sing"
    is_unit = words.has("invariable", lemma) and (counted or not speaker.grammar.genders)
    is_cited = is_singular and not case and "Gender" not in node.feats
    if is_unit or is_cited or _SYMBOL.fullmatch(lemma):
        return lemma
    if speaker.is_plural(lemma) and (case == "Nom" or (speaker.phrasing.tabled and case != "Dat")):
        return lemma
    is_local = case == "Loc" and is_singular and words.has("spans", use.link)
    return words.get("locatives", lemma) * is_local


def _rest(speaker: Speaker, tokens: list[str], top: Word) -> list[Word]:
    """Up to a preposition, the later words of a Romance lemma agree: *cartes bancaires*."""
    words, is_agreeing = list[Word](), speaker.phrasing.head_first and not top.form
    for token in tokens:
        is_agreeing &= token.isalpha() and token.islower() and len(token) > 3
        is_agreeing &= not speaker.is_preposition(token)
        word = Word(lemma=token, upos="NOUN", feats=dict(top.feats), head=top, relation="flat")
        words.append(word if is_agreeing else speaker.keep(word))
    return words


def _name(speaker: Speaker, phrase: Phrase, use: Use) -> Phrase:
    """It keeps its spelling, but for a Russian ending and the article of *au Havre*."""
    top, phrasing = phrase.top, speaker.phrasing
    is_oblique = top.upos == "PROPN" and top.feats.get("Case", "Nom") != "Nom"
    tokens = top.lemma.split() if is_oblique else []
    declined = [phrasing.declines_name(token, phrase.concord.gender) for token in tokens]
    if any(declined):
        top.lemma, *others = tokens
        for token in others:
            own = dict(top.feats)
            phrase.words.append(
                Word(lemma=token, upos="PROPN", feats=own, head=top, relation="flat")
            )
        for word in [word for word, does in zip(phrase.words, declined, strict=True) if not does]:
            speaker.keep(word)
        return phrase
    if top.upos == "PROPN":
        article, top.lemma = phrasing.name_article(top.lemma, use.link, phrase.is_person)
        phrase.words[:0] = speaker.added(article, "DET", top, "det")
    speaker.keep(top)
    return phrase
