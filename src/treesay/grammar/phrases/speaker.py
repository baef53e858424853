"""What every rule has at hand, and what it puts together."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.clause import Part, Verbal
from treesay.grammar.families import grammar_of
from treesay.grammar.phrases.phrasing import PhraseRules
from treesay.grammar.phrases.stated import Stated
from treesay.grammar.phrases.words import languages, words_of
from treesay.grammar.syntax import Syntax
from treesay.morphology.lemmas import Morphology

_CASES = ("Nom", "Acc", "Dat", "Gen")
# The gender of each singular form of a paradigm, by how many forms it has.
_GENDERS = {3: ["Com", "Neut"], 4: ["Masc", "Fem"], 16: ["Masc", "Fem", "Neut"]}


@dataclass(eq=False)
class Phrase:
    top: Word
    words: list[Word]
    concord: Concord = Concord()  # noqa: RUF009
    # It has a question word or a relative pronoun, and so opens its clause.
    asks: bool = False
    is_person: bool = False
    # What follows the noun that this modifies: "a bigger box than that".
    tail: list[Word] = field(default_factory=list)
    # Of a clause: what its verbs state, and the word that opens it if it is not finite.
    verbal: Verbal | None = None
    marker: str = ""
    subject: Phrase | None = None
    # Of an infinitive: the question word or relative pronoun that opens the clause above it.
    lifted: list[Part] = field(default_factory=list)
    # The link before it is among its words already.
    has_link: bool = False

    @property
    def is_finite(self) -> bool:
        return self.verbal is not None and not self.verbal.form

    def under(self, head: Word, relation: str) -> list[Word]:
        self.top.head, self.top.relation = head, relation
        return self.words


class Use(NamedTuple):
    """Where a phrase stands."""

    # main, subject, object, dative, oblique, predicate, attribute, modifier or relative.
    role: str
    case: str = ""
    # The lemma of the word that it depends on, and the preposition or conjunction before it.
    governor: str = ""
    link: str = ""
    link_node: Stated | None = None
    # The noun that it modifies, or else its clause's subject.
    controller: Phrase | None = None
    # The noun that a relative pronoun here stands for, and whether its clause is an aside.
    antecedent: Phrase | None = None
    is_aside: bool = False
    # What the verbs of the clause above it state.
    matrix: Verbal = Verbal()
    is_embedded: bool = False
    in_list: bool = False
    # The clause that it is joined to.
    first: Phrase | None = None

    def inner(self, role: str, governor: str = "", case: str = "") -> Use:
        """The use of a phrase inside this one."""
        return Use(
            role,
            case,
            governor,
            controller=self.controller,
            antecedent=self.antecedent,
            is_aside=self.is_aside,
            matrix=self.matrix,
            is_embedded=self.is_embedded,
        )

    @property
    def concord(self) -> Concord:
        return self.controller.concord if self.controller else Concord()


def form_of(paradigm: Sequence[str], feats: Mapping[str, str]) -> str:
    """The form that agrees. How many a paradigm has tells how it is laid out."""
    gender, plural = feats.get("Gender"), feats.get("Number") == "Plur"
    if len(paradigm) == 16:
        column = 3 if plural else 1 if gender == "Fem" else 2 if gender == "Neut" else 0
        return paradigm[4 * _CASES.index(feats.get("Case", "Nom")) + column]
    if len(paradigm) == 4:
        return paradigm[2 * plural + (gender == "Fem")]
    return paradigm[-1 if plural else len(paradigm) == 3 and gender == "Neut"]


@lru_cache(maxsize=4096)
def _has_function_word(code: str, kind: str, word: str) -> bool:
    grammar, words = grammar_of(code), words_of(code)
    is_pronoun = kind == "pronoun" and grammar.pronouns.named(word)
    tables = grammar.tables
    adverbs = (*tables.negation, *tables.negatives, *tables.early_adverbs)
    is_link = word.lower() in {"link": tables.prepositions, "adverb": adverbs}.get(kind, ())
    return bool(is_pronoun or is_link or (words and words.is_function_word(kind, word)))


class Speaker:
    """Says one tree, and notes what the wording must know of each word."""

    def __init__(
        self,
        grammar: Syntax,
        phrasing: PhraseRules,
        morphology: Morphology,
        say: Callable[[Speaker, Stated, Use], Phrase],
        contracts: bool,
    ) -> None:
        self.grammar, self.phrasing, self.words = grammar, phrasing, phrasing.words
        self.morphology, self.locale = morphology, grammar.code
        # *Not* is to be written onto its auxiliary, so no subject may part them.
        self.contracts = contracts
        # Phrases hold one another, so each kind reaches the others through this.
        self._say = say
        self.rows: dict[Word, int] = {}
        # The user's own text, which nothing may change.
        self.verbatim: set[Word] = set()
        # What gives a word its form, once all words agree.
        self.spellings: dict[Word, Callable[[], str]] = {}
        # The phrases that open a sentence, and those between markup.
        self.sentences: list[list[Word]] = []
        self.markup: list[tuple[list[Word], str, str]] = []
        # Quotation marks, and whether each opens.
        self.quotes: dict[Word, bool] = {}
        # Subjects that are not spoken, though other words agree with them.
        self.understood: list[Word] = []
        self.unknown: list[Stated] = []

    def say(self, node: Stated, use: Use) -> Phrase:
        return self._say(self, node, use)

    def word(self, node: Stated, lemma: str = "", upos: str = "", **feats: str) -> Word:
        """The word for a node."""
        own = {name: value for name, value in feats.items() if value}
        word = Word(lemma=lemma or node.lemma, upos=upos or node.upos, feats=own)
        if node.row is not None:
            self.rows[word] = node.row
        return word

    def keep(self, word: Word, text: str = "") -> Word:
        """Have a word spoken just as it is written."""
        word.form = text or word.lemma
        self.verbatim.add(word)
        return word

    def fixed(self, text: str, upos: str, node: Stated | None = None) -> Phrase:
        """Function words, the later ones below the first."""
        top, *others = [Word(lemma=w, upos="PUNCT" if w == "," else upos) for w in text.split()]
        if node and node.row is not None:
            self.rows[top] = node.row
        for word in (top, *others):
            self.spell(word, [word.lemma], word)
        for word in others:
            word.head, word.relation = top, "punct" if word.upos == "PUNCT" else "fixed"
        return Phrase(top, [top, *others])

    def added(self, text: str, upos: str, head: Word, relation: str) -> list[Word]:
        """Function words below a head; none if the language has none here."""
        return self.fixed(text, upos).under(head, relation) if text else []

    def mark(self, text: str, head: Word) -> list[Word]:
        return self.added(text, "PUNCT", head, "punct")

    def between_commas(self, phrase: Phrase) -> Phrase:
        """A comma that meets another mark, or an end of the sentence, is dropped later."""
        phrase.words = [*self.mark(",", phrase.top), *phrase.words, *self.mark(",", phrase.top)]
        return phrase

    def set_off(self, clause: Phrase) -> Phrase:
        """Commas around a complement. German has none before *zu regnen* alone."""
        is_long = clause.is_finite or (clause.marker and len(clause.words) > 2)
        return self.between_commas(clause) if self.phrasing.clause_commas and is_long else clause

    def spell(self, word: Word, paradigm: Sequence[str], controller: Word) -> None:
        """The clause may yet put another word in its place, as *kein* for *ein*."""
        lemma = word.lemma
        self.spellings[word] = lambda: form_of(paradigm, controller.feats) * (word.lemma == lemma)

    def genders_shown(self, determiner: str) -> list[str]:
        """The genders that a determiner may have in this very form."""
        paradigm = self.phrasing.paradigm(determiner)
        genders = _GENDERS.get(len(paradigm), []) * (2 if len(paradigm) == 4 else 1)
        return sorted(
            {g for g, form in zip(genders, paradigm, strict=False) if form == determiner.lower()}
        )

    def is_preposition(self, word: str) -> bool:
        is_listed = self.words.has("prepositions", word) or self.words.get("cases", word)
        return bool(is_listed) or word in self.grammar.tables.prepositions

    def is_plural(self, noun: str) -> bool:
        """Whether a noun has no singular."""
        return noun.lower() in self.grammar.tables.plural_nouns or self.words.has("plural", noun)

    def check_function_word(self, kind: str, node: Stated, is_known: bool = False) -> bool:
        """Whether the language has it. One that only another language has is refused."""
        if is_known or _has_function_word(self.grammar.code, kind, node.lemma):
            return True
        for code in languages():
            if _has_function_word(code, kind, node.lemma):
                cause = f"the {kind} {shorten(node.lemma)} belongs to another language ({code})"
                fix = f"give the word of the model's language ({self.grammar.code})"
                raise TreeError(cause, fix)
        self.check_word(node)
        return False

    def check_word(self, node: Stated) -> None:
        """Note a word that the model does not know. Codes and abbreviations are no words."""
        morphology, words = self.morphology, node.lemma.replace("-", " ").split()
        for word in [word for word in words if word.isalpha() and not word[:2].isupper()]:
            if not (
                morphology.is_attested(word) or morphology.knows(word) or self._is_joined(word)
            ):
                self.unknown.append(node)

    def _is_joined(self, word: str) -> bool:
        is_attested = self.morphology.is_attested
        return self.phrasing.noun_modifier == "content" and any(
            is_attested(word[cut:]) and is_attested(word[:cut].removesuffix("s"))
            for cut in range(3, len(word) - 3)
        )
