"""spaCy's English annotation is read as UD."""

import re
from random import Random

import pytest

import treesay
from treesay.evaluation.metrics import corpus_scores
from treesay.files import read_lines
from treesay.formats.spacy.conversion import spacy_labels
from treesay.formats.spacy.english.scheme import scheme
from treesay.formats.writer import format_conllu
from treesay.trees.skeleton import skeleton_of

LEMMAS = {"is": "be", "are": "be", "was": "be", "were": "be", "n't": "not"}
CLASSES = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "IN": "ADP"}
CLASSES |= {"DT": "DET", "PRP": "PRON", "EX": "PRON", "CC": "CCONJ", "CD": "NUM", "$": "SYM"}
CLASSES |= {"TO": "PART", "POS": "PART", "": "PUNCT"}


def file_of(words):
    """CoNLL-U from words written as form/XPOS/label/head."""
    rows = []
    for id, word in enumerate(words.split(), start=1):
        form, xpos, label, head = word.split("/")
        upos = next(upos for tag, upos in CLASSES.items() if xpos.startswith(tag))
        lemma = LEMMAS.get(form, form)
        feats = "PunctType=Comm" if form == "," else "_"
        rows.append("\t".join([str(id), form, lemma, upos, xpos, feats, head, label, "_", "_\n"]))
    return "".join(rows)


def arcs_of(text):
    (tree,) = treesay.parse(text)
    return " ".join(f"{w.relation}/{tree.words.index(w.head) + 1 if w.head else 0}" for w in tree)


CONVERSIONS = {
    "prepositions under a verb and a noun": (
        "sit/VB/ROOT/0 on/IN/prep/1 top/NN/pobj/2 of/IN/prep/3 it/PRP/pobj/4",
        "root/0 case/3 obl/1 case/5 nmod/3",
    ),
    "two prepositions": (
        "get/VB/ROOT/0 out/IN/prep/1 of/IN/prep/2 bed/NN/pobj/3",
        "root/0 case/4 case/4 obl/1",
    ),
    "a stranded preposition": ("what/PRP/dep/2 ask/VB/ROOT/0 for/IN/prep/2", "dep/2 root/0 obl/2"),
    "a clause under a preposition does not take its verb's place": (
        "insist/VB/ROOT/0 on/IN/prep/1 paying/VBG/pcomp/2",
        "root/0 mark/3 advcl/1",
    ),
    "a passive": (
        "it/PRP/nsubjpass/3 was/VBD/auxpass/3 sent/VBN/ROOT/0 to/IN/dative/3 us/PRP/pobj/4 "
        "by/IN/agent/3 Ann/NNP/pobj/6",
        "nsubj:pass/3 aux:pass/3 root/0 case/5 obl/3 case/7 obl:agent/3",
    ),
    "two objects": ("give/VB/ROOT/0 her/PRP/dative/1 tea/NN/dobj/1", "root/0 iobj/1 obj/1"),
    "a copula, whose modifier is not the noun's": (
        "it/PRP/nsubj/2 is/VBZ/ROOT/0 n't/RB/neg/2 news/NN/attr/2 to/IN/prep/2 me/PRP/pobj/5",
        "nsubj/4 cop/4 advmod/4 root/0 case/6 obl/4",
    ),
    "a place as predicate": (
        "we/PRP/nsubj/2 are/VBP/ROOT/0 at/IN/prep/2 sea/NN/pobj/3",
        "nsubj/4 cop/4 case/4 root/0",
    ),
    "there is": ("there/EX/expl/2 is/VBZ/ROOT/0 time/NN/attr/2", "expl/2 root/0 nsubj/2"),
    "no copula": ("it/PRP/nsubj/2 seems/VBZ/ROOT/0 odd/JJ/acomp/2", "nsubj/2 root/0 xcomp/2"),
    "a list": (
        "tea/NN/ROOT/0 ,/,/punct/1 milk/NN/conj/1 ,/,/punct/3 and/CC/cc/3 jam/NN/conj/3",
        "root/0 punct/3 conj/1 punct/6 cc/6 conj/1",
    ),
    "joined prepositions": (
        "go/VB/ROOT/0 by/IN/prep/1 air/NN/pobj/2 or/CC/cc/2 by/IN/conj/2 sea/NN/pobj/5",
        "root/0 case/3 obl/1 cc/6 case/6 conj/3",
    ),
    "a fixed expression": (
        "fish/NN/ROOT/0 such/JJ/amod/3 as/IN/prep/1 cod/NN/pobj/3",
        "root/0 case/4 fixed/2 nmod/1",
    ),
    "money": (
        "pay/VB/ROOT/0 $/$/quantmod/4 5/CD/compound/4 million/CD/dobj/1",
        "root/0 obj/1 compound/4 nummod/2",
    ),
    "a date": (
        "on/IN/ROOT/0 1/CD/nummod/3 May/NNP/pobj/1 2020/CD/nummod/3",
        "case/3 compound/3 root/0 flat/3",
    ),
    "a range": (
        "about/RB/quantmod/4 2/CD/quantmod/4 to/TO/quantmod/4 3/CD/ROOT/0",
        "advmod/4 compound/4 compound/4 root/0",
    ),
    "an infinitive": ("try/VB/ROOT/0 to/TO/aux/3 go/VB/xcomp/1", "root/0 mark/3 xcomp/1"),
    "clauses side by side": (
        "we/PRP/nsubj/2 won/VBD/ccomp/5 ;/:/punct/5 they/PRP/nsubj/5 lost/VBD/ROOT/0 it/PRP/dobj/5",
        "nsubj/2 root/0 punct/5 nsubj/5 parataxis/2 obj/5",
    ),
    "a quotation": (
        "\"/``/punct/6 go/VB/ccomp/6 ,/,/punct/6 \"/''/punct/6 she/PRP/nsubj/6 said/VBD/ROOT/0",
        "punct/2 ccomp/6 punct/2 punct/2 nsubj/6 root/0",
    ),
    "commas around an apposition": (
        "Ann/NNP/nsubj/5 ,/,/punct/1 captain/NN/appos/1 ,/,/punct/1 left/VBD/ROOT/0",
        "nsubj/5 punct/3 appos/1 punct/3 root/0",
    ),
}


@pytest.mark.parametrize("name", CONVERSIONS)
def test_a_construction_gets_uds_heads_and_relations(name):
    words, arcs = CONVERSIONS[name]
    assert arcs_of(file_of(words)) == arcs
    (tree,) = treesay.parse(file_of(words))
    assert arcs_of(format_conllu(tree)) == arcs  # It is not converted twice.


@pytest.mark.parametrize(
    "words",
    [
        "top/NN/ROOT/0 of/IN/case/3 it/PRP/nmod/1",
        "take/VB/root/0 top/NN/dobj/1 of/IN/case/4 it/PRP/nmod/2",
        "tea/NN/ROOT/0 and/CC/cc/3 jam/NN/conj/1 today/NN/obl/1",
        "té/NNx/ROOT/0 negro/NNx/nmod/1",
    ],
)
def test_ud_is_left_alone_though_it_is_old_or_has_spacys_root(words):
    stated = [word.lower().split("/", 2)[2] for word in words.split()]
    assert arcs_of(file_of(words)) == " ".join(stated)


def test_lemmas_and_features_become_uds():
    rows = """\
        1 These these DET DT Number=Plur|PronType=Dem 3 det _ _
        2 Nordic nordic ADJ JJ Degree=Pos 3 amod _ _
        3 DVDs dvd NOUN NNS Number=Plur 5 nsubjpass _ _
        4 were be AUX VBD Mood=Ind|Tense=Past|VerbForm=Fin 5 auxpass _ _
        5 sold sell VERB VBN Aspect=Perf|Tense=Past|VerbForm=Part 0 ROOT _ _
        6 . . PUNCT . PunctType=Peri 5 punct _ _"""
    (tree,) = treesay.parse(rows)
    assert [word.lemma for word in tree] == ["this", "Nordic", "DVD", "be", "sell", "."]
    assert [line.split("\t")[5] for line in format_conllu(tree).splitlines()[4:7]] == [
        "Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin",
        "Tense=Past|VerbForm=Part|Voice=Pass",
        "_",
    ]
    (tree,) = treesay.parse(rows.replace("These these", "These the").replace("nordic", "old"))
    assert [word.lemma for word in tree][:2] == ["the", "old"]


@pytest.mark.parametrize(
    ("hints", "text"),
    [(("+1", "+2"), "Sail to Oslo in May"), (("+2", "-1"), "In May sail to Oslo")],
)
def test_a_hint_on_a_preposition_places_its_phrase(english, hints, text):
    rows = """\
        1 _ Oslo PROPN _ _ 4 pobj _ _
        2 _ in ADP _ lin={1} 3 prep _ _
        3 _ sail VERB _ VerbForm=Inf 0 ROOT _ _
        4 _ to ADP _ lin={0} 3 prep _ _
        5 _ May PROPN _ _ 2 pobj _ _"""
    assert english().realize(*treesay.parse(rows.format(*hints))).text == text


def random_rows(random):
    """Any tree at all in spaCy's labels, as a parser might get it wrong: each row's cells."""
    words = ["is/VBZ", "as/IN", "well/RB", "such/JJ", "$/$", "5/CD", "net/NN", "go/VB", ",/,"]
    words += ['"/``', "(/-LRB-", ")/-RRB-", "-/HYPH"]
    labels = sorted(scheme().labels - {"root"}) + ["prep", "pobj", "conj", "cc", "punct"] * 6
    ids = list(range(1, random.randint(3, 14)))
    random.shuffle(ids)
    arcs = {ids[0]: "ROOT/0", ids[1]: f"prep/{ids[0]}"}
    for n, id in enumerate(ids[2:], start=2):
        arcs[id] = f"{random.choice(labels)}/{random.choice(ids[:n])}"
    text = file_of(" ".join(f"{random.choice(words)}/{arcs[id]}" for id in sorted(ids)))
    return [line.split("\t") for line in text.splitlines()]


def tree_of(rows):
    return treesay.parse("\n".join(map("\t".join, rows)))[0]


def test_any_parse_becomes_a_ud_tree_of_the_same_words():
    random = Random(0)
    for _ in range(1500):
        tree = tree_of(rows := random_rows(random))
        assert len(skeleton_of(tree)) == len(rows)
        assert [word.form for word in tree] == [row[1] for row in rows]
        assert [word.relation for word in tree if word.head is None] == ["root"]
        assert spacy_labels().isdisjoint(word.relation for word in tree)


def test_without_forms_the_order_of_the_rows_counts_for_nothing():
    random = Random(1)
    for _ in range(300):
        rows = [[row[0], "_", *row[2:]] for row in random_rows(random)]
        ids = [row[0] for row in rows]
        new = dict(zip(ids, random.sample(ids, len(ids)), strict=True)) | {"0": "0"}
        moved = [[new[row[0]], *row[1:6], new[row[6]], *row[7:]] for row in rows]
        assert skeleton_of(tree_of(rows)).nodes == skeleton_of(tree_of(moved)).nodes


@pytest.fixture(scope="module")
def nlp():
    reason = "spaCy's English pipeline, en_core_web_sm, is not installed"
    return pytest.importorskip("en_core_web_sm", reason=reason).load(exclude=["ner"])


@pytest.mark.parametrize(
    "text",
    [
        "Prices rose by 3% in March.",
        "The harbour is busy, but the ferries were delayed by the company.",
        '"We need boats, nets and sailors," she said.',
        '"But we need nets," she said.',
        "There are two otters in the captain's garden.",
        "The council, which met on Monday, spent $5 million on new trams.",
    ],
)
def test_what_spacy_parses_is_said_again(english, nlp, text):
    assert english().realize(nlp(text), strict=True).text == text


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
def test_parsed_text_keeps_its_quality(english, nlp, data):
    lines = read_lines(data / "ud-2.3/en_partut-ud-test.conllu.gz")
    trees = list(treesay.trees_from(nlp.pipe(s[9:] for s in lines if s.startswith("# text = "))))
    outputs = [sentence.format("words") for sentence in english().realize_all(trees)]
    assert corpus_scores(outputs, [" ".join(tree.tokens()) for tree in trees])["bleu"] >= 82
    assert sum(bool(re.search(r"^,|, [,.]", output)) for output in outputs) < 0.01 * len(trees)
