"""A model: its parts, and what its manifest says of their making."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from treesay.language import DEFAULT
from treesay.modelfile.archive import ArchiveFolder, damaged, read_archive, write_archive
from treesay.modelfile.migrations import SCHEMAS, upgraded
from treesay.modelfile.parts import Part
from treesay.ready import model_path, ready_path

BUNDLED = ready_path(DEFAULT)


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
    def tracks(self) -> list[str]:
        return ["shallow", "deep"] if "completion" in self.parts else ["shallow"]

    def part(self, name: str) -> Part:
        if name not in self.parts:
            raise damaged(self.file, f"its {name} is missing")
        return self.parts[name]


def open_model(path: str | os.PathLike[str] | None = None) -> Model:
    """Read and check a file or a ready model, by default English. Members unpack on demand."""
    archive = read_archive(model_path(path))
    names = dict.fromkeys(member.partition("/")[0] for member in archive.checksums)
    parts = {name: Part(archive.file, name, ArchiveFolder(archive, name)) for name in names}
    info = dict(archive.info)
    return Model(archive.file, info, upgraded(parts, info.pop("schemas", None), archive.file))


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model atomically. The same model always gives the same bytes."""
    members = {
        f"{name}/{member}": data
        for name, part in model.parts.items()
        for member, data in part.members.items()
    }
    schemas = {name: SCHEMAS[name] for name in model.parts}
    write_archive(path, {**model.info, "schemas": schemas}, members)
