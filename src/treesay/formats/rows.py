"""The reader's last step: a sentence's columns become a checked tree."""

import re
from functools import cached_property

from treesay.errors import TreeError, shorten
from treesay.formats.blocks import Block
from treesay.formats.columns import BLANK, NO_ROW, Columns
from treesay.formats.spacy.conversion import convert
from treesay.trees.hints import derive_hints
from treesay.trees.skeleton import Skeleton, skeleton_of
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
    defer,
    tree_error,
    tree_warning,
)

_ORIGINAL_ID = re.compile(r"original_id=([0-9]{1,9})")


class Draft:
    """A flawless shallow tree, as its columns and its skeleton. Words are made when asked for."""

    def __init__(self, columns: Columns, skeleton: Skeleton) -> None:
        self._columns, self.skeleton = columns, skeleton

    @cached_property
    def words(self) -> list[Word]:
        """They have no heads."""
        return self._columns.words()

    def build(self) -> Tree:
        tree = _fill(Tree(), self._columns)
        for node, row in zip(self.skeleton.nodes, self.skeleton.rows, strict=True):
            tree.words[row].hint = node.hint
        return tree


def build_tree(
    block: Block, file: str, layout: Layout, track: Track, hints: bool, lazily: bool = False
) -> Tree:
    """Make a tree of a block, mending what can be mended. Raises `TreeError` for the rest.

    `lazily` leaves the words unmade, unless some have to be mended.
    """
    tree = Tree(sent_id=block.sent_id(), track=track, layout=layout, file=file, line=block.line)
    tree.comments = list(block.comments)
    try:
        columns = _columns(block, layout, track)
        # A literal underscore has a form, and says nothing about the rest of the column.
        tree.ordered = (layout, track) == ("ud", "shallow") and not set(columns.forms) <= set(BLANK)
        is_lazy = lazily and track == "shallow" and not block.extra_columns_at
        if is_lazy and (skeleton := columns.skeleton(hints and tree.ordered)):
            return defer(tree, Draft(columns, skeleton))
        _fill(tree, columns)
    except TreeError as error:
        error.file, error.sent_id = file, tree.sent_id
        raise
    _join_roots(tree)
    if track == "shallow":
        _restore_order(tree)
        convert(tree, block.rows)
    if hints and layout == "ud" and tree.ordered and not any(word.hint for word in tree.words):
        derive_hints(tree)
    if block.extra_columns_at:
        cause = "a row has more than ten columns, and the further ones were ignored"
        _warn(tree, "extra columns", cause, "drop them, or name them in # global.columns")
        tree.warnings[-1].line = block.extra_columns_at
    return tree


def _columns(block: Block, layout: Layout, track: Track) -> Columns:
    if block.fault:
        raise block.fault
    if len(block.rows) > 3 * MAX_WORDS:  # Ranges and empty nodes come on top of the words.
        cause = f"the sentence is past the limit of {MAX_WORDS:,} words"
        raise TreeError(cause, "put a blank line after each sentence", line=block.line)
    return Columns(block, layout, track)


def _warn(tree: Tree, kind: str, cause: str, fix: str, word: Word | None = None) -> None:
    if all(warning.kind != kind for warning in tree.warnings):
        tree.warnings.append(tree_warning(tree, kind, cause, fix, word))


def _fill(tree: Tree, columns: Columns) -> Tree:
    tree.words = words = columns.words()
    _attach(tree, columns)
    head_rows(tree)
    _drop_whitespace(tree)
    _check_words(tree)
    for id, form, misc, line, rows in columns.ranges:
        if rows:
            tree.fusions.append(Fusion(form, tuple([words[row] for row in rows]), misc))
        else:
            cause = f"the multiword range {id} is broken, so only its words were kept"
            fix = "make it span two or more words that are in no other range"
            _warn(tree, "broken range", cause, fix, Word(lemma="", line=line))
    return tree


def _attach(tree: Tree, columns: Columns) -> None:
    for word, head, id in zip(tree.words, columns.heads, columns.head_ids, strict=True):
        if head == -1:
            word.relation = "root" if word.relation in BLANK else word.relation
        elif head != NO_ROW and (word.relation not in BLANK or _is_whitespace(word)):
            word.head = tree.words[head]
        elif head != NO_ROW or id in BLANK:
            column = "HEAD" if id in BLANK else "DEPREL"
            cause = f"{name_of(word)} has no {column}, so the sentence is not parsed"
            raise tree_error(tree, cause, "run a dependency parser, or fill the column in", word)
        else:
            cause = f"the HEAD of {name_of(word)}, {shorten(id)}, is out of range"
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


def _restore_order(tree: Tree) -> None:
    """Put the words of a shuffled training file back as they were spoken."""
    if "original_id=" not in tree.words[0].misc:
        return
    found = [_ORIGINAL_ID.search(word.misc) for word in tree.words]
    if all(found) and not tree.fusions:
        places = {w: int(match[1]) for w, match in zip(tree.words, found, strict=True) if match}
        tree.words.sort(key=places.__getitem__)
        tree.ordered |= tree.layout == "sr"
