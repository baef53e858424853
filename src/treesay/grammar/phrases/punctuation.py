"""Rules put a mark wherever one may be due. Here those that meet are settled."""

from treesay.grammar.arcs import Word
from treesay.grammar.phrases.speaker import Speaker

_CLOSING = (".", "?", "!", "...", ":")


def punctuated(speaker: Speaker, words: list[Word], quotes: str) -> list[Word]:
    """No comma meets another mark, and no full stop follows *Inc.* or *Yahoo!*"""
    kept: list[Word] = []
    for word in words:
        mark = _mark(word)
        if (
            kept
            and _mark(kept[-1]) == ","
            and (mark in _CLOSING or speaker.quotes.get(word) is False)
        ):
            kept.pop()
        if mark in (".", ",") and kept and speaker.quotes.get(kept[-1]) is False:
            _after_quotation(speaker, kept, word)
        elif not _is_needless(speaker, kept, mark):
            kept.append(word)
    _choose_quotes(speaker, kept, quotes)
    return kept[:-1] if _mark(kept[-1]) == "," else kept


def _mark(word: Word) -> str:
    return word.lemma if word.upos == "PUNCT" else ""


def _is_needless(speaker: Speaker, kept: list[Word], mark: str) -> bool:
    if mark == ",":
        return not kept or bool(_mark(kept[-1]))
    return (
        mark == "."
        and bool(kept)
        and (kept[-1].form or _mark(kept[-1])).endswith((".", "!", "?", "…"))
    )


def _after_quotation(speaker: Speaker, kept: list[Word], word: Word) -> None:
    """One full stop or comma serves both the speech and the sentence around it."""
    phrasing = speaker.phrasing
    place = next(n for n in reversed(range(len(kept))) if kept[n] not in speaker.quotes)
    last = _mark(kept[place])
    if last == "." and word.lemma in phrasing.inside:
        kept[place].lemma = kept[place].form = word.lemma
    elif last == ".":
        del kept[place]
        kept.append(word)
    elif last not in _CLOSING or word.lemma in phrasing.after_question:
        kept.append(word)


def _choose_quotes(speaker: Speaker, words: list[Word], quotes: str) -> None:
    depth = 0
    for word in filter(speaker.quotes.__contains__, words):
        opens = speaker.quotes[word]
        depth -= not opens
        word.form = word.lemma = quotes[2 * (depth % 2) + (not opens)]
        depth += opens
