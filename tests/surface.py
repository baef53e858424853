"""What the docs show of the public surface, a line for each promise. Run this to print today's."""

import dataclasses
import inspect
import json
import re
import warnings
from enum import EnumType
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import typer
from fastapi.testclient import TestClient

import treesay
from treesay import build
from treesay.cli.main import VERBS
from treesay.grammar.changes.change import CHANGES
from treesay.server.app import create_app
from treesay.server.service import Service

SAMPLES = Path(__file__).parents[1] / "docs" / "samples"
# Users get these from the realiser, and never make one.
_RESULTS = ("Realizer", "Sentence", "Explanation", "Finding", "Pair", "Likelihood")
_OF_THE_LINE = ("name", "call", "base", "keyword", "place", "command", "takes", "route", "schema")
_PROTOCOLS = ("__iter__", "__len__", "__str__")


def surface():
    with warnings.catch_warnings(action="ignore"):
        lines = {*_library(), *_commands(), *_server(), *_records()}
    pages = "".join(page.read_text(encoding="utf-8") for page in SAMPLES.parent.rglob("*.md"))
    shown = {*re.findall(r"\w[\w-]*", pages), *_PROTOCOLS, *_OF_THE_LINE}
    return sorted(line for line in lines if shown.issuperset(_names(line)))


def _names(line):
    return re.findall(r"[A-Za-z_][\w-]*", line.partition(" = ")[0].partition(" requires ")[0])


def _library():
    for name in treesay.__all__:
        thing = getattr(treesay, name)
        yield f"name {name}"
        if name not in _RESULTS:
            yield from _parameters(name, thing.__init__ if inspect.isclass(thing) else thing)
        if inspect.isclass(thing):
            yield from _members(name, thing)
    for name in build.__all__:
        yield f"name build.{name}"
        yield from _parameters(f"build.{name}", getattr(build, name))
    yield from (f"call Tree.change keyword {name}" for name in CHANGES)


def _members(name, kind):
    yield from (f"base {name}: {base.__name__}" for base in kind.__mro__[1:-1])
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    own = [key for base in kind.__mro__ if "treesay" in base.__module__ for key in vars(base)]
    for member in {*fields, *own}:
        if not member.startswith("_") or member in _PROTOCOLS:
            yield f"name {name}.{member}"
            if inspect.isfunction(method := getattr(kind, member, None)):
                yield from _parameters(f"{name}.{member}", method)


def _parameters(name, function):
    """A new parameter that has no default changes the line of those that are required."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    single = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    required = [p.name for p in single if p.default is p.empty]
    yield f"call {name} requires ({', '.join(required)})"
    for place, p in enumerate(parameters):
        where = "keyword" if p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD) else f"place {place}"
        default = "" if p.default is p.empty else f" = {p.default!r}"
        yield f"call {name} {where} {p.name}{default}"


def _commands():
    for verb in VERBS:
        module = import_module(f"treesay.cli.{verb}")
        if (app := getattr(module, "app", None)) is None:
            app = typer.Typer(add_completion=False)
            app.command()(getattr(module, verb))
        command = typer.main.get_command(app)
        for name, each in getattr(command, "commands", {"": command}).items():
            yield from _flags(f"command {verb} {name}".strip(), each)


def _flags(name, command):
    yield f"{name} requires ({', '.join(p.opts[0] for p in command.params if p.required)})"
    types = get_type_hints(command.callback)
    for parameter in command.params:
        kinds = [types[parameter.name], *get_args(types[parameter.name])]
        for flag in parameter.opts:
            yield f"{name} {flag} = {getattr(parameter.default, 'value', parameter.default)!r}"
            for choices in (kind for kind in kinds if isinstance(kind, EnumType)):
                yield from (f"{name} {flag} takes {choice.value}" for choice in choices)


def _server():
    app = create_app(Service({"en": None}))
    routes = (route for route in app.routes if not route.path.startswith("/playground"))
    yield from (f"route {method} {r.path}" for r in routes for method in r.methods - {"HEAD"})
    for name, schema in app.openapi()["components"]["schemas"].items():
        yield from (f"schema {name}.{key}" for key in schema.get("properties", ()))
    client = TestClient(app)
    body = (SAMPLES / "otters.conllu").read_bytes()
    for path in ("/realize", "/explain"):
        yield from _keys(path, client.post(f"{path}?n_best=2", content=body).json())
    yield from _keys("/health", client.get("/health").json())
    yield from (f"record /models {key}" for key in client.get("/models").json()[0])


def _records():
    realizer = treesay.load(engine="grammar")
    flawed = treesay.phrase("otter", odd=treesay.phrase("old", "ADJ"))
    yield from _keys("realize", json.loads(realizer.realize(flawed, n_best=2).format("jsonl")))
    yield from _keys("explain", realizer.explain(flawed).to_dict())
    for finding in realizer.check(treesay.read(SAMPLES / "slips.conllu")):
        yield from _keys("check", finding.to_dict())
    client = TestClient(create_app(Service({"en": None})))
    broken = client.post("/realize", content=(SAMPLES / "broken.conllu").read_bytes())
    yield from _keys("/realize", broken.json())


def _keys(name, value, path=""):
    if isinstance(value, list | tuple):
        for item in value:
            yield from _keys(name, item, path)
    elif isinstance(value, dict) and not path.endswith(("feats", "clauses")):
        for key, item in value.items():
            yield f"record {name} {path}.{key}"
            yield from _keys(name, item, f"{path}.{key}")


if __name__ == "__main__":
    print("\n".join(surface()))
