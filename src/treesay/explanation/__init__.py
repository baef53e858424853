"""Why a tree came out as it did: each head's order and each word's form, with their runners-up."""

from treesay.explanation.forms import explain_forms
from treesay.explanation.orders import explain_orders
from treesay.explanation.records import Explanation
from treesay.pipeline.stages import Stages
from treesay.sentence import Sentence

__all__ = ["Explanation", "explain"]


def explain(sentence: Sentence, stages: Stages) -> Explanation:
    """Explain a sentence by its own derivation. Raises `ValueError` if other stages made it."""
    return Explanation(
        sentence=sentence,
        engine=stages.engine_name,
        orders=explain_orders(sentence._reading, stages),
        forms=explain_forms(sentence._reading, stages),
    )
