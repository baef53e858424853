"""Slips in the arguments with which a tree is built, caught where they are made."""

from collections.abc import Mapping

_FEATURES = 'a string such as "Number=Plur", or a dict'


def check_word_arguments(upos: object, feats: object, xpos: object) -> None:
    _require(isinstance(upos, str), "upos", upos, 'a string such as "NOUN"')
    _require(isinstance(xpos, str), "xpos", xpos, 'a string such as "NNS"')
    _require(isinstance(feats, str | Mapping), "feats", feats, _FEATURES)
    for name, value in feats.items() if isinstance(feats, Mapping) else ():
        # Person=3 may be a number, but True and None would only become strings of no meaning.
        is_value = isinstance(value, str | int) and not isinstance(value, bool)
        _require(is_value, f"the feature {name}", value, 'a string such as "Plur" or "Yes"')


def check_arc_arguments(relation: object, hint: object) -> None:
    _require(isinstance(relation, str | None), "relation", relation, 'a string such as "nsubj"')
    is_rank = hasattr(hint, "__index__") and not isinstance(hint, bool)
    _require(is_rank, "hint", hint, "a whole number such as -1 or +2")


def _require(is_right: bool, name: str, value: object, wanted: str) -> None:
    if is_right:
        return
    kind = "None" if value is None else type(value).__name__
    fix = {
        "None": "; to give none, leave it out",
        "Tree": "; a dependent goes under its relation's name, as in det=phrase(...)",
    }
    raise TypeError(f"{name} is {wanted}, not {kind}{fix.get(kind, '')}")
