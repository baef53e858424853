"""The command line: formats, exit codes and files."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from treesay.cli.main import VERBS

pytestmark = pytest.mark.usefixtures("loaded_once")

TREESAY = [sys.executable, "-m", "treesay"]


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_has_help_and_refuses_an_unknown_flag(cli, verb):
    code, out, _ = cli(verb, "--help")
    assert code == 0 and out.startswith(f"Usage: treesay {verb}")
    assert cli(verb, "--no-such-flag").code == 2


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("text", "Gulls can't dive.\n"),
        ("tokens", "Gulls can't dive .\n"),
        ("words", "Gulls ca n't dive .\n"),
        ("sr", "# sent_id = 1\n# text = Gulls can't dive .\n\n"),
    ],
)
def test_formats(cli, cases, format, expected):
    assert (
        cli("realize", cases / "mwt-en.conllu", "--format", format, "--contractions", "always").out
        == expected
    )


def test_n_best_stays_on_one_line(cli, cases):
    for line in cli("realize", cases / "plain.conllu", "--n-best", 2).out.splitlines():
        cells = line.split("\t")
        assert len(set(cells[::2])) == 2 and float(cells[1]) > float(cells[3])


def test_the_demo_and_info(cli):
    assert "A young otter carried knives to the river." in cli("demo").out
    assert "CC BY-SA 4.0" in cli("info").out
    facts = json.loads(cli("info", "--format", "json").out)
    assert (facts["engines"][0], facts["tracks"]) == ("neural", ["shallow", "deep"])


def test_our_conllu_is_valid_ud(cli, data, tmp_path):
    text = gzip.decompress((data / "ud-other/en_ewt-2.16-dev.conllu.gz").read_bytes()).decode()
    source = "\n\n".join(text.split("\n\n")[:400]) + "\n\n"
    assert cli("realize", "--format", "conllu", "-o", tmp_path / "out", stdin=source).code == 0
    validate = [Path(sys.executable).with_name("udvalidate"), "--lang", "en", "--level", "2"]
    result = subprocess.run([*validate, tmp_path / "out"], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    written = (tmp_path / "out").read_text(encoding="utf-8")
    kept = [
        [line for line in t.split("\n") if line.startswith(("# sent_id", "# new"))]
        for t in (source, written)
    ]
    assert kept[0] == kept[1]


def test_no_correction_of_a_typo_outlives_it(cli):
    misc = "CorrectForm=knows|CorrectNumber=Sing|CorrectTense=Pres|Gloss=ken"
    tree = f"1\tknwo\tknow\tVERB\tVBP\tNumber=Plur|Typo=Yes\t0\troot\t_\t{misc}\n"
    out = cli("realize", "--format", "conllu", stdin=tree).out
    assert out.endswith("\tNumber=Plur\t0\troot\t_\tGloss=ken\n\n")


@pytest.mark.parametrize("verb", ["realize", "convert --to shallow", "explain", "check", "select"])
def test_a_run_in_which_every_tree_fails_leaves_the_old_file(cli, tmp_path, verb):
    (tmp_path / "out").write_text("old")
    rootless = "1\tnet\tnet\tNOUN\t_\t_\t1\tobj\t_\t_\n"
    for text in [rootless] if verb == "select" else [rootless, "Plain text.\n"]:
        code, _, err = cli(*verb.split(), "-o", tmp_path / "out", stdin=text)
        assert code == 1 and "left as it was" in err
        assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_output_never_replaces_an_input(cli, cases, tmp_path):
    source = tmp_path / "trees.conllu"
    source.write_bytes(before := (cases / "plain.conllu").read_bytes())
    (tmp_path / "link").symlink_to(source)
    for verb in (["realize"], ["train"], ["convert", "--to", "penman"], ["explain"], ["select"]):
        code, _, err = cli(*verb, source, "-o", tmp_path / "link")
        assert code == 2 and "also an input" in err and source.read_bytes() == before


def test_an_unwritable_output_fails_before_training(cli, toy_treebank, tmp_path):
    code, _, err = cli("train", toy_treebank, "-o", tmp_path / "missing" / "model")
    assert code == 1 and "cannot write it" in err and "reading" not in err


def test_a_full_disk_leaves_the_old_file(cli, cases, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    (tmp_path / "out").write_text("old")
    code, _, err = cli("realize", cases / "plain.conllu", "-o", tmp_path / "out")
    assert code == 1 and "No space left" in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_the_old_file(tmp_path, number):
    (tmp_path / "out").write_text("old")
    command = [*TREESAY, "convert", "--to", "penman", "-o", tmp_path / "out"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job starts with SIGINT ignored.
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, **pipes, **restore) as process:
        while len(list(tmp_path.iterdir())) < 2 and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        assert process.wait() in (128 + number, -number)
        assert b"Traceback" not in process.stderr.read()
    assert (tmp_path / "out").read_text() == "old"


def test_a_closed_pipe_ends_quietly(toy_treebank):
    command = [*TREESAY, "convert", "--to", "shallow", *[toy_treebank] * 5]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_training_skips_bad_trees_and_refuses_mostly_bad_data(cli, cases, tmp_path):
    train = ["train", "--engine", "grammar", "-o", tmp_path / "model"]
    for name, cause in [("no-text-treebank", "blanked out"), ("comments-only", "no trees")]:
        code, _, err = cli(*train, cases / f"{name}.conllu")
        assert code == 1 and cause in err and not (tmp_path / "model").exists()
    code, _, err = cli(*train, cases / "cycle.conllu", cases / "sr-shallow-train.conllu")
    assert code == 0 and "skipped 1 of 3 trees" in err
