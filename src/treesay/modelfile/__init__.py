"""What a model file holds: for each stage, a part made of arrays, JSON and ONNX graphs."""

import copy
import io
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from treesay.errors import ModelError
from treesay.modelfile.archive import Members, damaged, read_archive, write_archive

BUNDLED = Path(__file__).parents[1] / "models" / "en.treesay"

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


@dataclass(frozen=True)
class Model:
    """A model's parts, and what its manifest says of their making."""

    file: str
    info: dict[str, Any]
    parts: Mapping[str, Part]

    @classmethod
    def of(cls, info: dict[str, Any], parts: Iterable[Part]) -> "Model":
        return cls("<memory>", info, {part.name: part for part in parts})

    @property
    def engines(self) -> list[str]:
        """The engines that it holds, the best first."""
        needs = {"neural": "neural", "grammar": "grammar", "grammar-2019": "grammar"}
        return [engine for engine, part in needs.items() if part in self.parts]

    @property
    def tracks(self) -> list[str]:
        return ["shallow", "deep"] if "completion" in self.parts else ["shallow"]

    def description(self) -> dict[str, Any]:
        """What the model says of itself."""
        return copy.deepcopy(self.info) | {"engines": self.engines, "tracks": self.tracks}

    def part(self, name: str) -> Part:
        if name not in self.parts:
            raise damaged(self.file, f"its {name} is missing")
        return self.parts[name]


def open_model(path: str | os.PathLike[str] | None = None) -> Model:
    """Read and check a model file, by default the bundled one. Members are unpacked on demand."""
    archive = read_archive(BUNDLED if path is None else path)
    names = dict.fromkeys(member.partition("/")[0] for member in archive.checksums)
    parts = {name: Part(archive.file, name, Members(archive, name)) for name in names}
    return Model(archive.file, archive.info, parts)


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model atomically. The same model always gives the same bytes."""
    members = {
        f"{name}/{member}": data
        for name, part in model.parts.items()
        for member, data in part.members.items()
    }
    write_archive(path, model.info, members)


def _encode(name: str, value: Any) -> tuple[str, bytes]:
    if isinstance(value, bytes):
        return name + ".bin", value
    if isinstance(value, np.ndarray):
        stream = io.BytesIO()
        np.lib.format.write_array(stream, np.ascontiguousarray(value), (1, 0), allow_pickle=False)
        return name + ".npy", stream.getvalue()
    return name + ".json", json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
