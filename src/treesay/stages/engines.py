"""The ordering engines, the best first. To add one, add its line."""

from collections.abc import Callable
from typing import NamedTuple

from treesay.batch.derivation import Engine
from treesay.modelfile import Model, Part


class EngineKind(NamedTuple):
    """The part of a model that an engine needs, and how it is made from that."""

    part: str
    load: Callable[[Part], Engine]


# Each engine's libraries are slow to import, so none is imported until it is asked for.
def _neural(part: Part) -> Engine:
    from treesay.stages.ordering.neural.engine import NeuralEngine

    return NeuralEngine(part)


def _grammar(part: Part, wholes: bool = False) -> Engine:
    from treesay.stages.ordering.grammar.engine import GrammarEngine

    return GrammarEngine(part, wholes)


ENGINES = {
    "neural": EngineKind("neural", _neural),
    "grammar": EngineKind("grammar", _grammar),
    "grammar-2019": EngineKind("grammar", lambda part: _grammar(part, wholes=True)),
}


def engines_of(model: Model) -> list[str]:
    return [name for name, kind in ENGINES.items() if kind.part in model.parts]
