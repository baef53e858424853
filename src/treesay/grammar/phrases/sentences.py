"""Any phrase with what stands around it: links, quotation marks, markup, and closing marks."""

from treesay.grammar.arcs import Word
from treesay.grammar.phrases.adjectives import adjective_phrase
from treesay.grammar.phrases.clauses import clause_phrase
from treesay.grammar.phrases.links import case_after, check_link, linked
from treesay.grammar.phrases.lists import gather_conjuncts, listed, take_coordinator
from treesay.grammar.phrases.mentions import as_pronoun, link_sentences
from treesay.grammar.phrases.modifiers import Modifiers
from treesay.grammar.phrases.nouns import noun_phrase
from treesay.grammar.phrases.pronouns import asked_by, pronoun_phrase
from treesay.grammar.phrases.quantities import quantity
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_link, is_wrapper

_MARKS = {"Dec": ".", "Int": "?", "Exc": "!", "Sus": "...", "Par": ":"}


def sentence(speaker: Speaker, node: Stated, is_inside: bool = False) -> Phrase:
    """A clause gets its capital and its closing mark. Any other phrase does only in a paragraph."""
    if node.is_quoted or "Paragraph" in node.feats:
        return say(speaker, node, Use("main"))
    opener = take_coordinator(speaker, node)
    mark = ("" if node.link else _mark(node)) or "." * is_inside
    markup = node.take(lambda other: mark and other.upos == "SYM" and "Scope" not in other.feats)
    phrase = _closed(speaker, _opened(speaker, opener, say(speaker, node, Use("main"))), mark)
    for wrapper in reversed(markup):
        _add_markup(speaker, phrase, wrapper)
    return phrase


def say(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """A node's whole phrase: its conjuncts, and all that stands around it."""
    outer, speaker.locale = speaker.locale, node.feats.get("Locale", speaker.locale)
    node = _named(speaker, node)
    node.dependents = [_named(speaker, other) for other in node.dependents]
    is_speech, is_list = node.is_speech, node.find("LIST") is not None
    opener = take_coordinator(speaker, node) if is_speech else None
    wrappers = node.take(lambda o: is_wrapper(o) and not (is_list and "Scope" in o.feats))
    use = _use_inside(speaker, node, Use("main") if is_speech else use, wrappers)
    gather_conjuncts(speaker, node)
    phrase = listed(speaker, node, use) if node.find("LIST") else _alone(speaker, node, use)
    _opened(speaker, opener, phrase)
    for wrapper in reversed(wrappers):
        if wrapper.upos == "SYM":
            _add_markup(speaker, phrase, wrapper)
        elif wrapper.upos == "PUNCT":
            _quote(speaker, _closed(speaker, phrase, _mark(node)))
        elif not (phrase.has_link and wrapper is use.link_node):
            linked(speaker, wrapper.lemma, phrase, wrapper)
    speaker.locale = outer
    return phrase


def _named(speaker: Speaker, node: Stated) -> Stated:
    """A phrase, or the pronoun that is to stand for it."""
    is_replaced = node.feats.get("PronType") == "Prs" and (node.upos != "PRON" or node.find("LIST"))
    return as_pronoun(speaker, node) if is_replaced else node


def _use_inside(speaker: Speaker, node: Stated, use: Use, wrappers: list[Stated]) -> Use:
    """The `wrappers` come outermost first. The innermost link decides the case."""
    links = [wrapper for wrapper in wrappers if is_link(wrapper)]
    for link in links:
        check_link(speaker, link)
    if not links:
        case = node.feats.get("Case", use.case) * speaker.grammar.cases
        return use if case == use.case else use._replace(case=case)
    word = links[-1].lemma.lower()
    case = "" if node.upos in ("VERB", "ADV") else case_after(speaker, word, node, use)
    role = use.role if node.upos in ("VERB", "ADJ") else "oblique"
    return use._replace(role=role, link=word, case=case, link_node=links[-1])


def _alone(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    if "Paragraph" in node.feats:
        return _paragraph(speaker, node)
    if node.upos == "VERB":
        return clause_phrase(speaker, node, use)
    if node.upos == "PRON" or asked_by(speaker, node):
        phrase = pronoun_phrase(speaker, node, use)
        phrase.words = Modifiers(speaker, node, phrase, use, []).after(phrase.words)
        return phrase
    if node.upos in ("ADJ", "ADV"):
        return adjective_phrase(speaker, node, use)
    return quantity(speaker, node, use) if node.upos == "NUM" else noun_phrase(speaker, node, use)


def _paragraph(speaker: Speaker, node: Stated) -> Phrase:
    sentences = node.take()
    if node.feats["Paragraph"] == "Linked":
        link_sentences(speaker, sentences)
    first, *others = [sentence(speaker, own, is_inside=True) for own in sentences]
    words = [*first.words, *(w for other in others for w in other.under(first.top, "parataxis"))]
    return Phrase(first.top, words)


def _mark(node: Stated) -> str:
    is_fragment = node.feats.get("VerbForm", "Fin") != "Fin" or node.upos != "VERB"
    return "" if is_fragment else _MARKS.get(node.feats.get("ClauseType", ""), "")


def _opened(speaker: Speaker, coordinator: Stated | None, phrase: Phrase) -> Phrase:
    """*But it works.*"""
    if coordinator:
        link = speaker.fixed(coordinator.lemma, "CCONJ", coordinator)
        phrase.words[:0] = link.under(phrase.top, "cc")
    return phrase


def _closed(speaker: Speaker, phrase: Phrase, mark: str) -> Phrase:
    if mark:
        speaker.sentences.append(phrase.words)
        opening = speaker.mark(speaker.words.said(f"opening {mark}"), phrase.top)
        phrase.words = [*opening, *phrase.words, *speaker.mark(mark, phrase.top)]
    return phrase


def _quote(speaker: Speaker, phrase: Phrase) -> None:
    """The marks are chosen once it is known which quotation stands inside which."""
    opening, closing = speaker.mark('"', phrase.top) + speaker.mark('"', phrase.top)
    speaker.quotes |= {opening: True, closing: False}
    phrase.words = [opening, *phrase.words, closing]


def _add_markup(speaker: Speaker, phrase: Phrase, wrapper: Stated) -> None:
    closing = "".join(other.lemma for other in wrapper.dependents)
    speaker.markup.append((list[Word](phrase.words), wrapper.lemma, closing))
