"""Filling in features that a tree leaves out, from the subject, the head and the function words."""

import math
from collections.abc import Sequence
from functools import lru_cache

from treesay.modelfile import Part
from treesay.trees.skeleton import Skeleton
from treesay.wording.tables import COUNT, Memo, Table
from treesay.wording.tags import Tag, Tagset, feature_set

_NOMINAL = ("NOUN", "PROPN", "PRON")
# A speaker who wanted one of these would have said so, unless the tree demands it.
_UNASKED = frozenset(
    ["Tense=Past", "Tense=Fut", "Tense=Imp", "Mood=Sub", "Mood=Cnd", "Degree=Cmp", "Degree=Sup"]
)
_RELUCTANCE = 2.0


@lru_cache(maxsize=8192)
def _values(feats: str) -> dict[str, str]:
    return {item.partition("=")[0]: item.partition("=")[2] for item in feature_set(feats)}


def _family(skeleton: Skeleton, node: int) -> dict[str, list[int]]:
    """A node's dependents by their universal relation."""
    family: dict[str, list[int]] = {}
    for dependent in skeleton.dependents[node]:
        relation = skeleton.nodes[dependent].relation.partition(":")[0]
        family.setdefault(relation, []).append(dependent)
    return family


class Cues:
    """What a tree says about the features of each of its words. `feats` may be filled in later."""

    def __init__(self, skeleton: Skeleton, feats: Sequence[str]) -> None:
        self._skeleton = skeleton
        self._feats = feats
        self._families = [_family(skeleton, node) for node in range(len(skeleton))]
        self._subjects: list[int | None] = []
        for node, word in enumerate(skeleton.nodes):
            subject = self._own_subject(node)
            if subject is None and word.relation.startswith(("aux", "cop", "conj")):
                subject = self._subjects[skeleton.heads[node]]
            self._subjects.append(subject)

    def _own_subject(self, node: int) -> int | None:
        for subject in self._families[node].get("nsubj", ()):
            relative = "PronType=Rel" in self._feats[subject]
            if relative and self._skeleton.nodes[node].relation.startswith("acl"):
                return self._skeleton.heads[node]
            return subject
        return None

    def of(self, node: int) -> tuple[str, ...]:
        relation = self._skeleton.nodes[node].relation
        head = self._skeleton.heads[node]
        helper = relation.startswith(("aux", "cop"))
        clause = head if helper else node
        subject = self._subjects[node]
        if subject is None:
            number = person = gender = "none"
        else:
            agreeing = _values(self._feats[subject])
            number, person = agreeing.get("Number", ""), agreeing.get("Person", "3")
            gender = agreeing.get("Gender", "")
            if "conj" in self._families[subject]:
                number = "Plur"
        above = _values(self._feats[head]) if relation.startswith(("det", "amod", "acl")) else {}
        return (
            f"relation {relation}",
            f"aux {self._lemmas(clause, 'aux', node)}",
            f"marker {self._lemmas(clause, 'mark', node)} {self._lemmas(node, 'case', node)}",
            f"number {number}",
            f"person {person}",
            f"gender {gender}",
            f"head {above.get('Gender')} {above.get('Number')} {above.get('Case')}",
        )

    def _lemmas(self, head: int, relation: str, but: int) -> str:
        nodes = self._skeleton.nodes
        found = self._families[head].get(relation, [])[:3]
        return " ".join(
            [nodes[n].lemma.lower() for n in found if n != but and nodes[n].lemma.isalpha()]
        )


class Agreement:
    """Naive Bayes over the cues, among the readings that the stated features allow."""

    def __init__(self, part: Part, tagset: Tagset) -> None:
        self._tagset = tagset
        self._counts = Table(part, "cues", [len(tagset.cells), COUNT])
        self._totals = self._counts_of("")
        self._decided = Memo()

    def _counts_of(self, cue: str) -> dict[int, int]:
        return {row[0]: row[1] for row in self._counts[cue]}

    def settle(self, skeleton: Skeleton, readings: Sequence[tuple[Tag, ...]]) -> list[Tag]:
        """One tag for each node."""
        tags = [options[0] for options in readings]
        feats = [tag.feats for tag in tags]
        cues = Cues(skeleton, feats)
        undecided = [node for node, options in enumerate(readings) if len(options) > 1]
        # Nouns go first, since the others agree with them.
        for node in sorted(undecided, key=lambda node: tags[node].upos not in _NOMINAL):
            key = readings[node], cues.of(node)
            tag = self._decided.get(key)
            if tag is None:
                tag = self._likeliest(*key)
                self._decided.keep(key, tag)
            tags[node], feats[node] = tag, tag.feats
        return tags

    def _likeliest(self, options: tuple[Tag, ...], cues: tuple[str, ...]) -> Tag:
        everything = sum(self._totals.values()) + 1
        tables = list(map(self._counts_of, cues))
        shares = [(table, (sum(table.values()) + 1) / everything) for table in tables if table]

        def score(tag: Tag) -> float:
            cell = self._tagset.numbers.get(tag.cell, -1)
            total = self._totals.get(cell, 0)
            evidence = sum(
                math.log((table.get(cell, 0) + share) / (total + 1)) for table, share in shares
            )
            unasked = len(feature_set(tag.feats) & _UNASKED)
            return 1.5 * math.log(total + 0.1) + evidence - _RELUCTANCE * unasked

        return max(options, key=score)
