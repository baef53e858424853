"""Errors and warnings. Each says where, what went wrong, and what to do about it."""

import importlib
import os
from functools import partial
from types import ModuleType
from typing import Any


class TreesayError(Exception):
    """The base of every error that treesay raises for bad data or a bad model."""

    def __init__(
        self,
        cause: str,
        fix: str = "",
        *,
        file: str | None = None,
        line: int | None = None,
        sent_id: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.fix = fix
        self.file = file
        self.line = line
        self.sent_id = sent_id

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        if self.sent_id is not None:
            place = f"{place} (sent_id {self.sent_id})".lstrip()
        message = f"{place}: {self.cause}." if place else f"{self.cause}."
        return f"{message} Fix: {self.fix}." if self.fix else message


class TreeError(TreesayError):
    """One tree is bad. The trees after it can still be read and realised."""


class ModelError(TreesayError):
    """A model file is damaged, foreign or too new, or lacks what was asked of it."""


class TreeWarning(TreeError, UserWarning):
    """A flaw that was worked around. Under `strict` it is raised instead.

    Warnings of one `kind` are reported together.
    """

    def __init__(self, cause: str, fix: str = "", *, kind: str, **place: Any) -> None:
        super().__init__(cause, fix, **place)
        self.kind = kind

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(TreeWarning, kind=self.kind), self.args, self.__dict__


def debugging() -> bool:
    """Whether the user wants a bug's traceback, and not a message."""
    return bool(os.environ.get("TREESAY_DEBUG"))


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an optional extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise missing_extra(f"{module}, which cannot be imported ({error})", extra) from error


def missing_extra(what: str, extra: str, alternative: str = "") -> TreesayError:
    """The error for a library that comes with an optional extra."""
    fix = f'{alternative}in a clone of treesay, run: pip install ".[{extra}]"'
    return TreesayError(f"this needs {what}", fix)


def shorten(text: str, limit: int = 40) -> str:
    """Quote a user's text for a message: on one line, and never at great length."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def counted(number: int, noun: str) -> str:
    """`1 tree`, `2 trees`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def check_choice(keyword: str, value: object, choices: tuple[object, ...]) -> None:
    """Refuse a misspelt keyword value, which would otherwise pass for one of the others."""
    if value not in choices:
        raise ValueError(f"{keyword} must be one of {', '.join(map(str, choices))}, not {value!r}")
