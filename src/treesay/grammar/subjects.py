"""A clause's verbs and its subject, and what a noun phrase asks others to agree with."""

from treesay.grammar.arcs import NOUNS, VERBAL, Arcs, Concord, Word, has_role, lemma_of
from treesay.grammar.base import Grammar

_SUBJECTS = ("nsubj", "csubj")


def clause_head(word: Word) -> Word:
    """The verb or predicate that an auxiliary or a copula belongs to, or else the word itself."""
    return word.head if word.head and has_role(word, "aux", "cop") else word


def verbs_of(arcs: Arcs, word: Word, grammar: Grammar) -> list[Word]:
    """The verbs of a word's clause, each governing the next: *will*, *have*, *gone*."""
    head = clause_head(word)
    outer, inner = _helpers(arcs, head)
    helpers = outer if word in outer else inner
    is_verb = head.upos in VERBAL and not any(has_role(other, "cop") for other in helpers)
    if len(helpers) > 1:
        helpers = sorted(helpers, key=grammar.rank)
    return [*helpers, *[head] * is_verb]


def _helpers(arcs: Arcs, head: Word) -> tuple[list[Word], list[Word]]:
    """The outer and the inner clause's auxiliaries and copula, in *the plan is that we go*."""
    helpers = arcs.below(head, "aux", "cop")
    copulas = [n for n, word in enumerate(helpers) if has_role(word, "cop")]
    count = copulas[0] + 1 if copulas and _is_nested(arcs, head, len(copulas)) else 0
    return helpers[:count], helpers[count:]


def _is_nested(arcs: Arcs, head: Word, copulas: int) -> bool:
    """Not every treebank calls the outer subject so."""
    subjects = arcs.below(head, *_SUBJECTS)
    is_verb = head.upos in VERBAL and (
        (head.feats.get("VerbForm", "Inf") == "Inf" and "Tense" not in head.feats)
        or "Mood" in head.feats
    )
    is_double = len(subjects) > 1 and (copulas > 1 or head.upos in VERBAL)
    return is_verb or is_double or any(word.relation.endswith(":outer") for word in subjects)


def outer_verb(arcs: Arcs, head: Word) -> Word | None:
    """The first verb of the clause that has this one for its predicate."""
    return next(iter(_helpers(arcs, head)[0]), None)


def tensed(arcs: Arcs, word: Word, grammar: Grammar) -> Word:
    """In *the plan is to go*, the root is *go*, but tense and number are those of *is*."""
    outer = outer_verb(arcs, word)
    return outer if outer and not finite_verb(arcs, word, grammar) else word


def is_outer(arcs: Arcs, word: Word) -> bool:
    """Whether a verb belongs to a clause whose predicate is another clause."""
    return word in _helpers(arcs, clause_head(word))[0]


def verb_forms(arcs: Arcs, word: Word, grammar: Grammar) -> dict[Word, str]:
    """The `VerbForm` of each verb of a clause: as stated, or else as its role calls for."""
    verbs, forms = verbs_of(arcs, word, grammar), dict[Word, str]()
    for before, verb in zip([None, *verbs], verbs, strict=False):
        stated = grammar.verb_form(verb)
        # After "have", a verb that is tagged as finite is a participle spelt like the past.
        if stated == "Fin" and before and lemma_of(before) in grammar.tables.perfect:
            stated = "" if verb.upos == "VERB" and forms[before] == "Fin" else stated
        forms[verb] = stated or (
            grammar.form_after(before, verb) if before else _first_form(arcs, verb, grammar)
        )
    return forms


def _first_form(arcs: Arcs, verb: Word, grammar: Grammar) -> str:
    head = clause_head(verb)
    if has_role(head, "conj") and head.head and not arcs.below(head, *_SUBJECTS):
        like = verb_forms(arcs, head.head, grammar)
        return like.get(head.head, "Fin") if verb is head else next(iter(like.values()), "Fin")
    if not verb.feats and (outer_verb(arcs, head) or not arcs.below(head, *_SUBJECTS, "expl")):
        return "Inf"  # Some treebanks give an infinitive no features.
    if not head.head or arcs.below(head, *_SUBJECTS, "expl:subj") or head.relation == "acl:relcl":
        return "Fin"
    if verb.feats.get("Tense") == "Past" or "Gender" in verb.feats:
        return "Part"
    return "Fin" if "Tense" in verb.feats and has_role(head, "ccomp", "parataxis") else "Inf"


def finite_verb(arcs: Arcs, word: Word, grammar: Grammar) -> Word | None:
    forms = verb_forms(arcs, word, grammar)
    return next((verb for verb, form in forms.items() if form == "Fin"), None)


def subject_of(arcs: Arcs, word: Word, grammar: Grammar) -> Word | None:
    """The subject of a verb or predicate: its own, or one that it shares or is understood to."""
    head = clause_head(word)
    while True:
        subjects = arcs.below(head, *_SUBJECTS)
        if outer_verb(arcs, head):
            outer = [w for w in subjects if w.relation.endswith(":outer")] or subjects[:1]
            subjects = [w for w in subjects if (w in outer) == is_outer(arcs, word)]
        dummy = next((w for w in arcs.below(head, "expl") if grammar.is_dummy_subject(w)), None)
        if subjects or dummy:
            return subjects[-1] if subjects and not (dummy and grammar.dummy_decides) else dummy
        is_shared = has_role(head, "conj", "xcomp") or _is_progressive(head, grammar)
        if not head.head or not is_shared or arcs.below(head, "expl:impers"):
            return None
        if has_role(head, "xcomp") and (thing := _controlling_object(arcs, head, grammar)):
            return thing
        head = head.head


def _is_progressive(verb: Word, grammar: Grammar) -> bool:
    """In *être en train de partir*, the verb hangs on a noun."""
    noun = f" {verb.head.lemma} " if verb.head and verb.relation == "acl" else "?"
    return any(noun in phrase for phrase in grammar.tables.progressive)


def _controlling_object(arcs: Arcs, complement: Word, grammar: Grammar) -> Word | None:
    assert complement.head
    roles = ("obj", "iobj") if complement.upos == "VERB" else ("obj",)
    objects = arcs.below(complement.head, *roles)
    return next((w for w in objects if not grammar.pronouns.is_reflexive(w)), None)


def is_relative(word: Word, grammar: Grammar) -> bool:
    kind = word.feats.get("PronType", "Rel" * (lemma_of(word) in grammar.tables.relatives))
    return "Rel" in kind and antecedent_of(word) is not None


def antecedent_of(pronoun: Word) -> Word | None:
    """The noun that the clause of a relative pronoun belongs to."""
    clause = pronoun.head
    while clause and has_role(clause, "conj", "xcomp", "ccomp"):
        clause = clause.head
    return clause.head if clause and has_role(clause, "acl") else None


def own_concord(arcs: Arcs, word: Word, grammar: Grammar) -> Concord:
    """That of one noun or pronoun. What it does not state, its modifiers may."""
    if pronoun := grammar.pronouns.of(word):
        gender = pronoun.concord.gender or word.feats.get("Gender", "")
        return pronoun.concord._replace(gender=gender, animacy=word.feats.get("Animacy", ""))
    feats = word.feats
    if word.upos in NOUNS and not (
        "Number" in feats and ("Gender" in feats or not grammar.genders)
    ):
        for other in arcs.below(word, "amod", "det"):
            feats = feats if other.upos == "PRON" else other.feats | feats
    person = feats.get("Person", "3") if word.upos == "PRON" and "Poss" not in feats else "3"
    number = feats.get("Number", "").replace("Ptan", "Plur").replace("Coll", "Sing")
    is_count = word.upos == "NUM" and not arcs.below(word, "det")
    if not number and (is_count or lemma_of(word) in grammar.tables.only_plural):
        number = "Sing" if grammar.is_one(lemma_of(word)) else "Plur"
    return Concord(
        feats.get("Gender") or grammar.natural_gender(word),
        number,
        person,
        feats.get("Animacy", ""),
    )


def concord_of(arcs: Arcs, word: Word, grammar: Grammar) -> Concord:
    """What a phrase asks of its verb, with its conjuncts, and through a relative pronoun."""
    if has_role(word, "csubj"):
        return grammar.impersonal
    if is_relative(word, grammar) and (noun := antecedent_of(word)):
        own = own_concord(arcs, noun, grammar)
        # In "the cat and the dog that sleep" the clause hangs on the first.
        is_shared = any(_precedes(arcs, other, word) for other in arcs.below(noun, "conj"))
        if not is_shared:
            return own._replace(person=own.person if grammar.relatives_have_person else "3")
        word = noun
    members = [word, *sorted(_conjuncts(arcs, word), key=lambda other: other.hint)]
    concords = [grammar.counted(arcs, m, own_concord(arcs, m, grammar)) for m in members]
    links = {lemma_of(link) for member in members for link in arcs.below(member, "cc")}
    if len(members) == 1 or not links.isdisjoint(grammar.tables.disjunctions):
        gender, number = concords[-1][:2]
        return concords[-1]._replace(
            gender=word.feats.get("Gender[agr]", gender),
            number=word.feats.get("Number[agr]", number),
        )
    genders = {concord.gender for concord in concords}
    gender = genders.pop() if len(genders) == 1 else "Masc" * bool(grammar.genders)
    animacy = min(filter(None, (concord.animacy for concord in concords)), default="")
    return Concord(gender, "Plur", min(concord.person for concord in concords), animacy)


def _conjuncts(arcs: Arcs, word: Word) -> list[Word]:
    """Those of a noun phrase, and not the clauses that are joined to a predicate."""
    others = arcs.below(word, "conj")
    return [w for w in others if w.upos != "VERB" and not arcs.below(w, "cop", *_SUBJECTS)]


def _precedes(arcs: Arcs, word: Word, other: Word) -> bool:
    return bool(word.form) and arcs.places[word] < arcs.places[other]
