"""How likely a model finds a sentence as it was written: its own order, and its own forms."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any
from unicodedata import category

from treesay.errors import TreeError, TreesayError, TreeWarning
from treesay.executors import batched
from treesay.intake import Wishes
from treesay.language import Language
from treesay.morphology.edits import fold
from treesay.sentence import Sentence, inside
from treesay.stages.derivation import ScoringEngine
from treesay.stages.loading import Stages
from treesay.streaming import BATCH_WORDS, realize_stream
from treesay.trees.batch import Batch
from treesay.trees.skeleton import skeleton_of
from treesay.trees.structure import require_sentence
from treesay.trees.tree import Tree, current, tree_error

# The log probability of a form that the model does not so much as consider.
UNCONSIDERED = math.log(1e-4)


@dataclass(frozen=True, slots=True, kw_only=True)
class Likelihood:
    """Natural logarithms of a model's probabilities for a sentence, given its tree."""

    sent_id: str | None
    # The sum of the next two, on the scale of `Sentence.score`.
    score: float
    order: float
    forms: float
    # Each word's share of `forms`, in row order.
    words: tuple[float, ...]
    # The rows, from 0, of the words whose form the model did not consider.
    unconsidered: tuple[int, ...]
    warnings: tuple[TreeWarning, ...] = ()

    def __str__(self) -> str:
        return f"{self.score:z.3f}\t{self.order:z.3f}\t{self.forms:z.3f}\t{len(self.words)}"

    def to_dict(self) -> dict[str, Any]:
        """The scores, in JSON's types. Digits past these vary with the machine."""
        sums = {name: round(getattr(self, name), 3) + 0.0 for name in ("score", "order", "forms")}
        words = [round(score, 3) + 0.0 for score in self.words]
        return {"sent_id": self.sent_id, **sums, "words": words, "unconsidered": self.unconsidered}


def likelihoods(
    stages: Stages, trees: Iterable[Tree | TreeError], strict: bool = False
) -> Iterator[Likelihood | TreeError]:
    """A likelihood or an error for each tree, lazily and in order."""
    if not isinstance(engine := stages.engine, ScoringEngine):
        cause = f"the {stages.engine_name} engine knows the odds of a few orders only"
        raise TreesayError(cause, "use the grammar engine, or a neural one")
    results = realize_stream(stages, map(_scorable, trees), Wishes(keep_order=True, strict=strict))
    batches = batched(results, _size, BATCH_WORDS)
    return (result for batch in batches for result in _scored(stages, engine, batch))


def letters_of(form: str) -> str:
    """A form without a writer's habits: capitals, punctuation, stress marks, the dots of *ё*."""
    plain = fold(form).removeprefix("-t-").replace("ё", "е")
    return "".join(c for c in plain if category(c)[0] != "P" and c != "\u0301")


def _size(result: Sentence | TreeError) -> int:
    return 1 if isinstance(result, TreeError) else len(inside(result)[1].order)


def _scorable(tree: Tree | TreeError) -> Tree | TreeError:
    try:
        if isinstance(tree, Tree):
            require_sentence(tree := current(tree))
            _require_obeyed_hints(tree)
    except TreeError as error:
        return error
    return tree


def _require_obeyed_hints(tree: Tree) -> None:
    skeleton = skeleton_of(tree)
    for head, dependents in enumerate(skeleton.dependents):
        hinted = [(skeleton.nodes[n].hint, skeleton.rows[n]) for n in dependents]
        chain = sorted([(0, skeleton.rows[head]), *(pair for pair in hinted if pair[0])])
        if any(first > second for (_, first), (_, second) in pairwise(chain)):
            cause = "the words are not in the order that their hints demand"
            fix = "correct the hints, or read the tree with hints=False or --no-hints"
            raise tree_error(tree, cause, fix, tree.words[skeleton.rows[head]])


def _scored(
    stages: Stages, engine: ScoringEngine, batch: Sequence[Sentence | TreeError]
) -> Iterator[Likelihood | TreeError]:
    sentences = [result for result in batch if isinstance(result, Sentence)]
    readings = [inside(sentence)[1] for sentence in sentences]
    scored: Iterator[Likelihood] = iter(())
    if readings:
        trees = Batch(reading.skeleton for reading in readings)
        chances = stages.word.chances(trees, [reading.order for reading in readings])
        scored = map(
            partial(_likelihood, stages.language), sentences, engine.likelihoods(trees), chances
        )
    return (next(scored) if isinstance(result, Sentence) else result for result in batch)


def _likelihood(
    language: Language, sentence: Sentence, order: float, chances: Sequence[Mapping[str, float]]
) -> Likelihood:
    snapshot, reading = inside(sentence)
    scores = []
    for node in reading.order:
        said = reading.phrasing.forms[node]
        written = snapshot.word(reading.skeleton.rows[node]).form or said
        known = {letters_of(form): score for form, score in chances[node].items()}
        known[letters_of(said)] = reading.phrasing.scores[node]
        # Whether to contract is a matter of style.
        is_short = written != said and language.is_short(fold(written))
        scores.append(known.get(letters_of(said if is_short else written)))
    words = tuple(UNCONSIDERED if score is None else float(score) for score in scores)
    return Likelihood(
        sent_id=sentence.sent_id,
        score=order + sum(words),
        order=order,
        forms=sum(words),
        words=words,
        unconsidered=tuple(row for row, score in enumerate(scores) if score is None),
        warnings=sentence.warnings,
    )
