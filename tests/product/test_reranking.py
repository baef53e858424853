"""`--lm`, with an untrained language model."""

import math
import pickle
from random import Random

import pytest
from helpers import obeys_hints, random_tree

import treesay
from treesay.stages.rescoring import rivals
from treesay.stages.rescoring.pretrained import load_causal_model

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

TEXTS = ["We row home now.", "We now row home.", "Now we row home.", "We row home now", "W"]


@pytest.fixture(scope="module")
def trees():
    random = Random(0)
    return [random_tree(random, random.randint(1, 8)) for _ in range(25)]


@pytest.mark.parametrize("sharing", [True, False])
def test_leads_are_those_of_scoring_each_text_alone(language_models, monkeypatch, sharing):
    monkeypatch.setattr(rivals, "_AFTERMATH", 99)
    model = load_causal_model(language_models["causal"])
    scorer = rivals.RivalScorer(model)
    assert scorer.shares_prefixes
    scorer.shares_prefixes = sharing
    alone = [model.score([text + "\n"])[0].log_probability for text in TEXTS]
    assert scorer.leads(TEXTS) == pytest.approx([score - alone[0] for score in alone], abs=1e-3)


def test_a_text_too_long_for_the_model_gets_no_lead(language_models):
    scorer = rivals.RivalScorer(load_causal_model(language_models["causal"]))
    assert scorer.leads(["a" * 200 + "b", "a" * 200 + "c"]) == [0, 0]


def test_the_model_only_chooses_among_the_realisers_sentences(english, language_models, trees):
    realizer = treesay.load(lm=language_models["causal"], lm_weight=5)
    changed = 0
    for tree, sentence in zip(trees, realizer.realize_all(trees), strict=True):
        plain = english().realize(tree, n_best=30)
        assert sentence.text in [s.text for s in (plain, *plain.alternatives)]
        assert obeys_hints(tree, sentence) and -math.inf < sentence.score <= 0
        assert realizer.realize(tree, n_best=15).text == sentence.text
        assert realizer.explain(sentence).sentence is sentence
        changed += sentence.text != plain.text
    assert changed >= 5
    copy = pickle.loads(pickle.dumps(realizer))
    assert copy.realize(trees[0]).text == realizer.realize(trees[0]).text


def test_the_model_is_not_asked_where_the_realiser_is_sure(
    cli, cases, language_models, monkeypatch
):
    monkeypatch.setattr(rivals.RivalScorer, "leads", lambda *_: pytest.fail("it was asked"))
    assert (
        cli("realize", cases / "one-word.conllu", "--lm", language_models["causal"]).out == "Ahoy\n"
    )


def test_a_model_of_the_wrong_kind_is_refused(cli, language_models, tmp_path):
    for name, cause in [(language_models["masked"], "left to right"), (tmp_path, "cannot load")]:
        code, _, err = cli("realize", "--lm", name)
        assert code == 1 and cause in err
