"""Alto's grammar files, read and written."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from treesay.errors import TreesayError, shorten
from treesay.files import Source, read_lines, source_name
from treesay.irtg.algebra import Algebra
from treesay.irtg.grammar import Grammar, GrammarRule, Interpretation
from treesay.irtg.graphs import GraphAlgebra
from treesay.irtg.strings import StringAlgebra
from treesay.irtg.terms import BARE_NAME, KEYWORDS, Term, quote, variable

STRINGS: Algebra = StringAlgebra()
GRAPHS: Algebra = GraphAlgebra()
_ALGEBRAS = {algebra.alto_class: algebra for algebra in (STRINGS, GRAPHS)}

_TOKEN = re.compile(
    rf"""(?P<skip> \s+ | //[^\n]* | /\*.*?\*/ )
       | (?P<name> {BARE_NAME.pattern} | '[^']*' | "[^"]*" )
       | (?P<variable> \?[a-zA-Z0-9_-]* )
       | (?P<number> [0-9.][0-9.eE-]* )
       | (?P<mark> -> | /\* | . )""",
    re.VERBOSE | re.DOTALL,
)
_QUOTING = "put a name in quotes unless it is ASCII letters, digits and _, with a letter first"
_WEIGHTS = "write a weight of 0 or more as in [0.5], [20] or [1e-5], with no + and no comma"
_RULES = "write State -> label(Child,Child) [0.5], then [NAME] TERM for each interpretation"


def read_grammar(source: Source) -> Grammar:
    """Read a grammar from a path, `-` or an open file. Errors name the line."""
    return _GrammarReader("\n".join(read_lines(source)), source_name(source)).grammar()


def write_grammar(grammar: Grammar, comment: str = "") -> str:
    """The text of a grammar file, under a comment. It reads back as an equal grammar."""
    lines = [f"// {line}" for line in comment.splitlines()]
    lines += [
        f"interpretation {quote(name)}: {interpretation.algebra.alto_class}"
        for name, interpretation in grammar.interpretations.items()
    ]

    def state(name: str) -> str:
        return quote(name) + ("!" if name in grammar.start_states else "")

    # A label's terms are written once, so that there is one place to edit them.
    defined: set[str] = set()
    previous = None
    for rule in grammar.rules:
        lines += [""] if rule.label != previous else []
        previous = rule.label
        lines += [f"// {line}" for line in rule.comment.splitlines()]
        children = f"({', '.join(map(state, rule.children))})" if rule.children else ""
        weight = "" if rule.weight == 1 else f" [{rule.weight!r}]".replace("e+", "e")
        lines.append(f"{state(rule.state)} -> {quote(rule.label)}{children}{weight}")
        if rule.label not in defined:
            defined.add(rule.label)
            for name, interpretation in grammar.interpretations.items():
                lines.append(f"[{quote(name)}] {interpretation.terms[rule.label]}")
    return "\n".join(lines) + "\n"


class _Token(NamedTuple):
    kind: str  # name, variable, number or end; a mark or a keyword is its own kind
    text: str
    line: int


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        kind = match[0] if match.lastgroup == "mark" or match[0] in KEYWORDS else match.lastgroup
        if kind != "skip":
            yield _Token(str(kind), match[0], line)
        line += match[0].count("\n")
    while True:
        yield _Token("end", "", line)


class _GrammarReader:
    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._tokens = _tokens(text)
        self._next, self._after = next(self._tokens), next(self._tokens)
        self._last = self._next
        self._algebras: dict[str, Algebra] = {}
        self._terms: dict[str, dict[str, Term]] = {}
        self._starts: set[str] = set()
        self._labels: dict[str, tuple[int, int]] = {}  # arity, and line of first use

    def grammar(self) -> Grammar:
        while self._next.kind == "interpretation" or not self._algebras:
            self._declaration()
        if self._next.kind == "feature":
            cause = "features for maximum-entropy models are not supported"
            raise self._error(cause, "remove them and give the rules weights", self._next.line)
        rules = [self._rule()]
        while self._next.kind != "end":
            rules.append(self._rule())
        self._check_complete()
        interpretations = {
            name: Interpretation(algebra, self._terms[name])
            for name, algebra in self._algebras.items()
        }
        return Grammar(tuple(rules), frozenset(self._starts), interpretations)

    def _check_complete(self) -> None:
        for label, (_, line) in self._labels.items():
            for name, terms in self._terms.items():
                if label not in terms:
                    cause = f"the rule {shorten(label)} has no term for {shorten(name)}"
                    raise self._error(cause, f"add a line that starts with [{quote(name)}]", line)
        if not self._starts:
            first_line = min(line for _, line in self._labels.values())
            raise self._error("there is no start state", "put ! after one: S! -> ...", first_line)

    def _declaration(self) -> None:
        fix = f"start the file with a line such as: interpretation string: {STRINGS.alto_class}"
        self._take("interpretation", "the word 'interpretation'", fix)
        name = self._name("the interpretation's name")
        if name in self._algebras:
            raise self._error(f"the interpretation {shorten(name)} is declared twice", "rename one")
        self._take(":", "':'", fix)
        alto_class = self._name("an algebra")
        if alto_class not in _ALGEBRAS:
            cause = f"the algebra {shorten(alto_class, 80)} is not supported"
            raise self._error(cause, f"use {' or '.join(_ALGEBRAS)}")
        self._algebras[name] = _ALGEBRAS[alto_class]
        self._terms[name] = {}

    def _rule(self) -> GrammarRule:
        if self._next.kind == "interpretation":
            cause = "an interpretation is declared after a rule"
            raise self._error(cause, "move it to the top", self._next.line)
        state = self._state()
        self._take("->", "'->'", "put a space before ->" if "->" in state else _RULES)
        label, line = self._name("the rule's label"), self._last.line
        children = []
        if self._skip("("):
            children.append(self._state())
            while not self._ends_list():
                children.append(self._state())
        arity, first_line = self._labels.setdefault(label, (len(children), line))
        if arity != len(children):
            cause = f"the label {shorten(label)} has {arity} children at line {first_line}"
            raise self._error(cause, "give this rule a label of its own", line)
        rule = GrammarRule(state, label, tuple(children), self._weight())
        while self._skip("["):
            self._image(rule)
        return rule

    def _weight(self) -> float:
        signed = self._after.kind == "-" or self._after.text.startswith("+")
        if self._next.kind != "[" or not (self._after.kind == "number" or signed):
            return 1.0
        self._skip("[")
        text = self._take("number", "a weight", _WEIGHTS)
        self._take("]", "']' after the weight", _WEIGHTS)
        try:
            weight = float(text)
        except ValueError:
            weight = math.inf
        if math.isinf(weight):
            raise self._error(f"{shorten(text)} is not a finite number", _WEIGHTS)
        return weight

    def _image(self, rule: GrammarRule) -> None:
        name, line = self._name("a weight or an interpretation's name"), self._last.line
        if name not in self._algebras:
            cause = f"the interpretation {shorten(name)} is not declared"
            raise self._error(cause, f"choose from {', '.join(map(shorten, self._algebras))}")
        self._take("]", "']'", _RULES)
        term = self._term(self._algebras[name], rule)
        if self._terms[name].setdefault(rule.label, term) != term:
            cause = f"the label {shorten(rule.label)} already has another term for {shorten(name)}"
            raise self._error(cause, "give this rule a label of its own", line)

    def _term(self, algebra: Algebra, rule: GrammarRule) -> Term:
        postfix: list[tuple[str, int]] = []
        unclosed: list[tuple[str, int, int]] = []  # symbol, line, arguments so far

        def close(symbol: str, line: int, arity: int) -> None:
            try:
                _check_symbol(algebra, rule, symbol, arity)
            except TreesayError as error:
                raise self._error(error.cause, error.fix, line) from None
            postfix.append((symbol, arity))

        while True:
            symbol, line = self._symbol(), self._last.line
            if self._skip("("):
                unclosed.append((symbol, line, 1))
                continue
            close(symbol, line, 0)
            while unclosed and self._ends_list():
                close(*unclosed.pop())
            if not unclosed:
                return Term(tuple(postfix))
            symbol, line, arity = unclosed.pop()
            unclosed.append((symbol, line, arity + 1))

    def _symbol(self) -> str:
        if not self._skip("variable"):
            return self._name("a term")
        if variable(self._last.text) is None:
            cause = f"{shorten(self._last.text)} is not a variable"
            raise self._error(cause, "write ?1, ?2 and so on, or put a word in quotes")
        return self._last.text

    def _state(self) -> str:
        state = self._name("a state")
        if self._skip("!") or self._skip("°"):
            self._starts.add(state)
        return state

    def _name(self, what: str) -> str:
        if self._last.kind == "(" and self._next.kind == ")":
            raise self._error("the parentheses are empty", "remove them")
        is_layout = self._next.kind in ("[", "]", "(", ")", ",", "end")
        text = self._take("name", what, _RULES if is_layout else _QUOTING)
        return text[1:-1] if text[0] in "'\"" else text

    def _ends_list(self) -> bool:
        if self._skip(","):
            return False
        self._take(")", "',' or ')'", f"check the parentheses, and {_QUOTING}")
        return True

    def _skip(self, kind: str) -> bool:
        if self._next.kind != kind:
            return False
        self._last, self._next, self._after = self._next, self._after, next(self._tokens)
        return True

    def _take(self, kind: str, what: str, fix: str) -> str:
        if self._skip(kind):
            return self._last.text
        found = self._next
        if found.kind in ("'", '"', "/*"):
            raise self._error(f"this {found.text} is never closed", "close it", found.line)
        if found.kind == "end":
            raise self._error(f"expected {what}, and the file ends", fix)
        raise self._error(f"expected {what}, and found {shorten(found.text)}", fix, found.line)

    def _error(self, cause: str, fix: str, line: int | None = None) -> TreesayError:
        return TreesayError(cause, fix, file=self._file, line=line or self._last.line)


def _check_symbol(algebra: Algebra, rule: GrammarRule, symbol: str, arity: int) -> None:
    child = variable(symbol)
    if child is None:
        algebra.check(symbol, arity)
    elif arity:
        raise TreesayError(f"the variable {symbol} has arguments", "remove them")
    elif not 0 <= child < len(rule.children):
        raise TreesayError(
            f"the rule {shorten(rule.label)} has {len(rule.children)} children, so no {symbol}",
            "count the children from ?1",
        )
