"""Forms that a word takes for the sound of the next, by the language's tables: *l'*, *cet*."""

import re
from collections.abc import Container
from unicodedata import normalize

import numpy as np

from treesay.language import Language, Liaison
from treesay.morphology.edits import fold, with_capitals
from treesay.stages.wording.context import Speech
from treesay.stages.wording.inflection import Inflected
from treesay.stages.wording.keeping import Keeping


class Liaisons:
    def __init__(self, language: Language) -> None:
        self._rules: dict[str, list[tuple[Liaison, re.Pattern[str]]]] = {}
        for rule in language.liaisons:
            for form in rule.forms:
                self._rules.setdefault(form, []).append((rule, re.compile(rule.before, re.I)))
        self._stresses = [re.compile(pattern, re.I) for pattern in language.stresses]

    def link(self, speech: Speech, words: Inflected, untouched: Container[int]) -> list[int]:
        """Respell `words` in place, and give the rows that are written onto an elided one."""
        if not self._rules:
            return []
        listed = words.spelt.map(lambda form: fold(form) in self._rules) & ~words.fixed
        rows = np.flatnonzero(listed & words.context.has_next()).tolist()
        found = {row: self._form(speech, words.forms, row) for row in rows if row not in untouched}
        changes = {row: form for row, form in found.items() if form}
        words.respell(changes)
        return [row + 1 for row, form in changes.items() if form.endswith("'")]

    def mark_stress(self, forms: list[str], speech: Speech, keeping: Keeping) -> None:
        """Accent, in place, the verbs that the rules wrote pronouns onto: *ábrela*, *dármelo*."""
        if not self._stresses or "" not in keeping.gaps.values():
            return
        is_pronoun = speech.lexemes.map(lambda word: word.upos == "PRON")
        is_verb = speech.lexemes.map(lambda word: word.upos in ("VERB", "AUX"))
        hosts = {row for row, gap in keeping.gaps.items() if gap == "" and is_pronoun[row + 1]}
        for row in [row for row in hosts if is_verb[row] and row not in keeping.forms]:
            patterns = self._stresses[: 1 + (row + 1 in hosts)]
            if found := next(filter(None, (p.match(forms[row]) for p in patterns)), None):
                forms[row] = normalize("NFC", f"{found[0]}\u0301{forms[row][found.end() :]}")

    def _form(self, speech: Speech, forms: list[str], row: int) -> str | None:
        skeleton, order, place = speech.locate(row)
        node, head = skeleton.nodes[order[place]], skeleton.heads[order[place]]
        # In "prends-le avec toi", nothing is elided. A part of "parce que" belongs to its first.
        if head in order[:place] and node.relation != "fixed":
            return None
        for rule, pattern in self._rules[fold(forms[row])]:
            is_excepted = rule.unless and rule.unless in node.feats
            if node.upos in rule.upos and not is_excepted and pattern.match(forms[row + 1]):
                return with_capitals(rule.forms[fold(forms[row])], forms[row])
        return None
