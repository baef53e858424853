"""A study's files: a page for each batch, the same for Mechanical Turk, and the secret key."""

import csv
import io
import json
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from treesay.errors import TreesayError
from treesay.evaluation.human.batches import Criterion, RatingBatch
from treesay.evaluation.human.sheets import as_text_cell

KEY = "key.csv"
RATINGS = "ratings"
# The most bytes that Mechanical Turk takes for a question: the template with one batch in it.
TURK_LIMIT = 65_535

# The statements of the SR'20 evaluation, so that ratings can be compared with its tables.
STATEMENTS = {
    Criterion.READABILITY: (
        "The text reads well and is free from grammatical errors and awkward constructions."
    ),
    Criterion.MEANING: "The meaning of the gray text is adequately expressed by the black text.",
}


def study_files(batches: Sequence[RatingBatch], dataset: str) -> dict[str, str]:
    """The text of each file, by its path in the study's folder. Only the key names systems."""
    key = [
        (
            b.code,
            number,
            as_text_cell(dataset),
            b.criterion,
            as_text_cell(i.system),
            i.sentence,
            i.kind,
        )
        for b in batches
        for number, i in enumerate(b.items, start=1)
    ]
    header = ("batch", "item", "dataset", "criterion", "system", "sentence", "type")
    return {
        # The BOM makes a spreadsheet read the names as UTF-8.
        KEY: "\ufeff" + _csv([header, *key]),
        **{f"pages/{b.code}.html": _page("file", _payload(b)) for b in batches},
        "mturk/template.html": _page("mturk", "${items}"),
        "mturk/batches.csv": _csv([("batch", "items"), *((b.code, _payload(b)) for b in batches)]),
    }


def too_large_for_turk(batches: Sequence[RatingBatch]) -> int:
    return sum(len(_page("mturk", _payload(batch)).encode()) > TURK_LIMIT for batch in batches)


@contextmanager
def new_folder(path: Path) -> Iterator[Callable[[Mapping[str, str]], None]]:
    """A function that writes a study's files to a folder, which appears whole or not at all."""
    target = path.resolve()
    draft = target.parent / f".{target.name[:100]}.{secrets.token_hex(4)}.part"

    def write(texts: Mapping[str, str]) -> None:
        for name, text in texts.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_bytes(text.encode(errors="backslashreplace"))

    def check_empty() -> None:
        # Without its key, the ratings of an earlier study would be worthless.
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise TreesayError("it exists already", "name a new or empty folder", file=str(path))

    try:
        check_empty()
        (draft / RATINGS).mkdir(parents=True)
        yield write
        check_empty()
        if target.exists():
            # It may be a shell's working folder, which must not be replaced.
            for member in sorted(draft.iterdir()):
                shutil.move(member, target)
        else:
            draft.rename(target)
    except OSError as error:
        cause = f"cannot write it ({error.strerror or error})"
        raise TreesayError(cause, "choose a writable place with room", file=str(path)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _payload(batch: RatingBatch) -> str:
    """What a rater may see. Percent-encoded, it is inert in HTML and in a spreadsheet alike."""
    shows_reference = batch.criterion is Criterion.MEANING
    content = {
        "code": batch.code,
        "statement": STATEMENTS[batch.criterion],
        "items": [
            {"text": item.text, "reference": item.reference if shows_reference else ""}
            for item in batch.items
        ],
    }
    return quote(json.dumps(content, ensure_ascii=False), safe=" ,:[]")


def _page(mode: str, payload: str) -> str:
    template = files(__package__).joinpath("batch.html").read_text(encoding="utf-8")
    return template.replace("@MODE@", mode).replace("@BATCH@", payload)


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
