"""Italian: modals that borrow their auxiliary, and the passive with *venire*."""

import re

from treesay.grammar.arcs import Arcs, Word, has_role, lemma_of
from treesay.grammar.clause import Clause, Part, Verbal
from treesay.grammar.romance import CompoundPast
from treesay.grammar.syntax import Auxiliary

# What is left of porre, tradurre, attrarre and their like before -si.
_CONTRACTED = re.compile("(po|du|^(a[st]?|con|de|dis|es|pro|ri|sot)?tra)r$")


class Italian(CompoundPast):
    def plural_indefinite(self, noun: Word, links: list[str]) -> str:
        return "alcuno" * has_role(noun, "nsubj")

    def unreflexive(self, stem: str) -> str:
        return stem + ("re" if _CONTRACTED.search(stem) else "e")

    def early_object(self, arcs: Arcs, participle: Word) -> Word | None:
        """Only *lo*, *la*, *li* and *le* ask for it."""
        for word in arcs.below(participle, "obj"):
            pronoun, is_clitic = (
                self.pronouns.of(word),
                self.is_clitic(Part(word, arcs.phrase(word))),
            )
            if pronoun and pronoun.concord.person == "3" and is_clitic:
                return word
        return None

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        """A modal takes the auxiliary of its verb, unless a pronoun stays with that."""
        is_modal = [auxiliary.layer for auxiliary in governed] == ["modal"]
        borrows = is_modal and not clause.low_clitics and lemma_of(clause.verb) != "essere"
        return super().perfect_auxiliary(clause, [] if borrows else governed)

    def imperative(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        if clause.concord.person == "3":
            return super().imperative(clause, verbal)
        if verbal.negated and clause.concord.number == "Sing":
            return {"VerbForm": "Inf"}
        feats = {"Mood": "Imp", "Tense": "Pres", "VerbForm": "Fin"}
        return feats | clause.concord.features("Number", "Person")

    def is_enclitic(self, clause: Clause) -> bool:
        is_command = clause.verbal.mood == "Imp" and clause.concord.person != "3"
        return is_command or bool(clause.verbal.form)

    def settle(self, clause: Clause) -> None:
        """*Venire* makes a passive only in the simple tenses."""
        super().settle(clause)
        passive = clause.auxiliary("passive")
        if passive and self.verb_form(passive) == "Part":
            passive.lemma = self.tables.passive[0]
