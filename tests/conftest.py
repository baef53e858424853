import io
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from helpers import toy_tree
from pretrained import save_language_models

import treesay
import treesay.realizer  # Imported under `loaded_once`, it would keep the stand-in loader.
from treesay.cli.main import main
from treesay.formats.writer import format_conllu
from treesay.stages.loading import load_stages

# A bug should fail a test with its traceback, not pass as a polite message.
os.environ["TREESAY_DEBUG"] = "1"


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def data():
    """The folder of real treebanks and task files."""
    folder = os.environ.get("TREESAY_DATA")
    if not folder:
        pytest.skip("TREESAY_DATA is not set, so there is no real data to test on")
    return Path(folder)


@pytest.fixture(scope="session")
def cases():
    """The folder of small, awkward inputs."""
    return Path(__file__).parent / "cases"


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process: `cli("realize", path, stdin="") -> (code, out, err)`."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def english():
    """The bundled model's realizer for an engine, by default its best. Each is loaded once."""
    return cache(lambda engine=None: treesay.load(engine=engine))


@pytest.fixture
def loaded_once(english, monkeypatch):
    """Spares each `cli("realize", ...)` the loading of the bundled model."""

    def load(path, engine, *others):
        if path is None and not any(others):
            return (english(engine) if engine else english())._stages
        return load_stages(path, engine, *others)

    monkeypatch.setattr("treesay.stages.loading.load_stages", load)


@pytest.fixture(scope="session")
def toy_treebank(tmp_path_factory):
    """A file of 300 made-up English sentences."""
    random = Random(0)
    trees = [toy_tree(random) for _ in range(300)]
    for number, tree in enumerate(trees, start=1):
        tree.sent_id = f"toy-{number}"
    path = tmp_path_factory.mktemp("toy") / "toy.conllu"
    path.write_text("".join(map(format_conllu, trees)), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def toy_model(toy_treebank):
    """The path of a grammar model of the toy treebank."""
    path = toy_treebank.with_name("toy.treesay")
    treesay.train(toy_treebank, path, engine="grammar")
    return path


@pytest.fixture(scope="session")
def tiny_model():
    """The path of a model of the toy treebank with every part that a model can have."""
    return Path(__file__).parent / "models" / "format-1" / "english.treesay"


@pytest.fixture(scope="session")
def language_models(tmp_path_factory):
    """Folders of an untrained `causal` and an untrained `masked` Hugging Face model."""
    return save_language_models(tmp_path_factory.mktemp("language-models"))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := os.environ.get("TREESAY_BROWSER") or next(found, None)):
        pytest.skip("there is no Chromium on PATH or in TREESAY_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A page in a real browser. A script error on it fails the test."""
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors
