"""Checking a treebank: each tree is said again, and the disagreements are ranked."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from treesay.check.checker import Checker
from treesay.check.doubts import Kind
from treesay.check.findings import Finding, rank, weights_for
from treesay.errors import TreeError, TreesayError, check_choice
from treesay.intake import Wishes
from treesay.sentence import Sentence
from treesay.stages.loading import Stages
from treesay.streaming import realize_stream
from treesay.trees.structure import require_sentence
from treesay.trees.tree import Tree


def check(
    stages: Stages,
    trees: Iterable[Tree | TreeError],
    *,
    top: int | None,
    kind: str | Iterable[str] | None,
    strict: bool,
    errors: Literal["raise", "yield"],
) -> Iterator[Finding | TreeError]:
    """`Realizer.check`. Bad arguments raise at once; the trees are read on the first `next`."""
    check_choice("errors", errors, ("raise", "yield"))
    if top is not None and top < 1:
        raise ValueError("top must be at least 1, or None for all findings")
    weights = weights_for(kind)
    results = regenerate(stages, iter(trees), strict)
    faults: list[TreeError] = []

    def sentences() -> Iterator[Sentence]:
        for result in results:
            if isinstance(result, Sentence):
                yield result
            elif errors == "raise":
                raise result
            else:
                faults.append(result)

    def everything() -> Iterator[Finding | TreeError]:
        findings = findings_in(stages, sentences(), weights)
        yield from faults
        yield from findings[:top]

    return everything()


def regenerate(
    stages: Stages, trees: Iterable[Tree | TreeError], strict: bool
) -> Iterator[Sentence | TreeError]:
    """Each tree said again in its own order, or the reason why it cannot be checked."""
    if (name := stages.engine_name) in ("text2text", "preorder"):
        cause = f"the {name} engine knows the odds of a few orders only, so it cannot check"
        raise TreesayError(cause, "use the grammar engine, or a neural one")
    return realize_stream(stages, map(_spoken, trees), Wishes(keep_order=True, strict=strict))


def findings_in(
    stages: Stages, sentences: Iterable[Sentence], weights: Mapping[Kind, float]
) -> list[Finding]:
    """All the findings in a regenerated treebank, likeliest error first."""
    checker = Checker(stages)
    treebank = list(checker.examine(sentences))
    return rank(list(checker.suspects(treebank)), weights)


def _spoken(tree: Tree | TreeError) -> Tree | TreeError:
    try:
        if isinstance(tree, Tree):
            require_sentence(tree)
    except TreeError as error:
        return error
    return tree
