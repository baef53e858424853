"""From a request's body to trees. JSON trees go through the reader too, as rows of cells."""

import codecs
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar
from unicodedata import normalize

from fastapi import HTTPException
from pydantic import BaseModel, ValidationError

from treesay.errors import TreeError
from treesay.formats.blocks import Block
from treesay.formats.reader import TreeRows, read_rows, settle_blocks
from treesay.formats.writer import one_line
from treesay.server import schemas
from treesay.trees.tree import Tree

Body = TypeVar("Body", bound=BaseModel)

_FILE = "<request>"


def parse_body(
    body: bytes, content_type: str, query: schemas.Options
) -> tuple[schemas.Options, Iterator[Tree | TreeError]]:
    """The request's options and its trees. A body that is not JSON is CoNLL-U."""
    if "json" not in content_type.lower() and not body.lstrip().startswith(b"{"):
        return query, _trees(rows_of(body, query), query.only, lazily=True)
    batch = parse_json(schemas.JsonBatch, body)
    stated = batch.model_fields_set & schemas.Options.model_fields.keys()
    options = query.model_copy(update={name: getattr(batch, name) for name in stated})
    if batch.conllu is not None and batch.trees is None:
        return options, _trees(rows_of(batch.conllu.encode(), options), options.only, lazily=True)
    if batch.trees is None or batch.conllu is not None:
        raise HTTPException(422, "a JSON body has either conllu or trees. Fix: give one of them.")
    return options, _trees(_json_rows(batch.trees, options), options.only, lazily=False)


def parse_json(schema: type[Body], body: bytes) -> Body:
    try:
        return schema.model_validate_json(body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise HTTPException(422, describe_invalid(error.errors())) from None


def describe_invalid(errors: Sequence[Any]) -> str:
    faults = [f"{'.'.join(map(str, e['loc'])) or 'body'}: {e['msg']}" for e in errors[:5]]
    return "; ".join(faults) + ". Fix: see /docs."


def rows_of(text: bytes, options: schemas.ReadingOptions) -> Iterator[TreeRows]:
    return read_rows(io.BytesIO(text), options.input, options.track, not options.no_hints, _FILE)


def _trees(given: Iterator[TreeRows], only: int | None, lazily: bool) -> Iterator[Tree | TreeError]:
    if only is not None:
        given = islice(given, only - 1, only)
    return (rows.build(lazily=lazily) for rows in given)


def _json_rows(trees: list[schemas.JsonTree], options: schemas.Options) -> Iterator[TreeRows]:
    settled = settle_blocks(map(_block, trees), _FILE, "ud", options.track, not options.no_hints)
    for tree, rows in zip(trees, settled, strict=True):
        # Words that all state a hint, if only 0, have said what they know of their order.
        is_hinted = all("hint" in word.model_fields_set for word in tree.words)
        yield rows._replace(hints=False) if is_hinted else rows


def _block(tree: schemas.JsonTree) -> Block:
    """In a message, a word's line is its place in the list."""
    comments = [f"# sent_id = {one_line(tree.sent_id)}"] if tree.sent_id else []
    rows = [_row(word, place) for place, word in enumerate(tree.words, start=1)]
    return Block(1, comments, rows, list(range(1, len(rows) + 1)), named_columns=True)


def _row(word: schemas.JsonWord, place: int) -> tuple[str, ...]:
    feats = word.feats
    items = [feats] if isinstance(feats, str) else [f"{k}={v}" for k, v in feats.items()]
    items += [f"lin={word.hint:+d}"] if word.hint else []
    number = place if word.id is None else word.id
    head = "" if word.head is None else str(word.head)
    cells = [str(number), word.form, word.lemma, word.upos, word.xpos, "|".join(items), head]
    return tuple(normalize("NFC", c.strip()) or "_" for c in (*cells, word.relation, "", ""))


def tree_record(tree: Tree) -> dict[str, Any]:
    """A tree as JSON that can be edited and sent back. `source` in a sentence counts its words."""
    ids = {word: number for number, word in enumerate(tree.words, start=1)}
    words = [
        {"id": ids[word], "lemma": word.lemma, "form": "" if word.lemma else word.form}
        | {"upos": word.upos, "xpos": word.xpos, "feats": word.feats}
        | {"head": ids[word.head] if word.head else 0, "relation": word.relation, "hint": word.hint}
        for word in tree.words
    ]
    return {"sent_id": tree.sent_id, "words": words}
