"""What one request may ask for, and how many may wait."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from treesay.errors import TreeError
from treesay.trees.tree import Tree

MAX_BODY = 4_000_000
# Any text that can be realised can be changed, though JSON writes a tab as two bytes.
MAX_CHANGE_BODY = 2 * MAX_BODY
MAX_N_BEST = 20
MAX_TREES = 10_000
# Words times n_best. An explanation costs far more than a sentence.
MAX_WORDS = {"realize": 100_000, "list": 100_000, "explain": 5_000}
# Requests that are being read, waiting or at work.
MAX_QUEUE = 32
BODY_SECONDS = 30


class Queue:
    """Counts the requests in the server. Only the event loop's thread uses it."""

    def __init__(self) -> None:
        self.length = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        if self.length >= MAX_QUEUE:
            detail = f"the queue is full, with {MAX_QUEUE} requests. Fix: try again in a moment."
            raise HTTPException(503, detail, {"Retry-After": "1"})
        self.length += 1
        try:
            yield
        finally:
            self.length -= 1


async def read_body(request: Request, most: int) -> bytes:
    """The body, of which no more is read than the limit allows."""
    too_large = _too_large(f"the body is past the limit of {most:,} bytes")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the body did not arrive within {BODY_SECONDS} s.") from None
    return bytes(body)


def bounded(trees: Iterable[Tree | TreeError], verb: str, n_best: int) -> list[Tree | TreeError]:
    """The trees, if they are not too much work."""
    kept, words = [], 0
    for tree in trees:
        kept.append(tree)
        words += len(tree) if isinstance(tree, Tree) else 0
        if len(kept) > MAX_TREES:
            raise _too_large(f"the request is past the limit of {MAX_TREES:,} trees")
        if words * n_best > MAX_WORDS[verb]:
            raise _too_large(f"words times n_best are past the limit of {MAX_WORDS[verb]:,}")
    return kept


def _too_large(cause: str) -> HTTPException:
    return HTTPException(413, f"{cause}. Fix: send the trees in smaller batches.")
