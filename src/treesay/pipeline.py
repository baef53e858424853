"""The stages in a row. docs/development.md follows a sentence through them."""

from dataclasses import dataclass
from hashlib import sha256

from treesay.stages.hypotheses import Hypotheses, Reading, Request, Stage
from treesay.stages.loading import Stages
from treesay.stages.ordering.stated import StatedOrder
from treesay.stages.rescoring.stage import CANDIDATES, extended


@dataclass(frozen=True, repr=False)
class BorrowedOrder:
    """The ordering stage of another model, in the place of a model's own."""

    lender: Stages

    def __repr__(self) -> str:
        """Tells lenders apart, for a run that asks whether its options are an earlier one's."""
        members = (m for part in self.lender.model.parts.values() for m in part.members.values())
        return f"<order of {sha256(b''.join(members)).hexdigest()}, {self.lender.engine_name}>"

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        ordered = self.lender.order(request, hypotheses)
        # The borrower's engine cannot explain the lender's choices.
        members = [member._replace(derivation=[], choices={}) for member in ordered.members]
        return Hypotheses(ordered.trees, members)


def run(
    stages: Stages, request: Request, order: StatedOrder | BorrowedOrder | None = None
) -> list[list[Reading]]:
    """For each tree, up to `n_best` readings of distinct texts, the chosen one first."""
    steps: list[Stage] = [
        stages.complete,  # A deep tree gets its function words. A shallow one passes through.
        stages.order,  # Each head's dependents get their places, by the engine and the hints.
        stages.word,  # Forms, contractions, capitals, multiword tokens and spaces.
        stages.doubt,  # What speaks against a sentence besides its probability.
    ]
    if isinstance(order, BorrowedOrder):
        steps[1] = order
    elif order:
        steps.insert(2, order)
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
