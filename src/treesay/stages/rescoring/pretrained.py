"""Pretrained Hugging Face models, by name or from a folder. They need the `lm` extra."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from treesay.errors import ModelError, require
from treesay.stages.network.running import groups_of_one_size

# A batch's output is this many positions times the vocabulary, so this bounds the memory.
_BATCH_POSITIONS = 1024


@dataclass(frozen=True)
class Pretrained:
    """A network and its tokenizer."""

    name: str
    tokenizer: Any
    network: Any

    @property
    def max_length(self) -> int:
        """The most subwords that the network takes at once, special ones included."""
        positions = getattr(self.network.config, "max_position_embeddings", None) or 512
        # RoBERTa's family numbers its positions from just after the padding index.
        embeddings = getattr(self.network.base_model, "embeddings", None)
        padding = getattr(embeddings, "padding_idx", None)
        reserved = 0 if padding is None else padding + 1
        return int(min(self.tokenizer.model_max_length, positions - reserved))


@dataclass(frozen=True)
class Fluency:
    """A sentence's natural log probability, and the number of subwords that it covers."""

    log_probability: float
    subwords: int

    @property
    def per_subword(self) -> float:
        return self.log_probability / self.subwords if self.subwords else -math.inf


@dataclass(frozen=True)
class LanguageModel(Pretrained):
    """Scores sentences: left to right, or if `masked`, each subword given all the others."""

    masked: bool

    def score(self, sentences: Sequence[str]) -> list[Fluency]:
        """Each sentence's likelihood. What does not fit in the network is cut off."""
        if self.masked:
            with require("torch", "lm").inference_mode():
                return [self._score_masked(sentence) for sentence in sentences]
        encoded = [self.causal_ids(sentence)[: self.max_length] for sentence in sentences]
        totals = zip(self.causal_scores(encoded), encoded, strict=True)
        return [Fluency(total, len(ids) - 1) for total, ids in totals]

    def _score_masked(self, sentence: str) -> Fluency:
        torch = require("torch", "lm")
        encoded = self.tokenizer(
            sentence, truncation=True, max_length=self.max_length, return_special_tokens_mask=True
        )
        ids = torch.tensor(encoded["input_ids"])
        places = [i for i, special in enumerate(encoded["special_tokens_mask"]) if not special]
        if not places:
            return Fluency(0.0, 0)
        total = 0.0
        for hidden in torch.tensor(places).split(max(1, _BATCH_POSITIONS // len(ids))):
            copies, rows = ids.repeat(len(hidden), 1), torch.arange(len(hidden))
            copies[rows, hidden] = self.tokenizer.mask_token_id
            logits = self.network(input_ids=copies).logits[rows, hidden]
            total += logits.log_softmax(-1)[rows, ids[hidden]].sum().item()
        return Fluency(total, len(places))

    def causal_ids(self, text: str) -> list[int]:
        """A text's subwords, after the one that marks a beginning."""
        start = self.tokenizer.bos_token_id
        start = self.tokenizer.eos_token_id if start is None else start
        # A user's word must not pass for one of the model's own markers.
        encoded = self.tokenizer(text, add_special_tokens=False, split_special_tokens=True)
        return [start, *encoded["input_ids"]]

    def causal_scores(self, encoded: Sequence[Sequence[int]]) -> list[float]:
        """The log probability of each sequence, given its first subword."""
        torch = require("torch", "lm")
        results: dict[int, float] = {}
        for batch in batches_of_equal_length(encoded):
            ids = torch.tensor([encoded[index] for index in batch])
            with torch.inference_mode():
                predictions = self.network(input_ids=ids).logits[:, :-1].log_softmax(-1)
            totals = predictions.gather(-1, ids[:, 1:, None]).sum(dim=(1, 2))
            results.update(zip(batch, totals.tolist(), strict=True))
        return [results[index] for index in range(len(encoded))]


def batches_of_equal_length(encoded: Sequence[Sequence[int]]) -> list[list[int]]:
    """Group the sequences' indices so that no batch needs padding."""
    return [group for _, group in groups_of_one_size(list(map(len, encoded)), _BATCH_POSITIONS)]


def count_layers(name: str) -> int:
    """How deep a model is. Its weights are not loaded."""
    layers = getattr(_from_pretrained("AutoConfig", name), "num_hidden_layers", None)
    if not isinstance(layers, int):
        raise ModelError("this is no text encoder", "name a model such as BERT", file=name)
    return layers


def load_encoder(name: str, layers: int) -> Pretrained:
    """A model's first layers, for their hidden states."""
    tokenizer, network, missing = _load(name, "AutoModel", num_hidden_layers=layers)
    if network.config.is_encoder_decoder:
        network = network.get_encoder()
    if any("pooler" not in weight for weight in missing):
        raise ModelError("some of its weights are missing", "fetch it again", file=name)
    return Pretrained(name, tokenizer, network)


def load_language_model(name: str) -> LanguageModel:
    """A masked model such as BERT or a causal one such as GPT-2, whichever `name` is."""
    config = _from_pretrained("AutoConfig", name)
    masked = _is_masked(config)
    refusal = ModelError(
        "this model was not trained to predict a sentence's words",
        "name a masked model, such as google-bert/bert-base-cased, or a causal one, such as "
        "openai-community/gpt2",
        file=name,
    )
    if config.is_encoder_decoder:
        raise refusal
    loader = "AutoModelForMaskedLM" if masked else "AutoModelForCausalLM"
    tokenizer, network, missing = _load(name, loader)
    # transformers would fill a missing prediction head with random numbers and carry on.
    if missing:
        raise refusal
    return LanguageModel(name, tokenizer, network, masked)


def load_causal_model(name: str) -> LanguageModel:
    model = load_language_model(name)
    if model.masked:
        cause = "this model is masked, and reranking needs one that reads from left to right"
        raise ModelError(cause, "name a causal one, such as openai-community/gpt2", file=name)
    return model


def load_writer(name: str) -> Pretrained:
    """An encoder-decoder such as T5 or a causal model such as GPT-2, whichever `name` is."""
    config = _from_pretrained("AutoConfig", name)
    fix = "name one such as google-t5/t5-small or distilbert/distilgpt2"
    if _is_masked(config):
        raise ModelError("this model is masked, and cannot write text", fix, file=name)
    loader = "AutoModelForSeq2SeqLM" if config.is_encoder_decoder else "AutoModelForCausalLM"
    tokenizer, network, missing = _load(name, loader)
    if missing:
        raise ModelError("this model was not trained to write text", fix, file=name)
    if not hasattr(tokenizer, "backend_tokenizer") or tokenizer.eos_token_id is None:
        cause = "its tokenizer cannot be saved as a tokenizer.json, or has no end-of-text token"
        raise ModelError(cause, fix, file=name)
    return Pretrained(name, tokenizer, network)


def _is_masked(config: Any) -> bool:
    reads_both_ways = not (config.is_encoder_decoder or getattr(config, "is_decoder", False))
    return reads_both_ways and type(config) in quiet_transformers().MODEL_FOR_MASKED_LM_MAPPING


def _load(name: str, loader: str, **settings: Any) -> tuple[Any, Any, list[str]]:
    network, report = _from_pretrained(loader, name, output_loading_info=True, **settings)
    tokenizer = _from_pretrained("AutoTokenizer", name)
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        cause = "its tokenizer has no vocabulary"
        raise ModelError(cause, "save the tokenizer in the model's folder", file=name)
    return tokenizer, network.float().eval(), list(report["missing_keys"])


def _from_pretrained(loader: str, name: str, **options: Any) -> Any:
    load = getattr(quiet_transformers(), loader).from_pretrained
    if Path(name).is_file():
        raise ModelError("this is a file", "give the folder that holds config.json", file=name)
    try:
        return load(name, trust_remote_code=False, **options)
    except Exception as error:  # The hub, tokenizers and weight formats share no base class.
        reason = str(error).strip().split("\n")[0].rstrip(".")
        raise ModelError(
            f"cannot load this model ({reason})",
            "give a model's name on the Hugging Face hub, or a folder made by save_pretrained",
            file=name,
        ) from error


def quiet_transformers() -> Any:
    require("torch", "lm")
    transformers = require("transformers", "lm")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers
