"""The files of `-o FOLDER/`: what each is called, and whether it is finished."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from typer import BadParameter

from treesay.cli.output import Name, Tally
from treesay.errors import TreesayError
from treesay.files import atomic_write, check_writable, same_file, source_name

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
        """Says what the output was made from. It is written only once that is whole."""
        return self.target.parent / RECEIPTS / f"{self.target.name}.json"

    def finished(self, settings: str) -> Tally | None:
        """The earlier run's tally, if input, output and settings are still what they were."""
        receipt = self._read_receipt()
        with suppress(OSError, KeyError, TypeError):
            now = [settings, stamp(self.source), stamp(self.target)]
            if now == [receipt["settings"], receipt["input"], receipt["output"]]:
                return Tally(**receipt["tally"])
        return None

    def mark_finished(self, settings: str, input: list[int], tally: Tally) -> None:
        """`input` is the stamp from before it was read, so that a change since then shows."""
        receipt = {"source": str(self.source), "settings": settings, "tally": asdict(tally)}
        with atomic_write(self.receipt) as stream:
            stamps = {"input": input, "output": stamp(self.target)}
            stream.write(json.dumps(receipt | stamps).encode())

    def rival(self) -> str | None:
        """The other input, if one is still there, whose output has this one's name."""
        earlier = str(self._read_receipt().get("source", self.source))
        taken = self.target.exists() and Path(earlier).exists()
        return earlier if taken and not same_file(earlier, self.source) else None

    def _read_receipt(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.receipt.read_bytes()))
        except (OSError, ValueError, TypeError):  # Without a good one, the work is done again.
            return {}


def stamp(path: Path) -> list[int]:
    """What shows that a file has changed. A checksum would read a whole corpus on every run."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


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
    check_writable(shards[0].target)
    return shards


def _output_name(file: str, format: str) -> str:
    """`news.conllu.gz` gives `news.txt.gz`. Other endings stay: they may tell `part.1` from 2."""
    suffix = format if format in ("conllu", "jsonl") else "txt"
    return re.sub(r"(?i:\.conll\w*)?(\.gz|\.xz)?\Z", rf".{suffix}\1", Path(file).name, count=1)


def _refuse_namesakes(shards: list[Shard]) -> None:
    """Numbering them would make an output's name depend on which other inputs a run has."""
    first: dict[str, Shard] = {}
    for shard in shards:
        # Some file systems do not tell upper from lower case.
        other = first.setdefault(shard.target.name.casefold(), shard)
        if rival := shard.rival() if other is shard else other.name:
            message = f"{rival} and {shard.name} both have the output {shard.target.name}"
            raise BadParameter(f"{message}; give each a folder, or rename one", param_hint="-o")


def _protect_inputs(shards: list[Shard], inputs: Iterable[Name | None]) -> None:
    """By sets, since there may be too many files to compare each with each."""
    sources = {Path(source).resolve() for source in inputs if source is not None}
    for shard in shards:
        if shard.target.resolve() in sources:
            message = f"{shard.target} is also an input; name another folder"
            raise BadParameter(message, param_hint="-o")
