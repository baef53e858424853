"""The text-to-text engine: a network writes the sentence under constraints, and so orders it."""

from collections.abc import Iterator
from typing import NamedTuple

from treesay.modelfile import Part
from treesay.morphology.edits import with_capitals
from treesay.stages.derivation import Decision, Derivation, Option
from treesay.stages.ordering.sentences import decisions_of
from treesay.stages.text2text.constraints import START, Constraints, Subwords
from treesay.stages.text2text.network import TunedNetwork
from treesay.stages.text2text.notation import tag_of
from treesay.stages.text2text.search import beam_search
from treesay.stages.wording.stage import Wording
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Node, Skeleton, arrange

# The start of a long word, such as a web address, is enough to place it by.
_LONGEST_WORD = 8
_GUESSED_FORMS = 2


class _Piece(NamedTuple):
    """A tree or a part of one, whose `rows` are the whole tree's nodes."""

    skeleton: Skeleton
    source: list[int]
    spellings: list[list[Subwords]]


class Text2TextEngine:
    """Orders trees. The forms that it writes on the way are not kept: wording comes later."""

    def __init__(self, part: Part, wording: Wording) -> None:
        self.tuned, self._wording = TunedNetwork(part), wording
        self.seen: dict[str, dict[str, list[str]]] = part.json("spellings")

    def order(self, trees: Batch, k: int = 1) -> list[Derivation]:
        return [
            [Decision(head, options[:k]) for head, options in self._derive(skeleton, forms)]
            for skeleton, forms in zip(trees.skeletons, self.forms(trees), strict=True)
        ]

    def forms(self, trees: Batch) -> Iterator[list[list[str]]]:
        """For each node of each tree, the forms that it had in training, and the wording's."""
        chances = self._wording.chances(trees, [range(len(tree)) for tree in trees.skeletons])
        for skeleton, own in zip(trees.skeletons, chances, strict=True):
            yield list(map(self._forms, skeleton.nodes, own))

    def _forms(self, node: Node, chances: dict[str, float]) -> list[str]:
        likeliest = sorted(chances, key=lambda form: -chances[form])[:_GUESSED_FORMS]
        forms = [with_capitals(form, node.lemma) for form in likeliest]
        forms += self.seen.get(node.lemma, {}).get(tag_of(node), [])
        return list(dict.fromkeys(forms + [form[:1].title() + form[1:] for form in forms]))

    def _spelt(self, form: str) -> Subwords:
        """A form that the tokenizer makes nothing of must take a step all the same."""
        notation = self.tuned.notation
        subwords = [subword for subword in notation.subwords(form) if subword != notation.end]
        return tuple(subwords[:_LONGEST_WORD] or [notation.first_label])

    def _derive(self, skeleton: Skeleton, forms: list[list[str]]) -> Iterator[Decision]:
        """A phrase that is too long for the network is ordered one head at a time."""
        spellings = [list(dict.fromkeys(map(self._spelt, own))) for own in forms]
        heads = [0]
        for head in heads:
            if not skeleton.dependents[head]:
                continue
            phrase = _phrase(skeleton, head, self.tuned.positions)
            if self._fits(piece := self._piece(skeleton, phrase, spellings)):
                yield from self._decide(piece)
            else:
                rings = self._rings(skeleton, head, spellings)
                yield _nested([decision for ring in rings for decision in self._decide(ring)])
                heads += skeleton.dependents[head]

    def _rings(
        self, skeleton: Skeleton, head: int, spellings: list[list[Subwords]]
    ) -> Iterator[_Piece]:
        """A head with as many bare dependents as fit, from the innermost by their hints on."""
        ring = [head]
        for node in sorted(skeleton.dependents[head], key=lambda n: abs(skeleton.nodes[n].hint)):
            if len(ring) > 1 and not self._fits(self._piece(skeleton, [*ring, node], spellings)):
                yield self._piece(skeleton, ring, spellings)
                ring = [head]
            ring.append(node)
        yield self._piece(skeleton, ring, spellings)

    def _piece(self, whole: Skeleton, nodes: list[int], spellings: list[list[Subwords]]) -> _Piece:
        places = {node: place for place, node in enumerate(nodes)}
        heads = [places.get(whole.heads[node], -1) for node in nodes]
        top = whole.nodes[nodes[0]]._replace(relation="root", hint=0)
        skeleton = arrange([top, *(whole.nodes[node] for node in nodes[1:])], heads, nodes)
        source = self.tuned.notation.source(skeleton, False, _LONGEST_WORD)
        return _Piece(skeleton, source, [spellings[node] for node in skeleton.rows])

    def _fits(self, piece: _Piece) -> bool:
        longest = sum(max(map(len, own)) for own in piece.spellings)
        return len(piece.source) + longest < self.tuned.positions

    def _decide(self, piece: _Piece) -> Iterator[Decision]:
        end = self.tuned.notation.end
        moves = Constraints(piece.skeleton, piece.spellings, end).moves
        found = beam_search(self.tuned.network, piece.source, START, moves, end)
        sentences, rows = [(score, parses[0].order) for score, parses in found], piece.skeleton.rows
        for head, options in decisions_of(piece.skeleton, sentences):
            own = (o._replace(order=tuple(rows[node] for node in o.order)) for o in options)
            yield Decision(rows[head], tuple(own))


def _phrase(skeleton: Skeleton, head: int, most: int) -> list[int]:
    """A phrase's nodes, its head first, or as many as show that it has over `most`."""
    nodes = [head]
    for node in nodes:
        nodes += skeleton.dependents[node][: most + 1 - len(nodes)]
    return nodes


def _nested(rings: list[Decision]) -> Decision:
    """One head's decision. Each ring stands around those before it, and only the first varies."""
    head, options = rings[0]
    for _, ((order, score, _), *_) in rings[1:]:
        before, after = order[: order.index(head)], order[order.index(head) + 1 :]
        options = tuple(Option(before + o.order + after, o.score + score) for o in options)
    return Decision(head, options)
