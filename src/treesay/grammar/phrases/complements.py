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
    feats, modal, aspect = node.feats, node.find("AUX"), node.feats.get("Aspect", "").lower()
    return Verbal(
        tense=feats.get("Tense", "Pres"),
        mood=feats.get("Mood", "Ind"),
        perfect="perf" in aspect,
        progressive="prog" in aspect,
        passive=feats.get("Voice") == "Pass" or feats.get("VerbForm") == "Part",
        modal=modal.lemma if modal else "",
        negated=feats.get("Polarity") == "Neg",
        question=feats.get("ClauseType") == "Int",
    )


def has_subject(node: Stated) -> bool:
    return bool(node.find("A2" if stated_verbal(node).passive else "A1") or "Exist" in node.feats)


def shape_of(speaker: Speaker, node: Stated, use: Use) -> Shape:
    verbal, stated = stated_verbal(node), node.feats.get("VerbForm", "")
    _require_place(node, use, verbal)
    if use.first and use.first.verbal and not has_subject(node) and not stated:
        return _like_first(speaker, node, use, verbal, use.first.verbal)
    is_main = use.role == "main" and not use.link
    is_finite = is_main or use.role == "relative" or has_subject(node)
    if stated == "Fin" or (
        not stated and (is_finite or speaker.words.has("impersonal", node.lemma))
    ):
        return _finite(speaker, use, verbal)
    _require_plain(node, verbal)
    if use.link:
        return _behind_link(speaker, node, use, verbal)
    if stated in ("Ger", "Part"):
        return _participial(speaker, node, use, verbal._replace(form=stated))
    return _infinitive(speaker, node, use, verbal)


def _require_place(node: Stated, use: Use, verbal: Verbal) -> None:
    """Only a main clause can command or exclaim, and besides it only an argument can ask."""
    is_loud = verbal.mood == "Imp" or node.feats.get("ClauseType") == "Exc"
    is_asking = verbal.question and use.role not in _ARGUMENTS and not use.link
    if (use.role != "main" or use.link) and (is_loud or is_asking):
        cause = f"{shorten(node.lemma)} is no main clause, so it cannot command, exclaim or ask"
        raise TreeError(cause, "leave that out, or quote the clause")


def _require_plain(node: Stated, verbal: Verbal) -> None:
    if verbal[:2] != ("Pres", "Ind"):
        cause = f"{shorten(node.lemma)} is not finite here, so it can show no tense or mood"
        raise TreeError(cause, 'give it a subject or form="finite", or say perfect=True')
    if has_subject(node):
        cause = f"{shorten(node.lemma)} is not finite here, so it can have no subject"
        raise TreeError(cause, "leave the subject or the form out")


def _like_first(speaker: Speaker, node: Stated, use: Use, verbal: Verbal, first: Verbal) -> Shape:
    """A conjunct without a subject has the first one's, and its form."""
    assert use.first
    if first.form:
        _require_plain(node, verbal)
        return Shape(verbal._replace(form=first.form), marker=use.first.marker)
    if first.question and use.role == "main" and not speaker.grammar.genders:
        cause = f"{shorten(node.lemma)} cannot share the subject of a question"
        raise TreeError(cause, "give it its own")
    is_bound = first.mood == "Sub" and verbal.mood == "Ind"
    return Shape(verbal._replace(mood="Sub", tense=first.tense) if is_bound else verbal)


def _finite(speaker: Speaker, use: Use, verbal: Verbal) -> Shape:
    words, link = speaker.words, use.link
    if verbal.question and speaker.is_preposition(link):
        return Shape(verbal, link)
    if link and not (words.has("conjunctions", link) or words.has("subjunctive_links", link)):
        link = words.get("finite_links", link, link)
        if speaker.is_preposition(link):
            cause = f"{shorten(link)} cannot open a clause that has a subject"
            raise TreeError(cause, "leave the subject out, or use a conjunction")
    verbal = _governed(speaker, verbal, use, link)
    if link or use.role not in _ARGUMENTS:
        return Shape(verbal, link)
    if verbal.question:
        return Shape(verbal, words.said("whether"))
    # Where a verb has a preposition, its clause may keep that: "se queja de que".
    kept = words.get("finite_links", words.get("objects", use.governor))
    names = [*["noun that"] * (use.role == "complement"), f"that {verbal.mood}", "that"]
    return Shape(verbal, kept if kept and speaker.phrasing.head_first else words.said(*names))


def _governed(speaker: Speaker, verbal: Verbal, use: Use, link: str) -> Verbal:
    """*Veux que tu viennes*, *when it arrives*, *si tuviera*."""
    words, phrasing, matrix = speaker.words, speaker.phrasing, use.matrix
    is_unreal = verbal.mood in ("Cnd", "Sub") or (matrix.mood == "Cnd" and phrasing.head_first)
    if words.has("condition_links", link) and is_unreal and phrasing.unreal:
        is_past = verbal.tense in _PAST and verbal.mood == "Cnd"
        mood, tense = phrasing.unreal
        return verbal._replace(mood=mood, tense=tense, perfect=verbal.perfect or is_past)
    if verbal.tense == "Fut" and words.has("future_links", link):
        return verbal._replace(mood="Sub", tense=phrasing.anticipated)
    if verbal.tense == "Fut" and words.has("time_links", link):
        return verbal._replace(tense="Pres")
    if verbal.mood != "Ind" or not (
        words.has("subjunctive_links", link) or _is_wished(speaker, verbal, use)
    ):
        return verbal
    is_past = phrasing.sequence_of_tenses and (matrix.tense in _PAST or matrix.mood == "Cnd")
    tense = verbal.tense.replace("Fut", "Pres")
    return verbal._replace(mood="Sub", tense="Imp" if is_past else tense)


def _is_wished(speaker: Speaker, verbal: Verbal, use: Use) -> bool:
    """Whether the word above takes the subjunctive. A future that is believed stays one."""
    has, word = speaker.words.has, use.governor
    if (
        use.role not in _ARGUMENTS
        or verbal.question
        or (verbal.tense == "Fut" and has("believing", word))
    ):
        return False
    return has("subjunctive", word) or (use.matrix.negated and has("believing", word))


def _participial(speaker: Speaker, node: Stated, use: Use, verbal: Verbal) -> Shape:
    """*The parcel sent yesterday*, *she left, smiling*, *en payant*."""
    is_relative, is_gerund = use.role == "relative", verbal.form == "Ger"
    if verbal.form not in speaker.phrasing.participles[not is_relative] and use.role != "object":
        cause = f"here {shorten(node.lemma)} cannot be a {'gerund' if is_gerund else 'participle'}"
        raise TreeError(cause, "use a relative clause, or a conjunction")
    return Shape(verbal, speaker.words.said("gerund") * (is_gerund and use.role == "modifier"))


def _infinitive(speaker: Speaker, node: Stated, use: Use, verbal: Verbal) -> Shape:
    """A clause with no subject and no link takes what the word above it demands."""
    words, phrasing, stated = speaker.words, speaker.phrasing, node.feats.get("VerbForm", "")
    demand = words.get("complements", use.governor) if use.role in ("object", "complement") else ""
    if use.role in ("subject", "main"):
        demand = "bare" if phrasing.head_first else "gerund" * (phrasing.linked_form == "Ger")
    if stated == "Bare" or (demand == "bare" and (not stated or phrasing.head_first)):
        return Shape(verbal._replace(form="Inf"))
    if demand == "gerund" and not stated:
        return Shape(verbal._replace(form="Ger"))
    if demand not in ("", "bare", "gerund"):
        return _behind_link(speaker, node, use._replace(link=demand), verbal)
    names = ["noun infinitive"] * (use.role in ("complement", "relative"))
    names = ["passive infinitive"] * (use.role == "relative" and node.relation != "A1INV") + names
    return Shape(verbal._replace(form="Inf"), marker=words.said(*names, "infinitive"))


def _behind_link(speaker: Speaker, node: Stated, use: Use, verbal: Verbal) -> Shape:
    """*Before leaving*, *pour payer*, *um zu zahlen*."""
    words, phrasing, marker = speaker.words, speaker.phrasing, speaker.words.said("infinitive")
    link = words.get("nonfinite_links", use.link, use.link)
    is_listed = words.has("infinitive_links", link) or words.has("gerund_links", link)
    is_free = speaker.is_preposition(link) and not (
        phrasing.complements_first or speaker.grammar.cases
    )
    is_known = speaker.is_preposition(link) or words.is_function_word("link", link)
    if is_known and not (
        is_listed or is_free or link in (marker, words.get("complements", use.governor))
    ):
        raise TreeError(
            f"after {shorten(link)}, {shorten(node.lemma)} needs a subject", "give it one"
        )
    form = "Ger" if words.has("gerund_links", link) else phrasing.linked_form
    form = "Inf" if words.has("infinitive_links", link) else form
    form = node.feats.get("VerbForm", form).replace("Bare", "Inf")
    verbal = verbal._replace(form=form, perfect=verbal.perfect or words.has("perfect_links", link))
    if phrasing.complements_first:
        return Shape(verbal, link * (link != marker), marker)
    # The last word of a link may stand with its infinitive: "in order not to pay".
    *others, last = link.split()
    is_marker = form == "Inf" and (last == marker or (phrasing.head_first and not others))
    return Shape(verbal, " ".join(others), last) if is_marker else Shape(verbal, link)
