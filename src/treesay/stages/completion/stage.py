"""The completion stage: what a deep tree states is done by rule, and what is open by a network."""

from collections.abc import Callable

from treesay.grammar.families import grammar_of
from treesay.grammar.syntax import Syntax
from treesay.language import Language
from treesay.stages.completion.learnt import Completer
from treesay.stages.completion.stated_features import obeyed, withheld
from treesay.stages.hypotheses import Hypotheses, Hypothesis, Request
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton


class Completing:
    def __init__(self, network: Callable[[], Completer], language: Language) -> None:
        """The `network` is not loaded until a deep tree comes."""
        self._network, self._language = network, language

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        if not any(request.deep):
            return hypotheses
        given = request.trees.skeletons
        open_ = [n for n, deep in enumerate(request.deep) if deep]
        grammar = grammar_of(self._language.name)
        syntax = grammar if isinstance(grammar, Syntax) else None
        shown = Batch(withheld(given[n], syntax) if syntax else given[n] for n in open_)
        guesses = self._network().complete(shown, request.n_best)
        if syntax:
            guesses = [
                [c._replace(skeleton=obeyed(given[n], c.skeleton, syntax)) for c in own]
                for n, own in zip(open_, guesses, strict=True)
            ]
        guessed = dict(zip(open_, guesses, strict=True))
        found = [
            (
                skeleton,
                _with_added_rows(source._replace(score=score), given[source.source], skeleton),
            )
            for source in hypotheses.members
            for skeleton, score in guessed.get(source.source, [(given[source.source], 0.0)])
        ]
        return Hypotheses(Batch(skeleton for skeleton, _ in found), [member for _, member in found])


def _with_added_rows(member: Hypothesis, given: Skeleton, completed: Skeleton) -> Hypothesis:
    """If the row order is to be kept, the new words have no place in it yet."""
    if member.unplaced is None or completed is given:
        return member
    unplaced = member.unplaced | {row for row in completed.rows if row >= len(given)}
    return member._replace(unplaced=None if unplaced.issuperset(completed.rows) else unplaced)
