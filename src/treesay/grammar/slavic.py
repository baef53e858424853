"""The Slavic languages: cases, aspect, a past that shows gender, and numerals that govern."""

from typing import ClassVar

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import NOUNS, Arcs, Concord, Word, lemma_of, spelling_of, update
from treesay.grammar.clause import Clause, Verbal
from treesay.grammar.syntax import Auxiliary, Syntax

_DIRECT = ("Nom", "Acc")


class Slavic(Syntax):
    genders = cases = True
    drops_subjects = True
    agent_case = "Ins"
    impersonal = Concord("Neut", "Sing")
    lexical = ("Aspect", "Voice", "Reflex")
    # A determiner before a numeral has the case of the whole phrase, and not of the noun.
    counts_from_outside: ClassVar[bool] = False

    # Agreement.

    def is_dummy_subject(self, word: Word) -> bool:
        return False

    def reflexive_agreement(self, arcs: Arcs, word: Word, subject: Concord) -> dict[str, str]:
        return {}

    def verb_agreement(self, verb: Word, concord: Concord) -> dict[str, str]:
        if verb.feats.get("Tense") == "Past":
            return self.nominal_agreement(verb, concord, "")
        has_persons = "Tense" in verb.feats or "Person" in verb.feats
        return super().verb_agreement(verb, concord) if has_persons else {}

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        return subject

    def declines(self, word: Word) -> bool:
        is_fixed = (
            word.feats.get("Degree") == "Cmp" and "Case" not in word.feats and bool(word.form)
        )
        is_spelt = word.upos == "NUM" and word.lemma.isalpha()
        return not is_fixed and (is_spelt or super().declines(word))

    def modifier_agreement(
        self, arcs: Arcs, word: Word, noun: Word, concord: Concord
    ) -> dict[str, str]:
        numeral = arcs.first(noun, "nummod:gov", "det:numgov")
        if word is numeral:
            return concord.features("Gender") if self.is_paucal(lemma_of(word)) else {}
        if numeral is None:
            return super().modifier_agreement(arcs, word, noun, concord)
        # What precedes the numeral counts too: "these five books".
        is_outer = word.upos == "DET" and arcs.places[word] < arcs.places[numeral]
        case = numeral.feats.get("Case", "Nom") if is_outer and self.counts_from_outside else "Gen"
        return self.nominal_agreement(
            word, concord._replace(number="Plur"), self.counted_case(numeral, concord, case)
        )

    def counted_case(self, numeral: Word, concord: Concord, case: str) -> str:
        return case

    def is_paucal(self, numeral: str) -> bool:
        return numeral in self.tables.paucal_numerals

    def governs(self, numeral: str, noun: Word) -> bool:
        return not self.is_one(numeral) and not self.is_paucal(numeral)

    def count(self, noun: Word, numeral: Word) -> None:
        case, text = noun.feats.get("Case", "Nom"), lemma_of(numeral)
        if numeral.relation == "nummod" and case in _DIRECT and self.governs(text, noun):
            numeral.relation = "nummod:gov"
            update(numeral, {"Case": case})
            update(noun, self.counted_features(numeral))

    def counted_features(self, numeral: Word) -> dict[str, str]:
        return {"Case": "Gen"}

    def set_case(self, word: Word, case: str) -> None:
        super().set_case(word, case)
        if word.upos in NOUNS and "Animacy" not in word.feats:
            update(word, {"Animacy": self.morphology.animacy(word.lemma, word.upos)})

    # The verbs.

    def is_perfective(self, clause: Clause, verbal: Verbal) -> bool:
        """Whether the first verb is, so that its present is a future."""
        if verbal.modal:
            return self.morphology.aspect(verbal.modal) == "Perf"
        verb = clause.verb
        if self.is_periphrastic_passive(clause, verbal) or lemma_of(verb) in self.tables.copulas:
            return False
        return self.aspect_of(verb) == "Perf"

    def aspect_of(self, verb: Word) -> str:
        return verb.feats.get("Aspect") or self.morphology.aspect(lemma_of(verb))

    def is_periphrastic_passive(self, clause: Clause, verbal: Verbal) -> bool:
        return verbal.passive

    def read(self, clause: Clause, finite: Word) -> Verbal:
        verbal = super().read(clause, finite)
        if verbal.is_indicative("Pres") and self.is_perfective(clause, verbal):
            verbal = verbal._replace(tense="Fut")
        is_conditional = any(self.is_conditional(part.top) for part in clause.parts("aux"))
        return verbal._replace(mood="Cnd", tense="Pres") if is_conditional else verbal

    def is_conditional(self, particle: Word) -> bool:
        return particle.feats.get("Mood") == "Cnd" or spelling_of(particle) in ("бы", "б")

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        if verbal.mood in ("Cnd", "Sub"):
            return verbal._replace(tense="Pres", mood="Cnd")
        verbal = super().literal(clause, verbal)
        modal = self.tables.modal_tenses.get(verbal.modal, {}).get(verbal.tense, verbal.modal)
        verbal = verbal._replace(modal=modal)
        if verbal.is_indicative("Pres") and self.is_perfective(clause, verbal):
            cause = (
                f"{shorten(verbal.modal or clause.verb.lemma)} is perfective, and has no present"
            )
            raise TreeError(cause, "use its imperfective partner, or another tense")
        return verbal

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        own = verbal._replace(passive=self.is_periphrastic_passive(clause, verbal), tense="Pres")
        found = super().auxiliaries(clause, own)
        first = found[0].text.split()[0] if found else lemma_of(clause.verb)
        has_own = first in self.tables.own_future or self.is_perfective(clause, verbal)
        if verbal.tense == "Fut" and not has_own:
            found.insert(0, Auxiliary("future", self.tables.future[0], "Inf"))
        return found

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        if verbal.mood == "Imp":
            return super().finite(clause, verbal) | clause.concord.features("Number", "Person")
        return {
            "Mood": "Ind",
            "Tense": "Past" if verbal.mood == "Cnd" else verbal.tense,
            "VerbForm": "Fin",
        }
