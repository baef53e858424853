"""`treesay pairs`."""

from collections import Counter
from typing import Annotated

from typer import BadParameter, Option

from treesay.cli import options, records
from treesay.cli.output import Report, note, open_output
from treesay.errors import TreeError, counted
from treesay.pairs.making import PairMaker
from treesay.pairs.pair import BREAKABLE, violations_of
from treesay.ready import model_path
from treesay.sentence import json_line


def pairs(
    files: options.Files = None,
    violate: Annotated[
        list[str] | None,
        Option(
            metavar="TIE[:FEATURE]",
            help=f"What to break, such as subject-verb:Number. The ties are "
            f"{', '.join(BREAKABLE)}; "
            "the features Number, Person, Gender and Case. Repeatable. Default: all.",
        ),
    ] = None,
    model: options.ModelPath = None,
    output: options.Output = None,
    format: Annotated[
        records.LineFormat, Option(help="text is sent_id, the good sentence and the bad one.")
    ] = records.LineFormat.jsonl,
    unattested: Annotated[
        bool, Option("--unattested", help="Also use forms that the model can only guess.")
    ] = False,
    input: options.Input = options.InputName.auto,
    lexicon: options.Lexicon = None,
    strict: options.Strict = False,
) -> None:
    """Make minimal pairs: each sentence as written, and with one word that does not agree.

    Where the other form might be grammatical too, no pair is made. A bad tree is reported; the run
    goes on, and then exits 1.
    """
    try:
        violations = violations_of(violate or None)
    except ValueError as error:
        raise BadParameter(str(error), param_hint="--violate") from None
    files = files or ["-"]
    trees = options.read_inputs(files, input)
    inputs, seen = [*files, model_path(model), lexicon], 0
    made, refusals = Counter[str](), Counter[str]()
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        maker = PairMaker(options.stages_for(files, model, None, lexicon), violations, unattested)
        for seen, harvest in enumerate(maker.harvests(trees), start=1):
            if isinstance(harvest, TreeError):
                report.bad(harvest)
                continue
            report.good(harvest.warnings)
            refusals += harvest.refusals
            for pair in harvest.pairs:
                made[pair.violation] += 1
                name = pair.sent_id or str(seen)
                if format is records.LineFormat.jsonl:
                    write(json_line(pair.to_dict() | {"sent_id": name}))
                else:
                    write(f"{records.cell(name)}\t{pair.sentence_good}\t{pair.sentence_bad}\n")
        report.require_a_good_tree(output)
        note(f"{counted(made.total(), 'pair')} from {counted(seen, 'tree')}.")
        records.note_counts(made if len(violations) > 1 else Counter())
        if refusals:
            note(f"No pair for {counted(refusals.total(), 'tie')}:")
            records.note_counts(refusals)
        elif seen and not made:
            note("The trees have no such tie. It takes features, and a model of their language.")
