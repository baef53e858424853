"""Changing a clause: its tense, aspect, voice, modal, polarity, or whether it asks.

The clause is analysed, what it states is replaced, and it is linearised as the builder's are.
"""

from itertools import pairwise
from typing import Any

from treesay.errors import TreeError, shorten
from treesay.grammar.analysis import analyse
from treesay.grammar.arcs import Arcs, Word, has_role, lemma_of, new_word
from treesay.grammar.changes.polarity import affirm
from treesay.grammar.changes.revision import Revision
from treesay.grammar.clause import MAIN, Clause, NoEffectError, Verbal
from treesay.grammar.linearisation import agreed_concord, linearise
from treesay.grammar.subjects import finite_verb, outer_verb, tensed, verbs_of
from treesay.grammar.syntax import Syntax
from treesay.grammar.voice import turn_voice
from treesay.trees.marks import CLOSER, PAUSE, QUOTE, is_stranded, kind_of

_OTHER = "choose another sentence"
_CORE = (
    "nsubj",
    "csubj",
    "expl",
    "negation",
    "mark",
    "cc",
    "punct",
    "aux",
    "particle",
    "predicate",
)
_OF_THE_FORM = ("Mood", "Tense", "VerbForm", "Number", "Person", "Gender", "Voice")


def change_clause(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    """`what` has fields of `Verbal`."""
    syntax = revision.syntax
    outer = outer_verb(revision.arcs, word) if "question" in what else None
    clause = analyse(
        revision.arcs, outer or tensed(revision.arcs, word, syntax), syntax, revision.ordered
    )
    old, said, form = clause.verbal, syntax.order(clause), dict(clause.verb.feats)
    new = clause.verbal = _wanted(clause, what, syntax)
    joined = _joined(revision, clause)
    _require_lemma(clause, syntax)
    if new.passive != old.passive:
        if joined:
            raise TreeError("another verb shares the subject", _OTHER)
        turn_voice(clause, new.passive, syntax)
        clause.concord = agreed_concord(clause, syntax) or syntax.impersonal
    if what.get("negated") and not old.negated:
        syntax.require_affirmative(clause)
        syntax.negate(clause)
    elif what.get("negated") is False:
        affirm(clause, syntax)
    if "question" in what:
        _require_question(revision, clause, what["question"])
        (syntax.ask if what["question"] else syntax.declare)(clause)
    say(revision, clause, said)
    for other in joined:
        _follow(revision, other, clause, form, what)
    if "question" in what:
        _mark(revision, clause.heads[0], what["question"])


def say(revision: Revision, clause: Clause, said: list[Word]) -> None:
    words, present = linearise(clause, revision.syntax).words, set(revision.words)
    revision.replace([word for word in said if word in present], words)
    if clause.stated and clause.stated.passive != clause.verbal.passive:
        _drop_stranded(revision)
    is_core = {p.top for p in clause.parts() if revision.ordered or p.role in _CORE or p.top.hint}
    clitics = (part.top for part in clause.clitics + clause.low_clitics)
    own = [w for w in words if w.head in clause.heads and revision.ordered]
    revision.settled |= {*is_core, *clitics, *own, *clause.verbs.values(), *clause.heads[1:]}
    revision.settled.discard(clause.heads[0])


def _drop_stranded(revision: Revision) -> None:
    """A comma that has moved with its phrase may have nothing left to set off."""
    words = revision.words
    for word, after in list(pairwise(words)) if revision.ordered else ():
        if word.lemma == "," and is_stranded(PAUSE, kind_of(after.lemma)):
            revision.drop(word)


def _wanted(clause: Clause, what: dict[str, Any], syntax: Syntax) -> Verbal:
    """What a clause is to state, in the terms that the builder would be given."""
    old, changes = clause.verbal, dict(what)
    verb = shorten(clause.first_verb.lemma)
    needs_tense = "tense" in what or what.get("question")
    if (old.form and needs_tense) or (old.mood == "Imp" and what.keys() - {"negated"}):
        raise TreeError(f"{verb} is not in the indicative, so that cannot change", _OTHER)
    if has_role(clause.verb, "aux") and what.keys() & {"passive", "perfect", "progressive"}:
        raise TreeError(f"the auxiliary {shorten(clause.verb.lemma)} is not understood", _OTHER)
    if what.get("modal"):
        _require_modal(what["modal"], syntax)
    past = _as_past(clause, syntax)
    is_compound = syntax.compound_past and old.perfect and not clause.inner_perfect
    is_compound &= old.tense == "Pres" and old.mood == "Ind"
    is_past = past or is_compound or old.tense in ("Imp", "Pret", "Pqp")
    if what.get("tense") == "Past" and is_past:
        del changes["tense"]
    if "tense" in changes:
        old = past or old._replace(perfect=old.perfect and not is_compound)
    elif past and not changes.keys().isdisjoint(("modal", "progressive", "perfect")):
        # Without its perfect, "a vu" is "voit", though the builder's past is made with one.
        old = old if changes.get("perfect") is False and not past.perfect else past
    elif changes.get("passive") is False and clause.unspoken:
        old = old._replace(tense="Past")  # What "is built", somebody built.
    new = old._replace(**changes)
    if changes.get("tense") == "Fut" and ("conditional", 0) in clause.verbs:
        return new._replace(mood="Ind")  # "Would go" becomes "will go".
    if new.tense == "Fut" != old.tense and syntax.literal(clause, new).tense != "Fut":
        raise NoEffectError(f"{verb} has no form for that tense", _OTHER)
    return new


def _require_lemma(clause: Clause, syntax: Syntax) -> None:
    """Some treebanks give a verb that they do not know its form for a lemma."""
    verb = clause.verb
    is_inflected = verb.feats.get("VerbForm") != "Inf" and syntax.genders
    if (
        is_inflected
        and lemma_of(verb) == verb.form.lower()
        and not syntax.morphology.knows(lemma_of(verb))
    ):
        raise TreeError(f"{shorten(verb.form)} has itself for its lemma", "correct LEMMA")


def _as_past(clause: Clause, syntax: Syntax) -> Verbal | None:
    """What the builder would be told for a past that takes several words, or has another name."""
    said = syntax.literal(clause, clause.verbal)
    for perfect in (False, True):
        past = clause.verbal._replace(tense="Past", perfect=perfect)
        if not said.form and syntax.literal(clause, past) == said:
            return past
    return None


def _require_modal(modal: str, syntax: Syntax) -> None:
    verb = modal.split()[0]
    known = (*syntax.tables.modals, *syntax.tables.moods.values())
    if modal not in known and not syntax.morphology.knows(verb, "VERB"):
        fix = f"use one of {', '.join(syntax.tables.modals)}"
        raise TreeError(f"{shorten(modal)} is no verb of the tree's language", fix)


def _joined(revision: Revision, clause: Clause) -> list[Word]:
    """The verbs and predicates that are joined to a clause's own, and share its subject."""
    arcs, syntax = revision.arcs, revision.syntax
    return [
        part.top
        for part in clause.parts("conj")
        if verbs_of(arcs, part.top, syntax)
        and not arcs.below(part.top, "nsubj", "csubj", "expl:subj")
        if not any(map(syntax.is_dummy_subject, arcs.below(part.top, "expl")))
    ]


def _follow(
    revision: Revision, word: Word, first: Clause, form: dict[str, str], what: dict[str, Any]
) -> None:
    """A joined verb keeps step with the first: *ate and drank*, *did she eat and drink*."""
    syntax, arcs, verb = revision.syntax, revision.arcs, first.verb
    assert first.stated
    is_finite = finite_verb(arcs, word, syntax) is not None
    is_bare = verbs_of(arcs, word, syntax) == [word]
    is_alike = is_bare and all(word.feats.get(n) == form.get(n) for n in ("VerbForm", "Tense"))
    has_moved = any(verb.feats.get(name) != form.get(name) for name in ("VerbForm", "Tense"))
    shares = not syntax.genders and (what.keys() - {"negated"} or not is_finite)
    if is_alike and has_moved and shares:
        word.feats = {n: v for n, v in word.feats.items() if n not in _OF_THE_FORM} | verb.feats
        return
    if not is_finite and not (is_bare and has_moved):
        return
    clause = analyse(arcs, word, syntax, revision.ordered)
    said = syntax.order(clause)
    if not is_finite:  # It shared auxiliaries that are gone, and says all by itself now.
        clause.verbal = first.verbal._replace(negated=clause.verbal.negated, question=False)
        clause.concord, clause.is_main = first.concord, first.is_main
        clause.links = {(MAIN, 0): clause.links[MAIN, 0]}
    elif "tense" in what and clause.verbal.mood == first.stated.mood:
        clause.verbal = _wanted(clause, {"tense": what["tense"]}, syntax)
    elif what.get("question") and syntax.inverts and not syntax.genders:
        raise TreeError("another verb shares the subject", _OTHER)
    say(revision, clause, said)


def _require_question(revision: Revision, clause: Clause, question: bool) -> None:
    syntax, arcs = revision.syntax, revision.arcs
    if clause.heads[0].head is not None:
        raise TreeError("only a sentence's main clause can ask", "change the root")
    if not question and any(map(syntax.has_question_word, clause.before)):
        raise TreeError("a question word cannot be taken back", _OTHER)
    for part in clause.parts("parataxis", *["conj"] * syntax.inverts):
        has_subject = arcs.below(part.top, "nsubj", "csubj", "expl")
        is_remark = kind_of(part.words[-1].lemma) == CLOSER
        if has_subject and verbs_of(arcs, part.top, syntax) and not is_remark:
            raise TreeError("the sentence has several main clauses", _OTHER)
    if any(part.role == "ccomp" for part in clause.before):
        raise TreeError("the clause opens with another clause", _OTHER)


def _mark(revision: Revision, root: Word, question: bool) -> None:
    """The closing mark, which stays inside a quotation only if that is the whole sentence."""
    words = [word for word in revision.words if word.line is not None] or revision.words
    if not revision.ordered:
        words = (
            sorted(Arcs(revision.words).below(root, "punct"), key=lambda word: word.hint) or words
        )
    tail = list(_closing_marks(words))
    old = next((word for word in tail if word.lemma in (".", "?", "!", "...", "…", ";", ":")), None)
    is_quoted = (
        kind_of(words[0].lemma) == QUOTE and sum(kind_of(w.lemma) == QUOTE for w in words) == 2
    )
    was_question = old is not None and old.lemma == "?"
    if was_question == question and old:
        return
    is_unpaired = sum(kind_of(word.lemma) == QUOTE for word in words) % 2
    is_enclosed = words[0].lemma == "(" and words[-1].lemma == ")"
    if old and (old is words[-1] or is_quoted or is_unpaired or is_enclosed):
        old.lemma, old.head = "?" if question else ".", root
        mark = old
    else:
        if old and old.lemma == ".":
            revision.drop(old)
        mark = new_word("?" if question else ".", "PUNCT", root, "punct")
        revision.replace([], [mark], len(revision.words))
    revision.settled.add(mark)
    _mark_opening(revision, root, question, is_quoted)


def _closing_marks(words: list[Word]) -> list[Word]:
    count = next((n for n, word in enumerate(reversed(words)) if word.upos != "PUNCT"), len(words))
    return words[len(words) - count :][::-1]


def _mark_opening(revision: Revision, root: Word, question: bool, is_quoted: bool) -> None:
    if not (lemma := revision.syntax.opening_question_mark):
        return
    for word in [w for w in revision.words if lemma_of(w) in (lemma, "¡")]:
        revision.drop(word)
    if question:
        mark = revision.put(new_word(lemma, "PUNCT", root, "punct"), revision.words[is_quoted])
        revision.settled.add(mark)


def restate(revision: Revision, word: Word) -> None:
    """Say a clause again if its subject's person decides which verbs it has."""
    syntax = revision.grammar
    if (
        isinstance(syntax, Syntax)
        and syntax.person_auxiliary
        and verbs_of(revision.arcs, word, syntax)
    ):
        clause = analyse(revision.arcs, word, syntax, revision.ordered)
        say(revision, clause, syntax.order(clause))
