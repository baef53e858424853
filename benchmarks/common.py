"""What the benchmarks share: the data folder's tables, the yardstick, and measured processes."""

import csv
import gc
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from treesay.files import read_lines

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
TREESAY = [sys.executable, "-m", "treesay"]


def data_folder():
    """The folder with test-sets.tsv, training-sets.tsv and the files that they name."""
    if not os.environ.get("TREESAY_DATA"):
        sys.exit("set TREESAY_DATA to the folder of treebanks; docs/results.md describes it")
    return Path(os.environ["TREESAY_DATA"])


def table(name):
    with (data_folder() / name).open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def text_of(path):
    return "\n".join(read_lines(path)) + "\n"


def cpu_seconds(work):
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def yardstick(text):
    """The CPU time that the `conllu` library takes to parse a file."""
    import conllu

    return cpu_seconds(lambda: conllu.parse(text))


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def run(*command):
    """Run a command to its end, silently, and say what it cost."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), env=os.environ | ONE_THREAD, **quiet)
    peak = _watch_memory(process.pid)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(process.args)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1024)


def _watch_memory(pid):
    """A process's peak in kB, on Linux. Its `ru_maxrss` would start at this process's size."""
    peak = 0
    while "VmHWM:" in (status := Path(f"/proc/{pid}/status").read_text()):
        peak = int(status.partition("VmHWM:")[2].split()[0])
        time.sleep(0.005)
    return peak


def print_header(*columns):
    print_row(*columns)
    print(f"|---|{'--:|' * (len(columns) - 1)}")


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
