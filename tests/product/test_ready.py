"""Ready models by their codes, and training from a treebank's folder."""

import json
import shutil
import zipfile

import pytest

import treesay
from treesay import language

FRENCH = """le/DET chat/NOUN de/ADP mon/DET voisine/NOUN dormir/VERB dans/ADP un/DET panier/NOUN
sous/ADP ce/DET fenêtre/NOUN"""
ROWS = "".join(
    f"{n}\t{word}\t{word}\t{upos}\t_\t_\t" + ("0\troot" if n == 6 else "6\tdep") + "\t_\t_\n"
    for n, (word, upos) in enumerate((item.split("/") for item in FRENCH.split()), start=1)
)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("UD_French-Toy")
    for split, trees in (("train-a", 4), ("train-b", 3), ("dev", 2), ("test", 1)):
        (folder / f"fr_toy-ud-{split}.conllu").write_text(f"{ROWS}\n" * trees, encoding="utf-8")
    treesay.train(folder, folder / "model", engine="grammar")
    return folder


@pytest.fixture
def ready(repository, tmp_path, monkeypatch):
    """English and a tiny French model are ready, and Spanish has only a recipe."""
    folders = tmp_path / "languages"
    for code in ("en", "es", "fr"):
        unbuilt = shutil.ignore_patterns("*.treesay")
        shutil.copytree(language.FOLDERS / code, folders / code, ignore=unbuilt)
    (folders / "en/model.treesay").symlink_to(language.FOLDERS / "en/model.treesay")
    (folders / "es/recipe.toml").touch()
    shutil.copy(repository / "model", folders / "fr/model.treesay")
    monkeypatch.setattr(language, "FOLDERS", folders)
    monkeypatch.chdir(tmp_path)
    return folders


def test_a_folder_gives_its_train_and_dev_files_and_its_language(repository):
    info = treesay.load(repository / "model").info
    assert [bank["trees"] for bank in info["treebanks"]] == [4, 3]
    assert info["dev"]["files"] == ["fr_toy-ud-dev.conllu"]
    assert info["language"] == "fr"


def test_a_folder_keeps_its_files_and_needs_some_to_train_on(cli, repository, tmp_path):
    result = cli("train", repository, "-o", repository / "fr_toy-ud-dev.conllu")
    assert result.code and "also an input" in result.err
    shutil.copy(repository / "fr_toy-ud-test.conllu", tmp_path)
    result = cli("train", tmp_path, "-o", tmp_path / "model")
    assert result.code and "no train file" in result.err and "ud-test.conllu" in result.err


def test_a_code_names_a_ready_model_unless_a_file_has_that_name(ready, toy_model, tmp_path):
    assert treesay.list_languages() == ["en", "fr"]
    (tmp_path / "fr").mkdir()
    assert treesay.load("fr").info["language"] == "fr"
    shutil.copy(toy_model, tmp_path / "en")
    assert treesay.load("en").info["treebanks"][0]["file"] == "toy.conllu"
    assert treesay.load().info["language"] == "English"


@pytest.mark.parametrize(
    ("name", "advice"), [("es", "build_model.py es"), ("French", "code, fr"), ("xx", "en, fr")]
)
def test_a_code_without_a_model_gets_advice(ready, name, advice):
    with pytest.raises(treesay.ModelError, match=advice):
        treesay.load(name)


def test_the_commands_take_codes(cli, ready, toy_model):
    listed = json.loads(cli("info", "--list", "--format", "json").out)
    assert [(model["code"], model["tracks"][-1]) for model in listed] == [
        ("en", "deep"),
        ("fr", "shallow"),
    ]
    assert "English" in cli("info", "--list").out and cli("info", "--list", "fr").code
    assert "rivière" in cli("demo", "-m", "fr").out
    assert "no example" in cli("demo", "-m", toy_model).err
    result = cli("realize", "-m", "fr", "-o", ready / "fr/model.treesay", stdin=ROWS)
    assert "also an input" in result.err


def test_only_a_foreign_tree_opens_other_models_and_is_told_which(cli, ready, cases, monkeypatch):
    opened, original = [], zipfile.ZipFile
    monkeypatch.setattr(zipfile, "ZipFile", lambda file: opened.append(file) or original(file))
    assert cli("realize", cases / "plain.conllu").code == 0
    assert ready / "fr/model.treesay" not in opened
    assert "-m fr" in cli("realize", stdin=ROWS).err
    assert ready / "fr/model.treesay" in opened
    assert "this language with -m" in cli("realize", cases / "no-spaces-zh.conllu").err
