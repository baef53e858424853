import gzip
import io
import lzma
import unicodedata
from itertools import islice
from random import Random
from types import SimpleNamespace

import conllu
import pytest
from fuzzing import try_trees

import treesay
from treesay import Tree, TreeError, TreesayError, TreeWarning
from treesay.files import read_lines
from treesay.formats.reader import read_trees
from treesay.trees.skeleton import skeleton_of

ROWS = [
    "1 The the DET DT Definite=Def|PronType=Art 2 det _ _",
    "2 cafés café NOUN NNS Number=Plur 3 nsubj _ _",
    "3 closed close VERB VBD Mood=Ind|Tense=Past|VerbForm=Fin 0 root _ SpaceAfter=No",
    "4 . . PUNCT . _ 3 punct _ _",
]
ONE = "# sent_id = a\n# text = The cafés closed.\n" + "\n".join(ROWS).replace(" ", "\t") + "\n"
CLEAN = f"{ONE}\n{ONE}\n"


def read(data, **options):
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return list(read_trees(stream, **options))


def content(trees):
    return [(t.sent_id, t.tokens(), skeleton_of(t).nodes, t.warnings) for t in trees]


def table(*rows):
    return "\n".join(rows).replace(" ", "\t") + "\n"


def each_row(change, header=""):
    lines = CLEAN.split("\n")
    return header + "\n".join(change(s.split("\t")) if "\t" in s else s for s in lines)


def recased(change):
    return each_row(lambda c: "\t".join([*c[:3], *map(change, c[3:8]), *c[8:]]))


SAME = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": "\ufeff" + CLEAN,
    "BOM after cat": f"\ufeff{ONE}\n\ufeff{ONE}\n",
    "cat without blank lines": f"\ufeff{ONE}\ufeff{ONE}",
    "no final newline": CLEAN.rstrip(),
    "more blank lines": f"\n\n{ONE} \n\t\n\xa0\n{ONE}\n\n\n",
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "NFD": unicodedata.normalize("NFD", CLEAN),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzip in two members": gzip.compress(f"{ONE}\n".encode()) * 2,
    "xz of UTF-16": lzma.compress(CLEAN.encode("utf-16")),
    "comments between rows": CLEAN.replace("\n3\t", "\n#a remark\twith\ttabs\n  # more\n3\t"),
    "comments alone": f"# a licence\n\n{CLEAN}# the end\n",
    "terse comments": CLEAN.replace("# sent_id = ", "#sent_id="),
    "lower case": recased(str.lower),
    "upper case": recased(str.upper),
    "padded cells": each_row(lambda cells: "\t".join(f" {cell}\xa0" for cell in cells)),
    "trailing tabs": CLEAN.replace("\n", "\t\t\n"),
    "indented": each_row(lambda cells: "    " + "\t".join(cells)),
    "single spaces": each_row(" ".join),
    "aligned with spaces": each_row(lambda cells: "".join(f"{cell:<40}" for cell in cells)),
    "aligned with tabs": each_row("\t\t".join),
    "empty for underscore": each_row(lambda cells: "\t".join(c.strip("_") for c in cells)),
    "quoted cells": each_row(lambda cells: "\t".join(f'"{cell}"' for cell in cells)),
    "floats": each_row(lambda c: "\t".join([c[0] + ".0", *c[1:6], c[6] + ".0", *c[7:]])),
    "header row": "id\tform\tlemma\tupos\txpos\tfeats\thead\tdeprel\tdeps\tmisc\n" + CLEAN,
    "features reordered": CLEAN.replace(
        "Definite=Def|PronType=Art", "PronType=Art | Definite=Def|"
    ),
    "Plus, reversed": each_row(
        lambda cells: "\t".join(cells[7::-1]),
        "# global.columns = DEPREL HEAD FEATS XPOS UPOS LEMMA FORM ID\n",
    ),
    "Plus, no ID": each_row(
        lambda cells: "\t".join(cells[1:8]),
        "# global.columns = FORM LEMMA UPOS XPOS FEATS HEAD DEPREL\n",
    ),
    "rows sorted otherwise": ("# sent_id = a\n" + table(*ROWS[::-1]) + "\n") * 2,
}


@pytest.mark.parametrize("variant", SAME)
def test_a_file_as_people_save_it_reads_as_the_clean_one(variant):
    assert content(read(SAME[variant])) == content(read(CLEAN))


def test_the_clean_file():
    first, second = treesay.parse(CLEAN)
    word = first.words[1]
    assert (word.form, word.lemma, word.upos, word.xpos) == ("cafés", "café", "NOUN", "NNS")
    assert (word.feats, word.relation, word.head) == ({"Number": "Plur"}, "nsubj", first.root)
    assert (first.sent_id, first.line, word.line, second.line) == ("a", 1, 4, 8)


def test_words_do_not_share_their_features():
    first, second = treesay.parse(CLEAN)
    first.words[1].feats["Number"] = "Sing"
    assert second.words[1].feats == {"Number": "Plur"}


# What is replaced in the middle one of three trees, by what, and the error's line and cause.
FAULTS = {
    "self-head": ("\t3\tnsubj", "\t2\tnsubj", 11, "its own head"),
    "no root": ("\t0\troot", "\t2\troot", 11, "cycle"),
    "negative head": ("\t3\tnsubj", "\t-1\tnsubj", 11, "out of range"),
    "head is a range": ("\t3\tnsubj", "\t3-4\tnsubj", 11, "out of range"),
    "huge head": ("\t3\tnsubj", f"\t{'9' * 5000}\tnsubj", 11, "out of range"),
    "repeated ID": ("\n4\t", "\n3\t", 13, "repeated"),
    "ID 0": ("\n1\t", "\n0\t", 10, "no word number"),
    "superscript ID": ("\n2\t", "\n²\t", 11, "no word number"),
    "range made a date": ("\n2\t", "\n03-Apr\tdu" + "\t_" * 8 + "\n2\t", 11, "spreadsheet"),
    "short row": ("\tnsubj\t_\t_", "\tnsubj", 11, "8 columns"),
    "commas": (ROWS[1].replace(" ", "\t"), ROWS[1].replace(" ", ","), 11, "not commas"),
    "space-typed word with a space": ("2\tcafés\tcafé\t", "2 sea cafés sea café ", 11, "columns"),
    "two newlines as a token": ("cafés\tcafé", "\n\n\t\n\n", 11, "2 columns"),
    "newline in the text": ("cafés closed.", "cafés\n\nclosed.", 11, "1 column"),
    "feature without a value": ("Number=Plur", "Plur", 11, "Name=Value"),
    "features joined by ;": ("Number=Plur", "Number=Plur;Case=Nom", 11, "Name=Value"),
    "feature twice": ("Number=Plur", "Number=Plur|Number=Sing", 11, "twice"),
    "hint of nought": ("Number=Plur", "lin=0", 11, "no rank"),
    "hint in words": ("Number=Plur", "lin=left", 11, "no rank"),
    "NUL": ("cafés\t", "caf\0\t", 11, "NUL"),
    "long line": ("cafés\t", "é" * 1_000_001 + "\t", 11, "limit of 1,000,000"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_located_and_spoils_one_tree(fault):
    old, new, line, cause = FAULTS[fault]
    before, error, after = read(f"{ONE}\n{ONE.replace(old, new)}\n{ONE}")
    assert content([before, after]) == content(read(CLEAN))
    assert (error.line, error.sent_id) == (line, "a")
    assert cause in str(error) and error.fix and len(str(error)) < 300


def test_hints_that_contradict_each_other_are_an_error():
    (error,) = read(ONE.replace("Number=Plur", "lin=+1").replace(".\t_\t3", ".\tlin=1\t3"))
    assert "contradict" in error.cause and "'café' and '.'" in error.cause


def test_a_bad_tree_raises_unless_it_is_asked_for(cases):
    trees = treesay.read(cases / "cycle.conllu")
    assert isinstance(next(trees), Tree)
    with pytest.raises(TreeError, match="cycle"):
        next(trees)
    kinds = [type(tree) for tree in treesay.read(cases / "cycle.conllu", errors="yield")]
    assert kinds == [Tree, TreeError, Tree]


def test_each_kind_of_flaw_warns_once(cases):
    with pytest.warns(TreeWarning) as caught:
        trees = list(treesay.read(cases / "lemma-missing.conllu"))
    assert [warning.message.kind for warning in caught] == ["missing lemma"]
    assert [len(tree.warnings) for tree in trees] == [1, 1, 1]
    with pytest.raises(TreeError, match="no lemma"):
        list(treesay.read(cases / "lemma-missing.conllu", strict=True))


@pytest.mark.parametrize("cells", [" \t \tSPACE", "\xa0\t_\tPUNCT", "\t\tX"])
def test_a_whitespace_token_is_dropped_and_its_dependents_are_kept(cells):
    (tree,) = read(ONE.replace("cafés\tcafé\tNOUN", cells))
    assert tree.tokens() == ["The", "closed", "."]
    assert tree.words[0].head is tree.root
    assert [warning.kind for warning in tree.warnings] == ["whitespace token"]


@pytest.mark.parametrize(
    ("cell", "word"), [('""""', '"'), ('"', '"'), ('"Bo"', '"Bo"'), ('","', ",")]
)
def test_a_spreadsheets_quotes_go_and_a_words_own_stay(cell, word):
    (tree,) = read(ONE.replace("cafés\tcafé", f"{cell}\t{cell}"))
    assert tree.words[1].lemma == word


@pytest.mark.parametrize(
    ("cell", "text", "word"),
    [
        ('"a,b"', None, '"a,b"'),
        ('"a,b"', 'The "a,b" closed.', '"a,b"'),
        ('"a,b"', "The a,b closed.", "a,b"),
        ('"1,000"', None, "1,000"),
        ('"1,000"', 'The "1,000" closed.', '"1,000"'),
    ],
)
def test_quotes_around_a_comma_are_the_words_if_the_text_has_them(cell, text, word):
    rows = table(f'1 {cell} {cell} X _ "Case=Acc,Nom" 0 root _ _')
    (tree,) = read(f"# text = {text}\n{rows}" if text else rows)
    assert (tree.root.lemma, tree.root.feats) == (word, {"Case": "Acc,Nom"})


NAME = table("1 Ada Ada PROPN _ _ 0 root _ _", "2 Byron Byron PROPN _ _ 1 flat _ _")


@pytest.mark.parametrize(
    ("text", "options", "hint"),
    [
        (NAME, {}, 1),
        (NAME, {"hints": False}, 0),
        (NAME.replace("_\t1", "lin=-1\t1"), {}, -1),
        (NAME.replace("_\t1", "lin=-1\t1"), {"hints": False}, -1),
        (NAME.replace("1\tAda", "1\t_").replace("2\tByron", "2\t_"), {}, 0),
        (NAME, {"input": "sr"}, 0),
    ],
)
def test_hints_are_derived_only_from_ud_with_forms_and_no_lin(text, options, hint):
    assert read(text, **options)[0].words[1].hint == hint


def column_two(*words):
    """One sentence with nothing in column 3, from `word UPOS head relation`."""
    cells = [word.split() for word in words]
    return table(*(f"{n} {w} _ {u} _ _ {h} {r} _ _" for n, (w, u, h, r) in enumerate(cells, 1)))


CROSSING = column_two("the DET 3 det", "sleep VERB 0 root", "eel NOUN 2 nsubj")
WRITTEN = column_two("The DET 2 det", "eels NOUN 3 nsubj", "slept VERB 0 root")
UNCLEAR = column_two("eels NOUN 2 nsubj", "slept VERB 0 root")


@pytest.mark.parametrize(
    ("text", "layout", "warnings"),
    [
        (CROSSING, "sr", []),
        (column_two("sleep VERB 0 root", ". PUNCT 1 punct", "eel NOUN 1 nsubj"), "sr", []),
        (WRITTEN, "ud", ["missing lemma"]),
        ("# text = eels slept\n" + UNCLEAR, "ud", ["missing lemma"]),
        (UNCLEAR, "sr", ["ambiguous layout"]),
        (UNCLEAR + "\n" + UNCLEAR.replace("NOUN\t_\t_", "NOUN\t_\tlin=-1"), "sr", []),
    ],
)
def test_the_layout_is_told_from_the_file(text, layout, warnings):
    tree = read(text)[0]
    assert (tree.layout, [warning.kind for warning in tree.warnings]) == (layout, warnings)


def test_an_ambiguous_layout_names_the_flag_that_settles_it():
    assert "--input" in read(UNCLEAR)[0].warnings[0].fix
    assert read(UNCLEAR, input="sr")[0].warnings == []
    assert read(UNCLEAR, input="ud")[0].words[0].form == "eels"


def test_a_tree_without_a_telling_relation_has_its_files_track(cases):
    lone = table("1 thanks _ NOUN _ _ 0 ROOT _ _") + "\n"
    deep = (cases / "sr-deep.conllu").read_text()
    assert [tree.track for tree in read(lone + deep + lone)] == ["deep"] * 3
    assert [tree.track for tree in read(lone + ONE)] == ["shallow"] * 2
    assert read(lone, track="deep")[0].track == "deep"


class Endless(io.RawIOBase):
    def __init__(self, piece):
        self.piece, self.given = piece * (1 + 4096 // len(piece)), 0

    def read(self, size):
        start = self.given % len(self.piece)
        data = self.piece[start : start + size]
        self.given += len(data)
        return data


def test_input_is_streamed():
    stream = Endless(CLEAN.encode())
    assert len(list(islice(treesay.read(stream), 3))) == 3
    assert stream.given < 20_000


@pytest.mark.parametrize("piece", [b"a", b"\0", b"\n", b"# remark\n", table(ROWS[0]).encode()])
def test_endless_input_is_refused(piece):
    stream = Endless(piece)
    with pytest.raises(TreesayError, match=r"limit|NUL"):
        list(read_trees(stream))
    assert stream.given < 20_000_000


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: lzma.compress(data, preset=0)])
def test_a_file_that_unpacks_hugely_is_refused(pack):
    with pytest.raises(TreesayError, match="unpacks to more than 200 times"):
        read(pack((b"#" * 900_000 + b"\n") * 15))


def test_a_packed_file_that_comes_a_byte_at_a_time():
    packed = io.BytesIO(lzma.compress(CLEAN.encode("utf-16")))
    pipe = SimpleNamespace(read=lambda size: packed.read(min(size, 1)))
    assert content(read_trees(pipe)) == content(read(CLEAN))


def test_the_callers_stream_stays_open_and_text_is_not_taken_for_a_program():
    stream = io.BytesIO(b"MZ is a make.\nBM too.\n")
    assert list(read_lines(stream)) == ["MZ is a make.", "BM too."] and not stream.closed


@pytest.mark.parametrize(("words", "accepted"), [(5000, True), (5001, False), (16_000, False)])
def test_the_limit_on_words(words, accepted):
    chain = table(*(f"{n + 1} a a X _ _ {n} dep _ _" for n in range(words)))
    first, second = read(f"{chain}\n{ONE}")
    assert len(first) == words if accepted else "5,000" in first.cause
    assert len(second) == 4


def test_the_trees_before_a_cut_in_a_packed_file_still_come():
    trees = treesay.read(io.BytesIO(gzip.compress(CLEAN.encode() * 100, 0)[:-5000]))
    assert len(list(islice(trees, 100))) == 100
    with pytest.raises(TreesayError, match="cut short"):
        list(trees)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "spreadsheet"),
        (b"{\\rtf1 rest", "rich text"),
        (CLEAN.encode("utf-16-le"), "UTF-16 without a BOM"),
        (CLEAN.encode("utf-16")[:-1], "cannot be decoded"),
    ],
)
def test_a_file_of_another_kind_is_named(data, cause):
    with pytest.raises(TreesayError, match=cause):
        read(data)


def test_damaged_files_raise_only_our_errors(cases):
    random = Random(0)
    samples = [path.read_bytes()[:1500] for path in sorted(cases.glob("*.conllu"))]
    pieces = [b"", b"\t", b"\n", b"\n\n", b"_", b"0", b"2", b"-", b"|", b"=", b'"', b" ", b"\xff"]
    for _ in range(1500):
        data = bytearray(random.choice(samples))
        for _ in range(random.randint(1, 4)):
            place = random.randint(0, len(data))
            data[place : place + random.choice([0, 1, 1, 8])] = random.choice(pieces)
        try_trees(bytes(data))


@pytest.mark.parametrize("name", ["ud-2.3/fr_partut-ud-test", "ud-2.3/en_partut-ud-test"])
def test_real_treebanks_read_as_the_conllu_library_reads_them(data, name):
    path = data / f"{name}.conllu.gz"
    theirs = conllu.parse(gzip.decompress(path.read_bytes()).decode())
    for tree, sentence in zip(treesay.read(path), theirs, strict=True):
        ids = {word: id for id, word in enumerate(tree, start=1)}
        assert [(w.form, w.lemma, w.feats, ids.get(w.head, 0), w.relation) for w in tree] == [
            (t["form"], t["lemma"], t["feats"] or {}, t["head"], t["deprel"])
            for t in sentence
            if isinstance(t["id"], int)
        ]


def test_the_layout_and_track_of_every_real_file_are_recognised(data):
    paths = sorted(data.glob("*/**/*.conllu.gz"))
    assert len(paths) > 100
    for path in paths:
        layout = "ud" if path.parent.name.startswith("ud-") else "sr"
        track = "deep" if "DEEP" in path.name else "shallow"
        found = {(tree.layout, tree.track) for tree in islice(read_trees(path), 10)}
        assert found == {(layout, track)}, path
