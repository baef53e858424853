"""Work that is done for a client only for as long as it waits for the answer."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from threading import Event
from typing import Any, TypeVar

from fastapi import HTTPException, Request

T = TypeVar("T")

# Nobody reads this status. It is the one that proxies log for the same event.
_GONE = 499


class Client:
    """Who asked, as a worker thread sees them."""

    def __init__(self) -> None:
        self.has_gone = Event()

    def while_waiting(self, items: Iterable[T]) -> Iterator[T]:
        """The items. A thread cannot be stopped from outside, so it stops itself between two."""
        for item in items:
            if self.has_gone.is_set():
                raise HTTPException(_GONE)
            yield item


async def run_for(request: Request, workers: Executor, work: Callable[[Client], T]) -> T:
    """Do the work in a thread. The request's body must have been read."""
    client = Client()
    done = asyncio.wrap_future(workers.submit(work, client))
    left = asyncio.ensure_future(_departure(request))
    try:
        either: list[asyncio.Future[Any]] = [done, left]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not done.done():
            raise HTTPException(_GONE)
        return done.result()
    finally:
        client.has_gone.set()
        done.cancel()  # Work that has not begun never does.
        left.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
