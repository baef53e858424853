"""The filters that made the SR'20 test sets out of Wikipedia sentences."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

# "More than 5 tokens and shorter than 50".
MIN_TOKENS, MAX_TOKENS = 6, 49

# Chinese and Japanese have no spaces, and their treebanks about this many characters a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_CHARACTERS_PER_TOKEN = 1.6

# Symbols and control characters are odd. These are the exceptions, each way.
_ORDINARY = frozenset("°+−\u200c\u200d")
_ODD = frozenset("#*@\\_{}•†‡§¶※ˈˌː")
_ODD_TOKEN = re.compile(
    r"""
      \b(?:ISBN|ISSN|OCLC|PMID|arXiv)(?![a-z]) | \b(?i:doi)\s?:
    | (?i:\b(?:https?|ftp)\s?:\s?//|\bwww\.)
    | \[\s?(?:\d+|[a-z]|citation\ needed|edit)\s?\] | \[\[  # Footnote marks and wiki links.
    | &(?:amp|lt|gt|quot|nbsp);
    | (?:\d-?){10}  # A catalogue or telephone number.
    | [A-Za-z0-9]{40}
    | ([!?,;:])\1 | ([-./])\2{3}
    """,
    re.VERBOSE,
)

_BRACKETS = dict(zip("([（【「『《〈〔‹", ")]）】」』》〉〕›", strict=True))
# What may close each opening mark. German opens with „ or », and Swedish with ” or ».
_CLOSERS = _BRACKETS | {'"': '"', "“": "”", "„": "“”", "”": "”", "«": "»", "»": "«»", "›": "‹›"}
_MARK = re.compile(f"[{re.escape(''.join([*_CLOSERS, *_CLOSERS.values()]))}]")
# A single quote at the start of a word opens a quotation, but for 's, 'em, '90s and the like.
_OPENING_SINGLE = re.compile(r"""(?<![^\s(\["“])['‘‚](?!(?i:[dmnst]|ll|re|ve|em|\d\ds?)\b)\w""")
# Within a word it is an apostrophe, but Korean and Japanese attach particles to a quotation.
_CLOSING_SINGLE = re.compile(rf"['’‘](?![^\W{_UNSPACED}\uac00-\ud7a3])")


class Fault(StrEnum):
    """Why a sentence is removed. It counts under the first that it has."""

    SHORT = "too short"
    LONG = "too long"
    CHARACTERS = "odd characters"
    TOKENS = "odd tokens"
    UNBALANCED = "unbalanced quotes or brackets"
    EXCLUDED = "matched --exclude"
    UNLIKELY = "worse half by the language model"


@dataclass(frozen=True)
class Filters:
    """Those that judge a sentence by itself."""

    min_tokens: int = MIN_TOKENS
    max_tokens: int = MAX_TOKENS
    excluded: Sequence[re.Pattern[str]] = ()

    def fault(self, text: str, tokens: int) -> Fault | None:
        if tokens < self.min_tokens:
            return Fault.SHORT
        if tokens > self.max_tokens:
            return Fault.LONG
        if any(map(_is_odd, set(text))):
            return Fault.CHARACTERS
        if _ODD_TOKEN.search(text):
            return Fault.TOKENS
        if not is_balanced(text):
            return Fault.UNBALANCED
        if any(pattern.search(text) for pattern in self.excluded):
            return Fault.EXCLUDED
        return None


def count_tokens(text: str) -> int:
    """About as many as a parser would find: the words, and the punctuation at their edges."""
    unspaced = sum(map(len, _UNSPACED_RUN.findall(text)))
    count = math.ceil(unspaced / _CHARACTERS_PER_TOKEN)
    for chunk in _UNSPACED_RUN.sub(" ", text).split():
        runs = [(is_mark, set(run)) for is_mark, run in groupby(chunk, _is_punctuation)]
        edges = runs[:1] + runs[1:][-1:]
        count += any(not is_mark for is_mark, _ in runs)
        count += sum(len(marks) for is_mark, marks in edges if is_mark)
    return count


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] == "P"


def _is_odd(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Sc" or character in _ORDINARY:
        return False
    return category[0] in "SC" or character in _ODD


def is_balanced(text: str) -> bool:
    """Whether quotes and brackets pair up, and nest."""
    waiting: list[str] = []
    for match in _MARK.finditer(text):
        if waiting and match[0] in waiting[-1]:
            waiting.pop()
        elif match[0] in _CLOSERS and not _only_closes(match):
            waiting.append(_CLOSERS[match[0]])
        else:
            return False
    # A closing single quote may be an apostrophe, so only the opening ones need a partner.
    opened = [match.end() for match in _OPENING_SINGLE.finditer(text)]
    return not waiting and (not opened or bool(_CLOSING_SINGLE.search(text, opened[-1])))


def _only_closes(mark: re.Match[str]) -> bool:
    """Whether a quote that could face either way ends a word, as does the inch sign of 5"."""
    before, after = mark.string[: mark.start()][-1:], mark.string[mark.end() :][:1]
    return mark[0] in '"”»›' and bool(before.strip()) and not after.strip(" .,;:!?")


def better_half(scores: Sequence[float]) -> list[int]:
    """The places of the higher scores, in order. The middle one of an odd number is among them."""
    ranked = sorted(range(len(scores)), key=lambda place: -scores[place])
    return sorted(ranked[: math.ceil(len(scores) / 2)])
