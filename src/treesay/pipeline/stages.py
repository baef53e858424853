"""A model's stages, loaded, and the way of a batch of skeletons through them: order, then say."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from treesay.errors import ModelError, TreesayError
from treesay.modelfile import Model
from treesay.modelfile.archive import damaged
from treesay.ordering.derivation import Derivation, Engine, ranked_choices, spoken_order
from treesay.pipeline.inventory import Inventory
from treesay.pipeline.placement import merge_orders
from treesay.sentence import Reading
from treesay.trees.skeleton import Skeleton
from treesay.wording import Lexicon, Wording

# Like dependents can swap places to no effect, so more orders are tried than are asked for.
_TRIES_PER_SENTENCE = 8


class Request(NamedTuple):
    """A tree to realise."""

    skeleton: Skeleton
    n_best: int
    # If the row order is to be kept, the rows that have no place in it yet.
    added: frozenset[int] | None


class _Order(NamedTuple):
    derivation: Derivation
    choices: dict[int, int]
    nodes: list[int]
    score: float


class Stages:
    """Holds no state that a call changes. Its pickle is the model, which is then loaded anew."""

    def __init__(self, model: Model, engine: str | None, lexicon: Lexicon | None) -> None:
        self.model = model
        self.engine_name = _choose_engine(model, engine)
        self.lexicon = lexicon
        try:
            self.inventory = Inventory(model.part("inventory"))
            self.engine = _load_engine(model, self.engine_name)
            self.wording = Wording(model.part("wording"), model.parts.get("seq2seq"))
        except (TreesayError, ImportError, MemoryError, OSError):
            raise
        except Exception as error:  # A part's JSON can have any shape.
            what = f"a part cannot be loaded ({type(error).__name__}: {str(error)[:100]})"
            raise damaged(model.file, what) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Stages, (self.model, self.engine_name, self.lexicon)

    def __call__(self, requests: Sequence[Request]) -> list[list[Reading]]:
        """For each request, its distinct readings, the chosen one first."""
        derivations = self._derive(requests)
        orders = [_orders(*pair) for pair in zip(requests, derivations, strict=True)]
        skeletons = [request.skeleton for request in requests]
        best = self._say(skeletons, [next(ranked) for ranked in orders])
        return [
            [first, *self._runners_up(first, ranked, request.n_best - 1)]
            for request, first, ranked in zip(requests, best, orders, strict=True)
        ]

    def _derive(self, requests: Sequence[Request]) -> list[Derivation]:
        open_ = [request for request in requests if _needs_engine(request)]
        n_best = max((request.n_best for request in open_), default=0)
        skeletons = [request.skeleton for request in open_]
        found = iter(self.engine.order(skeletons, 2 * n_best - 1) if open_ else ())
        return [next(found) if _needs_engine(request) else [] for request in requests]

    def _say(self, skeletons: Sequence[Skeleton], orders: Sequence[_Order]) -> list[Reading]:
        phrasings = self.wording.say(skeletons, [order.nodes for order in orders], self.lexicon)
        return [
            Reading(skeleton, *order[:3], phrasing, float(order.score + sum(phrasing.scores)))
            for skeleton, order, phrasing in zip(skeletons, orders, phrasings, strict=True)
        ]

    def _runners_up(self, first: Reading, ranked: Iterator[_Order], count: int) -> list[Reading]:
        if not count:
            return []
        readings = {first.text(): first}
        ranked = islice(ranked, _TRIES_PER_SENTENCE * count)
        while orders := list(islice(ranked, count + 1 - len(readings))):
            for reading in self._say([first.skeleton] * len(orders), orders):
                # The order is chosen before the forms, so likelier forms make no more than a tie.
                capped = reading._replace(score=min(reading.score, first.score))
                readings.setdefault(reading.text(), capped)
        return sorted(list(readings.values())[1:], key=lambda reading: -reading.score)


def _needs_engine(request: Request) -> bool:
    return request.added is None or bool(request.added)


def _orders(request: Request, derivation: Derivation) -> Iterator[_Order]:
    """The orders in which a tree may be spoken, best first."""
    if request.added is None:
        for score, choices in ranked_choices(derivation):
            yield _Order(derivation, choices, spoken_order(derivation, choices), score)
    elif request.added:
        nodes = merge_orders(request.skeleton, request.added, spoken_order(derivation))
        yield _Order([], {}, nodes, 0.0)
    else:
        yield _Order([], {}, request.skeleton.row_order(), 0.0)


def _choose_engine(model: Model, engine: str | None) -> str:
    if not model.engines:
        raise damaged(model.file, "it holds no engine")
    if engine is not None and engine not in model.engines:
        cause = f"the model has no {engine} engine, only {' and '.join(model.engines)}"
        raise ModelError(cause, "use one of those, or train with --engine neural", file=model.file)
    return engine or model.engines[0]


def _load_engine(model: Model, name: str) -> Engine:
    # Each engine's libraries are slow to import.
    if name == "neural":
        from treesay.ordering.neural import NeuralEngine

        return NeuralEngine(model.part("neural"))
    from treesay.ordering.grammar import GrammarEngine

    return GrammarEngine(model.part("grammar"), name)
