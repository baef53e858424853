"""The keywords of `treesay.build` and `Tree.change`, as the features of a deep node."""

import re
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Literal

from treesay.errors import check_choice

Tense = Literal["present", "past", "future", "imperfect", "preterite"]
Mood = Literal["indicative", "conditional", "subjunctive"]
Form = Literal["finite", "infinitive", "bare", "gerund", "participle"]
Case = Literal["nominative", "accusative", "dative", "genitive", "instrumental", "prepositional"]
Gender = Literal["masculine", "feminine", "neuter"]
Degree = Literal["positive", "comparative", "superlative"]

# A numeral with such a lemma is a value, which each language writes in its own way.
PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")

_TENSES = {"present": "Pres", "past": "Past", "future": "Fut"}
_FORMS = {"finite": "Fin", "infinitive": "Inf", "bare": "Bare", "gerund": "Ger"}
_CASES = {"nominative": "Nom", "accusative": "Acc", "dative": "Dat", "genitive": "Gen"}
# For each keyword, its feature and what each of its values means.
KEYWORDS: dict[str, tuple[str, dict[Any, str]]] = {
    "tense": ("Tense", _TENSES | {"imperfect": "Imp", "preterite": "Pret"}),
    "mood": ("Mood", {"indicative": "", "conditional": "Cnd", "subjunctive": "Sub"}),
    "form": ("VerbForm", _FORMS | {"participle": "Part"}),
    "case": ("Case", _CASES | {"instrumental": "Ins", "prepositional": "Loc"}),
    "gender": ("Gender", {"masculine": "Masc", "feminine": "Fem", "neuter": "Neut"}),
    "degree": ("Degree", {"positive": "Pos", "comparative": "Cmp", "superlative": "Sup"}),
    "place": ("Place", {"first": "First", "early": "Early", "last": "Last"}),
    "plural": ("Number", {True: "Plur", False: "Sing"}),
    "person": ("Person", {1: "1", 2: "2", 3: "3"}),
    "human": ("Animacy", {True: "Hum", False: "Nhum"}),
    "perfect": ("Aspect", {True: "Perf", False: ""}),
    "progressive": ("Aspect", {True: "Prog", False: ""}),
    "passive": ("Voice", {True: "Pass", False: ""}),
    "negated": ("Polarity", {True: "Neg", False: ""}),
    "imperative": ("Mood", {True: "Imp", False: ""}),
    "exclamation": ("ClauseType", {True: "Exc", False: ""}),
    "reflexive": ("Reflex", {True: "Yes", False: ""}),
    "polite": ("Polite", {True: "Form", False: ""}),
    "silent": ("Silent", {True: "Yes", False: ""}),
}


def digits(value: object) -> str:
    """A number as a `PLAIN_NUMBER`. A float's last digits are the noise of its arithmetic."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"expected a number, not {type(value).__name__}")
    if isinstance(value, Integral):
        return str(value)
    exact = value if isinstance(value, Decimal) else _denoised(float(value))
    if not exact.is_finite():  # NaN is what a data frame has for a missing value.
        raise ValueError(f"the number is {exact}; pass None for no count or phrase")
    return f"{exact if exact else abs(exact):f}"


def _denoised(value: float) -> Decimal:
    return Decimal(f"{value:.{12 if abs(value) < 1e6 else 15}g}")


def numeral(count: object) -> str | None:
    """A count as a lemma."""
    if isinstance(count, bool) or not isinstance(count, Real | Decimal | str | None):
        raise TypeError(f"count is a number or a string, not {type(count).__name__}")
    return count if isinstance(count, str | None) else digits(count)


def features_for(**keywords: Any) -> dict[str, str]:
    """The features that these state. `None` states nothing."""
    features: dict[str, str] = {}
    for keyword, value in keywords.items():
        if value is not None:
            name, values = KEYWORDS[keyword]
            check_choice(keyword, value, tuple(values))
            if values[value]:
                features[name] = features.get(name, "") + values[value]
    return features
