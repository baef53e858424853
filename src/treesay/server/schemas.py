"""What the server takes and gives. These classes are also its OpenAPI description."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from treesay.build import Question
from treesay.grammar.changes.change import CHANGES
from treesay.sentence import Format
from treesay.server.limits import MAX_BODY, MAX_N_BEST
from treesay.server.records import FaultRecord, SentenceRecord
from treesay.stages.engines import ENGINES
from treesay.stages.style import ContractionChoice, QuoteChoice
from treesay.trees.stating import Gender, Mood, Tense
from treesay.trees.tree import MAX_WORDS

if TYPE_CHECKING:
    EngineChoice = str
else:
    EngineChoice = Literal[*ENGINES]


# What goes into a cell of a row.
Cell = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\t\r\n\x00]*$")]


class Closed(BaseModel):
    """Has no keys but those declared."""

    model_config = ConfigDict(extra="forbid")


class _ForModel(Closed):
    model: str | None = Field(None, description="A name from /models. Default: the first.")


class ReadingOptions(_ForModel):
    no_hints: bool = Field(False, description="Derive no order hints from the order given.")
    input: Literal["auto", "ud", "sr"] = Field("auto", description="CoNLL-U's column layout.")
    track: Literal["auto", "shallow", "deep"] = Field("auto", description="The trees' track.")


class Options(ReadingOptions):
    """The flags of `treesay realize`. They go in the query, or in a JSON body, which wins."""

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
    strict: bool = Field(False, description="Treat a tree with a warning as a bad tree.")
    only: int | None = Field(
        None, ge=1, le=MAX_BODY, description="Answer only for this tree, from 1, if there is one."
    )
    format: Format | None = Field(
        None, description="For /realize: answer with the command line's output, as plain text."
    )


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
    """A dependency tree. With forms, its order gives hints, unless every word has `hint`."""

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
    sentences: list[SentenceRecord]


class WordChange(ReadingOptions):
    """A change to one word of a text. `feats`, `xpos` and `hint` are set before `change`."""

    conllu: str = Field(description="Trees in CoNLL-U.")
    line: int = Field(description="The line of the word's row, as in its record.")
    change: dict[str, bool | int | float | Cell | None] = Field(
        {}, description=f"The keywords of tree.change: {', '.join(CHANGES)}."
    )
    feats: Cell | None = Field(None, description="All its features. No other word follows them.")
    xpos: Cell | None = None
    hint: int | None = Field(
        None, ge=-MAX_WORDS, le=MAX_WORDS, description="A word that has this rank moves outwards."
    )


class ChangedText(BaseModel):
    """The whole text, in which only the rows and the `# text` that the change concerns are new."""

    conllu: str
    line: int = Field(description="The line that the word is on now.")
    warnings: list[FaultRecord]


class Participant(Closed):
    """A subject or an object, as the function of `treesay.build` that `kind` names takes it."""

    kind: Literal["noun", "name", "pronoun"] = "noun"
    lemma: Cell
    adjectives: list[Cell] = Field([], max_length=20, description="For a noun.")
    det: Cell | None = Field(None, description="A determiner, for a noun or a name.")
    plural: bool = False
    gender: Gender | None = Field(
        None, description="Default: the word's own, or that of its determiner."
    )

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.adjectives and self.kind != "noun":
            raise ValueError(f"a {self.kind} takes no adjectives")
        if self.det is not None and self.kind == "pronoun":
            raise ValueError("a pronoun takes no determiner")
        return self


class ClauseParts(_ForModel):
    """The arguments of `treesay.build.clause`."""

    verb: Cell
    subject: Participant | None = Field(None, description="The doer, also in a passive.")
    object: Participant | None = None
    tense: Tense = "present"
    mood: Mood = "indicative"
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    negated: bool = False
    modal: Cell | None = None
    question: Question = Field(False, description="True, or what is asked.")


class BuiltClause(BaseModel):
    """A clause, for /realize."""

    conllu: str = Field(description="Its deep tree.")
    python: str = Field(description="A program that builds the same tree, and prints its sentence.")


class Refusal(BaseModel):
    """Why a whole request was refused."""

    detail: str
