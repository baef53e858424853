"""What a tree says about the features of each of its words."""

from collections.abc import Sequence

from treesay.language import Language
from treesay.morphology.tags import OPEN_CLASSES, values_of
from treesay.trees.skeleton import Skeleton

_HELPERS = ("aux", "cop")
_MODIFIERS = ("amod", "det", "det:poss", "nummod")
_OF_THE_NOUN = ("Gender", "Number", "Case", "Definite")


class Cues:
    """Cues are strings, and belong to the model format. `feats` may be filled in later."""

    def __init__(self, skeleton: Skeleton, feats: Sequence[str], language: Language) -> None:
        self._skeleton, self._nodes = skeleton, skeleton.nodes
        self._feats = feats
        self._singular_conjunctions = language.singular_conjunctions
        self._singular_numerals = language.singular_numerals
        self._subjects = language.subjects

    def of(self, node: int) -> tuple[str, ...]:
        relation, head = self._nodes[node].relation, self._skeleton.heads[node]
        clause = head if relation.startswith(_HELPERS) else node
        subject, first = self._subject(node), node
        while self._nodes[first].relation == "conj":
            first = self._skeleton.heads[first]
        number, person, gender = self._agreement(subject)
        above = values_of(self._feats[head]) if relation.startswith(("det", "amod", "acl")) else {}
        return (
            f"relation {relation}",
            f"aux {self._lemmas(clause, 'aux', node)}",
            f"marker {self._lemmas(clause, 'mark', node)} {self._lemmas(node, 'case', node)}",
            f"number {number}",
            f"person {person}",
            f"gender {gender}",
            f"head {above.get('Gender')} {above.get('Number')} {above.get('Case')}",
            *self._of_role(node, first),
            *(
                self._of_verb(node, clause, subject)
                if self._nodes[node].upos in ("VERB", "AUX")
                else self._of_noun(node, first)
            ),
        )

    def demands(self, node: int) -> dict[str, str]:
        """The gender that a noun asks of its modifier or predicate, or a pronoun's person."""
        upos = self._nodes[node].upos
        modifies = self._nodes[node].relation in _MODIFIERS
        governor = self._skeleton.heads[node] if modifies else self._subject(node)
        if governor is None or (not modifies and self._below(governor, "conj")):
            return {}
        word = self._nodes[governor]
        if word.upos == "NOUN" and (modifies or upos == "ADJ"):
            gender = values_of(self._feats[governor]).get("Gender")
            return {"Gender": gender} if gender else {}
        is_personal = upos in ("VERB", "AUX") and word.upos == "PRON"
        own = self._subjects.get(word.lemma.lower(), {}) if is_personal else {}
        return {name: values_of(word.feats).get(name, value) for name, value in own.items()}

    def _of_role(self, node: int, first: int) -> tuple[str, ...]:
        """A conjunct has the role of the `first`."""
        word, role = self._nodes[node], self._nodes[first].relation
        lemma = "" if word.upos in OPEN_CLASSES else word.lemma.lower()
        marker = self._lemmas(node, "case", node) or self._lemmas(first, "case", node)
        modifies = role.startswith(("det", "amod", "acl", "nummod"))
        above = values_of(self._feats[self._skeleton.heads[first]]) if modifies else {}
        return (
            *(f"role {role} {bool(marker)}", f"word {lemma}", f"case {marker}"),
            *(f"noun's {name} {above.get(name)}" if modifies else "" for name in _OF_THE_NOUN),
        )

    def _of_verb(self, node: int, clause: int, subject: int | None) -> tuple[str, ...]:
        word, head = self._nodes[node], self._skeleton.heads[clause]
        relation, twin = self._nodes[clause].relation, {}
        # A conjunct that has no subject or auxiliary of its own shares those of the first.
        if relation == "conj" and not any(
            self._below(clause, name) for name in ("nsubj", *_HELPERS)
        ):
            twin = values_of(self._feats[head])
            clause = head if self._nodes[head].upos == "VERB" else clause
        helpers = [n for name in _HELPERS for n in self._below(clause, name) if n != node]
        group = " ".join(
            sorted(f"{self._nodes[n].lemma.lower()}/{self._nodes[n].relation}" for n in helpers)
        )
        own = (
            f"{word.lemma.lower()}/{word.relation}"
            if word.relation.startswith(_HELPERS)
            else "main"
        )
        own_subject = "".join([self._nodes[n].relation for n in self._below(clause, "nsubj")[:1]])
        marker = self._lemmas(clause, "mark", node)
        number, person, _ = self._agreement(subject)
        kind = "" if subject is None else self._nodes[subject].upos
        return (
            f"group {own} {group}",
            f"helped {own} {bool(helpers)} {own_subject or marker}",
            f"voice {bool(helpers)} {own_subject} {bool(self._below(clause, 'csubj'))}",
            f"clause {relation} {bool(own_subject)} {bool(helpers)} {bool(marker)}",
            f"like {twin.get('VerbForm')} {twin.get('Tense')}" if twin else "",
            f"subject {number or ('Sing' if kind in ('NOUN', 'PROPN') else kind)} {person}",
        )

    def _of_noun(self, node: int, first: int) -> tuple[str, ...]:
        # That a noun has no determiner is no cue: a user's "otter" is not to become "otters".
        numerals = [self._nodes[n].lemma.lower() for n in self._below(node, "nummod")]
        numbers = [values_of(self._feats[n]).get("Number") for n in self._below(node, "det")]
        modifies = self._nodes[node].relation.startswith(("compound", "amod"))
        return (
            f"counted {modifies} {numerals[0] in self._singular_numerals}" if numerals else "",
            f"numeral {numerals[0][:12]}" if numerals else "",
            f"det {self._lemmas(node, 'det', node)} {numbers[0]}" if numbers else "",
            f"det {numbers[0]}" if numbers else "",
            f"amod {self._lemmas(node, 'amod', node)}",
            f"governed {self._nodes[first].relation} {bool(self._below(node, 'cop'))}",
        )

    def _subject(self, node: int) -> int | None:
        while True:
            relation = self._nodes[node].relation
            for subject in self._below(node, "nsubj"):
                relative = "PronType=Rel" in self._feats[subject] and relation.startswith("acl")
                return self._skeleton.heads[node] if relative else subject
            if not relation.startswith((*_HELPERS, "conj")):
                return None
            node = self._skeleton.heads[node]

    def _agreement(self, subject: int | None) -> tuple[str, str, str]:
        """The number, person and gender that a subject asks for."""
        if subject is None:
            return "none", "none", "none"
        conjuncts = sorted(self._below(subject, "conj"), key=lambda n: self._nodes[n].hint)
        either = conjuncts and self._lemmas(conjuncts[-1], "cc", -1) in self._singular_conjunctions
        values = values_of(self._feats[conjuncts[-1] if either else subject])
        number = "Plur" if conjuncts and not either else values.get("Number", "")
        return number, values.get("Person", "3"), values.get("Gender", "")

    def _below(self, head: int, relation: str) -> list[int]:
        """A node's dependents of a universal relation."""
        dependents = self._skeleton.dependents[head]
        return [n for n in dependents if self._nodes[n].relation.partition(":")[0] == relation]

    def _lemmas(self, head: int, relation: str, but: int) -> str:
        lemmas = (self._nodes[n].lemma for n in self._below(head, relation)[:3] if n != but)
        return " ".join([lemma.lower() for lemma in lemmas if lemma.isalpha()])
