"""`realize -o FOLDER/`, which is the same with any executor."""

import gzip
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from remote import until

from treesay.cli import folders

pytestmark = pytest.mark.usefixtures("loaded_once", "inputs")


@pytest.fixture
def inputs(cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(cases / "plain.conllu", "a.conllu")
    shutil.copy(cases / "cycle.conllu", "b.conllu")
    Path("forms").write_text("otter\totterses\tNumber=Plur\n")


def written():
    return sorted(path.name for path in Path("out").iterdir() if path.is_file())


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_file_is_that_of_a_plain_run(cli, jobs):
    Path("part.1.gz").write_bytes(gzip.compress(Path("a.conllu").read_bytes()))
    options = ["--format=jsonl", "--jobs", jobs]
    assert cli("realize", "a.conllu", "b.conllu", "part.1.gz", "-o", "out/", *options).code == 1
    assert written() == ["a.jsonl", "b.jsonl", "part.1.jsonl.gz"]
    assert Path("out/b.jsonl").read_text() == cli("realize", "b.conllu", "--format=jsonl").out
    assert gzip.decompress(Path("out/part.1.jsonl.gz").read_bytes()).count(b"\n") == 2


def test_a_skipped_file_still_reports_its_faults(cli, cases):
    files = ["b.conllu", cases / "extra-columns.conllu"]
    plain = cli("realize", *files)
    assert "warning: " in plain.err and "error: " in plain.err
    cli("realize", *files, "-o", "out/")
    assert cli("realize", *files, "-o", "out") == (1, "", f"skipping 2 finished files\n{plain.err}")


@pytest.mark.parametrize(
    "option",
    [
        "--format=tokens",
        "--n-best=1",
        "--keep-order",
        "--no-hints",
        "--quotes=curly",
        "--input=ud",
        "--strict",
    ],
)
def test_another_option_makes_a_file_unfinished(cli, option):
    cli("realize", "a.conllu", "-o", "out/")
    assert "redoing 1 file" in cli("realize", "a.conllu", "-o", "out/", option).err
    assert "skipping 1" in cli("realize", "a.conllu", "-o", "out/", option, "--jobs=2").err


def test_so_does_any_change_to_what_it_was_made_from(cli, tiny_model):
    def is_redone():
        err = cli("realize", "a.conllu", "-o", "out/", "-m", "model", "--lexicon", "forms").err
        return "skipping" not in err

    shutil.copy(tiny_model, "model")
    assert is_redone() and not is_redone()
    for change in [
        lambda: Path("a.conllu").write_text(Path("a.conllu").read_text().replace("otter", "ottar")),
        lambda: Path("forms").write_text("otter\totterzes\tNumber=Plur\n"),
        lambda: shutil.copy(tiny_model.parents[1] / "format-2" / tiny_model.name, "model"),
        lambda: Path("out/a.txt").unlink(),
    ]:
        change()
        assert is_redone()
    assert not is_redone()


def test_two_inputs_never_share_an_output(cli):
    Path("other").mkdir()
    shutil.copy("b.conllu", "other/a.conllu")
    code, _, err = cli("realize", "a.conllu", "other/a.conllu", "-o", "out/")
    assert code == 2 and "a.conllu and other/a.conllu" in err and not Path("out").exists()
    assert cli("realize", "a.conllu", "-o", "out/").code == 0
    first = Path("out/a.txt").read_text()
    Path("a.conllu").replace("elsewhere")  # The output may be all that is left of it.
    code, _, err = cli("realize", "other/a.conllu", "-o", "out/")
    assert code == 1 and "another input" in err and Path("out/a.txt").read_text() == first
    Path("elsewhere").replace("other/a.conllu")
    assert "skipping 1" in cli("realize", "other/a.conllu", "-o", "out/").err


def rewrite_unseen(path, old, new):
    """Change a file, but neither its size nor its time."""
    status = Path(path).stat()
    Path(path).write_text(Path(path).read_text().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert Path(path).stat().st_size == status.st_size


def test_an_input_is_known_by_its_contents(cli):
    cli("realize", "a.conllu", "-o", "out/")
    os.utime("a.conllu", (0, 0))
    assert "skipping 1" in cli("realize", "a.conllu", "-o", "out/").err
    rewrite_unseen("a.conllu", "otter", "tiger")
    assert cli("realize", "a.conllu", "-o", "out/").code == 0
    assert Path("out/a.txt").read_text().startswith("The tigers carried pebbles.")


def test_a_project_that_was_moved_still_owns_its_outputs(cli):
    cli("realize", "a.conllu", "-o", "out/")
    shutil.copytree("out", "moved/out")
    rewrite_unseen(shutil.copy("a.conllu", "moved"), "otter", "tiger")
    assert cli("realize", "moved/a.conllu", "-o", "moved/out/").code == 0


@pytest.mark.parametrize("text", ["My own notes.\n", ""])
def test_a_file_of_the_users_is_kept_and_costs_no_other(cli, text):
    shutil.copy("a.conllu", "c.conllu")
    Path("a.txt").write_text(text)
    code, _, err = cli("realize", "a.conllu", "c.conllu", "-o", "./")
    assert code == 1 and "a.txt exists, and treesay has no record" in err
    assert Path("a.txt").read_text() == text and "otters" in Path("c.txt").read_text()


@pytest.mark.parametrize(
    "change",
    [
        lambda: rewrite_unseen("out/a.txt", "otter", "tiger"),
        lambda: Path("out/.treesay/a.txt.json").write_text("[1"),
        lambda: shutil.rmtree("out/.treesay"),
    ],
)
@pytest.mark.parametrize("options", [[], ["--format=tokens"], ["--strict"]])
def test_so_is_an_output_that_was_edited_or_has_no_receipt(cli, change, options):
    cli("realize", "a.conllu", "-o", "out/")
    change()
    before = Path("out/a.txt").read_text()
    code, _, err = cli("realize", "a.conllu", "-o", "out/", *options)
    assert code == 1 and "left as it is" in err and Path("out/a.txt").read_text() == before


def test_a_link_in_an_outputs_place_is_not_followed(cli):
    Path("out").mkdir()
    Path("out/a.txt").symlink_to("../nowhere")
    assert cli("realize", "a.conllu", "-o", "out/").code == 1 and not Path("nowhere").exists()


def test_a_file_that_appears_during_the_run_is_kept(cli, monkeypatch):
    monkeypatch.setattr(folders, "stop_if_unwanted", lambda: Path("out/a.txt").write_text("Mine."))
    assert cli("realize", "a.conllu", "-o", "out/").code == 1
    assert written() == ["a.txt"] and Path("out/a.txt").read_text() == "Mine."


def test_a_run_killed_between_receipt_and_output_is_taken_up_again(cli):
    cli("realize", "a.conllu", "-o", "out/")
    old = Path("out/a.txt").read_text()
    cli("realize", "a.conllu", "-o", "out/", "--format=tokens")
    new = Path("out/a.txt").read_text()
    Path("out/a.txt").write_text(old)
    assert cli("realize", "a.conllu", "-o", "out/", "--format=tokens").code == 0
    assert Path("out/a.txt").read_text() == new != old


def test_inputs_are_safe_and_must_be_files(cli):
    code, _, err = cli("realize", "a.conllu", "-o", "./", "--format=conllu")
    assert code == 2 and "also an input" in err
    assert "<stdin> is a stream" in cli("realize", "-o", "out/").err
    assert "cannot make this folder" in cli("realize", "a.conllu", "-o", "forms/").err


def test_a_bad_file_costs_no_other(cli):
    Path("prose").write_text("Plain text.\n\n" * 25)
    Path("cut.gz").write_bytes(gzip.compress(Path("a.conllu").read_bytes())[:-9])
    code, _, err = cli("realize", "prose", "cut.gz", "a.conllu", "-o", "out/")
    assert code == 1 and written() == ["a.txt"]
    assert "cut short" in err and "nothing was written" in err and "2 of 3 files failed" in err


def test_strict_stops_at_the_first_fault(cli):
    code, _, err = cli("realize", "b.conllu", "a.conllu", "-o", "out/", "--strict")
    assert code == 1 and "b.conllu:" in err and written() == []


def test_the_drafts_of_killed_workers_are_removed(cli):
    Path("out").mkdir()
    for name in (".a.txt.0badcafe.part", ".z.txt.0badcafe.part"):
        Path("out", name).touch()
    cli("realize", "a.conllu", "-o", "out/")
    assert written() == [".z.txt.0badcafe.part", "a.txt"]


def test_stopping_does_not_wait_for_a_long_file(toy_treebank):
    Path("endless.gz").write_bytes(gzip.compress(toy_treebank.read_bytes()) * 5000)
    command = [sys.executable, "-m", "treesay", "realize", "endless.gz", "-o", "out/", "--jobs=2"]
    with subprocess.Popen(command) as process:
        try:
            until(lambda: any(Path("out").glob(".endless*")))
            process.terminate()
            assert process.wait(60) == 128 + signal.SIGTERM and written() == []
        finally:
            process.kill()
