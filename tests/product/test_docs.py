"""The docs' examples give what they show, and their links lead somewhere."""

import doctest
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from remote import serving

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), ROOT / "licences/README.md", *sorted((ROOT / "docs").rglob("*.md"))]


reference = runpy.run_path(str(ROOT / "scripts/reference.py"))["reference"]


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/").removesuffix(".md")


def blocks(page, language):
    return re.findall(f"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


@pytest.fixture
def in_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/samples", tmp_path / "samples"))


def sessions(page):
    """Each command of a page's `console` blocks, and what it is shown to print."""
    found = re.findall(
        r"(?ms)^\$ ((?:'[^']*'|\"[^\"]*\"|\\\n|[^\n])*)\n(.*?)(?=^\$ |\Z)",
        "".join(blocks(page, "console")),
    )
    return [(shlex.split(command.replace("\\\n", "")), shown) for command, shown in found]


def assert_shown(printed, shown):
    """In the docs, three dots stand for anything."""
    if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
        assert printed == shown


@pytest.mark.usefixtures("in_samples", "loaded_once")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=name_of)
def test_commands(cli, page):
    for (program, *arguments), shown in sessions(page):
        if program == "treesay":
            _, out, err = cli(*arguments)
            assert_shown(out + err, shown)
        elif program == "cat":
            assert_shown(Path(*arguments).read_text(encoding="utf-8"), shown)


@pytest.mark.usefixtures("in_samples")
@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_requests_to_the_server():
    requests = [pair for pair in sessions(ROOT / "docs/server.md") if pair[0][0] == "curl"]
    assert requests
    with serving("en") as address:
        for command, shown in requests:
            command = [word.replace("http://127.0.0.1:8000/", address) for word in command]
            answer = subprocess.run([*command, "--noproxy", "*"], capture_output=True, text=True)
            assert_shown(answer.stdout.removesuffix("\n") + "\n", shown)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=name_of)
def test_commands_that_are_too_long_to_run_name_real_options_and_scripts(cli, page):
    text = "".join(blocks(page, "sh")).replace("\\\n", "")
    for script in re.findall(r"\b(?:benchmarks|examples|scripts)/[\w.]+", text):
        assert (ROOT / script).exists()
    for line in re.findall(r"(?m)^treesay ([^|#\n]*)", text):
        verb = line.split()[: 2 if line.startswith(("assess", "grammar")) else 1]
        code, help, _ = cli(*verb, "--help")
        flags = r"(?<!\S)--?[a-z][a-z-]*"
        assert code == 0 and set(re.findall(flags, line)) <= set(re.findall(flags, help))


def test_the_reference_is_current():
    is_current = (ROOT / "docs/reference.md").read_text(encoding="utf-8") == reference()
    assert is_current, "refresh it with: python scripts/reference.py"


@pytest.mark.usefixtures("in_samples")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=name_of)
def test_python(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test) == (0, len(test.examples))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def printed_by(script, capsys, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [script, *map(str, arguments)])
    runpy.run_path(str(ROOT / "examples" / f"{script}.py"), run_name="__main__")
    return capsys.readouterr().out


def test_the_example_of_a_borrowed_order(capsys, monkeypatch):
    printed = printed_by("borrowed_order", capsys, monkeypatch)
    assert "Cheannaigh an fear bád mór . -> an fear Cheannaigh mór bád ." in printed


def test_the_example_of_a_report_in_eight_languages(capsys, monkeypatch):
    expected = Path(__file__).with_name("report.txt").read_text(encoding="utf-8")
    assert printed_by("report", capsys, monkeypatch) == expected


def test_the_example_of_a_benchmark(capsys, monkeypatch, tmp_path, language_models):
    files = ROOT / "docs/samples/ferries.conllu", tmp_path / "pairs.jsonl"
    printed = printed_by(
        "minimal_pairs", capsys, monkeypatch, *files, "--lm", language_models["causal"]
    )
    assert re.search(r"subject-verb:Number: \d+% of 1", printed)
    assert '"sentence_bad": "An old ferry don\'t sail to Oslo."' in files[1].read_text()
