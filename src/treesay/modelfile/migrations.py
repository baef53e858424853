"""Each part's schema version, and the steps by which an older part is brought up to it.

A step adds or replaces members in memory. The file is never rewritten.
"""

from collections import ChainMap
from collections.abc import Callable
from typing import Any

import numpy as np

from treesay.errors import ModelError
from treesay.modelfile.archive import damaged
from treesay.modelfile.old_wording import format_1, from_1, from_2
from treesay.modelfile.parts import Contents, Part

SCHEMAS = {
    "completion": 1,
    "grammar": 1,
    "inventory": 1,
    "language": 1,
    "neural": 2,
    "preorder": 1,
    "seq2seq": 1,
    "text2text": 1,
    "wording": 3,
}


def upgraded(parts: dict[str, Part], schemas: Any, file: str) -> dict[str, Part]:
    """The parts at today's schemas. `schemas` is the manifest's; format 1 had none."""
    if schemas is None:
        letters = {"letters": format_1()["letters"]}
        parts = {"language": Part.of("language", {"tables": letters}), **parts}
        schemas = dict.fromkeys(parts, 1)
    if not isinstance(schemas, dict) or any(type(schemas.get(name)) is not int for name in parts):
        raise damaged(file, "its manifest does not give each part's schema")
    return {name: _upgraded(part, schemas[name], file) for name, part in parts.items()}


def _upgraded(part: Part, schema: int, file: str) -> Part:
    if schema > SCHEMAS.get(part.name, 0):
        cause = f"the model's {part.name} has schema {schema}, newer than this treesay knows"
        raise ModelError(cause, "upgrade treesay", file=file)
    part.check(schema >= 1, "schema")
    for version in range(schema, SCHEMAS[part.name]):
        try:
            added = Part.of(part.name, _STEPS[part.name, version](part)).members
        except (ValueError, LookupError, TypeError) as error:  # Its JSON can have any shape.
            raise part.damaged("contents") from error
        part = Part(part.file, part.name, ChainMap(added, part.members))  # type: ignore[arg-type]
    return part


def _neural_1(part: Part) -> Contents:
    """It had no seams."""
    return {"seams": np.zeros(0, np.uint32), "seam-bonuses": np.zeros(0, np.float16)}


# From each older schema of a part to the next.
_STEPS: dict[tuple[str, int], Callable[[Part], Contents]] = {
    ("neural", 1): _neural_1,
    ("wording", 1): from_1,
    ("wording", 2): from_2,
}
