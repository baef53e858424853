"""What is decided for each node of a deep tree, and the shallow tree that the decisions make."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from treesay.trees.skeleton import Node, Skeleton, arrange
from treesay.trees.tree import MAX_WORDS

# The decisions, in the order in which they are taken. All but the first two add words.
STEPS = ("role", "feats", "verbs", "markers", "others", "before", "after")
FIRST_ADDING_STEP = 2
# The `inside` of an added word that stands beyond all of its head's other hinted dependents.
OUTERMOST = 99


class Role(NamedTuple):
    """A node's UD relation and, if that takes a hint which the deep tree lacks, its side."""

    relation: str
    side: int


class Added(NamedTuple):
    """A function word or a punctuation mark."""

    relation: str
    lemma: str
    upos: str
    feats: str
    # For a word that takes a hint: its side, and how many of the deep tree's own hinted dependents
    # stand between it and its head.
    side: int
    inside: int


class Plan(NamedTuple):
    """One node's decisions. `feats` are those that the deep tree does not settle."""

    role: Role
    feats: str
    added: list[Added]


def carried_features(node: Node, carried: Mapping[str, bool]) -> dict[str, str]:
    """The features that stay on the word, where others, such as Definite, become function words.

    `carried` is by UPOS and name, or else by name.
    """
    named = {item.partition("=")[0]: item for item in node.feats.split("|") if item}
    return {
        name: item
        for name, item in named.items()
        if carried.get(f"{node.upos} {name}", carried.get(name, True))
    }


def carry_out(deep: Skeleton, plans: Sequence[Plan], carried: Mapping[str, bool]) -> Skeleton:
    """The shallow tree. Its rows are the deep tree's, and further ones for the added words."""
    spoken = [number for number, node in enumerate(deep.nodes) if not node.is_silent]
    heads = _spoken_heads(deep, spoken)
    nodes = [_word(deep.nodes[number], plans[number], carried) for number in spoken]
    nodes[0] = nodes[0]._replace(relation="root")
    chains = _chains(deep, plans, spoken, heads)
    for head, number in enumerate(spoken):
        for relation, lemma, upos, feats, side, inside in plans[number].added:
            if side:
                rank = math.inf if inside == OUTERMOST else inside + 0.5
                chains.setdefault((head, side), []).append((rank, len(nodes)))
            nodes.append(Node(relation, 0, lemma, upos, "", feats, False))
            heads.append(head)
    for (_, side), chain in chains.items():
        first = chain[0][1]
        # As in the task's files, a conjunct that is alone on its side needs no hint.
        if len(chain) == 1 and first < len(spoken) and not deep.nodes[spoken[first]].hint:
            chain = chain * (nodes[first].relation != "conj")
        for rank, (_, member) in enumerate(sorted(chain), start=1):
            nodes[member] = nodes[member]._replace(hint=side * rank)
    # The deep tree may have had more rows than the network was shown.
    added_rows = range(MAX_WORDS, MAX_WORDS + len(nodes) - len(spoken))
    return arrange(nodes, heads, [*(deep.rows[number] for number in spoken), *added_rows])


def _spoken_heads(deep: Skeleton, spoken: list[int]) -> list[int]:
    """Each spoken node's head, as a place in `spoken`. Silent nodes are passed over."""
    places = {number: place for place, number in enumerate(spoken)}
    for number, head in enumerate(deep.heads):
        places.setdefault(number, places.get(head, 0))
    return [-1, *(places[deep.heads[number]] for number in spoken[1:])]


def _word(node: Node, plan: Plan, carried: Mapping[str, bool]) -> Node:
    chosen = {item.partition("=")[0]: item for item in plan.feats.split("|") if item}
    feats = "|".join(sorted((chosen | carried_features(node, carried)).values(), key=str.lower))
    relation = "dep" if plan.role.relation == "root" else plan.role.relation
    return Node(relation, 0, node.lemma, node.upos, "", feats, node.verbatim)


def _chains(
    deep: Skeleton, plans: Sequence[Plan], spoken: list[int], heads: list[int]
) -> dict[tuple[int, int], list[tuple[float, int]]]:
    """For each head and side, the dependents that take a hint, each with its rank outwards."""
    stated: dict[tuple[int, int], list[tuple[int, int]]] = {}
    guessed: dict[tuple[int, int], list[int]] = {}
    for place, number in enumerate(spoken[1:], start=1):
        head, hint, side = heads[place], deep.nodes[number].hint, plans[number].role.side
        if hint and spoken[head] == deep.heads[number]:
            stated.setdefault((head, 1 if hint > 0 else -1), []).append((abs(hint), place))
        elif side:
            guessed.setdefault((head, side), []).append(place)
    members = {key: [place for _, place in sorted(found)] for key, found in stated.items()}
    # The order of several words that the tree does not rank is the engine's to find.
    members = {key: found for key, found in guessed.items() if len(found) == 1} | members
    return {key: list(enumerate(found, start=1)) for key, found in members.items()}
