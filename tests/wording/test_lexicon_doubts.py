"""A lexicon line that can have no effect is named."""

import pytest
from helpers import table

import treesay


def plural(lemma, upos="NOUN"):
    return table(f"{lemma} {upos} Number=Plur 0 root")


@pytest.fixture
def realize(cli, tmp_path):
    def run(lines, trees, *flags):
        (tmp_path / "forms.tsv").write_text("# mine\n" + lines.replace(" ", "\t"))
        return cli("realize", "--lexicon", tmp_path / "forms.tsv", *flags, stdin=trees)

    return run


@pytest.mark.parametrize(
    ("line", "lemma", "advice"),
    [
        ("Ox oxes Number=Plur", "ox", "capitals"),
        ("ox oxes Number=Plural", "net", "write Number=Plur."),
        ("children child Number=Plur", "net", "lemma first"),
        ("oxen ox Number=Plur", "net", "lemma first"),
        ("wugzen wug Number=Plur", "wug", "lemma first"),
        ("www.example.org there", "net", "address"),
    ],
)
def test_it_is_a_warning_and_under_strict_an_error(realize, line, lemma, advice):
    code, out, err = realize(line, plural(lemma))
    assert code == 0 and out.strip() and "forms.tsv:2: " in err and advice in err
    code, out, err = realize(line, plural(lemma), "--strict")
    assert (code, out) == (1, "") and "forms.tsv:2: " in err.partition("error: ")[2]


def test_good_lines_pass_whether_they_are_used_or_not(realize):
    lines = [
        "Mouse Mouses PROPN|Number=Plur",
        "Ox Oxes Number=Plur",
        "ox oxes Number=Plur",
        "datum data Number=Plur",
        "teh the",
        "wug wugzen Number=Plur",
    ]
    trees = "".join(map(plural, ["mouse", "ox", "data"])) + plural("Mouse", "PROPN")
    code, out, err = realize("\n".join(lines), trees, "--strict")
    assert (code, out.lower().split(), err) == (0, ["mice", "oxes", "data", "mouses"], "")


def test_many_such_lines_are_counted(realize):
    err = realize("\n".join(f"a{n} b Number=Plural" for n in range(50)), plural("net")).err
    assert err.count("\n") == 21 and "forms.tsv:22: from here on, 30 more lines" in err


def test_the_library_warns_on_loading(tiny_model, tmp_path):
    (tmp_path / "forms.tsv").write_text("ox\toxes\tNumber=Plural\n")
    with pytest.warns(treesay.TreeWarning, match="forms.tsv:1: "):
        realizer = treesay.load(tiny_model, lexicon=tmp_path / "forms.tsv")
    with pytest.raises(treesay.TreeWarning, match="Number=Plural"):
        realizer.realize(treesay.phrase("otter"), strict=True)
