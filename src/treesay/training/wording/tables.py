"""Learning the tables that a language's folder does not give."""

from collections import Counter
from itertools import pairwise
from typing import Any

from treesay.morphology.edits import fold
from treesay.training.wording.contractions import find_contractions
from treesay.training.wording.corpus import SpokenCorpus

_MOST_LETTERS = 60
_LEAST_USES = 5


def learn_tables(corpus: SpokenCorpus, given: dict[str, Any]) -> dict[str, Any]:
    vowels = _vowels({fold(form) for form in corpus.forms if form.isalpha()})
    stated = {entry["full"]: entry for entry in given.get("contractions", ())}
    learnt = {
        "letters": {"onsets": {"vowel": vowels}, "shapes": {"V": vowels}},
        "agreement": {
            "singular_conjunctions": _singular_conjunctions(corpus),
            "singular_numerals": _singular_numerals(corpus),
        },
    }
    contractions = {entry["full"]: entry for entry in find_contractions(corpus)} | stated
    return learnt | given | {"contractions": list(contractions.values())}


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


def _singular_conjunctions(corpus: SpokenCorpus) -> list[str]:
    """The conjunctions after which two singular subjects mostly have a singular verb."""
    verbs: Counter[tuple[str, bool]] = Counter()
    for skeleton, *_ in corpus.sentences:
        nodes, heads = skeleton.nodes, skeleton.heads
        for node in (n for n, word in enumerate(nodes) if word.relation == "cc" and heads[n] > 0):
            second, first = heads[node], heads[heads[node]]
            are_singular = all("Number=Sing" in nodes[n].feats for n in (first, second))
            if are_singular and nodes[first].relation.startswith("nsubj"):
                clause = (
                    nodes[n].feats for n in (heads[first], *skeleton.dependents[heads[first]])
                )
                finite = [f for f in clause if "VerbForm=Fin" in f and "Number=" in f]
                verbs.update((fold(nodes[node].lemma), "Number=Sing" in f) for f in finite[:1])
    return _mostly_singular(verbs)


def _singular_numerals(corpus: SpokenCorpus) -> list[str]:
    nouns = Counter(
        (fold(node.lemma), "Number=Sing" in skeleton.nodes[head].feats)
        for skeleton, *_ in corpus.sentences
        for node, head in zip(skeleton.nodes, skeleton.heads, strict=True)
        if node.relation == "nummod" and skeleton.nodes[head].upos == "NOUN" and len(node.lemma) < 9
    )
    return _mostly_singular(nouns)


def _mostly_singular(uses: Counter[tuple[str, bool]]) -> list[str]:
    return sorted(
        lemma
        for (lemma, is_singular), count in uses.items()
        if is_singular and count >= max(_LEAST_USES, 2 * uses[lemma, False])
    )
