"""Reaching a Dask scheduler, or starting one on this machine."""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import resource_tracker

import dask.config
import distributed
from distributed import Client, LocalCluster, Security, rpc
from distributed.comm import get_address_host_port
from distributed.utils import LoopRunner, silence_logging_cmgr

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
        security = _security_for(address)
        try:
            stack.enter_context(_blaming_another_version(_dask_version_at(address, security)))
            with dask.config.set(_CLIENT_SETTINGS):
                client = Client(address, set_as_default=False, name="treesay", security=security)
        except OSError as error:
            cause = f"no Dask scheduler answers at {address} ({error.__cause__ or error})"
            fix = "check the address that `dask scheduler` printed"
            fix += ", and that both sides' certificates have one authority" * _is_tls(address)
            raise TreesayError(cause, fix) from error
        try:
            yield stack.enter_context(closing(client))
        finally:
            # A run that was left unfinished ends here. Dask's threads are gone, and cannot answer.
            if sys.is_finalizing():
                stack.pop_all()


def _is_tls(address: str) -> bool:
    return address.startswith(("tls://", "wss://"))


def _security_for(address: str) -> Security:
    """The certificates that Dask's configuration names, if they suit the address."""
    fix = (
        "set distributed.comm.tls.ca-file, .client.cert and .client.key in Dask's configuration, "
        "to files that can be read"
    )
    try:
        security = Security()
        has_certificates = security.get_connection_args("client")["ssl_context"] is not None
    except OSError as error:
        raise TreesayError(f"Dask's TLS certificates cannot be used ({error})", fix) from error
    if _is_tls(address) and not has_certificates:
        raise TreesayError(f"{address} needs TLS certificates, and Dask was given none", fix)
    if security.require_encryption and not _is_tls(address):
        cause = f"Dask's configuration requires encryption, which {address} does not have"
        raise TreesayError(cause, "give the scheduler's tls:// address")
    return security


def _dask_version_at(address: str, security: Security) -> str:
    """Asked without a client, which may fail to start against another version."""

    async def ask() -> object:
        async with rpc(address, connection_args=security.get_connection_args("client")) as peer:
            return (await peer.versions())["packages"]["distributed"]

    # The caller's thread may be running an event loop of its own, as a notebook's is.
    runner = LoopRunner()
    runner.start()
    try:
        return str(runner.run_sync(ask))
    finally:
        runner.stop()


class LostCluster(TreesayError):
    """The scheduler went away, or hung up on a message that it did not understand."""


@contextmanager
def _blaming_another_version(theirs: str) -> Iterator[None]:
    """Near versions of Dask often work together, so a difference counts only once a run fails."""
    try:
        yield
    except Exception as error:
        is_explained = isinstance(error, TreesayError) and not isinstance(error, LostCluster)
        if theirs == distributed.__version__ or is_explained:
            raise
        cause = f"the scheduler has Dask {theirs}, and this machine has {distributed.__version__}"
        fix = "install one version of dask and distributed for the client, scheduler and workers"
        raise TreesayError(cause, fix) from error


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
