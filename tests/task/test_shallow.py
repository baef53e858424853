"""`convert` for the shallow track."""

import re
from unicodedata import normalize

import penman
import pytest

from treesay.files import read_lines

OFFICIAL = ["en_gum", "en_lines", "en_partut", "fr_partut", "fr_sequoia", "ko_gsd"]


def unshuffled(text):
    """Each sentence's rows, with `original_id` in the place of every ID."""
    for block in text.strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        ids = {row[0]: re.search(r"original_id=(\d+)", row[5])[1] for row in rows} | {"0": "0"}
        yield sorted([ids[row[0]], *row[1:6], ids[row[6]], *row[7:]] for row in rows)


@pytest.mark.parametrize("name", OFFICIAL)
def test_the_official_training_files_are_reproduced_but_for_the_shuffle(cli, data, name):
    file = f"{name}-ud-train.conllu.gz"
    ours = cli("convert", data / "ud-2.3" / file, "--to", "shallow", "--training").out
    # A few of their words have decomposed accents or compatibility ideographs.
    theirs = normalize("NFC", "\n".join(read_lines(data / "sr19/T1-train" / file)))
    for one, other in zip(unshuffled(ours), unshuffled(theirs), strict=True):
        assert one == other


def test_a_test_input_has_no_forms_and_follows_its_seed(cli, toy_treebank):
    first, again, other = (
        cli("convert", toy_treebank, "--to", "shallow", "--seed", n).out for n in (1, 1, 2)
    )
    assert first == again != other
    assert "original_id" not in first and "#" not in first
    assert {line.split("\t")[2] for line in first.split("\n") if line} == {"_"}


@pytest.mark.parametrize("name", ["plain", "quotes", "space-in-form", "hash-word"])
def test_a_penman_graph_has_a_node_for_each_word(cli, cases, name):
    graphs = penman.loads(cli("convert", cases / f"{name}.conllu", "--to", "penman").out)
    trees = cli("convert", cases / f"{name}.conllu", "--to", "shallow").out.strip().split("\n\n")
    assert [len(graph.instances()) for graph in graphs] == [tree.count("\n") + 1 for tree in trees]
