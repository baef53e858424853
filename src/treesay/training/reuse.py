"""Keeping an earlier model's networks, so that a change to the wording costs only minutes."""

import os
import warnings
from collections.abc import Iterable
from hashlib import sha256
from typing import Any
from zlib import crc32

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


def network_checksum(neural: Part) -> int:
    return crc32(neural.raw("encoder"))


def reusable_networks(earlier: Name, info: dict[str, Any]) -> dict[str, Part]:
    """A model's networks, if a training that `info` describes would learn them from the same.

    A distilled network is kept without its teachers at hand, and `info` then comes to name them.
    """
    model, options = open_model(earlier), info["options"]
    wanted = {
        "neural": options["engine"] == "neural",
        "completion": options["deep"],
        "seq2seq": options["inflector"] == "seq2seq",
    }
    kept = {}
    for name in filter(wanted.get, model.parts):
        ours, theirs = _inputs(info, name), _inputs(model.info, name)
        if not ours.get("teachers"):
            theirs.pop("teachers", None)
        if changed := [key for key, value in theirs.items() if ours.get(key) != value]:
            cause = f"its {name} network is trained anew, for these have changed: "
            warning = TreeWarning(cause + ", ".join(changed), kind="not reused", file=model.file)
            warnings.warn(warning, stacklevel=1)
        else:
            kept[name] = model.parts[name]
    if "neural" in kept and "teachers" in model.info:
        info["teachers"] = model.info["teachers"]
    return kept


def _inputs(info: dict[str, Any], network: str) -> dict[str, Any]:
    """What a network depends on. Not every model holds checksums of its trees."""
    inputs = {
        "treebanks": [(b["file"], b["trees"], b["words"]) for b in info.get("treebanks", ())],
        "dev trees": info.get("dev"),
        "seed": info.get("seed"),
    } | ({"the trees' text": info["inputs"]} if "inputs" in info else {})
    if network == "neural":
        options, files = info.get("options", {}), info.get("resources", ())
        inputs["options"] = [options.get(name) for name in ("epochs", "width", "encoder")]
        inputs["teachers"] = info.get("teachers")
        names = [file["file"] for file in files if file["kind"] in ("silver", "text")]
        inputs["silver trees"] = names and [names, info.get("silver")]
    return inputs
