"""Writing an edited tree back into its text, so that all that the edit left alone stays as typed.

The writer of `trees/` would drop DEPS and empty nodes, and respell the rows of every word.
"""

import io
import re
from collections.abc import Iterator

from treesay.errors import TreeWarning
from treesay.formats.blocks import DEPREL, DEPS, FEATS, FORM, HEAD, ID, LEMMA, MISC
from treesay.formats.reader import TreeRows
from treesay.formats.writer import comment_key
from treesay.trees.features import format_features, is_task_key
from treesay.trees.tree import Tree, Word, tree_error, tree_warning, written_text

Cells = list[str]

_EMPTY_NODE = re.compile(r"[0-9]+\.0*[1-9][0-9]*")
_ORIGINAL_ID = re.compile(r"(?<=original_id=)[0-9]+")


class TreeText:
    """A text, and one of its trees as it was read. Words, or their copies, are known by line."""

    def __init__(self, text: str, rows: TreeRows, tree: Tree) -> None:
        if rows.block.named_columns:
            fix = "edit the text itself, or make it CoNLL-U with treesay convert"
            raise tree_error(tree, "a text that names its own columns cannot be rewritten", fix)
        self._lines = io.StringIO(text, newline="").readlines()
        self._start, self._before = rows.block.line, tree.copy()
        self._rows = dict(zip(rows.block.lines, map(list, rows.block.rows), strict=True))
        self._ids = {word.line: self._rows[word.line or 0][ID] for word in tree}
        self._was = {word.line: word for word in self._before}
        self._is_mended = self._was_mended()

    def warnings(self) -> Iterator[TreeWarning]:
        if self._is_mended:
            cause = "the tree had to be converted or mended, and now stands as treesay read it"
            yield tree_warning(self._before, "tree rewritten", cause, "")

    def has_other_words(self, tree: Tree) -> bool:
        """Whether more than hints has changed."""
        return list(map(_content, tree)) != list(map(_content, self._before))

    def rewritten(self, tree: Tree, word: Word, hints: bool) -> tuple[str, int]:
        """The text with `tree` in the old one's place, and the line that `word` is on there."""
        keeps_ids = not self._is_mended and [w.line for w in tree] == list(self._was)
        ids = {w: self._ids[w.line] if keeps_ids else str(n) for n, w in enumerate(tree, start=1)}
        # One written hint stops all from being derived, so it is all of them or none.
        hints = hints or any("lin=" in cells[FEATS].lower() for cells in self._rows.values())
        rows = list(self._new_rows(tree, ids, hints))
        if keeps_ids and all(line for line, _ in rows):
            rows.sort(key=lambda row: row[0])  # The IDs may be in another order than the rows.
        elif tree.ordered:  # A training file of the task has its order in FEATS.
            for _, cells in rows:
                cells[FEATS] = _ORIGINAL_ID.sub(cells[ID], cells[FEATS])
        first, last = min(self._rows), max(self._rows)
        above = [self._lines[n - 1] for n in range(self._start, last) if n not in self._rows]
        lines = [*self._lines[: self._start - 1], *(self._comment(c, tree) for c in above)]
        line = len(lines) + 1 + [cells[ID] for _, cells in rows].index(ids[word])
        ending = "\r\n" if self._lines[first - 1].endswith("\r\n") else "\n"
        body = "".join(self._as_typed(*row) + ending for row in rows)
        if not self._lines[last - 1].endswith(("\r", "\n")):
            body = body.removesuffix(ending)
        return "".join([*lines, body, *self._lines[last:]]), line

    def _was_mended(self) -> bool:
        """Whether the reader changed arcs or dropped words, so that old and new rows cannot mix."""
        if sum(cells[ID].isdigit() for cells in self._rows.values()) > len(self._before):
            return True
        return any(
            word.relation.lower() != self._rows[word.line or 0][DEPREL].lower()
            for word in self._before
            if word.head
        )

    def _new_rows(
        self, tree: Tree, ids: dict[Word, str], hints: bool
    ) -> Iterator[tuple[int, Cells]]:
        """Each row, with the line that it was on, or 0."""
        renamed = {"0": "0"} | {self._ids[w.line]: ids[w] for w in tree if w.line in self._ids}
        empty = self._empty_nodes(renamed)
        fusions = {fusion.words[0]: fusion for fusion in tree.fusions}
        spans = {cells[ID]: line for line, cells in self._rows.items()}
        yield from self._empty_rows(empty.get("0", []), renamed)
        for word in tree:
            if fusion := fusions.get(word):
                span = f"{ids[word]}-{ids[fusion.words[-1]]}"
                was = "-".join(self._ids.get(fusion.words[n].line, "") for n in (0, -1))
                cells = [*self._rows.get(spans.get(was, 0), ["_"] * 10)]
                cells[ID], cells[FORM], cells[MISC] = span, fusion.form, fusion.misc or "_"
                yield spans.get(was, 0), cells
            yield word.line or 0, self._word_row(word, ids, renamed, hints)
            yield from self._empty_rows(empty.get(ids[word], []), renamed)

    def _empty_nodes(self, renamed: dict[str, str]) -> dict[str, list[int]]:
        """Their lines, by the new ID of the word that they follow. `renamed` gains their IDs."""
        following: dict[str, list[int]] = {}
        last = "0"
        for line, cells in self._rows.items():
            if _EMPTY_NODE.fullmatch(cells[ID]):
                following.setdefault(last, []).append(line)
                renamed[cells[ID]] = f"{last}.{len(following[last])}"
            else:
                last = renamed.get(cells[ID], last)
        return following

    def _empty_rows(self, lines: list[int], renamed: dict[str, str]) -> Iterator[tuple[int, Cells]]:
        for line in lines:
            cells = [*self._rows[line]]
            cells[ID], cells[DEPS] = renamed[cells[ID]], _renumbered(cells[DEPS], renamed) or "_"
            yield line, cells

    def _word_row(
        self, word: Word, ids: dict[Word, str], renamed: dict[str, str], hints: bool
    ) -> Cells:
        cells, was = self._cells(word, hints), self._was.get(word.line)
        if was and not self._is_mended:
            typed = self._rows[word.line or 0]
            old = self._cells(was, "lin=" in typed[FEATS].lower())
            cells = [t if o == new else new for t, o, new in zip(typed, old, cells, strict=True)]
        cells[ID], cells[HEAD] = ids[word], ids[word.head] if word.head else "0"
        # A new word has enhanced dependencies if the root has. A new arc stands for its own.
        if (deps := self._rows[(was or self._before.root).line or 0][DEPS]) != "_":
            kept = _renumbered(deps, renamed) if was and _arc(was) == _arc(word) else ""
            cells[DEPS] = kept or f"{cells[HEAD]}:{word.relation}"
        return cells

    def _cells(self, word: Word, hints: bool) -> Cells:
        """A word's row, but for the cells that hold IDs."""
        misc = word.misc.split("|")
        # The reader has moved the task's IDs from FEATS to MISC.
        typed = self._rows[word.line][FEATS].split("|") if word.line else []
        task_ids = [item for item in misc if item in typed and is_task_key(item.partition("=")[0])]
        hint = f"lin={word.hint:+d}" if hints and word.hint else ""
        feats = "|".join(filter(None, [hint, format_features(word.feats), *task_ids]))
        cells = ["", word.form, word.lemma, word.upos, word.xpos, feats, "", word.relation, ""]
        cells.append("|".join(item for item in misc if item not in task_ids))
        if self._before.layout == "sr":
            cells[FORM], cells[LEMMA] = word.lemma, word.form
        return [cell or "_" for cell in cells]

    def _as_typed(self, line: int, cells: Cells) -> str:
        typed = self._lines[line - 1].rstrip("\r\n") if line else ""
        if cells == self._rows.get(line):
            return typed
        further = typed.split("\t")[10:] if all(typed.split("\t")[:10]) else []
        return "\t".join([*cells, *further])

    def _comment(self, line: str, tree: Tree) -> str:
        if comment_key(line) != "text" or not tree.ordered or not self.has_other_words(tree):
            return line
        return f"# text = {written_text(tree)}" + line[len(line.rstrip("\r\n")) :]


def _content(word: Word) -> tuple[object, ...]:
    return word.line, word.lemma, word.upos, word.xpos, word.feats, _arc(word)


def _arc(word: Word) -> tuple[int | None, str]:
    return word.head.line if word.head else -1, word.relation


def _renumbered(deps: str, renamed: dict[str, str]) -> str:
    """Enhanced dependencies with the new IDs, and without the heads that have gone."""
    arcs = [arc.partition(":") for arc in deps.split("|")]
    if all(renamed.get(head, "_") == head for head, _, _ in arcs):
        return deps
    kept = [(renamed[head], relation) for head, _, relation in arcs if head in renamed]
    return "|".join(f"{head}:{name}" for head, name in sorted(kept, key=_by_head))


def _by_head(arc: tuple[str, str]) -> tuple[float, str]:
    return float(arc[0]), arc[1]
