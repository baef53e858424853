"""The active and the passive: the roles, cases and places of the doer and the thing."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Arcs, Word, has_role, lemma_of, new_word, spelling_of
from treesay.grammar.clause import Clause, Part
from treesay.grammar.syntax import Syntax
from treesay.grammar.ties import phrase_case

_OTHER = "choose another sentence"


def passive_roles(clause: Clause, parts: list[Part], syntax: Syntax) -> list[Part]:
    """The parts of an active clause, with the thing as the subject and the doer in its place."""
    doer = next((part for part in parts if part.is_subject), None)
    # Some treebanks call a phrase with a preposition an object too.
    things = sorted(
        (p for p in parts if p.role in ("obj", "ccomp")), key=lambda p: bool(p.below("case"))
    )
    thing = next(iter(things), None)
    _require_passive(clause, parts, thing, syntax)
    assert thing
    give_role(thing, "csubj:pass" if thing.role == "ccomp" else "nsubj:pass", "Nom", "", syntax)
    for part in parts:
        is_bare = part.role == "iobj" and not part.below("case") and not syntax.is_clitic(part)
        if is_bare and syntax.tables.recipient:
            give_role(part, "obl", "Acc", syntax.tables.recipient, syntax)
    others = [part for part in parts if part is not doer and part is not thing]
    if not doer or not doer.words or _is_nobody(doer.top, syntax):
        return [thing, *others]
    give_role(doer, "obl:agent", syntax.agent_case, syntax.tables.agent, syntax)
    place = sum(part in others for part in parts[: parts.index(thing)])
    return [thing, *others[:place], doer, *others[place:]]


def _is_nobody(doer: Word, syntax: Syntax) -> bool:
    return doer.upos == "PRON" and lemma_of(doer) in syntax.tables.impersonals


def _require_passive(clause: Clause, parts: list[Part], thing: Part | None, syntax: Syntax) -> None:
    verb = shorten(clause.verb.lemma)
    if thing is None or has_role(clause.verb, "aux", "cop"):
        raise TreeError(f"{verb} has no object to become its subject", _OTHER)
    is_reflexive = any(syntax.pronouns.is_reflexive(part.top) for part in parts)
    is_dummy = any(part.role == "expl" for part in parts)
    lemma, listed = syntax.whole_lemma(clause), (*syntax.tables.no_passive, *syntax.tables.copulas)
    is_idiom = len(thing.words) == 1 and f"{lemma} {lemma_of(thing.top)}" in listed
    if is_reflexive or is_dummy or is_idiom or lemma in listed:
        raise TreeError(f"{verb} has no passive here", _OTHER)
    links = {lemma_of(word) for word in thing.below("case")} - {syntax.personal_marker}
    case = phrase_case(Arcs(thing.words), thing.top) if syntax.cases else ""
    if links or case in ("Dat", "Ins"):
        raise TreeError(f"the object of {verb} is no direct one", _OTHER)


def give_role(part: Part, relation: str, case: str, link: str, syntax: Syntax) -> None:
    """Give a phrase a relation, with its case and its preposition, or none."""
    arcs, top = Arcs(part.words), part.top
    members = [top, *arcs.below(top, "conj")]
    gone = {w for member in members for own in arcs.below(member, "case") for w in arcs.phrase(own)}
    part.words = [word for word in part.words if word not in gone]
    for member in members if part.role not in ("ccomp", "csubj") else ():
        if numeral := arcs.first(member, "nummod:gov", "det:numgov"):
            numeral.relation, member.feats["Number"] = "nummod", "Plur"
        syntax.set_case(member, case)
    top.relation, part.role = relation, relation.partition(":")[0]
    if link:
        part.words.insert(0, new_word(link, "ADP", top, "case"))


def turn_voice(clause: Clause, passive: bool, syntax: Syntax) -> None:
    """Let the doer and the thing of a clause that was read swap their roles and their places."""
    subject = clause.part("nsubj")
    if subject and (subject.asks or syntax.has_question_word(subject)):
        raise TreeError("the subject is a question word or a relative pronoun", _OTHER)
    if subject and subject.words and has_role(subject.words[0], "cc") and not subject.below("conj"):
        raise TreeError("the sentence's conjunction hangs on its subject", _OTHER)
    if subject in clause.middle and not syntax.inverts:
        raise TreeError("the subject is a pronoun that follows its verb", _OTHER)
    new, *others = _to_passive(clause, syntax) if passive else _to_active(clause, subject, syntax)
    _swap(clause, subject, new, subject in others, syntax)
    _close_remark(new)


def _close_remark(part: Part) -> None:
    """A remark that the full stop ended needs a comma of its own inside the sentence."""
    commas = [word for word in part.words if word.lemma == "," and word.head]
    opener = commas[-1].head if len(commas) % 2 and commas[-1] is not part.words[-1] else None
    if (
        opener
        and has_role(opener, "appos", "acl", "amod", "nmod")
        and part.top in part.words[: part.words.index(commas[-1])]
    ):
        part.words.append(new_word(",", "PUNCT", opener, "punct"))


def _to_passive(clause: Clause, syntax: Syntax) -> list[Part]:
    parts = [part for part in clause.parts() if part.role != "ccomp"]
    objects = [part for part in parts if part.role == "obj" and not part.below("case")]
    has_infinitive = any(
        p.top.upos == "VERB" and not p.below("mark") for p in clause.parts("xcomp")
    )
    is_light = any(part.top.relation == "obj:lvc" for part in objects)
    # What somebody wants to do does not want to be done.
    is_willed = clause.verbal.modal in syntax.tables.no_passive
    if len(objects) > 1 or has_infinitive or is_light or is_willed or clause.part("csubj"):
        raise TreeError(f"{shorten(clause.verb.lemma)} has no passive here", _OTHER)
    if not clause.part("nsubj") and not syntax.drops_subjects:
        raise TreeError("the clause has no subject of its own", _OTHER)
    _require_no_negative(clause, syntax)
    turned = passive_roles(clause, parts, syntax)
    return [turned[0], *(part for part in turned if part.top.relation == "obl:agent")]


def _require_no_negative(clause: Clause, syntax: Syntax) -> None:
    """*Nobody saw anything* is not *anything was seen by nobody*."""
    tables, negatives = syntax.tables, syntax.negative_words(clause)
    for part in clause.parts("nsubj", "obj"):
        first = lemma_of(part.words[0])
        is_partitive = spelling_of(part.words[0]) in ("de", "d'") and part.role == "obj"
        is_partitive &= part.words[0].feats.get("Definite") != "Def"
        needs_one = clause.verbal.negated and (first in tables.polarity_items or is_partitive)
        is_doer = part.role == "nsubj" or syntax.genders
        if needs_one or first in tables.negation or (is_doer and set(negatives) & {*part.words}):
            raise TreeError("the subject or the object is bound up with the negation", _OTHER)


def _to_active(clause: Clause, subject: Part | None, syntax: Syntax) -> list[Part]:
    def is_agent(part: Part) -> bool:
        links = [lemma_of(word) for word in part.below("case")]
        return links == [syntax.tables.agent] and part.top.upos != "NUM"

    doers = [part for part in clause.parts("obl") if part.top.relation == "obl:agent"]
    doers = doers or [part for part in clause.parts("obl") if is_agent(part)]
    if subject is None or len(doers) != 1 or clause.part("obj"):
        raise TreeError("the passive names no doer to become its subject", _OTHER)
    give_role(doers[0], "nsubj", "Nom", "", syntax)
    give_role(subject, "obj", "Acc", syntax.object_marker(subject.top), syntax)
    return [doers[0], subject]


def _swap(clause: Clause, old: Part | None, new: Part, keeps: bool, syntax: Syntax) -> None:
    """The `new` subject takes the place of the `old`, and if the clause `keeps` that, swaps."""
    is_clitic = new in clause.clitics + clause.low_clitics
    is_fronted = new in clause.before and (
        old not in clause.before or syntax.has_question_word(new)
    )
    home, place = clause.field_of(new), clause.field_of(new).index(new)
    # In a middle field, a phrase need not move to be the subject.
    stays = old in clause.middle and new in clause.middle and not keeps and len(new.words) > 1
    if is_fronted or stays:
        if old and not keeps:
            clause.take(old)
        elif old and old in clause.before:
            clause.rest.insert(0, clause.take(old))
    elif old is None:
        start = len(clause.before) - sum(part.role == "negation" for part in clause.before[-1:])
        clause.before.insert(start, clause.take(new))
    else:
        home[place] = stand_in = Part(old.top, [])
        clause.replace(old, new)
        clause.replace(stand_in, old)
        is_object = old.role == "obj" and old in clause.rest
        if is_clitic or not keeps or is_object or syntax.is_clitic(old):
            clause.take(old)
            if keeps:
                (clause.clitics if syntax.is_clitic(old) else clause.rest).insert(0, old)
    if old and keeps:
        (syntax.place_object if old.role == "obj" else syntax.place_agent)(clause, old)
