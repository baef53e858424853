"""The bundled model on trees as users write them."""

import re
import string
from pathlib import Path
from random import Random

import pytest
from notation import bracketed

import treesay
from treesay import phrase

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

CASES = re.findall(r"(?m)^(\S.*)\n +(\(.*)", (Path(__file__).parent / "english.txt").read_text())


@pytest.mark.parametrize(("sentence", "tree"), CASES, ids=[sentence for sentence, _ in CASES])
def test_sentences(english, sentence, tree):
    assert english().realize(bracketed(tree), contractions="never", strict=True).text == sentence


def said(realizer, lemma, upos, feats=""):
    """A word in the middle of a sentence."""
    return realizer.realize(phrase("so", "ADV", dep=phrase(lemma, upos, feats, hint=1))).words[1]


PAST, PARTICIPLE = "Tense=Past|VerbForm=Fin", "Tense=Past|VerbForm=Part"


@pytest.mark.parametrize(
    ("upos", "feats", "pairs"),
    [
        ("VERB", PAST, "swim:swam sing:sang cling:clung veto:vetoed mimic:mimicked stir:stirred"),
        ("VERB", PARTICIPLE, "freeze:frozen burn:burned stay:stayed wake:woken omit:omitted"),
        ("NOUN", "Number=Plur", "goose:geese potato:potatoes iris:irises ox:oxen wares:wares"),
        ("PROPN", "Number=Plur", "State:States States:States Beatles:Beatles"),
        ("ADJ", "Degree=Cmp", "thin:thinner free:freer polite:politer higher:higher"),
    ],
)
def test_known_forms(english, upos, feats, pairs):
    for lemma, form in (pair.split(":") for pair in pairs.split()):
        assert said(english(), lemma, upos, feats).form == form


@pytest.mark.parametrize(
    ("lemma", "form"), [("spling", "splinged"), ("zib", "zibbed"), ("outswim", "outswam")]
)
def test_a_guess_is_regular_and_marked_as_a_guess(english, lemma, form):
    guess, known = (said(english(), verb, "VERB", PAST) for verb in (lemma, "freeze"))
    assert (guess.form, guess.origin, known.origin) == (form, "guessed", "seen")
    assert guess.score < -0.15 < known.score


def article(realizer, word):
    modifier = phrase(word, "NOUN", hint=-1)
    return realizer.realize(phrase("thing", "NOUN", det=phrase("a", "DET"), compound=modifier))


def test_the_article_goes_by_sound(english):
    vowels = "heir hour umbrella unusual x-ray MRI LED MP3 NGO 8 11-day 18,000 1800s $80 élan"
    others = "ewe euro one-time unicorn U-turn NASA UFO RAM 110 180 1,100 hotel xylophone"
    for form, words in (("an", vowels), ("a", others)):
        assert {article(english(), word).words[0].form for word in words.split()} == {form}


def test_an_article_before_an_unknown_sound_is_a_guess(english):
    known, guess = (article(english(), word).words[0] for word in ("unicorn", "unobtainium"))
    assert (known.origin, known.score) == ("seen", 0)
    assert (guess.form, guess.origin) == ("an", "guessed") and guess.score < -0.15


def odd_word(random):
    def digits(count):
        return "".join(random.choices(string.digits, k=count))

    capitals = "".join(random.choices(string.ascii_uppercase, k=random.randint(2, 5)))
    name = random.choice("BDKMT") + "".join(random.choices("aeilnorsty", k=random.randint(3, 7)))
    groups = [digits(random.randint(1, 3)), *random.choices(["000", digits(3)], k=2)]
    return random.choice(
        [
            (random.choice([",", " ", ".", "", ":", "-"]).join(groups), "NUM", "NumType=Card"),
            (random.choice(["$", "€", "%", "-", "+/-", "°C", "§"]), "SYM", ""),
            (f"{capitals}-{digits(2)}{random.choice('abx')}", "PROPN", "Number=Sing"),
            (".".join(capitals.lower()) + ".", "NOUN", "Number=Sing"),
            (capitals, "NOUN", "Number=Sing"),
            (random.choice(["", "Mc", "O'", "van "]) + name, "PROPN", "Number=Sing"),
        ]
    )


def test_numbers_symbols_codes_and_names_keep_their_characters(english):
    random = Random(0)
    words = [odd_word(random) for _ in range(600)]
    subject, stop = phrase("we", "PRON"), phrase(".", "PUNCT", hint=1)
    trees = [phrase("see", "VERB", nsubj=subject, obj=phrase(*word), punct=stop) for word in words]
    for (lemma, *_), sentence in zip(words, english().realize_all(trees), strict=True):
        assert lemma in sentence.text and lemma in [word.form for word in sentence.words]


def test_the_plural_of_a_code_only_gains_an_ending(english):
    for lemma in ("NGO", "CD", "MP3", "1990", "PhD", "GPU", "B-52"):
        assert said(english(), lemma, "NOUN", "Number=Plur").form == f"{lemma}s"


@pytest.mark.parametrize(
    ("tree", "text", "advice"),
    [
        ("(arrive VERB Polarity=Neg|Tense=Past nsubj(it PRON))", "It arrived", "add not"),
        ("(expensive ADJ Degree=Cmp cop(be AUX) nsubj(tea NOUN))", "Tea is expensive", "add more"),
        ("(swim VERB aux(must AUX Tense=Past) nsubj(she PRON))", "She must swim", "leave it out"),
        ("(swim VERB Tense=Past nsubj(he PRON Number=Plur))", "He swam", "leave it out"),
    ],
)
def test_a_feature_without_effect_is_named(english, tree, text, advice):
    sentence = english().realize(bracketed(tree))
    (warning,) = [w for w in sentence.warnings if w.kind == "feature without effect"]
    assert sentence.text == text and advice in warning.fix
    assert re.search(r"\w+=\w+", warning.cause)[0] in tree
    with pytest.raises(treesay.TreeWarning):
        english().realize(bracketed(tree), strict=True)


NOT, MARK = "advmod(not PART)", "punct+1(? PUNCT)"


@pytest.mark.parametrize(
    ("tree", "full", "short"),
    [
        ("(late ADJ cop(be AUX) nsubj(it PRON))", "It is late", "It's late"),
        (f"(go VERB aux(will AUX) {NOT} nsubj(we PRON))", "We will not go", "We won't go"),
        (f"(late ADJ cop(be AUX) {NOT} nsubj(I PRON))", "I am not late", "I'm not late"),
        ("(rise VERB aux(be AUX) nsubj(tide NOUN))", "Tide is rising", "Tide is rising"),
        ("(have VERB nsubj(she PRON) obj(time NOUN))", "She has time", "She has time"),
        (
            f"(stop VERB aux-3(do AUX) advmod-2(not PART) nsubj-1(you PRON) {MARK})",
            "Do not you stop?",
            "Don't you stop?",
        ),
        (
            f"(late ADJ cop-3(be AUX) advmod-2(not PART) nsubj-1(I PRON) {MARK})",
            "Am not I late?",
            "Aren't I late?",
        ),
    ],
)
def test_contractions(english, tree, full, short):
    said = [english().realize(bracketed(tree), contractions=c).text for c in ("never", "always")]
    assert said == [full, short]


@pytest.mark.parametrize("modal", ["can", "will", "shall"])
def test_no_alternative_is_half_contracted(english, modal):
    tree = bracketed(f"(go VERB aux({modal} AUX) {NOT} nsubj(we PRON))")
    texts = [other.text for other in english().realize(tree, n_best=8).alternatives]
    assert texts and not any(re.search(r"\b(ca|wo|sha) ", text) for text in texts)


@pytest.mark.parametrize("engine", ["neural", "grammar"])
def test_an_uncontracted_not_follows_the_subject_of_a_question(english, engine):
    tree = bracketed(f"(stop VERB aux(do AUX) {NOT} nsubj(you PRON) {MARK})")
    assert english(engine).realize(tree, contractions="never").text == "Do you not stop?"


def test_quotes(english, cli, loaded_once):
    text = """(call VERB Tense=Past nsubj(he PRON)
        obj(plan NOUN nmod:poss(Mira PROPN case('s PART)))
        xcomp+1(bold ADJ punct-1({} PUNCT) punct+1({} PUNCT)))"""
    straight, curly = bracketed(text.format(*'""')), bracketed(text.format(*"“”"))
    assert english().realize(curly).text == "He called Mira's plan “bold”"
    assert english().realize(straight, quotes="curly").text == "He called Mira’s plan “bold”"
    assert english().realize(curly, quotes="straight").text == 'He called Mira\'s plan "bold"'
    file = english().realize(straight).format("conllu")
    assert cli("realize", "--quotes", "curly", stdin=file).out == "He called Mira’s plan “bold”\n"


def test_a_model_of_format_1_says_that_it_cannot_be_told_to_contract(tiny_model):
    with pytest.raises(treesay.ModelError, match="train it again"):
        treesay.load(tiny_model).realize(phrase("otter", "NOUN"), contractions="never")
