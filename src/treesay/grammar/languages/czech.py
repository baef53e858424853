"""Czech: negation on the verb, and auxiliaries among the clitics in second place."""

import re
from typing import ClassVar

from treesay.errors import TreeError
from treesay.grammar.arcs import (
    VERBAL,
    Arcs,
    Concord,
    Word,
    lemma_of,
    new_word,
    respell,
    spelling_of,
    update,
)
from treesay.grammar.clause import Clause, Link, Part, Verbal, leading
from treesay.grammar.slavic import Slavic
from treesay.grammar.syntax import OUTSIDE, Auxiliary

_PERFECTIVE = re.compile("(do|na|o|po|p[rř]|roz|s[^lt]|u|v[yz]|z).*(it|nout|ít|ést|ct|[^aáí]zet)")
_PAST = {"Tense": "Past", "VerbForm": "Part", "Voice": "Act"}


class Czech(Slavic):
    person_auxiliary = True
    participle: ClassVar[dict[str, str]] = {"Variant": "Short", "VerbForm": "Part", "Voice": "Pass"}

    def verb_form(self, verb: Word) -> str:
        feats = verb.feats
        is_past = (feats.get("VerbForm"), feats.get("Tense")) == ("Part", "Past")
        return "Fin" if is_past and feats.get("Voice") != "Pass" else super().verb_form(verb)

    def nominal_agreement(self, word: Word, concord: Concord, case: str) -> dict[str, str]:
        """Only the masculine shows animacy."""
        features = super().nominal_agreement(word, concord, case * ("Variant" not in word.feats))
        is_person = concord.person != "3" or word.upos in VERBAL
        animacy = concord.animacy or "Anim" * is_person
        if concord.gender == "Masc":
            return features | ({"Animacy": animacy} if animacy else {})
        return features | ({"Animacy": ""} if concord.gender else {})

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
        """The past is a participle, and a perfective's future has the form of a present."""
        feats = super().finite(clause, verbal)
        if verbal.mood == "Imp":
            return feats
        if feats["Tense"] == "Past":
            return _PAST
        tense = "Pres" if self.is_perfective(clause, verbal) else feats["Tense"]
        return feats | {"Tense": tense, "Voice": "Act"}

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        first = links[0].having({"Polarity": "Neg" if verbal.negated else "Pos"})
        return [first, *(link.having({"Polarity": "Pos"}) for link in links[1:])]

    def set_polarity(self, verb: Word, new: str, old: str) -> None:
        """The writer's own form stays, with or without its *ne-*."""
        if new != old:
            form = verb.form.lower()
            regular = "ne" + form if new == "Neg" else form.removeprefix("ne")
            respell(verb, {"je": "není", "není": "je"}.get(form, regular if form else ""))
            verb.feats["Polarity"] = new

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        if verbal.passive and not clause.auxiliary("passive"):
            raise TreeError("treesay cannot make a Czech passive", "leave it out")
        return super().auxiliaries(clause, verbal)

    def aspect_of(self, verb: Word) -> str:
        """Where neither the tree nor the model says, a prefix and an ending mostly do."""
        return super().aspect_of(verb) or (
            "Perf" if _PERFECTIVE.fullmatch(lemma_of(verb)) else "Imp"
        )

    def negate(self, clause: Clause) -> None:
        """The verb says it by itself."""

    def settle(self, clause: Clause) -> None:
        """The past of the first and second person has its own auxiliary, as the conditional has."""
        verbal, stated = clause.verbal, clause.stated
        old = [part for part in clause.parts("aux") if self.is_particle(part.top)]
        if verbal.mood != "Cnd" and not (
            verbal.is_indicative("Past") and clause.concord.person != "3"
        ):
            for part in old:
                clause.take(part)
        elif not old and (not stated or stated.negated == verbal.negated):
            past = "Mood=Ind|Polarity=Pos|Tense=Pres|Voice=Act"
            auxiliary = new_word(
                "být", "AUX", None, "aux", "Mood=Cnd" if verbal.mood == "Cnd" else past
            )
            update(auxiliary, {"VerbForm": "Fin"} | clause.concord.features("Number", "Person"))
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

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        return {"Voice": ""} | super().nonfinite(form, layer)
