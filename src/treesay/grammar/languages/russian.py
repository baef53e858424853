"""Russian: no copula in the present, animate accusatives, and counting by the last digit."""

import re
from typing import ClassVar

from treesay.errors import TreeError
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
)
from treesay.grammar.clause import MAIN, Clause, Link, Part, Verbal
from treesay.grammar.slavic import Slavic
from treesay.grammar.syntax import Syntax

_DASHES = ("-", "--", "–", "—")
# Predicates that the copula follows.
_MODAL_WORDS = ("должен", "можно", "надо", "нельзя", "нужно", "нужный")
# After these a pronoun gets no н.
_ADVERBIAL = ("благодаря", "вопреки", "навстречу", "согласно")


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
        agrees = is_animate and numeral in self.tables.paucal_numerals
        return not (agrees or self.is_one(numeral))

    def counted_features(self, numeral: Word) -> dict[str, str]:
        text = lemma_of(numeral)
        if numeral.upos != "NUM" or text in self.tables.only_plural:  # "Много" takes either number.
            return {"Case": "Gen"}
        return {"Case": "Gen", "Number": "Sing" if self.is_paucal(text) else "Plur"}

    def counted_case(self, numeral: Word, concord: Concord, case: str) -> str:
        """*Две новые книги*, but *два новых дома*."""
        is_direct = concord.gender == "Fem" and self.is_paucal(lemma_of(numeral))
        return "Nom,Acc,Gen" if is_direct else case

    def counted(self, arcs: Arcs, noun: Word, concord: Concord) -> Concord:
        """*Пять книг лежали*, but *было пять книг* and *много книг лежало*."""
        if not (numeral := arcs.first(noun, "nummod:gov", "det:numgov")):
            return concord
        is_there = noun.head is not None and lemma_of(noun.head) in self.tables.copulas
        is_vague = lemma_of(numeral) in self.tables.only_plural
        return self.impersonal if is_there or is_vague else concord._replace(number="Plur")

    def pronoun_form(self, arcs: Arcs, word: Word) -> str:
        """After a preposition, the third person begins with *н*."""
        form = "" if self.pronouns.is_reflexive(word) else super().pronoun_form(arcs, word)
        is_governed = any(lemma_of(link) not in _ADVERBIAL for link in arcs.below(word, "case"))
        return "н" + form if is_governed and form.startswith(("е", "и")) else form

    def is_particle(self, auxiliary: Word) -> bool:
        return has_role(auxiliary, "aux", "cop") and lemma_of(auxiliary) in ("бы", "б", "это")

    def unspoken_copula(self, arcs: Arcs, head: Word) -> Word | None:
        is_short = head.feats.get("Variant") == "Short"
        has_verb = head.upos in VERBAL and not is_short
        has_verb |= not all(map(self.is_particle, arcs.below(head, "aux", "cop")))
        is_impersonal = head.upos in ("ADV", "ADJ") and arcs.below(head, "xcomp", "iobj", "ccomp")
        if has_verb or not (is_short or is_impersonal or arcs.below(head, "nsubj", "csubj")):
            return None
        relation = "aux:pass" if head.upos == "VERB" else "cop"
        return new_word("быть", "AUX", head, relation, "Mood=Ind|Tense=Pres|VerbForm=Fin")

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
        own = self.nominal_agreement(clause.verb, clause.concord, "")
        short = {"Degree": "Pos", "Variant": "Short"} | own
        links = [link.having(short) if link.upos == "ADJ" else link for link in links]
        if verbal.form == "Ger" and self.is_perfective(clause, verbal):
            links[0] = links[0].having({"Aspect": "Perf", "Tense": "Past"})
        links[-1] = self._voiced(clause, verbal, links[-1], own)
        if not verbal.is_indicative("Pres") or links[0].lemma != "быть":
            return links
        if links[1:] or clause.part("predicate"):
            return links[1:]
        return [Link(MAIN, "нет", {}, "VERB")] if clause.existential and verbal.negated else links

    def _voiced(self, clause: Clause, verbal: Verbal, main: Link, own: dict[str, str]) -> Link:
        active = main._replace(lemma=main.lemma.removesuffix("ся"))
        if self.is_periphrastic_passive(clause, verbal):
            return main.having(own)
        if verbal.passive:
            return active._replace(lemma=active.lemma + "ся").having({"Voice": "Mid"})
        return active.having({"Voice": "Act"}) if clause.stated and clause.stated.passive else main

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
        is_bare = not (
            predicate.below("case") or predicate.below("nummod") or "Variant" in top.feats
        )
        is_declined = is_bare and top.feats.get("Case", "Nom") in ("Nom", "Ins")
        is_plain = not (clause.verbal.negated or clause.verbal.question)
        if clause.verbs:
            _drop_dash(clause, predicate, subject)
        elif subject and subject in clause.before and is_plain and is_declined:
            are_nouns = top.upos in NOUNS and subject.top.upos in NOUNS
            clause.before += [Part.of(new_word("—", "PUNCT", None, "punct"))] * are_nouns
        is_shown = subject is not None and lemma_of(subject.top) == "это"
        is_common = top.upos in ("NOUN", "ADJ") and top.feats.get("Degree") != "Cmp"
        if is_declined and is_common and not is_shown:
            top.feats["Case"] = "Ins" if clause.verbs else "Nom"

    def order(self, clause: Clause) -> list[Word]:
        """A new copula follows *должен* and its like, and the negation stays with them."""
        words, copula = super().order(clause), clause.first_verb
        tops = [*clause.verbs.values(), *(part.top for part in clause.parts("predicate"))]
        modal = next((word for word in tops if lemma_of(word) in _MODAL_WORDS), None)
        if (
            modal
            and copula.relation == "cop"
            and not copula.form
            and copula in words[: words.index(modal)]
        ):
            words.remove(copula)
            words.insert(words.index(modal) + 1, copula)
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
        if predicate and predicate in clause.before and lemma_of(predicate.top) in _MODAL_WORDS:
            clause.before.insert(clause.before.index(predicate), self.new_negation())
        else:
            super().negate(clause)

    def affirm(self, clause: Clause) -> None:
        """The genitive of negation goes with it."""
        super().affirm(clause)
        for part in clause.parts("obj", "nsubj"):
            if part.top.feats.get("Case") == "Gen" and not part.below("nummod"):
                self.set_case(part.top, "Acc" if part.role == "obj" else "Nom")


def _drop_dash(clause: Clause, predicate: Part, subject: Part | None) -> None:
    """The dash, and any *это* after it, stood for the copula, wherever a treebank hangs them."""
    for part in clause.before[-3:]:
        if part.top.lemma in _DASHES or (lemma_of(part.top) == "это" and part is not subject):
            clause.take(part)
    if predicate.words[0].lemma in _DASHES:
        del predicate.words[0]
    if subject and subject.words and subject.words[-1].lemma in _DASHES:
        del subject.words[-1]
