"""A stage's part of a model: arrays, JSON and ONNX graphs, by name."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from treesay.errors import ModelError
from treesay.modelfile.archive import damaged

# What a stage gives to be saved: an array, raw bytes, or anything that JSON can hold, by name.
Contents = Mapping[str, Any]


@dataclass(frozen=True)
class Part:
    """One stage's members of a model file. Nothing in them is trusted."""

    file: str
    name: str
    members: Mapping[str, bytes]

    @classmethod
    def of(cls, name: str, contents: Contents) -> "Part":
        """Encode what a stage has learnt."""
        return cls("<memory>", name, dict(_encode(key, value) for key, value in contents.items()))

    def check(self, condition: object, what: str) -> None:
        """Refuse the model unless a condition holds. `what` names the thing that is wrong."""
        if not condition:
            raise self.damaged(what)

    def damaged(self, what: str) -> ModelError:
        return damaged(self.file, f"{self.name} has bad {what}")

    def raw(self, name: str) -> bytes:
        return self._member(name + ".bin")

    def json(self, name: str) -> Any:
        try:
            return json.loads(self._member(name + ".json"))
        except (ValueError, RecursionError):
            raise self.damaged(name) from None

    def array(self, name: str, dtype: DTypeLike, ndim: int = 1) -> NDArray[Any]:
        """A read-only array, if it has this type and this many dimensions."""
        data = self._member(name + ".npy")
        stream = io.BytesIO(data)
        try:
            np.lib.format.read_magic(stream)
            shape, fortran, found = np.lib.format.read_array_header_1_0(stream)
            self.check(found == np.dtype(dtype) and len(shape) == ndim and not fortran, name)
            self.check(stream.tell() % 16 == 0, name)  # Kernels take aligned arrays only.
            return np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape)
        except ModelError:
            raise
        except Exception:  # numpy's header parser raises errors of many kinds.
            raise self.damaged(name) from None

    def _member(self, name: str) -> bytes:
        self.check(name in self.members, f"contents: {name} is missing")
        return self.members[name]


def _encode(name: str, value: Any) -> tuple[str, bytes]:
    if isinstance(value, bytes):
        return name + ".bin", value
    if isinstance(value, np.ndarray):
        stream = io.BytesIO()
        np.lib.format.write_array(stream, np.ascontiguousarray(value), (1, 0), allow_pickle=False)
        return name + ".npy", stream.getvalue()
    return name + ".json", json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
