"""The tag by which each word is inflected, and the stated features that no form can show."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treesay.errors import shorten
from treesay.language import Language, Periphrasis
from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.morphology.lemmas import Morphology
from treesay.morphology.paradigms import Paradigms, Vocabulary
from treesay.morphology.tags import EXPRESSIVE, OPEN_CLASSES, Entry, Tag, feature_set, without
from treesay.stages.style import Note
from treesay.stages.wording.agreement import Agreement
from treesay.stages.wording.nearest import Nearest
from treesay.trees.batch import Batch, Column, Lexeme, gathered
from treesay.trees.skeleton import Node, Skeleton

# A function word that was seen so often has shown all that it can be, and an auxiliary that was
# seen so often in one form has no other.
_WELL_KNOWN, _INVARIABLE = 100, 20
# One treebank's "their" is a pronoun, and another's a determiner. A lemma is taken for the twin
# class if it was seen that many times as often in it.
_TWINS = {"DET": ("PRON", math.inf), "PRON": ("DET", math.inf), "AUX": ("VERB", 50)}
_AGREEING = ("acl", "amod", "det")
# On a function word, these only say what it is.
_LEXICAL = ("Polarity=", "Definite=")


def stated_tag(node: Node | Lexeme) -> Tag:
    """A node's tag. A typo is not a thing to reproduce."""
    feats = without(node.feats, ("Typo=",)) if "Typo=" in node.feats else node.feats
    return Tag(node.upos, node.xpos, feats)


class _Readings(NamedTuple):
    """The tags that a word's own may stand for, those among which the tree must decide, and the
    stated features that none of them has."""

    tags: tuple[Tag, ...]
    telling: tuple[Tag, ...]
    idle: list[str]


class Tagger:
    def __init__(
        self,
        part: Part,
        vocabulary: Vocabulary,
        paradigms: Paradigms,
        language: Language,
        morphology: Morphology,
    ) -> None:
        self._vocabulary, self._paradigms = vocabulary, paradigms
        self._nearest = Nearest(vocabulary)
        self._agreement = Agreement(part, vocabulary.tagset, language)
        self._infers = "inference" in read_strings(part, "habits")
        self.morphology, self._is_gendered = morphology, self._infers and _has_genders(vocabulary)
        self._periphrases = {(p.feature, upos): p for p in language.periphrases for upos in p.upos}
        self._of_lexeme = lru_cache(maxsize=30_000)(self._readings_of)
        self._of_tags = lru_cache(maxsize=4096)(self._readings_of_any_lemma)

    def tags(self, trees: Batch, fully: bool = False) -> Column:
        """Each word's tag. Unless `fully`, features that no form depends on may be wrong."""
        lexemes = trees.lexemes
        found = [self._read(lexeme) for lexeme in lexemes.values]
        readings = [own.tags if fully else own.telling for own in found]
        tags = Column.of(options[0] for options in readings).take(lexemes.numbers)
        is_open = Column(readings, lexemes.numbers).map(lambda options: len(options) > 1)
        is_open |= lexemes.map(lambda word: "Degree=C" in word.feats or "Degree=S" in word.feats)
        is_open |= lexemes.map(self._lacks_gender) if self._is_gendered else False
        numbers = {tag: number for number, tag in enumerate(tags.values)}
        for tree in sorted(set(trees.trees[is_open].tolist())):
            skeleton, words = trees.skeletons[tree], slice(*trees.starts[tree : tree + 2])
            own = gathered(readings, lexemes.numbers[words])
            self._drop_degrees(skeleton, own)
            self._nearest.keep_infinitives(skeleton, own)
            if self._is_gendered:
                self._pass_on_genders(skeleton, own)
            settled = self._agreement.settle(skeleton, own)
            tags.numbers[words] = [numbers.setdefault(tag, len(numbers)) for tag in settled]
        return Column(list(numbers), tags.numbers)

    def _drop_degrees(self, skeleton: Skeleton, readings: list[tuple[Tag, ...]]) -> None:
        """Where "more" has said it already, "thin" is not to become "thinner"."""
        for number, node in enumerate(skeleton.nodes):
            for feature in feature_set(node.feats) if "Degree=" in node.feats else ():
                periphrasis = self._periphrases.get((feature, node.upos))
                if periphrasis and _is_said(skeleton, number, feature, periphrasis):
                    feats = without(node.feats, (feature,))
                    readings[number] = self._read(
                        Lexeme(node.lemma, node.upos, "", feats, False)
                    ).tags

    def idle_features(self, trees: Batch) -> Iterator[tuple[int, Note]]:
        """The stated features that neither a word's form nor any word of its own expresses."""
        idle = [self._read(lexeme).idle for lexeme in trees.lexemes.values]
        for word in np.flatnonzero(Column(idle, trees.lexemes.numbers).map(bool)).tolist():
            skeleton, number = trees.skeletons[trees.trees[word]], int(word - trees.roots[word])
            node = skeleton.nodes[number]
            for feature in idle[trees.lexemes.numbers[word]]:
                periphrasis = self._periphrases.get((feature, node.upos))
                if not _is_said(skeleton, number, feature, periphrasis):
                    cause = (
                        f"{shorten(node.lemma)} has no form for {feature}, so that has no effect"
                    )
                    advice = periphrasis.advice if periphrasis else "add a word that expresses it"
                    fix = f"{advice}, or leave it out"
                    yield word, Note("feature without effect", cause, fix, number)

    def _read(self, word: Lexeme) -> _Readings:
        if self._is_gendered and self._lacks_gender(word):
            return self._of_lexeme(word._replace(feats=self._with_gender(word, word)))
        return self._of_tags(word[1:]) or self._of_lexeme(word)

    @staticmethod
    def _lacks_gender(word: Node | Lexeme) -> bool:
        return word.upos == "NOUN" and "Gender=" not in word.feats

    def _with_gender(self, word: Node | Lexeme, noun: Node | Lexeme) -> str:
        gender = f"Gender={self.morphology.gender(noun.lemma, noun.upos)}"
        return "|".join(sorted([*feature_set(word.feats), gender], key=str.lower))

    def _pass_on_genders(self, skeleton: Skeleton, readings: list[tuple[Tag, ...]]) -> None:
        """A noun's own gender goes to the modifiers and the predicate that state only a number."""
        nodes = skeleton.nodes
        for noun in [number for number, node in enumerate(nodes) if self._lacks_gender(node)]:
            others = [
                n for n in skeleton.dependents[noun] if nodes[n].relation.startswith(_AGREEING)
            ]
            others += [skeleton.heads[noun]] * nodes[noun].relation.startswith("nsubj")
            for n in others:
                word = Lexeme(*nodes[n][2:])
                feats = self._with_gender(word, nodes[noun])
                is_open = "Number=" in word.feats and "Gender=" not in word.feats
                if (
                    is_open
                    and word.upos != "NOUN"
                    and (word.upos, feats) in self._vocabulary.tagset.cells
                ):
                    readings[n] = self._read(word._replace(feats=feats)).tags

    def _readings_of_any_lemma(self, tags: tuple[str, str, str, bool]) -> _Readings | None:
        """Most words' tags are whole, and are read alike whatever the lemma."""
        word = Lexeme("x", *tags)
        tag = self._nearest.tag(stated_tag(word))
        stated = feature_set(tag.feats) & EXPRESSIVE
        may_lack = any(
            tag.upos not in OPEN_CLASSES or (f, tag.upos) in self._periphrases for f in stated
        )
        is_sure = tag.upos not in _TWINS and not may_lack and self._vocabulary.tagset.is_whole(tag)
        return self._readings_of(word) if is_sure else None

    def _readings_of(self, node: Lexeme) -> _Readings:
        vocabulary, tag = self._vocabulary, self._nearest.tag(stated_tag(node))
        entries, base = vocabulary.entries(node.lemma), vocabulary.base(node.lemma)
        if self._infers and tag.upos in _TWINS:
            tag = _in_known_class(tag, entries)
        stated = feature_set(tag.feats) & EXPRESSIVE
        if stated and (lacking := [f for f in stated if self._lacks(node.lemma, tag, entries, f)]):
            names = tuple(feature.partition("=")[0] + "=" for feature in lacking)
            tag = Tag(tag.upos, "", without(tag.feats, names))
        # A word that is nobody's lemma, and exists or is foreign, has the form that it is to have.
        is_lemma = entries or tag.feats or vocabulary.dictionary.lists(base, tag.upos)
        infer = self._infers and bool(
            is_lemma
            or ("V" in vocabulary.alphabet.shape(base) and not vocabulary.words.spelling(base))
        )
        tags = vocabulary.tagset.readings(tag, entries, base, infer)
        tags = self._nearest.as_animate(base, self._nearest.readings(tag, tags, entries), entries)
        # The inventory warns of a feature that the model has never seen at all.
        idle = [
            feature
            for feature in sorted(stated - feature_set(tags[0].feats))
            if node.upos and not node.verbatim
            if tag.upos in (*OPEN_CLASSES, "AUX") or not feature.startswith(_LEXICAL)
            if vocabulary.tagset.has(feature) or (feature, node.upos) in self._periphrases
        ]
        return _Readings(tags, self._telling(base, tags) if len(tags) > 1 else tags, idle)

    def _telling(self, base: str, tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
        """One tag will do for a verb that the dictionary gives one form under all: "walked"."""
        dictionary = self._vocabulary.dictionary
        (upos, feats), *others = {dictionary.model_of(tag.cell) for tag in tags}
        is_one = upos == "VERB" and not others and dictionary.forms(base, tags[0].cell)
        return (Tag(upos, "", feats),) if is_one else tags

    def _lacks(self, lemma: str, tag: Tag, entries: list[Entry], feature: str) -> bool:
        """Whether a lemma is known to have no form with a feature."""
        is_periphrastic = (feature, tag.upos) in self._periphrases
        if not is_periphrastic and (not self._infers or tag.upos in OPEN_CLASSES):
            return False
        own = [entry for entry in entries if entry.tag.upos == tag.upos]
        if any(feature in feature_set(entry.tag.feats) for entry in own):
            return False
        if is_periphrastic:
            return not self._paradigms.has_form(lemma, tag._replace(feats=feature), entries)
        if tag.upos == "AUX":
            is_listed = self._vocabulary.dictionary.lists(self._vocabulary.base(lemma), tag.upos)
            has_one = len({entry.form for entry in own}) == 1 and not is_listed
            return has_one and sum(entry.uses for entry in own) >= _INVARIABLE
        # "Who" shows no number and can still be plural, but "he" cannot.
        name = feature.partition("=")[0] + "="
        return sum(entry.uses for entry in own if name in entry.tag.feats) >= _WELL_KNOWN


def _in_known_class(tag: Tag, entries: list[Entry]) -> Tag:
    twin, lead = _TWINS[tag.upos]
    own, other = (sum(e.uses for e in entries if e.tag.upos == upos) for upos in (tag.upos, twin))
    return Tag(twin, "", tag.feats) if other and own <= other / lead else tag


def _has_genders(vocabulary: Vocabulary) -> bool:
    nouns = {cell: n for cell, n in vocabulary.tagset.cells.items() if cell.upos == "NOUN"}
    return 2 * sum(n for cell, n in nouns.items() if "Gender=" in cell.feats) > sum(nouns.values())


def _is_said(skeleton: Skeleton, node: int, feature: str, periphrasis: Periphrasis | None) -> bool:
    """Whether a dependent, or for an auxiliary a sibling, expresses a word's feature."""
    nodes = skeleton.nodes
    clause = skeleton.heads[node] if nodes[node].relation.startswith(("aux", "cop")) else node
    others = [nodes[other] for other in skeleton.dependents[clause] if other != node]
    if periphrasis is None:
        return any(feature in feature_set(other.feats) for other in others)
    return any(other.lemma.lower() in periphrasis.words for other in others)
