"""Lemmas that a treebank has cut short: Chinese 认为, *think*, under 为, *be*."""

from treesay.language import Language
from treesay.trees.skeleton import Skeleton, arrange
from treesay.trees.tree import Tree


def with_whole_lemmas(tree: Tree, skeleton: Skeleton, language: Language) -> Skeleton:
    """In a language that does not inflect, a form that holds more than its lemma is the word."""
    if not language.cut_lemmas:
        return skeleton
    nodes = list(skeleton.nodes)
    for number, (node, row) in enumerate(zip(nodes, skeleton.rows, strict=True)):
        form = tree.words[row].form.strip()
        if node.lemma in form and form.isprintable():
            nodes[number] = node._replace(lemma=form)
    return skeleton if nodes == skeleton.nodes else arrange(nodes, skeleton.heads, skeleton.rows)
