"""The features that follow from a word's place in the tree, where its treebank leaves them out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from treesay.grammar.arcs import VERBAL, Arcs, Word, has_role
from treesay.grammar.base import Grammar
from treesay.grammar.subjects import clause_head, verb_forms
from treesay.language import Implication
from treesay.morphology.tags import values_of


def implied(rules: Iterable[Implication], arcs: Arcs, word: Word) -> dict[str, str]:
    """What a language's rules give a word. Of two that give one feature, the first counts."""
    # A conjunct has the role of the first, unless it has a function word of its own.
    is_bare = word.relation == "conj" and not arcs.below(word, "det", "case", "aux", "cop", "nsubj")
    first = word.head if is_bare and word.head else word
    head, given = first.head, dict[str, str]()
    described = f"{head.relation} {head.upos} {head.lemma}" if head else ""
    for rule in rules:
        if (
            (not rule.role or _matches(rule.role, first.relation))
            and (not rule.head or _matches(rule.head, described))
            and (not rule.below or _has(arcs, word, rule.below))
            and (not rule.beside or _has(arcs, head, rule.beside))
            and (not rule.above or _has(arcs, head and head.head, rule.above))
        ):
            new = values_of(rule.gives).items()
            given = {n: v for n, v in new if rule.replaces or n not in word.feats} | given
    return given


def may_apply(rules: Iterable[Implication], relation: str) -> bool:
    """Whether some rule is for a word of this relation. A conjunct may stand for any."""
    return relation == "conj" or any(_matches(rule.role, relation) for rule in rules)


def _has(arcs: Arcs, head: Word | None, pattern: str) -> bool:
    for word in arcs.below(head) if head else ():
        if _matches(pattern, f"{word.relation} {word.lemma}", re.I):
            return True
    return False


@lru_cache(maxsize=1 << 15)
def _matches(pattern: str, text: str, flags: int = 0) -> bool:
    return bool(re.match(pattern, text, flags))


def verb_form(arcs: Arcs, verb: Word, grammar: Grammar) -> str:
    """The `VerbForm` of a verb that states neither that nor a mood."""
    feats, clause = verb.feats, clause_head(verb)
    if "Case" in feats or "Variant=Short" in map("=".join, feats.items()):
        return "Part"
    forms = verb_forms(arcs, verb, grammar)
    if verb is not next(iter(forms), None) or "Person" in feats:
        return forms.get(verb, "")
    # Only in a Slavic past does a finite verb show gender.
    if "Gender" in feats and not (grammar.cases and arcs.below(clause, "nsubj")):
        return "" if grammar.cases else "Part"
    links = [word.lemma.lower() for word in arcs.below(clause, "mark", "case")]
    if "Tense" not in feats and not set(links).isdisjoint(grammar.tables.infinitive_markers):
        return "Inf"
    if arcs.below(clause, "nsubj", "csubj", "expl:subj"):
        return "Fin"
    if has_role(clause, "conj") and clause.head and clause.head.upos in VERBAL:
        first = grammar.verb_form(clause.head) or verb_form(arcs, clause.head, grammar)
        if first != "Fin" or "Tense" in feats or "Tense" not in clause.head.feats:
            return first
    # Where another verb says that it is finite, this one would have said so too.
    is_told = any(
        "Mood" in w.feats or (w.upos in VERBAL and "Person" in w.feats) for w in arcs.words
    )
    if forms[verb] == "Fin" and not is_told:
        return "Fin"
    is_adverbial = has_role(clause, "advcl") and links in ([], ["en"]) and "Number" not in feats
    if feats.get("Tense") == "Past":
        return "Conv" if is_adverbial and "Aspect" in feats and grammar.cases else "Part"
    if is_adverbial or (feats.get("Tense") == "Pres" and not links):
        return "Ger"
    return "Inf"
