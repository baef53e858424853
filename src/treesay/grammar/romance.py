"""The Romance languages: two pasts, pronouns that lean on a verb, and participles that agree."""

import re
from typing import ClassVar

from treesay.grammar.arcs import Arcs, Word, has_role, lemma_of, new_word, respell, spelling_of
from treesay.grammar.clause import Clause, Link, Part, Verbal, leading, trailing, words_of
from treesay.grammar.syntax import OUTSIDE, Auxiliary, Syntax

_OBJECTS = ("obj", "iobj", "expl", "obl", "compound", "advmod", "nmod", "dep")


class Romance(Syntax):
    genders = True
    synthetic_future = True
    drops_subjects = True
    negation_upos = "ADV"
    participle: ClassVar[dict[str, str]] = {
        "Gender": "Masc",
        "Number": "Sing",
        "Tense": "Past",
        "VerbForm": "Part",
    }
    # A pronoun follows an infinitive or a gerund.
    enclitic_infinitives: ClassVar[bool] = True
    # The conditional has a tense in the treebanks.
    conditional: ClassVar[dict[str, str]] = {"Tense": "Pres"}

    # Agreement.

    def is_dummy_subject(self, word: Word) -> bool:
        return False

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        """After *be* the subject. After *have* nothing, or an object that stands before it."""
        tables = self.tables
        if auxiliary is None:
            return subject if has_role(head, "xcomp") or arcs.below(head, "nsubj:pass") else None
        if lemma_of(auxiliary) in (*tables.copulas, *tables.passive):
            if not any(self.is_own_pronoun(arcs, w, subject) for w in arcs.below(head, *_OBJECTS)):
                return subject
            return self.reflexive_controller(arcs, participle, subject)
        return self.early_object(arcs, participle)

    def is_own_pronoun(self, arcs: Arcs, word: Word, subject: Word) -> bool:
        pronoun, other = self.pronouns.of(word), self.pronouns.of(subject)
        is_same = pronoun and other and pronoun.concord[1:3] == other.concord[1:3]
        is_same = is_same and pronoun and pronoun.concord.person != "3"
        return not arcs.below(word, "case") and bool(is_same or self.pronouns.is_reflexive(word))

    def reflexive_controller(self, arcs: Arcs, participle: Word, subject: Word) -> Word | None:
        return subject

    def early_object(self, arcs: Arcs, participle: Word) -> Word | None:
        return None

    def pronoun_use(self, arcs: Arcs, word: Word) -> str:
        first = word.head if has_role(word, "conj") and word.head else word
        is_governed = arcs.below(word, "case") or arcs.below(first, "case")
        if is_governed or word.feats.get("Emph") == "Yes" or word.feats.get("PrepCase") == "Pre":
            return "" if self.pronouns.is_reflexive(word) else "stressed"
        use = super().pronoun_use(arcs, word)
        is_listed = first is not word or arcs.below(word, "conj")
        if is_listed and use != "reflexive":
            return "Nom" if self.drops_subjects and use == "Nom" else "stressed"
        return use

    def plural_indefinite(self, noun: Word, links: list[str]) -> str:
        return self.tables.indefinite[0]

    def pronoun_features(self, case: str) -> dict[str, str]:
        return {}

    # Reading.

    def layer_of(self, arcs: Arcs, text: str, auxiliary: Word, verb: Word, form: str) -> str:
        """Where a treebank does not say which *be* is the passive's, the verb does."""
        layer = super().layer_of(arcs, text, auxiliary, verb, form)
        if layer != "perfect" or text not in self.tables.passive or auxiliary.relation != "aux":
            return layer
        head = auxiliary.head or verb
        pronouns = (w for w in arcs.below(head, *_OBJECTS) if w.upos == "PRON")
        has_clitic = any(
            self.pronouns.of(w) and not arcs.below(w, "case") and w.relation != "iobj"
            for w in pronouns
        )
        is_perfect = self.is_unaccusative(lemma_of(verb)) or lemma_of(verb) in (
            *self.tables.passive,
            *self.tables.modals,
        )
        return "perfect" if is_perfect or has_clitic else "passive"

    def read(self, clause: Clause, finite: Word) -> Verbal:
        verbal = super().read(clause, finite)
        if verbal.mood in ("Cnd", "Imp"):
            return verbal._replace(tense="Pres")
        if verbal.tense == "Past":
            is_imperfect = finite.feats.get("Aspect") == "Imp" or verbal.mood == "Sub"
            return verbal._replace(tense="Imp" if is_imperfect else "Pret")
        return verbal

    def is_clitic(self, part: Part) -> bool:
        top = part.top
        if len(part.words) != 1 or top.upos not in ("PRON", "PART", "ADV"):
            return False
        is_object = part.role in _OBJECTS and top.relation != "expl:subj"
        if not top.form:
            is_personal = self.pronouns.of(top) and not (
                part.role == "expl" and self.is_dummy_subject(top)
            )
            return is_object and bool(is_personal or lemma_of(top) in self.tables.clitics)
        spelt = spelling_of(top).strip("-")
        is_listed = spelt in self.tables.clitics or (spelt.endswith("'") and top.upos == "PRON")
        return is_listed and (is_object or self.pronouns.is_reflexive(top))

    def refine(self, clause: Clause) -> None:
        start = trailing(clause.before, self.is_clitic)
        clause.before, clause.clitics = clause.before[:start], clause.before[start:]
        after = clause.middle if len(clause.verbs) > 1 else clause.rest
        if not clause.clitics:
            clause.clitics = self._take_enclitics(after)
            clause.enclitic = bool(clause.clitics)
        if host := self._low_host(clause):
            clause.low_clitics = self._take_low(clause, host)
        if len(clause.verbs) == 1:
            end = leading(clause.rest, self._follows_finite)
            clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]

    def _take_enclitics(self, parts: list[Part]) -> list[Part]:
        """A hyphen that a treebank makes a word of is the wording's to write."""
        found = []
        while parts and (
            self.is_clitic(parts[0])
            or (parts[1:] and parts[0].top.lemma == "-" and self.is_clitic(parts[1]))
        ):
            found.append(parts.pop(0))
        return found

    def _take_low(self, clause: Clause, host: tuple[str, int]) -> list[Part]:
        keys = list(clause.verbs)
        if self.enclitic_infinitives:
            later = keys[keys.index(host) + 1 :]
            return self._take_enclitics(clause.ahead.get(later[0], []) if later else clause.rest)
        before = clause.middle if keys.index(host) == 1 else clause.ahead.get(host, [])
        start = trailing(before, self.is_clitic)
        found = before[start:]
        del before[start:]
        return found

    def _low_host(self, clause: Clause) -> tuple[str, int] | None:
        """The infinitive or gerund that can have the pronouns instead of the first verb."""
        later = list(clause.verbs.items())[1:]
        hosts = [k for k, verb in later if not k[1] and self.verb_form(verb) in ("Inf", "Ger", "")]
        modal = [
            n for n, key in enumerate(clause.verbs) if key[0] in ("modal", "progressive", "future")
        ]
        return next(
            (key for key in hosts if modal and list(clause.verbs).index(key) > modal[-1]), None
        )

    def _follows_finite(self, part: Part) -> bool:
        """Whether a part stands between an auxiliary and its participle."""
        return self.is_early(part)

    # Making the verbs.

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        if verbal.form or verbal.mood not in ("Ind", "Sub"):
            return super().literal(clause, verbal)
        if verbal.mood == "Sub":
            if verbal.tense in ("Past", "Pret") and self.compound_past:
                return verbal._replace(tense="Pres", perfect=True)
            return verbal._replace(
                tense={"Past": "Imp", "Pret": "Imp"}.get(
                    verbal.tense, self.subjunctive_tense(verbal.tense)
                )
            )
        if verbal.tense != "Past":
            return verbal
        is_stative = clause.existential or lemma_of(clause.verb) in self.tables.copulas
        if is_stative or verbal.perfect or verbal.progressive or verbal.modal:
            return verbal._replace(tense="Imp")
        return (
            verbal._replace(tense="Pres", perfect=True)
            if self.compound_past
            else verbal._replace(tense="Pret")
        )

    def subjunctive_tense(self, tense: str) -> str:
        return tense.replace("Fut", "Pres")

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        return self.tables.perfect[0]

    def has_reflexive(self, clause: Clause, parts: list[Part]) -> bool:
        concord = clause.concord
        return any(self.reflexive_agreement(Arcs(p.words), p.top, concord) for p in parts)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        if verbal.mood == "Imp":
            return self.imperative(clause, verbal)
        if verbal.mood == "Cnd":
            return {"Mood": "Cnd", "VerbForm": "Fin"} | self.conditional
        return super().finite(clause, verbal._replace(tense=verbal.tense.replace("Pret", "Past")))

    def imperative(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        """The subjunctive stands in where a command is negative, or not to *tú* or *vosotros*."""
        if verbal.negated or clause.concord.person != "2":
            return {"Mood": "Sub", "Tense": "Pres", "VerbForm": "Fin"}
        return {"Mood": "Imp", "VerbForm": "Fin"} | clause.concord.features("Number", "Person")

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        """A participle after *be* starts from the subject, which may be unspoken."""
        own = clause.concord.features("Gender", "Number")
        agrees = [
            False,
            *(link.lemma in self.tables.passive and link.layer == "passive" for link in links),
        ]
        return [
            k._replace(feats=k.feats | own) if a else k for k, a in zip(links, agrees, strict=False)
        ]

    # The order.

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        clitics = [part for part in parts if self.is_clitic(part) and not (part.asks or part.first)]
        clause.clitics = clitics
        super().arrange(clause, [part for part in parts if part not in clitics])

    def settle(self, clause: Clause) -> None:
        if not self._low_host(clause):
            clause.clitics, clause.low_clitics = clause.clitics + clause.low_clitics, []
        if clause.verbal != clause.stated:
            clause.enclitic = self.is_enclitic(clause)
        if (
            not all(part.top.form for part in clause.clitics + clause.low_clitics)
            or not clause.stated
        ):
            for own in (clause.clitics, clause.low_clitics):
                own.sort(key=lambda part: self.clitic_rank(clause, part))

    def is_enclitic(self, clause: Clause) -> bool:
        verbal = clause.verbal
        is_command = verbal.mood == "Imp" and not verbal.negated
        return is_command or (bool(verbal.form) and self.enclitic_infinitives)

    def clitic_rank(self, clause: Clause, part: Part) -> int:
        top, order = part.top, self.tables.clitics
        form = spelling_of(top) if top.form else self.pronoun_form(Arcs(part.words), top)
        return (*order, form := form or lemma_of(top)).index(form)

    def order(self, clause: Clause) -> list[Word]:
        words = super().order(clause)
        if clause.marker:
            start = trailing(clause.before, lambda part: part.role == "negation")
            words.insert(len(words_of(clause.before[:start])), clause.marker)
        return words

    def with_clitics(self, clause: Clause, verb: Word) -> list[Word]:
        if verb is next(iter(clause.verbs.values())):
            clitics, follow = words_of(clause.clitics), clause.enclitic
        else:
            host = self._low_host(clause)
            clitics = words_of(clause.low_clitics) * (
                host is not None and clause.verbs[host] is verb
            )
            follow = self.enclitic_infinitives
        return [verb, *clitics] if follow else [*clitics, verb]

    def ask(self, clause: Clause) -> None:
        """After a question word, the subject follows the verbs."""
        subject = clause.part("nsubj")
        if subject in clause.before and any(p.asks for p in clause.before if p is not subject):
            assert subject
            place = leading(clause.rest, lambda part: part.role == "predicate")
            clause.rest.insert(place, clause.take(subject))

    def negate(self, clause: Clause) -> None:
        """A negative word before the verb needs no other."""
        early = set(words_of(clause.before))
        if early.isdisjoint(self.negative_words(clause)):
            clause.before.append(self.new_negation())


class _TwoAuxiliaries(Romance):
    """The past is the perfect, which reflexive verbs and those of motion make with *be*."""

    compound_past = True

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        clitics = clause.clitics + clause.low_clitics * (not governed)
        is_high = not governed or self.enclitic_infinitives
        if is_high and self.has_reflexive(clause, clitics):
            return self.tables.perfect[-1]
        return Syntax.perfect_auxiliary(self, clause, governed)

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        links, own = (
            super().adjust(clause, verbal, links),
            clause.concord.features("Gender", "Number"),
        )
        is_dative = clause.part("obj") and not self.enclitic_infinitives
        is_dative = is_dative or lemma_of(clause.verb) in self.tables.dative_reflexives
        agrees = [False, *(k.layer == "perfect" and k.lemma in self.tables.copulas for k in links)]
        return [
            k._replace(feats=k.feats | own) if a and not is_dative else k
            for k, a in zip(links, agrees, strict=False)
        ]


class French(_TwoAuxiliaries):
    drops_subjects = False
    dummy_decides = True
    enclitic_infinitives = False
    tense_relation = "aux:tense"

    def is_dummy_subject(self, word: Word) -> bool:
        spelt = spelling_of(word).removeprefix("-").removeprefix("t-")
        return word.relation == "expl:subj" or (
            word.relation == "expl" and spelt in ("il", "ce", "c'")
        )

    def plural_indefinite(self, noun: Word, links: list[str]) -> str:
        return "" if links[-1:] == ["de"] else super().plural_indefinite(noun, links)

    def reflexive_controller(self, arcs: Arcs, participle: Word, subject: Word) -> Word | None:
        """*Elles se sont lavées*, but *se sont lavé les mains* and *se sont parlé*."""
        objects = [
            w for w in arcs.below(participle, "obj") if not self.is_own_pronoun(arcs, w, subject)
        ]
        is_dative = any(
            self.is_own_pronoun(arcs, w, subject) for w in arcs.below(participle, "iobj")
        )
        if objects or is_dative or lemma_of(participle) in self.tables.dative_reflexives:
            return self.early_object(arcs, participle, subject)
        return subject

    def early_object(
        self, arcs: Arcs, participle: Word, subject: Word | None = None
    ) -> Word | None:
        for word in arcs.below(participle, "obj"):
            is_own = subject is not None and self.is_own_pronoun(arcs, word, subject)
            is_relative = "Rel" in word.feats.get("PronType", "Rel" * (lemma_of(word) == "que"))
            is_clitic = self.pronouns.of(word) and not arcs.below(word, "conj")
            is_asked = any(lemma_of(other) == "quel" for other in arcs.below(word, "det"))
            if (is_relative or is_clitic or is_asked) and not is_own:
                return word
        return None

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        if lemma_of(participle) == "être" or participle.relation == "aux:caus":
            return None
        return super().participle_controller(arcs, auxiliary, participle, head, subject)

    def pronoun_use(self, arcs: Arcs, word: Word) -> str:
        if arcs.below(word, "cop") and not self.pronouns.is_reflexive(word):
            return "stressed"
        return super().pronoun_use(arcs, word) or "Nom" * self.is_dummy_subject(word)

    def _follows_finite(self, part: Part) -> bool:
        is_subject = part.is_subject or (part.role == "expl" and self.is_dummy_subject(part.top))
        is_inverted = is_subject and part.top.upos == "PRON" and len(part.words) == 1
        is_hyphen = part.top.lemma in ("-", "-t")
        return is_inverted or is_hyphen or part.role == "negation" or self.is_early(part)

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        return self.tables.perfect[0] if governed else super().perfect_auxiliary(clause, governed)

    def imperative(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        feats = {"Mood": "Imp", "Tense": "Pres", "VerbForm": "Fin"}
        return feats | clause.concord.features("Number", "Person")

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        if form == "Ger":
            return {"Tense": "Pres", "VerbForm": "Part"}
        return super().nonfinite(form, layer) | (
            {"Voice": "Pass"} if (form, layer) == ("Part", "passive") else {}
        )

    def settle(self, clause: Clause) -> None:
        """A pronoun stays with its own verb: *peut le voir*."""
        if self._low_host(clause):
            clause.clitics, clause.low_clitics = [], clause.clitics + clause.low_clitics
        was_enclitic = clause.enclitic
        super().settle(clause)
        for part in clause.clitics if clause.enclitic != was_enclitic else ():
            if pronoun := self.pronouns.of(part.top):  # "Donne-le-moi", but "ne me le donne pas".
                is_stressed = clause.enclitic and clause.concord and pronoun.concord.person != "3"
                part.top.feats |= (
                    {"Emph": "Yes"} if is_stressed and part is clause.clitics[-1] else {}
                )
                part.top.feats = {
                    n: v for n, v in part.top.feats.items() if clause.enclitic or n != "Emph"
                }
                part.top.form = ""

    def clitic_rank(self, clause: Clause, part: Part) -> int:
        rank = super().clitic_rank(clause, part)
        return rank - 100 * (clause.enclitic and part.role == "obj")

    def negative_words(self, clause: Clause) -> list[Word]:
        """*Plus* is one only beside *ne*."""
        words = super().negative_words(clause)
        signs = {lemma_of(part.top) for part in clause.parts("negation")}
        more = [p.top for p in clause.parts("advmod") if [*map(lemma_of, p.words)] == ["plus"]]
        is_built = clause.stated is None and clause.verbal.negated
        return words + more * (
            is_built or (signs == {"ne"} and bool(clause.stated and clause.stated.negated))
        )

    def negate(self, clause: Clause) -> None:
        if not any(lemma_of(part.top) == "ne" for part in clause.parts("negation")):
            clause.before.append(self.new_negation())
        if not self.negative_words(clause):
            subject = self.subject_part(clause)
            start = next(
                (
                    n + 1
                    for n, p in enumerate(clause.middle)
                    if p is subject or p.top.form[:1] == "-"
                ),
                0,
            )
            place = start + leading(
                clause.middle[start:], lambda p: lemma_of(p.top) in self.tables.before_negation
            )
            (
                clause.before.append
                if clause.verbal.form == "Inf"
                else lambda p: clause.middle.insert(place, p)
            )(self.new_negation(1))
        for part in clause.parts(
            "obj", *["nsubj"] * (self.subject_part(clause) is not clause.part("nsubj"))
        ):
            self._negate_article(part)

    def _negate_article(self, part: Part) -> None:
        """*Pas de pain*, for *un*, *du* and *des* however a treebank splits them."""
        start = [
            word for word in part.words[:2] if word.head is part.top or has_role(word, "fixed")
        ]
        spelt = [spelling_of(word) if word.form else lemma_of(word) for word in start]
        size = (
            2 if spelt[:1] == ["de"] and spelt[1:] and spelt[1] in ("le", "la", "les", "l'") else 1
        )
        is_article = size == 2 or (
            bool(start)
            and has_role(start[0], "det")
            and spelt[0] in ("un", "une", "des", "du", "de la")
        )
        is_counted = any(lemma_of(word) == "seul" for word in part.below("amod"))
        if is_article and part.top.upos == "NOUN" and not is_counted:
            part.words[:size] = [
                new_word("de", "DET", part.top, "det", "Definite=Ind|PronType=Art")
            ]

    def affirm(self, clause: Clause) -> None:
        super().affirm(clause)
        for part in clause.parts("obj"):
            if (
                part.words
                and spelling_of(first := part.words[0]) in ("de", "d'")
                and first.head is part.top
            ):
                is_mass = lemma_of(part.top) in self.tables.mass_nouns
                if is_mass and part.top.feats.get("Number") != "Plur":
                    first.lemma, first.upos, first.relation, first.feats = "de", "ADP", "case", {}
                    part.words.insert(
                        1, new_word("le", "DET", part.top, "det", "Definite=Def|PronType=Art")
                    )
                else:
                    part.words[0] = new_word(
                        "un", "DET", part.top, "det", "Definite=Ind|PronType=Art"
                    )

    def ask(self, clause: Clause) -> None:
        """*Est-ce que* follows a question word, or a phrase that a comma sets off."""
        subject = self.subject_part(clause)
        is_asked = any(p.top.form[:1] == "-" or p is subject for p in clause.middle) or clause.part(
            "mark"
        )
        if is_asked or (subject and self.has_question_word(subject)):
            return
        ends = [
            n + 1
            for n, p in enumerate(clause.before)
            if p.asks or (p.words and p.words[-1].lemma == ",")
        ]
        limit = clause.before.index(subject) if subject in clause.before else len(clause.before)
        place = max(
            [leading(clause.before, lambda p: p.role in OUTSIDE), *(n for n in ends if n <= limit)]
        )
        first = new_word("est-ce", "SCONJ", None, "mark", "ExtPos=SCONJ")
        clause.before.insert(place, Part(first, [first, new_word("que", "SCONJ", first, "fixed")]))

    def declare(self, clause: Clause) -> None:
        for part in [p for p in clause.parts("mark") if spelling_of(p.words[0]).startswith("est")]:
            clause.take(part)
        for part in [p for p in clause.middle if p.top.lemma in ("-", "-t")]:
            clause.take(part)
        for part in [
            p for p in clause.middle if p.top.upos == "PRON" and p.role in ("nsubj", "expl")
        ]:
            clause.take(part).top.form = part.top.form.removeprefix("-").removeprefix("t-")
            if not any(other.is_subject for other in clause.before):
                clause.before.insert(trailing(clause.before, lambda p: p.role == "negation"), part)


class Italian(_TwoAuxiliaries):
    def plural_indefinite(self, noun: Word, links: list[str]) -> str:
        return "alcuno" * has_role(noun, "nsubj")

    def unreflexive(self, stem: str) -> str:
        """*Lavarsi* is of *lavare*, and *porsi* of *porre*."""
        return stem + (
            "re" if re.search("(po|du|^(a[st]?|con|de|dis|es|pro|ri|sot)?tra)r$", stem) else "e"
        )

    def early_object(self, arcs: Arcs, participle: Word) -> Word | None:
        """Only *lo*, *la*, *li* and *le* ask for it."""
        for word in arcs.below(participle, "obj"):
            pronoun = self.pronouns.of(word)
            if (
                pronoun
                and pronoun.concord.person == "3"
                and self.is_clitic(Part(word, arcs.phrase(word)))
            ):
                return word
        return None

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        """A modal takes the auxiliary of its verb, unless a pronoun stays with that."""
        is_modal = bool(governed) and governed[0].layer == "modal"
        if (
            is_modal
            and not governed[1:]
            and not clause.low_clitics
            and lemma_of(clause.verb) != "essere"
        ):
            governed = []
        return super().perfect_auxiliary(clause, governed)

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
        passive = clause.verbs.get(("passive", 0))
        if passive and self.verb_form(passive) == "Part":
            passive.lemma = self.tables.passive[0]


class Spanish(Romance):
    opening_question_mark = "¿"
    personal_marker = "a"
    conditional: ClassVar[dict[str, str]] = {}

    def _follows_finite(self, part: Part) -> bool:
        return False

    def settle(self, clause: Clause) -> None:
        super().settle(clause)
        verb = clause.verb
        is_present = (verb.feats.get("Mood"), verb.feats.get("Tense")) == ("Ind", "Pres")
        is_there = lemma_of(verb) == "haber" and verb.relation != "aux"
        if is_there and is_present and not clause.part("xcomp", "nsubj"):
            respell(verb, "hay")

    def ask(self, clause: Clause) -> None:
        """A short subject follows the verbs."""
        super().ask(clause)
        subject = clause.part("nsubj")
        if subject and subject in clause.before and len(subject.words) <= 2 and not subject.asks:
            later = clause.before[clause.before.index(subject) + 1 :]
            is_first = subject is clause.before[0] and all(p.role == "negation" for p in later)
            if is_first and not self.negative_words(clause):
                clause.rest.insert(0, clause.take(subject))

    def declare(self, clause: Clause) -> None:
        subject = clause.part("nsubj")
        if (
            subject
            and subject in clause.rest[:1]
            and all(p.role in (*OUTSIDE, "negation") for p in clause.before)
        ):
            place = trailing(clause.before, lambda part: part.role == "negation")
            clause.before.insert(place, clause.take(subject))


class Portuguese(Romance):
    conditional: ClassVar[dict[str, str]] = {}
    participle: ClassVar[dict[str, str]] = {"Gender": "Masc", "Number": "Sing", "VerbForm": "Part"}

    def read(self, clause: Clause, finite: Word) -> Verbal:
        """Some treebanks give *falaram* no tense, since it is of two."""
        verbal = super().read(clause, finite)
        is_open = "Tense" not in finite.feats and spelling_of(finite).endswith("ram")
        return verbal._replace(tense="Pret") if is_open else verbal

    def subjunctive_tense(self, tense: str) -> str:
        return tense

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        voice = {"Voice": "Pass"} if (form, layer) == ("Part", "passive") else {}
        return super().nonfinite(form, layer) | voice

    def _opens(self, clause: Clause) -> bool:
        return all(part.role == "punct" or not part.words for part in clause.before)

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        """A future can have no pronoun after it, and a sentence none at its start."""
        found = super().auxiliaries(clause, verbal)
        return [Auxiliary("future", self.tables.future[0], "Inf")] * self._goes(
            clause, verbal
        ) + found

    def _goes(self, clause: Clause, verbal: Verbal) -> bool:
        return verbal[:2] == ("Fut", "Ind") and bool(clause.clitics) and self._opens(clause)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        return super().finite(
            clause, verbal._replace(tense="Pres") if self._goes(clause, verbal) else verbal
        )

    def is_enclitic(self, clause: Clause) -> bool:
        verbal = clause.verbal
        is_drawn = verbal.negated or any(part.asks or part.role == "mark" for part in clause.before)
        is_future = (
            next(iter(clause.verbs.values())).feats.get("Tense") == "Fut" or verbal.mood == "Cnd"
        )
        is_usual = clause.enclitic or self._opens(clause) or super().is_enclitic(clause)
        return is_usual and not is_future and not (is_drawn and not verbal.form)

    def settle(self, clause: Clause) -> None:
        was_enclitic, moved = clause.enclitic, list(clause.low_clitics)
        super().settle(clause)
        if clause.enclitic != was_enclitic or moved != clause.low_clitics:
            clause.clitics = [part for part in clause.clitics if part.role != "punct"]
            for part in clause.clitics:  # The "lo" of "vendê-lo" is "o" again.
                part.top.form = "" if self.pronouns.of(part.top) else part.top.form.strip("-")
