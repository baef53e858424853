"""Swedish: verbs without agreement, the passive in *-s*, and objects after all verbs."""

from typing import ClassVar

from treesay.grammar.arcs import Arcs, Concord, Word, lemma_of, update
from treesay.grammar.clause import CLAUSAL, MAIN, Clause, Link, Part, Verbal, leading, trailing
from treesay.grammar.germanic import VerbSecond
from treesay.grammar.syntax import Auxiliary


class Swedish(VerbSecond):
    """The middle field holds only the subject and the adverbs of the sentence."""

    late_modifiers_agree = True
    participle: ClassVar[dict[str, str]] = {"VerbForm": "Sup"}

    def verb_agreement(self, verb: Word, concord: Concord) -> dict[str, str]:
        return {}

    def is_agreeing_predicate(self, arcs: Arcs, word: Word) -> bool:
        return word.upos == "ADJ" and not arcs.below(word, "det", "case") and self.declines(word)

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        return subject if participle.feats.get("VerbForm") == "Part" else None

    def declines(self, word: Word) -> bool:
        is_fixed = word.feats.get("Degree") == "Cmp" or word.feats.get("Tense") == "Pres"
        return not is_fixed and super().declines(word)

    def nominal_agreement(self, word: Word, concord: Concord, case: str) -> dict[str, str]:
        """The plural has no gender, and a definite adjective has one form."""
        if word.upos in ("ADJ", "VERB") and word.feats.get("Definite") == "Def":
            return {}
        gender = concord.gender.replace("Masc", "Com").replace("Fem", "Com")
        if concord.number == "Plur":
            return {"Number": "Plur", "Gender": ""}
        return concord._replace(gender=gender).features("Number", "Gender")

    def read(self, clause: Clause, finite: Word) -> Verbal:
        verbal, verb = super().read(clause, finite), clause.verb
        is_passive = verb.feats.get("Voice") == "Pass" and not lemma_of(verb).endswith("s")
        return verbal._replace(passive=verbal.passive or is_passive)

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        other = self.tables.modal_tenses.get(verbal.modal, {}).get(verbal.tense)
        if other == verbal.modal:
            return verbal._replace(tense="Pres")
        return super().literal(clause, verbal._replace(modal=other or verbal.modal))

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        """The passive is the verb's own -s, unless the writer chose *bli*."""
        has_auxiliary = verbal.passive and ("passive", 0) in clause.verbs
        found = super().auxiliaries(clause, verbal._replace(passive=has_auxiliary))
        return [Auxiliary("conditional", "skola", "Inf")] * (verbal.mood == "Cnd") + found

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        feats = super().finite(clause, verbal)
        return feats | {"Mood": "Ind", "Tense": "Past"} if verbal.mood == "Cnd" else feats

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        is_passive = (form, layer) == ("Part", "passive")
        return (
            {"Tense": "Past", "VerbForm": "Part"} if is_passive else super().nonfinite(form, layer)
        )

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        def voiced(link: Link) -> Link:
            if link.place or link.lemma.endswith("s") or link.feats["VerbForm"] == "Part":
                return link
            return link.having(
                {"Voice": "Pass" if verbal.passive and link.layer == MAIN else "Act"}
            )

        return list(map(voiced, links))

    def refine(self, clause: Clause) -> None:
        if not clause.is_main or len(clause.verbs) > 1:
            return
        subject = self.subject_part(clause)
        is_late = subject and subject.role != "csubj" and subject in clause.rest[:3]
        start = clause.rest.index(subject) + 1 if subject and is_late else 0
        end = start + leading(
            clause.rest[start:], lambda p: p.role == "negation" or self.is_early(p)
        )
        clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]

    def settle(self, clause: Clause) -> None:
        """Only a lone verb lets its pronoun pass the negation: *ser det inte*."""
        if len(clause.verbs) > 1:
            start = leading(clause.rest, self.is_weak)
            count = leading(clause.rest[start:], lambda part: part.role == "negation")
            clause.middle += map(clause.take, clause.rest[start : start + count])
            early = [p for p in clause.middle if p.role in ("obj", "iobj") and self.is_weak(p)]
            clause.rest[:0] = list(map(clause.take, early))

    def negate(self, clause: Clause) -> None:
        if self.negative_words(clause):
            return
        if not clause.is_main or clause.verbal.form:
            place = trailing(
                clause.before, lambda p: self.is_early(p) and not self.precedes_negation(p)
            )
            clause.before.insert(place, self.new_negation())
            return
        subject = self.subject_part(clause)
        # It follows a pronoun, and precedes any other subject.
        is_weak = subject and len(subject.words) == 1 and subject.top.upos == "PRON"
        place = leading(
            clause.middle, lambda p: self.precedes_negation(p) or (is_weak and p is subject)
        )
        clause.middle.insert(place, self.new_negation())

    def lower(self, clause: Clause, parts: list[Part]) -> None:
        if len(parts[0].words) == 1 and parts[0].role == "advmod":
            super().lower(clause, parts)
        elif parts[0].role in ("obj", "predicate", "xcomp"):
            place = leading(clause.rest, lambda part: part.role in ("particle", "iobj", "expl"))
            clause.rest[place:place] = parts
        else:
            end = trailing(clause.rest, lambda part: part.role in ("punct", *CLAUSAL))
            clause.rest[end:end] = parts

    def set_case(self, word: Word, case: str) -> None:
        super().set_case(word, case)
        if word.feats.get("Gender") in ("Masc", "Fem") and word.upos == "PRON":
            update(word, {"Gender": "Com"})
