import runpy
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from treesay.errors import TreeError
from treesay.formats.reader import parse, read_trees
from treesay.formats.writer import format_task
from treesay.task.deep import deepen, guess_language, to_deep
from treesay.task.shallow import to_shallow
from treesay.trees.features import format_features
from treesay.trees.tree import Tree

ROOT = Path(__file__).parents[2]


def ud(text):
    """A tree from rows of lemma, UPOS, head, relation and, if any, features."""
    rows = []
    for number, row in enumerate(text.strip().splitlines(), 1):
        lemma, upos, head, relation, feats = [*row.split(), "_"][:5]
        rows.append(f"{number}\t{lemma}\t{lemma}\t{upos}\t_\t{feats}\t{head}\t{relation}\t_\t_\n")
    return parse("".join(rows))[0]


def described(tree):
    rows = [(n.lemma, n.relation, n.head.lemma if n.head else "-", n.feats) for n in tree]
    return [" ".join([*row[:3], format_features(row[3])]).strip() for row in rows]


LETTER = """
    the DET 2 det Definite=Def|PronType=Art
    letter NOUN 9 nsubj:pass Number=Plur
    that PRON 5 obj PronType=Rel
    she PRON 5 nsubj Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs
    write VERB 2 acl:relcl Mood=Ind|Tense=Past|VerbForm=Fin
    will AUX 9 aux VerbForm=Fin
    have AUX 9 aux VerbForm=Inf
    be AUX 9 aux:pass Tense=Past|VerbForm=Part
    send VERB 0 root Tense=Past|VerbForm=Part|Voice=Pass
    to ADP 11 case
    Ada PROPN 9 obl Number=Sing
    , PUNCT 11 punct
    Byron PROPN 11 flat Number=Sing
    ? PUNCT 9 punct
"""


def test_function_words_become_features_and_relations_become_arguments():
    assert described(deepen(ud(LETTER), "en").tree) == [
        "letter A2 send Definite=Def|Number=Plur",
        "she A1 write Number=Sing|Person=3|PronType=Prs",
        "write A2INV letter Tense=Past",
        "send ROOT - Aspect=Perf|ClauseType=Int|Tense=Fut",
        "Ada AM send Number=Sing",
        "Byron NAME Ada Number=Sing",
    ]


def test_each_node_knows_its_word_and_what_it_absorbed():
    tree = ud(LETTER)
    result = deepen(tree, "en")
    send = result.tree.root
    assert result.origin[send] is tree.root
    assert [word.lemma for word in result.absorbed[send]] == ["will", "have", "be", "?"]
    assert described(tree) == described(ud(LETTER))


@pytest.mark.parametrize("shuffled", [False, True])
def test_hints_close_up_when_punctuation_goes(shuffled):
    tree = to_shallow(ud(LETTER), Random(0)) if shuffled else ud(LETTER)
    assert tree.find("Byron").hint == 2
    assert {node.lemma: node.hint for node in deepen(tree, "en").tree if node.hint} == {"Byron": 1}


def test_an_unspoken_subject_gets_a_pronoun_with_no_origin():
    tree = ud("""
        haber AUX 2 aux Mood=Ind|Number=Plur|Person=1|Tense=Pres|VerbForm=Fin
        comer VERB 0 root Tense=Past|VerbForm=Part""")
    result = deepen(tree, "es")
    assert described(result.tree) == [
        "_ A1 comer Gender=-|Number=Plur|Person=1|PronType=Prs",
        "comer ROOT - Aspect=Perf|Tense=Pres",
    ]
    assert list(result.origin) == [result.tree.root]


def test_a_language_without_a_table_keeps_its_modals_tense_and_negation():
    tree = ud("""
        der DET 2 det Case=Nom|Definite=Def|PronType=Art
        Hund NOUN 4 nsubj Case=Nom|Gender=Masc|Number=Sing
        haben AUX 4 aux Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin
        bellen VERB 0 root Polarity=Neg|VerbForm=Inf
        wollen AUX 4 aux VerbForm=Inf|VerbType=Mod""")
    assert guess_language([tree]) is None
    assert described(deepen(tree, None).tree) == [
        "Hund A1 bellen Definite=Def|Gender=Masc|Number=Sing",
        "bellen ROOT - Polarity=Neg|Tense=Past",
        "wollen AUX bellen VerbType=Mod",
    ]


def test_a_training_tree_reads_back_as_deep_and_is_not_converted_again():
    [deep] = parse(format_task(to_deep(ud(LETTER), Random(0), "en", training=True)))
    assert deep.track == "deep"
    assert deep.root.misc == "original_id=9"
    assert sorted(described(deep)) == sorted(described(deepen(ud(LETTER), "en").tree))
    with pytest.raises(TreeError, match="deep already"):
        deepen(deep, "en")


def test_no_word_is_lost_and_row_order_is_irrelevant_in_random_trees():
    rng = Random(0)
    relations = ["nsubj", "obj", "iobj", "det", "aux", "aux:pass", "cop", "case", "mark", "acl"]
    relations += ["conj", "flat", "punct", "expl"]
    features = ["", "PronType=Rel", "VerbForm=Fin|Person=3|Tense=Past", "VerbForm=Part"]
    for _ in range(300):
        tree = Tree()
        for _ in range(rng.randint(1, 12)):
            head = rng.choice(tree.words) if tree.words else None
            lemma = rng.choice(["the", "le", "be", "have", "will", "must", "may", "que", "?", "x"])
            upos = rng.choice(["VERB", "NOUN", "PRON", "AUX"])
            relation = head and rng.choice(relations)
            tree.add(lemma, upos, rng.choice(features), head=head, relation=relation)
        language = rng.choice(["en", "fr", "es", None])
        result = deepen(tree, language)
        used = [*result.origin.values(), *(w for ws in result.absorbed.values() for w in ws)]
        assert sorted(map(id, used)) == sorted(map(id, tree))
        assert all(result.origin.get(n.head) is w.head for n, w in result.origin.items())
        rng.shuffle(tree.words)
        assert sorted(described(deepen(tree, language).tree)) == sorted(described(result.tree))


@pytest.mark.parametrize(
    ("name", "language"),
    [("en_ewt", "en"), ("fr_gsd", "fr"), ("es_gsd", "es"), ("pt_bosque", None), ("ko_gsd", None)],
)
def test_the_language_is_told_from_fifty_trees(data, name, language):
    trees = read_trees(data / "ud-2.3" / f"{name}-ud-dev.conllu.gz")
    assert guess_language(islice(trees, 50)) == language


def test_agreement_with_the_smallest_official_training_file(data):
    agreement = runpy.run_path(str(ROOT / "benchmarks" / "deep_agreement.py"))["agreement"]
    scores = agreement(data, "fr_partut", "train")
    assert scores["nodes"] >= 99
    assert scores["edges"] >= 98
    assert scores["features"] >= 97
