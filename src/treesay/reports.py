"""Tables, laid out for a terminal or a page, and the self-contained pages that hold them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from rich.cells import cell_len

Row = Sequence[str]

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccc }
table { border-collapse: collapse; font-size: .92rem; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .7rem; vertical-align: top }
thead { border-bottom: 2px solid #555 }
.ruled { border-top: 1px solid #999 }
.text { text-align: left; overflow-wrap: break-word } .number { text-align: right }
td.number { white-space: nowrap }
.note { color: #555; font-size: .88rem; overflow-wrap: anywhere }
.scroll { overflow-x: auto; margin-bottom: 1rem }
img { max-width: 100%; display: block; margin: 1rem 0 }
"""


@dataclass(frozen=True)
class Table:
    """Rows of cells. An empty row is a rule. The `text_columns` go left, and the others right."""

    title: str
    header: Row
    rows: Sequence[Row]
    note: str = ""
    text_columns: Sequence[int] = (0,)

    def as_text(self) -> str:
        """Nothing is wrapped or cut, so the text is the same in a terminal and in a pipe."""
        widths = [
            max(cell_len(row[column]) for row in (self.header, *self.rows) if row)
            for column in range(len(self.header))
        ]
        lines = [self._text_row(row, widths) for row in (self.header, (), *self.rows)]
        return "\n".join(line for line in (self.title, *lines, self.note) if line)

    def _text_row(self, row: Row, widths: list[int]) -> str:
        if not row:
            return "-" * (sum(widths) + 2 * (len(widths) - 1))
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if column in self.text_columns else padding + cell)
        return "  ".join(cells).rstrip()

    def as_html(self) -> str:
        rows = [f"<thead><tr>{self._html_cells(self.header, 'th')}</tr></thead>"]
        for previous, row in zip((self.header, *self.rows), self.rows, strict=False):
            if row:
                start = "<tr>" if previous else '<tr class="ruled">'
                rows.append(f"{start}{self._html_cells(row, 'td')}</tr>")
        title = f"<h3>{escape(self.title)}</h3>" if self.title else ""
        note = f'<p class="note">{escape(self.note)}</p>' if self.note else ""
        return f'{title}<div class="scroll"><table>{"".join(rows)}</table></div>{note}'

    def _html_cells(self, row: Row, tag: str) -> str:
        return "".join(
            f'<{tag} class="{"text" if column in self.text_columns else "number"}">'
            f"<bdi>{escape(cell)}</bdi></{tag}>"
            for column, cell in enumerate(row)
        )


def as_text(tables: Sequence[Table]) -> str:
    return "\n\n".join(table.as_text() for table in tables) + "\n"


def page(title: str, parts: Iterable[str]) -> str:
    """A whole page around pieces of HTML."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n" + "\n".join(parts) + "\n</body></html>\n"
    )


def heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"
