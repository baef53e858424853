"""Finding likely annotation errors: the places where a model confidently expects something else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from treesay.checking.checker import Checker
from treesay.checking.findings import Finding, rank
from treesay.errors import TreeError, check_choice
from treesay.sentence import Sentence
from treesay.task.shallow import require_sentence
from treesay.trees.tree import Tree

if TYPE_CHECKING:
    from treesay.realizer import Realizer

__all__ = ["Finding", "check", "findings_in", "regenerate"]


def check(
    realizer: Realizer,
    trees: Iterable[Tree | TreeError],
    *,
    top: int | None,
    strict: bool,
    errors: Literal["raise", "yield"],
) -> Iterator[Finding | TreeError]:
    """`Realizer.check`. Bad arguments raise at once; the trees are read on the first `next`."""
    check_choice("errors", errors, ("raise", "yield"))
    if top is not None and top < 1:
        raise ValueError("top must be at least 1, or None for all findings")
    results = regenerate(realizer, iter(trees), strict)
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
        findings = findings_in(realizer, sentences())
        yield from faults
        yield from findings[:top]

    return everything()


def regenerate(
    realizer: Realizer, trees: Iterable[Tree | TreeError], strict: bool
) -> Iterator[Sentence | TreeError]:
    """Each tree said again in its own order, or the reason why it cannot be checked."""
    return realizer.realize_all(map(_spoken, trees), keep_order=True, strict=strict, errors="yield")


def findings_in(realizer: Realizer, sentences: Iterable[Sentence]) -> list[Finding]:
    """All the findings in a regenerated treebank, likeliest error first."""
    checker = Checker(realizer._stages)
    treebank = list(checker.examine(sentences))
    return rank(list(checker.suspects(treebank)))


def _spoken(tree: Tree | TreeError) -> Tree | TreeError:
    try:
        if isinstance(tree, Tree):
            require_sentence(tree)
    except TreeError as error:
        return error
    return tree
