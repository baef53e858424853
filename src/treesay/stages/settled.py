"""What is settled about a tree's wording before the wording stage sees it."""

import re
from typing import NamedTuple

from treesay.formats.writer import comment_key
from treesay.trees.tree import Fusion, Tree, note_sentence, space_after, written_tokens
from treesay.trees.word import Original

# Stands for the row before a sentence's first word.
START = -1
_SPACES = re.compile(r"[^\S\t]*")


class Settled(NamedTuple):
    """Words are known by their rows in the tree."""

    # The forms that are kept.
    forms: dict[int, str]
    # What each word was in its file, edited since or not.
    originals: dict[int, Original]
    # For two words that belong side by side, what stands between them, if that is known.
    joints: dict[tuple[int, int], str | None]
    tokens: dict[tuple[int, ...], str]
    # Whether the sentence opens with a capital.
    capital: bool


def as_written(tree: Tree) -> Settled:
    """All that `keep_forms` keeps of a tree. What its edits have outdated must be gone already."""
    note_sentence(tree)
    rows = {word: row for row, word in enumerate(tree.words)}
    originals = {row: word._original for word, row in rows.items() if word._original}
    tokens = written_tokens(tree)
    gaps = {
        last: gap
        for (_, (*others, last), _), gap in zip(tokens, _gaps(tree, tokens), strict=True)
        # The words of a token that an edit has broken up do not say how they are spaced.
        if others or not (last._original and last._original.is_fused)
    }
    at = {START: START} | {was.place: row for row, was in originals.items() if was.place >= 0}
    joints = {
        (row, at[place + 1]): "" if row == START else gaps.get(tree.words[row])
        for place, row in at.items()
        if place + 1 in at
    }
    return Settled(
        {row: word.form for word, row in rows.items() if word.form},
        originals,
        joints,
        {tuple(map(rows.__getitem__, t.words)): t.form for t in tokens if len(t.words) > 1},
        all(was.capital for was in originals.values() if was.place >= 0),
    )


def _gaps(tree: Tree, tokens: list[Fusion]) -> list[str]:
    """What follows each token, by `# text` if that fits, since it knows more than `SpaceAfter`."""
    texts = [c.partition("=")[2].strip() for c in tree.comments if comment_key(c) == "text"]
    text, gaps, end = "".join(texts[-1:]), [], 0
    for token in tokens:
        if not text.startswith(token.form, end):
            return list(map(space_after, tokens))
        gap = _SPACES.match(text, end + len(token.form))
        assert gap
        gaps.append(gap[0] if gap.end() < len(text) else " ")
        end = gap.end()
    return gaps
