"""Writing trees as CoNLL-U and in the shared task's layout. A record ends in a blank line."""

from collections.abc import Iterable
from unicodedata import normalize

from treesay.errors import TreeError
from treesay.formats.blocks import FAILED
from treesay.trees.features import format_features, is_task_key
from treesay.trees.structure import head_rows
from treesay.trees.tree import Tree, Word, written_text, written_tokens


def format_conllu(tree: Tree) -> str:
    """A tree as UD, in row order and without DEPS. `# text` is made afresh from its tokens."""
    heads = head_rows(tree)
    tokens = written_tokens(tree)
    rows = []
    number = 0
    for token in tokens:
        if len(token.words) > 1:
            span = f"{number + 1}-{number + len(token.words)}"
            rows.append(_row([span, token.form, *[""] * 7, token.misc]))
        for word in token.words:
            tags = [word.upos, word.xpos, format_features(word.feats)]
            arc = [str(heads[number] + 1), word.relation]
            number += 1
            rows.append(_row([str(number), word.form, word.lemma, *tags, *arc, "", word.misc]))
    record = "\n".join([*_comments(tree), *rows, "\n"])
    return normalize("NFC", record)


def _comments(tree: Tree) -> list[str]:
    """The tree's comments, with its own `sent_id` and text standing where the old ones stood."""
    fresh = {"sent_id": tree.sent_id}
    if any(word.form for word in tree.words):
        fresh["text"] = written_text(tree)
    comments: list[str] = []
    for comment in tree.comments:
        key = comment_key(comment)
        if key not in ("sent_id", "text"):
            comments.append(comment if comment.startswith("#") else f"# {comment}")
        elif value := fresh.pop(key, None):
            comments.append(f"# {key} = {value}")
    comments += [f"# {key} = {value}" for key, value in fresh.items() if value]
    return [one_line(comment) for comment in comments]


def comment_key(comment: str) -> str:
    """The `key` of `# key = value`."""
    key = comment.lstrip("#").partition("=")[0].strip()
    return "sent_id" if key.startswith(("sent_id ", "sent_id:")) else key


def one_line(text: str) -> str:
    """Text from a user's code, made safe for a comment."""
    return text.replace("\r", " ").replace("\n", " ")


def format_task(tree: Tree) -> str:
    """A tree in the task's layout, in row order: lemma before form, and no comments or ranges.

    FEATS holds the hint, then the features in their own order, then MISC's `original_id` and `idN`.
    """
    rows = []
    for number, (word, head) in enumerate(zip(tree.words, head_rows(tree), strict=True), start=1):
        cells = [str(number), word.lemma or word.form, word.form, word.upos, word.xpos]
        rows.append(_row([*cells, _task_features(word), str(head + 1), word.relation, "", ""]))
    return "\n".join([*rows, "\n"])


def _task_features(word: Word) -> str:
    hint = [f"lin={word.hint:+d}"] if word.hint else []
    features = [f"{name}={value}" for name, value in word.feats.items()]
    ids = [item for item in word.misc.split("|") if is_task_key(item.partition("=")[0])]
    return "|".join(hint + features + ids)


def format_failure(error: TreeError, sent_id: str | None = None, *, row: bool = True) -> str:
    """The record that holds a bad tree's place. The reader takes it for a bad tree in its turn.

    It has one blank word, since other tools take comments alone for the next sentence's.
    """
    named = f"# sent_id = {one_line(sent_id)}\n# text = {'_' * row}\n" if sent_id else ""
    word = _row(["1", "", "", "X", "", "", "0", "root", "", ""]) + "\n"
    return normalize("NFC", f"{named}{FAILED} {one_line(error.cause)}\n{word * row}\n")


def _row(cells: Iterable[str]) -> str:
    return "\t".join([cell or "_" for cell in cells])
