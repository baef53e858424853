"""spaCy's German annotation is read as UD, and a tree of any other scheme is refused."""

from itertools import islice
from random import Random

import pytest

import treesay
from treesay.evaluation.metrics import corpus_scores
from treesay.files import read_lines
from treesay.formats.spacy.conversion import spacy_labels
from treesay.formats.spacy.german.scheme import labels
from treesay.formats.writer import format_conllu
from treesay.trees.skeleton import skeleton_of
from treesay.trees.tree import written_text

CLASSES = {"NN": "NOUN", "NE": "PROPN", "VV": "VERB", "V": "AUX", "ADJA": "ADJ", "AD": "ADV"}
CLASSES |= {"AP": "ADP", "ART": "DET", "PTK": "PART", "P": "PRON", "KON": "CCONJ", "KO": "SCONJ"}
CLASSES |= {"CARD": "NUM", "$": "PUNCT"}
VERB_FORMS = {"FIN": "VerbForm=Fin", "INF": "VerbForm=Inf", "APP": "VerbForm=Part"}
VERB_FORMS |= {"VPP": "VerbForm=Part"}
LEMMAS = {"ist": "sein", "hat": "haben", "worden": "werden", "wird": "werden", "im": "in"}


def file_of(words):
    """CoNLL-U from words written as form/XPOS/label/head."""
    rows = []
    for id, word in enumerate(words.split(), start=1):
        form, xpos, label, head = word.split("/")
        upos = next(upos for tag, upos in CLASSES.items() if xpos.startswith(tag))
        lemma = "--" if upos == "PUNCT" else LEMMAS.get(form, form)
        feats = VERB_FORMS.get(xpos[-3:], "_")
        rows.append("\t".join([str(id), form, lemma, upos, xpos, feats, head, label, "_", "_\n"]))
    return "".join(rows)


def arcs_of(text):
    (tree,) = treesay.parse(text)
    return " ".join(f"{w.relation}/{tree.words.index(w.head) + 1 if w.head else 0}" for w in tree)


CONVERSIONS = {
    "a perfect, and a preposition with its article": (
        "er/PPER/sb/2 hat/VAFIN/ROOT/0 im/APPRART/mo/5 Heu/NN/nk/3 geruht/VVPP/oc/2 ./$./punct/2",
        "nsubj/6 aux/6 case/5 det/5 obl/6 root/0 punct/6",
    ),
    "a perfect passive": (
        "es/PPER/sb/2 ist/VAFIN/ROOT/0 von/APPR/sbp/5 uns/PPER/nk/3 gebaut/VVPP/oc/6 "
        "worden/VAPP/oc/2",
        "nsubj:pass/5 aux/5 case/4 obl:agent/5 root/0 aux:pass/5",
    ),
    "a copula, whose modifier is not the noun's": (
        "er/PPER/sb/2 ist/VAFIN/ROOT/0 seit/APPR/mo/2 Mai/NN/nk/3 Koch/NN/pd/2",
        "nsubj/5 cop/5 case/4 obl/5 root/0",
    ),
    "no copula": ("es/PPER/sb/2 wird/VAFIN/ROOT/0 kalt/ADJD/pd/2", "nsubj/2 root/0 xcomp/2"),
    "a list": (
        "Tee/NN/ROOT/0 ,/$,/punct/1 Milch/NN/cj/1 und/KON/cd/3 Brot/NN/cj/4",
        "root/0 punct/3 conj/1 cc/5 conj/1",
    ),
    "a noun phrase and a name": (
        "das/ART/nk/3 alte/ADJA/nk/3 Boot/NN/ROOT/0 von/APPR/pg/3 Mira/NE/pnc/6 Stein/NE/nk/4",
        "det/3 amod/3 root/0 case/5 nmod/3 flat/5",
    ),
    "an announced clause": (
        "es/PPER/sb/2 ist/VAFIN/ROOT/0 gut/ADJD/pd/2 ,/$,/punct/2 dass/KOUS/cp/7 sie/PPER/sb/7 "
        "kommt/VVFIN/re/1",
        "expl/3 cop/3 root/0 punct/7 mark/7 nsubj/7 csubj/3",
    ),
    "an infinitive": (
        "sie/PPER/sb/2 hofft/VVFIN/ROOT/0 zu/PTKZU/pm/4 gehen/VVINF/oc/2",
        "nsubj/2 root/0 mark/4 xcomp/2",
    ),
}


@pytest.mark.parametrize("name", CONVERSIONS)
def test_a_construction_gets_uds_heads_and_relations(name):
    words, arcs = CONVERSIONS[name]
    assert arcs_of(file_of(words)) == arcs
    (tree,) = treesay.parse(file_of(words))
    assert arcs_of(format_conllu(tree)) == arcs  # It is not converted twice.


def test_a_mark_gets_its_lemma_though_no_label_tells_the_scheme():
    (tree,) = treesay.parse(file_of("Hilfe/NN/ROOT/0 !/$./punct/1"))
    assert [word.lemma for word in tree] == ["Hilfe", "!"]


def test_any_parse_becomes_a_ud_tree_of_the_same_tokens():
    random = Random(0)
    words = ["ist/VAFIN", "worden/VAPP", "im/APPRART", "mit/APPR", "und/KON", "Netz/NN", "es/PPER"]
    words += ["gehen/VVINF", ",/$,", "„/$(", "“/$(", "3/CARD"]
    names = sorted(labels("own_labels")) + ["nk", "oc", "cj", "cd", "pd", "re", "punct"] * 6
    for _ in range(1000):
        ids = random.sample(range(1, size := random.randint(3, 14)), size - 1)
        arcs = {ids[0]: "ROOT/0", ids[1]: f"sb/{ids[0]}"}
        for n, id in enumerate(ids[2:], start=2):
            arcs[id] = f"{random.choice(names)}/{random.choice(ids[:n])}"
        rows = [f"{random.choice(words)}/{arcs[id]}" for id in sorted(ids)]
        (tree,) = treesay.parse(file_of(" ".join(rows)))
        assert len(skeleton_of(tree)) == len(tree.words)
        assert tree.tokens() == [row.partition("/")[0] for row in rows]
        assert spacy_labels().isdisjoint(word.relation for word in tree)


@pytest.mark.parametrize(
    ("labels", "scheme"),
    [
        (("subj", "comp:obj"), "Surface-Syntactic UD's"),
        (("nn", "pobj"), "Stanford's"),
        (("Sb", "Atr"), "Prague"),
        (("agens", "patiens"), "another scheme's"),
    ],
)
def test_another_scheme_is_refused(english, labels, scheme):
    words = f"otter/NN/{labels[0]}/2 mend/VVFIN/root/0 net/NN/{labels[1]}/2"
    with pytest.raises(treesay.TreeError, match=scheme):
        english().realize(*treesay.parse(file_of(words)))


@pytest.mark.parametrize("label", ["dobj", "ojb"])
def test_a_slip_or_a_label_of_the_first_ud_is_only_a_warning(english, label):
    tree = treesay.phrase("mend", "VERB", **{label: treesay.phrase("net", "NOUN")})
    with pytest.warns(treesay.TreeWarning, match="never saw the relation"):
        english().realize(tree)


def test_a_model_takes_the_scheme_that_it_was_trained_on(tmp_path):
    text = file_of("otter/NN/subj/2 mend/VVFIN/root/0 net/NN/comp:obj/2") + "\n"
    (tmp_path / "sud.conllu").write_text(text * 20, encoding="utf-8")
    treesay.train(tmp_path / "sud.conllu", tmp_path / "sud.treesay", engine="grammar")
    sentence = treesay.load(tmp_path / "sud.treesay").realize(*treesay.parse(text))
    assert sentence.text == "otter mend net"


@pytest.fixture(scope="module")
def nlp():
    reason = "spaCy's German pipeline, de_core_news_sm, is not installed"
    return pytest.importorskip("de_core_news_sm", reason=reason).load(exclude=["ner"])


@pytest.fixture(scope="module")
def german():
    return treesay.load("de")


@pytest.mark.parametrize(
    "text",
    [
        "Der Hund hat im Garten geschlafen.",
        "Die Brücke wurde von der Stadt gebaut.",
        "Ich weiß, dass sie ihm das Buch gegeben hat.",
        "Der Zug, der nach Berlin fährt, ist sehr voll.",
        "Wir fangen mit der Arbeit an.",
    ],
)
def test_what_spacy_parses_is_said_again(german, nlp, text):
    assert german.realize(nlp(text), strict=True).text == text


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
def test_parsed_news_keeps_its_quality(german, nlp, data):
    lines = islice(read_lines(data / "text/de-ntrex.txt.xz"), 1300, 1450)
    trees = list(treesay.trees_from(nlp.pipe(lines)))
    outputs = [sentence.format("tokens") for sentence in german.realize_all(trees)]
    assert corpus_scores(outputs, [" ".join(tree.tokens()) for tree in trees])["bleu"] >= 68
    kept = german.realize_all(trees, keep_order=True, keep_forms=True)
    assert [sentence.text for sentence in kept] == [written_text(tree) for tree in trees]
