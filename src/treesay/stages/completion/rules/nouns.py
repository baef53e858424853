"""A noun or a name, with its determiner, count, owner and modifiers."""

from treesay.stages.completion.rules.adjectives import stands_first
from treesay.stages.completion.rules.pieces import (
    Phrase,
    Piece,
    Rulebook,
    Stated,
    Use,
    added,
    fixed,
)
from treesay.stages.completion.rules.pronouns import asked_by, personal
from treesay.syntax import Concord, has


def noun_phrase(rules: Rulebook, node: Stated) -> Phrase:
    determiners = node.take(lambda other: other.upos == "DET")
    if "Definite" in node.feats and not determiners:
        article = rules.syntax.article(node.feats["Definite"])
        determiners = [Stated(article.split("|")[0], "DET", {}, "A1INV")]
    count = node.take_one(lambda other: other.upos == "NUM" and other.relation == "A1INV")
    phrase = _noun(rules, node, _is_plural(rules, node, determiners, count))
    owner = node.take_one(lambda other: "Poss" in other.feats)
    before, after = _modifiers(rules, node, phrase)
    if count:
        form = phrase.concord._replace(number="Sing").form_of(rules.syntax.determiner(count.lemma))
        numeral = count.piece({}, form=form)
        before = Phrase(numeral, [numeral]).under(phrase.top, "nummod") + before
        determiners = [other for other in determiners if not _is_article(rules, other, "Ind")]
    first = [p for other in determiners for p in _determiner(rules, other, phrase)]
    if owner:
        is_free = all(_is_article(rules, other, "Def") for other in determiners)
        first, of_owner = _owned(rules, owner, phrase, first, is_free)
        after[0] += of_owner
    phrase.pieces = [*first, *before, *phrase.pieces, *after[0], *after[1]]
    return phrase


def _noun(rules: Rulebook, node: Stated, plural: bool) -> Phrase:
    table, lemma, rest = rules.syntax.nouns, node.lemma, ""
    if table.head_first and "Verbatim" not in node.feats:
        lemma, _, rest = lemma.partition(" ")
    feats = {"Number": "Plur" if plural else "Sing"}
    gender = node.feats.get("Gender", "Masc")
    if table.genders:
        gender = node.feats.get("Gender") or rules.lexis.gender(lemma.split()[0], node.upos)
        feats["Gender"] = gender
    is_as_given = (not plural and "Gender" not in node.feats) or has(table.plural, lemma)
    top = node.piece(feats, lemma, form=lemma * is_as_given)
    is_person = node.upos == "PROPN" or has(table.persons, lemma)
    is_person = node.feats.get("Animacy", "Hum" * is_person) == "Hum"
    pieces = [top, *added(rest, "X", top, "flat")]
    return Phrase(top, pieces, Concord(gender, feats["Number"]), is_person=is_person)


def _is_plural(
    rules: Rulebook, node: Stated, determiners: list[Stated], count: Stated | None
) -> bool:
    """As stated; or else as the count says, a determiner such as *these*, or the noun itself."""
    if "Number" in node.feats:
        return node.feats["Number"] == "Plur"
    if count:
        return count.lemma.lower() not in rules.language.singular_numerals
    if any(rules.syntax.is_plural(other.lemma) for other in determiners):
        return True
    return has(rules.syntax.nouns.plural, node.lemma)


def _is_article(rules: Rulebook, node: Stated, kind: str) -> bool:
    return rules.syntax.determiner(node.lemma) == rules.syntax.article(kind)


def _determiner(rules: Rulebook, node: Stated, noun: Phrase) -> list[Piece]:
    paradigm = rules.syntax.determiner(node.lemma)
    lemma = next(filter(None, paradigm.split("|")))
    noun.asks |= has(rules.syntax.nouns.asking_determiners, lemma.split()[0])
    if not (form := noun.concord.form_of(paradigm) or lemma * (noun.concord.number == "Sing")):
        return []
    phrase = fixed(form, "DET", node.row)
    phrase.top.lemma, phrase.top.feats = lemma.split()[0], dict(noun.top.feats)
    return phrase.under(noun.top, "det")


def _modifiers(
    rules: Rulebook, node: Stated, noun: Phrase
) -> tuple[list[Piece], list[list[Piece]]]:
    """What stands before the noun; and after it, first the adjectives and then the phrases."""
    adjectives: list[Piece] = []
    compounds: list[Piece] = []
    close: list[Piece] = []
    far: list[Piece] = []
    for other in node.take():
        if other.upos == "ADJ":
            is_first = stands_first(rules, other)
            phrase = rules.phrase(other, Use("attribute", noun))
            (adjectives if is_first else close).extend(phrase.under(noun.top, "amod"))
            far += phrase.tail
        elif other.upos == "VERB" and not other.has_link:
            use = Use("relative" if other.relation.endswith("INV") else "object", noun)
            far += rules.phrase(other, use._replace(antecedent=noun)).under(noun.top, "acl:relcl")
        elif other.has_link:
            far += rules.phrase(other, Use("modifier", noun)).under(noun.top, "nmod")
        else:
            is_first = other.upos == "NOUN" and not rules.syntax.nouns.head_first
            is_first = other.hint < 0 if other.hint else is_first
            pieces = rules.phrase(other, Use("modifier", noun))
            relation = "compound" if is_first else "appos"
            (compounds if is_first else close).extend(pieces.under(noun.top, relation))
    return adjectives + compounds, [close, far]


def _owned(
    rules: Rulebook, owner: Stated, noun: Phrase, determiners: list[Piece], is_free: bool
) -> tuple[list[Piece], list[Piece]]:
    """What opens the phrase, and what follows the noun. `is_free`: *my* may replace the article."""
    table = rules.syntax.nouns
    if owner.upos == "PRON" and personal(rules, owner) and not owner.dependents:
        phrase = rules.phrase(owner, Use("owner" if is_free else "owned", noun))
        if is_free:
            return phrase.under(noun.top, "nmod:poss"), []
        return determiners, rules.linked(table.of_pronoun, phrase).under(noun.top, "nmod")
    if rules.syntax.words.get(f"{asked_by(rules, owner)} owner"):
        noun.asks = True
        return rules.phrase(owner, Use("owner", noun)).under(noun.top, "nmod:poss"), []
    phrase = rules.phrase(owner, Use("oblique", noun))
    noun.asks |= phrase.asks
    ends_in_noun = phrase.pieces[-1].relation in ("root", "conj", "appos")
    if table.genitive and is_free and ends_in_noun:
        genitive = added(table.genitive, "PART", phrase.top, "case")
        return phrase.under(noun.top, "nmod:poss") + genitive, []
    article = added(noun.concord.form_of(rules.syntax.article("Def")), "DET", noun.top, "det")
    return determiners or article, rules.linked(table.of, phrase).under(noun.top, "nmod")
