"""The completion stage: what a deep tree states is done by rule, and what is open by a network."""

from collections.abc import Callable, Iterator

from treesay.grammar.families import grammar_of
from treesay.grammar.syntax import Syntax
from treesay.language import Language
from treesay.stages.completion.built import Builder
from treesay.stages.completion.flaws import is_stated
from treesay.stages.completion.learnt import Completer, Completion
from treesay.stages.completion.stated_features import obeyed, withheld
from treesay.stages.hypotheses import Hypotheses, Hypothesis, Request
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton


class Completing:
    def __init__(
        self, network: Callable[[], Completer], language: Language, builder: Builder
    ) -> None:
        """The `network` is not loaded until a tree leaves something open."""
        self._network, self._language, self._builder = network, language, builder

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        if not any(request.deep):
            return hypotheses
        given = request.trees.skeletons
        open_ = [n for n, deep in enumerate(request.deep) if deep and not is_stated(given[n])]
        grammar = grammar_of(self._language.name)
        syntax = grammar if isinstance(grammar, Syntax) else None
        shown = Batch(withheld(given[n], syntax) if syntax else given[n] for n in open_)
        guesses = self._network().complete(shown, request.n_best) if open_ else []
        if syntax:
            guesses = [
                [c._replace(skeleton=obeyed(given[n], c.skeleton, syntax)) for c in own]
                for n, own in zip(open_, guesses, strict=True)
            ]
        guessed = dict(zip(open_, guesses, strict=True))
        found = [
            (skeleton, _with_added_rows(member, given[member.source], skeleton))
            for source in hypotheses.members
            for skeleton, member in self._completions(request, source, guessed.get(source.source))
        ]
        return Hypotheses(Batch(skeleton for skeleton, _ in found), [member for _, member in found])

    def _completions(
        self, request: Request, member: Hypothesis, guesses: list[Completion] | None
    ) -> Iterator[tuple[Skeleton, Hypothesis]]:
        given = request.trees.skeletons[member.source]
        if not request.deep[member.source]:
            yield given, member
        elif guesses is None:
            contracted = request.style.contractions == "always"
            skeleton, order, settled, _ = self._builder.built(given, contracted)
            yield skeleton, member._replace(order=order, settled=settled)
        else:
            for skeleton, score in guesses:
                yield skeleton, member._replace(score=score)


def _with_added_rows(member: Hypothesis, given: Skeleton, completed: Skeleton) -> Hypothesis:
    """If the row order is to be kept, the new words have no place in it yet."""
    if member.unplaced is None or completed is given:
        return member
    unplaced = member.unplaced | {row for row in completed.rows if row >= len(given)}
    return member._replace(unplaced=None if unplaced.issuperset(completed.rows) else unplaced)
