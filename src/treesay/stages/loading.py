"""A model's stages, loaded."""

import copy
import math
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from treesay.errors import ModelError, TreesayError, TreeWarning, check_choice, shorten
from treesay.grammar.families import grammar_of
from treesay.language import language_of
from treesay.modelfile import Model, open_model
from treesay.modelfile.archive import damaged
from treesay.morphology.lexicon import Lexicon, read_lexicon
from treesay.stages.built import Builder
from treesay.stages.completion.learnt import Completer
from treesay.stages.completion.stage import Completing
from treesay.stages.doubt import Doubting
from treesay.stages.engines import ENGINES, engines_of
from treesay.stages.hypotheses import Stage
from treesay.stages.inventory import Inventory
from treesay.stages.ordering.grammar.patterns import Patterns
from treesay.stages.ordering.stage import Ordering
from treesay.stages.rescoring.stage import WEIGHT, Reranker
from treesay.stages.wording.lexicon_doubts import LexiconDoubts
from treesay.stages.wording.stage import Wording

Name = str | os.PathLike[str]


class Stages:
    """Holds no state that a call changes. Its pickle is the model, which is then loaded anew."""

    def __init__(
        self,
        model: Model,
        engine: str | None = None,
        lexicon: Lexicon | None = None,
        reranker: Reranker | None = None,
        free: bool = False,
    ) -> None:
        self.model = model
        self.engine_name = _choose_engine(model, engine)
        self.lexicon, self.reranker = lexicon, reranker
        kind = ENGINES[self.engine_name]
        with _loading(model):
            self.language = language = language_of(model.part("language").json("tables"))
            self._pronouns = [p.form("Nom") for p in grammar_of(language.name).pronouns.all]
            self.inventory = Inventory(model.part("inventory"), self._pronouns)
            self.word = Wording(
                model.part("wording"), language, lexicon, model.parts.get("seq2seq")
            )
            self.builder = Builder(language, self.word)
            self.complete = Completing(lambda: self._completer, language)
            self.lexicon_doubts = LexiconDoubts(lexicon, self.word.vocabulary) if lexicon else None
            self.engine = kind.load(model.part(kind.part), self.word)
            self.order = Ordering(self.engine, language)
            self.doubt = Doubting(self.inventory.arcs)
            self.free = _free_writing(self) if free else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Stages, (self.model, self.engine_name, self.lexicon, self.reranker, bool(self.free))

    @property
    def idle_lexicon_lines(self) -> list[TreeWarning]:
        return self.lexicon_doubts.warnings if self.lexicon_doubts else []

    @cached_property
    def _completer(self) -> Completer:
        with _loading(self.model):
            return Completer(self.model.part("completion"))

    @cached_property
    def deep_inventory(self) -> Inventory:
        with _loading(self.model):
            return Inventory(self.model.part("completion"), self._pronouns)

    @cached_property
    def patterns(self) -> Patterns:
        """The treebank's counted patterns, which explain any engine's choices."""
        with _loading(self.model):
            return getattr(self.engine, "patterns", None) or Patterns(self.model.part("grammar"))


def load_stages(
    path: Name | None = None,
    engine: str | None = None,
    lexicon: Name | None = None,
    lm: Name | None = None,
    lm_weight: float | None = None,
    free: bool = False,
) -> Stages:
    """The stages for the arguments of `treesay.load`."""
    if engine is not None:
        check_choice("engine", engine, tuple(ENGINES))
    if lm_weight is not None and (lm is None or not 0 <= lm_weight < math.inf):
        raise ValueError("lm_weight goes with lm, and must be a number from 0 up")
    forms = None if lexicon is None else read_lexicon(lexicon)
    model, reranker = open_model(path), None
    if lm is not None:
        reranker = Reranker(os.fspath(lm), WEIGHT if lm_weight is None else lm_weight)
    stages = Stages(model, engine, forms, reranker, free)
    for warning in stages.idle_lexicon_lines:
        warnings.warn(warning, stacklevel=3)
    return stages


def description_of(model: Model) -> dict[str, Any]:
    """What a model says of itself."""
    return copy.deepcopy(model.info) | {"engines": engines_of(model), "tracks": model.tracks}


@contextmanager
def _loading(model: Model) -> Iterator[None]:
    try:
        yield
    except (TreesayError, ImportError, MemoryError, OSError):
        raise
    except Exception as error:  # A part's JSON can have any shape.
        what = f"a part cannot be loaded ({type(error).__name__}: {shorten(str(error), 100)})"
        raise damaged(model.file, what) from error


def _free_writing(stages: Stages) -> Stage:
    from treesay.stages.preorder.engine import FreeTranslation, PreorderEngine
    from treesay.stages.text2text.engine import Text2TextEngine
    from treesay.stages.text2text.free import FreeWriting

    if not isinstance(engine := stages.engine, Text2TextEngine | PreorderEngine):
        cause = "only the text2text and preorder engines decode freely"
        raise ModelError(cause, "use a model that was trained with one", file=stages.model.file)
    if stages.lexicon is not None:
        raise TreesayError("free decoding cannot be held to a lexicon", "leave one of them out")
    if isinstance(engine, PreorderEngine):
        return FreeTranslation(engine, stages.complete, stages.word)
    return FreeWriting(stages.model, stages.language, engine)


def _choose_engine(model: Model, engine: str | None) -> str:
    if not (engines := engines_of(model)):
        raise damaged(model.file, "it holds no engine")
    if engine is not None and engine not in engines:
        cause = f"the model has no {engine} engine, only {' and '.join(engines)}"
        fix = f"use one of those, or train with --engine {ENGINES[engine].part}"
        raise ModelError(cause, fix, file=model.file)
    return engine or engines[0]
