"""Giving a tree of spaCy's the heads that UD would: content words, and first conjuncts."""

from collections.abc import Container
from itertools import dropwhile

from treesay.formats.spacy.arcs import SpacyArcs
from treesay.formats.spacy.english.scheme import scheme
from treesay.trees.word import Word

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X")


def rehead(arcs: SpacyArcs) -> None:
    arcs.free_from_marks()
    _join_fixed(arcs)
    for word in reversed(arcs.top_down()):
        _join_range(arcs, word)
        _raise_currency(arcs, word)
        _pass_on_conjunctions(arcs, word)
    _rename(arcs, ("nmod",))  # It is about to mean something else.
    for word in reversed(arcs.top_down()):
        _lower_preposition(arcs, word)
    # A phrase that modifies a copula does not come to modify the noun that takes its place.
    _rename(arcs, ("prep", "npadvmod"))
    for word in reversed(arcs.top_down()):
        _raise_first_clause(arcs, word)
    arcs.unchain("conj")
    for word in reversed(arcs.top_down()):
        _lower_copula(arcs, word)
    for word in arcs.words:
        _refine(arcs, word)
    _rename(arcs, scheme().relations.keys() - {"nmod"})


def _join_fixed(arcs: SpacyArcs) -> None:
    """Make the first word of "because of" or "as well as" stand for all of it."""
    said = [(word.form or word.lemma).lower() for word in arcs.words]
    for label, parts in scheme().fixed:
        for start in [n for n, text in enumerate(said) if text == parts[0]]:
            words = arcs.words[start : start + len(parts)]
            if said[start : start + len(parts)] == parts and _is_one_unit(words, label):
                _join(arcs, words, label)


def _is_one_unit(words: list[Word], label: str) -> bool:
    tops = [word for word in words if word.head not in words]
    relations = {word.relation for word in words}
    # "Due" in "it is due to rain" is a predicate.
    is_free = relations.isdisjoint(("fixed", "root", "acomp", "attr", "conj"))
    return is_free and label in relations and len({word.head for word in tops}) == 1


def _join(arcs: SpacyArcs, words: list[Word], label: str) -> None:
    first, *rest = words
    arcs.hang(first, next(word.head for word in words if word.head not in words), label)
    for word in rest:
        arcs.hang(word, first, "fixed")
    for word in rest:
        for dependent in arcs.below(word):
            arcs.hang(dependent, first)


def _join_range(arcs: SpacyArcs, number: Word) -> None:
    """All of "$2 billion to $3 billion" hangs on its last word. Compounds keep their order."""
    parts = arcs.below(number, "quantmod", "nmod", "compound")
    if any(part.upos == "NUM" and part.relation == "quantmod" for part in parts):
        for part in dropwhile(lambda part: part.upos not in ("NUM", "SYM"), parts):
            part.relation = "compound"


def _raise_currency(arcs: SpacyArcs, number: Word) -> None:
    """In "$5 million", the sign is the noun."""
    for sign in arcs.below(number, "nmod", "quantmod"):
        if sign.xpos == "$" and number.upos == "NUM":
            arcs.promote(sign, "nummod", staying=arcs.below(number, "compound"))
            return


def _pass_on_conjunctions(arcs: SpacyArcs, word: Word) -> None:
    """spaCy hangs "and" on the conjunct before it, and UD on the one after."""
    conjuncts = arcs.below(word, "conj")
    for conjunction in arcs.below(word, "cc"):
        if arcs.precedes(word, conjunction):
            later = [other for other in conjuncts if arcs.precedes(conjunction, other)]
            if later := later or _next_phrase(arcs, conjunction):
                arcs.hang(conjunction, later[0])


def _next_phrase(arcs: SpacyArcs, conjunction: Word) -> list[Word]:
    """What a conjunction joins where the parser has called nothing a conjunct of its head."""
    head = conjunction.head
    others = arcs.below(head) + (arcs.below(head.head, "conj") if head and head.head else [])
    return [w for w in others if arcs.precedes(conjunction, w) and w.relation != "punct"]


def _lower_preposition(arcs: SpacyArcs, word: Word) -> None:
    objects = arcs.below(word, "pobj", "pcomp")
    if not objects and word.upos == "ADP" and word.relation != "prt":
        # "Out of the box": the second preposition has made way for its object already.
        objects = [w for w in arcs.below(word, "prep") if arcs.below(w, "case")]
    if not objects or word.relation == "fixed":
        return
    top = objects[0]
    is_clause = top.relation == "pcomp" and top.upos in ("VERB", "AUX")
    arcs.promote(top, "mark" if is_clause else "case", staying=arcs.below(word, "fixed"))
    if top.relation in ("prep", "agent", "dative") and is_clause:
        top.relation = "acl" if top.head and top.head.upos in NOMINAL else "advcl"
    elif top.relation == "dative":
        top.relation = "prep"
    for other in objects[1:]:
        other.relation = "appos"
    if word.upos in ("ADP", "SCONJ"):
        word.upos = "SCONJ" if is_clause else "ADP"


def _raise_first_clause(arcs: SpacyArcs, word: Word) -> None:
    """Of clauses that merely stand side by side, spaCy takes the last for the head."""
    clauses = [w for w in arcs.below(word, "ccomp") if arcs.precedes(w, word)]
    has_complement = arcs.below(word, "dobj", "attr", "acomp", "xcomp", "auxpass", "oprd")
    if clauses and (has_complement or arcs.below(word, "ccomp") != clauses):
        first, *others = clauses
        staying = [w for w in arcs.below(word) if arcs.precedes(clauses[-1], w)]
        arcs.promote(first, "parataxis", staying)
        for other in others:
            other.relation = "parataxis"


def _lower_copula(arcs: SpacyArcs, verb: Word) -> None:
    if verb.lemma.lower() != scheme().copula or verb.relation in ("aux", "auxpass"):
        return
    if arcs.below(verb, "expl"):
        verb.upos = "VERB"
        for subject in arcs.below(verb, "attr")[:1]:
            subject.relation = "nsubj"
    elif predicate := _predicate(arcs, verb):
        arcs.promote(predicate, "cop")
        verb.upos = "AUX"


def _predicate(arcs: SpacyArcs, copula: Word) -> Word | None:
    if stated := arcs.below(copula, "acomp", "attr"):
        return stated[-1] if arcs.precedes(stated[-1], copula) else _after(arcs, copula, stated)[0]
    if _after(arcs, copula, arcs.below(copula, "ccomp", "xcomp")):
        return None
    adverbs = arcs.below(copula, "advmod")
    adverbs = [word for word in adverbs if word.lemma.lower() in scheme().predicate_adverbs]
    places = _after(arcs, copula, [*adverbs, *arcs.below(copula, "obl")])
    return next(iter(places or adverbs), None)


def _after(arcs: SpacyArcs, word: Word, others: list[Word]) -> list[Word]:
    return sorted((w for w in others if arcs.precedes(word, w)), key=arcs.place.__getitem__)


def _refine(arcs: SpacyArcs, word: Word) -> None:
    """Tell apart what spaCy has one label for."""
    if (head := word.head) is None:
        return
    is_before = arcs.precedes(word, head)
    if word.relation == "aux" and word.xpos == "TO":
        word.relation = "mark"
    elif word.relation == "nummod" and not is_before and head.upos in ("NOUN", "PROPN"):
        word.relation = "flat"  # "Article 5"
        for day in arcs.below(head, "nummod"):  # "1 May 2020"
            day.relation = "compound" if arcs.precedes(day, head) else day.relation


def _rename(arcs: SpacyArcs, labels: Container[str]) -> None:
    table = scheme()
    for word in arcs.words:
        if word.relation in labels and word.head:
            under_noun = word.head.upos in NOMINAL and word.relation in table.relations_under_nouns
            names = table.relations_under_nouns if under_noun else table.relations
            word.relation = names[word.relation]
