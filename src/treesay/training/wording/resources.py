"""What wording learns from besides treebanks: dictionaries, word lists and pronunciations."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from treesay.errors import TreesayError, shorten
from treesay.files import read_lines, source_name
from treesay.language import folder_of, read_tables
from treesay.morphology.alphabet import PREFIX
from treesay.morphology.dictionary import RICH
from treesay.morphology.edits import fold
from treesay.morphology.tags import OPEN_CLASSES, Cell, Tag
from treesay.stages.wording.lexicon import read_rows
from treesay.training.wording.corpus import is_storable
from treesay.training.wording.unimorph import tags_of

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
    # By folded lemma and slot, the folded forms, the usual one first.
    forms: dict[str, dict[Cell, list[str]]] = field(default_factory=dict)
    slots: dict[Cell, Origin] = field(default_factory=dict)
    # By folded word, its plainest spelling.
    words: dict[str, str] = field(default_factory=dict)
    # By folded word, whether it begins with a vowel.
    onsets: dict[str, bool] = field(default_factory=dict)
    # Forms from parsed text, as sightings, which count only where the treebanks have none.
    silver: Counter[tuple[str, Tag, str]] = field(default_factory=Counter)
    # What the manifest says of each file that the user named.
    files: list[dict[str, Any]] = field(default_factory=list)

    def sightings(self) -> Counter[tuple[str, Tag, str]]:
        """A dictionary's function words, which have cells of their own, as if seen twice."""
        return self.silver + Counter(
            {
                (lemma, Tag(upos, "", feats), forms[0]): 2
                for lemma, slots in self.forms.items()
                for (upos, feats), forms in slots.items()
                if upos not in OPEN_CLASSES
            }
        )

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
    """Read the files, after the language's own folder if it has one. Of two, the earlier wins."""
    resources = Resources()
    if folder := folder_of(language):
        resources.tables = read_tables(folder)
        for file in folder.glob("forms.tsv"):
            _add_dictionary(resources, file)
        resources.slots.clear()  # A treebank that has no use for these is not the user's fault.
    readers = {"dictionary": _add_dictionary, "words": _add_words, "pronunciations": _add_sounds}
    for (kind, add), files in zip(readers.items(), (dictionaries, words, sounds), strict=True):
        for name in files:
            if not (count := add(resources, name)):
                raise TreesayError("it has no entries", _LINES[kind], file=str(name))
            resources.files.append({"file": Path(name).name, "kind": kind, "entries": count})
    # A form gives way to a later one if the word list has only that. In a rich dictionary, though,
    # a form's place says what it is for.
    for slots in resources.forms.values() if len(resources.slots) < RICH else ():
        for forms in slots.values():
            forms.sort(key=lambda form: form not in resources.words)
    return resources


def _add_dictionary(resources: Resources, file: Name) -> int:
    own: dict[tuple[str, Cell], list[str]] = defaultdict(list)
    for lemma, form, tags, line in read_rows(file, tags_of):
        classes = [tag for tag in tags if "=" not in tag]
        if len(classes) != 1:
            cause = f"the tags of {shorten(form)} do not name one part of speech"
            fix = "write them as UniMorph does, N;PL, or as UD does, NOUN|Number=Plur"
            raise TreesayError(cause, fix, file=source_name(file), line=line)
        slot = Cell(classes[0], "|".join(sorted(tags - {classes[0]}, key=str.lower)))
        resources.slots.setdefault(slot, Origin(source_name(file), line))
        if is_storable(lemma) and is_storable(form):
            own[fold(lemma), slot].append(fold(form))
    for (lemma, slot), forms in own.items():
        earlier = resources.forms.setdefault(lemma, {}).setdefault(slot, [])
        earlier += [form for form in dict.fromkeys(forms) if form not in earlier]
    return sum(map(len, own.values()))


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
