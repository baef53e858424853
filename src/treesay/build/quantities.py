"""Numbers, percentages, money, dates and measures. A tree holds the value, and no language."""

import datetime
import re

from treesay.build.nodes import Modifier, modified, node
from treesay.errors import TreeError, shorten
from treesay.trees.stating import digits
from treesay.trees.tree import Tree


def number(
    value: float,
    *modifiers: Modifier,
    words: bool = False,
    ordinal: bool = False,
    decimals: int | None = None,
) -> Tree:
    """*1,250*, *forty-two*, *3rd*: a phrase, a noun's `count` or, as an ordinal, its modifier.

    The modifiers are words such as *about*. With `decimals`, it is rounded or padded to so many.
    """
    stated = {"NumForm": "Word"} if words else {}
    tree = _quantity(value, stated | ({"NumType": "Ord"} if ordinal else {}), decimals, modifiers)
    if ordinal and not tree.root.lemma.isdecimal():
        raise TreeError(f"{tree.root.lemma} has no ordinal", "give a whole number from 0 up")
    if (words or ordinal) and decimals:
        raise TreeError("a spelt number or an ordinal takes no decimals", "round it yourself")
    return tree


def percent(share: float, *modifiers: Modifier, decimals: int | None = None) -> Tree:
    """*4.2%*, for a `share` of 0.042."""
    return _quantity(share, {"Format": "Percent"}, decimals, modifiers)


def money(amount: float, currency: str, *modifiers: Modifier, decimals: int | None = None) -> Tree:
    """*€1,299.50*. The `currency` is an ISO 4217 code, such as `EUR`."""
    return _quantity(amount, {"Format": "Money", "Unit": _unit(currency)}, decimals, modifiers)


def measure(amount: float, unit: str, *modifiers: Modifier, decimals: int | None = None) -> Tree:
    """*5 kilometers*. The `unit` has its CLDR name, such as `kilometer-per-hour`."""
    return _quantity(amount, {"Format": "Measure", "Unit": _unit(unit)}, decimals, modifiers)


def date(day: datetime.date) -> Tree:
    """*March 1, 2026*. After a preposition, it takes the article that the language asks for."""
    if not isinstance(day, datetime.date):
        raise TypeError(f"date takes a datetime.date, not {type(day).__name__}")
    if isinstance(day, datetime.datetime):
        raise TypeError("date would lose a datetime's time of day; pass its .date()")
    return node(day.isoformat(), "NUM", {"Format": "Date"})


def _unit(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a unit or a currency is a string, not {type(name).__name__}")
    if not re.fullmatch("[A-Za-z][A-Za-z0-9-]*", name):
        raise TreeError(f"{shorten(name)} names no unit", "write it as EUR or kilometer-per-hour")
    return name.capitalize()


def _quantity(
    value: float, stated: dict[str, str], decimals: int | None, modifiers: tuple[Modifier, ...]
) -> Tree:
    if decimals is not None:
        if type(decimals) is not int or not 0 <= decimals <= 20:
            raise ValueError(f"decimals must be a whole number from 0 to 20, not {decimals!r}")
        stated["Decimals"] = str(decimals)
    return modified(node(digits(value), "NUM", stated), modifiers, "ADV")
