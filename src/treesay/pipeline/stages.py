"""A model's stages, loaded, and the way of a batch of skeletons through them: order, then say."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from treesay.errors import ModelError, TreesayError, debugging, shorten
from treesay.modelfile import Model
from treesay.modelfile.archive import damaged
from treesay.ordering.derivation import Derivation, Engine, ranked_choices, spoken_order
from treesay.pipeline.inventory import Inventory
from treesay.pipeline.placement import merge_orders
from treesay.sentence import Reading
from treesay.trees.skeleton import Skeleton
from treesay.wording import Lexicon, Phrasing, Wording

if TYPE_CHECKING:
    from treesay.ordering.grammar.patterns import Patterns

# Like dependents can swap places to no effect, so more orders are tried than are asked for.
_TRIES_PER_SENTENCE = 8


class Request(NamedTuple):
    """A tree to realise."""

    skeleton: Skeleton
    n_best: int
    # If the row order is to be kept, the rows that have no place in it yet.
    added: frozenset[int] | None


class Failure(NamedTuple):
    """What went wrong inside a stage, through a bug or a model that is unsound."""

    reason: str


Outcome = list[Reading] | Failure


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
        with _loading(model):
            self.inventory = Inventory(model.part("inventory"))
            self.engine = _load_engine(model, self.engine_name)
            self.wording = Wording(model.part("wording"), model.parts.get("seq2seq"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Stages, (self.model, self.engine_name, self.lexicon)

    @cached_property
    def patterns(self) -> "Patterns":
        """The treebank's counted patterns, which explain any engine's choices."""
        from treesay.ordering.grammar.patterns import Patterns

        with _loading(self.model):
            return getattr(self.engine, "patterns", None) or Patterns(self.model.part("grammar"))

    def __call__(self, requests: Sequence[Request]) -> list[Outcome]:
        """For each request, its distinct readings, the chosen one first."""
        try:
            return list(self._realize(requests))
        except (TreesayError, MemoryError):
            raise
        except Exception as error:
            if debugging():
                raise
            if len(requests) == 1:
                return [Failure(f"{type(error).__name__}: {shorten(str(error), 100)}")]
        # Not even a bug may cost more than the tree that brings it out.
        return [outcome for request in requests for outcome in self([request])]

    def holds_lemmas(self, skeleton: Skeleton) -> bool:
        """Whether words that might have been forms are safely taken for lemmas.

        They are if the treebank inflects one of them as its tags ask, or if none would change.
        """
        (outcome,) = self([Request(skeleton, 1, frozenset())])
        if isinstance(outcome, Failure):
            return False
        phrasing = outcome[0].phrasing
        words = zip(skeleton.nodes, phrasing.forms, phrasing.origins, strict=True)
        changed = {origin for node, form, origin in words if form.lower() != node.lemma.lower()}
        return not changed or "seen" in changed

    def _realize(self, requests: Sequence[Request]) -> Iterator[list[Reading]]:
        derivations = self._derive(requests)
        searches = [_Search(*pair) for pair in zip(requests, derivations, strict=True)]
        open_ = searches
        # Each round words, in one batch, as many further orders as each tree still lacks.
        while wanted := [(search, order) for search in open_ for order in search.next_orders()]:
            skeletons = [search.skeleton for search, _ in wanted]
            orders = [order.nodes for _, order in wanted]
            phrasings = self.wording.say(skeletons, orders, self.lexicon)
            for (search, order), phrasing in zip(wanted, phrasings, strict=True):
                search.add(order, phrasing)
            open_ = [search for search in open_ if search.lacking]
        return (search.readings() for search in searches)

    def _derive(self, requests: Sequence[Request]) -> list[Derivation]:
        open_ = [request for request in requests if _needs_engine(request)]
        n_best = max((request.n_best for request in open_), default=0)
        skeletons = [request.skeleton for request in open_]
        found = iter(self.engine.order(skeletons, 2 * n_best - 1) if open_ else ())
        return [next(found) if _needs_engine(request) else [] for request in requests]


class _Search:
    """The search for one tree's best sentences, no two of which have the same text."""

    def __init__(self, request: Request, derivation: Derivation) -> None:
        self.skeleton = request.skeleton
        self.lacking = request.n_best
        tries = 1 + _TRIES_PER_SENTENCE * (request.n_best - 1)
        self._orders = islice(_orders(request, derivation), tries)
        self._found: dict[str, Reading] = {}

    def next_orders(self) -> Iterator[_Order]:
        return islice(self._orders, self.lacking)

    def add(self, order: _Order, phrasing: Phrasing) -> None:
        score = float(order.score + sum(phrasing.scores))
        reading = Reading(self.skeleton, *order[:3], phrasing, score)
        if self._found.setdefault(reading.text(), reading) is reading:
            self.lacking -= 1

    def readings(self) -> list[Reading]:
        first, *others = self._found.values()
        # The order is chosen before the forms, so likelier forms make no more than a tie.
        capped = [other._replace(score=min(other.score, first.score)) for other in others]
        return [first, *sorted(capped, key=lambda reading: -reading.score)]


@contextmanager
def _loading(model: Model) -> Iterator[None]:
    try:
        yield
    except (TreesayError, ImportError, MemoryError, OSError):
        raise
    except Exception as error:  # A part's JSON can have any shape.
        what = f"a part cannot be loaded ({type(error).__name__}: {shorten(str(error), 100)})"
        raise damaged(model.file, what) from error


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
