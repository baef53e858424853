"""The stages in a row. docs/development.md follows a sentence through them."""

from treesay.stages.hypotheses import Hypotheses, Reading, Request, Stage
from treesay.stages.loading import Stages
from treesay.stages.rescoring.stage import CANDIDATES, extended


def run(stages: Stages, request: Request) -> list[list[Reading]]:
    """For each tree, up to `n_best` readings of distinct texts, the chosen one first."""
    steps: list[Stage] = [
        stages.complete,  # A deep tree gets its function words. A shallow one passes through.
        stages.order,  # Each head's dependents get their places, by the engine and the hints.
        stages.word,  # Forms, contractions, capitals, multiword tokens and spaces.
    ]
    if stages.free:
        steps = [stages.free]  # A text-to-text network does all three at once, unconstrained.
    if stages.reranker is None:
        found = _through(steps, request)
    else:
        # A language model chooses among the same candidates, however many sentences are asked for.
        found = _through([*steps, stages.reranker], request._replace(n_best=CANDIDATES))
        if request.n_best > CANDIDATES:
            found = list(map(extended, found, _through(steps, request)))
    return [readings[: request.n_best] for readings in found]


def _through(steps: list[Stage], request: Request) -> list[list[Reading]]:
    hypotheses = Hypotheses.of(request)
    for step in steps:
        hypotheses = step(request, hypotheses)
    return hypotheses.readings()
