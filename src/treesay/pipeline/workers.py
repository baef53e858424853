"""Mapping a function over batches in several processes, in order and with bounded memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from treesay.errors import TreesayError

Label = TypeVar("Label")
In = TypeVar("In")
Out = TypeVar("Out")

# In a worker, the function that it serves.
_function: Callable[[Any], Any]


def map_batches(
    function: Callable[[list[In]], list[Out]], batches: Iterable[tuple[Label, list[In]]], jobs: int
) -> Iterator[tuple[Label, list[Out]]]:
    """Each batch's label with its results. An empty batch makes all earlier results come out."""
    jobs = min(jobs, os.cpu_count() or 1)
    pool = ProcessPoolExecutor(jobs, _context(), _start, (function,))
    pending: deque[tuple[Label, Future[list[Out]]]] = deque()
    try:
        for label, batch in batches:
            pending.append((label, pool.submit(_call, batch)))
            while len(pending) > (2 * jobs if batch else 0):
                label, future = pending.popleft()
                yield label, future.result()
        for label, future in pending:
            yield label, future.result()
    except BrokenExecutor as error:
        cause = "a worker process died, perhaps for lack of memory"
        fix = 'use fewer jobs; in a script, start the work under if __name__ == "__main__"'
        raise TreesayError(cause, fix) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _context() -> Any:
    # Forking spares each worker the loading of the model, but is safe only without other threads.
    alone = sys.platform == "linux" and threading.active_count() == 1
    return multiprocessing.get_context("fork" if alone else "spawn")


def _start(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(batch: list[Any]) -> Any:
    return _function(batch)
