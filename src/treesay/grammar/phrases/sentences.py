"""From the top of a stated tree to its words: lists, links, quotations, and closing marks."""

from dataclasses import replace

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.phrases.adjectives import adjective_phrase
from treesay.grammar.phrases.clauses import clause_phrase
from treesay.grammar.phrases.links import case_after, check_link, linked
from treesay.grammar.phrases.mentions import as_pronoun, link_sentences
from treesay.grammar.phrases.modifiers import Modifiers
from treesay.grammar.phrases.nouns import noun_phrase
from treesay.grammar.phrases.numerals import quantity
from treesay.grammar.phrases.pronouns import asked_by, pronoun_phrase
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_link, is_wrapper

MARKS = {"Dec": ".", "Int": "?", "Exc": "!", "Sus": "...", "Par": ":"}


def say(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """A node's whole phrase: its conjuncts, and all that stands around it."""
    outer, speaker.locale = speaker.locale, node.feats.get("Locale", speaker.locale)
    if node.feats.get("PronType") == "Prs" and (node.upos != "PRON" or node.find("LIST")):
        node = as_pronoun(speaker, node)
    if use.role != "main" or node.upos == "VERB":
        _coordinate(speaker, node)
    is_list = node.find("LIST") is not None
    wrappers = node.take(
        lambda other: is_wrapper(other) and not (is_list and "Scope" in other.feats)
    )
    phrase = _wrapped(speaker, node, use, wrappers)
    speaker.locale = outer
    return phrase


def sentence(speaker: Speaker, node: Stated) -> Phrase:
    """A clause gets its capital and its closing mark, and any other phrase neither."""
    if node.is_quoted or node.upos != "VERB" or node.link:
        return say(speaker, node, Use("main"))
    markup = node.take(lambda other: is_wrapper(other) and "Scope" not in other.feats)
    phrase = _closed(speaker, say(speaker, node, Use("main")), _mark(node))
    for wrapper in markup:
        _add_markup(speaker, phrase, wrapper)
    return phrase


def _mark(node: Stated) -> str:
    is_fragment = node.feats.get("VerbForm", "Fin") != "Fin" or node.upos != "VERB"
    return "" if is_fragment else MARKS.get(node.feats.get("ClauseType", ""), "")


def _closed(speaker: Speaker, phrase: Phrase, mark: str) -> Phrase:
    if mark:
        speaker.sentences.append(phrase.words)
        opening = speaker.mark(speaker.words.said(f"opening {mark}"), phrase.top)
        phrase.words = [*opening, *phrase.words, *speaker.mark(mark, phrase.top)]
    return phrase


def _coordinate(speaker: Speaker, node: Stated) -> None:
    """A clause behind *but* is given as a modifier, and is a conjunct."""
    for other in node.take(
        lambda o: speaker.words.has("coordinators", o.link) and o.upos == node.upos
    ):
        if other.place == "First":
            raise TreeError(f"{shorten(other.link)} cannot open its sentence", "leave first out")
        next(filter(is_link, other.dependents)).upos = "CCONJ"
        other.relation = "LIST"
        node.dependents.append(other)


def _wrapped(speaker: Speaker, node: Stated, use: Use, wrappers: list[Stated]) -> Phrase:
    """The `wrappers` come outermost first. The innermost link decides the case."""
    links = [wrapper for wrapper in wrappers if is_link(wrapper)]
    is_quoted = any(wrapper.upos == "PUNCT" for wrapper in wrappers)
    for link in links:
        check_link(speaker, link)
    if node.upos == "VERB" and is_quoted:
        use = Use("main")
    elif links:
        word = links[-1].lemma.lower()
        case = "" if node.upos in ("VERB", "ADV") else case_after(speaker, word, node, use)
        role = use.role if node.upos in ("VERB", "ADJ") else "oblique"
        use = use._replace(role=role, link=word, case=case, link_node=links[-1])
    elif "Case" in node.feats and speaker.grammar.cases:
        use = use._replace(case=node.feats["Case"])
    mark = _mark(node)
    phrase = _listed(speaker, node, use) if node.find("LIST") else _alone(speaker, node, use)
    for wrapper in reversed(wrappers):
        if wrapper.upos == "SYM":
            _add_markup(speaker, phrase, wrapper)
        elif wrapper.upos == "PUNCT":
            phrase = _quoted(speaker, phrase, mark)
        elif not (phrase.has_link and wrapper is use.link_node):
            linked(speaker, wrapper.lemma, phrase, wrapper)
    return phrase


def _add_markup(speaker: Speaker, phrase: Phrase, wrapper: Stated) -> None:
    closing = "".join(other.lemma for other in wrapper.dependents)
    speaker.markup.append((list(phrase.words), wrapper.lemma, closing))


def _quoted(speaker: Speaker, phrase: Phrase, mark: str) -> Phrase:
    """The marks are chosen once it is known which quotation stands inside which."""
    _closed(speaker, phrase, mark)
    opening, closing = (
        Word(lemma='"', upos="PUNCT", head=phrase.top, relation="punct") for _ in "12"
    )
    speaker.quotes |= {opening: True, closing: False}
    phrase.words = [opening, *phrase.words, closing]
    return phrase


def _alone(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    if "Paragraph" in node.feats:
        return _paragraph(speaker, node)
    if node.upos == "VERB":
        return clause_phrase(speaker, node, use)
    if node.upos == "PRON" or asked_by(speaker, node):
        phrase = pronoun_phrase(speaker, node, use)
        if node.dependents:
            phrase.words = Modifiers(speaker, node, phrase, use, []).around(
                [], [], phrase.words, []
            )
        return phrase
    if node.upos in ("ADJ", "ADV"):
        return adjective_phrase(speaker, node, use)
    return quantity(speaker, node, use) if node.upos == "NUM" else noun_phrase(speaker, node, use)


def _paragraph(speaker: Speaker, node: Stated) -> Phrase:
    sentences = node.take()
    if node.feats["Paragraph"] == "Linked":
        link_sentences(speaker, sentences)
    first, *others = [sentence(speaker, own) for own in sentences]
    for other in others:
        first.words += other.under(first.top, "parataxis")
    return first


def _listed(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """*A, B and C*. A clause without a subject shares that of the first."""
    others, use = node.take(lambda other: other.relation == "LIST"), use._replace(in_list=True)
    is_repeated = _repeats_link(speaker, [node, *others], use)
    first = _wrapped(speaker, node, use, node.take(is_wrapper))
    whole, concords, is_either = replace(first, words=list(first.words)), [first.concord], False
    use = use._replace(first=first, link="", link_node=None) if first.verbal else use
    for other in others:
        conjunction = other.take_one(lambda word: word.upos == "CCONJ")
        if is_repeated and not other.link:
            other.dependents.append(Stated(use.link, "ADP", {}, "A2INV"))
        if other.feats.get("ClauseType", "Dec") not in ("Dec", node.feats.get("ClauseType")):
            cause = f"{shorten(other.lemma)} asks or exclaims, and the clause before it does not"
            raise TreeError(cause, "make two sentences of them")
        has_subject = other.find("A1") is not None
        phrase = speaker.say(other, use)
        whole.words += _joint(speaker, conjunction, phrase, has_subject)
        whole.words += phrase.under(first.top, "conj")
        whole.tail = whole.tail + phrase.tail if phrase.tail else whole.tail
        concords.append(phrase.concord)
        is_either = conjunction is not None and conjunction.lemma == "or"
    gender = "Fem" if all(concord.gender == "Fem" for concord in concords) else "Masc"
    joined = Concord(gender * speaker.grammar.genders, "Plur", min(c.person for c in concords))
    whole.concord = concords[-1] if is_either else joined
    return whole


def _repeats_link(speaker: Speaker, members: list[Stated], use: Use) -> bool:
    """*Au client et au livreur*. Outside French, only a link that fuses with an article."""
    if not speaker.words.has("repeated", use.link) or members[0].upos == "VERB":
        return False
    is_definite = (
        speaker.phrasing.paradigm(d.lemma)[:1] == speaker.phrasing.determiners()[0][:1]
        for m in members
        for d in m.below("DET")
    )
    return (
        speaker.phrasing.repeated_article
        or any(is_definite)
        or any(m.upos == "PRON" for m in members)
    )


def _joint(
    speaker: Speaker, conjunction: Stated | None, phrase: Phrase, has_subject: bool
) -> list[Word]:
    if conjunction is None:
        return speaker.mark(",", phrase.top)
    words, lemma = speaker.words, conjunction.lemma
    is_plain = lemma in ("and", "or") or lemma in (words.said("and"), words.said("or"))
    has_comma = not is_plain and (phrase.verbal is not None or speaker.phrasing.clause_commas)
    has_comma &= has_subject or speaker.grammar.genders or words.has("comma_links", lemma)
    # Russian parts any two clauses that have subjects.
    has_comma |= has_subject and speaker.phrasing.declines_names
    link = speaker.fixed(
        words.said(lemma) if lemma in ("and", "or") and words.said(lemma) else lemma,
        "CCONJ",
        conjunction,
    )
    return speaker.mark("," * has_comma, phrase.top) + link.under(phrase.top, "cc")
