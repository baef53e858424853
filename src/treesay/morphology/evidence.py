"""What speaks for each form of a lemma in a cell: a dictionary, sightings, analogy or a guesser."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treesay.modelfile import Part
from treesay.modelfile.tables import RowTable
from treesay.morphology.dictionary import Fit
from treesay.morphology.edits import (
    KEEP,
    LONGEST_WORD,
    Edit,
    core_of,
    find_edit,
    fold,
    is_convention,
    keeps_core,
)
from treesay.morphology.guesser import Guesser, RuleGuesser, Rules, Wanted
from treesay.morphology.morphemes import MorphemeJoiner
from treesay.morphology.slots import agree, nearest
from treesay.morphology.tags import (
    BARE,
    OPEN_CLASSES,
    Cell,
    Entry,
    Tag,
    differ_by_a_gender,
    feature_set,
    is_marked,
    is_unchanging,
    values_of,
    with_features,
)
from treesay.morphology.vocabulary import Vocabulary

# What a sighting counts for under another XPOS, which often means in another treebank.
_ELSEWHERE = 0.3
# How many sightings a guess is worth, where guesses compete with seen forms.
_GUESS, _JOINED_GUESS = 0.8, 2.0
_LEAST_CHANCE, _MOST_GUESSES = 0.01, 5
# How a guess gains by being in the word list, and loses by an edit that few lemmas take.
_ATTESTED, _IRREGULAR = 30.0, 0.03
# With this share of the votes, a lemma stays as it is sooner than become an unknown word.
_STAYING = 0.3
# A word that was seen so often, and always as its lemma, has no other form.
_INVARIABLE = 8
_NAMELIKE = ("NUM", "SYM", "PUNCT", "X")
_UNINFLECTED = ("ADP", "CCONJ", "SCONJ")
_PARTICLES = ("ADV", "INTJ", "PART")
# Another form of one of those has this share of its uses, or it is a slip or slang: "nn", "non".
_USUAL_SHARE = 0.2
_PRONOMINAL = ("DET", "PRON")


class Testimony(NamedTuple):
    """All forms are folded. A guess counts for a part of a sighting."""

    sightings: dict[str, float]
    guesses: dict[str, float]
    # The forms that a dictionary gives, the usual one first.
    listed: Sequence[str] = ()


class Witnesses:
    def __init__(self, part: Part, vocabulary: Vocabulary, guesser: Guesser | None = None) -> None:
        self._vocabulary, self._dictionary = vocabulary, vocabulary.dictionary
        self._script, self._language = vocabulary.script, vocabulary.language
        tagset, edits = vocabulary.tagset, vocabulary.edits
        slots = (slot for upos in OPEN_CLASSES for slot in self._dictionary.slots(upos))
        self._names = {
            n for f in {*slots, *(cell.feats for cell in tagset.cells)} for n in values_of(f)
        }
        self._usable = lru_cache(maxsize=8192)(self._without_unused)
        rules = Rules(part, tagset, edits, vocabulary.alphabet)
        self._guesser = guesser or RuleGuesser(part, rules)
        self._joiner = MorphemeJoiner(part, self._language.sandhi)
        # In an open cell, a lemma that was seen in one form is still likely to have another.
        flags = part.array("open-cells", np.bool_)
        part.check(len(flags) == len(tagset.cells), "open cells")
        self.open_cells = {cell for cell, flag in zip(tagset.cells, flags, strict=True) if flag}
        # For each cell with enough lemmas to tell, the edits that many of them take.
        regular = RowTable(part, "regular", [len(edits)])
        self._regular = {
            cell: {edits[edit] for (edit,) in rows}
            for cell, number in tagset.numbers.items()
            if (rows := regular[str(number)])
        }
        self._plain = {
            cell
            for cell in tagset.cells
            if self._regular.get(self._dictionary.model_of(cell)) == {KEEP}
            if cell.upos in (*OPEN_CLASSES, *_NAMELIKE)
        }

    def evidence(self, words: Sequence[tuple[str, Tag]]) -> list[Testimony]:
        found, joined, requests = [], {}, {}
        for n, (lemma, tag) in enumerate(words):
            base, entries = self._vocabulary.base(lemma), self._vocabulary.entries(lemma)
            if self._script.is_joined(lemma):
                found.append(Testimony(sightings_of(entries, tag), {}))
                if sum(found[n].sightings.values()) < 10:
                    joined[n] = fold(lemma), tag.xpos
                continue
            known = self._dictionary.is_rich and self._by_dictionary(lemma, base, tag, entries)
            if known := known or self._unchanged(base, tag.cell, entries):
                found.append(known)
                continue
            found.append(known := self._by_treebank(lemma, base, tag, entries))
            is_wanting = not known.sightings or tag.cell in self.open_cells
            if is_wanting and not (known.listed or known.guesses or tag == BARE):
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

    # With a rich dictionary, features find a slot, and like-ending lemmas stand in for a new one.

    def match(self, lemma: str, base: str, cell: Cell) -> Fit | None:
        return None if self.stays(lemma, cell) else self._dictionary.match(base, cell)

    def distant(self, lemma: str, base: str, cell: Cell) -> Fit | None:
        """A match in another word class, unless the treebank shows that the word never changes."""
        own = [e for e in self._vocabulary.entries(lemma) if e.tag.upos == cell.upos]
        is_invariable = sum(e.uses for e in own) >= _INVARIABLE and all(e.form == base for e in own)
        is_cardinal = cell.upos == "NUM" and agree(cell.feats, "Case=Nom|Gender=Masc|Number=Sing")
        match = None if is_invariable or is_cardinal else self._dictionary.distant(base, cell)
        return (
            match if match and self._vocabulary.words.spelling(match.edits[0].apply(base)) else None
        )

    def seen(self, lemma: str, tag: Tag) -> dict[str, float]:
        """The sightings under a tag, less the features that no treebank or dictionary uses."""
        if not (entries := self._vocabulary.entries(lemma)):
            return {}
        return sightings_of(entries, self._usable(tag))

    def _without_unused(self, tag: Tag) -> Tag:
        used = (item for item in tag.feats.split("|") if item.partition("=")[0] in self._names)
        return tag._replace(feats="|".join(used))

    def stays(self, lemma: str, cell: Cell) -> bool:
        """Whether a word is a name or an acronym that does not decline, however it is spelt."""
        if cell.upos == "PROPN" and not self._language.declines_names:
            is_common = lemma.islower() and "Number=Plur" in cell.feats
            return lemma.isupper() or not (is_common or "Definite=Def" in cell.feats)
        return len(lemma) > 1 and lemma.isupper() and cell.upos in ("NOUN", "PROPN", "NUM", "ADJ")

    def _by_dictionary(
        self, lemma: str, base: str, tag: Tag, entries: list[Entry]
    ) -> Testimony | None:
        """None if the dictionary does not have the word's class, which is then guessed."""
        cell, seen = tag.cell, self.seen(lemma, tag)
        if self._language.root_lemmas and lemma[0].isupper() and cell.upos != "VERB":
            return Testimony({}, {})  # A part of a name is no root.
        match = self.match(lemma, base, cell)
        if seen and is_marked(cell.feats) and not (match and is_marked(match.slots[0])):
            return Testimony(seen, {})
        if match:
            listed = [edit.apply(base) for edit in match.edits]
            if len(listed) == 1 and (not seen or list(seen) == listed):
                return Testimony({}, {}, listed)
            # A treebank's form that no list has is a writer's slip.
            real = {form: n for form, n in seen.items() if self._vocabulary.words.spelling(form)}
            return _listed(base, match, cell, entries, {} if match.paradigm.is_fixed else real)
        if self._language.root_lemmas and (seen or cell.upos not in ("NOUN", "VERB")):
            return Testimony(seen, {})
        if cell.upos in _UNINFLECTED or self.stays(lemma, cell):
            return Testimony(seen if "Number=Plur" in cell.feats else {}, {})
        if cell.upos in _PARTICLES and not re.search("Degree=(Cmp|Sup|Abs)", cell.feats):
            return Testimony(_usual(entries, cell), {})
        if seen := _undamaged(lemma, seen):
            return Testimony(seen, {})
        if cell.upos == "ADV" and self._language.graded.search(base):
            return Testimony({}, {})
        if cell.upos not in (*OPEN_CLASSES, "AUX"):
            match = self._dictionary.nearest(base, cell) or self.distant(lemma, base, cell)
            if match:
                return _listed(base, match, cell, entries, {})
            return Testimony(_undamaged(lemma, nearest_sightings(entries, cell)), {})
        if cell.upos == "ADJ" and (match := self.distant(lemma, base, cell)):
            return _listed(base, match, cell, entries, {})
        if self._dictionary.covers({"AUX": "VERB", "PROPN": "NOUN"}.get(cell.upos, cell.upos)):
            return self._by_analogy(lemma, base, cell, entries)
        return None

    def _by_analogy(self, lemma: str, base: str, cell: Cell, entries: list[Entry]) -> Testimony:
        is_cited = cell.upos == "PROPN" and (
            not self._language.declines_names or agree(cell.feats, "Case=Nom|Number=Sing")
        )
        has_vowel = "V" in self._vocabulary.alphabet.shape(base, 9) or not base.isalpha()
        if is_cited or not has_vowel or is_unchanging(cell.feats):
            return Testimony({}, {})
        core, own = core_of(lemma), {entry.form for entry in entries}
        votes: dict[str, float] = {}
        edits: dict[str, Edit] = {}
        for edit, count in self._dictionary.analogies(base, cell).items():
            if keeps_core(form := edit.apply(base), core):
                votes[form], edits[form] = votes.get(form, 0.0) + count, edit
        real = {form for form in votes if form in own or self._vocabulary.words.spelling(form)}
        likeliest = max(votes, key=votes.__getitem__, default=base)
        # That the lemma exists is no sign that it stays as it is.
        for form in real - ({base} - {likeliest}):
            votes[form] *= _ATTESTED
        best = max(votes, key=votes.__getitem__, default=None)
        is_doubtful = best not in real and not self._dictionary.last_part(base, cell)
        if (is_doubtful or best is None) and (
            found := self._real(lemma, base, cell, entries, edits.get(best or ""))
        ):
            return found
        total = sum(votes.values())
        if is_doubtful and votes.get(base, 0) > _STAYING * total:
            return Testimony({}, {})
        return Testimony({}, _best({form: n / total for form, n in votes.items()}, _GUESS))

    def _real(
        self, lemma: str, base: str, cell: Cell, entries: list[Entry], edit: Edit | None
    ) -> Testimony | None:
        """A word that exists, where analogy would invent one or has nothing to offer."""
        if re.search("Degree=(Cmp|Sup|Abs)", cell.feats) and self._language.graded.search(base):
            plain = Tag(cell.upos, "", with_features(cell.feats, "Degree=Pos"))
            return self._by_dictionary(lemma, base, plain, entries)
        is_unlisted = not self._dictionary.lists(base, "VERB")
        if cell.upos == "VERB" and "VerbForm=Part" in cell.feats and edit is None and is_unlisted:
            # The participle is its own lemma.
            return self._by_dictionary(lemma, base, Tag("ADJ", "", cell.feats), entries)
        match = self.distant(lemma, base, cell)
        if match or edit is None:
            match = match or self._dictionary.nearest(base, cell)
            return _listed(base, match, cell, entries, {}) if match else None
        # A lemmatiser leaves a word that it does not know as it is, ending and all.
        has_ending = len(edit.new_end) > 1 and base.endswith(edit.new_end) and not edit.old_end
        is_form = (has_ending and not edit.new_start) or self._dictionary.is_form(base, cell)
        return Testimony({}, {}) if is_form else None

    # Otherwise the treebank's cells lead.

    def _unchanged(self, base: str, cell: Cell, entries: list[Entry]) -> Testimony | None:
        """A short cut for most words: in their cell, neither they nor others ever change."""
        if cell not in self._plain or not self._script.is_plain:
            return None
        model_of = self._dictionary.model_of
        for tag, form, _ in entries:
            if form != base and model_of(tag.cell) in self._plain:
                return None
        listed = self._dictionary.forms(base, cell)[:1]
        return Testimony({}, {}, listed) if listed in ([], [base]) else None

    def _by_treebank(self, lemma: str, base: str, tag: Tag, entries: list[Entry]) -> Testimony:
        """What needs no guesser: forms that were seen, and those that plainly follow."""
        cell, dictionary = tag.cell, self._dictionary
        model = dictionary.model_of(cell)
        # Cells of one slot share their forms, so together they show best which is usual.
        alike: dict[str, float] = {}
        for other, form, uses in entries:
            if dictionary.model_of(other.cell) == model:
                alike[form] = alike.get(form, 0.0) + uses
        if match := dictionary.match(base, cell):
            listed = [match.edits[0].apply(base)]
            return Testimony({} if match.paradigm.is_fixed else alike, {}, listed)
        seen = sightings_of(entries, tag)
        if not seen and self._regular and cell.upos not in OPEN_CLASSES:
            seen = nearest_sightings(entries, cell)
        if seen := _undamaged(self._script.spell(lemma), seen):
            return Testimony(seen, {})
        if dictionary.is_form(base.rpartition("-")[2], cell):
            return Testimony({}, {}, [base])
        plain = [e.form for e in entries if cell.upos == "VERB" and e.tag.cell == ("AUX", cell[1])]
        plain += [*alike, *[base] * (model in self._plain)]
        if not plain and lemma.islower():
            plain += filter(None, [dictionary.compound_form(base, cell, self._vocabulary.words)])
        is_sound = plain and keeps_core(plain[0], core_of(self._script.spell(lemma)))
        return Testimony({}, {plain[0]: _GUESS} if is_sound else {})

    def _sifted(self, lemma: str, request: Wanted, chances: dict[str, float]) -> dict[str, float]:
        """Guesses that damage no name or number, with the regular and the attested ones ahead."""
        base, (upos, feats) = request.base, request.tag.cell
        # Names are too few to show what is regular.
        like_nouns = self._regular.get(Cell("NOUN", feats)) if upos == "PROPN" else None
        regular = self._regular.get(request.tag.cell, like_nouns)
        core, words = core_of(self._script.spell(lemma)), self._vocabulary.words
        own = {base, *(entry.form for entry in request.entries)}
        # Nobody coins a form of a function word.
        is_closed = bool(words) and upos not in OPEN_CLASSES and not core
        is_name = not (words.spelling(base) or base).islower()
        weights = {}
        for form, chance in chances.items():
            is_regular = form in own or (
                not is_closed if regular is None else find_edit(base, form) in regular
            )
            # A rare edit often makes another word, which is no sign that it is right.
            if _is_doubled(base, form) and words.spelling(base) and not words.spelling(form):
                return {base: 1.0}
            listed = words.spelling(form) if is_regular and form != base else None
            if listed and (listed.islower() != request.capital or not is_name):
                chance *= _ATTESTED
            elif is_closed and form not in own:
                continue
            if keeps_core(form, core):
                weights[form] = chance if is_regular else chance * _IRREGULAR
        total = sum(weights.values())
        return {form: weight / total for form, weight in weights.items() if weight}


def _listed(
    base: str, match: Fit, cell: Cell, entries: list[Entry], seen: dict[str, float]
) -> Testimony:
    """Listed forms, and those `seen` in this very cell. Like cells show which is the usual one."""
    listed, sightings = [edit.apply(base) for edit in match.edits], dict(seen)
    for (upos, _, feats), form, uses in entries if len(listed) > 1 or seen else ():
        if form in listed and form not in seen and upos == cell.upos and agree(feats, cell.feats):
            sightings[form] = sightings.get(form, 0.0) + uses
    return Testimony(sightings, {}, listed)


def _is_doubled(base: str, form: str) -> bool:
    """Whether a form adds an ending that its lemma has already: *runninging*."""
    return form != base and form.startswith(base) and base.endswith(form[len(base) :])


def _usual(entries: list[Entry], cell: Cell) -> dict[str, float]:
    uses: dict[str, float] = {}
    for tag, form, count in entries:
        is_plain = agree(tag.feats, "Degree=Pos") and not is_marked(tag.feats)
        if tag.upos == cell.upos and is_plain and agree(tag.feats, cell.feats):
            uses[form] = uses.get(form, 0.0) + count
    return {form: n for form, n in uses.items() if n >= max(2, _USUAL_SHARE * sum(uses.values()))}


def _undamaged(lemma: str, sightings: dict[str, float]) -> dict[str, float]:
    """Digits, signs and inner capitals stay, unless the treebank never writes the lemma so."""
    core = core_of(lemma)
    if not core or lemma.isalpha() or is_convention(core, sightings):
        return sightings
    return {form: n for form, n in sightings.items() if keeps_core(form, core)}


def _best(chances: dict[str, float], worth: float) -> dict[str, float]:
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_GUESSES]
    least = _LEAST_CHANCE * max(chances.values(), default=0)
    return {form: worth * chances[form] for form in best if chances[form] > least}


def seen_slots(entries: list[Entry], cell: Cell) -> tuple[str, ...]:
    """The features under which a function word was seen that fit a cell best."""
    classes = _PRONOMINAL if cell.upos in _PRONOMINAL else (cell.upos,)
    own = [e for e in entries if e.tag.upos == cell.upos]
    own = own or [e for e in entries if e.tag.upos in classes]
    slots = tuple(dict.fromkeys(entry.tag.feats for entry in own))
    # What a lemma always has need not be asked for.
    always = frozenset.intersection(*map(feature_set, slots or [""]))
    return nearest(slots, with_features("|".join(sorted(always)), cell.feats))


def nearest_sightings(entries: list[Entry], cell: Cell) -> dict[str, float]:
    slots, sightings = seen_slots(entries, cell), dict[str, float]()
    for tag, form, uses in entries:
        if tag.feats in slots and (
            tag.upos == cell.upos or {tag.upos, cell.upos} == {*_PRONOMINAL}
        ):
            sightings[form] = sightings.get(form, 0.0) + uses
    return sightings


def sightings_of(entries: list[Entry], tag: Tag) -> dict[str, float]:
    sightings: dict[str, float] = {}
    own_upos, own_xpos, own_feats = tag
    for (upos, xpos, feats), form, uses in entries:
        if feats == own_feats and upos == own_upos:
            weight = uses if xpos == own_xpos or not own_xpos else _ELSEWHERE * uses
            sightings[form] = sightings.get(form, 0.0) + weight
        elif upos == own_upos == "DET" and differ_by_a_gender(feats, own_feats):
            sightings[form] = sightings.get(form, 0.0) + _ELSEWHERE * uses
    return sightings
