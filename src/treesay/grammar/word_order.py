"""Orders of a head and its dependents that are never right, whatever a model finds likely."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from treesay.grammar.arcs import NOUNS, VERBAL, Arcs, Word, has_role, lemma_of
from treesay.grammar.base import Grammar
from treesay.grammar.subjects import finite_verb
from treesay.language import Language
from treesay.trees.marks import CLOSER, OPENER, QUOTE, kind_of

YEAR = re.compile(r"(1\d|20)\d\d")
REGNAL = re.compile("(?=..)X{0,2}(IX|IV|V?I{0,3})")
DASHES = ("—", "–")
_DAY = re.compile(r"([12]?\d|3[01])(\.|er|st|nd|rd|th|º|°)?")
# Writers too sometimes put a verb elsewhere, so that counts for less than a whole fault.
_VERB = 0.4
# These orders are right where a sentence before has prepared them, and a tree stands alone.
_LATE_NAME, _FRONTED = 0.1, 0.25
_SUBJECTS = ("nsubj", "csubj", "expl")
# These do not count as a clause's first phrase.
_OUTSIDE = ("punct", "cc", "discourse", "vocative", "dislocated")
# These may not follow a verb that closes its clause.
_MIDDLE = ("nsubj", "obj", "iobj", "expl", "advmod", "mark")
_SHORT = ("det", "amod", "compound", "nummod", "nmod:poss")


class Arrangement(NamedTuple):
    """A head and its dependents in an order, each dependent standing for its phrase."""

    arcs: Arcs
    head: Word
    order: list[Word]

    def before(self, word: Word) -> list[Word]:
        return self.order[: self.order.index(word)]

    def after(self, word: Word) -> list[Word]:
        return self.order[self.order.index(word) + 1 :]

    def has(self, *relations: str) -> bool:
        return bool(self.arcs.below(self.head, *relations))


class WordOrder:
    """`uncontracted` says that words must be spoken in full, which rules some orders out."""

    def __init__(self, language: Language, grammar: Grammar, uncontracted: bool) -> None:
        self._language, self._grammar, self.tables = language, grammar, language.order
        inverting = [entry for entry in language.contractions if entry.inverted is not None]
        self.not_before_subject = {entry.full for entry in inverting if uncontracted}
        self._inverting = {entry.full for entry in inverting}
        # There is no "mayn't", whatever the user wishes.
        hosts = {host for entry in inverting for host in entry.host_forms(inverted=True)}
        self._no_hosts = set(grammar.tables.auxiliary_modals) - hosts
        own, clitics = self.tables, language.enclitics
        rules: list[tuple[object, str, float, Callable[[Arrangement], int]]] = [
            (own.adjectives, "has the adjectives out of order", 1, self._unsorted_adjectives),
            (own.before_noun, "puts a determiner after its noun", 1, self._late_determiners),
            (own.numerals_first, "puts a number after its noun", 1, _late_numerals),
            (own.labels_last, "makes a label look like a count", 1, self._early_labels),
            (own.dates, "puts a ruler's number before the name", 1, self._early_regnals),
            (own.dates, "has a date out of order", 1, self._is_odd_date),
            (True, "parts a bracket from its noun", 1, _parted_brackets),
            (own.sequels_last, "lifts a phrase to before its own head", 1, _early_sequels),
            (language.name, "puts the speaker inside the quotation marks", 1, _quoted_speakers),
            (inverting, "needs a contraction", 1, self._uncontracted),
            (own.subjects_first, "starts a statement with its verb", 1, _starts_with_verb),
            # Worse than a stranded comma, which the wording can drop.
            (own.subjects_first, "puts a comma between subject and verb", 2, _pauses_after_subject),
            (
                own.subjects_first or own.verb_second,
                "puts a question as a statement",
                1,
                self._is_uninverted,
            ),
            (
                clitics,
                "parts a pronoun from the verb that it must follow",
                1,
                self._stray_enclitics,
            ),
            (own.clitics_on_verb, "parts a pronoun from its verb", 1, self._stray_clitics),
            (own.names_first, "starts a statement with its verb", _LATE_NAME, _has_late_name),
            (own.copula_dash, "has no dash between subject and predicate", 1, _lacks_dash),
            (own.verb_second, "opens a short statement with a circumstance", _FRONTED, _is_fronted),
            (own.verb_second, "makes the object look like the subject", _FRONTED, _swaps_nouns),
            (own.verb_second, "does not have the verb second", _VERB, self._is_not_second),
            (own.verb_last, "does not have the verb last", _VERB, self._is_not_last),
            (
                own.verb_last,
                "puts a verb or a particle before its objects",
                _VERB,
                self._is_unclosed,
            ),
        ]
        self._rules = [rule[1:] for rule in rules if rule[0]]

    def faults(self, family: Arrangement) -> Iterator[tuple[str, float]]:
        """What may be said against an order, and how much each objection counts in this one."""
        return ((objection, weight * count(family)) for objection, weight, count in self._rules)

    def weight(self, family: Arrangement) -> float:
        """How much all the objections count."""
        return sum([weight * count(family) for _, weight, count in self._rules])

    def adjective_classes(self, words: list[Word]) -> dict[Word, int]:
        """The class of each adjective that the language's table knows, and no hint places."""
        free = [w for w in words if w.relation == "amod" and not w.hint]
        names = {w: "^" if w.lemma[0].isupper() else w.lemma for w in free}
        return {
            word: self.tables.adjective_classes[name]
            for word, name in names.items()
            if name in self.tables.adjective_classes and word.feats.get("Degree") != "Sup"
        }

    def _unsorted_adjectives(self, family: Arrangement) -> int:
        if len(family.arcs.below(family.head, "amod")) < 2:
            return 0
        classes = self.adjective_classes(family.before(family.head)).values()
        return sum(a > b for a, b in pairwise(classes))

    def _late_determiners(self, family: Arrangement) -> int:
        if family.head.upos not in NOUNS:
            return 0
        late = [w for w in family.after(family.head) if w.lemma in self.tables.before_noun]
        return sum([has_role(word, "det", "amod") and not family.arcs.below(word) for word in late])

    def _early_labels(self, family: Arrangement) -> int:
        """How many numbers stand between a singular noun and its singular article."""
        head, article = family.head, family.arcs.first(family.head, "det")
        if head.upos != "NOUN" or not article or lemma_of(head) in self.tables.months:
            return 0
        if any(word.feats.get("Number") != "Sing" for word in (head, article)):
            return 0
        return sum(
            word.relation == "nummod" and word.lemma.isdigit() and not family.arcs.below(word)
            for word in family.before(head)
        )

    def _early_regnals(self, family: Arrangement) -> int:
        if family.head.upos != "PROPN" or self.tables.dates == ["ymd"]:
            return 0
        return sum(bool(REGNAL.fullmatch(word.lemma)) for word in family.before(family.head))

    def _is_odd_date(self, family: Arrangement) -> bool:
        """A day, a month and a year stand in one of the language's orders, each with its number."""
        if not self._date_part(family, family.head):
            return False
        parts = {word: part for word in family.order if (part := self._date_part(family, word))}
        spoken = "".join(parts.values())
        if family.head.lemma in self.tables.date_units:
            numbers = [word for word in family.order if word.lemma.isdigit() and word not in parts]
            if len(numbers) == 1 and family.before(family.head)[-1:] != numbers:
                return True
        is_date = ("m" in spoken or bool(self.tables.date_units)) and len(set(spoken)) == len(
            spoken
        )
        is_date &= not any(
            family.arcs.below(word, "case")
            for word in parts
            if self.tables.date_units and word is not family.head
        )
        fitting = ("".join(c for c in order if c in spoken) for order in self.tables.dates)
        return is_date and spoken not in fitting

    def _date_part(self, family: Arrangement, word: Word) -> str:
        if word is not family.head and has_role(word, "conj", "appos", "parataxis", "punct"):
            return ""
        if units := self.tables.date_units:
            # Some treebanks make the unit the head, and some the number.
            lemma = ((word is not family.head and family.arcs.first(word, "clf")) or word).lemma
            return units.get(lemma[-1:], "") * (len(lemma) == 1 or lemma[:1].isdigit())
        if lemma_of(word) in self.tables.months:
            return "m"
        return "y" if YEAR.fullmatch(word.lemma) else "d" * bool(_DAY.fullmatch(word.lemma))

    def _uncontracted(self, family: Arrangement) -> int:
        return sum(
            any(has_role(other, "nsubj", "expl") for other in family.after(word))
            for verb, word in pairwise(family.order)
            if word.lemma in self._inverting and verb.upos in VERBAL
            if self.not_before_subject or verb.lemma in self._no_hosts
        )

    def _is_uninverted(self, family: Arrangement) -> bool:
        """Whether a question of one clause starts with a subject that asks nothing."""
        first, last = family.order[0], family.order[-1]
        if family.head.head or last.lemma != "?" or not has_role(first, "nsubj"):
            return False
        if family.has("ccomp", "conj", "discourse", "parataxis") or first is family.head:
            return False
        asking = self._grammar.tables.question_words
        is_asked = any(lemma_of(word) in asking for word in family.arcs.phrase(first))
        return not is_asked and (self.tables.verb_second or family.has("aux", "cop"))

    def _stray_enclitics(self, family: Arrangement) -> int:
        """How many pronouns are not right after a verb that they must follow: *dímelo*.

        Where they fuse with it, one of the third person comes last.
        """
        (arcs, head, _), table = family, self._language.enclitics
        assert table
        if "PRON" not in [word.upos for word in family.order]:
            return 0
        stated = "|".join(map("=".join, head.feats.items()))
        if not re.search(table.hosts, stated) or family.has("aux", "cop"):
            return 0
        negation = self._grammar.tables.negation
        if "Mood=Imp" in stated and any(lemma_of(word) in negation for word in arcs.below(head)):
            return 0
        clitics = [
            word
            for word in family.order
            if word.upos == "PRON" and not arcs.below(word)
            if has_role(word, "obj", "iobj", "expl", "obl:arg")
            if word.feats.get("PronType", "Prs" * ("Person" in word.feats)) == "Prs"
        ]
        is_object = [
            word.relation == "obj"
            and word.feats.get("Person") == "3"
            and "Reflex" not in word.feats
            for word in clitics
        ]
        strays = set(clitics) - set(family.after(head)[: len(clitics)])
        return len(strays) + (is_object != sorted(is_object, reverse=not table.fuse))

    def _stray_clitics(self, family: Arrangement) -> int:
        """How many runs of unstressed pronouns have no verb to lean on: *se no aleja*."""
        arcs, head, order = family
        if head.upos not in VERBAL and not family.has("cop"):
            return 0
        verbs = {w for w in order if w.upos in VERBAL and (w is head or has_role(w, "aux", "cop"))}
        is_compound = head.feats.get("VerbForm") == "Part" and family.has("aux")
        hosts = verbs - {head} if is_compound else verbs
        bare = {
            word
            for word in order
            if word.upos == "PRON" and word is not head and not arcs.below(word)
            if has_role(word, "obj", "iobj", "expl", "obl:arg") and word.relation != "expl:subj"
        }
        runs = [list(run) for is_bare, run in groupby(order, bare.__contains__) if is_bare]
        return sum(
            hosts.isdisjoint(family.before(run[0])[-1:])
            and verbs.isdisjoint(family.after(run[-1])[:1])
            for run in runs
            if any(map(self._is_clitic, run))
        )

    def _is_clitic(self, word: Word) -> bool:
        is_marked = "Reflex" in word.feats or word.feats.get("PrepCase") == "Npr"
        return is_marked or lemma_of(word) in self._grammar.tables.clitics

    def _finite(self, family: Arrangement) -> Word | None:
        """The finite verb of a clause that has a subject, unless that has moved to another."""
        verb = (
            finite_verb(family.arcs, family.head, self._grammar) if family.has(*_SUBJECTS) else None
        )
        return verb if verb in family.order else None

    def _is_not_second(self, family: Arrangement) -> bool:
        """Whether a main statement has other than one phrase before its finite verb."""
        arcs, head, _ = family
        is_main = not head.head or (head.relation == "conj" and not head.head.head)
        if not is_main or family.has("mark") or not (verb := self._finite(family)):
            return False
        if verb.feats.get("Mood") == "Imp" or any(word.lemma == "?" for word in arcs.words):
            return False
        phrases = [w for w in family.before(verb) if w is head or not has_role(w, *_OUTSIDE)]
        if head in phrases and head.upos != "VERB":
            return False  # A predicate's own modifiers come with it.
        return len(phrases) - any(w.relation == "parataxis" for w in phrases[:-1]) != 1

    def _is_not_last(self, family: Arrangement) -> bool:
        """Whether more follows the finite verb of a relative clause, or one that a link opens."""
        arcs, head, _ = family
        links = [lemma_of(word) for word in arcs.below(head, "mark")]
        is_linked = has_role(head, "acl") or not self.tables.verb_last.isdisjoint(links)
        if not is_linked or not (verb := self._finite(family)):
            return False
        if len(arcs.below(head, "aux")) > 1:  # It may open a group of verbs: "hat sehen können".
            inside = [word for word in family.after(verb) if word in family.before(head)]
            return any(word.upos not in VERBAL for word in inside)
        late = (*_MIDDLE, "aux", "cop") if self.tables.finite_verb_last else _MIDDLE
        return any(
            self.tables.finite_verb_last if w is head else has_role(w, *late)
            for w in family.after(verb)
        )

    def _is_unclosed(self, family: Arrangement) -> bool:
        """Whether the middle field goes on after an infinitive, a participle or a particle."""
        arcs, head, order = family
        is_dependent = family.has("aux") or head.feats.get("VerbForm") == "Inf"
        closing = arcs.first(head, "compound:prt") if not is_dependent else head
        if head.upos != "VERB" or closing not in order:
            return False
        if (
            closing is head
            and self._finite(family) in family.after(head)
            and not family.has("mark")
            and not has_role(head, "acl")
        ):
            return False  # It opens the clause: "Gelesen hat sie es nicht".
        assert closing
        is_early = (
            closing is not head
            and head in family.after(closing)
            and not family.has("mark")
            and not head.head
        )
        return is_early or any(
            w is not head and has_role(w, *_MIDDLE) for w in family.after(closing)
        )


def _late_numerals(family: Arrangement) -> int:
    """Unless it is stated to be singular, *box* with *3* is *3 boxes*, and not *box 3*."""
    head = family.head
    if head.upos != "NOUN" or head.xpos or head.feats not in ({}, {"Number": "Plur"}):
        return 0
    return sum(word.relation == "nummod" for word in family.after(head))


def _early_sequels(family: Arrangement) -> int:
    """How many lifted relative clauses, appositions and conjuncts stand before their own heads."""
    arcs, head, order = family
    return sum(
        any(word.head in arcs.phrase(other) for other in family.after(word) if other is not head)
        for word in order
        if word is not head and word.head is not head and is_sequel(word.relation)
    )


def is_sequel(relation: str) -> bool:
    return relation in ("acl", "acl:relcl", "appos", "conj")


def _swaps_nouns(family: Arrangement) -> bool:
    """Whether a noun that is the object precedes one that is the subject: few show their case."""
    nouns = [w.relation for w in family.order if w.upos in NOUNS and w is not family.head]
    return "nsubj" in nouns and "obj" in nouns[: nouns.index("nsubj")]


def _lacks_dash(family: Arrangement) -> bool:
    """Whether a clause of two nouns has a dash, and none where its copula would be."""
    arcs, head, order = family
    subject, dashes = arcs.first(head, "nsubj"), [w for w in order if w.lemma in DASHES]
    if not (dashes and subject and subject in order) or family.has("cop", "parataxis"):
        return False
    start, end = sorted(map(order.index, (subject, head)))
    is_nominal = head.upos in NOUNS and subject.upos in NOUNS
    return is_nominal and not any(dash in order[start:end] for dash in dashes)


def _parted_brackets(family: Arrangement) -> int:
    """How many phrases in brackets have left the noun that they remark on."""
    arcs, head, order = family
    count, place = 0, order.index(head)
    for at, word in enumerate(order):
        if len(below := arcs.below(word)) < 2 or word is head or word.relation == "conj":
            continue
        kinds = [kind_of(mark.lemma) for mark in below]
        if OPENER not in kinds or CLOSER not in kinds:
            continue
        if word.head is not head:
            count += 1
        elif head.upos != "VERB" and at < place:
            count += word.relation in ("appos", "parataxis")
        elif head.upos != "VERB":
            count += any(other.relation == "conj" for other in order[place + 1 : at])
    return count


def _quoted_speakers(family: Arrangement) -> int:
    """How many clauses such as *she said* stand between a pair of the family's own quotes."""
    arcs, head, order = family
    marks = [
        n for n, word in enumerate(order) if word.upos == "PUNCT" and kind_of(word.lemma) == QUOTE
    ]
    if len(marks) % 2 or not marks:
        return 0
    quoted = [
        w for start, end in zip(marks[::2], marks[1::2], strict=True) for w in order[start:end]
    ]
    speeches = [word for word in quoted if word.relation == "ccomp" and word is not head]
    if head in quoted and head.upos == "VERB" and speeches and order[marks[0] + 1] in speeches:
        return int(_reports(arcs, head, "obj", "xcomp"))
    return sum(
        word.relation == "parataxis" and _reports(arcs, word, "obj", "xcomp", "ccomp")
        for word in quoted
        if word is not head
    )


def _reports(arcs: Arcs, verb: Word, *complements: str) -> bool:
    """Whether a verb has a third person for its subject, and nothing else to say."""
    subject = arcs.first(verb, "nsubj")
    if verb.upos != "VERB" or not subject or subject.relation == "nsubj:pass":
        return False
    has_quotes = sum(kind_of(word.lemma) == QUOTE for word in arcs.below(verb)) and verb.head
    is_told = [word for word in arcs.below(verb, *complements) if word.upos != "PROPN"]
    return subject.feats.get("Person", "3") == "3" and not is_told and not has_quotes


def _starts_with_verb(family: Arrangement) -> bool:
    """Whether a statement's verb comes first, with nothing to excuse its late subject."""
    _, head, order = family
    if head.upos != "VERB" or head.head or order[-1].lemma == "?" or not family.has("nsubj"):
        return False
    first = next(word for word in order if word is head or not has_role(word, *_OUTSIDE))
    if has_role(first, "aux"):  # "May you live long!"
        return order[-1].lemma == "." and first.lemma in ("be", "have")
    return first is head and not family.has("aux", "ccomp", "expl", "parataxis")


def _has_late_name(family: Arrangement) -> bool:
    """Whether a statement opens with its verbs, and a name is its subject: *Ha cantado Ana*."""
    arcs, head, order = family
    subject = arcs.first(head, "nsubj")
    is_opened = head.upos == "VERB" and (order[0] is head or has_role(order[0], "aux"))
    is_plain = not head.head and order[-1].lemma == "." and not family.has("ccomp", "parataxis")
    return is_opened and is_plain and subject is not None and subject.upos == "PROPN"


def _is_fronted(family: Arrangement) -> bool:
    """*Im Garten hat der Hund geschlafen.*"""
    arcs, head, order = family
    subject = arcs.first(head, "nsubj")
    is_short = not head.head and order[-1].lemma == "." and len(order) <= 5
    return bool(is_short and subject and arcs.first(subject, "det") and has_role(order[0], "obl"))


def _pauses_after_subject(family: Arrangement) -> bool:
    """Whether a lone comma parts a short subject from its verb: *We, sailed*."""
    arcs, head, order = family
    for subject, mark, verb in zip(order, family.before(head)[1:], order[2:], strict=False):
        if mark.lemma == "," and has_role(subject, "nsubj", "expl"):
            is_short = all(word.relation in _SHORT for word in arcs.below(subject))
            return is_short and (verb is head or has_role(verb, "aux", "cop"))
    return False
