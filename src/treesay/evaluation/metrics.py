"""The shared task's metrics, as per-sentence statistics that add up.

A corpus score is a function of the summed rows, so resampling a corpus is one matrix product.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from treesay.errors import TreesayError

Array = NDArray[np.float64]
Ngrams = Counter[tuple[str, ...]]

ORDER = 4
METHOD = f"case:lower|tok:whitespace|norm:nfc|bleu:{ORDER},smooth2|nist:{ORDER}|dist:corpus"

# The columns of a row of statistics. The first four groups have a column for each n-gram length.
MATCHES, INFORMATION, NGRAMS, PADDED_NGRAMS = (slice(i * ORDER, (i + 1) * ORDER) for i in range(4))
REFERENCE_TOKENS, EDITS, CHARACTERS, SIMILARITY, EXACT, SENTENCES = range(4 * ORDER, 4 * ORDER + 6)
COLUMNS = SENTENCES + 1

# NIST's brevity penalty is one half when the output has two thirds of the reference's length.
_NIST_BETA = math.log(0.5) / math.log(1.5) ** 2


def tidy(text: str) -> str:
    """The text with composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def normalize(text: str) -> str:
    """The text as the metrics see it."""
    return tidy(text.lower())


class References:
    """References against which several outputs are scored, with nothing counted twice."""

    def __init__(self, references: Sequence[str]) -> None:
        self._texts = [normalize(reference) for reference in references]
        self._ngrams = [_ngrams(text.split()) for text in self._texts]
        self._corpus: Ngrams = Counter(chain.from_iterable(n.elements() for n in self._ngrams))
        self._corpus[()] = sum(len(text.split()) for text in self._texts)
        self._rows: dict[tuple[int, str], list[float]] = {}

    def statistics(self, hypotheses: Sequence[str]) -> Array:
        """One row of statistics for each sentence."""
        if len(hypotheses) != len(self._texts):
            raise TreesayError(
                f"there are {len(hypotheses)} outputs but {len(self._texts)} references",
                "give one output for each reference, an empty one where it is missing",
            )
        if not hypotheses:
            raise TreesayError("there are no sentences to score")
        keys = list(enumerate(map(normalize, hypotheses)))
        for place, text in set(keys) - self._rows.keys():
            wanted = self._texts[place], self._ngrams[place]
            self._rows[place, text] = _row(text, *wanted, self._corpus)
        return np.array([self._rows[key] for key in keys], dtype=np.float64)

    def bleu(self, hypotheses: Sequence[str]) -> float:
        return float(scores(self.statistics(hypotheses).sum(axis=0))["bleu"])


def statistics(hypotheses: Sequence[str], references: Sequence[str]) -> Array:
    """One row of statistics for each sentence. Both sides are tokens joined by spaces.

    NIST weighs an n-gram by its rarity in all of `references`.
    """
    return References(references).statistics(hypotheses)


def _ngrams(tokens: list[str]) -> Ngrams:
    shifted = [tokens[start:] for start in range(ORDER)]
    lengths = (zip(*shifted[:n], strict=False) for n in range(1, ORDER + 1))
    return Counter(chain.from_iterable(lengths))


def _row(hypothesis: str, reference: str, wanted: Ngrams, corpus: Ngrams) -> list[float]:
    tokens = hypothesis.split()
    matches, information = [0.0] * ORDER, [0.0] * ORDER
    for ngram, count in (_ngrams(tokens) & wanted).items():
        matches[len(ngram) - 1] += count
        information[len(ngram) - 1] += count * math.log2(corpus[ngram[:-1]] / corpus[ngram])
    ngrams = [max(0, len(tokens) - n) for n in range(ORDER)]
    # NLTK's BLEU, which the task used, charges a sentence for one n-gram even if it is too short
    # to have any. That is why a perfect output can score under 100.
    padded = [max(1, count) for count in ngrams]
    edits = Levenshtein.distance(hypothesis, reference)
    return [
        *matches,
        *information,
        *ngrams,
        *padded,
        len(reference.split()),
        edits,
        max(len(hypothesis), len(reference)),
        1 - edits / len(reference) if hypothesis and reference else 0,
        bool(hypothesis) and hypothesis == reference,
        1,
    ]


def scores(totals: Array) -> dict[str, Array]:
    """Every metric, on the papers' scales, from summed statistics or from a stack of such sums."""
    length_ratio = _ratio(totals[..., NGRAMS.start], totals[..., REFERENCE_TOKENS])
    shortness = np.clip(length_ratio, 1e-9, 1)
    smoothing = np.arange(ORDER) > 0
    precisions = _ratio(totals[..., MATCHES] + smoothing, totals[..., PADDED_NGRAMS] + smoothing)
    information = _ratio(totals[..., INFORMATION], totals[..., NGRAMS]).sum(axis=-1)
    kept_characters = totals[..., CHARACTERS] - totals[..., EDITS]
    return {
        "bleu": 100 * np.exp(1 - 1 / shortness) * precisions.prod(axis=-1) ** (1 / ORDER),
        "nist": information * np.exp(_NIST_BETA * np.log(shortness) ** 2),
        "dist": 100 * _ratio(kept_characters, totals[..., CHARACTERS]),
        "sentence_dist": 100 * _ratio(totals[..., SIMILARITY], totals[..., SENTENCES]),
        "exact": 100 * _ratio(totals[..., EXACT], totals[..., SENTENCES]),
    }


def corpus_scores(hypotheses: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """`bleu`, `nist`, `dist`, `sentence_dist` and `exact` for tokens joined by spaces."""
    totals = statistics(hypotheses, references).sum(axis=0)
    return {name: float(value) for name, value in scores(totals).items()}


def _ratio(part: Array, whole: Array) -> Array:
    return np.asarray(np.divide(part, whole, out=np.zeros_like(part), where=whole > 0))
