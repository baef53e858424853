"""From another treebank's tags to the nearest that the model knows.

It is for languages with a rich dictionary, whose slots show which features a form depends on.
"""

from collections import Counter
from functools import lru_cache

from treesay.morphology.paradigms import Vocabulary
from treesay.morphology.tags import (
    Cell,
    Entry,
    Tag,
    differ_by_a_gender,
    feature_set,
    is_marked,
    values_of,
)
from treesay.trees.skeleton import Skeleton

# Treebanks name one form in both ways. The second is tried if the model lacks a part of the first.
_SYNONYMS = [
    (feature_set(stated), feature_set(meant))
    for stated, meant in (
        ("Aspect=Imp|Tense=Past", "Tense=Imp"),
        ("Tense=Imp", "Aspect=Imp|Tense=Past"),
        ("Tense=Imp", "Tense=Past"),
        ("VerbForm=Conv", "VerbForm=Ger"),
        ("VerbForm=Ger", "VerbForm=Conv"),
        ("VerbForm=Ger", "Tense=Pres|VerbForm=Part"),
        ("Mood=Cnd", "Mood=Sub|Tense=Past"),
        ("Gender=Masc", "Gender=Com"),
        ("Gender=Fem", "Gender=Com"),
    )
]
# The tree can supply these, and a function word's form depends on them above all.
_AGREEING = frozenset({"Animacy", "Case", "Gender", "Number", "Person"})
_DECLINED, _VERBAL = ("DET", "PRON"), ("VERB", "AUX")
_INFLECTED = frozenset({"Mood", "Number", "Tense"})


class Nearest:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._dictionary = vocabulary.dictionary
        self._bundles: dict[str, list[frozenset[str]]] = {}
        for upos, feats in vocabulary.tagset.cells if self._dictionary.is_rich else ():
            self._bundles.setdefault(upos, []).append(feature_set(feats))
        self._known = {upos: frozenset().union(*own) for upos, own in self._bundles.items()}
        self.tag = lru_cache(maxsize=4096)(self._tag)

    def _tag(self, tag: Tag) -> Tag:
        """A tag that is, or is short for, one of the model's, if that changes no form."""
        if not (inflecting := self._dictionary.inflecting(tag.upos)) or tag.upos not in self._known:
            return tag
        stated, known = feature_set(tag.feats), self._known[tag.upos]
        for theirs, ours in _SYNONYMS:
            if theirs <= stated and not theirs <= known and ours <= known:
                stated = stated - theirs | ours
        if not any(stated & known <= bundle for bundle in self._bundles[tag.upos]):
            stated = frozenset(f for f in stated if f.partition("=")[0] in inflecting)
        if stated == feature_set(tag.feats) or is_marked(tag.feats):
            return tag
        return tag._replace(feats="|".join(sorted(stated, key=str.lower)))

    def readings(self, tag: Tag, found: tuple[Tag, ...], entries: list[Entry]) -> tuple[Tag, ...]:
        """Of a determiner or pronoun: the nearest cells that its lemma was seen in."""
        if not self._bundles or tag.upos not in _DECLINED or not tag.feats:
            return found
        own: Counter[Cell] = Counter()
        for (upos, _, feats), _, uses in entries:
            if upos in _DECLINED and not is_marked(feats):
                own[Cell(upos, feats)] += uses
        if seen := [one for one in found if one.cell in own and _fit(tag, one.cell)]:
            return _gendered(tag, own) or _unowned(tag, seen)
        fits = {cell: fit for cell in own if (fit := _fit(tag, cell))}
        best = max(fits.values(), default=None)
        return tuple(Tag(c.upos, "", c.feats) for c in fits if fits[c] == best) or found

    def as_animate(
        self, base: str, found: tuple[Tag, ...], entries: list[Entry]
    ) -> tuple[Tag, ...]:
        """Whether a noun is animate is no more the sentence's to decide than its gender is."""
        if len({values_of(tag.feats).get("Animacy") for tag in found if tag.upos == "NOUN"}) < 2:
            return found
        seen = {values_of(entry.tag.feats).get("Animacy") for entry in entries}
        alike = [tag for tag in found if values_of(tag.feats).get("Animacy") in seen]
        return tuple(alike or [t for t in found if self._dictionary.forms(base, t.cell)] or found)

    def keep_infinitives(self, skeleton: Skeleton, readings: list[tuple[Tag, ...]]) -> None:
        """Some treebanks give an infinitive no features. It shows where other verbs have theirs."""
        nodes = skeleton.nodes
        verbs = [n for n, node in enumerate(nodes) if node.upos in _VERBAL] if self._bundles else []
        for verb in verbs if any(nodes[n].feats for n in verbs) else ():
            if not nodes[verb].feats and not _must_be_finite(skeleton, verb):
                plain = (tag for tag in readings[verb] if not _INFLECTED & {*values_of(tag.feats)})
                readings[verb] = tuple(plain) or readings[verb]


def _must_be_finite(skeleton: Skeleton, verb: int) -> bool:
    nodes = skeleton.nodes
    clause = skeleton.heads[verb] if nodes[verb].relation.startswith(("aux", "cop")) else verb
    others = [nodes[n] for n in (clause, *skeleton.dependents[clause])]
    has_subject = any(node.relation.startswith("nsubj") for node in others[1:])
    return has_subject and not any("Mood=" in node.feats for node in others)


def _gendered(tag: Tag, own: Counter[Cell]) -> tuple[Tag, ...]:
    """Only *l'* has no gender in some treebanks, but in others *le* has none. The noun decides."""
    twins = [c for c in own if c.upos == tag.upos and differ_by_a_gender(c.feats, tag.feats)]
    is_usual = sum(own[cell] for cell in twins) > own[tag.cell] and len(twins) > 1
    is_open = tag.upos == "DET" and "Gender=" not in tag.feats and is_usual
    return tuple(Tag(upos, "", feats) for upos, feats in twins) if is_open else ()


def _unowned(tag: Tag, readings: list[Tag]) -> tuple[Tag, ...]:
    """Where *my* has the lemma *his*, only a stated owner makes it *my*."""
    plain = [reading for reading in readings if "[psor]" not in reading.feats]
    return tuple(readings if "[psor]" in tag.feats else plain or readings)


def _fit(tag: Tag, cell: Cell) -> tuple[int, ...] | None:
    """How well a cell does for a tag, the greater the better. None if it does not agree."""
    stated, own = values_of(tag.feats), values_of(cell.feats)
    shared = stated.keys() & own.keys()
    same = {name for name in shared if {*stated[name].split(",")} & {*own[name].split(",")}}
    telling = {name for name in shared if name.partition("[")[0] in _AGREEING}
    if telling - same:
        return None
    unasked = own.keys() - stated.keys() - _AGREEING
    return cell.upos == tag.upos, len(telling), len(same) - len(shared - same) - len(unasked)
