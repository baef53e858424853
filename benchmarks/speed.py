"""What `treesay realize` costs, text in to text out, in yardsticks on one core, stage by stage.

    python benchmarks/speed.py [-m MODEL] [--rounds N]

A yardstick is the CPU time, the least of three, that `conllu.parse` takes on the shallow input of
en_ewt test; the deep input is measured by the same one. Each measurement is a new process, so every
cache is cold. The command says one sentence before the clock starts, so start-up is not counted.
Figures are medians.
"""

import argparse
import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path
from statistics import median

from common import ONE_THREAD, cpu_seconds, data_folder, print_header, print_row, text_of, yardstick

import treesay
import treesay.cli.realize
from treesay.cli import options
from treesay.cli.main import main as command
from treesay.stages.loading import load_stages

FILES = {
    "shallow": "sr19/T1-test/en_ewt-ud-test.conllu.gz",
    "deep": "sr19/T2-test/en_ewt-ud-test_DEEP.conllu.gz",
}
STAGES = ("complete", "order", "word", "read, check and write")


def timed(function, stage, seconds):
    def call(*arguments):
        start = time.process_time()
        result = function(*arguments)
        seconds[stage] += time.process_time() - start
        return result

    return call


def measure(model, engine, track):
    """The yardsticks of each stage, and of the whole, in this process."""
    warnings.simplefilter("ignore", treesay.TreeWarning)
    shallow, text = (text_of(data_folder() / FILES[name]) for name in ("shallow", track))
    unit = min(yardstick(shallow) for _ in range(3))
    stages, seconds = load_stages(model, engine), Counter()
    for name in ("complete", "order", "word"):
        setattr(stages, name, timed(getattr(stages, name), name, seconds))
    options.stages_for = lambda *_: stages
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "trees.conllu"
        sys.argv[1:] = ["realize", str(file), "-o", f"{folder}/sentences.txt"]
        for trees in (text[: text.index("\n\n")], text):
            file.write_text(trees, encoding="utf-8")
            seconds.clear()
            with contextlib.redirect_stderr(io.StringIO()):
                total = cpu_seconds(command)
        if not (Path(folder) / "sentences.txt").exists():
            sys.exit("treesay realize failed")
    seconds[STAGES[-1]] = total - seconds.total()
    words = sum(line[:1].isdigit() for line in shallow.splitlines())
    return {name: s / unit for name, s in [*seconds.items(), ("all", total)]} | {
        "rate": words / total
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-m", "--model")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--once", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.once:
        print(json.dumps(measure(arguments.model, *arguments.once)))
        return
    info = treesay.load(arguments.model).info
    cases = [(engine, "shallow") for engine in info["engines"]]
    cases += [(info["engines"][0], "deep")] * ("deep" in info["tracks"])
    print_header("Engine, track", "Yardsticks", *STAGES, "Words a second")
    for case in cases:
        once = [sys.executable, *sys.argv, "--once", *case]
        environment = os.environ | ONE_THREAD
        rounds = range(arguments.rounds)
        runs = [json.loads(subprocess.check_output(once, env=environment)) for _ in rounds]
        costs = [median(run.get(name, 0) for run in runs) for name in ("all", *STAGES)]
        rate = median(run["rate"] for run in runs)
        print_row(", ".join(case), *(f"{c:.1f}" if c else "–" for c in costs), f"{rate:,.0f}")


if __name__ == "__main__":
    main()
