"""Step 5: capitals and spaces."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.modelfile.hashing import code
from treesay.modelfile.tables import read_strings
from treesay.morphology.edits import fold
from treesay.morphology.ranker import Floats, Ranker
from treesay.morphology.vocabulary import Vocabulary
from treesay.stages.wording.context import LEFT, RIGHT, UNSPACED, Context, Speech, Templates
from treesay.stages.wording.inflection import Inflected
from treesay.stages.wording.quotes import CLOSING, OPENING
from treesay.trees.batch import Lexeme
from treesay.trees.marks import PAUSE, QUOTE, WORD, kind_of
from treesay.trees.skeleton import Skeleton

AS_IT_IS, CAPITAL, ALL_CAPITALS = range(3)
# How firmly the general habits of writing are held before a treebank has had its say.
_HABIT = 3.0
CASE_PRIORS = [0.0, -_HABIT, -2 * _HABIT]
_ROMAN = re.compile("(?=..)x{0,3}(ix|iv|v?i{0,3})")
# A name that cannot be spoken is an acronym. An l or r between others can be: Czech "Vlk".
_CONSONANTS = re.compile(
    "(?!(dr|jr|mr|sr|st|mrs)$|.+[lr].)[b-df-hj-np-tv-xz]{2,5}|[бвгджзк-нп-тф-щ]{2,5}"
)
_TIGHT = frozenset(".,;?!)]")
_NO_BREAK = "\u00a0"
_HYPHEN, _SLASH = code("-"), code("/")
_CCONJ, _PROPN, _FLAT = code("CCONJ"), code("PROPN"), [code("flat"), code("flat:name")]
_LINKING = {code(upos) for upos in ("ADP", "CCONJ", "DET", "PART")}
NAMEABLE = ("PROPN", "NOUN", "ADJ")
_NAMEABLE = {upos: number for number, upos in enumerate(NAMEABLE)}


def recase(form: str, case: int) -> str:
    if case == AS_IT_IS:
        return form
    return form.upper() if case == ALL_CAPITALS else form[0].title() + form[1:]


def can_recase(form: str) -> bool:
    """A lemma's own capitals are kept, so only a word without any is open to change."""
    return form.islower() and form[0].islower()


def _is_roman(word: Lexeme) -> bool:
    return "NumForm=Roman" in word.feats or (
        word.upos == "NUM" and bool(_ROMAN.fullmatch(word.lemma))
    )


def space_priors(context: Context) -> Floats:
    """For each row, how much the habits of writing favour no space after it."""
    left, right = context.fact("leaning"), context.fact("leaning", "next")
    quote = context.fact("quote", "next")
    left, right = left * (context.fact("quote") == 0), right * (quote == 0)
    tight = left & RIGHT | right & LEFT | left & right & UNSPACED
    return np.where(tight | context.fact("quote") & OPENING | quote & CLOSING, _HABIT, -_HABIT)


def _is_in_name(context: Context) -> NDArray[np.bool_]:
    """For each row, whether it is joined to another name: *Julio Iglesias*, *Santo Domingo*."""
    joined = [np.isin(context.fact("relation", place), _FLAT) for place in ("self", "next")]
    named = [context.fact("upos", place) == _PROPN for place in ("head", "next")]
    return np.asarray(joined[0] & named[0] | joined[1] & named[1])


def is_phrase(skeleton: Skeleton, order: Sequence[int]) -> bool:
    """Whether a tree is a noun phrase such as "a calm sea": a part of a sentence, not its start."""
    nodes = skeleton.nodes
    return (
        nodes[0].upos == "NOUN"
        and nodes[order[0]].upos == "DET"
        and nodes[order[-1]].upos != "PUNCT"
        and not any(nodes[n].relation.startswith(("cop", "nsubj")) for n in skeleton.dependents[0])
    )


def speech_openers(skeleton: Skeleton, order: Sequence[int], sides: list[int]) -> Iterator[int]:
    """The places of words that begin a quoted sentence: she said, "The tide is rising"."""
    nodes, heads = skeleton.nodes, skeleton.heads
    kinds = [kind_of(nodes[node].lemma) for node in order]
    for place in range(2, len(order) - 1):
        if kinds[place - 1 : place + 2] != [PAUSE, QUOTE, WORD] or sides[place] & CLOSING:
            continue
        depths = accumulate(1 if side & OPENING else -bool(side) for side in sides[place + 1 :])
        end = place + 1 + [*depths, -1].index(-1)
        quoted, top = order[place + 1 : end], order[place + 1]
        while heads[top] in quoted:
            top = heads[top]
        below = [n for n in skeleton.dependents[top] if nodes[n].relation != "punct"]
        is_whole = all(n in quoted and nodes[n].relation != "mark" for n in below)
        if nodes[top].relation.startswith(("ccomp", "parataxis")) and is_whole:
            yield place + 1


class Typography:
    def __init__(self, part: Part, vocabulary: Vocabulary) -> None:
        self._words, self._language = vocabulary.words, vocabulary.language
        # The spellings of words that the treebank nearly always gives capitals, by their class.
        names = (line.split("\t") for line in read_strings(part, "names", 2))
        self._names = {(upos, fold(name)): name for upos, name in names}
        self._name = lru_cache(maxsize=30_000)(self._as_name)
        self._cases = Ranker(part, "case-weights")
        self._spaces = Ranker(part, "space-weights")
        self._case_templates = Templates(part, "case")
        self._space_templates = Templates(part, "space")
        self._opens_with_capital = "capitals" in read_strings(part, "habits")

    def add_capitals(self, forms: list[str], words: Inflected, speech: Speech) -> None:
        """Recase `forms` in place. A word that was given keeps its case, but at an opening."""
        context, trees = words.context, speech.trees
        opening, free = context.fact("opens") > 0, words.spelt.map(can_recase) & ~words.fixed
        for tree in speech.trees_with(speech.lexemes.map(lambda w: kind_of(w.lemma) == QUOTE)):
            sides = speech.quotes[speech.starts[tree] : speech.starts[tree + 1]].tolist()
            for place in speech_openers(trees.skeletons[tree], speech.orders[tree], sides):
                opening[speech.starts[tree] + place] = True
        for tree, skeleton in enumerate(trees.skeletons):
            if is_phrase(skeleton, speech.orders[tree]):
                free[speech.starts[tree]] = False
        is_small = words.spelt.map(self._language.small_names.__contains__)
        if is_small.any():
            is_small &= ~_is_in_name(context)
        is_guessed = free & ~words.given & ~is_small
        rows = np.flatnonzero(is_guessed)
        features, cases = context.features(self._case_templates, rows), np.zeros(len(free), np.intp)
        scores = [self._cases.scores(features, case) + CASE_PRIORS[case] for case in (1, 2)]
        cases[rows] = np.argmax([np.zeros(len(rows)), *scores], axis=0)
        cases = np.maximum(cases, CAPITAL * (opening & free & self._opens_with_capital))
        cases[is_guessed & speech.lexemes.map(_is_roman)] = ALL_CAPITALS
        if pattern := self._language.place_names:
            lemmas = speech.lexemes.map(lambda word: word.lemma, object)
            is_adjective = is_guessed & speech.lexemes.map(lambda word: word.upos == "ADJ")
            for row in np.flatnonzero(is_adjective[:-1]).tolist():
                if re.fullmatch(pattern, f"{lemmas[row]} {lemmas[row + 1]}"):
                    cases[row] = CAPITAL
        classes = speech.lexemes.map(lambda word: _NAMEABLE.get(word.upos, -1), np.intp)[rows]
        for row, number in zip(
            rows[classes >= 0].tolist(), classes[classes >= 0].tolist(), strict=True
        ):
            forms[row] = self._name(forms[row], NAMEABLE[number])
        for row in np.flatnonzero(cases).tolist():
            if can_recase(forms[row]):
                forms[row] = recase(forms[row], cases[row])

    def _as_name(self, form: str, upos: str) -> str:
        """A form with the capitals that it always has. Short ones may be anything: de, van."""
        listed = self._words.spelling(form) if len(form) > 2 else None
        name = self._names.get((upos, form)) or listed or form
        if upos == "PROPN" and name == form and _CONSONANTS.fullmatch(form):
            return form.upper()
        is_plainly_name = upos == "PROPN" and self._names and len(form) > 3 and name == form
        return recase(name, CAPITAL) if is_plainly_name else name

    def spaces(self, words: Inflected, tight: list[int]) -> list[bool | str]:
        """What follows each word. A sentence's last has a space, and the `tight` rows have none."""
        spaces = self._learnt_spaces(words.context)
        sides, forms = words.context.fact("quote"), words.forms
        is_ruled = words.spelt.map(self._is_ruled) | (sides > 0)
        rows = np.flatnonzero((is_ruled | np.roll(is_ruled, -1)) & words.context.has_next())
        # A language without tables goes by its treebank, which may space its marks in any way.
        for row in rows.tolist() if self._language.folder else ():
            ruled = self.ruled_space(forms[row], forms[row + 1], sides[row], sides[row + 1])
            spaces[row] = spaces[row] if ruled is None else ruled
        # The apostrophe of "Jonas' Rad" is no elision.
        is_name = words.tags.map(lambda tag: tag.upos == "PROPN" and "Case=Gen" in tag.feats)
        ends_in_apostrophe = words.spelt.map(lambda form: form[-1] == "'")
        for row in np.flatnonzero((is_name & ends_in_apostrophe)[:-1]).tolist():
            spaces[row] = spaces[row] or _is_spaced_letter(forms[row + 1][0])
        for row in tight:
            spaces[row] = False
        return spaces

    def _is_ruled(self, form: str) -> bool:
        return form in _TIGHT or form in self._language.spaced_marks or _is_currency(form)

    def ruled_space(
        self, left: str, right: str, left_side: int, right_side: int
    ) -> bool | str | None:
        """What the rules of printing put between two words, if they say."""
        language = self._language
        if left_side & OPENING or right_side & CLOSING:
            mark = left if left_side & OPENING else right
            return _NO_BREAK if mark in language.spaced_marks else False
        if right in language.spaced_marks and not right_side:
            return _NO_BREAK if left[-1] not in "?!([" else False
        if right in _TIGHT and left[-1].isalnum():
            return False
        if right_side & OPENING and left in (":", ","):
            return True
        if right_side or left_side:
            is_word = _is_spaced_letter(left[-1] if right_side else right[0])
            return True if is_word and not (left_side and right == "s") else None
        if left[-1].isdigit() and len(right) == 1 and _is_currency(right) and language.spaced_marks:
            return _NO_BREAK
        if _is_currency(left) and _is_spaced_letter(right[0]):
            return not (right[0].isdigit() and language.currency_first)
        return None

    def _learnt_spaces(self, context: Context) -> list[bool | str]:
        followed, forms = context.has_next(), context.fact("form")
        rows = np.flatnonzero(followed)
        tight = self._spaces.scores(context.features(self._space_templates, rows), 1)
        margins = np.full(context.size, np.inf)
        margins[rows] = -tight - space_priors(context)[rows]
        classes = context.fact("upos")
        links = rows[(forms[rows] == _HYPHEN) | (forms[rows] == _SLASH)].tolist()
        inner = [row for row in links if row and followed[row - 1]]
        # A hyphen or a slash has a space on both sides or on neither. "Pre- and" is an exception.
        for row in (inner := [row for row in inner if classes[row + 1] != _CCONJ]):
            margins[row - 1 : row + 1] = margins[row - 1] + margins[row]
        # A function word between two of them is inside one compound: "face-to-face".
        for row, following in pairwise(inner):
            if following == row + 2 and int(classes[row + 1]) in _LINKING:
                margins[row - 1 : row + 3] = -1
        return list((margins >= 0).tolist())


def _is_currency(form: str) -> bool:
    return unicodedata.category(form[-1]) == "Sc"


def _is_spaced_letter(letter: str) -> bool:
    """Whether it is a digit, or a letter of a script that has capitals, and so spaces."""
    return letter.isdigit() or letter.lower() != letter.upper()
