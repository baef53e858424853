"""Reading a clause of a shallow tree: its verbs, subject and negation, and what they state."""

from typing import Any

from treesay.syntax import has
from treesay.trees.changes.rows import Rows, has_role, is_finite
from treesay.trees.verbs import Verbal
from treesay.trees.word import Word


class VerbGroup:
    """The clause that a verb or a predicate belongs to."""

    def __init__(self, rows: Rows, word: Word) -> None:
        self.rows = rows
        self.head = head = word.head if has_role(word, "aux", "cop") and word.head else word
        helpers, subjects = rows.below(head, "aux", "cop"), rows.below(head, "nsubj", "csubj")
        outer, inner = split_helpers(rows, head)
        is_outer = bool(outer) and (word in outer or not any(map(is_finite, [*inner, head])))
        helpers = outer if is_outer else inner
        is_verb = head.upos in ("VERB", "AUX") and not any(has_role(w, "cop") for w in helpers)
        # From the finite verb to the main one.
        self.verbs = sorted([*helpers, *[head] * is_verb], key=self._rank)
        self.subject = subjects[0 if is_outer else -1] if subjects else None
        self.is_inverted = bool(self.verbs) and self._is_inverted()

    def _rank(self, word: Word) -> tuple[bool, bool, bool]:
        return word is self.head, word.relation in ("cop", "aux:pass"), not is_finite(word)

    def subject_words(self) -> list[Word]:
        """The phrase that stands as the subject, which may be *there*."""
        subject = next(iter(self.rows.below(self.head, "expl")), self.subject)
        return self.rows.phrase(subject) if subject else []

    def _is_inverted(self) -> bool:
        verbs, first, index = self.rows.syntax.verbs, self.verbs[0], self.rows.words.index
        can_invert = verbs.support and (first is not self.head or has(verbs.copulas, first.lemma))
        subject = self.subject_words() if can_invert and first.line is not None else []
        return bool(subject) and index(subject[0]) > index(first)

    def negation(self) -> list[Word]:
        rows, words = self.rows, " ".join(self.rows.syntax.clauses.negation)
        heads = dict.fromkeys([self.head, *self.verbs])
        adverbs = (word for head in heads for word in rows.below(head, "advmod"))
        return [w for w in adverbs if has(words, w.lemma) or rows.language.is_clitic(w.lemma)]

    def negative_part(self) -> Word | None:
        """A word that negates the clause from within a phrase: *no money*, *nobody*."""
        rows = self.rows
        tops = rows.below(self.head, "nsubj", "obj", "iobj", "advmod", "det")
        parts = (word for top in tops for word in (top, *rows.below(top, "det")))
        return next((word for word in parts if word.feats.get("PronType") == "Neg"), None)

    def verbal(self) -> Verbal:
        """What the words say, taken literally: *a vu* is a present perfect."""
        first, rows = self.verbs[0], self.rows
        stated: dict[str, Any] = {"mood": first.feats.get("Mood", "Ind")}
        if is_finite(first):
            stated["tense"] = first.feats.get("Tense", "Pres")
        else:
            stated["nonfinite"] = f"VerbForm={first.feats.get('VerbForm', 'Inf')}"
        for word, after in reversed(list(zip(self.verbs, self.verbs[1:], strict=False))):
            stated |= self._meaning(word, after)
        return Verbal(
            negated=bool(self.negation()),
            inverted=self.is_inverted,
            reflexive=any("Reflex" in word.feats for word in rows.below(self.head, "expl", "obj")),
            stative=has(rows.syntax.verbs.copulas, self.verbs[-1].lemma),
            **stated,
        )

    def _meaning(self, word: Word, after: Word) -> dict[str, Any]:
        verbs, lemma = self.rows.syntax.verbs, word.lemma.lower()
        if word.relation == "aux:pass":
            return {"passive": True}
        if lemma == verbs.future:
            return {"tense": "Fut"}
        if (
            lemma in (verbs.perfect.lemma, verbs.other_perfect)
            and after.feats.get("Tense") != "Pres"
        ):
            return {"perfect": True}
        if lemma == verbs.progressive.lemma:
            return {"progressive": True}
        return {} if lemma == verbs.support else {"modal": lemma}


def split_helpers(rows: Rows, head: Word) -> tuple[list[Word], list[Word]]:
    """The outer and the inner clause's auxiliaries and copula, in "the plan is that we go"."""
    helpers = rows.below(head, "aux", "cop")
    copulas = [n for n, word in enumerate(helpers) if has_role(word, "cop")]
    is_nested = copulas and any(w.relation.endswith("subj:outer") for w in rows.below(head))
    count = copulas[0] + 1 if is_nested else 0
    return helpers[:count], helpers[count:]
