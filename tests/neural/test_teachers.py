"""Distilling trained models into a new network."""

import pytest

import treesay
from treesay.modelfile import open_model

NOUNS = ["otter", "net", "boat", "reed", "heron", "weir"]
SMALL = {"epochs": 6, "width": 16}


def phrases(path, shares_after):
    """Nouns with an adjective, which stands after so many in ten."""
    trees = []
    for number in range(600):
        noun, after = NOUNS[number % len(NOUNS)], number // len(NOUNS) % 10 < shares_after
        rows = [f"{noun}\t{noun}\tNOUN\t_\t_\t0\troot"]
        rows.insert(after, f"a{number}\ta{number}\tADJ\t_\t_\t{2 - after}\tamod")
        trees.append("".join(f"{n}\t{row}\t_\t_\n" for n, row in enumerate(rows, 1)))
    path.write_text("\n".join(trees) + "\n", encoding="utf-8")
    return path


def first_word(model):
    tree = treesay.phrase("otter", "NOUN", amod=treesay.phrase("old", "ADJ"))
    return treesay.load(model).realize(tree).words[0].lemma


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The teacher always puts an adjective after its noun. The student's trees mostly do not."""
    folder = tmp_path_factory.mktemp("teachers")
    treesay.train(phrases(folder / "after", 10), folder / "teacher", **SMALL)
    trees = phrases(folder / "mixed", 4)
    treesay.train(trees, folder / "student", teacher=folder / "teacher", **SMALL)
    return folder


def test_a_student_takes_its_teachers_order_over_its_trees(folder, cli):
    treesay.train(folder / "mixed", folder / "alone", **SMALL)
    assert (first_word(folder / "alone"), first_word(folder / "student")) == ("old", "otter")
    assert "Distilled   from 1 model\n" in cli("info", folder / "student").out


def linked_nouns(path, shares_of):
    """Pairs of nouns, so many in ten linked by "of" and the others by "for"."""
    trees = []
    for number in range(300):
        link = "of" if number % 10 < shares_of else "for"
        rows = [f"n{number}\tn{number}\tNOUN\t_\t_\t0\troot", f"{link}\t{link}\tADP\t_\t_\t3\tcase"]
        rows.append("reed\treed\tNOUN\t_\t_\t1\tnmod")
        trees.append("".join(f"{n}\t{row}\t_\t_\n" for n, row in enumerate(rows, 1)))
    path.write_text("\n".join(trees) + "\n", encoding="utf-8")
    return path


def test_a_student_takes_its_teachers_function_words_over_its_trees(tmp_path, cli):
    """The teacher knows one link, and numbers its labels otherwise than the student does."""
    deep = {"deep": True, **SMALL}
    treesay.train(linked_nouns(tmp_path / "of", 10), tmp_path / "teacher", **deep)
    trees = linked_nouns(tmp_path / "mixed", 3)
    treesay.train(trees, tmp_path / "student", teacher=tmp_path / "teacher", **deep)
    cli("convert", trees, "--to", "deep", "-o", tmp_path / "deep")
    said = treesay.load(tmp_path / "student").realize_all(treesay.read(tmp_path / "deep"))
    assert {sentence.tokens[1] for sentence in said} == {"of"}


def test_a_student_is_kept_without_its_teacher_but_not_for_another(folder):
    def encoder(name):
        return open_model(folder / name).parts["neural"].raw("encoder")

    treesay.train(folder / "mixed", folder / "kept", reuse=folder / "student", **SMALL)
    assert encoder("kept") == encoder("student")
    assert treesay.load(folder / "kept").info == treesay.load(folder / "student").info
    teachers = {"teacher": [folder / "teacher", folder / "student"], "reuse": folder / "student"}
    with pytest.warns(treesay.TreeWarning, match="have changed: teachers"):
        treesay.train(folder / "mixed", folder / "other", **teachers, **SMALL)
    assert encoder("other") != encoder("student")


def test_a_model_that_cannot_teach_is_refused_before_any_work(
    cli, toy_treebank, toy_model, tmp_path
):
    train = ["train", toy_treebank, "-o", tmp_path / "model"]
    for flags, cause in [
        (["--teacher", toy_model], "has no neural engine"),
        (["--teacher=fr", "--language=English"], "the teacher's language is fr"),
        (["--teacher=en", "--engine=grammar"], "go with the neural engine"),
    ]:
        code, _, err = cli(*train, *flags)
        assert code and cause in err
    assert not list(tmp_path.iterdir())
