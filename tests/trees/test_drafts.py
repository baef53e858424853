import copy
import io
import pickle
from random import Random

import pytest
from fuzzing import count_drafts

import treesay
from treesay import TreesayError

TREE = """\
# text = We can't sail.
1 We we PRON PRP Case=Nom|Number=Plur|Person=1|PronType=Prs 4 nsubj _ _
2-3 can't _ _ _ _ _ _ _ _
2 ca can AUX MD VerbForm=Fin 4 aux _ _
3 n't not PART RB Polarity=Neg 4 advmod _ _
4 sail sail VERB VB VerbForm=Inf 0 root _ SpaceAfter=No
5 . . PUNCT . _ 4 punct _ _
"""
CELLS = [
    "_",
    "0",
    "1",
    "4",
    "9",
    "2-3",
    "3-4",
    "lin=+1",
    "lin=-1",
    "root",
    "ROOT",
    "noun",
    "@card@",
]


def test_the_short_cut_agrees_with_the_long_way_on_damaged_rows():
    random, drafts = Random(0), 0
    for _ in range(2000):
        rows = [line.split() for line in TREE.splitlines()[1:]]
        for _ in range(random.randint(1, 2)):
            random.choice(rows)[random.randrange(10)] = random.choice(CELLS)
        if random.random() < 0.2:
            rows.insert(random.randrange(6), random.choice(rows))
        drafts += count_drafts(io.StringIO("\n".join(map("\t".join, rows))))
    assert 200 < drafts < 1800


def test_it_agrees_on_the_awkward_cases(cases):
    drafts = 0
    for path in cases.glob("*.conllu"):
        try:
            drafts += count_drafts(path)
        except TreesayError:
            continue
    assert drafts > 20


@pytest.mark.parametrize(
    "file", ["sr19/T1-test/en_ewt-ud-test.conllu.gz", "ud-other/en_ewt-2.16-dev.conllu.gz"]
)
def test_nearly_every_real_tree_takes_it(data, file):
    assert count_drafts(data / file) > 1900


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda t: pickle.loads(pickle.dumps(t))]
)
def test_a_tree_whose_words_were_never_asked_for_is_a_tree_like_any_other(english, twin):
    (tree,) = treesay.parse(TREE)
    other = twin(tree)
    other.root.lemma = "row"
    assert other.tokens() == ["We", "can't", "row", "."] and "sail" in tree.tokens()
    assert english().realize(other).text.endswith(" row.")
    with pytest.raises(AttributeError):
        tree.wrods  # noqa: B018


def test_an_edit_counts_however_the_word_was_reached(english):
    (tree,) = treesay.parse(TREE)
    tree.fusions[0].words[0].lemma = "must"
    assert english().realize(tree, contractions="never").text == "We must not sail."
