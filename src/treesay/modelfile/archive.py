"""The model file's container: a zip whose JSON manifest holds every member's checksum.

The zip's comment is a checksum of all the bytes before it. That shows damage anywhere in the file
without unpacking it, so that only the members in use need be unpacked.
"""

import io
import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from treesay.errors import ModelError, shorten
from treesay.files import MAX_UNPACKING_RATIO, UNPACKING_ALLOWANCE, atomic_write

FORMAT = "treesay-model"
VERSION = 2
MANIFEST = "manifest.json"

MAX_SIZE = 2_000_000_000
_MAX_MANIFEST = 1_000_000
_MAX_MEMBERS = 1000
_MAGIC = b"PK\x03\x04"


@dataclass(frozen=True)
class Archive:
    """A model file's bytes. They are held, so that replacing the file harms no one who uses it."""

    file: str
    data: bytes = field(repr=False)
    info: dict[str, Any]
    checksums: dict[str, str]

    def read(self, member: str) -> bytes:
        checksum = self.checksums[member]
        with _opened(self.data, self.file) as archive:
            data = _unpack(archive, member)
        if sha256(data).hexdigest() != checksum:
            raise damaged(self.file, f"{shorten(member)} does not match its checksum")
        return data


class ArchiveFolder(Mapping[str, bytes]):
    """The members in one folder of an archive, each unpacked and checked when it is asked for."""

    def __init__(self, archive: Archive, folder: str) -> None:
        self._archive = archive
        self._prefix = folder + "/"

    def __getitem__(self, name: str) -> bytes:
        return self._archive.read(self._prefix + name)

    def __contains__(self, name: object) -> bool:
        return f"{self._prefix}{name}" in self._archive.checksums

    def __iter__(self) -> Iterator[str]:
        names = self._archive.checksums
        return (name.removeprefix(self._prefix) for name in names if name.startswith(self._prefix))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def damaged(file: str, what: str) -> ModelError:
    """The error for a model that cannot be trusted."""
    return ModelError(f"the model is damaged: {what}", "fetch or train it again", file=file)


def read_archive(path: str | os.PathLike[str]) -> Archive:
    """Read a model file. Raises `ModelError` if it is foreign, newer, cut short or altered."""
    file = os.fspath(path)
    try:
        with Path(path).open("rb") as stream:
            data = bytearray(stream.read(len(_MAGIC)))
            while data.startswith(_MAGIC) and (more := stream.read(1 << 24)):
                data += more
                _check_size(len(data), MAX_SIZE, file)
    except OSError as error:
        cause = f"cannot read the model ({error.strerror or error})"
        raise ModelError(
            cause, "check the path, or make one with treesay train", file=file
        ) from error
    return parse_archive(bytes(data), file)


def parse_archive(data: bytes, file: str) -> Archive:
    """`read_archive` for a file's bytes."""
    if not data.startswith(_MAGIC):
        raise _foreign(file)
    with _opened(data, file) as opened:
        info = _manifest(opened, file)
        checksums = info.pop("checksums", None)
        if not isinstance(checksums, dict) or {*checksums, MANIFEST} != set(opened.namelist()):
            raise damaged(file, "its members are not those that its manifest lists")
        unpacked = sum(member.file_size for member in opened.infolist())
        limit = min(MAX_SIZE, UNPACKING_ALLOWANCE + MAX_UNPACKING_RATIO * len(data))
        _check_size(unpacked, limit, file)
        seal = opened.comment
    archive = Archive(file, data, info, checksums)
    if not seal:  # Some other program has packed it anew.
        for member in checksums:
            archive.read(member)
    elif seal != _seal(memoryview(data)[: -len(seal)]):
        raise damaged(file, "it was altered, for it does not match its checksum")
    return archive


def _manifest(archive: zipfile.ZipFile, file: str) -> dict[str, Any]:
    if MANIFEST not in archive.namelist() or len(archive.namelist()) > _MAX_MEMBERS:
        raise _foreign(file)
    _check_size(archive.getinfo(MANIFEST).file_size, _MAX_MANIFEST, file)
    manifest = json.loads(_unpack(archive, MANIFEST))
    if not isinstance(manifest, dict) or manifest.pop("format", None) != FORMAT:
        raise _foreign(file)
    version = manifest.pop("format_version", None)
    if type(version) is not int or version < 1:
        raise damaged(file, "its manifest gives no format version")
    if version > VERSION:
        cause = f"the model has format version {version}, newer than this treesay's {VERSION}"
        raise ModelError(cause, "upgrade treesay", file=file)
    return manifest


@contextmanager
def _opened(data: bytes, file: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (ModelError, MemoryError):
        raise
    except Exception as error:  # On bad bytes, zipfile raises errors of many kinds.
        raise damaged(file, f"it is cut short or altered ({str(error)[:100]})") from error


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    # With other methods, or with no size to read, zipfile unpacks past the declared size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("a member is not packed with deflate")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _check_size(size: int, limit: int, file: str) -> None:
    if size > limit:
        cause = f"the model or its contents are larger than the limit of {limit:,} bytes"
        raise ModelError(cause, "fetch or train it again", file=file)


def _foreign(file: str) -> ModelError:
    return ModelError(
        "this is not a treesay model", "give a file that treesay train wrote", file=file
    )


def _seal(data: bytes | memoryview) -> bytes:
    return b"sha256:" + sha256(data).hexdigest().encode()


def write_archive(
    path: str | os.PathLike[str], info: Mapping[str, Any], members: Mapping[str, bytes]
) -> None:
    """Write a model file atomically."""
    with atomic_write(path) as stream:
        stream.write(pack_archive(info, members))


def pack_archive(info: Mapping[str, Any], members: Mapping[str, bytes]) -> bytes:
    """A model file's bytes. They hold no date, so that the same model gives the same file."""
    checksums = {name: sha256(data).hexdigest() for name, data in members.items()}
    manifest = {"format": FORMAT, "format_version": VERSION, **info, "checksums": checksums}
    stream = io.BytesIO()
    blank = _seal(b"")
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = blank
        for name, data in {MANIFEST: json.dumps(manifest, indent=1).encode(), **members}.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    body = stream.getvalue()[: -len(blank)]
    return body + _seal(body)
