"""A noun's determiner and numeral: stating them, and fitting them to its number."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word, has_role, lemma_of, new_word, update
from treesay.grammar.base import Grammar
from treesay.grammar.changes.revision import Revision
from treesay.grammar.phrases.families import phrasing_of
from treesay.grammar.ties import phrase_case

_OTHER = "choose another word, or edit the tree by hand"


def requantify(revision: Revision, noun: Word, may_be_bare: bool) -> None:
    """What goes with only one number leaves, or gives way: *a*, *every*, *three*."""
    syntax, arcs = revision.syntax, revision.arcs
    tables, plural = syntax.tables, noun.feats.get("Number") == "Plur"
    for word in arcs.below(noun, "det", "amod", "nummod"):
        lemma = lemma_of(word)
        is_count = has_role(word, "nummod", "det:numgov") and arcs.places[word] < arcs.places[noun]
        if lemma in tables.indefinite and not is_count:
            _fit_indefinite(revision, word, noun)
        elif plural and lemma in tables.plural_for:
            word.lemma = tables.plural_for[lemma]
        elif lemma in tables.only_singular and plural:
            raise TreeError(f"{shorten(word.lemma)} has no plural", _OTHER)
        elif (is_count and syntax.is_one(lemma) == plural) or (
            lemma in tables.only_plural and not plural
        ):
            revision.note(word, "no longer fits, and was taken out")
            _uncount(revision, noun, word)
        elif has_role(word, "det"):
            word.lemma = (
                tables.singular_for.get(lemma, word.lemma)
                if not plural or syntax.declines(word)
                else word.lemma
            )
    if not plural and not may_be_bare and _is_bare(revision, noun):
        set_determiner(revision, noun, tables.indefinite[0])


def _fit_indefinite(revision: Revision, article: Word, noun: Word) -> None:
    arcs = revision.arcs
    if noun.feats.get("Number") != "Plur":
        return
    links = [lemma_of(word) for word in arcs.below(noun, "case")]
    if lemma := revision.syntax.plural_indefinite(noun, links):
        article.lemma = lemma if lemma != revision.syntax.tables.indefinite[0] else article.lemma
    elif arcs.below(article):
        raise TreeError(f"{shorten(article.lemma)} has words of its own", _OTHER)
    else:
        revision.drop(article)
        for adjective in arcs.below(noun, "amod") if revision.syntax.cases else ():
            adjective.form = ""


def _is_bare(revision: Revision, noun: Word) -> bool:
    """Whether a noun that has become singular lacks the article that it needs."""
    syntax, arcs = revision.syntax, revision.arcs
    if not syntax.tables.indefinite or noun.upos != "NOUN" or noun.feats.get("Definite") == "Def":
        return False
    owners = [
        w
        for w in arcs.below(noun, "nmod")
        if w.feats.get("Case") == "Gen" and arcs.places[w] < arcs.places[noun]
    ]
    owners += [
        w
        for w in arcs.below(noun, "nmod", "dep")
        if w.upos == "DET" or any(lemma_of(c) == "'s" for c in arcs.below(w, "case"))
    ]
    is_shared = has_role(noun, "conj") and noun.head and arcs.below(noun.head, "det")
    has_own = owners or is_shared or arcs.below(noun, "det", "nmod:poss", "nummod")
    return not has_own and not has_role(noun, "compound", "flat", "vocative", "appos")


def _start_of(revision: Revision, noun: Word, *relations: str) -> Word:
    """The first word of a noun with these of its modifiers, and a quotation mark before them."""
    arcs = revision.arcs
    modifiers = [w for top in arcs.below(noun, *relations) for w in arcs.phrase(top)]
    return min([noun, *modifiers], key=arcs.places.__getitem__)


def set_determiner(revision: Revision, noun: Word, lemma: str | None) -> None:
    """A determiner takes the place of any other, and of a possessive pronoun."""
    arcs, grammar = revision.arcs, revision.grammar
    for old in arcs.below(noun, "det", "nmod:poss") if lemma else arcs.below(noun, "det"):
        if old.upos not in ("DET", "PRON", "ADJ"):
            raise TreeError(f"{shorten(noun.lemma)} has an owner in the determiner's place", _OTHER)
        revision.drop(old)
    for adjective in arcs.below(noun, "amod") if grammar.cases else ():
        adjective.form = ""  # Its ending may depend on the article.
    if lemma is None:
        return
    start = _start_of(revision, noun, "amod", "compound", "nummod")
    fused = [one for one, other in grammar.tables.plural_for.items() if other == lemma_of(start)]
    if fused and start.head is noun and lemma in grammar.tables.indefinite and start.upos == "ADJ":
        start.lemma, start.upos, start.relation, start.feats = fused[0], "DET", "det", {}
    else:
        revision.put(new_word(lemma, "DET", noun, "det", grammar.determiner_features(lemma)), start)


def _uncount(revision: Revision, noun: Word, numeral: Word) -> None:
    """Take a numeral out. The noun gets back the case that this had taken from it."""
    if case := phrase_case(revision.arcs, noun):
        update(noun, {"Case": case})
    revision.drop(numeral)


def set_count(revision: Revision, noun: Word, count: str | None) -> str:
    """Gives the number that the noun must have then."""
    arcs, grammar = revision.arcs, revision.grammar
    was_counted = arcs.below(noun, "nummod:gov", "det:numgov")
    for old in arcs.below(noun, "nummod", "det:numgov"):
        _uncount(revision, noun, old)
    if count is None:
        return "Plur" if was_counted else ""
    for word in arcs.below(noun, "det"):
        if lemma_of(word) in grammar.tables.indefinite:
            revision.drop(word)
    numeral = new_word(count, "NUM", noun, "nummod", "NumType=Card")
    revision.put(numeral, _start_of(revision, noun, "amod", "compound"))
    return "Sing" if grammar.is_one(count) else "Plur"


def named(grammar: Grammar, text: str) -> tuple[str, str]:
    """The lemma of a determiner that is given in any of its forms, and Plur if that is plural."""
    tables, word, phrasing = grammar.tables, text.lower(), phrasing_of(grammar.code)
    forms = phrasing.paradigm(word) if phrasing else []
    singular = forms[: len(forms) // 2] if len(forms) in (2, 4) else forms
    is_plural = word in tables.only_plural or (word in forms and word not in singular)
    if forms:
        # English "all" is among the forms of "every", and a word of its own too.
        is_own = word in tables.plural_for.values() and word in tables.only_plural
        return word if is_own else forms[0].split()[0], "Plur" * is_plural
    if grammar.code and not grammar.morphology.knows(word):
        raise TreeError(f"{shorten(text)} is no determiner of the tree's language", _OTHER)
    return text, "Plur" * is_plural
