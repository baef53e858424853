"""Step 4: joining neighbours by the language's tables: enclitics, liaisons and fused words."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treesay.language import Language, Rewrites, rewritten
from treesay.morphology.alphabet import Alphabet
from treesay.morphology.edits import fold, with_capitals
from treesay.stages.wording.context import Speech
from treesay.stages.wording.inflection import Inflected
from treesay.stages.wording.liaisons import Liaisons
from treesay.stages.wording.originals import Originals


class Joints(NamedTuple):
    """By the row of the first word."""

    # No space follows these words.
    tight: list[int]
    # These words make one token, of so many words, which these rules spell.
    fused: dict[int, tuple[int, Rewrites]]
    # These words do not fuse with the next, whatever a treebank has taught.
    apart: set[int]


class Joiner:
    def __init__(self, language: Language, alphabet: Alphabet) -> None:
        self._language, self._liaisons = language, Liaisons(language, alphabet)
        self._fusion = lru_cache(maxsize=8192)(self._find_fusion)

    def join(self, speech: Speech, words: Inflected, originals: Originals) -> Joints:
        """Respell `words` in place. Words that meet as they did in their file are left alone."""
        joints = Joints([], {}, set())
        is_open = words.context.has_next() & ~words.fixed
        is_open[list(originals.untouched)] = False
        if self._language.separable:
            self._part_particles(speech, words)
        if self._language.enclitics:
            self._attach_enclitics(speech, words, originals, joints)
        changing = self._liaisons.changing
        rows = np.flatnonzero(is_open & words.spelt.map(lambda form: fold(form) in changing))
        forms, changes = list(words.forms) if len(rows) else [], {}
        # From the end, since a form goes by what the next has become: "me l'a".
        for row in rows[::-1].tolist():
            if form := self._liaisons.linked(speech, words.tags, forms, row):
                forms[row] = changes[row] = form
        words.respell(changes)
        joints.tight.extend(row for row, form in changes.items() if form.endswith("'"))
        if self._language.fusions:
            classes = self._language.fusing_classes
            is_open &= speech.lexemes.map(lambda word: word.upos in classes)
            for row in np.flatnonzero(is_open & ~np.roll(words.fixed, -1)).tolist():
                self._fuse(speech, words, row, joints)
        return joints

    def _part_particles(self, speech: Speech, words: Inflected) -> None:
        """A verb whose lemma holds its particle does not say it again: *steht … auf*."""
        trees, changes = speech.trees, {}
        for word in np.flatnonzero(trees.relations.map("compound:prt".__eq__)).tolist():
            row, particle = speech.rows[trees.heads[word]], fold(words.forms[speech.rows[word]])
            lemma = speech.lexemes.values[speech.lexemes.numbers[row]].lemma
            is_whole = all(own.startswith(particle) for own in (lemma, words.forms[row]))
            if is_whole and len(lemma) > len(particle) + 2 and not words.given[row]:
                changes[row] = words.forms[row].removeprefix(particle).lstrip("_ ")
        words.respell(changes)

    def _attach_enclitics(
        self, speech: Speech, words: Inflected, originals: Originals, joints: Joints
    ) -> None:
        table, lexemes = self._language.enclitics, speech.lexemes
        assert table
        is_clitic = words.spelt.map(lambda form: fold(form).lstrip("-") in table.pronouns.split())
        is_clitic &= lexemes.map(lambda word: word.upos == "PRON") & ~words.fixed
        is_verb = lexemes.map(lambda word: word.upos in ("VERB", "AUX")) & ~words.fixed
        for row in np.flatnonzero(is_verb[:-1] & is_clitic[1:]).tolist():
            end = row + 1
            while end < len(is_clitic) and is_clitic[end] and self._leans(speech, words, end, row):
                end += 1
            if end == row + 1 or originals.holds(range(row, end - 1)):
                continue
            old = [form.lstrip("-") for form in words.forms[row:end]]
            new = rewritten(fold(" ".join(old)), table.words).split()
            if len(new) == len(old):
                words.respell(dict(enumerate(map(with_capitals, new, old), row)))
            joints.tight.extend(range(row, end - 1))
            if table.fuse:
                joints.fused[row] = end - row, table.token

    def _leans(self, speech: Speech, words: Inflected, row: int, verb: int) -> bool:
        """Whether a pronoun belongs to the verb before it, or to the clause of that auxiliary."""
        trees, (word, host) = speech.trees, speech.words[[row, verb]]
        if trees.phrase_sizes[word] > 1 or trees.heads[word] < 0:
            return False
        own, hosts = (trees.relations.values[trees.relations.numbers[w]] for w in (word, host))
        if trees.heads[word] == host:
            return True
        assert self._language.enclitics
        described = f"{own} {words.tags.values[words.tags.numbers[verb]].feats}"
        is_helper = trees.heads[word] == trees.heads[host] and hosts.startswith(("aux", "cop"))
        return bool(is_helper and re.search(self._language.enclitics.auxiliaries, described))

    def _fuse(self, speech: Speech, words: Inflected, row: int, joints: Joints) -> None:
        left, right = (speech.lexemes.values[n] for n in speech.lexemes.numbers[row : row + 2])
        pair = fold(f"{words.forms[row]} {words.forms[row + 1]}")
        is_listed, rules = self._fusion(pair, f"{left.upos} {right.upos}")
        # "De le voir" has an object, and "de El Salvador" a name.
        is_object = right.upos == "PRON" and left.upos != "PRON"
        is_own = not is_object or speech.trees.heads[speech.words[row]] == speech.words[row + 1]
        is_taken = any(
            n + size > row for n in (row - 1, row - 2) for size, _ in [joints.fused.get(n, (0, ()))]
        )
        if rules and is_own and not right.lemma[0].isupper() and not is_taken:
            joints.fused[row] = 2, rules
        elif is_listed:
            joints.apart.add(row)

    def _find_fusion(self, pair: str, classes: str) -> tuple[bool, Rewrites]:
        """Whether any table has these two words, and its rules if it is for these classes."""
        tables = [t for t in self._language.fusions if re.fullmatch(t.words, pair)]
        return bool(tables), next((t.token for t in tables if re.fullmatch(t.upos, classes)), ())
