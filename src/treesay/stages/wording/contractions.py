"""Optional contractions: *it is* or *it's*. Those that a language demands are forms or fusions."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.language import Contraction
from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.ranker import Ranker
from treesay.stages.style import ContractionChoice
from treesay.stages.wording.context import Speech, Templates
from treesay.stages.wording.inflection import Inflected
from treesay.stages.wording.liaisons import Line
from treesay.stages.wording.originals import Originals
from treesay.trees.batch import Column
from treesay.trees.marks import WORD, kind_of
from treesay.trees.skeleton import Skeleton, arrange, is_subject


class Site(NamedTuple):
    """Two neighbours that can contract: the second one's row, and their short forms."""

    row: int
    host: str
    clitic: str
    # The subject follows, so the full words would be wrong.
    required: bool
    # The clitic is the word's lemma.
    is_given: bool


class Contractions:
    def __init__(self, table: Sequence[Contraction]) -> None:
        self._by_word: dict[str, tuple[Contraction, dict[str, str], dict[str, str]]] = {}
        for entry in table:
            hosts = entry.host_forms()
            self._by_word[entry.full] = entry, hosts, entry.host_forms(inverted=True)
            # Some treebanks make the clitic its own lemma. Its host must still change with it.
            if any(full != short for full, short in hosts.items()):
                self._by_word[entry.clitic] = self._by_word[entry.full]

    def sites(self, speech: Speech, forms: Column, free: NDArray[np.bool_]) -> Iterator[Site]:
        """Where neighbours can contract, if both are `free`."""
        for row in np.flatnonzero(forms.map(self._by_word.__contains__) & free).tolist():
            before, form = (forms.values[number] for number in forms.numbers[[row - 1, row]])
            if fold(before) in self._by_word[form][2] and free[row - 1]:
                yield from self._site(row, before, form, *speech.locate(row))

    def contract_all(self, line: Line) -> list[int]:
        """Contract a sentence in place wherever it can be, and give the hosts' places."""
        skeleton, hosts = arrange(list(line.nodes), list(line.heads)), list[int]()
        forms, order = line.forms, skeleton.row_order()
        for place in reversed(range(1, len(forms))):
            is_free = place not in hosts and place not in line.fixed and place - 1 not in line.fixed
            if is_free and forms[place] in self._by_word:
                before, form = forms[place - 1 : place + 1]
                for site in self._site(place, before, form, skeleton, order, place):
                    forms[place - 1 : place + 1] = site.host, site.clitic
                    hosts.append(place - 1)
        return hosts

    def _site(
        self, row: int, before: str, form: str, skeleton: Skeleton, order: Sequence[int], place: int
    ) -> Iterator[Site]:
        entry, hosts, inverted_hosts = self._by_word[form]
        inverted = entry.inverted is not None and _is_inverted(skeleton, order, place)
        short = (inverted_hosts if inverted else hosts).get(fold(before))
        if place and short and _are_fit(skeleton, order, place, entry):
            yield Site(
                row, with_capitals(short, before), entry.clitic, inverted, form == entry.clitic
            )


class Decided(NamedTuple):
    """Whether a site contracts, and the log probabilities of the full and the short words."""

    site: Site
    made: bool
    odds: tuple[float, float]


class Contractor:
    def __init__(self, part: Part, table: Sequence[Contraction]) -> None:
        self.contractions = Contractions(table)
        self._templates = Templates(part, "contraction")
        self._ranker = Ranker(part, "contraction-weights")
        # Otherwise the model takes a clitic for one more form of its lemma.
        self.can_be_steered = "contractions" in read_strings(part, "habits")

    def contract(
        self,
        speech: Speech,
        words: Inflected,
        wish: ContractionChoice,
        demands: Mapping[int, str],
        originals: Originals,
    ) -> list[int]:
        """Contract `words` in place, and give the rows that a clitic now follows."""
        free = ~words.given
        if wish != "auto":
            free[list(originals.forms)] = True
        sites = list(self.contractions.sites(speech, words.spelt, free))
        if not sites:
            return []
        features = words.context.features(self._templates, np.array([site.row for site in sites]))
        leads = self._ranker.scores(features, 1).tolist()
        wishes = [
            originals.wishes.get(site.row, wish) if wish == "auto" else wish for site in sites
        ]
        decided = [_decided(*own, demands) for own in zip(sites, leads, wishes, strict=True)]
        # Of "it is not", either pair may contract, but not both.
        taken: set[int] = set()
        for (row, *_), made, _ in sorted(decided, key=lambda d: (d.odds[0], -d.site.row)):
            taken |= {row} if made and taken.isdisjoint((row - 1, row + 1)) else set()
        changes: dict[int, str] = {}
        for (row, host, clitic, *_), made, odds in decided:
            if taken.isdisjoint((row - 1, row + 1)):
                words.scores[row] = odds[made]
                for place, short in ((row - 1, host), (row, clitic)):
                    if short != words.forms[place]:
                        pairs = zip((fold(words.forms[place]), fold(short)), odds, strict=True)
                        words.chances[place] = {f: score for f, score in pairs if score > -math.inf}
                        changes |= {place: short} if made else {}
        words.respell(changes)
        return sorted(row - 1 for row in taken)


def _decided(
    site: Site, lead: float, wish: ContractionChoice, demands: Mapping[int, str]
) -> Decided:
    if site.is_given or wish == "always" or (site.required and wish == "auto"):
        made = True
    elif wish == "never":
        made = False
    elif demand := demands.get(site.row) or demands.get(site.row - 1):
        # Whoever demands a form knows its score.
        made = demand in (site.clitic, fold(site.host))
    else:
        full = -math.log1p(math.exp(min(lead, 50.0)))
        return Decided(site, lead > 0, (full, min(0.0, full + lead)))
    return Decided(site, made, (-math.inf, 0.0) if made else (0.0, -math.inf))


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
