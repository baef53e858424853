"""The Romance languages: two pasts, pronouns that lean on a verb, and participles that agree."""

from itertools import pairwise
from typing import ClassVar

from treesay.grammar.arcs import Arcs, Word, has_role, lemma_of, spelling_of
from treesay.grammar.clause import Clause, Link, Part, Verbal, leading, trailing, words_of
from treesay.grammar.syntax import Auxiliary, Syntax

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
    future_subjunctive: ClassVar[bool] = False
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
        # Some treebanks tell "se" from "lo" and "le" only by its lack of a number.
        is_bare = word.feats.get("Person") == "3" and word.feats.keys().isdisjoint(
            ("Number", "Gender")
        )
        if (
            is_bare
            and not word.form
            and has_role(word, "obj", "iobj", "expl:pv", "expl:pass", "expl:impers", "compound")
        ):
            return "reflexive"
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
        layer, tables = super().layer_of(arcs, text, auxiliary, verb, form), self.tables
        if layer != "perfect" or text not in tables.passive or auxiliary.relation != "aux":
            return layer
        objects = [w for w in arcs.below(auxiliary.head or verb, *_OBJECTS) if w.relation != "iobj"]
        has_clitic = any(self.pronouns.of(w) and not arcs.below(w, "case") for w in objects)
        takes_be = lemma_of(verb) in (*tables.unaccusatives, *tables.passive, *tables.modals)
        return "perfect" if takes_be or has_clitic else "passive"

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
        is_object = part.role in _OBJECTS and not self.is_dummy_subject(top)
        if not top.form:
            return is_object and bool(self.pronouns.of(top) or lemma_of(top) in self.tables.clitics)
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
        if host := self.low_host(clause):
            clause.low_clitics = self._take_low(clause, host)
        if len(clause.verbs) == 1:
            end = leading(clause.rest, self.follows_finite)
            clause.middle, clause.rest = clause.rest[:end], clause.rest[end:]

    def _take_enclitics(self, parts: list[Part]) -> list[Part]:
        """With any hyphens that a treebank makes words of."""
        count = leading(parts, lambda part: self.is_clitic(part) or part.top.lemma == "-")
        count = trailing(parts[:count], lambda part: part.top.lemma == "-")
        return [parts.pop(0) for _ in range(count)]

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

    def low_host(self, clause: Clause) -> tuple[str, int] | None:
        """The infinitive or gerund that can have the pronouns instead of the first verb."""
        keys, host = list(clause.verbs), None
        for before, key in pairwise(keys):
            if before[0] in ("modal", "progressive", "future") and not key[1]:
                host = key if self.verb_form(clause.verbs[key]) != "Part" else host
        return host

    def follows_finite(self, part: Part) -> bool:
        """Whether a part stands between an auxiliary and its participle."""
        return self.is_early(part)

    # Making the verbs.

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        """The past is the imperfect for a state and beside an auxiliary, and else the plain one."""
        if verbal.form or verbal.mood not in ("Ind", "Sub"):
            return super().literal(clause, verbal)
        is_subjunctive = verbal.mood == "Sub"
        if is_subjunctive and verbal.tense == "Fut" and not self.future_subjunctive:
            return verbal._replace(tense="Pres")
        if verbal.tense not in ("Past", *["Pret"] * is_subjunctive):
            return verbal
        is_stative = clause.existential or lemma_of(clause.verb) in self.tables.copulas
        is_background = is_stative or verbal.perfect or verbal.progressive or verbal.modal
        if self.compound_past and (is_subjunctive or not is_background):
            return verbal._replace(tense="Pres", perfect=True)
        return verbal._replace(tense="Imp" if is_subjunctive or is_background else "Pret")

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
        later = [b.having(own) if self.is_linking(clause, a) else b for a, b in pairwise(links)]
        return [links[0], *later]

    def is_linking(self, clause: Clause, auxiliary: Link) -> bool:
        """Whether the participle after an auxiliary agrees with the subject."""
        is_perfect = auxiliary.layer == "perfect" and auxiliary.lemma in self.tables.copulas
        return is_perfect or auxiliary.layer == "passive"

    # The order.

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        clitics = [part for part in parts if self.is_clitic(part) and not (part.asks or part.first)]
        clause.clitics = clitics
        super().arrange(clause, [part for part in parts if part not in clitics])
        if not self.compound_past:  # Nothing parts "he" from "visto".
            clause.before, clause.middle = clause.before + clause.middle, []

    def settle(self, clause: Clause) -> None:
        if not self.low_host(clause):
            clause.clitics, clause.low_clitics = clause.clitics + clause.low_clitics, []
        if clause.verbal != clause.stated:
            clause.enclitic = self.is_enclitic(clause)
        for clitics in (clause.clitics, clause.low_clitics):
            if not clause.stated or not all(part.top.form for part in clitics):
                clitics.sort(key=lambda part: self.clitic_rank(clause, part))

    def is_enclitic(self, clause: Clause) -> bool:
        verbal = clause.verbal
        is_command = verbal.mood == "Imp" and not verbal.negated
        return is_command or (bool(verbal.form) and self.enclitic_infinitives)

    def clitic_rank(self, clause: Clause, part: Part) -> int:
        form = "" if part.top.form else self.pronoun_form(Arcs(part.words), part.top)
        form = form or spelling_of(part.top)
        return (*self.tables.clitics, form).index(form)

    def order(self, clause: Clause) -> list[Word]:
        words = super().order(clause)
        if clause.marker:
            start = trailing(clause.before, lambda part: part.role == "negation")
            words.insert(len(words_of(clause.before[:start])), clause.marker)
        return words

    def with_clitics(self, clause: Clause, verb: Word) -> list[Word]:
        host = self.low_host(clause)
        if verb is clause.first_verb:
            clitics, follow = words_of(clause.clitics), clause.enclitic
        elif host and verb is clause.verbs[host]:
            clitics, follow = words_of(clause.low_clitics), self.enclitic_infinitives
        else:
            return [verb]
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


class CompoundPast(Romance):
    """The past is the perfect, which reflexive verbs and those of motion make with *be*."""

    compound_past = True

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        clitics = clause.clitics + clause.low_clitics * (not governed)
        is_high = not governed or self.enclitic_infinitives
        if is_high and self.has_reflexive(clause, clitics):
            return self.tables.perfect[-1]
        return Syntax.perfect_auxiliary(self, clause, governed)
