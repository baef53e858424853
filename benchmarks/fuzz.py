"""Fuzz the tree reader or the model reader with atheris (`pip install atheris`).

    python benchmarks/fuzz.py trees -max_total_time=600
    python benchmarks/fuzz.py model [MODEL] -max_total_time=600

Any exception but treesay's own is a finding, and so is a crash or a hang. The input that caused it
is written to the current folder. The options with one dash are libFuzzer's.
"""

import os
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))


def tree_target(corpus):
    with atheris.instrument_imports(include=["treesay"]):
        from fuzzing import try_trees

    for case in (TESTS / "cases").glob("*.conllu"):
        (corpus / case.name).write_bytes(case.read_bytes()[:2000])
    return try_trees


def model_target(corpus, path=TESTS / "models" / "format-1" / "english.treesay"):
    """An input's first byte picks a member for the rest to replace, or else the whole file."""
    with atheris.instrument_imports(include=["treesay"]):
        from fuzzing import try_member, try_model_file, unpacked

        model = unpacked(path)
        members = [(name, member) for name, part in model.parts.items() for member in part.members]
        originals = [model.parts[name].members[member] for name, member in members]
        for place, data in zip(members, originals, strict=True):
            try_member(model, *place, data)  # Imports and compiles all that is loaded lazily.

    for number, data in enumerate([*originals, Path(path).read_bytes()]):
        (corpus / str(number)).write_bytes(bytes([number]) + data)
    file = corpus.parent / "fuzzed.treesay"

    def target(data):
        if data and data[0] < len(members):
            try_member(model, *members[data[0]], data[1:])
        else:
            file.write_bytes(data[1:])
            try_model_file(file)

    return target


def main():
    flags = [argument for argument in sys.argv[1:] if argument.startswith("-")]
    names = [argument for argument in sys.argv[1:] if argument not in flags]
    targets = {"trees": tree_target, "model": model_target}
    if not names or names[0] not in targets:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    os.environ["TREESAY_DEBUG"] = "1"  # Else a failure inside a stage would pass as a bad tree.
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder) / "corpus"
        corpus.mkdir()
        target = targets[names[0]](corpus, *names[1:])
        atheris.Setup([sys.argv[0], str(corpus), "-timeout=120", *flags], target)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
