"""Slips in building a tree."""

import pytest

from treesay import phrase

THE = phrase("the", "DET")


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda t: phrase("net", "NOUN", None), "feats is a string .* not None; .*leave it out"),
        (lambda t: phrase("net", None), "upos is a string .* not None"),
        (lambda t: phrase(None), "a lemma is a string"),
        (lambda t: phrase("net", "NOUN", THE), r"not Tree; .* det=phrase"),
        (lambda t: phrase("net", THE), r"not Tree; .* det=phrase"),
        (lambda t: phrase("net", "NOUN", ["Number=Plur"]), "feats is .* not list"),
        (lambda t: phrase("net", "NOUN", {"Number": None}), "the feature Number is"),
        (lambda t: phrase("my", "PRON", {"Poss": True}), "the feature Poss is .* not bool"),
        (lambda t: phrase("net", xpos=None), "xpos is"),
        (lambda t: phrase("net", hint="+1"), "hint is a whole number"),
        (lambda t: phrase("net", det="the"), "takes a phrase"),
        (lambda t: t.add("the", head=t.root, relation=3), "relation is a string"),
        (lambda t: t.add("the", head=t.root, relation="det", hint=None), "hint is"),
        (lambda t: t.add("the", head="net", relation="det"), "expected a Word"),
        (lambda t: t.graft(None, head=t.root, relation="det"), "expected a Tree"),
        (lambda t: t.graft(THE, head=t, relation="det"), "expected a Word"),
        (lambda t: t.graft(THE, head=t.root, relation=THE), "relation is a string"),
        (lambda t: t.graft(THE, head=t.root, relation="det", hint=1.5), "hint is"),
    ],
)
def test_a_slip_is_named_and_leaves_the_tree_as_it_was(slip, message):
    tree = phrase("net", "NOUN")
    with pytest.raises(TypeError, match=message):
        slip(tree)
    assert len(tree) == 1


def test_a_feature_may_be_a_number():
    assert phrase("I", "PRON", {"Person": 1}).root.feats == {"Person": "1"}
