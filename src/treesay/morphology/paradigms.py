"""The forms that a lemma may take under a tag, before its neighbours are known."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treesay.language import Language
from treesay.modelfile import Part
from treesay.modelfile.tables import COUNT, RowTable, read_strings
from treesay.morphology.alphabet import Alphabet
from treesay.morphology.dictionary import Dictionary, WordList
from treesay.morphology.edits import (
    KEEP,
    LONGEST_WORD,
    Edit,
    core_of,
    find_edit,
    fold,
    is_convention,
    keeps_core,
    with_capitals,
)
from treesay.morphology.guesser import Guesser, RuleGuesser, Rules, Wanted, edit_code
from treesay.morphology.morphemes import Joiner
from treesay.morphology.ranker import code
from treesay.morphology.script import Script
from treesay.morphology.tags import (
    BARE,
    OPEN_CLASSES,
    Cell,
    Entry,
    Tag,
    Tagset,
    differ_by_a_gender,
    feature_set,
    values_of,
)

# What a sighting counts for under another XPOS, which often means in another treebank.
_ELSEWHERE = 0.3
# How many sightings a guess is worth, where guesses compete with seen forms.
_GUESS, _JOINED_GUESS = 0.8, 2.0
_LEAST_CHANCE, _MOST_GUESSES = 0.01, 5
# How many sightings a dictionary's word is worth.
_LISTED = 2.0
# Each later form of a slot is worth this share of the one before.
_LATER = 0.8
# How a guess gains by being in the word list, and loses by an edit that few lemmas take.
_ATTESTED, _IRREGULAR = 30.0, 0.03
# A guess may be wrong even if it has no rival.
_DOUBT = math.log(0.85)
# So many uses show what a function word usually is.
_COMMON, _USUAL_SHARE = 10, 0.1
_NAMELIKE = ("NUM", "SYM", "PUNCT", "X")


class Form(NamedTuple):
    """A form that the context may choose, with the lemma's capitals."""

    form: str
    label: int
    prior: float
    origin: str
    # What its score loses once it is chosen.
    doubt: float = 0.0


class FormEvidence(NamedTuple):
    """What speaks for each folded form of a lemma: sightings, and a guesser's share."""

    sightings: dict[str, float]
    guesses: dict[str, float]
    entries: list[Entry]
    cell: Cell
    # The form that the dictionary gives, if any.
    listed: str | None = None
    # A rich dictionary's forms, if it has several for the context to choose from.
    variants: Sequence[str] = ()


class Vocabulary:
    """The forms in which each lemma was seen, in the treebank or in a dictionary."""

    def __init__(self, part: Part, language: Language) -> None:
        self.alphabet = Alphabet(part, language)
        self.words = WordList(part)
        self.script = Script(part)
        self.tagset = Tagset(part)
        self.dictionary = Dictionary(part, self.words, self.tagset.cells)
        self.edits = [Edit(*line.split("\t")) for line in read_strings(part, "edits", 4)]
        self._forms = RowTable(part, "forms", [len(self.tagset.tags), len(self.edits), COUNT])
        self.entries = lru_cache(maxsize=2048)(self._entries)

    def knows(self, lemma: str) -> bool:
        return self.script.key(lemma) in self._forms

    def lemmas(self) -> Iterator[str]:
        return iter(self._forms)

    def base(self, lemma: str) -> str:
        return fold(self.script.spell(lemma))

    def _entries(self, lemma: str) -> list[Entry]:
        base, tags, edits = self.base(lemma), self.tagset.tags, self.edits
        return [
            Entry(tags[tag], base if edits[edit] == KEEP else edits[edit].apply(base), n or 1)
            for tag, edit, n in self._forms[self.script.key(lemma)]
        ]


class Paradigms:
    """Seen forms, with guesses behind them."""

    def __init__(self, part: Part, vocabulary: Vocabulary, guesser: Guesser | None = None) -> None:
        self._vocabulary = vocabulary
        self._script = vocabulary.script
        rules = Rules(part, vocabulary.tagset, vocabulary.edits, vocabulary.alphabet)
        self._guesser = guesser or RuleGuesser(part, rules)
        self._joiner = Joiner(part)
        # In an open cell, a lemma that was seen in one form is still likely to have another.
        flags = part.array("open-cells", np.bool_)
        part.check(len(flags) == len(vocabulary.tagset.cells), "open cells")
        self._open = {c for c, flag in zip(vocabulary.tagset.cells, flags, strict=True) if flag}
        self._dictionary = vocabulary.dictionary
        # For each cell with enough lemmas to tell, the edits that many of them take.
        regular = RowTable(part, "regular", [len(vocabulary.edits)])
        self._regular = {
            cell: {vocabulary.edits[edit] for (edit,) in rows}
            for cell, number in vocabulary.tagset.numbers.items()
            if (rows := regular[str(number)])
        }
        self._plain = {
            cell
            for cell in vocabulary.tagset.cells
            if self._regular.get(self._dictionary.model_of(cell)) == {KEEP}
            if cell.upos in (*OPEN_CLASSES, *_NAMELIKE)
        }

    def forms(self, words: Sequence[tuple[str, Tag]]) -> list[list[Form]]:
        """The forms to choose from for each lemma under its tag, likeliest first."""
        found = [self._uninflected(*word) for word in words]
        rest = [number for number, forms in enumerate(found) if not forms]
        asked = [(*words[number], self._vocabulary.entries(words[number][0])) for number in rest]
        for number, evidence in zip(rest, self.evidence(asked), strict=True):
            found[number] = self.options(words[number][0], evidence)
        return found

    def _uninflected(self, lemma: str, tag: Tag) -> list[Form]:
        """A short cut for most words: in their cell, neither they nor others ever change."""
        if (cell := tag.cell) not in self._plain or not self._script.is_plain:
            return []
        base, is_seen = fold(lemma), False
        for (upos, _, feats), form, _ in self._vocabulary.entries(lemma):
            if form != base and self._dictionary.model_of(Cell(upos, feats)) in self._plain:
                return []
            is_seen = is_seen or form == base
        listed = self._dictionary.forms(base, cell)
        if listed[:1] not in ([], [base]) or (len(listed) > 1 and self._dictionary.is_rich):
            return []
        return [Form(lemma, 0, 0.0, "seen" if is_seen or listed else "guessed")]

    def evidence(self, words: Sequence[tuple[str, Tag, list[Entry]]]) -> list[FormEvidence]:
        """Weigh the forms of each lemma under its tag, given the lemma's entries."""
        found, joined, requests = [], {}, {}
        for n, (lemma, tag, entries) in enumerate(words):
            if self._script.is_joined(lemma):
                found.append(FormEvidence(_sightings(entries, tag), {}, entries, tag.cell))
                if sum(found[n].sightings.values()) < 10:
                    joined[n] = fold(lemma), tag.xpos
                continue
            base = self._vocabulary.base(lemma)
            found.append(known := self._known(lemma, base, tag, entries))
            wanting = not known.sightings or tag.cell in self._open
            if wanting and not (known.listed or known.guesses or tag == BARE):
                upos, feats = model = self._dictionary.model_of(tag.cell)
                asked = tag if model == tag.cell else Tag(upos, "", feats)
                if len(base) <= LONGEST_WORD:
                    requests[n] = Wanted(base, asked, entries, lemma[0].isupper())
        for n, chances in zip(joined, self._joiner.join(list(joined.values())), strict=True):
            found[n].guesses.update(_best(chances, _JOINED_GUESS))
        guesses = self._guesser.guess(list(requests.values()))
        for (n, request), chances in zip(requests.items(), guesses, strict=True):
            found[n].guesses.update(_best(self._sifted(words[n][0], request, chances), _GUESS))
        return found

    def has_form(self, lemma: str, tag: Tag, entries: list[Entry]) -> bool:
        """Whether a lemma has a form under a tag, as far as the dictionary and word list tell."""
        base, words = self._vocabulary.base(lemma), self._vocabulary.words
        if tag.cell not in self._vocabulary.tagset.cells:
            return False
        (found,) = self.evidence([(lemma, tag, entries)])
        if found.listed or found.sightings:
            return True
        if self._dictionary.lists(base, tag.upos):
            return False
        return not words.spelling(base) or any(map(words.spelling, found.guesses.keys() - {base}))

    def _known(self, lemma: str, base: str, tag: Tag, entries: list[Entry]) -> FormEvidence:
        """What needs no guesser: forms that were seen, and those that plainly follow."""
        cell, dictionary = tag.cell, self._dictionary
        model, core = dictionary.model_of(cell), core_of(self._script.spell(lemma))
        if listed := dictionary.forms(base, cell):
            # Cells of one slot share their forms, so together they show best which is usual.
            sightings: dict[str, float] = {}
            for other, form, uses in entries:
                if dictionary.model_of(other.cell) == model:
                    sightings[form] = sightings.get(form, 0.0) + uses
            variants = listed if dictionary.is_rich and len(listed) > 1 else ()
            others = _by_rank(variants[1:], _LISTED * _LATER)
            return FormEvidence(sightings, others, entries, cell, listed[0], variants)
        sightings = _sightings(entries, tag)
        if not sightings and self._regular and cell.upos not in OPEN_CLASSES:
            sightings = _nearest(entries, cell)
        if core and not lemma.isalpha() and not is_convention(core, sightings):
            sightings = {form: n for form, n in sightings.items() if keeps_core(form, core)}
        if sightings:
            return FormEvidence(sightings, {}, entries, cell)
        if dictionary.is_rich and (
            core == base or "V" not in self._vocabulary.alphabet.shape(base)
        ):
            return FormEvidence({}, {base: _GUESS}, entries, cell)  # Abbreviations do not decline.
        if cell.upos != "PROPN" and (like := dictionary.analogous_forms(base, cell)):
            return FormEvidence({}, _by_rank(like, _GUESS), entries, cell, None, like)
        is_lemma = dictionary.is_rich and (entries or dictionary.lists(base, cell.upos))
        if not is_lemma and dictionary.is_form(base.rpartition("-")[2], cell):
            return FormEvidence({}, {}, entries, cell, base)
        plain = next(self._plain_forms(lemma, base, cell, entries), None)
        guesses = {plain: _GUESS} if plain and keeps_core(plain, core) else {}
        return FormEvidence({}, guesses, entries, cell)

    def _plain_forms(
        self, lemma: str, base: str, cell: Cell, entries: list[Entry]
    ) -> Iterator[str]:
        dictionary, model = self._dictionary, self._dictionary.model_of(cell)
        if self._regular and cell.upos == "VERB":
            yield from (entry.form for entry in entries if entry.tag.cell == ("AUX", cell.feats))
        yield from (e.form for e in entries if dictionary.model_of(e.tag.cell) == model)
        if model in self._plain:
            yield base
        if lemma.islower() and (form := dictionary.compound_form(base, cell)):
            yield form

    def _sifted(self, lemma: str, request: Wanted, chances: dict[str, float]) -> dict[str, float]:
        """Guesses that damage no name or number, with the regular and the attested ones ahead."""
        base, (upos, feats) = request.base, request.tag.cell
        # Names are too few to show what is regular.
        like_nouns = self._regular.get(Cell("NOUN", feats)) if upos == "PROPN" else None
        regular = self._regular.get(request.tag.cell, like_nouns)
        core, words = core_of(self._script.spell(lemma)), self._vocabulary.words
        own = {base, *(entry.form for entry in request.entries)}
        # Nobody coins a form of a function word.
        is_closed = bool(words) and request.tag.upos not in OPEN_CLASSES and not core
        # Where nothing is regular, a word that is likely to stay as it is counts as attested too.
        likeliest = max(chances, key=chances.__getitem__, default="")
        stays = self._dictionary.is_rich and regular is None and likeliest == base
        weights = {}
        for form, chance in chances.items():
            is_regular = form in own or (
                not is_closed if regular is None else find_edit(base, form) in regular
            )
            # A rare edit often makes another word, which is no sign that it is right.
            listed = words.spelling(form) if is_regular and (form != base or stays) else None
            if listed and (listed.islower() != request.capital or not self._is_name(base)):
                chance *= _ATTESTED
            elif is_closed and form not in own:
                continue
            if keeps_core(form, core):
                weights[form] = chance if is_regular else chance * _IRREGULAR
        # A noun has another gender by mistake, unless the word list knows a form for it.
        for form in self._dictionary.in_own_gender(base, request.tag.cell)[:1]:
            weights[form] = weights.get(form, 0.0) + _LISTED
        total = sum(weights.values())
        return {form: weight / total for form, weight in weights.items() if weight}

    def _is_name(self, base: str) -> bool:
        return not (self._vocabulary.words.spelling(base) or base).islower()

    def options(self, lemma: str, evidence: FormEvidence) -> list[Form]:
        """The forms to choose from, likeliest first."""
        spelt = self._script.spell(lemma)
        base = fold(spelt)
        weights = dict(evidence.sightings)
        for form, share in evidence.guesses.items():
            weights[form] = weights.get(form, 0.0) + share
        if evidence.listed:
            weights[evidence.listed] = weights.get(evidence.listed, 0.0) + _LISTED
        weights = weights or {base: 1.0}
        seen = {evidence.listed, *(entry.form for entry in evidence.entries)}
        seen.update(evidence.variants if evidence.listed else ())
        total = sum(weights.values())
        # The context has learnt from words with several forms, and would overrule a good guess.
        settled = not (
            evidence.sightings or evidence.cell in self._open or self._script.is_joined(lemma)
        )
        labelled = len(weights) > 1 and bool(evidence.variants or not settled)
        return [
            Form(
                with_capitals(form, spelt),
                self._label(lemma, base, form, evidence) if labelled else 0,
                math.log(weights[form] / total),
                "seen" if form in seen else "guessed",
                _DOUBT if self._regular and form not in seen and form != base else 0.0,
            )
            for form in sorted(weights, key=weights.__getitem__, reverse=True)
        ]

    def _label(self, lemma: str, base: str, form: str, evidence: FormEvidence) -> int:
        cell = evidence.cell
        if form in evidence.variants:
            # What calls for a strong adjective in one cell does so in all.
            return code(f"{cell.upos} variant {evidence.variants.index(form)}")
        if self._script.is_joined(lemma):
            # Joined morphemes differ in whether they contract, which is a matter of style.
            return code(f"shorter by {len(base) - len(form)}")
        # What the context learns of an edit in one cell must not overrule a guess in another.
        scope = cell.upos if cell.upos == "DET" else "\t".join(cell)
        return (edit_code(find_edit(base, form)) ^ code(scope)) or 1


def _by_rank(forms: Sequence[str], worth: float) -> dict[str, float]:
    return {form: worth * _LATER**rank for rank, form in enumerate(forms)}


def _best(chances: dict[str, float], worth: float) -> dict[str, float]:
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_GUESSES]
    least = _LEAST_CHANCE * max(chances.values(), default=0)
    return {form: worth * chances[form] for form in best if chances[form] > least}


def _nearest(entries: list[Entry], cell: Cell) -> dict[str, float]:
    """A common function word's forms in the nearest of its usual cells that `cell` allows."""
    own = [entry for entry in entries if entry.tag.upos == cell.upos]
    uses, wanted = sum(entry.uses for entry in own), values_of(cell.feats)
    allowed = {
        entry.tag.feats: len(feature_set(entry.tag.feats) & feature_set(cell.feats))
        for entry in own
        if uses >= _COMMON and entry.uses >= _USUAL_SHARE * uses
        if all(wanted.get(name, v) == v for name, v in values_of(entry.tag.feats).items())
    }
    if not allowed:
        return {}
    return _sightings(own, Tag(cell.upos, "", max(allowed, key=allowed.__getitem__)))


def _sightings(entries: list[Entry], tag: Tag) -> dict[str, float]:
    sightings: dict[str, float] = {}
    for (upos, xpos, feats), form, uses in entries:
        if feats == tag.feats and upos == tag.upos:
            weight = uses if xpos == tag.xpos or not tag.xpos else _ELSEWHERE * uses
            sightings[form] = sightings.get(form, 0.0) + weight
        elif upos == tag.upos == "DET" and differ_by_a_gender(feats, tag.feats):
            sightings[form] = sightings.get(form, 0.0) + _ELSEWHERE * uses
    return sightings
