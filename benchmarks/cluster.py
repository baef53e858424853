"""One and two cluster workers against --jobs, and what ten billion words would take at that rate.

python benchmarks/cluster.py [-m MODEL] [--copies N] [--rounds N]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import TREESAY, Cost, data_folder, print_header, print_row, run, text_of

from treesay.cluster.connection import LOCAL, connected

FILES = 4
CORPUS = 10**10
ONE_FILE, FOLDER = "out.txt", "out/"


def write_inputs(folder, copies):
    """The files, and how many words they hold together."""
    text = text_of(data_folder() / "sr19/T1-test/en_ewt-ud-test.conllu.gz") + "\n"
    files = [folder / f"{number}.conllu" for number in range(FILES)]
    for file in files:
        file.write_text(text * copies, encoding="utf-8")
    return files, FILES * copies * sum(line[:1].isdigit() for line in text.split("\n"))


def measured(command, folder, output):
    """A run's cost and its sentences. Nothing is left for the next run to skip."""
    cost, target = run(*command, "-o", f"{folder}/{output}"), folder / output
    written = sorted(target.glob("*.txt")) if output == FOLDER else [target]
    sentences = b"".join(file.read_bytes() for file in written)
    shutil.rmtree(folder / FOLDER, ignore_errors=True)
    return cost, sentences


def one_round(realize, folder):
    """Each setting's cost. A cluster is running beforehand, but has yet to get the model."""
    runs = {("plain", ONE_FILE): measured(realize, folder, ONE_FILE)}
    for output in (ONE_FILE, FOLDER):
        runs["`--jobs 2`", output] = measured([*realize, "--jobs=2"], folder, output)
    for workers, name in [(1, "1 worker"), (2, "2 workers")]:
        with connected(LOCAL, workers) as client:
            command = [*realize, "--cluster", client.scheduler.address]
            for output in (ONE_FILE, FOLDER):
                runs[name, output] = measured(command, folder, output)
    if len({sentences for _, sentences in runs.values()}) > 1:
        sys.exit("the runs do not give the same sentences")
    return {setting: cost for setting, (cost, _) in runs.items()}


def print_costs(costs):
    plain = costs["plain", ONE_FILE]
    print_header("Run", "Output", "Speed, plain = 1", "Client's CPU, plain = 1", "Client's MB")
    for (name, output), cost in costs.items():
        # The CPU time of --jobs has its workers' in it.
        client = "" if "jobs" in name else f"{cost.cpu / plain.cpu:.2f}"
        speed, to = f"{plain.wall / cost.wall:.2f}", "folder" if output == FOLDER else "file"
        print_row(name, to, speed, client, f"{cost.megabytes:.0f}")


def print_estimate(costs, words):
    rate, client = words / costs["1 worker", FOLDER].wall, words / costs["1 worker", ONE_FILE].cpu
    print(f"\n{words:,} words. One worker does {rate:,.0f} a second, start-up included.")
    print(f"Ten billion would take {CORPUS / rate / 3600:,.0f} worker hours.")
    print(f"Writing one file, the client can feed about {client / rate:.0f} workers.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-m", "--model")
    parser.add_argument("--copies", type=int, default=4, help="of en_ewt test, in each file")
    parser.add_argument("--rounds", type=int, default=1, help="to take the median of")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files, words = write_inputs(Path(folder), arguments.copies)
        realize = [*TREESAY, "realize", *files, *(["-m", arguments.model] * bool(arguments.model))]
        rounds = [one_round(realize, Path(folder)) for _ in range(arguments.rounds)]
    costs = {
        setting: Cost(*map(median, zip(*(each[setting] for each in rounds), strict=True)))
        for setting in rounds[0]
    }
    print_costs(costs)
    print_estimate(costs, words)


if __name__ == "__main__":
    main()
