"""How a batch's sentences are worded."""

from collections.abc import Sequence
from typing import NamedTuple

from treesay.stages.style import Note, Style
from treesay.trees.tree import joined


class Token(NamedTuple):
    """What stands between spaces in `tokens`: one word, or several fused."""

    form: str
    nodes: tuple[int, ...]
    # A string stands for any other spaces than one plain one.
    space_after: bool | str


class Phrasing(NamedTuple):
    """One sentence's wording. `tokens` is in spoken order, and the other lists go by node."""

    forms: list[str]
    # "seen" in training, "guessed", or "given" by the tree or the user's lexicon.
    origins: list[str]
    # The logarithm of each form's probability among the forms that were considered.
    scores: list[float]
    tokens: list[Token]
    style: Style


class Phrasings(NamedTuple):
    """The wording of many sentences. The lists have a row for each word, in spoken order."""

    starts: list[int]
    forms: list[str]
    origins: list[str]
    scores: list[float]
    spaces: list[bool | str]
    # By sentence, for those in which a token is not just a word, and those that need a warning.
    tokens: dict[int, list[Token]]
    notes: dict[int, list[Note]]
    style: Style

    def text(self, sentence: int) -> str:
        if tokens := self.tokens.get(sentence):
            return joined((token.form, token.space_after) for token in tokens)
        rows = slice(*self.starts[sentence : sentence + 2])
        return joined(zip(self.forms[rows], self.spaces[rows], strict=True))

    def of(self, sentence: int, order: Sequence[int]) -> Phrasing:
        own = slice(*self.starts[sentence : sentence + 2])
        forms, origins, scores = self.forms[own], self.origins[own], self.scores[own]
        places = sorted(range(len(order)), key=order.__getitem__)
        return Phrasing(
            [forms[place] for place in places],
            [origins[place] for place in places],
            [scores[place] for place in places],
            self.tokens.get(sentence) or list(map(Token, forms, zip(order), self.spaces[own])),
            self.style,
        )
