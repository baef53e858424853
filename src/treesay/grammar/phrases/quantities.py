"""A number, a percentage, a sum of money, a date or a measure, as a phrase of its own."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord
from treesay.grammar.phrases import cldr
from treesay.grammar.phrases.determiners import article
from treesay.grammar.phrases.numerals import (
    cardinal,
    decimals_of,
    ordinal,
    value_of,
    with_modifiers,
)
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated


def quantity(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """A number, a percentage, a sum, a date or a measure as a phrase."""
    kind, value = node.feats.get("Format", ""), value_of(node)
    if node.feats.get("NumType") == "Ord":
        controller = use.controller.top if use.controller and use.role != "oblique" else None
        top = ordinal(speaker, node, controller)
        return with_modifiers(speaker, node, Phrase(top, [top]), use)
    if kind not in ("", "Date") and not value:
        raise TreeError(f"{shorten(node.lemma)} is no number", "write it as 1299.5")
    if kind == "Measure" and (counted := _declined_measure(speaker, node, use)):
        return speaker.say(counted, use._replace(link=""))
    is_plural = value and not speaker.phrasing.is_singular(value) and kind != "Percent"
    # An English amount is one thing: "€5 is enough".
    number = "Plur" if is_plural and (speaker.grammar.genders or not kind) else "Sing"
    gender = "Masc" * speaker.grammar.genders
    top = speaker.word(node, upos="NOUN" if kind == "Date" else "NUM", Gender=gender, Number=number)
    top.feats |= {"Case": use.case} if use.case else {}
    top.form = _written(speaker, node, value, use)
    speaker.verbatim |= set() if node.feats.get("NumForm") == "Word" else {top}
    phrase = Phrase(top, [top], Concord(gender, number))
    if word := _article(speaker, kind, use):
        phrase.words = article(speaker, word, top) + phrase.words
    return with_modifiers(speaker, node, phrase, use)


def _written(speaker: Speaker, node: Stated, value: str, use: Use) -> str:
    kind, locale, unit = node.feats.get("Format"), speaker.locale, node.feats.get("Unit", "")
    if kind == "Date":
        return cldr.date(node.lemma, locale, speaker.phrasing.first_of_month)
    if kind == "Percent":
        return cldr.percent(node.lemma, decimals_of(node), locale)
    if kind == "Money":
        return cldr.money(node.lemma, unit.upper(), decimals_of(node), locale)
    if kind == "Measure" and use.role == "attribute" and not speaker.grammar.genders:
        name = cldr.unit_name(unit.lower(), locale)
        return "-".join([cldr.number(value, locale), *name.split()])
    if kind == "Measure":
        text = cldr.measure(value, unit.lower(), locale)
        is_dative = use.case == "Dat" and not speaker.phrasing.is_singular(value)
        return speaker.phrasing.dative_plural(text) if is_dative else text
    if value and node.feats.get("NumForm") == "Word":
        return cardinal(speaker, value, {} if speaker.phrasing.tabled else {"Case": use.case})
    return cldr.number(value, locale) if value else node.lemma


def _declined_measure(speaker: Speaker, node: Stated, use: Use) -> Stated | None:
    """CLDR has a Russian unit in the nominative alone, so it becomes a noun with a count."""
    if speaker.phrasing.tabled or use.case in ("", "Nom"):
        return None
    if use.case == "Acc" and not speaker.phrasing.is_singular(value_of(node)):
        return None
    name = cldr.unit_name(node.feats.get("Unit", "").lower(), speaker.locale)
    if not speaker.morphology.knows(name.split()[0], "NOUN"):
        if use.case == "Acc":
            return None
        raise TreeError(f"the unit {shorten(name)} cannot be declined", "use a noun with a count")
    count = Stated(value_of(node), "NUM", {}, "A1INV", row=node.row)
    count.dependents = node.take(lambda other: other.upos == "ADV")
    return Stated(name, "NOUN", {"Animacy": "Nhum"}, dependents=[count, *node.take()])


def _article(speaker: Speaker, kind: str, use: Use) -> str:
    said = speaker.words.said
    if kind == "Date":
        is_bare = speaker.words.has("bare_date_links", use.link)
        return "" if is_bare or use.role == "attribute" else said("date article")
    if kind != "Percent":
        return ""
    is_definite = use.role == "subject" or speaker.words.has("repeated", use.link)
    return (
        said("date article" if is_definite else "percent article")
        if said("percent article")
        else ""
    )
