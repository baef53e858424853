"""A noun or a name, with its determiner, count, owner and modifiers."""

import re

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.phrases import determiners as det
from treesay.grammar.phrases.modifiers import Modifiers
from treesay.grammar.phrases.numerals import Count, count_words, read_count
from treesay.grammar.phrases.owners import determined
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_count, is_owner

# Symbols have no plural, and nor has what is no word.
_SYMBOL = re.compile(r"[kKMGT]i?(B|b|Hz|W|Wh)|[kcm]?[gml]|mph|rpm|ms|min|h|kcal|dpi|px|.*[\W\d]")


def noun_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    determiners = node.take(lambda other: other.upos == "DET")
    if "Definite" in node.feats and not determiners:
        word = det.the(speaker, det.DEFINITE if node.feats["Definite"] == "Def" else det.INDEFINITE)
        determiners = [Stated(word, "DET")] if word else []
    _take_gender(speaker, node, determiners)
    count = _count(speaker, node, determiners)
    phrase = bare_noun(speaker, node, use, is_plural(speaker, node, determiners, count), count)
    if count:
        determiners = [d for d in determiners if not det.is_article(speaker, d, det.INDEFINITE)]
    if use.link and use.link.split()[-1] == speaker.words.said("swallowing"):
        determiners = [d for d in determiners if not _is_swallowed(speaker, d, phrase)]
    owner = node.take_one(is_owner)
    modifiers = Modifiers(speaker, node, phrase, use, determiners)
    numeral = count_words(speaker, count, phrase, use) if count else []
    first, of_owner = determined(speaker, phrase, determiners, owner, use)
    phrase.words = modifiers.around(first, numeral, phrase.words, of_owner)
    _set_definiteness(speaker, phrase, first)
    return phrase


def _take_gender(speaker: Speaker, node: Stated, determiners: list[Stated]) -> None:
    """*La policía*: a feminine determiner chooses among the genders that a noun may have."""
    paradigms = [
        (other.lemma.lower(), speaker.phrasing.paradigm(other.lemma)) for other in determiners
    ]
    if "Gender" in node.feats or not any(
        len(p) == 4 and w in p[1::2] and w not in p[::2] for w, p in paradigms
    ):
        return
    spelt = [e for e in speaker.morphology.paradigm(node.lemma) if e.form == node.lemma.lower()]
    is_feminine = any(e.tag.upos == "NOUN" and "Gender=Fem" in e.tag.feats for e in spelt)
    is_either = is_person(speaker, node) and node.lemma.endswith(("a", "e"))
    if is_feminine or is_either or not spelt:
        node.feats["Gender"] = "Fem"


def _count(speaker: Speaker, node: Stated, determiners: list[Stated]) -> Count | None:
    """A Russian word such as *несколько* governs its noun as a numeral does."""
    for other in [d for d in determiners if speaker.words.has("counting", d.lemma)]:
        determiners.remove(other)
        node.dependents.append(Stated(other.lemma, "NUM", {}, "A1INV", row=other.row))
    count = node.take_one(is_count)
    return read_count(speaker, count) if count else None


def is_plural(
    speaker: Speaker, node: Stated, determiners: list[Stated], count: Count | None
) -> bool:
    """As the count says; or else as stated, or by a determiner such as *these*, or by the noun."""
    if count:
        if node.feats.get("Number") == "Plur" and not count.is_plural:
            cause = f"{shorten(node.lemma)} is to be plural, but its count takes a singular"
            raise TreeError(cause, "leave plural out")
        return count.is_plural
    if "Number" in node.feats:
        return node.feats["Number"] == "Plur"
    is_said = any(det.is_plural(speaker, other.lemma) for other in determiners)
    return is_said or speaker.is_plural(node.lemma)


def _is_swallowed(speaker: Speaker, node: Stated, noun: Phrase) -> bool:
    """French *de* takes the place of *des* and *du*."""
    is_partitive = speaker.phrasing.paradigm(node.lemma)[:1] == [speaker.words.said("partitive")]
    is_indefinite = det.is_article(speaker, node, det.INDEFINITE)
    return is_partitive or (is_indefinite and noun.concord.number == "Plur")


def is_person(speaker: Speaker, node: Stated) -> bool:
    if "Animacy" in node.feats:
        return node.feats["Animacy"] == "Hum"
    lemma = _head(speaker, node)[1]
    is_listed = any(speaker.words.has(name, lemma) for name in ("persons", "males", "females"))
    is_listed |= lemma.lower() in speaker.grammar.gender_pairs
    if node.upos == "PROPN":
        return not speaker.words.has("places", node.lemma) and not node.below("DET")
    return is_listed or (node.upos == "NOUN" and speaker.morphology.animacy(lemma) == "Anim")


def gender_of(speaker: Speaker, node: Stated) -> str:
    """The gender that other words agree with, or nothing if the language has none."""
    if not speaker.grammar.genders:
        return ""
    lemma = _head(speaker, node)[1] if node.upos == "NOUN" else node.lemma.split()[0]
    gender = node.feats.get("Gender") or speaker.words.get("genders", lemma)
    if not gender and node.upos != "X":
        gender = speaker.morphology.gender(lemma, node.upos)
    if speaker.words.said("common gender"):
        return "Neut" if gender == "Neut" else "Com"
    return gender or "Masc"


def _head(speaker: Speaker, node: Stated) -> tuple[list[str], str, list[str]]:
    """A lemma's words before its head, the head, and those after it: *bottle of wine*."""
    tokens = node.lemma.split()
    if node.is_verbatim or speaker.words.has("invariable", node.lemma):
        return [], node.lemma, []
    is_link = speaker.words.is_function_word
    place = next((n for n, w in enumerate(tokens[1:-1]) if is_link("link", w)), len(tokens) - 1)
    if speaker.phrasing.head_first or speaker.phrasing.declines_names:
        place = 0
    return tokens[:place], tokens[place], tokens[place + 1 :]


def bare_noun(
    speaker: Speaker, node: Stated, use: Use, plural: bool, count: Count | None
) -> Phrase:
    words, cases = speaker.words, speaker.grammar.cases
    before, lemma, after = _head(speaker, node)
    gender, number, human = (
        gender_of(speaker, node),
        "Plur" if plural else "Sing",
        is_person(speaker, node),
    )
    animacy = _animacy(speaker, node, lemma, use) if speaker.phrasing.declines_names else ""
    case = (use.case or "Nom") * cases
    top = speaker.word(node, lemma, Gender=gender, Number=number, Case=case, Animacy=animacy)
    phrase = Phrase(top, [top], Concord(gender, number, "3", animacy), is_person=human)
    if node.is_verbatim:
        return _name(speaker, node, phrase, use)
    speaker.check_word(node)
    if after and cases and speaker.morphology.knows(lemma, "ADJ"):
        raise TreeError(f"{shorten(node.lemma)} is a phrase", "give its adjective as a modifier")
    is_unit = _SYMBOL.fullmatch(lemma) or (
        words.has("invariable", lemma) and (count or (not cases and not gender))
    )
    is_as_given = not cases and not plural and "Gender" not in node.feats
    if is_unit or is_as_given or (speaker.is_plural(lemma) and case in ("", "Nom")):
        top.form = lemma
    elif case == "Loc" and not plural and use.link in words.said("spans").split():
        top.form = words.get("locatives", lemma)
    if before:
        top.lemma, top.form = (
            " ".join([*before, lemma]),
            " ".join([*before, top.form]) * bool(top.form),
        )
    phrase.words += _rest(speaker, after, top)
    return phrase


def _rest(speaker: Speaker, tokens: list[str], top: Word) -> list[Word]:
    """Up to a preposition, the later words of a Romance lemma agree: *cartes bancaires*."""
    words: list[Word] = []
    is_agreeing = speaker.phrasing.head_first and not top.form
    for token in tokens:
        is_agreeing &= token.isalpha() and token.islower()
        is_agreeing &= not speaker.words.is_function_word("link", token)
        is_agreeing &= not speaker.morphology.knows(token, "ADP") and len(token) > 3
        word = Word(lemma=token, upos="NOUN", feats=dict(top.feats), head=top, relation="flat")
        words.append(word if is_agreeing else speaker.keep(word))
    return words


def _animacy(speaker: Speaker, node: Stated, lemma: str, use: Use) -> str:
    """A name behind *в* or *на* is taken for a place."""
    if "Animacy" in node.feats:
        return "Anim" if node.feats["Animacy"] == "Hum" else "Inan"
    is_name = node.upos == "PROPN" and use.link not in speaker.words.said("spans").split()
    return speaker.morphology.animacy(lemma, node.upos) or ("Anim" if is_name else "Inan")


def _name(speaker: Speaker, node: Stated, phrase: Phrase, use: Use) -> Phrase:
    """It keeps its spelling, but for a Russian ending and the article of *au Havre*."""
    top, (first, *others) = phrase.top, node.lemma.split()
    if node.upos == "PROPN" and speaker.phrasing.declines_names and top.feats["Case"] != "Nom":
        top.lemma = first
        phrase.words += [Word(lemma=w, upos="PROPN", head=top, relation="flat") for w in others]
        for word in phrase.words:
            word.feats = dict(top.feats)
            is_man = top.feats["Gender"] == "Masc"
            ending = "[бвгджзйклмнпрстфхцчшщьая]" if is_man else "[ая]|ь" if word is top else "[ая]"
            if not re.fullmatch(f"[А-ЯЁ][а-яё-]+[А-ЯЁа-яё]*({ending})(?<![А-Я]{{2}})", word.lemma):
                speaker.keep(word)
        return phrase
    is_place = not phrase.is_person or speaker.words.has("fused_names", " ".join(others))
    is_fused = use.link.split()[-1:] in (["à"], ["de"]) and first in ("Le", "Les") and is_place
    if is_fused and others and node.upos == "PROPN" and speaker.words.listed("fused_names"):
        top.lemma = " ".join(others)
        phrase.words[:0] = speaker.added(first.lower(), "DET", top, "det")
    speaker.keep(top)
    return phrase


def _set_definiteness(speaker: Speaker, noun: Phrase, determiners: list[Word]) -> None:
    """A Dutch adjective has no ending before an indefinite neuter."""
    if speaker.words.said("common gender"):
        is_definite = any(not speaker.words.has("indefinite", w.lemma) for w in determiners)
        feats = noun.concord.features("Gender", "Number")
        feats = {"Number": "Plur"} if feats["Number"] == "Plur" else feats
        for word in noun.words:
            first = word.head if word.relation == "conj" and word.head else word
            if word.upos == "ADJ" and first.head is noun.top:
                word.feats |= feats | {"Definite": "Def" if is_definite else "Ind"}
