"""What a browser gets: the playground with its scripts and examples, and the API's reference."""

import json
import tomllib
from html import escape
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response

from treesay.language import FOLDERS
from treesay.server.reference import ADDRESS

_STATIC = Path(__file__).parent / "static"
_EXAMPLES = Path(__file__).parent / "examples"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
    ),
    # After an upgrade, an old script must not meet a new one.
    "Cache-Control": "no-cache",
}


def add_pages(app: FastAPI, reference: str) -> None:
    parts = {path.name: path.read_text(encoding="utf-8") for path in _STATIC.glob("playground/*")}
    parts["examples.json"] = json.dumps(examples())

    @app.get("/", include_in_schema=False)
    async def playground() -> Response:
        return await part("index.html")

    @app.get("/playground/{name}", include_in_schema=False)
    async def part(name: str) -> Response:
        if name not in parts:
            raise HTTPException(404)
        return _response(name, parts[name])

    @app.get("/docs", include_in_schema=False)
    async def docs(request: Request) -> Response:
        return _response("docs.html", reference.replace(ADDRESS, escape(str(request.base_url))))


def examples() -> dict[str, dict[str, Any]]:
    """By language: `trees` by title, and a `clause`. The first tree is by default its demo."""
    found = {
        path.parent.name: {"trees": {"A first tree": _read(path)["tree"]}}
        for path in FOLDERS.glob("*/demo.toml")
    }
    for path in _EXAMPLES.glob("*.toml"):
        found[path.stem] = found.get(path.stem, {"trees": {}}) | _read(path)
    for own in found.values():
        own["trees"] = {title: _tabbed(text) for title, text in own["trees"].items()}
    return found


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _tabbed(text: str) -> str:
    """The files line their columns up with spaces. A user may copy the text to another tool."""
    lines = text.strip().split("\n")
    return "".join((n if n.startswith("#") else "\t".join(n.split())) + "\n" for n in lines)


def _response(name: str, text: str) -> Response:
    return Response(text, headers=_HEADERS, media_type=_MEDIA_TYPES[Path(name).suffix])
