"""From the keywords of `Tree.change` to the changes that they ask for."""

from collections.abc import Mapping
from typing import Any

from treesay.errors import TreeError, check_choice, shorten
from treesay.trees.changes import nominals
from treesay.trees.changes.clauses import change_clause
from treesay.trees.changes.group import VerbGroup
from treesay.trees.changes.languages import language_named, language_of
from treesay.trees.changes.rows import Rows
from treesay.trees.stating import KEYWORDS, features_for, numeral
from treesay.trees.word import Word

OF_A_NOMINAL = ("plural", "person", "gender")
_OF_A_CLAUSE = ("tense", "perfect", "progressive", "passive", "negated", "modal", "question")
CHANGES = ("lemma", *OF_A_NOMINAL, "count", "det", *_OF_A_CLAUSE)


def change_words(
    words: list[Word], word: Word, what: Mapping[str, Any], language: str | None, deep: bool
) -> list[str]:
    """Change the words in place. Gives what could have no effect."""
    check_changes(what)
    rows = Rows(words, language_named(language) if language else language_of(words))
    (_change_deep if deep else _change_shallow)(rows, word, dict(what))
    return rows.idle


def check_changes(what: Mapping[str, Any]) -> None:
    if not what or not what.keys() <= set(CHANGES):
        unknown = "".join(f"there is no change {name}=; " for name in what.keys() - CHANGES)
        raise TypeError(f"{unknown}say what is to change: {', '.join(CHANGES)}")
    for name, value in what.items():
        if name in KEYWORDS or name == "question":
            check_choice(name, value, tuple(KEYWORDS.get(name, KEYWORDS["plural"])[1]))
        elif name == "count":
            numeral(value)
        elif not (isinstance(value, str) and value.strip()) and (
            value is not None or name == "lemma"
        ):
            raise TypeError(f"{name}= takes a word as a string, not {value!r}")


def _change_shallow(rows: Rows, word: Word, what: dict[str, Any]) -> None:
    if "lemma" in what:
        nominals.replace_lemma(rows, word, what["lemma"])
    clause = VerbGroup(rows, word)
    for own in (word, *clause.verbs):
        if not own.lemma:
            raise TreeError(
                f"{shorten(own.form)} has no lemma, so it has no other form", "fill in LEMMA"
            )
    if features := features_for(**{name: what[name] for name in OF_A_NOMINAL if name in what}):
        _inflect(rows, word, clause, features)
    if word.upos not in nominals.NOMINAL and not what.keys().isdisjoint(("count", "det")):
        raise TreeError(
            f"{shorten(word.lemma)} is no noun, and takes no count or det", "find a noun"
        )
    if "det" in what:
        nominals.set_determiner(rows, word, what["det"])
    if "count" in what:
        nominals.set_count(rows, word, numeral(what["count"]))
    if asked := {name: what[name] for name in _OF_A_CLAUSE if name in what}:
        if not clause.verbs:
            cause = f"{shorten(word.lemma)} is no verb, and has no copula"
            raise TreeError(cause, "find a verb, or a predicate that has one")
        if asked.keys() != {"tense"} or asked["tense"] == "future":
            rows.require_tables("this change needs its function words")
        for name in ("perfect", "progressive", "passive"):
            if asked.get(name) and not getattr(rows.syntax.verbs, name).lemma:
                raise TreeError(
                    f"the language's tables have no {name}", "add one (docs/languages.md)"
                )
        asked |= {"tense": features_for(tense=asked["tense"])["Tense"]} if "tense" in asked else {}
        change_clause(
            VerbGroup(rows, word),
            **asked | ({"modal": asked["modal"] or ""} if "modal" in asked else {}),
        )


def _inflect(rows: Rows, word: Word, clause: VerbGroup, features: dict[str, str]) -> None:
    """A verb's number is its subject's, and a modifier's is its noun's."""
    if word.upos in ("VERB", "AUX") or (word.upos == "ADJ" and clause.verbs):
        if clause.subject:
            nominals.inflect(rows, clause.subject, features)
        else:
            for own in (word, *clause.verbs):
                own.feats |= {name: value for name, value in features.items() if name in own.feats}
    elif word.relation.startswith(("det", "amod")) and word.head and "Poss" not in word.feats:
        nominals.inflect(rows, word.head, features)
    elif word.upos in nominals.NOMINAL or "Number" in word.feats:
        nominals.inflect(rows, word, features)
    else:
        rows.note(word, "has no number, person or gender")


def _change_deep(rows: Rows, word: Word, what: dict[str, Any]) -> None:
    """A deep tree only states things. Agreement comes when it is realised."""
    word.lemma = what.pop("lemma", word.lemma)
    for name, upos, relation in (
        ("modal", "AUX", "AUX"),
        ("det", "DET", "A1INV"),
        ("count", "NUM", "A1INV"),
    ):
        if name in what:
            value = numeral(what.pop(name)) if name == "count" else what.pop(name)
            for old in [other for other in rows.below(word) if other.upos == upos]:
                rows.drop_phrase(old)
            if value is not None:
                rows.put(rows.new(value, upos, word, relation), word)
            word.feats.pop({"count": "Number", "det": "Definite"}.get(name, ""), None)
    if "question" in what:
        word.feats["ClauseType"] = "Int" if what.pop("question") else "Dec"
    if word.upos == "PRON" and "person" in what:
        word.lemma = "_" if "Stated" in rows.words[0].feats else word.lemma
    aspect = word.feats.get("Aspect", "")
    aspects = {"perfect": "Perf" in aspect, "progressive": "Prog" in aspect} if aspect else {}
    for name in what:
        word.feats.pop(KEYWORDS[name][0], None)
    word.feats |= features_for(**aspects | what)
