"""Taking a tree in: what is asked of it, what is wrong with it, and all that is kept of it."""

from functools import partial
from typing import NamedTuple

from treesay import pipeline
from treesay.errors import (
    ModelError,
    TreeError,
    TreesayError,
    TreeWarning,
)
from treesay.formats.reader import AMBIGUOUS
from treesay.sentence import Sentence, Snapshot
from treesay.stages.completion.flaws import deep_flaws, is_stated, require_sayable, stated_flaws
from treesay.stages.hypotheses import Hypotheses, Hypothesis, Request, Stage
from treesay.stages.lemma_habits import with_plain_lemmas
from treesay.stages.loading import Stages
from treesay.stages.ordering.stated import StatedOrder
from treesay.stages.settled import Settled, as_written
from treesay.stages.style import DEFAULT_STYLE, Style
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton, skeleton_of
from treesay.trees.structure import current_warnings
from treesay.trees.tree import Tree, current, draft_of, tree_error, tree_warning


class Wishes(NamedTuple):
    """What is asked of every tree of a run."""

    keep_order: bool = False
    n_best: int = 1
    strict: bool = False
    style: Style = DEFAULT_STYLE
    # No tree is taken after a bad one.
    raising: bool = False
    keep_forms: bool = False
    order: StatedOrder | pipeline.BorrowedOrder | None = None


class Taken(NamedTuple):
    """All that is needed of a tree. Its owner may edit it and pass it again at once."""

    skeleton: Skeleton
    snapshot: Snapshot
    unplaced: frozenset[int] | None
    kept: Settled | None


def order_for(
    stages: Stages, order: str | Stages | None, seed: int
) -> StatedOrder | pipeline.BorrowedOrder | None:
    """The order that some rules state, or another model lends. Bad rules raise `ValueError`."""
    if isinstance(order, Stages):
        return pipeline.BorrowedOrder(order)
    if order is not None and not isinstance(order, str):
        raise TypeError(f"order is a string or a Realizer, not {type(order).__name__}")
    return None if order is None else StatedOrder.of(order, seed, stages.inventory.relations)


def check_wishes(stages: Stages, wishes: Wishes) -> None:
    if wishes.strict and stages.idle_lexicon_lines:
        raise stages.idle_lexicon_lines[0]
    if wishes.keep_order and isinstance(wishes.order, pipeline.BorrowedOrder):
        raise TreesayError("an order cannot be both kept and borrowed", "leave one of them out")
    if wishes.order and (stages.free or stages.reranker):
        cause = "a language model cannot choose among sentences in another word order"
        cause = "free decoding cannot be told an order" if stages.free else cause
        raise TreesayError(cause, "leave one of them out")
    if stages.free and (
        wishes.keep_order or wishes.keep_forms or wishes.style.contractions != "auto"
    ):
        cause = "free decoding cannot be told to keep the order or the forms, or when to contract"
        raise TreesayError(cause, "decode with constraints, or leave the option out")
    if wishes.style.contractions != "auto" and not stages.word.contractor.can_be_steered:
        cause = "the model is of format 1, which cannot be told when to contract"
        raise ModelError(cause, "train it again, or leave the option out", file=stages.model.file)


def take(
    stages: Stages, tree: Tree | TreeError, wishes: Wishes, number: int
) -> Taken | Sentence | TreeError:
    """A built tree is said at once, for only that shows whether it can be."""
    if isinstance(tree, TreeError):
        return tree
    if not isinstance(tree, Tree):
        name = type(tree).__name__
        raise TypeError(f"expected a Tree, not {name}; treesay.read and treesay.parse give them")
    if draft := draft_of(tree):
        skeleton, flaws = draft.skeleton, list(tree.warnings)
    else:
        try:
            tree = current(tree)
            skeleton, flaws = skeleton_of(tree), current_warnings(tree)
            if tree.track == "deep" and is_stated(skeleton):
                return _built(stages, tree, skeleton, wishes, number)
            if tree.track == "deep":
                flaws += deep_flaws(stages, tree, skeleton)
        except TreeError as error:
            return error
    if tree.track != "deep":
        try:
            stages.inventory.require_known_scheme(tree, skeleton)
        except TreeError as error:
            return error
        skeleton = with_plain_lemmas(tree, skeleton, stages.language, stages.word.vocabulary.script)
        flaws += stages.inventory.warnings(tree, skeleton)
    if stages.lexicon_doubts:
        flaws += stages.lexicon_doubts.near_misses(skeleton)
    if any(flaw.kind == AMBIGUOUS for flaw in flaws) and _holds_lemmas(stages, skeleton):
        flaws = [flaw for flaw in flaws if flaw.kind != AMBIGUOUS]
    flaws += _nothing_to_keep(tree, wishes)
    if flaws and wishes.strict:
        return flaws[0]
    unplaced = _added_rows(tree) if wishes.keep_order else None
    kept = as_written(tree) if wishes.keep_forms else None
    return Taken(skeleton, Snapshot.of(tree, flaws, number), unplaced, kept)


def _nothing_to_keep(tree: Tree, wishes: Wishes) -> list[TreeWarning]:
    if not wishes.keep_forms or any(word.form for word in tree):
        return []
    cause, fix = "the tree has no forms to keep", "fill in FORM, or leave --keep-forms out"
    return [tree_warning(tree, "no forms", cause, fix)]


def _built(
    stages: Stages, tree: Tree, skeleton: Skeleton, wishes: Wishes, number: int
) -> Sentence | TreeError:
    require_sayable(stages, tree, skeleton)
    try:
        reorder = partial(_reordered, wishes.order) if wishes.order else None
        reading, unknown = stages.builder.say(skeleton, wishes.style, reorder)
    except TreeError as error:
        return tree_error(tree, error.cause, error.fix)
    rows = [node.row for node in unknown if node.row is not None]
    flaws = current_warnings(tree) + stated_flaws(stages, tree, skeleton, rows)
    flaws += stages.lexicon_doubts.near_misses(skeleton) if stages.lexicon_doubts else []
    flaws += _nothing_to_keep(tree, wishes)
    if wishes.keep_order:
        cause, fix = "a built tree has no order to keep", "leave --keep-order out"
        flaws.append(tree_warning(tree, "no order", cause, fix))
    if flaws and wishes.strict:
        return flaws[0]
    return Sentence(Snapshot.of(tree, flaws, number), reading)


def _reordered(step: Stage, skeleton: Skeleton, order: list[int]) -> list[int]:
    request = Request(Batch([skeleton]), [False], [None])
    ordered = step(request, Hypotheses(request.trees, [Hypothesis(0, None, order=order)]))
    return ordered.members[0].order


def _holds_lemmas(stages: Stages, skeleton: Skeleton) -> bool:
    """Whether words that might have been forms are safely taken for lemmas.

    They are if the treebank inflects one of them as its tags ask, or if none would change.
    """
    ((reading,),) = pipeline.run(stages, Request(Batch([skeleton]), [False], [frozenset()]))
    words = zip(skeleton.nodes, reading.phrasing.forms, reading.phrasing.origins, strict=True)
    changed = {origin for node, form, origin in words if form.lower() != node.lemma.lower()}
    return not changed or "seen" in changed


def _added_rows(tree: Tree) -> frozenset[int]:
    """The words added since the tree was read. A tree built in code is in its builder's order."""
    added = frozenset(row for row, word in enumerate(tree.words) if word.line is None)
    return added if len(added) < len(tree.words) else frozenset()
