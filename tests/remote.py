"""Real servers and Dask processes on loopback, and work that Dask's workers can import."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    """The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def dask(folder, *arguments):
    paths = [os.path.abspath(path) for path in sys.path]  # noqa: PTH100
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as child:
        try:
            yield child
        finally:
            child.terminate()


@contextmanager
def scheduler(folder, workers):
    """Its address and process. As on a real cluster, nothing runs in the client's folder."""
    file = Path(folder, "scheduler.json")
    with ExitStack() as stack:
        process = stack.enter_context(
            dask(folder, "scheduler", "--port=0", "--scheduler-file", file)
        )
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        if workers:
            stack.enter_context(
                dask(folder, "worker", address, f"--nworkers={workers}", "--nthreads=1")
            )
        yield address, process


@contextmanager
def serving(*models, port=0):
    command = [sys.executable, "-m", "treesay", "serve", f"--port={port}"]
    command += [f"--model={model}" for model in models]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stderr)
            yield next(filter(None, found))[0]
        finally:
            server.terminate()


def slowly(batch):
    time.sleep(0.2)
    return batch


class Arrivals:
    """Work that stands for a model, and notes each process in which it is unpacked."""

    def __init__(self, log):
        self.log = log

    def __setstate__(self, state):
        self.log = state["log"]
        with self.log.open("a") as stream:
            print(os.getpid(), file=stream)

    def __call__(self, batch):
        return [(item, os.getpid()) for item in batch]
