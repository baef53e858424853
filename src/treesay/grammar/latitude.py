"""Whether a word in another form would still make a good sentence, under any reading.

*She sees* and *they see* differ, but German *sie* is both, *the committee* takes either verb, and
*he put* is only another tense. A minimal pair is sound only where no such reading is left.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from treesay.grammar.arcs import NOUNS, Arcs, has_role, lemma_of, overlap, spelling_of
from treesay.grammar.base import Grammar
from treesay.grammar.subjects import antecedent_of, clause_head, is_relative, own_concord
from treesay.grammar.syncretism import Features, Syncretism, fits, only
from treesay.grammar.ties import ADJECTIVE, CASE, DETERMINER, SUBJECT_VERB, Tie
from treesay.morphology.edits import fold
from treesay.trees.word import Word

# Each feature's values, in the order in which they are tried.
VALUES = {
    "Number": ("Sing", "Plur", "Dual"),
    "Person": ("3", "1", "2"),
    "Gender": ("Fem", "Masc", "Neut", "Com"),
    "Case": ("Nom", "Acc", "Dat", "Gen", "Ins", "Loc"),
}
_OF_A_NOUN = ("Case", "Gender", "Number")
_ANY_NUMBER = ({"Number": "Sing"}, {"Number": "Plur"})
_COUNTING = ("nummod", "det:numgov", "det:nummod")


class _Table(NamedTuple):
    either_number: frozenset[str] = frozenset()
    homographs: frozenset[str] = frozenset()
    subjunctive: frozenset[str] = frozenset()
    drops_subjects: bool = False


@cache
def _table(code: str) -> _Table:
    tables = tomllib.loads(Path(__file__).with_name("latitude.toml").read_text("utf-8"))
    # Of a language that is not listed, the worst is assumed.
    own: dict[str, Any] = tables.get(code, {"drops_subjects": code not in ("nl", "sv")})
    for name, value in own.items():
        own[name] = frozenset(value.lower().split()) if isinstance(value, str) else value
    return _Table(**own)


def has_either_number(arcs: Arcs, subject: Word, verb: Word, grammar: Grammar) -> bool:
    """Whether a subject may take a singular verb as well as a plural one."""
    if conjuncts := arcs.below(subject, "conj"):
        links = {lemma_of(link) for word in conjuncts for link in arcs.below(word, "cc")}
        is_sum = links and links.isdisjoint(grammar.tables.disjunctions)
        # A verb may follow the nearest alone, above all if it comes first.
        return not is_sum or grammar.cases or arcs.places[verb] < arcs.places[subject]
    quantifiers = arcs.below(subject, "det", "advmod") if grammar.cases else []
    is_title = subject.upos == "PROPN" and subject.feats.get("Number") != "Sing"
    return (
        is_title
        or subject.upos not in (*NOUNS, "PRON", "DET")
        or bool(arcs.below(subject, *_COUNTING))
        or not _table(grammar.code).either_number.isdisjoint(map(lemma_of, [subject, *quantifiers]))
    )


class Latitude:
    """What one sentence leaves open."""

    def __init__(self, arcs: Arcs, ties: list[Tie], grammar: Grammar, forms: Syncretism) -> None:
        self._arcs, self._grammar, self._forms = arcs, grammar, forms
        self._table = _table(grammar.code)
        self._modifiers: dict[Word, list[Word]] = {}
        for tie in ties:
            if tie.kind in (DETERMINER, ADJECTIVE):
                self._modifiers.setdefault(tie.controller, []).append(tie.target)

    def modifiers(self, noun: Word) -> list[Word]:
        return self._modifiers.get(noun, [])

    def allows(self, tie: Tie, word: Word, form: str, features: Features) -> bool:
        """Whether the sentence may be good with `word` in a `form` that was made for `features`."""
        if fold(form) in self._table.homographs:
            return True
        if tie.kind == CASE:
            # Unless the phrase agrees in itself, more than its case would be wrong.
            cells = self._cells(tie.target, {word: (form, features)})
            return not cells or any(fits(cell, self._governed(tie)) for cell in cells)
        if tie.kind in (DETERMINER, ADJECTIVE):
            if self._cells(tie.controller, {word: (form, features)}):
                return True
            rivals = list(self._other_nouns(tie.controller, word))
        else:
            rivals = list(self._subjects(tie))
        frames = [f for f in self._forms.frames(word, form) if self._is_possible(tie, f)]
        return any(
            fits(only(features, rival), tie.features | rival)
            and fits(only(features, tie.features), tie.features | rival)
            for rival in rivals
        ) or any(
            self._forms.does_for(word, form, frame | tie.features | rival)
            for rival, frame in product([{}, *rivals], frames)
        )

    def _is_possible(self, tie: Tie, frame: Features) -> bool:
        """Whether another tense, mood or degree could stand where a word does."""
        if tie.kind != SUBJECT_VERB:
            return fits(only(frame, ["VerbForm"]), tie.target.feats)
        if frame.get("VerbForm", "Fin") != "Fin" or frame.get("Mood") == "Imp":
            return False
        if frame.get("Mood") != "Sub" or not self._table.subjunctive:
            return True
        head = clause_head(tie.target)
        words = [*self._arcs.below(head, "mark"), *filter(None, [head.head])]
        return not self._table.subjunctive.isdisjoint(map(lemma_of, words))

    def _cells(
        self, noun: Word, changed: dict[Word, tuple[str, Features]] | None = None
    ) -> list[dict[str, str]]:
        """The cases, genders and numbers that all the words of a noun phrase can be read in."""
        concord = own_concord(self._arcs, noun, self._grammar)
        own = only(noun.feats, ["Case"]) | concord.features("Gender", "Number")
        choices = [self._choices(noun, name, value) for name, value in own.items()]
        cells = [dict(zip(own, values, strict=True)) for values in product(*choices)]
        for word in (noun, *self.modifiers(noun)):
            form, stated = (changed or {}).get(word, (word.form, word.feats))
            stated, frame = only(stated, _OF_A_NOUN), only(stated, ["Degree", "VerbForm"])
            # A noun that no source knows may be of any case, and a name of any gender.
            if word is noun and not self._forms.frames(noun, form):
                stated = only(stated, ["Number"] if noun.upos == "PROPN" else ["Gender", "Number"])
            cells = [
                cell
                for cell in cells
                if fits(stated, cell)
                or (word is noun and self._is_either_gender(noun) and fits(_sexless(stated), cell))
                or self._forms.does_for(word, form, frame | cell)
            ]
        return cells

    def _choices(self, noun: Word, name: str, own: str) -> set[str]:
        """A noun has its gender, unless it is a name or a word for a man and a woman alike."""
        if name != "Gender":
            return {*own.split(","), *VALUES[name][: 2 if name == "Number" else None]}
        if noun.upos == "PROPN":
            return set(VALUES[name])
        genders = {"Masc", "Fem"} if self._is_either_gender(noun) else set()
        return {*own.split(","), *genders, *self._forms.values(noun, name)}

    def _is_either_gender(self, noun: Word) -> bool:
        """Russian *врач* takes a feminine verb, if the doctor is a woman."""
        is_person = noun.feats.get("Animacy") == "Anim" and noun.feats.get("Gender") == "Masc"
        return noun.upos == "PROPN" or (is_person and noun.upos == "NOUN")

    def _governed(self, tie: Tie) -> dict[str, str]:
        """The cases that a phrase may have. Most verbs can take some further object."""
        if not has_role(tie.target, "obj") or tie.controller is not tie.target.head:
            return only(tie.features, ["Case"])
        subject = self._arcs.first(tie.controller, "nsubj")
        is_taken = subject is not None and not self._may_be(subject, "Acc")
        return {"Case": "Acc,Dat,Gen,Ins" + ",Nom" * (not is_taken)}

    def _may_be(self, noun: Word, case: str) -> bool:
        return any(overlap(cell.get("Case", case), case) for cell in self._cells(noun))

    def _other_nouns(self, noun: Word, word: Word) -> Iterator[dict[str, str]]:
        """The concords of what else a word that follows a noun might belong to."""
        arcs = self._arcs
        if arcs.below(noun, "conj") or lemma_of(noun) in self._table.either_number:
            yield from ({"Number": "Plur", "Gender": gender} for gender in VALUES["Gender"])
        if arcs.places[word] < arcs.places[noun]:
            return
        others = arcs.words[arcs.places[noun] + 1 : arcs.places[word]]
        while noun.head and has_role(noun, "nmod", "conj", "appos"):
            others.append(noun := noun.head)
            if arcs.below(noun, "conj"):
                yield from ({"Number": "Plur", "Gender": gender} for gender in VALUES["Gender"])
        for other in others:
            if other.upos in (*NOUNS, "PRON", "NUM") and not is_relative(other, self._grammar):
                yield self._concord(other)

    def _subjects(self, tie: Tie) -> Iterator[dict[str, str]]:
        """The other concords that a verb or a predicate might show."""
        arcs, grammar, subject = self._arcs, self._grammar, tie.controller
        clause = clause_head(tie.target)
        yield from self._other_roles(subject, clause, tie)
        if is_relative(subject, grammar) and (noun := antecedent_of(subject)):
            yield from self._other_nouns(noun, subject)
            subject = noun
        if pronoun := grammar.pronouns.of(subject):
            spelling = spelling_of(subject).lstrip("-").removeprefix("t-")
            for alike in grammar.pronouns.all:
                if spelling in map(str.lower, alike.spellings.get("Nom", ())):
                    yield alike.concord.features("Gender", "Number", "Person")
            is_plain = pronoun.concord.person == "3" and pronoun.concord.gender
            if not is_plain:  # "I" may be a man or a woman, and a polite "you" one or many.
                numbers = _ANY_NUMBER if tie.kind != SUBJECT_VERB else [{}]
                yield from (n | {"Gender": g} for n in numbers for g in ("Masc", "Fem"))
        else:
            cells = (
                cell for cell in self._cells(subject) if fits(only(cell, ["Case"]), subject.feats)
            )
            yield from (only(cell, ["Gender", "Number"]) for cell in cells)
        if has_either_number(arcs, subject, tie.target, grammar):
            members = [subject, *arcs.below(subject, "conj", "nmod")]
            genders = [{"Gender": "Neut"}, *(only(w.feats, ["Gender"]) for w in members)]
            yield from (number | gender for number in _ANY_NUMBER for gender in genders)
        if self._table.drops_subjects and tie.features.get("Number") == "Plur":
            yield from ({"Person": person} for person in "12")  # "Los vecinos somos"

    def _other_roles(self, subject: Word, clause: Word, tie: Tie) -> Iterator[dict[str, str]]:
        """The concords of a sentence in which another word is the subject, or none is."""
        arcs, grammar = self._arcs, self._grammar
        if clause.upos in (*NOUNS, "PRON", "NUM") and not arcs.below(clause, "case"):
            yield self._concord(clause)  # "The trouble is the costs", or "are".
            if arcs.below(clause, "conj"):
                yield {"Number": "Plur"}
        if grammar.cases:
            may_be_object = self._may_be(subject, "Acc")
        else:
            is_late = arcs.places[subject] > arcs.places[clause]
            may_be_object = self._table.drops_subjects and (
                is_late or is_relative(subject, grammar)
            )
        if not may_be_object or tie.kind != SUBJECT_VERB:
            return
        objects = [w for w in arcs.below(clause, "obj") if not grammar.pronouns.is_reflexive(w)]
        yield from (self._concord(word) for word in objects if self._may_be(word, "Nom"))
        is_filled = arcs.below(clause, "obj", "ccomp", "cop", "aux:pass", "expl")
        if self._table.drops_subjects and not is_filled and clause.feats.get("Voice") != "Mid":
            for number, person in product(_ANY_NUMBER, VALUES["Person"]):
                yield from (number | {"Person": person, "Gender": g} for g in VALUES["Gender"])

    def _concord(self, word: Word) -> dict[str, str]:
        concord = own_concord(self._arcs, word, self._grammar)
        is_plural = has_role(word, "obj") and (
            word.upos == "NUM" or self._arcs.below(word, "conj", *_COUNTING)
        )
        return concord.features("Gender", "Number", "Person") | (
            {"Number": "Plur"} if is_plural else {}
        )


def _sexless(features: Features) -> dict[str, str]:
    return only(features, ["Case", "Number"])
