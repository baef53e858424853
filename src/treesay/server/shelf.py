"""The models that a server offers, by name. No request can load another."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from fastapi import HTTPException

from treesay.errors import ModelError, TreeError, shorten
from treesay.grammar.phrases.words import languages
from treesay.language import folder_of
from treesay.modelfile import Model, open_model
from treesay.ready import model_path
from treesay.realizer import Realizer
from treesay.stages.loading import Stages, description_of
from treesay.trees.tree import phrase


class ServedModel:
    """A ready model loads each engine on first use. A user's file shows its faults at once."""

    def __init__(self, name: str, path: str | None) -> None:
        self.name, self._path = name, model_path(path)
        self._is_ready = self._path != path
        # What its owner would pass to `treesay.load`. Clients are not told the folder.
        self.load_name = (Path(self._path).parent if self._is_ready else Path(self._path)).name
        self._realizers: dict[str, Realizer] = {}
        self._loading = Lock()
        if not self._is_ready:
            for engine in self.info["engines"] or [None]:  # `Stages` refuses a model without any.
                self.realizer(engine)

    @cached_property
    def info(self) -> dict[str, Any]:
        """What the model says of itself, and its language's `code` if treesay knows it."""
        model = open_model(self._path)
        folder = Path(self._path).parent if self._is_ready else _folder_for(model)
        code = folder.name if folder else None
        return description_of(model) | {"code": code, "builder": code in languages()}

    def realizer(self, engine: str | None = None) -> Realizer:
        engines = self.info["engines"]
        if engine is not None and engine not in engines:
            fix = f"name one of {', '.join(engines)}"
            raise HTTPException(422, f"the model has no {engine} engine. Fix: {fix}.")
        engine = engine or next(iter(engines), "")
        if engine not in self._realizers:
            with self._loading:
                if engine not in self._realizers:
                    self._realizers[engine] = self._load(engine)
        return self._realizers[engine]

    @cached_property
    def _model(self) -> Model:
        return open_model(self._path)

    def _load(self, engine: str) -> Realizer:
        realizer = Realizer(Stages(self._model, engine))
        # The network is loaded, and any fault known, before the realizer is used.
        tree = phrase("1", "NUM", dep=phrase("2", "NUM"))
        if isinstance(result := next(realizer.realize_all([tree], errors="yield")), TreeError):
            raise ModelError(result.cause, result.fix, file=self._model.file)
        return realizer


def _folder_for(model: Model) -> Path | None:
    """A model that was not told its language may still have been given that language's tables."""
    tables = model.part("language").json("tables")
    return folder_of(model.info.get("language") or tables.get("name", ""))


class Shelf:
    def __init__(self, paths: Mapping[str, str | None]) -> None:
        self._models = {name: ServedModel(name, path) for name, path in paths.items()}

    def descriptions(self) -> list[dict[str, Any]]:
        return [{"name": name, **model.info} for name, model in self._models.items()]

    def named(self, name: str | None) -> ServedModel:
        """A model, by default the first."""
        if name is None:
            return next(iter(self._models.values()))
        if name not in self._models:
            fix = f"name one of {', '.join(self._models)}"
            raise HTTPException(404, f"no model named {shorten(name)} is served. Fix: {fix}.")
        return self._models[name]
