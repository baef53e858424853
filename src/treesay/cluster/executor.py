"""The executor whose workers are a Dask cluster's."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from distributed import Client, Future, KilledWorker

from treesay.cluster.connection import LOCAL, check_address, connected
from treesay.cluster.delivery import Parcel, Sweeper, do_batch
from treesay.errors import TreesayError
from treesay.executors import AHEAD, In, Out, Work, submitted

# How many seconds a result may take before we look whether anyone is working on it.
PATIENCE = 5.0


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
            for future in submitted(run.submit, batches, partial(run.room, ahead)):
                yield run.result(future)


class _Run:
    def __init__(self, client: Client, work: Work[Any, Any]) -> None:
        self._client, self._name = client, f"treesay-{uuid4().hex}"
        self._address, self._has_waited = client.scheduler.address, False
        with self._explaining():
            client.register_plugin(Sweeper(client.id, self._name))
            client.register_plugin(Parcel(work), self._name)

    def submit(self, batch: list[Any]) -> Future:
        packed, key = pickle.dumps(batch), f"{self._name}-{uuid4().hex}"
        with self._explaining():
            return self._client.submit(do_batch, self._name, packed, key=key)

    def room(self, ahead: int) -> int:
        return ahead * max(1, self._threads())

    def result(self, future: Future) -> Any:
        with self._explaining():
            while not future.done():
                with suppress(TimeoutError):
                    future.exception(PATIENCE)
                if not (future.done() or self._has_waited or self._threads()):
                    self._has_waited = True
                    logging.getLogger("treesay").warning("waiting for workers at %s", self._address)
            if not isinstance(failure := future.exception(), OSError):
                return pickle.loads(future.result())
        raise failure  # It is the work's own, and says nothing of the connection.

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
            raise TreesayError(cause, fix) from error
