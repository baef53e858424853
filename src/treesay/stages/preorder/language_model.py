"""A 5-gram model with interpolated Kneser-Ney smoothing. It holds checksums, and no words."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b

import numpy as np

from treesay.modelfile import Contents, Part

ORDER, EDGE = 5, ""
_DISCOUNT, _UNKNOWN = 0.8, math.log(1e-7)
Words = tuple[str, ...]


def _key(words: Words) -> int:
    return int.from_bytes(blake2b("\t".join(words).encode(), digest_size=8).digest())


def count_ngrams(sentences: Iterable[Sequence[str]]) -> Contents:
    """Each n-gram's log probability, and what is left over after it as a history."""
    padded = [(*[EDGE] * (ORDER - 1), *words, EDGE) for words in sentences]
    levels = [Counter(own[n : n + ORDER] for own in padded for n in range(len(own) - ORDER + 1))]
    while len(levels) < ORDER:
        levels.insert(0, Counter(ngram[1:] for ngram in levels[0]))
    chances: dict[Words, float] = {(): math.exp(_UNKNOWN)}
    left: dict[Words, float] = {}
    for counts in levels:
        totals, kinds = Counter[Words](), Counter(ngram[:-1] for ngram in counts)
        for ngram, count in counts.items():
            totals[ngram[:-1]] += count
        left |= {history: _DISCOUNT * kinds[history] / total for history, total in totals.items()}
        for ngram, count in counts.items():
            own = (count - _DISCOUNT) / totals[ngram[:-1]]
            chances[ngram] = own + left[ngram[:-1]] * chances[ngram[1:]]
    del chances[()]
    values = np.log([[chance, left.get(ngram, 1.0)] for ngram, chance in chances.items()])
    return {
        "ngrams": np.array(list(map(_key, chances)), np.uint64),
        "odds": values.astype(np.float16),
    }


class NgramModel:
    def __init__(self, part: Part) -> None:
        keys, odds = part.array("ngrams", np.uint64), part.array("odds", np.float16, 2)
        part.check(odds.shape == (len(keys), 2) and np.isfinite(odds).all(), "n-grams")
        self._odds = dict(zip(keys.tolist(), map(tuple, odds.tolist()), strict=True))

    def score(self, ngram: Words) -> float:
        """The log probability of the last word after the others."""
        total = 0.0
        for start in range(len(ngram)):
            if found := self._odds.get(_key(ngram[start:])):
                return float(total + found[0])
            if start + 1 < len(ngram):
                total += self._odds.get(_key(ngram[start:-1]), (0.0, 0.0))[1]
        return total + _UNKNOWN
