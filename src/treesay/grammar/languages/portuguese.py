"""Portuguese: pronouns on either side of the finite verb."""

from typing import ClassVar

from treesay.grammar.arcs import Word, spelling_of
from treesay.grammar.clause import Clause, Verbal
from treesay.grammar.romance import Romance
from treesay.grammar.syntax import Auxiliary


class Portuguese(Romance):
    future_subjunctive = True
    conditional: ClassVar[dict[str, str]] = {}
    participle: ClassVar[dict[str, str]] = {"Gender": "Masc", "Number": "Sing", "VerbForm": "Part"}

    def read(self, clause: Clause, finite: Word) -> Verbal:
        """Some treebanks give *falaram* no tense, since it is of two."""
        verbal = super().read(clause, finite)
        is_open = "Tense" not in finite.feats and spelling_of(finite).endswith("ram")
        return verbal._replace(tense="Pret") if is_open else verbal

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        voice = {"Voice": "Pass"} if (form, layer) == ("Part", "passive") else {}
        return super().nonfinite(form, layer) | voice

    def _opens(self, clause: Clause) -> bool:
        return all(part.role == "punct" or not part.words for part in clause.before)

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        future = [Auxiliary("future", self.tables.future[0], "Inf")] * self._needs_ir(
            clause, verbal
        )
        return future + super().auxiliaries(clause, verbal)

    def _needs_ir(self, clause: Clause, verbal: Verbal) -> bool:
        """A simple future can have no pronoun after it, and a sentence none at its start."""
        return verbal.is_indicative("Fut") and bool(clause.clitics) and self._opens(clause)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        tense = "Pres" if self._needs_ir(clause, verbal) else verbal.tense
        return super().finite(clause, verbal._replace(tense=tense))

    def is_enclitic(self, clause: Clause) -> bool:
        verbal = clause.verbal
        is_drawn = verbal.negated or any(part.asks or part.role == "mark" for part in clause.before)
        is_future = clause.first_verb.feats.get("Tense") == "Fut" or verbal.mood == "Cnd"
        is_usual = clause.enclitic or self._opens(clause) or super().is_enclitic(clause)
        return is_usual and not is_future and not (is_drawn and not verbal.form)

    def settle(self, clause: Clause) -> None:
        was_enclitic, moved = clause.enclitic, list(clause.low_clitics)
        super().settle(clause)
        if clause.enclitic != was_enclitic or moved != clause.low_clitics:
            clause.clitics = [part for part in clause.clitics if part.role != "punct"]
            for part in clause.clitics:  # The "lo" of "vendê-lo" is "o" again.
                part.top.form = "" if self.pronouns.of(part.top) else part.top.form.strip("-")
