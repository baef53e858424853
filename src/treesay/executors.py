"""Cutting a stream of work into batches, and doing them in order, here or in other processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, Protocol, TypeVar

from treesay.errors import TreesayError

In = TypeVar("In")
Out = TypeVar("Out")

# In a worker, the function that it serves.
_work: Callable[[Any], Any]


def batched(
    items: Iterable[In], weight: Callable[[In], int], most: int, idle: Callable[[], bool] = bool
) -> Iterator[list[In]]:
    """Lists of about `most` in weight. If the items fail, those before the failure still come.

    While `idle` says that no further item is ready, a short list comes, and then an empty one.
    """
    batch, total = [], 0
    try:
        for item in items:
            batch.append(item)
            total += weight(item)
            if (waiting := idle()) or total >= most:
                yield batch
                batch, total = [], 0
                yield from [[]] * waiting
    except Exception:
        yield batch
        raise
    yield batch


class Executor(Protocol):
    def map(
        self, work: Callable[[list[In]], list[Out]], batches: Iterable[list[In]]
    ) -> Iterator[list[Out]]:
        """Each batch's results, in order and with bounded memory. `work` goes to a worker once.

        An empty batch, or a failure of `batches`, makes all earlier results come out first.
        """
        ...


class InProcess:
    def map(
        self, work: Callable[[list[In]], list[Out]], batches: Iterable[list[In]]
    ) -> Iterator[list[Out]]:
        return (work(batch) if batch else [] for batch in batches)


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, os.cpu_count() or 1)

    def map(
        self, work: Callable[[list[In]], list[Out]], batches: Iterable[list[In]]
    ) -> Iterator[list[Out]]:
        pool = ProcessPoolExecutor(self._jobs, _context(), _start, (work,))
        try:
            yield from (future.result() for future in self._submitted(pool, batches))
        except BrokenExecutor as error:
            cause = "a worker process died, perhaps for lack of memory"
            fix = 'use fewer jobs; in a script, start the work under if __name__ == "__main__"'
            raise TreesayError(cause, fix) from error
        finally:
            pool.shutdown(cancel_futures=True)

    def _submitted(
        self, pool: ProcessPoolExecutor, batches: Iterable[list[In]]
    ) -> Iterator[Future[Any]]:
        pending: deque[Future[Any]] = deque()
        try:
            for batch in batches:
                pending.append(pool.submit(_call, batch))
                while len(pending) > (2 * self._jobs if batch else 0):
                    yield pending.popleft()
        except Exception:
            yield from pending
            raise
        yield from pending


def executor_for(jobs: int) -> Executor:
    return InProcess() if jobs == 1 else Processes(jobs)


def _context() -> Any:
    # Forking spares each worker the loading of the model, but is safe only without other threads.
    alone = sys.platform == "linux" and threading.active_count() == 1
    return multiprocessing.get_context("fork" if alone else "spawn")


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(batch: list[Any]) -> Any:
    return _work(batch) if batch else []
