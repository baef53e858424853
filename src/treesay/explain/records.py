"""What an explanation holds. Words are named by their `id` in `Sentence.words`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """A pattern of the training treebank that fits some of a head's dependents."""

    # The words that it fits and the symbol that each matches, in the order chosen.
    words: tuple[int, ...]
    pattern: tuple[str, ...]
    # How often it was seen in that order, in the runner-up's, and in any.
    count: int
    runner_up_count: int | None
    total: int
    # For an edge that was never seen, what stood in for it: `relation`, `tag`, `any` or `unseen`.
    backoff: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """A dependent's `lin`. It `decided` if the engine, given no hints, goes against it."""

    word: int
    lin: int
    decided: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class OrderChoice:
    """The order of a head and its dependents, each of which stands for its whole phrase."""

    head: int
    order: tuple[int, ...]
    probability: float
    # The order's place among the engine's options. Above 0 in an alternative, or after reranking.
    rank: int
    # None if the hints allow no other order, or if every other reads the same.
    runner_up: tuple[int, ...] | None
    runner_up_probability: float | None
    # Why proofreading set the runner-up aside, as in "it does not have the verb second".
    objection: str | None = None
    # The grammar engines' derivation, innermost rule first.
    rules: tuple[Evidence, ...]
    # Of the patterns that prefer each order to the other: the most specific, and the commonest.
    supporting: tuple[Evidence, ...]
    opposing: tuple[Evidence, ...]
    hints: tuple[Hint, ...]
    # Words ordered here although their head is further down, so that their arcs may cross others.
    lifted: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class FormChoice:
    """How a word came by its form."""

    word: int
    origin: str
    probability: float
    # The next likeliest form, in lower case, if another was considered.
    runner_up: str | None
    runner_up_probability: float | None
    # Features that the word was inflected by although the tree did not state them, and the reverse.
    assumed: tuple[str, ...]
    ignored: tuple[str, ...]
