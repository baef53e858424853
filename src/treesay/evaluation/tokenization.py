"""Noticing that an output and its reference are cut into tokens by different conventions."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from treesay.evaluation.corpus import Corpus, Utterance
from treesay.evaluation.metrics import normalize

Pieces = tuple[str, ...]

# A convention shows in at least this share of the sentences. Anything rarer is a system's slip.
_SHARE = 0.01
# Where the pieces do not spell the token (de le, du), they must stand in for it this often.
_COINCIDENCES = 3
_MOST_PIECES = 4
_MOST_SURPLUS = 20


@dataclass(frozen=True)
class _Split:
    token: str
    pieces: Pieces
    count: int
    # How often the side that has the pieces has the whole token too.
    whole: int

    @property
    def of_punctuation(self) -> bool:
        return any(map(_is_punctuation, self.pieces))


def mismatches(output: Corpus, reference: Corpus) -> Iterator[str]:
    """A warning for each convention on which the two differ, since it lowers every score."""
    for joined, split in ((output, reference), (reference, output)):
        splits = _splits(joined.entries, split.entries)
        spacing = [s for s in splits if s.of_punctuation]
        # Finished text also attaches clitics, so it would seem to fuse words too.
        is_spacing = _is_common(spacing, reference)
        found = spacing if is_spacing else [s for s in splits if not s.of_punctuation]
        if _is_common(found, reference) and (is_spacing or _never_fuses(split, found)):
            example = max(found, key=lambda s: s.count)
            sides = ["the output", "the reference"][:: 1 if joined is output else -1]
            habit = "attaches punctuation to words" if is_spacing else "fuses multiword tokens"
            yield (
                f"{output.file}: {sides[0]} {habit} and {sides[1]} does not "
                f"({example.token!r} against {' '.join(example.pieces)!r}; "
                f"{sum(s.count for s in found)} such tokens), which lowers the scores. "
                f"Fix: {_caveat(example)}{_fix(is_spacing, joined is output)}."
            )


def _caveat(example: _Split) -> str:
    """Only the user can tell *don't* for *do not*, a choice, from *du* for *de le*, a rule."""
    if example.of_punctuation or "".join(example.pieces) == example.token:
        return ""
    return "if that is an optional contraction, set --contractions to suit; if not, "


def _fix(is_spacing: bool, output_joins: bool) -> str:
    if is_spacing:
        return "realize with --format tokens" if output_joins else "give a tokenised reference"
    if output_joins:
        return "realize with --format words"
    return "realize with --format tokens, and a model whose treebank fuses as the reference does"


def is_tokenized(sentences: Sequence[str]) -> bool:
    """Whether most sentences that end in punctuation have a space before it."""
    endings = [s.split()[-1] for s in sentences if s.strip() and _is_punctuation(s.strip()[-1])]
    return 2 * sum(map(_is_punctuation, endings)) > len(endings)


def _is_punctuation(token: str) -> bool:
    return all(unicodedata.category(character)[0] in "PS" for character in token)


def _is_common(splits: list[_Split], reference: Corpus) -> bool:
    return sum(split.count for split in splits) >= _SHARE * len(reference.entries)


def _never_fuses(side: Corpus, splits: list[_Split]) -> bool:
    """*I'm* against *I am* is a choice of words, if the side that has *I am* can write *I'm* too.

    A few whole tokens prove nothing: French *des* is also a word of its own.
    """
    fusing = sum(bool(entry.tree and entry.tree.fusions) for entry in side.entries)
    whole, apart = sum(s.whole for s in splits), sum(s.count for s in splits)
    return fusing < _SHARE * len(side.entries) and 2 * whole < apart


def _splits(joined: Sequence[Utterance], split: Sequence[Utterance]) -> list[_Split]:
    """The tokens of one side that the other side writes in pieces more often than not."""
    occurrences: Counter[str] = Counter()
    whole: Counter[str] = Counter()
    certain: Counter[tuple[str, Pieces]] = Counter()
    possible: Counter[tuple[str, Pieces]] = Counter()
    for one, other in zip(joined, split, strict=True):
        tokens, others = normalize(one.tokens).split(), normalize(other.tokens).split()
        occurrences.update(tokens)
        whole.update(others)
        surplus = Counter(tokens) - Counter(others)
        if not surplus:
            continue
        runs = set(_runs(others, Counter(others) - Counter(tokens)))
        known = {"".join(run): run for run in sorted(runs)}
        for fusion in one.tree.fusions if one.tree else ():
            if (pieces := tuple(normalize(word.form) for word in fusion.words)) in runs:
                known[normalize(fusion.form)] = pieces
        for token, count in surplus.items():
            if token in known:
                certain[token, known[token]] += count
            elif len(surplus) <= _MOST_SURPLUS and not (one.tree and one.tree.fusions):
                pairs = (run for run in sorted(runs) if len(run) == 2)
                possible.update((token, run) for run in pairs if not any(map(_is_punctuation, run)))
    certain.update({key: count for key, count in possible.items() if count >= _COINCIDENCES})
    return [
        _Split(token, pieces, count, whole[token])
        for (token, pieces), count in certain.items()
        if 2 * count >= occurrences[token]
    ]


def _runs(tokens: list[str], surplus: Counter[str]) -> Iterator[Pieces]:
    """Every short run of tokens that the other side lacks."""
    for start, first in enumerate(tokens):
        if first in surplus:
            for end in range(start + 1, min(start + _MOST_PIECES, len(tokens))):
                if tokens[end] not in surplus:
                    break
                yield tuple(tokens[start : end + 1])
