"""From a stated clause to its words, by way of the grammar that all clauses share."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.clause import Clause, Part, words_of
from treesay.grammar.linearisation import assemble, linearise
from treesay.grammar.phrases.arguments import Arguments
from treesay.grammar.phrases.complements import Shape, shape_of
from treesay.grammar.phrases.determiners import the
from treesay.grammar.phrases.government import verb_of
from treesay.grammar.phrases.pronouns import asked_by, is_relative
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_owner

_GAPS = {"A1INV": "A1", "A2INV": "A2"}


def clause_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    whose = None
    if use.role == "relative":
        _fill_gap(speaker, node)
        whose = _detached_owner(speaker, node, use)
    verb, shape = verb_of(speaker, node), shape_of(speaker, node, use)
    if modal := node.take_one(lambda other: other.relation == "AUX"):
        speaker.check_function_word("modal", modal)
    arguments = Arguments(speaker, node, use, verb, shape.verbal)
    if whose:
        arguments.add(whose, "advmod")
    is_asked = any(part.asks for part in arguments.parts)
    if shape.verbal.question and shape.verbal.form and not is_asked:
        raise TreeError(
            f"{shorten(verb.lemma)} is not finite, so it cannot ask", "give it a subject"
        )
    # A question word takes the place of *whether*.
    if shape.link and (use.link or not is_asked):
        arguments.add(speaker.fixed(shape.link, "SCONJ", use.link_node), "mark")
    is_lifting = shape.verbal.form and not shape.verbal.question and use.role == "object"
    lifted = [part for part in arguments.parts if part.asks and is_lifting]
    arguments.parts = [part for part in arguments.parts if part not in lifted]
    clause = _assembled(speaker, node, use, speaker.word(node, verb.lemma), shape, arguments)
    _place_subject(speaker, clause, arguments.follows_speech)
    whole = linearise(clause, speaker.grammar)
    if shape.verbal.question and not is_asked and not clause.is_main:
        _add_question_particle(speaker, clause, whole)
    if modal and modal.row is not None and ("modal", 0) in clause.verbs:
        speaker.rows[clause.verbs["modal", 0]] = modal.row
    phrase = Phrase(whole.top, whole.words, verbal=shape.verbal, marker=shape.marker)
    phrase.subject, phrase.lifted, phrase.has_link = arguments.subject, lifted, True
    return phrase


def _assembled(
    speaker: Speaker, node: Stated, use: Use, verb: Word, shape: Shape, arguments: Arguments
) -> Clause:
    marker = None
    if shape.marker:
        marker = speaker.fixed(shape.marker, "ADP" if speaker.phrasing.head_first else "PART").top
        marker.relation = "mark"
    known = arguments.subject.concord if arguments.subject else Concord()
    clause = assemble(
        verb,
        shape.verbal,
        arguments.parts,
        speaker.grammar,
        is_main=use.role == "main" and not shape.verbal.form and not use.link,
        concord=known._replace(gender=known.gender or "Masc") if known.number else None,
        marker=marker,
        existential="Exist" in node.feats,
    )
    if speaker.contracts and [part.role for part in clause.middle[1:2]] == ["negation"]:
        is_inverted = clause.middle[0] is speaker.grammar.subject_part(clause)
        clause.middle[:2] = clause.middle[1::-1] if is_inverted else clause.middle[:2]
    return clause


def _place_subject(speaker: Speaker, clause: Clause, follows_speech: bool) -> None:
    """After its verbs: where the user asks for that, and in *« Oui », dit-il*."""
    subject, is_free = clause.part("nsubj", "csubj"), speaker.phrasing.late_subjects
    if not (subject and subject.words and (subject.last or (follows_speech and is_free))):
        return
    is_second = any(part is not subject and part.first for part in clause.before)
    if not is_free and not (is_second and speaker.phrasing.complements_first):
        raise TreeError("the subject cannot stand last here", "put another phrase first, or none")
    clause.take(subject)
    if speaker.grammar.pronouns.of(subject.top) and not speaker.grammar.drops_subjects:
        clause.middle.insert(0, subject)
    else:
        clause.rest.insert(len(clause.rest) * subject.last, subject)


def _fill_gap(speaker: Speaker, node: Stated) -> None:
    """The place that a relative clause leaves open is its noun's, unless a word says which."""
    inside = node.walk(lambda other: other.upos != "VERB" or not other.relation.endswith("INV"))
    if node.feats.get("VerbForm", "Fin") != "Fin":
        return
    if any(is_relative(other) or asked_by(speaker, other) for other in inside):
        return
    relation = _GAPS.get(node.relation, "A2")
    while relation == "A2" and (infinitive := node.find("A2")):  # "The box that she wants to buy".
        node = infinitive
    if node.upos == "VERB" and not node.find(relation):
        node.dependents.insert(0, Stated("_", "PRON", {"PronType": "Rel"}, relation))


def _detached_owner(speaker: Speaker, node: Stated, use: Use) -> Phrase | None:
    """*L'homme dont la commande est arrivée*: the noun that is owned keeps its place."""
    for argument in node.dependents if speaker.phrasing.detached_owner else ():
        owner = next((o for o in argument.dependents if is_owner(o) and asked_by(speaker, o)), None)
        if owner and not argument.link:
            argument.dependents.remove(owner)
            argument.dependents += [Stated(the(speaker), "DET")] * (not argument.below("DET"))
            names = ["relative person owner"] * bool(use.antecedent and use.antecedent.is_person)
            phrase = speaker.fixed(speaker.words.said(*names, "relative owner"), "ADV", owner)
            phrase.asks = True
            return phrase
    return None


def _add_question_particle(speaker: Speaker, clause: Clause, whole: Part) -> None:
    """Russian has no *whether*: the verb comes first, and *ли* after it."""
    if word := speaker.words.said("question particle"):
        asked = [
            *words_of([*clause.parts("negation")]),
            next(iter(clause.verbs.values()), whole.top),
        ]
        others = [other for other in whole.words if other not in asked]
        whole.words = [*asked, *speaker.added(word, "PART", whole.top, "advmod"), *others]
