"""`realize -o FOLDER/`: each input is read and written by a worker, unless it is finished."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from treesay.cli.options import InputName, TrackName
from treesay.cli.output import Outcome, Report, Tally, note, open_output
from treesay.cli.shards import Shard, checksum
from treesay.cli.writer import Writer
from treesay.errors import TreeError, TreesayError, counted
from treesay.executors import Executor, stop_if_unwanted
from treesay.files import remove_drafts
from treesay.formats.reader import read_rows
from treesay.version import __version__


@dataclass(frozen=True)
class FileTask:
    """What is done to each file."""

    writer: Writer
    input: InputName
    track: TrackName
    hints: bool

    def results(self, shard: Shard) -> Iterator[tuple[str, Outcome]]:
        rows = read_rows(shard.source, self.input.value, self.track.value, self.hints, shard.name)
        for batch in filter(None, self.writer.batches(rows)):
            stop_if_unwanted()
            yield from self.writer(batch)

    def settings(self) -> str:
        """A checksum of everything but the input that decides an output."""
        writer, stages = self.writer, self.writer.stages
        model = [
            (part.name, name, sha256(member).digest())
            for part in stages.model.parts.values()
            for name, member in part.members.items()
        ]
        lines = stages.lexicon.lines() if stages.lexicon else []
        lexicon = [(line.lemma, line.form, sorted(line.conditions)) for line in lines]
        lm = stages.reranker and (stages.reranker.name, stages.reranker.weight)
        options = self.input, self.track, self.hints, writer.wishes, writer.format, writer.scored
        everything = __version__, model, stages.engine_name, lexicon, lm, options, bool(stages.free)
        return sha256(ascii(everything).encode()).hexdigest()


def realize_files(shards: list[Shard], task: FileTask, executor: Executor) -> None:
    """A file that fails costs no other, and a finished one is reported as it was at the time."""
    settings = task.settings()
    with Report() as report:
        unfinished = _unfinished(shards, settings, report)
        wanted = _replaceable(unfinished, task.writer.wishes.strict)
        work, failures = partial(_realize_each, task, settings), len(unfinished) - len(wanted)
        # All are sent at once, or the workers would stand idle behind one long file.
        results = executor.map(work, ([shard] for shard in wanted), len(wanted)) if wanted else ()
        for number, ((tally, fault),) in enumerate(results, start=1):
            report.add(tally, name := wanted[number - 1].name)
            failures += fault is not None
            done = f"{name}: {counted(tally.good, 'sentence')} (file {number:,} of {len(wanted):,})"
            note(f"error: {fault}" if fault else done)
        remove_drafts(path for shard in wanted for path in (shard.target, shard.receipt))
        if failures:
            cause = f"{failures:,} of {counted(len(shards), 'file')} failed"
            raise TreesayError(cause, "mend them and run this again, which skips the others")


def _unfinished(shards: list[Shard], settings: str, report: Report) -> list[Shard]:
    finished = {shard: tally for shard in shards if (tally := shard.finished(settings))}
    if finished:
        note(f"skipping {counted(len(finished), 'finished file')}")
    for shard, tally in finished.items():
        report.add(tally, shard.name)
    return [shard for shard in shards if shard not in finished]


def _replaceable(shards: list[Shard], strict: bool) -> list[Shard]:
    wanted = []
    for shard in shards:
        try:
            shard.check_replaceable()
        except TreesayError as error:
            if strict:
                raise
            note(f"error: {error}")
        else:
            wanted.append(shard)
    if stale := sum(shard.target.exists() for shard in wanted):
        note(f"redoing {counted(stale, 'file')} whose input, model or options changed")
    return wanted


def _realize_each(
    task: FileTask, settings: str, shards: list[Shard]
) -> list[tuple[Tally, TreesayError | None]]:
    return [_realize(task, settings, shard) for shard in shards]


def _realize(task: FileTask, settings: str, shard: Shard) -> tuple[Tally, TreesayError | None]:
    if not (shard.source.exists() and shard.receipt.parent.exists()):
        cause = f"a worker cannot see both {shard.source} and {shard.target.parent}"
        fix = "put them where every machine has them at that path, or write to one file"
        raise TreesayError(cause, fix)
    tally = Tally()
    try:
        _write(task, settings, shard, tally)
    except TreesayError as error:
        # A damaged model or a full disk would fail every other file too.
        if task.writer.wishes.strict or error.file != shard.name:
            raise
        return tally, error
    return tally, None


def _write(task: FileTask, settings: str, shard: Shard, tally: Tally) -> None:
    sign = partial(shard.sign, settings, checksum(shard.source), tally)
    with open_output(shard.target, approve=sign) as write:
        for text, outcome in task.results(shard):
            if task.writer.wishes.strict and isinstance(outcome, TreeError):
                raise outcome
            tally.count(outcome)
            write(text)
        if tally.bad and not tally.good:
            cause = "no tree could be dealt with, so nothing was written"
            raise TreesayError(cause, "check that it is CoNLL-U", file=shard.name)
