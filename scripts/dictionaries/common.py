"""What the dictionaries of all languages share: word frequencies, and the layout of a line."""

import math
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

from treesay.morphology.listed import read_dictionary

PERSONS = [f"Number={number}|Person={n}" for number in ("Sing", "Plur") for n in "123"]
AGREEMENTS = [f"Gender={g}|Number={n}" for n in ("Sing", "Plur") for g in ("Masc", "Fem")]


@cache
def frequencies(code):
    """Each word's frequency on the Zipf scale, where 3 is once in a million words."""
    from wordfreq import get_frequency_dict

    return {word: math.log10(share) + 9 for word, share in get_frequency_dict(code).items()}


def zipf(word, code):
    return frequencies(code).get(word.casefold(), 0.0)


def common_words(code, letters, rarest):
    """The words that are written with these letters alone, the commonest first."""
    alphabet = set(letters)
    return [w for w, z in frequencies(code).items() if z >= rarest and alphabet.issuperset(w)]


def line(lemma, form, upos, *features):
    return f"{lemma}\t{form}\t{'|'.join(filter(None, (upos, *features)))}"


def lines(lemma, forms, upos, cells, *features):
    """A line for each cell that has a form. Variants are split by a slash, the usual one first."""
    for variants, cell in zip(forms, cells, strict=True):
        for form in variants.split("/") if variants and variants != "-" else ():
            yield line(lemma, form, upos, cell, *features)


@cache
def table(name):
    """A language's lists and paradigms, from the file beside its module."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def word_list(code, letters, rarest):
    """Which spellings exist. wordfreq has no capitals."""
    return sorted(common_words(code, letters, rarest))


def nominals(path, code, rarest=1.0):
    """The nouns and adjectives of a UniMorph file that people write, under UD's tags."""
    words = defaultdict(lambda: defaultdict(list))
    for lemma, form, (upos, slot), _ in read_dictionary(path):
        if (
            upos in ("NOUN", "ADJ")
            and zipf(lemma.split("-")[0], code) >= rarest
            and lemma.islower()
        ):
            words[lemma, upos][slot.replace("=Sup", "=Abs")].append(form)
    for (lemma, upos), slots in words.items():
        for slot, forms in slots.items():
            # "Superiora" is a noun's feminine, and the adjective has none.
            if upos == "ADJ" and "Number=Sing" in slots and "Gender" in slot and "Abs" not in slot:
                continue
            # "Agua" is listed with no gender, for the sake of its article, and "aguas" with one.
            if "Gender" not in slot and upos == "NOUN" and len(genders := _genders(slots)) == 1:
                slot = (
                    "|".join([*genders, slot])
                    if slot.replace("Sing", "Plur") not in slots
                    else slot
                )
            # A slot may hold short forms too, such as "gran", which joining makes.
            form = max(
                forms, key=lambda form: (form == lemma and "Plur" not in slot, zipf(form, code))
            )
            if form == lemma + "es" and lemma[-1] == "e":
                form = lemma + "s"
            plain = "Degree=Pos" * (upos == "ADJ" and "Degree" not in slot)
            yield line(lemma, form, upos, slot, plain)
            # A feminine such as "actriz" is its own lemma in some treebanks, and not in others.
            women = slots.get("Gender=Fem|Number=Sing", [lemma])
            if upos == "NOUN" and "Fem" in slot and (women[0], upos) not in words:
                yield line(women[0], form, upos, slot)


def _genders(slots):
    return {item for slot in slots for item in slot.split("|") if item.startswith("Gender=")}
