"""Nouns, names, pronouns, adjectives, adverbs and prepositions."""

from collections.abc import Sequence

from treesay.build.nodes import (
    Argument,
    Modifier,
    add,
    argument,
    copied,
    modified,
    node,
    required,
    wrap,
)
from treesay.errors import TreeError, shorten
from treesay.trees.stating import PLAIN_NUMBER, Case, Degree, Gender, features_for, numeral
from treesay.trees.tree import Tree


def noun(
    lemma: str,
    *modifiers: Modifier,
    det: str | None = None,
    plural: bool = False,
    count: float | str | Tree | None = None,
    owner: Argument = None,
    gender: Gender | None = None,
    human: bool | None = None,
) -> Tree:
    """A noun phrase. `det` is a determiner, in any of its forms, and `count` decides the number.

    `gender` and `human` overrule what the model knows of the noun.
    """
    counted = _count(count)
    if plural and counted and counted.root.lemma == "1":
        raise TreeError(f"{shorten(lemma)} is to be plural, but its count is 1", "leave plural out")
    tree = node(lemma, "NOUN", features_for(plural=plural or None, gender=gender, human=human))
    add(tree, None if det is None else node(det, "DET"), "A1INV")
    add(tree, counted, "A1INV")
    add(tree, argument(owner, "owner"), "AM", Poss="Yes")
    return modified(tree, modifiers, "ADJ")


def _count(count: float | str | Tree | None) -> Tree | None:
    if isinstance(count, Tree):
        top = count.root
        if top.upos != "NUM" or top.feats.get("NumType") == "Ord" or "Format" in top.feats:
            fix = "give an ordinal or a measure among the modifiers"
            raise TreeError(f"the count {shorten(top.lemma)} is no plain number", fix)
        return count
    if (written := numeral(count)) is None:
        return None
    is_text = isinstance(count, str) and PLAIN_NUMBER.fullmatch(written.strip())
    return node(written, "NUM", {"Verbatim": "Yes"} if is_text else {})


def name(
    text: str,
    *modifiers: Modifier,
    det: str | None = None,
    plural: bool = False,
    gender: Gender | None = None,
    human: bool | None = None,
) -> Tree:
    """A name, which keeps its spelling. It is taken to be `human`, unless you say."""
    tree = noun(text, *modifiers, det=det, plural=plural, gender=gender, human=human)
    tree.root.upos = "PROPN"
    tree.root.feats["Verbatim"] = "Yes"
    return tree


def text(words: str, *, plural: bool = False) -> Tree:
    """Words that go in untouched, wherever a noun or a modifier can: a code, a score, a title."""
    return node(words, "X", features_for(plural=plural or None) | {"Verbatim": "Yes"})


def pronoun(
    word: str | Tree | Sequence[Tree],
    *modifiers: Modifier,
    plural: bool = False,
    reflexive: bool = False,
    polite: bool = False,
    gender: Gender | None = None,
    silent: bool = False,
) -> Tree:
    """A pronoun, named by any of its forms or by the noun phrase that it stands for.

    Its place decides its case. `polite` is one addressee, and a `silent` subject is left unsaid.
    """
    stated = features_for(plural=plural or None, reflexive=reflexive, polite=polite, gender=gender)
    stated |= features_for(silent=silent)
    if isinstance(word, str):
        return modified(node(word, "PRON", stated), modifiers, "ADJ")
    if any(modifiers):
        raise TreeError("the pronoun for a phrase takes no modifiers", "name it by its form")
    tree = required(word, "pronoun")
    if tree.root.upos not in ("NOUN", "PROPN", "PRON", "X"):
        raise TreeError(f"{shorten(tree.root.lemma)} is no noun", "give pronoun a noun or a name")
    tree.root.feats |= stated | {"PronType": "Prs"}
    return tree


def adjective(
    lemma: str, *modifiers: Modifier, degree: Degree | None = None, than: Argument = None
) -> Tree:
    """An adjective. With `than`, it is comparative."""
    return _graded(lemma, "ADJ", modifiers, degree, than)


def adverb(
    lemma: str,
    *modifiers: Modifier,
    degree: Degree | None = None,
    than: Argument = None,
    first: bool = False,
) -> Tree:
    """An adverb. With `first`, it opens its clause."""
    tree = _graded(lemma, "ADV", modifiers, degree, than)
    tree.root.feats |= features_for(place="first" if first else None)
    return tree


def _graded(
    lemma: str, upos: str, modifiers: Sequence[Modifier], degree: Degree | None, than: Argument
) -> Tree:
    if than is not None and degree not in (None, "comparative"):
        fix = 'leave degree out, or use a modifier such as prep("of", ...)'
        raise TreeError(f"a {degree} takes no than", fix)
    tree = node(lemma, upos, features_for(degree=degree if than is None else "comparative"))
    add(tree, argument(than, "standard"), "A2")
    return modified(tree, modifiers, "ADV")


def prep(word: str, phrase: Argument, *, first: bool = False, case: Case | None = None) -> Tree:
    """A phrase behind a preposition, or a clause behind a conjunction such as *because*.

    In a relative clause, `None` stands for the noun: *in which*. With `first`, it opens its clause.
    `case` overrules the one that the language's tables give the preposition.
    """
    given = argument(phrase, "phrase")
    tree = copied(given) if given else node("_", "PRON", {"PronType": "Rel"})
    tree.root.feats |= features_for(place="first" if first else None, case=case)
    return wrap(tree, node(word, "SCONJ" if tree.root.upos == "VERB" else "ADP"), "A2INV")
