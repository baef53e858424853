from itertools import islice, product
from random import Random

import pytest

import treesay
from treesay import TreeWarning
from treesay.build import clause, name, noun


def deep(feats, *others):
    rows = [f"return VERB {feats} 0 ROOT", "Maria PROPN Number=Sing 1 A1"]
    rows += ["laptop NOUN Definite=Def|Number=Plur 1 A2", *others]
    line = "{}\t{}\t_\t{}\t_\t{}\t{}\t{}\t_\t_\n"
    return treesay.parse("".join(line.format(n, *r.split()) for n, r in enumerate(rows, 1)))[0]


def test_an_open_tree_gets_the_verbs_that_a_built_one_does(english):
    aspects = ("", "Perf", "Prog", "PerfProg")
    tenses = {"Pres": "present", "Past": "past", "Fut": "future"}
    for tense, aspect, passive, negated in product(tenses, aspects, (False, True), (False, True)):
        feats = f"ClauseType=Dec|Tense={tense}" + f"|Aspect={aspect}" * bool(aspect)
        feats += "|Voice=Pass" * passive + "|Polarity=Neg" * negated
        built = clause(
            "return",
            name("Maria"),
            noun("laptop", det="the", plural=True),
            tense=tenses[tense],
            perfect="Perf" in aspect,
            progressive="Prog" in aspect,
            passive=passive,
            negated=negated,
        )
        ours, theirs = english().realize_all(
            [deep(feats), built], contractions="never", strict=True
        )
        assert ours.text == theirs.text


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["must AUX _ 1 AUX"], "Maria must return the laptops."),
        (
            ["Oslo PROPN Number=Sing 1 AM", "from ADP _ 4 A2INV"],
            "Maria returns the laptops from Oslo.",
        ),
        (
            ["Oslo PROPN Number=Sing 1 AM", "via ADP _ 4 A2INV"],
            "Maria returns the laptops via Oslo.",
        ),
    ],
)
def test_a_named_word_is_spoken_once_and_in_its_place(english, others, expected):
    sentence = english().realize(deep("ClauseType=Dec|Tense=Pres", *others), n_best=3)
    assert sentence.text == expected
    for reading in (sentence, *sentence.alternatives):
        assert sorted(w.source for w in reading.words if not w.added) == list(
            range(3 + len(others))
        )


def test_a_model_without_tables_warns(tiny_model):
    with pytest.warns(TreeWarning) as caught:
        treesay.load(tiny_model).realize(deep("ClauseType=Dec|Polarity=Neg|Tense=Past"))
    assert any("no syntax tables" in str(warning.message) for warning in caught)


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
def test_whatever_is_stated_every_node_is_spoken(english, data):
    random = Random(0)
    trees = list(islice(treesay.read(data / "sr19/T2-dev/en_gum-ud-dev_DEEP.conllu.gz"), 200))
    for tree in trees:
        for word in random.choices(tree.words, k=4):
            word.feats |= random.choice([{"Polarity": "Neg"}, {"Voice": "Pass"}, {"Voice": "Act"}])
            lemma, upos, relation = random.choice([("must", "AUX", "AUX"), ("via", "ADP", "A2INV")])
            tree.add(lemma, upos, head=word, relation=relation)
    for tree, sentence in zip(trees, english().realize_all(trees), strict=True):
        spoken = sorted(word.source for word in sentence.words if not word.added)
        assert spoken == [row for row, word in enumerate(tree) if word.lemma != "_"]
