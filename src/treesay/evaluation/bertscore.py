"""BERTScore F1 (Zhang et al., 2020), without idf weights or baseline rescaling."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import numpy as np

from treesay.errors import TreesayError, require
from treesay.evaluation.metrics import Array, normalize
from treesay.stages.rescoring import pretrained

# The layers that BERTScore's authors tuned for these models. Any other model gives its last.
TUNED_LAYERS = {
    "bert-base-uncased": 9,
    "bert-large-uncased": 18,
    "bert-base-multilingual-cased": 9,
    "bert-base-chinese": 8,
    "distilbert-base-uncased": 5,
    "distilbert-base-multilingual-cased": 5,
    "distilroberta-base": 5,
    "roberta-base": 10,
    "roberta-large": 17,
    "xlm-roberta-base": 9,
    "xlm-roberta-large": 17,
}
# These tokenizers read a first word differently from the same word after a space.
_SPACE_SENSITIVE = ("GPT2Tokenizer", "RobertaTokenizer")
# Vectors are held for this many references at a time.
_CHUNK = 256


class BertScorer:
    """Compares sentences by the contextual vectors of their subwords, in lower case as at SR'20."""

    def __init__(self, name: str, layer: int | None = None) -> None:
        depth = pretrained.count_layers(name)
        tuned = TUNED_LAYERS.get(name.rstrip("/").rpartition("/")[2], depth + 1)
        #: Nobody chose the layer: it is the last, for want of a tuned one.
        self.is_untuned = layer is None and tuned > depth
        self.layer = min(tuned, depth) if layer is None else layer
        if not 1 <= self.layer <= depth:
            raise TreesayError(f"it has no layer {layer}", f"choose from 1 to {depth}", file=name)
        self.model = pretrained.load_encoder(name, self.layer)
        # The bert-score package asks these tokenizers for a leading space, in a way that
        # transformers ignores from version 5 on. To agree with it, so must we.
        is_sensitive = type(self.model.tokenizer).__name__.startswith(_SPACE_SENSITIVE)
        self._prefix = " " if is_sensitive and version("transformers").startswith("4.") else ""
        #: The texts so far that were too long for the model, and were cut.
        self.truncated: set[str] = set()

    @property
    def signature(self) -> str:
        return (
            f"bertscore:{self.model.name},layer={self.layer},f1,lower,no-idf,"
            f"transformers={version('transformers')},torch={version('torch')}"
        )

    def score(self, systems: Sequence[Sequence[str]], references: Sequence[str]) -> Array:
        """F1 for each system and sentence. An empty text scores 0."""
        result = np.zeros((len(systems), len(references)))
        for start in range(0, len(references), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            # Realisers often agree with the reference or each other: encode each text once.
            texts = sorted({text for lines in (*systems, references) for text in lines[chunk]})
            vectors = dict(zip(texts, self._encode(texts), strict=True))
            for row, hypotheses in zip(result, systems, strict=True):
                pairs = zip(hypotheses[chunk], references[chunk], strict=True)
                row[chunk] = [_f1(*vectors[said], *vectors[wanted]) for said, wanted in pairs]
        return result

    def _encode(self, texts: list[str]) -> list[tuple[Any, Any]]:
        """For each text, its subwords' unit vectors, and which of them are not [CLS] or [SEP]."""
        torch = require("torch", "lm")
        encoded = [self._subwords(normalize(text)) for text in texts]
        markers = [self.model.tokenizer.cls_token_id, self.model.tokenizer.sep_token_id]
        results = {}
        for batch in pretrained.batches_of_equal_length(encoded):
            ids = torch.tensor([encoded[index] for index in batch])
            if ids.numel():
                with torch.inference_mode():
                    states = self.model.network(input_ids=ids).last_hidden_state
                units = torch.nn.functional.normalize(states, dim=-1)
                for index, vectors in zip(batch, units.numpy(), strict=True):
                    results[index] = vectors, np.array([i not in markers for i in encoded[index]])
        return [results.get(index, (None, np.zeros(0))) for index in range(len(texts))]

    def _subwords(self, text: str) -> list[int]:
        if not text:
            return []
        tokenizer, limit = self.model.tokenizer, self.model.max_length
        text = self._prefix + text
        if len(tokenizer(text)["input_ids"]) > limit:
            self.truncated.add(text)
        return list(tokenizer(text, truncation=True, max_length=limit)["input_ids"])


def _f1(hypothesis: Any, hypothesis_counts: Any, reference: Any, reference_counts: Any) -> float:
    if not (hypothesis_counts.any() and reference_counts.any()):
        return 0.0
    similarity = hypothesis @ reference.T
    precision = similarity.max(axis=1)[hypothesis_counts].mean()
    recall = similarity.max(axis=0)[reference_counts].mean()
    return float(2 * precision * recall / (precision + recall)) if precision + recall else 0.0
