"""Cutting a stream of work into batches, and doing them in order, here or in other processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

from treesay.errors import TreesayError

In = TypeVar("In")
Out = TypeVar("Out")
Future = TypeVar("Future")
Work = Callable[[list[In]], list[Out]]

# A batch to work on, and the next one ready.
AHEAD = 2

# In a worker, what tells whether the run that it serves has ended.
run_is_over: ContextVar[Callable[[], bool]] = ContextVar("run_is_over", default=bool)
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
        self, work: Work[In, Out], batches: Iterable[list[In]], ahead: int = AHEAD
    ) -> Iterator[list[Out]]:
        """Each batch's results, in order and with bounded memory. `work` goes to a worker once.

        Up to `ahead` batches for each worker are under way at a time. An empty batch, or a failure
        of `batches`, makes all earlier results come out first.
        """
        ...


class InProcess:
    def map(
        self, work: Work[In, Out], batches: Iterable[list[In]], ahead: int = AHEAD
    ) -> Iterator[list[Out]]:
        return (work(batch) if batch else [] for batch in batches)


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, os.cpu_count() or 1)

    def map(
        self, work: Work[In, Out], batches: Iterable[list[In]], ahead: int = AHEAD
    ) -> Iterator[list[Out]]:
        context = _context()
        over = context.RawValue("b")  # An Event has a lock, which a killed worker may hold.
        pool = ProcessPoolExecutor(self._jobs, context, _start, (work, over))
        try:
            futures = submitted(
                lambda b: pool.submit(_call, b), batches, lambda: ahead * self._jobs
            )
            yield from (future.result() for future in futures)
        except BrokenExecutor as error:
            cause = "a worker process died, perhaps for lack of memory"
            fix = 'use fewer jobs; in a script, start the work under if __name__ == "__main__"'
            raise TreesayError(cause, fix) from error
        finally:
            over.value = True
            pool.shutdown(cancel_futures=True)


def submitted(
    submit: Callable[[list[In]], Future], batches: Iterable[list[In]], room: Callable[[], int]
) -> Iterator[Future]:
    """Each batch's future, given out only when more than `room()` are under way."""
    pending: deque[Future] = deque()
    try:
        for batch in batches:
            pending.append(submit(batch))
            most = room() if batch else 0
            while len(pending) > most:
                yield pending.popleft()
    except Exception:
        yield from pending
        raise
    yield from pending


def stop_if_unwanted() -> None:
    """Long work calls this now and then, since nothing else can interrupt a worker."""
    if run_is_over.get()():
        raise CancelledError


def executor_for(jobs: int) -> Executor:
    return InProcess() if jobs == 1 else Processes(jobs)


def _context() -> Any:
    # Forking spares each worker the loading of the model, but is safe only without other threads.
    alone = sys.platform == "linux" and threading.active_count() == 1
    return multiprocessing.get_context("fork" if alone else "spawn")


def _start(work: Callable[[Any], Any], over: Any) -> None:
    global _work
    _work = work
    run_is_over.set(lambda: bool(over.value))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(batch: list[Any]) -> Any:
    return _work(batch) if batch else []
