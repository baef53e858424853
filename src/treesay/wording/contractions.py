"""Optional contractions: *it is* or *it's*. Those that a language demands are forms or fusions."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from treesay.language import Contraction
from treesay.modelfile import Part
from treesay.trees.marks import WORD, kind_of
from treesay.trees.skeleton import Skeleton
from treesay.wording.context import Context, Sentence, Templates
from treesay.wording.edits import fold, with_capitals
from treesay.wording.ranker import Choices, Codes, Ranker, alike


class Site(NamedTuple):
    """Two neighbours that can contract: the second one's place, and their short forms."""

    place: int
    host: str
    clitic: str
    # The host changes too.
    shrinks: bool
    # The subject follows, so the full words would be wrong.
    required: bool
    # The clitic is the word's lemma.
    is_given: bool


class Contractions:
    def __init__(self, table: Sequence[Contraction]) -> None:
        self._by_word: dict[str, tuple[Contraction, dict[str, str], dict[str, str]]] = {}
        for entry in table:
            hosts = _hosts(entry.hosts)
            self._by_word[entry.full] = entry, hosts, hosts | _hosts(entry.inverted or "")
            # Some treebanks make the clitic its own lemma. Its host must still change with it.
            if any(full != short for full, short in hosts.items()):
                self._by_word[entry.clitic] = self._by_word[entry.full]

    def sites(
        self, skeleton: Skeleton, order: Sequence[int], forms: Sequence[str]
    ) -> Iterator[Site]:
        """Where a sentence can contract. `forms` are as spoken, and empty for a fixed word."""
        for place in range(1, len(order)):
            if (found := self._by_word.get(forms[place])) is None:
                continue
            entry, hosts, inverted_hosts = found
            inverted = entry.inverted is not None and _is_inverted(skeleton, order, place)
            short = (inverted_hosts if inverted else hosts).get(fold(forms[place - 1]))
            if short and _are_fit(skeleton, order, place, entry):
                host = with_capitals(short, forms[place - 1])
                shrinks, is_given = host != forms[place - 1], forms[place] == entry.clitic
                yield Site(place, host, entry.clitic, shrinks, inverted, is_given)


def contraction_choices(features: Codes) -> Choices:
    """At each site: the full words, or the short ones."""
    return alike(features, range(2), np.zeros((len(features), 2)))


class Decided(NamedTuple):
    """A site, the batch's row of its second word, and the log probabilities of full and short."""

    row: int
    site: Site
    made: bool
    odds: tuple[float, float]


class Contractor:
    def __init__(self, part: Part, table: Sequence[Contraction]) -> None:
        self.contractions = Contractions(table)
        # The wording of format 1 takes a clitic for one more form of its lemma.
        self.can_be_steered = "contraction-weights.npy" in part.members
        if self.can_be_steered:
            self._templates = Templates(part, "contraction")
            self._ranker = Ranker(part, "contraction-weights")

    def decide(
        self, sentences: Sequence[Sentence], context: Context, forms: Sequence[str]
    ) -> list[Decided]:
        """Every site that no neighbouring contraction rules out."""
        sites, start = [], 0
        for sentence in sentences:
            own = forms[start : start + len(sentence.order)]
            found = self.contractions.sites(sentence.skeleton, sentence.order, own)
            sites += [(start + site.place, site, sentence) for site in found]
            start += len(own)
        if not sites:
            return []
        features = context.features(self._templates, np.array([row for row, *_ in sites]))
        scores = self._ranker.rank(contraction_choices(features)).reshape(-1, 2).tolist()
        decided = [
            Decided(row, site, *_choice(site, sentence, full, short))
            for (row, site, sentence), (full, short) in zip(sites, scores, strict=True)
        ]
        # Of "it is not", either pair may contract, but not both.
        taken: set[int] = set()
        for entry in sorted(decided, key=lambda entry: (entry.odds[0], -entry.row)):
            if entry.made and taken.isdisjoint((entry.row - 1, entry.row + 1)):
                taken.add(entry.row)
        return [entry for entry in decided if taken.isdisjoint((entry.row - 1, entry.row + 1))]


def _choice(
    site: Site, sentence: Sentence, full: float, short: float
) -> tuple[bool, tuple[float, float]]:
    wish = sentence.style.contractions
    if site.is_given or wish == "always" or (site.required and wish == "auto"):
        return True, (-math.inf, 0.0)
    if wish == "never":
        return False, (0.0, -math.inf)
    node, form = sentence.demand or (-1, "")
    if node == sentence.order[site.place] or (
        node == sentence.order[site.place - 1] and site.shrinks
    ):
        # Whoever demands a form knows its score.
        made = form in (site.clitic, fold(site.host))
        return made, (-math.inf, 0.0) if made else (0.0, -math.inf)
    return short > full, (full, short)


def _hosts(text: str) -> dict[str, str]:
    pairs = (item.partition(":") for item in text.split())
    return {full: short or full for full, _, short in pairs}


def _are_fit(skeleton: Skeleton, order: Sequence[int], place: int, entry: Contraction) -> bool:
    """Whether two neighbours belong to one clause, and the second is not stressed."""
    host, word = order[place - 1], order[place]
    heads, nodes = skeleton.heads, skeleton.nodes
    if heads[host] not in (heads[word], word) and heads[word] != host:
        return False
    if entry.final:
        # Neither "to have not" nor "she had not a penny" contracts, but "there is not" does.
        own = [nodes[node].relation for node in skeleton.dependents[host]]
        finite = "VerbForm=Inf" not in nodes[host].feats
        return finite and (nodes[host].upos != "VERB" or "expl" in own)
    goes_on = place + 1 < len(order) and kind_of(nodes[order[place + 1]].lemma) == WORD
    # A main verb shrinks only as in "there's" or "let's", and an auxiliary only before its verb.
    if nodes[word].upos == "AUX":
        return goes_on and (heads[word] in order[place:] or place == 1)
    return goes_on and (nodes[word].upos != "VERB" or nodes[host].relation == "expl")


def _is_inverted(skeleton: Skeleton, order: Sequence[int], place: int) -> bool:
    """Whether a word stands between an auxiliary and the subject of their clause."""
    head = skeleton.heads[order[place]]
    if head < 0 or skeleton.nodes[order[place - 1]].upos not in ("AUX", "VERB"):
        return False
    subjects = [n for n in skeleton.dependents[head] if is_subject(skeleton.nodes[n].relation)]
    return bool(subjects) and min(map(order.index, subjects)) > place


def is_subject(relation: str) -> bool:
    return relation.startswith(("nsubj", "expl"))
