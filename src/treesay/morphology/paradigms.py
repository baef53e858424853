"""The forms that a lemma may take under a tag, before its neighbours are known."""

import math
import re
from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple
from unicodedata import normalize

from treesay.language import Affix, rewritten
from treesay.modelfile import Part
from treesay.modelfile.hashing import code
from treesay.modelfile.tables import read_strings
from treesay.morphology.edits import find_edit, fold, with_capitals
from treesay.morphology.evidence import Testimony, Witnesses, seen_slots
from treesay.morphology.guesser import Guesser, edit_code
from treesay.morphology.slots import agree, fitting
from treesay.morphology.tags import OPEN_CLASSES, Tag, feature_set, is_unchanging, with_features
from treesay.morphology.vocabulary import Vocabulary

# How many sightings a dictionary's word is worth, and each later one of a slot against that.
_LISTED, _LATER, _LATER_DERIVATION = 2.0, 0.8, 0.2
_SETTLED = 3
# A guess may be wrong even if it has no rival.
_DOUBT = math.log(0.85)
# In a Dutch compound: the endings that take an s, and the vowels that a hyphen parts.
_TAKES_S = re.compile("(ing|heid|teit|schap)$")
_CLASHING = frozenset(
    ["aa", "ai", "au", "ee", "ei", "eu", "ie", "oe", "oi", "oo", "ou", "ui", "uu"]
)


class Form(NamedTuple):
    """A form that the context may choose, with the lemma's capitals."""

    form: str
    label: int
    prior: float
    origin: str
    # What its score loses once it is chosen.
    doubt: float = 0.0


class Paradigms:
    def __init__(self, part: Part, vocabulary: Vocabulary, guesser: Guesser | None = None) -> None:
        self._vocabulary, self._language = vocabulary, vocabulary.language
        self._script, self._dictionary = vocabulary.script, vocabulary.dictionary
        self.witnesses = Witnesses(part, vocabulary, guesser)
        self._later = _LATER_DERIVATION if self._language.root_lemmas else _LATER
        self._doubt = _DOUBT * ("doubt" in read_strings(part, "habits"))

    def forms(self, words: Sequence[tuple[str, Tag]]) -> list[list[Form]]:
        """The forms to choose from for each lemma under its tag, likeliest first."""
        words = [(self._plain_lemma(lemma, tag), tag) for lemma, tag in words]
        affixes = [self.affix(*word) for word in words]
        simple = [word for word, affix in zip(words, affixes, strict=True) if not affix]
        evidence = iter(self.witnesses.evidence(simple))
        return [
            self._affixed(*word, affix) if affix else self.options(*word, next(evidence))
            for word, affix in zip(words, affixes, strict=True)
        ]

    def slots(self, lemma: str, tag: Tag) -> tuple[str, ...]:
        """With a rich dictionary: the slots that a tag leaves open, if they differ in form."""
        lemma = self._plain_lemma(lemma, tag)
        base, cell = self._vocabulary.base(lemma), tag.cell
        if self.witnesses.stays(lemma, cell) or is_unchanging(cell.feats):
            return ()
        is_open = cell.upos in OPEN_CLASSES
        match = self._dictionary.match(base, cell)
        if match := match or (None if is_open else self.witnesses.distant(lemma, base, cell)):
            edits = {match.paradigm.edits[s][0] for s in match.slots} if match.slots[1:] else ()
            return match.slots if len(edits) > 1 else ()
        if is_open and not (cell.feats == "" and self.witnesses.seen(lemma, tag)):
            slots = self._dictionary.slots("NOUN" if cell.upos == "PROPN" else cell.upos)
            found = fitting(slots, cell.feats)
            return found if len(found) > 1 else ()
        entries = [] if is_open else self._vocabulary.entries(lemma)
        found = seen_slots(entries, cell)
        forms = {entry.tag.feats: entry.form for entry in reversed(entries)}
        return found if len({forms[slot] for slot in found}) > 1 else ()

    def shows(self, lemma: str, tag: Tag, feature: str) -> bool:
        """Whether a lemma has a form for a feature, as far as anything that lists words tells."""
        base, words = self._vocabulary.base(lemma), self._vocabulary.words
        if self._dictionary.is_rich:
            if (affix := self.affix(lemma, tag)) and affix.feature == feature:
                return True
            if match := self._dictionary.match(base, tag.cell):
                name, _, value = feature.partition("=")
                return bool(re.search(f"{name}=[^|]*{value}", match.slots[0]))
            (forms,) = self.forms([(lemma, tag)])
            return fold(forms[0].form) != base and bool(words.spelling(fold(forms[0].form)))
        if tag.cell not in self._vocabulary.tagset.cells:
            return False
        (found,) = self.witnesses.evidence([(lemma, tag)])
        if found.listed or found.sightings:
            return True
        if self._dictionary.lists(base, tag.upos):
            return False
        return not words.spelling(base) or any(map(words.spelling, found.guesses.keys() - {base}))

    def _plain_lemma(self, lemma: str, tag: Tag) -> str:
        """The lemma whose forms a word has: *mon* for *son* with an owner of the first person."""
        language = self._language
        if (own := language.possessives.get(lemma)) and not agree(own, tag.feats):
            owners = tuple(language.possessives.values())
            for owner in fitting(owners, with_features(own, tag.feats))[:1]:
                return list(language.possessives)[owners.index(owner)]
        modern = rewritten(lemma, language.respellings) if language.respellings else lemma
        if modern != lemma and tag.upos != "PROPN":
            dictionary, cell = self._dictionary, tag.cell
            is_known = dictionary.match(fold(modern), cell) or dictionary.last_part(
                fold(modern), cell
            )
            return modern if is_known and not dictionary.match(fold(lemma), cell) else lemma
        if "_" not in lemma or "_" not in lemma.strip("_") or tag.upos in ("X", "SYM", "PUNCT"):
            return lemma
        if language.compound_links:
            return reduce(partial(self._compound, tag.upos), filter(None, lemma.split("_")))
        if language.underscore != "_":
            is_abbreviated = self._dictionary.lists(fold(lemma), tag.upos) and "Abbr=" in tag.feats
            if not is_abbreviated and all(
                map(self._vocabulary.words.spelling, fold(lemma).split("_"))
            ):
                return lemma.replace("_", language.underscore)
        return lemma

    def _compound(self, upos: str, first: str, last: str) -> str:
        """Two parts as the word list joins them, or else as the first part's ending suggests."""
        if upos == "VERB":
            return first + last
        if (
            not (first.islower() and first.isalpha() and last.islower())
            or first[-1] + last[0] in _CLASHING
        ):
            return f"{first}-{last}"
        links, spelling = self._language.compound_links, self._vocabulary.words.spelling
        listed = (first + link + last for link in links if spelling(first + link + last))
        return next(listed, first + "s" * bool(_TAKES_S.search(first)) + last)

    def affix(self, lemma: str, tag: Tag) -> Affix | None:
        """The rule that makes a word's form from another, unless a listed form has its feature."""
        stated = feature_set(tag.feats)
        for affix in self._language.affixes:
            if affix.feature in stated and tag.upos in affix.upos and affix.unless not in stated:
                base = self._vocabulary.base(lemma)
                match = tag.upos != "PROPN" and self._dictionary.match(base, tag.cell)
                if match:
                    is_listed = affix.feature in feature_set(match.slots[0])
                else:
                    is_used = self._vocabulary.tagset.has(affix.feature) and tag.upos != "PROPN"
                    is_listed = is_used and bool(self.witnesses.seen(lemma, tag))
                if not is_listed and not self._script.is_joined(lemma):
                    return affix
        return None

    def _affixed(self, lemma: str, tag: Tag, affix: Affix) -> list[Form]:
        instead = affix.instead or affix.feature.partition("=")[0] + "="
        (inner,) = self.forms([(lemma, Tag(tag.upos, "", with_features(tag.feats, instead)))])
        if affix.from_lemma:
            inner = [Form(lemma, 0, 0.0, "guessed")]
        found = []
        for option in inner:
            form = normalize("NFC", rewritten(normalize("NFD", option.form), affix.rules))
            if self._script.is_joined(form):
                return self.forms([(form, Tag(tag.upos, "", ""))])[0]
            if self._vocabulary.words.spelling(fold(form)):
                found.append(option._replace(form=form, origin="seen", doubt=0.0))
            elif form == option.form or re.search(affix.already, lemma):
                found.append(option)
            else:
                found.append(option._replace(form=form, origin="guessed", doubt=self._doubt))
        return found

    def options(self, lemma: str, tag: Tag, evidence: Testimony) -> list[Form]:
        """The forms that the evidence speaks for, likeliest first."""
        spelt = self._script.spell(lemma)
        base, (sightings, guesses, listed) = fold(spelt), evidence
        if len(listed) < 2 and not (sightings or guesses):  # Most words have no choice.
            form = listed[0] if listed else base
            is_seen = listed or form in [entry.form for entry in self._vocabulary.entries(lemma)]
            return [Form(with_capitals(form, spelt), 0, 0.0, "seen" if is_seen else "guessed")]
        weights = dict(sightings)
        # A root has many derivations, and one that was never seen means something else.
        if self._language.root_lemmas and sum(sightings.values()) >= _SETTLED:
            listed = [form for form in listed if form in sightings]
        for form, share in [
            *guesses.items(),
            *((f, _LISTED * self._later**n) for n, f in enumerate(listed)),
        ]:
            weights[form] = weights.get(form, 0.0) + share
        total, options = sum(weights.values()), []
        # The context has learnt from words with several forms, and would overrule a good guess.
        is_open = sightings or listed[1:] or tag.cell in self.witnesses.open_cells
        is_labelled = len(weights) > 1 and bool(is_open or self._script.is_joined(lemma))
        for form in sorted(weights, key=weights.__getitem__, reverse=True):
            is_seen = form in listed or any(e.form == form for e in self._vocabulary.entries(lemma))
            options.append(
                Form(
                    with_capitals(form, spelt),
                    self._label(lemma, base, form, tag, listed) if is_labelled else 0,
                    math.log(weights[form] / total),
                    "seen" if is_seen else "guessed",
                    0.0 if is_seen or form == base else self._doubt,
                )
            )
        return options

    def _label(self, lemma: str, base: str, form: str, tag: Tag, listed: Sequence[str]) -> int:
        if self._language.root_lemmas:
            edit = find_edit(base, form)
            return code(f"{tag.upos} {edit.new_start[:2]} {edit.new_end[-3:]}")
        if form in listed and len(listed) > 1:
            # What calls for a slot's second form in one cell does so in all.
            return code(f"{tag.upos} variant {listed.index(form)}")
        if self._script.is_joined(lemma):
            # Joined morphemes differ in whether they contract, which is a matter of style.
            return code(f"shorter by {len(base) - len(form)}")
        # What the context learns of an edit in one cell must not overrule a guess in another.
        scope = tag.upos if tag.upos == "DET" else "\t".join(tag.cell)
        return (edit_code(find_edit(base, form)) ^ code(scope)) or 1
