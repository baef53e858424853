"""The loaded models, and the work of one request. This runs outside the event loop."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import HTTPException

from treesay.errors import ModelError, TreeError, TreesayError, shorten
from treesay.modelfile import open_model
from treesay.realizer import Realizer
from treesay.sentence import Sentence, error_record
from treesay.server.bodies import parse_body, tree_record
from treesay.server.limits import bounded
from treesay.server.schemas import Options
from treesay.stages.engines import engines_of
from treesay.stages.loading import Stages
from treesay.trees.tree import Tree, phrase


class Service:
    """Every engine of every model, by the model's name. No request can load another."""

    def __init__(self, paths: Mapping[str, str | None]) -> None:
        self._realizers = {name: _engines(path) for name, path in paths.items()}

    def models(self) -> list[dict[str, Any]]:
        return [{"name": name, **self._realizer(name, None).info} for name in self._realizers]

    def answer(self, verb: str, body: bytes, content_type: str, query: Options) -> bytes:
        """The JSON that answers a request to realise or to explain."""
        options, read = parse_body(body, content_type, query)
        name = next(iter(self._realizers)) if options.model is None else options.model
        realizer = self._realizer(name, options.engine)
        try:
            trees = bounded(read, verb, options.n_best)
            results = realizer.realize_all(
                trees,
                keep_order=options.keep_order,
                keep_forms=options.keep_forms,
                n_best=options.n_best,
                strict=options.strict,
                contractions=options.contractions,
                quotes=options.quotes,
                errors="yield",
            )
        except TreesayError as error:
            raise HTTPException(422, str(error)) from None
        records = [_record(verb, realizer, *pair) for pair in zip(trees, results, strict=True)]
        start = json.dumps({"model": name, "engine": realizer.engine})[:-1]
        return f'{start}, "sentences": [{",".join(records)}]}}'.encode(errors="backslashreplace")

    def _realizer(self, name: str, engine: str | None) -> Realizer:
        if name not in self._realizers:
            fix = f"name one of {', '.join(self._realizers)}"
            raise HTTPException(404, f"no model named {shorten(name)} is loaded. Fix: {fix}.")
        engines = self._realizers[name]
        if engine is not None and engine not in engines:
            fix = f"name one of {', '.join(engines)}"
            raise HTTPException(422, f"the model has no {engine} engine. Fix: {fix}.")
        return engines[engine or next(iter(engines))]


def _engines(path: str | None) -> dict[str, Realizer]:
    model = open_model(path)
    realizers = {}
    for engine in engines_of(model) or [""]:  # `Stages` refuses a model without any.
        stages = Stages(model, engine)
        realizers[stages.engine_name] = realizer = Realizer(stages)
        # Any compiling is over before the first request comes.
        tree = phrase("1", "NUM", dep=phrase("2", "NUM"))
        if isinstance(result := next(realizer.realize_all([tree], errors="yield")), TreeError):
            raise ModelError(result.cause, result.fix, file=model.file)
    return realizers


def _record(
    verb: str, realizer: Realizer, tree: Tree | TreeError, result: Sentence | TreeError
) -> str:
    if isinstance(result, TreeError):
        return json.dumps(error_record(result))
    if verb == "realize" or isinstance(tree, TreeError):
        return result.format("jsonl")
    given = {"track": tree.track, "tree": tree_record(tree)}
    return json.dumps(realizer.explain(result).to_dict() | given)
