"""The docs' examples give what they show, and their links lead somewhere."""

import doctest
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), ROOT / "licences/README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(f"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


@pytest.fixture
def in_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/samples", tmp_path / "samples"))


@pytest.mark.usefixtures("in_samples", "loaded_once")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.stem)
def test_commands(cli, page):
    for command, shown in re.findall(
        r"(?ms)^\$ treesay ([^\n]*)\n(.*?)(?=^\$ |\Z)", "".join(blocks(page, "console"))
    ):
        _, out, err = cli(*shlex.split(command))
        assert out + re.sub("treesay: compiling.*\n", "", err) == shown


@pytest.mark.usefixtures("in_samples")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.stem)
def test_python(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test) == (0, len(test.examples))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("report", "The order #18 contains 2 shelves, 12 mice and 40 batteries."),
        (
            "minimal_pairs",
            "She has read the report.\tThey have read the report.\t*They has read the report.",
        ),
        ("borrowed_order", "Cheannaigh an fear bád mór . -> an fear Cheannaigh mór bád ."),
    ],
)
def test_examples(capsys, monkeypatch, script, line):
    if script == "minimal_pairs":
        pytest.importorskip("en_core_web_sm", reason="spaCy's English pipeline is not installed")
    monkeypatch.setattr(sys, "argv", [script])
    runpy.run_path(str(ROOT / "examples" / f"{script}.py"))
    assert line in capsys.readouterr().out.splitlines()


def test_the_report_is_pyrealbs_and_no_longer(capsys):
    outputs, lengths = [], []
    for path in (ROOT / "examples/report.py", ROOT / "tests/building/pyrealb_report.py"):
        runpy.run_path(str(path))
        outputs.append(capsys.readouterr().out)
        code = path.read_text(encoding="utf-8").rpartition('"""')[2]
        lengths.append(len(re.findall(r"\w+|\S", code)))
    assert outputs[0] == outputs[1] and lengths[0] <= lengths[1]
