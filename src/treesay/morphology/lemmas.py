"""What is known of a lemma: its own features and its forms. It needs no network and no batch."""

from collections import Counter, defaultdict
from functools import cache, cached_property, lru_cache
from itertools import islice

from treesay.language import folder_of, language_of
from treesay.modelfile import Part, open_model
from treesay.morphology.edits import KEEP, fold
from treesay.morphology.guesser import Guesser
from treesay.morphology.paradigms import Paradigms
from treesay.morphology.tags import OPEN_CLASSES, Entry, Tag, values_of
from treesay.morphology.vocabulary import Vocabulary
from treesay.ready import ready_path

_LONGEST_ENDING, _WITNESSES, _VOTERS = 6, 2, 7
_CLASSES = (*OPEN_CLASSES, "AUX", "DET", "NUM", "PRON")


class Morphology:
    def __init__(self, part: Part, vocabulary: Vocabulary, guesser: Guesser | None = None) -> None:
        self.vocabulary, self.paradigms = vocabulary, Paradigms(part, vocabulary, guesser)
        self._dictionary = vocabulary.dictionary
        self._own = lru_cache(maxsize=30_000)(self._own_value)
        self.is_attested = lru_cache(maxsize=30_000)(self._is_attested)

    def gender(self, lemma: str, upos: str = "NOUN") -> str:
        """A noun's or a name's own gender, or else that of most nouns that end like it."""
        return self._own(lemma, upos, "Gender") or self._by_ending(fold(lemma)) or "Masc"

    def animacy(self, lemma: str, upos: str = "NOUN") -> str:
        """Anim or Inan, or nothing if it is unknown or the language has no such thing."""
        return self._own(lemma, upos, "Animacy")

    def aspect(self, lemma: str) -> str:
        """A verb's own aspect, Perf or Imp, or nothing if it is unknown or may be either."""
        return self._own(lemma, "VERB", "Aspect")

    def knows(self, lemma: str, upos: str = "") -> bool:
        """Whether a treebank or a dictionary has a lemma, in a word class if one is named."""
        base, entries = self.vocabulary.base(lemma), self.vocabulary.entries(lemma)
        return any(upos in ("", entry.tag.upos) for entry in entries) or any(
            self._dictionary.lists(base, own) for own in ([upos] if upos else _CLASSES)
        )

    def _is_attested(self, spelling: str) -> bool:
        """Whether the word list, a treebank or the dictionary has a spelling, in any case."""
        folded, words = fold(spelling), self.vocabulary.words
        if words.spelling(folded) or self.knows(spelling) or folded in self._seen_forms:
            return True
        # A word list has the dictionary's common forms, and looking for the rest is slow.
        cells = () if words else self.vocabulary.tagset.cells
        return any(self._dictionary.is_form(folded, cell) for cell in cells)

    @cached_property
    def _seen_forms(self) -> set[str]:
        entries = map(self.vocabulary.entries, self.vocabulary.lemmas())
        return {entry.form for own in entries for entry in own}

    def form(self, lemma: str, upos: str, feats: str) -> str:
        """The likeliest form under these features, which may be a guess."""
        return self.paradigms.forms([(lemma, Tag(upos, "", feats))])[0][0].form

    def forms(self, lemma: str, upos: str, feats: str) -> list[str]:
        """A lemma's attested forms under these features, the usual one first."""
        (found,) = self.paradigms.forms([(lemma, Tag(upos, "", feats))])
        return [f.form for f in found if f.origin == "seen" or self.is_attested(f.form)]

    def has_form(self, lemma: str, upos: str, feats: str) -> bool:
        """Whether a word can show these features by itself: *thinner*, but not *expensiver*."""
        return all(self.paradigms.shows(lemma, Tag(upos, "", feats), f) for f in feats.split("|"))

    def paradigm(self, lemma: str) -> list[Entry]:
        """All of a lemma's attested forms, folded. One that only a dictionary has has no uses."""
        base, dictionary = self.vocabulary.base(lemma), self._dictionary
        listed = [
            Entry(Tag(upos, "", slot), edit.apply(base), 0)
            for upos in _CLASSES
            if (own := dictionary.paradigm(base, upos)) and dictionary.is_rich
            for slot, edits in own.edits.items()
            for edit in edits
        ]
        for cell in () if dictionary.is_rich else self.vocabulary.tagset.cells:
            tag = Tag(cell.upos, "", cell.feats)
            listed += [Entry(tag, form, 0) for form in dictionary.forms(base, cell)]
        return [*self.vocabulary.entries(lemma), *listed]

    def _own_value(self, lemma: str, upos: str, name: str) -> str:
        """Annotators slip, so a dictionary that knows one value has the last word."""
        base = self.vocabulary.base(lemma)
        listed = self._listed(base, upos, name)
        if len(listed) == 1:
            return listed[0]
        if seen := self._seen(lemma, upos, name):
            return seen
        if name == "Gender" and not listed and self._dictionary.lists(base, "NOUN"):
            return "Masc" * self._dictionary.is_rich  # It may be either.
        if upos == "PROPN" and not listed:
            return self._own_value(lemma, "NOUN", name)
        if name != "Aspect" and not listed and self._dictionary.is_rich:
            # A compound is as its last part.
            parts = (base[cut:] for cut in range(2, len(base) - 3))
            listed = next(filter(None, (self._listed(part, upos, name) for part in parts)), [])
        return "".join(listed[:1]) if name != "Aspect" else ""

    def _listed(self, base: str, upos: str, name: str) -> list[str]:
        """A feature's values in the slots in which a lemma is spelt as it is."""
        paradigm = self._dictionary.paradigm(base, upos)
        slots = (
            [slot for slot, edits in paradigm.edits.items() if KEEP in edits] if paradigm else []
        )
        values = (v for slot in slots for v in values_of(slot).get(name, "").split(",") if v)
        return sorted(set(values), key=lambda value: (value not in ("Masc", "Inan"), value))

    def _seen(self, lemma: str, upos: str, name: str) -> str:
        """*Chatte* has the lemma *chat* too, so the forms that are spelt like it count first."""
        base, uses = self.vocabulary.base(lemma), Counter[str]()
        for tag, form, count in self.vocabulary.entries(lemma):
            if tag.upos == upos and (value := values_of(tag.feats).get(name)):
                uses[value] += count * (100 if form == base else 1)
        return max(uses, key=uses.__getitem__, default="")

    def _by_ending(self, base: str) -> str:
        if self._dictionary.is_rich and self._dictionary.covers("NOUN"):
            like = (
                own.slots[0] for *_, own in islice(self._dictionary.like(base, "NOUN"), _VOTERS)
            )
            votes = Counter(filter(None, (values_of(slot).get("Gender") for slot in like)))
            return max(votes, key=votes.__getitem__, default="").partition(",")[0]
        for length in range(_LONGEST_ENDING, 0, -1):
            if (genders := self._endings.get(base[-length:])) and genders.total() >= _WITNESSES:
                return genders.most_common(1)[0][0]
        return ""

    @cached_property
    def _endings(self) -> dict[str, Counter[str]]:
        endings: dict[str, Counter[str]] = defaultdict(Counter)
        for lemma in self.vocabulary.lemmas():
            if gender := self._seen(lemma, "NOUN", "Gender"):
                for length in range(1, min(len(lemma), _LONGEST_ENDING) + 1):
                    endings[lemma[-length:]][gender] += 1
        return dict(endings)


@cache
def morphology_of(language: str) -> Morphology | None:
    """That of a ready model, by its language's code or name. None if there is no such model."""
    folder = folder_of(language)
    if not folder or not ready_path(folder.name).is_file():
        return None
    model = open_model(ready_path(folder.name))
    part = model.part("wording")
    return Morphology(part, Vocabulary(part, language_of(model.part("language").json("tables"))))
