"""The cluster's side: a run's work gets to each worker once, and leaves with the run."""

import pickle
import threading
from typing import Any

from distributed import SchedulerPlugin, WorkerPlugin, get_worker

from treesay.errors import TreesayError
from treesay.executors import Work, run_is_over
from treesay.version import __version__


class Parcel(WorkerPlugin):  # type: ignore[misc]
    """A run's work, model and all. The scheduler hands it to every worker, also to late ones."""

    def __init__(self, work: Work[Any, Any]) -> None:
        self._version, self._packed = __version__, pickle.dumps(work)

    def setup(self, worker: Any) -> None:
        self._work: Work[Any, Any] | None = None
        self._lock, self.over = threading.Lock(), threading.Event()

    def teardown(self, worker: Any) -> None:
        self.over.set()

    def opened(self) -> Work[Any, Any]:
        """The first task loads the model. In `setup` that would stop the worker's heartbeat."""
        if self._version != __version__:
            cause = f"a worker has treesay {__version__}, and this machine has {self._version}"
            raise TreesayError(cause, "install the same version everywhere")
        with self._lock:
            if self._work is None:
                self._work, self._packed = pickle.loads(self._packed), b""
            return self._work


class Sweeper(SchedulerPlugin):  # type: ignore[misc]
    """Keeps a run from leaving anything in the scheduler's memory."""

    def __init__(self, client: str, name: str) -> None:
        self._client, self.name = client, name

    def start(self, scheduler: Any) -> None:
        self._streams = scheduler.stream_comms

    def transition(self, key: object, *states: str, worker: str = "", **others: Any) -> None:
        """The last thousand messages to a worker are kept for debugging, trees and all."""
        if worker in self._streams and str(key).startswith(self.name):
            self._streams[worker].recent_message_log.clear()

    def remove_client(self, scheduler: Any, client: str) -> None:
        """Take the parcel back. A client that is killed could not ask for that."""
        if client == self._client:
            scheduler.remove_plugin(self.name)
            if self.name in scheduler.worker_plugins:
                scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)


def do_batch(run: str, batch: bytes) -> bytes:
    """A task. It takes and gives bytes, since Dask would search lists item by item for futures."""
    parcel: Parcel = get_worker().plugins[run]
    run_is_over.set(parcel.over.is_set)
    items = pickle.loads(batch)
    return pickle.dumps(parcel.opened()(items) if items else [])
