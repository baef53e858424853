"""`treesay select`."""

import re

import pytest

from treesay.stages.rescoring.pretrained import load_language_model

KEPT = [
    "The old ferry (built of oak) left at noon.",
    'She said "we are late" and the gulls\' cries grew.',
]
REMOVED = {
    "too short": "It left.",
    "too long": "It rained and " * 17 + "stopped.",
    "odd characters": "The tide rose by ≈ two metres at noon.",
    "odd tokens": "The tide tables are at www.example.org for all.",
    "unbalanced quotes or brackets": "The old ferry (built of oak left at noon.",
}


def test_each_filter_counts_what_it_removed(cli):
    code, out, err = cli("select", stdin="\n".join([*REMOVED.values(), *KEPT]))
    assert (code, out.splitlines()) == (0, KEPT)
    assert all(re.search(f"removed: {fault} +1\n", err) for fault in REMOVED)


def test_selected_trees_feed_convert(cli, toy_treebank):
    selected = cli("select", toy_treebank, "--min-tokens", 10).out
    references = cli("convert", "--to", "references", stdin=selected).out.splitlines()
    everything = cli("convert", toy_treebank, "--to", "references").out.splitlines()
    assert references == [line for line in everything if len(line.split()) >= 10] != []


@pytest.mark.parametrize("kind", ["causal", "masked"])
def test_a_language_model_keeps_the_better_half(cli, language_models, kind):
    texts = [f"The {word} was on the quay at noon." for word in ("net", "ox", "gull", "anchor")]
    scores = [
        found.per_subword for found in load_language_model(language_models[kind]).score(texts)
    ]
    kept = cli("select", "--lm", language_models[kind], stdin="\n".join(texts)).out.splitlines()
    assert kept == [t for t, score in zip(texts, scores, strict=True) if score >= sorted(scores)[2]]
    assert len(kept) == 2
