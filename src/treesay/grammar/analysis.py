"""Reading a clause from a tree, whatever its treebank's habits."""

from itertools import groupby
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import VERBAL, Arcs, Concord, Word, has_role, lemma_of
from treesay.grammar.clause import MAIN, Clause, Part, Verbal
from treesay.grammar.subjects import (
    clause_head,
    concord_of,
    is_outer,
    is_relative,
    subject_of,
    verb_forms,
    verbs_of,
)
from treesay.grammar.syntax import OUTSIDE, Syntax
from treesay.grammar.ties import verb_concord
from treesay.grammar.verbs import chain

# Of a predicate's dependents, these belong to its own phrase and not to the clause.
_OF_THE_PHRASE = (
    "det",
    "amod",
    "nmod",
    "nummod",
    "compound",
    "flat",
    "fixed",
    "case",
    "acl",
    "appos",
    "clf",
    "goeswith",
)
_BY_HAND = "edit the tree by hand"


class _Step(NamedTuple):
    """A verb of the chain, its form, and the words that make one auxiliary with it."""

    verb: Word
    form: str
    others: list[Word]

    @property
    def text(self) -> str:
        return " ".join(map(lemma_of, (self.verb, *self.others)))


def analyse(arcs: Arcs, word: Word, syntax: Syntax, ordered: bool = True) -> Clause:
    """The clause of a verb or a predicate. Raises `TreeError` if it is not understood.

    Unless the words are `ordered`, the parts get the places that the builder would give them.
    """
    size, (arcs, word) = len(arcs.words), _with_copula(arcs, word, syntax)
    heads, steps = _chain(arcs, word, syntax)
    if ordered and steps[1:] and not syntax.is_usual_order(arcs, [step.verb for step in steps]):
        steps = _first_alone(steps, syntax)
    clause = _verbs(arcs, steps, syntax)
    clause.heads = heads[: heads.index(clause_head(clause.verb)) + 1]
    clause.unspoken = len(arcs.words) > size
    clause.is_main = _is_main(arcs, heads[0], syntax)
    sequence = _sequence(arcs, clause, syntax, is_outer(arcs, word))
    if ordered:
        _fill(clause, sequence, syntax)
    else:
        syntax.arrange(clause, _unplaced(sequence, syntax))
    finite = steps[0].verb
    clause.concord = _concord(arcs, finite, syntax)
    clause.verbal = clause.verbal._replace(negated=bool(clause.part("negation")))
    if steps[0].form == "Fin":
        clause.verbal = syntax.read(clause, finite)
    clause.stated, clause.verbs_read = clause.verbal, len(clause.verbs)
    clause.links = {link.key: link for link in chain(clause, syntax)}
    return clause


def _with_copula(arcs: Arcs, word: Word, syntax: Syntax) -> tuple[Arcs, Word]:
    """An unspoken copula is put before its predicate, and the adverbs of that."""
    if not (copula := syntax.unspoken_copula(arcs, word)):
        return arcs, word
    own = [w for top in arcs.below(word, *_OF_THE_PHRASE) for w in arcs.phrase(top)]
    place = min(arcs.places[w] for w in (word, *own))
    while place and _is_degree(arcs.words[place - 1], word, syntax):
        place -= 1
    return Arcs([*arcs.words[:place], copula, *arcs.words[place:]]), copula


def _is_degree(word: Word, head: Word, syntax: Syntax) -> bool:
    tables = syntax.tables
    is_own = lemma_of(word) not in (*tables.early_adverbs, *tables.negation, *tables.negatives)
    return word.head is head and has_role(word, "advmod") and is_own and head.upos != "VERB"


def _chain(arcs: Arcs, word: Word, syntax: Syntax) -> tuple[list[Word], list[_Step]]:
    """The heads and the verbs, through modals that are verbs with a complement."""
    if not is_outer(arcs, word):
        word = clause_head(word)
        while word.head and (found := _periphrasis(arcs, word.head, syntax)) and found[0] is word:
            word = word.head
    heads, steps = [], list[_Step]()
    while True:
        heads.append(head := clause_head(word))
        forms = verb_forms(arcs, word, syntax)
        verbs = [verb for verb in verbs_of(arcs, word, syntax) if not syntax.is_particle(verb)]
        steps += [_Step(verb, forms[verb], _marker(arcs, verb, syntax)) for verb in verbs]
        if not steps:
            cause = f"{shorten(head.lemma or head.form)} is no verb, and has no copula"
            raise TreeError(cause, "find a verb, or a predicate that has one")
        if is_outer(arcs, word) or not (found := _periphrasis(arcs, head, syntax)):
            return heads, steps
        word, steps[-1] = found[0], steps[-1]._replace(others=found[1])


def _marker(arcs: Arcs, verb: Word, syntax: Syntax) -> list[Word]:
    """The *to* of *ought to*, which UD hangs on the next verb."""
    marks = arcs.below(verb.head, "mark") if verb.head and has_role(verb, "aux") else []
    known = (*syntax.tables.auxiliary_modals, *syntax.tables.future)
    return [mark for mark in marks if f"{lemma_of(verb)} {lemma_of(mark)}" in known]


def _periphrasis(arcs: Arcs, head: Word, syntax: Syntax) -> tuple[Word, list[Word]] | None:
    """The complement of *have to* or *pouvoir*, and the auxiliary's words after its verb."""
    tables, copula = syntax.tables, arcs.first(head, "cop")
    for complement in arcs.below(head, "xcomp", *["acl", "ccomp"] * bool(copula)):
        others = [*arcs.below(head, "case"), head] * bool(copula) + arcs.below(complement, "mark")
        text = " ".join(map(lemma_of, (copula or head, *others)))
        is_future = text in tables.future and head.feats.get("Tense") == "Pres"
        is_known = is_future or text in (*tables.modals, *tables.progressive)
        form = next(iter(verb_forms(arcs, complement, syntax).values()), "")
        has_object = any(w.upos != "PRON" for w in arcs.below(head, "obj"))
        if is_known and form == "Inf" and not has_object and not arcs.below(complement, "nsubj"):
            return complement, others
    return None


def _first_alone(steps: list[_Step], syntax: Syntax) -> list[_Step]:
    """A verb that stands before its auxiliary stays there, like a predicate."""
    if lemma_of(steps[0].verb) in syntax.tables.future and steps[1].form == "Inf":
        raise TreeError("the verbs stand in an unusual order", _BY_HAND)
    return [steps[0]._replace(others=[])]


def _verbs(arcs: Arcs, steps: list[_Step], syntax: Syntax) -> Clause:
    """The first verb that is no auxiliary is the clause's own. Any later one is its complement."""
    stated: dict[str, _Step] = {}
    for step, after in zip(steps, [*steps[1:], None], strict=True):
        if not step.verb.lemma:
            cause = f"{shorten(step.verb.form)} has no lemma, so it has no other form"
            raise TreeError(cause, "fill in LEMMA")
        layer = after and syntax.layer_of(arcs, step.text, step.verb, after.verb, after.form)
        if (
            not layer
            or layer in stated
            or step.verb.relation in ("cop", "aux:caus") * (not step.others)
        ):
            break
        stated[layer] = step
    verbal = Verbal(
        "Fut" if "future" in stated else "Pres",
        perfect="perfect" in stated,
        progressive="progressive" in stated,
        passive="passive" in stated,
        modal=stated["modal"].text if "modal" in stated else "",
        form="" if steps[0].form == "Fin" else steps[0].form,
    )
    clause = Clause(step.verb, verbal)
    for layer, own in stated.items():
        clause.verbs |= {(layer, n): word for n, word in enumerate((own.verb, *own.others))}
    clause.verbs[MAIN, 0] = step.verb
    clause.inner_perfect = [n for n in stated if n in ("modal", "perfect")] == ["modal", "perfect"]
    return clause


def _is_main(arcs: Arcs, head: Word, syntax: Syntax) -> bool:
    while has_role(head, "conj") and head.head and not arcs.below(head, "mark"):
        head = head.head
    if head.head is None:
        return True
    opener = next(word for word in arcs.phrase(head) if word.upos != "PUNCT" or word is head)
    is_asked = is_relative(opener, syntax) or lemma_of(opener) in syntax.tables.question_words
    return not (is_asked or arcs.below(head, "mark") or has_role(head, "acl", "xcomp"))


def _sequence(arcs: Arcs, clause: Clause, syntax: Syntax, outer: bool) -> list[Part]:
    """The clause's words in runs: one for each verb, and one for each stretch of a phrase."""
    verbs, heads = list(clause.verbs.values()), clause.heads
    owners: dict[Word, Word] = {word: word for word in (*heads, *verbs)}
    for head in dict.fromkeys((*heads, *verbs)):
        for top in [word for word in arcs.below(head) if word not in owners]:
            if head not in heads and has_role(top, "conj"):
                raise TreeError("several auxiliaries are joined", _BY_HAND)
            is_own = head not in verbs and _is_of_predicate(arcs, top, syntax, outer)
            owners |= dict.fromkeys(arcs.phrase(top), head if is_own else top)
    places = [arcs.places[word] for word in owners]
    parts = []
    for owner, run in groupby(arcs.words[min(places) : max(places) + 1], owners.get):
        words = list(run)
        if owner is None or owner not in words:
            parts.append(Part(words[0], words, "other"))
        else:
            role = "verb" if owner in verbs else "predicate" * (owner in heads)
            parts.append(Part(owner, words, role or _role(owner, clause, syntax)))
    return parts


def _is_of_predicate(arcs: Arcs, word: Word, syntax: Syntax, outer: bool) -> bool:
    assert word.head
    place, head_place = arcs.places[word], arcs.places[word.head]
    if outer:  # The predicate is a whole clause: all that follows the copula, but its last mark.
        copula = arcs.below(word.head, "cop")[0]
        is_last = place == len(arcs.words) - 1 and has_role(word, "punct")
        return (
            place > arcs.places[copula]
            and not is_last
            and (lemma_of(word) not in syntax.tables.negation or place > arcs.places[copula] + 1)
        )
    between = arcs.words[place:head_place]
    is_degree = bool(between) and all(_is_degree(w, word.head, syntax) for w in between)
    is_hyphen = word.lemma == "-" and place == head_place - 1
    return (
        (has_role(word, *_OF_THE_PHRASE) and word.relation != "compound:prt")
        or is_degree
        or is_hyphen
    )


def _role(top: Word, clause: Clause, syntax: Syntax) -> str:
    is_first = top.head is clause.heads[0] or top.head not in clause.heads
    if is_first and has_role(top, "advmod", "neg") and lemma_of(top) in syntax.tables.negation:
        return "negation"
    return "particle" if top.relation == "compound:prt" and top.upos != "PRON" else ""


def _fill(clause: Clause, sequence: list[Part], syntax: Syntax) -> None:
    verbs = [part.top for part in sequence if part.role == "verb"]
    keys = {verb: key for key, verb in clause.verbs.items()}
    field, seen = clause.before, 0
    for part in sequence:
        if part.role != "verb":
            field.append(part)
        elif (seen := seen + 1) == len(verbs):
            field = clause.rest
        else:
            field = clause.middle if seen == 1 else clause.ahead.setdefault(keys[verbs[seen]], [])
    syntax.refine(clause)


def _unplaced(sequence: list[Part], syntax: Syntax) -> list[Part]:
    """Whole phrases, the subject and the objects first, with all that their hints say."""
    parts = [part for part in sequence if part.role not in ("verb", "other")]
    for stray in [part for part in sequence if part.role == "other"]:
        for word in stray.words:
            above: Word | None = word
            while above and all(above is not part.top for part in parts):
                above = above.head
            next((p for p in parts if p.top is above), stray).words += [word] * bool(above)
    for part in parts:
        hint = part.top.hint * (part.role not in ("predicate", "particle"))
        part.first, part.last = hint < 0, hint > 0 or part.role in ("punct", "conj", "parataxis")
        part.last &= not part.first
        part.asks = part.role not in OUTSIDE and syntax.has_question_word(part)
    early = ("nsubj", "expl", "iobj", "predicate", "obj")
    return sorted(
        parts, key=lambda p: (p.top.hint * (p.first or p.last), (*early, p.role).index(p.role))
    )


def _concord(arcs: Arcs, finite: Word, syntax: Syntax) -> Concord:
    """A verb knows best what *the team* takes, but treebanks get *I was* wrong."""
    subject = subject_of(arcs, finite, syntax)
    verbs = [verb for verb, form in verb_forms(arcs, finite, syntax).items() if form == "Fin"]
    shown = verb_concord(Word(lemma="", feats={n: v for w in verbs for n, v in w.feats.items()}))
    if finite.xpos in ("VBP", "VBZ") and not shown.number:
        shown = shown._replace(number="Plur" if finite.xpos == "VBP" else "Sing")
    if subject is None:
        usual = syntax.impersonal if shown[1:3] in (("Sing", "3"), ("", "3")) else Concord("Masc")
        return Concord(*(own or other for own, other in zip(shown, usual, strict=True)))
    asked = concord_of(arcs, subject, syntax)
    if syntax.pronouns.of(subject) and not arcs.below(subject, "conj"):
        return asked._replace(
            gender=asked.gender or shown.gender, number=_number(subject, asked, shown)
        )
    gender = asked.gender.partition(",")[0] or shown.gender
    if not gender and syntax.genders and subject.upos not in VERBAL:
        gender = syntax.morphology.gender(subject.lemma or subject.form, subject.upos)
    is_shown = subject.upos == "PRON" and any("Person" in verb.feats for verb in verbs)
    person = shown.person if is_shown else asked.person
    return Concord(
        gender, shown.number or asked.number or "Sing", person, asked.animacy or shown.animacy
    )


def _number(pronoun: Word, asked: Concord, shown: Concord) -> str:
    """*Sie* and *ze* are "she" and "they", and not every treebank says which."""
    is_told = "Number" in pronoun.feats or asked.person != "3"
    return asked.number if is_told else shown.number or asked.number
