"""What a user may ask of the wording, and what the wording has to tell the user."""

from typing import Literal, NamedTuple

ContractionChoice = Literal["auto", "never", "always"]
QuoteChoice = Literal["straight", "curly"]


class Style(NamedTuple):
    contractions: ContractionChoice = "auto"
    # None leaves them as the lemmas have them.
    quotes: QuoteChoice | None = None


DEFAULT_STYLE = Style()


class Note(NamedTuple):
    """What the wording had to work around at a node. It becomes a warning of the sentence."""

    kind: str
    cause: str
    fix: str
    node: int
