"""Learning the tables that a language's folder does not give."""

from collections import Counter
from itertools import pairwise
from typing import Any

from treesay.morphology.edits import fold
from treesay.training.wording.contractions import find_contractions
from treesay.training.wording.corpus import SpokenCorpus

_MOST_LETTERS = 60


def learn_tables(corpus: SpokenCorpus, given: dict[str, Any]) -> dict[str, Any]:
    """What a model holds of its language: the name, and what its weights are learnt for."""
    vowels = _vowels({fold(form) for form in corpus.forms if form.isalpha()})
    stated = {entry["full"] for entry in given.get("contractions", ())}
    return {
        "name": given.get("name", ""),
        "letters": given.get("letters", {"onsets": {"vowel": vowels}, "shapes": {"V": vowels}}),
        "contractions": [e for e in find_contractions(corpus) if e["full"] not in stated],
    }


def _vowels(words: set[str]) -> str:
    """Sukhotin's algorithm: vowels stand beside consonants more than beside one another."""
    counts = Counter(letter for word in sorted(words) for letter in word)
    letters = [letter for letter, _ in counts.most_common(_MOST_LETTERS)]
    pairs = Counter(pair for word in words for pair in pairwise(word) if pair[0] != pair[1])
    gains = {a: sum(pairs[a, b] + pairs[b, a] for b in letters) for a in letters}
    vowels = []
    while gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
        vowels.append(best)
        del gains[best]
        for letter in gains:
            gains[letter] -= 2 * (pairs[best, letter] + pairs[letter, best])
    return "".join(sorted(vowels))
