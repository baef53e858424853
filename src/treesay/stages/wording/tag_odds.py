"""The likeliest of the tags that a tree and its grammar leave open, as a treebank has taught."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from treesay.grammar.arcs import VERBAL, Arcs, Word, has_role
from treesay.grammar.base import Grammar
from treesay.grammar.subjects import clause_head, concord_of, subject_of
from treesay.modelfile import Part
from treesay.modelfile.hashing import Codes, code
from treesay.morphology.ranker import Choices, Floats, Ranker
from treesay.morphology.tags import OPEN_CLASSES, Tag, Tagset, feature_set, values_of
from treesay.morphology.vocabulary import Vocabulary
from treesay.trees.batch import Indices

NOMINAL = ("NOUN", "PROPN", "PRON")
# A speaker who wanted one of these would have said so, unless the tree demands it.
_UNASKED = frozenset(
    ["Tense=Past", "Tense=Fut", "Tense=Imp", "Mood=Sub", "Mood=Cnd", "Degree=Cmp", "Degree=Sup"]
)
_RELUCTANCE, _PLURAL_RELUCTANCE = 2.0, 1.2
# Treebanks give no gender to an adjective that shows none, but it is safer to have one too many.
_AGREEING, _VAGUENESS = ("Gender", "Number"), 1.5
# A feature that a word class has less often than this is not learnt, only taken to be absent.
_RARE = 0.01
_UNHEARD = math.log(1e-6)


class TagChooser:
    """A log-linear model for each feature."""

    def __init__(self, part: Part, vocabulary: Vocabulary, grammar: Grammar) -> None:
        self._cells, self._learnt = vocabulary.tagset.cells, learnt_features(vocabulary.tagset)
        if "agreement-features.json" in part.members:  # The name "" stands for all at once.
            self._learnt = part.json("agreement-features")
        self._grammar, self._ranker = grammar, Ranker(part, "agreement-weights")
        self._vagueness = _VAGUENESS * (not vocabulary.dictionary.is_rich)
        self._prepared = lru_cache(maxsize=1024)(self._prepare)
        self._likeliest = lru_cache(maxsize=30_000)(self._find_likeliest)

    def choose(self, arcs: Arcs, word: Word, tags: tuple[Tag, ...], is_uncounted: bool) -> Tag:
        if word.upos == "PRON":  # "Tú" is not to become "usted" unasked.
            tags = tuple(tag for tag in tags if "Polite=Form" not in tag.feats) or tags
        elif is_uncounted:
            tags = tuple(tag for tag in tags if "Number=Sing" in tag.feats) or tags
        return self._likeliest(tags, cues_of(arcs, word, self._grammar)) if tags[1:] else tags[0]

    def _find_likeliest(self, tags: tuple[Tag, ...], cues: tuple[str, ...]) -> Tag:
        sizes, labels, counted, priors = self._prepared(tags)
        features = np.tile(np.array(cue_features(cues), np.uint32), (len(sizes), 1))
        chances = self._ranker.rank(Choices(features, sizes, labels, np.zeros(len(labels))))
        return tags[int(np.argmax(priors + counted @ np.maximum(chances, _UNHEARD)))]

    def _prepare(self, tags: tuple[Tag, ...]) -> tuple[Indices, Codes, Floats, Floats]:
        """The choices to be made, which answers each tag counts, and the tags' priors."""
        classes = dict.fromkeys(tag.upos for tag in tags)
        asked = [(upos, *item) for upos in classes for item in self._learnt.get(upos, {}).items()]
        answers = [(upos, name, value) for upos, name, values in asked for value in values]
        places = {answer: place for place, answer in enumerate(answers)}
        counted = np.zeros((len(tags), len(answers)))
        for row, tag in enumerate(tags):
            own = values_of(tag.feats) | {"": tag.feats}
            for name in self._learnt.get(tag.upos, ()):
                value = own.get(name, "")
                keys = ((tag.upos, name, v) for v in (value, *value.split(","), ""))
                counted[row, [places[key] for key in keys if key in places][:1]] = 1
        return (
            np.array([len(values) for *_, values in asked], np.intp),
            np.array([label for question in asked for label in value_labels(*question)], np.uint32),
            counted,
            np.array([self._prior(tag) for tag in tags]),
        )

    def _prior(self, tag: Tag) -> float:
        own = values_of(tag.feats)
        vague = [n for n in _AGREEING if n not in own and n in self._learnt.get(tag.upos, ())]
        is_plural = tag.upos in NOMINAL and own.get("Number", "Sing") != "Sing"
        # A past participle says nothing about time, so it need not have been asked for.
        is_participle = (own.get("VerbForm"), own.get("Tense")) == ("Part", "Past")
        return (
            0.3 * math.log(self._cells[tag.cell] + 0.1)
            - _RELUCTANCE * (len(feature_set(tag.feats) & _UNASKED) - is_participle)
            - _PLURAL_RELUCTANCE * is_plural
            - self._vagueness * len(vague) * (tag.upos == "ADJ")
        )


def learnt_features(tagset: Tagset) -> dict[str, dict[str, list[str]]]:
    """For each word class, the features that are learnt and their values. "" is none."""
    classes: dict[str, dict[str, dict[str, int]]] = {}
    totals: dict[str, int] = {}
    for (upos, feats), count in tagset.cells.items():
        totals[upos] = totals.get(upos, 0) + count
        for name, value in sorted(values_of(feats).items()):
            values = classes.setdefault(upos, {}).setdefault(name, {})
            values[value] = values.get(value, 0) + count
    return {
        upos: {
            n: ["", *own] for n, own in names.items() if sum(own.values()) > _RARE * totals[upos]
        }
        for upos, names in classes.items()
    }


def cue_features(cues: Sequence[str]) -> list[int]:
    return [code("any"), *(code(cue) if cue else 0 for cue in cues)]


def value_labels(upos: str, name: str, values: list[str]) -> list[int]:
    return [code(f"{upos} {name}={value}") for value in values]


def cues_of(arcs: Arcs, word: Word, grammar: Grammar) -> tuple[str, ...]:
    """What a tree says of a word's features. These strings belong to the model format."""
    clause, first = clause_head(word), word
    while first.relation == "conj" and first.head:
        first = first.head  # A conjunct has the role of the first.
    is_controlled = clause.relation == "xcomp" and word.upos in VERBAL
    subject = None if is_controlled else subject_of(arcs, word, grammar)
    gender, number, person = concord_of(arcs, subject, grammar)[:3] if subject else ["none"] * 3
    is_modifier = has_role(word, "det", "amod", "acl")
    above = word.head.feats if word.head and is_modifier else {}
    noun = first.head if has_role(first, "det", "amod", "acl", "nummod") else None
    marker = _lemmas(arcs, word, "case") or _lemmas(arcs, first, "case", word)
    kind = subject.upos if subject else ""
    return (
        f"relation {word.relation}",
        f"aux {_lemmas(arcs, clause, 'aux', word)}",
        f"marker {_lemmas(arcs, clause, 'mark', word)} {_lemmas(arcs, word, 'case')}",
        *(f"number {number}", f"person {person}", f"gender {gender}"),
        f"head {above.get('Gender')} {above.get('Number')} {above.get('Case')}",
        f"role {first.relation} {bool(marker)}",
        f"word {'' if word.upos in OPEN_CLASSES else word.lemma.lower()}",
        f"case {marker}",
        *(
            f"noun's {name} {noun.feats.get(name)}" if noun else ""
            for name in ("Gender", "Number", "Case", "Definite")
        ),
        *(
            (
                *_of_verb(arcs, word),
                f"subject {number or ('Sing' if kind in NOMINAL[:2] else kind)} {person}",
            )
            if word.upos in VERBAL
            else _of_noun(arcs, word, first, grammar)
        ),
    )


def _of_verb(arcs: Arcs, word: Word) -> tuple[str, ...]:
    clause, twin = clause_head(word), {}
    relation = clause.relation
    # A conjunct that has no subject or auxiliary of its own shares those of the first.
    if relation == "conj" and clause.head and not arcs.below(clause, "nsubj", "aux", "cop"):
        twin = clause.head.feats
        clause = clause.head if clause.head.upos == "VERB" else clause
    helpers = [other for other in arcs.below(clause, "aux", "cop") if other is not word]
    group = " ".join(sorted(f"{other.lemma.lower()}/{other.relation}" for other in helpers))
    own = f"{word.lemma.lower()}/{word.relation}" if has_role(word, "aux", "cop") else "main"
    subject = "".join([other.relation for other in arcs.below(clause, "nsubj")[:1]])
    marker = _lemmas(arcs, clause, "mark", word)
    return (
        f"group {own} {group}",
        f"helped {own} {bool(helpers)} {subject or marker}",
        f"voice {bool(helpers)} {subject} {bool(arcs.below(clause, 'csubj'))}",
        f"clause {relation} {bool(subject)} {bool(helpers)} {bool(marker)}",
        f"like {twin.get('VerbForm')} {twin.get('Tense')}" if twin else "",
    )


def _of_noun(arcs: Arcs, word: Word, first: Word, grammar: Grammar) -> tuple[str, ...]:
    # That a noun has no determiner is no cue: a user's "otter" is not to become "otters".
    numerals = [other.lemma.lower() for other in arcs.below(word, "nummod")]
    numbers = [other.feats.get("Number") for other in arcs.below(word, "det")]
    modifies = has_role(word, "compound", "amod")
    return (
        f"counted {modifies} {grammar.is_one(numerals[0])}" if numerals else "",
        f"numeral {numerals[0][:12]}" if numerals else "",
        f"det {_lemmas(arcs, word, 'det')} {numbers[0]}" if numbers else "",
        f"det {numbers[0]}" if numbers else "",
        f"amod {_lemmas(arcs, word, 'amod')}",
        f"governed {first.relation} {bool(arcs.below(word, 'cop'))}",
    )


def _lemmas(arcs: Arcs, head: Word, relation: str, but: Word | None = None) -> str:
    lemmas = (other.lemma for other in arcs.below(head, relation)[:3] if other is not but)
    return " ".join([lemma.lower() for lemma in lemmas if lemma.isalpha()])
