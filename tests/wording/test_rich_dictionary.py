"""A dictionary with more forms than its treebank shows, and trees of other conventions."""

import tomllib
from pathlib import Path

import pytest

import treesay
from treesay import phrase
from treesay.language import FOLDERS, Language, read_tables
from treesay.training.wording.resources import read_resources

pytestmark = pytest.mark.filterwarnings("error::treesay.TreeWarning", "ignore:.*Aspect=Imp")

PERSONS = [f"Number={number}|Person={n}" for number in ("Sing", "Plur") for n in "123"]
PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
VERBS = {
    ("dar", "Pres"): "doy das da damos dais dan",
    ("dar", "Past"): "di diste dio dimos disteis dieron",
    ("dar", "Imp"): "daba dabas daba dábamos dabais daban",
    ("haber", "Pres"): "he has ha hemos habéis han",
    ("haber", "Imp"): "había habías había habíamos habíais habían",
    ("haber", "Fut"): "habré habrás habrá habremos habréis habrán",
}
OTHERS = """dar dar VERB|VerbForm=Inf
luz luz NOUN|Gender=Fem|Number=Sing
luz luces NOUN|Gender=Fem|Number=Plur
lugar lugar NOUN|Gender=Masc|Number=Sing
lugar lugares NOUN|Gender=Masc|Number=Plur
grande grande ADJ|Number=Sing
grande gran ADJ|Number=Sing
fuerte fuerte ADJ|Number=Sing
fuerte fuer ADJ|Number=Sing
este estas DET|Gender=Fem|Number=Plur
"""


def sentence(article, noun, gender, early):
    """Its text has a space before each comma, and the adjective is short before its noun."""
    own = f"Gender={gender}|Number=Sing"
    words = [
        ("det", article, "el", "DET", f"{own}|PronType=Art"),
        ("nsubj", noun, noun, "NOUN", own),
        ("aux", "ha", "haber", "AUX", PRESENT),
        ("root", "da", "dar", "VERB", f"{PRESENT}|Voice=Act"),
        ("punct", ",", ",", "PUNCT", "_"),
        ("xcomp", "dar", "dar", "VERB", "VerbForm=Inf"),
    ]
    words.insert(2 - early, ("amod", "gran" if early else "grande", "grande", "ADJ", "Number=Sing"))
    heads = {"det": 2 + early, "amod": 2 + early, "root": 0}
    rows = (
        f"{n}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{heads.get(relation, 5)}\t{relation}\t_\t_\n"
        for n, (relation, form, lemma, upos, feats) in enumerate(words, start=1)
    )
    return f"# text = {' '.join(word[1] for word in words)}\n{''.join(rows)}\n"


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rich")
    nouns = [("la", "casa", "Fem"), ("el", "lugar", "Masc"), ("el", "luz", "Masc")]
    trees = [sentence(*noun, early) for noun in nouns for early in (0, 1)] * 20
    (folder / "trees").write_text("".join(trees), encoding="utf-8")
    lines = [
        f"{lemma} {form} VERB|Mood=Ind|{person}|Tense={tense}|VerbForm=Fin\n"
        for (lemma, tense), forms in VERBS.items()
        for form, person in zip(forms.split(), PERSONS, strict=True)
    ]
    (folder / "forms").write_text(("".join(lines) + OTHERS).replace(" ", "\t"), encoding="utf-8")
    treesay.train(folder / "trees", folder / "model", engine="grammar", dictionary=folder / "forms")
    realizer = treesay.load(folder / "model")
    return lambda tree: realizer.realize(tree, keep_order=True).text


def test_cells_that_the_treebank_never_shows_need_no_warning(say):
    finite = "Mood=Ind|VerbForm=Fin"
    assert say(phrase("dar", "VERB", f"{finite}|Number=Sing|Person=1|Tense=Past")) == "di"
    assert say(phrase("haber", "AUX", f"{finite}|Number=Plur|Person=3|Tense=Fut")) == "habrán"


@pytest.mark.parametrize(
    ("lemma", "upos", "feats", "form"),
    [
        ("haber", "AUX", "Aspect=Imp|Mood=Ind|Number=Plur|Person=3|Tense=Past", "habían"),
        ("dar", "VERB", "Number=Plur|Person=1|Tense=Imp|Voice=Act", "dábamos"),
        ("este", "DET", "Gender=Fem|Number=Plur|PronType=Art", "estas"),
        ("sobrelugar", "NOUN", "Gender=Masc|Number=Plur", "sobrelugares"),
        ("lugar", "NOUN", "Gender=Fem|Number=Plur", "lugares"),
        ("ONG", "NOUN", "Gender=Masc|Number=Plur", "ONG"),
    ],
)
def test_the_nearest_tag_or_lemma_gives_the_form(say, lemma, upos, feats, form):
    assert say(phrase(lemma, upos, feats)) == form


def test_the_dictionary_gives_a_noun_its_gender_against_the_treebank(say):
    (tree,) = treesay.parse("1 _ el DET _ Number=Sing 2 det _ _\n2 _ luz NOUN _ _ 0 root _ _\n")
    assert say(tree) == "la luz"


def test_what_chooses_one_lemmas_variant_chooses_anothers_and_commas_stay_tight(say):
    for early, expected in enumerate(["la casa fuerte ha da, dar", "la fuer casa ha da, dar"]):
        (tree,) = treesay.parse(sentence("la", "casa", "Fem", early))
        tree.find("grande").lemma = "fuerte"
        assert say(tree) == expected


def test_a_verb_without_features_beside_others_with_them_is_an_infinitive(say):
    rows = f"1 _ haber AUX _ {PRESENT} 2 aux _ _\n2 _ dar VERB _ _ 0 root _ _\n"
    assert say(*treesay.parse(rows)) == "ha dar"


@pytest.mark.parametrize("code", sorted(p.parent.name for p in FOLDERS.glob("*/recipe.toml")))
def test_a_recipes_folder_is_sound_and_its_sources_may_be_shipped(code):
    folder = FOLDERS / code
    recipe, demo = (
        tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))
        for name in ("recipe", "demo")
    )
    resources = read_resources(recipe["options"]["language"], [], [], [])
    assert resources.tables == read_tables(folder) and len(Language(resources.tables).quotes) == 4
    (tree,) = treesay.parse(demo["tree"])
    assert {edit["word"] for edit in demo["edits"]} <= {word.lemma for word in tree}
    scripts = Path(__file__).parents[2] / "scripts"
    for entry in (e for kind in ("treebanks", "dictionary", "words") for e in recipe.get(kind, ())):
        assert entry["from"] and entry["credit"]
        assert "NC" not in entry["licence"] and not entry["licence"].startswith("GPL")
        module, _, function = entry.get("export", "").rpartition(".")
        source = scripts / (f"dictionaries/{module}.py" if module else "exports.py")
        assert f"def {function}" in source.read_text(encoding="utf-8")
