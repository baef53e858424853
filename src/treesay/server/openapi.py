"""The parts of the OpenAPI description that FastAPI cannot infer."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from treesay.server import limits
from treesay.server.schemas import ClauseParts, JsonBatch, Refusal, WordChange

SCHEMAS = "#/components/schemas/"

_WORDS = [
    {"lemma": "otter", "upos": "NOUN", "feats": "Number=Plur", "head": 2, "relation": "nsubj"},
    {"lemma": "swim", "upos": "VERB", "feats": "Tense=Pres|VerbForm=Fin", "head": 0},
]
_ROWS = [
    "1\t_\totter\tNOUN\t_\tNumber=Sing\t2\tnsubj\t_\t_\n",
    "2\t_\tswim\tVERB\t_\tNumber=Sing|Person=3|Tense=Pres|VerbForm=Fin\t0\troot\t_\t_\n",
]
_EXAMPLES = {
    "Batch": {"trees": [{"words": _WORDS}]},
    "WordChange": {"conllu": "".join(_ROWS), "line": 1, "change": {"plural": True}},
    "ClauseParts": {"verb": "swim", "subject": {"lemma": "otter", "det": "the"}, "tense": "past"},
}
_TOO_MUCH = (
    f"Over {limits.MAX_BODY:,} bytes or {limits.MAX_TREES:,} trees; or words times n_best are over "
    f"{limits.MAX_WORDS['realize']:,}, or {limits.MAX_WORDS['explain']:,} for /explain."
)
_REFUSALS = {
    404: "No such model is served.",
    408: f"The body took over {limits.BODY_SECONDS} seconds to arrive.",
    413: f"Over {limits.MAX_BODY:,} bytes.",
    422: "A bad key or value, or what is asked cannot be done.",
    503: f"{limits.MAX_QUEUE} requests are in the queue already.",
}
_REFUSALS_OF_A_BATCH = {
    413: _TOO_MUCH,
    422: "A bad option, JSON that is no Batch, or binary data. Any other text gets 200, with an "
    "error in the record of each block that is no tree.",
}


def posted(body: str, answer: type[BaseModel]) -> dict[str, Any]:
    """The description of a route that takes a body of this schema."""
    schema = {"schema": {"$ref": SCHEMAS + body}, "example": _EXAMPLES[body]}
    content, refusals = {"application/json": schema}, _REFUSALS
    if body == "Batch":
        content["text/plain"] = {"schema": {"type": "string", "description": "Trees in CoNLL-U."}}
        refusals = refusals | _REFUSALS_OF_A_BATCH
    return {
        "response_model": answer,
        "responses": {n: {"model": Refusal, "description": why} for n, why in refusals.items()},
        "openapi_extra": {"requestBody": {"content": content}},
    }


def add_body_schemas(description: dict[str, Any]) -> None:
    """The routes read their bodies themselves, so as to stop at the limit and to take CoNLL-U."""
    bodies = [(body, "validation") for body in (JsonBatch, WordChange, ClauseParts)]
    _, schemas = models_json_schema(bodies, ref_template=SCHEMAS + "{model}")  # type: ignore[arg-type]
    # To a client, all of them are JSON.
    description["components"]["schemas"] |= json.loads(
        json.dumps(schemas["$defs"]).replace("Json", "")
    )
