"""`treesay score`."""

from collections.abc import Sequence
from typing import Annotated

from typer import BadParameter, Option

from treesay.cli import options, reports
from treesay.cli.output import open_output
from treesay.errors import TreeError, TreesayError, counted
from treesay.evaluation import diagnosis
from treesay.evaluation.bertscore import BertScorer
from treesay.evaluation.comparison import compare, score_table
from treesay.evaluation.corpus import Corpus
from treesay.evaluation.diagnosis_report import diagnosis_page, diagnosis_tables
from treesay.evaluation.significance import RESAMPLES
from treesay.evaluation.tokenization import mismatches
from treesay.reports import as_text


def score(
    outputs: reports.Outputs,
    reference: reports.Reference,
    format: reports.Format = reports.ReportFormat.table,
    output: options.Output = None,
    input: options.Input = options.InputName.auto,
    bertscore: Annotated[
        str | None,
        Option(metavar="MODEL", help="Add BERTScore, by a Hugging Face model's name or folder."),
    ] = None,
    bertscore_layer: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            help="Default: the one tuned for the model, or, with a warning, its last.",
        ),
    ] = None,
    diagnose: Annotated[
        bool, Option("--diagnose", help="Analyse the errors. The reference must be a treebank.")
    ] = False,
    train: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Training trees, to tell seen lemmas from unseen. Repeatable."),
    ] = None,
    report: reports.ReportPath = None,
    resamples: Annotated[
        int, Option(metavar="N", min=100, max=100_000, help="For the intervals and the tests.")
    ] = RESAMPLES,
    seed: options.Seed = 0,
) -> None:
    """Score outputs by BLEU, NIST, DIST and exact match, as the SR'20 shared task did.

    The task scores tokens, so realize with --format tokens. Each further OUTPUT is tested against
    the first. --report and --train imply --diagnose.
    """
    if bertscore_layer and not bertscore:
        raise BadParameter("it goes with --bertscore", param_hint="--bertscore-layer")
    inputs = [*outputs, reference, *(train or ())]
    reports.check_inputs(inputs)
    with open_output(output, inputs) as write, reports.open_report(report, output, inputs) as page:
        systems, wanted = reports.read_corpora(outputs, reference, input)
        _warn_of_mismatches(systems, wanted)
        diagnoses = []
        if diagnose or report or train:
            diagnoses = diagnosis.diagnose(systems, wanted, _lemmas(train) if train else None)
        bert = BertScorer(bertscore, bertscore_layer) if bertscore else None
        if bert and bert.is_untuned:
            reports.warn(
                f"no tuned layer is known for {bertscore}, so BERTScore takes its last, "
                f"{bert.layer}, which is seldom the best. Fix: choose one with --bertscore-layer."
            )
        results = compare(systems, wanted, bert=bert, resamples=resamples, seed=seed)
        if bert and bert.truncated:
            reports.warn(
                f"BERTScore cut {counted(len(bert.truncated), 'text')} to the model's limit of "
                f"{bert.model.max_length} subwords."
            )
        if page:
            page(diagnosis_page(score_table(results), diagnoses))
        if format is reports.ReportFormat.json:
            records = [result.as_json() for result in results]
            for record, found in zip(records, diagnoses, strict=False):
                record["diagnosis"] = found.as_json()
            write(reports.as_json(records))
        else:
            further = diagnosis_tables(diagnoses) if diagnoses else []
            write(as_text([score_table(results), *further]))


def _warn_of_mismatches(systems: Sequence[Corpus], reference: Corpus) -> None:
    if blank := [n for n, tokens in enumerate(reference.tokens, start=1) if not tokens]:
        reports.warn(
            f"{reference.file}: {counted(len(blank), 'sentence')} with an empty reference cannot "
            f"be scored; the first is number {blank[0]}. Fix: fill it in, or remove it everywhere."
        )
    for system in systems:
        for mismatch in mismatches(system, reference):
            reports.warn(mismatch)


def _lemmas(treebanks: Sequence[str]) -> set[str]:
    """The lemmas of the good trees, which are the ones that `train` learns from."""
    lemmas: set[str] = set()
    for treebank in treebanks:
        good, bad = 0, []
        for tree in options.read_inputs([treebank], no_hints=True):
            if isinstance(tree, TreeError):
                bad.append(tree)
            else:
                good += 1
                lemmas.update(word.lemma or word.form for word in tree)
        if bad and len(bad) >= good:
            raise bad[0]
        if not good:
            raise TreesayError("it holds no trees", "give --train a treebank", file=treebank)
        if bad:
            reports.warn(f"skipped {counted(len(bad), 'bad tree')}; first at {bad[0]}")
    return lemmas
