"""From a request's body to trees. JSON trees go through the reader too, as rows of cells."""

import codecs
import io
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import normalize

from fastapi import HTTPException
from pydantic import ValidationError

from treesay.errors import TreeError
from treesay.server import schemas
from treesay.trees.blocks import Block
from treesay.trees.reader import read_rows, settle_blocks
from treesay.trees.tree import Tree
from treesay.trees.writer import one_line

_FILE = "<request>"


def parse_body(
    body: bytes, content_type: str, query: schemas.Options
) -> tuple[schemas.Options, Iterator[Tree | TreeError]]:
    """The request's options and its trees. A body that is not JSON is CoNLL-U."""
    if "json" not in content_type.lower() and not body.lstrip().startswith(b"{"):
        return query, _from_conllu(body, query)
    try:
        batch = schemas.JsonBatch.model_validate_json(body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise HTTPException(422, describe_invalid(error.errors())) from None
    stated = batch.model_fields_set & schemas.Options.model_fields.keys()
    options = query.model_copy(update={name: getattr(batch, name) for name in stated})
    if batch.conllu is not None and batch.trees is None:
        return options, _from_conllu(batch.conllu.encode(), options)
    if batch.trees is None or batch.conllu is not None:
        raise HTTPException(422, "a JSON body has either conllu or trees. Fix: give one of them.")
    blocks, hints = map(_block, batch.trees), not options.no_hints
    return options, (r.build() for r in settle_blocks(blocks, _FILE, "ud", options.track, hints))


def describe_invalid(errors: Sequence[Any]) -> str:
    faults = [f"{'.'.join(map(str, e['loc'])) or 'body'}: {e['msg']}" for e in errors[:5]]
    return "; ".join(faults) + ". Fix: see /docs."


def _from_conllu(body: bytes, options: schemas.Options) -> Iterator[Tree | TreeError]:
    rows = read_rows(io.BytesIO(body), options.input, options.track, not options.no_hints, _FILE)
    return (own.build(lazily=True) for own in rows)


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
