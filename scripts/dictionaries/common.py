"""What the dictionaries of all languages share: word frequencies, and the layout of a line."""

import math
import tomllib
from functools import cache
from pathlib import Path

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
