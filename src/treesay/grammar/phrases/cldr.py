"""Numbers, money, dates and measures as CLDR writes them. Babel is imported when first needed."""

import datetime
import re
from copy import copy
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import TYPE_CHECKING

from treesay.errors import TreeError, shorten

if TYPE_CHECKING:
    from babel import Locale
    from babel.numbers import NumberPattern
    from unicode_rbnf import RbnfEngine

_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_MOST_DIGITS = 24


@cache
def locale_named(name: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(name)
    except (UnknownLocaleError, ValueError):
        raise TreeError(f"CLDR has no locale {shorten(name)}", "write it as en_GB") from None


def rounded(value: str, decimals: int | None) -> str:
    if len(value.partition(".")[0]) > _MOST_DIGITS:
        raise TreeError(f"{shorten(value)} has too many digits", "give it as text")
    if decimals is None:
        return value
    exact = Decimal(value).quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    return f"{exact if exact else abs(exact):f}"


def _with_decimals(pattern: "NumberPattern", count: int) -> "NumberPattern":
    pattern = copy(pattern)
    pattern.frac_prec = count, count
    return pattern


def _decimals(value: str) -> int:
    return len(value.partition(".")[2])


def number(value: str, locale: str) -> str:
    """With all the decimals that it has."""
    if len(value) < 4 and value.isdecimal():
        return value
    own = locale_named(locale)
    pattern = _with_decimals(own.decimal_formats[None], _decimals(value))
    return str(pattern.apply(Decimal(value), own))


def percent(share: str, decimals: int | None, locale: str) -> str:
    own, count = locale_named(locale), max(0, _decimals(share) - 2)
    count = count if decimals is None else decimals
    pattern = _with_decimals(own.percent_formats[None], count)
    return str(pattern.apply(Decimal(rounded(share, count + 2)), own))


def money(amount: str, currency: str, decimals: int | None, locale: str) -> str:
    from babel.numbers import get_currency_precision, is_currency

    if not is_currency(currency):
        raise TreeError(f"{shorten(currency)} is no currency", "use its ISO 4217 code, such as EUR")
    own = locale_named(locale)
    count = get_currency_precision(currency) if decimals is None else decimals
    pattern = _with_decimals(own.currency_formats["standard"], count)
    exact = Decimal(rounded(amount, count))
    return str(pattern.apply(exact, own, currency, currency_digits=False))


def measure(amount: str, unit: str, locale: str) -> str:
    from babel.units import UnknownUnitError, format_unit

    own = locale_named(locale)
    pattern = _with_decimals(own.decimal_formats[None], _decimals(amount))
    try:
        return format_unit(Decimal(amount), _unit_key(unit), "long", pattern, own)  # type: ignore[arg-type]
    except UnknownUnitError:
        cause = f"CLDR has no unit {shorten(unit)}"
        raise TreeError(cause, "use its name, such as kilometer, or a noun with a count") from None


@cache
def _unit_key(unit: str) -> str:
    """Babel would take any unit whose name ends so: a *millimeter* for a *meter*."""
    from babel.units import UnknownUnitError

    english = locale_named("en")
    for key in sorted(english.unit_display_names):
        if unit in (key, key.partition("-")[2]):
            return str(key)
    raise UnknownUnitError(unit, english)


def unit_name(unit: str, locale: str) -> str:
    """In the singular."""
    return re.sub(r"^1\s*", "", measure("1", unit, locale))


def date(day: str, locale: str, first: str) -> str:
    """`first` is how the first of a month is written, which CLDR leaves to the writer."""
    from babel.dates import format_date

    try:
        text = format_date(datetime.date.fromisoformat(day), "long", locale_named(locale))
    except ValueError:
        raise TreeError(f"{shorten(day)} is no date", "write it as 2026-03-01") from None
    return re.sub(r"^1(?=\s)", first, text)


@cache
def _speller(code: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(code)


def spelt(value: str, code: str, rulesets: list[str]) -> str:
    """By the first of CLDR's `rulesets` that the language has."""
    from unicode_rbnf.engine import RbnfError

    speller = _speller(code)
    name = next(name for name in rulesets if name in speller.rulesets)
    try:
        text = speller.format_number(Decimal(value), ruleset_names=[name]).text
    except RbnfError:
        raise TreeError(f"{value} cannot be spelt out", "write it in digits") from None
    return text.replace("\N{SOFT HYPHEN}", "")
