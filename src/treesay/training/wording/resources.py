"""What wording learns from besides treebanks: dictionaries, word lists and pronunciations."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from treesay.errors import TreesayError, shorten
from treesay.files import read_lines, source_name
from treesay.language import Language, folder_of, read_tables
from treesay.morphology.alphabet import PREFIX
from treesay.morphology.dictionary import RICH
from treesay.morphology.edits import fold
from treesay.morphology.listed import Listed, read_dictionary
from treesay.morphology.tags import OPEN_CLASSES, Cell, Tag
from treesay.training.wording.corpus import SpokenCorpus, is_storable

Name = str | os.PathLike[str]

# The letters with which a vowel's symbol starts, in ARPAbet and in the IPA.
_VOWELS = "AEIOU" + "aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏ"
_STRESS = "/[ˈˌ'ʔ "
_LINES = {
    "dictionary": "write a lemma, a form and its tags on each line, with tabs between them",
    "words": "write one word on each line",
    "pronunciations": "write a word, a tab, and its sounds in ARPAbet or the IPA: heir<TAB>EH1 R",
}
# So many words that begin alike speak for all that begin so.
_MANY_WORDS = 20


class Origin(NamedTuple):
    """Where a slot was first met."""

    file: str
    line: int


@dataclass
class Resources:
    tables: dict[str, Any] = field(default_factory=dict)
    forms: Listed = field(default_factory=dict)
    slots: dict[Cell, Origin] = field(default_factory=dict)
    # By folded word, its plainest spelling.
    words: dict[str, str] = field(default_factory=dict)
    # By folded word, whether it begins with a vowel.
    onsets: dict[str, bool] = field(default_factory=dict)
    # The user has been told which of those are of no use.
    is_reported: bool = False
    # Forms from parsed text, as sightings, which count only where the treebanks have none.
    silver: Counter[tuple[str, Tag, str]] = field(default_factory=Counter)
    # From parsed text too, the spellings of names, and a sample that shows where capitals go.
    names: list[str] = field(default_factory=list)
    text: Callable[[], Iterable[SpokenCorpus]] = tuple
    # What the manifest says of each file that the user named.
    files: list[dict[str, Any]] = field(default_factory=list)

    def is_rich(self, language: Language) -> bool:
        count = sum(slot.upos in OPEN_CLASSES for slot in self.slots)
        return count >= RICH or bool(count and language.root_lemmas)

    def contents(self) -> dict[str, Any]:
        kinds: dict[str, set[bool]] = defaultdict(set)
        for word, vowel in self.onsets.items():
            kinds[word[:PREFIX]].add(vowel)
        starts = Counter(word[:PREFIX] for word in self.onsets)
        plain = {s for s, found in kinds.items() if len(found) == 1 and starts[s] >= _MANY_WORDS}
        onsets = {w[:PREFIX] + "*" if w[:PREFIX] in plain else w: v for w, v in self.onsets.items()}
        return {
            "words": sorted(self.words.values(), key=str.lower),
            "pronounced": sorted(onsets),
            "pronounced-vowels": np.array([onsets[word] for word in sorted(onsets)], np.bool_),
        }


def read_resources(
    language: str, dictionaries: Sequence[Name], words: Sequence[Name], sounds: Sequence[Name]
) -> Resources:
    """Read the files. Of two, the earlier wins."""
    folder = folder_of(language)
    resources = Resources(read_tables(folder) if folder else {})
    readers = {"dictionary": _add_dictionary, "words": _add_words, "pronunciations": _add_sounds}
    for (kind, add), files in zip(readers.items(), (dictionaries, words, sounds), strict=True):
        for name in files:
            if not (count := add(resources, name)):
                raise TreesayError("it has no entries", _LINES[kind], file=str(name))
            resources.files.append({"file": Path(name).name, "kind": kind, "entries": count})
    # A form gives way to a later one if the word list has only that. In a rich dictionary, though,
    # a form's place says what it is for.
    for slots in () if resources.is_rich(Language(resources.tables)) else resources.forms.values():
        for forms in slots.values():
            forms.sort(key=lambda form: form not in resources.words)
    return resources


def _add_dictionary(resources: Resources, file: Name) -> int:
    count, name = 0, source_name(file)
    for lemma, form, slot, line in read_dictionary(file):
        if slot not in resources.slots:
            resources.slots[slot] = Origin(name, line)
        if is_storable(lemma) and is_storable(form):
            own = resources.forms.setdefault((fold(lemma), slot.upos), {})
            if (form := fold(form)) not in own.setdefault(slot.feats, []):
                own[slot.feats].append(form)
            count += 1
    return count


def _entries(file: Name) -> Iterator[tuple[list[str], int]]:
    """Each line's first word, and the rest of it. A comment starts with # or ;."""
    for number, line in enumerate(read_lines(file), 1):
        line = normalize("NFC", line).strip()
        if line and line[0] not in "#;":
            cells = line.split("\t") if "\t" in line else line.split(maxsplit=1)
            yield [cell.strip(' "') for cell in cells], number


def _add_words(resources: Resources, file: Name) -> int:
    # A count may follow a word, and Hunspell's flags.
    words = [re.split("[/,;]", cells[0])[0] for cells, _ in _entries(file)]
    words = [word for word in words if word.replace("-", "").isalpha() and is_storable(word)]
    # In code point order, lower case comes last, and so wins. An earlier file wins over this one.
    resources.words = {fold(word): word for word in sorted(words)} | resources.words
    return len(words)


def _add_sounds(resources: Resources, file: Name) -> int:
    count = 0
    for (word, *rest), line in _entries(file):
        if not (sounds := normalize("NFD", "".join(rest[:1]).lstrip(_STRESS))):
            cause = f"{shorten(word)} has no pronunciation after it"
            fix = _LINES["pronunciations"]
            raise TreesayError(cause, fix, file=source_name(file), line=line)
        word = "".join(normalize("NFD", letter)[0] for letter in fold(word))
        if word.isalpha() and len(word) > 1:
            resources.onsets.setdefault(word, sounds[0] in _VOWELS)
            count += 1
    return count
