"""Better tags and arcs than UDPipe's, from a pretrained encoder whose weights stay as they are.

A small biaffine parser (Dozat and Manning, 2017) reads its vectors, which are worked out once.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from treesay.stages.rescoring.pretrained import count_layers, load_encoder
from treesay.training.networks.batching import plan_epoch
from treesay.training.networks.precision import FAST_FLOAT, HAS_BFLOAT16
from treesay.trees.features import format_features
from treesay.trees.structure import head_rows
from treesay.trees.tree import Tree

# The middle layers know most of syntax.
_DEPTH = 0.55
_WIDTH, _PAIR_WIDTH, _REACH, _DROPOUT = 256, 128, 20, 0.25
_BATCH_WORDS, _RATE, _SEEN_WORDS, _EPOCHS = 600, 3e-3, 450_000, (3, 16)
_NO_LABEL = -100


class Attacher:
    def __init__(self, name: str, trees: Sequence[Tree], show: Callable[[float], None]) -> None:
        self._encoder = load_encoder(name, max(1, round(_DEPTH * count_layers(name))))
        self._encoder.network.to(FAST_FLOAT)
        relations: dict[str, int] = {}
        tags: dict[tuple[str, str, str], int] = {}
        truths = [_truth(tree, relations, tags) for tree in trees]
        self._relations, self._tags = list(relations), list(tags)
        vectors = self._vectors([[word.form for word in tree.words] for tree in trees])
        self._network = _Network(torch.cat(vectors[:2000]).float(), len(relations), len(tags))
        self._fit(vectors, truths, show)

    def _fit(
        self, vectors: list[Tensor], truths: list[Tensor], show: Callable[[float], None]
    ) -> None:
        optimiser = torch.optim.AdamW(self._network.parameters(), _RATE, (0.9, 0.95), fused=True)
        sizes, random = list(map(len, vectors)), np.random.default_rng(0)
        epochs = int(np.clip(_SEEN_WORDS // sum(sizes), *_EPOCHS))
        batches = [own for _ in range(epochs) for own in plan_epoch(sizes, _BATCH_WORDS, random)]
        for step, batch in enumerate(batches):
            show(done := step / len(batches))
            optimiser.param_groups[0]["lr"] = _RATE * min(0.05 + 20 * done, 1 - done)
            truth = nn.utils.rnn.pad_sequence([truths[n] for n in batch], True, _NO_LABEL)
            losses = [
                functional.cross_entropy(scores.flatten(0, 1), truth[..., column].flatten())
                for column, scores in enumerate(self._scores([vectors[n] for n in batch], truth))
            ]
            torch.autograd.backward(losses)
            optimiser.step()
            optimiser.zero_grad()
        self._network.eval()

    @torch.no_grad()
    def attach(self, sentences: Sequence[Any]) -> None:
        """Tag and attach UDPipe's sentences anew."""
        # Iterating over UDPipe's words would copy them.
        words = [[own.words[n] for n in range(1, len(own.words))] for own in sentences]
        vectors = self._vectors([[w.form for w in own] for own in words])
        for batch in plan_epoch(
            list(map(len, vectors)), 4 * _BATCH_WORDS, np.random.default_rng(0)
        ):
            scores = self._scores([vectors[n] for n in batch])
            labels = torch.stack([own.argmax(2) for own in scores], 2)[:, 1:].tolist()
            for n, own in zip(batch, labels, strict=True):
                for word, (head, relation, tag) in zip(words[n], own, strict=False):
                    word.head, word.deprel = head, self._relations[relation]
                    word.upostag, word.xpostag, word.feats = self._tags[tag]

    def _scores(self, vectors: list[Tensor], truth: Tensor | None = None) -> list[Tensor]:
        sizes = torch.tensor(list(map(len, vectors)))
        padded = nn.utils.rnn.pad_sequence(vectors, True)
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            scores = self._network(padded, sizes, None if truth is None else truth[..., 0])
        return [own.float() for own in scores]

    @torch.no_grad()
    def _vectors(self, sentences: list[list[str]]) -> list[Tensor]:
        """For each sentence, a vector for the root, and for each word the mean of its pieces'."""
        tokenizer, network = self._encoder.tokenizer, self._encoder.network
        limits = {"truncation": True, "max_length": self._encoder.max_length}
        encoded, found = tokenizer(sentences, is_split_into_words=True, **limits), {}
        sizes = list(map(len, encoded.input_ids))
        for batch in plan_epoch(sizes, 2 * _BATCH_WORDS, np.random.default_rng(0)):
            ids = [torch.tensor(encoded.input_ids[n]) for n in batch]
            padded = nn.utils.rnn.pad_sequence(ids, True, tokenizer.pad_token_id or 0)
            mask = nn.utils.rnn.pad_sequence([torch.ones_like(own) for own in ids], True)
            states = network(padded, mask).last_hidden_state
            for n, own in zip(batch, states, strict=True):
                words = torch.tensor([0 if w is None else w + 1 for w in encoded.word_ids(n)])
                shares = functional.one_hot(words, len(sentences[n]) + 1).T.to(own.dtype)
                found[n] = functional.normalize(shares, 1, 1) @ own[: len(words)]
        return [found[n] for n in range(len(sentences))]


def _truth(tree: Tree, relations: dict[str, int], tags: dict[tuple[str, str, str], int]) -> Tensor:
    """Each word's head, relation and tag, after a row for the root. New labels are numbered."""
    rows = [[_NO_LABEL] * 3]
    for word, head in zip(tree.words, head_rows(tree), strict=True):
        tag = word.upos, word.xpos, format_features(word.feats)
        relation = relations.setdefault(word.relation, len(relations))
        rows.append([head + 1, relation, tags.setdefault(tag, len(tags))])
    return torch.tensor(rows)


class _Network(nn.Module):
    def __init__(self, sample: Tensor, relations: int, tags: int) -> None:
        super().__init__()
        self.mean, self.spread = sample.mean(0), sample.std(0) + 1e-6
        self.dropout, self.narrow = nn.Dropout(_DROPOUT), nn.Linear(sample.shape[1], _WIDTH)
        self.context = nn.LSTM(_WIDTH, _WIDTH // 2, 2, True, True, _DROPOUT, bidirectional=True)
        self.roles = nn.Linear(2 * _WIDTH, 4 * _PAIR_WIDTH)
        self.arc = nn.Parameter(torch.zeros(_PAIR_WIDTH, _PAIR_WIDTH))
        self.distance = nn.Parameter(torch.zeros(2 * _REACH + 1))
        self.relation, self.tag = nn.Linear(3 * _PAIR_WIDTH, relations), nn.Linear(2 * _WIDTH, tags)

    def forward(self, vectors: Tensor, sizes: Tensor, heads: Tensor | None) -> list[Tensor]:
        """The scores of each word's heads, relations and tags."""
        words = self.narrow(self.dropout((vectors - self.mean) / self.spread))
        words = self.dropout(functional.gelu(words))
        words = self.dropout(torch.cat([words, self.context(words)[0]], 2))
        seeker, sought, below, above = functional.gelu(self.roles(words)).chunk(4, 2)
        places = torch.arange(words.shape[1])
        distances = (places[:, None] - places).clamp(-_REACH, _REACH) + _REACH
        arcs = (seeker @ self.arc @ sought.mT).float() + self.distance[distances]
        arcs = arcs.masked_fill((places >= sizes[:, None])[:, None] | (distances == _REACH), -1e4)
        heads = arcs.argmax(2) if heads is None else heads.clamp(min=0)
        above = above.gather(1, heads[..., None].expand_as(above))
        return [arcs, self.relation(torch.cat([below, above, below * above], 2)), self.tag(words)]
