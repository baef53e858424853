"""The Germanic languages: the finite verb second, and in German and Dutch the others last."""

from typing import ClassVar

from treesay.errors import TreeError
from treesay.grammar.arcs import Arcs, Concord, Word, has_role, lemma_of, new_word, update
from treesay.grammar.clause import (
    CLAUSAL,
    MAIN,
    Clause,
    Link,
    Part,
    Verbal,
    leading,
    trailing,
    words_of,
)
from treesay.grammar.syntax import OUTSIDE, Auxiliary, Syntax
from treesay.trees.marks import CLOSER, OPENER, PAUSE, QUOTE, kind_of

_CORE = ("nsubj", "obj", "iobj", "expl", "predicate", "negation", "particle", "aux")
_DASHES = ("-", "--", "–", "—")


class Germanic(Syntax):
    inverts = True
    late_modifiers_agree = False

    def is_agreeing_predicate(self, arcs: Arcs, word: Word) -> bool:
        return False

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        return None

    def precedes_negation(self, part: Part) -> bool:
        return part.role == "advmod" and lemma_of(part.top) in self.tables.before_negation


class VerbSecond(Germanic):
    """A main clause has one phrase before its finite verb, and a question none."""

    genders = True
    relatives_have_person = False
    impersonal = Concord("Neut", "Sing")

    def is_dummy_subject(self, word: Word) -> bool:
        return word.relation != "expl:pv" and not self.pronouns.is_reflexive(word)

    def is_weak(self, part: Part) -> bool:
        """Whether a part is a bare personal pronoun, which stands as early as it can."""
        is_pronoun = len(part.words) == 1 and self.pronouns.of(part.top) is not None
        return is_pronoun and part.role in ("nsubj", "obj", "iobj", "expl", "obl")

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

    # The "es" of "es kamen Gäste" only fills the first place.
    has_placeholder: ClassVar[bool] = False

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
        """A verb with a particle takes the auxiliary of its stem, unless it is listed with a -."""
        listed = self.tables.unaccusatives
        stems = (lemma.removeprefix(particle) for particle in self.tables.particles)
        return lemma in listed or (
            f"-{lemma}" not in listed and any(f"+{s}" in listed for s in (lemma, *stems))
        )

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
        is_conditional = ("conditional", 0) in clause.verbs or verbal[:2] == ("Past", "Sub")
        return verbal._replace(tense="Pres", mood="Cnd") if is_conditional else verbal

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        if verbal.mood == "Sub" and verbal.tense == "Fut":
            return verbal
        return super().literal(clause, verbal)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        return super().finite(clause, verbal) | (self.conditional if verbal.mood == "Cnd" else {})

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        is_modal = [
            link.layer == "modal" and link.feats.get("VerbForm") == "Part" for link in links
        ]
        return [
            k._replace(feats={"VerbForm": "Inf"}) if m else k
            for k, m in zip(links, is_modal, strict=True)
        ]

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
        if not clause.is_main or clause.verbal.form:
            start = leading(
                clause.before, lambda p: p.role in (*OUTSIDE, "mark") or self.has_question_word(p)
            )
            clause.middle[:0] = clause.before[start:]
            del clause.before[start:]
        elif len(clause.verbs) == 1:
            end = self._middle_end(clause.rest)
            clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]
            if clause.middle and (tail := _tail(clause.middle[-1])):
                clause.rest.insert(0, tail)

    def _middle_end(self, parts: list[Part]) -> int:
        """Where a verb's particle stands or would stand."""
        roles = [part.role for part in parts]
        if "particle" in roles:
            return roles.index("particle") + 1
        limit = leading(parts, lambda p: p.role not in ("conj", "parataxis") or not _is_clause(p))
        start = max((n + 1 for n, role in enumerate(roles[:limit]) if role in _CORE), default=0)
        return start + leading(parts[start:limit], lambda part: not self._is_extraposed(part))

    def _is_extraposed(self, part: Part) -> bool:
        kind = kind_of(part.words[0].lemma) if part.words else None
        if part.role == "punct":
            return kind not in (QUOTE, CLOSER, OPENER)
        is_marked = part.role == "xcomp" and any(has_role(w, "mark") for w in part.words[-3:])
        is_clause = part.role in CLAUSAL and (part.role != "conj" or _is_clause(part))
        is_set_off = kind == PAUSE or (part.words and part.words[0].lemma in _DASHES)
        return part.last or is_clause or is_marked or bool(is_set_off and part.role != "conj")

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        super().arrange(clause, parts)
        if not clause.is_main or clause.verbal.form:
            subject = self.subject_part(clause)
            late = [p for p in self._prefield(clause) if not p.asks]
            clause.before = [part for part in clause.before if part not in late]
            clause.middle[:0] = sorted(late, key=lambda part: part is not subject)
        inside = [
            part for part in clause.rest if not self._is_extraposed(part) and part.role != "punct"
        ]
        clause.rest = [part for part in clause.rest if part not in inside]
        clause.middle = sorted(clause.middle + inside, key=self._place)

    def _place(self, part: Part) -> int:
        """In the middle field, pronouns come first, and what completes the verb last."""
        is_subject = part.is_subject or (part.role == "expl" and self.is_dummy_subject(part.top))
        if is_subject:
            return 0 if part.role == "expl" or self.is_weak(part) else 3
        if self.is_weak(part):
            return 2 if part.role == "iobj" or part.top.feats.get("Case") == "Dat" else 1
        if part.role == "iobj":
            return 4
        if part.role in ("predicate", "xcomp", "particle"):
            return 9
        if part.role == "obj" and not part.below("case"):
            return 7 if self._is_indefinite(part) else 5
        return (
            6
            if part.role == "advmod" and part.top.upos == "ADV" and not self._is_manner(part)
            else 8
        )

    def _is_manner(self, part: Part) -> bool:
        is_adverb = part.role == "advmod" and not self.is_early(part)
        return is_adverb and lemma_of(part.top) not in self.tables.before_negation

    def _is_indefinite(self, part: Part) -> bool:
        """Whether a noun phrase has the indefinite article or none."""
        determiners = part.below("det") + part.below("nummod") + part.below("case")
        determiners += [word for word in part.below("nmod") if word.relation == "nmod:poss"]
        is_first = (
            not any(word.upos == "PROPN" for word in part.words[: part.words.index(part.top)])
            if part.words
            else False
        )
        lemmas = {lemma_of(word) for word in determiners}
        return part.top.upos == "NOUN" and is_first and lemmas <= {*self.tables.indefinite}

    def negate(self, clause: Clause) -> None:
        """*Kein* for an indefinite noun; or else *nicht*, before what completes the verb."""
        if self.negative_words(clause):
            return
        middle = clause.middle
        for part in reversed(middle):
            is_core = part.role in ("obj", "predicate", "nsubj") and not part.below("conj")
            if is_core and self._is_indefinite(part):
                self._negate_noun(part)
                return
        predicate = clause.part("predicate")
        end = middle.index(predicate) if predicate in middle else trailing(middle, _is_verbal)
        # Of several phrases with a preposition, only the last is likely to belong to the verb.
        is_phrase = end and middle[end - 1].below("case") and middle[end - 1].role in ("obl", "obj")
        end -= bool(is_phrase and (predicate not in middle or predicate.top.upos == "VERB"))
        start = trailing(middle[:end], self._follows_negation)
        is_enclosed = middle[start:] and all(part.role == "punct" for part in middle[start:])
        middle.insert(len(middle) if is_enclosed else start, self.new_negation())

    def _follows_negation(self, part: Part) -> bool:
        is_adverb = part.role == "advmod" and not self.precedes_negation(part)
        is_quote = part.role == "punct" and kind_of(part.top.lemma) in (QUOTE, OPENER)
        is_adjective = part.top.upos == "ADJ" and len(part.words) < 3 and not part.below("det")
        return is_adverb or is_adjective or is_quote

    def _negate_noun(self, part: Part) -> None:
        for old in part.below("det"):
            part.words.remove(old)
        article = new_word(self.tables.negative_article, "DET", part.top, "det", "PronType=Neg")
        start = leading(
            [Part.of(word) for word in part.words],
            lambda p: p.role == "advmod" and p.top.head is part.top,
        )
        part.words.insert(start, article)
        for adjective in part.below("amod"):
            adjective.form = ""  # Its ending depends on the article.

    def settle(self, clause: Clause) -> None:
        """The particle stands apart only from a verb in second place."""
        verb, particle, whole = clause.verb, clause.part("particle"), self.whole_lemma(clause)
        is_second = clause.is_main and len(clause.verbs) == 1 and not clause.verbal.form
        was_second = (clause.stated and particle) or (clause.stated and verb.form and is_second)
        if particle and not is_second:
            verb.lemma, verb.form = whole.replace("_", ""), ""
            clause.take(particle)
        elif is_second and not particle and not (was_second and not self._was_late(clause)):
            prefix, stem = self.split(whole)
            if prefix:
                verb.lemma = stem
                clause.middle.append(
                    Part.of(new_word(prefix, "ADP", verb, "compound:prt"), "particle")
                )

    def _was_late(self, clause: Clause) -> bool:
        """Whether the verb had an auxiliary when it was read."""
        stated = clause.stated
        return bool(stated and (any(stated[2:6]) or stated.tense == "Fut" or stated.mood == "Cnd"))

    def order(self, clause: Clause) -> list[Word]:
        verbs = list(clause.verbs.values())
        second = [verbs.pop(0)] if clause.is_main and not clause.verbal.form else []
        cluster = self.cluster(clause, verbs)
        return [
            *words_of(clause.before),
            *second,
            *words_of(clause.middle),
            *cluster,
            *words_of(clause.rest),
        ]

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
        head, (*first, is_not_modal) = auxiliary.head, super().rank(auxiliary)
        is_outer = (
            lemma_of(auxiliary) == self.tables.perfect[0] and head and self.verb_form(head) == "Inf"
        )
        return *first, -1 if is_outer else is_not_modal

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


def _is_verbal(part: Part) -> bool:
    """Whether a part belongs with the verbs that close a clause, or is a mark among them."""
    return part.role in ("xcomp", "particle", "aux", "conj", "punct")


def _is_clause(part: Part) -> bool:
    return part.top.upos in ("VERB", "AUX") or bool(part.below("cop") + part.below("nsubj"))


def _tail(part: Part) -> Part | None:
    """Cut off the clause or the remark that ends a phrase, which will follow the verbs."""
    depth = 0
    for place, word in enumerate(part.words):
        kind = kind_of(word.lemma)
        depth += (kind == OPENER) - (kind == CLOSER)
        is_list = word.head and has_role(word.head, "conj") and not _is_within(word.head, "acl")
        is_pause = kind == PAUSE or (word.lemma in _DASHES[1:])
        if is_pause and not depth and not is_list and part.top in part.words[:place]:
            tail = Part(word, part.words[place:], "other")
            del part.words[place:]
            return tail
    return None


def _is_within(word: Word | None, relation: str) -> bool:
    while word and not has_role(word, relation):
        word = word.head
    return word is not None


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
        passive = clause.verbs.get(("passive", 0))
        if passive and passive.lemma == "werden" and passive.feats.get("VerbForm") == "Part":
            passive.form = "worden"

    def cluster(self, clause: Clause, verbs: list[Word]) -> list[Word]:
        """Last to first, but the auxiliaries lead a modal's infinitive: *hat gehen können*."""
        modal, perfect = (clause.verbs.get((layer, 0)) for layer in ("modal", "perfect"))
        is_replaced = modal and perfect in verbs and not clause.inner_perfect
        leads = verbs.index(modal) if modal and is_replaced and not clause.marker else 0
        words = [*verbs[:leads], *reversed(verbs[leads:])]
        return [*words[:-1], clause.marker, words[-1]] if clause.marker else words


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

    def read(self, clause: Clause, finite: Word) -> Verbal:
        passive = clause.verbs.get(("passive", 0))
        is_perfect = passive is not None and lemma_of(passive) == self.tables.perfect[-1]
        verbal = super().read(clause, finite)
        return verbal._replace(perfect=verbal.perfect or is_perfect)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        return super().finite(clause, verbal._replace(mood=verbal.mood.replace("Sub", "Ind")))

    def settle(self, clause: Clause) -> None:
        """Before *jij*, the verb has no -t."""
        super().settle(clause)
        subject, finite = clause.part("nsubj"), next(iter(clause.verbs.values()))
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


_FIRST_PERSON = "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin"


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
        def voice(link: Link) -> dict[str, str]:
            if link.place or link.lemma.endswith("s") or link.feats["VerbForm"] == "Part":
                return {}
            return {"Voice": "Pass" if verbal.passive and link.layer == MAIN else "Act"}

        return [link._replace(feats=link.feats | voice(link)) for link in links]

    def refine(self, clause: Clause) -> None:
        if not clause.is_main or len(clause.verbs) > 1:
            return
        subject = self.subject_part(clause)
        is_late = subject and subject.role != "csubj" and subject in clause.rest[:3]
        start = clause.rest.index(subject) + 1 if subject and is_late else 0
        end = start + leading(
            clause.rest[start:], lambda p: p.role == "negation" or self.is_early(p)
        )
        # A weak pronoun may pass the adverbs, but only a verb in second place.
        clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]

    def settle(self, clause: Clause) -> None:
        """After an auxiliary, the pronoun of *ser honom inte* goes back behind its verb."""
        if len(clause.verbs) == 1:
            return
        objects = [p for p in clause.middle if p.role in ("obj", "iobj") and self.is_weak(p)]
        start = leading(clause.rest, self.is_weak)
        late = leading(clause.rest[start:], lambda part: part.role == "negation")
        clause.middle += [clause.take(part) for part in clause.rest[start : start + late]]
        clause.rest[:0] = [clause.take(part) for part in objects]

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
