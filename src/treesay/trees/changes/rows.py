"""A sentence's words while they are being changed."""

from collections.abc import Callable

from treesay.errors import TreeError, shorten
from treesay.language import Language
from treesay.syntax import Syntax
from treesay.trees.edits import close_gap
from treesay.trees.word import Word


class Rows:
    """Changes the list of words in place. `idle` gathers what could have no effect, and why."""

    def __init__(self, words: list[Word], language: Language) -> None:
        self.words, self.language = words, language
        # Those that no change may take out.
        self.protected: set[Word] = set()
        self.syntax = language.syntax or Syntax({})
        self.idle: list[str] = []

    def require_tables(self, what: str) -> None:
        if self.language.syntax is None:
            fix = "name its language with language=, or write tables for it (docs/languages.md)"
            raise TreeError(f"treesay has no tables for this tree's language, and {what}", fix)

    def note(self, word: Word, reason: str) -> None:
        self.idle.append(f"{shorten(word.lemma or word.form)} {reason}")

    def below(self, head: Word, *relations: str) -> list[Word]:
        """A word's dependents of these relations or their subtypes, or all, in row order."""
        return [
            w for w in self.words if w.head is head and (not relations or has_role(w, *relations))
        ]

    def phrase(self, top: Word) -> list[Word]:
        found = [top]
        for word in found:
            found += self.below(word)
        return sorted(found, key=self.words.index)

    def new(self, lemma: str, upos: str, head: Word, relation: str) -> Word:
        """A word that has yet to be `put`. It has a place in the order if its head has."""
        line = None if head.line is None else 0
        return Word(lemma=lemma, upos=upos, head=head, relation=relation, line=line)

    def put(self, word: Word, beside: Word, after: bool = False) -> Word:
        """Move or add a word to just before another, or after it."""
        if word is beside:
            return word
        if word in self.words:
            self.words.remove(word)
        self.words.insert(self.words.index(beside) + after, word)
        return word

    def last_of_run(self, start: Word, belongs: Callable[[Word], object]) -> Word:
        """The last of the words that follow `start` without a break and pass a test."""
        for word in self.words[self.words.index(start) + 1 :]:
            if not belongs(word):
                break
            start = word
        return start

    def first_of_run(self, end: Word, belongs: Callable[[Word], object]) -> Word:
        """The same, going back from `end`."""
        for word in reversed(self.words[: self.words.index(end)]):
            if not belongs(word):
                break
            end = word
        return end

    def drop(self, word: Word) -> None:
        """Take a word out. Its dependents go to its head."""
        if word in self.protected:
            return
        for other in self.below(word):
            other.head = word.head
        self.words.remove(word)
        if word.head:
            close_gap(word.hint, self.below(word.head))

    def drop_phrase(self, top: Word) -> None:
        for word in self.phrase(top):
            self.drop(word)


def has_role(word: Word, *relations: str) -> bool:
    return word.relation in relations or word.relation.partition(":")[0] in relations


def is_finite(word: Word) -> bool:
    return word.feats.get("VerbForm", "Fin" if "Mood" in word.feats else "") == "Fin"
