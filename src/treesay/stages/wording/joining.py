"""Step 4: joining neighbours by the language's tables: enclitics, liaisons and fused words."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from treesay.language import Language, Rewrites, rewritten
from treesay.morphology.edits import cased_like, fold, with_capitals
from treesay.stages.wording.liaisons import Liaisons, Line

_VERBS = ("VERB", "AUX")


class Joints(NamedTuple):
    """By the place of the first word."""

    # No space follows these words.
    tight: list[int]
    # These words make one token, of so many words, which these rules spell.
    fused: dict[int, tuple[int, Rewrites]]
    # These words do not fuse with the next, whatever a treebank has taught.
    apart: set[int]

    def extend(self, others: "Joints", start: int) -> None:
        self.tight.extend([start + place for place in others.tight])
        self.fused.update({start + place: own for place, own in others.fused.items()})
        self.apart.update([start + place for place in others.apart])

    def tokens(self, forms: list[str]) -> dict[int, tuple[int, str]]:
        """The size and the spelling of each fused token, given the words with their capitals."""
        tokens = {}
        for place, (size, rules) in self.fused.items():
            own = forms[place : place + size]
            token = normalize("NFC", rewritten(fold(" ".join(own)), rules).replace(" ", ""))
            tokens[place] = size, cased_like(token, own)
        return tokens


class Joiner:
    def __init__(self, language: Language, liaisons: Liaisons) -> None:
        self._language, self._liaisons = language, liaisons
        self._clitics = frozenset(language.enclitics.pronouns.split() if language.enclitics else ())
        self._fusion = lru_cache(maxsize=8192)(self._find_fusion)
        self.has_rules = any(
            (language.liaisons, language.fusions, language.enclitics, language.separable)
        )

    def join(self, line: Line) -> Joints:
        """Respell a sentence in place. Words that meet as they did in their file are left alone."""
        joints, language, forms = Joints([], {}, set()), self._language, line.forms
        if language.separable:
            _part_particles(line)
        if language.bare_verb_before:
            _strip_verbs(line, language.bare_verb_before)
        if language.enclitics:
            self._attach_enclitics(line, joints)
        free = [n for n in range(len(forms) - 1) if n not in line.fixed and n not in line.untouched]
        changing, classes = self._liaisons.changing, language.fusing_classes
        # From the end, since a form goes by what the next has become: "me l'a".
        for place in [n for n in reversed(free) if forms[n].lower() in changing]:
            if (form := self._liaisons.linked(line, place)) != forms[place]:
                forms[place] = form
                joints.tight.extend([place] * form.endswith("'"))
        for place in free:
            if line.nodes[place].upos in classes and place + 1 not in line.fixed:
                self._fuse(line, place, joints)
        return joints

    def _attach_enclitics(self, line: Line, joints: Joints) -> None:
        table, (nodes, _, _, forms, fixed, *_) = self._language.enclitics, line
        assert table
        for verb in [n for n in range(len(nodes) - 1) if nodes[n + 1].upos == "PRON"]:
            if nodes[verb].upos not in _VERBS or verb in fixed:
                continue
            end = verb + 1
            while end < len(nodes) and self._leans(line, end, verb):
                end += 1
            if line.untouched.issuperset(range(verb, end - 1)):
                continue
            old = [form.lstrip("-") for form in forms[verb:end]]
            new = rewritten(fold(" ".join(old)), table.words).split()
            if len(new) == len(old):
                forms[verb:end] = map(with_capitals, new, old)
            joints.tight.extend(range(verb, end - 1))
            if table.fuse:
                joints.fused[verb] = end - verb, table.token

    def _leans(self, line: Line, word: int, verb: int) -> bool:
        """Whether a pronoun belongs to the verb before it, or to the clause of that auxiliary."""
        nodes, heads = line.nodes, line.heads
        is_clitic = fold(line.forms[word]).lstrip("-") in self._clitics and word not in line.fixed
        if not is_clitic or nodes[word].upos != "PRON" or word in heads or heads[word] < 0:
            return False
        if heads[word] == verb:
            return True
        assert self._language.enclitics
        described = f"{nodes[word].relation} {line.feats[verb]}"
        is_helper = heads[word] == heads[verb] and nodes[verb].relation.startswith(("aux", "cop"))
        return bool(is_helper and re.search(self._language.enclitics.auxiliaries, described))

    def _fuse(self, line: Line, place: int, joints: Joints) -> None:
        left, right = line.nodes[place : place + 2]
        is_listed, rules = self._fusion(*line.forms[place : place + 2], left.upos, right.upos)
        if not is_listed:
            return
        # "De le voir" has an object, and "de El Salvador" a name.
        is_own = right.upos != "PRON" or left.upos == "PRON" or line.heads[place] == place + 1
        is_taken = any(n + joints.fused.get(n, (0,))[0] > place for n in (place - 1, place - 2))
        if rules and is_own and not right.lemma[0].isupper() and not is_taken:
            joints.fused[place] = 2, rules
        else:
            joints.apart.add(place)

    def _find_fusion(self, left: str, right: str, *classes: str) -> tuple[bool, Rewrites]:
        """Whether any table has these two words, and its rules if it is for these classes."""
        tables = [
            t for t in self._language.fusions if re.fullmatch(t.words, fold(f"{left} {right}"))
        ]
        fitting = (table.token for table in tables if re.fullmatch(table.upos, " ".join(classes)))
        return bool(tables), next(fitting, ())


def _part_particles(line: Line) -> None:
    """A verb whose lemma holds its particle does not say it again: *steht … auf*."""
    for node, verb, form in zip(line.nodes, line.heads, line.forms, strict=True):
        if node.relation == "compound:prt" and verb not in line.given:
            lemma, particle = line.nodes[verb].lemma, fold(form)
            is_whole = lemma.startswith(particle) and line.forms[verb].startswith(particle)
            is_whole &= "_" not in lemma or lemma.startswith(f"{particle}_")
            if is_whole and len(lemma) > len(particle) + 2:
                line.forms[verb] = line.forms[verb].removeprefix(particle).lstrip("_ ")


def _strip_verbs(line: Line, subjects: frozenset[str]) -> None:
    """Dutch *je gaat*, but *ga je*. The t of *zitten* is the stem's."""
    for place, (verb, subject) in enumerate(pairwise(line.nodes)):
        is_inverted = subject.relation.startswith("nsubj") and subject.lemma in subjects
        is_own = line.heads[place + 1] in (place, line.heads[place])
        is_free = place not in line.given and not verb.lemma.endswith("ten")
        if is_inverted and is_own and is_free and "Tense=Pres" in line.feats[place]:
            line.forms[place] = re.sub("(?<=a)at$|t$", "", line.forms[place])
