"""Lemmas that a treebank has cut short, or written all in capitals."""

from treesay.language import Language
from treesay.morphology.script import Script
from treesay.trees.skeleton import Node, Skeleton, arrange
from treesay.trees.tree import Tree


def with_plain_lemmas(
    tree: Tree, skeleton: Skeleton, language: Language, script: Script
) -> Skeleton:
    """The tree with lemmas as the model knows them."""
    if language.cut_lemmas:
        mend = _whole
    elif language.capital_lemmas and not script.is_upper and _is_in_capitals(skeleton):
        mend = _without_capitals
    else:
        return skeleton
    forms = (tree.words[row].form.strip() for row in skeleton.rows)
    nodes = list(map(mend, skeleton.nodes, forms))
    return skeleton if nodes == skeleton.nodes else arrange(nodes, skeleton.heads, skeleton.rows)


def _whole(node: Node, form: str) -> Node:
    """Where nothing inflects, a form that holds more than its lemma is the word: 认为, not 为."""
    is_cut = node.lemma in form and node.lemma != form and form.isprintable()
    return node._replace(lemma=form, verbatim=True) if is_cut else node


def _is_in_capitals(skeleton: Skeleton) -> bool:
    """Names and acronyms show no habit, and an edit may have brought a word in small letters."""
    words = [n for n in skeleton.nodes if n.upos not in ("PROPN", "X") and n.lemma[:1].isalpha()]
    shouted = [node.upos for node in words if node.lemma.isupper() and not node.verbatim]
    return len(shouted) > max(1, len(words) / 2) and set(shouted) != {"NOUN"}


def _without_capitals(node: Node, form: str) -> Node:
    if node.verbatim or not node.lemma.isupper() or (form.isupper() and len(form) > 1):
        return node
    is_name = node.upos in ("PROPN", "X")
    return node._replace(lemma=node.lemma.title() if is_name else node.lemma.lower())
