"""Rows in and text out, so that all the work of `realize` between them can be a worker's."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from treesay.cli.fidelity import FreeOutcome
from treesay.cli.output import Outcome
from treesay.errors import TreeError
from treesay.executors import batched
from treesay.formats.reader import TreeRows
from treesay.intake import Wishes
from treesay.sentence import Format, Sentence, format_error, inside
from treesay.stages.loading import Stages
from treesay.stages.style import DROPPED
from treesay.streaming import BATCH_WORDS, realize_stream

# Each tree has its number in the run, from 1.
NumberedRows = list[tuple[int, TreeRows]]


@dataclass(frozen=True)
class Writer:
    stages: Stages
    wishes: Wishes
    format: Format
    scored: bool

    def batches(
        self, rows: Iterable[TreeRows], idle: Callable[[], bool] = bool
    ) -> Iterator[NumberedRows]:
        def weight(tree: tuple[int, TreeRows]) -> int:
            return len(tree[1].block.rows) * self.wishes.n_best + 1

        return batched(enumerate(rows, start=1), weight, BATCH_WORDS, idle)

    def __call__(self, batch: NumberedRows) -> list[tuple[str, Outcome]]:
        first, results = batch[0][0], list[tuple[str, Outcome]]()
        trees = (rows.build(lazily=True) for _, rows in batch)
        sentences = realize_stream(self.stages, trees, self.wishes, first=first)
        for number, result in enumerate(sentences, first):
            if isinstance(result, TreeError):
                results.append((format_error(result, self.format, number), result))
            else:
                text = _scored(result, self.format) if self.scored else result.format(self.format)
                outcome: Outcome = result.warnings
                if self.stages.free:
                    outcome = FreeOutcome(result.warnings, fidelity_of(result))
                results.append((text, outcome))
        return results


def fidelity_of(sentence: Sentence) -> Counter[str]:
    counts = Counter(note.kind for note in inside(sentence)[1].notes)
    counts["words"] = counts[DROPPED] + sum(not word.added for word in sentence.words)
    return counts


def _scored(sentence: Sentence, format: Format) -> str:
    """The n best on one line, as sentence, score, sentence, score… with tabs between."""
    if format not in ("text", "tokens", "words"):
        return sentence.format(format)
    ranked = (sentence, *sentence.alternatives)
    return "\t".join(f"{s.format(format)[:-1]}\t{s.score:z.3f}" for s in ranked) + "\n"
