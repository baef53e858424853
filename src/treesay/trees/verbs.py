"""The verbs of a clause, for a stated tense, aspect, voice and modal: *will have been seen*."""

from collections.abc import Mapping
from typing import NamedTuple

from treesay.syntax import Auxiliary, Concord, Verbs, has
from treesay.trees.features import parse_features

MAIN = "main"
_INFINITIVE = "VerbForm=Inf"


class Verbal(NamedTuple):
    """What is stated of a verb."""

    tense: str = "Pres"
    mood: str = "Ind"
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    modal: str = ""
    negated: bool = False
    # The subject follows the first verb.
    inverted: bool = False
    reflexive: bool = False
    # A copula or "there is", whose past is the imperfect where there is one.
    stative: bool = False
    # The first verb's features, if it is not finite.
    nonfinite: str = ""


class Link(NamedTuple):
    """A word of a verb group."""

    lemma: str
    # `MAIN`, aux, aux:pass, or mark for a word that is no verb.
    relation: str
    feats: dict[str, str]
    is_invariable: bool = False
    # It governs an infinitive, which keeps its own clitics.
    is_modal: bool = False


def stated_verbal(feats: Mapping[str, str], modal: str = "") -> Verbal:
    """What the features of a deep node say."""
    aspect = feats.get("Aspect", "").lower()
    return Verbal(
        feats.get("Tense", "Pres"),
        feats.get("Mood", "Ind"),
        "perf" in aspect,
        "prog" in aspect,
        feats.get("Voice") == "Pass",
        modal,
        feats.get("Polarity") == "Neg",
    )


def verb_group(
    lemma: str,
    verbal: Verbal,
    verbs: Verbs,
    subject: Concord,
    earlier: Concord | None = None,
    intransitive: bool = True,
) -> list[Link]:
    """The words in order, the main verb last. `earlier` is an object that stands before them."""
    verbal = _with_modal(_with_past(verbal, verbs), verbs)
    auxiliaries = _auxiliaries(lemma, verbal, verbs, intransitive)
    feats = _first_features(verbal, verbs, subject)
    links = []
    for (text, next_features), relation in auxiliaries:
        verb, *others = text.split()
        is_fixed, is_modal = text in verbs.modals, next_features == _INFINITIVE
        own = {"VerbForm": "Fin"} if is_fixed else feats
        links.append(Link(verb, relation, own, is_fixed, is_modal))
        links += [Link(word, "mark", {}, True) for word in others]
        feats = dict(parse_features(next_features))
        if "Gender" in feats:
            agrees = relation == "aux:pass" or verb == verbs.other_perfect
            is_last = (text, next_features) == auxiliaries[-1][0]
            model = subject if agrees else earlier if verbs.object_agreement and is_last else None
            feats |= {"Gender": model.gender, "Number": model.number} if model else {}
    return [*links, Link(lemma, MAIN, feats)]


def _with_past(verbal: Verbal, verbs: Verbs) -> Verbal:
    if verbal.tense != "Past" or verbal.nonfinite:
        return verbal._replace(perfect=True) if verbal.tense == "Past" else verbal
    is_background = verbal.perfect or verbal.progressive or verbal.modal or verbal.stative
    if verbs.imperfect and is_background and verbal.mood == "Ind":
        return verbal._replace(tense="Imp")
    is_compound = verbs.compound_past or (verbs.imperfect and verbal.mood != "Ind")
    return verbal._replace(tense="Pres", perfect=True) if is_compound else verbal


def _with_modal(verbal: Verbal, verbs: Verbs) -> Verbal:
    """A modal that has no form for a tense gives way to another, or takes the perfect."""
    if verbal.mood in verbs.moods:
        verbal = verbal._replace(modal=verbal.modal or verbs.moods[verbal.mood], mood="Ind")
    if verbal.modal not in verbs.modals:
        return verbal
    other = verbs.modals[verbal.modal].get("Fut" if verbal.nonfinite else verbal.tense)
    if other and other not in verbs.modals:
        return verbal._replace(modal=other)
    perfect = verbal.perfect or (verbal.tense == "Past" and not other)
    return verbal._replace(modal=other or verbal.modal, tense="Pres", perfect=perfect)


def _auxiliaries(
    lemma: str, verbal: Verbal, verbs: Verbs, intransitive: bool
) -> list[tuple[tuple[str, str], str]]:
    """Each auxiliary with the features that it asks of the next verb, and its relation."""
    is_future = verbal.tense == "Fut" and not verbal.nonfinite
    wanted = [
        Auxiliary(verbs.future * is_future, _INFINITIVE),
        Auxiliary(verbal.modal, _INFINITIVE),
    ]
    if verbal.perfect:
        # With an object, a verb has the usual auxiliary: "elle a sorti la poubelle".
        is_other = verbal.reflexive or (intransitive and has(verbs.other_perfect_verbs, lemma))
        is_other = is_other and not (verbal.progressive or verbal.passive)
        other = verbs.other_perfect * is_other
        wanted.append(Auxiliary(other or verbs.perfect.lemma, verbs.perfect.next))
    wanted += [verbs.progressive] * verbal.progressive
    found = [((aux.lemma, aux.next), "aux") for aux in wanted if aux.lemma]
    found += [((verbs.passive.lemma or "_", verbs.passive.next), "aux:pass")] * verbal.passive
    first = found[0][0][0] if found else lemma
    can_lead = has(verbs.copulas, first.split()[0]) or first in verbs.modals
    can_lead = (can_lead or (bool(found) and first == verbs.perfect.lemma)) and verbal.mood != "Imp"
    needs_one = (verbal.negated or verbal.inverted) and not verbal.nonfinite
    if verbs.support and needs_one and not can_lead:
        found.insert(0, ((verbs.support, _INFINITIVE), "aux"))
    return found


def _first_features(verbal: Verbal, verbs: Verbs, subject: Concord) -> dict[str, str]:
    if verbal.nonfinite:
        return dict(parse_features(verbal.nonfinite))
    agreement = {"Number": subject.number, "Person": subject.person}
    if verbal.mood == "Imp":
        feats = dict(parse_features((verbal.negated and verbs.prohibitive) or verbs.imperative))
        return feats | {name: agreement[name] for name in agreement.keys() & feats.keys()}
    if verbs.gendered_past and verbal.tense == "Past":
        agreement = {"Number": subject.number} | (
            {"Gender": subject.gender} if subject.number == "Sing" else {}
        )
    return {"Mood": verbal.mood, "Tense": verbal.tense, "VerbForm": "Fin"} | agreement
