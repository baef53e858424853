"""Without constraints, slips are counted, and options that cannot hold are refused."""

import json
import pickle
from random import Random

import pytest
from helpers import random_tree, table

import treesay
from treesay.build import clause, noun
from treesay.stages.text2text.free import FreeWriting

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

TREE = table("""
    the    DET    _            2  det
    otter  NOUN   Number=Plur  3  nsubj
    splash VERB   Tense=Past   0  root
    the    DET    _            5  det
    net    NOUN   Number=Sing  3  obj
    .      PUNCT  _            3  punct
""")


@pytest.fixture
def writing(monkeypatch):
    """Makes the network write these sentences, whatever the tree."""

    def write(*texts):
        found = [(text.split(), -float(rank)) for rank, text in enumerate(texts, start=1)]
        monkeypatch.setattr(FreeWriting, "_write", lambda *_: found)

    return write


def test_a_faithful_sentence_keeps_its_tree_and_its_own_forms(realizers, writing):
    writing("The net splashes the otter .", "The otters splashed the net .")
    sentence = realizers(free=True).realize(treesay.parse(TREE)[0], n_best=2)
    assert (sentence.text, sentence.score) == ("The net splashes the otter.", -1)
    assert [(w.source, w.head) for w in sentence.words][1:] == [
        (4, 3),
        (2, 0),
        (0, 5),
        (1, 3),
        (5, 3),
    ]
    assert not [flaw for flaw in sentence.warnings if flaw.kind.endswith(" word")]
    assert [other.text for other in sentence.alternatives] == ["The otters splashed the net."]


def test_dropped_and_invented_words_are_counted(cli, tuned, writing):
    writing("The otters can n't the the .")
    arguments = "realize", "-m", tuned("gpt2"), "--free", "--format=jsonl"
    code, out, err = cli(*arguments, stdin=TREE * 2)
    record = json.loads(out.splitlines()[0])
    assert code == 0
    assert [word["form"] for word in record["words"] if word["added"]] == ["can", "n't", "the"]
    assert {"dropped word", "invented word"} <= {flaw["kind"] for flaw in record["warnings"]}
    assert "for 12 words, free decoding dropped 4 (33.3%) and invented 6 (50.0%)" in err
    assert "'splash' was not said" in err
    assert cli(*arguments, "--strict", stdin=TREE).code == 1


@pytest.mark.parametrize("base", ["t5", "gpt2"])
def test_whatever_the_network_writes_is_a_tree_in_every_format(realizers, base):
    random = Random(0)
    trees = [random_tree(random) for _ in range(5)] + [random_tree(random, 60)]
    realizer = pickle.loads(pickle.dumps(realizers(base, free=True)))
    for tree, sentence in zip(trees, realizer.realize_all(trees), strict=True):
        sources = [word.source for word in sentence.words if not word.added]
        kinds = {flaw.kind for flaw in sentence.warnings}
        assert len(set(sources)) == len(sources)
        assert ("dropped word" in kinds) == (len(sources) < len(tree))
        assert ("invented word" in kinds) == (len(sources) < len(sentence.words))
        (again,) = treesay.parse(sentence.format("conllu"))
        assert [word.form for word in again] == sentence.format("words")[:-1].split(" ")
    assert "dropped word" in kinds


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--keep-order", "keep the order"),
        ("--keep-forms", "or the forms"),
        ("--contractions=never", "when to contract"),
        ("--engine=grammar", "only the text2text and preorder engines"),
        ("--lexicon=forms.tsv", "lexicon"),
    ],
)
def test_what_it_cannot_obey_is_refused(cli, tuned, tmp_path, monkeypatch, flag, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "forms.tsv").write_text("net\tnetten\n")
    code, out, err = cli("realize", "-m", tuned("gpt2"), "--free", flag, stdin=TREE)
    assert (code, out) == (1, "") and message in err


def test_a_folder_of_constrained_output_is_redone_and_its_rates_are_kept(
    cli, tuned, writing, tmp_path
):
    writing("The otters splashed .")
    (tmp_path / "trees").write_text(TREE)
    arguments = "realize", tmp_path / "trees", "-m", tuned("gpt2"), "-o", f"{tmp_path}/out/"
    assert "free decoding" not in cli(*arguments).err
    for expected in ("redoing", "skipping"):
        err = cli(*arguments, "--free").err
        assert expected in err and "dropped 2 (33.3%)" in err


def test_a_built_clause_is_refused(realizers):
    with pytest.raises(treesay.TreeError, match="said by rule"):
        realizers(free=True).realize(clause("arrive", noun("ferry")))


def test_it_has_nothing_to_explain(realizers):
    with pytest.raises(treesay.TreesayError, match="no derivation"):
        realizers(free=True).explain(treesay.parse(TREE)[0])
