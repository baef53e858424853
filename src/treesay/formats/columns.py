"""The reader's second step: a block's rows become columns, with the IDs and heads understood.

A tree that is only realised goes from here to its skeleton, and no `Word` is ever made of it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.formats.blocks import FORM, HEAD, ID, MISC, Block
from treesay.formats.spacy.conversion import spacy_labels
from treesay.trees.features import is_task_key, parse_features
from treesay.trees.hints import HINTED_RELATIONS, hints_of
from treesay.trees.skeleton import Node, Skeleton, arrange, labels_of
from treesay.trees.tree import MAX_WORDS, Layout, Track
from treesay.trees.word import Word

BLANK = ("_", "")
# The head of a word whose HEAD names none. A root's is -1.
NO_ROW = -2
_NO_LEMMA = frozenset({*BLANK, "-PRON-", "@card@", "@ord@"})
_DATE = re.compile(r"[0-9][-./ ]+[A-Za-z]{3}|[A-Za-z]{3}[-./ ]+[0-9]|[0-9][-./][0-9]+[-./][0-9]")
_RANGE = re.compile(r"([0-9]{1,9})\s*[-–]\s*([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.0*[1-9][0-9]*")
# A spreadsheet or a data frame may write the number 3 as 3.0.
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0+)?")
_HINT = re.compile(r"[-+]?0*[1-9][0-9]{0,8}")

_Row = tuple[str, ...]


class Range(NamedTuple):
    """A multiword token. It has no `rows` if it is broken."""

    id: str
    form: str
    misc: str
    line: int
    rows: list[int]


class Columns:
    """A sentence's words, in the order of their IDs. Raises `TreeError` for a bad ID."""

    def __init__(self, block: Block, layout: Layout, track: Track) -> None:
        self.layout, self.track = layout, track
        rows, self.lines, ranges, places = _sorted_out(block)
        _, second, third, *tags, self.head_ids, relations, _, self._misc = (
            zip(*rows, strict=True) if rows else [()] * 10
        )
        self.forms, self.lemmas = (second, third) if layout == "ud" else (third, second)
        if not _NO_LEMMA.isdisjoint(self.lemmas):
            self.lemmas = tuple(map(_lemma, self.lemmas, self.forms, second))
        self.relations: tuple[str, ...] = relations
        self._tags: list[tuple[str, ...]] = tags
        self.heads = [places.get(number, NO_ROW) for number in map(_number, self.head_ids)]
        self.ranges = self._spans(ranges, places) if ranges else []

    def words(self) -> list[Word]:
        """They have no heads yet. Raises `TreeError` for bad features."""
        cells = self.forms, self.lemmas, *self._tags, self.relations, self._misc, self.lines
        return list(map(self._word, *cells))

    def skeleton(self, derives_hints: bool) -> Skeleton | None:
        """The shallow tree, if the words have nothing to mend, convert or warn of."""
        nodes: list[Node] = list(map(_node, self.lemmas, self.relations, *self._tags))  # type: ignore[arg-type]
        heads = self.heads
        if not all(nodes) or NO_ROW in heads or heads.count(-1) != 1 or len(nodes) > MAX_WORDS:
            return None
        hinted = [(head, node[1]) for head, node in zip(heads, nodes, strict=True) if node[1]]
        if nodes[heads.index(-1)][:2] != ("root", 0) or len(set(hinted)) < len(hinted):
            return None
        if not all(span.rows for span in self.ranges):
            return None
        if derives_hints and not hinted:
            for row, hint in enumerate(hints_of(heads, [n[0] for n in nodes], HINTED_RELATIONS)):
                if hint:
                    nodes[row] = tuple.__new__(Node, (nodes[row][0], hint, *nodes[row][2:]))
        skeleton = arrange(nodes, heads)
        return skeleton if len(skeleton.nodes) == len(nodes) else None  # The rest form a cycle.

    def _word(
        self,
        form: str,
        lemma: str,
        upos: str,
        xpos: str,
        cell: str,
        relation: str,
        misc: str,
        line: int,
    ) -> Word:
        try:
            feats, hint, task_ids = _split_features(cell)
        except TreeError as error:
            raise TreeError(error.cause, error.fix, line=line) from None
        misc = "" if misc == "_" else misc
        return Word(
            lemma=lemma,
            upos="" if upos == "_" else upos.upper(),
            xpos="" if xpos == "_" else xpos,
            feats=feats.copy(),
            relation=relation.upper() if self.track == "deep" else relation.lower(),
            hint=hint,
            form="" if form == "_" and lemma != "_" else form,
            misc=f"{misc}|{task_ids}".lstrip("|") if task_ids else misc,
            line=line,
        )

    def _spans(self, ranges: list[tuple[_Row, int]], places: dict[int | None, int]) -> list[Range]:
        free = {
            row for row, lemma in enumerate(self.lemmas) if lemma or self.forms[row] not in BLANK
        }
        spans = []
        for row, line in ranges:
            first, last = map(int, re.findall("[0-9]+", row[ID]))
            span = range(first, last + 1)
            is_whole = len(span) > 1 and row[FORM] and all(places.get(n) in free for n in span)
            free.difference_update(own := [places[number] for number in span] if is_whole else [])
            spans.append(
                Range(row[ID], row[FORM], "" if row[MISC] == "_" else row[MISC], line, own)
            )
        return spans


def _sorted_out(
    block: Block,
) -> tuple[list[_Row], list[int], list[tuple[_Row, int]], dict[int | None, int]]:
    """The words' rows, their lines, the ranges with theirs, and the row that each ID stands for."""
    rows, lines, ranges = block.rows, block.lines, []
    numbers = [_number(row[ID]) for row in rows]
    if numbers != list(range(1, len(rows) + 1)):
        places: dict[int, int] = {}
        for place, (number, row, line) in enumerate(zip(numbers, rows, lines, strict=True)):
            if number and places.setdefault(number, place) != place:
                fix = "number the words 1, 2, 3…, and put a blank line between sentences"
                raise TreeError(f"the ID {number} is repeated", fix, line=line)
            if not number and _RANGE.fullmatch(row[ID]):
                ranges.append((row, line))
            elif not (number or (_EMPTY_NODE.fullmatch(row[ID]) and row[HEAD] in BLANK)):
                raise _bad_id(row[ID], line)
        # The IDs give the order, even if the rows were sorted some other way.
        kept = [places[number] for number in sorted(places)]
        numbers, rows = [numbers[n] for n in kept], [rows[n] for n in kept]
        lines = [lines[n] for n in kept]
    return rows, lines, ranges, dict(zip([0, *numbers], range(-1, len(rows)), strict=True))


@lru_cache(maxsize=1024)
def _number(cell: str) -> int | None:
    match = _NUMBER.fullmatch(cell)
    return int(match[1]) if match else None


def _bad_id(cell: str, line: int) -> TreeError:
    fix = "number the words from 1; 3-4 is a range"
    if _DATE.search(cell):
        fix = "if a spreadsheet has made a date of a range such as 3-4, import the column as text"
    cause = f"the ID {shorten(cell)} is no word number, range or empty node"
    return TreeError(cause, fix, line=line)


def _lemma(lemma: str, form: str, second: str) -> str:
    if not second and lemma in BLANK:  # Only whitespace.
        return ""
    if lemma in _NO_LEMMA and form not in BLANK:
        # @card@ and @ord@ stand for any number, and are no fault of the file.
        return form if lemma.startswith("@") else ""
    return lemma


@lru_cache(maxsize=8192)
def _split_features(cell: str) -> tuple[dict[str, str], int, str]:
    """The features, the hint, and the task's IDs, which go to MISC, where no model looks."""
    features = dict(parse_features(cell))
    hint = features.pop("lin", None)
    if hint is not None and not _HINT.fullmatch(hint):
        cause = f"the hint lin={shorten(hint)} is no rank"
        raise TreeError(cause, "use -1, -2… before the head and +1, +2… after it")
    ids = [f"{name}={features.pop(name)}" for name in list(features) if is_task_key(name)]
    return features, int(hint or 0), "|".join(ids)


@lru_cache(maxsize=1 << 15)
def _node(lemma: str, relation: str, upos: str, xpos: str, cell: str) -> Node | None:
    """Each distinct word is made once, so that its strings are shared."""
    labels = _labels(relation, upos, xpos, cell)
    is_plain = lemma not in _NO_LEMMA and lemma.isprintable() and lemma == lemma.strip()
    if not (labels and is_plain):
        return None
    relation, hint, upos, xpos, feats = labels
    return tuple.__new__(Node, (relation, hint, lemma, upos, xpos, feats, False))


@lru_cache(maxsize=1 << 13)
def _labels(
    relation: str, upos: str, xpos: str, cell: str
) -> tuple[str, int, str, str, str] | None:
    try:
        feats, hint, task_ids = _split_features(cell)
        name, *tags = labels_of(relation, upos, "" if xpos == "_" else xpos, tuple(feats.items()))
    except TreeError:
        return None
    is_flawed = relation in BLANK or upos in BLANK or task_ids or abs(hint) > MAX_WORDS
    may_need_converting = relation == "ROOT" or name in spacy_labels()
    return None if is_flawed or may_need_converting else (name, hint, tags[0], tags[1], tags[2])
