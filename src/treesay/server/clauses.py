"""From the parts of a clause to its tree, and to the Python that builds the same."""

import json
from collections.abc import Iterator
from inspect import signature
from typing import Any, NamedTuple

from treesay import build
from treesay.formats.writer import format_conllu
from treesay.server.schemas import BuiltClause, ClauseParts, Participant
from treesay.trees.tree import Tree


class _Call(NamedTuple):
    """A call of the builder. The tree and the code are made from one, so they cannot differ."""

    function: str
    arguments: list[Any]
    keywords: dict[str, Any]

    def run(self) -> Tree:
        arguments = [a.run() if isinstance(a, _Call) else a for a in self.arguments]
        tree: Tree = getattr(build, self.function)(*arguments, **self.keywords)
        return tree

    def items(self) -> Iterator[str]:
        """The arguments as code, without keywords that only repeat their defaults."""
        yield from map(_code, self.arguments)
        parameters = signature(getattr(build, self.function)).parameters
        for name, value in self.keywords.items():
            if value != parameters[name].default:
                yield f"{name}={_code(value)}"


def built(parts: ClauseParts, model: str) -> BuiltClause:
    arguments = [parts.verb, _participant(parts.subject), _participant(parts.object)]
    keywords = parts.model_dump(exclude={"model", "verb", "subject", "object"})
    call = _Call("clause", arguments if parts.object else arguments[:2], keywords)
    return BuiltClause(conllu=format_conllu(call.run()), python=_program(call, model))


def _participant(given: Participant | None) -> _Call | None:
    if given is None:
        return None
    keywords = given.model_dump(include={"det", "plural", "gender"}, exclude_defaults=True)
    return _Call(given.kind, [given.lemma, *given.adjectives], keywords)


def _program(call: _Call, model: str) -> str:
    used = sorted({c.function for c in (call, *call.arguments) if isinstance(c, _Call)})
    lines = ["import treesay", f"from treesay.build import {', '.join(used)}", ""]
    lines += [f"tree = {call.function}(", *(f"    {item}," for item in call.items()), ")"]
    return "\n".join([*lines, f"print(treesay.load({_code(model)}).realize(tree))", ""])


def _code(value: Any) -> str:
    if isinstance(value, _Call):
        return f"{value.function}({', '.join(value.items())})"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
