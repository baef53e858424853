"""Trees, and how to build and edit them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from warnings import warn

from treesay.errors import TreeError, TreeWarning, shorten
from treesay.trees.arguments import check_arc_arguments, check_word_arguments
from treesay.trees.edits import EditLog, close_gap, make_room, note_places
from treesay.trees.features import is_task_key, parse_features
from treesay.trees.word import Word as Word

Track = Literal["shallow", "deep"]
Layout = Literal["ud", "sr"]

MAX_WORDS = 5000
_DEFERRED = ("words", "fusions", "_originals")


class Fusion(NamedTuple):
    """A multiword token of the file that a tree was read from: French *du* for *de le*."""

    form: str
    words: tuple[Word, ...]
    misc: str = ""


@dataclass(eq=False, kw_only=True)
class Tree:
    """A dependency tree. Read one, build one with `phrase`, or `add` words to an empty `Tree()`.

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

    def __post_init__(self) -> None:
        self._originals = EditLog()

    if not TYPE_CHECKING:  # A type checker would take any name for an attribute.

        def __getattr__(self, name: str) -> Any:
            own = vars(self)
            draft = own.get("_draft")
            if name not in _DEFERRED or not (draft or "_built" in own):
                raise AttributeError(f"'Tree' object has no attribute {name!r}")
            # If two threads get here at once, both take the words of the first.
            built = own.get("_built") or own.setdefault("_built", remember(draft.build()))
            own.pop("_draft", None)
            return own.setdefault(name, getattr(built, name))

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
        raise tree_error(self, "the tree has no root", "add a word without a head")

    def find(
        self,
        lemma: str | None = None,
        *,
        upos: str | None = None,
        relation: str | None = None,
        head: Word | None = None,
    ) -> Word:
        """The first word that fits all that is given. Raises `TreeError` if none does."""
        wanted = {"lemma": lemma, "upos": upos, "relation": relation}
        wanted = {name: value for name, value in wanted.items() if value is not None}
        words = self.words if head is None else self.dependents(head)
        for word in words:
            if all(getattr(word, name) == value for name, value in wanted.items()):
                return word
        what = "word" if head is None else f"dependent of {shorten(head.lemma)}"
        description = " and ".join(f"the {name} {value!r}" for name, value in wanted.items())
        fix = "look at tree.words"
        if near := [w.lemma for w in words if lemma == w.form and w.lemma not in (lemma, "")]:
            fix = f"search by lemma, {shorten(near[0])}, not by form"
        cause = f"no {what} has {description}" if wanted else f"there is no {what}"
        raise tree_error(self, cause, fix)

    def dependents(self, word: Word) -> list[Word]:
        """The words whose head is `word`, in row order."""
        self._require(word)
        return [other for other in self.words if other.head is word]

    def subtree(self, word: Word) -> list[Word]:
        """A word and all that depends on it, in row order."""
        self._require(word)
        below: dict[Word | None, list[Word]] = {}
        for other in self.words:
            below.setdefault(other.head, []).append(other)
        found = [word]
        for member in found:
            found.extend(below.pop(member, ()))
        members = set(found)
        return [other for other in self.words if other in members]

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
        """Add a word and return it. Without `head` and `relation` it is the root.

        If another dependent has the `hint` already, that one and those beyond it move outwards.
        """
        if not isinstance(lemma, str):
            other = "add a whole tree with graft" if isinstance(lemma, Tree) else "use str()"
            raise TypeError(f"a lemma is a string, not {type(lemma).__name__}; {other}")
        check_word_arguments(upos, feats, xpos)
        check_arc_arguments(relation, hint)
        if "=" in upos:
            raise tree_error(self, f"{shorten(upos)} is no UPOS", "give lemma, UPOS, features")
        word = Word(lemma=lemma, upos=upos, xpos=xpos, feats=self._features(feats), hint=hint)
        if head is None and (self.words or (relation or "root").lower() != "root"):
            cause = f"{shorten(lemma)} has no head, and is not the root"
            raise tree_error(self, cause, "pass head= and relation=")
        if head is not None:
            self._attach(word, head, relation)
        self._take([word])
        return word

    def graft(self, branch: Tree, *, head: Word, relation: str, hint: int = 0) -> Word:
        """Add a copy of another tree below `head`, and return the copy's top word."""
        if not isinstance(branch, Tree):
            raise TypeError(f"expected a Tree, such as phrase gives, not {type(branch).__name__}")
        check_arc_arguments(relation, hint)
        branch = branch.copy()
        top = branch.root
        top.hint = hint or top.hint
        self._attach(top, head, relation)
        for word in branch.words:
            word.line, word._original = None, word._original and word._original._replace(place=-9)
        self._take(branch.words)
        return top

    def remove(self, word: Word) -> Tree:
        """Take out a word with all that depends on it, and return them as a tree of their own."""
        branch = Tree(words=self.subtree(word), track=self.track, ordered=self.ordered)
        branch.file = self.file
        if word.head is None:
            cause = f"{shorten(word.lemma)} is the root, so nothing would be left"
            raise tree_error(self, cause, "remove one of its dependents, or change its lemma")
        self._refresh()
        gone = set(branch.words)
        self.words = [other for other in self.words if other not in gone]
        close_gap(word.hint, self.dependents(word.head))
        word.head, word.relation, word.hint = None, "root", 0
        self.fusions = _intact(self)
        self._forget_text()
        remember(self)
        return remember(branch)

    def change(self, word: Word, *, language: str | None = None, **what: Any) -> None:
        """Change a word in place, and make whatever agrees with it follow.

        Of a noun or pronoun: `lemma`, `plural`, `person`, `gender`, `count`, `det`. Of a verb or
        predicate: `lemma`, `tense`, `negated`, `perfect`, `progressive`, `passive`, `modal`,
        `question`. Function words come and go as the `language` demands, which is otherwise told
        from the lemmas. What cannot be done rightly raises `TreeError`, and leaves the tree as it
        was. What can have no effect is a warning. With `everyone=True`, `gender` goes to all the
        sentence's people who have the other gender.
        """
        from treesay.grammar.changes.change import change  # The grammar itself is made of trees.

        self._require(word)
        try:
            idle = change(self, word, language, what)
        except TreeError as error:
            raise tree_error(self, error.cause, error.fix, word) from None
        for cause in idle:
            fix = "choose another word, or edit the tree by hand"
            self.warnings.append(tree_warning(self, "change without effect", cause, fix, word))
            warn(self.warnings[-1], stacklevel=2)

    def tokens(self) -> list[str]:
        """The forms that the file gave, in row order, with multiword tokens fused.

        A word that has no form, or has been edited since, stands as its lemma.
        """
        return [token.form for token in written_tokens(current(self))]

    def copy(self) -> Tree:
        """A tree that can be edited without changing this one. What is outdated is left behind."""
        twins: dict[Any, Word] = {w: replace(w, feats=copy(w.feats)) for w in self.words}
        for word, twin in twins.items():
            twin.head, twin._original = twins.get(twin.head, twin.head), word._original
        tree = replace(
            self,
            words=[twins[word] for word in self.words],
            comments=list(self.comments),
            warnings=list(self.warnings),
            fusions=[f._replace(words=tuple(twins[w] for w in f.words)) for f in _intact(self)],
        )
        tree._originals = self._originals.of_twins(twins)
        tree._refresh()
        return remember(tree)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would follow `head` recursively, and overflow the stack on a deep tree.
        tree = self.copy()
        heads = [word.head for word in tree.words]
        for word in tree.words:
            word.head = None
        return _relinked, ({k: v for k, v in vars(tree).items() if k != "_originals"}, heads)

    def _refresh(self) -> None:
        if self._originals.differ(self.words):
            edited = self._originals.refresh(self.words)
            self.fusions = [f for f in self.fusions if edited.isdisjoint(f.words)]
            self._forget_text()

    def _require(self, word: Word) -> None:
        if not isinstance(word, Word):
            raise TypeError(f"expected a Word, such as tree.find gives, not {type(word).__name__}")
        if word not in self.words:
            fix = "look it up with this tree's find; a copy has words of its own"
            raise tree_error(self, f"{shorten(word.lemma)} is not in this tree", fix)

    def _features(self, feats: str | Mapping[str, str]) -> dict[str, str]:
        cell = feats if isinstance(feats, str) else "|".join(f"{k}={v}" for k, v in feats.items())
        features = dict(parse_features(cell))
        for name in filter(is_task_key, features):
            fix = "pass it as hint=" if name == "lin" else "leave it out"
            raise tree_error(self, f"{name} is no feature of a word", fix)
        return features

    def _attach(self, word: Word, head: Word, relation: str | None) -> None:
        self._require(head)
        if not relation:
            cause = f"{shorten(word.lemma)} has a head but no relation"
            raise tree_error(self, cause, "pass relation=")
        if word.hint:
            self._refresh()
            make_room(word.hint, self.dependents(head))
            remember(self)
        word.head, word.relation = head, relation

    def _take(self, words: list[Word]) -> None:
        self.words.extend(words)
        self._originals.add(words)
        self._forget_text()

    def _forget_text(self) -> None:
        self.comments = [c for c in self.comments if c not in self._originals.text_comments]


def phrase(
    lemma: str,
    upos: str = "",
    feats: str | Mapping[str, str] = "",
    *,
    xpos: str = "",
    hint: int = 0,
    **dependents: Tree | Sequence[Tree] | None,
) -> Tree:
    """Build a tree from its top word and, by relation, the trees that depend on it.

    `phrase("otter", "NOUN", det=phrase("the", "DET"))`. An underscore in a relation is UD's colon,
    as in `nmod_poss`. A list gives several dependents, and `None` gives none. They are copied.
    """
    tree = Tree()
    top = tree.add(lemma, upos, feats, xpos=xpos, hint=hint)
    for name, value in dependents.items():
        branches = value if isinstance(value, list | tuple) else [value]
        for branch in [branch for branch in branches if branch is not None]:
            if not isinstance(branch, Tree):
                kind = type(branch).__name__
                raise TypeError(f"{name}= names a relation, so it takes a phrase(...), not {kind}")
            _refuse_taken_hint(tree, branch.root)
            tree.graft(branch, head=top, relation=name.replace("_", ":"))
    return tree


def _refuse_taken_hint(tree: Tree, word: Word) -> None:
    """The order of keywords is no reason to prefer one of two words for a rank."""
    for other in tree.dependents(tree.root) if word.hint else ():
        if other.hint == word.hint:
            cause = f"{shorten(other.lemma)} and {shorten(word.lemma)} both have hint={word.hint}"
            raise tree_error(tree, cause, "give each dependent of a head its own rank")


@contextmanager
def undone_on_error(tree: Tree) -> Iterator[None]:
    """Put a tree back as it was, with the same `Word`s, if editing it fails."""
    tree._refresh()
    remember(tree)
    words = {word: replace(word, feats=dict(word.feats)) for word in tree.words}
    fusions, comments = list(tree.fusions), list(tree.comments)
    try:
        yield
    except BaseException:
        for word, was in words.items():
            for name in (own.name for own in fields(Word) if own.init):
                setattr(word, name, getattr(was, name))
        tree.words[:], tree.fusions, tree.comments = words, fusions, comments
        remember(tree)
        raise


@contextmanager
def editing(tree: Tree, give_hints: Callable[[], None]) -> Iterator[None]:
    """After edits that may move words, drop the forms, tokens and text that they have outdated."""
    order = [(word, word.form) for word in tree.words]
    yield
    tree._refresh()
    give_hints()
    if order != [(word, word.form) for word in tree.words]:
        tree._forget_text()
    neighbours = {pair for pair in pairwise(tree.words) if all(word.form for word in pair)}
    tree.fusions = [f for f in _intact(tree) if neighbours.issuperset(pairwise(f.words))]
    remember(tree)


def defer(tree: Tree, draft: Any) -> Tree:
    """Leave a tree's words to be made by `draft.build()`, when they are first asked for."""
    for name in _DEFERRED:
        delattr(tree, name)
    vars(tree)["_draft"] = draft
    return tree


def draft_of(tree: Tree) -> Any:
    """A tree's `Draft`, if nobody has had its words, and so nobody can have changed them."""
    is_untouched = "words" not in vars(tree) and tree.track == "shallow"
    return vars(tree).get("_draft") if is_untouched else None


def remember(tree: Tree) -> Tree:
    """Take a tree as it stands for the original, against which later edits will show."""
    tree._originals = EditLog(tree.words, tree.comments)
    note_sentence(tree)
    return tree


def note_sentence(tree: Tree) -> None:
    """Record how the sentence was written, for `keep_forms`."""
    note_places(tree.words, {word for fusion in tree.fusions for word in fusion.words})


def current(tree: Tree) -> Tree:
    """The tree itself, or if it was edited, a copy without what the edits have outdated."""
    return tree.copy() if tree._originals.differ(tree.words) else tree


def _relinked(state: dict[str, Any], heads: list[Word | None]) -> Tree:
    tree = Tree(**state)
    for word, head in zip(tree.words, heads, strict=True):
        word.head = head
    return remember(tree)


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


def space_after(token: Fusion) -> str:
    """The same as text, which may be a no-break space."""
    odd = re.search(r"(?:^|\|)SpacesAfter=\\u(00A0|202F)(?:\||$)", token.misc, re.I)
    return chr(int(odd[1], 16)) if odd else " " * has_space_after(token)


def spacing_item(space: bool | str) -> str:
    """What MISC says of the space after a token."""
    if space in ("\u00a0", "\u202f"):
        return f"SpacesAfter=\\u{ord(str(space)):04X}"
    return "" if space else "SpaceAfter=No"


def joined(tokens: Iterable[tuple[str, bool | str]]) -> str:
    """The text of some forms, each with whether a space follows it, or the odd spaces that do."""
    parts = [form + " " if space is True else form + (space or "") for form, space in tokens]
    return "".join(parts).rstrip(" ")


def written_text(tree: Tree) -> str:
    return joined((token.form, space_after(token)) for token in written_tokens(tree))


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
