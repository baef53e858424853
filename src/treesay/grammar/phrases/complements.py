"""The form, mood and tense that a word or a link demands of the clause below it."""

from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.clause import Verbal
from treesay.grammar.phrases.speaker import Speaker, Use
from treesay.grammar.phrases.stated import Stated

_PAST = ("Past", "Imp", "Pret")
_ARGUMENTS = ("object", "subject", "predicate", "complement")


class Shape(NamedTuple):
    verbal: Verbal
    # The conjunction or preposition that opens the clause, and the word before an infinitive.
    link: str = ""
    marker: str = ""


def stated_verbal(node: Stated) -> Verbal:
    feats, modal = node.feats, node.find("AUX")
    return Verbal(
        tense=feats.get("Tense", "Pres"),
        mood=feats.get("Mood", "Ind"),
        perfect="Perf" in feats.get("Aspect", ""),
        progressive="prog" in feats.get("Aspect", "").lower(),
        passive=feats.get("Voice") == "Pass" or feats.get("VerbForm") == "Part",
        modal=modal.lemma if modal else "",
        negated=feats.get("Polarity") == "Neg",
        question=feats.get("ClauseType") == "Int",
    )


def has_subject(node: Stated) -> bool:
    return bool(node.find("A2" if stated_verbal(node).passive else "A1") or "Exist" in node.feats)


def shape_of(speaker: Speaker, node: Stated, use: Use) -> Shape:
    verbal, stated = stated_verbal(node), node.feats.get("VerbForm", "")
    if use.first and use.first.verbal and not has_subject(node) and not stated:
        return _like_first(speaker, node, use, verbal)
    if _is_finite(speaker, node, use, stated):
        return _finite(speaker, node, use, verbal)
    shape = _nonfinite(speaker, node, use, verbal, stated)
    _require_plain(node, verbal)
    return shape


def _like_first(speaker: Speaker, node: Stated, use: Use, verbal: Verbal) -> Shape:
    """A conjunct without a subject has the first one's, and its form."""
    assert use.first
    assert use.first.verbal
    if use.first.verbal.form:
        _require_plain(node, verbal)
        return Shape(verbal._replace(form=use.first.verbal.form), marker=use.first.marker)
    return Shape(_finite(speaker, node, use, verbal).verbal)


def _is_finite(speaker: Speaker, node: Stated, use: Use, stated: str) -> bool:
    if stated or use.role in ("main", "relative") or node.feats.get("Mood") == "Imp":
        return stated in ("", "Fin")
    return has_subject(node) or speaker.words.has("impersonal", node.lemma)


def _require_plain(node: Stated, verbal: Verbal) -> None:
    if (verbal.tense, verbal.mood) != ("Pres", "Ind"):
        cause = f"{shorten(node.lemma)} is not finite here, so it can show no tense or mood"
        raise TreeError(cause, 'give it a subject or form="finite", or say perfect=True')


def _finite(speaker: Speaker, node: Stated, use: Use, verbal: Verbal) -> Shape:
    words, link = speaker.words, use.link
    if verbal.mood == "Imp" and (use.role != "main" or link):
        raise TreeError(f"the command {shorten(node.lemma)} is no main clause", "quote it")
    if link and not _is_conjunction(speaker, link):
        link = words.get("finite_links", link) or link
        if words.has("prepositions", link) or link in speaker.grammar.tables.prepositions:
            cause = f"{shorten(link)} cannot open a clause that has a subject"
            raise TreeError(cause, "leave the subject out, or use a conjunction")
    verbal = _governed(speaker, verbal, use, link)
    if link or use.role not in _ARGUMENTS:
        return Shape(verbal, link)
    if verbal.question:
        return Shape(verbal, words.said("whether", "") or "whether" * (not speaker.grammar.genders))
    # Where a verb has a preposition, its clause may keep that: "se queja de que".
    governed = words.get("finite_links", words.get("objects", use.governor))
    is_kept = governed and not speaker.grammar.cases and speaker.phrasing.head_first
    link = words.said(*["noun that"] * (use.role == "complement"), f"that {verbal.mood}", "that")
    return Shape(verbal, governed if is_kept else link or "that")


def _is_conjunction(speaker: Speaker, link: str) -> bool:
    return any(speaker.words.has(name, link) for name in ("conjunctions", "subjunctive_links"))


def _governed(speaker: Speaker, verbal: Verbal, use: Use, link: str) -> Verbal:
    """*Veux que tu viennes*, *when it arrives*, *si tuviera*."""
    words, phrasing, matrix = speaker.words, speaker.phrasing, use.matrix
    is_unreal = verbal.mood in ("Cnd", "Sub") or (matrix.mood == "Cnd" and phrasing.head_first)
    if words.has("condition_links", link) and is_unreal and phrasing.unreal:
        is_past = verbal.tense in _PAST and verbal.mood == "Cnd"
        mood, tense = phrasing.unreal
        return verbal._replace(mood=mood, tense=tense, perfect=verbal.perfect or is_past)
    if verbal.tense == "Fut" and words.has("future_links", link):
        return verbal._replace(mood=phrasing.anticipated[0], tense=phrasing.anticipated[1])
    if verbal.tense == "Fut" and words.has("time_links", link):
        return verbal._replace(tense="Pres")
    is_argument = use.role in _ARGUMENTS and not verbal.question
    is_wished = words.has("subjunctive", use.governor) or (
        matrix.negated and words.has("subjunctive_negated", use.governor)
    )
    # "Penso che verrà": a future that is believed stays one.
    is_wished &= is_argument and not (
        verbal.tense == "Fut" and words.has("believing", use.governor)
    )
    if verbal.mood != "Ind" or not (is_wished or words.has("subjunctive_links", link)):
        return verbal
    is_past = phrasing.sequence_of_tenses and (matrix.tense in _PAST or matrix.mood == "Cnd")
    tense = verbal.tense.replace("Fut", "Pres")
    is_shifted = is_past and (tense == "Pres" or not verbal.perfect)
    return verbal._replace(mood="Sub", tense="Imp" if is_shifted else tense)


def _nonfinite(speaker: Speaker, node: Stated, use: Use, verbal: Verbal, stated: str) -> Shape:
    words, phrasing = speaker.words, speaker.phrasing
    if has_subject(node):
        cause = f"{shorten(node.lemma)} is not finite here, so it can have no subject"
        raise TreeError(cause, "leave the subject or the form out")
    usual = words.said(*["noun infinitive"] * (use.role == "complement"), "infinitive")
    if use.link:
        return _behind_link(speaker, node, use, verbal, stated)
    if stated in ("Ger", "Part") and not phrasing.participle_clauses:
        cause = f"the builder has no {'gerund' if stated == 'Ger' else 'participle'} clauses in this language"
        raise TreeError(cause, "use a relative clause, or a conjunction")
    if stated == "Ger" and use.role == "modifier":
        return Shape(verbal._replace(form="Ger"), words.said("gerund"))
    if stated in ("Ger", "Part", "Bare"):
        return Shape(verbal._replace(form=stated.replace("Bare", "Inf")))
    demand = words.get("complements", use.governor) if use.role != "subject" else ""
    if use.role in ("subject", "main") and phrasing.head_first:
        demand = "bare"
    if use.role == "relative":
        usual = words.said("relative infinitive", "infinitive")
    if (
        demand == "gerund" or (use.role == "subject" and phrasing.linked_form == "Ger")
    ) and not stated:
        return Shape(verbal._replace(form="Ger"))
    if demand in ("", "gerund", "bare"):
        return Shape(
            verbal._replace(form="Inf"),
            marker=usual * (demand != "bare" or bool(stated and not phrasing.head_first)),
        )
    return _behind_link(speaker, node, use._replace(link=demand), verbal, stated)


def _behind_link(speaker: Speaker, node: Stated, use: Use, verbal: Verbal, stated: str) -> Shape:
    """*Before leaving*, *pour payer*, *um zu zahlen*, *en payant*."""
    words, phrasing = speaker.words, speaker.phrasing
    link = words.get("nonfinite_links", use.link) or use.link
    is_listed = words.has("infinitive_links", link) or words.has("gerund_links", link)
    is_preposition = words.has("prepositions", link) and not phrasing.complements_first
    is_demanded = link == words.get("complements", use.governor)
    is_unknown = (
        not words.is_function_word("link", link) and link not in speaker.grammar.tables.prepositions
    )
    if not (is_listed or is_preposition or is_demanded or is_unknown):
        cause = f"after {shorten(link)}, {shorten(node.lemma)} needs a subject"
        raise TreeError(cause, "give it one")
    form = "Ger" if words.has("gerund_links", link) else phrasing.linked_form
    form = stated.replace("Bare", "Inf") or ("Inf" if words.has("infinitive_links", link) else form)
    verbal = verbal._replace(form=form, perfect=verbal.perfect or words.has("perfect_links", link))
    if phrasing.complements_first:
        marker = words.said("infinitive")
        return Shape(verbal, link * (link != marker), marker)
    # The last word of a link stands with its infinitive: "in order not to pay".
    *others, last = link.split()
    is_marker = form == "Inf" and (
        last == words.said("infinitive") or (not others and phrasing.head_first)
    )
    return Shape(verbal, " ".join(others), last) if is_marker else Shape(verbal, link)
