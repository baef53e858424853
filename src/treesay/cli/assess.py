"""`treesay assess`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from treesay.cli import options, reports
from treesay.cli.output import note, open_output
from treesay.errors import counted, require
from treesay.evaluation.corpus import system_names
from treesay.evaluation.human import study
from treesay.evaluation.human.batches import BATCH_SIZE, Criterion, Kind, make_batches, odd_spacing
from treesay.evaluation.human.correlation import measures_by_dataset, split_source
from treesay.evaluation.human.quality import FEWEST_DAMAGED
from treesay.evaluation.human.ranking import rank
from treesay.evaluation.human.ratings import keys_near, read_ratings
from treesay.evaluation.human.report import ranking_json, ranking_page, ranking_tables
from treesay.reports import as_text

app = Typer(
    help="Rank systems by people's ratings, with Direct Assessment as at SR'20 and WMT.",
    add_completion=False,
    rich_markup_mode=None,
    no_args_is_help=True,
)


@app.command()
def prepare(
    outputs: reports.Outputs,
    reference: reports.Reference,
    criterion: Annotated[
        Criterion, Option(help="Readability, or Meaning Similarity to the reference.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="A new folder for the study.")
    ],
    sentences: Annotated[
        int, Option(metavar="N", min=1, help="Rate every system on a sample of this size.")
    ] = 500,
    dataset: Annotated[
        str | None,
        Option(metavar="NAME", help="The test set's name. Default: the reference file's."),
    ] = None,
    input: options.Input = options.InputName.auto,
    seed: options.Seed = 0,
) -> None:
    """Deal systems' outputs into batches of 100 items, each a page for a rater to fill in."""
    reports.check_inputs([*outputs, reference])
    with study.new_folder(output) as write:
        systems, wanted = reports.read_corpora(outputs, reference, input)
        batches = make_batches(systems, wanted, criterion, sentences, seed)
        write(study.study_files(batches, dataset or system_names([reference])[0]))
    if spacing := odd_spacing([*systems, wanted]):
        reports.warn(spacing)
    items = batches[0].items
    if len(items) < BATCH_SIZE:
        few = sum(item.kind is Kind.DAMAGED for item in items) < FEWEST_DAMAGED
        untestable = ", with too few controls for a significance test" if few else ""
        reports.warn(f"the outputs fill only {counted(len(items), 'item')}{untestable}.")
    if large := study.too_large_for_turk(batches):
        reports.warn(
            f"{large:,} of the batches in {output / 'mturk'} pass Mechanical Turk's limit of "
            f"{study.TURK_LIMIT:,} bytes. Fix: use the pages, which have no limit."
        )
    note(
        f"Wrote {counted(len(batches), 'page')} of {counted(len(items), 'item')} to "
        f"{output / 'pages'}. Send them to the raters, or put that folder on any static host.\n"
        f"Keep {output / study.KEY} from the raters: it names the systems.\n"
        f"Put their files or result codes in {output / study.RATINGS}, then run: "
        f"treesay assess analyze {output / study.RATINGS / '*'}"
    )


@app.command()
def analyze(
    ratings: Annotated[
        list[str],
        Argument(
            metavar="RATINGS...",
            help="The pages' files, any with their result codes, or WMT's tables. - is stdin.",
        ),
    ],
    key: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="A study's key.csv. Default: the one beside RATINGS or a folder up. Repeatable.",
        ),
    ] = None,
    scores: Annotated[
        list[str] | None,
        Option(
            metavar="[DATASET=]FILE",
            help="What `score --format json` printed, for correlations. Repeatable.",
        ),
    ] = None,
    format: reports.Format = reports.ReportFormat.table,
    output: options.Output = None,
    report: reports.ReportPath = None,
) -> None:
    """Drop careless raters, and rank the systems by the others' z-scores."""
    require("scipy.stats", "stats")
    keys = key or keys_near(ratings)
    inputs = [*ratings, *keys, *(split_source(source)[1] for source in scores or ())]
    reports.check_inputs(inputs)
    with open_output(output, inputs) as write, reports.open_report(report, output, inputs) as page:
        rankings = rank(read_ratings(ratings, keys, reports.warn))
        measures = measures_by_dataset(rankings, scores or (), reports.warn)
        if page:
            page(ranking_page(rankings, measures))
        if format is reports.ReportFormat.json:
            records = [ranking_json(r, measures[r.experiment.dataset]) for r in rankings]
            write(reports.as_json(records))
        else:
            write(as_text(ranking_tables(rankings, measures)))
