"""Build a sentence from its content words. The model's language supplies all the rest.

    clause("deliver", name("Maria"), noun("laptop", det="the", count=3), tense="past", negated=True)

Each function gives a deep `Tree` in which all is stated, and copies the trees that it is given.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict, Unpack

from treesay.errors import TreeError, check_choice, shorten
from treesay.trees.stating import Degree, Gender, Tense, features_for, numeral
from treesay.trees.tree import Tree, Word

__all__ = [
    "adjective",
    "adverb",
    "all_of",
    "clause",
    "name",
    "noun",
    "one_of",
    "prep",
    "pronoun",
    "text",
    "there_is",
]

Question = bool | Literal["who", "what", "where", "when", "why", "how"]
# A list stands for `all_of` its members.
Argument = Tree | Sequence[Tree] | None
# A string is an adjective beside a noun, and an adverb elsewhere. None is nothing.
Modifier = Tree | str | None

_QUESTIONS = ("who", "what", "where", "when", "why", "how")


class _ClauseOptions(TypedDict, total=False):
    tense: Tense
    perfect: bool
    negated: bool
    modal: str | None
    question: Question


def clause(
    verb: str,
    subject: Argument,
    object: Argument | str = None,
    *modifiers: Modifier,
    recipient: Argument = None,
    tense: Tense = "present",
    perfect: bool = False,
    progressive: bool = False,
    passive: bool = False,
    negated: bool = False,
    modal: str | None = None,
    question: Question = False,
    imperative: bool = False,
) -> Tree:
    """A verb with its arguments. `subject` is the doer, also in a passive.

    A string as the `object` is an adjective, as after *be*. `question` is `True`, or the English
    word for what is asked. Among a noun's modifiers, a clause is relative.
    """
    asked = _asked(question)
    if imperative and (question or modal or perfect or tense != "present"):
        raise TreeError("a command has no tense, modal or question", "leave those out")
    stated = features_for(tense=tense, perfect=perfect, progressive=progressive)
    stated |= features_for(passive=passive, negated=negated, imperative=imperative)
    tree = _tree(verb, "VERB", stated | {"ClauseType": "Int" if question else "Dec"})
    doer = _argument(subject, "subject")
    thing = adjective(object) if isinstance(object, str) else _argument(object, "object")
    if asked in ("who", "what"):
        doer, thing = _with_gap(doer, thing, _tree(asked, "PRON", {}), passive)
    elif asked:
        modifiers = (*modifiers, asked)
    if thing and (_has_link(thing) or thing.root.upos == "ADV"):  # The object was left out.
        thing, modifiers = None, (thing, *modifiers)
    for relation, branch in ("A1", doer), ("A2", thing), ("A3", _argument(recipient, "recipient")):
        _add(tree, branch, relation)
    _add(tree, None if modal is None else _tree(modal, "AUX", {}), "AUX")
    return _modified(tree, modifiers, "ADV")


def there_is(thing: Argument, *modifiers: Modifier, **options: Unpack[_ClauseOptions]) -> Tree:
    """*There are 3 boxes*, *il y a*, *hay*. The options are those of `clause`."""
    if thing is None:
        raise TypeError("there_is needs the thing that there is, such as noun(...) gives")
    tree = clause("_", None, thing, *modifiers, **options)
    tree.root.feats["Exist"] = "Yes"
    return tree


def noun(
    lemma: str,
    *modifiers: Modifier,
    det: str | None = None,
    plural: bool = False,
    count: float | str | None = None,
    owner: Argument = None,
    gender: Gender | None = None,
    human: bool | None = None,
) -> Tree:
    """A noun phrase. `det` is a determiner, in any of its forms, and `count` decides the number.

    `gender` and `human` overrule what the model knows of the noun.
    """
    written = numeral(count)
    if plural and written == "1":
        raise TreeError(f"{shorten(lemma)} is to be plural, but its count is 1", "leave plural out")
    tree = _tree(lemma, "NOUN", features_for(plural=plural or None, gender=gender, human=human))
    _add(tree, None if det is None else _tree(det, "DET", {}), "A1INV")
    _add(tree, None if written is None else _tree(written, "NUM", {}), "A1INV")
    if top := _add(tree, _argument(owner, "owner"), "AM"):
        top.feats["Poss"] = "Yes"
    return _modified(tree, modifiers, "ADJ")


def name(
    text: str,
    *,
    det: str | None = None,
    plural: bool = False,
    gender: Gender | None = None,
    human: bool | None = None,
) -> Tree:
    """A name, which is written as it is given. It is taken to be `human`, unless you say."""
    tree = noun(text, det=det, plural=plural, gender=gender, human=human)
    tree.root.upos = "PROPN"
    tree.root.feats["Verbatim"] = "Yes"
    return tree


def text(words: str, *, plural: bool = False) -> Tree:
    """Words that go in untouched, wherever a noun or a modifier can: a date, a price, a code."""
    return _tree(words, "X", features_for(plural=plural or None) | {"Verbatim": "Yes"})


def pronoun(word: str, *, plural: bool = False, reflexive: bool = False) -> Tree:
    """A pronoun, named by any of its forms: *she*, *elle*, *nobody*. Its place decides its case."""
    return _tree(word, "PRON", features_for(plural=plural or None, reflexive=reflexive))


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
    tree.root.hint = -1 if first else 0
    return tree


def prep(word: str, phrase: Argument, *, first: bool = False) -> Tree:
    """A phrase behind a preposition, or a clause behind a conjunction such as *because*.

    In a relative clause, `None` stands for the noun: *in which*. With `first`, it opens its clause.
    """
    given = _argument(phrase, "phrase")
    tree = given.copy() if given else _tree("_", "PRON", {"PronType": "Rel"})
    link = _tree(word, "SCONJ" if tree.root.upos == "VERB" else "ADP", {})
    # The outer of two stands first.
    link.root.feats["Rank"] = str(1000 - len(tree))
    _add(tree, link, "A2INV")
    tree.root.hint = -1 if first else tree.root.hint
    return tree


def all_of(*members: Tree | str) -> Tree:
    """*A, B and C*: of nouns, clauses or any other phrases. A string is an adjective."""
    return _listed(members, "and")


def one_of(*members: Tree | str) -> Tree:
    """*A, B or C*."""
    return _listed(members, "or")


def _tree(lemma: str, upos: str, feats: dict[str, str]) -> Tree:
    if not isinstance(lemma, str):
        raise TypeError(f"expected a word as a string, not {type(lemma).__name__}")
    if not lemma.strip():
        raise TreeError("a word is empty", "give it letters, or pass None to leave it out")
    tree = Tree(track="deep")
    tree.add(lemma.strip(), upos, feats | {"Stated": "Yes"}, relation="ROOT")
    return tree


def _add(tree: Tree, branch: Tree | None, relation: str, hint: int = 0) -> Word | None:
    if branch is None:
        return None
    top = tree.graft(branch, head=tree.root, relation=relation, hint=hint)
    top.feats.pop("Stated", None)
    return top


def _argument(given: Argument, role: str) -> Tree | None:
    if isinstance(given, list | tuple):
        return all_of(*given)
    if given is None or (isinstance(given, Tree) and given.track == "deep"):
        return given
    kind = "a shallow Tree" if isinstance(given, Tree) else type(given).__name__
    raise TypeError(f"the {role} is {kind}; make it with noun, name, pronoun, text or clause")


def _modified(tree: Tree, modifiers: Sequence[Modifier], upos: str) -> Tree:
    """A tree does not hold the order of its dependents, so each states its rank."""
    for rank, modifier in enumerate(modifiers, start=1):
        branch = _tree(modifier, upos, {}) if isinstance(modifier, str) else modifier
        branch = _argument(branch, "modifier")
        if branch and (top := _add(tree, branch, _relation(branch, tree.root))):
            top.feats["Rank"] = str(rank)
    return tree


def _relation(modifier: Tree, head: Word) -> str:
    top = modifier.root
    if top.upos != "VERB" or head.upos == "VERB" or _has_link(modifier):
        return "A1INV" if top.upos in ("ADJ", "ADV") else "AM"
    if any(word.feats.get("PronType") == "Rel" for word in modifier.dependents(top)):
        return "AMINV"
    present = {word.relation for word in modifier.dependents(top)}
    gaps = ["A2", "A1"] if top.feats.get("Voice") == "Pass" else ["A1", "A2"]
    return next((gap + "INV" for gap in gaps if gap not in present), "AM")


def _has_link(tree: Tree) -> bool:
    return any(word.upos in ("ADP", "SCONJ") for word in tree.dependents(tree.root))


def _asked(question: Question) -> str | None:
    if isinstance(question, bool):
        return None
    check_choice("question", question, _QUESTIONS)
    return question


def _with_gap(
    doer: Tree | None, thing: Tree | None, word: Tree, passive: bool
) -> tuple[Tree | None, Tree | None]:
    """The question word takes the place of the argument that was left out."""
    if thing is None and (passive or doer):
        return doer, word
    if doer is None:
        return word, thing
    cause = f"the question {shorten(word.root.lemma)} has nothing to ask for"
    raise TreeError(cause, "pass None for the subject or the object that is asked for")


def _graded(
    lemma: str, upos: str, modifiers: Sequence[Modifier], degree: Degree | None, than: Argument
) -> Tree:
    if than is not None and degree == "superlative":
        raise TreeError("a superlative takes no than", 'use a modifier such as prep("of", ...)')
    tree = _tree(lemma, upos, features_for(degree=degree if than is None else "comparative"))
    _add(tree, _argument(than, "standard"), "A2")
    return _modified(tree, modifiers, "ADV")


def _listed(members: Sequence[Tree | str], conjunction: str) -> Tree:
    trees = [adjective(m) if isinstance(m, str) else _argument(m, "member") for m in members]
    if not any(trees):
        raise TreeError("a list has no members", "give it one, or pass None to leave it out")
    first, *others = filter(None, trees)
    tree = first.copy()
    earlier = sum(word.relation == "LIST" for word in tree.dependents(tree.root))
    tops = [_add(tree, other, "LIST", hint=rank) for rank, other in enumerate(others, earlier + 1)]
    if tops:
        tree.add(conjunction, "CCONJ", head=tops[-1], relation="A2INV")
    return tree
