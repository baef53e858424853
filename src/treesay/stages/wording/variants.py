"""Forms that a neighbour decides by a rule of the language's tables: *a* or *an*, *'s* or *'*."""

from collections.abc import Sequence
from functools import lru_cache
from math import log

from treesay.language import Language, Variant
from treesay.morphology.alphabet import Alphabet, Onset
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.paradigms import Form
from treesay.morphology.tags import Tag, feature_set
from treesay.trees.batch import Lexeme


class Variants:
    def __init__(self, language: Language, alphabet: Alphabet) -> None:
        self._onset = lru_cache(maxsize=8192)(alphabet.onset)
        self._rules = {
            (spelt, upos): rule
            for rule in language.variants
            for lemma in rule.lemmas
            for spelt in (lemma, lemma.title(), lemma.replace("'", "’"))
            for upos in (rule.upos, "")
        }

    def decide(self, word: Lexeme) -> bool:
        return word[:2] in self._rules

    def options(
        self, word: Lexeme, previous: tuple[str, Tag] | None, following: Sequence[str]
    ) -> list[Form]:
        """A word's form, and its other one if the next word's sound is only guessed.

        `previous` is the form and tag of the word before, and `following` the forms after.
        """
        rule = self._rules[word.lemma, word.upos]
        applies, certainty = _follows(rule, previous), 1.0
        if rule.before_vowel:
            onsets = filter(None, map(self._onset, following))
            applies, certainty = next(onsets, Onset(fold(word.lemma) == rule.form, 1.0))
        forms = [rule.form, rule.otherwise] if applies else [rule.otherwise, rule.form]
        first, second = (_like(form, word.lemma) for form in forms)
        if certainty == 1:
            return [Form(first, 0, 0.0, "seen")]
        shares = {first: certainty, second: 1 - certainty}
        return [Form(form, 0, log(share), "guessed") for form, share in shares.items()]


def _follows(rule: Variant, previous: tuple[str, Tag] | None) -> bool:
    if previous is None:
        return False
    form, tag = previous
    marked = not feature_set(tag.feats).isdisjoint(rule.after_features)
    return form.endswith(rule.after_ending) and (marked or not rule.after_features)


def _like(form: str, lemma: str) -> str:
    return with_capitals(form.replace("'", "’") if "’" in lemma else form, lemma)
