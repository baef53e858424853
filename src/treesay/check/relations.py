"""Doubts about relations, even those that leave no trace in the order."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from treesay.check.doubts import REMEMBERED, Doubt, rival_of, shared, shares_of, slip_odds
from treesay.stages.hypotheses import Reading
from treesay.stages.ordering.grammar.patterns import Patterns, Symbol, universal

# The dependents that show what sort of phrase a word heads: prepositional, a clause, a conjunct.
_MARKERS = {"case": "case", "mark": "mark", "cc": "cc", "cop": "clause", "nsubj": "clause"}
# If this share of a relation's words have a twin under their head, a twin says nothing against it.
_FREELY_REPEATED = 1 / 3
_RIVALS = 6
# Few slips land on a relation that has less than this share of all words.
_RARE = 0.005
# Counts that back one another up give odds beyond these, which no treebank is large enough to bear.
_SUREST = 9.0
# Treebanks draw the lines between a relation's subtypes each in its own way.
_SUBTYPE = 4.0


class Edge(NamedTuple):
    """A word under its head."""

    upos: str
    lemma: str
    head_upos: str
    head_lemma: str
    before: bool


class ArcEvidence(NamedTuple):
    """A relation, and all that speaks for or against it."""

    relation: str
    edge: Edge
    markers: str
    # The universal relations of the head's other dependents.
    siblings: frozenset[str]

    @property
    def in_clause(self) -> bool:
        return "cop" in self.siblings


class RelationCheck:
    """Asks whether such a word, on that side of such a head, mostly has another relation.

    The model's patterns stop at a head's dependents. What those have below them, and which
    relations a head may have twice, is counted in the treebank under check: `note` it all first.
    """

    def __init__(self, patterns: Patterns) -> None:
        self._patterns = patterns
        self._relations: dict[tuple[str, str], list[str]] = {}
        for relation, upos, lemma in map(patterns.symbol, range(len(patterns.names))):
            if relation and upos:
                self._relations.setdefault((upos, lemma), []).append(relation)
        self._counts = lru_cache(REMEMBERED)(self._count)
        self._shares = lru_cache(REMEMBERED // 10)(self._share)
        # By UPOS, relation and markers, where None is any; and the relations that had a twin.
        self._marked: Counter[tuple[str, str | None, str | None]] = Counter()
        # Likewise by the head's UPOS, the relation, and whether the head has a copula.
        self._heads: Counter[tuple[str, str | None, bool | None]] = Counter()
        self._uses: Counter[str] = Counter()
        self._twins: Counter[str] = Counter()

    def note(self, word: ArcEvidence) -> None:
        for relation in (word.relation, None):
            self._heads[word.edge.head_upos, relation, word.in_clause] += 1
            self._heads[word.edge.head_upos, relation, None] += 1
            self._marked[word.edge.upos, relation, word.markers] += 1
            self._marked[word.edge.upos, relation, None] += 1
        self._uses[word.relation] += 1
        self._twins[word.relation] += universal(word.relation) in word.siblings

    def doubts(self, word: ArcEvidence) -> Iterator[Doubt]:
        """The likeliest rival. One that differs only in its subtype hides no other."""
        shares = self._shares(word.edge, word.relation)
        weights = {
            relation: share * self._fit(word, relation) * self._fit_of_head(word, relation)
            for relation, share in shares.items()
        }
        while len(weights) > 1:
            odds, other = rival_of(word.relation, weights)
            odds = min(odds, _SUREST) + self._slip_odds(word, other)
            if universal(other) != universal(word.relation):
                yield Doubt("relation", odds, word.relation, other)
                return
            yield Doubt("relation", min(odds, _SUBTYPE), word.relation, other)
            weights[word.relation] += weights.pop(other)

    def _slip_odds(self, word: ArcEvidence, right: str) -> float:
        """A label may be rare for the word's class, and rare for any."""
        upos, marked = word.edge.upos, self._marked
        wrong = marked[upos, None, None] - marked[upos, right, None]
        in_class = slip_odds(marked[upos, word.relation, None] / wrong)
        return in_class + slip_odds(self._uses[word.relation] / self._uses.total(), _RARE)

    def _fit_of_head(self, word: ArcEvidence, relation: str) -> float:
        """The chance that the head is a predicate or not, as it is. A noun that is takes an obl."""
        upos, heads = word.edge.head_upos, self._heads
        itself = relation == word.relation
        usual = heads[upos, None, word.in_clause] / heads[upos, None, None]
        alike = heads[upos, relation, word.in_clause] - itself + usual
        return alike / (heads[upos, relation, None] - itself + 1)

    def _fit(self, word: ArcEvidence, relation: str) -> float:
        """The chance of the word's markers and twin, if it had this relation."""
        upos, marked = word.edge.upos, self._marked
        itself = relation == word.relation  # A word is no witness for its own label.
        usual = marked[upos, None, word.markers] / marked[upos, None, None]
        markers = marked[upos, relation, word.markers] - itself + usual
        markers /= marked[upos, relation, None] - itself + 1
        if universal(relation) not in word.siblings:
            return markers
        twins = max(self._twins[relation] - 2 * itself, 0)
        return markers * min(1.0, (twins + 1) / (self._uses[relation] + 2) / _FREELY_REPEATED)

    def _share(self, edge: Edge, found: str) -> dict[str, float]:
        """The probabilities of the relation found, and of its few likeliest rivals."""
        upos, lemma, head_upos, head_lemma, before = edge
        lemmas = [("", ""), ("", head_lemma), (lemma, ""), (lemma, head_lemma)]
        contexts = [self._counts(Edge(upos, a, head_upos, b, before)) for a, b in lemmas]
        shares = shares_of(list({**contexts[0], found: 0}), *contexts)
        likeliest = sorted(shares, key=shares.__getitem__)[-_RIVALS:]
        return {relation: shares[relation] for relation in (*likeliest, found)}

    def _count(self, edge: Edge) -> dict[str, int]:
        head = Symbol("", edge.head_upos, edge.head_lemma)
        general = edge._replace(head_lemma="")
        known = self._relations.get((edge.upos, edge.lemma), ())
        counts = {}
        for relation in known if edge == general else self._counts(general):
            word = Symbol(relation, edge.upos, edge.lemma)
            if count := self._patterns.count((word, head) if edge.before else (head, word)):
                counts[relation] = count
        return counts


def attachments(reading: Reading) -> Iterator[ArcEvidence | None]:
    """Each word's attachment, as spoken. The root has none."""
    skeleton = reading.skeleton
    nodes, heads = skeleton.nodes, skeleton.heads
    place = {node: at for at, node in enumerate(reading.order)}
    below = [Counter(nodes[other].relation for other in family) for family in skeleton.dependents]
    for node in reading.order:
        if not node:
            yield None
            continue
        word, head = nodes[node], nodes[heads[node]]
        edge = Edge(word.upos, word.lemma, head.upos, head.lemma, place[node] < place[heads[node]])
        markers = {_MARKERS.get(universal(relation), "") for relation in below[node]}
        siblings = [
            universal(name) for name, n in below[heads[node]].items() if n > (name == word.relation)
        ]
        yield ArcEvidence(
            word.relation, edge, "".join(sorted(markers)), shared(frozenset(siblings))
        )
