"""Saying each foil, and keeping those that differ from their sentence by one wrong word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from treesay.errors import TreeError, TreeWarning
from treesay.grammar.arcs import NOUNS, Arcs, has_role, overlap
from treesay.grammar.families import grammar_of
from treesay.grammar.syncretism import Syncretism, fits
from treesay.morphology.edits import fold
from treesay.pairs.changing import AS_WRITTEN, sentence_batches
from treesay.pairs.foils import LATITUDE, NEIGHBOUR, NO_FORM, UNATTESTED, Breach, Foil, Foils
from treesay.pairs.pair import Pair
from treesay.sentence import Sentence, inside
from treesay.stages.loading import Stages
from treesay.streaming import realize_stream
from treesay.trees.tree import Tree, Word, joined

_CLAUSES = ("acl", "advcl", "ccomp", "csubj")
_FLAWED = "the sentence has a typo or a repair"


class Harvest(NamedTuple):
    """What one tree gave: its pairs, and for each tie that gave none, the reason."""

    pairs: list[Pair]
    refusals: Counter[str]
    warnings: tuple[TreeWarning, ...]


class _Plan(NamedTuple):
    tree: Tree
    good: Sentence
    foils: Foils
    targets: list[Breach]


class PairMaker:
    def __init__(
        self, stages: Stages, violations: Sequence[tuple[str, str]], unattested: bool
    ) -> None:
        self._stages, self._violations, self._unattested = stages, violations, unattested
        self._grammar = grammar_of(stages.language.name)
        self._forms = Syncretism(stages.word.morphology)

    def harvests(self, trees: Iterable[Tree | TreeError]) -> Iterator[Harvest | TreeError]:
        """A harvest or an error for each tree, lazily and in order."""
        for batch in sentence_batches(self._stages, trees):
            plans = [one if isinstance(one, TreeError) else self._plan(*one) for one in batch]
            foils = (
                _edited(plan.tree, foil)
                for plan in plans
                if isinstance(plan, _Plan)
                for target in plan.targets
                for foil in target.foils
            )
            said = realize_stream(self._stages, foils, AS_WRITTEN)
            yield from (self._harvest(p, said) if isinstance(p, _Plan) else p for p in plans)

    def _plan(self, tree: Tree, good: Sentence) -> _Plan:
        foils = Foils(tree.words, self._grammar, self._forms)
        targets = list(foils.targets(self._violations))
        if any("Typo" in word.feats or has_role(word, "goeswith", "reparandum") for word in tree):
            targets = [target._replace(foils=[], refusal=_FLAWED) for target in targets]
        return _Plan(tree, good, foils, targets)

    def _harvest(self, plan: _Plan, said: Iterator[Sentence | TreeError]) -> Harvest:
        pairs: dict[str, Pair] = {}
        refusals: Counter[str] = Counter()
        for target in plan.targets:
            tried = [self._judged(plan, target, foil, next(said)) for foil in target.foils]
            if pair := next((one for one in tried if isinstance(one, Pair)), None):
                pairs.setdefault(pair.sentence_bad, pair)
            else:
                reasons = (r for r in (LATITUDE, NEIGHBOUR, UNATTESTED, NO_FORM) if r in tried)
                refusals[next(reasons, target.refusal)] += 1
        return Harvest(list(pairs.values()), refusals, plan.good.warnings)

    def _judged(
        self, plan: _Plan, target: Breach, foil: Foil, bad: Sentence | TreeError
    ) -> Pair | str:
        """A pair, or why the two sentences are none."""
        good, row = plan.good, plan.foils.arcs.places[foil.word]
        if isinstance(bad, TreeError) or fold(bad.words[row].form) == fold(foil.word.form):
            return NO_FORM
        form = bad.words[row].form
        (start, end), (other_start, other_end) = _offsets(good, row), _offsets(bad, row)
        # An edited tree no longer knows which of its spaces were no-break ones.
        ours, theirs = (re.sub(r"\s", " ", sentence.text) for sentence in (good, bad))
        is_alone = ours[:start] == theirs[:other_start] and ours[end:] == theirs[other_end:]
        if not is_alone or any(
            map(self._stages.language.is_short, map(fold, (form, foil.word.form)))
        ):
            return NEIGHBOUR
        # The tree may not state all that must stay, such as whose *mon* is.
        frames = self._forms.frames(foil.word, foil.word.form) or [{}]
        wanted = (frame | foil.features for frame in frames if fits(frame, foil.features))
        is_attested = any(self._forms.does_for(foil.word, form, own) for own in wanted)
        is_attested |= bad.words[row].origin == "given"
        # A form that is attested for other features is the model's fallback, and no guess.
        if not is_attested and (not self._unattested or self._forms.frames(foil.word, form)):
            return NO_FORM if self._forms.frames(foil.word, form) else UNATTESTED
        if plan.foils.latitude.allows(target.tie, foil.word, form, foil.features):
            return LATITUDE
        return _pair(plan.foils.arcs, target, foil, good, bad, is_attested)


def _edited(tree: Tree, foil: Foil) -> Tree:
    edited = tree.copy()
    edited.words[tree.words.index(foil.word)].feats = foil.features
    return edited


def _offsets(sentence: Sentence, row: int) -> tuple[int, int]:
    """Those of the token that holds a word."""
    _, reading = inside(sentence)
    tokens = reading.phrasing.tokens
    at = next(n for n, token in enumerate(tokens) if reading.order[row] in token.nodes)
    end = len(joined([*(token[::2] for token in tokens[:at]), (tokens[at].form, False)]))
    return end - len(tokens[at].form), end


def _pair(
    arcs: Arcs, target: Breach, foil: Foil, good: Sentence, bad: Sentence, is_attested: bool
) -> Pair:
    tie, name = target.tie, target.feature
    row, controller = arcs.places[foil.word], arcs.places[tie.controller]
    own, other, value = _offsets(good, row), _offsets(bad, row), foil.features[name]
    between = arcs.words[min(row, controller) + 1 : max(row, controller)]
    return Pair(
        sentence_good=good.text,
        sentence_bad=good.text[: own[0]] + bad.text[slice(*other)] + good.text[own[1] :],
        sent_id=good.sent_id,
        violation=f"{tie.kind}:{name}",
        features={name: (foil.word.feats.get(name, tie.features[name]), value)},
        prefix=good.text[: own[0]],
        word_good=good.text[slice(*own)],
        word_bad=bad.text[slice(*other)],
        offsets_good=own,
        offsets_bad=other,
        lemma=foil.word.lemma,
        attested=is_attested,
        controller=good.text[slice(*_offsets(good, controller))],
        controller_offsets=_offsets(good, controller),
        distance=row - controller,
        attractors=tuple(word.form for word in between if _attracts(word, name, value)),
        depth=_depth(foil.word),
    )


def _attracts(word: Word, name: str, value: str) -> bool:
    own = word.feats.get(name, "3" * (name == "Person" and word.upos in NOUNS))
    return word.upos in (*NOUNS, "PRON") and "Poss" not in word.feats and overlap(own, value)


def _depth(word: Word) -> int:
    depth = 0
    while word.head:
        depth, word = depth + has_role(word, *_CLAUSES), word.head
    return depth
