"""The second step: phrase-based translation from a draft into the sentence, by a beam search."""

import math
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from treesay.stages.preorder.language_model import EDGE, ORDER, NgramModel, Words

LONGEST_PHRASE, DISTORTION_LIMIT = 3, 6
_BEAM = 8
# Beside the language model's 1: the weight of a phrase's odds, and the cost of jumping one word.
_PHRASE_WEIGHT, _DISTORTION = 1.0, 1.5

# By a draft's words with tabs between: their order and forms in a sentence, and how often so.
Phrases = Mapping[str, Sequence[tuple[Sequence[int], Sequence[str], int]]]
# From the places that have been translated, to those that may come next.
Constraint = Callable[[tuple[int, ...]], Container[int]]


class PartialTranslation(NamedTuple):
    """So far. The score counts each word that is still to come by its frequency alone."""

    score: float
    places: tuple[int, ...]
    words: Words
    # The draft's place after the last phrase.
    end: int


def translate(
    draft: Sequence[str], phrases: Phrases, model: NgramModel, allowed: Constraint | None
) -> list[PartialTranslation]:
    """The best translations, best first."""
    score = cache(model.score)
    options = [list(_options(draft, start, phrases)) for start in range(len(draft))]
    alone = [score((word,)) for word in draft]
    stacks: list[dict[object, PartialTranslation]] = [{} for _ in range(len(draft) + 1)]
    stacks[0][()] = PartialTranslation(0.0, (), (EDGE,) * (ORDER - 1), 0)
    for stack in stacks[:-1]:
        ranked = sorted(stack.values(), reverse=True)
        # One that has left no gap can always be finished.
        whole = [own for own in ranked[_BEAM:] if own.places == tuple(range(len(own.places)))]
        for old in ranked[:_BEAM] + whole[:1]:
            for start, (places, forms, odds) in _steps(old, options, allowed):
                words, gain = old.words + forms, odds - _DISTORTION * abs(start - old.end)
                words += (EDGE,) * (len(old.places + places) == len(draft))
                gain += sum(
                    score(words[n - ORDER : n]) for n in range(len(old.words) + 1, len(words) + 1)
                )
                gain -= sum(alone[place] for place in places)
                new = PartialTranslation(
                    old.score + gain, old.places + places, words, start + len(places)
                )
                rivals = stacks[len(new.places)]
                rivals[new.places] = max(new, rivals.get(new.places, new))
    return sorted(stacks[-1].values(), reverse=True)[:_BEAM]


_Option = tuple[tuple[int, ...], Words, float]


def _options(draft: Sequence[str], start: int, phrases: Phrases) -> Iterator[_Option]:
    for end in range(start + 1, min(start + LONGEST_PHRASE, len(draft)) + 1):
        seen = phrases.get("\t".join(draft[start:end]), ())
        total = sum(count for *_, count in seen) + 1
        for order, forms, count in seen:
            yield (
                tuple(start + n for n in order),
                tuple(forms),
                _PHRASE_WEIGHT * math.log(count / total),
            )
        if end == start + 1 and not seen:
            yield (start,), (draft[start],), 0.0


def _steps(
    old: PartialTranslation, options: list[list[_Option]], allowed: Constraint | None
) -> Iterator[tuple[int, _Option]]:
    done = set(old.places)
    gap = next(place for place in range(len(options)) if place not in done)
    for start in range(
        max(gap, old.end - DISTORTION_LIMIT), min(old.end + DISTORTION_LIMIT + 1, len(options))
    ):
        for option in options[start]:
            places = option[0]
            # The first gap must stay within reach.
            if done.isdisjoint(places) and (
                start == gap or start + len(places) - gap <= DISTORTION_LIMIT
            ):
                steps = enumerate(places)
                if not allowed or all(p in allowed(old.places + places[:n]) for n, p in steps):
                    yield start, option
