"""The Germanic languages: the finite verb second, and in German and Dutch the others last."""

from typing import ClassVar

from treesay.errors import TreeError
from treesay.grammar import middle_field
from treesay.grammar.arcs import Arcs, Concord, Word, has_role, lemma_of, new_word
from treesay.grammar.clause import CLAUSAL, Clause, Link, Part, Verbal, leading, trailing, words_of
from treesay.grammar.syntax import OUTSIDE, Auxiliary, Syntax
from treesay.trees.marks import PAUSE, kind_of


class Germanic(Syntax):
    inverts = True
    late_modifiers_agree = False

    def is_agreeing_predicate(self, arcs: Arcs, word: Word) -> bool:
        return False

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        return None


class VerbSecond(Germanic):
    """A main clause has one phrase before its finite verb, and a question none."""

    genders = True
    relatives_have_person = False
    impersonal = Concord("Neut", "Sing")
    # The "es" of "es kamen Gäste" only fills the first place.
    has_placeholder: ClassVar[bool] = False

    def is_dummy_subject(self, word: Word) -> bool:
        return word.relation != "expl:pv" and not self.pronouns.is_reflexive(word)

    def is_weak(self, part: Part) -> bool:
        return middle_field.is_weak(part, self)

    def _prefield(self, clause: Clause) -> list[Part]:
        start = leading(clause.before, lambda part: part.role in (*OUTSIDE, "mark"))
        return clause.before[start:]

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        super().arrange(clause, parts)
        prefield, subject = self._prefield(clause), self.subject_part(clause)
        is_silent = subject and not subject.words
        if clause.is_main and not clause.verbal.form and len(prefield) > 1:
            first = next((part for part in prefield if part.asks), prefield[0])
            others = sorted((p for p in prefield if p is not first), key=lambda p: p is not subject)
            clause.before = [part for part in clause.before if part not in others]
            clause.middle[:0] = others
        elif is_silent and subject:
            clause.middle.insert(0, clause.take(subject))

    def command(self, clause: Clause) -> None:
        subject = self.subject_part(clause)
        if subject and self.pronouns.of(subject.top) and self.names_addressee(clause.concord):
            clause.middle.insert(0, clause.take(subject))
        else:
            super().command(clause)

    def names_addressee(self, concord: Concord) -> bool:
        return False

    def ask(self, clause: Clause) -> None:
        prefield, subject = self._prefield(clause), self.subject_part(clause)
        if not prefield or any(map(self.has_question_word, prefield)):
            return
        if prefield[0].role in ("ccomp", "parataxis", "other"):
            raise TreeError("the clause opens with another clause", "choose another sentence")
        del clause.before[-len(prefield) :]
        if subject in prefield:
            is_placeholder = subject and subject.role == "expl" and clause.part("nsubj")
            clause.middle[:0] = [] if is_placeholder and self.has_placeholder else prefield
        elif prefield[0].role in (*CLAUSAL, "xcomp") and len(prefield[0].words) > 1:
            self._postpose(clause, prefield)
        else:
            self.lower(clause, [part for part in prefield if kind_of(part.top.lemma) != PAUSE])

    def _postpose(self, clause: Clause, parts: list[Part]) -> None:
        """A clause goes to the end, and its comma to before it."""
        words = words_of(parts)
        if kind_of(words[-1].lemma) == PAUSE:
            words[-1].head = parts[0].top
            words.insert(0, words.pop())
        end = trailing(clause.rest, lambda part: part.role in ("punct", "conj", "parataxis"))
        clause.rest.insert(end, Part(parts[0].top, words))

    def lower(self, clause: Clause, parts: list[Part]) -> None:
        """Put what opened a statement where it would stand otherwise."""
        subject = self.subject_part(clause)
        place = leading(clause.middle, lambda part: part is subject or self.is_weak(part))
        is_last = parts[0].role in ("predicate", "xcomp")
        if is_last:
            place = trailing(clause.middle, lambda part: part.role == "particle")
        clause.middle[place:place] = parts

    def declare(self, clause: Clause) -> None:
        subject = self.subject_part(clause)
        if subject is None:
            raise TreeError("the clause has no subject to open it", "choose another sentence")
        if not self._prefield(clause):
            clause.before.append(clause.take(subject))


class VerbLast(VerbSecond):
    """The verbs close the middle field, and in a subordinate clause the finite one is with them."""

    # The tense of the auxiliary of the conditional.
    conditional: ClassVar[dict[str, str]] = {}

    def whole_lemma(self, clause: Clause) -> str:
        lemma, particle = lemma_of(clause.verb), clause.part("particle")
        prefix = lemma_of(particle.top) if particle else ""
        return lemma if lemma.replace("_", "").startswith(prefix) and prefix else prefix + lemma

    def split(self, lemma: str) -> tuple[str, str]:
        """A verb's separable particle, if it has one, and the rest of it."""
        for particle in sorted(self.tables.particles, key=len, reverse=True):
            stem = lemma.removeprefix(particle).lstrip("_")
            if stem != lemma and len(stem) > 2 and self.morphology.knows(stem, "VERB"):
                forms = self.morphology.forms(lemma, "VERB", "VerbForm=Part")
                own = self.morphology.forms(stem, "VERB", "VerbForm=Part")
                if not forms or not own or {particle + form for form in own} & {*forms}:
                    return particle, stem
        return "", lemma

    def is_unaccusative(self, lemma: str) -> bool:
        """A verb that is listed after a + lends its auxiliary to itself with any particle."""
        listed = self.tables.unaccusatives
        stems = (lemma.removeprefix(particle) for particle in ("", *self.tables.particles))
        return lemma in listed or any(f"+{stem}" in listed for stem in stems)

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        if not governed and any(self.pronouns.is_reflexive(part.top) for part in clause.parts()):
            return self.tables.perfect[0]
        is_dative = all(part.top.feats.get("Case") == "Dat" for part in clause.parts("obj"))
        if not governed and is_dative and self.is_unaccusative(self.whole_lemma(clause)):
            return self.tables.perfect[-1]
        return super().perfect_auxiliary(clause, governed)

    def layer_of(self, arcs: Arcs, text: str, auxiliary: Word, verb: Word, form: str) -> str:
        if text in self.tables.future and form == "Inf":
            return "conditional" if auxiliary.feats.get("Tense") == "Past" else "future"
        # A modal's infinitive stands for its participle: "hat gehen können".
        is_replaced = text in self.tables.perfect and lemma_of(verb) in self.tables.modals
        return super().layer_of(arcs, text, auxiliary, verb, "Part" if is_replaced else form)

    def read(self, clause: Clause, finite: Word) -> Verbal:
        verbal = super().read(clause, finite)
        is_conditional = clause.auxiliary("conditional") or (verbal.mood, verbal.tense) == (
            "Sub",
            "Past",
        )
        return verbal._replace(tense="Pres", mood="Cnd") if is_conditional else verbal

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        if verbal.mood == "Sub" and verbal.tense == "Fut":
            return verbal
        return super().literal(clause, verbal)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        return super().finite(clause, verbal) | (self.conditional if verbal.mood == "Cnd" else {})

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        def is_replaced(link: Link) -> bool:
            return link.layer == "modal" and link.feats.get("VerbForm") == "Part"

        return [link.having({"VerbForm": "Inf"}) if is_replaced(link) else link for link in links]

    def is_usual_order(self, arcs: Arcs, verbs: list[Word]) -> bool:
        """The finite verb comes first, or else they all stand together at the end."""
        places = [arcs.places[verb] for verb in verbs]
        head = verbs[0].head if has_role(verbs[0], "aux", "cop") else verbs[0]
        is_cluster = max(places) - min(places) <= len(places) and bool(head and head.head)
        return places[0] == min(places) or is_cluster

    def refine(self, clause: Clause) -> None:
        for parts in clause.ahead.values():
            clause.middle += parts
        clause.ahead = {}
        if not self._is_second(clause):
            start = leading(
                clause.before, lambda p: p.role in (*OUTSIDE, "mark") or self.has_question_word(p)
            )
            clause.middle[:0] = clause.before[start:]
            del clause.before[start:]
        elif len(clause.verbs) == 1:
            end = middle_field.end_of(clause.rest)
            clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]
            if clause.middle and (tail := middle_field.cut_tail(clause.middle[-1])):
                clause.rest.insert(0, tail)

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        super().arrange(clause, parts)
        if not self._is_second(clause):
            subject = self.subject_part(clause)
            late = [part for part in self._prefield(clause) if not part.asks]
            clause.middle[:0] = sorted(map(clause.take, late), key=lambda part: part is not subject)
        inside = [p for p in clause.rest if p.role != "punct" and not middle_field.is_extraposed(p)]
        clause.middle += map(clause.take, inside)
        clause.middle.sort(key=lambda part: middle_field.place_of(part, self))

    def _is_second(self, clause: Clause) -> bool:
        return clause.is_main and not clause.verbal.form

    def negate(self, clause: Clause) -> None:
        if not self.negative_words(clause):
            middle_field.negate(clause, self)

    def settle(self, clause: Clause) -> None:
        """The particle stands apart only from a verb in second place."""
        verb, particle, whole = clause.verb, clause.part("particle"), self.whole_lemma(clause)
        is_second = self._is_second(clause) and len(clause.verbs) == 1
        if particle and not is_second:
            verb.lemma, verb.form = whole.replace("_", ""), ""
            clause.take(particle)
        elif is_second and not particle and clause.verbs_read != 1:
            prefix, stem = self.split(whole)
            if prefix:
                verb.lemma = stem
                word = new_word(prefix, "ADP", verb, "compound:prt")
                clause.middle.append(Part.of(word, "particle"))

    def order(self, clause: Clause) -> list[Word]:
        verbs = list(clause.verbs.values())
        second = [verbs.pop(0)] if self._is_second(clause) else []
        opening = words_of(clause.before) + second + words_of(clause.middle)
        return opening + self.cluster(clause, verbs) + words_of(clause.rest)

    def cluster(self, clause: Clause, verbs: list[Word]) -> list[Word]:
        """The verbs that close a clause, with the marker of an infinitive."""
        raise NotImplementedError

    def place_object(self, clause: Clause, thing: Part) -> None:
        self.place_agent(clause, thing)
        before = clause.middle[: clause.middle.index(thing)] if thing in clause.middle else []
        if before and before[-1].role == "negation":
            clause.middle.insert(clause.middle.index(thing), clause.take(before[-1]))

    def rank(self, auxiliary: Word) -> tuple[int, ...]:
        """In *wird haben gehen können*, the modal's infinitive stands for a participle."""
        *first, last = super().rank(auxiliary)
        is_perfect = lemma_of(auxiliary) == self.tables.perfect[0]
        is_outer = is_perfect and auxiliary.head and self.verb_form(auxiliary.head) == "Inf"
        return *first, -1 if is_outer else last

    def place_agent(self, clause: Clause, agent: Part) -> None:
        """The doer belongs in the middle field, and a pronoun at its start."""
        if agent in clause.rest[:1]:
            place = trailing(clause.middle, lambda part: part.role in ("particle", "xcomp"))
            clause.middle.insert(place, clause.take(agent))
        after = clause.middle[clause.middle.index(agent) + 1 :] if agent in clause.middle else []
        if agent.role == "obl" and after and after[0].role == "negation":
            clause.middle.insert(clause.middle.index(agent), clause.take(after[0]))
        weak = [part for part in clause.middle if self.is_weak(part)]
        if agent in weak or agent in clause.middle[:1]:
            clause.middle.sort(key=lambda part: (not part.is_subject, part not in weak))
