"""Prepositions, and the cases that they govern."""

from treesay.errors import TreeError, shorten
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated


def check_link(speaker: Speaker, link: Stated) -> None:
    """A longer one such as *bis zu* is known by its last word."""
    tables, words = speaker.grammar.tables, link.lemma.lower().split()
    is_known = words[-1] in tables.prepositions or (
        len(words) > 1 and speaker.words.is_function_word("link", words[-1])
    )
    speaker.check_function_word("link", link, is_known)


def cases_of(speaker: Speaker, link: str) -> list[str]:
    """The cases that a preposition can take, the usual one first."""
    listed = speaker.grammar.tables.prepositions
    cases = speaker.words.get("cases", link) or listed.get(link) or listed.get(link.split()[-1], "")
    return cases.replace(",", " ").split()


def case_after(speaker: Speaker, link: str, node: Stated, use: Use) -> str:
    """As stated; or else as the word above demands, or a verb of motion, or the noun's meaning."""
    words, stated, cases = speaker.words, node.feats.get("Case", ""), cases_of(speaker, link)
    if not speaker.grammar.cases:
        return stated
    if stated and stated not in speaker.grammar.tables.prepositions.get(link, stated):
        raise TreeError(f"{shorten(link)} cannot take Case={stated}", "leave case out")
    if not cases and not stated and not words.has("prepositions", link):
        cause = f"the tables do not say which case {shorten(link)} takes"
        raise TreeError(cause, 'state it, as in prep(..., case="dative")')
    if stated or len(cases) < 2:
        return stated or (cases[0] if cases else use.case or "Nom")
    own, _, case = words.get("objects", use.governor).partition(" ")
    if case := case if own == link else words.get("governed", f"{use.governor} {link}"):
        # "Steigen auf 5" is no rule for "steigen auf dem Markt".
        is_time = words.has("times", node.lemma) and link != "auf"
        return cases[0] if is_time else case
    is_time = words.has("times", node.lemma) or node.feats.get("Format") == "Date"
    if (
        "Gen" in cases
        and (is_time or words.has("removal", use.governor))
        and not _is_person(speaker, node)
    ):
        return "Gen"
    is_amount = node.upos == "NUM" and not is_time
    is_moving = (
        words.has("motion", use.governor)
        and not is_time
        and link in words.said("directions").split()
    )
    is_span = link in words.said("spans").split() and (is_amount or words.has("days", node.lemma))
    return "Acc" if "Acc" in cases and (is_moving or is_span) else cases[0]


def _is_person(speaker: Speaker, node: Stated) -> bool:
    return node.upos in ("PRON", "PROPN") or speaker.morphology.animacy(node.lemma) == "Anim"


def linked(speaker: Speaker, link: str, phrase: Phrase, node: Stated | None = None) -> Phrase:
    """A phrase with a preposition or a conjunction before it."""
    if not link:
        return phrase
    is_clause = phrase.verbal is not None
    text = speaker.words.get("split_links", link, link)
    words = speaker.fixed(text, "SCONJ" if is_clause else "ADP", node)
    phrase.words = words.under(phrase.top, "mark" if is_clause else "case") + phrase.words
    return phrase


def behind(speaker: Speaker, link: str, node: Stated, use: Use) -> Phrase:
    """A phrase behind a preposition that a rule supplies, unless it has its own."""
    if link and not node.link:
        node.dependents.append(Stated(link, "ADP", {}, "A2INV"))
    return speaker.say(node, use)
