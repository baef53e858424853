"""A model's stages, loaded, and the way of a batch through them: complete, order, say, rerank."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from treesay.errors import ModelError, TreesayError, debugging, shorten
from treesay.garbage import collector_paused
from treesay.language import Language
from treesay.modelfile import Model
from treesay.modelfile.archive import damaged
from treesay.ordering.derivation import Decision, Engine
from treesay.ordering.proofreading import OPTIONS, Proofreader
from treesay.pipeline.inventory import Inventory
from treesay.pipeline.reranking import CANDIDATES, REACH, Reranker
from treesay.pipeline.search import Draft, Search, ranked, run_searches
from treesay.sentence import Reading
from treesay.trees.skeleton import Skeleton
from treesay.wording import Lexicon, Wording
from treesay.wording.style import DEFAULT_STYLE, Style

if TYPE_CHECKING:
    from treesay.completion import Completer, Completion
    from treesay.ordering.grammar.patterns import Patterns


class Request(NamedTuple):
    """A tree to realise."""

    skeleton: Skeleton
    n_best: int
    # If the row order is to be kept, the rows that have no place in it yet.
    unplaced: frozenset[int] | None
    deep: bool = False
    # The same for all requests of a batch.
    style: Style = DEFAULT_STYLE


class Failure(NamedTuple):
    """What went wrong inside a stage, through a bug or a model that is unsound."""

    reason: str


Outcome = list[Reading] | Failure


class Stages:
    """Holds no state that a call changes. Its pickle is the model, which is then loaded anew."""

    def __init__(
        self,
        model: Model,
        engine: str | None = None,
        lexicon: Lexicon | None = None,
        reranker: Reranker | None = None,
    ) -> None:
        self.model = model
        self.engine_name = _choose_engine(model, engine)
        self.lexicon, self.reranker = lexicon, reranker
        with _loading(model):
            self.inventory = Inventory(model.part("inventory"))
            self.engine = _load_engine(model, self.engine_name)
            self.language = Language(model.part("language").json("tables"))
            self.wording = Wording(model.part("wording"), self.language, model.parts.get("seq2seq"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Stages, (self.model, self.engine_name, self.lexicon, self.reranker)

    @cached_property
    def completer(self) -> "Completer":
        from treesay.completion import Completer

        with _loading(self.model):
            return Completer(self.model.part("completion"))

    @cached_property
    def deep_inventory(self) -> Inventory:
        with _loading(self.model):
            return Inventory(self.model.part("completion"))

    @cached_property
    def patterns(self) -> "Patterns":
        """The treebank's counted patterns, which explain any engine's choices."""
        from treesay.ordering.grammar.patterns import Patterns

        with _loading(self.model):
            return getattr(self.engine, "patterns", None) or Patterns(self.model.part("grammar"))

    def __call__(self, requests: Sequence[Request]) -> list[Outcome]:
        """For each request, its distinct readings, the chosen one first."""
        try:
            with collector_paused():
                return [*self._realize(requests)]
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

    def _realize(self, requests: Sequence[Request]) -> list[list[Reading]]:
        if self.reranker is None:
            return self._search(requests)
        # The language model sees the same candidates however many sentences are asked for.
        pools = self._search([request._replace(n_best=CANDIDATES) for request in requests], REACH)
        further = iter(self._search([request for request in requests if request.n_best > 1]))
        results = []
        for request, pool in zip(requests, pools, strict=True):
            first, *others = self.reranker.rerank(pool)
            if request.n_best > 1:
                texts = {reading.text() for reading in pool}
                others += [reading for reading in next(further) if reading.text() not in texts]
            results.append(ranked(first, others, request.n_best))
        return results

    def _search(self, requests: Sequence[Request], reach: float = math.inf) -> list[list[Reading]]:
        style = requests[0].style if requests else DEFAULT_STYLE
        proofreader = Proofreader(self.language, style.contractions == "never")
        drafts = self._drafts(requests, reach)
        self._mend([own[0] for own in drafts if own[0].derivation], proofreader)
        pairs = zip(requests, drafts, strict=True)
        searches = [Search(own, request.n_best, proofreader, reach) for request, own in pairs]
        run_searches(searches, self.wording, self.lexicon, style)
        return [search.readings() for search in searches]

    def _mend(self, drafts: Sequence[Draft], proofreader: Proofreader) -> None:
        """Where the best order has a fault, look for a better one among more options."""
        faulty = [draft for draft in drafts if proofreader.faults(*draft[:2], {})]
        wider = self.engine.order([draft.skeleton for draft in faulty], OPTIONS) if faulty else []
        for (skeleton, derivation, _, _, mended), more in zip(faulty, wider, strict=True):
            changes = proofreader.mend(skeleton, more)
            for place, (head, options) in enumerate(derivation):
                if change := changes.get(head):
                    orders = [option.order for option in options]
                    if change.order not in orders:
                        derivation[place] = Decision(head, (*options, change))
                    mended[head] = [*orders, change.order].index(change.order)

    def _drafts(self, requests: Sequence[Request], reach: float) -> list[list[Draft]]:
        """Each request's shallow trees, derived: itself, or its best completions."""
        n_best = max((request.n_best for request in requests), default=1)
        deep = [request.skeleton for request in requests if request.deep]
        completions = iter(self.completer.complete(deep, n_best) if deep else ())
        drafts = [
            _completed(request, next(completions), reach)
            if request.deep
            else [Draft(request.skeleton, [], 0.0, request.unplaced, {})]
            for request in requests
        ]
        open_ = [draft for own in drafts for draft in own if draft.unplaced != frozenset()]
        skeletons = [draft.skeleton for draft in open_]
        derivations = self.engine.order(skeletons, 2 * n_best - 1) if open_ else []
        for draft, derivation in zip(open_, derivations, strict=True):
            draft.derivation.extend(derivation)
        return drafts


def _completed(request: Request, completions: "list[Completion]", reach: float) -> list[Draft]:
    drafts = []
    for skeleton, score in completions[: request.n_best]:
        unplaced = request.unplaced
        if unplaced is not None:
            unplaced |= {row for row in skeleton.rows if row >= len(request.skeleton)}
            unplaced = unplaced if not unplaced.issuperset(skeleton.rows) else None
        if score > completions[0].score - reach:
            drafts.append(Draft(skeleton, [], score, unplaced, {}))
    return drafts


@contextmanager
def _loading(model: Model) -> Iterator[None]:
    try:
        yield
    except (TreesayError, ImportError, MemoryError, OSError):
        raise
    except Exception as error:  # A part's JSON can have any shape.
        what = f"a part cannot be loaded ({type(error).__name__}: {shorten(str(error), 100)})"
        raise damaged(model.file, what) from error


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
