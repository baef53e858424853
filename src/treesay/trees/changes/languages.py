"""The language whose function words a change may add. A tree does not state it."""

from functools import cache

from treesay.language import DEFAULT, Language, folder_of, read_tables
from treesay.ready import ANY_LANGUAGE, common_lemmas, list_languages, ready_path
from treesay.trees.word import Word

_FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


@cache
def language_named(name: str) -> Language:
    folder = folder_of(name)
    return Language(read_tables(folder) if folder else {})


def language_of(words: list[Word]) -> Language:
    """The ready language that knows most of these lemmas, unless they are plainly of none."""
    tags = {w.lemma.lower(): w.upos for w in words if w.lemma and w.upos not in ANY_LANGUAGE}
    closed = {lemma for lemma, upos in tags.items() if upos in _FUNCTION_WORDS}
    # Languages borrow each other's nouns and adjectives, so those count half.
    weights = {lemma: 2 if lemma in closed or tags[lemma] == "VERB" else 1 for lemma in tags}
    letters = {c for lemma in weights for c in lemma if c.isalpha() and not c.isascii()}

    def known(code: str) -> int:
        return sum(weights[lemma] for lemma in weights.keys() & _lemmas(code))

    # English has a start, or one rare word that is common in French would outvote it.
    best = max(_candidates(), key=lambda c: known(c) - len(letters - _letters(c)) + (c == DEFAULT))
    is_odd = letters - _letters(best) or closed - _lemmas(best)
    is_foreign = is_odd and 2 * known(best) < sum(weights.values())
    return Language({}) if is_foreign else language_named(best)


@cache
def _candidates() -> list[str]:
    """A tie goes to English, then to one without syntax: a refusal beats a foreign word."""
    return [DEFAULT, *sorted(list_languages(), key=lambda code: bool(language_named(code).syntax))]


@cache
def _lemmas(code: str) -> frozenset[str]:
    # A treebank may have "moi" as the lemma of the "je" that users write.
    return common_lemmas(ready_path(code)).union(language_named(code).subjects)


@cache
def _letters(code: str) -> frozenset[str]:
    return frozenset("".join(_lemmas(code)))
