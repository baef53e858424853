"""French: *ne … pas*, *est-ce que*, and pronouns that stay with their own verb."""

from treesay.grammar.arcs import Arcs, Word, has_role, lemma_of, new_word, spelling_of, update
from treesay.grammar.clause import Clause, Link, Part, Verbal, leading, trailing
from treesay.grammar.romance import CompoundPast
from treesay.grammar.syntax import OUTSIDE, Auxiliary

_HYPHENS = ("-", "-t")
_ARTICLES, _PARTITIVES = ("le", "la", "les", "l'"), ("un", "une", "des", "du")


class French(CompoundPast):
    drops_subjects = False
    dummy_decides = True
    enclitic_infinitives = False
    tense_relation = "aux:tense"

    def is_dummy_subject(self, word: Word) -> bool:
        is_listed = _without_hyphens(spelling_of(word)) in ("il", "ce", "c'")
        return word.relation == "expl:subj" or (word.relation == "expl" and is_listed)

    def plural_indefinite(self, noun: Word, links: list[str]) -> str:
        return "" if links[-1:] == ["de"] else super().plural_indefinite(noun, links)

    def reflexive_controller(self, arcs: Arcs, participle: Word, subject: Word) -> Word | None:
        """*Elles se sont lavées*, but *se sont lavé les mains* and *se sont parlé*."""
        objects = arcs.below(participle, "obj", "iobj")
        # The reflexive is the indirect object if it is called so, or if another is the direct one.
        is_dative = any(
            self.is_own_pronoun(arcs, w, subject) != has_role(w, "obj") for w in objects
        )
        if is_dative or lemma_of(participle) in self.tables.dative_reflexives:
            return self.early_object(arcs, participle, subject)
        return subject

    def is_linking(self, clause: Clause, auxiliary: Link) -> bool:
        has_object = any(not self.has_reflexive(clause, [part]) for part in clause.parts("obj"))
        is_dative = has_object or lemma_of(clause.verb) in self.tables.dative_reflexives
        return auxiliary.layer == "passive" or (
            super().is_linking(clause, auxiliary) and not is_dative
        )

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

    def follows_finite(self, part: Part) -> bool:
        is_hyphen = part.top.lemma in _HYPHENS
        return (
            self._is_subject_pronoun(part)
            or is_hyphen
            or part.role == "negation"
            or self.is_early(part)
        )

    def _is_subject_pronoun(self, part: Part) -> bool:
        is_subject = part.is_subject or self.is_dummy_subject(part.top)
        return is_subject and part.top.upos == "PRON" and len(part.words) == 1

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        return self.tables.perfect[0] if governed else super().perfect_auxiliary(clause, governed)

    def imperative(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        feats = {"Mood": "Imp", "Tense": "Pres", "VerbForm": "Fin"}
        return feats | clause.concord.features("Number", "Person")

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        if form == "Ger":
            return {"Tense": "Pres", "VerbForm": "Part"}
        voice = {"Voice": "Pass"} if (form, layer) == ("Part", "passive") else {}
        return super().nonfinite(form, layer) | voice

    def settle(self, clause: Clause) -> None:
        """A pronoun stays with its own verb: *peut le voir*."""
        if self.low_host(clause):
            clause.clitics, clause.low_clitics = [], clause.clitics + clause.low_clitics
        was_enclitic = clause.enclitic
        super().settle(clause)
        for part in clause.clitics if clause.enclitic != was_enclitic else ():
            if pronoun := self.pronouns.of(part.top):  # "Donne-le-moi", but "ne me le donne pas".
                is_last = clause.enclitic and part is clause.clitics[-1]
                update(part.top, {"Emph": "Yes" * (is_last and pronoun.concord.person != "3")})
                part.top.form = ""

    def clitic_rank(self, clause: Clause, part: Part) -> int:
        rank = super().clitic_rank(clause, part)
        return rank - 100 * (clause.enclitic and part.role == "obj")

    def negative_words(self, clause: Clause) -> list[Word]:
        """*Plus* is one only beside *ne*."""
        signs = {lemma_of(part.top) for part in clause.parts("negation")}
        is_negated = (
            signs == {"ne"} and clause.stated.negated if clause.stated else clause.verbal.negated
        )
        more = [p.top for p in clause.parts("advmod") if [*map(lemma_of, p.words)] == ["plus"]]
        return super().negative_words(clause) + more * is_negated

    def negate(self, clause: Clause) -> None:
        if not clause.part("negation"):
            clause.before.append(self.new_negation())
        if not self.negative_words(clause):
            field = clause.before if clause.verbal.form == "Inf" else clause.middle
            field.insert(self._place_of_pas(field, clause), self.new_negation(1))
        # What there is stands as an object does: "il n'existe pas de remède".
        is_late = self.subject_part(clause) is not clause.part("nsubj")
        for part in clause.parts("obj", *["nsubj"] * is_late):
            _negate_article(part)

    def _place_of_pas(self, field: list[Part], clause: Clause) -> int:
        def precedes(part: Part) -> bool:
            is_joined = self._is_subject_pronoun(part) or part.top.lemma in _HYPHENS
            return is_joined or self.precedes_negation(part)

        return len(field) if field is clause.before else leading(field, precedes)

    def affirm(self, clause: Clause) -> None:
        """The *de* of *pas de* is an article again."""
        super().affirm(clause)
        for part in clause.parts("obj"):
            noun = part.top
            if spelling_of(part.words[0]) not in ("de", "d'") or part.words[0].head is not noun:
                continue
            if lemma_of(noun) in self.tables.mass_nouns and noun.feats.get("Number") != "Plur":
                article = new_word("le", "DET", noun, "det", "Definite=Def|PronType=Art")
                part.words[:1] = [new_word("de", "ADP", noun, "case"), article]
            else:
                part.words[0] = new_word("un", "DET", noun, "det", "Definite=Ind|PronType=Art")

    def ask(self, clause: Clause) -> None:
        """*Est-ce que* follows a question word, or a phrase that a comma sets off."""
        subject, before = self.subject_part(clause), clause.before
        is_asked = clause.part("mark") or any(map(self._is_subject_pronoun, clause.middle))
        if is_asked or (subject and self.has_question_word(subject)):
            return
        place = leading(before, lambda part: part.role in OUTSIDE)
        for number, part in enumerate(before[: leading(before, lambda p: p is not subject)], 1):
            if part.asks or (part.words and part.words[-1].lemma == ","):
                place = max(place, number)
        first = new_word("est-ce", "SCONJ", None, "mark", "ExtPos=SCONJ")
        before.insert(place, Part(first, [first, new_word("que", "SCONJ", first, "fixed")]))

    def declare(self, clause: Clause) -> None:
        marks = [p for p in clause.parts("mark") if spelling_of(p.words[0]).startswith("est")]
        for part in marks + [part for part in clause.middle if part.top.lemma in _HYPHENS]:
            clause.take(part)
        for part in list(filter(self._is_subject_pronoun, clause.middle)):
            clause.take(part).top.form = _without_hyphens(part.top.form)
            if not any(other.is_subject for other in clause.before):
                clause.before.insert(trailing(clause.before, lambda p: p.role == "negation"), part)


def _without_hyphens(form: str) -> str:
    return form.removeprefix("-").removeprefix("t-")


def _negate_article(part: Part) -> None:
    """*Pas de pain*, for *un*, *du* and *des* however a treebank splits them."""
    first, second, *_ = *map(spelling_of, part.words[:2]), "", ""
    size = 2 if first == "de" and second in _ARTICLES else first in _PARTITIVES
    is_own = size and part.top in (part.words[0].head, part.words[size - 1].head)
    is_counted = any(lemma_of(word) == "seul" for word in part.below("amod"))
    if is_own and part.top.upos == "NOUN" and not is_counted:
        part.words[:size] = [new_word("de", "DET", part.top, "det", "Definite=Ind|PronType=Art")]
