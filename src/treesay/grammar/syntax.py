"""How a clause is said, unless its family says otherwise: subject, verbs, and all the rest."""

from functools import cached_property
from typing import ClassVar, NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import (
    Arcs,
    Concord,
    Word,
    lemma_of,
    new_word,
    overlap,
    spelling_of,
    update,
)
from treesay.grammar.base import Grammar
from treesay.grammar.clause import (
    CLAUSAL,
    Clause,
    Link,
    NoEffectError,
    Part,
    Verbal,
    leading,
    words_of,
)
from treesay.language import FOLDERS

# These stand outside a clause's first phrase.
OUTSIDE = ("punct", "cc", "discourse", "vocative", "dislocated")


class Auxiliary(NamedTuple):
    layer: str
    # Its lemma, and any words after it: "be able to".
    text: str
    # The form that it asks of the next verb.
    form: str


class Syntax(Grammar):
    # The future is a form of the verb; the past is said by the present perfect.
    synthetic_future: ClassVar[bool] = False
    compound_past: ClassVar[bool] = False
    # A question may change the order; a subject pronoun may be left out.
    inverts: ClassVar[bool] = False
    drops_subjects: ClassVar[bool] = False
    # The past has an auxiliary in some persons only.
    person_auxiliary: ClassVar[bool] = False
    negation_upos: ClassVar[str] = "PART"
    tense_relation: ClassVar[str] = "aux"
    opening_question_mark: ClassVar[str] = ""
    # The preposition before an object that is a person.
    personal_marker: ClassVar[str] = ""
    # The case of a passive's doer.
    agent_case: ClassVar[str] = "Acc"
    # The features that are a verb's own, whatever its place in the chain.
    lexical: ClassVar[tuple[str, ...]] = ()
    participle: ClassVar[dict[str, str]] = {"VerbForm": "Part"}

    def verb_agreement(self, verb: Word, concord: Concord) -> dict[str, str]:
        return concord.features("Number", "Person")

    def nominal_agreement(self, word: Word, concord: Concord, case: str) -> dict[str, str]:
        features = concord.features("Number", *["Gender"] * self.genders)
        return features | ({"Case": case} if case and self.cases else {})

    # Reading the verbs.

    def layer_of(self, arcs: Arcs, text: str, auxiliary: Word, verb: Word, form: str) -> str:
        """What an auxiliary is there for, by the `form` of the next `verb`. Nothing if unknown."""
        tables = self.tables
        if form == "Part":
            is_perfect = text in tables.perfect and auxiliary.relation != "aux:pass"
            return "perfect" if is_perfect else "passive" * (text in tables.passive)
        if text in tables.future and auxiliary.feats.get("Tense", "Pres") in ("Pres", "Fut"):
            return "future"
        if text in tables.progressive and (form == "Ger" or " " in text):
            return "progressive"
        return "modal" * (form == "Inf" and text in tables.modals)

    def read(self, clause: Clause, finite: Word) -> Verbal:
        """What a clause states, with what its first verb shows."""
        tense = "Fut" if clause.verbal.tense == "Fut" else finite.feats.get("Tense", "Pres")
        mood = finite.feats.get("Mood", "Ind")
        return clause.verbal._replace(tense=tense, mood=mood)

    def is_particle(self, auxiliary: Word) -> bool:
        """Whether an `aux` stands apart from the chain of verbs."""
        return False

    def unspoken_copula(self, arcs: Arcs, head: Word) -> Word | None:
        """The verb that a predicate does without in the present."""
        return None

    def is_usual_order(self, arcs: Arcs, verbs: list[Word]) -> bool:
        """Whether a chain's verbs stand as `order` would say them."""
        return verbs == sorted(verbs, key=arcs.places.__getitem__)

    def refine(self, clause: Clause) -> None:
        """Fields were filled by where the verbs stand. Move what belongs elsewhere."""

    # Making the verbs.

    def literal(self, clause: Clause, verbal: Verbal) -> Verbal:
        """The same in the tenses that the language has."""
        if verbal.mood in self.tables.moods:
            verbal = verbal._replace(
                modal=verbal.modal or self.tables.moods[verbal.mood], mood="Ind"
            )
        tense = "Past" if verbal.tense in ("Imp", "Pret") else verbal.tense
        if verbal.form or verbal.mood in ("Cnd", "Sub"):
            is_past = tense == "Past" and verbal.form != "Part"
            return verbal._replace(tense="Pres", perfect=verbal.perfect or is_past)
        return verbal._replace(tense=tense)

    def auxiliaries(self, clause: Clause, verbal: Verbal) -> list[Auxiliary]:
        """Each governs the next, and the last the clause's own verb."""
        found = [Auxiliary("modal", verbal.modal, "Inf")] * bool(verbal.modal)
        if verbal.progressive:
            text = self._one_of(self.tables.progressive, "progressive")
            found.append(Auxiliary("progressive", text, "Inf" if " " in text else "Ger"))
        if verbal.passive and verbal.form != "Part":
            found.append(Auxiliary("passive", self._one_of(self.tables.passive, "passive"), "Part"))
        if verbal.perfect:
            self._one_of(self.tables.perfect, "perfect")
            place = bool(verbal.modal) and self.has_inner_perfect(clause, verbal)
            text = self.perfect_auxiliary(clause, found[place:])
            found.insert(place, Auxiliary("perfect", text, "Part"))
        if verbal.tense == "Fut" and not self.synthetic_future:
            found.insert(0, Auxiliary("future", self.tables.future[0], "Inf"))
        return found

    def _one_of(self, auxiliaries: tuple[str, ...], what: str) -> str:
        if not auxiliaries:
            raise TreeError(f"the language has no {what}", "leave it out")
        return auxiliaries[0]

    def has_inner_perfect(self, clause: Clause, verbal: Verbal) -> bool:
        return clause.inner_perfect

    def perfect_auxiliary(self, clause: Clause, governed: list[Auxiliary]) -> str:
        """*Have*, or *be* for a verb of motion or change, which has no object then."""
        lemma = governed[0].text.split()[0] if governed else self.whole_lemma(clause)
        is_transitive = not governed and any(not p.below("case") for p in clause.parts("obj"))
        is_transitive &= lemma not in self.tables.copulas
        return self.tables.perfect[-(self.is_unaccusative(lemma) and not is_transitive)]

    def is_unaccusative(self, lemma: str) -> bool:
        return lemma in self.tables.unaccusatives

    def unreflexive(self, stem: str) -> str:
        """The lemma of a reflexive verb, from what its pronoun leaves of it."""
        return stem

    def whole_lemma(self, clause: Clause) -> str:
        return lemma_of(clause.verb)

    def finite(self, clause: Clause, verbal: Verbal) -> dict[str, str]:
        """The features of the first verb, but for those of agreement."""
        if verbal.mood == "Imp":
            return {"Mood": "Imp", "VerbForm": "Fin"}
        tense = "Pres" if verbal.tense == "Fut" and not self.synthetic_future else verbal.tense
        return {"Mood": verbal.mood, "Tense": tense, "VerbForm": "Fin"}

    def nonfinite(self, form: str, layer: str) -> dict[str, str]:
        """The features of a verb in this form, after the auxiliary of a layer."""
        return self.participle if form == "Part" else {"VerbForm": form}

    def adjust(self, clause: Clause, verbal: Verbal, links: list[Link]) -> list[Link]:
        """The chain with what is peculiar to the language."""
        return links

    def set_polarity(self, verb: Word, new: str, old: str) -> None:
        """Give a verb that shows negation itself another `Polarity`, and change nothing else."""

    def settle(self, clause: Clause) -> None:
        """The verbs are new. Move what depends on which they are."""

    # The order.

    def is_early(self, part: Part) -> bool:
        """Whether a part is an adverb that stands beside the finite verb."""
        is_listed = lemma_of(part.top) in self.tables.early_adverbs and not part.last
        return part.early or (part.role == "advmod" and is_listed)

    def precedes_negation(self, part: Part) -> bool:
        return part.role == "advmod" and lemma_of(part.top) in self.tables.before_negation

    def arrange(self, clause: Clause, parts: list[Part]) -> None:
        """Put parts that have no places yet into the fields."""

        def rank(part: Part) -> int:
            if part.role in ("cc", "mark") and not part.last:
                return 0
            if part.first or part.asks:
                return 1 if part.asks != clause.is_main else 2
            return 3 if part is subject else 4 if self.is_early(part) else 5 + part.last

        dummy = next((p for p in parts if p.role == "expl" and self.is_dummy_subject(p.top)), None)
        subject = dummy or next((part for part in parts if part.is_subject), None)
        for part in sorted(parts, key=rank):
            (clause.before, clause.middle, clause.rest)[max(0, min(rank(part) - 3, 2))].append(part)

    def order(self, clause: Clause) -> list[Word]:
        verbs = [
            words_of(clause.ahead.get(key, [])) + self.with_clitics(clause, verb)
            for key, verb in clause.verbs.items()
        ]
        first, *others = verbs or [[]]
        later = [word for words in others for word in words]
        return (
            words_of(clause.before)
            + first
            + words_of(clause.middle)
            + later
            + words_of(clause.rest)
        )

    def with_clitics(self, clause: Clause, verb: Word) -> list[Word]:
        return [verb]

    def subject_part(self, clause: Clause) -> Part | None:
        """What stands as the subject, which may be *there*."""
        dummy = next((p for p in clause.parts("expl") if self.is_dummy_subject(p.top)), None)
        return dummy or clause.part("nsubj", "csubj")

    def has_question_word(self, part: Part) -> bool:
        return part.asks or any(
            lemma_of(word) in self.tables.question_words
            and overlap(word.feats.get("PronType", "Int"), "Int,Rel")
            for word in part.words[:2]
            if part.role not in (*CLAUSAL, "mark")
        )

    def command(self, clause: Clause) -> None:
        """The subject of a command only gives its person."""
        if subject := clause.part("nsubj"):
            subject.words = []

    def ask(self, clause: Clause) -> None:
        """Give a main clause the order and the words of a question."""

    def declare(self, clause: Clause) -> None:
        """Give a question the order and the words of a statement."""

    # Negation.

    def negative_words(self, clause: Clause) -> list[Word]:
        """The words that negate a clause by themselves: *never*, *nobody*, *no* money."""
        return [
            word
            for part in clause.parts()
            if part.role not in (*CLAUSAL, "negation", "other", "cc", "discourse")
            for word in (part.top, *part.below("det"))
            if lemma_of(word) in self.tables.negatives
            and word.upos not in ("NOUN", "PROPN", "INTJ")
        ]

    def new_negation(self, place: int = 0) -> Part:
        lemma, upos = self.tables.negation[place], self.negation_upos
        return Part.of(new_word(lemma, upos, None, "advmod", "Polarity=Neg"), "negation")

    def negate(self, clause: Clause) -> None:
        """Add what negation needs, beside any word that negates by itself."""
        clause.before.append(self.new_negation())

    def affirm(self, clause: Clause) -> None:
        for part in list(clause.parts("negation")):
            clause.take(part)

    def require_affirmative(self, clause: Clause) -> None:
        """Negating a clause that has a negative word would negate it twice."""
        # "Not all", "not very": the word belongs to a phrase, and is the clause's too.
        phrases = (p for p in clause.parts() if p.role not in (*CLAUSAL, "other", "xcomp"))
        inner = (p.words[0] for p in phrases if p.words and p.role != "negation")
        words = [word for word in inner if lemma_of(word) in self.tables.negation]
        for word in self.negative_words(clause) + words:
            cause = f"{shorten(word.form or word.lemma)} negates the clause already"
            raise NoEffectError(cause, "choose another sentence")

    # Roles.

    def set_case(self, word: Word, case: str) -> None:
        """Give one noun or pronoun the case of its new role."""
        pronoun = self.pronouns.of(word)
        # A treebank may give "tutti" the lemma of "loro".
        if pronoun and (self.cases or self.pronouns.named(spelling_of(word).strip("-"))):
            stale = dict.fromkeys(("Case", "Clitic", "Emph", "PrepCase", "Variant"), "")
            word.lemma, word.form = pronoun.form("Nom"), ""
            update(word, stale | pronoun.concord.features("Gender", "Number", "Person"))
            update(word, self.pronoun_features(case))
        elif self.cases:
            word.feats["Case"] = case

    def plural_indefinite(self, noun: Word, links: list[str]) -> str:
        """What *a* becomes before a plural that has these prepositions, if anything."""
        return ""

    def pronoun_features(self, case: str) -> dict[str, str]:
        return {"Case": case}

    def is_clitic(self, part: Part) -> bool:
        return False

    @cached_property
    def gender_pairs(self) -> dict[str, tuple[str, str]]:
        """For a noun, those for a man and for a woman. Endings, each after a hyphen, are a rule."""
        path = FOLDERS / self.code / "genders.tsv"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        cells = [line.split("\t") for line in lines if "\t" in line and not line.startswith("#")]
        return {noun.lower(): (pair[0], pair[1]) for pair in reversed(cells) for noun in pair}

    def sex_of(self, noun: Word) -> str:
        """Masc or Fem for a noun that names a man or a woman, and nothing for any other."""
        if not (masculine := self.counterpart(noun, "Masc").lower()):
            return ""
        feminine = self.counterpart(noun, "Fem").lower()
        if (stated := noun.feats.get("Gender", "")) in ("Masc", "Fem"):
            return stated
        return "" if masculine == feminine else "Fem" if lemma_of(noun) == feminine else "Masc"

    @cached_property
    def _gendered_endings(self) -> tuple[str, ...]:
        return tuple(word[1:] for word in self.gender_pairs if word.startswith("-"))

    def counterpart(self, noun: Word, gender: str) -> str:
        """The lemma for a person like this one, of a gender. Nothing if none is known."""
        lemma, side = lemma_of(noun), int(gender == "Fem")
        if noun.upos != "NOUN" or gender not in ("Masc", "Fem"):
            return ""
        if lemma in self.gender_pairs:
            return self.gender_pairs[lemma][side]
        for cut in range(2, len(lemma)) if lemma.endswith(self._gendered_endings) else ():
            pair = self.gender_pairs.get(f"-{lemma[cut:]}", ())
            both = [noun.lemma[:cut] + ending[1:] for ending in pair]
            if both and all(self.morphology.knows(own, "NOUN") for own in both):
                return both[side]
        return ""

    def object_marker(self, thing: Word) -> str:
        """The preposition that a direct object takes."""
        is_person = thing.upos == "PROPN" or thing.feats.get("Animacy") == "Hum"
        return self.personal_marker * (is_person or lemma_of(thing) in self.gender_pairs)

    def place_object(self, clause: Clause, thing: Part) -> None:
        """A passive's subject has become an object, and stands first in `rest` or as a clitic."""
        if thing in clause.rest and not self.pronouns.of(thing.top):
            clause.rest.remove(thing)
            place = leading(clause.rest, lambda part: part.role in ("particle", "iobj", "nsubj"))
            clause.rest.insert(place, thing)

    def place_agent(self, clause: Clause, agent: Part) -> None:
        """The doer has the object's old place, or is to go first in `rest`. Let it pass on."""
        if agent not in clause.rest:
            return
        place = clause.rest.index(agent)
        clause.rest.remove(agent)

        def is_closer(part: Part) -> bool:
            is_pronoun = part.role == "obl" and part.top.upos == "PRON"
            is_predicate = part.role == "xcomp" and part.top.upos != "VERB"
            return is_pronoun or is_predicate or part.role in ("particle", "iobj", "nsubj")

        clause.rest.insert(place + leading(clause.rest[place:], is_closer), agent)
