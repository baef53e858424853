"""The routes."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from treesay.server import limits
from treesay.server.bodies import describe_invalid
from treesay.server.openapi import BODY, REFUSALS, add_body_schemas, reference_page
from treesay.server.schemas import Answer, Options
from treesay.server.service import Service
from treesay.version import __version__

# More threads would only contend for the interpreter. With two, a short request passes a long one.
_THREADS = 2
_STATIC = {"": "text/html", "playground.css": "text/css", "playground.js": "text/javascript"}
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"

QueryOptions = Annotated[Options, Query()]


def create_app(service: Service) -> FastAPI:
    # FastAPI's own pages for the API load their scripts from another site.
    app = FastAPI(title="treesay", version=__version__, docs_url=None, redoc_url=None)
    _add_api(app, service)
    description = app.openapi()
    add_body_schemas(description)
    # FastAPI would describe the API afresh, without those, once the pages below are added.
    app.openapi = lambda: description  # type: ignore[method-assign]
    _add_page(app, "/docs", reference_page(description), "text/html")
    for name, media_type in _STATIC.items():
        file = files(__package__) / "static" / (name or "playground.html")
        _add_page(app, f"/{name}", file.read_text(encoding="utf-8"), media_type)

    @app.exception_handler(HTTPException)
    async def refuse(request: Request, error: HTTPException) -> Response:
        body = json.dumps({"detail": error.detail})
        return Response(body, error.status_code, error.headers, "application/json")

    @app.exception_handler(RequestValidationError)
    async def refuse_query(request: Request, error: RequestValidationError) -> Response:
        return await refuse(request, HTTPException(422, describe_invalid(error.errors())))

    return app


def _add_api(app: FastAPI, service: Service) -> None:
    queue, workers = limits.Queue(), ThreadPoolExecutor(_THREADS)
    posted: dict[str, Any] = {
        "response_model": Answer,
        "responses": REFUSALS,
        "openapi_extra": BODY,
    }

    async def work(verb: str, request: Request, options: Options) -> Response:
        with queue.place():
            task = verb, await limits.read_body(request), request.headers.get("content-type", "")
            answer = await asyncio.wrap_future(workers.submit(service.answer, *task, options))
        return Response(answer, media_type="application/json")

    @app.post("/realize", **posted)
    async def realize(request: Request, options: QueryOptions) -> Response:
        """Turn trees into sentences. A bad tree costs only its own sentence."""
        return await work("realize", request, options)

    @app.post("/explain", **posted)
    async def explain(request: Request, options: QueryOptions) -> Response:
        """As /realize, and each record also has the tree as read, its orders and its forms."""
        return await work("explain", request, options)

    @app.get("/models")
    async def models() -> list[dict[str, Any]]:
        """The loaded models, the default first, each with its engines, tracks and treebanks."""
        return service.models()

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        """Answers at once, however busy the server is, with the length of its queue."""
        return {"status": "ok", "queue": queue.length}


def _add_page(app: FastAPI, path: str, text: str, media_type: str) -> None:
    @app.get(path, include_in_schema=False)
    async def page() -> Response:
        return Response(text, headers={"Content-Security-Policy": _POLICY}, media_type=media_type)
