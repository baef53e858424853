"""From the top of a stated tree to its shallow tree, in order."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from treesay.language import Language
from treesay.morphology.lemmas import Morphology
from treesay.stages.completion.rules.adjectives import adjective_phrase
from treesay.stages.completion.rules.clauses import clause_phrase
from treesay.stages.completion.rules.nouns import noun_phrase
from treesay.stages.completion.rules.pieces import (
    Phrase,
    Piece,
    Rulebook,
    Stated,
    Use,
    added,
    fixed,
    is_link,
)
from treesay.stages.completion.rules.pronouns import asked_by, pronoun_phrase
from treesay.stages.settled import Settled
from treesay.syntax import Concord
from treesay.trees.features import format_features
from treesay.trees.skeleton import Node, Skeleton, arrange

MARKS = {"Dec": ".", "Int": "?", "Exc": "!", "Sus": "...", "Par": ":"}


class Spelt(NamedTuple):
    """A shallow tree, the order of its nodes, and the forms and spaces that the rules gave."""

    skeleton: Skeleton
    order: list[int]
    settled: Settled


def spell_out(deep: Skeleton, language: Language, lexis: Morphology, contracted: bool) -> Spelt:
    assert language.syntax
    top = Stated.of(deep)
    rules = Rulebook(language, language.syntax, lexis, contracted, _say)
    phrase = rules.phrase(top, Use("top"))
    mark = MARKS.get(top.feats.get("ClauseType", ""), "")
    opening = rules.syntax.clauses.opening_marks.get(mark, "")
    first, last = (added(text, "PUNCT", phrase.top, "punct") for text in (opening, mark))
    return _spelt([*first, *phrase.pieces, *last], len(deep), language, capital=bool(mark))


def _say(rules: Rulebook, node: Stated, use: Use) -> Phrase:
    """A node's whole phrase: its preposition, the node with its own dependents, its conjuncts."""
    links, conjuncts = node.take(is_link), node.take(lambda other: other.relation == "LIST")
    if links:
        role = "modifier" if node.upos == "VERB" else "oblique"
        use = use._replace(role=role, link=links[-1].lemma.lower())
    use = use._replace(in_list=use.in_list or bool(conjuncts))
    phrase = _alone(rules, node, use)
    if conjuncts:
        phrase = _listed(rules, phrase, conjuncts, use, node.upos == "VERB")
    for link in reversed(links):
        rules.linked(link.lemma, phrase, "SCONJ" if node.upos == "VERB" else "ADP", link.row)
    return phrase


def _alone(rules: Rulebook, node: Stated, use: Use) -> Phrase:
    if node.upos == "VERB":
        return clause_phrase(rules, node, use)
    if node.upos == "PRON" or (node.upos == "ADV" and asked_by(rules, node)):
        phrase = pronoun_phrase(rules, node, use)
        phrase.pieces += rules.others(node, phrase.top, "nmod", Use("modifier", phrase))
        return phrase
    if node.upos in ("ADJ", "ADV"):
        return adjective_phrase(rules, node, use)
    return noun_phrase(rules, node)


def _listed(
    rules: Rulebook, first: Phrase, others: list[Stated], use: Use, clauses: bool
) -> Phrase:
    """*A, B and C*. A clause without a subject shares that of the first."""
    whole = replace(first, pieces=list(first.pieces), is_clitic=False, is_pronoun=False)
    members, is_either = [first.concord], False
    for node in others:
        word = node.take_one(lambda other: other.upos == "CCONJ")
        phrase = rules.phrase(node, use._replace(controller=first) if clauses else use)
        link = (
            fixed(rules.syntax.word(word.lemma), "CCONJ", word.row) if word else fixed(",", "PUNCT")
        )
        whole.pieces += link.under(phrase.top, "cc" if word else "punct")
        whole.pieces += phrase.under(first.top, "conj")
        whole.tail = whole.tail + phrase.tail
        members.append(phrase.concord)
        is_either = link.top.lemma in rules.language.singular_conjunctions
    gender = "Fem" if all(member.gender == "Fem" for member in members) else "Masc"
    person = min(member.person for member in members)
    whole.concord = members[-1] if is_either else Concord(gender, "Plur", person)
    return whole


def _spelt(pieces: list[Piece], stated: int, language: Language, capital: bool) -> Spelt:
    """Added words get the rows after the `stated` ones."""
    places = {piece: place for place, piece in enumerate(pieces)}
    rows = [stated + n if piece.row is None else piece.row for n, piece in enumerate(pieces)]
    nodes = [
        Node(
            p.relation,
            0,
            p.lemma,
            p.upos,
            "",
            format_features(p.feats),
            p.verbatim and p.upos == "X",
        )
        for p in pieces
    ]
    skeleton = arrange(nodes, [places[p.head] if p.head else -1 for p in pieces], rows)
    numbers = {row: node for node, row in enumerate(skeleton.rows)}
    # A or an is for the wording to say.
    variants = {lemma for rule in language.variants for lemma in rule.lemmas}
    said = {row: p.lemma if p.verbatim else p.form for row, p in zip(rows, pieces, strict=True)}
    forms = {row: form for row, form in said.items() if form and form not in variants}
    made = {
        row for row, p in zip(rows, pieces, strict=True) if row >= stated or said[row] != p.lemma
    }
    joints: dict[tuple[int, int], str | None] = {
        pair: gap
        for pair, own in zip(pairwise(rows), pairwise(pieces), strict=True)
        if (gap := _gap(*own)) is not None
    }
    return Spelt(
        skeleton, [numbers[row] for row in rows], Settled(forms, {}, joints, {}, capital, made)
    )


def _gap(first: Piece, second: Piece) -> str | None:
    """The space between two words, where the model might misjudge it: beside the user's text."""
    if second.is_enclitic or (
        first.verbatim and second.lemma in (",", ".") and first.lemma[-1] != "."
    ):
        return ""
    is_plain = "PUNCT" not in (first.upos, second.upos) and second.upos != "PART"
    return " " if is_plain and (first.verbatim or second.verbatim) else None
