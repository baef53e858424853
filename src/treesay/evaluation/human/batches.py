"""Dealing system outputs into batches, with items for quality control among them."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from treesay.errors import TreesayError
from treesay.evaluation.corpus import Corpus
from treesay.evaluation.tokenization import is_tokenized

BATCH_SIZE = 100
OUTPUTS_PER_BATCH = 80


class Criterion(StrEnum):
    READABILITY = "readability"
    MEANING = "meaning"


class Kind(StrEnum):
    """What an item is. The values are WMT's."""

    OUTPUT = "SYSTEM"
    REPEAT = "REPEAT"
    DAMAGED = "BAD_REF"
    REFERENCE = "REF"


# One item in five is a control. Half of those are damaged, as they carry the significance test.
_CONTROLS = (Kind.DAMAGED, Kind.REPEAT, Kind.DAMAGED, Kind.REFERENCE)
# Shorter outputs are the last choice for a control: they are easy to recall and hard to damage.
_LONG_ENOUGH = 20


@dataclass(frozen=True)
class Item:
    """One text to rate. A control has the system and the sentence number of its original."""

    kind: Kind
    system: str
    sentence: int
    text: str
    reference: str


@dataclass(frozen=True)
class RatingBatch:
    """Items in the order in which they are shown. `code` names the batch in a ratings file."""

    code: str
    criterion: Criterion
    items: Sequence[Item]


def make_batches(
    outputs: Sequence[Corpus], reference: Corpus, criterion: Criterion, sentences: int, seed: int
) -> list[RatingBatch]:
    """Batches in which every system is rated on one random sample of the sentences."""
    rng = random.Random(f"{seed} {criterion}")
    *systems, references = _texts([*outputs, reference])
    usable = [index for index, text in enumerate(references) if text]
    sample = random.Random(seed).sample(usable, min(sentences, len(usable)))
    items = [
        Item(Kind.OUTPUT, output.name, index + 1, texts[index], references[index])
        for output, texts in zip(outputs, systems, strict=True)
        for index in sample
    ]
    if not any(item.text for item in items):
        raise TreesayError("every output is empty, so there is nothing to rate", "check the files")
    rng.shuffle(items)
    donors = [references[index] for index in usable]
    dealt = [_with_controls(hand, criterion, donors, rng) for hand in _deal(items)]
    # Ratings of another study must never fit this study's key.
    study = hashlib.sha256(repr((criterion, dealt)).encode()).hexdigest()[:8]
    return [
        RatingBatch(f"s{study}-{n:03}", criterion, hand) for n, hand in enumerate(dealt, start=1)
    ]


def _texts(corpora: Sequence[Corpus]) -> list[list[str]]:
    """Finished text if all have it; otherwise tokens, so that spacing gives no system away."""
    texts = [[entry.text for entry in corpus.entries] for corpus in corpora]
    return [corpus.tokens for corpus in corpora] if any(map(is_tokenized, texts)) else texts


def odd_spacing(corpora: Sequence[Corpus]) -> str | None:
    """A warning if some of the texts to be shown are tokenised and others are not."""
    shown = zip(corpora, _texts(corpora), strict=True)
    files = {is_tokenized(texts): corpus.file for corpus, texts in shown if any(texts)}
    if len(files) < 2:
        return None
    return (
        f"{files[True]} has spaces before its punctuation and {files[False]} has not, so raters "
        "can tell them apart. Fix: give all of them as tokens, or all as finished text."
    )


def _deal(items: list[Item]) -> list[list[Item]]:
    """The last hand is filled up with items from the first, which are then rated twice."""
    if len(items) > OUTPUTS_PER_BATCH:
        items = items + items[: -len(items) % OUTPUTS_PER_BATCH]
    return [items[i : i + OUTPUTS_PER_BATCH] for i in range(0, len(items), OUTPUTS_PER_BATCH)]


def _with_controls(
    hand: list[Item], criterion: Criterion, donors: list[str], rng: random.Random
) -> list[Item]:
    """Add the controls, each half a batch away from its original, before it or after it."""
    hand = sorted(hand, key=lambda item: (len(item.text) < _LONG_ENOUGH, not item.text))
    count = min(len(hand) // 4, sum(bool(item.text) for item in hand))
    columns = []
    for number, original in enumerate(hand[:count]):
        control = _control(original, _CONTROLS[number % len(_CONTROLS)], criterion, donors, rng)
        columns.append(rng.sample([original, control], 2))
    rest = rng.sample(hand[count:], len(hand) - count)
    columns += [[rest[i], rest[i + 1]] for i in range(0, len(rest) - 1, 2)]
    rng.shuffle(columns)
    odd_one = rest[-1:] if len(rest) % 2 else []
    return [first for first, _ in columns] + odd_one + [second for _, second in columns]


def _control(
    original: Item, kind: Kind, criterion: Criterion, donors: list[str], rng: random.Random
) -> Item:
    if kind is Kind.DAMAGED:
        return replace(original, kind=kind, text=damage(original.text, criterion, donors, rng))
    text = original.reference if kind is Kind.REFERENCE else original.text
    return replace(original, kind=kind, text=text)


def damage(text: str, criterion: Criterion, donors: Sequence[str], rng: random.Random) -> str:
    """A text that is plainly worse by the criterion, but starts and ends as before if it can.

    Readability suffers from words repeated in odd places. Meaning suffers when a third of the
    words give way to a phrase from one of the `donors`.
    """
    separator = " " if _is_spaced(text) else ""
    words = text.split() if separator else list(text)
    if criterion is Criterion.MEANING:
        length = max(1, round(len(words) / 3))
        start = rng.randint(1, len(words) - length - 1) if len(words) > length + 1 else 0
        for donor in rng.sample(donors, min(len(donors), 20)):
            pieces = donor.split() if separator else list(donor)
            offset = rng.randint(0, max(0, len(pieces) - length - 1))
            phrase = pieces[offset : offset + length]
            if len(phrase) == length and 2 * sum(piece in words for piece in phrase) < length:
                return separator.join(words[:start] + phrase + words[start + length :])
        if len(words) > length:  # No donor has other words, so the phrase is just lost.
            return separator.join(words[:start] + words[start + length :])
    spoken = [word for word in words if any(map(str.isalnum, word))] or list(words)
    for _ in range(max(2, len(words) // 5)):
        words.insert(rng.randint(1, max(1, len(words) - 1)), rng.choice(spoken))
    return separator.join(words)


def _is_spaced(text: str) -> bool:
    """Chinese and Japanese text has no spaces to cut it at."""
    return text.isascii() or len(text) < 12 * len(text.split())
