"""Build a ready model from its recipe, src/treesay/languages/CODE/recipe.toml.

    python scripts/build_model.py en DATA

DATA is the folder that the recipe's paths start from; each entry's `from` says where to get it.
The networks of the package's model are kept if their treebanks and options have not changed.
Otherwise the recipe's `options` train a model, and its `student`, if any, is distilled from that.
"""

import argparse
import sys
import tempfile
import tomllib
import warnings
from importlib import import_module
from pathlib import Path

import treesay
from treesay.cli.output import progress_bars
from treesay.language import FOLDERS

KINDS = ("treebanks", "dictionary", "words", "pronunciations", "text")
QUICK = {"engine": "grammar", "deep": False, "max_patterns": 20_000, "epochs": None, "width": None}


def file_of(entry, data, scratch):
    """An entry's file. One that must be exported from a package or sifted is written first."""
    path = data / entry["path"] if "path" in entry else None
    try:
        if path and not path.exists():
            raise FileNotFoundError(f"{path} is missing")
        if "export" not in entry:
            return path
        module, _, function = entry["export"].rpartition(".")
        export = getattr(import_module(f"dictionaries.{module}" if module else "exports"), function)
        lines = export(*[path] * bool(path), **entry.get("options", {}))
        path = scratch / entry.get("name", f"{entry['export']}.tsv")
        path.write_text("\n".join(lines), encoding="utf-8")
    except (ImportError, FileNotFoundError) as error:
        sys.exit(f"{error}. Get it from: {entry['from']}")
    return path


def arguments_of(recipe, data, scratch):
    """What a recipe gives `treesay.train`."""
    files = {kind: [file_of(e, data, scratch) for e in recipe.get(kind, ())] for kind in KINDS}
    entries = [entry for kind in KINDS for entry in recipe.get(kind, ())]
    credits = {key: [entry[key] for entry in entries] for key in ("licence", "credit")}
    dev = [data / path for path in recipe.get("dev", ())]
    return {"files": files.pop("treebanks"), "dev": dev, **files, **credits, **recipe["options"]}


def rebuilt(arguments, earlier):
    """Build the model around an earlier one's networks, unless its student will not do."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", ".*neural network is trained anew")
        try:
            treesay.train(**arguments, reuse=earlier)
        except treesay.TreeWarning as warning:
            print(warning, file=sys.stderr)
            return False
    return True


def train_anew(arguments, student, teacher, scratch):
    if not student:
        treesay.train(**arguments, teacher=teacher or ())
        return
    if not teacher:
        teacher = scratch / "teacher.treesay"
        treesay.train(**arguments | {"output": teacher})
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*neural network is trained anew")
        treesay.train(**arguments | student, teacher=teacher, reuse=teacher)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "code", choices=[path.parent.name for path in FOLDERS.glob("*/recipe.toml")]
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, help="default: the package's own model")
    parser.add_argument(
        "--quick", action="store_true", help="no networks and a small grammar, to try out the forms"
    )
    parser.add_argument("--reuse", type=Path, help="keep this model's networks instead")
    parser.add_argument("--parses", type=Path, help="keep the parsed text in this folder")
    parser.add_argument("--afresh", action="store_true", help="train the networks in any case")
    parser.add_argument("--teacher", type=Path, help="distil this model, and train no teacher")
    given = parser.parse_args()
    if given.quick and not given.output:
        parser.error("a --quick model is not one to ship, so name a file with -o")
    ready = FOLDERS / given.code / "model.treesay"
    output, earlier = given.output or ready, given.reuse or (ready if ready.exists() else None)
    recipe = tomllib.loads((FOLDERS / given.code / "recipe.toml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder, progress_bars() as progress:
        scratch, student = Path(folder), recipe.get("student", {})
        arguments = arguments_of(recipe, given.data, scratch)
        arguments |= {"output": output, "progress": progress}
        if given.quick:
            count = len(arguments["licence"]) - len(arguments["text"])
            arguments |= QUICK | {key: arguments[key][:count] for key in ("licence", "credit")}
            treesay.train(**arguments | {"text": (), "encoder": None})
            return
        if arguments["text"]:
            arguments["parses"] = given.parses or scratch / "parses"
        if given.afresh or given.teacher or not (earlier and rebuilt(arguments | student, earlier)):
            train_anew(arguments, student, given.teacher, scratch)


if __name__ == "__main__":
    main()
