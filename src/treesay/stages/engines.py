"""The ordering engines, the best first. To add one, add its line."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from treesay.modelfile import Model, Part
from treesay.stages.derivation import Engine

if TYPE_CHECKING:
    from treesay.stages.wording.stage import Wording


class EngineKind(NamedTuple):
    """The part of a model that an engine needs, and how it is made from that and the wording."""

    part: str
    load: Callable[[Part, "Wording"], Engine]


# Each engine's libraries are slow to import, so none is imported until it is asked for.
def _neural(part: Part) -> Engine:
    from treesay.stages.ordering.neural.engine import NeuralEngine

    return NeuralEngine(part)


def _grammar(part: Part, wholes: bool = False) -> Engine:
    from treesay.stages.ordering.grammar.engine import GrammarEngine

    return GrammarEngine(part, wholes)


def _text2text(part: Part, wording: "Wording") -> Engine:
    from treesay.stages.text2text.engine import Text2TextEngine

    return Text2TextEngine(part, wording)


def _preorder(part: Part, wording: "Wording") -> Engine:
    from treesay.stages.preorder.engine import PreorderEngine

    return PreorderEngine(part, wording)


ENGINES = {
    "neural": EngineKind("neural", lambda part, _: _neural(part)),
    "text2text": EngineKind("text2text", _text2text),
    "preorder": EngineKind("preorder", _preorder),
    "grammar": EngineKind("grammar", lambda part, _: _grammar(part)),
    "grammar-2019": EngineKind("grammar", lambda part, _: _grammar(part, wholes=True)),
}


def engines_of(model: Model) -> list[str]:
    return [name for name, kind in ENGINES.items() if kind.part in model.parts]
