"""Giving another gender to everyone of one gender whom a sentence speaks of."""

from contextlib import suppress

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import NOUNS, Arcs, Word, has_role
from treesay.grammar.changes.nominals import inflect
from treesay.grammar.changes.revision import Revision
from treesay.grammar.clause import NoEffectError
from treesay.grammar.pronouns import Pronoun
from treesay.grammar.subjects import own_concord, subject_of


def regender(revision: Revision, gender: str) -> None:
    """Nouns for people, pronouns and possessives change. What agrees with them follows."""
    syntax, old = revision.syntax, "Fem" if gender == "Masc" else "Masc"
    people = [word for word in revision.words if syntax.sex_of(word) == old]
    # Russian "друг друга" is "each other".
    people = [w for w in people if not has_role(w, "fixed") and not revision.arcs.below(w, "fixed")]
    pronouns = [w for w in revision.words if (p := _pronoun(revision, w)) and p.concord[0] == old]
    if not people + pronouns:
        raise NoEffectError("nobody in the sentence has the other gender", "leave it out")
    for word in people:
        _require_no_name(revision, word)
    for word in pronouns:
        _require_one_reading(revision, word, people)
    for word in people + pronouns:
        with suppress(NoEffectError):  # French "son" is his and hers.
            inflect(revision, word, {"Gender": gender})


def _pronoun(revision: Revision, word: Word) -> Pronoun | None:
    """The third person that a word stands for. A reflexive follows its subject unasked."""
    pronouns = revision.syntax.pronouns
    if has_role(word, "expl") or pronouns.is_reflexive(word):
        return None
    pronoun = pronouns.of(word) or pronouns.owner(word)
    return pronoun if pronoun and pronoun.concord.person == "3" else None


def _require_one_reading(revision: Revision, word: Word, people: list[Word]) -> None:
    """A pronoun may stand for a name, or for a thing of its gender, and those stay as they are."""
    syntax, arcs, pronoun = revision.syntax, revision.arcs, _pronoun(revision, word)
    assert pronoun
    for noun in revision.words[: arcs.places[word]]:
        if noun.upos in NOUNS and noun not in people and not has_role(noun, "flat", "compound"):
            gender, number, _, _ = own_concord(arcs, noun, syntax)
            fits = gender == pronoun.concord.gender or (_is_bare_name(arcs, noun) and not gender)
            if fits and (number or "Sing") == pronoun.concord.number:
                raise _unclear(word, noun)


def _require_no_name(revision: Revision, noun: Word) -> None:
    """The minister of *Heinz is a minister* and of *Minister Heinz* is Heinz."""
    arcs = revision.arcs
    beside = [
        *arcs.below(noun, "nsubj", "nmod", "appos", "flat"),
        subject_of(arcs, noun, revision.syntax),
    ]
    beside += [noun.head] * has_role(noun, "appos", "compound", "flat", "nmod")
    for word in filter(None, beside):
        if _is_bare_name(arcs, word) and word.feats.get("Case") != "Gen":
            raise _unclear(noun, word)


def _is_bare_name(arcs: Arcs, word: Word) -> bool:
    return word.upos == "PROPN" and not arcs.below(word, "case")


def _unclear(word: Word, other: Word) -> TreeError:
    cause = f"{shorten(word.form or word.lemma)} may stand for {shorten(other.lemma)}"
    return TreeError(f"{cause}, which cannot change", "change each word by itself")
