"""Reading system outputs and references: plain lines, task files, treebanks and JSON lines."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from treesay.errors import TreeError, TreesayError, shorten
from treesay.evaluation.metrics import tidy
from treesay.files import Source, read_lines, source_name
from treesay.formats.blocks import FAILED
from treesay.formats.reader import InputChoice, trees_from_lines
from treesay.trees.tree import MAX_WORDS, Tree, Word, tree_error, written_text

Line = str | TreesayError

_LOOK_AHEAD = 200
_TASK_LINE = re.compile(r"#\s*(sent_id|text)\s*=(.*)")
_N_BEST = re.compile(r"[^\t]*\t-?[0-9]+\.[0-9]{3}(?:\t|$)")
_TREE_HEADER = re.compile(r"#\s*global\.columns\s*=")


@dataclass(frozen=True)
class Utterance:
    """One sentence: its tokens, joined by spaces, and its finished text.

    A plain line does not say which of the two it is, and serves as both.
    """

    tokens: str
    text: str
    sent_id: str | None = None
    tree: Tree | None = None


@dataclass(frozen=True)
class Corpus:
    """A system's output, or the references."""

    name: str
    file: str
    entries: Sequence[Utterance]

    @property
    def tokens(self) -> list[str]:
        return [entry.tokens for entry in self.entries]


def read_reference(source: Source, input: InputChoice = "auto") -> Corpus:
    """The references, without the blank lines that editors leave at the end."""
    entries = list(_entries(source, input, is_output=False))
    while entries and not entries[-1].tokens and entries[-1].sent_id is None:
        entries.pop()
    file = source_name(source)
    if not any(entry.tokens for entry in entries):
        raise TreesayError("the reference holds no sentences", "check the path", file=file)
    return Corpus("reference", file, entries)


def read_outputs(paths: Sequence[str], reference: Corpus) -> list[Corpus]:
    """Each system's output, with one entry for each reference, under a name of its own."""
    outputs = []
    for path, name in zip(paths, system_names(paths), strict=True):
        output = Corpus(name, source_name(path), list(_entries(path, "auto", is_output=True)))
        outputs.append(_in_reference_order(_with_reference_count(output, reference), reference))
    return outputs


def system_names(paths: Sequence[str]) -> list[str]:
    """File names without extensions, or whole paths where those would clash."""
    stems = [Path(re.sub(r"\.(gz|xz)$", "", source_name(path))).stem for path in paths]
    names = [s if stems.count(s) == 1 else p for s, p in zip(stems, paths, strict=True)]
    return [
        f"{name} ({names[:place].count(name) + 1})" if name in names[:place] else name
        for place, name in enumerate(names)
    ]


def _with_reference_count(output: Corpus, reference: Corpus) -> Corpus:
    wanted, found = len(reference.entries), len(output.entries)
    if not found:
        cause = f"it holds 0 sentences, but the reference holds {wanted}"
        raise TreesayError(cause, "check the path, and that the system ran", file=output.file)
    surplus = output.entries[wanted:]
    if found >= wanted and not any(entry.tokens or entry.sent_id for entry in surplus):
        return replace(output, entries=output.entries[:wanted])
    fix = "give one output for each reference, an empty one where it is missing"
    if sum(map(bool, output.tokens)) == sum(map(bool, reference.tokens)):
        fix = "remove the blank lines, each of which counts as a sentence"
    cause = f"it holds {found} sentences, but the reference {reference.file} holds {wanted}"
    raise TreesayError(cause, fix, file=output.file)


def _in_reference_order(output: Corpus, reference: Corpus) -> Corpus:
    """Pair sentences by sent_id if both files have the same ones, and otherwise by position."""
    by_id = {entry.sent_id: entry for entry in output.entries}
    ids = [entry.sent_id for entry in reference.entries]
    if Counter(ids) != Counter(by_id.keys()):
        return output
    return replace(output, entries=[by_id[sent_id] for sent_id in ids])


def peek_for_trees(lines: Iterator[Line]) -> tuple[bool | None, Iterator[Line]]:
    """Whether a stream holds trees, or None if it holds nothing; and the whole stream again."""
    start = list(islice(lines, _LOOK_AHEAD))
    readable = [line for line in start if isinstance(line, str)]
    is_empty = len(readable) == len(start) < _LOOK_AHEAD and _only_comments(readable)
    return None if is_empty else _holds_trees(readable), chain(start, lines)


def _only_comments(lines: Sequence[str]) -> bool:
    filled = filter(None, map(str.strip, lines))
    return all(line.startswith("# ") and not _TASK_LINE.match(line) for line in filled)


def _holds_trees(lines: Sequence[str]) -> bool:
    """Whether a file's lines are CoNLL-U, well-formed or not, rather than sentences."""
    start = [line for line in map(str.strip, lines[:_LOOK_AHEAD]) if line]
    if any(_TREE_HEADER.match(line) for line in start):
        return True
    rows = [line for line in start if not line.startswith(("#", '"#'))][:5]
    if rows and rows[0][0] == "1" and any(_TASK_LINE.match(line) for line in start[:5]):
        return True
    return any(_is_tree_row(row) for row in rows)


def _is_tree_row(line: str) -> bool:
    if line.count("\t") >= 7:
        return True
    cells = [cell.strip('"') for cell in re.split(r"\s+|;|,(?=\S)", line)]
    return len(cells) == 10 and cells[0] == "1" and cells[6].isdigit() and "_" in cells


def trees_in(lines: Iterable[Line], file: str, input: InputChoice) -> Iterator[Tree | TreeError]:
    """The trees in lines that were already looked at."""
    return trees_from_lines(lines, file, input=input, hints=False)


def _entries(source: Source, input: InputChoice, is_output: bool) -> Iterator[Utterance]:
    file, lines = source_name(source), list(read_lines(source))
    filled = [line.strip() for line in lines if line.strip()]
    if _only_comments(filled):
        return iter(() if filled else [Utterance("", "")] * len(lines))
    if _is_record(filled[0]):
        return _json_entries(lines, file)
    if all(map(_N_BEST.match, filled)):
        return _plain_entries([line.partition("\t")[0] for line in lines], file)
    if _holds_trees(lines):
        return _tree_entries(lines, file, input, is_output)
    if any(_TASK_LINE.match(line) for line in filled[:5]):
        return _task_entries(lines, file)
    return _plain_entries(lines, file)


def _plain_entries(lines: Sequence[str], file: str) -> Iterator[Utterance]:
    for number, line in enumerate(map(tidy, lines), start=1):
        _check_length(line, file, number)
        yield Utterance(line, line)


def _check_length(sentence: str, file: str, line: int) -> None:
    if sentence.count(" ") >= MAX_WORDS:
        cause = f"the sentence is past the limit of {MAX_WORDS:,} words"
        raise TreesayError(cause, "put each sentence on a line of its own", file=file, line=line)


def _task_entries(lines: Sequence[str], file: str) -> Iterator[Utterance]:
    """The task's submissions. A sent_id with no text is a missing output."""
    sent_id = None
    for number, line in enumerate(map(tidy, lines), start=1):
        if match := _TASK_LINE.match(line):
            value = match[2].strip()
            if match[1] == "text":
                _check_length(value, file, number)
                yield Utterance(value, value, sent_id)
            elif sent_id is not None:
                yield Utterance("", "", sent_id)
            sent_id = value if match[1] == "sent_id" else None
        elif line and not line.startswith("#"):
            cause = f"in a task file, {shorten(line)} is neither a # sent_id nor a # text line"
            fix = "keep each sentence on one line, after # text ="
            raise TreesayError(cause, fix, file=file, line=number)
    if sent_id is not None:
        yield Utterance("", "", sent_id)


def _tree_entries(
    lines: Sequence[str], file: str, input: InputChoice, is_output: bool
) -> Iterator[Utterance]:
    placed, lines = [], list(lines)
    for numbers, entry in list(_empty_records(lines) if is_output else ()):
        placed.append((numbers[0], entry))
        lines[numbers[0] - 1 : numbers[-1]] = [""] * len(numbers)
    for tree in trees_in(lines, file, input):
        if isinstance(tree, TreeError):
            raise tree
        placed.append((tree.words[0].line or 0, tree_entry(tree)))
    return (entry for _, entry in sorted(placed, key=lambda pair: pair[0]))


def _empty_records(lines: Sequence[str]) -> Iterator[tuple[Sequence[int], Utterance]]:
    """Our placeholder, or comments with no rows, stand for a tree that could not be realised."""
    for filled, group in groupby(enumerate(lines, start=1), lambda pair: bool(pair[1].strip())):
        numbers, texts = zip(*group, strict=True)
        comments = [text for text in texts if text.startswith("#")]
        values = _comment_values(comments)
        is_bare = filled and values and len(comments) == len(texts)
        if is_bare or any(text.startswith(FAILED) for text in comments):
            yield numbers, Utterance("", "", values.get("sent_id"))


def _comment_values(comments: Sequence[str]) -> dict[str, str]:
    return {match[1]: tidy(match[2]) for match in map(_TASK_LINE.match, comments) if match}


def tree_entry(tree: Tree) -> Utterance:
    """The sentence that a tree holds."""
    if not tree.ordered:
        cause = "this tree is a realiser's input: it has no word order or no forms"
        fix = "give the treebank that it was made from; if column 2 holds forms, say --input ud"
        raise tree_error(tree, cause, fix)
    values = _comment_values(tree.comments)
    text = values.get("text") or tidy(written_text(tree))
    return Utterance(tidy(" ".join(tree.tokens())), text, values.get("sent_id"), tree)


def _is_record(line: str) -> bool:
    return re.match(r'\{\s*"[^"]+"\s*:', line) is not None and line.endswith("}")


def _json_entries(lines: Sequence[str], file: str) -> Iterator[Utterance]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                yield _json_entry(json.loads(line))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                cause = f"{shorten(line)} is not a record of treesay's jsonl format"
                fix = "give the file as realize --format jsonl wrote it"
                raise TreesayError(cause, fix, file=file, line=number) from error


def _json_entry(record: dict[str, Any]) -> Utterance:
    sent_id = None if record.get("sent_id") is None else str(record["sent_id"])
    if record.get("error"):
        return Utterance("", "", sent_id)
    text = tidy(record["text"])
    tokens = tidy(" ".join(record["tokens"])) if "tokens" in record else text
    return Utterance(
        tokens, text, sent_id, _json_tree(record["words"]) if "words" in record else None
    )


def _json_tree(records: list[dict[str, Any]]) -> Tree:
    words = {
        record["id"]: Word(
            form=record["form"], lemma=record["lemma"] or "", relation=record["relation"]
        )
        for record in records
    }
    for record in records:
        words[record["id"]].head = words.get(record["head"])
    return Tree(words=list(words.values()), ordered=True)
