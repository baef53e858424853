"""A change adds the words of the tree's own language, or none."""

from itertools import islice

import pytest
from notation import bracketed

import treesay
from treesay import TreeError
from treesay.trees.changes.languages import language_named, language_of

FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"


def added_by_negation(verb, subject):
    tree = bracketed(f"({verb} VERB {FINITE} nsubj({subject}))")
    before = set(tree.words)
    tree.change(tree.root, negated=True)
    return sorted(word.lemma for word in tree if word not in before)


@pytest.mark.parametrize(
    ("verb", "subject", "added"),
    [
        ("plunder", "pirate NOUN", ["do", "not"]),
        ("marcher", "ça PRON", ["ne", "pas"]),
        ("dormir", "je PRON", ["ne", "pas"]),
        ("jugar", "niño NOUN", ["no"]),
        ("kommen", "Kind NOUN", ["nicht"]),
        ("работать", "отец NOUN", ["не"]),
    ],
)
def test_two_words_tell_their_language(verb, subject, added):
    assert added_by_negation(verb, subject) == added


@pytest.mark.parametrize(
    ("verb", "subject"),
    [
        ("trabalhar", "você PRON"),
        ("lavorare", "ragazzo NOUN"),
        ("bekerja", "mereka PRON"),
        ("nukkua", "hän PRON"),
        ("çalışmak", "öğrenci NOUN"),
    ],
)
def test_a_language_without_syntax_gets_no_neighbours_words(verb, subject):
    with pytest.raises(TreeError, match="language="):
        added_by_negation(verb, subject)


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize("name", ["pt_bosque", "fr_parisstories", "cs_cac", "id_gsd", "en_atis"])
def test_hardly_any_real_sentence_is_misjudged(data, name):
    trees = islice(treesay.read(data / f"ud-current/{name[:2]}/{name}-dev.conllu.xz"), 250)
    clauses = [tree.words for tree in trees if any(word.upos == "VERB" for word in tree)]
    wrong = sum(language_of(words) is not language_named(name[:2]) for words in clauses)
    assert len(clauses) > 100
    assert wrong <= len(clauses) / 100
