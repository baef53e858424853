"""A sentence's words with their dependents at hand, and what their features say."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from treesay.trees.features import parse_features
from treesay.trees.skeleton import Skeleton
from treesay.trees.word import Word as Word

VERBAL = ("VERB", "AUX")
NOUNS = ("NOUN", "PROPN")

_WIDE = 50
_CONCORD = {"Gender": 0, "Number": 1, "Person": 2, "Animacy": 3}


class Concord(NamedTuple):
    """What other words agree with. What is not known is empty."""

    gender: str = ""
    number: str = ""
    person: str = "3"
    animacy: str = ""

    def features(self, *names: str) -> dict[str, str]:
        return {name: value for name in names if (value := self[_CONCORD[name]])}


class Arcs:
    """The arcs as they are now. After an edit to them, make a new one."""

    def __init__(self, words: Iterable[Word]) -> None:
        self.words = list(words)
        self.places = {word: place for place, word in enumerate(self.words)}
        self._below: dict[Word | None, list[Word]] = {}
        self._asked: dict[tuple[Word, tuple[str, ...]], list[Word]] = {}
        for word in self.words:
            self._below.setdefault(word.head, []).append(word)

    @classmethod
    def of(cls, skeleton: Skeleton, feats: Sequence[str] = ()) -> "Arcs":
        """Word `n` stands for node `n`, with other `feats` if they are given.

        One that is spoken as it stands has that as its form.
        """
        words: list[Word] = []
        for (relation, hint, lemma, upos, xpos, _, verbatim), head, own in zip(
            skeleton.nodes, skeleton.heads, feats or [n.feats for n in skeleton.nodes], strict=True
        ):
            word = Word(lemma=lemma, upos=upos, xpos=xpos, feats=_features(own).copy())
            word.head, word.relation, word.hint = words[head] if words else None, relation, hint
            word.form = lemma if verbatim else ""
            words.append(word)
        return cls(words)

    def below(self, head: Word, *relations: str) -> list[Word]:
        """A word's dependents of these relations or their subtypes, or else all of them."""
        dependents = self._below.get(head, [])
        if not (dependents and relations):
            return dependents
        wanted = _matching(relations)
        if len(dependents) < _WIDE:
            return [word for word in dependents if wanted[word.relation]]
        # Each member of a long list asks the same of the first.
        if (head, relations) not in self._asked:
            self._asked[head, relations] = [word for word in dependents if wanted[word.relation]]
        return self._asked[head, relations]

    def first(self, head: Word, *relations: str) -> Word | None:
        found = self.below(head, *relations)
        return found[0] if found else None

    def phrase(self, top: Word) -> list[Word]:
        """A word and all below it, in order."""
        found = [top]
        for word in found:
            found += self._below.get(word, ())
        return sorted(found, key=self.places.__getitem__)


@lru_cache(maxsize=4096)
def _features(cell: str) -> dict[str, str]:
    return dict(parse_features(cell))


class _Matching(dict[str, bool]):
    """Whether a relation is one of some, or a subtype of one. Each is worked out once."""

    def __init__(self, relations: tuple[str, ...]) -> None:
        self._relations = relations

    def __missing__(self, relation: str) -> bool:
        found = relation in self._relations or relation.partition(":")[0] in self._relations
        return self.setdefault(relation, found) if len(self) < 1000 else found


_matching = cache(_Matching)


def has_role(word: Word, *relations: str) -> bool:
    return word.relation in relations or word.relation.partition(":")[0] in relations


def lemma_of(word: Word) -> str:
    """What a table would list a word under."""
    return (word.lemma or word.form).lower().replace("’", "'")


def spelling_of(word: Word) -> str:
    return (word.form or word.lemma).lower().replace("’", "'")


def new_word(text: str, upos: str, head: Word | None, relation: str, feats: str = "") -> Word:
    return Word(
        lemma=text, upos=upos, head=head, relation=relation, feats=dict(parse_features(feats))
    )


def respell(word: Word, form: str) -> None:
    """Give a word a form that no rule of the wording would, with any capital that it has."""
    word.form = form.capitalize() if word.form[:1].isupper() else form


def update(word: Word, features: dict[str, str]) -> None:
    """Give a word features. One with an empty value is taken away."""
    word.feats = feats = word.feats | features
    if not all(feats.values()):
        word.feats = {name: value for name, value in feats.items() if value}


def overlap(values: str, others: str) -> bool:
    """Whether two values, which may each list several, have one in common."""
    return values == others or not set(values.split(",")).isdisjoint(others.split(","))
