"""What holds in a language unless its family says otherwise.

A language with no tables gets this class as it is: its words agree in the features that they
have, and none comes or goes.
"""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from treesay.errors import TreeError
from treesay.grammar.arcs import Arcs, Concord, Word, has_role, lemma_of, overlap
from treesay.grammar.pronouns import Pronoun, Pronouns
from treesay.grammar.tables import Tables

if TYPE_CHECKING:
    from treesay.morphology.lemmas import Morphology

_XPOS_FORMS = {
    **dict.fromkeys(["MD", "VBD", "VBP", "VBZ", "VVFIN", "VAFIN", "VMFIN"], "Fin"),
    **dict.fromkeys(["VBN", "VVPP", "VAPP", "VMPP"], "Part"),
    **dict.fromkeys(["VB", "VVINF", "VAINF", "VMINF", "VVIZU"], "Inf"),
    "VBG": "Ger",
}
_CASES = {"nsubj": "Nom", "expl:subj": "Nom", "obj": "Acc", "iobj": "Dat", "obl:arg": "Dat"}


class Grammar:
    """How words agree. `Syntax` adds how a clause is said."""

    # Nouns have genders; nouns and their modifiers show case.
    genders: ClassVar[bool] = False
    cases: ClassVar[bool] = False
    genitive_of_negation: ClassVar[bool] = False
    # The verb agrees with a dummy subject rather than the real one: "il existe des cas".
    dummy_decides: ClassVar[bool] = False
    # "I who am", and not "I who is".
    relatives_have_person: ClassVar[bool] = True
    # An adjective or a participle that follows its noun as a clause of its own agrees too.
    late_modifiers_agree: ClassVar[bool] = True
    # What a verb shows if it has no subject to agree with.
    impersonal: ClassVar[Concord] = Concord("Masc", "Sing")

    def __init__(self, code: str, tables: Tables) -> None:
        self.code, self.tables, self.pronouns = code, tables, Pronouns(tables.pronouns)

    @cached_property
    def morphology(self) -> "Morphology":
        """The ready model's lemmas. Ties never need them, so that is not loaded for those."""
        from treesay.morphology.lemmas import morphology_of

        if (morphology := morphology_of(self.code)) is None:
            raise TreeError("this needs the language's ready model", "build it from its recipe")
        return morphology

    # Verbs.

    def verb_form(self, verb: Word) -> str:
        """Fin, Inf, Part or Ger, as far as a verb's own tags tell."""
        feats = verb.feats
        form = feats.get("VerbForm", "")
        if form in ("Conv", "Sup") or (form, feats.get("Tense")) == ("Part", "Pres"):
            return "Part" if form == "Sup" else "Ger"
        if form or "Mood" in feats or "Person" in feats:
            return form or "Fin"
        return _XPOS_FORMS.get(verb.xpos, "")

    def form_after(self, auxiliary: Word, verb: Word) -> str:
        """The form that an auxiliary asks of the next verb."""
        tables, lemma = self.tables, lemma_of(auxiliary)
        is_participle = verb.feats.get("Tense") == "Past" or "Gender" in verb.feats
        if auxiliary.relation == "aux:pass" or is_participle or lemma in tables.perfect:
            return "Part"
        if lemma in tables.progressive:
            return "Ger"
        return "Part" if lemma in tables.copulas else "Inf"

    def rank(self, auxiliary: Word) -> tuple[int, ...]:
        """Sorts a clause's auxiliaries and copula, so that each governs the next."""
        tables, lemma = self.tables, lemma_of(auxiliary)
        is_last = auxiliary.relation in ("cop", "aux:pass")
        is_modal = lemma in tables.auxiliary_modals
        form = self.verb_form(auxiliary)
        return form != "Fin", is_last, ("Inf", "", "Part", "Ger", form).index(form), not is_modal

    def is_dummy_subject(self, word: Word) -> bool:
        """Whether an `expl` stands as the subject: *it rains*."""
        return word.relation == "expl:subj"

    def is_presentative(self, word: Word) -> bool:
        return lemma_of(word) in self.tables.presentatives

    def verb_agreement(self, verb: Word, concord: Concord) -> dict[str, str]:
        """What a subject asks of a finite verb."""
        return concord.features(*(n for n in ("Gender", "Number", "Person") if n in verb.feats))

    def participle_controller(
        self, arcs: Arcs, auxiliary: Word | None, participle: Word, head: Word, subject: Word
    ) -> Word | None:
        """The word that a participle agrees with, after this auxiliary."""
        return subject if auxiliary and auxiliary.relation in ("aux:pass", "cop") else None

    # Nouns.

    def declines(self, word: Word) -> bool:
        """Whether a determiner, an adjective, a numeral or a relative pronoun has forms."""
        if lemma_of(word) in self.tables.invariable or not any(map(str.isalpha, lemma_of(word))):
            return False
        shows = not word.feats.keys().isdisjoint(("Number", "Gender", "Case"))
        if word.upos == "NUM":
            return shows or (self.genders and lemma_of(word) in self.tables.singular_numerals)
        if word.upos == "PRON":
            return self.genders and (shows or "Poss" in word.feats or "PronType" in word.feats)
        return shows or self.genders

    def natural_gender(self, noun: Word) -> str:
        """What a pronoun shows for a noun that has no gender itself."""
        return ""

    def determiner_features(self, lemma: str) -> str:
        return "Definite=Ind|PronType=Art" * (lemma in self.tables.indefinite)

    def is_declined_participle(self, word: Word) -> bool:
        return word.upos == "VERB" and self.verb_form(word) == "Part"

    def nominal_agreement(self, word: Word, concord: Concord, case: str) -> dict[str, str]:
        """What a noun asks of a word that is declined like it."""
        features = concord.features("Number", "Gender") | ({"Case": case} if case else {})
        return {name: value for name, value in features.items() if name in word.feats}

    def modifier_agreement(
        self, arcs: Arcs, word: Word, noun: Word, concord: Concord
    ) -> dict[str, str]:
        features = self.nominal_agreement(word, concord, noun.feats.get("Case", ""))
        if word.upos == "NUM":
            features.pop("Number", None)
        return features

    def is_agreeing_predicate(self, arcs: Arcs, word: Word) -> bool:
        is_pronoun = word.upos in ("PRON", "DET") and "Dem" in word.feats.get("PronType", "")
        is_phrase = arcs.below(word, "case") or (word.upos == "ADJ" and arcs.below(word, "det"))
        adverbs = {lemma_of(w) for w in arcs.below(word, "advmod")} - {*self.tables.negation}
        is_superlative = not arcs.below(word, "case") and adverbs
        return (word.upos == "ADJ" or is_pronoun) and bool(not is_phrase or is_superlative)

    def predicate_agreement(self, word: Word, concord: Concord) -> dict[str, str]:
        return self.nominal_agreement(word, concord, "") if self.declines(word) else {}

    def count(self, noun: Word, numeral: Word) -> None:
        """Make a numeral govern its noun, if it is one that does."""

    def counted_features(self, numeral: Word) -> dict[str, str]:
        """What a numeral that governs asks of its noun."""
        return {}

    def counted(self, arcs: Arcs, noun: Word, concord: Concord) -> Concord:
        """What a noun asks of its verb, with any numeral that it has."""
        numeral = None if concord.number else arcs.first(noun, "nummod")
        if numeral is None:
            return concord
        return concord._replace(number="Sing" if self.is_one(lemma_of(numeral)) else "Plur")

    def is_one(self, numeral: str) -> bool:
        """Whether a numeral takes a singular."""
        return numeral.lower() in self.tables.singular_numerals

    # Pronouns.

    def reflexive_agreement(self, arcs: Arcs, word: Word, subject: Concord) -> dict[str, str]:
        """What a subject asks of an object, if that is a reflexive pronoun."""
        if not (pronoun := self.pronouns.of(word)):
            return {}
        is_same = pronoun.concord[1:3] == subject[1:3] and subject.person != "3"
        if not (is_same or self.pronouns.is_reflexive(word)):
            return {}
        return subject.features("Person", "Number")

    def pronoun_use(self, arcs: Arcs, word: Word) -> str:
        """The column of the pronouns' table that a word's features and role call for, if any."""
        if self.pronouns.is_reflexive(word):
            return "reflexive"
        stated = word.feats.get("Case", "")
        first = word.head if has_role(word, "conj") and word.head else word
        by_role = _CASES.get(first.relation) or _CASES.get(first.relation.partition(":")[0], "")
        if stated and "," not in stated:
            return stated
        if arcs.below(word, "case") or arcs.below(first, "case"):
            return "" if self.cases else "Acc"
        return by_role if not stated or overlap(stated, by_role) else ""

    def pronoun_form(self, arcs: Arcs, word: Word) -> str:
        """A personal pronoun's form before any elision, or nothing if the tables cannot say."""
        pronoun: Pronoun | None = self.pronouns.of(word)
        return pronoun.form(self.pronoun_use(arcs, word)) if pronoun else ""
