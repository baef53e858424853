"""Adjectives and adverbs, with their degrees: *more expensive than gold*."""

from treesay.stages.completion.rules.pieces import Phrase, Piece, Rulebook, Stated, Use, added
from treesay.syntax import has


def adjective_phrase(rules: Rulebook, node: Stated, use: Use) -> Phrase:
    table, degree = rules.syntax.adjectives, node.feats.get("Degree", "Pos")
    lemma = table.irregular.get(node.lemma, node.lemma) if degree != "Pos" else node.lemma
    feats = {"Degree": "Pos"} if node.upos == "ADJ" else {}
    if rules.syntax.nouns.genders and node.upos == "ADJ":
        feats = {"Gender": use.concord.gender, "Number": use.concord.number}
    top = node.piece(feats, lemma, form=lemma if node.upos == "ADV" and degree == "Pos" else "")
    standard = node.take_one(lambda other: other.relation == "A2")
    inner = Use("modifier", use.controller)
    adverbs = node.take(lambda other: other.upos == "ADV")
    pieces = [p for other in adverbs for p in rules.phrase(other, inner).under(top, "advmod")]
    if degree != "Pos":
        marker = "" if lemma != node.lemma else _degree_word(rules, top, degree)
        pieces = _article(rules, node, top, use) + pieces + added(marker, "ADV", top, "advmod")
    elif use.role == "attribute" and stands_first(rules, node):
        top.form = use.concord.form_of(table.short.get(lemma, ""))
    tail = rules.others(node, top, "obl", inner)
    if standard:
        than = rules.linked(table.than, rules.phrase(standard, Use("oblique", use.controller)))
        tail = than.under(top, "obl") + tail
    if use.role == "attribute":
        return Phrase(top, [*pieces, top], tail=tail)
    return Phrase(top, [*pieces, top, *tail])


def stands_first(rules: Rulebook, node: Stated) -> bool:
    """Whether an adjective goes before its noun."""
    first = rules.syntax.adjectives.first
    return node.hint < 0 if node.hint else first is None or has(first, node.lemma)


def _degree_word(rules: Rulebook, top: Piece, degree: str) -> str:
    """*More* or *most*; or none, if the word shows the degree itself."""
    table = rules.syntax.adjectives
    if not table.irregular and rules.lexis.has_form(top.lemma, top.upos, f"Degree={degree}"):
        top.feats["Degree"] = degree
        return ""
    top.form = top.lemma if top.upos == "ADV" else ""
    return table.more if degree == "Cmp" else table.most


def _article(rules: Rulebook, node: Stated, top: Piece, use: Use) -> list[Piece]:
    """A superlative's own article: *is the best*, *la boîte la plus chère*."""
    syntax, is_adverb = rules.syntax, node.upos == "ADV"
    if use.role == "attribute" or is_adverb:
        is_needed = syntax.adjectives.repeated_article
        is_needed = is_needed and (is_adverb or not stands_first(rules, node))
    else:
        is_needed = True
    if node.feats["Degree"] != "Sup" or not is_needed:
        return []
    definite = syntax.article("Def")
    article = definite.split("|")[0] if is_adverb else use.concord.form_of(definite)
    return added(article, "DET", top, "det")
