"""Lists of phrases and of clauses: *A, B and C*, *is cheap but has a low rating*."""

from dataclasses import replace

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.phrases.complements import has_subject
from treesay.grammar.phrases.determiners import DEFINITE, is_article
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_link


def take_coordinator(speaker: Speaker, node: Stated) -> Stated | None:
    """The link before a phrase, if it is one such as *but*."""
    return node.take_one(is_link) if speaker.words.has("coordinators", node.link) else None


def gather_conjuncts(speaker: Speaker, node: Stated) -> None:
    """A phrase behind *but* is given as a modifier of one like it, and is a conjunct."""
    for other in node.dependents:
        is_like = other.upos == node.upos and other.relation in ("AM", "A1INV")
        if is_like and not other.is_quoted and speaker.words.has("coordinators", other.link):
            if other.place:
                raise TreeError(f"{shorten(other.link)} has its own place", "leave first out")
            other.relation, other.hint = "LIST", 0


def listed(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """A clause without a subject shares that of the first."""
    others, use = node.take(lambda other: other.relation == "LIST"), use._replace(in_list=True)
    first = speaker.say(node, use)
    whole, concords, is_either = replace(first, words=list(first.words)), [first.concord], False
    use = use._replace(first=first, link="", link_node=None) if first.verbal else use
    for other in others:
        _require_like(node, other)
        usual = other.take_one(lambda word: word.upos == "CCONJ")
        conjunction, is_whole = take_coordinator(speaker, other) or usual, has_subject(other)
        if _repeats_link(speaker, other, use):
            other.dependents.append(Stated(use.link, "ADP", {}, "A2INV"))
        phrase = speaker.say(other, use)
        whole.words += _joint(speaker, conjunction, phrase, is_whole)
        whole.words += phrase.under(first.top, "conj")
        whole.tail += phrase.tail
        concords.append(phrase.concord)
        is_either = conjunction is not None and conjunction.lemma == "or"
    gender = "Fem" if all(concord.gender == "Fem" for concord in concords) else "Masc"
    joined = Concord(gender * speaker.grammar.genders, "Plur", min(c.person for c in concords))
    whole.concord = concords[-1] if is_either else joined
    return whole


def _require_like(first: Stated, other: Stated) -> None:
    if other.feats.get("ClauseType", "Dec") not in ("Dec", first.feats.get("ClauseType")):
        cause = f"{shorten(other.lemma)} asks or exclaims, and the clause before it does not"
        raise TreeError(cause, "make two sentences of them")


def _repeats_link(speaker: Speaker, node: Stated, use: Use) -> bool:
    """*Au client et au livreur*. Outside French, only where the link may fuse with an article."""
    if node.link or not speaker.words.has("repeated", use.link):
        return False
    is_definite = any(is_article(speaker, other, DEFINITE) for other in node.below("DET"))
    return speaker.phrasing.always_repeats or is_definite or node.upos == "PRON"


def _joint(speaker: Speaker, node: Stated | None, phrase: Phrase, is_whole: bool) -> list[Word]:
    """The comma or the conjunction before a conjunct, or both."""
    if node is None:
        return speaker.mark(",", phrase.top)
    words, phrasing = speaker.words, speaker.phrasing
    lemma = words.said(node.lemma) if node.lemma in ("and", "or") else node.lemma
    if lemma in (words.said("and"), words.said("or")):
        has_comma = is_whole and phrasing.conjunct_commas
    else:
        is_long = phrase.verbal and (is_whole or speaker.grammar.genders)
        has_comma = bool(is_long) or phrasing.clause_commas or words.has("comma_links", lemma)
    link = speaker.fixed(lemma, "CCONJ", node)
    return speaker.mark("," * has_comma, phrase.top) + link.under(phrase.top, "cc")
