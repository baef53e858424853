"""Spelling: the edit that turns a lemma into a form, and what is kept of the lemma's capitals."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from unicodedata import category, normalize

# In an edit's new ending, these stand for the stem's last letter (stop, stopped) and for the whole
# lemma (anak, anak-anak), so that one edit serves all such words.
_DOUBLE, _REPEAT = "\x01", "\x02"
_ADDRESS = re.compile(r"://|\w@\w|www\.|mailto:|[\w-]{2}\.[a-z]{2,4}(?:[/?#:]|$)", re.I | re.A)
LONGEST_WORD = 60
_CONVENTION = 5
_JOINERS = "-_'’ \u200c\u200d"


class Edit(NamedTuple):
    """Replace a word's start and its end."""

    old_start: str
    new_start: str
    old_end: str
    new_end: str

    @property
    def doubles(self) -> bool:
        return self.new_end.startswith(_DOUBLE)

    def fits(self, word: str) -> bool:
        """Whether the word has this start and end, and a stem between them."""
        return (
            len(word) > len(self.old_start) + len(self.old_end)
            and word.endswith(self.old_end)
            and word.startswith(self.old_start)
        )

    def apply(self, word: str) -> str:
        if self == KEEP:
            return word
        old_start, start, old_end, end = self
        stem = word[len(old_start) : len(word) - len(old_end)]
        if not end.isalpha():
            end = end.replace(_DOUBLE, stem[-1:]).replace(_REPEAT, word)
        return start + stem + end or word

    def undo(self, form: str) -> str | None:
        """The word of which this edit would make a form, if the form's ends allow one."""
        if not (form.startswith(self.new_start) and form.endswith(self.new_end.lstrip(_DOUBLE))):
            return None
        stem = form[len(self.new_start) : len(form) - len(self.new_end)]
        return stem and self.old_start + stem + self.old_end


KEEP = Edit("", "", "", "")


def shared_start(one: str, other: str) -> int:
    """How many letters two words share at their start."""
    length = 0
    for a, b in zip(one, other, strict=False):
        if a != b:
            break
        length += 1
    return length


def find_edit(word: str, form: str) -> Edit:
    """The edit that keeps the most of a word, and keeps its start unless that costs much."""
    if word == form:
        return KEEP
    start, form_start, length = 0, 0, shared_start(word, form)
    if length < 2:
        start, form_start, length = _longest_stem(word, form, 3 + length) or (0, 0, length)
    end = form[form_start + length :]
    if length > 2 and word in end:
        end = end.replace(word, _REPEAT)
    elif length == len(word) and len(end) > 2 and end[0] == word[-1]:
        end = _DOUBLE + end[1:]
    return Edit(word[:start], form[:form_start], word[start + length :], end)


def _longest_stem(word: str, form: str, least: int) -> tuple[int, int, int] | None:
    for length in range(min(len(word), len(form)), min(least, len(word)) - 1, -1):
        for start in range(min(3, len(word) - length) + 1):
            if (found := form.find(word[start : start + length])) >= 0:
                return start, found, length
    return None


def fold(word: str) -> str:
    """Lower case, letter for letter."""
    lower = word.lower()
    return lower if len(lower) == len(word) else "".join(c.lower()[0] for c in word)


def with_capitals(form: str, model: str) -> str:
    """A folded form, with the capitals that `model` has in the letters that they share."""
    folded = fold(model)
    if folded == model:
        return form
    if not (shared := shared_start(folded, form)):
        if form and normalize("NFD", form)[0] == normalize("NFD", folded)[0]:  # Apfel, Äpfel.
            return form[0].upper() + form[1:] if model[0].isupper() else form
        return form.replace(folded, model, 1) if len(model) > 2 else form
    return model[:shared] + form[shared:]


def cased_like(token: str, forms: Sequence[str]) -> str:
    """A folded token with the capitals of its words."""
    plain = "".join(forms)
    shared = shared_start(fold(plain), token)
    if len(forms[0]) > 1 and plain.isupper():
        return token.upper()
    if not shared and plain[0].isupper():
        return token[0].title() + token[1:]
    return plain[:shared] + token[shared:]


def core_of(lemma: str) -> str:
    """The folded start of a lemma that inflection must leave alone, up to its last digit, symbol,
    dot or inner capital."""
    if lemma.isalpha() and (len(lemma) == 1 or lemma[1:].islower()):
        return ""
    if not any(map(str.isalpha, lemma)):
        return lemma
    ends = [
        place + 1
        for place, letter in enumerate(lemma)
        if (category(letter)[0] not in "LM" and letter not in _JOINERS)
        or (place > 0 and letter.isupper() and lemma[place - 1] not in _JOINERS)
    ]
    return fold(lemma[: max(ends, default=0)])


def keeps_core(form: str, core: str) -> bool:
    """Whether a folded form has a lemma's core, and nothing after it but an ending."""
    ending = form[len(core) :]
    return form.startswith(core) and not (core and (core_of(ending) or ending.endswith(("'", "-"))))


def is_convention(core: str, sightings: Mapping[str, float]) -> bool:
    """Whether a treebank never writes a lemma as it is, as with [PUNCT] or an Arabic comma."""
    never = bool(core) and not any(keeps_core(form, core) for form in sightings)
    return never and sum(sightings.values()) >= _CONVENTION and not any(map(str.isdigit, core))


def is_literal(lemma: str) -> bool:
    """Whether a lemma is an address, a file's name or the like: never changed or stored."""
    return not lemma.isalpha() and bool(len(lemma) > LONGEST_WORD or _ADDRESS.search(lemma))
