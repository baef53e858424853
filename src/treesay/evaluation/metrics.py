"""The shared task's metrics, as per-sentence statistics that add up.

A corpus score is a function of the summed rows, so resampling a corpus is one matrix product.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence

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


def statistics(hypotheses: Sequence[str], references: Sequence[str]) -> Array:
    """One row of statistics for each sentence. Both sides are tokens joined by spaces.

    NIST weighs an n-gram by its rarity in all of `references`.
    """
    if len(hypotheses) != len(references):
        raise TreesayError(
            f"there are {len(hypotheses)} outputs but {len(references)} references",
            "give one output for each reference, an empty one where it is missing",
        )
    if not references:
        raise TreesayError("there are no sentences to score")
    references = [normalize(reference) for reference in references]
    wanted = [_ngrams(reference.split()) for reference in references]
    corpus: Ngrams = Counter()
    for ngrams in wanted:
        corpus.update(ngrams)
    corpus[()] = sum(len(reference.split()) for reference in references)
    sentences = zip(map(normalize, hypotheses), references, wanted, strict=True)
    return np.array([_row(*sentence, corpus) for sentence in sentences], dtype=np.float64)


def _ngrams(tokens: list[str]) -> Ngrams:
    return Counter(
        tuple(tokens[start : start + n])
        for n in range(1, ORDER + 1)
        for start in range(len(tokens) - n + 1)
    )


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
