"""The pipeline: check each tree, batch them, order and word each batch, and hand out sentences."""

import math
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args, overload

from treesay.errors import ModelError, TreeError, TreeWarning, check_choice
from treesay.modelfile import open_model
from treesay.pipeline.reranking import WEIGHT, Reranker
from treesay.pipeline.stages import Failure, Outcome, Request, Stages
from treesay.sentence import Sentence, Snapshot
from treesay.trees.reader import AMBIGUOUS
from treesay.trees.skeleton import Skeleton, skeleton_of
from treesay.trees.structure import current_warnings
from treesay.trees.tree import Tree, current, tree_error
from treesay.wording import read_lexicon
from treesay.wording.style import ContractionChoice, QuoteChoice, Style

if TYPE_CHECKING:
    from treesay.checking import Finding
    from treesay.explanation import Explanation

ENGINES = ("neural", "grammar", "grammar-2019")
MAX_N_BEST = 100
# The network takes trees of one size together, so a large batch makes for fewer, fuller calls.
BATCH_WORDS = 13_000


class Pause:
    """Among the trees, a sign that no more are ready, so that those so far should be answered."""


def load(
    path: str | os.PathLike[str] | None = None,
    *,
    engine: str | None = None,
    lexicon: str | os.PathLike[str] | None = None,
    lm: str | os.PathLike[str] | None = None,
    lm_weight: float | None = None,
) -> "Realizer":
    """Load a model file, by default the bundled English one, with its best engine or the one named.

    `lexicon` is a file of the user's own forms, which win over the model's. `lm` is a causal
    language model, by its name on the Hugging Face hub or its folder, that chooses among the best
    sentences; `lm_weight` is how much it counts.
    """
    if engine is not None:
        check_choice("engine", engine, ENGINES)
    if lm_weight is not None and (lm is None or not 0 <= lm_weight < math.inf):
        raise ValueError("lm_weight goes with lm, and must be a number from 0 up")
    forms = None if lexicon is None else read_lexicon(lexicon)
    model, reranker = open_model(path), None
    if lm is not None:
        reranker = Reranker(os.fspath(lm), WEIGHT if lm_weight is None else lm_weight)
    return Realizer(Stages(model, engine, forms, reranker))


class _Options(NamedTuple):
    keep_order: bool
    n_best: int
    strict: bool
    style: Style


# What is known of a tree before it is realised: enough to make its sentence, or why there is none.
_Slot = Snapshot | Exception
_Batch = tuple[list[_Slot], list[Request]]


class Realizer:
    """Turns trees into sentences. Get one from `load`. It is thread-safe, and can be pickled."""

    def __init__(self, stages: Stages) -> None:
        self._stages = stages

    def __repr__(self) -> str:
        return f"<Realizer {self._stages.model.file!r}, engine {self.engine}>"

    @property
    def engine(self) -> str:
        """The name of the engine in use."""
        return self._stages.engine_name

    @property
    def info(self) -> dict[str, Any]:
        """What the model says of itself: its engines, tracks, treebanks, options and dev scores."""
        return self._stages.model.description()

    def realize(
        self,
        tree: Tree,
        *,
        keep_order: bool = False,
        n_best: int = 1,
        strict: bool = False,
        contractions: ContractionChoice = "auto",
        quotes: QuoteChoice | None = None,
    ) -> Sentence:
        """Realise one tree. Raises `TreeError` if it is bad, and under `strict` if it is flawed.

        `keep_order` speaks the words in the order of `tree.words`, but for those added since the
        tree was read, which the engine places. `n_best` above 1 fills `Sentence.alternatives`.
        `contractions` is about optional ones, such as *it's*. Without `quotes`, quotation marks and
        apostrophes are as the lemmas have them.
        """
        (sentence,) = self.realize_all(
            [tree],
            keep_order=keep_order,
            n_best=n_best,
            strict=strict,
            contractions=contractions,
            quotes=quotes,
        )
        return sentence

    @overload
    def realize_all(
        self,
        trees: Iterable[Tree | TreeError],
        *,
        keep_order: bool = ...,
        n_best: int = ...,
        strict: bool = ...,
        contractions: ContractionChoice = ...,
        quotes: QuoteChoice | None = ...,
        jobs: int = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator[Sentence]: ...
    @overload
    def realize_all(
        self,
        trees: Iterable[Tree | TreeError],
        *,
        keep_order: bool = ...,
        n_best: int = ...,
        strict: bool = ...,
        contractions: ContractionChoice = ...,
        quotes: QuoteChoice | None = ...,
        jobs: int = ...,
        errors: Literal["yield"],
    ) -> Iterator[Sentence | TreeError]: ...
    def realize_all(
        self,
        trees: Iterable[Tree | TreeError],
        *,
        keep_order: bool = False,
        n_best: int = 1,
        strict: bool = False,
        contractions: ContractionChoice = "auto",
        quotes: QuoteChoice | None = None,
        jobs: int = 1,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Iterator[Sentence | TreeError]:
        """Realise trees lazily, in batches, in `jobs` processes. Sentences come in input order.

        A bad tree raises its `TreeError` once the sentences before it are out. With
        `errors="yield"` the error comes in the sentence's place, and the run goes on.
        """
        check_choice("errors", errors, ("raise", "yield"))
        if not 1 <= n_best <= MAX_N_BEST or jobs < 1:
            raise ValueError(f"n_best must be from 1 to {MAX_N_BEST}, and jobs at least 1")
        options = _Options(keep_order, n_best, strict, self._style(contractions, quotes))
        slots = self._checked(iter(trees), options, errors == "raise")
        results = _sentences(self._worked(_batches(slots), jobs), strict)
        return _raised(results) if errors == "raise" else results

    def explain(self, subject: Tree | Sentence) -> "Explanation":
        """Show why a tree comes out as it does, or how a sentence of this realizer came about."""
        from treesay.explanation import explain

        sentence = subject if isinstance(subject, Sentence) else self.realize(subject)
        return explain(sentence, self._stages)

    @overload
    def check(
        self,
        trees: Iterable[Tree | TreeError],
        *,
        top: int | None = ...,
        strict: bool = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator["Finding"]: ...
    @overload
    def check(
        self,
        trees: Iterable[Tree | TreeError],
        *,
        top: int | None = ...,
        strict: bool = ...,
        errors: Literal["yield"],
    ) -> Iterator["Finding | TreeError"]: ...
    def check(
        self,
        trees: Iterable[Tree | TreeError],
        *,
        top: int | None = 100,
        strict: bool = False,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Iterator["Finding | TreeError"]:
        """Rank the places where the model disagrees with a treebank, the likeliest error first.

        With `errors="yield"`, the errors of bad trees come before the findings.
        """
        from treesay.checking import check

        return check(self, trees, top=top, strict=strict, errors=errors)

    def _style(self, contractions: ContractionChoice, quotes: QuoteChoice | None) -> Style:
        check_choice("contractions", contractions, get_args(ContractionChoice))
        if quotes is not None:
            check_choice("quotes", quotes, get_args(QuoteChoice))
        if contractions != "auto" and not self._stages.wording.contractor.can_be_steered:
            cause = "the model is of format 1, which cannot be told when to contract"
            raise ModelError(
                cause, "train it again, or leave the option out", file=self._stages.model.file
            )
        return Style(contractions, quotes)

    def _checked(
        self, trees: Iterator[Tree | TreeError | Pause], options: _Options, raising: bool
    ) -> Iterator[tuple[_Slot, Request | None] | Pause]:
        """Take what is needed of each tree at once: the caller may edit it and pass it again."""
        number = 0
        kinds: set[str] = set()
        try:
            for tree in trees:
                if isinstance(tree, Pause):
                    yield tree
                    continue
                number += 1
                try:
                    yield self._check(tree, number, options, kinds)
                except TreeError as error:
                    if raising:
                        raise
                    yield error, None
        except Exception as error:  # It must wait for the sentences before it.
            yield _Fatal(error), None

    def _check(
        self, tree: Tree | TreeError, number: int, options: _Options, kinds: set[str]
    ) -> tuple[Snapshot, Request]:
        if isinstance(tree, TreeError):
            raise tree
        if not isinstance(tree, Tree):
            name = type(tree).__name__
            raise TypeError(
                f"expected a Tree, not {name}; treesay.read and treesay.parse give them"
            )
        tree = current(tree)
        skeleton, deep = skeleton_of(tree), tree.track == "deep"
        if deep:
            _check_deep(tree, skeleton, self._stages.model.tracks)
        inventory = self._stages.deep_inventory if deep else self._stages.inventory
        flaws = current_warnings(tree) + inventory.warnings(tree, skeleton)
        if any(flaw.kind == AMBIGUOUS for flaw in flaws) and self._stages.holds_lemmas(skeleton):
            flaws = [flaw for flaw in flaws if flaw.kind != AMBIGUOUS]
        if flaws and options.strict:
            raise flaws[0]
        kinds.update(warning.kind for warning in tree.warnings)  # The reader has had those.
        _warn_once(flaws, kinds)
        added = _added_rows(tree) if options.keep_order else None
        return Snapshot.of(tree, flaws, number), Request(
            skeleton, options.n_best, added, deep, options.style
        )

    def _worked(
        self, batches: Iterator[_Batch], jobs: int
    ) -> Iterator[tuple[list[_Slot], list[Outcome]]]:
        if jobs == 1 or self._stages.reranker:  # A language model takes every core by itself.
            return ((slots, self._stages(batch) if batch else []) for slots, batch in batches)
        from treesay.pipeline.workers import map_batches

        return map_batches(self._stages, batches, jobs)


class _Fatal(Exception):
    """Carries the error that ends a run."""


def _check_deep(tree: Tree, skeleton: Skeleton, tracks: list[str]) -> None:
    if "deep" not in tracks:
        cause = "this is a deep tree, and the model has no deep track"
        fix = "train it with --deep; if the tree is shallow, say --track shallow"
        raise tree_error(tree, cause, fix)
    if all(node.is_silent for node in skeleton.nodes):
        raise tree_error(tree, "no node has a lemma, so there is nothing to say", "add one")


def _warn_once(flaws: list[TreeWarning], kinds: set[str]) -> None:
    """Pass the first flaw of each kind to Python's `warnings`."""
    for flaw in flaws:
        if flaw.kind not in kinds:
            kinds.add(flaw.kind)
            warnings.warn(flaw, stacklevel=1)


def _added_rows(tree: Tree) -> frozenset[int]:
    """The words added since the tree was read. A tree built in code is in its builder's order."""
    added = frozenset(row for row, word in enumerate(tree.words) if word.line is None)
    return added if len(added) < len(tree.words) else frozenset()


def _batches(checked: Iterator[tuple[_Slot, Request | None] | Pause]) -> Iterator[_Batch]:
    slots: list[_Slot] = []
    requests: list[Request] = []
    words = 0
    for item in checked:
        if not isinstance(item, Pause):
            slot, request = item
            slots.append(slot)
            requests += [request] if request else []
            words += len(request.skeleton) * request.n_best if request else 1
        if words >= BATCH_WORDS or isinstance(item, Pause):
            yield slots, requests
            slots, requests, words = [], [], 0
        if isinstance(item, Pause):
            yield [], []  # This makes the workers hand over all that they have.
    if slots:
        yield slots, requests


def _sentences(
    worked: Iterator[tuple[list[_Slot], list[Outcome]]], strict: bool
) -> Iterator[Sentence | TreeError]:
    kinds: set[str] = set()
    for slots, batch in worked:
        outcomes = iter(batch)
        for slot in slots:
            if isinstance(slot, Snapshot):
                result = _sentence(slot, next(outcomes))
                flaws = result._notes if isinstance(result, Sentence) else []
                _warn_once([] if strict else flaws, kinds)
                yield flaws[0] if flaws and strict else result
            elif isinstance(slot, TreeError):
                yield slot
            else:
                raise slot.args[0]


def _sentence(snapshot: Snapshot, outcome: Outcome) -> Sentence | TreeError:
    if not isinstance(outcome, Failure):
        return Sentence(snapshot, outcome[0], tuple(outcome[1:]))
    cause = f"treesay failed on this tree ({outcome.reason})"
    fix = "fetch the model again; if that does not help, report it, with TREESAY_DEBUG=1 set"
    return TreeError(cause, fix, file=snapshot.file, line=snapshot.line, sent_id=snapshot.sent_id)


def _raised(results: Iterator[Sentence | TreeError]) -> Iterator[Sentence]:
    for result in results:
        if isinstance(result, TreeError):
            raise result
        yield result
