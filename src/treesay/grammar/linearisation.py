"""From what a clause states to its words, in order and as a sound UD tree."""

import re
from itertools import pairwise

from treesay.grammar.arcs import Arcs, Concord, Word, has_role, new_word
from treesay.grammar.clause import Clause, Part, Verbal, trailing
from treesay.grammar.subjects import concord_of, finite_verb
from treesay.grammar.syntax import Syntax
from treesay.grammar.verbs import conjugate
from treesay.grammar.voice import passive_roles

# These belong to a chain's first head, wherever they stand.
_OUTER = ("nsubj", "csubj", "negation", "parataxis", "discourse", "vocative")


def assemble(
    verb: Word,
    verbal: Verbal,
    parts: list[Part],
    syntax: Syntax,
    *,
    is_main: bool = True,
    concord: Concord | None = None,
    marker: Word | None = None,
    existential: bool = False,
) -> Clause:
    """A clause from phrases that have no places yet. Their relations are the active voice's.

    A part with the role "predicate" makes `verb` its copula. A subject whose part has no words is
    understood. `concord` serves where there is none at all.
    """
    if any(part.role == "predicate" for part in parts):
        verb.upos, verb.relation = "AUX", "cop"
    clause = Clause(verb, verbal, is_main, marker=marker, existential=existential)
    parts = [*_inherent_parts(verb, syntax), *parts]
    if verbal.passive:
        parts = passive_roles(clause, parts, syntax)
    syntax.arrange(clause, parts)
    clause.concord = agreed_concord(clause, syntax) or concord or syntax.impersonal
    if verbal.mood == "Imp":
        syntax.command(clause)
    if verbal.negated or syntax.negative_words(clause):
        clause.verbal = verbal._replace(negated=True)
        syntax.negate(clause)
    if verbal.question and is_main:
        syntax.ask(clause)
    return clause


def _inherent_parts(verb: Word, syntax: Syntax) -> list[Part]:
    """The pronoun of *se lever* and the particle of *pick up*, which leave the lemma."""
    reflexive = re.fullmatch(syntax.tables.reflexive_verb, verb.lemma)
    verb.lemma, *others = ("".join(reflexive.groups("")) if reflexive else verb.lemma).split()
    if reflexive:
        verb.lemma = syntax.unreflexive(verb.lemma)
    parts = [Part.of(new_word(word, "ADP", None, "compound:prt"), "particle") for word in others]
    if reflexive:
        lemma = syntax.pronouns.nearest(Concord()).form("reflexive")
        itself = new_word(lemma, "PRON", None, "expl:pv", "Person=3|PronType=Prs|Reflex=Yes")
        parts.insert(0, Part.of(itself))
    return parts


def agreed_concord(clause: Clause, syntax: Syntax) -> Concord | None:
    """What a clause's own subject asks of its verb, if it has one."""
    subject = syntax.subject_part(clause) if syntax.dummy_decides else None
    if not (subject := subject or clause.part("nsubj", "csubj")):
        return None
    arcs = Arcs(subject.words or [subject.top])
    gender, number, person, animacy = concord_of(arcs, subject.top, syntax)
    if not gender and syntax.genders and subject.top.upos in ("NOUN", "PROPN"):
        gender = syntax.morphology.gender(subject.top.lemma, subject.top.upos)
    return Concord(gender or "Masc", number or "Sing", person, animacy)


def linearise(clause: Clause, syntax: Syntax) -> Part:
    """The clause as a phrase. `agree` has yet to see to its participles and its predicate."""
    arc = (clause.heads[0].head, clause.heads[0].relation) if clause.heads else (None, "root")
    conjugate(clause, syntax)
    words = syntax.order(clause)
    heads = _attach_verbs(clause)
    heads[0].head, heads[0].relation = arc
    _attach_parts(clause, heads, syntax)
    clause.heads = heads
    return Part(heads[0], words)


def _attach_verbs(clause: Clause) -> list[Word]:
    """Hang each auxiliary on the next head, and each head on the one before. Gives the heads."""
    predicate = clause.part("predicate")
    verbs = [*clause.verbs.values(), *[clause.marker] * bool(clause.marker)]
    words = [*filter(None, verbs), *([predicate.top] if predicate else [])]
    heads = [w for w in words if w in clause.heads or not has_role(w, "aux", "cop", "case", "mark")]
    for word in words:
        if word not in heads:
            later = (other for other in words[words.index(word) :] if other in heads)
            word.head = heads[0] if word is clause.marker else next(later)
    for above, head in pairwise(heads):
        if head.head is not above:
            head.head, head.relation = above, "acl" if above.upos == "NOUN" else "xcomp"
    return heads


def _attach_parts(clause: Clause, heads: list[Word], syntax: Syntax) -> None:
    is_same, verbs = heads == clause.heads, list(clause.verbs.values())
    arcs = Arcs(word for part in clause.parts() for word in part.words)

    def is_outer(part: Part) -> bool:
        is_clause = part.role == "conj" and finite_verb(arcs, part.top, syntax)
        return bool(is_clause) or part.role in _OUTER

    start = next((n for n, part in enumerate(clause.rest) if is_outer(part)), len(clause.rest))
    start = trailing(clause.rest[:start], lambda part: part.role == "punct")
    early = [p for p in (*clause.before, *clause.middle) if p.role not in ("obj", "iobj", "obl")]
    outer = {*early, *clause.clitics, *clause.rest[start:], *clause.parts(*_OUTER)}
    for part in clause.parts():
        top, stays = part.top, part.top.head in (*heads, *verbs)
        if part.role not in ("predicate", "other") and not (is_same and stays):
            is_inner = part not in outer or (part in clause.clitics and part.role != "expl")
            top.head = (top.head if stays else heads[-1]) if is_inner else heads[0]
        if (part.is_subject and not is_same) or (part.is_subject and _has_turned(clause)):
            is_passive = clause.verbal.passive and len(heads) == 1
            top.relation = part.role + ":pass" * is_passive


def _has_turned(clause: Clause) -> bool:
    return clause.stated is None or clause.stated.passive != clause.verbal.passive
