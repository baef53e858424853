"""Which slots of a paradigm a word's features call for, whatever the habits of its treebank.

A slot is a set of features. It fits a word if the two contradict each other in none.
"""

from functools import lru_cache

from treesay.morphology.tags import feature_set, values_of, with_features, without

# A form with one of these is said only on request.
_MARKS = (
    *("Abbr=", "Case=Voc", "Degree=Abs", "Degree=Cmp", "Degree=Sup", "Foreign=", "Gender[psor]="),
    *("Hyph=", "Mood=Cnd", "Mood=Imp", "Mood=Sub", "Number=Dual", "Polarity=Neg", "Polite=Form"),
    *("Poss=", "PrepCase=Pre", "Reflex=", "Style=", "UniMorph", "Variant=", "Voice=Pass"),
)
_PLAIN = frozenset({"Case=Nom", "Gender=Masc", "Number=Sing", "Person=3", "Tense=Pres"})
# These belong to the lemma, or only say what kind of word it is. Annotators differ over them.
LEXICAL = ("Animacy=", "Aspect=", "NumType=", "PronType=")
_GIVEN_UP = (("Definite=", "Voice="), ("Tense=", "Degree="), ("VerbForm=",), ("Mood=", "Gender="))
# Treebanks name one form in both ways. The second is tried if no slot has the first.
_SYNONYMS = (
    ("Aspect=Imp|Tense=Past", "Tense=Imp"),
    ("Tense=Imp", "Aspect=Imp|Tense=Past"),
    ("Tense=Imp", "Tense=Past"),
    ("VerbForm=Conv", "VerbForm=Ger"),
    ("VerbForm=Ger", "VerbForm=Conv"),
    ("VerbForm=Ger", "Tense=Pres|VerbForm=Part"),
    ("Mood=Cnd", "Mood=Sub|Tense=Past"),
    ("Mood=Sub|Tense=Past", "Mood=Sub|Tense=Imp"),
    ("Mood=Imp|Person=3", "Mood=Sub|Person=3|Tense=Pres"),
    ("Gender=Masc", "Gender=Com"),
    ("Gender=Fem", "Gender=Com"),
    ("Number=Ptan", "Number=Plur"),
    ("Number=Coll", "Number=Sing"),
    ("Case=Par", "Case=Gen"),
)


class Synonyms:
    """From another treebank's names for features to those of a dictionary's slots."""

    def __init__(self, slots: list[str]) -> None:
        def is_used(feats: str) -> bool:
            names = values_of(feats).keys()
            return any(names <= values_of(slot).keys() and agree(slot, feats) for slot in slots)

        self._pairs = [(old, new) for old, new in _SYNONYMS if not is_used(old) and is_used(new)]
        self.translated = lru_cache(maxsize=8192)(self._translated)

    def _translated(self, feats: str) -> str:
        if "Mood=" in feats:  # These go without saying.
            feats = with_features("VerbForm=Fin" + "|Person=2" * ("Mood=Imp" in feats), feats)
        for old, new in self._pairs:
            if feature_set(old) <= feature_set(feats):
                feats = with_features(without(feats, tuple(feature_set(old))), new)
        return feats


@lru_cache(maxsize=1 << 16)
def fitting(slots: tuple[str, ...], feats: str) -> tuple[str, ...]:
    """The slots that fit best, the plainest first. If there are several, features are missing."""
    stated = values_of(feats)
    named = {item for item in _features_in(slots) if item.partition("=")[0] in stated}
    agreed = {item for item in named if _is_allowed(item, stated)}
    denied = named - agreed
    ranks = {s: _rank(s, agreed) for s in slots if denied.isdisjoint(feature_set(s))}
    best = max(ranks.values(), default=(0, 0))
    if not best[0] and best[1]:
        return ()
    shared = {slot: agreed & feature_set(slot) for slot in ranks if ranks[slot] == best}
    fullest = {frozenset(own) for own in shared.values()}
    found = [slot for slot, own in shared.items() if not any(own < other for other in fullest)]
    return tuple(
        sorted(
            found,
            key=lambda s: (-len(shared[s]), len(feature_set(s)), -len(feature_set(s) & _PLAIN)),
        )
    )


def relaxations(feats: str, is_noun: bool) -> tuple[str, ...]:
    """The features, and then the same without those that a dictionary may see otherwise."""
    # A noun's accusative goes by its animacy, so an annotator who saw the form has that right.
    lexical = without(feats, LEXICAL[is_noun and "Case=Acc" in feats :])
    return tuple(dict.fromkeys([feats, lexical, without(lexical, ("Gender=",) * is_noun)]))


def nearest(slots: tuple[str, ...], feats: str) -> tuple[str, ...]:
    """The slots that fit once enough features are given up, the least telling first."""
    for names in ((), LEXICAL, *_GIVEN_UP):
        if found := fitting(slots, feats := without(feats, names)):
            return found
    return ()


@lru_cache(maxsize=1 << 16)
def agree(one: str, other: str) -> bool:
    """Whether two sets of features contradict each other in none."""
    values = values_of(other)
    return all(_is_allowed(item, values) for item in feature_set(one))


def _is_allowed(item: str, stated: dict[str, str]) -> bool:
    name, _, values = item.partition("=")
    theirs = stated.get(name, values)
    return theirs == values or not set(values.split(",")).isdisjoint(theirs.split(","))


def _rank(slot: str, agreed: set[str]) -> tuple[int, int]:
    """The marks that were asked for speak for a slot, and the others against it."""
    marks, unusual = _marks(slot)
    return (len(marks & agreed), -len(unusual - agreed)) if unusual else (0, 0)


@lru_cache(maxsize=8192)
def _marks(slot: str) -> tuple[frozenset[str], frozenset[str]]:
    """A slot's marks, and with them its features that are unusual only for its kind of form."""
    others = ("Tense=Pres",) * ("VerbForm=Part" in slot) + ("Person=",) * ("VerbForm=Inf" in slot)
    marks = frozenset(item for item in feature_set(slot) if item.startswith(_MARKS))
    return marks, marks.union(item for item in feature_set(slot) if item.startswith(others))


@lru_cache(maxsize=4096)
def _features_in(slots: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*map(feature_set, slots))
