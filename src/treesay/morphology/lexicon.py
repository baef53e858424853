"""The user's own forms, which win over the model's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple
from unicodedata import normalize

from treesay.errors import TreesayError, shorten
from treesay.files import Source, read_lines, source_name, unquoted
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.tags import Tag, feature_set
from treesay.trees.batch import Lexeme
from treesay.trees.features import canonical_features, parse_features

UPOS = re.compile("ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X")
_TITLES = {
    "lemma": "lemmas?|lemmata",
    "form": "(word ?|inflected )?forms?",
    "tags": "(ud )?feat(ure)?s?|tags?|u?pos",
}
_LAYOUT = (
    "write lemma, form and features with tabs between them: octopus<TAB>octopodes<TAB>Number=Plur"
)


class LexiconLine(NamedTuple):
    lemma: str
    form: str
    # Features, and a UPOS if one was given.
    conditions: frozenset[str]
    number: int


@dataclass(frozen=True)
class Lexicon:
    """Forms by lemma and features. Make one with `read_lexicon`."""

    file: str
    _entries: dict[str, list[LexiconLine]] = field(repr=False)

    def lines(self) -> list[LexiconLine]:
        return sorted(chain(*self._entries.values()), key=lambda line: line.number)

    def has(self, lemma: str) -> bool:
        return lemma in self._entries or fold(lemma) in self._entries

    def form(self, word: Lexeme, tag: Tag) -> str | None:
        """The form of the entry with the most features, all of which the word has.

        `tag` has the features that the model filled in. Of equal entries, the first wins.
        """
        entries = self._entries.get(word.lemma)
        exact = entries is not None
        entries = entries or self._entries.get(fold(word.lemma))
        if not entries:
            return None
        stated = feature_set(word.feats)
        names = {item.partition("=")[0] for item in stated}
        filled = {item for item in feature_set(tag.feats) if item.partition("=")[0] not in names}
        facts = {*stated, *filled, word.upos or tag.upos}
        fitting = [entry for entry in entries if entry.conditions <= facts]
        if not fitting:
            return None
        best = max(fitting, key=lambda e: (len(e.conditions & stated), len(e.conditions)))
        return best.form if exact else with_capitals(best.form, word.lemma)


def read_lexicon(source: Source) -> Lexicon:
    """Read lines of lemma, form and UD features, split by tabs. Raises `TreesayError`."""
    entries: dict[str, dict[frozenset[str], LexiconLine]] = {}
    for lemma, form, conditions, line in read_rows(source, conditions_of):
        entry = LexiconLine(lemma, form, conditions, line)
        first = entries.setdefault(lemma, {}).setdefault(conditions, entry)
        if first.form != form:
            cause = f"line {first.number} gives {shorten(lemma)} another form for these features"
            fix = "keep one of them, or tell them apart by a feature"
            raise TreesayError(cause, fix, file=source_name(source), line=line)
    by_lemma = {lemma: list(found.values()) for lemma, found in entries.items()}
    return Lexicon(source_name(source), by_lemma)


def read_rows(
    source: Source, read_tags: Callable[[str], frozenset[str]]
) -> Iterator[tuple[str, str, frozenset[str], int]]:
    """Each line's lemma, form, tags and number. A header may name the columns in any order."""
    header: list[str] | None = None
    for number, line in enumerate(read_lines(source), 1):
        if not (cells := _cells(line)):
            continue
        if header is None:
            header = [_column(cell) for cell in cells]
            if {"lemma", "form"} <= set(header):
                continue
            header = []
        try:
            lemma, form, tags = _fields(cells, header)
            yield lemma, form, read_tags(tags), number
        except TreesayError as error:
            place = source_name(source)
            raise TreesayError(error.cause, error.fix, file=place, line=number) from None


def _column(title: str) -> str:
    return next((name for name, rule in _TITLES.items() if re.fullmatch(rule, title, re.I)), "")


def _cells(line: str) -> list[str]:
    """A line's cells, without a spreadsheet's quoting and padding. A comment has none."""
    cells = [unquoted(cell.strip()).strip() for cell in normalize("NFC", line).split("\t")]
    while cells and not cells[-1]:
        cells.pop()
    # A hashtag is a word, so a comment is a line with a space after its # or with no tab.
    if cells and cells[0].startswith("#") and (len(cells) == 1 or cells[0].startswith("# ")):
        return []
    return cells


def _fields(cells: list[str], header: list[str]) -> tuple[str, str, str]:
    if len(cells) == 1:
        raise TreesayError(f"the line {shorten(cells[0])} has no form after a tab", _LAYOUT)
    columns = header or list(_TITLES)
    if len(cells) > max(3, len(columns)):
        fix = f"{_LAYOUT}; or name the columns in a header, and any others are ignored"
        raise TreesayError(f"the line has {len(cells)} columns, not {len(columns)}", fix)
    named = list(zip_longest(columns, cells, fillvalue="tags"))[: len(cells)]
    lemma, form, tags = ("|".join(c for name, c in named if name == own) for own in _TITLES)
    if not lemma or not form:
        raise TreesayError(f"the {'form' if lemma else 'lemma'} is empty", _LAYOUT)
    if re.fullmatch(r"([A-Z][\w\[\]]+=[\w,]+[|;]?)+", form):
        raise TreesayError(f"column 2 holds features, {shorten(form)}, and no form", _LAYOUT)
    return lemma, form, tags


def conditions_of(cell: str) -> frozenset[str]:
    """The UD features in a cell, and its UPOS if it has one."""
    cell = re.sub(r"\s*=\s*", "=", cell)
    items = [item for item in re.split(r"[|;\s]+|,\s*(?=[\w\[\]]+=)", cell) if item.strip("_,")]
    items = [item.rstrip(",") for item in items]
    classes = {item.upper() for item in items if UPOS.fullmatch(item.upper())}
    if len(classes) > 1:
        raise TreesayError("the entry has more than one UPOS", "give each a line of its own")
    features = parse_features("|".join(item for item in items if item.upper() not in classes))
    return feature_set(canonical_features(features)) | classes
