"""Numerals that agree: counts and ordinals, in digits or in words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word
from treesay.grammar.phrases import cldr
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use, form_of
from treesay.grammar.phrases.stated import Stated
from treesay.trees.stating import PLAIN_NUMBER

_GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}
_CASES = {"Gen": "genitive", "Dat": "dative", "Acc": "accusative", "Loc": "locative"}
_CASES |= {"Ins": "ablative"}
_TOKENS = re.compile(r"([\s-]+)")


class Count(NamedTuple):
    """A noun's count, before its noun is known."""

    node: Stated
    is_plural: bool
    # It ends in a noun, which takes a link: *3 millones de euros*.
    is_nominal: bool


def value_of(node: Stated) -> str:
    """A number as it is rounded. The user's own text has no value."""
    if node.is_verbatim or not PLAIN_NUMBER.fullmatch(node.lemma):
        return ""
    return cldr.rounded(node.lemma, decimals_of(node))


def decimals_of(node: Stated) -> int | None:
    stated = node.feats.get("Decimals", "")
    return min(int(stated), 20) if stated.isdecimal() else None


def read_count(speaker: Speaker, node: Stated) -> Count:
    words, value = speaker.words, value_of(node)
    is_spelt = value and node.feats.get("NumForm") == "Word"
    *others, last = (cardinal(speaker, value, {}) if is_spelt else node.lemma).split()
    if value or PLAIN_NUMBER.fullmatch(last.replace(",", ".")):
        # In the user's "1,000" and "1.000" the mark parts no decimals.
        number = value or re.sub(r"[.,](?=\d{3}$)", "", last).replace(",", ".")
        is_one = speaker.phrasing.is_singular(number)
    else:
        is_one = words.has("ones", last) and not (others and words.has("number_words", others[-1]))
    return Count(node, not is_one, words.has("millions", last))


def count_words(speaker: Speaker, count: Count, noun: Phrase, use: Use) -> list[Word]:
    """The numeral with its modifiers, below its noun."""
    node, value = count.node, value_of(count.node)
    numeral = speaker.word(node, value, NumType="Card")
    if value and node.feats.get("NumForm") == "Word":
        speaker.spellings[numeral] = lambda: _counting(speaker, value, noun.top, numeral)
    elif value:
        speaker.keep(numeral, cldr.number(value, speaker.locale))
    elif speaker.words.has("ones", node.lemma) and speaker.phrasing.paradigm(node.lemma):
        speaker.spellings[numeral] = lambda: _one(speaker, node.lemma, noun.top)
    elif not _is_declined(speaker, node.lemma):
        numeral.form = _agreeing(speaker, node.lemma, noun.concord.gender)
        speaker.verbatim |= set() if node.lemma.replace(" ", "").isalpha() else {numeral}
    noun.asks |= speaker.words.has("asking", node.lemma)
    phrase = with_modifiers(speaker, node, Phrase(numeral, [numeral]), use)
    link = speaker.added(speaker.words.said("of") * count.is_nominal, "ADP", numeral, "fixed")
    return phrase.under(noun.top, "nummod") + link


def _is_declined(speaker: Speaker, word: str) -> bool:
    """Whether the wording is to decline the user's own word for a number."""
    is_known = speaker.morphology.knows(word, "NUM") or speaker.words.has("counting", word)
    return not speaker.phrasing.tabled and is_known


def _one(speaker: Speaker, word: str, noun: Word) -> str:
    """German *ein* and Italian *uno* are the article."""
    return form_of(speaker.phrasing.paradigm(word), noun.feats | {"Number": "Sing"}) or word


def _counting(speaker: Speaker, value: str, noun: Word, numeral: Word) -> str:
    if value == "1" and speaker.grammar.cases and speaker.phrasing.determiners:
        return _one(speaker, speaker.phrasing.determiners[1][0], noun)
    feats = noun.feats | numeral.feats | {"Number": "Sing"}
    # Of the higher numerals, only those that end in *one* show that their noun is animate.
    if value not in ("2", "3", "4") and noun.feats.get("Number") != "Sing":
        feats.pop("Animacy", None)
    elif value in ("2", "3", "4") and (feats.get("Animacy"), feats.get("Case")) == ("Anim", "Acc"):
        feats["Case"] = "Gen"
    return cardinal(speaker, value, feats)


def _agreeing(speaker: Speaker, text: str, gender: str) -> str:
    """A count in the user's words. What precedes a noun such as *millions* agrees with that."""
    tokens = _TOKENS.split(text)
    for place in reversed(range(len(tokens))):
        if speaker.words.has("millions", tokens[place]):
            break
        if paradigm := speaker.words.get("numerals", tokens[place]):
            tokens[place] = form_of(paradigm.split("|"), {"Gender": gender})
    return "".join(tokens)


def _rulesets(kind: str, feats: Mapping[str, str]) -> list[str]:
    """The names of CLDR's rules for a numeral that agrees, the most particular first."""
    gender, case = _GENDERS.get(feats.get("Gender", ""), "masculine"), feats.get("Case", "")
    is_plural = feats.get("Number") == "Plur"
    if case == "Acc" and (is_plural or gender == "masculine"):
        case = "Gen" if feats.get("Animacy") == "Anim" else ""
    forms = [f"{gender}-plural", "plural", gender] if is_plural else [gender]
    forms = [f"{form}-{_CASES.get(case)}" for form in forms] + forms
    forms = ["masculine-adjective", *forms] if forms[-1] == "masculine" and not is_plural else forms
    return [*(f"spellout-{kind}-{form}" for form in forms), f"spellout-{kind}"]


def cardinal(speaker: Speaker, value: str, feats: Mapping[str, str]) -> str:
    if "." in value and not speaker.phrasing.spells_fractions:
        raise TreeError(f"{value} cannot be spelt out in this language", "write it in digits")
    if value == "1" and speaker.words.said("one"):
        return speaker.words.said("one")
    is_agreeing = "." not in value and (feats.get("Gender") or feats.get("Case"))
    rulesets = _rulesets("cardinal", feats) if is_agreeing else []
    return cldr.spelt(value, speaker.grammar.code, [*rulesets, "spellout-numbering"])


def ordinal(speaker: Speaker, node: Stated, controller: Word | None) -> Word:
    """An adjective that agrees with a noun, if it has one."""
    phrasing, code = speaker.phrasing, speaker.grammar.code
    if not node.lemma.isdecimal():
        raise TreeError(f"{shorten(node.lemma)} has no ordinal", "give a whole number")
    number, is_spelt = int(cldr.rounded(node.lemma, None)), node.feats.get("NumForm") == "Word"
    if is_spelt and not 0 < number <= phrasing.largest_ordinal:
        raise TreeError(f"the ordinal of {number} cannot be spelt out", "write it in digits")
    word = speaker.word(node, upos="ADJ", Degree="Pos" * (not phrasing.head_first))

    def spelt(value: int) -> str:
        feats = (controller.feats if controller else {}) | word.feats
        return cldr.spelt(str(value), code, _rulesets("ordinal", feats))

    if not is_spelt:
        speaker.verbatim.add(word)
        mark = phrasing.ordinal_mark
        speaker.spellings[word] = lambda: f"{number}{mark(number, spelt(number % 100 or 100))}"
    elif controller and (stem := phrasing.ordinal_stem(spelt(number))):
        word.lemma = stem
    else:
        speaker.spellings[word] = lambda: spelt(number)
    return word


def with_modifiers(speaker: Speaker, node: Stated, phrase: Phrase, use: Use) -> Phrase:
    """*About 5*, *5% of the items*."""
    before: list[Word] = []
    for other in node.take():
        is_whole = other.link == "of"
        is_first = other.upos == "ADV" and other.place != "Last"
        case = "Gen" * (speaker.phrasing.noun_modifier == "genitive")
        said = speaker.say(other, use.inner("modifier", case=case))
        (before if is_first else phrase.words).extend(
            said.under(phrase.top, "advmod" if other.upos == "ADV" else "nmod")
        )
        if is_whole and said.concord.number == "Plur":
            phrase.top.feats["Number[agr]"] = "Plur"
    phrase.words[:0] = before
    return phrase
