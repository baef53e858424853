"""Scoring a few nearly equal sentences by a causal language model, in one pass over their trie."""

import math
import threading
from collections.abc import Sequence

from treesay.errors import require
from treesay.stages.rescoring.pretrained import LanguageModel

# Two sentences are compared up to this many subwords past their last difference.
_AFTERMATH = 3
# The pass is quadratic in the trie's size, and its output is that size times the vocabulary.
_MAX_TRIE = 1024

Prefix = tuple[int, ...]


class RivalScorer:
    """It may be shared by threads. A result depends on nothing but the sentences compared."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._lock = threading.Lock()  # A fast tokenizer refuses a second caller.
        self.shares_prefixes = self._can_share_prefixes()

    def leads(self, texts: Sequence[str]) -> list[float]:
        """By how many nats each text is likelier than the first. One too long to tell gets 0."""
        with self._lock:
            # The line break makes the model judge whether the sentence may end there.
            first, *others = (tuple(self._model.causal_ids(text + "\n")) for text in texts)
        pairs = [_cut(other, first) for other in others]
        usable = [pair for pair in pairs if max(map(len, pair)) <= self._model.max_length]
        scores = self._scores([ids for pair in usable for ids in pair])
        return [0.0, *(scores[a] - scores[b] if (a, b) in usable else 0.0 for a, b in pairs)]

    def _scores(self, sequences: Sequence[Prefix]) -> dict[Prefix, float]:
        """Log probabilities, all of which may lack one and the same amount."""
        if not sequences:
            return {}
        if self.shares_prefixes and len(_trie(sequences)) <= _MAX_TRIE:
            return dict(zip(sequences, self._trie_scores(sequences), strict=True))
        distinct = list(dict.fromkeys(sequences))
        return dict(zip(distinct, self._model.causal_scores(distinct), strict=True))

    def _trie_scores(self, sequences: Sequence[Prefix]) -> list[float]:
        torch = require("torch", "lm")
        trie = _trie(sequences)
        hidden = torch.full((len(trie), len(trie)), torch.finfo(torch.float32).min)
        for prefix, place in trie.items():
            if len(prefix) > 1:
                hidden[place] = hidden[trie[prefix[:-1]]]
            hidden[place, place] = 0
        # What all the sequences share costs them the same, so it needs no prediction.
        shared = min(_shared_start(sequences[0], ids[:-1]) for ids in sequences)
        with torch.inference_mode():
            logits = self._model.network(
                input_ids=torch.tensor([[prefix[-1] for prefix in trie]]),
                position_ids=torch.tensor([[len(prefix) - 1 for prefix in trie]]),
                attention_mask=hidden[None, None],
                logits_to_keep=len(trie) - shared + 1,
                use_cache=False,
            ).logits[0]
            predictions = logits.log_softmax(-1).numpy()
        # Places are counted from the end, where the predictions that were kept lie.
        return [
            math.fsum(
                predictions[trie[ids[:n]] - len(trie), ids[n]] for n in range(shared, len(ids))
            )
            for ids in sequences
        ]

    def _can_share_prefixes(self) -> bool:
        """Not every architecture takes its positions and its mask from outside, so try it."""
        texts = "We row the old boat home.", "We row home the old boat."
        probe = [tuple(self._model.causal_ids(text)) for text in texts]
        try:
            one, other = self._trie_scores(probe)
        except Exception:  # Each architecture refuses in its own way.
            return False
        plain_one, plain_other = self._model.causal_scores(probe)
        return abs((one - other) - (plain_one - plain_other)) < 1e-3


def _trie(sequences: Sequence[Prefix]) -> dict[Prefix, int]:
    """A place for every prefix that something follows. Each comes after its own prefixes."""
    trie: dict[Prefix, int] = {}
    for ids in sequences:
        for length in range(1, len(ids)):
            trie.setdefault(ids[:length], len(trie))
    return trie


def _shared_start(one: Prefix, other: Prefix) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def _cut(one: Prefix, other: Prefix) -> tuple[Prefix, Prefix]:
    """Two sequences without most of the ending that they share."""
    start = _shared_start(one, other)
    dropped = max(0, _shared_start(one[start:][::-1], other[start:][::-1]) - _AFTERMATH)
    return one[: len(one) - dropped], other[: len(other) - dropped]
