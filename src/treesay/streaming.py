"""A stream of trees through the pipeline: each is checked, batched, and comes out as a sentence."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from treesay import pipeline
from treesay.errors import (
    TreeError,
    TreesayError,
    debugging,
    require,
    shorten,
)
from treesay.executors import Executor, batched, executor_for
from treesay.intake import Taken, Wishes, check_wishes, take
from treesay.sentence import Sentence, Snapshot
from treesay.stages.hypotheses import Request
from treesay.stages.loading import Stages
from treesay.trees.batch import Batch
from treesay.trees.tree import Tree

MAX_N_BEST = 100
# The network takes trees of one size together, so a large batch makes for fewer, fuller calls.
BATCH_WORDS = 13_000


def realize_stream(
    stages: Stages,
    trees: Iterable[Tree | TreeError],
    wishes: Wishes,
    jobs: int = 1,
    cluster: str | None = None,
    first: int = 1,
) -> Iterator[Sentence | TreeError]:
    """A sentence or an error for each tree, lazily and in order. `first` is the first's number."""
    check_wishes(stages, wishes)

    def taken() -> Iterator[Taken | Sentence | TreeError]:
        for number, tree in enumerate(trees, first):
            if isinstance(item := take(stages, tree, wishes, number), TreeError) and wishes.raising:
                raise item
            yield item

    def weight(item: Taken | Sentence | TreeError) -> int:
        return len(item.skeleton) * wishes.n_best if isinstance(item, Taken) else 1

    work = partial(_realize, stages, wishes)
    return chain.from_iterable(
        executor_of(stages, jobs, cluster).map(work, batched(taken(), weight, BATCH_WORDS))
    )


def executor_of(stages: Stages, jobs: int, cluster: str | None = None) -> Executor:
    if cluster is None:  # A language model takes every core by itself.
        return executor_for(1 if stages.reranker else jobs)
    require("distributed", "cluster")
    from treesay.cluster.executor import Cluster

    return Cluster(cluster, jobs)


def _realize(
    stages: Stages, wishes: Wishes, items: list[Taken | Sentence | TreeError]
) -> list[Sentence | TreeError]:
    sentences = iter(_sentences(stages, wishes, [i for i in items if isinstance(i, Taken)]))
    return [next(sentences) if isinstance(item, Taken) else item for item in items]


def _sentences(stages: Stages, wishes: Wishes, items: list[Taken]) -> list[Sentence | TreeError]:
    if not items:
        return []
    deep, unplaced = [item.snapshot.deep for item in items], [item.unplaced for item in items]
    try:
        kept = {number: item.kept for number, item in enumerate(items) if item.kept}
        trees = Batch(item.skeleton for item in items)
        request = Request(trees, deep, unplaced, wishes.n_best, wishes.style, kept)
        results = pipeline.run(stages, request, wishes.order)
    except (TreesayError, MemoryError):
        raise
    except Exception as error:
        if debugging():
            raise
        if len(items) == 1:
            return [_failure(items[0].snapshot, error)]
        # Not even a bug may cost more than the tree that brings it out.
        return [result for item in items for result in _sentences(stages, wishes, [item])]
    sentences = (
        Sentence(item.snapshot, best, tuple(others))
        for item, (best, *others) in zip(items, results, strict=True)
    )
    return [s.warnings[0] if wishes.strict and s.warnings else s for s in sentences]


def _failure(snapshot: Snapshot, error: Exception) -> TreeError:
    cause = f"treesay failed on this tree ({type(error).__name__}: {shorten(str(error), 100)})"
    fix = "fetch the model again; if that does not help, report it, with TREESAY_DEBUG=1 set"
    return TreeError(cause, fix, file=snapshot.file, line=snapshot.line, sent_id=snapshot.sent_id)
