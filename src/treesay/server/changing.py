"""One word's change, made in a text of many trees."""

from collections.abc import Iterator

from fastapi import HTTPException

from treesay.errors import TreeError, TreeWarning, shorten
from treesay.formats.blocks import XPOS
from treesay.formats.reader import TreeRows
from treesay.grammar.changes.change import check_changes
from treesay.realizer import Realizer
from treesay.sentence import fault_record
from treesay.server.bodies import rows_of
from treesay.server.rewriting import TreeText
from treesay.server.schemas import ChangedText, WordChange
from treesay.server.shelf import ServedModel
from treesay.trees.edits import make_room
from treesay.trees.features import is_task_key, parse_features
from treesay.trees.tree import Tree, Word, current, remember, tree_error, tree_warning

_NO_SPACE = "SpaceAfter=No"


def changed(edit: WordChange, model: ServedModel) -> ChangedText:
    rows, tree, word = _find(edit)
    text, has_forms = TreeText(edit.conllu, rows, tree), tree.ordered
    tree.warnings = list(text.warnings())
    _assign(tree, word, edit)
    if edit.change:
        _check(edit)
        language = model.info["code"] or model.info.get("language") or None
        tree.change(word, language=language, **edit.change)
    # A word that the change took away leaves the line to its tree's root.
    place = tree.words.index(word if word in tree.words else tree.root)
    tree = current(tree)
    if has_forms and text.has_other_words(tree):
        _respell(tree, model.realizer())
    conllu, line = text.rewritten(tree, tree.words[place], hints=edit.hint is not None)
    flaws = [*tree.warnings, *_side_effects(edit, rows, tree, tree.words[place], conllu)]
    warnings = [{"kind": flaw.kind, **fault_record(flaw)} for flaw in flaws]
    return ChangedText.model_validate({"conllu": conllu, "line": line, "warnings": warnings})


def _find(edit: WordChange) -> tuple[TreeRows, Tree, Word]:
    for rows in rows_of(edit.conllu.encode(), edit):
        if edit.line in rows.block.lines:
            if isinstance(tree := rows.build(), TreeError):
                raise tree
            for word in remember(tree):
                if word.line == edit.line:
                    return rows, tree, word
    raise TreeError(f"there is no word on line {edit.line}", "give the line of a word's row")


def _check(edit: WordChange) -> None:
    try:
        check_changes(edit.change)
    except (TypeError, ValueError) as error:
        raise HTTPException(422, f"{error}. Fix: see /docs.") from None


def _assign(tree: Tree, word: Word, edit: WordChange) -> None:
    """Set the cells that the request spells out. Nothing else follows these."""
    if edit.feats is not None:
        try:
            word.feats = dict(parse_features(edit.feats))
        except TreeError as error:
            raise tree_error(tree, error.cause, error.fix, word) from None
        for name in filter(is_task_key, word.feats):
            raise tree_error(tree, f"{name} is no feature of a word", "leave it out", word)
    if edit.xpos is not None:
        word.xpos = edit.xpos
    if edit.hint is not None:
        if word.head is None:
            raise tree_error(tree, "the root has no head to stand beside", "hint a dependent", word)
        word.hint = 0
        make_room(edit.hint, tree.dependents(word.head) if edit.hint else [])
        word.hint = edit.hint


def _respell(tree: Tree, realizer: Realizer) -> None:
    """Give the edited words forms again, and mend the tokens and spaces that these affect."""
    sentence = realizer.realize(tree, keep_order=True, keep_forms=True)
    said = sentence.to_tree()
    own = {twin: tree.words[w.source or 0] for twin, w in zip(said, sentence.words, strict=True)}
    for twin, word in own.items():
        word.form = twin.form
        if twin is not said.words[-1]:  # What follows the sentence is not for it to say.
            word.misc = _spaced_like(word.misc, twin.misc)
    old = {fusion.words: fusion.misc for fusion in tree.fusions}
    tree.words, tree.fusions = list(own.values()), []
    for fusion in said.fusions:
        words = tuple(own[twin] for twin in fusion.words)
        misc = _spaced_like(old.get(words, ""), fusion.misc)
        is_last = words[-1] is tree.words[-1]
        tree.fusions.append(
            fusion._replace(words=words, misc=old.get(words, "") if is_last else misc)
        )


def _spaced_like(misc: str, model: str) -> str:
    items, is_glued = misc.split("|"), _NO_SPACE in model.split("|")
    if is_glued == (_NO_SPACE in items):
        return misc
    return "|".join(filter(None, [*(i for i in items if i != _NO_SPACE), is_glued * _NO_SPACE]))


def _side_effects(
    edit: WordChange, rows: TreeRows, tree: Tree, word: Word, conllu: str
) -> Iterator[TreeWarning]:
    """What the user would not expect of the edit."""
    xpos = rows.block.rows[rows.block.lines.index(edit.line)][XPOS]
    if edit.feats is not None and edit.xpos is None and xpos != "_" and not word.xpos:
        cause = f"the XPOS {shorten(xpos)} went with the old features, and was dropped"
        yield tree_warning(tree, "outdated XPOS", cause, "state all features, or an XPOS", word)
    is_derived = rows.hints and tree.ordered and tree.layout == "ud"
    if edit.hint == 0 and is_derived and not any(other.hint for other in tree):
        cause = "a tree with forms and no hint takes its hints from the order of its rows"
        yield tree_warning(tree, "derived hints", cause, "say --no-hints", word)
    elif conllu == edit.conllu and not tree.warnings:
        cause = "the tree was like that already"
        yield tree_warning(tree, "change without effect", cause, "", word)
