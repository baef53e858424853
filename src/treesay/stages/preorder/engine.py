"""The engine, which keeps only the translation's order, and its free use, which keeps the forms."""

from collections.abc import Sequence
from functools import cache

from treesay.modelfile import Part
from treesay.morphology.edits import with_capitals
from treesay.morphology.ranker import Ranker
from treesay.stages.derivation import Derivation
from treesay.stages.hypotheses import Hypotheses, Request, Stage
from treesay.stages.ordering.sentences import decisions_of, next_nodes
from treesay.stages.preorder.drafting import draft_form, draft_order
from treesay.stages.preorder.language_model import ORDER, NgramModel
from treesay.stages.preorder.translation import Phrases, translate
from treesay.stages.settled import Settled
from treesay.stages.wording.stage import Wording
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton

# A longer sentence stays as it was drafted.
_LONGEST = 150


class PreorderEngine:
    def __init__(self, part: Part, wording: Wording) -> None:
        self._sides, self._pairs = Ranker(part, "sides"), Ranker(part, "pairs")
        self._phrases: Phrases = part.json("phrases")
        self._model, self._vocabulary = NgramModel(part), wording.vocabulary

    def order(self, trees: Batch, k: int = 1) -> list[Derivation]:
        found = (
            (tree, [own[:2] for own in self.sentences(tree, False)]) for tree in trees.skeletons
        )
        return [[own._replace(options=own.options[:k]) for own in decisions_of(*t)] for t in found]

    def sentences(self, tree: Skeleton, free: bool) -> list[tuple[float, list[int], Sequence[str]]]:
        """The best ones: each with its score, the order of the nodes, and their folded forms."""
        order = draft_order(tree, self._sides, self._pairs)
        draft = [draft_form(tree.nodes[node], self._vocabulary) for node in order]
        places = {node: place for place, node in enumerate(order)}

        @cache
        def allowed(done: tuple[int, ...]) -> set[int]:
            return {places[node] for node in next_nodes(tree, [order[place] for place in done])}

        found = len(tree) <= _LONGEST and translate(
            draft, self._phrases, self._model, None if free else allowed
        )
        return [
            (own.score, [order[place] for place in own.places], own.words[ORDER - 1 : -1])
            for own in found or ()
        ] or [(0.0, order, draft)]


class FreeTranslation:
    """In the place of ordering and wording. It may break hints, phrases and features."""

    def __init__(self, engine: PreorderEngine, complete: Stage, word: Wording) -> None:
        self._engine, self._complete, self._word = engine, complete, word

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        hypotheses, members = self._complete(request, hypotheses), []
        for tree, member in zip(hypotheses.trees.skeletons, hypotheses.members, strict=True):
            (_, order, words), *_ = self._engine.sentences(tree, True)
            said = zip(order, words, strict=True)
            forms = {
                tree.rows[node]: with_capitals(form, tree.nodes[node].lemma) for node, form in said
            }
            first = tree.rows[order[0]]
            forms[first] = forms[first][0].title() + forms[first][1:]
            members.append(member._replace(order=order, settled=Settled(forms, {}, {}, {}, True)))
        return self._word(request, Hypotheses(hypotheses.trees, members))
