"""Spanish: *a* before a person, *hay*, and the subject of a question."""

from typing import ClassVar

from treesay.grammar.arcs import lemma_of, respell
from treesay.grammar.clause import Clause, Part, trailing
from treesay.grammar.romance import Romance
from treesay.grammar.syntax import OUTSIDE


class Spanish(Romance):
    opening_question_mark = "¿"
    personal_marker = "a"
    conditional: ClassVar[dict[str, str]] = {}

    def follows_finite(self, part: Part) -> bool:
        return False

    def settle(self, clause: Clause) -> None:
        super().settle(clause)
        verb = clause.verb
        is_present = (verb.feats.get("Mood"), verb.feats.get("Tense")) == ("Ind", "Pres")
        is_there = lemma_of(verb) == "haber" and verb.relation != "aux"
        if is_there and is_present and not clause.part("xcomp", "nsubj"):
            respell(verb, "hay")

    def ask(self, clause: Clause) -> None:
        """A short subject that opens the clause follows the verbs."""
        super().ask(clause)
        opening = [part for part in clause.before if part.role != "negation"]
        subject = clause.part("nsubj")
        is_short = subject and len(subject.words) <= 2 and not subject.asks
        if subject and is_short and opening == [subject] and not self.negative_words(clause):
            clause.rest.insert(0, clause.take(subject))

    def declare(self, clause: Clause) -> None:
        subject = clause.part("nsubj")
        is_free = all(part.role in (*OUTSIDE, "negation") for part in clause.before)
        if subject and subject in clause.rest[:1] and is_free:
            place = trailing(clause.before, lambda part: part.role == "negation")
            clause.before.insert(place, clause.take(subject))
