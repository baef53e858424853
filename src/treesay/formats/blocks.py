"""The reader's first step: lines become blocks, each a sentence's comments and rows of cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from unicodedata import normalize

from treesay.errors import TreeError, TreesayError, shorten
from treesay.files import MAX_LINE, unquoted
from treesay.trees.tree import MAX_WORDS

COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

# The comment that treesay writes in the place of a tree that it could not deal with.
FAILED = "# treesay_error ="

# How far the reader goes in search of a sentence's end.
_MAX_LINES = 200_000
_MAX_CHARACTERS = 16 * MAX_LINE
_ALIASES = {"UPOSTAG": "UPOS", "XPOSTAG": "XPOS"}
_SENT_ID = re.compile(r"#\s*sent_id(?:\s*[=:]\s*|\s+(?![=:\s]))(\S.*)")
_DECLARATION = re.compile(r"\s*#\s*global\.columns\s*=(.*)")
_ROW = re.compile(r"[0-9]+(?:[-.][0-9]+)?\t")
_OPENING = re.compile(r"\s*#|1[-\s]")
_SENTENCE_COMMENT = re.compile(r"#\s*(sent_id|text(?=\s*=)|newdoc|newpar)\b")


@dataclass
class Block:
    """One sentence's lines. Each row has the ten standard cells, stripped, in NFC."""

    line: int
    comments: list[str] = field(default_factory=list)
    rows: list[tuple[str, ...]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    # The file named its own columns, so there is no doubt about which holds what.
    named_columns: bool = False
    extra_columns_at: int | None = None
    fault: TreeError | None = None

    def sent_id(self) -> str | None:
        matches = (_SENT_ID.match(comment) for comment in reversed(self.comments))
        return next((match[1] for match in matches if match), None)

    def text(self) -> str | None:
        for comment in reversed(self.comments):
            key, equals, value = comment[1:].partition("=")
            if equals and key.strip() == "text":
                return value.strip()
        return None


def read_blocks(lines: Iterable[str | TreesayError], file: str) -> Iterator[Block]:
    """Group lines into sentences. A bad line spoils its own block and no other."""
    columns = COLUMNS
    block, size, since = Block(1), 0, 0
    cut = _Cut()
    for number, line in enumerate(lines, start=1):
        if size > _MAX_CHARACTERS or number - since > _MAX_LINES:
            raise _endless(file, since + 1)
        if isinstance(line, str) and columns is COLUMNS and not cut.open and (row := _tidy(line)):
            size += len(line)
            block.rows.append(row)
            block.lines.append(number)
            continue
        blank = isinstance(line, str) and (not line or line.isspace())
        ended = cut.ends_block(line, blank) if cut.open else blank or _opens_another(block, line)
        if ended and (block.rows or block.fault):
            yield block
            block, size, since = Block(number), 0, number - 1
        if isinstance(line, TreesayError):
            block.fault = block.fault or TreeError(line.cause, line.fix, line=number)
            size += 1000
            continue
        size += len(line)
        if not blank:
            try:
                columns = _add_line(block, line, number, columns)
            except TreeError as error:
                block.fault = block.fault or TreeError(error.cause, error.fix, line=number)
                cut.begin(block, line, len(columns))
        elif not (block.comments or block.fault):
            block.line = number + 1
    if block.rows or block.fault:
        yield block


def _tidy(line: str) -> tuple[str, ...] | None:
    """The cells of a row that needs no mending. Nearly every line is one, so this must be quick."""
    cells = line.split()
    if len(cells) != 10 or not cells[ID].isdigit() or '"' in line or "\t".join(cells) != line:
        return None
    return tuple(cells if line.isascii() else normalize("NFC", line).split("\t"))


def _opens_another(block: Block, line: str | TreesayError) -> bool:
    """Whether a second `# sent_id` or `# text` follows the rows, as when `cat` joins two files."""
    if not (block.rows and isinstance(line, str) and (opening := _SENTENCE_COMMENT.match(line))):
        return False
    # Only the first comments are looked at, lest the cost grow with the square of their number.
    earlier = [match[1] for c in block.comments[:20] if (match := _SENTENCE_COMMENT.match(c))]
    return opening[1] in earlier or (opening[1].startswith("new") and bool(earlier))


class _Cut:
    """A row, or a `# text`, that a line break has cut: blank lines within it end no sentence."""

    def __init__(self) -> None:
        self.open = False
        self._missing_tabs = 0
        self._after_blank = False

    def begin(self, block: Block, line: str, columns: int) -> None:
        in_text = not block.rows and block.text() is not None and not line.startswith(FAILED)
        if not self.open and line.count("\t") < columns - 1 and (in_text or _ROW.match(line)):
            self.open, self._after_blank = True, False
            self._missing_tabs = columns - 1 - line.count("\t")

    def ends_block(self, line: str | TreesayError, blank: bool) -> bool:
        """Take the next line, and say whether it shows that the sentence ended before it."""
        tabs = line.count("\t") if isinstance(line, str) else 0
        if blank:
            self._after_blank = True
            return False
        fresh = isinstance(line, str) and not tabs and _OPENING.match(line)
        if fresh or tabs > self._missing_tabs or (tabs and _ROW.match(str(line))):
            self.open = False
            return self._after_blank
        self._after_blank = False
        # The last piece of a row has its tags, and most of its tabs.
        self.open = tabs < 3
        return False


def _endless(file: str, line: int) -> TreesayError:
    # Reading on to the next sentence might never end, so this fault ends the file.
    cause = (
        f"no sentence ends within the limit of {_MAX_LINES:,} lines or {_MAX_CHARACTERS:,} bytes"
    )
    fix = f"give CoNLL-U, with a blank line after each sentence of up to {MAX_WORDS:,} words"
    return TreesayError(cause, fix, file=file, line=line)


def _add_line(block: Block, line: str, number: int, columns: list[str]) -> list[str]:
    """Add a comment or a row, and return the columns that hold from here on."""
    if not line.isascii():
        line = normalize("NFC", line)
    if not line[0].isdigit():
        if declared := _declared_columns(line):
            return COLUMNS if declared == COLUMNS else declared
        if comment := _comment(line, columns):
            if comment.startswith(FAILED):
                cause = f"an earlier step failed on this tree ({comment[len(FAILED) :].strip()})"
                raise TreeError(cause, "mend that step's input")
            block.comments.append(comment)
            return columns
    _add_row(block, line, number, columns)
    return columns


def _comment(line: str, columns: list[str]) -> str | None:
    if columns[0] != "ID" and line.count("\t") == len(columns) - 1 and line[-1] != "\t":
        return None  # With FORM or LEMMA first, a row may start with #.
    line = line.strip()
    if line.startswith('"#'):
        line = unquoted(line)
    return line if line.startswith("#") else None


def _declared_columns(line: str) -> list[str] | None:
    """The columns that CoNLL-U Plus declares, or that a table's header row names."""
    if match := _DECLARATION.match(line):
        return match[1].upper().split()
    if "#" in line[:2]:
        return None
    names = [_ALIASES.get(name, name) for name in line.upper().replace('"', "").split()]
    is_header = {"HEAD", "DEPREL"} <= set(names) and not any(map(str.isdigit, names))
    return names if is_header and not {"FORM", "LEMMA"}.isdisjoint(names) else None


def _add_row(block: Block, line: str, number: int, columns: list[str]) -> None:
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) != len(columns):
        cells = _fit(cells, line, len(columns))
        if len(cells) > len(columns):
            block.extra_columns_at = block.extra_columns_at or number
    if '"' in line:
        cells = _without_spreadsheet_quotes(cells, block.text())
    if columns is not COLUMNS:
        block.named_columns = True
        named = {"ID": str(len(block.rows) + 1)} | dict(zip(columns, cells, strict=False))
        cells = [named.get(column, "_") for column in COLUMNS]
    block.rows.append(tuple(cells[:10]))
    block.lines.append(number)


def _without_spreadsheet_quotes(cells: list[str], text: str | None) -> list[str]:
    """Undo the quoting of a spreadsheet, but leave a word that really is in quotation marks."""
    if any(unquoted(cell) != cell for cell in cells[: UPOS + 1 : UPOS]):
        return [unquoted(cell) for cell in cells]
    return [c if _owns_its_quotes(c, text) else unquoted(c) for c in cells]


def _owns_its_quotes(cell: str, text: str | None) -> bool:
    """A spreadsheet may quote a cell for its comma. The sentence's text tells, if there is one."""
    inside = cell[1:-1]
    if not re.search(r'""|[,;]', inside):
        return True
    if text is not None:
        return cell in text and any(map(str.isalnum, inside))
    # Features, a number or a bare mark are far likelier to have been quoted by a spreadsheet.
    return any(map(str.isalpha, inside)) and not re.search(r'""|=', inside)


def _fit(cells: list[str], line: str, count: int) -> list[str]:
    """Find `count` cells or more in a line that did not split into exactly that many."""
    while len(cells) > count and not cells[-1]:
        cells.pop()
    if len(cells) == count or (len(cells) > count and all(cells[:count])):
        return cells
    # Spaces, or several tabs, were typed to line the columns up. Words may hold single spaces.
    for separator in (r"\t", r"\t| {2,}", r"[ \t]"):
        typed = [cell.strip() for cell in re.split(separator, line) if cell.strip()]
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
