"""Words and trees, and how to build and edit them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

from treesay.errors import TreeError, TreeWarning, shorten
from treesay.trees.features import parse_features

Track = Literal["shallow", "deep"]
Layout = Literal["ud", "sr"]

MAX_WORDS = 5000


@dataclass(eq=False, slots=True, kw_only=True)
class Word:
    """A node of a tree. Make one with `Tree.add`, and edit it by assigning to its fields.

    A missing lemma, tag or form is the empty string. `hint` is the shared task's `lin`: the word's
    rank outwards from its head among the hinted dependents, negative before it; 0 is no hint.
    `form` is what the file said: it is spoken, as it stands, only if there is no lemma.
    """

    lemma: str
    upos: str = ""
    xpos: str = ""
    feats: dict[str, str] = field(default_factory=dict)
    head: Word | None = field(default=None, repr=False)
    relation: str = "root"
    hint: int = 0
    form: str = field(default="", repr=False)
    misc: str = field(default="", repr=False)
    # Where in its file the word stands. A word added in code has no line, and no place in the order.
    line: int | None = field(default=None, repr=False)


class Fusion(NamedTuple):
    """A multiword token of the file that a tree was read from: French *du* for *de le*."""

    form: str
    words: tuple[Word, ...]
    misc: str = ""


@dataclass(eq=False, kw_only=True)
class Tree:
    """A dependency tree. `Tree()` is empty; `add` puts words in.

    `words` is in row order, which the realiser ignores unless told to keep it. `ordered` says
    that this is the order in which the words were spoken, as in a treebank.
    """

    words: list[Word] = field(default_factory=list)
    sent_id: str | None = None
    track: Track = "shallow"
    comments: list[str] = field(default_factory=list, repr=False)
    warnings: list[TreeWarning] = field(default_factory=list, repr=False)
    file: str | None = field(default=None, repr=False)
    line: int | None = field(default=None, repr=False)
    layout: Layout = field(default="ud", repr=False)
    ordered: bool = field(default=False, repr=False)
    fusions: list[Fusion] = field(default_factory=list, repr=False)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def root(self) -> Word:
        """The word that has no head."""
        for word in self.words:
            if word.head is None:
                return word
        raise self._error("the tree has no root", "add a word without a head")

    def add(
        self,
        lemma: str,
        upos: str = "",
        feats: str | Mapping[str, str] = "",
        *,
        head: Word | None = None,
        relation: str | None = None,
        xpos: str = "",
        hint: int = 0,
    ) -> Word:
        """Add a word and return it. Without `head` and `relation` it is the root."""
        if head is not None and relation is None:
            raise self._error(f"{shorten(lemma)} has a head but no relation", "pass relation=")
        cell = feats if isinstance(feats, str) else "|".join(f"{k}={v}" for k, v in feats.items())
        features = dict(parse_features(cell))
        if "lin" in features:
            raise self._error("lin is no feature of a Word", "pass it as hint=")
        word = Word(lemma=lemma, upos=upos, xpos=xpos, feats=features, head=head, hint=hint)
        word.relation = relation or "root"
        self.words.append(word)
        return word

    def graft(self, other: Tree, *, head: Word, relation: str, hint: int = 0) -> Word:
        """Add a copy of another tree below `head`, and return the copy's top word."""
        branch = other.copy()
        top = branch.root
        top.head, top.relation, top.hint = head, relation, hint
        for word in branch.words:
            word.line = None
        self.words.extend(branch.words)
        return top

    def remove(self, word: Word) -> Tree:
        """Take out a word with all that depends on it, and return them as a tree of their own."""
        branch = self.subtree(word)
        gone = set(branch)
        self.words = [other for other in self.words if other not in gone]
        self.fusions = [fusion for fusion in self.fusions if gone.isdisjoint(fusion.words)]
        word.head, word.relation, word.hint = None, "root", 0
        return Tree(words=branch, track=self.track, ordered=self.ordered, file=self.file)

    def find(
        self, lemma: str | None = None, *, upos: str | None = None, relation: str | None = None
    ) -> Word:
        """The first word that fits all that is given. Raises `TreeError` if none does."""
        wanted = {"lemma": lemma, "upos": upos, "relation": relation}
        wanted = {name: value for name, value in wanted.items() if value is not None}
        for word in self.words:
            if all(getattr(word, name) == value for name, value in wanted.items()):
                return word
        description = " and ".join(f"{name} {value!r}" for name, value in wanted.items())
        raise self._error(f"no word has {description}", "look at tree.words")

    def dependents(self, word: Word) -> list[Word]:
        """The words whose head is `word`, in row order."""
        return [other for other in self.words if other.head is word]

    def subtree(self, word: Word) -> list[Word]:
        """A word and all that depends on it, in row order."""
        if word not in self.words:
            raise self._error(f"{shorten(word.lemma)} is not in this tree", "use tree.find")
        below: dict[Word | None, list[Word]] = {}
        for other in self.words:
            below.setdefault(other.head, []).append(other)
        found = [word]
        for member in found:
            found.extend(below.pop(member, ()))
        members = set(found)
        return [other for other in self.words if other in members]

    def tokens(self) -> list[str]:
        """The forms that the file gave, in row order, with multiword tokens fused."""
        return [token.form for token in written_tokens(self)]

    def copy(self) -> Tree:
        """A tree that can be edited without changing this one."""
        return _unflatten(*self._flatten())

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would follow `head` recursively, and overflow the stack on a deep tree.
        return _unflatten, self._flatten()

    def _flatten(self) -> tuple[Any, ...]:
        row = {word: number for number, word in enumerate(self.words)}
        words = [replace(word, head=None, feats=dict(word.feats)) for word in self.words]
        heads = [row.get(word.head, word.head) if word.head else None for word in self.words]
        fusions = [(f.form, [row[word] for word in f.words], f.misc) for f in _intact(self)]
        rest = {f.name: getattr(self, f.name) for f in fields(self)}
        rest |= {"words": words, "comments": list(self.comments), "warnings": list(self.warnings)}
        return rest | {"fusions": []}, heads, fusions

    def _error(self, cause: str, fix: str) -> TreeError:
        return tree_error(self, cause, fix)


def _unflatten(
    state: dict[str, Any], heads: list[int | Word | None], fusions: list[tuple[str, list[int], str]]
) -> Tree:
    tree = Tree(**state)
    for word, head in zip(tree.words, heads, strict=True):
        word.head = tree.words[head] if isinstance(head, int) else head
    for form, rows, misc in fusions:
        tree.fusions.append(Fusion(form, tuple(tree.words[row] for row in rows), misc))
    return tree


def _intact(tree: Tree) -> list[Fusion]:
    present = set(tree.words) if tree.fusions else set()
    return [fusion for fusion in tree.fusions if present.issuperset(fusion.words)]


def written_tokens(tree: Tree) -> list[Fusion]:
    """Every token as the file wrote it: the multiword ones, and a token for each other word."""
    fused = {word: fusion for fusion in _intact(tree) for word in fusion.words}
    tokens = []
    for word in tree.words:
        if word not in fused:
            tokens.append(Fusion(word.form or word.lemma, (word,), word.misc))
        elif fused[word].words[0] is word:
            tokens.append(fused[word])
    return tokens


def has_space_after(token: Fusion) -> bool:
    """Whether the file put a space after a token. The task's layout does not say."""
    return "SpaceAfter=No" not in token.misc.split("|")


def tree_error(tree: Tree, cause: str, fix: str, word: Word | None = None) -> TreeError:
    """An error that points at a word, or else at its tree."""
    line = word.line if word and word.line else tree.line
    return TreeError(cause, fix, file=tree.file, line=line, sent_id=tree.sent_id)


def tree_warning(
    tree: Tree, kind: str, cause: str, fix: str, word: Word | None = None
) -> TreeWarning:
    """A warning that points at a word, or else at its tree."""
    line = word.line if word and word.line else tree.line
    return TreeWarning(cause, fix, kind=kind, file=tree.file, line=line, sent_id=tree.sent_id)
