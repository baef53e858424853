"""The fine-tuned network as a model file holds it: a configuration, safetensors and a tokenizer."""

import inspect
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from treesay.errors import ModelError, require, shorten
from treesay.modelfile import Part
from treesay.modelfile.archive import MAX_SIZE
from treesay.stages.rescoring.pretrained import Pretrained, load_writer, quiet_transformers
from treesay.stages.text2text.notation import Notation

# With these a configuration could have code fetched and run.
_CODE_KEYS = ("auto_map", "implementation", "quantization_config")
# At two bytes each, they leave a tenth of a model file for the rest.
_MOST_WEIGHTS = int(0.45 * MAX_SIZE)


def load_base(name: str) -> Pretrained:
    """A model to fine-tune. What would make it useless afterwards is found out now."""
    base, fix = load_writer(name), "name one such as google-t5/t5-small or distilbert/distilgpt2"
    if base.network.num_parameters() > _MOST_WEIGHTS:
        cause = f"a model file has room for {_MOST_WEIGHTS:,} weights, and this model has more"
        raise ModelError(cause, fix, file=name)
    two_ends = [base.tokenizer.eos_token_id] * 2
    try:
        with on_one_thread():
            Drafts(base.network, two_ends).extend([0, 0], two_ends)
    except (AttributeError, TypeError, ValueError) as error:
        cause = f"this model cannot write a subword at a time ({shorten(str(error), 100)})"
        raise ModelError(cause, fix, file=name) from error
    return base


class TunedNetwork:
    """A network, and the notation that it has learnt. It may be shared by threads."""

    def __init__(self, part: Part) -> None:
        self.network = _network(part)
        tokenizer = require("tokenizers", "lm").Tokenizer.from_buffer(part.raw("tokenizer"))
        settings = part.json("notation")
        self.notation = Notation(tokenizer, settings["labels"], settings["end"])
        # The most tokens that a tree and its sentence may have together.
        self.positions: int = settings["positions"]
        vectors = self.network.get_input_embeddings().num_embeddings
        part.check(0 <= self.notation.end < len(self.notation) <= vectors, "notation")
        part.check(type(self.positions) is int, "notation")


def _network(part: Part) -> Any:
    transformers = quiet_transformers()
    settings = json.loads(json.dumps(part.json("config")), object_hook=_without_code)
    if (kind := settings.pop("model_type")) not in transformers.CONFIG_MAPPING:
        cause = f"the installed transformers does not know the architecture {shorten(kind)}"
        raise ModelError(cause, "upgrade transformers", file=part.file)
    config_class = transformers.CONFIG_MAPPING[kind]
    classes = (
        transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
        if settings.get("is_encoder_decoder")
        else transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    )
    part.check(config_class in classes, "config")
    weights = require("safetensors.torch", "lm").load(part.raw("weights"))
    network, report = classes[config_class].from_pretrained(
        None, config=config_class(**settings), state_dict=weights, output_loading_info=True
    )
    # transformers would fill missing weights with random numbers and carry on.
    part.check(not report["missing_keys"], "weights")
    return network.float().eval()


def _without_code(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if not key.endswith(_CODE_KEYS)}


class Drafts:
    """Sentences that a network is writing for one tree, a subword at a time."""

    def __init__(self, network: Any, source: list[int]) -> None:
        self._torch, self._network = require("torch", "lm"), network
        # transformers has renamed it within version 5.
        renamed = "cache" in inspect.signature(network.forward).parameters
        self._cache_name = "cache" if renamed else "past_key_values"
        tree = self._torch.tensor([source])
        if network.config.is_encoder_decoder:
            self._encoded = network.get_encoder()(input_ids=tree).last_hidden_state
            first = network.prepare_decoder_input_ids_from_labels(labels=tree[:, :1])
            self._run(first, None)
        else:
            self._encoded = None
            self._run(tree, None)

    def extend(self, drafts: Sequence[int], subwords: Sequence[int]) -> None:
        """Go on with these drafts only, each with its subword. One may be named twice."""
        if list(drafts) != list(range(len(self.chances))):
            self._cache.reorder_cache(self._torch.tensor(drafts))
        self._run(self._torch.tensor(subwords)[:, None], self._cache)

    def _run(self, subwords: Any, cache: Any) -> None:
        if self._encoded is None:
            inputs = {"input_ids": subwords, "logits_to_keep": 1}
        else:
            encoded = self._encoded.expand(len(subwords), -1, -1)
            inputs = {"decoder_input_ids": subwords, "encoder_outputs": (encoded,)}
        output = self._network(**inputs, **{self._cache_name: cache}, use_cache=True)
        self._cache: Any = getattr(output, self._cache_name)
        # For each draft, the log probability of each token as the next.
        self.chances: Any = output.logits[:, -1].log_softmax(-1).numpy()


@contextmanager
def on_one_thread() -> Iterator[None]:
    """Sums then round alike whatever the cores, and a forked worker needs no pool of threads."""
    torch = require("torch", "lm")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)
