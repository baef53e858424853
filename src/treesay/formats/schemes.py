"""Telling other schemes of dependency annotation from Universal Dependencies."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from treesay.errors import shorten

_UD = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct
reparandum root vocative xcomp"""
# Without their subtypes.
_UD_RELATIONS = frozenset(_UD.split())
# The first version of UD had other names for the same arcs.
_ANY_UD = _UD_RELATIONS | {"auxpass", "csubjpass", "dobj", "foreign", "mwe", "name", "neg"}
_ANY_UD |= {"nsubjpass", "remnant"}
# One of these labels is enough to tell a scheme, in which a preposition or an auxiliary is a head.
_OTHERS = {
    "Surface-Syntactic UD's": "subj comp mod udep",
    "Stanford's or spaCy's English ones": "acomp attr nn pcomp pobj prep rcmod",
    "TIGER's": "nk sb oa oc mo",
    "those of the Prague treebanks": "atr auxk auxp auxv pnom sb",
    "those of the CoNLL 2008 task": "sbj pmod vc",
}


def require_relation(name: str, own: Collection[str]) -> None:
    """Raise `ValueError` for a name that is neither UD's nor among a model's `own`."""
    known = {*_UD_RELATIONS, *own, *(relation.partition(":")[0] for relation in own)}
    if name not in known:
        close = get_close_matches(name, sorted(known), n=1)
        guess = f"; did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"there is no relation {shorten(name)}{guess}")


def other_scheme(labels: Iterable[str]) -> tuple[str, list[str]] | None:
    """Whose labels these are, and which of them show it. A single stray label may be a slip."""
    stems = {label: re.split("[:@]", label)[0] for label in labels}
    if not (foreign := {label: stem for label, stem in stems.items() if stem not in _ANY_UD}):
        return None
    shared = {name: len({*own.split()} & {*foreign.values()}) for name, own in _OTHERS.items()}
    if any(shared.values()):
        return max(shared, key=shared.__getitem__), list(foreign)
    return ("another scheme's", list(foreign)) if len(foreign) > 1 else None
