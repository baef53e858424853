"""Changing a deep tree. It only states things, and agreement comes when it is realised."""

from typing import Any

from treesay.errors import TreeError, shorten
from treesay.grammar.changes.revision import Revision
from treesay.grammar.clause import NoEffectError
from treesay.grammar.families import SYNTAXES, grammar_of
from treesay.grammar.syntax import Syntax
from treesay.trees.stating import KEYWORDS, features_for, numeral
from treesay.trees.word import Word

_NOMINAL = ("NOUN", "PROPN", "PRON", "X", "NUM")
_OTHER = "choose another word"


def change_built_lemma(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    word.lemma = what["lemma"]
    if word.upos in ("NOUN", "PRON"):  # These were the old word's.
        word.feats = {n: v for n, v in word.feats.items() if n not in ("Gender", "Person")}


def change_built_nominal(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    word = _nominal(revision, word)
    if what.get("person", 3) != 3 and not _is_personal(revision, word):
        raise NoEffectError(
            f"{shorten(word.lemma)} is no personal pronoun, and so has no other person", _OTHER
        )
    if "gender" in what and word.upos == "NOUN":
        word.lemma = _counterpart(revision, word, features_for(gender=what["gender"])["Gender"])
    for count in _below(revision, word, "NUM") if "plural" in what else ():
        if (count.lemma == "1") == what["plural"] and count.feats.get("NumType") != "Ord":
            revision.note(count, "no longer fits, and was taken out")
            revision.drop(count)
    word.feats |= features_for(
        **{n: v for n, v in what.items() if n != "person" or word.upos == "PRON"}
    )


def _nominal(revision: Revision, word: Word) -> Word:
    """A verb's number is its subject's, and a modifier's is its noun's."""
    verb = _verb(word) or word
    if verb.upos == "VERB" and word.upos not in _NOMINAL:
        role = "A2" if verb.feats.get("Voice") == "Pass" or "Exist" in verb.feats else "A1"
        word = next((w for w in revision.arcs.below(verb) if w.relation.upper() == role), word)
    elif word.upos in ("DET", "ADJ") and word.head:
        word = word.head
    if word.upos not in _NOMINAL:
        raise NoEffectError(f"{shorten(word.lemma)} has no number, person or gender", _OTHER)
    return word


def _syntaxes(revision: Revision) -> list[Syntax]:
    """That of the language named. A built tree's few words would not tell it."""
    found = [revision.grammar] if revision.grammar.code else list(map(grammar_of, SYNTAXES))
    return [grammar for grammar in found if isinstance(grammar, Syntax)]


def _is_personal(revision: Revision, word: Word) -> bool:
    is_named = any(syntax.pronouns.named(word.lemma) for syntax in _syntaxes(revision))
    return word.upos == "PRON" and (is_named or word.lemma == "_")


def _counterpart(revision: Revision, noun: Word, gender: str) -> str:
    listed = [
        own
        for own in _syntaxes(revision)
        if revision.grammar.code or noun.lemma.lower() in own.gender_pairs
    ]
    found = {syntax.counterpart(noun, gender) for syntax in listed} - {""}
    if len(found) != 1:
        cause = f"{shorten(noun.lemma)} has no known counterpart of that gender"
        raise TreeError(cause, "name the language with language=, or change its lemma")
    return found.pop()


def change_built_determiner(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    if word.upos not in ("NOUN", "PROPN", "X"):
        raise TreeError(
            f"{shorten(word.lemma)} is no noun, and takes no count or det", "find a noun"
        )
    if "det" in what:
        _replace(revision, word, "DET", "A1INV", what["det"])
        word.feats.pop("Definite", None)
    if "count" in what:
        was_counted = _replace(revision, word, "NUM", "A1INV", numeral(what["count"]))
        if what["count"] is not None:
            word.feats.pop("Number", None)
        elif was_counted:
            word.feats.setdefault("Number", "Sing" if was_counted[0].lemma == "1" else "Plur")


def _below(revision: Revision, head: Word, upos: str) -> list[Word]:
    found = (word for word in revision.arcs.below(head) if word.upos == upos)
    return [word for word in found if "Rank" not in word.feats and word.relation.upper() != "LIST"]


def _replace(
    revision: Revision, head: Word, upos: str, relation: str, lemma: str | None
) -> list[Word]:
    """Gives the words that have made way."""
    for word in (old := _below(revision, head, upos)):
        revision.drop(word)
    if lemma is not None:
        revision.put(Word(lemma=lemma, upos=upos, head=head, relation=relation), head)
    return old


def _verb(word: Word) -> Word | None:
    """The node that states a word's clause: for a modal or a copula's predicate, the verb."""
    copulas = {grammar_of(code).tables.copulas for code in SYNTAXES}
    is_predicate = word.relation.upper() == "A2" and any(
        word.head and word.head.lemma in own for own in copulas
    )
    if word.head and (word.relation.upper() == "AUX" or (is_predicate and word.upos != "VERB")):
        return word.head
    return word if word.upos in ("VERB", "AUX") or "Tense" in word.feats else None


def change_built_clause(revision: Revision, word: Word, what: dict[str, Any]) -> None:
    if (verb := _verb(word)) is None:
        cause = f"{shorten(word.lemma)} is no verb, and has no copula"
        raise TreeError(cause, "find a verb, or a predicate that has one")
    if verb.feats.get("Mood") == "Imp" and what.keys() & {"tense", "modal", "question", "perfect"}:
        raise TreeError("a command has no tense, modal or question", "leave those out")
    stated, aspect = dict(what), verb.feats.get("Aspect", "")
    if "modal" in stated:
        _replace(revision, verb, "AUX", "AUX", stated.pop("modal"))
    if "question" in stated:
        verb.feats["ClauseType"] = "Int" if stated.pop("question") else "Dec"
    stated = {"perfect": "Perf" in aspect, "progressive": "Prog" in aspect} | stated
    for name in stated:
        verb.feats.pop(KEYWORDS[name][0], None)
    verb.feats |= features_for(**stated)
