"""Tables in text files, as programs and spreadsheets write them."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from treesay.errors import TreesayError, shorten
from treesay.files import MAX_LINE, read_lines, source_name

# WMT's files mix tabs and spaces, so a run of either also counts as a separator.
_WHITESPACE = " "
_SEPARATORS = (",", ";", "\t", "|", _WHITESPACE)
_TITLE_ROWS = 20
_FORMULA_START = tuple("=+-@'")


@dataclass(frozen=True)
class Record:
    """One row's cells, by column."""

    file: str
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        if not self.cells.get(column):
            raise self.error(f"the {column} is missing", "fill it in, or remove the row")
        return self.cells[column]

    def get(self, column: str, default: str = "") -> str:
        return self.cells.get(column) or default

    def error(self, cause: str, fix: str) -> TreesayError:
        return TreesayError(cause, fix, file=self.file, line=self.line)


def as_text_cell(text: str) -> str:
    """A cell that a spreadsheet will not run as a formula."""
    return "'" + text if text.startswith(_FORMULA_START) else text


def read_sheet(
    path: str, aliases: Mapping[str, str], layouts: Sequence[set[str]], what: str
) -> list[Record]:
    return sheet_in(source_name(path), list(read_lines(path)), aliases, layouts, what)


def sheet_in(
    file: str, lines: list[str], aliases: Mapping[str, str], layouts: Sequence[set[str]], what: str
) -> list[Record]:
    """The rows under the first header that has all the columns of one of the `layouts`.

    Column names are taken in lower case, without punctuation, and then through `aliases`.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    for place, line in enumerate(lines[:_TITLE_ROWS]):
        for separator in _SEPARATORS:
            names = (re.sub(r"[\W_]", "", cell.lower()) for cell in _cells(line, separator))
            header = [aliases.get(name, name) for name in names]
            if any(layout <= set(header) for layout in layouts):
                body = lines[place + 1 :]
                return list(
                    _records(file, body, place + 1, header, _cells(line, separator), separator)
                )
    wanted = " or ".join(", ".join(sorted(layout)) for layout in layouts[:2])
    raise TreesayError(f"this is not {what}", f"give a table with the columns {wanted}", file=file)


def _cells(line: str, separator: str) -> list[str]:
    return [_clean(cell) for cell in next(_reader([line], separator), [])]


def _reader(lines: Iterable[str], separator: str) -> "csv.Reader":  # type: ignore[name-defined]
    if separator == _WHITESPACE:
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _clean(cell: str) -> str:
    cell = normalize("NFC", cell.strip())
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_START) else cell


def _records(
    file: str, lines: list[str], offset: int, header: list[str], titles: list[str], separator: str
) -> Iterator[Record]:
    # WMT's header is cut by tabs alone, though its rows are not.
    if separator == "\t" and not any(" " in title for title in titles):
        first = next((line for line in lines if line.strip()), "")
        if len(_cells(first, "\t")) < len(header) == len(_cells(first, _WHITESPACE)):
            separator = _WHITESPACE
    reader = _reader(lines, separator)
    try:
        for row in reader:
            cells = [_clean(cell) for cell in row]
            # A header comes again where files were joined end to end.
            if not any(cells) or cells == titles or (row[0].startswith("#") and not any(cells[1:])):
                continue
            by_column = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
            record = Record(file, offset + reader.line_num, by_column)
            if any(cells[len(header) :]) or (separator == _WHITESPACE and len(cells) < len(header)):
                cause = f"the row {shorten(lines[reader.line_num - 1])} has {len(cells)} cells"
                fix = "put quotes around a cell that holds the separator, and leave none out"
                raise record.error(f"{cause}, not {len(header)}", fix)
            yield record
    except csv.Error as error:
        cause = f"the table cannot be read ({error})"
        line = offset + reader.line_num
        raise TreesayError(cause, "look for an unclosed quote", file=file, line=line) from error
