"""What the engine chooses, on treebanks of a few sentences."""

import math
from random import Random

import pytest
from helpers import random_tree

from treesay import Tree, Word
from treesay.modelfile import Part
from treesay.stages.derivation import spoken_order
from treesay.stages.ordering.grammar.engine import GrammarEngine
from treesay.stages.ordering.grammar.patterns import symbols_of
from treesay.stages.ordering.grammar.weights import WIDEST
from treesay.trees.batch import Batch
from treesay.trees.skeleton import skeleton_of

VARIANTS = ["grammar", "grammar-2019"]


def family(text):
    """A head and its dependents as spoken, each as `lemma/UPOS/relation/hint` or the first part."""
    words = []
    for token in text.split():
        lemma, upos, relation, hint = ([*token.split("/"), "", ""])[:4]
        words.append(Word(lemma=lemma, upos=upos, relation=relation, hint=int(hint or 0)))
    head = next(word for word in words if not word.relation)
    for word in words:
        word.head = None if word is head else head
    return Tree(words=words)


@pytest.fixture
def say(learn):
    """Realises a family with a grammar of others. Gives the sentence, and its rules' patterns."""

    def say(treebank, text, variant="grammar", **settings):
        engine = GrammarEngine(
            Part.of("grammar", learn(map(family, treebank), **settings)), variant == "grammar-2019"
        )
        skeleton = skeleton_of(family(text))
        [[(_, [option])]] = engine.order(Batch([skeleton]))
        rules = [
            f"{' '.join(map(str, symbols_of(skeleton, 0, rule)))} {rule.support}/{rule.total}"
            + f" {rule.backoff}".rstrip()
            for rule in option.rules
        ]
        return " ".join(skeleton.nodes[node].lemma for node in option.order), rules

    return say


ADVERBS = ["swim/VERB fast/ADV/advmod"] * 5 + ["really/ADV/advmod enjoy/VERB"]


def test_a_lexical_pattern_overrides_a_commoner_one_of_tags(say):
    assert say(ADVERBS, "enjoy/VERB really/ADV/advmod") == (
        "really enjoy",
        ['advmod:"really"/ADV ["enjoy"/VERB] 1/1'],
    )
    assert say(ADVERBS, "well/ADV/advmod dive/VERB") == ("dive well", ["[VERB] advmod:ADV 5/6"])


def test_of_two_patterns_as_lexical_the_better_attested_wins(say):
    assert say(ADVERBS, "enjoy/VERB fast/ADV/advmod")[1] == ['[VERB] advmod:"fast"/ADV 5/5']
    assert say(ADVERBS, "really/ADV/advmod swim/VERB")[1] == ['["swim"/VERB] advmod:ADV 5/5']


def test_one_rule_beats_two_however_lexical(say):
    treebank = [*ADVERBS, "we/PRON/nsubj swim/VERB", "they/PRON/nsubj often/ADV/advmod dive/VERB"]
    assert say(treebank, "we/PRON/nsubj swim/VERB fast/ADV/advmod") == (
        "we fast swim",
        ["nsubj:PRON advmod:ADV [VERB] 1/1"],
    )


def test_five_dependents_take_two_rules_that_nest_as_the_treebank_does(say):
    sentence = "all/DET/det:predet the/DET/det two/NUM/nummod old/ADJ/amod sea/NOUN/nmod otter/NOUN"
    text, rules = say([sentence], " ".join(reversed(sentence.split())))
    assert (text, len(rules)) == ("all the two old sea otter", 2)


def test_a_hint_skips_a_commoner_order(say):
    assert say(ADVERBS, "well/ADV/advmod/-1 dive/VERB") == ("well dive", ["advmod:ADV [VERB] 1/6"])


def test_hints_hold_across_rules_at_the_price_of_one_more(say):
    treebank = ["go/VERB a/X/flat c/Z/flat", "go/VERB b/Y/flat"]
    text, rules = say(treebank, "go/VERB a/X/flat/1 b/Y/flat/2 c/Z/flat/3")
    assert (text, len(rules)) == ("go a b c", 3)


CLAUSES = ["we/PRON/nsubj go/VERB stay/VERB/conj today/NOUN/obl ./PUNCT/punct"] * 3


def test_a_clause_attaches_last_but_for_what_is_hinted_beyond_it(say):
    tree = "we/PRON/nsubj go/VERB stay/VERB/conj/1 today/NOUN/obl ./PUNCT/punct/2"
    text, rules = say(CLAUSES, tree)
    assert text == "we go today stay ."
    assert rules[-1] == '["go"/VERB] conj:"stay"/VERB punct:"."/PUNCT 3/3'
    assert say(CLAUSES, tree, clauses=[])[0] == "we go stay today ."


@pytest.mark.parametrize("hint", [0, 1])
@pytest.mark.parametrize("relation", ["ccomp", "acl:relcl"])
def test_a_full_stop_follows_an_unhinted_clause(say, relation, hint):
    treebank = [f"we/PRON/nsubj say/VERB rain/VERB/{relation} ./PUNCT/punct"] * 3
    text, rules = say(treebank, f"./PUNCT/punct/{hint} snow/VERB/{relation} say/VERB I/PRON/nsubj")
    assert (text, len(rules)) == ("I say snow .", 2)


def test_a_comma_stays_between_a_clause_and_its_head(say):
    treebank = ["rain/VERB/advcl ,/PUNCT/punct we/PRON/nsubj stay/VERB"] * 3
    assert say(treebank, "stay/VERB I/PRON/nsubj ,/PUNCT/punct snow/VERB/advcl")[0] == (
        "snow , I stay"
    )


@pytest.mark.parametrize(
    ("dependent", "text", "rule"),
    [
        ("x/SYM/nsubj:odd", "x head", "nsubj:* [*] 1/1 relation"),
        ("x/PRON/odd", "x head", "*:PRON [*] 1/1 tag"),
        ("x/SYM/odd", "head x", "[*] *:* 2/3 any"),
        ("x/NOUN/obj/-1", "x head", "*:* [*] 1/3 any"),
    ],
)
@pytest.mark.parametrize("variant", VARIANTS)
def test_an_unseen_edge_backs_off(say, dependent, text, rule, variant):
    treebank = ["we/PRON/nsubj see/VERB eel/NOUN/obj", "see/VERB net/NOUN/obj"]
    assert say(treebank, f"head/ODD {dependent}", variant) == (text, [rule])


def test_the_2019_engine_knows_no_lemmas_and_cuts_no_clauses(say):
    assert say(ADVERBS, "really/ADV/advmod enjoy/VERB", "grammar-2019")[0] == "enjoy really"
    assert say(CLAUSES, CLAUSES[0], "grammar-2019") == (
        "we go stay today .",
        ["nsubj:PRON [VERB] conj:VERB obl:NOUN punct:PUNCT 3/3"],
    )


def test_the_2019_engine_uses_edges_where_it_saw_no_whole_family(say):
    assert say(CLAUSES, "go/VERB today/NOUN/obl stay/VERB/conj", "grammar-2019") == (
        "go stay today",
        ["[VERB] conj:VERB 3/3", "[VERB] obl:NOUN 3/3"],
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_head_too_wide_to_search_has_one_edge_rules(say, variant):
    treebank = ["the/DET/det old/ADJ/amod otter/NOUN sea/NOUN/nmod"] * 3
    wide = f"sea/NOUN/nmod the/DET/det otter/NOUN {'old/ADJ/amod ' * WIDEST}"
    text, rules = say(treebank, wide, variant)
    assert (text, len(rules)) == (f"the {'old ' * WIDEST}otter sea", WIDEST + 2)


@pytest.fixture(scope="module")
def trees():
    random = Random(2)
    return [random_tree(random) for _ in range(120)] + [random_tree(random, 60) for _ in range(6)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_option_is_faithful_obeys_the_hints_and_has_true_counts(mixed, trees, variant):
    engine, skeletons = (
        GrammarEngine(mixed, variant == "grammar-2019"),
        list(map(skeleton_of, trees)),
    )
    for skeleton, derivation in zip(skeletons, engine.order(Batch(skeletons), 4), strict=True):
        assert sorted(spoken_order(derivation)) == list(range(len(skeleton)))
        for head, options in derivation:
            assert len({option.order for option in options}) == len(options) <= 4
            if len(skeleton.dependents[head]) <= WIDEST:
                assert sum(math.exp(option.score) for option in options) < 1 + 1e-9
            for order, _, rules in options:
                assert sorted(order) == [head, *skeleton.dependents[head]]
                hints = [0 if n == head else skeleton.nodes[n].hint or None for n in order]
                hints = [hint for hint in hints if hint is not None]
                assert hints == sorted(hints)
                attached = [node for rule in rules for node in rule.order if node != head]
                assert sorted(attached) == list(skeleton.dependents[head])
                for rule in rules:
                    assert rule.order == tuple(node for node in order if node in rule.order)
                    if variant == "grammar" and not rule.backoff:
                        symbols = symbols_of(skeleton, head, rule)
                        assert rule.support == engine.patterns.count(symbols)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_choice_depends_on_neither_rows_nor_batch_nor_k(mixed, trees, variant):
    engine, random = GrammarEngine(mixed, variant == "grammar-2019"), Random(3)
    skeletons = list(map(skeleton_of, trees))
    for tree, skeleton, derivation in zip(
        trees, skeletons, engine.order(Batch(skeletons)), strict=True
    ):
        shuffled = skeleton_of(Tree(words=random.sample(tree.words, len(tree.words))))
        [again] = engine.order(Batch([shuffled]), 3)
        assert [shuffled.nodes[node] for node in spoken_order(again)] == [
            skeleton.nodes[node] for node in spoken_order(derivation)
        ]


@pytest.mark.parametrize("chained", [False, True])
def test_three_thousand_hinted_words_come_out_in_order(mixed, chained):
    words = [Word(lemma="0", upos="NOUN")]
    for number in range(1, 3000):
        head, hint = (words[-1], 1) if chained else (words[0], number)
        words.append(Word(lemma=str(number), upos="NOUN", head=head, relation="conj", hint=hint))
    skeleton = skeleton_of(Tree(words=words))
    [derivation] = GrammarEngine(mixed).order(Batch([skeleton]))
    assert spoken_order(derivation) == skeleton.row_order()
