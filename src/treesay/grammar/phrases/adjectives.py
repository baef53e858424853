"""Adjectives and adverbs, with their degrees and complements: *more expensive than gold*."""

import re

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word
from treesay.grammar.phrases.determiners import article, the
from treesay.grammar.phrases.links import linked
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import NOMINAL, Stated


def stands_first(speaker: Speaker, node: Stated) -> bool:
    """Whether an adjective goes before its noun."""
    words, phrasing = speaker.words, speaker.phrasing
    if node.place:
        return node.place != "Last"
    if node.upos == "NUM":
        return True
    has_complement = any(other.link or other.upos == "VERB" for other in node.dependents)
    if not phrasing.head_first:
        return phrasing.complements_first or not has_complement
    lemma, is_graded = _lemma(speaker, node), node.feats.get("Degree", "Pos") != "Pos"
    is_listed = words.has("first_adjectives", lemma) or re.fullmatch(
        words.said("ordinal pattern"), lemma
    )
    # "El mejor hotel", but "un hotel mejor que este" and "el hotel más próximo".
    is_plain = not is_graded or phrasing.repeated_article or lemma != node.lemma
    return bool(is_listed) and is_plain and not has_complement and not node.find("A2")


def _lemma(speaker: Speaker, node: Stated) -> str:
    """A comparative may be a word of its own: *meilleur*."""
    is_graded = node.feats.get("Degree", "Pos") != "Pos" and not _comparing(speaker, node)
    return speaker.words.get("comparatives", node.lemma, node.lemma) if is_graded else node.lemma


def _comparing(speaker: Speaker, node: Stated) -> str:
    """The user's own word of comparison, such as *less* or *as*."""
    words, adverbs = speaker.words, [other.lemma.lower() for other in node.below("ADV")]
    return next((a for a in adverbs if words.has("comparing", a) or words.said(f"than {a}")), "")


def adjective_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    comparing, lemma = _comparing(speaker, node), _lemma(speaker, node)
    degree = node.feats.get("Degree", "Pos")
    if node.upos == "ADV":
        speaker.check_function_word("adverb", node, speaker.morphology.knows(node.lemma, "ADV"))
    else:
        speaker.check_word(node)
    top = speaker.word(node, lemma)
    is_shown = degree != "Pos" and not comparing and lemma == node.lemma
    marker = _degree(speaker, top, degree, use) if is_shown else []
    _give_form(speaker, node, top, use)
    own_article = _article(speaker, node, top, use) if degree == "Sup" else []
    standard = node.take_one(lambda other: other.relation == "A2")
    before, after = _modifiers(speaker, node, top, use)
    tail = _standard(speaker, standard, top, comparing, use) if standard else []
    phrase = Phrase(top, [*own_article, *before, *marker, top, *after], use.concord)
    is_open = use.is_embedded or use.matrix.question
    asking = speaker.grammar.tables.question_words if is_open else ()
    phrase.asks = any(word.lemma in asking for word in (*before, top) if word.upos == "ADV")
    (phrase.tail if use.role == "attribute" else phrase.words).extend(tail)
    return phrase


def _give_form(speaker: Speaker, node: Stated, top: Word, use: Use) -> None:
    words, is_attribute = speaker.words, use.role == "attribute"
    is_plain = top.feats.get("Degree", "Pos") == "Pos"
    if node.upos == "ADJ" and not speaker.phrasing.head_first:
        top.feats.setdefault("Degree", "Pos")
    is_invariable = not top.lemma.replace("-", "").isalpha() or (
        words.has("invariable_adjectives", top.lemma)
    )
    # A Germanic adjective declines only before its noun.
    is_bare = not speaker.grammar.genders or (
        speaker.phrasing.complements_first and not is_attribute
    )
    if is_plain and (node.upos == "ADV" or is_invariable or is_bare):
        speaker.spell(top, [top.lemma], top)
    elif is_attribute and use.controller and stands_first(speaker, node) and not use.in_list:
        speaker.spell(top, words.get("short", top.lemma).split("|"), use.controller.top)
    elif use.role == "predicate" and is_plain and words.has("short_adjectives", top.lemma):
        top.feats["Variant"] = "Short"
    elif use.role == "predicate" and speaker.grammar.cases and not is_bare and is_plain:
        top.feats["Case"] = use.case or "Nom"


def _degree(speaker: Speaker, top: Word, degree: str, use: Use) -> list[Word]:
    """*More* or *most*; or nothing, if the word shows the degree itself."""
    phrasing = speaker.phrasing
    has_form = speaker.morphology.has_form(top.lemma, top.upos, f"Degree={degree}")
    if phrasing.is_synthetic(degree, use.role == "attribute", has_form):
        top.feats["Degree"] = degree
        top.upos = "ADJ" if phrasing.complements_first else top.upos  # Its adverbs are adjectives.
        return []
    word = speaker.words.said("more" if degree == "Cmp" else "most")
    if degree == "Cmp" or not phrasing.agreeing_most:
        return speaker.added(word, "ADV", top, "advmod")
    if top.upos == "ADV":
        raise TreeError(f"{shorten(top.lemma)} has no superlative", "use a comparative with than")
    return [Word(lemma=word, upos="ADJ", feats={"Degree": "Pos"}, head=top, relation="amod")]


def _article(speaker: Speaker, node: Stated, top: Word, use: Use) -> list[Word]:
    """A superlative's own: *is the best*, *la boîte la plus chère*, *am besten*."""
    is_adverb, phrasing = node.upos == "ADV", speaker.phrasing
    if use.role != "attribute" and (word := speaker.words.said("superlative")):
        return speaker.added(word, "ADP", top, "case")
    if use.role == "attribute" or is_adverb:
        is_repeated = phrasing.repeated_article and (is_adverb or not stands_first(speaker, node))
        if not is_repeated:
            return []
    agreeing = Word(lemma="", feats={} if is_adverb else use.concord.features("Gender", "Number"))
    words = article(speaker, the(speaker), agreeing)
    for own in words:
        own.head = top
    return words


def _modifiers(
    speaker: Speaker, node: Stated, top: Word, use: Use
) -> tuple[list[Word], list[Word]]:
    """Adverbs and amounts precede it. Complements follow, but in *ein auf ihn stolzer Mann*."""
    before: list[Word] = []
    after: list[Word] = []
    is_closing = speaker.phrasing.complements_first and use.role == "attribute"
    for other in node.take():
        if other.upos == "VERB" and not other.link:
            phrase = speaker.say(other, use.inner("object", node.lemma))
            after += speaker.set_off(phrase).under(top, "ccomp")
            continue
        is_amount = other.upos == "NUM" and speaker.grammar.cases
        is_first = is_closing or is_amount or not other.link
        is_first = other.place != "Last" if other.place else is_first
        phrase = speaker.say(other, use.inner("modifier", node.lemma, "Acc"))
        relation = {"ADV": "advmod", "VERB": "advcl"}.get(other.upos, "obl")
        (before if is_first else after).extend(phrase.under(top, relation))
    return before, after


def _standard(speaker: Speaker, node: Stated, top: Word, comparing: str, use: Use) -> list[Word]:
    """*Than gold*. After a preposition a pronoun is oblique, and after a conjunction a subject."""
    said, is_noun = speaker.words.said, node.upos in (*NOMINAL, "PRON") and not node.link
    kind = "number" if node.upos == "NUM" else "clause" * (not is_noun)
    link = said(f"than {comparing}", f"than {kind}", "than")
    is_oblique = link == said("of") or speaker.words.has("stressed_after", link)
    role = "oblique" if is_oblique else "standard"
    inner = use.inner(role, case="Nom" * speaker.grammar.cases)._replace(link=link)
    phrase = linked(speaker, link, speaker.say(node, inner))
    phrase.words[0].relation = "case" if is_oblique else "mark"
    if speaker.words.has("comma_links", link):
        speaker.between_commas(phrase)
    return phrase.under(top, "obl" if is_oblique else "advcl")
