"""The page at /docs, made from the OpenAPI description."""

import json
import shlex
from collections.abc import Iterator
from html import escape
from typing import Any

from treesay.reports import Table, heading, page
from treesay.server.openapi import SCHEMAS

# The page has the address that it was asked for in this one's place.
ADDRESS = "http://treesay.invalid/"

_SAMPLE = """\
{"model": "en", "engine": "neural", "sentences": [{
  "sent_id": null, "text": "Otters swim", "tokens": ["Otters", "swim"],
  "words": [
    {"id": 1, "form": "Otters", "lemma": "otter", "upos": "NOUN", "xpos": "",
     "feats": {"Number": "Plur"}, "head": 2, "relation": "nsubj", "hint": 0,
     "origin": "seen", "score": -0.01, "source": 0, "line": 1, "added": false},
    {"id": 2, "form": "swim", "lemma": "swim", "upos": "VERB", "xpos": "",
     "feats": {"Tense": "Pres", "VerbForm": "Fin"}, "head": 0, "relation": "root", "hint": 0,
     "origin": "seen", "score": -0.01, "source": 1, "line": 2, "added": false}],
  "score": -0.03, "confidence": 0.97, "alternatives": [], "warnings": []}]}"""


def reference_page(description: dict[str, Any]) -> str:
    parts = [
        '<p>This page shows <a href="openapi.json">openapi.json</a>. '
        'To try things out, use the <a href="./">playground</a>.</p>',
        "<p>/realize and /explain take CoNLL-U as it is, with options in the query:</p>",
        _code(f"curl --data-binary @trees.conllu '{ADDRESS}realize?n_best=3'"),
        *_routes(description["paths"]),
        heading("Objects"),
    ]
    for name, schema in sorted(description["components"]["schemas"].items()):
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
            if body := route.get("requestBody"):
                yield from _request(path, body["content"]["application/json"])
            if query := [parameter["name"] for parameter in route.get("parameters", ())]:
                yield f"<p>Query, as in Batch: {escape(', '.join(query))}.</p>"
            rows = [
                [status, _type(a["content"]["application/json"]["schema"]), a["description"]]
                for status, a in route["responses"].items()
            ]
            yield Table("", ["Status", "Body", ""], rows, text_columns=(0, 1, 2)).as_html()


def _request(path: str, body: dict[str, Any]) -> Iterator[str]:
    yield f"<p>Body in JSON: {_type(body['schema'])}.</p>"
    yield _code(f"curl {ADDRESS}{path[1:]} --json {shlex.quote(json.dumps(body['example']))}")
    if path == "/realize":
        yield "<p>The answer to that is like this:</p>"
        yield _code(_SAMPLE)


def _code(text: str) -> str:
    return f'<pre class="note" style="white-space: pre-wrap">{escape(text, quote=False)}</pre>'


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).removeprefix(SCHEMAS)
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return " | ".join(schema.get("enum") or [schema.get("type", "any")])
