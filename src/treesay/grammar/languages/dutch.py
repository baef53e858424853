"""Dutch: verbs that close a clause from first to last, and *jij*."""

from typing import ClassVar

from treesay.grammar.arcs import Arcs, Word, lemma_of, new_word
from treesay.grammar.clause import Clause, Verbal
from treesay.grammar.germanic import VerbLast
from treesay.grammar.syntax import Auxiliary

_FIRST_PERSON = "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin"


class Dutch(VerbLast):
    conditional: ClassVar[dict[str, str]] = {"Mood": "Ind", "Tense": "Past"}

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        found = super().auxiliaries(clause, verbal)
        if verbal.mood == "Cnd":
            found.insert(0, Auxiliary("conditional", self.tables.future[0], "Inf"))
        # The perfect of the passive does without "geworden".
        if [auxiliary.layer for auxiliary in found[-2:]] == ["perfect", "passive"]:
            found[-2:] = [Auxiliary("passive", self.tables.perfect[-1], "Part")]
        return found

    def pronoun_form(self, arcs: Arcs, word: Word) -> str:
        """*Zij* and *ze* serve alike, and the lemma says which is meant."""
        pronoun = self.pronouns.of(word)
        serving = pronoun.spellings.get(self.pronoun_use(arcs, word), ()) if pronoun else ()
        return word.lemma if word.lemma in serving else super().pronoun_form(arcs, word)

    def read(self, clause: Clause, finite: Word) -> Verbal:
        passive = clause.auxiliary("passive")
        is_perfect = passive is not None and lemma_of(passive) == self.tables.perfect[-1]
        verbal = super().read(clause, finite)
        return verbal._replace(perfect=verbal.perfect or is_perfect)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        return super().finite(clause, verbal._replace(mood=verbal.mood.replace("Sub", "Ind")))

    def settle(self, clause: Clause) -> None:
        """Before *jij*, the verb has no -t."""
        super().settle(clause)
        subject, finite = clause.part("nsubj"), clause.first_verb
        is_second = subject and clause.concord[1:3] == ("Sing", "2")
        if is_second and subject and clause.is_main and lemma_of(subject.top) in ("jij", "je"):
            forms = self.morphology.forms(finite.lemma, finite.upos, _FIRST_PERSON)
            is_inverted = subject in clause.middle and finite.feats.get("Tense") == "Pres"
            finite.form = forms[0] if forms and is_inverted else ""

    def cluster(self, clause: Clause, verbs: list[Word]) -> list[Word]:
        if not clause.marker:
            return verbs
        particle, stem = self.split(verbs[0].lemma) if len(verbs) == 1 else ("", "")
        if not particle:
            return [clause.marker, *verbs]
        verbs[0].lemma = stem
        return [new_word(particle, "ADP", verbs[0], "compound:prt"), clause.marker, *verbs]
