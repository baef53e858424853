"""Where a clause's finite verb must stand, in languages that fix its place."""

from collections.abc import Container, Sequence

from treesay.trees.skeleton import Node, Skeleton

# These do not count as a clause's first phrase.
_OUTSIDE = frozenset({"punct", "cc", "discourse", "vocative", "dislocated"})
_SUBJECTS = frozenset({"nsubj", "csubj", "expl"})
# These may not follow a verb that ends its clause.
_INSIDE = frozenset({"nsubj", "obj", "iobj", "expl", "advmod", "aux", "cop", "mark"})


def is_not_second(skeleton: Skeleton, head: int, order: Sequence[int]) -> bool:
    """Whether a main statement has other than one phrase before its finite verb."""
    nodes = skeleton.nodes
    relations = {member: _universal(nodes[member]) for member in order if member != head}
    is_main = not head or (nodes[head].relation == "conj" and not skeleton.heads[head])
    if not is_main or "mark" in relations.values() or _SUBJECTS.isdisjoint(relations.values()):
        return False
    verb = _finite_verb(skeleton, head, order)
    if verb is None or "Mood=Imp" in nodes[verb].feats or any(n.lemma == "?" for n in nodes):
        return False
    before = [relations.get(member) for member in order[: order.index(verb)]]
    phrases = [relation for relation in before if relation not in _OUTSIDE]
    if head in order[: order.index(verb)] and nodes[head].upos != "VERB":
        return False  # A predicate's own modifiers come with it.
    return len(phrases) - ("parataxis" in phrases[:-1]) != 1


def is_not_last(skeleton: Skeleton, head: int, order: Sequence[int], links: Container[str]) -> bool:
    """Whether more follows the finite verb of a relative clause, or of one that a link opens."""
    nodes = skeleton.nodes
    relations = [_universal(nodes[member]) for member in order if member != head]
    marks = [nodes[member].lemma.lower() for member in order if nodes[member].relation == "mark"]
    is_linked = _universal(nodes[head]) == "acl" or any(mark in links for mark in marks)
    if not is_linked or _SUBJECTS.isdisjoint(relations):
        return False
    if (verb := _finite_verb(skeleton, head, order)) is None or relations.count("aux") > 1:
        return False
    after = order[order.index(verb) + 1 :]
    return any(member == head or _universal(nodes[member]) in _INSIDE for member in after)


def misplaced_enclitics(skeleton: Skeleton, head: int, order: Sequence[int], fuse: bool) -> int:
    """How many pronouns are not right after a verb that they must follow: *dímelo*.

    Where they `fuse` with it, one of the third person comes last.
    """
    nodes = skeleton.nodes
    others = [nodes[member] for member in order if member != head]
    is_negated = any("Neg" in n.feats or n.lemma in ("ne", "no", "non") for n in others)
    if any(_universal(n) in ("aux", "cop") for n in others) or (
        is_negated and "Imp" in nodes[head].feats
    ):
        return 0
    clitics = [
        member
        for member in order
        if nodes[member].upos == "PRON" and not skeleton.dependents[member]
        if nodes[member].relation.startswith(("obj", "iobj", "expl", "obl:arg"))
        if "PronType=Prs" in nodes[member].feats or "Person=" in nodes[member].feats
        if "PronType=Ind" not in nodes[member].feats and "PronType=Dem" not in nodes[member].feats
    ]
    after = order[order.index(head) + 1 :][: len(clitics)]
    is_object = [
        nodes[n].relation == "obj"
        and "Person=3" in nodes[n].feats
        and "Reflex" not in nodes[n].feats
        for n in clitics
    ]
    return len(set(clitics) - set(after)) + (is_object != sorted(is_object, reverse=not fuse))


def _universal(node: Node) -> str:
    return node.relation.partition(":")[0]


def _finite_verb(skeleton: Skeleton, head: int, order: Sequence[int]) -> int | None:
    """The one verb of a clause that is, or must be, finite."""
    nodes = skeleton.nodes
    helpers = [member for member in order if _universal(nodes[member]) in ("aux", "cop")]
    verbs = helpers or [head] * (nodes[head].upos in ("VERB", "AUX"))
    if len(verbs) > 1:
        verbs = [v for v in verbs if "Mood=" in nodes[v].feats or "=Fin" in nodes[v].feats]
    is_finite = len(verbs) == 1 and not any(
        f"VerbForm={form}" in nodes[verbs[0]].feats for form in ("Inf", "Part", "Sup")
    )
    return verbs[0] if is_finite else None
