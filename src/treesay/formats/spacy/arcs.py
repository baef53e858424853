"""Words whose heads are being changed."""

from collections.abc import Iterable

from treesay.trees.word import Word


class SpacyArcs:
    """A sentence's words in order, with each one's dependents at hand."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.place = {word: place for place, word in enumerate(words)}
        self._below: dict[Word | None, set[Word]] = {word: set() for word in (None, *words)}
        for word in words:
            self._below[word.head].add(word)

    def below(self, head: Word | None, *relations: str) -> list[Word]:
        """A word's dependents in order: all of them, or those of some relations."""
        found = [w for w in self._below[head] if not relations or w.relation in relations]
        return sorted(found, key=self.place.__getitem__)

    def precedes(self, first: Word, second: Word) -> bool:
        return self.place[first] < self.place[second]

    def top_down(self) -> list[Word]:
        words = self.below(None)
        for word in words:
            words.extend(self.below(word))
        return words

    def hang(self, word: Word, head: Word | None, relation: str = "") -> None:
        self._below[word.head].remove(word)
        self._below[head].add(word)
        word.head, word.relation = head, relation or word.relation

    def promote(self, word: Word, relation: str, staying: Iterable[Word] = ()) -> None:
        """Put a word in its head's place. The old head hangs on it by `relation`, and so do that
        one's other dependents, but for those `staying`."""
        old = word.head
        assert old is not None
        self.hang(word, old.head, old.relation)
        for other in self._below[old].difference(staying):
            self.hang(other, word)
        self.hang(old, word, relation)
        word.hint, old.hint = old.hint, word.hint

    def free_from_marks(self) -> None:
        """A parser may hang a word on a punctuation mark."""
        for word in self.top_down():
            if word.head and word.head.relation == "punct" and word.head.head:
                self.hang(word, word.head.head)

    def unchain(self, relation: str) -> None:
        """Where each conjunct hangs on the one before, hang them all on the first."""
        for word in self.top_down():
            if word.relation == relation and word.head and word.head.relation == relation:
                self.hang(word, word.head.head)
