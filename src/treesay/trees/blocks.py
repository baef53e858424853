"""The reader's first step: lines become blocks, each a sentence's comments and rows of cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from unicodedata import normalize

from treesay.errors import TreeError, TreesayError, shorten
from treesay.files import MAX_LINE, check_encoding
from treesay.trees.tree import MAX_WORDS

COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

# The comment that treesay writes in the place of a tree that it could not deal with.
FAILED = "# treesay_error ="

# Comments, ranges and empty nodes come on top of a sentence's words.
_MAX_LINES = 4 * MAX_WORDS
_MAX_CHARACTERS = 16 * MAX_LINE
_SENT_ID = re.compile(r"#\s*sent_id\s*[=:\s]\s*(\S.*)")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass
class Block:
    """One sentence's lines. Each row has the ten standard cells, stripped, in NFC."""

    line: int
    comments: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    extra_columns_at: int | None = None
    fault: TreeError | None = None

    def sent_id(self) -> str | None:
        matches = (_SENT_ID.match(comment) for comment in self.comments)
        return next((match[1] for match in matches if match), None)

    def text(self) -> str | None:
        for comment in self.comments:
            key, equals, value = comment[1:].partition("=")
            if equals and key.strip() == "text":
                return value.strip()
        return None


def read_blocks(lines: Iterable[str], file: str) -> Iterator[Block]:
    """Group lines into sentences. A bad line spoils its own block and no other."""
    columns = COLUMNS
    block = Block(1)
    size = 0
    for number, line in enumerate(lines, start=1):
        if not line or line.isspace():
            if block.rows or block.fault:
                yield block
                block, size = Block(number + 1), 0
            elif not block.comments:
                block.line = number + 1
            continue
        size += len(line)
        _check_size(block, number, size, file)
        try:
            if not line.isascii():
                check_encoding(line, file, number)
                line = normalize("NFC", line)
            if not line[0].isdigit() and (comment := _comment(line)):
                if declared := _declared_columns(comment):
                    columns = declared
                elif comment.startswith(FAILED):
                    cause = (
                        f"an earlier step failed on this tree ({comment[len(FAILED) :].strip()})"
                    )
                    raise TreeError(cause, "mend that step's input")
                else:
                    block.comments.append(comment)
            elif line[0].isdigit() or line.upper().split() != columns:  # Not a header row.
                _add_row(block, line, number, columns)
        except TreesayError as error:
            block.fault = block.fault or TreeError(error.cause, error.fix, line=number)
    if block.rows or block.fault:
        yield block


def _check_size(block: Block, number: int, size: int, file: str) -> None:
    # Reading on to the next blank line might never end, so this fault ends the file.
    if size > _MAX_CHARACTERS or number - block.line > 50 * _MAX_LINES:
        raise TreesayError(
            f"no sentence ends within {size:,} characters, far past the limit of {MAX_WORDS:,} words",
            "check that this is CoNLL-U, with a blank line after each sentence",
            file=file,
            line=block.line,
        )
    if len(block.rows) >= _MAX_LINES and not block.fault:
        cause = f"the sentence is past the limit of {MAX_WORDS:,} words"
        block.fault = TreeError(cause, "put a blank line after each sentence", line=block.line)


def _comment(line: str) -> str | None:
    line = line.strip()
    if line.startswith('"#'):
        line = _unquote(line)
    return line if line.startswith("#") else None


def _declared_columns(comment: str) -> list[str] | None:
    """The columns of CoNLL-U Plus."""
    match = _DECLARATION.match(comment)
    return match[1].upper().split() if match else None


def _unquote(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _add_row(block: Block, line: str, number: int, columns: list[str]) -> None:
    if block.fault:
        return
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) != len(columns):
        cells = _fit(cells, line, len(columns))
        if len(cells) > len(columns):
            block.extra_columns_at = block.extra_columns_at or number
    if '"' in line:
        cells = _without_spreadsheet_quotes(cells)
    if columns is not COLUMNS:
        named = {"ID": str(len(block.rows) + 1)} | dict(zip(columns, cells, strict=False))
        cells = [named.get(column, "_") for column in COLUMNS]
    block.rows.append(cells[:10])
    block.lines.append(number)


def _without_spreadsheet_quotes(cells: list[str]) -> list[str]:
    """Undo the quoting of a spreadsheet, but leave a word that really is in quotation marks."""
    if _QUOTED.fullmatch(cells[0]) or (len(cells) > UPOS and _QUOTED.fullmatch(cells[UPOS])):
        return [_unquote(cell) for cell in cells]
    return [_unquote(c) if re.search(r'""|[,;]', c[1:-1]) else c for c in cells]


def _fit(cells: list[str], line: str, count: int) -> list[str]:
    """Find `count` cells or more in a line that did not split into exactly that many."""
    while len(cells) > count and not cells[-1]:
        cells.pop()
    if len(cells) == count or (len(cells) > count and all(cells[:count])):
        return cells
    # Spaces, or several tabs, were typed to line the columns up. Words may hold single spaces.
    for separator in (r"\s*\t\s*", r"\s*\t\s*| {2,}", r"[ \t]+"):
        typed = re.split(separator, line.strip())
        if len(typed) == count:
            return typed
    if len(cells) > count:
        return cells
    found = "1 column" if len(cells) == 1 else f"{len(cells)} columns"
    if len(cells) == 1 and max(line.count(","), line.count(";")) >= count - 1:
        fix = "save the file with tabs between the columns, not commas or semicolons"
    elif not line.strip()[:1].isdigit():
        fix = "give CoNLL-U trees, in which a line that is no word starts with #"
    else:
        fix = "separate the columns by tabs, write _ in empty ones, keep line breaks out of words"
    raise TreeError(f"the line {shorten(line)} has {found}, not {count}", fix)
