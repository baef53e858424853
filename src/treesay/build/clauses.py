"""`clause` and `there_is`."""

from typing import Literal, TypedDict, Unpack

from treesay.build.nodes import (
    Argument,
    Modifier,
    add,
    argument,
    has_link,
    modified,
    node,
    open_infinitive,
)
from treesay.errors import TreeError, check_choice, shorten
from treesay.trees.stating import Case, Form, Mood, Tense, features_for
from treesay.trees.tree import Tree, Word

Question = bool | Literal["who", "what", "where", "when", "why", "how"]

_QUESTIONS = ("who", "what", "where", "when", "why", "how")
_PLAIN = ("present", "indicative")


class _ClauseOptions(TypedDict, total=False):
    tense: Tense
    mood: Mood
    perfect: bool
    negated: bool
    modal: str | None
    question: Question
    exclamation: bool


def clause(
    verb: str,
    subject: Argument,
    object: Argument | str = None,
    *modifiers: Modifier,
    recipient: Argument = None,
    tense: Tense = "present",
    mood: Mood = "indicative",
    perfect: bool = False,
    progressive: bool = False,
    passive: bool = False,
    negated: bool = False,
    modal: str | None = None,
    question: Question = False,
    imperative: bool = False,
    exclamation: bool = False,
    form: Form | None = None,
    case: Case | None = None,
) -> Tree:
    """A verb with its arguments. `subject` is the doer, also in a passive.

    A string as the `object` is an adjective, as after *be*. `question` is `True`, or the English
    word for what is asked. Among a noun's modifiers, a clause is relative. The clause's `form` and
    its object's `case` need be stated only where the language's tables lack the word that governs.
    """
    asked = _asked(question)
    stated = features_for(tense=tense, perfect=perfect, progressive=progressive, passive=passive)
    stated |= features_for(negated=negated, form=form) | features_for(mood=mood)
    stated |= features_for(imperative=imperative) | features_for(exclamation=exclamation)
    if imperative and (question or modal or perfect or form or (tense, mood) != _PLAIN):
        raise TreeError("a command has no tense, mood, modal or question", "leave those out")
    if question and exclamation:
        raise TreeError("a clause is to be both a question and an exclamation", "choose one")
    tree = node(verb, "VERB", {"ClauseType": "Int" if question else "Dec"} | stated)
    doer = argument(subject, "subject")
    thing = node(object, "ADJ") if isinstance(object, str) else argument(object, "object")
    if thing and (has_link(thing) or thing.root.upos == "ADV"):  # The object was left out.
        thing, modifiers = None, (thing, *modifiers)
    is_full = asked in ("who", "what") and doer and thing
    if asked in ("who", "what") and not is_full:
        doer, thing = _with_gap(doer, thing, node(asked, "PRON"), passive)
    elif asked and not is_full:
        modifiers = (*modifiers, asked)
    if case and not thing:
        raise TreeError(f"{shorten(verb)} has no object to take the {case}", "leave case out")
    add(tree, doer, "A1")
    add(tree, thing, "A2", **features_for(case=case))
    add(tree, argument(recipient, "recipient"), "A3")
    add(tree, None if modal is None else node(modal, "AUX"), "AUX")
    if asked and is_full:
        _ask_below(tree, asked)
    return modified(tree, modifiers, "ADV")


def there_is(thing: Argument, *modifiers: Modifier, **options: Unpack[_ClauseOptions]) -> Tree:
    """*There are 3 boxes*, *il y a*, *es gibt*. The options are those of `clause`."""
    if thing is None:
        raise TypeError("there_is needs the thing that there is, such as noun(...) gives")
    if others := options.keys() - _ClauseOptions.__annotations__.keys():
        raise TypeError(f"there_is takes no {min(others)}")
    tree = clause("_", None, thing, *modifiers, **options)
    tree.root.feats["Exist"] = "Yes"
    return tree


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
    return word, thing


def _ask_below(tree: Tree, word: str) -> None:
    """*What does she want to buy?*"""
    if not (verb := open_infinitive(tree, tree.root)):
        cause = f"the question {shorten(word)} has nothing to ask for"
        raise TreeError(cause, "pass None for the subject or the object that is asked for")
    tree.words.append(Word(lemma=word, upos="PRON", head=verb, relation="A2"))
