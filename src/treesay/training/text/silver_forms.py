"""The forms and capitals that silver trees may teach: those of which nothing better is known."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from treesay.morphology.edits import LONGEST_WORD, fold
from treesay.morphology.tags import OPEN_CLASSES, Cell, Tag, stated_tag
from treesay.trees.skeleton import Example

# So many distinct forms are counted at a time, and so many are taught.
_ROOM, _TAUGHT = 100_000, 20_000
# Taggers slip, so a form must recur, and have this share of its lemma's uses with that tag.
_LEAST_USES, _LEAST_SHARE = 2, 0.75


class SilverForms:
    def __init__(self) -> None:
        self._uses: Counter[tuple[str, Tag, str]] = Counter()
        self._spellings: Counter[str] = Counter()

    def add(self, examples: Sequence[Example]) -> None:
        inner = (word.form for _, tree in examples for word in tree.words[1:])
        self._spellings.update(form for form in inner if form.isalpha())
        if len(self._spellings) > _ROOM:
            self._spellings = Counter(dict(self._spellings.most_common(_ROOM // 2)))
        self._uses.update(_sightings(examples))
        if len(self._uses) > _ROOM:
            self._uses = Counter(dict(self._uses.most_common(_ROOM // 2)))

    def names(self) -> list[str]:
        """The names that a first capital alone would misspell: *McLaren*, *NATO*."""
        totals: Counter[str] = Counter()
        for form, count in self._spellings.items():
            totals[fold(form)] += count
        return [
            form
            for form, count in self._spellings.items()
            if form[1:] != fold(form[1:]) and count >= max(_LEAST_USES, 0.9 * totals[fold(form)])
        ]

    def beyond(
        self, treebank: Iterable[Example], listed: Container[str]
    ) -> Counter[tuple[str, Tag, str]]:
        """The forms for a treebank's tags that it lacks, of lemmas that no dictionary has `listed`.

        Each counts as barely seen, so that the treebank still decides which tags are usual.
        """
        tags: set[Tag] = set()
        known: set[tuple[str, Cell]] = set()
        for lemma, tag, _ in _sightings(treebank):
            tags.add(tag)
            known.add((fold(lemma), tag.cell))
        totals: Counter[tuple[str, Tag]] = Counter()
        for (lemma, tag, _), count in self._uses.items():
            totals[lemma, tag] += count
        taught = [
            (lemma, tag, form)
            for (lemma, tag, form), count in self._uses.most_common()
            if count >= max(_LEAST_USES, _LEAST_SHARE * totals[lemma, tag])
            and tag in tags
            and (fold(lemma), tag.cell) not in known
            and fold(lemma) not in listed
        ]
        return Counter(dict.fromkeys(taught[:_TAUGHT], _LEAST_USES))


def _sightings(examples: Iterable[Example]) -> Iterable[tuple[str, Tag, str]]:
    """Each plain word of an open class, as its lemma, its tag and its folded form."""
    for skeleton, tree in examples:
        for node, row in zip(skeleton.nodes, skeleton.rows, strict=True):
            if node.upos in OPEN_CLASSES and not node.verbatim and "Typo=Yes" not in node.feats:
                form = tree.words[row].form
                if form.isalpha() and max(len(form), len(node.lemma)) <= LONGEST_WORD:
                    yield node.lemma, stated_tag(node), fold(form)
