"""Running every check on a treebank's sentences."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from treesay.check.context import ContextCheck, Demands, demands_in
from treesay.check.doubts import Doubt, shared
from treesay.check.features import FeatureCheck
from treesay.check.habits import LabelUse, labels_of, with_habits
from treesay.check.regeneration import OPTIONS, form_doubts, order_doubts
from treesay.check.relations import ArcEvidence, RelationCheck, attachments
from treesay.executors import batched
from treesay.grammar.arcs import Arcs
from treesay.grammar.families import grammar_of
from treesay.grammar.syncretism import Syncretism
from treesay.sentence import Sentence, inside
from treesay.stages.derivation import Derivation
from treesay.stages.loading import Stages
from treesay.trees.batch import Batch

_BATCH_WORDS = 2000
# Odds under two to one are no confident disagreement.
_LEAST_ODDS = 0.7


class Examined(NamedTuple):
    """The little that is kept of a sentence. Words are known by their place in it."""

    file: str | None
    sent_id: str | None
    forms: list[str]
    lines: list[int | None]
    labels: list[LabelUse]
    attachments: list[ArcEvidence | None]
    demands: Demands
    doubts: list[tuple[int, Doubt]]
    # For each head in an unexpected order, the words that may be to blame.
    displaced: list[dict[int, Doubt]]


class Suspect(NamedTuple):
    """A word in doubt."""

    sentence: Examined
    place: int
    doubts: list[Doubt]


class Checker:
    """Examines sentences that were realised in their treebank's own order."""

    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._features = FeatureCheck(stages.word.vocabulary, Syncretism(stages.word.morphology))
        self._grammar = grammar_of(stages.language.name)

    def examine(self, sentences: Iterable[Sentence]) -> Iterator[Examined]:
        """What each sentence shows by itself."""
        stages = self._stages
        for batch in batched(sentences, lambda s: len(inside(s)[1].order), _BATCH_WORDS):
            if readings := [inside(sentence)[1] for sentence in batch]:
                trees = Batch(reading.skeleton for reading in readings)
                derivations = stages.engine.order(trees, OPTIONS)
                chances = stages.word.chances(trees, [reading.order for reading in readings])
                yield from map(self._examined, batch, derivations, chances)

    def suspects(self, treebank: Sequence[Examined]) -> Iterator[Suspect]:
        """The words in doubt, now that the whole treebank is known."""
        relations = RelationCheck(self._stages.patterns)
        context = ContextCheck()
        for sentence in treebank:
            context.note(sentence.demands)
            for word in filter(None, sentence.attachments):
                relations.note(word)
        found = [self._doubts(sentence, relations, context) for sentence in treebank]
        sentences = [(sentence.forms, sentence.labels) for sentence in treebank]
        for sentence, own in zip(treebank, with_habits(found, sentences), strict=True):
            doubts: dict[int, list[Doubt]] = {}
            for place, doubt in own:
                doubts.setdefault(place, []).append(doubt)
            for displaced in sentence.displaced:
                place = _most_suspect(displaced, doubts)
                if displaced[place].odds > _LEAST_ODDS:
                    doubts.setdefault(place, []).append(displaced[place])
            yield from (Suspect(sentence, place, doubts[place]) for place in sorted(doubts))

    def _doubts(
        self, sentence: Examined, relations: RelationCheck, context: ContextCheck
    ) -> list[tuple[int, Doubt]]:
        doubts = list(context.reconsidered(sentence.doubts, sentence.demands))
        for place, word in enumerate(sentence.attachments):
            doubts += [(place, doubt) for doubt in (relations.doubts(word) if word else ())]
        return [(place, doubt) for place, doubt in doubts if doubt.odds > _LEAST_ODDS]

    def _examined(
        self, sentence: Sentence, derivation: Derivation, chances: list[dict[str, float]]
    ) -> Examined:
        snapshot, reading = inside(sentence)
        rows = [snapshot.word(row) for row in reading.skeleton.rows]
        written = [row.form or said for row, said in zip(rows, reading.phrasing.forms, strict=True)]
        place = {node: at for at, node in enumerate(reading.order)}
        words = Arcs.of(reading.skeleton).words
        for word, form in zip(words, written, strict=True):
            word.form = form
        arcs = Arcs(words[node] for node in reading.order)
        doubts = [*enumerate(map(self._features.doubt, arcs.words))]
        doubts += form_doubts(reading, arcs, chances, self._features.syncretism)
        return Examined(
            snapshot.file,
            snapshot.sent_id,
            [written[node] for node in reading.order],
            [rows[node].line or None for node in reading.order],
            [shared(labels_of(word)) for word in arcs.words],
            list(attachments(reading)),
            demands_in(arcs, self._grammar, self._features),
            [(at, doubt) for at, doubt in doubts if doubt and doubt.odds > _LEAST_ODDS],
            [
                {place[node]: doubt for node, doubt in displaced.items()}
                for displaced in order_doubts(reading, written, derivation)
            ],
        )


def _most_suspect(displaced: dict[int, Doubt], doubts: dict[int, list[Doubt]]) -> int:
    """One word out of place displaces its neighbours too, and only one is to be reported."""
    return max(displaced, key=lambda n: displaced[n].odds + sum(d.odds for d in doubts.get(n, ())))
