"""Why a tree came out as it did: each head's order and each word's form, with their runners-up."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from treesay.errors import TreesayError
from treesay.explain.drawing import draw
from treesay.explain.forms import explain_forms
from treesay.explain.orders import explain_orders
from treesay.explain.records import FormChoice, OrderChoice
from treesay.sentence import Sentence, inside
from treesay.stages.loading import Stages


@dataclass(frozen=True, repr=False, kw_only=True)
class Explanation:
    """A sentence and how it came about. `str` gives what `treesay explain` prints."""

    sentence: Sentence
    engine: str
    # One for each head, from the root down. There are none if the input's order was kept.
    orders: tuple[OrderChoice, ...]
    # One for each of the sentence's words.
    forms: tuple[FormChoice, ...]

    def __str__(self) -> str:
        return draw(self.sentence, self.engine, self.orders, self.forms)

    def __repr__(self) -> str:
        return f"<Explanation of {self.sentence.text!r}>"

    def to_dict(self) -> dict[str, Any]:
        """The sentence's `jsonl` record with `engine`, `orders` and `forms`, in JSON's types."""
        choices = {"orders": self.orders, "forms": self.forms}
        reasons = json.loads(json.dumps(choices, default=asdict), parse_float=_short)
        return {**json.loads(self.sentence.format("jsonl")), "engine": self.engine, **reasons}


def _short(number: str) -> float:
    # Digits past these vary with the machine.
    return float(f"{float(number):.3g}")


def explain(sentence: Sentence, stages: Stages) -> Explanation:
    """Explain a sentence by its own derivation. Raises `ValueError` if other stages made it."""
    if stages.free:
        raise TreesayError("free decoding has no derivation to explain", "load without free=True")
    _, reading = inside(sentence)
    orders, forms = explain_orders(reading, stages), explain_forms(reading, stages)
    return Explanation(sentence=sentence, engine=stages.engine_name, orders=orders, forms=forms)
