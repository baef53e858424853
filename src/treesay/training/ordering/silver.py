"""Learning order from silver trees, a block at a time."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from treesay.training.conventions import reannotated
from treesay.training.networks.batching import KnownFeatures, plan_epoch
from treesay.training.networks.settings import Settings
from treesay.training.ordering.learner import OrderLearner
from treesay.training.ordering.lessons import OrderLesson, has_order, lesson_of
from treesay.training.text.silver import Silver
from treesay.trees.skeleton import Skeleton

# So many pieces are in memory at once.
_BLOCK = 40
# The silver trees are spread over this share of the epochs, and the rest have the treebanks alone.
# Had they all come first, weight decay would leave little of what they taught.
_MIXED = 0.75
# The share of them that is shown under other conventions.
_REANNOTATED = 0.4


def blocks_of(silver: Silver) -> Iterator[list[Skeleton]]:
    """All the trees, in the order of their files."""
    for start in range(0, silver.pieces, _BLOCK):
        yield silver.trees(range(start, min(start + _BLOCK, silver.pieces)))


class SilverLearner(OrderLearner):
    """Sees the silver trees among the treebanks' trees of the earlier epochs."""

    def __init__(
        self,
        sentences: Sequence[Sequence[OrderLesson]],
        vocabulary: KnownFeatures,
        settings: Settings,
        silver: Silver,
        seed: int,
    ) -> None:
        super().__init__(sentences, vocabulary, settings)
        self._treebank, self._silver = sentences, silver
        random = np.random.default_rng(seed % 2**64)
        pieces = np.concatenate([random.permutation(silver.pieces) for _ in range(settings.passes)])
        self._shares = np.array_split(pieces, max(1, int(_MIXED * settings.epochs)))

    def steps(
        self, epoch: int, batches: list[list[int]], random: np.random.Generator
    ) -> Iterator[tuple[float, list[int]]]:
        share = self._shares[epoch] if epoch < len(self._shares) else np.zeros(0, np.int64)
        count = max(1, -(-len(share) // _BLOCK))
        for block in range(count):
            own = batches[block::count] + self._load(share[block::count].tolist(), random)
            for step, index in enumerate(random.permutation(len(own)).tolist()):
                yield (block + step / len(own)) / count, own[index]
        self.sentences = self._treebank

    def _load(self, pieces: list[int], random: np.random.Generator) -> list[list[int]]:
        """Put a block's lessons after the treebanks', in the last block's place, and batch them."""
        trees = list(filter(has_order, self._silver.trees(pieces)))
        draws = Random(int(random.integers(2**62)))
        trees = [reannotated(t, draws) if draws.random() < _REANNOTATED else t for t in trees]
        self.sentences = [*self._treebank, *([lesson_of(tree)] for tree in trees)]
        if not trees:
            return []
        batches = plan_epoch(list(map(len, trees)), self.settings.batch_words, random)
        return [[len(self._treebank) + index for index in batch] for batch in batches]
