"""What a user may ask of the wording, and what the wording has to tell the user."""

from typing import Literal, NamedTuple

ContractionChoice = Literal["auto", "never", "always"]
QuoteChoice = Literal["straight", "curly"]


class Style(NamedTuple):
    contractions: ContractionChoice = "auto"
    # None leaves them as the lemmas have them.
    quotes: QuoteChoice | None = None


DEFAULT_STYLE = Style()


# The kinds of note that free decoding leaves, one for each word. They hold on either track.
DROPPED, INVENTED = "dropped word", "invented word"


class Note(NamedTuple):
    """What the wording had to work around at a node. It becomes a warning of the sentence."""

    kind: str
    cause: str
    fix: str
    node: int
