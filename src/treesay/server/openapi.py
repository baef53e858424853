"""The parts of the OpenAPI description that FastAPI cannot infer, and a page that shows it all."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

from treesay.reports import Table, heading, page
from treesay.server import limits
from treesay.server.schemas import JsonBatch, Refusal

_SCHEMAS = "#/components/schemas/"
_WORDS = [
    {"lemma": "otter", "upos": "NOUN", "feats": "Number=Plur", "head": 2, "relation": "nsubj"},
    {"lemma": "swim", "upos": "VERB", "feats": "Tense=Pres|VerbForm=Fin", "head": 0},
]
_EXAMPLE = {"trees": [{"words": _WORDS}]}

BODY = {
    "requestBody": {
        "content": {
            "application/json": {"schema": {"$ref": _SCHEMAS + "Batch"}, "example": _EXAMPLE},
            "text/plain": {"schema": {"type": "string", "description": "Trees in CoNLL-U."}},
        }
    }
}
REFUSALS = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        404: "No such model is loaded.",
        408: f"The body took over {limits.BODY_SECONDS} seconds to arrive.",
        413: f"Over {limits.MAX_BODY:,} bytes or {limits.MAX_TREES:,} trees, or too many words.",
        422: "A bad option, or a body that is neither CoNLL-U nor a Batch.",
        503: f"{limits.MAX_QUEUE} requests are in the queue already.",
    }.items()
}


def add_body_schemas(description: dict[str, Any]) -> None:
    """The routes read their bodies themselves, so as to stop at the limit and to take CoNLL-U."""
    schema = json.dumps(JsonBatch.model_json_schema(ref_template=_SCHEMAS + "{model}"))
    batch = json.loads(schema.replace("Json", ""))  # To a client, all of them are JSON.
    description["components"]["schemas"] |= {**batch.pop("$defs"), "Batch": batch}


def reference_page(description: dict[str, Any]) -> str:
    example = escape(json.dumps(_EXAMPLE))
    parts = [
        '<p>This page shows <a href="openapi.json">openapi.json</a>. '
        'To try things out, use the <a href="./">playground</a>.</p>',
        "<p>A POST's body is CoNLL-U, or a Batch in JSON such as this:</p>",
        f'<p class="note"><code>{example}</code></p>',
        *_routes(description["paths"]),
        heading("Objects"),
    ]
    for name, schema in description["components"]["schemas"].items():
        rows = [
            [key, _type(f), f.get("description", "")] for key, f in schema["properties"].items()
        ]
        note = schema.get("description", "")
        parts.append(Table(name, ["Key", "Type", ""], rows, note, (0, 1, 2)).as_html())
    return page("The treesay API", parts)


def _routes(paths: dict[str, Any]) -> Iterator[str]:
    for path, methods in paths.items():
        for method, route in methods.items():
            yield heading(f"{method.upper()} {path}")
            yield f"<p>{escape(route['description'])}</p>"
            if query := [parameter["name"] for parameter in route.get("parameters", ())]:
                yield f"<p>Query, as in Batch: {escape(', '.join(query))}.</p>"
            rows = [
                [
                    status,
                    _type(answer["content"]["application/json"]["schema"]),
                    answer["description"],
                ]
                for status, answer in route["responses"].items()
            ]
            yield Table("", ["Status", "Body", ""], rows, text_columns=(0, 1, 2)).as_html()


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).removeprefix(_SCHEMAS)
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return " | ".join(schema.get("enum") or [schema.get("type", "any")])
