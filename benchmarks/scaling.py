"""Start-up, single trees, --jobs, and how time and memory grow with the input and a sentence.

python benchmarks/scaling.py [-m MODEL]
"""

import argparse
import shutil
import sys
import tempfile
import warnings
from pathlib import Path
from statistics import median

from common import TREESAY, cpu_seconds, data_folder, print_header, print_row, run, text_of

import treesay

NOUNS = ("otter", "gull", "ferry", "net", "pebble", "tram", "anchor")
ROUNDS = 5


def sentence(words, shape):
    """A noun with all the others below it, or with each below the one before."""
    rows = (
        f"{n}\t_\t{NOUNS[n % len(NOUNS)]}\tNOUN\t_\tNumber=Sing\t{head}\t{relation}\t_\t_\n"
        for n in range(1, words + 1)
        for head in [min(n - 1, 1) if shape == "flat" else n - 1]
        for relation in ["nmod" if head else "root"]
    )
    return "".join(rows) + "\n"


def start_up(realize, file):
    file.write_text(sentence(5, "flat"))
    imports = [sys.executable, "-c", "import numpy, onnxruntime, typer"]
    run(*realize, file)
    rounds = [(run(*imports).wall, run(*realize, file).wall) for _ in range(ROUNDS)]
    libraries, whole = map(median, zip(*rounds, strict=True))
    print(f"One sentence: {whole:.2f} s, {whole / libraries:.1f} times the libraries' import.")
    print(f"The first run after installing: {first_run(realize, file):.1f} times a later one.")
    return run(*realize, file).cpu


def first_run(realize, file):
    """Of a copy of the package with no cache of any kind, not even the byte code that pip makes."""
    site = file.parent / "site"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(treesay.__file__).parent, site / "treesay", ignore=ignored)
    command = ["env", "-u", "PYTHONDONTWRITEBYTECODE", f"PYTHONPATH={site}", *realize, file]
    return run(*command).wall / median(run(*command).wall for _ in range(ROUNDS))


def one_at_a_time(model, text):
    realizer, trees = treesay.load(model), treesay.parse(text)

    def together():
        return [sentence.text for sentence in realizer.realize_all(trees)]

    def apart():
        return [realizer.realize(tree).text for tree in trees]

    together()  # So that both find the same words remembered.
    ratio = median(cpu_seconds(apart) / cpu_seconds(together) for _ in range(3))
    print(f"Trees one at a time: {ratio:.1f} times the same in a batch.")


def more_input(realize, file, text, start):
    costs = {}
    for copies in (1, 10):
        file.write_text((text + "\n") * copies, encoding="utf-8")
        costs[copies] = run(*realize, file)
    gain = median(run(*realize, file).wall / run(*realize, file, "--jobs=2").wall for _ in range(3))
    print(f"--jobs 2 on ten copies: {gain:.2f} times as fast, by the clock.\n")
    print_header("Copies of en_ewt test", "CPU seconds past start-up", "Peak MB")
    for copies, cost in costs.items():
        print_row(copies, f"{cost.cpu - start:.1f}", f"{cost.megabytes:.0f}")
    print()


def longer_sentences(realize, file, model):
    print_header("Engine, shape", "300 words, ms", "3,000 words, ms", "Ratio", "Peak MB of each")
    for engine in treesay.load(model).info["engines"]:
        realizer = treesay.load(model, engine=engine)
        for shape in ("flat", "chained"):
            times, peaks = [], []
            for words in (300, 3000):
                file.write_text(sentence(words, shape))
                times.append(_milliseconds(realizer, file))
                peaks.append(f"{run(*realize, '--engine', engine, file).megabytes:.0f}")
            cells = f"{times[0]:.0f}", f"{times[1]:.0f}", f"{times[1] / times[0]:.1f}"
            print_row(f"{engine}, {shape}", *cells, ", ".join(peaks))


def _milliseconds(realizer, file):
    def work():
        return realizer.realize(next(treesay.read(file))).text

    return 1000 * median(cpu_seconds(work) for _ in range(3))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-m", "--model")
    model = parser.parse_args().model
    warnings.simplefilter("ignore", treesay.TreeWarning)
    realize = [*TREESAY, "realize", *(["-m", model] if model else [])]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "input.conllu"
        text = text_of(data_folder() / "sr19/T1-test/en_ewt-ud-test.conllu.gz")
        start = start_up(realize, file)
        one_at_a_time(model, text)
        more_input(realize, file, text, start)
        longer_sentences(realize, file, model)


if __name__ == "__main__":
    main()
