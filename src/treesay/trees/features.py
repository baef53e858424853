"""Morphological features, in the one spelling that the rest of treesay sees."""

import re
from collections.abc import Mapping
from functools import lru_cache

from treesay.errors import TreeError, shorten

_KNOWN = """Abbr AdpType AdvType Animacy Aspect Case ClauseType Clusivity ConjType Definite Degree
Deixis DeixisRef Evident ExtPos Foreign Gender Mood NameType NounClass NumForm NumType Number
PartType Person Polarity Polite Poss PrepCase PronType PunctSide PunctType Reflex Style Tense Typo
VerbForm VerbType Voice"""
_NAMES = {name.lower(): name for name in _KNOWN.split()}
# The shared task keeps these in FEATS, though they are no features of the word.
_TASK_KEY = re.compile(r"lin|original_id|id\d+")


@lru_cache(maxsize=4096)
def parse_features(cell: str) -> tuple[tuple[str, str], ...]:
    """Split a FEATS cell into names and values, and mend their letter case."""
    if cell in ("", "_"):
        return ()
    features: dict[str, str] = {}
    for item in cell.split("|"):
        name, equals, value = (part.strip() for part in item.partition("="))
        if not (equals or value) and name in ("", "_"):
            continue
        if not (name and value) or "=" in value:
            cause = f"the feature {shorten(item)} is not of the form Name=Value"
            raise TreeError(cause, "write features as Number=Plur|Tense=Past, or _ for none")
        name, value = _respell(name, value)
        if features.setdefault(name, value) != value:
            cause = f"the feature {shorten(name)} is given twice, with different values"
            raise TreeError(cause, "keep one of them")
    return tuple(features.items())


def is_task_key(name: str) -> bool:
    """Whether a name in FEATS is the shared task's bookkeeping."""
    return _TASK_KEY.fullmatch(name) is not None


def _respell(name: str, value: str) -> tuple[str, str]:
    if is_task_key(name.lower()):
        return name.lower(), value
    stem, bracket, layer = name.partition("[")
    known = _NAMES.get(stem.lower())
    name = (known or stem[:1].upper() + stem[1:]) + bracket + layer.lower()
    if known == "ExtPos":
        return name, value.upper()
    # A value may have capitals anywhere, as PerfProg has, but no universal one is all capitals.
    values = (part.strip() for part in value.split(","))
    values = (part.lower() if known and part.isupper() else part for part in values)
    return name, ",".join(part[:1].upper() + part[1:] for part in values)


def format_features(features: Mapping[str, str]) -> str:
    """Join features in the order that UD prescribes. No features give the empty string."""
    return "|".join(sorted((f"{name}={value}" for name, value in features.items()), key=str.lower))


@lru_cache(maxsize=4096)
def canonical_features(features: tuple[tuple[str, str], ...]) -> str:
    """The string by which a model knows a set of features, however they were spelt."""
    lowered = ((str(name).strip().lower(), str(value).lower()) for name, value in features)
    spelt = (_respell(name, _sorted_values(value)) for name, value in lowered)
    return format_features({name: value for name, value in spelt if not is_task_key(name)})


def _sorted_values(value: str) -> str:
    return ",".join(sorted(part.strip() for part in value.split(",")))
