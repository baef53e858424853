"""What the server takes and gives. These classes are also its OpenAPI description."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from treesay.batch.style import ContractionChoice, QuoteChoice
from treesay.server.limits import MAX_N_BEST
from treesay.stages.engines import ENGINES

if TYPE_CHECKING:
    EngineChoice = str
else:
    EngineChoice = Literal[*ENGINES]


class Options(BaseModel):
    """The flags of `treesay realize`. They go in the query, or in a JSON body, which wins."""

    model_config = ConfigDict(extra="forbid")

    model: str | None = Field(None, description="A name from /models. Default: the first.")
    engine: EngineChoice | None = Field(None, description="Default: the best that the model holds.")
    n_best: int = Field(1, ge=1, le=MAX_N_BEST, description="Above 1, alternatives are given.")
    keep_order: bool = Field(False, description="Speak the words in the order given.")
    keep_forms: bool = Field(False, description="Keep the forms and spaces given.")
    contractions: ContractionChoice = Field(
        "auto", description="Optional ones, such as it's and don't."
    )
    quotes: QuoteChoice | None = Field(
        None, description="Quotation marks and apostrophes. Default: as the lemmas have them."
    )
    no_hints: bool = Field(False, description="Derive no order hints from the order given.")
    input: Literal["auto", "ud", "sr"] = Field("auto", description="CoNLL-U's column layout.")
    track: Literal["auto", "shallow", "deep"] = Field("auto", description="The trees' track.")
    strict: bool = Field(False, description="Treat a tree with a warning as a bad tree.")


class JsonWord(BaseModel):
    """A node. Other keys are ignored, so that the `words` of an answer can be sent back."""

    id: int | None = Field(None, description="Default: its place in the list, from 1.")
    lemma: str = ""
    form: str = Field("", description="Spoken as it stands if there is no lemma.")
    upos: str = ""
    xpos: str = ""
    feats: dict[str, str | int] | str = Field("", description="An object, or Number=Plur|Case=Nom.")
    head: int | None = Field(None, description="The id of its head, or 0 for the root.")
    relation: str = Field("", validation_alias=AliasChoices("relation", "deprel"))
    hint: int = Field(0, description="The task's lin: a rank outwards from the head, or 0.")


class JsonTree(BaseModel):
    """A dependency tree."""

    sent_id: str | None = None
    words: list[JsonWord]


class JsonBatch(Options):
    """A JSON body: either `conllu` or `trees`."""

    conllu: str | None = Field(None, description="Trees in CoNLL-U.")
    trees: list[JsonTree] | None = None


class Answer(BaseModel):
    """One record for each tree, in order. A bad tree's record has empty text, and an `error`."""

    model: str
    engine: str
    sentences: list[dict[str, Any]] = Field(description="As in treesay realize --format jsonl.")


class Refusal(BaseModel):
    """Why a whole request was refused."""

    detail: str
