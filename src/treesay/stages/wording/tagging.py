"""Step 1: completing each word's tag, from its lemma, the grammar and the treebank's habits."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from treesay.errors import shorten
from treesay.grammar.arcs import NOUNS, VERBAL, Arcs, Word, has_role, update
from treesay.grammar.families import grammar_of
from treesay.grammar.subjects import own_concord
from treesay.grammar.ties import CASE, ties
from treesay.language import Implication, Periphrasis
from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.morphology.lemmas import Morphology
from treesay.morphology.slots import Synonyms, agree, fitting
from treesay.morphology.tags import (
    EXPRESSIVE,
    OPEN_CLASSES,
    Tag,
    feature_set,
    joined_features,
    stated_tag,
    values_of,
    with_features,
    without,
)
from treesay.stages.style import Note
from treesay.stages.wording.roles import implied, may_apply, verb_form
from treesay.stages.wording.tag_odds import NOMINAL, TagChooser
from treesay.trees.batch import Batch, Column, Lexeme, gathered
from treesay.trees.skeleton import Skeleton

# A function word that was seen so often has shown all that it can be, and an auxiliary that was
# seen so often in one form has no other.
_WELL_KNOWN, _INVARIABLE = 100, 20
# One treebank's "their" is a pronoun, and another's a determiner. A lemma is taken for the twin
# class if it was seen that many times as often in it.
_TWINS = {"DET": ("PRON", math.inf), "PRON": ("DET", math.inf), "AUX": ("VERB", 50)}
# No tie gives these a feature.
_UNTIED = ("ADP", "ADV", "CCONJ", "INTJ", "PART", "SCONJ")
# On a function word, these only say what it is.
_LEXICAL = ("Polarity=", "Definite=")
# Of a verb's features, those that many languages say by another word.
_ANALYTIC = frozenset({"Polarity=Neg", "Tense=Fut", "Mood=Cnd"})


class Readings(NamedTuple):
    """What a word's own tag may stand for. If there are several, the tree must decide."""

    tags: tuple[Tag, ...]
    # What all of them have.
    feats: str
    # The stated features that no form shows.
    idle: list[str]
    # The language's rules that may add to them.
    rules: list[Implication]
    # Its place in the tree may call for another form, even if there are no rules.
    hangs_on_role: bool = False


class Tagged(NamedTuple):
    tags: Column
    # By word, the personal pronouns' forms, which are the grammar's to give.
    pronouns: dict[int, str]
    readings: Column


class Tagger:
    def __init__(self, part: Part, morphology: Morphology) -> None:
        self._morphology, self._vocabulary = morphology, morphology.vocabulary
        language, dictionary = self._vocabulary.language, self._vocabulary.dictionary
        self._language, self._is_rich = language, dictionary.is_rich
        self._grammar = grammar_of(language.name)
        self._likelihood = TagChooser(part, self._vocabulary, self._grammar)
        self._synonyms = Synonyms([s for upos in OPEN_CLASSES for s in dictionary.slots(upos)])
        nouns = {c.feats: n for c, n in self._vocabulary.tagset.cells.items() if c.upos == "NOUN"}
        self._lexical = [
            name
            for name in ("Gender", "Animacy")
            if 3 * sum(n for feats, n in nouns.items() if name in feats) > sum(nouns.values())
        ]
        # Otherwise a word without features keeps its plainest form.
        self._infers = "inference" in read_strings(part, "habits")
        self._periphrases = {(p.feature, upos): p for p in language.periphrases for upos in p.upos}
        self._implications = lru_cache(maxsize=8192)(
            lambda *tag: [rule for rule in language.implications if rule.concerns(*tag)]
        )
        self._is_periphrastic = lru_cache(maxsize=8192)(
            lambda upos, feats: any((f, upos) in self._periphrases for f in feature_set(feats))
        )
        self._read = lru_cache(maxsize=50_000)(self._readings)
        self._candidates = lru_cache(maxsize=30_000)(self._fitting_tags)

    def tags(self, trees: Batch) -> Tagged:
        lexemes, pronouns = trees.lexemes, dict[int, str]()
        found = Column(list(map(self._read, lexemes.values)), lexemes.numbers)
        tags = Column.of([own.tags[0] for own in found.values]).take(lexemes.numbers)
        readings, numbers = gathered(*found), {tag: n for n, tag in enumerate(tags.values)}
        for tree, start, nodes in self._open(trees, readings, found):
            own = readings[start : start + len(tree.nodes)]
            arcs = Arcs.of(tree, [reading.feats for reading in own])
            for node, tag in self._settle(arcs, own, nodes).items():
                tags.numbers[start + node] = numbers.setdefault(tag, len(numbers))
            for node in nodes:
                if (word := arcs.words[node]).upos not in _TWINS:
                    continue
                # An object's role says more than the case that its lemma has most often.
                if "Case=" not in own[node].feats and has_role(word, "obj", "iobj"):
                    update(word, {} if self._grammar.cases else {"Case": ""})
                if form := self._pronoun_form(arcs, word):
                    pronouns[start + node] = form
        return Tagged(Column(list(numbers), tags.numbers), pronouns, found)

    def _open(
        self, trees: Batch, readings: list[Readings], found: Column
    ) -> Iterator[tuple[Skeleton, int, list[int]]]:
        """The trees that must decide some tags, each with its first word and those nodes."""
        is_open = found.map(lambda own: len(own.tags) > 1 or own.hangs_on_role)
        relations = trees.relations
        for word in (found.map(lambda own: bool(own.rules)) & ~is_open).nonzero()[0].tolist():
            relation = relations.values[relations.numbers[word]]
            is_open[word] = may_apply(readings[word].rules, relation)
        if not self._is_rich:
            for word in relations.map("nmod:poss".__eq__).nonzero()[0].tolist():
                is_open[word] |= self._is_no_possessive(trees.lexemes.values[found.numbers[word]])
        words, starts = is_open.nonzero()[0], trees.starts.tolist()
        pairs = zip(trees.trees[words].tolist(), words.tolist(), strict=True)
        for tree, own in groupby(pairs, itemgetter(0)):
            yield trees.skeletons[tree], starts[tree], [word - starts[tree] for _, word in own]

    def possible_tags(self, word: Lexeme) -> tuple[Tag, ...]:
        """Those that a word may stand for. There are none if its role may add to its features."""
        own = self._read(word)
        return () if own.rules or own.hangs_on_role else own.tags

    def settle(self, arcs: Arcs, words: list[Lexeme], places: list[int]) -> dict[int, Tag]:
        """The tags of some words of a tree. The features of its `arcs` are overwritten."""
        readings = list(map(self._read, words))
        for word, own in zip(arcs.words, readings, strict=True):
            word.feats = dict(values_of(own.feats))
        return self._settle(arcs, readings, places)

    def _pronoun_form(self, arcs: Arcs, word: Word) -> str:
        """The grammar knows the personal pronouns, but for those with a paradigm of their own."""
        if not self._is_rich:
            is_owner = word.relation == "nmod:poss" and not arcs.below(word, "case")
            named = is_owner and word.upos in _TWINS and self._grammar.pronouns.named(word.lemma)
            return named.form("owner") if named else ""
        if word.upos != "PRON":
            return ""
        upos = "DET" if has_role(word, "det", "nmod:poss") else "PRON"
        own = self._vocabulary.dictionary.paradigm(word.lemma.lower(), upos)
        is_listed = own and own.is_fixed and fitting(own.slots, _feats_of(word))
        return "" if is_listed else self._grammar.pronoun_form(arcs, word)

    def _is_no_possessive(self, word: Lexeme) -> bool:
        """Some treebanks give *our* the lemma *we* or *us*."""
        pronoun = word.upos in _TWINS and self._grammar.pronouns.named(word.lemma)
        return bool(pronoun) and word.lemma.lower() != (pronoun and pronoun.form("owner"))

    def _hangs_on_role(self, word: Lexeme) -> bool:
        if not self._is_rich:
            return self._is_periphrastic(word.upos, word.feats)
        if word.upos == "PRON":
            feats = dict(values_of(word.feats))
            return bool(self._grammar.pronouns.of(Word(lemma=word.lemma, upos="PRON", feats=feats)))
        return word.upos in VERBAL and _lacks_verb_form(word.feats)

    def _settle(self, arcs: Arcs, readings: list[Readings], nodes: list[int]) -> dict[int, Tag]:
        """A tag for each of these nodes: by rule as far as that goes, and then by likelihood."""
        options = {node: self._by_role(arcs, arcs.words[node], readings[node]) for node in nodes}
        # Nouns go first, since the others agree with them.
        first = NOUNS if self._is_rich else NOMINAL
        for is_nominal in (True, False):
            words = [arcs.words[n] for n, tags in options.items() if len(tags) > 1]
            words = [word for word in words if (word.upos in first) == is_nominal]
            is_tied = self._grammar.cases or not is_nominal
            if is_tied and any(word.upos not in _UNTIED for word in words):
                self._follow_ties(arcs, words, is_nominal)
            for word in words:
                node = arcs.places[word]
                tags = self._narrowed(word, options[node])
                is_bare = word.upos in NOUNS and (self._is_rich or not word.xpos)
                is_uncounted = is_bare and _is_uncounted(arcs, word, options)
                options[node] = (self._likelihood.choose(arcs, word, tags, is_uncounted),)
                word.feats = dict(values_of(options[node][0].feats))
        return {node: tags[0] for node, tags in options.items()}

    def _by_role(self, arcs: Arcs, word: Word, own: Readings) -> tuple[Tag, ...]:
        if not self._is_rich:
            # Where "more" has said it already, "thin" is not to become "thinner".
            degree = f"Degree={word.feats.get('Degree')}"
            if (said := self._periphrases.get((degree, word.upos))) and any(
                other.lemma.lower() in said.words for other in arcs.below(word)
            ):
                plain = without(own.feats, (degree,))
                return self._read(Lexeme(word.lemma, word.upos, "", plain, False)).tags
            if not own.rules:
                return own.tags
        feats = own.feats
        if own.rules and (new := implied(own.rules, arcs, word)):
            update(word, new)
            feats = _feats_of(word)
        if word.upos in VERBAL and _lacks_verb_form(feats):
            update(word, {"VerbForm": verb_form(arcs, word, self._grammar)})
            feats = _feats_of(word)
        return own.tags if feats == own.feats else self._candidates(word.lemma, word.upos, feats)

    def _follow_ties(self, arcs: Arcs, words: list[Word], only_cases: bool) -> None:
        """Give the words the features that they lack and their ties ask for."""
        for noun in [] if only_cases else [w.head for w in words if has_role(w, "det", "amod")]:
            if noun and noun.upos == "NOUN" and not own_concord(arcs, noun, self._grammar).number:
                update(noun, {} if arcs.below(noun, "nummod") else {"Number": "Sing"})
        for tie in ties(arcs, self._grammar, words):
            if only_cases and tie.kind != CASE:
                break
            # A noun that is the same in all cases still has one, for its modifiers to show.
            if tie.target in words or tie.kind == CASE:
                update(tie.target, tie.features | tie.target.feats)

    def _narrowed(self, word: Word, tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
        if self._is_rich:
            return self._candidates(word.lemma, word.upos, _feats_of(word))
        return tuple(tag for tag in tags if agree(tag.feats, _feats_of(word))) or tags

    def _fitting_tags(self, lemma: str, upos: str, feats: str) -> tuple[Tag, ...]:
        tag = Tag(upos, "", self._synonyms.translated(feats))
        slots = self._morphology.paradigms.slots(lemma, tag) if self._is_rich else ()
        # A slot may have several values of a feature, of which the word has one.
        return tuple(Tag(upos, "", with_features(slot, tag.feats)) for slot in slots) or (tag,)

    def _readings(self, word: Lexeme) -> Readings:
        tag = stated_tag(word)
        if word.verbatim:
            return Readings((tag,), tag.feats, [], [])
        tag = self._with_own_features(word.lemma, tag)
        if self._is_rich:
            tags, idle = self._by_dictionary(word.lemma, tag)
            feats = self._synonyms.translated(tag.feats)
        else:
            tags, idle = self._by_treebank(word.lemma, tag)
            feats = _shared_features(tags) if tags[1:] else tags[0].feats
            tags = self._one_if_alike(word.lemma, tags) if tags[1:] else tags
        stated = feats if self._is_rich else tag.feats
        if rules := self._implications(word.upos, word.xpos, stated):
            rules = [rule for rule in rules if rule.lemmas.fullmatch(word.lemma)]
        return Readings(tags, stated if rules else feats, idle, rules, self._hangs_on_role(word))

    def _one_if_alike(self, lemma: str, tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
        """The tree need not decide where all give one form, as *walked* serves every person."""
        vocabulary, upos, cells = self._vocabulary, tags[0].upos, {tag.cell for tag in tags}
        forms = {entry.form for entry in vocabulary.entries(lemma) if entry.tag.cell in cells}
        if upos == "VERB" and len(forms) < 2:
            return tags[:1] if len(set(map(vocabulary.dictionary.model_of, cells))) == 1 else tags
        if upos == "NUM" and not lemma.isalpha() and len(forms) < 2:
            return (max(tags, key=lambda tag: vocabulary.tagset.cells[tag.cell]),)
        return tags

    def _with_own_features(self, lemma: str, tag: Tag) -> Tag:
        """A noun's gender is the lemma's. A possessive's person is its owner's."""
        stated, own = values_of(tag.feats), []
        if tag.upos == "NOUN" and "Gender" in self._lexical and "Gender" not in stated:
            own.append(f"Gender={self._morphology.gender(lemma)}")
        if tag.upos == "NOUN" and "Animacy" in self._lexical and "Animacy" not in stated:
            is_marked = self._is_rich and stated.get("Gender", "Masc") == "Masc"
            own += [f"Animacy={self._morphology.animacy(lemma)}"] * is_marked
        if lemma in self._language.possessives and "Person" in stated:
            own.append(f"Person[psor]={stated.get('Person[psor]', stated['Person'])}")
        return tag._replace(feats=with_features(tag.feats, "|".join(own))) if own else tag

    def _by_dictionary(self, lemma: str, tag: Tag) -> tuple[tuple[Tag, ...], list[str]]:
        tags = self._candidates(lemma, tag.upos, tag.feats)
        if len(tags) == 1 and tags[0].feats == tag.feats:
            tags = (tag,)  # Its XPOS may tell between forms that were seen.
        if tag.upos != "VERB":
            return tags, []
        analytic = feature_set(tags[0].feats) & _ANALYTIC
        return tags, [
            f for f in analytic if not self._morphology.paradigms.shows(lemma, tags[0], f)
        ]

    def _by_treebank(self, lemma: str, tag: Tag) -> tuple[tuple[Tag, ...], list[str]]:
        vocabulary, stated = self._vocabulary, feature_set(tag.feats) & EXPRESSIVE
        tagset, upos = vocabulary.tagset, tag.upos
        entries, base = vocabulary.entries(lemma), vocabulary.base(lemma)
        if self._morphology.paradigms.affix(lemma, tag):
            return (tag,), []
        if upos in _TWINS:
            twin, lead = _TWINS[upos]
            own, other = (sum(e.uses for e in entries if e.tag.upos == u) for u in (upos, twin))
            tag = Tag(twin, "", tag.feats) if other and own <= other / lead else tag
        if stated and (lacking := [f for f in stated if self._lacks(lemma, tag, f)]):
            tag = Tag(tag.upos, "", without(tag.feats, tuple(lacking)))
        if upos == "PRON" and (match := vocabulary.dictionary.match(base, tag.cell)):
            return tuple(Tag(upos, "", with_features(s, tag.feats)) for s in match.slots), []
        # A word that is nobody's lemma, and exists or is foreign, has the form that it is to have.
        is_lemma = entries or tag.feats or vocabulary.dictionary.lists(base, tag.upos)
        infer = is_lemma or (
            "V" in vocabulary.alphabet.shape(base) and not vocabulary.words.spelling(base)
        )
        tags = tagset.readings(tag, entries, base, self._infers and bool(infer))
        if not (unsaid := stated - feature_set(tags[0].feats)):
            return tags, []
        # The inventory warns of a feature that the model has never seen at all.
        idle = [
            feature
            for feature in sorted(unsaid)
            if upos and (tag.upos in (*OPEN_CLASSES, "AUX") or not feature.startswith(_LEXICAL))
            if tagset.has(feature) or (feature, upos) in self._periphrases
        ]
        return tags, idle

    def _lacks(self, lemma: str, tag: Tag, feature: str) -> bool:
        """Whether a lemma is known to have no form with a feature."""
        is_periphrastic = (feature, tag.upos) in self._periphrases
        if not is_periphrastic and tag.upos in OPEN_CLASSES:
            return False
        own = [entry for entry in self._vocabulary.entries(lemma) if entry.tag.upos == tag.upos]
        if any(feature in feature_set(entry.tag.feats) for entry in own):
            return False
        if is_periphrastic:
            return not self._morphology.has_form(lemma, tag.upos, feature)
        if tag.upos == "AUX":
            is_listed = self._vocabulary.dictionary.lists(lemma, "AUX")
            has_one = len({entry.form for entry in own}) == 1 and not is_listed
            return has_one and sum(entry.uses for entry in own) >= _INVARIABLE
        # "Who" shows no number and can still be plural, but "he" cannot.
        name = feature.partition("=")[0] + "="
        return sum(entry.uses for entry in own if name in entry.tag.feats) >= _WELL_KNOWN

    def idle_features(self, trees: Batch, readings: Column) -> Iterator[tuple[int, Note]]:
        """The stated features that neither a word's form nor any word of its own expresses."""
        idle = [own.idle for own in readings.values]
        for word in Column(idle, readings.numbers).map(bool).nonzero()[0].tolist():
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


@lru_cache(maxsize=4096)
def _shared_features(tags: tuple[Tag, ...]) -> str:
    return joined_features(frozenset.intersection(*(feature_set(tag.feats) for tag in tags)))


def _feats_of(word: Word) -> str:
    return joined_features(map("=".join, word.feats.items()))


def _is_uncounted(arcs: Arcs, noun: Word, options: dict[int, tuple[Tag, ...]]) -> bool:
    """Whether nothing shows a noun's number: its modifiers would all take theirs from it."""
    return all(
        {"Sing", "Plur"}
        <= {values_of(t.feats).get("Number") for t in options.get(arcs.places[w], ())}
        for w in arcs.below(noun, "det", "nummod", "amod")
    )


def _lacks_verb_form(feats: str) -> bool:
    return "VerbForm=" not in feats and "Mood=" not in feats


def _is_said(skeleton: Skeleton, node: int, feature: str, periphrasis: Periphrasis | None) -> bool:
    """Whether a dependent, or for an auxiliary a sibling, expresses a word's feature."""
    nodes = skeleton.nodes
    clause = skeleton.heads[node] if nodes[node].relation.startswith(("aux", "cop")) else node
    others = [nodes[other] for other in skeleton.dependents[clause] if other != node]
    if periphrasis is None:
        helper = ("ADV", "PART") if feature == "Polarity=Neg" else ("AUX",) * (feature in _ANALYTIC)
        return any(feature in feature_set(other.feats) or other.upos in helper for other in others)
    return any(other.lemma.lower() in periphrasis.words for other in others)
