"""The wording stage: complete the tags, list the forms, choose, join neighbours, case and space."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from treesay.language import Language
from treesay.modelfile import Part
from treesay.morphology.edits import fold
from treesay.morphology.lemmas import Morphology
from treesay.morphology.lexicon import Lexicon
from treesay.morphology.tags import Tag
from treesay.morphology.vocabulary import Vocabulary
from treesay.stages.hypotheses import Hypotheses, Hypothesis, Request
from treesay.stages.phrasing import Phrasings
from treesay.stages.settled import Settled
from treesay.stages.style import DEFAULT_STYLE, Note, Style
from treesay.stages.wording.context import Speech
from treesay.stages.wording.contractions import Contractor
from treesay.stages.wording.inflection import Inflected, Inflector
from treesay.stages.wording.joining import Joiner, Joints
from treesay.stages.wording.liaisons import Liaisons, Line
from treesay.stages.wording.originals import Originals
from treesay.stages.wording.seq2seq import Reinflector
from treesay.stages.wording.tagging import Tagged, Tagger
from treesay.stages.wording.tokens import Tokenizer, leave_split_words
from treesay.stages.wording.typography import Typography
from treesay.trees.batch import Batch, gathered
from treesay.trees.skeleton import Skeleton

# A form that is ten times less likely than the best is a mistake, not an alternative.
_FORM_REACH = math.log(10)


class Wording:
    """Words trees. It may be shared by threads, and a sentence never depends on its batch."""

    def __init__(
        self, part: Part, language: Language, lexicon: Lexicon | None, seq2seq: Part | None
    ) -> None:
        self._quotes = language.quotes
        self.vocabulary = vocabulary = Vocabulary(part, language)
        self.morphology = Morphology(part, vocabulary, Reinflector(seq2seq) if seq2seq else None)
        self.tagger = Tagger(part, self.morphology)
        self.liaisons = Liaisons(language, vocabulary.alphabet)
        self.inflector = Inflector(part, self.morphology, lexicon, self.liaisons)
        self.contractor = Contractor(part, language.contractions)
        self.joiner = Joiner(language, self.liaisons)
        self.typography = Typography(part, vocabulary)
        self._tokenizer = Tokenizer(part, language)

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        if request.n_best > 1:
            hypotheses = self._with_other_forms(request, hypotheses)
        members = hypotheses.members
        speech = Speech(hypotheses.trees, [member.order for member in members], self._quotes)
        demands = {
            int(speech.rows[start + member.demand[0]]): member.demand
            for start, member in zip(speech.starts, members, strict=False)
            if member.demand
        }
        phrasings = self._say(speech, request.style, demands, [m.settled for m in members])
        totals = np.add.reduceat(phrasings.scores, speech.starts[:-1]).tolist()
        scores = [member.score + total for member, total in zip(members, totals, strict=True)]
        ranking = hypotheses.by_source()
        if request.n_best > 1:
            ranking = [_distinct(own, members, phrasings, request.n_best) for own in ranking]
            for own in ranking:
                # The choice was made stage by stage, so a likelier runner-up only ties it.
                for number in own:
                    scores[number] = min(scores[number], scores[own[0]])
                own.sort(key=lambda number: -scores[number])
        return replace(hypotheses, phrasings=phrasings).rescored(dict(enumerate(scores)), ranking)

    def tags(self, skeleton: Skeleton) -> list[Tag]:
        """The tag by which each node is inflected: its own, mended and filled in."""
        return gathered(*self.tagger.tags(Batch([skeleton])).tags)

    def chances(
        self,
        trees: Batch,
        orders: Sequence[Sequence[int]],
        style: Style = DEFAULT_STYLE,
        settled: Sequence[Settled | None] = (),
    ) -> list[list[dict[str, float]]]:
        """For each node of each tree, the folded forms considered, with their log probabilities."""
        speech = Speech(trees, orders, self._quotes)
        words, *_ = self._inflect(speech, self.tagger.tags(trees), style, {}, settled)
        rows = speech.rows[:-1].tolist()
        chances = [words.chances.get(row) or {fold(words.forms[row]): 0.0} for row in rows]
        return [
            chances[start:end] for start, end in zip(speech.starts, speech.starts[1:], strict=False)
        ]

    def _with_other_forms(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        """Each chosen order comes again, each time with one word in a form that was a runner-up."""
        groups, members, branches = hypotheses.by_source(), hypotheses.members, []
        firsts = [own[0] for own in groups]
        trees, orders = hypotheses.trees.take(firsts), [members[n].order for n in firsts]
        chances = self.chances(trees, orders, request.style, [members[n].settled for n in firsts])
        for own, words in zip(groups, chances, strict=True):
            branches += [(number, members[number]) for number in own]
            for loss, node, form in heapq.nsmallest(request.n_best - 1, _runners_up(words)):
                if loss < _FORM_REACH:
                    demand = node, form, words[node][form]
                    branches.append((own[0], members[own[0]]._replace(demand=demand)))
        return hypotheses.branched(branches)

    def _inflect(
        self,
        speech: Speech,
        tagged: Tagged,
        style: Style,
        demands: Mapping[int, str],
        settled: Sequence[Settled | None],
    ) -> tuple[Inflected, Joints, Originals]:
        originals = Originals(speech, settled, self.morphology, style.contractions)
        words = self.inflector.inflect(speech, tagged, demands, originals)  # 2, 3. List, choose.
        hosts = self.contractor.contract(speech, words, style.contractions, demands, originals)
        joints = self._join(speech, words, originals)  # 4. Join neighbours.
        joints.tight.extend(hosts)
        return words, joints, originals

    def _join(self, speech: Speech, words: Inflected, originals: Originals) -> Joints:
        joints, changes = Joints([], {}, set()), dict[int, str]()
        if not self.joiner.has_rules:
            return joints
        feats = gathered([tag.feats for tag in words.tags.values], words.tags.numbers)
        heads = (speech.rows[speech.trees.heads[speech.words]] - speech.trees.roots).tolist()
        marked = [set(np.flatnonzero(own).tolist()) for own in (words.fixed, words.given)]
        marked.append(originals.untouched)
        for start, skeleton, order in zip(
            speech.starts, speech.trees.skeletons, speech.orders, strict=False
        ):
            rows = range(start, end := start + len(order))
            places = (
                frozenset([row - start for row in own.intersection(rows)] if own else ())
                for own in marked
            )
            nodes, forms = [skeleton.nodes[node] for node in order], words.forms[start:end]
            line = Line(nodes, heads[start:end], feats[start:end], list(forms), *places)
            joints.extend(self.joiner.join(line), start)
            if line.forms != forms:
                pairs = zip(rows, forms, line.forms, strict=True)
                changes |= {row: new for row, old, new in pairs if new != old}
        words.respell(changes)
        return joints

    def _say(
        self,
        speech: Speech,
        style: Style,
        demands: Mapping[int, tuple[int, str, float]],
        settled: Sequence[Settled | None],
    ) -> Phrasings:
        wanted = {row: form for row, (_, form, _) in demands.items()}
        tagged = self.tagger.tags(speech.trees)  # 1. Complete the tags.
        words, joints, originals = self._inflect(speech, tagged, style, wanted, settled)
        for row, (_, _, score) in demands.items():
            words.scores[row] = score
        forms = list(words.forms)
        leave_split_words(forms, speech, originals.forms)
        # 5. Case and space.
        self.typography.add_capitals(forms, words, speech)
        spaces = self.typography.spaces(words, joints.tight)
        originals.finish(forms, spaces, words.fixed)
        notes: dict[int, list[Note]] = {}
        for word, note in self.tagger.idle_features(speech.trees, tagged.readings):
            if not words.given[speech.rows[word]]:
                notes.setdefault(int(speech.trees.trees[word]), []).append(note)
        phrasings = Phrasings(
            speech.starts, forms, words.origins, words.scores, spaces, {}, notes, style
        )
        self._tokenizer.add_tokens(phrasings, words, speech, joints, originals)
        return phrasings


def _runners_up(words: Sequence[dict[str, float]]) -> Iterator[tuple[float, int, str]]:
    for node, chances in enumerate(words):
        best, *others = sorted(chances, key=lambda form: -chances[form])
        yield from ((chances[best] - chances[form], node, form) for form in others)


def _distinct(
    own: list[int], members: list[Hypothesis], phrasings: Phrasings, count: int
) -> list[int]:
    """The first `count` orders that read differently, and the other forms of the first."""
    found: dict[str, int] = {}
    for number in own:
        if members[number].demand or len(found) < count:
            found.setdefault(phrasings.text(number), number)
    return list(found.values())
