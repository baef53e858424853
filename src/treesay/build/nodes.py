"""Making the nodes of a stated tree and joining them, in time linear in what is copied."""

from collections.abc import Sequence

from treesay.errors import TreeError
from treesay.trees.tree import Tree, Word

# A list stands for `all_of` its members.
Argument = Tree | Sequence[Tree] | None
# A string is an adjective beside a noun, and an adverb elsewhere. None is nothing.
Modifier = Tree | str | None

LINKS = ("ADP", "SCONJ")
# What stands around a phrase: a link, quotation marks or markup.
_WRAPPERS = (*LINKS, "PUNCT", "SYM")


def node(lemma: str, upos: str, feats: dict[str, str] | None = None) -> Tree:
    """A tree of one word."""
    if not isinstance(lemma, str):
        raise TypeError(f"expected a word as a string, not {type(lemma).__name__}")
    if not lemma.strip():
        raise TreeError("a word is empty", "give it letters, or pass None to leave it out")
    stated = (feats or {}) | {"Stated": "Yes"}
    top = Word(lemma=lemma.strip(), upos=upos, feats=stated, relation="ROOT")
    return Tree(words=[top], track="deep")


def copied(tree: Tree) -> Tree:
    return Tree(words=_twins(tree), track="deep")


def _twins(tree: Tree) -> list[Word]:
    twins: dict[Word | None, Word] = {
        w: Word(lemma=w.lemma, upos=w.upos, feats=dict(w.feats), relation=w.relation, hint=w.hint)
        for w in tree.words
    }
    for word in tree.words:
        twins[word].head = twins.get(word.head)
    return list(twins.values())


def add(tree: Tree, branch: Tree | None, relation: str, **feats: str) -> Word | None:
    """Hang a copy of a branch on the root, and give the copy's top."""
    if branch is None:
        return None
    words = _twins(branch)
    top = words[branch.words.index(branch.root)]
    top.feats.pop("Stated", None)
    top.feats |= feats
    top.head, top.relation = tree.root, relation
    tree.words += words
    return top


def argument(given: Argument, role: str) -> Tree | None:
    if isinstance(given, list | tuple):
        return all_of(*given)
    if given is None or (isinstance(given, Tree) and given.track == "deep"):
        return given
    kind = "a shallow Tree" if isinstance(given, Tree) else type(given).__name__
    raise TypeError(f"the {role} is {kind}; make it with noun, name, pronoun, text or clause")


def required(given: Argument, function: str) -> Tree:
    """A copy of the phrase that a function is about."""
    if (tree := argument(given, "phrase")) is None:
        raise TypeError(f"{function} needs a phrase, such as noun(...) gives, not None")
    return copied(tree)


def below(tree: Tree) -> list[Word]:
    root = tree.root
    return [word for word in tree.words if word.head is root]


def has_link(tree: Tree) -> bool:
    return any(word.upos in LINKS for word in below(tree))


def wrap(tree: Tree, wrapper: Tree, relation: str) -> Tree:
    """Of two that stand around a phrase, the outer has the lower rank."""
    rank = 1000 - sum(word.upos in _WRAPPERS for word in below(tree))
    add(tree, wrapper, relation, Rank=str(rank))
    return tree


def modified(tree: Tree, modifiers: Sequence[Modifier], upos: str) -> Tree:
    """A tree does not hold the order of its dependents, so each states its rank."""
    for rank, modifier in enumerate(modifiers, start=1):
        given = node(modifier, upos) if isinstance(modifier, str) else modifier
        if branch := argument(given, "modifier"):
            add(tree, branch, _relation(branch, tree.root), Rank=str(rank))
    return tree


def _relation(modifier: Tree, head: Word) -> str:
    """A relative clause's relation says which of its places the noun fills."""
    top = modifier.root
    if top.upos != "VERB" or head.upos in ("VERB", "ADJ", "ADV") or has_link(modifier):
        return "A1INV" if top.upos in ("ADJ", "ADV") else "AM"
    present = {word.relation for word in below(modifier)}
    is_passive = top.feats.get("Voice") == "Pass" or top.feats.get("VerbForm") == "Part"
    gaps = ["A2", "A1"] if is_passive else ["A1", "A2"]
    if any(word.feats.get("PronType") == "Rel" for word in below(modifier)):
        return "AMINV"
    usual = "AMINV" if open_infinitive(modifier, top) else "AM"
    return next((gap + "INV" for gap in gaps if gap not in present), usual)


def open_infinitive(tree: Tree, verb: Word) -> Word | None:
    """The verb below one that has neither a subject nor an object: *wants to buy*."""
    inner = next(
        (w for w in tree if w.head is verb and (w.relation, w.upos) == ("A2", "VERB")), None
    )
    relations = {word.relation for word in tree if inner and word.head is inner}
    if inner is None or "A1" in relations:
        return None
    return open_infinitive(tree, inner) if "A2" in relations else inner


def all_of(*members: Tree | str) -> Tree:
    """*A, B and C*: of nouns, clauses or any other phrases. A string is an adjective."""
    return _listed(members, "and")


def one_of(*members: Tree | str) -> Tree:
    """*A, B or C*."""
    return _listed(members, "or")


def _listed(members: Sequence[Tree | str], conjunction: str) -> Tree:
    trees = [node(m, "ADJ") if isinstance(m, str) else argument(m, "member") for m in members]
    if not any(trees):
        raise TreeError("a list has no members", "give it one, or pass None to leave it out")
    first, *others = filter(None, trees)
    tree = copied(first)
    earlier = sum(word.relation == "LIST" for word in below(tree))
    for word in below(tree) if others and not earlier else ():
        if word.upos in _WRAPPERS:
            word.feats["Scope"] = "Own"
    for rank, other in enumerate(others, start=earlier + 1):
        top = add(tree, other, "LIST", Rank=str(rank))
        assert top
        top.hint = rank
    if others:
        tree.words.append(Word(lemma=conjunction, upos="CCONJ", head=top, relation="A2INV"))
    return tree
