"""The Slavic languages: cases, aspect, a past that shows gender, and numerals that govern."""

import re
from typing import ClassVar

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import (
    NOUNS,
    VERBAL,
    Arcs,
    Concord,
    Word,
    has_role,
    lemma_of,
    new_word,
    respell,
    spelling_of,
    update,
)
from treesay.grammar.clause import MAIN, Clause, Link, Part, Verbal, leading
from treesay.grammar.syntax import OUTSIDE, Auxiliary, Syntax

_DASHES = ("-", "--", "–", "—")
_DIRECT = ("Nom", "Acc")


class Slavic(Syntax):
    genders = cases = True
    drops_subjects = True
    agent_case = "Ins"
    impersonal = Concord("Neut", "Sing")
    lexical = ("Aspect", "Voice", "Reflex")

    # Agreement.

    def is_dummy_subject(self, word: Word) -> bool:
        return False

    def reflexive_agreement(self, arcs: Arcs, word: Word, subject: Concord) -> dict[str, str]:
        return {}

    def verb_agreement(self, verb: Word, concord: Concord) -> dict[str, str]:
        if verb.feats.get("Tense") == "Past":
            return self.nominal_agreement(verb, concord, "")
        return (
            super().verb_agreement(verb, concord)
            if "Tense" in verb.feats or "Person" in verb.feats
            else {}
        )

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

    counts_from_outside: ClassVar[bool] = False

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
        if verbal.tense == "Pres" and verbal.mood == "Ind" and self.is_perfective(clause, verbal):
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
        if verbal[:2] == ("Pres", "Ind") and not verbal.form and self.is_perfective(clause, verbal):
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


class Russian(Slavic):
    genitive_of_negation = True
    counts_from_outside = True
    participle: ClassVar[dict[str, str]] = {
        "Tense": "Past",
        "Variant": "Short",
        "VerbForm": "Part",
        "Voice": "Pass",
    }

    def nominal_agreement(self, word: Word, concord: Concord, case: str) -> dict[str, str]:
        """The plural shows no gender, and only some accusatives show animacy."""
        is_plural = concord.number == "Plur"
        features = super().nominal_agreement(word, concord, case * ("Variant" not in word.feats))
        features |= {"Gender": ""} if is_plural and word.upos != "NUM" else {}
        shows = case == "Acc" and (is_plural or concord.gender == "Masc")
        if case and (concord.animacy or not shows):
            features["Animacy"] = concord.animacy * shows
        return features

    def _last(self, numeral: str) -> str:
        """The last word of a numeral decides, and so does its last digit, but for the teens."""
        digits = re.sub(r"[\s\u202f]", "", numeral)
        if digits.isdecimal():
            return "5" if digits[-2:-1] == "1" else digits[-1]
        return "2" if re.fullmatch(r"\d+[,.]\d+", digits) else numeral.lower().split()[-1]

    def is_one(self, numeral: str) -> bool:
        return super().is_one(self._last(numeral))

    def is_paucal(self, numeral: str) -> bool:
        return super().is_paucal(self._last(numeral))

    def governs(self, numeral: str, noun: Word) -> bool:
        """*Двух студентов* agree, as the other cases do."""
        is_animate = (noun.feats.get("Case"), noun.feats.get("Animacy")) == ("Acc", "Anim")
        return not self.is_one(numeral) and not (
            is_animate and numeral in self.tables.paucal_numerals
        )

    def counted_features(self, numeral: Word) -> dict[str, str]:
        text = lemma_of(numeral)
        is_number = numeral.upos == "NUM" and (
            not text.isalpha() or text not in self.tables.only_plural
        )
        number = "Sing" if self.is_paucal(text) else "Plur"
        return {"Case": "Gen"} | ({"Number": number} if is_number else {})

    def counted_case(self, numeral: Word, concord: Concord, case: str) -> str:
        """*Две новые книги*, but *два новых дома*."""
        is_direct = concord.gender == "Fem" and self.is_paucal(lemma_of(numeral))
        return "Nom,Acc,Gen" if is_direct else case

    def counted(self, arcs: Arcs, noun: Word, concord: Concord) -> Concord:
        return concord._replace(number="Plur") if arcs.below(noun, "nummod:gov") else concord

    def pronoun_form(self, arcs: Arcs, word: Word) -> str:
        """After a preposition, the third person begins with *н*."""
        form, pronoun = super().pronoun_form(arcs, word), self.pronouns.of(word)
        if self.pronouns.is_reflexive(word) or not pronoun:
            return ""
        links = [lemma_of(link) for link in arcs.below(word, "case")]
        is_plain = any(link in ("благодаря", "вопреки", "согласно", "навстречу") for link in links)
        return "н" + form if form[:1] in "еи" and form and links and not is_plain else form

    def is_particle(self, auxiliary: Word) -> bool:
        return has_role(auxiliary, "aux", "cop") and lemma_of(auxiliary) in ("бы", "б", "это")

    def unspoken_copula(self, arcs: Arcs, head: Word) -> Word | None:
        is_short = head.feats.get("Variant") == "Short"
        is_verb = head.upos in VERBAL and not is_short
        helpers = [w for w in arcs.below(head, "aux", "cop") if not self.is_particle(w)]
        is_impersonal = head.upos in ("ADV", "ADJ") and arcs.below(head, "xcomp", "iobj", "ccomp")
        if (
            is_verb
            or helpers
            or not (is_short or is_impersonal or arcs.below(head, "nsubj", "csubj"))
        ):
            return None
        relation = "aux:pass" if head.upos == "VERB" else "cop"
        return new_word(
            self.tables.copulas[0], "AUX", head, relation, "Mood=Ind|Tense=Pres|VerbForm=Fin"
        )

    def read(self, clause: Clause, finite: Word) -> Verbal:
        if lemma_of(finite) == "нет" or (
            spelling_of(finite) == "есть" and finite.relation == "cop"
        ):
            raise TreeError("a clause with есть or нет is not understood", "edit the tree by hand")
        is_late = clause.part("nsubj") in clause.rest and clause.verb in clause.heads
        clause.existential = lemma_of(clause.verb) in self.tables.copulas and is_late
        has_agent = any(part.top.relation == "obl:agent" for part in clause.parts("obl"))
        if has_agent and lemma_of(clause.verb).endswith("ся"):
            clause.verbal = clause.verbal._replace(passive=True)
        return super().read(clause, finite)

    def is_periphrastic_passive(self, clause: Clause, verbal: Verbal) -> bool:
        """An imperfective verb makes its passive with *-ся*."""
        has_own = self.aspect_of(clause.verb) == "Imp" or lemma_of(clause.verb).endswith("ся")
        return verbal.passive and (not has_own or ("passive", 0) in clause.verbs)

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        """*Должен* is an adjective."""
        is_adjective = verbal.modal == "должен"
        return super().literal(
            clause, verbal._replace(modal="быть должен") if is_adjective else verbal
        )

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        return {"VerbForm": "Conv"} if form == "Ger" else super().nonfinite(form, layer)

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        main, own = links[-1], self.nominal_agreement(clause.verb, clause.concord, "")
        if verbal.passive and not self.is_periphrastic_passive(clause, verbal):
            links[-1] = main._replace(
                lemma=main.lemma.removesuffix("ся") + "ся", feats=main.feats | {"Voice": "Mid"}
            )
        elif verbal.passive:
            links[-1] = main._replace(feats=main.feats | own)
        elif clause.stated and clause.stated.passive:
            links[-1] = Link(
                MAIN, main.lemma.removesuffix("ся"), main.feats | {"Voice": "Act"}, main.upos
            )
        links = [
            k._replace(feats={"Degree": "Pos", "Variant": "Short"} | own) if k.upos == "ADJ" else k
            for k in links
        ]
        if (
            verbal[:2] != ("Pres", "Ind")
            or verbal.form
            or links[0].lemma not in self.tables.copulas
        ):
            return links
        if clause.existential and len(links) == 1:
            return [Link(MAIN, "нет", {}, "VERB")] if verbal.negated else links
        return links[1:] if links[1:] or clause.part("predicate") else links

    def settle(self, clause: Clause) -> None:
        self._settle_conditional(clause)
        if clause.verb.lemma == "нет":
            Syntax.affirm(self, clause)
        elif clause.existential and clause.verb.feats.get("Tense") == "Pres":
            respell(clause.verb, "есть")
        predicate = clause.part("predicate")
        has_changed = clause.stated is None or clause.unspoken == bool(clause.verbs)
        if predicate and clause.verb.relation == "cop" and has_changed:
            self._settle_predicate(clause, predicate)

    def _settle_conditional(self, clause: Clause) -> None:
        particles = [part for part in clause.parts("aux") if self.is_conditional(part.top)]
        if clause.verbal.mood == "Cnd" and not particles:
            clause.middle.insert(0, Part.of(new_word("бы", "AUX", None, "aux", "Mood=Cnd")))

    def _settle_predicate(self, clause: Clause, predicate: Part) -> None:
        """Beside a copula a noun is in the instrumental. Without one, a dash stands for that."""
        top, subject = predicate.top, clause.part("nsubj")
        is_declined = top.upos in (*NOUNS, "ADJ") and not predicate.below("case") + predicate.below(
            "nummod"
        )
        is_declined &= "Variant" not in top.feats and top.feats.get("Case", "Nom") in ("Nom", "Ins")
        is_shown = subject is not None and lemma_of(subject.top) == "это"
        if clause.verbs:
            for part in [
                p
                for p in clause.before[-3:]
                if p.top.lemma in _DASHES or (lemma_of(p.top) == "это" and p is not subject)
            ]:
                clause.take(part)
            if predicate.words[0].lemma in _DASHES:
                del predicate.words[0]
            if subject and subject.words and subject.words[-1].lemma in _DASHES:
                del subject.words[-1]
        elif top.upos in NOUNS and is_declined and subject and subject.top.upos in NOUNS:
            is_plain = not (clause.verbal.negated or clause.verbal.question)
            if subject in clause.before and is_plain:
                clause.before.append(Part.of(new_word("—", "PUNCT", None, "punct")))
        if (
            is_declined
            and top.upos != "PROPN"
            and not is_shown
            and top.feats.get("Degree") != "Cmp"
        ):
            top.feats["Case"] = "Ins" if clause.verbs else "Nom"

    def order(self, clause: Clause) -> list[Word]:
        """The copula follows *должен* and its like, and the negation stays with them."""
        words, verbs = super().order(clause), list(clause.verbs.values())
        predicate = clause.part("predicate")
        modal = next(
            (
                w
                for w in (*verbs, *([predicate.top] if predicate else []))
                if lemma_of(w) in _MODAL_WORDS
            ),
            None,
        )
        if (
            modal
            and verbs
            and verbs[0].relation == "cop"
            and not verbs[0].form
            and words.index(verbs[0]) < words.index(modal)
        ):
            words.remove(verbs[0])
            words.insert(words.index(modal) + 1, verbs[0])
        return words

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        """An adverb precedes the verb, and what there is follows it."""
        super().arrange(clause, parts)
        clause.before, clause.middle = clause.before + clause.middle, []
        if clause.existential and (subject := clause.part("nsubj")) and not subject.asks:
            clause.rest.insert(0, clause.take(subject))

    def negate(self, clause: Clause) -> None:
        predicate = clause.part("predicate")
        if predicate and lemma_of(predicate.top) == "можно":
            predicate.top.lemma = "нельзя"
            return
        if clause.existential and (subject := clause.part("nsubj")):
            self.set_case(subject.top, "Gen")
            clause.concord = self.impersonal
        if predicate in clause.before and lemma_of(predicate.top) in _MODAL_WORDS:
            clause.before.insert(clause.before.index(predicate), self.new_negation())
        else:
            super().negate(clause)

    def affirm(self, clause: Clause) -> None:
        """The genitive of negation goes with it."""
        super().affirm(clause)
        for part in clause.parts("obj", "nsubj"):
            if part.top.feats.get("Case") == "Gen" and not part.below("nummod"):
                self.set_case(part.top, "Acc" if part.role == "obj" else "Nom")


_MODAL_WORDS = ("должен", "можно", "надо", "нельзя", "нужно", "нужный")


class Czech(Slavic):
    """The past is a participle, with an auxiliary among the clitics in second place."""

    person_auxiliary = True
    participle: ClassVar[dict[str, str]] = {"Variant": "Short", "VerbForm": "Part", "Voice": "Pass"}

    def verb_form(self, verb: Word) -> str:
        feats = verb.feats
        is_past = (feats.get("VerbForm"), feats.get("Tense")) == ("Part", "Past")
        return "Fin" if is_past and feats.get("Voice") != "Pass" else super().verb_form(verb)

    def nominal_agreement(self, word: Word, concord: Concord, case: str) -> dict[str, str]:
        features = super().nominal_agreement(word, concord, case * ("Variant" not in word.feats))
        if concord.gender:
            is_person = concord.person != "3" or (not concord.animacy and word.upos in VERBAL)
            animacy = concord.animacy or "Anim" * is_person
            features |= (
                {"Animacy": animacy * (concord.gender == "Masc")}
                if animacy or concord.gender != "Masc"
                else {}
            )
        return features

    def counted(self, arcs: Arcs, noun: Word, concord: Concord) -> Concord:
        return self.impersonal if arcs.below(noun, "nummod:gov", "det:numgov") else concord

    def pronoun_form(self, arcs: Arcs, word: Word) -> str:
        pronoun = self.pronouns.of(word)
        is_subject = self.pronoun_use(arcs, word) == "Nom"
        return pronoun.form("Nom") if pronoun and is_subject else ""

    def is_particle(self, auxiliary: Word) -> bool:
        feats = auxiliary.feats
        is_clitic = feats.get("Mood") == "Cnd" or feats.get("Tense") == "Pres"
        return auxiliary.relation == "aux" and is_clitic

    def read(self, clause: Clause, finite: Word) -> Verbal:
        return super().read(clause, finite)._replace(negated=finite.feats.get("Polarity") == "Neg")

    def is_clitic(self, part: Part) -> bool:
        is_short = len(part.words) == 1 and spelling_of(part.top) in self.tables.clitics
        return part.role == "aux" or (is_short and part.top.upos == "PRON")

    def refine(self, clause: Clause) -> None:
        if len(clause.verbs) == 1:
            end = leading(clause.rest, self.is_clitic)
            clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        feats = super().finite(clause, verbal)
        if feats.get("Tense") == "Past":
            return {"Tense": "Past", "VerbForm": "Part", "Voice": "Act"}
        if feats.get("Tense") == "Fut" and self.is_perfective(clause, verbal):
            feats["Tense"] = "Pres"
        return feats | ({} if verbal.mood == "Imp" else {"Voice": "Act"})

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        signs = ["Neg" if verbal.negated else "Pos", *["Pos"] * len(links)]
        voices = [{"Voice": ""} if link.feats["VerbForm"] == "Inf" else {} for link in links]
        return [
            k._replace(feats=k.feats | v | {"Polarity": s})
            for k, s, v in zip(links, signs, voices, strict=False)
        ]

    def set_polarity(self, verb: Word, new: str, old: str) -> None:
        """The writer's own form stays, with or without its *ne-*."""
        if new != old:
            form = verb.form.lower()
            regular = "ne" + form if new == "Neg" else form.removeprefix("ne")
            respell(verb, {"je": "není", "není": "je"}.get(form, regular if form else ""))
            verb.feats["Polarity"] = new

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        if verbal.passive and ("passive", 0) not in clause.verbs:
            raise TreeError("treesay cannot make a Czech passive", "leave it out")
        return super().auxiliaries(clause, verbal)

    def aspect_of(self, verb: Word) -> str:
        """Where neither the tree nor the model says, a prefix and an ending mostly do."""
        lemma = lemma_of(verb)
        is_prefixed = re.match("do|na|o|po|p[rř]|roz|s[^lt]|u|v[yz]|z", lemma)
        is_perfective = (
            is_prefixed
            and re.search("(it|nout|ít|ést|ct|zet)$", lemma)
            and not re.search("[aáí][zž]et$", lemma)
        )
        return super().aspect_of(verb) or ("Perf" if is_perfective else "Imp")

    def negate(self, clause: Clause) -> None:
        """The verb says it by itself."""

    def settle(self, clause: Clause) -> None:
        """The past of the first and second person has its own auxiliary, as the conditional has."""
        verbal, old = (
            clause.verbal,
            [part for part in clause.parts("aux") if self.is_particle(part.top)],
        )
        feats = (
            {"Mood": "Cnd"}
            if verbal.mood == "Cnd"
            else {"Mood": "Ind", "Polarity": "Pos", "Tense": "Pres", "Voice": "Act"}
        )
        is_needed = verbal.mood == "Cnd" or (
            verbal[:2] == ("Past", "Ind") and clause.concord.person != "3"
        )
        if not is_needed:
            for part in old:
                clause.take(part)
        elif not old and (not clause.stated or clause.stated.negated == verbal.negated):
            auxiliary = new_word(self.tables.copulas[0], "AUX", None, "aux", "VerbForm=Fin")
            update(auxiliary, feats | clause.concord.features("Number", "Person"))
            self._put_second(clause, Part.of(auxiliary))

    def _put_second(self, clause: Clause, clitic: Part) -> None:
        """Before the other clitics, or else after the first phrase."""
        if first := next((part for part in clause.before if self.is_clitic(part)), None):
            clause.before.insert(clause.before.index(first), clitic)
            return
        start = leading(
            clause.before,
            lambda p: p.role in OUTSIDE or (p.role == "advcl" and p.words[-1].lemma == ","),
        )
        if start < len(clause.before) and not any(map(self.is_clitic, clause.middle)):
            clause.before.insert(start + 1, clitic)
        else:
            clause.middle.insert(0, clitic)
