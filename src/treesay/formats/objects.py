"""The trees in other libraries' objects.

Each object is written out as CoNLL-U and read by the one reader, so that its trees are a file's in
every respect. A library is known by the names of its classes, and is never imported.
"""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, cast

from treesay.errors import TreeError
from treesay.formats.reader import InputChoice, read_rows, reported
from treesay.trees.tree import Tree

# One of the objects below. Naming their types would import their libraries.
Parsed: TypeAlias = Any

_GROUPED_DIGITS = re.compile(r"\b\d{1,3}(?:[\xa0\u2007\u202f]\d{3})+(?:[.,]\d+)?\b")
_ACCEPTED = (
    "a spaCy Doc or Span, a Stanza Document or Sentence, a conllu TokenList, a udapi tree or a "
    "UDPipe Sentence"
)


def trees_from(thing: object, *, hints: bool = True) -> Iterator[Tree]:
    """The trees of a spaCy `Doc` or `Span`, a Stanza `Document` or `Sentence`, a
    `conllu.TokenList`, a udapi tree or a UDPipe `Sentence`, or of an iterable of those.

    They are what `read` gives for the same sentences in CoNLL-U, and a bad one raises `TreeError`.
    """
    return cast(Iterator[Tree], _trees(_each(thing), hints, raising=True))


def unpacked(things: Iterable[Tree | TreeError] | Parsed) -> Iterator[Tree | TreeError]:
    """A caller's trees, with those of other libraries' objects in their places."""
    return _trees(_each(things), hints=True, raising=False)


def only_tree(thing: Tree | Parsed) -> Tree | TreeError:
    """A caller's tree, or the one tree in another library's object."""
    trees = list(_trees(iter([thing]), hints=True, raising=False))
    if len(trees) == 1:
        return trees[0]
    name = type(thing).__name__
    if not trees:
        raise TreeError(f"the {name} has no words", "parse a text that is not empty")
    cause = f"the {name} holds {len(trees):,} sentences, not one"
    raise TreeError(cause, "give it to realize_all, or take one of its treesay.trees_from")


def _each(things: object) -> Iterator[object]:
    # Most of these are iterable too, and their words would be taken for sentences.
    if isinstance(things, Tree) or _library_of(things):
        return iter([things])
    if isinstance(things, str | bytes | Mapping) or not isinstance(things, Iterable):
        raise _not_accepted(things)
    return iter(things)


def _trees(things: Iterator[object], hints: bool, raising: bool) -> Iterator[Tree | TreeError]:
    warned: set[str] = set()
    for thing in things:
        if isinstance(thing, Tree | TreeError):
            yield thing
        elif library := _library_of(thing):
            text = io.StringIO("\n".join(library.lines(thing)))
            name = f"<{library.name} {type(thing).__name__}>"
            rows = read_rows(text, library.layout, "auto", hints, name)
            yield from reported((own.build(lazily=True) for own in rows), raising, warned)
        else:
            raise _not_accepted(thing)


def _not_accepted(thing: object) -> TypeError:
    message = f"expected a Tree, not {type(thing).__name__}; treesay.read and treesay.parse give"
    return TypeError(f"{message} them, and {_ACCEPTED} will do too")


class _Library(NamedTuple):
    name: str
    lines: Callable[[Any], Iterable[str]]
    # A library that reads files may have been given one in the task's layout.
    layout: InputChoice


def _library_of(thing: object) -> _Library | None:
    names = ((kind.__module__.partition(".")[0], kind.__name__) for kind in type(thing).__mro__)
    return next(filter(None, map(_LIBRARIES.get, names)), None)


def _row(*cells: object) -> str:
    """Ten cells, of which the last is MISC, however few are given. DEPS is never read."""
    *first, misc = ["" if cell is None else _one_line(str(cell)) for cell in cells]
    return "\t".join([cell or "_" for cell in [*first, *[""] * (9 - len(first)), misc]])


def _one_line(text: str) -> str:
    """Only what would end a cell or a line goes. A no-break space is part of its word."""
    return text if text.isprintable() else re.sub(r"[ \t\r\n]+", " ", text).strip(" ")


def _comment(key: str, value: object) -> str:
    return _one_line(f"# {key}" if value is None else f"# {key} = {value}")


def _spacy_lines(span: Any) -> Iterator[str]:
    sentences: list[list[Any]] = [[]]
    for token in _with_whole_numbers(span[:]):
        if token.is_sent_start:
            sentences.append([])
        # spaCy makes a token of any whitespace but a single space, and that is no flaw.
        if not token.is_space:
            sentences[-1].append(token)
    for tokens in filter(None, sentences):
        ids = {token.i: id for id, token in enumerate(tokens, start=1)}
        yield _comment("text", tokens[0].doc[tokens[0].i : tokens[-1].i + 1].text)
        yield from (_spacy_row(token, ids) for token in tokens)
        yield ""


def _with_whole_numbers(span: Any) -> Any:
    """spaCy cuts `10 000` at its no-break space. They are joined in a copy of the caller's Doc."""
    found = [match.span() for match in _GROUPED_DIGITS.finditer(span.text)]
    if not found:
        return span
    doc, start = span.doc.copy(), span.start_char
    numbers = [doc.char_span(start + first, start + last) for first, last in found]
    with doc.retokenize() as retokenizer:
        for number in filter(None, numbers):
            retokenizer.merge(number, {"LEMMA": number.text})
    return doc.char_span(start, span.end_char)


def _spacy_row(token: Any, ids: dict[int, int]) -> str:
    # The head may be whitespace, or lie outside a span.
    above = next((word for word in token.ancestors if not word.is_space), None)
    head = ids.get(above.i, 0) if above is not None else 0
    arc = (head, token.dep_ if head else "ROOT") if token.dep_ else (None, None)
    following = token.doc[token.i + 1 : token.i + 2]
    misc = "" if token.whitespace_ or following.text.isspace() else "SpaceAfter=No"
    tags = token.pos_, token.tag_, token.morph
    return _row(ids[token.i], token.text, token.lemma_, *tags, *arc, misc)


def _stanza_lines(thing: Any) -> Iterator[str]:
    for sentence in getattr(thing, "sentences", [thing]):
        yield from (format(sentence, "C"), "")


def _conllu_lines(tokens: Any) -> Iterator[str]:
    # Not `serialize`, which writes whatever columns the file had, and no names for them.
    yield from (_comment(*item) for item in tokens.metadata.items() if item[0] != "global.columns")
    for number, token in enumerate(tokens, start=1):
        names = "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "misc"
        yield _row(*map(_conllu_cell, [token.get("id", number), *map(token.get, names)]))


def _conllu_cell(value: object) -> object:
    if isinstance(value, tuple):  # The ID of a range or of an empty node.
        return "".join(map(str, value))
    if isinstance(value, Mapping):
        return "|".join(f"{key}={item}" if item else key for key, item in value.items())
    return value


def _udapi_comments(root: Any) -> Iterator[str]:
    """udapi keeps some comments as attributes, and marks the place of each with a `$` line."""
    apart = {}
    for key in ("newdoc", "newpar"):
        if value := getattr(root, key):
            apart[key] = _comment(key, None) if value is True else _comment(f"{key} id", value)
    if root.sent_id and "?" not in root.sent_id:
        apart["sent_id"] = _comment("sent_id", root.sent_id)
    apart["text"] = _comment("text", root.text or root.compute_text())
    if root.bundle and (entity := root.document.meta.get("global.Entity")) and root.newdoc:
        apart["global.entity"] = _comment("global.Entity", entity)
    lines = [line for line in root.comment.split("\n") if line]
    yield from (comment for key, comment in apart.items() if f"${key.upper()}" not in lines)
    for line in lines:
        if not re.fullmatch(r"\$[A-Z_.]+", line):
            yield _one_line(f"#{line}")
        elif line[1:].lower() in apart:
            yield apart[line[1:].lower()]
    for prefix, values in (("doc_", root.json.get("__doc__", {})), ("", root.json)):
        for key in sorted(values.keys() - {"__doc__"}):
            yield _comment(f"{prefix}json_{key}", json.dumps(values[key], ensure_ascii=False))


def _udapi_lines(root: Any) -> Iterator[str]:
    yield from _udapi_comments(root)
    for node in root.descendants:
        if (token := node.multiword_token) and token.words[0] is node:
            yield _row(f"{node.ord}-{token.words[-1].ord}", token.form, token.misc)
        # udapi hangs a word that has no head on the root.
        head = None if node.deprel in (None, "", "_") else node.parent.ord
        tags = node.upos, node.xpos, node.feats
        yield _row(node.ord, node.form, node.lemma, *tags, head, node.deprel, node.misc)


def _udpipe_lines(sentence: Any) -> Iterator[str]:
    yield from map(_one_line, sentence.comments)
    tokens = {token.idFirst: token for token in sentence.multiwordTokens}
    for word in list(sentence.words)[1:]:  # The first stands for the root.
        if token := tokens.get(word.id):
            yield _row(f"{token.idFirst}-{token.idLast}", token.form, token.misc)
        head = word.head if word.head >= 0 else None
        tags = word.upostag, word.xpostag, word.feats
        yield _row(word.id, word.form, word.lemma, *tags, head, word.deprel, word.misc)


# By package and class.
_LIBRARIES = {
    ("spacy", "Doc"): _Library("spaCy", _spacy_lines, "ud"),
    ("spacy", "Span"): _Library("spaCy", _spacy_lines, "ud"),
    ("stanza", "Document"): _Library("Stanza", _stanza_lines, "ud"),
    ("stanza", "Sentence"): _Library("Stanza", _stanza_lines, "ud"),
    ("conllu", "TokenList"): _Library("conllu", _conllu_lines, "auto"),
    ("udapi", "Root"): _Library("udapi", _udapi_lines, "auto"),
    ("ufal", "Sentence"): _Library("UDPipe", _udpipe_lines, "ud"),
}
