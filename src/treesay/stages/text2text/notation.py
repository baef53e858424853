"""Trees and sentences as the network reads and writes them: lists of token numbers."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from treesay.trees.skeleton import Node, Skeleton

_TRACKS, _CLOSE, _SAY = ("shallow:", "deep:"), ")", "sentence:"
# A tag that is rarer than this is spelt out feature by feature.
_COMMON = 5


def tag_of(node: Node) -> str:
    return f"{node.upos} {node.feats}".replace("|", " ").strip()


def labels_of(skeletons: Iterable[Skeleton]) -> list[str]:
    """The relations, tags and hints that get a token each. As text they would take several."""
    labels, tags = {*_TRACKS, _CLOSE, _SAY}, Counter[str]()
    for skeleton in skeletons:
        for node, below in zip(skeleton.nodes, skeleton.dependents, strict=True):
            labels.update((_opening(node, bool(below)), *_details(node, ())))
            tags[tag_of(node)] += 1
    return sorted(labels | {tag for tag, count in tags.items() if tag and count >= _COMMON})


def _opening(node: Node, has_dependents: bool) -> str:
    return "(" * has_dependents + node.relation


def _details(node: Node, known: Container[str]) -> list[str]:
    tag = tag_of(node)
    return ([tag] if tag in known else tag.split()) + [f"{node.hint:+}"] * bool(node.hint)


class Notation:
    """A `tokenizers.Tokenizer`, and labels that are numbered on from its last subword."""

    def __init__(self, tokenizer: Any, labels: Sequence[str], end: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A user's word must not pass for one of the model's own markers.
        tokenizer.encode_special_tokens = True
        self.tokenizer, self.end = tokenizer, end
        self.first_label: int = max(tokenizer.get_vocab().values()) + 1
        self.labels = {label: number for number, label in enumerate(labels, self.first_label)}

    def __len__(self) -> int:
        return self.first_label + len(self.labels)

    def subwords(self, word: str) -> list[int]:
        return list(self.tokenizer.encode(" " + word, add_special_tokens=False).ids)

    def source(self, skeleton: Skeleton, deep: bool, longest: int | None = None) -> list[int]:
        """A tree, depth first, with lemmas cut to `longest` subwords. Unknown labels are left out.

        shallow: (root sing VERB Tense=Past  nsubj she PRON  punct . PUNCT +1 ) sentence:
        """
        body = self._phrases(skeleton, longest)
        return [self.labels[_TRACKS[deep]], *body, self.labels[_SAY]]

    def target(self, words: Iterable[str]) -> list[int]:
        return [*(subword for word in words for subword in self.subwords(word)), self.end]

    def text(self, subwords: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(subwords)))

    def _phrases(self, skeleton: Skeleton, longest: int | None) -> Iterator[int]:
        pending: list[int | None] = [0]
        while pending:
            if (number := pending.pop()) is None:
                yield self.labels[_CLOSE]
                continue
            node, below = skeleton.nodes[number], skeleton.dependents[number]
            yield from self._known([_opening(node, bool(below))])
            yield from self.subwords(node.lemma)[:longest]
            yield from self._known(_details(node, self.labels))
            pending += [None, *reversed(below)] if below else []

    def _known(self, labels: list[str]) -> list[int]:
        return [self.labels[label] for label in labels if label in self.labels]
