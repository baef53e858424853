"""From words to tokens: those that fuse, marks that join a neighbour, and quotation marks."""

from collections.abc import Container, Sequence

import numpy as np

from treesay.errors import shorten
from treesay.language import Language
from treesay.modelfile import Part
from treesay.morphology.edits import fold
from treesay.stages.phrasing import Phrasings, Token
from treesay.stages.style import Note, QuoteChoice
from treesay.stages.wording.context import Speech
from treesay.stages.wording.fusion import MOST_WORDS, Fuser
from treesay.stages.wording.inflection import Inflected, is_fixed
from treesay.stages.wording.joining import Joints
from treesay.stages.wording.originals import Originals
from treesay.stages.wording.quotes import CLOSING
from treesay.trees.marks import EDGE, OPENER, PAUSE, QUOTE, WORD, is_stranded, kind_of

_STRAIGHT = str.maketrans({**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’‚", "'")})


class Tokenizer:
    def __init__(self, part: Part, language: Language) -> None:
        self._fuser, self._quotes = Fuser(part, bool(language.fusions)), language.quotes

    def add_tokens(
        self,
        phrasings: Phrasings,
        words: Inflected,
        speech: Speech,
        joints: Joints,
        originals: Originals,
    ) -> None:
        """Make the tokens of each sentence in which they may be other than its words."""
        spelt = joints.tokens(phrasings.forms) | originals.tokens
        joined = set(self._fuser.joined(speech, words).tolist()) - joints.apart
        joined -= {*originals.gaps, *(row - 1 for row in spelt)}
        joined.update(row + n for row, (size, _) in spelt.items() for n in range(size - 1))
        # A mark can only vanish beside another mark or a dot, or at a sentence's start.
        is_odd = words.spelt.map(lambda form: form[-1] == "." or kind_of(form) != WORD)
        is_odd &= np.roll(is_odd, 1) | (speech.trees.roots == np.arange(len(is_odd)))
        is_odd[list(joined)] = True
        for tree in speech.trees_with(is_odd | bool(phrasings.style.quotes)):
            start, order = speech.starts[tree], speech.orders[tree]
            tokens = self._tokens(order, start, phrasings, joined, spelt)
            if phrasings.style.quotes:
                tokens = self._requoted(tokens, start, phrasings, words)
            settled = {node for row, node in enumerate(order, start) if originals.follows(row)}
            tokens, stranded = _absorb_marks(tokens, settled)
            phrasings.tokens[tree] = tokens
            for node in stranded:
                mark = shorten(speech.trees.skeletons[tree].nodes[node].lemma)
                cause = f"the mark {mark} sets nothing off, and was not written"
                fix = "remove it, or hang it on the phrase that it sets off"
                phrasings.notes.setdefault(tree, []).append(Note("stranded mark", cause, fix, node))

    def _tokens(
        self,
        order: Sequence[int],
        start: int,
        phrasings: Phrasings,
        joined: set[int],
        spelt: dict[int, tuple[int, str]],
    ) -> list[Token]:
        tokens, first, forms = [], start, phrasings.forms
        for row in range(start, start + len(order)):
            size, form = spelt.get(first) or (MOST_WORDS, "")
            if row not in joined or row - first + 1 >= size:
                form = form or (
                    forms[row] if row == first else self._fuser.spell(forms[first : row + 1])
                )
                nodes = tuple(order[first - start : row + 1 - start])
                tokens.append(Token(form, nodes, phrasings.spaces[row]))
                first = row + 1
        return tokens

    def _requoted(
        self, tokens: list[Token], row: int, phrasings: Phrasings, words: Inflected
    ) -> list[Token]:
        """The tokens in the style that was asked for. The words' own forms change in place."""
        choice, places, changed = phrasings.style.quotes, words.context.fact("quote"), []
        for form, nodes, space in tokens:
            if choice and not words.fixed[row]:
                form = in_style(form, choice, places[row], self._quotes)
                for own in range(row, row + len(nodes)):
                    phrasings.forms[own] = in_style(
                        phrasings.forms[own], choice, places[own], self._quotes
                    )
            changed.append(Token(form, nodes, space))
            row += len(nodes)
        return changed


def leave_split_words(forms: list[str], speech: Speech, kept: Container[int]) -> None:
    """UD gives the first part of "light house" the whole lemma. Its end is not to be said twice."""
    is_rest = speech.trees.relations.map("goeswith".__eq__)[speech.words]
    if not is_rest.any():
        return
    is_rest &= speech.lexemes.map(lambda word: word.verbatim)
    fixed, rest = speech.lexemes.map(is_fixed), ""
    for row in np.flatnonzero(is_rest | np.roll(is_rest, -1))[::-1].tolist():
        if is_rest[row]:
            rest = fold(forms[row]) + rest if speech.locate(row)[2] else ""
        elif rest:
            if fold(forms[row][1:]).endswith(rest) and not fixed[row] and row not in kept:
                forms[row] = forms[row][: -len(rest)].rstrip()
            rest = ""


def _absorb_marks(tokens: list[Token], settled: set[int]) -> tuple[list[Token], list[int]]:
    """Fuse away the marks that cannot be written. Also gives the stranded ones' nodes.

    An abbreviation's dot serves as the full stop too. A pause with nothing to set off gives way to
    the mark beside it, and a comma to a stronger pause. The `settled` nodes stay as they are.
    """
    kept: list[Token] = []
    stranded: list[int] = []
    waiting: tuple[int, ...] = ()
    for token in tokens:
        kind, previous = kind_of(token.form), kind_of(kept[-1].form) if kept else EDGE
        if previous == QUOTE and len(kept) == 1:
            previous = OPENER
        if token.nodes[0] in settled and not waiting:
            kept.append(token)
        elif previous in (EDGE, OPENER) and kind == PAUSE and token is not tokens[-1]:
            waiting += token.nodes
            stranded.append(token.nodes[-1])
        elif kept and is_stranded(previous, kind) and previous == PAUSE:
            weak, strong = (token, kept[-1]) if token.form == "," else (kept[-1], token)
            stranded.append(weak.nodes[-1])
            kept[-1] = Token(strong.form, kept[-1].nodes + token.nodes, token.space_after)
        elif token.form == "." and kept and _is_abbreviation(kept[-1].form):
            kept[-1] = Token(kept[-1].form, kept[-1].nodes + token.nodes, token.space_after)
        else:
            kept.append(token._replace(nodes=waiting + token.nodes) if waiting else token)
            waiting = ()
    return kept, stranded


def _is_abbreviation(form: str) -> bool:
    return form.endswith(".") and form[-2:-1].isalpha()


def in_style(form: str, choice: QuoteChoice, place: int, marks: Sequence[str]) -> str:
    """A word or a mark in a style. `place` says whether a straight quote opens or closes."""
    if choice == "straight":
        return '"' if form in ("``", "''", *marks[:2]) else form.translate(_STRAIGHT)
    if form in ("``", "''"):
        return marks[form == "''"]
    if place and form in "'\"":
        return marks[2 * (form == "'") + bool(place & CLOSING)]
    return form.replace("'", "’")
