"""Which words a deep tree keeps, and the predicate-argument relations between them."""

from treesay.task.deep_tables import Conventions
from treesay.trees.tree import Word

Family = dict[Word, list[Word]]

_RELATIONS = {
    **dict.fromkeys(["advmod", "amod", "det", "nummod"], "A1INV"),
    **dict.fromkeys(["case", "cc", "cop", "mark"], "A2INV"),
    **dict.fromkeys(["compound", "fixed", "flat"], "NAME"),
    **dict.fromkeys(["dep", "orphan", "punct"], "DEP"),
    **{name: name.upper() for name in ["aux", "goeswith", "parataxis", "reparandum"]},
    "conj": "LIST",
    "list": "LIST",
    "vocative": "ADDRESSEE",
}
# Arguments choose in this order, each taking the first slot that is free from this one on.
_FIRST_SLOT = {
    "nsubj": 1,
    "obl:agent": 1,
    "nsubj:pass": 2,
    "iobj": 3,
    "obj": 2,
    "csubj": 1,
    "csubj:pass": 2,
    "obl:arg": 2,
    "xcomp": 2,
    "ccomp": 2,
}
_SLOTS = (1, 2, 3)


def base(word: Word) -> str:
    """A word's relation without its subtype."""
    return word.relation.partition(":")[0]


def is_finite(word: Word) -> bool:
    return word.feats.get("VerbForm") == "Fin"


def is_absorbed(word: Word, family: Family, conventions: Conventions) -> bool:
    """Whether a word is left out of the deep tree. One that has dependents never is."""
    head = word.head
    if head is None or family[word]:
        return False
    if _is_relative(word):
        return True
    match base(word):
        case "punct":
            return True
        case "det":
            return definiteness(word, conventions) is not None
        case "aux" | "cop":
            if conventions.function_verbs is not None:
                return word.lemma in conventions.function_verbs
            return word.lemma in conventions.auxiliaries or word.feats.get("VerbType") != "Mod"
        case "expl":
            return word.relation == "expl:pass" or word.lemma not in conventions.kept_expletives
        case "fixed":
            return word.upos in ("ADP", "SCONJ")
        case "case":
            return head.relation != "obl:mod"
        case "mark":
            governed = base(head) in ("xcomp", "ccomp", "csubj")
            return governed or (word.lemma in conventions.complementisers and head.head is not None)
    return False


def definiteness(word: Word, conventions: Conventions) -> str | None:
    """The value of Definite that a determiner stands for, if it is an article."""
    if conventions.articles:
        value = conventions.articles.get(word.lemma)
        return value and word.feats.get("Definite", value)
    return word.feats.get("Definite") if word.feats.get("PronType", "Art") == "Art" else None


def _is_relative(word: Word) -> bool:
    return (
        word.feats.get("PronType") == "Rel" and word.head is not None and base(word.head) == "acl"
    )


def deep_relations(
    family: Family, absorbed: set[Word], conventions: Conventions
) -> dict[Word, str]:
    """The deep relation of every word that stays."""
    relations = {word: _plain_relation(word) for word in family if word not in absorbed}
    for head, dependents in family.items():
        roles = _roles(dependents, conventions)
        taken = set()
        if base(head) == "acl" and head.head is not None:
            slot = _slot_of_noun(head, dependents, roles, absorbed, conventions)
            relations[head] = "AM" if slot is None else f"A{slot or 'M'}INV"
            taken.add(slot)
        for word, slot in _fill(roles, absorbed, taken).items():
            relations[word] = f"A{slot or 'M'}"
    return relations


def _plain_relation(word: Word) -> str:
    if word.head is None:
        return "ROOT"
    if base(word) == "amod" and word.upos != "ADJ":
        return "AM"
    return _RELATIONS.get(base(word), "AM")


def _roles(dependents: list[Word], conventions: Conventions) -> dict[Word, str]:
    """The dependents that are arguments, each with its key in `_FIRST_SLOT`."""
    passive = any(
        word.relation == "expl:pass"
        or (word.relation == "aux" and word.lemma in conventions.passive_auxiliaries)
        for word in dependents
    )
    roles = {}
    for word in dependents:
        role = word.relation if word.relation in _FIRST_SLOT else base(word)
        if role in _FIRST_SLOT:
            roles[word] = "nsubj:pass" if role == "nsubj" and passive else role
    return roles


def _fill(roles: dict[Word, str], absorbed: set[Word], taken: set[int | None]) -> dict[Word, int]:
    """A slot for each argument that stays, or 0 when none is left."""
    slots: dict[Word, int] = {}
    priority = list(_FIRST_SLOT)
    for word in sorted(roles, key=lambda word: (priority.index(roles[word]), _is_personal(word))):
        # A clitic beside a full argument in the same role only doubles it.
        doubles = _is_personal(word) and any(roles[other] == roles[word] for other in slots)
        if word not in absorbed:
            first = _FIRST_SLOT[roles[word]]
            slots[word] = 0 if doubles else _free_slot(first, {*taken, *slots.values()})
    return slots


def _is_personal(word: Word) -> bool:
    return word.upos == "PRON" and "Person" in word.feats


def _free_slot(first: int, taken: set[int | None]) -> int:
    return next((slot for slot in _SLOTS if slot >= first and slot not in taken), 0)


def _slot_of_noun(
    clause: Word,
    dependents: list[Word],
    roles: dict[Word, str],
    absorbed: set[Word],
    conventions: Conventions,
) -> int | None:
    """Which argument of a clause the noun that it modifies is: 0 for a circumstance.

    None for an infinitive, which only modifies its noun.
    """
    helpers = [word for word in dependents if base(word) in ("aux", "cop")]
    forms = {word.feats.get("VerbForm") for word in (clause, *helpers)}
    if "Inf" in forms and "Fin" not in forms:
        return None
    slots = _fill(roles, absorbed, set())
    taken: set[int | None] = {*slots.values()}
    gap = next((role for word, role in roles.items() if word in absorbed), None)
    if any(base(word) == "cop" for word in helpers) and (gap or taken):
        return _free_slot(2, taken)
    if gap:
        return _FIRST_SLOT[gap]
    is_participle = clause.feats.get("VerbForm") == "Part"
    passive = is_participle and clause.feats.get("Tense", "Past") in conventions.passive_participles
    if not any(base(word) in ("nsubj", "csubj") for word in slots):
        return 2 if passive and not helpers else 1
    return next((slot for slot in (1, 2) if slot not in taken), 0)
