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
        spoken = list(enumerate(order, self.starts[sentence]))
        rows = [row for row, _ in sorted(spoken, key=lambda pair: pair[1])]
        return Phrasing(
            [self.forms[row] for row in rows],
            [self.origins[row] for row in rows],
            [self.scores[row] for row in rows],
            self.tokens.get(sentence)
            or [Token(self.forms[row], (node,), self.spaces[row]) for row, node in spoken],
            self.style,
        )
