"""The deep track, mostly with the bundled model."""

import json
from random import Random

import pytest
from helpers import obeys_hints, random_tree, table

import treesay
from treesay.modelfile import Part
from treesay.stages.completion.learnt import Labels
from treesay.stages.completion.plans import carry_out
from treesay.task.deep import deepen
from treesay.training.completion.lessons import make_lessons
from treesay.training.completion.pairs import pairs_of
from treesay.training.treebanks import read_treebank

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

TREE = table("""
    ticket   NOUN Definite=Ind|Number=Sing  3 A2
    student  NOUN Definite=Def|Number=Sing  3 A1
    buy      VERB ClauseType=Dec|Tense=Pres 0 ROOT
""")


@pytest.mark.parametrize(
    ("lemma", "feats", "text"),
    [
        ("buy", {}, "The student buys a ticket."),
        ("buy", {"Tense": "Past"}, "The student bought a ticket."),
        ("buy", {"Tense": "Fut"}, "The student will buy a ticket."),
        ("buy", {"Aspect": "Prog"}, "The student is buying a ticket."),
        ("buy", {"Aspect": "Perf"}, "The student has bought a ticket."),
        ("buy", {"Aspect": "Prog", "Tense": "Past"}, "The student was buying a ticket."),
        ("buy", {"Aspect": "Perf", "Tense": "Past"}, "The student had bought a ticket."),
        ("student", {"Number": "Plur"}, "The students buy a ticket."),
        ("student", {"Definite": "Ind"}, "A student buys a ticket."),
        ("ticket", {"Definite": "Def"}, "The student buys the ticket."),
        ("ticket", {"Number": "Plur"}, "The student buys tickets."),
        ("buy", {"ClauseType": "Exc"}, "The student buys a ticket!"),
        ("buy", {"ClauseType": "Int"}, "Does the student buy a ticket?"),
    ],
)
def test_a_feature_changes_the_sentence_as_a_speaker_expects(english, lemma, feats, text):
    (tree,) = treesay.parse(TREE)
    tree.find(lemma).feats.update(feats)
    assert english().realize(tree).text == text


@pytest.mark.parametrize(("tense", "auxiliary"), [("Pres", "does"), ("Past", "did")])
def test_a_negated_verb_keeps_its_tense(english, tense, auxiliary):
    (tree,) = treesay.parse(TREE)
    tree.root.feats["Tense"] = tense
    tree.add("not", "PART", head=tree.root, relation="A1INV")
    assert english().realize(tree, strict=True).words[2].form == auxiliary


@pytest.mark.usefixtures("loaded_once")
def test_deep_input_is_recognised_and_added_words_are_marked(cli, cases):
    record = json.loads(cli("realize", cases / "sr-deep.conllu", "--format", "jsonl").out)
    assert record["text"].startswith("The otters carried ")
    assert [w["form"] for w in record["words"] if w["added"]] == ["The", "."]
    assert {w["source"] for w in record["words"]} == {None, 0, 1, 2, 3, 4}


def test_a_model_without_the_track_says_so(cli, cases, toy_model):
    code, out, err = cli("realize", cases / "sr-deep.conllu", "-m", toy_model)
    assert (code, out) == (1, "\n")
    assert "sr-deep.conllu:1: this is a deep tree, and the model has no deep track" in err


def test_a_tree_of_nothing_but_an_unspoken_subject_is_refused(english):
    (tree,) = treesay.parse(table("_ PRON Person=3 0 ROOT"), track="deep")
    with pytest.raises(treesay.TreeError, match="nothing to say"):
        english().realize(tree)


@pytest.mark.parametrize("engine", ["neural", "grammar"])
def test_every_node_is_spoken_and_only_function_words_are_added(english, engine):
    random = Random(0)
    trees = [deepen(random_tree(random), "en").tree for _ in range(60)]
    for tree in trees[::4]:
        silent = random.choice(tree.words)
        silent.lemma, silent.upos = ("_", "PRON") if len(tree) > 1 else (silent.lemma, silent.upos)
    for tree, best in zip(trees, english(engine).realize_all(trees, n_best=3), strict=True):
        for sentence in (best, *best.alternatives):
            spoken = sorted(word.source for word in sentence.words if not word.added)
            assert spoken == [row for row, word in enumerate(tree) if word.lemma != "_"]
            assert not {w.upos for w in sentence.words if w.added} & {"NOUN", "PROPN", "ADJ", "NUM"}
            assert obeys_hints(tree, sentence) and "_" not in sentence.tokens
        random.shuffle(tree.words)
        assert english(engine).realize(tree).text == best.text


def test_alternatives_differ_in_function_words(english):
    (tree,) = treesay.parse(TREE)
    tree.add("station", "NOUN", "Definite=Def|Number=Sing", head=tree.root, relation="AM")
    best = english().realize(tree, n_best=5)
    found = {w.lemma for s in (best, *best.alternatives) for w in s.words if w.upos == "ADP"}
    assert len(found) > 1


def test_the_kept_order_is_that_of_the_nodes(english):
    sentence = english().realize(*treesay.parse(TREE), keep_order=True)
    assert [word.lemma for word in sentence.words if not word.added] == ["ticket", "student", "buy"]


def test_the_true_decisions_rebuild_the_treebanks_trees(toy_treebank):
    bank = read_treebank(toy_treebank)
    pairs = pairs_of(bank.examples, [bank])
    lessons, contents = make_lessons(pairs)
    labels = Labels(Part.of("completion", contents))
    for pair, lesson in zip(pairs, lessons, strict=True):
        rebuilt = carry_out(pair.deep, list(map(labels.plan, lesson.labels)), labels.carried)
        assert rebuilt.nodes == [node._replace(xpos="") for node in pair.shallow.nodes]
        assert rebuilt.heads == pair.shallow.heads


def test_an_official_deep_file_is_paired_with_its_treebank(data):
    bank = read_treebank(data / "ud-2.3/fr_partut-ud-train.conllu.gz")
    deep = read_treebank(data / "sr19/T2-train/fr_partut-ud-train_DEEP.conllu.gz", deep=True)
    pairs = pairs_of(bank.examples, [deep, bank])
    assert [pair.deep for pair in pairs] == [example.skeleton for example in deep.examples]
