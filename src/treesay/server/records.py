"""The keys of a sentence's record, for the API's description. `sentence.py` writes the records."""

from typing import Any

from pydantic import BaseModel, Field


class WordRecord(BaseModel):
    """A word as it is spoken. A record's `words` can be sent back as those of a Tree."""

    id: int = Field(description="Its place in the sentence, from 1.")
    form: str
    lemma: str = Field(description="Empty if the form was spoken as given.")
    upos: str
    xpos: str
    feats: dict[str, str]
    head: int = Field(description="The id of its head, or 0 for the root.")
    relation: str
    hint: int = Field(description="The rank beside its head that it was held to, or 0.")
    origin: str = Field(description="The form was seen in training, guessed, or given.")
    score: float = Field(description="The logarithm of the form's probability.")
    source: int | None = Field(description="Its index among the tree's words, from 0.")
    line: int | None = Field(description="Its line in the CoNLL-U, or its place in the JSON list.")
    added: bool = Field(description="treesay supplied it. Only on the deep track.")


class FaultRecord(BaseModel):
    """An error, or a warning."""

    kind: str = Field("", description="Only for a warning. A tree has one of a kind at most.")
    file: str | None
    line: int | None
    cause: str
    fix: str
    message: str = Field(description="All of these, as the command line says them.")


class ReadingRecord(BaseModel):
    """One way to say a tree."""

    text: str = Field(description="The sentence, cased and spaced for a reader.")
    tokens: list[str] = Field(description="What the shared task scores. French du is one.")
    words: list[WordRecord]
    score: float | None = Field(description="The logarithm of the sentence's probability.")
    confidence: float = Field(
        description="That probability, lowered for each guessed form, fault and warning."
    )


class SentenceRecord(ReadingRecord):
    """What became of one tree, as in treesay realize --format jsonl."""

    sent_id: str | None
    alternatives: list[ReadingRecord] = Field(description="With n_best, the runners-up.")
    warnings: list[FaultRecord] = Field(description="Flaws that were worked around.")
    error: FaultRecord | None = Field(None, description="Only for a bad tree.")
    engine: str = Field("", description="Only from /explain, as are the keys below.")
    track: str = Field("", description="shallow or deep.")
    tree: dict[str, Any] = Field({}, description="The Tree as read, which a word's source counts.")
    orders: list[dict[str, Any]] = Field([], description="Why each head's dependents stand so.")
    forms: list[dict[str, Any]] = Field([], description="Why each word has its form.")
    clauses: dict[str, Any] = Field(
        {}, description="By a verb's id, the keywords of tree.change that its clause has now."
    )
