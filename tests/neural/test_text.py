"""Learning from raw text, which the training parses itself."""

import gzip
from random import Random

import pytest
from helpers import toy_tree

import treesay
from treesay.formats.writer import format_conllu
from treesay.progress import silent
from treesay.training.text.parsing import parse_texts
from treesay.trees.tree import written_text


@pytest.fixture
def unseen():
    random = Random(9)
    return [toy_tree(random) for _ in range(40)]


@pytest.fixture
def text(tmp_path, unseen):
    path = tmp_path / "news.txt"
    path.write_text("\n".join(map(written_text, unseen)), encoding="utf-8-sig", newline="\r\n")
    return path


def test_one_command_parses_the_text_and_learns_from_it(cli, toy_treebank, text, tmp_path):
    model = tmp_path / "model"
    code, _, _ = cli("train", toy_treebank, "--text", text, "-o", model, "--epochs=2", "--width=16")
    assert code == 0 and sorted(tmp_path.iterdir()) == [model, text]
    (source,) = treesay.load(model).info["resources"]
    assert (source["file"], source["kind"]) == ("news.txt", "text")
    assert "news.txt: " in cli("info", model).out


def test_the_parser_learns_from_the_treebank_whatever_its_longest_word(
    toy_treebank, text, unseen, tmp_path
):
    long = treesay.phrase("#" + "ё" * 200)
    long.root.form = long.root.lemma
    teachers = [*treesay.read(toy_treebank), long]
    (file,) = parse_texts([text], teachers, None, tmp_path / "parses", 1, silent)
    parsed = treesay.parse(gzip.decompress(file.read_bytes()).decode())
    arcs = [[(w.lemma, w.relation) for w in tree] for tree in parsed]
    assert sum([(w.lemma, w.relation) for w in tree] in arcs for tree in unseen) >= 30

    made = file.stat().st_mtime_ns
    assert parse_texts([text], teachers, None, file.parent, 1, silent) == [file]
    assert file.stat().st_mtime_ns == made


def test_the_text_gets_the_treebanks_apostrophes(toy_treebank, tmp_path):
    (text := tmp_path / "text").write_text("The o’possum carried a pebble.", encoding="utf-8")
    (file,) = parse_texts([text], list(treesay.read(toy_treebank)), None, tmp_path, 1, silent)
    parsed = gzip.decompress(file.read_bytes()).decode()
    assert "'" in parsed and "’" not in parsed


def test_an_encoder_parses_in_udpipes_place(toy_treebank, text, tmp_path, language_models):
    teachers = list(treesay.read(toy_treebank))
    (file,) = parse_texts([text], teachers, language_models["masked"], tmp_path, 1, silent)
    trees = treesay.parse(gzip.decompress(file.read_bytes()).decode())
    # This encoder is untrained, so much is wrong. One word in seven is a verb.
    assert sum(tree.root.upos == "VERB" for tree in trees) > len(trees) / 2 > 5


@pytest.mark.parametrize(
    ("content", "message"),
    [("\n123\n", "it has no words"), (format_conllu(treesay.phrase("otter")), "with --silver")],
)
def test_a_file_that_is_no_text_is_refused(cli, toy_treebank, tmp_path, content, message):
    (tmp_path / "text").write_text(content, encoding="utf-8")
    code, _, err = cli("train", toy_treebank, "--text", tmp_path / "text", "-o", tmp_path / "m")
    assert code and message in " ".join(err.split())
