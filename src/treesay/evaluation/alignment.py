"""Which word of the reference tree each word of an output stands for."""

import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from treesay.evaluation.corpus import Utterance
from treesay.evaluation.metrics import normalize
from treesay.trees.tree import Tree, Word

# A word is compared with this many nearest candidates, which bounds the work on huge sentences.
_CANDIDATES = 60
# The least evidence on which two different forms are taken for one word. Spelling gives up to 1.
_ALIKE = 0.5
_SHARED_NEIGHBOUR = 0.25


@dataclass(frozen=True)
class Alignment:
    """An output's words, in lower case, and for each its reference word, or None if it is added."""

    forms: Sequence[str]
    words: Sequence[Word | None]
    exact: bool


def form_of(word: Word) -> str:
    """A word's form as the metrics see it."""
    return normalize(word.form or word.lemma)


class Aligner:
    """Aligns outputs to a treebank, from which it learns multiword tokens and inflected forms."""

    def __init__(self, trees: Iterable[Tree]) -> None:
        self._parts: dict[str, list[str]] = {}
        self._forms: dict[str, set[str]] = defaultdict(set)
        for tree in trees:
            self._parts |= _fused_parts(tree)
            for word in tree:
                self._forms[word.lemma].add(form_of(word))

    def align(self, output: Utterance, tree: Tree) -> Alignment:
        """Exact if the output holds the same tree; otherwise the best guess from its words."""
        if output.tree:
            forms = [form_of(word) for word in output.tree]
            if twins := _twins(output.tree, tree):
                return Alignment(forms, [twins[word] for word in output.tree], exact=True)
        else:
            forms = self._unfused(normalize(output.tokens), tree)
        places = _match_runs(forms, [form_of(word) for word in tree])
        self._match_the_rest(places, forms, tree.words)
        words = [tree.words[places[i]] if i in places else None for i in range(len(forms))]
        return Alignment(forms, words, exact=False)

    def _unfused(self, line: str, tree: Tree) -> list[str]:
        own, own_parts = Counter(map(form_of, tree)), _fused_parts(tree)
        line = f" {line} "
        for form in sorted(form for form in own if " " in form):
            line = line.replace(f" {form} ", " " + form.replace(" ", "\0") + " ")
        forms = []
        for token in (token.replace("\0", " ") for token in line.split()):
            # French "des" is a word in one place and "de les" in another.
            if token in own and (token not in own_parts or own[token] > 0):
                own[token] -= 1
                forms.append(token)
            else:
                forms += own_parts.get(token) or self._parts.get(token) or [token]
        return forms

    def _match_the_rest(self, places: dict[int, int], forms: list[str], words: list[Word]) -> None:
        """Pair wrong forms with the words still free, by spelling and by their neighbours."""
        free = sorted(set(range(len(words))) - set(places.values()))
        spare = [said for said in range(len(forms)) if said not in places]
        anchors = places | {-1: -1, len(forms): len(words)}
        pairs = []
        for said in spare:
            for wanted in _nearest(said, free):
                neighbours = sum(anchors.get(said + step) == wanted + step for step in (-1, 1))
                likeness = self._likeness(forms[said], words[wanted])
                pairs.append((likeness + _SHARED_NEIGHBOUR * neighbours, said, wanted))
        # With as many words on each side, the system was most likely faithful.
        least = 0 if len(spare) == len(free) else _ALIKE
        _take(places, [(-score, i, j) for score, i, j in pairs if score >= least])

    def _likeness(self, form: str, word: Word) -> float:
        if form in self._forms[word.lemma]:
            return 1.0
        # Decomposed, Korean syllables that share letters are alike.
        said, *wanted = (
            unicodedata.normalize("NFD", text) for text in (form, form_of(word), word.lemma.lower())
        )
        return max(Indel.normalized_similarity(said, text) for text in wanted)


def _fused_parts(tree: Tree) -> dict[str, list[str]]:
    return {normalize(f.form): [form_of(word) for word in f.words] for f in tree.fusions}


def _nearest(place: int, candidates: list[int]) -> list[int]:
    """The candidates, which are sorted, that stand around a place."""
    start = max(0, min(bisect(candidates, place) - _CANDIDATES // 2, len(candidates) - _CANDIDATES))
    return candidates[start : start + _CANDIDATES]


def _match_runs(said: list[str], wanted: list[str]) -> dict[int, int]:
    """Pair equal forms, the longest common runs first, which tells one "the" from another."""
    where = defaultdict(list)
    for place, form in enumerate(wanted):
        where[form].append(place)
    equal = {(i, j) for i, form in enumerate(said) for j in _nearest(i, where[form])}
    pairs = []
    for i, j in equal:
        if (i - 1, j - 1) not in equal:
            length = 1
            while (i + length, j + length) in equal:
                length += 1
            # Among runs of one length, the one that moved least comes first.
            rank = -length + abs(i - j) / (len(said) + len(wanted))
            pairs += [(rank, i + step, j + step) for step in range(length)]
    places: dict[int, int] = {}
    _take(places, pairs)
    return places


def _take(places: dict[int, int], ranked_pairs: list[tuple[float, int, int]]) -> None:
    taken = set(places.values())
    for _, said, wanted in sorted(ranked_pairs):
        if said not in places and wanted not in taken:
            places[said] = wanted
            taken.add(wanted)


def dependents_by_head(tree: Tree) -> dict[Word | None, list[Word]]:
    """Each head's dependents in spoken order. The root is under None."""
    below: dict[Word | None, list[Word]] = defaultdict(list)
    for word in tree:
        below[word.head].append(word)
    return below


def _twins(output: Tree, reference: Tree) -> dict[Word, Word] | None:
    """Each output word's counterpart, if the two are one tree in two orders."""
    numbers: dict[object, int] = {}
    below_said, below_wanted = dependents_by_head(output), dependents_by_head(reference)
    shapes = _shapes(below_said, numbers) | _shapes(below_wanted, numbers)
    if [shapes[w] for w in below_said[None]] != [shapes[w] for w in below_wanted[None]]:
        return None
    pairs = list(zip(below_said[None], below_wanted[None], strict=True))
    for said, wanted in pairs:
        # The sort is stable, so identical siblings pair up in spoken order.
        pairs += zip(
            sorted(below_said[said], key=shapes.__getitem__),
            sorted(below_wanted[wanted], key=shapes.__getitem__),
            strict=True,
        )
    return dict(pairs) if len(pairs) == len(output) else None


def _shapes(below: dict[Word | None, list[Word]], numbers: dict[object, int]) -> dict[Word, int]:
    """Number the subtrees so that two get one number if they differ only in order and forms."""
    top_down = list(below[None])
    for word in top_down:
        top_down += below[word]
    shapes: dict[Word, int] = {}
    for word in reversed(top_down):
        children = tuple(sorted(shapes[child] for child in below[word]))
        shape = (word.lemma or word.form).lower(), word.relation, children
        shapes[word] = numbers.setdefault(shape, len(numbers))
    return shapes
