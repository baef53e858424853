"""From the keywords of `Tree.change` to the changes that they ask for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from treesay.errors import TreeError, check_choice, shorten
from treesay.grammar.arcs import VERBAL, Concord, has_role, update
from treesay.grammar.base import Grammar
from treesay.grammar.changes import built, determiners, nominals
from treesay.grammar.changes.clauses import change_clause, restate
from treesay.grammar.changes.everyone import regender
from treesay.grammar.changes.languages import grammar_for
from treesay.grammar.changes.revision import Revision
from treesay.grammar.clause import NoEffectError
from treesay.grammar.families import grammar_of
from treesay.grammar.subjects import clause_head, finite_verb, subject_of, tensed, verbs_of
from treesay.grammar.syntax import Syntax
from treesay.grammar.ties import verb_concord
from treesay.trees.stating import KEYWORDS, features_for, numeral
from treesay.trees.tree import Tree, Word, editing, undone_on_error

OF_A_NOMINAL = ("plural", "person", "gender")
_OF_A_CLAUSE = ("tense", "perfect", "progressive", "passive", "negated", "modal", "question")
CHANGES = ("lemma", *OF_A_NOMINAL, "everyone", "count", "det", *_OF_A_CLAUSE)
_OTHER = "choose another word, or edit the tree by hand"


def check_changes(what: Mapping[str, Any]) -> None:
    if not what or not what.keys() <= set(CHANGES):
        unknown = "".join(f"there is no change {name}=; " for name in what.keys() - CHANGES)
        raise TypeError(f"{unknown}say what is to change: {', '.join(CHANGES)}")
    if "everyone" in what and what.get("gender") not in ("masculine", "feminine"):
        raise TypeError('everyone= goes with gender="masculine" or "feminine"')
    for name, value in what.items():
        if name in KEYWORDS or name in ("question", "everyone"):
            check_choice(name, value, tuple(KEYWORDS.get(name, KEYWORDS["plural"])[1]))
        elif name == "count":
            numeral(value)
        elif not (isinstance(value, str) and value.strip()) and (
            value is not None or name == "lemma"
        ):
            raise TypeError(f"{name}= takes a word as a string, not {value!r}")


def change(tree: Tree, word: Word, language: str | None, what: Mapping[str, Any]) -> list[str]:
    """Gives what could have no effect. A refusal leaves the tree as it was."""
    check_changes(what)
    is_deep, notes = tree.track == "deep", list[str]()
    grammar = grammar_of(language or "") if is_deep else grammar_for(tree.words, language)
    what = dict(what)
    if what.pop("everyone", False):
        what["everyone"] = what.pop("gender")
    with undone_on_error(tree):
        for names, *edits in _STEPS:
            if asked := {name: what[name] for name in names if name in what}:
                try:
                    notes += _edit(tree, grammar, partial(edits[is_deep], word=word, what=asked))
                except NoEffectError as error:
                    notes.append(error.cause)
    return notes


def _edit(tree: Tree, grammar: Grammar, edit: Callable[[Revision], None]) -> list[str]:
    revision = Revision(tree.words, grammar, tree.ordered)
    with undone_on_error(tree), editing(tree, revision.fix_order):
        if tree.track == "deep":
            edit(revision)
        else:
            with revision.agreeing():
                edit(revision)
            for verb in revision.restated:
                restate(revision, verb)
    return revision.notes


def _require_lemma(word: Word) -> None:
    if not word.lemma:
        cause = f"{shorten(word.form)} has no lemma, so it has no other form"
        raise TreeError(cause, "fill in LEMMA")


def _lemma(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    nominals.replace_lemma(revision, word, what["lemma"])


def _inflect(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    """A verb's number is its subject's, and a modifier's is its noun's."""
    arcs, grammar, features = revision.arcs, revision.grammar, features_for(**what)
    is_owner = grammar.pronouns.owner(word) is not None or "Poss" in word.feats
    if word.upos in VERBAL or (word.upos == "ADJ" and verbs_of(arcs, word, grammar)):
        word = tensed(arcs, word, grammar)
        if subject := subject_of(arcs, word, grammar):
            return _inflect_nominal(revision, subject, features)
        return _inflect_verb(revision, word, features)
    if has_role(word, "det", "amod") and word.head and not is_owner:
        return _inflect_nominal(revision, word.head, features)
    if word.upos in nominals.NOMINAL or "Number" in word.feats:
        return _inflect_nominal(revision, word, features)
    raise NoEffectError(f"{shorten(word.lemma)} has no number, person or gender", _OTHER)


def _inflect_nominal(revision: Revision, word: Word, features: dict[str, str]) -> None:
    if not revision.grammar.pronouns.of(word):
        _require_lemma(word)
    if has_role(word, "csubj"):
        raise NoEffectError("the subject is a clause, which has one number", _OTHER)
    nominals.inflect(revision, word, features)
    if "Person" in features and has_role(word, "nsubj") and word.head:
        revision.restated.append(word.head)


def _inflect_verb(revision: Revision, word: Word, features: dict[str, str]) -> None:
    """A verb whose subject is unspoken shows that by itself, as do those joined to it."""
    arcs, grammar, head = revision.arcs, revision.grammar, clause_head(word)
    finite = finite_verb(arcs, word, grammar)
    is_impersonal = arcs.below(head, "expl:impers") or word.lemma in grammar.tables.impersonal_verbs
    if not finite or is_impersonal:
        raise NoEffectError(f"{shorten(word.lemma)} has no subject to agree with", _OTHER)
    joined = [w for w in arcs.below(head, "conj") if not subject_of(arcs, w, grammar)]
    was = verb_concord(finite)
    for top in (head, *joined):
        own = finite_verb(arcs, top, grammar)
        for verb in verbs_of(arcs, top, grammar) if own and verb_concord(own) == was else ():
            _require_lemma(verb)
            if grammar.verb_form(verb) == "Fin":
                concord = Concord(*map(features.get, ("Gender", "Number", "Person"), was))
                update(
                    verb,
                    grammar.verb_agreement(verb, concord._replace(gender=concord.gender or "Masc")),
                )
            elif "Gender" in features and "Gender" in verb.feats and top.upos == "VERB":
                raise NoEffectError(f"{shorten(word.lemma)} has no subject to agree with", _OTHER)


def _everyone(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    regender(revision, features_for(gender=what["everyone"])["Gender"])


def _everyone_built(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    raise TreeError("everyone= is for parsed trees", "build the sentence with the other words")


def _determine(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    if word.upos not in ("NOUN", "PROPN", "X", "SYM"):
        raise TreeError(
            f"{shorten(word.lemma)} is no noun, and takes no count or det", "find a noun"
        )
    _require_lemma(word)
    grammar, number = revision.grammar, ""
    if "det" in what:
        lemma, number = determiners.named(grammar, what["det"]) if what["det"] else (None, "")
        determiners.set_determiner(revision, word, lemma)
    if "count" in what:
        number = determiners.set_count(revision, word, numeral(what["count"])) or number
    if not isinstance(grammar, Syntax):
        update(word, {"Number": number} if number else {})
        return
    was = word.feats.get("Number", "Sing")
    nominals.set_number(revision, word, number or was, may_be_bare=True)
    if number and number != was:
        nominals.follow_with_predicate(revision, word, was, number)
    for numeral_word in revision.arcs.below(word, "nummod") if "count" in what else ():
        grammar.count(word, numeral_word)


def _clause(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    stated = what | (
        {"tense": features_for(tense=what["tense"])["Tense"]} if "tense" in what else {}
    )
    stated |= {"modal": (what["modal"] or "").lower()} if "modal" in what else {}
    verbs = verbs_of(revision.arcs, word, revision.grammar)
    # Without tables, a lone verb can still take the other of its simple tenses.
    is_simple = stated in ({"tense": "Pres"}, {"tense": "Past"}) and len(verbs) == 1
    if is_simple and "Tense" in verbs[0].feats and not isinstance(revision.grammar, Syntax):
        verbs[0].feats["Tense"] = stated["tense"]
    else:
        change_clause(revision, word, stated)


# The keywords that are dealt with together, in this order, for a shallow and for a deep tree.
_STEPS: list[tuple[tuple[str, ...], Callable[..., None], Callable[..., None]]] = [
    (("lemma",), _lemma, built.change_built_lemma),
    (("everyone",), _everyone, _everyone_built),
    (OF_A_NOMINAL, _inflect, built.change_built_nominal),
    (("det", "count"), _determine, built.change_built_determiner),
    (_OF_A_CLAUSE, _clause, built.change_built_clause),
]
