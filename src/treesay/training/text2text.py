"""Fine-tuning a pretrained Hugging Face model to write the sentences of linearised trees."""

import json
import warnings
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import torch
from numpy.random import Generator

from treesay.errors import ModelError, TreeWarning, counted, require
from treesay.modelfile import Contents
from treesay.progress import Progress, silent
from treesay.stages.rescoring.pretrained import Pretrained
from treesay.stages.text2text.notation import Notation, labels_of, tag_of
from treesay.training.completion.pairs import TreePair
from treesay.training.networks.checkpoint import Checkpoint
from treesay.training.networks.learner import seeded, torch_set_up
from treesay.training.networks.precision import HAS_BFLOAT16
from treesay.trees.skeleton import Example, Skeleton

EPOCHS = 3
# Decoding is slow, so the dev score is taken on no more trees than this.
SCORED_TREES = 200
_BATCH_POSITIONS = 1000
# Attention costs the square of the length, and a longer tree is realised in pieces anyway.
_MOST_POSITIONS = 512
# A step's size as a share of the weights' own. T5's are up to a hundred times GPT-2's, so no
# absolute rate would suit both.
_RATE, _LEAST_SCALE, _WARM_UP = 3e-3, 0.02, 0.05
_MOST_SPELLINGS = 4
_IGNORED = -100


class Translation(NamedTuple):
    """A linearised tree and its sentence."""

    source: list[int]
    target: list[int]

    @property
    def size(self) -> int:
        return len(self.source) + len(self.target)


def train_text2text(
    examples: Sequence[Example],
    pairs: Sequence[TreePair],
    pretrained: Pretrained,
    *,
    epochs: int = EPOCHS,
    checkpoint: Path | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress = silent,
) -> Contents:
    """The engine's part of a model. `pairs` has deep trees of the examples, or is empty."""
    forms = {id(example.skeleton): _forms(example) for example in examples}
    skeletons = [example.skeleton for example in examples] + [pair.deep for pair in pairs]
    labels, tokenizer = labels_of(skeletons), pretrained.tokenizer
    notation = Notation(tokenizer.backend_tokenizer, labels, tokenizer.eos_token_id)
    positions = min(pretrained.max_length, _MOST_POSITIONS)

    def translation(tree: Skeleton, shallow: Skeleton) -> Translation:
        words = (forms[id(shallow)][node] for node in shallow.row_order())
        return Translation(notation.source(tree, tree is not shallow), notation.target(words))

    translations = [translation(example.skeleton, example.skeleton) for example in examples]
    translations += [translation(pair.deep, pair.shallow) for pair in pairs]
    translations = _fitting(translations, positions, pretrained.name)
    settings = pretrained.name, epochs
    saved = Checkpoint(checkpoint, skeletons, settings, seed) if checkpoint else None
    with torch_set_up(seed, jobs):
        _add_labels(pretrained.network, notation)
        _fine_tune(_Tuner(pretrained.network, epochs), translations, seed, saved, progress)
    return {
        "config": _config(pretrained.network),
        "weights": _safetensors(pretrained.network.cpu()),
        "tokenizer": notation.tokenizer.to_str().encode(),
        "notation": {"labels": labels, "end": notation.end, "positions": positions},
        "spellings": _spellings(examples),
        "function-words": _function_words(pairs, forms),
    }


def _fitting(translations: list[Translation], positions: int, name: str) -> list[Translation]:
    """Those that the network has room for."""
    fitting = [translation for translation in translations if translation.size <= positions]
    if len(fitting) < len(translations):
        share = f"{len(translations) - len(fitting):,} of {counted(len(translations), 'tree')}"
        cause = f"text2text cannot learn from {share}, which take over {positions} subwords"
        if not fitting:
            raise ModelError(cause, "name a model whose tokenizer knows the language", file=name)
        warnings.warn(TreeWarning(cause, kind="long trees", file=name), stacklevel=1)
    return fitting


def _forms(example: Example) -> list[str]:
    """Each node's form."""
    return [example.tree.words[row].form for row in example.skeleton.rows]


def _spellings(examples: Sequence[Example]) -> dict[str, dict[str, list[str]]]:
    """By lemma and then by tag, the commonest forms."""
    seen: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for example in examples:
        for node, form in zip(example.skeleton.nodes, _forms(example), strict=True):
            seen[node.lemma][tag_of(node)][form] += 1
    return {
        lemma: {tag: [f for f, _ in own.most_common(_MOST_SPELLINGS)] for tag, own in tags.items()}
        for lemma, tags in seen.items()
    }


def _function_words(pairs: Sequence[TreePair], forms: dict[int, list[str]]) -> list[str]:
    """The words that deep trees leave out, and that are therefore no inventions."""
    return sorted(
        {
            form.lower()
            for pair in pairs
            for node, form in enumerate(forms[id(pair.shallow)])
            if node not in pair.origins
        }
    )


def _add_labels(network: Any, notation: Notation) -> None:
    """A label's vector starts as that of its text, at a subword's usual length."""
    network.resize_token_embeddings(len(notation), mean_resizing=False)
    vectors = network.get_input_embeddings().weight.data
    for label, number in notation.labels.items():
        if subwords := notation.subwords(label):
            own = vectors[subwords]
            direction = torch.nn.functional.normalize(own.sum(0), dim=0)
            vectors[number] = direction * own.norm(dim=1).mean()


class _Tuner:
    """The network in training, with its optimiser."""

    def __init__(self, network: Any, epochs: int) -> None:
        self.epochs = epochs
        # Dropout is of no use if no tree is seen twice.
        self._network = network.to("cuda" if torch.cuda.is_available() else "cpu").train(epochs > 1)
        groups = [
            {"params": [weights], "peak": _RATE * max(_scale(weights.data), _LEAST_SCALE)}
            for weights in network.parameters()
        ]
        self._optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)

    def learn(self, batch: list[Translation], done: float) -> float:
        """Take one step, when the fraction `done` of all steps is behind. Returns the loss."""
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            loss = _loss(self._network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return float(loss.item())

    def state(self) -> list[dict[str, Any]]:
        return [self._network.state_dict(), self._optimiser.state_dict()]

    def restore(self, state: list[dict[str, Any]]) -> None:
        self._network.load_state_dict(state[0])
        self._optimiser.load_state_dict(state[1])


def _scale(weights: torch.Tensor) -> float:
    return weights.square().mean().sqrt().item()


def _fine_tune(
    tuner: _Tuner,
    translations: list[Translation],
    seed: int,
    checkpoint: Checkpoint | None,
    progress: Progress,
) -> None:
    losses: deque[float] = deque(maxlen=50)
    for epoch in range(checkpoint.restore(tuner) if checkpoint else 0, tuner.epochs):
        batches = _batches(translations, seeded(seed, 1 + epoch))
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / tuner.epochs
            losses.append(tuner.learn(batch, done))
            remark = f"epoch {epoch + 1} of {tuner.epochs}, loss {fmean(losses):.3f}"
            progress("text2text", done, remark)
        if checkpoint:
            checkpoint.save(tuner, epoch + 1)
    progress("text2text", 1.0, "")


def _batches(translations: list[Translation], random: Generator) -> list[list[Translation]]:
    """Trees of like length go together, so that there is little padding."""
    batches: list[list[Translation]] = [[]]
    for translation in sorted(translations, key=lambda t: (len(t.source), random.random())):
        if sum(other.size for other in batches[-1]) + translation.size > _BATCH_POSITIONS:
            batches.append([])
        batches[-1].append(translation)
    return [batches[number] for number in random.permutation(len(batches))]


def _loss(network: Any, batch: list[Translation]) -> Any:
    """The mean cross-entropy of the sentences' subwords."""

    def padded(rows: list[list[int]], padding: int) -> torch.Tensor:
        tensors = [torch.tensor(row, device=network.device) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(tensors, True, padding)

    if network.config.is_encoder_decoder:
        return network(
            input_ids=padded([source for source, _ in batch], 0),
            attention_mask=padded([[1] * len(source) for source, _ in batch], 0),
            labels=padded([target for _, target in batch], _IGNORED),
            use_cache=False,
        ).loss
    # Padding comes last, where a causal model cannot see it.
    inputs = padded([source + target[:-1] for source, target in batch], 0)
    wanted = padded([[_IGNORED] * (len(s) - 1) + target for s, target in batch], _IGNORED)
    kept = inputs.shape[1] - min(len(source) for source, _ in batch) + 1
    logits = network(input_ids=inputs, use_cache=False, logits_to_keep=kept).logits[:, -kept:]
    return torch.nn.functional.cross_entropy(logits.flatten(0, 1), wanted[:, -kept:].flatten())


def _config(network: Any) -> dict[str, Any]:
    """The folder that it lay in is nobody's business."""
    settings = json.loads(network.config.to_json_string(use_diff=False))
    return {key: value for key, value in settings.items() if key != "_name_or_path"}


def _safetensors(network: Any) -> bytes:
    """The weights at half size. Those that are tied together are kept once."""
    distinct: dict[int, tuple[str, torch.Tensor]] = {}
    for name, tensor in network.state_dict().items():
        distinct.setdefault(tensor.data_ptr(), (name, tensor))
    halved = {n: t.bfloat16() if t.is_floating_point() else t for n, t in distinct.values()}
    return bytes(require("safetensors.torch", "lm").save(halved))
