"""The files of `-o FOLDER/`: what each is called, whether it is finished, and whose it is."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import file_digest
from pathlib import Path
from typing import Any
from unicodedata import normalize

from typer import BadParameter

from treesay.cli.output import Name, Tally
from treesay.errors import TreesayError
from treesay.files import atomic_write, check_writable, source_name

RECEIPTS = ".treesay"


@dataclass(frozen=True)
class Shard:
    """An input and its output. The paths are absolute, for a worker has another working folder."""

    # The input as the user wrote it.
    name: str
    source: Path
    target: Path

    @property
    def receipt(self) -> Path:
        """Says what the output was made from, and what it held, which shows that it is ours."""
        return self.target.parent / RECEIPTS / f"{self.target.name}.json"

    def finished(self, settings: str) -> Tally | None:
        """The earlier run's tally, if input, output and settings are still what they were."""
        receipt = self._read_receipt()
        with suppress(KeyError, TypeError):
            then = [receipt["settings"], receipt["input"], receipt["output"]]
            if then[0] == settings and then[1:] == [checksum(self.source), checksum(self.target)]:
                return Tally(**receipt["tally"])
        return None

    def check_replaceable(self) -> None:
        """Refuse a file in the output's place, unless we wrote just that from this input."""
        if not os.path.lexists(self.target):
            return
        receipt, held = self._read_receipt(), checksum(self.target)
        if "output" not in receipt or held is None:
            reason = "exists, and treesay has no record of writing it"
        elif held not in (receipt["output"], receipt.get("replaced")):
            reason = "was changed after treesay wrote it"
        elif not self._is_input_of(receipt):
            reason = f"is the output of another input, {receipt.get('source')}"
        else:
            return
        cause = f"its output {self.target} {reason}, so that file was left as it is"
        raise TreesayError(
            cause, "move or delete that file, or name another folder", file=self.name
        )

    def sign(self, settings: str, input: str | None, tally: Tally, draft: Path) -> None:
        """Write the receipt for a draft that is about to become the output.

        It covers the old output too, so that a run that is killed just now can be taken up again.
        `input` is the checksum from before the input was read, so that a change since then shows.
        """
        self.check_replaceable()
        sums = {"input": input, "output": checksum(draft), "replaced": checksum(self.target)}
        receipt = {**self._places(), "settings": settings, **sums, "tally": asdict(tally)}
        with atomic_write(self.receipt) as stream:
            stream.write(json.dumps(receipt).encode())

    def _places(self) -> dict[str, str]:
        """The input's path, also as seen from the folder, which holds if both are moved."""
        source, folder = self.source.resolve(), self.target.parent.resolve()
        relative = os.path.relpath(source, folder) if source.drive == folder.drive else str(source)
        return {"source": str(source), "relative": relative}

    def _is_input_of(self, receipt: dict[str, Any]) -> bool:
        unmoved = any(receipt.get(key) == place for key, place in self._places().items())
        return unmoved or receipt.get("input") == checksum(self.source)

    def _read_receipt(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.receipt.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}


def checksum(path: Path) -> str | None:
    """Of a readable file's contents. Its size and time may stay the same when those change."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return file_digest(stream, "sha256").hexdigest()
    return None


def names_a_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or (output not in ("", "-") and Path(output).is_dir())


def plan_shards(
    files: Sequence[str], folder: str, format: str, inputs: Iterable[Name | None]
) -> list[Shard]:
    """A shard for each file, in a folder that is ready for them. None may replace an input."""
    shards = [
        Shard(file, Path(file).absolute(), Path(folder, _output_name(file, format)).absolute())
        for file in files
    ]
    for shard in shards:
        if shard.name == "-" or not shard.source.is_file():
            message = f"a folder takes files, and {source_name(shard.name)} is a stream"
            raise BadParameter(f"{message}; name a file to write to", param_hint="-o")
    _refuse_namesakes(shards)
    _protect_inputs(shards, inputs)
    try:
        Path(folder, RECEIPTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"cannot make this folder ({error.strerror or error})"
        raise TreesayError(cause, "choose a place that is writable", file=folder) from error
    check_writable(shards[0].receipt)
    return shards


def _output_name(file: str, format: str) -> str:
    """`news.conllu.gz` gives `news.txt.gz`. Other endings stay: they may tell `part.1` from 2."""
    suffix = format if format in ("conllu", "jsonl") else "txt"
    return re.sub(r"(?i:\.conll\w*)?(\.gz|\.xz)?\Z", rf".{suffix}\1", Path(file).name, count=1)


def _refuse_namesakes(shards: list[Shard]) -> None:
    """Numbering them would make an output's name depend on which other inputs a run has."""
    first: dict[str, Shard] = {}
    for shard in shards:
        # Some file systems do not tell upper from lower case, or é from e with an accent.
        other = first.setdefault(normalize("NFC", shard.target.name.casefold()), shard)
        if other is not shard:
            message = f"{other.name} and {shard.name} both have the output {shard.target.name}"
            raise BadParameter(f"{message}; give each a folder, or rename one", param_hint="-o")


def _protect_inputs(shards: list[Shard], inputs: Iterable[Name | None]) -> None:
    """By sets, since there may be too many files to compare each with each."""
    sources = {Path(source).resolve() for source in inputs if source is not None}
    for shard in shards:
        if shard.target.resolve() in sources:
            message = f"{shard.target} is also an input; name another folder"
            raise BadParameter(message, param_hint="-o")
