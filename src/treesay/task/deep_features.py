"""The features of a deep node: its word's, less agreement, plus those of its function words."""

import re

from treesay.task.deep_relations import Family, base, definiteness, is_finite
from treesay.task.deep_tables import Conventions
from treesay.trees.tree import Word

# The first of these that a word has among its punctuation gives its ClauseType.
_CLAUSE_TYPES = {
    "Par": re.compile(":"),
    "Sus": re.compile(r"\.\.+"),
    "Int": re.compile("[?？؟]+"),
    "Exc": re.compile("[!！]+"),
    "Dec": re.compile("[.。।۔]"),
}
_NOUNS = ("NOUN", "PROPN")


def deep_features(
    word: Word, family: Family, absorbed: set[Word], conventions: Conventions
) -> dict[str, str]:
    features = _own_features(word, conventions)
    dependents = family[word]
    determiners = [other for other in dependents if base(other) == "det"]
    # In "a few words" the article hangs on the other determiner, and counts for the noun too.
    inner = [below for other in determiners for below in family[other] if base(below) == "det"]
    for other in inner + determiners:
        if other in absorbed and (value := definiteness(other, conventions)):
            features["Definite"] = value
    for other in dependents:
        if other in absorbed and base(other) == "cop" and "Tense" in other.feats:
            features.setdefault("Tense", other.feats["Tense"])
    auxiliaries = [other for other in dependents if base(other) == "aux"]
    if auxiliaries:
        features |= _auxiliary_features(word, auxiliaries, conventions)
    marks = {other.lemma or other.form for other in dependents if base(other) == "punct"}
    for kind, pattern in _CLAUSE_TYPES.items():
        if any(map(pattern.fullmatch, marks)):
            features.setdefault("ClauseType", kind)
    return features


def _own_features(word: Word, conventions: Conventions) -> dict[str, str]:
    dropped = set(conventions.dropped_features)
    if word.upos not in _NOUNS:
        dropped |= {"Gender"} if word.upos == "PRON" else {"Gender", "Number"}
    if word.upos in ("VERB", "AUX"):
        dropped.add("Person")
    if word.feats.get("Mood") not in conventions.kept_moods:
        dropped.add("Mood")
    return {name: value for name, value in word.feats.items() if name not in dropped}


def _auxiliary_features(
    word: Word, auxiliaries: list[Word], conventions: Conventions
) -> dict[str, str]:
    features = {}
    active = [other for other in auxiliaries if other.relation == "aux"]
    passive = [other for other in auxiliaries if other.relation == "aux:pass"]
    for other in passive:
        if is_finite(other) and "Tense" in other.feats:
            features["Tense"] = other.feats["Tense"]
        elif len(auxiliaries) == 1 and not is_finite(other):
            features["Voice"] = "Pass"
    for other in active:
        if is_finite(other):
            tense = other.feats.get("Tense", "")
            if tense := conventions.auxiliary_tenses.get(tense, tense):
                features["Tense"] = tense
    for other in auxiliaries:
        own = _own_features(other, conventions)
        features |= {name: own[name] for name in sorted(conventions.auxiliary_features & set(own))}
    known = conventions.auxiliaries
    meanings = [known[other.lemma] for other in active if other.lemma in known]
    if word.feats.get("VerbForm") != "Part":
        meanings = [meaning for meaning in meanings if meaning != ("Aspect", "Perf")]
    features.update(meanings)
    if {("Aspect", "Perf"), ("Aspect", "Prog")} <= set(meanings):
        features["Aspect"] = "PerfProg"
    return features


def unspoken_subject(word: Word, dependents: list[Word]) -> dict[str, str] | None:
    """The features of the subject that a verb agrees with, if it has none in the tree."""
    if word.upos not in ("VERB", "AUX") or base(word) == "aux":
        return None
    # With no relative pronoun, the subject of a relative clause is the noun that it modifies.
    if base(word) == "acl" and all(other.feats.get("PronType") != "Rel" for other in dependents):
        return None
    if any(base(other) in ("nsubj", "csubj") for other in dependents):
        return None
    auxiliaries = [other for other in dependents if base(other) == "aux"]
    for verb in auxiliaries or [word]:
        if is_finite(verb) and ("Person" in verb.feats or "Number" in verb.feats):
            return {
                "Number": verb.feats.get("Number", "-"),
                "Gender": word.feats.get("Gender", "-"),
                "Person": verb.feats.get("Person", "-"),
                "PronType": "Prs",
            }
    return None
