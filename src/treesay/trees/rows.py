"""The reader's last step: a block's rows become the words of a checked tree."""

import re

from treesay.errors import TreeError, shorten
from treesay.trees.blocks import DEPREL, FORM, HEAD, ID, MISC, UPOS, Block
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
from treesay.trees.tree import Fusion, Layout, Track, Tree, Word, tree_error, tree_warning

_BLANK = ("_", "")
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
        _fill(tree, block)
    except TreeError as error:
        error.file, error.sent_id = file, tree.sent_id
        raise
    _join_roots(tree)
    _settle_order(tree, hints)
    if block.extra_columns_at:
        cause = "a row has more than ten columns, and the further ones were ignored"
        _warn(tree, "extra columns", cause, "drop them, or name them in # global.columns")
        tree.warnings[-1].line = block.extra_columns_at
    return tree


def _warn(tree: Tree, kind: str, cause: str, fix: str, word: Word | None = None) -> None:
    if all(warning.kind != kind for warning in tree.warnings):
        tree.warnings.append(tree_warning(tree, kind, cause, fix, word))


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
            by_id[number] = _word(tree, row, line)
            word_rows.append(row)
        elif _RANGE.fullmatch(row[ID]):
            ranges.append((row, line))
        elif not (_EMPTY_NODE.fullmatch(row[ID]) and row[HEAD] in _BLANK):
            cause = f"the ID {shorten(row[ID])} is no word number, range or empty node"
            raise TreeError(cause, "number the words from 1; 3-4 is a range", line=line)
    tree.words = list(by_id.values())
    _attach(tree, word_rows, by_id)
    head_rows(tree)
    _drop_whitespace(tree, word_rows)
    _check_words(tree)
    _add_fusions(tree, ranges, by_id)
    # The IDs give the order, even if the rows were sorted some other way.
    kept = set(tree.words)
    tree.words = [by_id[number] for number in sorted(by_id) if by_id[number] in kept]


def _word(tree: Tree, row: list[str], line: int) -> Word:
    _, form, lemma, upos, xpos, feats, _, relation, _, misc = row
    if tree.layout == "sr":
        form, lemma = lemma, form
    if lemma in ("_", "", "-PRON-", "@card@", "@ord@") and form not in _BLANK:
        # These two stand for any number, and are no fault of the file.
        lemma = form if lemma.startswith("@") else ""
    word = Word(
        lemma=lemma,
        upos="" if upos == "_" else upos.upper(),
        xpos="" if xpos == "_" else xpos,
        relation=relation.upper() if tree.track == "deep" else relation.lower(),
        form="" if form == "_" and lemma != "_" else form,
        misc="" if misc == "_" else misc,
        line=line,
    )
    try:
        word.feats = dict(parse_features(feats))
        _move_task_keys(word)
    except TreeError as error:
        raise TreeError(error.cause, error.fix, line=line) from None
    return word


def _move_task_keys(word: Word) -> None:
    """Take `lin` to the word's hint, and the task's IDs to MISC, where no model looks."""
    for name in [name for name in word.feats if name[0].islower() and is_task_key(name)]:
        value = word.feats.pop(name)
        if name != "lin":
            word.misc = f"{word.misc}|{name}={value}".lstrip("|")
        elif _HINT.fullmatch(value):
            word.hint = int(value)
        else:
            cause = f"the hint lin={shorten(value)} is no rank"
            raise TreeError(cause, "use -1, -2… before the head and +1, +2… after it")


def _attach(tree: Tree, rows: list[list[str]], by_id: dict[int, Word]) -> None:
    for word, row in zip(tree.words, rows, strict=True):
        head = _number(row[HEAD])
        if row[HEAD] in _BLANK or (row[DEPREL] in _BLANK and head and not _is_whitespace(row)):
            column = "HEAD" if row[HEAD] in _BLANK else "DEPREL"
            cause = f"{name_of(word)} has no {column}, so the sentence is not parsed"
            raise tree_error(tree, cause, "run a dependency parser, or fill the column in", word)
        if head is None or (head and head not in by_id):
            cause = f"the HEAD of {name_of(word)}, {shorten(row[HEAD])}, is out of range"
            fix = "give the ID of a word in the sentence, or 0 for the root"
            raise tree_error(tree, cause, fix, word)
        word.head = by_id.get(head)
        if not head and row[DEPREL] in _BLANK:
            word.relation = "root"


def _is_whitespace(row: list[str]) -> bool:
    return (
        not row[FORM] and row[FORM + 1] in _BLANK and row[UPOS].upper() in ("SPACE", "X", *_BLANK)
    )


def _drop_whitespace(tree: Tree, rows: list[list[str]]) -> None:
    pairs = zip(tree.words, rows, strict=True)
    spaces = {word for word, row in pairs if _is_whitespace(row) or not (word.lemma or word.form)}
    if not spaces:
        return
    for word in tree.words:
        if word in spaces:
            cause = "a token is only whitespace, and was dropped"
            _warn(tree, "whitespace token", cause, "leave such tokens out", word)
        while word.head in spaces:
            word.head = word.head.head
    tree.words = [word for word in tree.words if word not in spaces]


def _check_words(tree: Tree) -> None:
    blanked = [w for w in tree.words if w.lemma == "_" and w.upos not in ("PUNCT", "SYM", "X")]
    if tree.track == "shallow" and blanked:
        if all(word.lemma == "_" for word in tree.words):
            cause = "the words are blanked out: FORM and LEMMA are _ in every row"
            raise tree_error(tree, cause, "restore the text, as the treebank's README describes")
        cause = "a word has neither FORM nor LEMMA, and is spoken as _"
        _warn(tree, "missing word", cause, "give its lemma", blanked[0])
    tree.warnings += missing_fields(tree)


def _add_fusions(tree: Tree, ranges: list[tuple[list[str], int]], by_id: dict[int, Word]) -> None:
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


def _settle_order(tree: Tree, hints: bool) -> None:
    if tree.track == "deep":
        return
    if "original_id=" in tree.words[0].misc:
        _restore_order(tree)
    if tree.layout == "ud":
        # A literal underscore has a form, and says nothing about the rest of the column.
        tree.ordered = any(word.form not in _BLANK for word in tree.words)
        if hints and tree.ordered and not any(word.hint for word in tree.words):
            derive_hints(tree)


def _restore_order(tree: Tree) -> None:
    """Put the words of a shuffled training file back as they were spoken."""
    found = [_ORIGINAL_ID.search(word.misc) for word in tree.words]
    if all(found) and not tree.fusions:
        places = {w: int(match[1]) for w, match in zip(tree.words, found, strict=True) if match}
        tree.words.sort(key=places.__getitem__)
        tree.ordered = True
