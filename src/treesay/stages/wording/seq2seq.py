"""The BME-TUW paper's reinflector, which spells a form, letter by letter, from lemma and tag."""

from collections.abc import Mapping, Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.morphology.guesser import Wanted
from treesay.morphology.tags import Tag, feature_set
from treesay.stages.network.session import Graph

# The first symbols: padding, a word's start and end, and stand-ins for letters that the network
# does not know, which it learns to copy. Letters and tags follow.
PADDING, START, END = range(3)
STAND_INS = range(3, 7)
_LONGEST_GROWTH = 20


def tag_symbols(tag: Tag) -> list[str]:
    """Each is longer than a letter."""
    return [f"UPOS={tag.upos}", f"XPOS={tag.xpos}", *sorted(feature_set(tag.feats))]


def number_symbols(symbols: Sequence[str]) -> dict[str, int]:
    return {symbol: number for number, symbol in enumerate(symbols, start=STAND_INS.stop)}


def source_of(base: str, tag: Tag, numbers: Mapping[str, int]) -> list[int]:
    """What the encoder reads. Every letter must have a number."""
    tags = [numbers[symbol] for symbol in tag_symbols(tag) if symbol in numbers]
    return [*tags, START, *(numbers[letter] for letter in base), END]


class Reinflector:
    """A `Guesser`. Each word goes through the network alone, so no batch can sway it."""

    def __init__(self, part: Part) -> None:
        self._numbers = number_symbols(read_strings(part, "symbols"))
        self._letters = {n: symbol for symbol, n in self._numbers.items() if len(symbol) == 1}
        self._encoder, self._decoder = Graph(part, "encoder"), Graph(part, "decoder")

    def guess(self, requests: Sequence[Wanted]) -> list[dict[str, float]]:
        return [{self._inflect(request.base, request.tag): 1.0} for request in requests]

    def _inflect(self, base: str, tag: Tag) -> str:
        unknown = [letter for letter in dict.fromkeys(base) if letter not in self._numbers]
        if len(unknown) > len(STAND_INS):
            return base
        stand_ins = dict(zip(unknown, STAND_INS, strict=False))
        source = source_of(base, tag, self._numbers | stand_ins)
        letters = self._letters | {number: letter for letter, number in stand_ins.items()}
        spelt = self._spell(source, len(base) + _LONGEST_GROWTH)
        form = "".join(letters.get(number, "") for number in spelt).strip()
        return form if form and form.isprintable() else base

    def _spell(self, source: list[int], longest: int) -> list[int]:
        """The likeliest symbol at each step, or nothing if the word does not end."""
        outputs = self._encoder.run(source=np.array([source], np.int64))
        self._encoder.check(len(outputs) == 3)
        memory, hidden, cell = outputs
        spelt = [START]
        for _ in range(longest):
            last = np.array([spelt[-1:]], np.int64)
            outputs = self._decoder.run(previous=last, memory=memory, hidden=hidden, cell=cell)
            self._decoder.check(len(outputs) == 3)
            scores, hidden, cell = outputs
            spelt.append(int(scores.argmax()))
            if spelt[-1] == END:
                return spelt[1:-1]
        return []
