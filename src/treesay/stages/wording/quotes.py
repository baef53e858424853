"""Which quotation marks open and which close. A German “ closes what an English one would open."""

import numpy as np

from treesay.trees.batch import Batch, Indices, Lexeme

OPENING, CLOSING, UNPAIRED = 1, 2, 4
_STRAIGHT = ('"', "''", "'")
# A typewriter's opening marks. Where they are used, '' only closes.
_TYPED = ("``", ",,")
# The marks that close each one.
_CLOSERS = {
    **{"„": "“”", "‚": "‘’", "“": "”", "‘": "’", "«": "»", "‹": "›"},
    **{"»": "«»", "›": "‹›", "”": "”", "’": "’", **dict.fromkeys(_TYPED, "''")},
}


def quote_sides(trees: Batch, words: Indices, rows: Indices, own: str) -> Indices:
    """For each row: `OPENING` or `CLOSING`, perhaps with `UNPAIRED`, or 0 if it is no quote."""
    lexemes, sides = trees.lexemes.take(words), np.zeros(len(words), np.intp)
    groups: dict[tuple[int, str], list[tuple[int, str]]] = {}
    typed = set()
    for row in np.flatnonzero(lexemes.map(_is_quote)).tolist():
        tree, mark = trees.trees[row], lexemes.values[lexemes.numbers[row]].lemma
        if mark in _TYPED:
            typed.add(tree)
        is_straight = mark in _STRAIGHT and not (mark == "''" and tree in typed)
        groups.setdefault((tree, mark * is_straight), []).append((row, mark))
    for (_, straight), marks in groups.items():
        if straight:
            paired = {} if len(marks) % 2 else {r: 1 + n % 2 for n, (r, _) in enumerate(marks)}
        else:
            paired = _paired(marks, own)
        for row, mark in marks:
            # Without a partner, a mark that could do either faces its head, or opens after a colon.
            opens = _opens(mark, own)
            if opens is None:
                previous = lexemes.values[lexemes.numbers[row - 1]]
                is_announced = row > trees.roots[row] and previous.lemma == ":"
                opens = bool(is_announced or row < rows[trees.heads[words[row]]])
            sides[row] = paired.get(row) or UNPAIRED | (OPENING if opens else CLOSING)
    return sides


def _is_quote(word: Lexeme) -> bool:
    if word.lemma in ("'", "’"):
        return word.upos == "PUNCT"
    return word.lemma in _CLOSERS or word.lemma in _STRAIGHT


def _opens(mark: str, own: str) -> bool | None:
    """Whether a mark opens or closes in a language with these quotes. None if it does both."""
    if mark in _TYPED:
        return True
    if mark in _STRAIGHT or (mark in own[::2] and mark in own[1::2]):
        return None
    if mark in "»«›‹" and own[0] in "„”":
        return None
    return mark in own[::2] or (mark not in own and mark in "„‚“‘«‹")


def _paired(marks: list[tuple[int, str]], own: str) -> dict[int, int]:
    sides, waiting = dict[int, int](), list[tuple[int, str]]()
    for row, mark in marks:
        partners = [n for n, (_, opener) in enumerate(waiting) if mark in _CLOSERS[opener]]
        if partners:
            sides |= {waiting.pop(partners[-1])[0]: OPENING, row: CLOSING}
        elif _opens(mark, own) is not False or mark in "“‘":
            waiting.append((row, mark))
    return sides
