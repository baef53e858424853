"""Error analysis: where an output's order and forms differ from a treebank's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from treesay.errors import TreesayError
from treesay.evaluation.alignment import Aligner, Alignment, dependents_by_head, form_of
from treesay.evaluation.corpus import Corpus
from treesay.evaluation.metrics import References, normalize
from treesay.trees.tree import Tree, Word

COMMONEST = 10
DEPENDENT_BANDS = ("1", "2", "3", "4", "5", "6", "7+")
LENGTH_BANDS = ("1-10", "11-20", "21-30", "31-40", "41+")


class Mistake(NamedTuple):
    """A sentence that shows an error. `sentence` counts from 1."""

    sentence: int
    words: str
    reference: str
    output: str


@dataclass
class Accuracy:
    """Right and total counts, by group."""

    right: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)

    def count(self, group: str, is_right: bool) -> None:
        self.right[group] += is_right
        self.total[group] += 1

    def percent(self, group: str) -> float:
        return 100 * self.right[group] / self.total[group]


@dataclass
class Errors:
    """How often each error was made, with the shortest sentence that shows it."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, Mistake] = field(default_factory=dict)

    def count(self, error: str, example: Mistake) -> None:
        self.counts[error] += 1
        if len(example.reference) < len(self.examples.setdefault(error, example).reference):
            self.examples[error] = example

    def commonest(self) -> Iterator[tuple[str, int, Mistake]]:
        for error, count in self.counts.most_common(COMMONEST):
            yield error, count, self.examples[error]


@dataclass
class Diagnosis:
    """One system's analysis. docs/scoring.md defines each figure."""

    system: str
    bleu: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    accuracy: dict[str, Accuracy] = field(default_factory=lambda: defaultdict(Accuracy))
    order_errors: Errors = field(default_factory=Errors)
    form_errors: Errors = field(default_factory=Errors)

    def as_json(self) -> dict[str, Any]:
        accuracies = {
            name: {
                group: {"right": tally.right[group], "total": n, "accuracy": tally.percent(group)}
                for group, n in sorted(tally.total.items())
            }
            for name, tally in sorted(self.accuracy.items())
        }
        errors = {
            name: [
                {"error": error, "count": count, "example": example._asdict()}
                for error, count, example in found.commonest()
            ]
            for name, found in (
                ("order_errors", self.order_errors),
                ("form_errors", self.form_errors),
            )
        }
        return {"bleu": self.bleu, **self.counts, **accuracies, **errors}


def diagnose(
    outputs: Sequence[Corpus], reference: Corpus, seen_lemmas: Container[str] | None = None
) -> list[Diagnosis]:
    """Analyse each output. `seen_lemmas` are the lemmas of the training data."""
    trees = [entry.tree for entry in reference.entries if entry.tree]
    if len(trees) < len(reference.entries):
        cause = "a diagnosis needs the reference's trees, and this file has only sentences"
        raise TreesayError(cause, "give the treebank as --reference", file=reference.file)
    aligner, references = Aligner(trees), References(reference.tokens)
    diagnoses = []
    for output in outputs:
        alignments = [aligner.align(*pair) for pair in zip(output.entries, trees, strict=True)]
        diagnosis = Diagnosis(output.name, _bleu_losses(output, references, trees, alignments))
        sentences = zip(trees, alignments, reference.tokens, output.tokens, strict=True)
        for number, (tree, alignment, wanted, said) in enumerate(sentences, start=1):
            _judge(diagnosis, tree, alignment, seen_lemmas, Mistake(number, "", wanted, said))
        diagnoses.append(diagnosis)
    return diagnoses


def _judge(
    diagnosis: Diagnosis,
    tree: Tree,
    alignment: Alignment,
    seen_lemmas: Container[str] | None,
    example: Mistake,
) -> None:
    places = {word: place for place, word in enumerate(alignment.words) if word}
    diagnosis.counts["exactly_aligned"] += alignment.exact
    diagnosis.counts["missing_words"] += len(tree) - len(places)
    diagnosis.counts["added_words"] += len(alignment.words) - len(places)
    _judge_order(diagnosis, tree, places, example)
    _judge_forms(diagnosis, alignment, seen_lemmas, example)


def _judge_order(
    diagnosis: Diagnosis, tree: Tree, places: dict[Word, int], example: Mistake
) -> None:
    rows = {word: row for row, word in enumerate(tree)}
    length = LENGTH_BANDS[min((len(tree) - 1) // 10, len(LENGTH_BANDS) - 1)]
    for head, dependents in dependents_by_head(tree).items():
        if head is None:
            continue
        family = [head, *dependents]
        misplaced = {word for word in family if word not in places}
        spoken = sorted((word for word in family if word in places), key=places.__getitem__)
        misplaced |= _out_of_order(spoken, rows)
        # Only neighbours are named, so that one word's long move counts as one error.
        for early, late in pairwise(spoken):
            if rows[early] > rows[late]:
                shown = example._replace(words=f"{early.form} … {late.form}")
                diagnosis.order_errors.count(_inversion(late, early, head), shown)
        for word in dependents:
            is_right = head in places and word not in misplaced
            diagnosis.accuracy["order_by_relation"].count(word.relation, is_right)
        width = DEPENDENT_BANDS[min(len(dependents), len(DEPENDENT_BANDS)) - 1]
        diagnosis.accuracy["order_by_dependents"].count(width, not misplaced)
        diagnosis.accuracy["order_by_length"].count(length, not misplaced)
        diagnosis.accuracy["overall"].count("heads", not misplaced)
    in_order = list(places) == tree.words
    diagnosis.accuracy["sentence_order_by_length"].count(length, in_order)
    diagnosis.accuracy["overall"].count("sentences", in_order)


def _out_of_order(spoken: list[Word], rows: dict[Word, int]) -> set[Word]:
    """The words that are on the wrong side of any of the others."""
    true = [rows[word] for word in spoken]
    latest_before = accumulate(true, max)
    earliest_after = reversed(list(accumulate(reversed(true), min)))
    sides = zip(spoken, latest_before, earliest_after, strict=True)
    return {word for word, before, after in sides if not before == rows[word] == after}


def _inversion(first: Word, second: Word, head: Word) -> str:
    """Name the error of speaking `second` before `first`."""
    kind = f"{head.upos} head".lstrip()
    if first is head:
        return f"{second.relation} before its {kind}"
    if second is head:
        return f"{first.relation} after its {kind}"
    return f"{second.relation} before {first.relation}"


def _judge_forms(
    diagnosis: Diagnosis, alignment: Alignment, seen_lemmas: Container[str] | None, example: Mistake
) -> None:
    for form, word in zip(alignment.forms, alignment.words, strict=True):
        if word is None:
            continue
        is_right = form == form_of(word)
        diagnosis.accuracy["overall"].count("forms", is_right)
        diagnosis.accuracy["forms_by_upos"].count(word.upos or "_", is_right)
        if seen_lemmas is not None:
            seen = (word.lemma or word.form) in seen_lemmas
            diagnosis.accuracy["forms_by_lemma"].count("seen" if seen else "unseen", is_right)
        if not is_right:
            shown = example._replace(words=form)
            diagnosis.form_errors.count(f"{form} for {form_of(word)}", shown)


Spoken = list[tuple[str, Word | None]]


def _bleu_losses(
    output: Corpus, references: References, trees: list[Tree], alignments: list[Alignment]
) -> dict[str, float]:
    """Mend the forms, then the order, then the choice of words: the three gains add up."""

    def bleu(*repairs: Callable[[Spoken, Tree], Spoken]) -> float:
        sentences = []
        for tree, alignment in zip(trees, alignments, strict=True):
            spoken = list(zip(alignment.forms, alignment.words, strict=True))
            for repair in repairs:
                spoken = repair(spoken, tree)
            sentences.append(_fused(spoken, tree))
        return references.bleu(sentences)

    actual = references.bleu(output.tokens)
    true_forms, true_both = bleu(_with_true_forms), bleu(_with_true_forms, _in_true_order)
    perfect = references.bleu([" ".join(tree.tokens()) for tree in trees])
    return {
        "actual": actual,
        "with_true_forms": true_forms,
        "with_true_order": bleu(_in_true_order),
        "perfect": perfect,
        "lost_to_forms": true_forms - actual,
        "lost_to_order": true_both - true_forms,
        "lost_to_word_choice": perfect - true_both,
    }


def _with_true_forms(spoken: Spoken, tree: Tree) -> Spoken:
    return [(form_of(word) if word else form, word) for form, word in spoken]


def _in_true_order(spoken: Spoken, tree: Tree) -> Spoken:
    """An added word stays behind the word that it followed."""
    rows = {word: row for row, word in enumerate(tree)}
    keys = [-1]
    for _, word in spoken:
        keys.append(rows[word] if word else keys[-1])
    return [spoken[place] for place in sorted(range(len(spoken)), key=keys[1:].__getitem__)]


def _fused(spoken: Spoken, tree: Tree) -> str:
    """The tokens, with each of the reference's multiword tokens whose words stand together."""
    starts = {fusion.words[0]: fusion for fusion in tree.fusions}
    tokens, place = [], 0
    while place < len(spoken):
        form, word = spoken[place]
        parts = [(form_of(part), part) for part in starts[word].words] if word in starts else []
        if word and parts and spoken[place : place + len(parts)] == parts:
            tokens.append(normalize(starts[word].form))
            place += len(parts)
        else:
            tokens.append(form)
            place += 1
    return " ".join(tokens)
