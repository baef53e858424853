"""A sentence while it is being changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Arcs, Word, has_role
from treesay.grammar.base import Grammar
from treesay.grammar.subjects import clause_head
from treesay.grammar.syntax import Syntax
from treesay.grammar.ties import REFLEXIVE, SUBJECT_VERB, Tie, ties, verb_concord
from treesay.trees.edits import close_gap


class Revision:
    """Changes its list of words in place. `notes` gathers what the user is to be warned of."""

    def __init__(self, words: list[Word], grammar: Grammar, ordered: bool) -> None:
        self.words, self.grammar, self.ordered = words, grammar, ordered
        self.notes: list[str] = []
        # The words of the clauses that were said anew, whose order is settled.
        self.settled: set[Word] = set()
        # The clauses whose verbs depend on something that has changed.
        self.restated: list[Word] = []
        # A word that was added by hand has no line, and no place yet. Those added here have one.
        self._line = 0 if any(word.line is not None for word in words) else None
        self._known = set(words)

    @property
    def arcs(self) -> Arcs:
        return Arcs(self.words)

    @property
    def syntax(self) -> Syntax:
        if not isinstance(self.grammar, Syntax):
            cause = "treesay has no tables for this tree's language, and this change needs them"
            fix = "name its language with language=, or write tables for it (docs/grammar.md)"
            raise TreeError(cause, fix)
        return self.grammar

    def note(self, word: Word, reason: str) -> None:
        self.notes.append(f"{shorten(word.lemma or word.form)} {reason}")

    def put(self, word: Word, before: Word) -> Word:
        self.replace([], [word], self.words.index(before))
        return word

    def replace(self, old: list[Word], new: list[Word], place: int | None = None) -> None:
        """Let words take the place of a stretch of others."""
        place = min(map(self.words.index, old)) if place is None else place
        gone = set(old)
        self.words[place:] = new + [word for word in self.words[place:] if word not in gone]
        for word in new:
            if word not in self._known:
                word.line = self._line

    def drop(self, top: Word) -> None:
        """Take a word out, with all below it."""
        self.replace(self.arcs.phrase(top), [])
        if top.head:
            close_gap(top.hint, self.arcs.below(top.head))

    def fix_order(self) -> None:
        """Give the settled words hints, so that the tree says the same without `keep_order`."""
        arcs = self.arcs
        settled = {word for word in self.settled if word in arcs.places and word.head}
        for head in dict.fromkeys(word.head for word in self.words if word in settled):
            assert head
            # The hints of a phrase's own words, which were not moved, keep them next to it.
            inner = sorted(
                (w for w in arcs.below(head) if w.hint and w not in settled),
                key=lambda w: abs(w.hint),
            )
            placed = [word for word in arcs.below(head) if word in settled]
            before = [w for w in reversed(placed) if arcs.places[w] < arcs.places[head]]
            for side, outer in (-1, before), (1, [word for word in placed if word not in before]):
                for rank, word in enumerate([w for w in inner if w.hint * side > 0] + outer, 1):
                    word.hint = side * rank
        for word in self.words:
            word.hint *= word.head is not None

    @contextmanager
    def agreeing(self) -> Iterator[None]:
        """Enforce the ties that an edit changes. A treebank's own slips are left as they are."""
        before = {(tie.target, tie.kind): tie for tie in ties(self.arcs, self.grammar)}
        broken = {key: names for key, tie in before.items() if (names := tie.broken())}
        reflexives = [(t, dict(t.controller.feats)) for t in before.values() if t.kind == REFLEXIVE]
        yield
        # The "me" of "je me lave" shows that it is reflexive only while the subject is "je".
        marked = [t.target for t, feats in reflexives if t.controller.feats != feats]
        marked = [word for word in marked if not self.grammar.pronouns.is_reflexive(word)]
        for word in marked:
            word.feats["Reflex"] = "Yes"
        arcs = self.arcs
        for tie in ties(arcs, self.grammar):
            key = tie.target, tie.kind
            is_new = key not in before or tie.features != before[key].features
            if tie.kind == SUBJECT_VERB:
                # A new verb has its features from its clause, which knows what "the team" takes.
                is_due = is_new and key in before and not (key in broken and _is_shared(arcs, tie))
            else:
                is_due = is_new or (key not in broken and bool(tie.broken()))
            if is_due:
                # What was amiss in the treebank, and is asked as it was, is the annotators' slip.
                old = before[key].features if key in broken else {}
                slips = [n for n in broken.get(key, ()) if old[n] == tie.features.get(n)]
                slips *= tie.kind != SUBJECT_VERB
                self._enforce(
                    arcs,
                    tie._replace(
                        features={n: v for n, v in tie.features.items() if n not in slips}
                    ),
                )
        for word in marked:
            if word.feats.get("Person") != "3":
                word.feats.pop("Reflex", None)

    def _enforce(self, arcs: Arcs, tie: Tie) -> None:
        word, grammar = tie.target, self.grammar
        if tie.kind != REFLEXIVE:
            tie.enforce()
            return
        old, kept = grammar.pronoun_form(arcs, word), (dict(word.feats), word.form, word.lemma)
        tie.enforce()
        pronoun = grammar.pronouns.nearest(verb_concord(word))
        word.form, word.lemma = "", pronoun.form("reflexive")
        if grammar.pronoun_form(arcs, word) == old:  # "Se" serves both numbers.
            word.feats, word.form, word.lemma = kept


def _is_shared(arcs: Arcs, tie: Tie) -> bool:
    """A joined verb that never agreed with the first one's subject has an unspoken one."""
    head = clause_head(tie.target)
    return has_role(head, "conj") and not arcs.below(head, "nsubj")
