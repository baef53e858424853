"""All that a model holds of words: their forms in its treebanks, its dictionary and word list."""

from collections.abc import Iterator
from functools import lru_cache

from treesay.language import Language
from treesay.modelfile import Part
from treesay.modelfile.tables import COUNT, RowTable, read_strings
from treesay.morphology.alphabet import Alphabet
from treesay.morphology.dictionary import Dictionary, WordList
from treesay.morphology.edits import Edit, fold
from treesay.morphology.listed import folder_forms
from treesay.morphology.script import Script
from treesay.morphology.tags import Entry, Tagset


class Vocabulary:
    def __init__(self, part: Part, language: Language) -> None:
        self.language = language
        self.alphabet = Alphabet(part, language)
        self.words = WordList(part)
        self.script = Script(part)
        self.tagset = Tagset(part)
        self.dictionary = Dictionary(part, folder_forms(language.folder))
        self.edits = [Edit(*line.split("\t")) for line in read_strings(part, "edits", 4)]
        self._forms = RowTable(part, "forms", [len(self.tagset.tags), len(self.edits), COUNT])
        self.entries = lru_cache(maxsize=30_000)(self._entries)
        self.base = lru_cache(maxsize=30_000)(self._base)

    def knows(self, lemma: str) -> bool:
        """Whether a treebank has a lemma."""
        return self.script.key(lemma) in self._forms

    def lemmas(self) -> Iterator[str]:
        return iter(self._forms)

    def _base(self, lemma: str) -> str:
        """A lemma's folded spelling."""
        return fold(self.script.spell(lemma))

    def _entries(self, lemma: str) -> list[Entry]:
        """The forms in which a lemma was seen, the commonest first."""
        if not (rows := self._forms[self.script.key(lemma)]):
            return []
        base, tags, edits = self.base(lemma), self.tagset.tags, self.edits
        return [tuple.__new__(Entry, (tags[t], edits[e].apply(base), n or 1)) for t, e, n in rows]
