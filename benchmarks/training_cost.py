"""What a training costs, start-up included. All arguments go to `treesay train`.

    python benchmarks/training_cost.py TREEBANK... -o MODEL [--engine grammar] [--dev=FILE]

A yardstick is the CPU time that `conllu.parse` takes on the treebanks that come first.
"""

import sys
from itertools import takewhile
from pathlib import Path
from statistics import median

from common import TREESAY, print_header, print_row, run, text_of, yardstick


def main(*arguments):
    files = list(takewhile(lambda argument: not argument.startswith("-"), arguments))
    if not files or "-o" not in arguments:
        sys.exit(__doc__)
    cost = run(*TREESAY, "train", *arguments)
    unit = sum(median(yardstick(text) for _ in range(3)) for text in map(text_of, files))
    size = Path(arguments[arguments.index("-o") + 1]).stat().st_size / 1e6
    print_header("Seconds", "CPU seconds", "Yardsticks", "Peak MB", "Model, MB")
    figures = cost.wall, cost.cpu, cost.cpu / unit, cost.megabytes, size
    print_row(*(f"{figure:.1f}" for figure in figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
