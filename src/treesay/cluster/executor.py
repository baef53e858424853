"""The executor whose workers are a Dask cluster's."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple
from uuid import uuid4

from distributed import Client, Future, KilledWorker

from treesay.cluster.connection import LOCAL, LostCluster, check_address, connected
from treesay.cluster.delivery import Parcel, Sweeper, do_batch
from treesay.errors import TreesayError
from treesay.executors import AHEAD, In, Out, Work, submitted

# How many seconds a result may take before we look whether anyone is working on it.
PATIENCE = 5.0
# How many such looks in a row may find every worker paused for memory. One seldom recovers.
PAUSED_LOOKS = 6


class Cluster:
    """Dask does again what a lost worker had in hand, so workers may come and go."""

    def __init__(self, address: str, jobs: int = 1) -> None:
        check_address(address)
        if address != LOCAL and jobs > 1:
            raise ValueError("a cluster has its own workers; jobs goes only with cluster='local'")
        self._address, self._jobs = address, min(jobs, os.cpu_count() or 1)

    def map(
        self, work: Work[In, Out], batches: Iterable[list[In]], ahead: int = AHEAD
    ) -> Iterator[list[Out]]:
        with connected(self._address, self._jobs) as client:
            run = _Run(client, work)
            for task in submitted(run.submit, batches, partial(run.room, ahead)):
                yield run.result(task)


class _Task(NamedTuple):
    future: Future
    batch: bytes


class _Run:
    def __init__(self, client: Client, work: Work[Any, Any]) -> None:
        self._client, self._name = client, f"treesay-{uuid4().hex}"
        self._address, self._said = client.scheduler.address, set[str]()
        with self._explaining():
            client.register_plugin(Sweeper(client.id, self._name))
            client.register_plugin(Parcel(work), self._name)

    def submit(self, batch: list[Any]) -> _Task:
        packed = pickle.dumps(batch)
        return _Task(self._send(packed), packed)

    def room(self, ahead: int) -> int:
        return ahead * max(1, self._threads())

    def result(self, task: _Task) -> Any:
        with self._explaining():
            future = self._awaited(task)
            if not isinstance(failure := future.exception(), OSError):
                return pickle.loads(future.result())
        raise failure  # It is the work's own, and says nothing of the connection.

    def _send(self, batch: bytes) -> Future:
        with self._explaining():
            key = f"{self._name}-{uuid4().hex}"
            return self._client.submit(do_batch, self._name, batch, key=key)

    def _awaited(self, task: _Task) -> Future:
        """Dask leaves a task with a worker that has paused, however long that lasts."""
        future, looks = task.future, 0
        while not _ends_soon(future):
            workers = self._client.sync(self._client.scheduler.identity)["workers"]
            paused = [address for address, worker in workers.items() if _is_stalled(worker)]
            looks = looks + 1 if paused and len(paused) == len(workers) else 0
            if looks > PAUSED_LOOKS:
                cause = f"every worker at {self._address} has paused for lack of memory"
                raise TreesayError(cause, "start the workers with a higher --memory-limit")
            if not workers:
                self._say_once(f"waiting for workers at {self._address}")
            for address in paused:
                self._say_once(f"the worker {address} has paused; raise its --memory-limit")
            if (
                paused
                and not looks
                and future.key in chain(*self._client.processing(paused).values())
            ):
                future.cancel()
                future = self._send(task.batch)
        return future

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            logging.getLogger("treesay").warning(message)

    def _threads(self) -> int:
        with self._explaining():
            return sum(self._client.nthreads().values())

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Say what Dask's failures mean for the user."""
        try:
            yield
        except KilledWorker as error:
            cause = "each worker that took one piece of the input died, perhaps for lack of memory"
            raise TreesayError(cause, "see the workers' logs, and raise --memory-limit") from error
        except Exception as error:
            # The scheduler passes on a worker's failure to open the parcel only as text.
            if isinstance(error, ImportError) or str(error).startswith("ModuleNotFoundError("):
                cause = f"a machine of the cluster lacks a library ({error})"
                fix = "install treesay with the same extras for the scheduler and every worker"
                raise TreesayError(cause, fix) from error
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            cause = f"the connection to the cluster at {self._address} was lost"
            fix = "run it again; with -o FOLDER/, finished files are kept"
            raise LostCluster(cause, fix) from error


def _ends_soon(future: Future) -> bool:
    with suppress(TimeoutError):
        future.exception(PATIENCE)
    return bool(future.done())


def _is_stalled(worker: dict[str, Any]) -> bool:
    """A paused worker still finishes what it has begun."""
    return worker["status"] == "paused" and not worker["metrics"]["task_counts"].get("executing")
