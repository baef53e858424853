"""`treesay change`."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated, Any

from typer import BadParameter, Option

from treesay.cli import options
from treesay.cli.output import Report, note, open_output
from treesay.errors import TreeError, counted
from treesay.formats.penman_graphs import escape_line_breaks
from treesay.formats.writer import format_conllu, one_line
from treesay.intake import Wishes
from treesay.ready import model_path
from treesay.sentence import Sentence
from treesay.streaming import realize_stream
from treesay.trees.changes.change import OF_A_NOMINAL, check_changes
from treesay.trees.changes.rows import has_role
from treesay.trees.structure import require_sentence
from treesay.trees.tree import Tree, Word, remember, tree_warning

_VALUES: dict[str, Any] = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_NUMBERS = {"1": 1, "2": 2, "3": 3}


class PairFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"
    conllu = "conllu"


def change(
    files: options.Files = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Such as plural=yes or tense=past. Repeatable."),
    ] = None,
    at: Annotated[
        str | None,
        Option(
            metavar="RELATION", help="The root's dependent to change, or root. Default: by --set."
        ),
    ] = None,
    model: options.ModelPath = None,
    output: options.Output = None,
    format: Annotated[PairFormat, Option(help="text is sent_id, before, after.")] = PairFormat.text,
    input: options.Input = options.InputName.auto,
    lexicon: options.Lexicon = None,
    strict: options.Strict = False,
) -> None:
    """Make one change in every sentence of a treebank, and write the pairs.

    Whatever agrees with the word follows, and all else stays as it was written. A sentence that
    lacks the word, or that the change leaves as it is, gives no pair.
    """
    files, what = files or ["-"], _parsed(changes or [])
    at = (
        at or ("root" if what.keys().isdisjoint((*OF_A_NOMINAL, "count", "det")) else "nsubj")
    ).lower()
    trees = options.read_inputs(files, input)
    stages = options.stages_for(files, model, None, lexicon)
    what["language"] = stages.model.info.get("language") or None
    inputs, seen, made = [*files, model_path(model), lexicon], 0, 0
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        wishes = Wishes(keep_order=True, keep_forms=True)
        results = realize_stream(stages, _versions(trees, at, what), wishes)
        for seen, pair in enumerate(zip(results, results, strict=True), start=1):
            before, after = pair
            if isinstance(before, TreeError) or isinstance(after, TreeError):
                report.bad(before if isinstance(before, TreeError) else after)  # type: ignore[arg-type]
                continue
            report.good(after.warnings)
            if before.text != after.text:
                made += 1
                write(_formatted(before, after, before.sent_id or str(seen), format))
        report.require_a_good_tree(output)
        note(f"{counted(made, 'pair')} from {counted(seen, 'tree')}.")


def _parsed(changes: list[str]) -> dict[str, Any]:
    what = {}
    for name, _, text in (item.partition("=") for item in changes):
        name, text = name.strip().lower(), text.strip()
        known = _NUMBERS if name == "person" else {} if name in ("lemma", "count") else _VALUES
        known = {"none": None} if name in ("det", "modal") else known
        what[name] = known.get(text.lower(), text or True)
    try:
        check_changes(what)
    except (TypeError, ValueError) as error:
        raise BadParameter(str(error), param_hint="--set") from None
    return what


def _versions(
    trees: Iterable[Tree | TreeError], at: str, what: dict[str, Any]
) -> Iterator[Tree | TreeError]:
    """Each tree twice: as it is, and changed."""
    for tree in trees:
        try:
            if isinstance(tree, TreeError):
                raise tree
            require_sentence(tree)
        except TreeError as error:
            yield from (error, error)
            continue
        changed = remember(tree).copy()
        if word := _word_at(changed, at):
            _try_change(changed, word, what)
        yield from (tree, changed)


def _try_change(tree: Tree, word: Word, what: dict[str, Any]) -> None:
    """In a corpus, a word that cannot take the change is to be expected, and only a warning."""
    try:
        tree.change(word, **what)
    except TreeError as error:
        tree.warnings.append(
            tree_warning(tree, "change without effect", error.cause, error.fix, word)
        )


def _word_at(tree: Tree, relation: str) -> Word | None:
    words = [tree.root, *tree.dependents(tree.root)]
    return next((word for word in words if has_role(word, relation)), None)


def _formatted(before: Sentence, after: Sentence, name: str, format: PairFormat) -> str:
    if format is PairFormat.jsonl:
        record = {"sent_id": name, "before": before.text, "after": after.text}
        return escape_line_breaks(json.dumps(record, ensure_ascii=False)) + "\n"
    if format is PairFormat.text:
        return f"{one_line(name).expandtabs(1)}\t{before.text}\t{after.text}\n"
    trees = before.to_tree(), after.to_tree()
    trees[0].sent_id, trees[1].sent_id = name, f"{name}-changed"
    return "".join(map(format_conllu, trees))
