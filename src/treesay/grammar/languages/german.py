"""German: cases, the conditional with *würde*, and verbs that close a clause from last to first."""

from typing import ClassVar

from treesay.grammar.arcs import Arcs, Concord, Word, has_role, lemma_of
from treesay.grammar.clause import Clause, Verbal
from treesay.grammar.germanic import VerbLast
from treesay.grammar.syntax import Auxiliary


class German(VerbLast):
    cases = True
    agent_case = "Dat"
    has_placeholder = True
    conditional: ClassVar[dict[str, str]] = {"Mood": "Sub", "Tense": "Past"}

    def is_presentative(self, word: Word) -> bool:
        return super().is_presentative(word) and word.feats.get("Gender", "Neut") == "Neut"

    def declines(self, word: Word) -> bool:
        """An adjective of a town, such as *Berliner*, has one form."""
        is_local = word.upos == "ADJ" and word.lemma[:1].isupper() and word.form.endswith("er")
        return not is_local and super().declines(word)

    def pronoun_use(self, arcs: Arcs, word: Word) -> str:
        """Only *sich* serves both cases."""
        use, pronoun = super().pronoun_use(arcs, word), self.pronouns.of(word)
        is_dative = word.feats.get("Case", "Dat" * has_role(word, "iobj")) == "Dat"
        has_own = pronoun is not None and pronoun.concord.person != "3"
        return "Dat" if use == "reflexive" and is_dative and has_own else use

    def names_addressee(self, concord: Concord) -> bool:
        return concord.person != "2"

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        found = super().auxiliaries(clause, verbal)
        has_own = found or lemma_of(clause.verb) in (*self.tables.perfect, *self.tables.modals)
        if verbal.mood == "Cnd" and not has_own:
            found.insert(0, Auxiliary("conditional", self.tables.future[0], "Inf"))
        return found

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        feats = super().finite(clause, verbal)
        if verbal.mood != "Imp":
            return feats
        if self.names_addressee(clause.concord):
            return {"Mood": "Sub", "Tense": "Pres", "VerbForm": "Fin"}
        return feats | clause.concord.features("Number", "Person")

    def settle(self, clause: Clause) -> None:
        super().settle(clause)
        passive = clause.auxiliary("passive")
        if passive and passive.lemma == "werden" and passive.feats.get("VerbForm") == "Part":
            passive.form = "worden"

    def cluster(self, clause: Clause, verbs: list[Word]) -> list[Word]:
        """Last to first, but the auxiliaries lead a modal's infinitive: *hat gehen können*."""
        modal, perfect = (clause.auxiliary(layer) for layer in ("modal", "perfect"))
        is_replaced = modal and perfect in verbs and not clause.inner_perfect
        leads = verbs.index(modal) if modal and is_replaced and not clause.marker else 0
        words = [*verbs[:leads], *reversed(verbs[leads:])]
        return [*words[:-1], clause.marker, words[-1]] if clause.marker else words
