"""`treesay demo`."""

import tomllib
from typing import Any

from treesay.cli import options
from treesay.errors import TreesayError
from treesay.formats.reader import parse
from treesay.language import folder_of
from treesay.realizer import load
from treesay.trees.tree import Tree, Word


def demo(model: options.ModelPath = None, engine: options.Engine = None) -> None:
    """Show what treesay does, on a sentence of the model's language."""
    realizer = load(model, engine=engine and str(engine))
    example = _example(realizer.info["language"], model)
    (tree,) = parse(example["tree"])
    print("A tree holds lemmas, features and relations, but no order and no word forms:\n")
    _draw(tree, tree.root)
    sentence = realizer.realize(tree, n_best=3)
    print(f"\nThe {realizer.engine} engine says, with its confidence and two runners-up:\n")
    for reading in (sentence, *sentence.alternatives):
        print(f"  {reading.confidence:6.1%}  {reading.text}")

    print("\nEdit the tree, and the sentence follows:\n")
    for edit in example["edits"]:
        label = _apply(tree, edit)
        print(f"  {label:<16} {realizer.realize(tree)}")
    flag = f" -m {model}" if model else ""
    print(f"\nNow try your own trees: treesay realize{flag} FILE.conllu")


def _example(language: str, model: str | None) -> dict[str, Any]:
    folder = folder_of(language)
    if folder is None or not (folder / "demo.toml").exists():
        fix = "name a ready model (treesay info --list), or give this one to treesay realize"
        raise TreesayError("there is no example in this model's language", fix, file=model)
    return tomllib.loads((folder / "demo.toml").read_text(encoding="utf-8"))


def _apply(tree: Tree, edit: dict[str, Any]) -> str:
    """Make an edit, and say what it was."""
    word = tree.find(edit["word"])
    if "add" in edit:
        tree.add(*edit["add"], head=word, relation=edit["relation"])
        return f"add {edit['add'][0]}"
    if "lemma" in edit:
        word.lemma = edit["lemma"]
        return f"{edit['word']} -> {word.lemma}"
    name, _, value = edit["feature"].partition("=")
    word.feats[name] = value
    return f"{name}={value}"


def _draw(tree: Tree, word: Word, lead: str = "  ", indent: str = "  ") -> None:
    features = "|".join(f"{name}={value}" for name, value in word.feats.items())
    label = f"{lead}{word.relation} {word.lemma}"
    print(f"{label:<20}{word.upos:<6}{features}".rstrip())
    dependents = tree.dependents(word)
    for dependent in dependents:
        branch, below = ("└─ ", "   ") if dependent is dependents[-1] else ("├─ ", "│  ")
        _draw(tree, dependent, indent + branch, indent + below)
