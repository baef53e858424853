"""Keeping an earlier model's networks, so that a change to the wording costs only minutes."""

import os
import warnings
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from treesay.errors import TreeWarning
from treesay.files import read_lines
from treesay.modelfile import Part, open_model
from treesay.training.treebanks import Name


def checksum_of(files: Iterable[Name]) -> str:
    """Of the files' text, however it is packed. A pipe can be read only once, and is left out."""
    checksum = sha256()
    for file in filter(os.path.isfile, files):
        for line in read_lines(file):
            checksum.update(line.encode(errors="replace"))
    return checksum.hexdigest()


def reusable_networks(earlier: Name, info: dict[str, Any]) -> dict[str, Part]:
    """A model's networks, if a training that `info` describes would learn them from the same."""
    model = open_model(earlier)
    ours, theirs = _inputs(info), _inputs(model.info)
    if changed := [name for name, value in theirs.items() if ours[name] != value]:
        cause = f"its networks are trained anew, for these have changed: {', '.join(changed)}"
        warnings.warn(TreeWarning(cause, kind="not reused", file=model.file), stacklevel=1)
        return {}
    wanted = {
        "neural": info["options"]["engine"] == "neural",
        "completion": info["options"]["deep"],
    }
    wanted["seq2seq"] = info["options"]["inflector"] == "seq2seq"
    return {name: part for name, part in model.parts.items() if wanted.get(name)}


def _inputs(info: dict[str, Any]) -> dict[str, Any]:
    """What the networks depend on. Not every model holds a checksum of its trees."""
    options, silver = info.get("options", {}), info.get("resources", ())
    return {
        "treebanks": [(b["file"], b["trees"], b["words"]) for b in info.get("treebanks", ())],
        "silver trees": [file["file"] for file in silver if file["kind"] in ("silver", "text")],
        "dev trees": info.get("dev"),
        "options": [options.get(name) for name in ("epochs", "width", "encoder")],
        "seed": info.get("seed"),
    } | ({"the trees' text": info["inputs"]} if "inputs" in info else {})
