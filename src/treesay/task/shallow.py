"""A treebank's tree becomes an input of the shared task's shallow track, or its reference."""

from random import Random

from treesay.trees.hints import derive_hints
from treesay.trees.structure import require_sentence
from treesay.trees.tree import Tree, tree_error


def to_shallow(tree: Tree, random: Random, *, training: bool = False) -> Tree:
    """A shuffled copy with hints, for `format_task`. `training` keeps forms and `original_id`."""
    if tree.track == "deep":
        raise tree_error(tree, "this is a deep tree", "convert the treebank that it was made from")
    if training:
        require_sentence(tree)
    shallow = tree.copy()
    if tree.ordered and not any(word.hint for word in tree.words):
        derive_hints(shallow)
    for place, word in enumerate(shallow.words, start=1):
        word.lemma = word.lemma or word.form
        word.form = word.form if training else ""
        word.misc = f"original_id={place}" if training else ""
    random.shuffle(shallow.words)
    shallow.layout, shallow.ordered, shallow.comments, shallow.fusions = "sr", False, [], []
    return shallow


def to_reference(tree: Tree) -> str:
    """The sentence as the task scores it: tokens joined by spaces, multiword tokens fused."""
    require_sentence(tree)
    return " ".join(tree.tokens())
