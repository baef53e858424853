"""Every file in tests/cases, through `treesay realize` with the bundled model."""

from pathlib import Path

import pytest

import treesay

pytestmark = pytest.mark.usefixtures("loaded_once")

OTTERS, FERRY, TRAM = "The otters carried pebbles.", "The ferry arrived.", "The tram arrived."

SILENT = {
    "plain": [OTTERS, FERRY],
    "bom-crlf": [OTTERS, FERRY],
    "blank-lines": [OTTERS, FERRY, TRAM],
    "utf16": [OTTERS],
    "hash-word": ["# marks #harbour"],
    "stanza-misc": [OTTERS],
    "conllu-plus": [OTTERS, FERRY],
    "mwt-en": ["Gulls cannot dive."],
    "empty-nodes": ["Otters ate crabs and gulls mussels.", "Calm seas."],
    "form-missing": [OTTERS],
    "no-xpos": [OTTERS],
    "no-feats": [OTTERS],
    "sr-shallow": [OTTERS],
    "sr-shallow-train": [OTTERS],
    "spaces-for-tabs": [FERRY, OTTERS, TRAM],
    "nfd": ["The soufflés arrived."] * 2,
    "empty-file": [],
    "comments-only": [],
    "one-word": ["Ahoy"],
}
# The kind of warning, the trees that have it, and the line of the first.
WARNED = {
    "lemma-missing": ("missing lemma", 3, 2, [OTTERS] * 3),
    "no-upos": ("missing UPOS", 1, 2, [OTTERS]),
    "multi-root": ("several roots", 1, 12, [FERRY, OTTERS, TRAM]),
    "extra-columns": ("extra columns", 1, 2, [OTTERS]),
    "whitespace-token": ("whitespace token", 1, 3, ["Gulls circled"]),
    "mwt-bad-range": ("broken range", 3, 4, None),
    "spacy-labels": ("missing lemma", 1, 10, ["The otters slept on rocks.", "She mended nets."]),
    "mwt-fr": ("other language", 1, 3, None),
    "no-spaces-zh": ("other language", 1, 3, None),
}
REFUSED = {
    "cycle": (8, "cycle", [FERRY, "", TRAM]),
    "head-out-of-range": (11, "out of range", [FERRY, "", TRAM]),
    "newline-token": (9, "2 columns", [FERRY, "", TRAM]),
    "not-utf8": (1, "not UTF-8", [""]),
    "unparsed": (2, "no HEAD", [""]),
    "stanza-dummy-heads": (3, "no DEPREL", [""]),
    "no-text-treebank": (1, "blanked out", [""]),
}
FOLDER = Path(__file__).parents[1] / "cases"
REALISED = sorted({path.stem for path in FOLDER.glob("*.conllu")} - {*REFUSED, "sr-deep"})


def path_of(name):
    return FOLDER / f"{name}.conllu"


def lines(text):
    return text.split("\n")[:-1]


@pytest.mark.parametrize("name", SILENT)
def test_a_harmless_oddity_gives_the_clean_result_silently(cli, name):
    code, out, err = cli("realize", path_of(name), "--strict")
    assert (code, lines(out)) == (0, SILENT[name])
    assert "warning" not in err


@pytest.mark.parametrize("name", WARNED)
def test_a_flaw_gives_one_counted_warning(cli, name):
    kind, trees, line, sentences = WARNED[name]
    code, out, err = cli("realize", path_of(name))
    assert code == 0
    assert sentences is None or lines(out) == sentences
    (warning,) = [message for message in lines(err) if message.startswith(f"warning: {kind} ")]
    assert f" in {trees} tree" in warning
    assert f"{name}.conllu:{line}: " in warning


@pytest.mark.parametrize("name", WARNED)
def test_a_flaw_is_an_error_under_strict(cli, name):
    code, _, err = cli("realize", path_of(name), "--strict")
    assert code == 1
    assert f"error: {path_of(name)}:" in err


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_tree_is_located_and_costs_only_its_own_line(cli, name):
    line, cause, sentences = REFUSED[name]
    code, out, err = cli("realize", path_of(name))
    assert (code, lines(out)) == (1, sentences)
    error, count = lines(err)[-2:]
    assert error.startswith(f"error: {path_of(name)}:{line}: ")
    assert cause in error and "Fix: " in error
    assert count.startswith(f"error: 1 of {len(sentences)} tree")


@pytest.mark.parametrize("name", REFUSED)
def test_the_api_and_convert_refuse_the_same_trees(cli, name):
    line, cause, _ = REFUSED[name]
    with pytest.raises(treesay.TreeError, match=cause) as raised:
        list(treesay.read(path_of(name)))
    assert raised.value.line == line
    code, _, err = cli("convert", path_of(name), "--to", "shallow")
    assert code == 1 and str(raised.value) in err


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize("name", REALISED)
def test_every_word_is_spoken_once(english, name):
    for tree in treesay.read(path_of(name)):
        sentence = english().realize(tree)
        assert sorted(word.source for word in sentence.words) == list(range(len(tree)))
        assert all(word.form for word in sentence.words)


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("literal-underscore", ["_", "tide_table"]),
        ("space-in-form", ["48 500", "pilot  boat"]),
        ("spacy-labels", ["rocks", "She"]),
    ],
)
def test_odd_words_are_kept_as_they_are(cli, name, forms):
    sentences = lines(cli("realize", path_of(name)).out)
    assert all(form in sentence for form, sentence in zip(forms, sentences, strict=True))


def test_a_separator_inside_a_word_ends_no_line(cli):
    expected = [t.comments[0][9:] for t in treesay.read(path_of("unicode-separators"))]
    assert lines(cli("realize", path_of("unicode-separators")).out) == expected
    records = cli("realize", path_of("unicode-separators"), "--format", "jsonl").out
    assert len(records.splitlines()) == len(expected) == 7


def test_a_long_token_passes_unchanged(cli):
    (tree,) = treesay.read(path_of("long-token"))
    assert cli("realize", path_of("long-token")).out == f"The {tree.words[1].lemma} arrived.\n"


def test_a_wide_head_keeps_its_list_in_order(cli):
    words = cli("realize", path_of("wide-head"), "--format", "words").out.lower().split()
    assert words == [f"buoy{number}" for number in range(1, 202)]


def test_without_tags_a_word_takes_its_base_or_commonest_form(cli):
    the, otter, carry, pebble, _ = cli(
        "realize", path_of("no-xpos-no-feats"), "--format", "words"
    ).out.split()
    assert (the, otter, pebble.rstrip("s")) == ("The", "otter", "pebble")
    assert carry in ("carry", "carries", "carried")


@pytest.mark.parametrize(
    ("name", "tokens"),
    [("mwt-fr", "Il parle du phare ."), ("mwt-es", "Tráemelo ."), ("mwt-en", "Gulls can't dive .")],
)
def test_ranges_are_read_as_fused_tokens(cli, name, tokens):
    assert cli("convert", path_of(name), "--to", "references") == (0, tokens + "\n", "")


def test_a_broken_range_keeps_its_words(cli):
    out = cli("convert", path_of("mwt-bad-range"), "--to", "references").out
    assert lines(out) == ["Il parle de le phare ."] * 3
