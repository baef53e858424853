"""Forms that a word takes for the sound of a neighbour, by the language's tables: *l'*, *an*."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from treesay.language import Language
from treesay.morphology.alphabet import Alphabet, Onset
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.paradigms import Form
from treesay.morphology.tags import feature_set
from treesay.trees.marks import QUOTE, kind_of
from treesay.trees.skeleton import Node

# How far past quotes, brackets and symbols the next sound is looked for.
LOOK_AHEAD = 4
# These lean on their heads, and not on whatever follows: "prends-le avec toi".
_LEANING = ("PRON", "DET", "ADJ", "ADV", "NUM")


class Line(NamedTuple):
    """One sentence's words, by their places in it."""

    nodes: Sequence[Node]
    heads: Sequence[int]
    # As they were completed.
    feats: Sequence[str]
    forms: list[str]
    # Nothing may be done to these; these have forms that the user gave.
    fixed: Container[int]
    given: Container[int]
    # These meet the next word as they did in their file.
    untouched: frozenset[int] = frozenset()

    def after(self, place: int) -> list[str]:
        return self.forms[place + 1 : place + 1 + LOOK_AHEAD]


class Liaisons:
    def __init__(self, language: Language, alphabet: Alphabet) -> None:
        self._language, self._onset = language, lru_cache(maxsize=8192)(alphabet.onset)
        self._variants = {
            (spelt, upos): rule
            for rule in language.variants
            for lemma in rule.lemmas
            for spelt in (lemma, lemma.title(), lemma.replace("'", "’"))
            for upos in (rule.upos, "")
        }
        self.changing = {form for rule in language.liaisons for form in rule.forms}
        self._linked = lru_cache(maxsize=30_000)(self._find_linked)

    def unbound(self, lemma: str, upos: str, forms: list[Form]) -> list[Form]:
        """The forms that can stand alone. Joining makes the others: *qu'*, *-il*, *wo*."""
        if len(forms) == 1 and forms[0].form.isalpha():
            return forms
        spelt = {fold(option.form) for option in forms}
        free = [
            option
            for option in forms
            if not spelt.intersection(self._language.full_forms(fold(option.form), upos))
        ]
        if self._language.liaisons and upos != "PUNCT" and lemma.isalpha():
            # Nor can one that a treebank has cut short for its neighbour: "dev'", "trovar".
            free = [o for o in free if o.form[-1] not in "'’" and o.form[0] != "-"]
            free = [o for o in free if o.form != lemma[:-1] or lemma not in spelt]
            is_elided = forms[0].form == lemma + "'"
            if not free and (is_elided or self._language.full_forms(fold(forms[0].form), upos)):
                return [forms[0]._replace(form=lemma)]
        return free or forms

    def linked(self, line: Line, place: int) -> str:
        """A word's form before the next."""
        node, form = line.nodes[place], line.forms[place]
        if node.upos in _LEANING and 0 <= line.heads[place] < place and node.relation != "fixed":
            return form
        following = next((f for f in line.after(place) if kind_of(f) != QUOTE), "")
        own = node.upos, node.relation, line.feats[place]
        return self._linked(form, *own, following, line.nodes[place + 1].upos)

    def _find_linked(
        self, form: str, upos: str, relation: str, feats: str, following: str, next_upos: str
    ) -> str:
        stated = feature_set(feats)
        for rule in self._language.liaisons:
            if fold(form) in rule.forms and upos in rule.upos and rule.next in ("", next_upos):
                has_features = rule.unless not in stated and (not rule.only or rule.only in stated)
                is_meant = has_features and re.match(rule.role, relation)
                if is_meant and re.match(rule.before, following, re.I):
                    form = with_capitals(rule.forms[fold(form)], form)
        return form

    def is_variant(self, lemma: str, upos: str) -> bool:
        return (lemma, upos) in self._variants

    def variants(
        self, lemma: str, upos: str, before: tuple[str, str] | None, after: Iterable[str]
    ) -> list[Form]:
        """A word's form, and its other one if the next word's sound is only guessed.

        `before` is the form and the features of the word before it.
        """
        rule, certainty = self._variants[lemma, upos], 1.0
        if rule.before_vowel:
            onsets = filter(None, map(self._onset, after))
            applies, certainty = next(onsets, Onset(fold(lemma) == rule.form, 1.0))
        else:
            form, feats = before or ("", "")
            is_marked = not feature_set(feats).isdisjoint(rule.after_features)
            applies = form.endswith(rule.after_ending) and (is_marked or not rule.after_features)
        first, second = (
            with_capitals(form.replace("'", "’") if "’" in lemma else form, lemma)
            for form in ([rule.form, rule.otherwise] if applies else [rule.otherwise, rule.form])
        )
        if certainty == 1:
            return [Form(first, 0, 0.0, "seen")]
        shares = {first: certainty, second: 1 - certainty}
        return [Form(form, 0, log(share), "guessed") for form, share in shares.items()]
