"""A batch of sentences as one matrix of hashed facts, from which features are cut all at once."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.trees.skeleton import Skeleton
from treesay.wording.alphabet import Alphabet
from treesay.wording.ranker import Codes, Indices, code
from treesay.wording.style import DEFAULT_STYLE, Style
from treesay.wording.tags import Tag

_PLACES = ["self", "prev", "next", "prev2", "next2", "head", "subject", "root", "last", "speaker"]
_OF_WORD = ["lemma", "ending", "upos", "xpos", "feats", "tag"]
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
_MOST_TEMPLATES = 200

# The values of "quote" and the bits of "leaning".
OPENING, CLOSING, UNPAIRED = 1, 2, 4
LEFT, RIGHT, UNSPACED = 1, 2, 4
CLITIC = re.compile(r"\w?['’][^\W\d]{0,2}|-[^\W\d]+")
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "THAI")


class Sentence(NamedTuple):
    """A skeleton, the order in which its nodes are spoken, and each node's settled tag."""

    skeleton: Skeleton
    order: Sequence[int]
    tags: Sequence[Tag]
    # A node and the folded form that it must take.
    demand: tuple[int, str] | None = None
    style: Style = DEFAULT_STYLE


class Templates:
    """Features, each a conjunction of up to four facts such as `next.first`."""

    def __init__(self, part: Part, name: str) -> None:
        self.texts = templates = part.json("templates")[name]
        part.check(0 < len(templates) <= _MOST_TEMPLATES, "templates")
        shape = len(templates), 4
        self.places = np.zeros(shape, np.intp)
        self.columns = np.zeros(shape, np.intp)
        self.factors = np.zeros(shape, np.uint32)
        self.names = np.array([code(template) for template in templates], np.uint32)
        for row, template in enumerate(templates):
            for n, fact in enumerate(template.split()):
                place, _, column = fact.rpartition(".")
                self.places[row, n] = _PLACES.index(place or "self")
                self.columns[row, n] = _COLUMNS.index(column)
                self.factors[row, n] = code(f"{template}/{n}") | 1


class Context:
    """One row for each word, in spoken order, and a last row that stands for no word."""

    def __init__(
        self, sentences: Sequence[Sentence], forms: Sequence[str], alphabet: Alphabet
    ) -> None:
        self._alphabet = alphabet
        facts: list[tuple[int, ...]] = []
        links: list[tuple[int, ...]] = []
        for sentence in sentences:
            _describe(sentence, facts, links)
        self.size = len(facts)
        self._facts = np.zeros((self.size + 1, len(_COLUMNS)), np.uint32)
        self._facts[:-1, : -len(_OF_FORM)] = np.array(facts, np.uint32)
        self.set_forms(np.arange(self.size), forms)
        head, subject, root, first, last, speaker = np.array(links, np.intp).T
        rows = np.arange(self.size)
        near = [
            np.where((rows + step >= first) & (rows + step <= last), rows + step, -1)
            for step in (-1, 1, -2, 2)
        ]
        self._places = np.stack([rows, *near, head, subject, root, last, speaker], axis=1)

    def set_forms(self, rows: Indices, forms: Sequence[str]) -> None:
        facts = np.array([_form_facts(form, self._alphabet) for form in forms], np.uint32)
        self._facts[rows, -len(_OF_FORM) :] = facts.reshape(-1, len(_OF_FORM))

    def fact(self, column: str, place: str = "self") -> Codes:
        """One fact for every word."""
        return np.asarray(
            self._facts[self._places[:, _PLACES.index(place)], _COLUMNS.index(column)]
        )

    def has_next(self) -> NDArray[np.bool_]:
        return np.asarray(self._places[:, _PLACES.index("next")] >= 0)

    def features(self, templates: Templates, rows: Indices) -> Codes:
        features = np.empty((len(rows), len(templates.names)), np.uint32)
        for start in range(0, len(rows), 4096):
            places = self._places[rows[start : start + 4096]] * len(_COLUMNS)
            facts = self._facts.ravel()[places[:, templates.places] + templates.columns]
            features[start : start + 4096] = np.einsum("wtf,tf->wt", facts, templates.factors)
        features += templates.names
        return features


def _describe(
    sentence: Sentence, facts: list[tuple[int, ...]], links: list[tuple[int, ...]]
) -> None:
    skeleton, order, tags, *_ = sentence
    nodes, heads = skeleton.nodes, skeleton.heads
    first, last = len(facts), len(facts) + len(order) - 1
    rows = [0] * len(nodes) + [-1]
    for row, node in enumerate(order, first):
        rows[node] = row
    subjects = [-1] * (len(nodes) + 1)
    speaker = -1
    for node, word in enumerate(nodes):
        if word.relation.startswith("nsubj"):
            subjects[heads[node]] = rows[node]
        if speaker < 0 and word.upos == "PRON" and _SPEAKING.search(word.feats):
            speaker = rows[node]
    for node in range(len(nodes)):
        if subjects[node] < 0:
            subjects[node] = subjects[heads[node]]
    quotes, sizes = _quotes(sentence), [1] * (len(nodes) + 1)
    for node in reversed(range(len(nodes))):
        sizes[heads[node]] += sizes[node]
    opens = 1
    for row, node in enumerate(order, first):
        word, head = nodes[node], rows[heads[node]]
        side = 0 if head < 0 else 3 if head > row + 1 else 4 if head < row - 1 else 1 + (head < row)
        # How large the phrase is that the word hangs in: a hyphen's is small, and a dash's not.
        span = sizes[max(heads[node], 0)].bit_length()
        place = _relation_code(word.relation), side, quotes.get(node, 0), opens, span
        facts.append(_word_facts(word.lemma, tags[node]) + place)
        links.append((head, subjects[node], rows[0], first, last, speaker))
        if opens and not (word.upos == "PUNCT" or node in quotes or word.lemma in "([“‘«¿¡"):
            opens = 0


_SPEAKING = re.compile("Person=[12]")
_relation_code = lru_cache(maxsize=1024)(code)


def _quotes(sentence: Sentence) -> dict[int, int]:
    """Whether each straight quote opens or closes. Without a partner, it faces its head."""
    skeleton, order, *_ = sentence
    marks: dict[str, list[int]] = {}
    for node in order:
        word = skeleton.nodes[node]
        if word.lemma in ('"', "''") or (word.lemma == "'" and word.upos == "PUNCT"):
            marks.setdefault(word.lemma, []).append(node)
    places = {node: place for place, node in enumerate(order)} if marks else {}
    quotes = {}
    for found in marks.values():
        for n, node in enumerate(found):
            if len(found) % 2:
                before = places[node] < places.get(skeleton.heads[node], 0)
                quotes[node] = UNPAIRED | (OPENING if before else CLOSING)
            else:
                quotes[node] = CLOSING if n % 2 else OPENING
    return quotes


@lru_cache(maxsize=30_000)
def _word_facts(lemma: str, tag: Tag) -> tuple[int, ...]:
    return code(lemma.lower()), code(lemma[-3:]), *_tag_facts(tag)


@lru_cache(maxsize=4096)
def _tag_facts(tag: Tag) -> tuple[int, ...]:
    return *map(code, tag), code(" ".join(tag))


@lru_cache(maxsize=30_000)
def _form_facts(form: str, alphabet: Alphabet) -> tuple[int, ...]:
    lower = form.lower()
    if form.isalpha() and form.isascii():
        shape = "x" if form == lower else "XX" if form[:2].isupper() else "Xx"
        leaning = 0
    else:
        shape = _kind(form[0]) + _kind(form[-1])
        leaning = _leaning(form)
    texts = lower, *alphabet.beginnings(form), lower[-1], shape
    return *map(code, texts), leaning


def _kind(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Lo":
        return unicodedata.name(letter, "?").partition(" ")[0]
    return category


def _leaning(form: str) -> int:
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
    return LEFT if closes or not form.strip(".,;:!?%…।،؛؟") or CLITIC.fullmatch(form) else 0
