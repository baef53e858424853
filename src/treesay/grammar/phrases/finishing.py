"""From a stated tree to words that agree and have their marks, with all that the wording keeps."""

from itertools import pairwise
from typing import NamedTuple

from treesay.grammar.arcs import Arcs, Word
from treesay.grammar.families import grammar_of
from treesay.grammar.phrases.families import phrasing_of
from treesay.grammar.phrases.punctuation import punctuated
from treesay.grammar.phrases.sentences import say, sentence
from treesay.grammar.phrases.speaker import Speaker
from treesay.grammar.phrases.stated import Stated
from treesay.grammar.syntax import Syntax
from treesay.grammar.ties import agree
from treesay.language import Language
from treesay.morphology.lemmas import Morphology


class Spelt(NamedTuple):
    """A shallow tree's words, in order. One that has a form needs no inflecting."""

    words: list[Word]
    # The rows of the stated nodes, and the words that are the user's own text.
    rows: dict[Word, int]
    verbatim: set[Word]
    # The words that open a sentence, and the markup before and after a word.
    capitals: set[Word]
    markup: dict[Word, tuple[str, str]]
    # Quotation marks, and whether each opens.
    quotes: dict[Word, bool]
    # The stated nodes that the model does not know.
    unknown: list[Stated]


def spell_out(top: Stated, language: Language, morphology: Morphology, contracts: bool) -> Spelt:
    """Raises `TreeError` for what cannot be said."""
    grammar, phrasing = grammar_of(language.name), phrasing_of(language.name)
    assert isinstance(grammar, Syntax)
    assert phrasing
    speaker = Speaker(grammar, phrasing, morphology, say, contracts and bool(language.contractions))
    phrase = sentence(speaker, top)
    phrase.top.head, phrase.top.relation = None, "root"
    words = punctuated(speaker, phrase.words, language.quotes)
    agree(list(dict.fromkeys([*words, *speaker.understood])), grammar)
    words = _spelt(speaker, words)
    spoken = set(words)
    openers = (
        next((w for w in own if w in spoken and w.upos != "PUNCT"), None)
        for own in speaker.sentences
    )
    capitals = {word for word in openers if word and word not in speaker.verbatim}
    return Spelt(
        words,
        speaker.rows,
        speaker.verbatim,
        capitals,
        _markup(speaker, spoken),
        speaker.quotes,
        speaker.unknown,
    )


def _spelt(speaker: Speaker, words: list[Word]) -> list[Word]:
    """The forms that the tables give, now that all words agree."""
    arcs, grammar = Arcs(words), speaker.grammar
    for word in words:
        word.feats.pop("Gender[agr]", None)
        word.feats.pop("Number[agr]", None)
        if not word.form and (spelling := speaker.spellings.get(word)):
            word.form = spelling()
        elif not word.form and word.upos == "PRON":
            word.form = grammar.pronoun_form(arcs, word)
        elif not word.form and _is_invariable(speaker, word):
            word.form = word.lemma
    return _joined(speaker, words)


def _is_invariable(speaker: Speaker, word: Word) -> bool:
    """Of a word that the clause has added, such as the *de* of *pas de*."""
    is_link = word.upos in ("ADP", "PART", "SCONJ", "PUNCT") and word.lemma != "'s"
    return is_link or (word.upos == "DET" and word.lemma == speaker.words.said("of"))


def _joined(speaker: Speaker, words: list[Word]) -> list[Word]:
    """A preposition and a pronoun that make one word: *conmigo*, *auquel*."""
    gone = set()
    for link, word in pairwise(words):
        if link.head is word and (form := speaker.words.get("joined", f"{link.form} {word.form}")):
            word.form = form
            gone.add(link)
    return [word for word in words if word not in gone]


def _markup(speaker: Speaker, spoken: set[Word]) -> dict[Word, tuple[str, str]]:
    """The inner markup was noted first."""
    found: dict[Word, tuple[str, str]] = {}
    for words, opening, closing in speaker.markup:
        if own := [word for word in words if word in spoken and word.lemma != ","]:
            before, after = found.get(own[0], ("", ""))
            found[own[0]] = opening + before, after
            before, after = found.get(own[-1], ("", ""))
            found[own[-1]] = before, after + closing
    return found
