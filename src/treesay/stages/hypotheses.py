"""The ways in which a batch's trees might be said, as the stages work them out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from treesay.stages.derivation import Derivation
from treesay.stages.phrasing import Phrasing, Phrasings
from treesay.stages.settled import Settled
from treesay.stages.style import DEFAULT_STYLE, Note, Style
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton


class Request(NamedTuple):
    """Trees to realise, and what is wanted of them."""

    trees: Batch
    deep: list[bool]
    # For a tree whose row order is to be kept, the rows that have no place in it yet.
    unplaced: list[frozenset[int] | None]
    n_best: int = 1
    style: Style = DEFAULT_STYLE
    # For each tree whose forms are to be kept, by its number.
    kept: dict[int, Settled] = {}  # noqa: RUF012


class Hypothesis(NamedTuple):
    """What the stages have decided about one way to say a tree of the request."""

    source: int
    unplaced: frozenset[int] | None
    score: float = 0.0
    derivation: Derivation = []  # noqa: RUF012
    # Which option a head takes, if not its first.
    choices: dict[int, int] = {}  # noqa: RUF012
    order: list[int] = []  # noqa: RUF012
    # A node, the folded form that it must take, and that form's score.
    demand: tuple[int, str, float] | None = None
    settled: Settled | None = None
    doubt: float = 0.0


@dataclass(frozen=True)
class Hypotheses:
    """Hypothesis `n` is a way to say the shallow tree `n` of `trees`. Those of one source stand
    together, and the first of them is the one that was chosen stage by stage."""

    trees: Batch
    members: list[Hypothesis]
    # Once they are worded: their words, and for each source the distinct ones, best first.
    phrasings: Phrasings | None = None
    ranking: list[list[int]] = field(default_factory=list)

    @classmethod
    def of(cls, request: Request) -> "Hypotheses":
        members = enumerate(request.unplaced)
        return cls(
            request.trees, [Hypothesis(n, u, settled=request.kept.get(n)) for n, u in members]
        )

    def branched(self, members: Sequence[tuple[int, Hypothesis]]) -> "Hypotheses":
        """New hypotheses, each with the number of the old one whose tree it has."""
        return Hypotheses(self.trees.take([old for old, _ in members]), [new for _, new in members])

    def rescored(self, scores: dict[int, float], ranking: list[list[int]]) -> "Hypotheses":
        members = list(self.members)
        for number, score in scores.items():
            members[number] = members[number]._replace(score=score)
        return replace(self, members=members, ranking=ranking)

    def by_source(self) -> list[list[int]]:
        groups: dict[int, list[int]] = {}
        for number, member in enumerate(self.members):
            groups.setdefault(member.source, []).append(number)
        return list(groups.values())

    def readings(self) -> list[list["Reading"]]:
        return [[Reading(self, number) for number in own] for own in self.ranking]


class Stage(Protocol):
    """A step of the pipeline. It holds no state that a call changes."""

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses: ...


class Reading:
    """A view of one worded hypothesis."""

    def __init__(self, hypotheses: Hypotheses, number: int) -> None:
        assert hypotheses.phrasings is not None
        self._phrasings, self._number = hypotheses.phrasings, number
        self.skeleton: Skeleton = hypotheses.trees.skeletons[number]
        member = hypotheses.members[number]
        self.score, self.derivation, self.choices, self.order = member[2:6]
        self.settled, self.doubt = member.settled, member.doubt

    def text(self) -> str:
        return self._phrasings.text(self._number)

    @property
    def notes(self) -> list[Note]:
        return self._phrasings.notes.get(self._number, [])

    @cached_property
    def phrasing(self) -> Phrasing:
        return self._phrasings.of(self._number, self.order)
