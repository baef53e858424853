"""The reader's last step: a block's rows become the words of a checked tree."""

import re
from functools import lru_cache

from treesay.errors import TreeError, shorten
from treesay.formats.blocks import DEPREL, FORM, HEAD, ID, MISC, Block
from treesay.formats.spacy.conversion import convert
from treesay.trees.features import is_task_key, parse_features
from treesay.trees.hints import derive_hints
from treesay.trees.skeleton import skeleton_of
from treesay.trees.structure import (
    head_rows,
    missing_fields,
    name_of,
    several_roots,
    stray_relation,
)
from treesay.trees.tree import (
    MAX_WORDS,
    Fusion,
    Layout,
    Track,
    Tree,
    Word,
    tree_error,
    tree_warning,
)

BLANK = ("_", "")
NO_LEMMA = frozenset({*BLANK, "-PRON-", "@card@", "@ord@"})
_DATE = re.compile(r"[0-9][-./ ]+[A-Za-z]{3}|[A-Za-z]{3}[-./ ]+[0-9]|[0-9][-./][0-9]+[-./][0-9]")
_RANGE = re.compile(r"([0-9]{1,9})\s*[-–]\s*([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.0*[1-9][0-9]*")
# A spreadsheet or a data frame may write the number 3 as 3.0.
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0+)?")
_ORIGINAL_ID = re.compile(r"original_id=([0-9]{1,9})")
_HINT = re.compile(r"[-+]?0*[1-9][0-9]{0,8}")


def build_tree(block: Block, file: str, layout: Layout, track: Track, hints: bool) -> Tree:
    """Make a tree of a block, mending what can be mended. Raises `TreeError` for the rest."""
    tree = Tree(sent_id=block.sent_id(), track=track, layout=layout, file=file, line=block.line)
    tree.comments = block.comments
    try:
        if block.fault:
            raise block.fault
        if len(block.rows) > 3 * MAX_WORDS:  # Ranges and empty nodes come on top of the words.
            cause = f"the sentence is past the limit of {MAX_WORDS:,} words"
            raise TreeError(cause, "put a blank line after each sentence", line=block.line)
        _fill(tree, block)
    except TreeError as error:
        error.file, error.sent_id = file, tree.sent_id
        raise
    _join_roots(tree)
    _settle_order(tree)
    if track == "shallow":
        convert(tree, block.rows)
    if hints and layout == "ud" and tree.ordered and not any(word.hint for word in tree.words):
        derive_hints(tree)
    if block.extra_columns_at:
        cause = "a row has more than ten columns, and the further ones were ignored"
        _warn(tree, "extra columns", cause, "drop them, or name them in # global.columns")
        tree.warnings[-1].line = block.extra_columns_at
    return tree


def _warn(tree: Tree, kind: str, cause: str, fix: str, word: Word | None = None) -> None:
    if all(warning.kind != kind for warning in tree.warnings):
        tree.warnings.append(tree_warning(tree, kind, cause, fix, word))


@lru_cache(maxsize=1024)
def _number(cell: str) -> int | None:
    match = _NUMBER.fullmatch(cell)
    return int(match[1]) if match else None


def _fill(tree: Tree, block: Block) -> None:
    by_id: dict[int, Word] = {}
    word_rows, ranges = [], []
    for row, line in zip(block.rows, block.lines, strict=True):
        if number := _number(row[ID]):
            if number in by_id:
                fix = "number the words 1, 2, 3…, and put a blank line between sentences"
                raise TreeError(f"the ID {number} is repeated", fix, line=line)
            by_id[number] = word_of(row, line, tree.layout, tree.track)
            word_rows.append(row)
        elif _RANGE.fullmatch(row[ID]):
            ranges.append((row, line))
        elif not (_EMPTY_NODE.fullmatch(row[ID]) and row[HEAD] in BLANK):
            raise _bad_id(row[ID], line)
    tree.words = list(by_id.values())
    _attach(tree, word_rows, by_id)
    head_rows(tree)
    # The IDs give the order, even if the rows were sorted some other way.
    tree.words = [by_id[number] for number in sorted(by_id)]
    _drop_whitespace(tree)
    _check_words(tree)
    _add_fusions(tree, ranges, by_id)


def _bad_id(cell: str, line: int) -> TreeError:
    fix = "number the words from 1; 3-4 is a range"
    if _DATE.search(cell):
        fix = "if a spreadsheet has made a date of a range such as 3-4, import the column as text"
    cause = f"the ID {shorten(cell)} is no word number, range or empty node"
    return TreeError(cause, fix, line=line)


def word_of(row: tuple[str, ...], line: int, layout: Layout, track: Track) -> Word:
    _, form, lemma, upos, xpos, cell, _, relation, _, misc = row
    if not form and lemma in BLANK:  # Only whitespace.
        lemma = ""
    elif layout == "sr":
        form, lemma = lemma, form
    if lemma in NO_LEMMA and form not in BLANK:
        # @card@ and @ord@ stand for any number, and are no fault of the file.
        lemma = form if lemma.startswith("@") else ""
    try:
        feats, hint, task_ids = split_features(cell)
    except TreeError as error:
        raise TreeError(error.cause, error.fix, line=line) from None
    misc = "" if misc == "_" else misc
    return Word(
        lemma=lemma,
        upos="" if upos == "_" else upos.upper(),
        xpos="" if xpos == "_" else xpos,
        feats=feats.copy(),
        relation=relation.upper() if track == "deep" else relation.lower(),
        hint=hint,
        form="" if form == "_" and lemma != "_" else form,
        misc=f"{misc}|{task_ids}".lstrip("|") if task_ids else misc,
        line=line,
    )


@lru_cache(maxsize=8192)
def split_features(cell: str) -> tuple[dict[str, str], int, str]:
    """The features, the hint, and the task's IDs, which go to MISC, where no model looks."""
    features = dict(parse_features(cell))
    hint = features.pop("lin", None)
    if hint is not None and not _HINT.fullmatch(hint):
        cause = f"the hint lin={shorten(hint)} is no rank"
        raise TreeError(cause, "use -1, -2… before the head and +1, +2… after it")
    ids = [f"{name}={features.pop(name)}" for name in list(features) if is_task_key(name)]
    return features, int(hint or 0), "|".join(ids)


def _attach(tree: Tree, rows: list[tuple[str, ...]], by_id: dict[int, Word]) -> None:
    for word, row in zip(tree.words, rows, strict=True):
        head = _number(row[HEAD])
        if head == 0:
            word.relation = "root" if row[DEPREL] in BLANK else word.relation
        elif head in by_id and (row[DEPREL] not in BLANK or _is_whitespace(word)):
            word.head = by_id[head]
        elif head in by_id or row[HEAD] in BLANK:
            column = "HEAD" if row[HEAD] in BLANK else "DEPREL"
            cause = f"{name_of(word)} has no {column}, so the sentence is not parsed"
            raise tree_error(tree, cause, "run a dependency parser, or fill the column in", word)
        else:
            cause = f"the HEAD of {name_of(word)}, {shorten(row[HEAD])}, is out of range"
            fix = "give the ID of a word in the sentence, or 0 for the root"
            raise tree_error(tree, cause, fix, word)


def _is_whitespace(word: Word) -> bool:
    return not (word.lemma or word.form)


def _drop_whitespace(tree: Tree) -> None:
    spaces = [word for word in tree.words if not word.lemma and _is_whitespace(word)]
    if not spaces:
        return
    cause = "a token is only whitespace, and was dropped"
    _warn(tree, "whitespace token", cause, "leave such tokens out", spaces[0])
    for word in tree.words:
        while word.head and _is_whitespace(word.head):
            word.head = word.head.head
    tree.words = [word for word in tree.words if not _is_whitespace(word)]
    head_rows(tree)


def _check_words(tree: Tree) -> None:
    blanked = [w for w in tree.words if w.lemma == "_" and w.upos not in ("PUNCT", "SYM", "X")]
    if tree.track == "shallow" and blanked:
        if all(word.lemma == "_" for word in tree.words):
            cause = "the words are blanked out: FORM and LEMMA are _ in every row"
            raise tree_error(tree, cause, "restore the text, as the treebank's README describes")
        cause = "a word has neither FORM nor LEMMA, and is spoken as _"
        _warn(tree, "missing word", cause, "give its lemma", blanked[0])
    tree.warnings += missing_fields(tree)


def _add_fusions(
    tree: Tree, ranges: list[tuple[tuple[str, ...], int]], by_id: dict[int, Word]
) -> None:
    free = set(tree.words) if ranges else set()
    for row, line in ranges:
        first, last = (int(end) for end in re.findall("[0-9]+", row[ID]))
        span = range(first, last + 1)
        if len(span) > 1 and row[FORM] and all(by_id.get(number) in free for number in span):
            words = tuple(by_id[number] for number in span)
            free.difference_update(words)
            tree.fusions.append(Fusion(row[FORM], words, "" if row[MISC] == "_" else row[MISC]))
        else:
            cause = f"the multiword range {row[ID]} is broken, so only its words were kept"
            fix = "make it span two or more words that are in no other range"
            _warn(tree, "broken range", cause, fix, Word(lemma="", line=line))


def _join_roots(tree: Tree) -> None:
    roots = [word for word in tree.words if word.head is None]
    if len(roots) == 1:
        return
    skeleton = skeleton_of(tree)
    main = tree.words[skeleton.rows[0]]
    strays = [word for word in roots if word is not main]
    for word in strays:
        word.head, word.relation, word.hint = main, stray_relation(word.upos), 0
    tree.warnings.append(several_roots(tree, strays[0]))


def _settle_order(tree: Tree) -> None:
    if tree.track == "deep":
        return
    if "original_id=" in tree.words[0].misc:
        _restore_order(tree)
    if tree.layout == "ud":
        # A literal underscore has a form, and says nothing about the rest of the column.
        tree.ordered = any(word.form not in BLANK for word in tree.words)


def _restore_order(tree: Tree) -> None:
    """Put the words of a shuffled training file back as they were spoken."""
    found = [_ORIGINAL_ID.search(word.misc) for word in tree.words]
    if all(found) and not tree.fusions:
        places = {w: int(match[1]) for w, match in zip(tree.words, found, strict=True) if match}
        tree.words.sort(key=places.__getitem__)
        tree.ordered = True
