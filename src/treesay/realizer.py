"""The public object: options in, sentences out."""

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeVar, get_args, overload

from treesay.check.findings import Finding
from treesay.check.treebank import check
from treesay.errors import TreeError, check_choice
from treesay.explain.explanation import Explanation, explain
from treesay.formats.objects import Parsed, only_tree, unpacked
from treesay.intake import Wishes, order_for
from treesay.likelihood import Likelihood, likelihoods
from treesay.pairs.making import Harvest, PairMaker
from treesay.pairs.pair import Pair, violations_of
from treesay.sentence import Sentence
from treesay.stages.loading import Stages, description_of, load_stages
from treesay.stages.style import ContractionChoice, QuoteChoice, Style
from treesay.streaming import MAX_N_BEST, realize_stream
from treesay.trees.tree import Tree

_Result = TypeVar("_Result", Sentence, Likelihood, Harvest)


def load(
    path: str | os.PathLike[str] | None = None,
    *,
    engine: str | None = None,
    lexicon: str | os.PathLike[str] | None = None,
    lm: str | os.PathLike[str] | None = None,
    lm_weight: float | None = None,
    free: bool = False,
) -> "Realizer":
    """Load a model, by default the ready English one, with its best engine or the one named.

    `path` is a model file, or else one of the codes that `list_languages` gives.
    `lexicon` is a file of the user's own forms, which win over the model's. `lm` is a causal
    language model, by its name on the Hugging Face hub or its folder, that chooses among the best
    sentences; `lm_weight` is how much it counts. `free` lifts the constraints of the text2text
    or the preorder engine, so that it may disobey the tree.
    """
    return Realizer(load_stages(path, engine, lexicon, lm, lm_weight, free))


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
        return description_of(self._stages.model)

    def realize(
        self,
        tree: Tree | Parsed,
        *,
        keep_order: bool = False,
        keep_forms: bool = False,
        n_best: int = 1,
        strict: bool = False,
        contractions: ContractionChoice = "auto",
        quotes: QuoteChoice | None = None,
        order: "str | Realizer | None" = None,
        seed: int = 0,
    ) -> Sentence:
        """Realise one tree. Raises `TreeError` if it is bad, and under `strict` if it is flawed.

        What `trees_from` takes will do for a tree, if it holds one sentence.
        `keep_order` speaks the words in the order of `tree.words`, but for those added since the
        tree was read, which the engine places. `keep_forms` keeps the form, spacing and multiword
        token of each word that was not edited. `n_best` above 1 fills `Sentence.alternatives`.
        `contractions` is about optional ones, such as *it's*. Without `quotes`, quotation marks and
        apostrophes are as the lemmas have them.
        `order` is another word order than the language's: rules such as `"SOV"`, `"head-final"`,
        `"amod=after"` or `"random"` (with `seed`), or the `Realizer` whose order is to be borrowed.
        """
        (sentence,) = self.realize_all(
            [only_tree(tree)],
            keep_order=keep_order,
            keep_forms=keep_forms,
            n_best=n_best,
            strict=strict,
            contractions=contractions,
            quotes=quotes,
            order=order,
            seed=seed,
        )
        return sentence

    @overload
    def realize_all(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        keep_order: bool = ...,
        keep_forms: bool = ...,
        n_best: int = ...,
        strict: bool = ...,
        contractions: ContractionChoice = ...,
        quotes: QuoteChoice | None = ...,
        order: "str | Realizer | None" = ...,
        seed: int = ...,
        jobs: int = ...,
        cluster: str | None = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator[Sentence]: ...
    @overload
    def realize_all(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        keep_order: bool = ...,
        keep_forms: bool = ...,
        n_best: int = ...,
        strict: bool = ...,
        contractions: ContractionChoice = ...,
        quotes: QuoteChoice | None = ...,
        order: "str | Realizer | None" = ...,
        seed: int = ...,
        jobs: int = ...,
        cluster: str | None = ...,
        errors: Literal["yield"],
    ) -> Iterator[Sentence | TreeError]: ...
    def realize_all(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        keep_order: bool = False,
        keep_forms: bool = False,
        n_best: int = 1,
        strict: bool = False,
        contractions: ContractionChoice = "auto",
        quotes: QuoteChoice | None = None,
        order: "str | Realizer | None" = None,
        seed: int = 0,
        jobs: int = 1,
        cluster: str | None = None,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Iterator[Sentence | TreeError]:
        """Realise trees lazily, in batches, in `jobs` processes. Sentences come in input order.

        A bad tree raises its `TreeError` once the sentences before it are out. With
        `errors="yield"` the error comes in the sentence's place, and the run goes on.
        `cluster` is the address of a Dask scheduler, or `"local"` for a new one of `jobs` workers.
        """
        check_choice("errors", errors, ("raise", "yield"))
        if not 1 <= n_best <= MAX_N_BEST or jobs < 1:
            raise ValueError(f"n_best must be from 1 to {MAX_N_BEST}, and jobs at least 1")
        check_choice("contractions", contractions, get_args(ContractionChoice))
        if quotes is not None:
            check_choice("quotes", quotes, get_args(QuoteChoice))
        style = Style(contractions, quotes)
        other = order_for(
            self._stages, order._stages if isinstance(order, Realizer) else order, seed
        )
        wishes = Wishes(keep_order, n_best, strict, style, errors == "raise", keep_forms, other)
        told: set[str] = set()
        results = realize_stream(
            self._stages, _noting(unpacked(trees), told), wishes, jobs, cluster
        )
        return _reported(results, told, wishes.raising)

    def likelihood(self, tree: Tree | Parsed, *, strict: bool = False) -> Likelihood:
        """The log probability of a tree's sentence as written: of its row order and its forms."""
        (result,) = self.likelihoods([only_tree(tree)], strict=strict)
        return result

    @overload
    def likelihoods(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        strict: bool = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator[Likelihood]: ...
    @overload
    def likelihoods(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        strict: bool = ...,
        errors: Literal["yield"],
    ) -> Iterator[Likelihood | TreeError]: ...
    def likelihoods(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        strict: bool = False,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Iterator[Likelihood | TreeError]:
        """The same for many trees, lazily and in batches. `errors` is as for `realize_all`."""
        check_choice("errors", errors, ("raise", "yield"))
        told: set[str] = set()
        results = likelihoods(self._stages, _noting(unpacked(trees), told), strict)
        return _reported(results, told, errors == "raise")

    @overload
    def pairs(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        violate: str | Iterable[str] | None = ...,
        *,
        unattested: bool = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator[Pair]: ...
    @overload
    def pairs(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        violate: str | Iterable[str] | None = ...,
        *,
        unattested: bool = ...,
        errors: Literal["yield"],
    ) -> Iterator[Pair | TreeError]: ...
    def pairs(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        violate: str | Iterable[str] | None = None,
        *,
        unattested: bool = False,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Iterator[Pair | TreeError]:
        """Minimal pairs: each sentence as written, and with one word that does not agree.

        `violate` names the ties to break, such as `"subject-verb:Number"`; by default, all.
        `unattested` also takes forms that the model can only guess.
        """
        check_choice("errors", errors, ("raise", "yield"))
        told: set[str] = set()
        maker = PairMaker(self._stages, violations_of(violate), unattested)
        harvests = _reported(
            maker.harvests(_noting(unpacked(trees), told)), told, errors == "raise"
        )
        return (
            pair for one in harvests for pair in (one.pairs if isinstance(one, Harvest) else [one])
        )

    def explain(self, subject: Tree | Sentence | Parsed) -> Explanation:
        """Show why a tree comes out as it does, or how a sentence of this realizer came about."""
        sentence = subject if isinstance(subject, Sentence) else self.realize(subject)
        return explain(sentence, self._stages)

    @overload
    def check(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        top: int | None = ...,
        kind: str | Iterable[str] | None = ...,
        strict: bool = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator[Finding]: ...
    @overload
    def check(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        top: int | None = ...,
        kind: str | Iterable[str] | None = ...,
        strict: bool = ...,
        errors: Literal["yield"],
    ) -> Iterator[Finding | TreeError]: ...
    def check(
        self,
        trees: Iterable[Tree | TreeError] | Parsed,
        *,
        top: int | None = 100,
        kind: str | Iterable[str] | None = None,
        strict: bool = False,
        errors: Literal["raise", "yield"] = "raise",
    ) -> Iterator[Finding | TreeError]:
        """Rank the places where the model disagrees with a treebank, the likeliest error first.

        `kind` keeps one or more of `agreement`, `features`, `relation`, `form` and `order`.
        With `errors="yield"`, the errors of bad trees come before the findings.
        """
        return check(
            self._stages, unpacked(trees), top=top, kind=kind, strict=strict, errors=errors
        )


def _noting(trees: Iterator[Tree | TreeError], told: set[str]) -> Iterator[Tree | TreeError]:
    """The reader has passed a tree's own flaws to Python's `warnings` already."""
    for tree in trees:
        if isinstance(tree, Tree):
            told.update(flaw.kind for flaw in tree.warnings)
        yield tree


def _reported(
    results: Iterator[_Result | TreeError], told: set[str], raising: bool
) -> Iterator[_Result | TreeError]:
    for result in results:
        if not isinstance(result, TreeError):
            for flaw in result.warnings:
                if flaw.kind not in told:
                    told.add(flaw.kind)
                    warnings.warn(flaw, stacklevel=1)
        elif raising:
            raise result
        yield result
