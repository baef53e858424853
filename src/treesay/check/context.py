"""A word's features in the light of the words around it, which may indict or vouch for them."""

from collections.abc import Iterator
from typing import NamedTuple

from treesay.check.agreement import AgreementCheck, Demand, demands_of
from treesay.check.doubts import Doubt, shared
from treesay.check.features import FeatureCheck
from treesay.check.government import Governed, GovernmentCheck, governed_in
from treesay.grammar.arcs import Arcs
from treesay.grammar.base import Grammar

# A form that would do for either value leaves the choice to the annotator, who has nothing to go by
# but the context. Any other may be the writer's slip or licence, faithfully annotated.
_ANNOTATORS_CHOICE = 4.0
# Below these odds, of about seven to one, the context is no rule.
_RULE = 2.0


class Demands(NamedTuple):
    """What a sentence's words ask of one another. Words are known by their places."""

    ties: list[tuple[int, int, Demand]]
    governed: list[tuple[int, Governed]]
    # For a word and a feature that is asked of it, the other values that its form would do for.
    leeway: dict[tuple[int, str], frozenset[str]]


def demands_in(arcs: Arcs, grammar: Grammar, features: FeatureCheck) -> Demands:
    ties, governed = list(demands_of(arcs, grammar)), list(governed_in(arcs))
    asked = [(place, tie.name) for *pair, tie in ties if not tie.holds for place in pair]
    asked += [(place, "Case") for place, _ in governed]
    return Demands(
        [(place, partner, shared(tie)) for place, partner, tie in ties],
        [(place, shared(word)) for place, word in governed],
        {
            (place, name): values
            for place, name in asked
            if (values := features.other_values(arcs.words[place], name))
        },
    )


class ContextCheck:
    """Agreement and government, as the treebank under check has them: `note` it all first."""

    def __init__(self) -> None:
        self._agreement, self._government = AgreementCheck(), GovernmentCheck()

    def note(self, demands: Demands) -> None:
        for _, _, tie in demands.ties:
            self._agreement.note(tie)
        for place, word in demands.governed:
            # Only a form that shows its case is a witness that no annotator can have misled.
            if (place, "Case") not in demands.leeway:
                self._government.note(word)

    def reconsidered(
        self, doubts: list[tuple[int, Doubt]], demands: Demands
    ) -> Iterator[tuple[int, Doubt]]:
        """A sentence's doubts, less what the context explains, and with what it finds."""
        support = dict(self._support(demands))
        features = {
            (place, doubt.found): doubt._replace(
                odds=doubt.odds - support.get((place, doubt.found), 0.0)
            )
            for place, doubt in doubts
            if doubt.kind == "features"
        }
        suspect = {key for key, doubt in features.items() if doubt.odds > _RULE}
        yield from ((place, doubt) for place, doubt in doubts if doubt.kind != "features")
        yield from ((place, doubt) for (place, _), doubt in features.items())
        # Several words may ask the same of one.
        found = [*self._wrong_cases(demands), *self._discords(demands, suspect)]
        found.sort(key=lambda item: item[1].odds)
        yield from {(place, doubt.found): (place, doubt) for place, doubt in found}.values()

    def _support(self, demands: Demands) -> Iterator[tuple[tuple[int, str], float]]:
        """For each feature that is just what the context asks for, the odds in its favour."""
        for place, _, tie in demands.ties:
            if tie.holds:
                yield (place, f"{tie.name}={tie.value}"), max(self._agreement.odds(tie), 0.0)
        for place, word in demands.governed:
            case, odds = self._government.usual(word)
            if case == word.case:
                yield (place, f"Case={case}"), max(odds, 0.0)

    def _wrong_cases(self, demands: Demands) -> Iterator[tuple[int, Doubt]]:
        for place, word in demands.governed:
            case, odds = self._government.usual(word)
            if odds > _RULE and case in demands.leeway.get((place, "Case"), ()):
                odds += _ANNOTATORS_CHOICE
                yield place, Doubt("agreement", odds, f"Case={word.case}", f"Case={case}")

    def _discords(
        self, demands: Demands, suspect: set[tuple[int, str]]
    ) -> Iterator[tuple[int, Doubt]]:
        """One fault breaks several ties of a word, so one word is blamed for them all."""
        blamed: dict[int, dict[int, dict[str, Doubt]]] = {}
        for place, partner, tie in demands.ties:
            if tie.holds:
                continue
            name, found, wanted, *_ = tie
            is_free = not demands.leeway.get((place, name), frozenset()).isdisjoint(
                wanted.split(",")
            )
            # The partner is to blame if its own form speaks against it, or only its form is silent.
            if tie.is_copied and (
                (partner, f"{name}={wanted}") in suspect
                or (not is_free and found in demands.leeway.get((partner, name), ()))
            ):
                place, found, wanted, is_free = partner, wanted, found, True
            odds = self._agreement.odds(tie)
            odds += _ANNOTATORS_CHOICE * (is_free and odds > _RULE)
            doubt = Doubt("agreement", odds, f"{name}={found}", f"{name}={wanted}")
            blamed.setdefault(partner, {}).setdefault(place, {})[name] = doubt
        for words in blamed.values():
            place = max(words, key=lambda at: sum(doubt.odds for doubt in words[at].values()))
            yield from ((place, doubt) for doubt in words[place].values())
