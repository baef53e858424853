"""Doubts that come from saying a tree again: the model's order and forms against the treebank's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from treesay.check.doubts import Doubt, is_irregular
from treesay.grammar.arcs import Arcs
from treesay.grammar.syncretism import Syncretism
from treesay.likelihood import letters_of
from treesay.morphology.edits import fold
from treesay.stages.derivation import Derivation, Option
from treesay.stages.hypotheses import Reading

OPTIONS = 8
# The log probability of a form that the model did not so much as consider.
_UNCONSIDERED = -5.0
# Pairs grow quadratically, and an engine is never sure of so wide a head.
_MAX_FAMILY = 20


def form_doubts(
    reading: Reading, arcs: Arcs, chances: Sequence[Mapping[str, float]], syncretism: Syncretism
) -> Iterator[tuple[int, Doubt]]:
    """The places of the words that are not in the form that is attested for their features."""
    for place, (node, word) in enumerate(zip(reading.order, arcs.words, strict=True)):
        said = reading.phrasing.forms[node]
        if letters_of(word.form) == letters_of(said) or is_irregular(word):
            continue
        attested = syncretism.forms(word, word.feats)
        is_given = reading.phrasing.origins[node] == "given"
        if is_given or (fold(said) in attested and fold(word.form) not in attested):
            odds = reading.phrasing.scores[node] - chances[node].get(fold(word.form), _UNCONSIDERED)
            yield place, Doubt("form", odds, word.form, said)


def order_doubts(
    reading: Reading, written: Sequence[str], derivation: Derivation
) -> Iterator[dict[int, Doubt]]:
    """For each head whose order came out otherwise, the dependents that may be to blame."""
    place = {node: at for at, node in enumerate(reading.order)}
    for head, options in derivation:
        best = max(options, key=lambda option: option.score)
        true = sorted(best.order, key=place.__getitem__)
        if tuple(true) == best.order or len(true) > _MAX_FAMILY:
            continue
        found, expected = (_spelt(order, head, written) for order in (true, best.order))
        if found != expected:
            blamed = _blame(head, true, best, options)
            yield {node: Doubt("order", odds, found, expected) for node, odds in blamed.items()}


def _blame(
    head: int, true: Sequence[int], best: Option, options: Sequence[Option]
) -> dict[int, float]:
    """For each displaced dependent, the odds against the likeliest order that would place it."""
    places = [{node: at for at, node in enumerate(option.order)} for option in options]
    # An order that is not among the options is no likelier than the last of them.
    floor = min(option.score for option in options)
    blamed: dict[int, float] = {}
    for pair in combinations(true, 2):
        first, second = pair
        if best.order.index(first) < best.order.index(second):
            continue
        right = [o.score for o, at in zip(options, places, strict=True) if at[first] < at[second]]
        odds = best.score - max(right, default=floor)
        for node in set(pair) - {head}:
            blamed[node] = max(blamed.get(node, 0.0), odds)
    return blamed


def _spelt(order: Sequence[int], head: int, written: Sequence[str]) -> str:
    return " ".join(f"[{written[node]}]" if node == head else written[node] for node in order)
