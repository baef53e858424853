"""Forms, multiword tokens, capitals and spaces."""

from random import Random

import pytest
import toys
from helpers import table

import treesay
from treesay import phrase
from treesay.modelfile import open_model

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")


@pytest.mark.parametrize(
    ("lemma", "upos", "feats", "form"),
    [
        ("child", "NOUN", "Number=Plur", "children"),
        ("blicket", "NOUN", "Number=Plur", "blickets"),
        ("quay", "NOUN", "Number=Plur", "quays"),
        ("café", "NOUN", "Number=Plur", "cafés"),
        ("wuggy", "NOUN", "Number=Plur", "wuggies"),
        ("smørbrød", "NOUN", "Number=Plur", "smørbrøds"),
        ("eBike", "NOUN", "Number=Plur", "eBikes"),
        ("go", "VERB", "Tense=Past|VerbForm=Fin", "went"),
        ("empty", "VERB", "Tense=Past|VerbForm=Fin", "emptied"),
        ("flarb", "VERB", "Tense=Past|VerbForm=Fin", "flarbed"),
        ("best", "ADJ", "Degree=Sup", "best"),
        ("these", "DET", "Number=Plur|PronType=Dem", "these"),
        ("they", "PRON", "Number=Plur|Person=3|Poss=Yes|PronType=Prs", "their"),
        ("good", "ADJ", "Degree=Sup", "best"),
        ("https://example.org/a", "NOUN", "Number=Plur", "https://example.org/a"),
    ],
)
def test_english_forms(english, lemma, upos, feats, form):
    tree = phrase("so", "ADV", dep=phrase(lemma, upos, feats, hint=1))
    assert english().realize(tree).words[1].form == form


@pytest.mark.parametrize("name", ["a-an", "quotes", "mwt-en"])
def test_english_in_context(english, cases, name):
    for tree in treesay.read(cases / f"{name}.conllu"):
        # Which style of quotation mark a writer took is not in the tree.
        straight = [comment.translate(str.maketrans("“”’", '""\'')) for comment in tree.comments]
        said = english().realize(tree, keep_order=True, contractions="always")
        assert f"# text = {said.text}" in straight


@pytest.mark.parametrize("language", [toys.french, toys.korean, toys.chinese])
def test_a_language_is_learnt_from_its_treebank(tmp_path, language):
    """The sentences that it is tested on have words that it never saw."""
    (tmp_path / "train").write_text(toys.treebank(language, Random(0), 300), encoding="utf-8")
    treesay.train(tmp_path / "train", tmp_path / "model", engine="grammar")
    realizer = treesay.load(tmp_path / "model")
    for tree in treesay.parse(toys.treebank(language, Random(1), 30, unseen=True)):
        sentence = realizer.realize(tree)
        assert f"# text = {sentence.text}" in tree.comments
        assert list(sentence.tokens) == tree.tokens()
        assert "guessed" in {word.origin for word in sentence.words}


def trained_on_words(folder, words):
    """A model of one-word sentences, each given as form, lemma, UPOS and features, with a count."""
    rows = ["1\t{}\t{}\t{}\t_\t{}\t0\troot\t_\t_\n\n".format(*w.split()) * n for w, n in words]
    (folder / "train").write_text("".join(rows), encoding="utf-8")
    treesay.train(folder / "train", folder / "model", engine="grammar")
    return treesay.load(folder / "model")


def test_a_long_tag_that_the_treebank_uses_is_not_completed(tmp_path):
    """Portuguese treebanks give no tense to a form that is both perfect and pluperfect."""
    tag = "Mood=Ind|Number=Plur|Person=3|{}VerbForm=Fin"
    present, tenseless = tag.format("Tense=Pres|"), tag.format("")
    words = [(f"falam falar VERB {present}", 90), (f"falaram falar VERB {tenseless}", 10)]
    said = trained_on_words(tmp_path, words).realize(phrase("falar", "VERB", tenseless))
    assert said.text.lower() == "falaram"


def test_a_pronoun_keeps_the_forms_of_its_own_tag_when_another_treebank_says_more(tmp_path):
    fuller = "Number=Sing|Person=3|PronType=Dem"
    words = [(f"ce ce PRON {fuller}", 60), ("ça ce PRON PronType=Dem", 30)]
    words += [(f"n{n} n{n} NOUN Number=Sing", 1) for n in range(50)]
    said = trained_on_words(tmp_path, words).realize(phrase("ce", "PRON", "PronType=Dem"))
    assert said.text.lower() == "ça"


def test_typos_and_addresses_are_not_stored(cases, tmp_path):
    text = (cases / "typo-goeswith.conllu").read_text(encoding="utf-8")
    address = "1\tkeeper@example.org\tkeeper@example.org\tX\t_\t_\t0\troot\t_\t_\n\n"
    (tmp_path / "train").write_text((text + "\n" + address) * 20, encoding="utf-8")
    treesay.train(tmp_path / "train", tmp_path / "model", engine="grammar")
    realizer = treesay.load(tmp_path / "model")
    typos = [w for tree in treesay.parse(text) for w in tree if "Typo" in w.feats]
    assert typos and not any(realizer._stages.word.vocabulary.knows(word.lemma) for word in typos)
    parts = open_model(tmp_path / "model").parts.values()
    assert not any(b"example.org" in data for part in parts for data in part.members.values())


@pytest.mark.parametrize(
    "text",
    [
        "otter\totterkin\tNumber=Plur\n",
        "\ufeffLemma\tForm\tFeatures\r\n\r\n# mine\r\n otter \totterkin\tnoun; number=plur\t\r\n",
        '"otter"\t"otterkin"\t"Number=Plur"\notter\totterling\n',
    ],
)
def test_the_users_forms_win(tiny_model, tmp_path, text):
    (tmp_path / "forms.tsv").write_bytes(text.encode())
    realizer = treesay.load(tiny_model, lexicon=tmp_path / "forms.tsv")
    (tree,) = treesay.parse(table("see VERB _ 0 root\notter NOUN Number=Plur|lin=+1 1 obj"))
    word = realizer.realize(tree).words[1]
    assert (word.form, word.origin) == ("otterkin", "given")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ox\toxen\nox,oxen,Number=Plur\n", "no form after a tab"),
        ("ox\toxen\tNumber=Plur\nox\toxes\tNumber=Plur\n", "another form"),
        ("ox\toxen\nox\toxen\tN;PL\n", "Name=Value"),
    ],
)
def test_a_bad_lexicon_is_located(tiny_model, tmp_path, text, cause):
    (tmp_path / "forms.tsv").write_text(text)
    with pytest.raises(treesay.TreesayError, match=f"forms.tsv:2: .*{cause}.*Fix"):
        treesay.load(tiny_model, lexicon=tmp_path / "forms.tsv")


def test_a_french_article_and_adjective_without_features_follow_their_noun(tmp_path):
    """As in the French treebanks, the elided article has no gender."""
    nouns = {"barque": "Fem", "rive": "Fem", "phare": "Masc", "quai": "Masc"}
    nouns |= {"ancre": "Fem", "anse": "Fem", "abri": "Masc"}
    rows = []
    for noun, gender in nouns.items():
        feats, elided = f"Gender={gender}|Number=Sing", noun[0] == "a"
        article = "l'" if elided else "la" if gender == "Fem" else "le"
        rows += [
            f"1 {article} le DET _ {'Number=Sing' if elided else feats} 2 det _ _",
            f"2 {noun} {noun} NOUN _ {feats} 0 root _ _",
            f"3 {'verte' if gender == 'Fem' else 'vert'} vert ADJ _ {feats} 2 amod _ _\n",
        ]
    (tmp_path / "train").write_text(("\n".join(rows) + "\n") * 10)
    treesay.train(tmp_path / "train", tmp_path / "model", engine="grammar")
    realizer = treesay.load(tmp_path / "model")
    for noun, stated, tokens in [
        ("voile", "", ("la", "voile", "verte")),
        ("algue", "Gender=Fem|Number=Sing", ("l'", "algue", "verte")),
    ]:
        words = {"det": phrase("le", "DET", stated), "amod": phrase("vert", "ADJ")}
        assert (
            realizer.realize(phrase(noun, "NOUN", "Gender=Fem|Number=Sing", **words)).tokens
            == tokens
        )


def test_a_larger_transcript_does_not_take_the_capitals_away(tmp_path):
    written = toys.treebank(toys.french, Random(0), 20)
    spoken = toys.treebank(toys.french, Random(1), 200).replace("\tL", "\tl")
    for name, text in (("written", written), ("spoken", spoken)):
        (tmp_path / name).write_text(text, encoding="utf-8")
    for files, initial in ((["spoken"], "l"), (["spoken", "written"], "L")):
        treesay.train([tmp_path / name for name in files], tmp_path / "model", engine="grammar")
        sentences = treesay.load(tmp_path / "model").realize_all(treesay.parse(written))
        assert {sentence.text[0] for sentence in sentences} == {initial}


def test_a_treebank_whose_lemmas_are_all_capitals_is_inflected(tmp_path):
    rows = [row.split("\t") for row in toys.treebank(toys.french, Random(0), 300).split("\n")]
    text = "\n".join("\t".join([*row[:2], *map(str.upper, row[2:3]), *row[3:]]) for row in rows)
    (tmp_path / "upper").write_text(text, encoding="utf-8")
    treesay.train(tmp_path / "upper", tmp_path / "model", engine="grammar")
    realizer, trees = treesay.load(tmp_path / "model"), treesay.parse(text)[:20]
    said = realizer.realize_all(trees, keep_order=True)
    assert [[w.form for w in s.words] for s in said] == [[w.form for w in tree] for tree in trees]
