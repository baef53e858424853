"""English: *do*, modals without forms, and adverbs before a lexical verb."""

from treesay.errors import TreeError
from treesay.grammar.arcs import Arcs, Concord, Word, lemma_of, spelling_of
from treesay.grammar.clause import MAIN, Clause, Link, Part, Verbal, leading, trailing, words_of
from treesay.grammar.germanic import Germanic
from treesay.grammar.syntax import Auxiliary

_SUPPORT, _CONDITIONAL = Auxiliary("support", "do", "Inf"), Auxiliary("conditional", "would", "Inf")


class English(Germanic):
    def declines(self, word: Word) -> bool:
        return (
            word.upos in ("DET", "PRON")
            and "Rel" not in word.feats.get("PronType", "")
            and lemma_of(word) in ("this", "that", "these", "those")
        )

    def natural_gender(self, noun: Word) -> str:
        return self.sex_of(noun)

    def is_dummy_subject(self, word: Word) -> bool:
        return word.relation != "expl:pv"

    def verb_agreement(self, verb: Word, concord: Concord) -> dict[str, str]:
        is_modal = lemma_of(verb) in self.tables.auxiliary_modals and verb.upos == "AUX"
        return {} if is_modal else super().verb_agreement(verb, concord)

    def reflexive_agreement(self, arcs: Arcs, word: Word, subject: Concord) -> dict[str, str]:
        if not self.pronouns.is_reflexive(word):
            return {}
        is_gendered = subject[1:3] == ("Sing", "3")
        gender = subject.features("Gender") if is_gendered else {"Gender": ""}
        return subject.features("Person", "Number") | gender

    def form_after(self, auxiliary: Word, verb: Word) -> str:
        is_progressive = lemma_of(auxiliary) == "be" and spelling_of(verb).endswith("ing")
        return "Ger" if is_progressive else super().form_after(auxiliary, verb)

    def layer_of(self, arcs: Arcs, text: str, auxiliary: Word, verb: Word, form: str) -> str:
        own = {"do": "support", "would": "conditional"}.get(text)
        return own or super().layer_of(arcs, text, auxiliary, verb, form)

    def read(self, clause: Clause, finite: Word) -> Verbal:
        verbal = super().read(clause, finite)
        if finite.xpos == "VBD" or verbal.modal == "could":
            verbal = verbal._replace(tense="Past", modal=verbal.modal.replace("could", "can"))
        elif verbal.modal in self.tables.auxiliary_modals and verbal.tense == "Past":
            verbal = verbal._replace(tense="Pres")
        return verbal._replace(mood="Cnd", tense="Pres") if _has(clause, "conditional") else verbal

    def refine(self, clause: Clause) -> None:
        if len(clause.verbs) > 1:
            return
        if lemma_of(clause.verb) == "be":
            subject = (
                None if any(map(self._is_subject, clause.before)) else self.subject_part(clause)
            )
            is_asked = not clause.before or any(part.top.lemma == "?" for part in clause.rest)
            late = subject if is_asked else None
            end = leading(
                clause.rest, lambda p: p is late or p.role == "negation" or self.is_early(p)
            )
            clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]
        elif any(map(self._is_subject, clause.before)):
            start = trailing(clause.before, lambda part: part.role == "advmod")
            clause.before, clause.middle = clause.before[:start], clause.before[start:]

    def _is_subject(self, part: Part) -> bool:
        return part.is_subject or part.role == "expl"

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        """A modal that has no form for a tense gives way to another, or takes the perfect."""
        if verbal.modal == "would":
            verbal = verbal._replace(modal="", mood="Cnd")
        elif verbal.modal == "will":
            is_past = verbal.tense == "Past"
            return verbal._replace(
                modal="", mood="Cnd" if is_past else "Ind", tense="Pres" if is_past else "Fut"
            )
        verbal = super().literal(clause, verbal)
        if verbal.modal not in self.tables.auxiliary_modals:
            return verbal
        is_governed = verbal.form or verbal.mood == "Cnd"
        other = self.tables.modal_tenses.get(verbal.modal, {}).get(
            "Fut" if is_governed else verbal.tense
        )
        if other and other not in self.tables.auxiliary_modals:
            return verbal._replace(modal=other)
        if verbal.form:
            raise TreeError(f"the modal {verbal.modal!r} has no infinitive", "choose another")
        perfect = verbal.perfect or (verbal.tense == "Past" and not other)
        return verbal._replace(
            modal=other or verbal.modal, tense="Pres", mood="Ind", perfect=perfect
        )

    def has_inner_perfect(self, clause: Clause, verbal: Verbal) -> bool:
        return clause.inner_perfect or clause.verbal.modal in self.tables.auxiliary_modals

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        found = [_CONDITIONAL] * (verbal.mood == "Cnd") + super().auxiliaries(clause, verbal)
        stated = clause.stated
        is_inverted = self.subject_part(clause) in clause.middle
        is_emphatic = _has(clause, "support") and stated and not (stated.negated or stated.question)
        is_needed = is_inverted or clause.part("negation") or (is_emphatic and not found)
        if (
            is_needed
            and not verbal.form
            and (verbal.mood == "Imp" or not self._leads(clause, found))
        ):
            found.insert(0, _SUPPORT)
        return found

    def _leads(self, clause: Clause, found: list[Auxiliary]) -> bool:
        """Whether the first verb can stand before *not* or the subject."""
        if not found:
            return lemma_of(clause.verb) == "be" or clause.verb.relation == "aux"
        layer, text, _ = found[0]
        if layer == "passive" and (old := clause.auxiliary(layer)):
            return lemma_of(old) == "be"
        return layer != "modal" or text in self.tables.auxiliary_modals or text.startswith("be ")

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        feats = super().finite(clause, verbal)
        return feats | {"Mood": "Ind"} if verbal.mood == "Cnd" else feats

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        if form == "Part":
            return {"Tense": "Past", "VerbForm": "Part"} | (
                {"Voice": "Pass"} if layer == "passive" else {}
            )
        is_progressive = layer == "progressive"
        return {"Tense": "Pres", "VerbForm": "Part"} if is_progressive else {"VerbForm": form}

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        first = links[0]
        is_modal = first.upos == "AUX" and first.layer in ("future", "conditional", "modal")
        if is_modal and first.lemma != "be":
            links[0] = first._replace(feats={"Mood": "Ind", "VerbForm": "Fin"})
        return links

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        """A particle follows a pronoun, and precedes any other object."""
        super().arrange(clause, parts)
        rest = clause.rest
        start = leading(rest, lambda part: part.role == "particle")
        is_particle = start and lemma_of(rest[start - 1].top) in self.tables.particles
        thing = rest[start] if rest[start:] and rest[start].role == "obj" else None
        if is_particle and thing and len(thing.words) == 1 and self.pronouns.of(thing.top):
            rest.insert(0, rest.pop(start))

    def order(self, clause: Clause) -> list[Word]:
        is_lexical = list(clause.verbs) == [(MAIN, 0)] and lemma_of(clause.verb) != "be"
        if not is_lexical and not clause.verbal.form:
            return super().order(clause)
        marker = [clause.marker] if clause.marker else []
        later = [
            w for key, v in clause.verbs.items() for w in (*words_of(clause.ahead.get(key, [])), v)
        ]
        return [*words_of(clause.before + clause.middle), *marker, *later, *words_of(clause.rest)]

    def negate(self, clause: Clause) -> None:
        if self.negative_words(clause):
            return
        subject, middle = self.subject_part(clause), clause.middle
        place = leading(middle, lambda p: p is subject or self.precedes_negation(p))
        is_supported = not self._leads(
            clause, super().auxiliaries(clause, self.literal(clause, clause.verbal))
        )
        if (
            is_supported
            and clause.verbal.mood != "Cnd"
            and subject not in middle
            and not _has(clause, "support")
        ):
            clause.before += middle[:place]  # "She still does not go."
            del middle[:place]
            place = 0
        middle.insert(place, self.new_negation())

    def ask(self, clause: Clause) -> None:
        subject = self.subject_part(clause)
        if subject is None or subject in clause.rest:
            raise TreeError("the clause has no subject before its verb", "choose another sentence")
        if subject in clause.middle or self.has_question_word(subject):
            return
        start = clause.before.index(subject)
        is_contracted = clause.middle and spelling_of(clause.middle[0].top) in ("n't", "nt")
        place = bool(is_contracted or (clause.middle and clause.middle[0].first))
        clause.middle[place:place] = clause.before[start:]
        del clause.before[start:]

    def declare(self, clause: Clause) -> None:
        if (subject := self.subject_part(clause)) and subject in clause.middle:
            clause.before.append(clause.take(subject))


def _has(clause: Clause, layer: str) -> bool:
    return (layer, 0) in clause.verbs
