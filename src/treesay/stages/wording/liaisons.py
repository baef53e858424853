"""Forms that a word takes for the sound of a neighbour, by the language's tables: *l'*, *an*."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import log

from treesay.language import Language
from treesay.morphology.alphabet import Alphabet, Onset
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.paradigms import Form
from treesay.morphology.tags import feature_set
from treesay.stages.wording.context import Speech
from treesay.trees.batch import Column, Lexeme
from treesay.trees.marks import QUOTE, kind_of

# How far past quotes, brackets and symbols the next sound is looked for.
_LOOK_AHEAD = 4
# These lean on their heads, and not on whatever follows: "prends-le avec toi".
_LEANING = ("PRON", "DET", "ADJ", "ADV", "NUM")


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

    def unbound(self, lemma: str, upos: str, forms: list[Form]) -> list[Form]:
        """The forms that can stand alone. Joining makes the others: *qu'*, *-il*, *wo*."""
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

    def linked(self, speech: Speech, tags: Column, forms: list[str], row: int) -> str | None:
        """A word's form before the next, if a rule changes it."""
        skeleton, order, place = speech.locate(row)
        node, head = skeleton.nodes[order[place]], skeleton.heads[order[place]]
        if node.upos in _LEANING and head in order[:place] and node.relation != "fixed":
            return None
        following = next((f for f in _after(speech, forms, row) if kind_of(f) != QUOTE), "")
        feats = feature_set(tags.values[tags.numbers[row]].feats)
        form = forms[row]
        for rule in self._language.liaisons:
            if fold(form) not in rule.forms:
                continue
            is_meant = node.upos in rule.upos and re.match(rule.role, node.relation)
            has_features = rule.unless not in feats and (not rule.only or rule.only in feats)
            is_meant = is_meant and rule.next in ("", skeleton.nodes[order[place + 1]].upos)
            if is_meant and has_features and re.match(rule.before, following, re.I):
                form = with_capitals(rule.forms[fold(form)], form)
        return form if form != forms[row] else None

    def is_variant(self, word: Lexeme) -> bool:
        return word[:2] in self._variants

    def variants(self, speech: Speech, tags: Column, forms: list[str], row: int) -> list[Form]:
        """A word's form, and its other one if the next word's sound is only guessed."""
        word = speech.lexemes.values[speech.lexemes.numbers[row]]
        rule, certainty = self._variants[word[:2]], 1.0
        if rule.before_vowel:
            onsets = filter(None, map(self._onset, _after(speech, forms, row)))
            applies, certainty = next(onsets, Onset(fold(word.lemma) == rule.form, 1.0))
        else:
            before = feature_set(tags.values[tags.numbers[row - 1]].feats)
            applies = bool(speech.locate(row)[2]) and forms[row - 1].endswith(rule.after_ending)
            applies &= not rule.after_features or not before.isdisjoint(rule.after_features)
        first, second = (
            with_capitals(form.replace("'", "’") if "’" in word.lemma else form, word.lemma)
            for form in ([rule.form, rule.otherwise] if applies else [rule.otherwise, rule.form])
        )
        if certainty == 1:
            return [Form(first, 0, 0.0, "seen")]
        shares = {first: certainty, second: 1 - certainty}
        return [Form(form, 0, log(share), "guessed") for form, share in shares.items()]


def _after(speech: Speech, forms: list[str], row: int) -> Iterator[str]:
    _, order, place = speech.locate(row)
    return iter(forms[row + 1 : row + min(1 + _LOOK_AHEAD, len(order) - place)])
