"""One change in every sentence of a corpus, and what became of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from treesay.errors import TreeError, TreeWarning
from treesay.executors import batched
from treesay.intake import Wishes
from treesay.sentence import Sentence, SpokenWord, fault_record
from treesay.stages.loading import Stages
from treesay.streaming import realize_stream
from treesay.trees.structure import require_sentence
from treesay.trees.tree import Tree, Word

AS_WRITTEN = Wishes(keep_order=True, keep_forms=True)
BATCH_WORDS = 2000

# Changes a tree at a word in place, or raises `TreeError`.
Edit = Callable[[Tree, Word], None]


class Change(NamedTuple):
    """A sentence before and after an edit at the word in `row`."""

    before: Sentence
    after: Sentence
    row: int
    # For each word of the changed tree, its row in the old one, or None if it is new.
    rows: list[int | None]
    # Those that the change has brought about.
    warnings: list[TreeWarning]
    # The new forms that no treebank, dictionary or word list of the model has.
    unattested: list[str]

    def changed(self) -> Iterator[tuple[SpokenWord | None, SpokenWord | None]]:
        """Each word that has come or has another form, with what it was; then those that went."""
        old = {word.source: word for word in self.before.words}
        for word in self.after.words:
            was = None if word.source is None else old.pop(self.rows[word.source], None)
            if was is None or was.form.lower() != word.form.lower():
                yield was, word
        yield from ((was, None) for was in old.values())


class Outcome(NamedTuple):
    """What became of a tree: a change or a refusal for each word that was tried."""

    before: Sentence
    results: list[Change | TreeError]


def outcomes(
    stages: Stages,
    trees: Iterable[Tree | TreeError],
    find: Callable[[Tree], Sequence[Word]],
    edit: Edit,
) -> Iterator[Outcome | TreeError]:
    """Edit a copy of each tree at each word that is found in it, lazily and in order."""
    for batch in sentence_batches(stages, trees):
        trials = [
            [_tried(item[0], word, edit) for word in find(item[0])]
            for item in batch
            if not isinstance(item, TreeError)
        ]
        edited = (tree for own in trials for tree, _, _ in own)
        said, remaining = realize_stream(stages, edited, AS_WRITTEN), iter(trials)
        for item in batch:
            if isinstance(item, TreeError):
                yield item
            else:
                own = [_change(stages, item[1], next(said), *t[1:]) for t in next(remaining)]
                yield Outcome(item[1], own)


def sentence_batches(
    stages: Stages, trees: Iterable[Tree | TreeError]
) -> Iterator[list[tuple[Tree, Sentence] | TreeError]]:
    """A copy of each tree with its sentence as it was written, or why it has none."""
    for batch in batched(map(_own_copy, trees), _size, BATCH_WORDS):
        said = zip(batch, realize_stream(stages, batch, AS_WRITTEN), strict=True)
        yield [
            tree if isinstance(tree, TreeError) else s if isinstance(s, TreeError) else (tree, s)
            for tree, s in said
        ]


def words_at(tree: Tree, path: Sequence[str]) -> list[Word]:
    """The words with a path's last relation, under heads with the others; the highest first."""
    words = [tree.root]
    below: dict[Word | None, list[Word]] = {}
    for word in tree.words:
        below.setdefault(word.head, []).append(word)
    for word in words:
        words += below.get(word, ())
    return [word for word in words if _lies_at(word, path)]


def _lies_at(word: Word | None, path: Sequence[str]) -> bool:
    for relation in reversed(path):
        if word is None or relation not in (word.relation, word.relation.partition(":")[0]):
            return False
        word = word.head
    return True


def _own_copy(tree: Tree | TreeError) -> Tree | TreeError:
    """Its owner may edit a tree and pass it again at once."""
    try:
        if isinstance(tree, Tree):
            require_sentence(tree := tree.copy())
    except TreeError as error:
        return error
    return tree


def _size(tree: Tree | TreeError) -> int:
    return len(tree) if isinstance(tree, Tree) else 1


def _tried(tree: Tree, word: Word, edit: Edit) -> tuple[Tree | TreeError, int, list[int | None]]:
    edited, row = tree.copy(), tree.words.index(word)
    rows = {twin: row for row, twin in enumerate(edited.words)}
    try:
        edit(edited, edited.words[row])
    except TreeError as error:
        return error, row, []
    return edited, row, [rows.get(twin) for twin in edited.words]


def _change(
    stages: Stages, before: Sentence, after: Sentence | TreeError, row: int, rows: list[int | None]
) -> Change | TreeError:
    if isinstance(after, TreeError):
        return after
    # A model of another language has no business changing a tree, though it warned before too.
    old = {(w.kind, w.cause) for w in before.warnings if w.kind != "other language"}
    warnings = [w for w in after.warnings if (w.kind, w.cause) not in old]
    change = Change(before, after, row, rows, warnings, [])
    guesses = (new for _, new in change.changed() if new and new.origin == "guessed")
    is_attested = stages.word.morphology.is_attested
    return change._replace(unattested=[w.form for w in guesses if not is_attested(w.form)])


def record_of(change: Change) -> dict[str, Any]:
    """What has changed, in JSON's types."""
    at = change.before.words[change.row]
    return {
        "before": change.before.text,
        "after": change.after.text,
        "at": {"id": at.id, "form": at.form, "relation": at.relation},
        "changed": [
            {"before": _word_record(old), "after": _word_record(new)}
            for old, new in change.changed()
        ],
        "unattested": change.unattested,
        "warnings": [{"kind": w.kind, **fault_record(w)} for w in change.warnings],
    }


def _word_record(word: SpokenWord | None) -> dict[str, Any] | None:
    names = "id", "form", "lemma", "upos", "feats", "relation", "origin"
    return {name: getattr(word, name) for name in names} if word else None
