"""A noun phrase: its head with the determiner, count, owner and modifiers."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word
from treesay.grammar.phrases import determiners
from treesay.grammar.phrases.determiners import DEFINITE, INDEFINITE, is_article
from treesay.grammar.phrases.heads import head_phrase
from treesay.grammar.phrases.modifiers import Modifiers
from treesay.grammar.phrases.numerals import Count, count_words, read_count
from treesay.grammar.phrases.owners import determined
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_count, is_owner


def noun_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    count = count_of(speaker, node)
    phrase = head_phrase(speaker, node, use, is_plural(speaker, node, count), bool(count))
    node.take(lambda other: count and other is count.node)
    own, owner = _determiners(speaker, node, phrase, use, bool(count)), node.take_one(is_owner)
    modifiers = Modifiers(speaker, node, phrase, use, own)
    numeral = count_words(speaker, count, phrase, use) if count else []
    is_short = speaker.words.said("swallowing") and modifiers.adjectives and not owner
    if is_short and phrase.concord.number == "Plur":  # "De nouveaux clients".
        for other in [other for other in own if is_article(speaker, other, INDEFINITE)]:
            own.remove(other)
            numeral += speaker.fixed(speaker.words.said("of"), "DET", other).under(
                phrase.top, "det"
            )
    first, of_owner = determined(speaker, phrase, own, owner, use)
    _inform_adjectives(speaker, phrase, first, modifiers.ranking + modifiers.adjectives)
    phrase.words = modifiers.around(first, numeral, phrase.words, of_owner)
    return phrase


def count_of(speaker: Speaker, node: Stated) -> Count | None:
    """A Russian determiner such as *несколько* governs its noun as a numeral does."""
    for other in node.dependents:
        if other.upos == "DET" and speaker.words.has("counting", other.lemma):
            other.upos = "NUM"
        if is_count(other):
            return read_count(speaker, other)
    return None


def is_plural(speaker: Speaker, node: Stated, count: Count | None) -> bool:
    """As the count says; or else as stated, or by a determiner such as *these*, or by the noun."""
    stated, own = node.feats.get("Number"), [other.lemma for other in node.below("DET")]
    is_said = any(determiners.is_plural(speaker, word) for word in own)
    if count and stated == "Plur" and not count.is_plural:
        cause = f"{shorten(node.lemma)} is to be plural, but its count takes a singular"
        raise TreeError(cause, "leave plural out")
    for word in own if stated == "Plur" and not count else ():
        if speaker.words.has("singular_determiners", word):
            raise TreeError(f"{shorten(word)} takes no plural", "choose another determiner")
    if count or stated:
        return count.is_plural if count else stated == "Plur"
    return is_said or speaker.is_plural(node.lemma)


def _determiners(
    speaker: Speaker, node: Stated, noun: Phrase, use: Use, is_counted: bool
) -> list[Stated]:
    """A count takes the place of *a*, and French *de* that of *des* and *du*."""
    own = node.take(lambda other: other.upos == "DET")
    if "Definite" in node.feats and not own:
        word = determiners.the(speaker, DEFINITE if node.feats["Definite"] == "Def" else INDEFINITE)
        own = [Stated(word, "DET")] * bool(word)
    is_swallowing = use.link.split()[-1:] == [speaker.words.said("swallowing")]

    def is_dropped(other: Stated) -> bool:
        if is_article(speaker, other, INDEFINITE):
            return is_counted or (is_swallowing and noun.concord.number == "Plur")
        return is_swallowing and determiners.is_partitive(speaker, other.lemma)

    return [other for other in own if not is_dropped(other)]


def _inform_adjectives(
    speaker: Speaker, noun: Phrase, first: list[Word], words: list[Word]
) -> None:
    if feats := speaker.phrasing.attribute_features(noun.concord, [word.lemma for word in first]):
        for word in words:
            top = word.head if word.relation == "conj" and word.head else word
            if word.upos == "ADJ" and top.head is noun.top:
                word.feats |= feats
