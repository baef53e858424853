"""The work of one request, for each route that takes a body. This runs outside the event loop."""

import json
from collections.abc import Iterator, Mapping

from fastapi import HTTPException

from treesay.errors import TreeError
from treesay.realizer import Realizer
from treesay.sentence import Format, Sentence, error_record, fault_record, format_error
from treesay.server import schemas
from treesay.server.bodies import parse_body, parse_json, tree_record
from treesay.server.changing import changed
from treesay.server.clauses import built
from treesay.server.clients import Client
from treesay.server.limits import bounded
from treesay.server.shelf import Shelf
from treesay.server.states import clause_states
from treesay.trees.tree import Tree

JSON = "application/json"


class Service:
    def __init__(self, paths: Mapping[str, str | None]) -> None:
        self.shelf = Shelf(paths)

    def answer(
        self, verb: str, query: schemas.Options, body: bytes, content_type: str, client: Client
    ) -> tuple[str, str]:
        """What answers a request to realise, to list or to explain, and its media type."""
        options, read = parse_body(body, content_type, query)
        _check_format(verb, options)
        model = self.shelf.named(options.model)
        realizer = model.realizer(options.engine)
        trees = bounded(client.while_waiting(read), verb, options.n_best)
        results = client.while_waiting(_results(realizer, client.while_waiting(trees), options))
        if options.format:
            numbered = enumerate(results, start=1)
            return "".join(_formatted(*pair, options.format) for pair in numbered), "text/plain"
        if verb == "list":
            return json.dumps(list(map(_listed, results))), JSON
        records = [
            _record(verb, realizer, model.info["code"] or "", *pair)
            for pair in zip(trees, results, strict=True)
        ]
        start = json.dumps({"model": model.name, "engine": realizer.engine})[:-1]
        return f'{start}, "sentences": [{",".join(records)}]}}', JSON

    def change(self, body: bytes, content_type: str, client: Client) -> tuple[str, str]:
        edit = parse_json(schemas.WordChange, body)
        return changed(edit, self.shelf.named(edit.model)).model_dump_json(), JSON

    def build(self, body: bytes, content_type: str, client: Client) -> tuple[str, str]:
        parts = parse_json(schemas.ClauseParts, body)
        return built(parts, self.shelf.named(parts.model).load_name).model_dump_json(), JSON


def _check_format(verb: str, options: schemas.Options) -> None:
    if options.format and verb == "explain":
        raise HTTPException(422, "an explanation is only given as JSON. Fix: leave format out.")
    if options.format not in (None, "jsonl") and options.n_best > 1:
        cause = f"the format {options.format} has no room for alternatives"
        raise HTTPException(422, f"{cause}. Fix: leave format or n_best out.")


def _results(
    realizer: Realizer, trees: Iterator[Tree | TreeError], options: schemas.Options
) -> Iterator[Sentence | TreeError]:
    return realizer.realize_all(
        trees,
        keep_order=options.keep_order,
        keep_forms=options.keep_forms,
        n_best=options.n_best,
        strict=options.strict,
        contractions=options.contractions,
        quotes=options.quotes,
        errors="yield",
    )


def _formatted(number: int, result: Sentence | TreeError, format: Format) -> str:
    if isinstance(result, TreeError):
        return format_error(result, format, number)
    return result.format(format)


def _listed(result: Sentence | TreeError) -> dict[str, object]:
    """All that the playground's list shows. Whole records would take a browser long to read."""
    if isinstance(result, TreeError):
        return {"error": fault_record(result)}
    return {"text": result.text, "warnings": len(result.warnings)}


def _record(
    verb: str,
    realizer: Realizer,
    language: str,
    tree: Tree | TreeError,
    result: Sentence | TreeError,
) -> str:
    if isinstance(result, TreeError):
        return json.dumps(error_record(result))
    if verb == "realize" or isinstance(tree, TreeError):
        return result.format("jsonl")
    given = {
        "track": tree.track,
        "tree": tree_record(tree),
        "clauses": clause_states(result, language),
    }
    return json.dumps(realizer.explain(result).to_dict() | given)
