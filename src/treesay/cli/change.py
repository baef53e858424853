"""`treesay change`."""

import re
from collections import Counter
from enum import StrEnum
from typing import Annotated, Any

from typer import BadParameter, Option

from treesay.cli import options, records
from treesay.cli.output import Report, note, open_output
from treesay.errors import TreeError, counted
from treesay.formats.schemes import require_relation
from treesay.formats.writer import format_conllu
from treesay.grammar.changes.change import OF_A_NOMINAL, check_changes
from treesay.pairs.changing import Change, outcomes, record_of, words_at
from treesay.ready import model_path
from treesay.sentence import json_line
from treesay.stages.loading import Stages
from treesay.trees.tree import Tree, Word

_VALUES: dict[str, Any] = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_QUOTED = re.compile(r"""(?<!\w)('.*?'|".*?")(?!\w)(, ('.*?'|…))*""")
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
            metavar="RELATION",
            help="Change the highest word with this relation, at any depth. ccomp/nsubj is the "
            "subject of a ccomp. Default: the root, or for a noun's keywords root/nsubj.",
        ),
    ] = None,
    each: Annotated[
        bool,
        Option("--each", help="Make a pair for each word that --at finds, not only the highest."),
    ] = False,
    doubtful: Annotated[
        bool,
        Option(
            "--doubtful", help="Also write pairs that drew a warning, or have an unattested form."
        ),
    ] = False,
    model: options.ModelPath = None,
    output: options.Output = None,
    format: Annotated[PairFormat, Option(help="text is sent_id, before, after.")] = PairFormat.text,
    input: options.Input = options.InputName.auto,
    lexicon: options.Lexicon = None,
    strict: options.Strict = False,
) -> None:
    """Make one change in every sentence of a treebank, and write the pairs.

    Whatever agrees with the word follows, and all else stays as it was written. The summary says
    why the other sentences gave no pair.
    """
    files, what = files or ["-"], _parsed(changes or [])
    is_of_a_noun = not what.keys().isdisjoint((*OF_A_NOMINAL, "count", "det"))
    is_of_a_noun &= not what.get("everyone")
    at = ("root/nsubj" if is_of_a_noun else "root") if at is None else at
    trees = options.read_inputs(files, input)
    stages = options.stages_for(files, model, None, lexicon)
    path, language = _path(at, stages), stages.language.name or None
    inputs, seen, made, refusals = [*files, model_path(model), lexicon], 0, 0, Counter[str]()

    def find(tree: Tree) -> list[Word]:
        return words_at(tree, path)[: None if each else 1]

    def edit(tree: Tree, word: Word) -> None:
        tree.change(word, language=language, **what)

    with Report(strict=strict) as report, open_output(output, inputs) as write:
        for seen, outcome in enumerate(outcomes(stages, trees, find, edit), start=1):
            if isinstance(outcome, TreeError):
                report.bad(outcome)
                continue
            refusals[f"no word is at {at}"] += not outcome.results
            warnings = list(outcome.before.warnings)
            for number, result in enumerate(outcome.results, start=1):
                if strict and (
                    faults := [result] if isinstance(result, TreeError) else result.warnings
                ):
                    raise faults[0]
                if refusal := _refusal(result, doubtful):
                    refusals[refusal] += 1
                elif isinstance(result, Change):
                    made, warnings = made + 1, warnings + result.warnings
                    name = outcome.before.sent_id or str(seen)
                    write(_formatted(result, name, f"-{number}" * (number > 1), format))
            report.good({warning.kind: warning for warning in warnings}.values())
        report.require_a_good_tree(output)
        note(f"{counted(made, 'pair')} from {counted(seen, 'tree')}.")
        if refusals.total():
            note(f"No pair in {counted(refusals.total(), 'case')}:")
            records.note_counts(+refusals)


def _path(at: str, stages: Stages) -> list[str]:
    path = [part.strip() for part in at.lower().split("/")]
    try:
        for relation in path:
            # A treebank may have subtypes of its own.
            require_relation(relation.partition(":")[0], stages.inventory.relations)
    except ValueError as error:
        raise BadParameter(str(error), param_hint="--at") from None
    return path


def _refusal(result: Change | TreeError, doubtful: bool) -> str:
    """Why a result is no pair, in words that are the same for all of its kind."""
    if isinstance(result, TreeError):
        return _QUOTED.sub("…", result.cause)
    cause = _QUOTED.sub("…", result.warnings[0].cause) if result.warnings else ""
    if result.before.text == result.after.text:
        return cause or "the sentence stays as it is"
    if doubtful or not (cause or result.unattested):
        return ""
    return f"{cause or 'a new form is not attested'} (see --doubtful)"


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


def _formatted(change: Change, name: str, suffix: str, format: PairFormat) -> str:
    """`suffix` tells apart the trees of one sentence's pairs."""
    if format is PairFormat.jsonl:
        return json_line({"sent_id": name, **record_of(change)})
    if format is PairFormat.text:
        return f"{records.cell(name)}\t{change.before.text}\t{change.after.text}\n"
    trees = change.before.to_tree(), change.after.to_tree()
    trees[0].sent_id, trees[1].sent_id = f"{name}{suffix}", f"{name}{suffix}-changed"
    return "".join(map(format_conllu, trees))
