"""A change adds the words of the tree's own language, or none."""

from itertools import islice

import pytest
from notation import bracketed

import treesay
from treesay import TreeError
from treesay.grammar.changes.languages import grammar_for
from treesay.grammar.families import grammar_of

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
        ("spielen", "Kind NOUN", ["nicht"]),
        ("работать", "отец NOUN", ["не"]),
        ("trabalhar", "você PRON", ["não"]),
        ("lavorare", "ragazzo NOUN", ["non"]),
    ],
)
def test_two_words_tell_their_language(verb, subject, added):
    assert added_by_negation(verb, subject) == added


@pytest.mark.parametrize(
    ("verb", "subject"),
    [
        ("bekerja", "mereka PRON"),
        ("nukkua", "hän PRON"),
        ("olla", "se PRON"),
        ("çalışmak", "öğrenci NOUN"),
        ("cantar", "pastor NOUN"),  # Spanish or Portuguese.
    ],
)
def test_a_language_in_doubt_or_without_tables_gets_no_neighbours_words(verb, subject):
    with pytest.raises(TreeError, match="language="):
        added_by_negation(verb, subject)


def judged(tree):
    try:
        return grammar_for(tree.words, None)
    except TreeError:
        return None


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize("name", ["pt_bosque", "fr_parisstories", "cs_cac", "fi_tdt", "tr_boun"])
def test_no_real_sentence_is_misjudged_and_few_are_in_doubt(data, name):
    trees = islice(treesay.read(data / f"ud-current/{name[:2]}/{name}-dev.conllu.xz"), 250)
    found = [judged(tree) for tree in trees if any(word.upos == "VERB" for word in tree)]
    assert set(found) <= {grammar_of(name[:2]), grammar_of(""), None}  # Those two add no word.
    assert found.count(None) <= len(found) / (10 if grammar_of(name[:2]).code else 3)
