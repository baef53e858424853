"""A batch of sentences as one matrix of hashed facts, from which features are cut all at once."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.modelfile.hashing import Codes, code
from treesay.morphology.alphabet import Alphabet
from treesay.morphology.tags import Tag
from treesay.stages.wording.quotes import quote_sides
from treesay.trees.batch import Batch, Column, Indices, Lexeme
from treesay.trees.skeleton import Skeleton

_PLACES = ["self", "prev", "next", "prev2", "next2", "head", "subject", "root", "last", "speaker"]
_PLACES += ["object", "determiner"]
_OF_WORD = ["lemma", "ending", "tail", "upos", "xpos", "feats", "tag"]
_OF_PLACE = ["relation", "side", "quote", "opens", "span"]
_OF_FORM = [
    "form",
    "first",
    "first2",
    "first3",
    "first4",
    "first_sound",
    "final",
    "shape",
    "leaning",
]
_COLUMNS = _OF_WORD + _OF_PLACE + _OF_FORM
_MOST_TEMPLATES, _MOST_FACTS = 200, 4

# The bits of "leaning".
LEFT, RIGHT, UNSPACED = 1, 2, 4
_CLITIC = re.compile(r"\w?['’][^\W\d]{0,2}|-[^\W\d]+")
_SPEAKING = re.compile("Person=[12]")
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "THAI")


class Speech:
    """A batch in spoken order. A *row* is a place in that order, counted through all its trees."""

    def __init__(self, trees: Batch, orders: Sequence[Sequence[int]], quotes: str) -> None:
        """`quotes` are the language's opening and closing marks."""
        self.trees, self.orders = trees, orders
        self.words = trees.words_of(orders)
        self.lexemes = trees.lexemes.take(self.words)
        # Each word's row. The last stands for no word.
        self.rows = np.full(len(self.words) + 1, -1)
        self.rows[self.words] = np.arange(len(self.words))
        self.starts: list[int] = trees.starts.tolist()
        self.quotes = quote_sides(trees, self.words, self.rows, quotes)

    def locate(self, row: int) -> tuple[Skeleton, Sequence[int], int]:
        """A row's tree, the order of its nodes, and the row's place in that."""
        tree = self.trees.trees[row]
        return self.trees.skeletons[tree], self.orders[tree], row - self.starts[tree]

    def trees_with(self, rows: Indices | NDArray[np.bool_]) -> list[int]:
        return sorted(set(self.trees.trees[rows].tolist()))


class Templates:
    """Features, each a conjunction of up to four facts such as `next.first`."""

    def __init__(self, part: Part, name: str) -> None:
        self.texts = templates = part.json("templates")[name]
        part.check(0 < len(templates) <= _MOST_TEMPLATES, "templates")
        self.names = np.array([[code(template)] for template in templates], np.uint32)
        split = [template.split() for template in templates]
        facts = Column.of(["form", *(fact for own in split for fact in own)]).values
        named = [fact.rpartition(".") for fact in facts]
        self.places = np.array([_PLACES.index(place or "self") for place, _, _ in named])
        self.columns = np.array([[_COLUMNS.index(column)] for _, _, column in named])
        # For the first, second… fact of each template: which one it is, and its factor, or 0.
        self.facts = np.zeros((min(_MOST_FACTS, max(map(len, split))), len(templates)), np.intp)
        self.factors = np.zeros((*self.facts.shape, 1), np.uint32)
        for row, template in enumerate(templates):
            for n, fact in enumerate(split[row][:_MOST_FACTS]):
                self.facts[n, row], self.factors[n, row] = (
                    facts.index(fact),
                    code(f"{template}/{n}") | 1,
                )


class Context:
    """Every fact of every row, and of a last row that stands for no word."""

    def __init__(self, speech: Speech, tags: Column, forms: Column, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        trees, words = speech.trees, speech.words
        self.size = len(words)
        rows = np.arange(self.size)
        first, last, head = (
            trees.roots,
            trees.starts[trees.trees + 1] - 1,
            speech.rows[trees.heads[words]],
        )
        near = rows + np.array([[-1], [1], [-2], [2]])
        near[(near < first) | (near > last)] = -1
        subject, speaker = speech.rows[_subjects(trees)[words]], speech.rows[_speakers(trees)]
        kin = speech.rows[[_own(trees, "obj")[words], _determiners(trees)[words]]]
        self._places = np.vstack(
            [rows, near, head, subject, speech.rows[first], last, speaker, kin]
        )
        quotes = speech.quotes
        spoken = np.cumsum(is_word := ~speech.lexemes.map(_is_mark) & (quotes == 0)) - is_word
        self._facts = np.zeros((len(_COLUMNS), self.size + 1), np.uint32)
        self._facts[: -len(_OF_FORM), :-1] = [
            *speech.lexemes.map(lambda word: _lemma_facts(word.lemma), np.uint32).T,
            *tags.map(_tag_facts, np.uint32).T,
            trees.relations.map(code, np.uint32)[words],
            (head >= 0) * (1 + (head < rows) + 2 * (abs(head - rows) > 1)),
            quotes,
            spoken == spoken[first],
            # How large the phrase is that the word hangs in: a hyphen's is small, and a dash's not.
            np.frexp(trees.phrase_sizes[np.maximum(trees.heads[words], first)])[1],
        ]
        self.set_forms(rows, forms)

    def set_forms(self, rows: Indices | list[int], forms: Column) -> None:
        if len(rows):
            facts = forms.map(lambda form: _form_facts(form, self._alphabet), np.uint32)
            self._facts[-len(_OF_FORM) :, rows] = facts.T

    def fact(self, column: str, place: str = "self") -> Codes:
        """One fact for every row."""
        facts: Codes = self._facts[_COLUMNS.index(column)]
        return facts[:-1] if place == "self" else facts[self._places[_PLACES.index(place)]]

    def has_next(self) -> NDArray[np.bool_]:
        return np.asarray(self._places[_PLACES.index("next")] >= 0)

    def features(self, templates: Templates, rows: Indices) -> Codes:
        places = self._places[:, rows][templates.places] % (self.size + 1)
        facts = self._facts.take(templates.columns * (self.size + 1) + places)
        features = np.repeat(templates.names, len(rows), axis=1)
        for chosen, factors in zip(templates.facts, templates.factors, strict=True):
            features += facts[chosen] * factors
        return features.T


def _is_mark(word: Lexeme) -> bool:
    return word.upos == "PUNCT" or word.lemma in "([“‘«„¿¡"


def _own(trees: Batch, relation: str) -> Indices:
    """Each word's dependent of a relation, or -1. The last entry stands for no word."""
    found = np.full(len(trees.heads) + 1, -1)
    own = np.flatnonzero(trees.relations.map(lambda name: name.startswith(relation)))
    found[trees.heads[own]] = own
    return found


def _determiners(trees: Batch) -> Indices:
    """The determiner of the noun that each word modifies, alone or as a conjunct; else -1."""
    is_conjunct = trees.relations.map("conj".__eq__)
    return _own(trees, "det")[np.where(is_conjunct, trees.heads[trees.heads], trees.heads)]


def _subjects(trees: Batch) -> Indices:
    """The subject of each word, or of the nearest word above it that has one; else -1."""
    subjects = _own(trees, "nsubj")
    found, heads = subjects.tolist(), trees.heads.tolist()
    for word in np.flatnonzero(subjects[:-1] < 0).tolist():
        found[word] = found[heads[word]]
    return np.array(found[:-1], np.intp)


def _speakers(trees: Batch) -> Indices:
    """For each word, the highest "I" or "you" of its tree, or -1."""
    speaks = trees.lexemes.map(lambda w: w.upos == "PRON" and bool(_SPEAKING.search(w.feats)))
    words, speakers = np.flatnonzero(speaks)[::-1], np.full(len(trees), -1)
    speakers[trees.trees[words]] = words
    return speakers[trees.trees]


@lru_cache(maxsize=30_000)
def _lemma_facts(lemma: str) -> tuple[int, int, int]:
    return code(lemma.lower()), code(lemma[-3:]), code(lemma[-1:])


@lru_cache(maxsize=4096)
def _tag_facts(tag: Tag) -> tuple[int, ...]:
    return *map(code, tag), code(" ".join(tag))


@lru_cache(maxsize=30_000)
def _form_facts(form: str, alphabet: Alphabet) -> tuple[int, ...]:
    lower = form.lower()
    if form.isalpha() and form.isascii():
        shape = "x" if form == lower else "XX" if form[:2].isupper() else "Xx"
        side = 0
    else:
        shape = _kind(form[0]) + _kind(form[-1])
        side = leaning(form)
    texts = lower, *alphabet.beginnings(form), lower[-1], shape
    return *map(crc32, map(str.encode, texts)), side


def _kind(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Lo":
        return unicodedata.name(letter, "?").partition(" ")[0]
    return category


def leaning(form: str) -> int:
    """The side on which a word usually takes no space, where no treebank says otherwise."""
    category = unicodedata.category(form[0])
    if unicodedata.name(form[-1], "").startswith(_UNSPACED):
        return UNSPACED | (LEFT | RIGHT if category[0] == "P" else 0)
    if form in ("-", "/"):
        return LEFT | RIGHT
    if len(form) == 1 and (category in ("Ps", "Pi", "Sc") or form in "¿¡"):
        return RIGHT
    if form[0].isalpha() and form[-1] in "'’":
        return RIGHT
    closes = len(form) == 1 and category in ("Pe", "Pf")
    return LEFT if closes or not form.strip(".,;:!?%…।،؛؟") or _CLITIC.fullmatch(form) else 0
