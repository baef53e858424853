"""A change comes out the same, whatever a treebank's habits."""

from itertools import islice

import pytest

import treesay
from treesay import TreeError

FILES = ["de/de_gsd", "fr/fr_gsd", "es/es_gsd", "it/it_markit", "pt/pt_porttinari"]
CHANGES = [{"tense": "future"}, {"tense": "past"}, {"tense": "present"}, {"negated": True}]
CHANGES += [{"passive": True}, {"plural": True}]


def without_verb_forms(word):
    form = word.feats.pop("VerbForm", "")
    word.feats.pop("Voice", None)
    word.feats |= {"Part": {"Tense": "Past"}, "Ger": {"VerbForm": "Ger"}}.get(form, {})


def without_subtypes(word):
    if word.relation in ("aux:tense", "expl:subj", "expl:comp", "obl:arg", "obl:mod", "obl:agent"):
        word.relation = word.relation.partition(":")[0]


def with_aspects(word):
    if word.feats.get("Mood") == "Ind" and word.feats.get("Tense") == "Imp":
        word.feats |= {"Tense": "Past", "Aspect": "Imp"}


def with_plain_reflexives(word):
    if word.relation in ("expl:pv", "expl:pass") and word.feats.get("Person") == "3":
        word.relation, word.feats = "obj", {"Person": "3"}


def outcome(tree, language, what, habit=None):
    """The kept forms, and the lemma and number of each word that is to be inflected anew."""
    tree = tree.copy()
    for word in tree if habit else ():
        habit(word)
    forms = [word.form for word in tree]
    tree = tree.copy()
    for word, form in zip(tree, forms, strict=True):
        word.form = form
    try:
        tree.change(tree.root, language=language, **what)
    except TreeError:
        return None
    return [word.form or (word.lemma, word.feats.get("Number")) for word in tree]


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize("file", FILES)
def test_another_treebanks_habits_change_almost_nothing(data, file):
    trees = treesay.read(data / f"ud-current/{file}-dev.conllu.xz")
    trees = list(islice((tree for tree in trees if len(tree) < 16), 25))
    habits = [without_verb_forms, without_subtypes, with_aspects, with_plain_reflexives]
    same = []
    for tree, what in ((tree, what) for tree in trees for what in CHANGES):
        usual = outcome(tree, file[:2], what)
        same += [outcome(tree, file[:2], what, habit) == usual for habit in habits]
    assert sum(same) >= 0.98 * len(same)
