"""Build the bundled English model from release 2.16 of the UD English Web Treebank.

    python scripts/build_english_model.py en_ewt-ud-train.conllu en_ewt-ud-dev.conllu

The grammar is pruned so that the file stays within the size that the package promises.
"""

import argparse
import sys
from pathlib import Path

from treesay.cli.main import main as treesay
from treesay.modelfile import BUNDLED

MAX_BYTES = 12_000_000
MAX_PATTERNS = 1_500_000
LICENCE = "CC BY-SA 4.0"
CREDIT = (
    "UD English EWT 2.16, by Silveira, Dozat, Manning, Schuster, Bauer, Connor, de Marneffe, "
    "Schneider, Bowman, Zhu, Galbraith and others"
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", help="the treebank's training file")
    parser.add_argument("dev", help="its dev file")
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    args = parser.parse_args()

    flags = {
        "--dev": args.dev,
        "--output": args.output,
        "--max-patterns": MAX_PATTERNS,
        "--language": "English",
        "--licence": LICENCE,
        "--credit": CREDIT,
    }
    if status := treesay(["train", "--deep", args.train, *(f"{k}={v}" for k, v in flags.items())]):
        sys.exit(status)
    if (size := args.output.stat().st_size) > MAX_BYTES:
        sys.exit(f"{args.output} has {size:,} bytes, more than {MAX_BYTES:,}: lower MAX_PATTERNS")


if __name__ == "__main__":
    main()
