import json
from itertools import islice
from random import Random

import pytest
from notation import bracketed

import treesay
from treesay import TreeError, TreeWarning
from treesay.build import clause, name, noun

FINITE = "Mood=Ind|VerbForm=Fin"
SINGULAR, THIRD = "Number=Sing", "Number=Sing|Person=3"
PRESENT, PAST = (f"{FINITE}|{THIRD}|Tense={tense}" for tense in ("Pres", "Past"))
HE = f"Case=Nom|Gender=Masc|{THIRD}|PronType=Prs"
HIMSELF = f"Case=Acc|Gender=Masc|{THIRD}|PronType=Prs|Reflex=Yes"
SENTENCES = {
    "otter": f"""# text = An old otter smelled this iPhone, and left.
        1 An a DET _ Definite=Ind|PronType=Art 3 det _ _
        2 old old ADJ _ Degree=Pos 3 amod _ _
        3 otter otter NOUN _ {SINGULAR} 4 nsubj _ _
        4 smelled smell VERB _ {PAST} 0 root _ _
        5 this this DET _ {SINGULAR}|PronType=Dem 6 det _ _
        6 iPhone iphone NOUN _ {SINGULAR} 4 obj _ SpaceAfter=No
        7 , , PUNCT _ _ 9 punct _ _
        8 and and CCONJ _ _ 9 cc _ _
        9 left leave VERB _ {PAST} 4 conj _ SpaceAfter=No
        10 . . PUNCT _ _ 4 punct _ _""",
    "wash": f"""# text = He doesn't wash himself!
        1 He he PRON _ {HE} 4 nsubj _ _
        2-3 doesn't _ _ _ _ _ _ _ _
        2 does do AUX _ {PRESENT} 4 aux _ _
        3 n't not PART _ Polarity=Neg 4 advmod _ _
        4 wash wash VERB _ VerbForm=Inf 0 root _ _
        5 himself himself PRON _ {HIMSELF} 4 obj _ SpaceAfter=No
        6 ! ! PUNCT _ _ 4 punct _ _""",
    "ready": f"""# text = is  the boat that leaks ready ?
        1 is be AUX _ {PRESENT} 6 cop _ _
        2 the the DET _ Definite=Def|PronType=Art 3 det _ _
        3 boat boat NOUN _ {SINGULAR} 6 nsubj _ _
        4 that that PRON _ PronType=Rel 5 nsubj _ _
        5 leaks leak VERB _ {PRESENT} 3 acl:relcl _ _
        6 ready ready ADJ _ Degree=Pos 0 root _ _
        7 ? ? PUNCT _ _ 6 punct _ _""",
    "row": f"""# text = He won't row.
        1 He he PRON _ {HE} 4 nsubj _ _
        2-3 won't _ _ _ _ _ _ _ _
        2 wo will AUX _ VerbForm=Fin 4 aux _ _
        3 n't not PART _ Polarity=Neg 4 advmod _ _
        4 row row VERB _ VerbForm=Inf 0 root _ SpaceAfter=No
        5 . . PUNCT _ _ 4 punct _ _""",
}


def read(key):
    return treesay.parse("\n".join(map(str.strip, SENTENCES[key].splitlines())))[0]


def kept(realizer, tree, **options):
    return realizer.realize(tree, keep_order=True, keep_forms=True, **options).text


def text_of(tree):
    return next(c.partition("=")[2].strip() for c in tree.comments if c.startswith("# text ="))


@pytest.mark.parametrize("key", SENTENCES)
def test_an_unedited_tree_comes_back_as_it_was(english, key):
    assert kept(english(), tree := read(key)) == text_of(tree)


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize(
    "file", ["en/en_gum", "fr/fr_gsd", "es/es_gsd", "ko/ko_kaist", "ja/ja_gsd29", "tr/tr_boun"]
)
def test_so_does_a_treebank_of_any_language(english, data, file):
    trees = list(islice(treesay.read(data / f"ud-current/{file}-dev.conllu.xz"), 100))
    sentences = english().realize_all(trees, keep_order=True, keep_forms=True)
    assert [sentence.text for sentence in sentences] == list(map(text_of, trees))


@pytest.mark.parametrize(
    ("key", "lemma", "what", "expected"),
    [
        ("otter", "otter", {"plural": True}, "Old otters smelled this iPhone, and left."),
        (
            "otter",
            "iphone",
            {"lemma": "knife", "plural": True},
            "An old otter smelled these knives, and left.",
        ),
        ("otter", "old", {"lemma": "young"}, "A young otter smelled this iPhone, and left."),
        ("otter", "otter", {"count": 3}, "3 old otters smelled this iPhone, and left."),
        ("otter", "otter", {"det": "the"}, "The old otter smelled this iPhone, and left."),
        ("otter", "smell", {"tense": "present"}, "An old otter smells this iPhone, and leaves."),
        ("otter", "smell", {"tense": "future"}, "An old otter will smell this iPhone, and leave."),
        ("otter", "smell", {"negated": True}, "An old otter did not smell this iPhone, and left."),
        ("wash", "he", {"plural": True}, "They don't wash themselves!"),
        ("wash", "he", {"person": 1}, "I don't wash myself!"),
        ("wash", "he", {"gender": "feminine"}, "She doesn't wash herself!"),
        ("wash", "wash", {"negated": False}, "He washes himself!"),
        ("wash", "wash", {"tense": "future"}, "He won't wash himself!"),
        ("wash", "do", {"progressive": True}, "He isn't washing himself!"),
        ("wash", "wash", {"question": True}, "Doesn't he wash himself?"),
        ("ready", "boat", {"plural": True}, "are the boats that leak ready ?"),
        ("ready", "ready", {"tense": "future"}, "will the boat that leaks be ready ?"),
        ("ready", "ready", {"negated": True}, "is the boat that leaks not ready ?"),
        ("ready", "be", {"question": False}, "the boat that leaks is ready ."),
        ("row", "row", {"negated": False}, "He will row."),
        ("row", "row", {"modal": "can"}, "He won't be able to row."),
        ("row", "row", {"tense": "past"}, "He didn't row."),
        ("row", "row", {"modal": "can", "tense": "present"}, "He can't row."),
    ],
)
def test_what_agrees_follows(english, key, lemma, what, expected):
    tree = read(key)
    words = list(tree.words)
    tree.change(tree.find(lemma), **what)
    assert kept(english(), tree, strict=True) == expected
    assert {word for word in words if word.upos in ("NOUN", "VERB", "ADJ")} <= set(tree.words)


def test_the_voice_turns_and_turns_back(english):
    tree = read("otter")
    tree.remove(tree.find("leave"))
    tree.change(tree.root, passive=True)
    assert (
        kept(english(), tree).replace("smelt", "smelled")
        == "This iPhone was smelled by an old otter."
    )
    tree.change(tree.root, passive=False, tense="present")
    assert kept(english(), tree) == "An old otter smells this iPhone."


def test_plain_edits_keep_the_rest_too(english):
    tree = read("otter")
    tree.remove(tree.find("old"))
    tree.find("otter").lemma = "seal"
    assert kept(english(), tree) == "A seal smelled this iPhone, and left."


def test_an_option_that_is_stated_wins_over_the_kept_forms(english):
    assert kept(english(), read("row"), contractions="never") == "He will not row."
    assert kept(english(), read("wash"), quotes="curly") == "He doesn’t wash himself!"


def test_a_tree_without_forms_or_an_order_changes_too(english):
    otter = "nsubj(otter NOUN Number=Sing det(a DET))"
    tree = bracketed(f"(swim VERB {PRESENT} {otter} punct+1(. PUNCT))")
    tree.change(tree.find("otter"), plural=True)
    tree.change(tree.root, negated=True)
    assert english().realize(tree, contractions="never").text == "Otters do not swim."
    with pytest.warns(TreeWarning, match="no forms to keep"):
        english().realize(tree, keep_forms=True)


def test_a_built_tree_changes(english):
    tree = clause("open", name("Maria"), noun("box", det="a"), perfect=True)
    tree.change(tree.find("box"), count=3)
    tree.change(tree.root, tense="past", passive=True, progressive=True)
    assert english().realize(tree, strict=True).text == "3 boxes had been being opened by Maria."


def test_a_change_that_cannot_apply_is_never_silent():
    tree = read("otter")
    with pytest.warns(TreeWarning, match="'otter' has no gender"):
        tree.change(tree.find("otter"), gender="feminine")
    with pytest.raises(TreeError, match="is no verb"):
        tree.change(tree.find("otter"), plural=True, tense="past")
    assert tree.find("otter").feats["Number"] == "Sing"
    with pytest.raises(TreeError, match="no tables for this tree's language"):
        tree.change(tree.root, negated=True, language="Basque")
    tree.root.lemma = ""
    with pytest.raises(TreeError, match="has no lemma"):
        tree.change(tree.root, passive=True)
    with pytest.raises(TypeError, match="there is no change number="):
        tree.change(tree.root, number="Plur")


@pytest.mark.filterwarnings("ignore::treesay.TreeWarning")
@pytest.mark.parametrize("file", ["en/en_gum", "fr/fr_gsd", "de/de_gsd", "ru/ru_gsd"])
def test_any_changes_leave_a_tree_with_its_content_words(english, data, file):
    changes = [{"plural": True}, {"plural": False}, {"person": 1}, {"tense": "future"}]
    changes += [{"tense": "past"}, {"negated": True}, {"negated": False}, {"perfect": True}]
    changes += [{"passive": True}, {"passive": False}, {"question": True}, {"modal": None}]
    random, trees = (
        Random(0),
        list(islice(treesay.read(data / f"ud-current/{file}-dev.conllu.xz"), 60)),
    )
    for tree in trees:
        verbs = {
            word
            for word in tree
            if word.upos == "VERB" and not word.relation.startswith(("aux", "amod"))
        }
        for what in random.sample(changes, 4):
            try:
                tree.change(random.choice([tree.root, random.choice(tree.words)]), **what)
            except TreeError:
                continue
        assert verbs <= set(tree.words)
    sentences = english().realize_all(trees, keep_order=True, keep_forms=True)
    assert [len(sentence.words) for sentence in sentences] == list(map(len, trees))


@pytest.mark.usefixtures("loaded_once")
def test_the_command_writes_pairs(cli, tmp_path):
    file = tmp_path / "trees.conllu"
    rows = "\n\n".join("\n".join(map(str.strip, rows.splitlines())) for rows in SENTENCES.values())
    file.write_text(rows, encoding="utf-8")
    code, out, err = cli("change", file, "--set", "negated=no")
    assert code == 0 and err.startswith("2 pairs from 4 trees.\n")
    assert out.splitlines() == [
        "2\tHe doesn't wash himself!\tHe washes himself!",
        "4\tHe won't row.\tHe will row.",
    ]
    out = cli("change", file, "--set", "plural", "--at=obj", "--doubtful", "--format=jsonl").out
    assert json.loads(out.splitlines()[0])["after"].startswith("An old otter smelled these ")
    assert (
        len(treesay.parse(cli("change", file, "--set", "tense=past", "--format", "conllu").out))
        == 6
    )
    assert cli("change", file, "--set", "tense=later").code == cli("change", file).code == 2
