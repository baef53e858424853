"""`treesay score`."""

import json
import shutil
from random import Random
from unittest.mock import patch

import pytest
from nltk.translate import bleu_score, nist_score

from treesay.evaluation.bertscore import TUNED_LAYERS, BertScorer
from treesay.evaluation.metrics import corpus_scores


@pytest.fixture
def score(cli, tmp_path):
    """Scores outputs, each given as a file's text, against a reference file."""

    def run(reference, *texts, flags=()):
        paths = [tmp_path / f"system{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        code, out, err = cli("score", *paths, "-r", reference, "--format", "json", *flags)
        return (json.loads(out) if code == 0 else code), err

    return run


@pytest.fixture
def references(cli, toy_treebank):
    return cli("convert", toy_treebank, "--to", "references").out


def test_the_published_figures_of_adapt(cli, data):
    outputs = [data / f"outputs/adapt-20{run}-en_ewt.txt" for run in "ab"]
    out = cli(
        "score", *outputs, "-r", data / "ud-2.3/en_ewt-ud-test.conllu.gz", "--format", "json"
    ).out
    figures = [
        [round(result[key], 2) for key in ("bleu", "nist", "dist")] for result in json.loads(out)
    ]
    assert figures == [[80.40, 13.47, 85.50], [87.50, 13.81, 90.35]]


@pytest.mark.parametrize("seed", range(5))
def test_bleu_and_nist_are_nltks(seed):
    random = Random(seed)
    said, wanted = (
        [random.choices("abcd", k=random.randint(1, 12)) for _ in range(30)] for _ in "12"
    )
    ours = corpus_scores(list(map(" ".join, said)), list(map(" ".join, wanted)))
    wanted, smoothing = [[tokens] for tokens in wanted], bleu_score.SmoothingFunction().method2
    assert ours["bleu"] == pytest.approx(
        100 * bleu_score.corpus_bleu(wanted, said, smoothing_function=smoothing)
    )
    assert ours["nist"] == pytest.approx(nist_score.corpus_nist(wanted, said, 4))


def test_empty_and_short_outputs_score_without_dividing_by_zero():
    assert set(corpus_scores([""], ["a b"]).values()) == {0}
    assert corpus_scores(["a"], ["a"])["exact"] == 100


def test_unequal_counts_are_an_error_that_gives_both(score, cases):
    code, err = score(cases / "plain.conllu", "a\nb\nc\n")
    assert code == 1 and "holds 3 sentences" in err and "holds 2" in err


@pytest.mark.parametrize("format", ["tokens", "sr", "conllu", "jsonl"])
def test_every_format_of_realize_is_read_with_its_gaps(
    cli, score, cases, toy_model, tmp_path, format
):
    said = cli("realize", cases / "cycle.conllu", "-m", toy_model, "--format", format).out
    (tmp_path / "wanted").write_text("The ferry arrived .\nIt is lost .\nThe tram arrived .\n")
    (result,), _ = score(tmp_path / "wanted", "\ufeff" + said.replace("\n", "\r\n"))
    assert result["exact"] == pytest.approx(200 / 3)


def test_intervals_and_paired_tests(score, toy_treebank, references):
    worse = references.replace(" the ", " a ")
    (best, bad, twin), _ = score(toy_treebank, references, worse, worse)
    low, high = bad["intervals"]["bleu"]
    assert low < bad["bleu"] < high < best["bleu"]
    assert twin["intervals"] == bad["intervals"]
    assert bad["p_values"]["system0"]["bleu"] < 0.01 and bad["p_values"]["system2"]["bleu"] == 1


def test_a_mismatch_in_fusing_is_warned_of(score, toy_treebank, references):
    assert "fuses multiword tokens" in score(toy_treebank, references.replace("can't", "ca n't"))[1]
    assert score(toy_treebank, references)[1] == ""


def test_an_output_that_only_contracts_less_is_no_mismatch(cli, score, toy_treebank):
    spelt_out = cli("convert", toy_treebank, "--to", "references").out.replace("can't", "can not")
    assert score(toy_treebank, spelt_out)[1] == ""


def test_contracting_elsewhere_than_a_reference_that_fuses_is_no_mismatch(score, tmp_path):
    """The advice to unfuse would split every contraction that the two sides agree on."""
    wanted, said = tmp_path / "wanted", "I'm here .\n" * 20
    wanted.write_text("I am here .\n" * 12 + "I'm here .\n" * 8)
    assert score(wanted, said)[1] == ""
    wanted.write_text("I am here .\n" * 20)
    assert "--contractions" in score(wanted, said)[1]


def test_nor_is_a_treebank_with_multiword_tokens_said_to_have_none(cli, score, toy_treebank):
    said = cli("convert", toy_treebank, "--to", "references").out.replace(" near the ", " n'the ")
    assert "n'the" in said and score(toy_treebank, said)[1] == ""


def test_a_diagnosis_tells_order_from_forms(score, toy_treebank, references, tmp_path):
    forms, order = (
        references.replace("children", "<b>childs"),
        references.replace("the old", "old the"),
    )
    flags = ["--train", toy_treebank, "--report", tmp_path / "report.html"]
    results, _ = score(toy_treebank, forms, order, flags=flags)
    of_forms, of_order = (result["diagnosis"] for result in results)
    assert of_forms["bleu"]["lost_to_order"] == 0 < of_forms["bleu"]["lost_to_forms"]
    assert of_order["bleu"]["lost_to_forms"] == 0 < of_order["bleu"]["lost_to_order"]
    assert of_forms["form_errors"][0]["count"] == references.count("children")
    assert of_order["order_errors"][0]["error"] == "amod before det"
    assert of_order["order_by_relation"]["amod"]["accuracy"] < 100
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<img" in page and "&lt;b&gt;childs" in page and "<b>" not in page


def test_bertscore_is_the_mean_of_the_best_cosines(language_models):
    import torch
    import transformers

    name, texts = language_models["masked"], ["a red net", "the net is red"]
    network, tokenizer = (
        transformers.AutoModel.from_pretrained(name),
        transformers.AutoTokenizer.from_pretrained(name),
    )
    one, other = (
        network(**tokenizer(t, return_tensors="pt"), output_hidden_states=True).hidden_states[1][0]
        for t in texts
    )
    cosines = torch.cosine_similarity(one[:, None], other[None], dim=2).detach()
    precision, recall = cosines.amax(1)[1:-1].mean(), cosines.amax(0)[1:-1].mean()
    scorer = BertScorer(name, 1)
    scores = scorer.score([[texts[0], "", "x" * 300]], [texts[1], "a", "x" * 400])[0]
    assert scores == pytest.approx(
        [float(2 * precision * recall / (precision + recall)), 0, 1], abs=1e-5
    )
    assert len(scorer.truncated) == 2 and "layer=1" in scorer.signature


def test_bertscore_is_of_lower_case_and_names_an_untuned_layer(score, language_models, tmp_path):
    (wanted := tmp_path / "wanted").write_text("a red net\n")
    flags = ["--bertscore", language_models["masked"]]
    (result,), err = score(wanted, "A RED Net\n", flags=flags)
    assert result["bertscore"] == pytest.approx(1, abs=1e-5) and "no tuned layer" in err
    assert "tuned" not in score(wanted, "a net\n", flags=[*flags, "--bertscore-layer", 1])[1]
    known = shutil.copytree(language_models["masked"], tmp_path / "known")
    with patch.dict(TUNED_LAYERS, known=1):
        (result,), err = score(wanted, "a net\n", flags=["--bertscore", known])
    assert "layer=1," in result["signature"] and "tuned" not in err
