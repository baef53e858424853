"""POST /change: the word changes, and the rest of the text stays as it was typed."""

import gzip

import pytest
from fastapi.testclient import TestClient

import treesay
from treesay.server.app import create_app
from treesay.server.service import Service

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"


def tabbed(text):
    lines = text.strip().split("\n")
    return "".join((n if n.startswith("#") else "\t".join(n.split())) + "\n" for n in lines)


GAPPED = tabbed(f"""
# text = An otter dives, seals too
# text_fr = Une loutre plonge, les phoques aussi
1 An a DET DT Definite=Ind|PronType=Art 2 det 2:det _
2 otter otter NOUN NN Number=Sing 3 nsubj 3:nsubj Entity=(1)
3 dives dive VERB VBZ {FINITE} 0 root 0:root SpaceAfter=No
4 , , PUNCT , _ 5 punct 5.1:punct _
5 seals seal NOUN NNS Number=Plur 3 conj 5.1:nsubj _
5.1 dive dive VERB VBP _ _ _ 3:conj CopyOf=3
6 too too ADV RB _ 5 advmod 5.1:advmod _
""")
OTHER = "# note = typed with spaces\r\n1 Rain rain NOUN _ number=sing 0 root _ _\r\n\r\n"


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(Service({"en": None}))) as client:
        yield client


@pytest.fixture
def change(client):
    return lambda text, line, **rest: client.post(
        "/change", json={"conllu": text, "line": line, **rest}
    ).json()


def test_a_new_lemma_changes_its_row_the_article_and_the_text(change):
    answer = change(OTHER + GAPPED + "\nno tree", 7, change={"lemma": "whale"})
    expected = GAPPED.replace("otter", "whale").replace("An", "A")
    assert answer == {"conllu": OTHER + expected + "\nno tree", "line": 7, "warnings": []}


def test_when_a_word_goes_all_ids_follow(change):
    answer = change(GAPPED, 4, change={"plural": True})
    assert answer["line"] == 3
    assert answer["conllu"] == tabbed(f"""
# text = Otters dive, seals too
# text_fr = Une loutre plonge, les phoques aussi
1 Otters otter NOUN _ Number=Plur 2 nsubj 2:nsubj Entity=(1)
2 dive dive VERB _ {FINITE.replace("Sing", "Plur")} 0 root 0:root SpaceAfter=No
3 , , PUNCT , _ 4 punct 4.1:punct _
4 seals seal NOUN NNS Number=Plur 2 conj 4.1:nsubj _
4.1 dive dive VERB VBP _ _ _ 2:conj CopyOf=3
5 too too ADV RB _ 4 advmod 4.1:advmod _
""")


def test_a_hint_is_written_with_those_that_the_order_gave(change):
    answer = change(GAPPED, 4, hint=1)
    assert answer["conllu"] == GAPPED.replace("NN\t", "NN\tlin=+1|").replace(",\t_", ",\tlin=-1")


def test_a_hint_that_the_order_would_bring_back_is_a_warning(change):
    assert [warning["kind"] for warning in change(GAPPED, 6, hint=0)["warnings"]] == [
        "derived hints"
    ]


def test_an_xpos_that_new_features_outdate_is_a_warning(change):
    (warning,) = change(GAPPED, 5, feats="Tense=Past")["warnings"]
    assert "'VBZ'" in warning["cause"]


@pytest.mark.parametrize(
    "name",
    [
        *("bom-crlf", "empty-nodes", "extra-columns", "multi-root", "mwt-en", "spaces-for-tabs"),
        *("spacy-labels", "sr-deep", "sr-shallow", "sr-shallow-train", "whitespace-token"),
    ],
)
def test_an_awkward_text_says_what_the_library_says_after_the_change(change, cases, english, name):
    text = (cases / f"{name}.conllu").read_bytes().decode()
    assert_changed_alike(change, english(), text, negated=True, question=True)


def test_real_trees_say_what_the_library_says_after_the_change(change, data, english):
    trees = gzip.decompress((data / "ud-other/en_ewt-2.16-dev.conllu.gz").read_bytes())
    changed = [
        assert_changed_alike(change, english(), text, True, tense="future", negated=True)
        for text in trees.decode().split("\n\n")[:2000:50]
        if treesay.parse(text)[0].root.upos == "VERB"
    ]
    assert sum(changed) > len(changed) / 2


def assert_changed_alike(change, realizer, text, may_be_refused=False, **what):
    tree, *others = treesay.parse(text)
    lemma, answer = tree.root.lemma, change(text, tree.root.line, change=what)
    if "detail" in answer and may_be_refused:
        with pytest.raises(treesay.TreeError) as refusal:
            tree.change(tree.root, language="en", **what)
        assert refusal.value.cause in answer["detail"]
        return False
    new, *new_others = treesay.parse(answer["conllu"])
    tree.change(tree.root, language="en", **what)
    kept = {"keep_order": tree.ordered, "keep_forms": tree.ordered}
    assert realizer.realize(new, **kept).text == realizer.realize(tree, **kept).text
    # The word need not stay the root: the future of "can go" hangs on "able".
    assert [word.lemma for word in new if word.line == answer["line"]] == [lemma]
    assert len(new_others) == len(others)
    return True


@pytest.mark.parametrize(
    ("line", "edit", "cause"),
    [
        (1, {"change": {"plural": True}}, "no word on line 1"),
        (4, {"change": {"plurals": True}}, "no change plurals"),
        (4, {"change": {"tense": "past"}}, ":4: 'otter' is no verb"),
        (4, {"change": {"lemma": "a\nb"}}, "change.lemma"),
        (4, {"feats": "Plural"}, ":4: the feature 'Plural' is not of the form"),
        (4, {"feats": "lin=+1"}, "lin is no feature"),
        (5, {"hint": 1}, "the root has no head"),
    ],
)
def test_what_cannot_be_done_is_refused(change, line, edit, cause):
    assert cause in change(GAPPED, line, **edit)["detail"]


def test_named_columns_are_refused_and_not_garbled(change, cases):
    text = (cases / "conllu-plus.conllu").read_text(encoding="utf-8")
    line = treesay.parse(text)[0].root.line
    assert "names its own columns" in change(text, line, change={"lemma": "go"})["detail"]
