"""`trees_from`, on the objects of the real libraries."""

import json
import subprocess
import sys
import warnings
from pathlib import Path

import conllu
import pytest
import spacy
import udapi
from spacy.tokens import Doc
from stanza.models.common.doc import Document
from stanza.utils.conll import CoNLL
from ufal import udpipe

import treesay
from treesay import TreeError, trees_from
from treesay.formats.writer import format_conllu

TEXTS = ["Gulls can't dive, swim or sing.", "Ferries sail."]
CONLLU = """\
# sent_id = gulls
# text = Gulls can't dive, swim or sing.
# heard = at the pier
1 Gulls gull NOUN NNS Number=Plur 4 nsubj _ _
2-3 can't _ _ _ _ _ _ _ _
2 ca can AUX MD VerbForm=Fin 4 aux _ _
3 n't not PART RB Polarity=Neg 4 advmod _ _
4 dive dive VERB VB VerbForm=Inf 0 root _ SpaceAfter=No
5 , , PUNCT , _ 6 punct _ _
6 swim swim VERB VB VerbForm=Inf 4 conj _ Gloss=paddle
7 or or CCONJ CC _ 8 cc _ _
8 sing sing VERB VB VerbForm=Inf 4 conj _ SpaceAfter=No
9 . . PUNCT . _ 4 punct _ _

# sent_id = ferries
# text = Ferries sail.
1 Ferries ferry NOUN NNS Number=Plur 2 nsubj _ _
2 sail sail VERB VBP Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin 0 root _ SpaceAfter=No
3 . . PUNCT . _ 2 punct _ _

"""
CONLLU = "".join(s if s[0] == "#" else s.replace(" ", "\t") for s in CONLLU.splitlines(True))


def from_udapi(text):
    document = udapi.Document()
    document.from_conllu_string(text)
    return list(document.trees)


def from_udpipe(text, reader=None):
    reader = reader or udpipe.InputFormat.newConlluInputFormat()
    reader.setText(text)
    sentences = []
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    return sentences


SENTENCES = {
    "conllu": conllu.parse,
    "udapi": from_udapi,
    "UDPipe": from_udpipe,
    "Stanza": lambda text: CoNLL.conll2doc(input_str=text).sentences,
}


def spacy_doc(*rows):
    """From rows of form, space, lemma, UPOS, XPOS, features, the head's index and the label."""
    names = "words", "spaces", "lemmas", "pos", "tags", "morphs", "heads", "deps"
    columns = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
    return Doc(spacy.blank("en").vocab, **columns)


@pytest.fixture(scope="module")
def doc():
    past = "Tense=Past|VerbForm=Fin"
    return spacy_doc(
        ("Otters", True, "otter", "NOUN", "NNS", "Number=Plur", 1, "nsubj"),
        ("slept", False, "sleep", "VERB", "VBD", past, 1, "ROOT"),
        ("\n", False, "\n", "SPACE", "_SP", "", 1, "dep"),
        ("on", True, "on", "ADP", "IN", "", 2, "prep"),
        ("flat", True, "flat", "ADJ", "JJ", "Degree=Pos", 5, "amod"),
        ("rocks", False, "rock", "NOUN", "NNS", "Number=Plur", 3, "pobj"),
        (".", False, ".", "PUNCT", ".", "PunctType=Peri", 1, "punct"),
        ("\n\n", False, "\n\n", "SPACE", "_SP", "", 7, "ROOT"),
        ("Gulls", True, "gull", "NOUN", "NNS", "Number=Plur", 9, "nsubj"),
        ("cried", False, "cry", "VERB", "VBD", past, 9, "ROOT"),
        (".", False, ".", "PUNCT", ".", "PunctType=Peri", 9, "punct"),
    )


def described(tree):
    hints = [word.hint for word in tree]
    assert all(word.line for word in tree)
    return format_conllu(tree), hints, tree.ordered, tree.sent_id, tree.tokens(), tree.warnings


@pytest.mark.parametrize("library", SENTENCES)
def test_a_sentence_gives_the_tree_that_its_file_does(library):
    trees = [tree for own in SENTENCES[library](CONLLU) for tree in trees_from(own)]
    assert list(map(described, trees)) == list(map(described, treesay.parse(CONLLU)))


@pytest.mark.parametrize("library", SENTENCES)
def test_no_break_spaces_and_the_comments_of_a_document_are_kept(library):
    comments = "# newdoc id = pier\n# global.Entity = eid\n# newpar\n# sent_id = gulls\n"
    text = CONLLU.replace("# sent_id = gulls\n", comments).replace("ferries", "f\n# newpar id = 2")
    text = text.replace("at the pier", 'at\u202fsea\n# json_wind = {"knots": 9}')
    text = text.replace("Ferries", "10\xa0000").replace("ferry", "10\xa0000")
    trees = list(trees_from(SENTENCES[library](text)))
    assert list(map(described, trees)) == list(map(described, treesay.parse(text)))
    assert "# newdoc id = pier" in trees[0].comments and trees[1].words[0].form == "10\xa0000"


@pytest.mark.parametrize("library", SENTENCES)
def test_a_bad_trees_placeholder_is_a_sentence_of_its_own(cli, cases, library):
    out = cli("realize", cases / "cycle.conllu", "--format=conllu").out
    before, bad, after = SENTENCES[library](out)
    with pytest.raises(TreeError, match=r"an earlier step failed.*cycle"):
        list(trees_from(bad))
    good = list(treesay.read(cases / "cycle.conllu", errors="yield"))[::2]
    assert [len(tree) for tree in trees_from([before, after])] == list(map(len, good))


def test_and_is_valid_ud_that_scores_as_a_missing_sentence(cli, tmp_path):
    out, reference = tmp_path / "out.conllu", tmp_path / "reference.conllu"
    reference.write_text(CONLLU)
    cli("realize", "--format=conllu", "-o", out, stdin=CONLLU.replace("\t4\tnsubj", "\t40\tnsubj"))
    validate = [Path(sys.executable).with_name("udvalidate"), "--lang", "en", out]
    result = subprocess.run(validate, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    (tmp_path / "out.txt").write_text("\nFerries sail .\n")
    table = cli("score", out, tmp_path / "out.txt", "-r", reference, "--format=json").out
    ours, plain = json.loads(table)
    assert ours["bleu"] == plain["bleu"] > 0


@pytest.mark.parametrize("library", SENTENCES)
def test_a_real_treebank_comes_through_unchanged(library, data):
    from treesay.files import read_lines

    lines = read_lines(data / "ud-2.3/fr_sequoia-ud-dev.conllu.gz")
    text = "\n\n".join("\n".join(lines).split("\n\n")[:60]) + "\n\n"
    for ours, theirs in zip(trees_from(SENTENCES[library](text)), treesay.parse(text), strict=True):
        assert described(ours) == described(theirs)


@pytest.mark.parametrize("library", SENTENCES)
def test_the_realizer_takes_sentences_directly(english, library):
    sentences = SENTENCES[library](CONLLU)
    assert english().realize(sentences[1]).text == TEXTS[1]
    assert [s.text for s in english().realize_all(sentences[1])] == TEXTS[1:]
    assert [s.text for s in english().realize_all(sentences, contractions="always")] == TEXTS
    assert TEXTS[1] in str(english().explain(sentences[1]))


def test_a_number_that_spacy_cut_at_its_no_break_spaces_is_one_word(english):
    doc = spacy_doc(
        ("10", False, "10", "NUM", "CD", "", 2, "compound"),
        ("\xa0", False, "\xa0", "SPACE", "_SP", "", 0, "dep"),
        ("000", True, "000", "NUM", "CD", "", 3, "nummod"),
        ("gulls", True, "gull", "NOUN", "NNS", "Number=Plur", 4, "nsubj"),
        ("cried", False, "cry", "VERB", "VBD", "Tense=Past|VerbForm=Fin", 4, "ROOT"),
    )
    assert english().realize(doc).text == english().realize(doc[:]).text == doc.text
    assert len(doc) == 5


def test_a_stanza_document_as_its_pipeline_fills_it(english):
    words = [
        {"id": 1, "text": "Eels", "lemma": "eel", "upos": "NOUN", "feats": "Number=Plur"},
        {"id": 2, "text": "hid", "lemma": "hide", "upos": "VERB", "xpos": "VBD"},
        {"id": 3, "text": "!", "lemma": "!", "upos": "PUNCT"},
    ]
    arcs = [(2, "nsubj", 0, 4), (0, "root", 5, 8), (2, "punct", 8, 9)]
    for word, arc in zip(words, arcs, strict=True):
        word.update(zip(("head", "deprel", "start_char", "end_char"), arc, strict=True))
    document = Document([words], text="Eels hid!")
    document.mark_whitespace()
    (tree,) = trees_from(document)
    assert "# text = Eels hid!" in tree.comments
    assert "SpaceAfter=No" in tree.find("hide").misc
    assert english().realize(document).text == "Eels hid!"


def test_conllu_may_hold_the_tasks_layout_or_its_own_columns(cases):
    for name in ("sr-shallow", "conllu-plus", "empty-nodes"):
        text = (cases / f"{name}.conllu").read_text()
        ours, theirs = trees_from(conllu.parse(text)), treesay.parse(text)
        assert [described(tree)[1:] for tree in ours] == [described(tree)[1:] for tree in theirs]


def test_what_a_udpipe_model_parses_is_said_again(english, toy_treebank, tmp_path):
    training = udpipe.Sentences()
    for sentence in from_udpipe(toy_treebank.read_text())[:150]:
        training.append(sentence)
    options = "none", "iterations=2", "iterations=2;hidden_layer=30;embedding_form=10"
    model = udpipe.Trainer.train("morphodita_parsito", training, udpipe.Sentences(), *options)
    (path := tmp_path / "toy.udpipe").write_bytes(model)
    parser = udpipe.Model.load(str(path))
    (sentence,) = from_udpipe(
        "The otters carried a net .", udpipe.InputFormat.newHorizontalInputFormat()
    )
    parser.tag(sentence, udpipe.Model.DEFAULT)
    with pytest.raises(TreeError, match="not parsed"):
        english().realize(sentence)
    parser.parse(sentence, udpipe.Model.DEFAULT)
    assert english().realize(sentence).text == "The otters carried a net."


def test_a_spacy_doc_gives_a_ud_tree_for_each_sentence_without_its_whitespace(doc):
    first, second = trees_from(doc)
    assert first.comments == ["# text = Otters slept on flat rocks."]
    assert [word.relation for word in first] == ["nsubj", "root", "case", "amod", "obl", "punct"]
    assert [word.form for word in first if word.misc == "SpaceAfter=No"] == ["rocks"]
    assert first.ordered and not first.warnings and first.find(".").hint == 1
    assert second.tokens() == ["Gulls", "cried", "."]
    assert not any(word.hint for word in next(trees_from(doc, hints=False)))


def test_a_span_may_be_a_sentence_a_phrase_or_more(english, doc):
    assert english().realize(doc[8:]).text == "Gulls cried."
    assert english().realize(doc[3:6]).text == "On flat rocks"
    assert [len(tree) for tree in trees_from(doc[:10])] == [6, 2]


def test_realize_wants_one_sentence_and_realize_all_takes_any_number(english, doc):
    with pytest.raises(TreeError, match=r"holds 2 sentences.*realize_all"):
        english().realize(doc)
    with pytest.raises(TreeError, match="has no words"):
        english().realize(spacy.blank("en")(" "))
    texts = ["Otters slept on flat rocks.", "Gulls cried."]
    assert [sentence.text for sentence in english().realize_all(doc)] == texts
    mixed = iter([doc, treesay.parse(CONLLU)[1], doc[8:]])
    assert [s.text for s in english().realize_all(mixed)] == [*texts, TEXTS[1], texts[1]]


def unparsed_udapi():
    root = udapi.Document().create_bundle().create_tree()
    for form in ("Gulls", "cry"):
        root.create_child(form=form)
    return root


@pytest.mark.parametrize(
    "make",
    [
        lambda: spacy.blank("en")("Gulls cry"),
        lambda: Document([[{"id": 1, "text": "Gulls"}, {"id": 2, "text": "cry"}]]),
        lambda: conllu.TokenList([{"id": 1, "form": "Gulls"}, {"id": 2, "form": "cry"}]),
        lambda: from_udpipe("Gulls cry", udpipe.InputFormat.newHorizontalInputFormat())[0],
        unparsed_udapi,
    ],
)
def test_unparsed_input_is_refused(english, make):
    with pytest.raises(TreeError, match=r"^<\w+ \w+>:\d.*not parsed.*run a dependency parser"):
        list(trees_from(make()))
    error, sentence = english().realize_all([make(), conllu.parse(CONLLU)[1]], errors="yield")
    assert isinstance(error, TreeError) and sentence.text == TEXTS[1]


@pytest.mark.parametrize("thing", ["Gulls cry.", None, 3, {"form": "gull"}, ["Gulls"]])
def test_anything_else_is_told_what_would_do(english, thing):
    for use in (trees_from, english().realize, english().realize_all):
        with pytest.raises(TypeError, match="a spaCy Doc or Span"):
            list(use(thing))


def test_a_flaw_is_warned_of_once_for_many_objects():
    sentences = conllu.parse(CONLLU.replace("\tNOUN\t", "\t_\t"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert all(tree.warnings for tree in trees_from(sentences))
    assert len(caught) == 1


def test_no_library_is_imported():
    program = "import sys, treesay; treesay.trees_from, treesay.load; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"spacy", "stanza", "conllu", "udapi", "ufal"}.isdisjoint(modules)
