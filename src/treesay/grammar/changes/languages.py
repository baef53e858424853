"""The language whose grammar a change goes by. A tree does not state it."""

from functools import cache

from treesay.errors import TreeError
from treesay.grammar.base import Grammar
from treesay.grammar.families import grammar_of
from treesay.language import DEFAULT
from treesay.morphology.lemmas import morphology_of
from treesay.ready import ANY_LANGUAGE, common_lemmas, list_languages, ready_path
from treesay.trees.word import Word

_TELLING = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "VERB")
# Shares of a tree's lemmas: the commonest of a language settle it, or else all that it has.
_COMMON, _KNOWN = 0.6, 0.8
# Below this share of common lemmas, a tree is in none of the ready languages.
_FOREIGN = 0.25
# A language must lead by more than one word, since neighbours share many.
_LEAD = 3


def grammar_for(words: list[Word], language: str | None) -> Grammar:
    """That of the language named, or else of the one that the lemmas are plainly of."""
    if language:
        return grammar_of(language)
    tags = {w.lemma: w.upos for w in words if w.lemma and w.upos not in ANY_LANGUAGE}
    # Languages borrow each other's nouns and adjectives, so those count half.
    weights = {lemma: 1 + (upos in _TELLING) for lemma, upos in tags.items()}
    total = sum(weights.values())
    common = {
        code: sum(weight for lemma, weight in weights.items() if lemma.lower() in _lemmas(code))
        for code in list_languages()
    }
    best, second, third, *_ = sorted(common, key=lambda code: -common[code])
    if common[best] >= _COMMON * total and common[best] - common[second] >= _LEAD:
        return grammar_of(best)
    # Only now are dictionaries loaded, which takes a moment.
    known = {
        code: sum(weight for lemma, weight in weights.items() if _has(code, lemma, tags[lemma]))
        for code in dict.fromkeys((best, second, third, DEFAULT))
    }
    first, runner_up, *_ = sorted(known, key=lambda code: -known[code])
    if known[first] >= _KNOWN * total and known[first] > known[runner_up]:
        return grammar_of(first)
    if known[first] < _FOREIGN * total:
        return grammar_of("")
    raise TreeError("the tree's language is in doubt", 'name it, as in language="en"')


def _has(code: str, lemma: str, upos: str) -> bool:
    morphology = morphology_of(code)
    is_pronoun = upos == "PRON" and grammar_of(code).pronouns.named(lemma)
    return bool(is_pronoun or (morphology and morphology.knows(lemma, upos)))


@cache
def _lemmas(code: str) -> frozenset[str]:
    # A treebank may have "moi" as the lemma of the "je" that users write.
    pronouns = grammar_of(code).pronouns.all
    return common_lemmas(ready_path(code)).union(p.form("Nom").lower() for p in pronouns)
