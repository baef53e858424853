"""The loop of every training: epochs of batches, with a checkpoint and a dev score after each."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from treesay.training.networks.batching import plan_epoch
from treesay.training.networks.checkpoint import Checkpoint
from treesay.training.networks.learner import Learner, seeded

T = TypeVar("T")

_SHOWN_TREES = 300


def shown_sample(dev: Sequence[T]) -> Sequence[T]:
    """The few dev trees that are scored after each epoch, for the progress bar."""
    return dev[:: 1 + len(dev) // _SHOWN_TREES]


def run_epochs(
    learner: Learner,
    sizes: Sequence[int],
    seed: int,
    checkpoint: Checkpoint | None,
    show: Callable[[float, str], None],
    dev_score: Callable[[], str],
) -> None:
    """Learn from lessons of these sizes. `show` is told the share that is done, and a remark."""
    epochs = learner.settings.epochs
    first = checkpoint.restore(learner) if checkpoint else 0
    remark = ", resumed" if first else ""
    for epoch in range(first, epochs):
        random = seeded(seed, 1 + epoch)
        batches = plan_epoch(sizes, learner.settings.batch_words, random)
        for behind, batch in learner.steps(epoch, batches, random):
            done = (epoch + behind) / epochs
            learner.learn(batch, done, random)
            show(done, f"epoch {epoch + 1} of {epochs}{remark}")
        if checkpoint:
            checkpoint.save(learner, epoch + 1)
        score = dev_score()
        remark = score and f", {score}"
