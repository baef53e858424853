"""The keywords of `treesay.build` and `Tree.change`, as the features of a deep node."""

from numbers import Number
from typing import Any, Literal

from treesay.errors import check_choice

Tense = Literal["present", "past", "future"]
Gender = Literal["masculine", "feminine", "neuter"]
Degree = Literal["positive", "comparative", "superlative"]

# For each keyword, its feature and what each of its values means.
KEYWORDS: dict[str, tuple[str, dict[Any, str]]] = {
    "tense": ("Tense", {"present": "Pres", "past": "Past", "future": "Fut"}),
    "gender": ("Gender", {"masculine": "Masc", "feminine": "Fem", "neuter": "Neut"}),
    "degree": ("Degree", {"positive": "Pos", "comparative": "Cmp", "superlative": "Sup"}),
    "plural": ("Number", {True: "Plur", False: "Sing"}),
    "person": ("Person", {1: "1", 2: "2", 3: "3"}),
    "human": ("Animacy", {True: "Hum", False: "Nhum"}),
    "perfect": ("Aspect", {True: "Perf", False: ""}),
    "progressive": ("Aspect", {True: "Prog", False: ""}),
    "passive": ("Voice", {True: "Pass", False: ""}),
    "negated": ("Polarity", {True: "Neg", False: ""}),
    "imperative": ("Mood", {True: "Imp", False: ""}),
    "reflexive": ("Reflex", {True: "Yes", False: ""}),
}


def numeral(count: object) -> str | None:
    """A count as it is written."""
    if isinstance(count, bool) or not isinstance(count, Number | str | None):
        raise TypeError(f"count is a number or a string, not {type(count).__name__}")
    if count != count:  # What a data frame has for a missing value.
        raise ValueError("count is NaN; pass None for no count")
    if isinstance(count, float) and count.is_integer():
        return str(int(count))
    return None if count is None else str(count)


def features_for(**keywords: Any) -> dict[str, str]:
    """The features that these state. `None` states nothing."""
    features: dict[str, str] = {}
    for keyword, value in keywords.items():
        name, values = KEYWORDS[keyword]
        if value is not None:
            check_choice(keyword, value, tuple(values))
            features[name] = features.get(name, "") + values[value]
    return {name: value for name, value in features.items() if value}
