"""What is known of a lemma: its own features and its forms. It needs no network and no batch."""

from collections import Counter, defaultdict
from functools import cache, cached_property, lru_cache

from treesay.language import folder_of, language_of
from treesay.modelfile import open_model
from treesay.morphology.edits import fold
from treesay.morphology.paradigms import Paradigms, Vocabulary
from treesay.morphology.tags import OPEN_CLASSES, Entry, Tag, values_of
from treesay.ready import ready_path

_LONGEST_ENDING, _WITNESSES = 6, 2


class Morphology:
    def __init__(self, vocabulary: Vocabulary, paradigms: Paradigms) -> None:
        self._vocabulary, self._paradigms = vocabulary, paradigms
        self.gender = lru_cache(maxsize=30_000)(self._gender)

    def knows(self, lemma: str, upos: str = "") -> bool:
        """Whether a treebank or a dictionary has a lemma, in a word class if one is named."""
        vocabulary, base = self._vocabulary, self._vocabulary.base(lemma)
        classes = [upos] if upos else OPEN_CLASSES
        return any(upos in ("", entry.tag.upos) for entry in vocabulary.entries(lemma)) or any(
            vocabulary.dictionary.lists(base, own) for own in classes
        )

    def forms(self, lemma: str, upos: str, feats: str) -> list[str]:
        """A lemma's attested forms under these features, the usual one first. No guess is one."""
        (found,) = self._paradigms.forms([(lemma, Tag(upos, "", feats))])
        return [f.form for f in found if f.origin == "seen" or self.is_attested(f.form)]

    def paradigm(self, lemma: str) -> list[Entry]:
        """All of a lemma's attested forms, folded. One that only a dictionary has has no uses."""
        vocabulary, base = self._vocabulary, self._vocabulary.base(lemma)
        listed = (
            Entry(Tag(cell.upos, "", cell.feats), form, 0)
            for cell in vocabulary.tagset.cells
            for form in vocabulary.dictionary.forms(base, cell)
        )
        return [*vocabulary.entries(lemma), *listed]

    def is_attested(self, spelling: str) -> bool:
        """Whether the word list has a spelling, whatever its capitals."""
        return bool(self._vocabulary.words.spelling(fold(spelling)))

    def animacy(self, lemma: str, upos: str = "NOUN") -> str:
        """Anim or Inan, or nothing if it is unknown or the language has no such thing."""
        return self._seen(lemma, upos, "Animacy")

    def aspect(self, lemma: str) -> str:
        """A verb's own aspect, Perf or Imp, or nothing if it is unknown or may be either."""
        return self._seen(lemma, "VERB", "Aspect")

    def has_form(self, lemma: str, upos: str, feats: str) -> bool:
        """Whether a word can show these features by itself: *thinner*, but not *expensiver*."""
        entries = self._vocabulary.entries(lemma)
        return self._paradigms.has_form(lemma, Tag(upos, "", feats), entries)

    def is_alike(self, lemma: str, upos: str, form: str, old: str, new: str) -> bool:
        """Whether a word's `form` under its `old` features will do under the `new` ones."""
        cells = self._vocabulary.tagset.cells
        if (upos, old) not in cells or (upos, new) not in cells or upos not in OPEN_CLASSES:
            return False
        first, second = self._paradigms.forms([(lemma, Tag(upos, "", f)) for f in (old, new)])
        is_sure = first[0].origin == "seen" or values_of(old).get("Tense", 0) == values_of(new).get(
            "Tense"
        )
        is_told = values_of(old).keys() == values_of(new).keys() or fold(form) == fold(
            first[0].form
        )
        return is_sure and is_told and first[0].form == second[0].form

    def _gender(self, lemma: str, upos: str = "NOUN") -> str:
        """A noun's or a name's own gender, or else that of most nouns that end like it."""
        base = self._vocabulary.base(lemma)
        # Annotators slip, so a noun is as the dictionary has it. A name need not be.
        listed = self._vocabulary.dictionary.genders(base)
        if upos == "NOUN" and len(listed) == 1:
            return min(listed)
        if known := self._seen(lemma, upos) or self._seen(lemma, "NOUN") or self._listed(lemma):
            return known
        if listed:
            return "Masc" if "Masc" in listed else min(listed)
        for length in range(_LONGEST_ENDING, 0, -1):
            if (genders := self._endings.get(base[-length:])) and genders.total() >= _WITNESSES:
                return genders.most_common(1)[0][0]
        return "Masc"

    def _seen(self, lemma: str, upos: str, name: str = "Gender") -> str:
        """*Chatte* has the lemma *chat* too, so the forms that are spelt like it count first."""
        base, uses = self._vocabulary.base(lemma), Counter[str]()
        for tag, form, count in self._vocabulary.entries(lemma):
            if tag.upos == upos and (gender := values_of(tag.feats).get(name)):
                uses[gender] += count * (100 if form == base else 1)
        return max(uses, key=uses.__getitem__, default="")

    def _listed(self, lemma: str) -> str:
        base, cells = self._vocabulary.base(lemma), self._vocabulary.tagset.cells
        genders = {
            values_of(cell.feats).get("Gender", "")
            for cell in cells
            if cell.upos == "NOUN" and base in self._vocabulary.dictionary.forms(base, cell)
        } - {""}
        return genders.pop() if len(genders) == 1 else ""

    @cached_property
    def _endings(self) -> dict[str, Counter[str]]:
        endings: dict[str, Counter[str]] = defaultdict(Counter)
        for lemma in self._vocabulary.lemmas():
            if gender := self._seen(lemma, "NOUN"):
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
    vocabulary = Vocabulary(part, language_of(model.part("language").json("tables")))
    return Morphology(vocabulary, Paradigms(part, vocabulary))
