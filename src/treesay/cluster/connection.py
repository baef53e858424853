"""Reaching a Dask scheduler, or starting one on this machine."""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import resource_tracker

import dask.config
from distributed import Client, LocalCluster
from distributed.comm import get_address_host_port
from distributed.utils import silence_logging_cmgr

from treesay.errors import TreesayError, shorten

LOCAL = "local"
_LOOPBACK = "127.0.0.1"
# Dask always opens HTTP ports, so they are left with nothing to serve. Nobody sees the profile.
_LOCAL_SETTINGS = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}
# Else the client keeps its last thousand messages for debugging, each with a batch of trees.
_CLIENT_SETTINGS = {"distributed.admin.low-level-log-length": 0}


def check_address(address: str) -> None:
    """Given no address at all, Dask would start a cluster with a public dashboard."""
    if not isinstance(address, str):
        raise TypeError("cluster must be an address, such as client.scheduler.address, or 'local'")
    try:
        if address == LOCAL or all(get_address_host_port(address)):
            return
    except (ValueError, NotImplementedError):
        pass
    cause = f"{shorten(address)} is not the address of a cluster"
    raise TreesayError(cause, "write it as tcp://HOST:PORT, or say local")


@contextmanager
def connected(address: str, local_workers: int) -> Iterator[Client]:
    with ExitStack() as stack:
        # Dask logs tracebacks for failures that reach the user as one clear error anyway.
        stack.enter_context(silence_logging_cmgr(logging.CRITICAL))
        if address == LOCAL:
            with _ctrl_c_deferred():
                address = stack.enter_context(_local_cluster(local_workers)).scheduler_address
        try:
            with dask.config.set(_CLIENT_SETTINGS):
                client = Client(address, set_as_default=False, name="treesay")
        except OSError as error:
            cause = f"no Dask scheduler answers at {address} ({error.__cause__ or error})"
            raise TreesayError(cause, "check the address that `dask scheduler` printed") from error
        try:
            yield stack.enter_context(closing(client))
        finally:
            # A run that was left unfinished ends here. Dask's threads are gone, and cannot answer.
            if sys.is_finalizing():
                stack.pop_all()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Workers that are started meanwhile never hear Ctrl-C, which is the client's to deal with."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _local_cluster(workers: int) -> LocalCluster:
    try:
        with dask.config.set(_LOCAL_SETTINGS):
            return LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=_LOOPBACK,
                dashboard_address=f"{_LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                # The model cannot be spilt to disk, so a worker at its limit would pause for good.
                memory_limit=None,
                silence_logs=logging.CRITICAL,
            )
    except RuntimeError as error:
        cause = f"the local cluster did not start ({error})"
        fix = 'in a script, start the work under if __name__ == "__main__"'
        raise TreesayError(cause, fix) from error
