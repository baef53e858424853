"""Agreement and government: which word decides which features of another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from treesay.grammar.arcs import (
    NOUNS,
    VERBAL,
    Arcs,
    Concord,
    Word,
    has_role,
    lemma_of,
    overlap,
    update,
)
from treesay.grammar.base import Grammar
from treesay.grammar.subjects import (
    antecedent_of,
    concord_of,
    is_outer,
    is_relative,
    own_concord,
    subject_of,
    verb_forms,
    verbs_of,
)

SUBJECT_VERB, DETERMINER, ADJECTIVE = "subject-verb", "determiner-noun", "adjective-noun"
PREDICATE, PARTICIPLE, RELATIVE = "predicate", "participle", "relative"
REFLEXIVE, CASE = "reflexive", "case"
_NOMINAL = (*NOUNS, "PRON")
_AGREEING = ("ADJ", "PRON", "DET")
_MODIFIED = (*_NOMINAL, "NUM", "ADJ", "DET")
_OF_THE_VERB = ("obj", "iobj", "expl", "obl", "compound:prt")


class Tie(NamedTuple):
    """The `controller` asks these `features` of the `target`.

    An empty value asks that there be none, and "Dat,Acc" allows either.
    """

    kind: str
    target: Word
    controller: Word
    features: dict[str, str]

    def broken(self) -> list[str]:
        """The features in which the target says otherwise."""
        own = self.target.feats
        return [n for n, v in self.features.items() if v and not overlap(own.get(n, v), v)]

    def enforce(self) -> None:
        own = self.target.feats
        wanted = self.features.items()
        update(
            self.target,
            {n: v.partition(",")[0] for n, v in wanted if own.get(n) not in v.split(",")},
        )


def ties(arcs: Arcs, grammar: Grammar, targets: Iterable[Word] | None = None) -> Iterator[Tie]:
    """All ties, from the root down. Each is worked out from the features as they are by then.

    Where `targets` are named, the ties that cannot concern them are left out.
    """
    words = [word for word in arcs.words if word.head not in arcs.places]
    for word in words:
        words += arcs.below(word)
    if targets is not None:
        words = list(filter(_near(targets).__contains__, words))
    for find in (_cases, _modifiers, _clauses)[not grammar.cases :]:
        for word in words:
            for tie in find(arcs, word, grammar):
                if tie.features:
                    yield tie


def _near(words: Iterable[Word]) -> set[Word | None]:
    """The words, and those above them from which their ties are found."""
    near: set[Word | None] = set()
    for word in words:
        near |= {word, word.head}
        while word.head and (has_role(word, "conj") or has_role(word.head, "conj", "appos")):
            near.add((word := word.head).head)
    return near


def agree(words: list[Word], grammar: Grammar) -> None:
    """Give all words the features that their ties ask for."""
    arcs = Arcs(words)
    for word in words:
        if has_role(word, "nummod") and word.head:
            grammar.count(word.head, word)
    for tie in ties(arcs, grammar):
        tie.enforce()


def _cases(arcs: Arcs, word: Word, grammar: Grammar) -> Iterator[Tie]:
    if not grammar.cases or word.upos not in _NOMINAL:
        return
    links = arcs.below(word, "case")
    if numeral := arcs.first(word, "nummod:gov", "det:numgov"):
        yield Tie(CASE, word, numeral, grammar.counted_features(numeral))
    elif len(links) == 1 and not arcs.below(links[0], "fixed"):
        if case := grammar.tables.prepositions.get(lemma_of(links[0])):
            yield Tie(CASE, word, links[0], {"Case": case})
    elif word.head and not links and not arcs.below(word, "nummod", "cop", "nsubj", "orphan"):
        if has_role(word, "nsubj"):
            is_negated = "Gen" in word.feats.get("Case", "") and grammar.genitive_of_negation
            yield Tie(CASE, word, word.head, {"Case": "Nom,Gen" if is_negated else "Nom"})
        elif has_role(word, "conj", "appos") and (case := phrase_case(arcs, word.head)):
            # A title in quotation marks stays as it is cited.
            is_cited = has_role(word, "appos") and word.feats.get("Case") == "Nom"
            yield Tie(CASE, word, word.head, {"Case": case + ",Nom" * is_cited})
        elif has_role(word, "obj"):
            # Some verbs govern another case, and only the tree can say so.
            own = word.feats.get("Case", "Nom")
            yield Tie(CASE, word, word.head, {"Case": "Acc" if own == "Nom" else own})


def phrase_case(arcs: Arcs, noun: Word) -> str:
    """The case of a whole phrase, which a numeral shows if it governs its noun."""
    numeral = arcs.first(noun, "nummod:gov", "det:numgov")
    return (numeral or noun).feats.get("Case", "") if noun.upos in _NOMINAL else ""


def _modifiers(arcs: Arcs, noun: Word, grammar: Grammar) -> Iterator[Tie]:
    if noun.upos not in _MODIFIED:
        return
    if (
        noun.upos not in NOUNS
        and is_relative(noun, grammar)
        and (antecedent := antecedent_of(noun))
    ):
        is_pronoun = noun.upos in ("PRON", "DET") and not has_role(noun, "det", "nmod:poss")
        if is_pronoun and grammar.declines(noun):
            concord = concord_of(arcs, noun, grammar)
            features = grammar.nominal_agreement(noun, concord, noun.feats.get("Case", ""))
            yield Tie(RELATIVE, noun, antecedent, features)
        return
    modifiers = [w for w in arcs.below(noun) if _is_modifier(arcs, w, grammar)]
    for word in modifiers:
        modifiers += [w for w in arcs.below(word, "conj") if _is_like(arcs, w, word)]
    if not modifiers:
        return
    concord = own_concord(arcs, noun, grammar)
    for word in modifiers:
        kind = ADJECTIVE if word.upos in ("ADJ", "VERB") else DETERMINER
        yield Tie(kind, word, noun, grammar.modifier_agreement(arcs, word, noun, concord))


def _is_modifier(arcs: Arcs, word: Word, grammar: Grammar) -> bool:
    if has_role(word, "acl"):
        is_clause = arcs.below(word, "nsubj", "csubj", "aux", "cop", "mark")
        is_participle = word.upos == "ADJ" or grammar.is_declined_participle(word)
        return is_participle and not is_clause and grammar.late_modifiers_agree
    if word.relation == "det" and word.upos == "PRON" and grammar.pronouns.of(word):
        return False  # Russian "его" is a genitive.
    if has_role(word, "nmod:poss"):
        return (
            word.upos in ("DET", "PRON", "ADJ") and "Poss" in word.feats and grammar.declines(word)
        )
    is_declined = word.upos in ("DET", "ADJ", "NUM") or (
        word.upos in ("VERB", "PRON") and has_role(word, "amod", "det")
    )
    is_mislabelled = (word.upos, word.relation) == ("DET", "dep")
    is_attached = has_role(word, "det", "amod", "nummod") or is_mislabelled
    return is_declined and is_attached and grammar.declines(word)


def _is_like(arcs: Arcs, conjunct: Word, first: Word) -> bool:
    is_clause = arcs.below(conjunct, "nsubj", "csubj", "aux", "cop", "det", "case")
    classes = ("ADJ", "VERB") if first.upos in ("ADJ", "VERB") else (first.upos,)
    is_finite = conjunct.feats.get("VerbForm", "Part") != "Part" or "Mood" in conjunct.feats
    return conjunct.upos in classes and not is_clause and not is_finite


def _clauses(arcs: Arcs, head: Word, grammar: Grammar) -> Iterator[Tie]:
    if head.upos not in VERBAL:
        is_predicate = has_role(head, "xcomp", "conj") and (
            head.upos in _AGREEING or arcs.below(head)
        )
        if not (is_predicate or arcs.below(head, "aux", "cop", "nsubj")):
            return
    if has_role(head, "aux", "cop"):
        return
    helpers = arcs.below(head, "aux", "cop")
    if helpers and is_outer(arcs, helpers[0]):
        yield from _finite(arcs, helpers[0], subject_of(arcs, helpers[0], grammar), grammar)
    subject = subject_of(arcs, head, grammar)
    yield from _finite(arcs, head, subject, grammar)
    # Where the subject is dropped, the finite verb shows what it is.
    source = subject or _agreeing_verb(arcs, head, grammar)
    pronouns = [word for word in arcs.below(head, *_OF_THE_VERB) if word.upos == "PRON"]
    is_simple = head.upos == "VERB" and not helpers and grammar.verb_form(head) == "Fin"
    if source is None or (is_simple and not pronouns and not has_role(head, "conj")):
        return
    concord = concord_of(arcs, source, grammar) if subject else verb_concord(source)
    yield from _predicates(arcs, head, source, concord, grammar)
    for word in pronouns:
        if features := grammar.reflexive_agreement(arcs, word, concord):
            yield Tie(REFLEXIVE, word, source, features)


def verb_concord(verb: Word) -> Concord:
    """Of the values that a form may have, such as Czech *byla*, the likeliest."""
    gender, number = verb.feats.get("Gender", ""), verb.feats.get("Number", "")
    person, animacy = verb.feats.get("Person", "3"), verb.feats.get("Animacy", "")
    return Concord(gender.partition(",")[0], number.rpartition(",")[2], person, animacy)


def _agreeing_verb(arcs: Arcs, head: Word, grammar: Grammar) -> Word | None:
    while True:
        forms = verb_forms(arcs, head, grammar)
        if finite := next((verb for verb, form in forms.items() if form == "Fin"), None):
            return finite
        if not head.head or not has_role(head, "xcomp", "conj"):
            return None
        head = head.head


def _finite(arcs: Arcs, word: Word, subject: Word | None, grammar: Grammar) -> Iterator[Tie]:
    if subject is None:
        return
    verbs = [v for v, form in verb_forms(arcs, word, grammar).items() if form == "Fin"]
    verbs += [w for verb in verbs if verb is not word for w in arcs.below(verb, "conj")]
    if verbs and _is_presented(arcs, subject, word, grammar):
        subject = word
    concord = concord_of(arcs, subject, grammar) if verbs else Concord()
    for verb in verbs:
        if verb.feats.get("Mood") != "Imp" and verb.upos in VERBAL:
            yield Tie(SUBJECT_VERB, verb, subject, grammar.verb_agreement(verb, concord))


def _is_presented(arcs: Arcs, subject: Word, predicate: Word, grammar: Grammar) -> bool:
    """In *ce sont des amis* and *das sind Freunde*, the verb follows its predicate."""
    is_noun = predicate.upos in NOUNS and not arcs.below(predicate, "case")
    return is_noun and subject.upos in ("PRON", "DET") and grammar.is_presentative(subject)


def _predicates(
    arcs: Arcs, head: Word, source: Word, concord: Concord, grammar: Grammar
) -> Iterator[Tie]:
    if source.feats.get("Polite") == "Form" and source.upos == "PRON":
        concord = concord._replace(number=source.feats.get("Number", concord.number))
    shares = has_role(head, "conj") and head.head and not arcs.below(head, "aux", "cop", "nsubj")
    first = head.head if shares and head.head else head
    verbs = verbs_of(arcs, first, grammar)
    if grammar.is_agreeing_predicate(arcs, head):
        if not shares or verbs or arcs.below(first, "nsubj") or has_role(first, "xcomp"):
            yield Tie(PREDICATE, head, source, grammar.predicate_agreement(head, concord))
        if shares:
            return
    forms = verb_forms(arcs, head, grammar)
    if shares and verbs and verbs[-1] is first:
        verbs = [*verbs[:-1], head]
    elif shares:
        verbs = [*verbs, head] * bool(verbs)
    for before, verb in zip([None, *verbs], verbs, strict=False):
        if forms.get(verb) != "Part" or verb is source:
            continue
        controller = grammar.participle_controller(arcs, before, verb, head, source)
        if controller is source:
            yield Tie(PARTICIPLE, verb, source, grammar.predicate_agreement(verb, concord))
        elif controller:
            own = concord_of(arcs, controller, grammar)
            yield Tie(PARTICIPLE, verb, controller, grammar.predicate_agreement(verb, own))
