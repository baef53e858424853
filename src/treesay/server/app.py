"""The routes."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from treesay.errors import TreesayError
from treesay.server import limits, pages
from treesay.server.bodies import describe_invalid
from treesay.server.clients import Client, run_for
from treesay.server.openapi import add_body_schemas, posted
from treesay.server.reference import reference_page
from treesay.server.schemas import Answer, BuiltClause, ChangedText, Closed, Options
from treesay.server.service import Service
from treesay.version import __version__

# More threads would only contend for the interpreter. With two, a short request passes a long one.
_THREADS = 2

QueryOptions = Annotated[Options, Query()]
# An option in the query of a route that has none is refused, and not ignored.
NoQuery = Annotated[Closed, Query()]
# From a body, its content type and who sent it, to the answer and its media type.
Work = Callable[[bytes, str, Client], tuple[str, str]]


def create_app(service: Service) -> FastAPI:
    # FastAPI's own pages for the API load their scripts from another site.
    app = FastAPI(title="treesay", version=__version__, docs_url=None, redoc_url=None)
    _add_api(app, service)
    description = app.openapi()
    add_body_schemas(description)
    # FastAPI would describe the API afresh, without those, once the pages below are added.
    app.openapi = lambda: description  # type: ignore[method-assign]
    pages.add_pages(app, reference_page(description))

    @app.exception_handler(HTTPException)
    async def refuse(request: Request, error: HTTPException) -> Response:
        body = json.dumps({"detail": error.detail})
        return Response(body, error.status_code, error.headers, "application/json")

    @app.exception_handler(RequestValidationError)
    async def refuse_query(request: Request, error: RequestValidationError) -> Response:
        return await refuse(request, HTTPException(422, describe_invalid(error.errors())))

    @app.exception_handler(TreesayError)
    async def refuse_input(request: Request, error: TreesayError) -> Response:
        return await refuse(request, HTTPException(422, str(error)))

    return app


def _add_api(app: FastAPI, service: Service) -> None:
    queue, workers = limits.Queue(), ThreadPoolExecutor(_THREADS)

    async def respond(request: Request, work: Work, most: int = limits.MAX_BODY) -> Response:
        with queue.place():
            sent = await limits.read_body(request, most), request.headers.get("content-type", "")
            text, media_type = await run_for(request, workers, partial(work, *sent))
        return Response(text.encode(errors="backslashreplace"), media_type=media_type)

    @app.post("/realize", **posted("Batch", Answer))
    async def realize(request: Request, options: QueryOptions) -> Response:
        """Turn trees into sentences. A bad tree costs only its own sentence."""
        return await respond(request, partial(service.answer, "realize", options))

    @app.post("/explain", **posted("Batch", Answer))
    async def explain(request: Request, options: QueryOptions) -> Response:
        """As /realize, and each record also has the tree as read, its orders and its forms."""
        return await respond(request, partial(service.answer, "explain", options))

    @app.post("/change", **posted("WordChange", ChangedText))
    async def change(request: Request, _: NoQuery) -> Response:
        """Change one word of a CoNLL-U text, with all that agrees with it, as tree.change does."""
        return await respond(request, service.change, limits.MAX_CHANGE_BODY)

    @app.post("/build", **posted("ClauseParts", BuiltClause))
    async def build(request: Request, _: NoQuery) -> Response:
        """Make the tree of a clause from its verb, subject and object, as treesay.build does."""
        return await respond(request, service.build)

    @app.post("/playground/list", include_in_schema=False)
    async def listed(request: Request, options: QueryOptions) -> Response:
        return await respond(request, partial(service.answer, "list", options))

    @app.get("/models")
    def models() -> list[dict[str, Any]]:
        """The models, the default first, each with its language, engines, tracks and treebanks."""
        return service.shelf.descriptions()

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        """Answers at once, however busy the server is, with the length of its queue."""
        return {"status": "ok", "queue": queue.length}
