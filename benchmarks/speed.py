"""What realising costs on one core, text in to text out, stage by stage.

    python benchmarks/speed.py [CODE...] [--rounds N]

A yardstick is the CPU time, the least of three, that `conllu.parse` takes on the same file; deep
input is measured by its shallow twin. Each measurement is a new process, so every cache is cold.
The command says one sentence before the clock starts, so start-up is not counted. Figures are
medians. With English come its other engines, trees one at a time, and the builder beside pyrealb.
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
from itertools import islice, product
from pathlib import Path
from statistics import median

from common import ONE_THREAD, cpu_seconds, data_folder, print_header, print_row, text_of, yardstick

import treesay
import treesay.cli.realize
from treesay.build import clause, noun, prep
from treesay.cli import options
from treesay.cli.main import main as command
from treesay.stages.loading import load_stages

DEEP = "sr19/T2-test/en_ewt-ud-test_DEEP.conllu.gz"
# All of the English file is taken, and 1,000 trees of the others. Where a language has no other
# treebank of that size, they are from one that its model learnt from.
FILES = {
    "en": "sr19/T1-test/en_ewt-ud-test.conllu.gz",
    "cs": "ud-current/cs/cs_cac-train.conllu.xz",
    "de": "ud-current/de/de_gsd-train.conllu.xz",
    "es": "ud-2.3/es_ancora-ud-dev.conllu.gz",
    "fr": "ud-2.3/fr_partut-ud-train.conllu.gz",
    "id": "ud-current/id/id_csui-train.conllu.xz",
    "it": "ud-current/it/it_markit-train.conllu.xz",
    "ja": "ud-current/ja/ja_gsd29-train.conllu.xz",
    "ko": "ud-2.3/ko_kaist-ud-train.conllu.gz",
    "nl": "ud-current/nl/nl_alpino-train.conllu.xz",
    "pt": "ud-current/pt/pt_gsd-train.conllu.xz",
    "ru": "ud-current/ru/ru_gsd-train.conllu.xz",
    "sv": "ud-current/sv/sv_talbanken-train.conllu.xz",
    "zh": "ud-other/zh_gsd-2.15-train.conllu.gz",
}
STAGES = ("complete", "order", "word", "read, check and write")


def timed(function, stage, seconds):
    def call(*arguments):
        start = time.process_time()
        result = function(*arguments)
        seconds[stage] += time.process_time() - start
        return result

    call.__dict__.update(function.__dict__)
    return call


def trees_of(code):
    text = text_of(data_folder() / FILES[code])
    return text if code == "en" else "\n\n".join(text.split("\n\n")[:1000]).rstrip() + "\n\n"


def measure(code, engine, track):
    """The yardsticks of each stage, and of the whole, in this process."""
    shallow = trees_of(code)
    text = text_of(data_folder() / DEEP) if track == "deep" else shallow
    unit = min(yardstick(shallow) for _ in range(3))
    stages, seconds = load_stages(code, engine), Counter()
    for name in STAGES[:-1]:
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
    costs = {name: own / unit for name, own in [*seconds.items(), ("all", total)]}
    return costs | {"rate": words / total}


def one_at_a_time():
    """The time for trees one by one, over that for the same trees in one call."""
    realizer, trees = treesay.load(), treesay.parse(trees_of("en"))
    list(realizer.realize_all(trees))
    singly = cpu_seconds(lambda: [realizer.realize(tree).text for tree in trees])
    return singly / cpu_seconds(lambda: [own.text for own in realizer.realize_all(trees)])


def building():
    """The time to build and say sentences that all differ, over pyrealb's."""
    from pyrealb import NO, NP, PP, VP, A, D, N, P, S, V, loadEn

    loadEn()
    realizer = treesay.load()
    nouns, verbs = ["box", "shelf", "mouse", "city", "child"], ["contain", "buy", "carry", "find"]
    records = enumerate(product(nouns, verbs, ["new", "heavy", "red", "cheap"], nouns), start=2)

    def ours(count, doer, verb, quality, thing):
        parts = noun(doer, det="the"), noun(thing, quality, count=count)
        when = prep("in", noun("day", det="a"))
        return realizer.realize(clause(verb, *parts, when, tense="past")).text

    def theirs(count, doer, verb, quality, thing):
        parts = NP(NO(count), A(quality), N(thing)), PP(P("in"), NP(D("a"), N("day")))
        return S(NP(D("the"), N(doer)), VP(V(verb).t("ps"), *parts)).realize().strip()

    for count, words in islice(records, 20):
        if ours(count, *words) != theirs(count, *words):
            sys.exit("the two do not say the same")
    rest = list(records)
    costs = [cpu_seconds(lambda f=f: [f(n, *words) for n, words in rest]) for f in (ours, theirs)]
    return costs[0] / costs[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("codes", nargs="*", default=list(FILES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--once", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    if arguments.once:
        print(json.dumps(measure(*arguments.once)))
        return
    cases = [(code, "neural", "shallow") for code in arguments.codes]
    if "en" in arguments.codes:
        cases += [("en", engine, "shallow") for engine in ("grammar", "grammar-2019")]
        cases += [("en", "neural", "deep")]
    print_header("Model, engine, track", "Yardsticks", *STAGES, "Words a second")
    for case in cases:
        once, rounds = [sys.executable, sys.argv[0], "--once", *case], range(arguments.rounds)
        runs = [
            json.loads(subprocess.check_output(once, env=os.environ | ONE_THREAD)) for _ in rounds
        ]
        costs = [median(run.get(name, 0) for run in runs) for name in ("all", *STAGES)]
        rate = median(run["rate"] for run in runs)
        print_row(", ".join(case), *(f"{c:.1f}" for c in costs), f"{rate:,.0f}")
    if "en" in arguments.codes:
        print(f"\nOne tree at a time takes {one_at_a_time():.1f} times as long as a batch.")
        print(f"Building and saying a sentence takes {building():.1f} times as long as in pyrealb.")


if __name__ == "__main__":
    main()
