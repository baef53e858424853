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
    """As stated, or as the link demands. After *als* or *как*, a noun is like the subject."""
    stated, cases = node.feats.get("Case", ""), cases_of(speaker, link)
    if not speaker.grammar.cases:
        return ""
    if stated and stated not in speaker.grammar.tables.prepositions.get(link, stated):
        raise TreeError(f"{shorten(link)} cannot take Case={stated}", "leave case out")
    if not (cases or stated or speaker.words.is_function_word("link", link)):
        cause = f"the tables do not say which case {shorten(link)} takes"
        raise TreeError(cause, 'state it, as in prep(..., case="dative")')
    return stated or (
        _chosen(speaker, link, cases, node, use) if cases[1:] else "".join(cases) or "Nom"
    )


def _chosen(speaker: Speaker, link: str, cases: list[str], node: Stated, use: Use) -> str:
    """Among a link's cases: as the word above demands, or a direction, a time or an amount."""
    has, verb = speaker.words.has, use.governor
    is_time = has("times", node.lemma) or node.feats.get("Format") == "Date"
    own, _, case = speaker.words.get("objects", verb).partition(" ")
    case = case if own == link else speaker.words.get("governed", f"{verb} {link}")
    # "Erinnern an den Tag" is no rule for "erinnern am Montag".
    if case and (not is_time or has("spans", link)):
        return case
    is_person = node.upos == "PRON" or speaker.morphology.animacy(node.lemma, node.upos) == "Anim"
    if (
        "Gen" in cases
        and not is_person
        and (is_time or has("days", node.lemma) or has("removal", verb))
    ):
        return "Gen"
    is_moving = has("motion", verb) and has("directions", link)
    is_span = has("spans", link) and (node.upos == "NUM" or has("days", node.lemma))
    return "Acc" if "Acc" in cases and not is_time and (is_moving or is_span) else cases[0]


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
