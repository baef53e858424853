"""Floors under each shipped model, on text that it did not learn from."""

import math
import os
import re
import subprocess
import sys

import pytest

import treesay
from treesay.evaluation.metrics import corpus_scores
from treesay.language import FOLDERS

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

# Each is about half a point under the model's score on every third tree of a dev file.
FLOORS = [
    ("en", "neural", "ud-other/en_ewt-2.16-dev.conllu.gz", 87.3),
    ("en", "neural", "ud-2.3/en_ewt-ud-dev.conllu.gz", 87.2),
    ("en", "neural", "ud-2.3/en_partut-ud-train.conllu.gz", 84.3),
    ("en", "grammar", "ud-other/en_ewt-2.16-dev.conllu.gz", 77.5),
    ("cs", "neural", "ud-current/cs/cs_cac-dev.conllu.xz", 77.3),
    ("de", "neural", "ud-current/de/de_gsd-dev.conllu.xz", 70.9),
    ("es", "neural", "ud-current/es/es_gsd-dev.conllu.xz", 85.9),
    ("fr", "neural", "ud-current/fr/fr_gsd-dev.conllu.xz", 89.1),
    ("id", "neural", "ud-current/id/id_gsd-dev.conllu.xz", 75.7),
    ("it", "neural", "ud-current/it/it_markit-dev.conllu.xz", 81.3),
    ("ja", "neural", "ud-current/ja/ja_gsd29-dev.conllu.xz", 90.8),
    ("ko", "neural", "ud-current/ko/ko_gsd-dev.conllu.xz", 79.9),
    ("nl", "neural", "ud-current/nl/nl_alpino-dev.conllu.xz", 74.0),
    ("pt", "neural", "ud-current/pt/pt_bosque-dev.conllu.xz", 89.3),
    ("ru", "neural", "ud-current/ru/ru_gsd-dev.conllu.xz", 78.4),
    ("sv", "neural", "ud-current/sv/sv_talbanken-dev.conllu.xz", 81.0),
    ("zh", "neural", "ud-current/zh/zh_gsdsimp-dev.conllu.xz", 88.4),
]


def test_every_shipped_model_has_a_floor():
    assert {path.parent.name for path in FOLDERS.glob("*/*.treesay")} == {row[0] for row in FLOORS}


@pytest.mark.parametrize(("code", "engine", "file", "floor"), FLOORS)
def test_bleu(data, code, engine, file, floor):
    trees = list(treesay.read(data / file))[::3]
    sentences = treesay.load(FOLDERS / code / "model.treesay", engine=engine).realize_all(trees)
    outputs = [sentence.format("words") for sentence in sentences]
    references = [" ".join(word.form for word in tree) for tree in trees]
    assert corpus_scores(outputs, references)["bleu"] >= floor


def test_parser_output_gets_possible_punctuation_and_keeps_its_numbers(data, english):
    trees = list(treesay.read(data / "sr20/T1-test/en_filtered_lines-fix.conllu.gz"))
    impossible = 0
    for tree, sentence in zip(trees, english().realize_all(trees), strict=True):
        impossible += bool(re.search(r"^,|, [,.]", sentence.format("words")))
        assert all(
            word.lemma in sentence.text for word in tree if re.fullmatch(r"[\d,.]*\d", word.lemma)
        )
    assert impossible <= 0.005 * len(trees)


def test_a_run_writes_nothing_to_the_home_folder(cases, tmp_path):
    """ONNX Runtime's telemetry would, unless it is turned off before the import."""
    clean = {
        k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_", "CI", "GITHUB"))
    }
    command = [sys.executable, "-m", "treesay", "realize", cases / "plain.conllu"]
    subprocess.run(command, env=clean | {"HOME": str(tmp_path)}, check=True, capture_output=True)
    assert list(tmp_path.rglob("*")) == []


def test_a_program_that_only_builds_loads_no_network():
    program = """import sys, treesay, treesay.build as b
print(treesay.load("fr").realize(b.noun("chat", det="le")), "onnxruntime" in sys.modules)"""
    run = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    assert run.stdout.decode() == "le chat False\n"


def test_confidence_falls_below_the_probability_for_a_guess_and_for_a_strange_arc(english):
    def share(lemma, **dependents):
        sentence = english().realize(treesay.phrase(lemma, "NOUN", "Number=Plur", **dependents))
        return sentence.confidence / math.exp(sentence.score)

    assert share("otter") == pytest.approx(1)
    assert share("florp") < 0.6 and share("otter", aux=treesay.phrase("3", "NUM")) < 0.6
