"""What a language's words demand of their neighbours: its `words.toml`, as docs/words.md has it."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from treesay.language import FOLDERS

_FILE = "words.toml"
# The lists that hold each kind of function word.
_KINDS = {
    "determiner": ("determiners", "counting"),
    "link": ("prepositions", "conjunctions", "coordinators", "subjunctive_links", "gerund_links"),
    "adverb": (),
    "modal": ("modals",),
    "pronoun": ("pronouns",),
}


def _split(text: str) -> list[str]:
    return [word.replace("_", " ") for word in text.split()]


@lru_cache(maxsize=8192)
def _key(word: str) -> str:
    return word.lower().replace("’", "'")


class Words:
    """Only the file's own strings are ever parsed. A user's word is a key, and nothing else."""

    def __init__(self, path: Path) -> None:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        self.phrasing: str = tables.pop("phrasing")
        self.paradigms: list[list[str]] = [p.split("|") for p in tables.pop("determiners")]
        self._lists = {
            name: frozenset(map(_key, _split(text))) for name, text in tables.pop("lists").items()
        }
        # These are written as a value with the words that have it.
        for name in tables.keys() & {"cases", "complements", "governed", "objects", "other_names"}:
            pairs = [(word, key) for key, text in tables[name].items() for word in _split(text)]
            tables[name] = {_key(word): key.replace("_", " ") for word, key in pairs}
            if name == "governed":
                tables[name] = {f"{_key(w)} {key.split()[0]}": key.split()[1] for w, key in pairs}
        self._tables: dict[str, dict[str, str]] = tables

    def has(self, name: str, word: str) -> bool:
        """Whether a word is in one of the `lists`."""
        return _key(word) in self._lists.get(name, ())

    def listed(self, name: str) -> frozenset[str]:
        return self._lists.get(name, frozenset())

    def get(self, table: str, word: str, default: str = "") -> str:
        return self._tables.get(table, {}).get(_key(word), default)

    def said(self, *names: str) -> str:
        """The language's word for the first of these English names that it has one for."""
        said = self._tables["said"]
        for name in names:
            if name in said:
                return said[name]
        return ""

    def is_function_word(self, kind: str, word: str) -> bool:
        if kind == "determiner" and any(_key(word) in own for own in self.paradigms):
            return True
        if kind == "link" and (self.get("cases", word) or self.has("infinitive_links", word)):
            return True
        return any(self.has(name, word) for name in _KINDS[kind])


def languages() -> list[str]:
    """The codes of the languages in which sentences can be built."""
    return sorted(path.parent.name for path in FOLDERS.glob(f"*/{_FILE}"))


@cache
def words_of(code: str) -> Words | None:
    path = FOLDERS / code / _FILE
    return Words(path) if code and path.is_file() else None
