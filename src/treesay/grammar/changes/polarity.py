"""Taking a negation away, with the words that cannot do without it."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word, lemma_of, new_word
from treesay.grammar.clause import CLAUSAL, Clause, Part
from treesay.grammar.syntax import Syntax

_OTHER = "choose another sentence"


def affirm(clause: Clause, syntax: Syntax) -> None:
    assert clause.stated
    negatives = syntax.negative_words(clause)
    if not negatives and not clause.stated.negated:
        return
    for word in negatives:
        _take_back(clause, next(p for p in clause.parts() if word in p.words), word, syntax)
    for part in [part for part in clause.parts() if part.role not in CLAUSAL]:
        for word in [w for w in part.words if w is part.top or w.head is part.top]:
            other = syntax.tables.polarity_items.get(lemma_of(word))
            if (
                other is not None
                and word.upos not in ("NOUN", "SCONJ")
                and "Rel" not in word.feats.get("PronType", "")
            ):
                if not other:
                    raise TreeError(f"{shorten(word.lemma)} needs the negation", _OTHER)
                word.lemma, word.feats = other, {}
    for word in [link for part in clause.parts("conj") for link in part.below("cc")]:
        if lemma_of(word) in syntax.tables.polarity_items:  # "Nicht hier, sondern dort".
            raise TreeError(f"{shorten(word.lemma)} needs the negation", _OTHER)
    syntax.affirm(clause)


def _take_back(clause: Clause, part: Part, word: Word, syntax: Syntax) -> None:
    """*Never* goes, and *no* becomes *a* or nothing. *Nobody* would have to become somebody."""
    if part.words == [word] and part.role == "advmod":
        clause.take(part)
        return
    if word.upos != "DET" or word is part.top or any(other.head is word for other in part.words):
        raise TreeError(f"{shorten(word.lemma)} negates the clause, and cannot be left out", _OTHER)
    tables, noun = syntax.tables, part.top
    is_countable = noun.feats.get("Number") != "Plur" and lemma_of(noun) not in tables.mass_nouns
    article = [
        new_word(lemma, "DET", noun, "det", syntax.determiner_features(lemma))
        for lemma in tables.indefinite[:is_countable]
    ]
    place = part.words.index(word)
    part.words[place : place + 1] = article
    for adjective in part.below("amod") if syntax.cases else ():
        adjective.form = ""
