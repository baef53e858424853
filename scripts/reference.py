"""Write docs/reference.md from the docstrings of the public API: python scripts/reference.py"""

import dataclasses
import inspect
import re
import textwrap
from functools import cached_property
from pathlib import Path

import treesay
import treesay.build

OPENING = """# Reference of the Python API

This page lists every public name, with its parameters and its docstring. [The Python API](api.md)
and [Building sentences](building.md) show them in use. The package has type annotations, which are
left out here. The page is written by `python scripts/reference.py`, so edit the docstrings instead.
"""


def reference():
    return "\n".join([OPENING, *section(treesay), *section(treesay.build)])


def section(module):
    yield f"## {module.__name__}\n"
    for name in sorted(public_names(module), key=lambda name: (name[0].isupper(), name)):
        thing = getattr(module, name)
        if inspect.isfunction(thing):
            yield f"### {name}\n\n```text\n{call(name, thing)}\n```\n\n{prose(thing)}\n"
        elif inspect.isclass(thing):
            yield from described_class(name, thing)


def public_names(module):
    own = (n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__)
    return getattr(module, "__all__", None) or [name for name in own if name[0] != "_"]


def described_class(name, kind):
    yield f"### {name}\n\n{prose(kind)}\n"
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = [field.name for field in fields] or getattr(kind, "_fields", ())
    if shown := [f"`{name}`" for name in names if name[0] != "_"]:
        yield textwrap.fill(f"Its attributes are {', '.join(shown)}.", 100) + "\n"
    for member, thing in vars(kind).items():
        if member[0] == "_":
            continue
        if isinstance(thing, property | cached_property):
            yield f"**`{name}.{member}`**\n{prose(thing)}".rstrip() + "\n"
        elif inspect.isfunction(thing):
            signature = " ".join(call(f"{name}.{member}", thing).split())
            yield f"**`{signature}`**\n{prose(thing)}".rstrip() + "\n"


def call(name, function):
    """A signature without its annotations, most of which name types that are not public."""
    own = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in own])
    # The text of an object or a function holds its address, which changes from run to run.
    text = name + re.sub(r"<[^<>]*(<\w+>[^<>]*)*>", "...", str(bare))
    return textwrap.fill(text, 96, subsequent_indent="    ", break_on_hyphens=False)


def prose(thing):
    return inspect.cleandoc(thing.__doc__ or "")


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/reference.md").write_text(reference(), encoding="utf-8")
