"""What makes a list of words a tree. Trees from files and from code pass the same checks."""

from treesay.errors import TreeWarning, shorten
from treesay.trees.tree import MAX_WORDS, Tree, Word, tree_error, tree_warning


def name_of(word: Word) -> str:
    """What a message calls a word."""
    return shorten(str(word.lemma or word.form))


def head_rows(tree: Tree) -> list[int]:
    """The row of each word's head, or -1 for a root. Raises `TreeError` if this is no tree."""
    if not tree.words:
        raise tree_error(tree, "the tree has no words", "add a word")
    if len(tree.words) > MAX_WORDS:
        cause = f"the tree has {len(tree.words):,} words, and the limit is {MAX_WORDS:,}"
        raise tree_error(tree, cause, "split it into sentences")
    rows: dict[Word | None, int] = {word: row for row, word in enumerate(tree.words)}
    if len(rows) < len(tree.words):
        raise tree_error(tree, "one Word stands in the tree twice", "make each with tree.add")
    rows[None] = -1
    heads = [rows.get(word.head, -2) for word in tree.words]
    if -2 in heads:
        word = tree.words[heads.index(-2)]
        cause = f"the head of {name_of(word)} is not in the tree"
        raise tree_error(tree, cause, "give it a head from the same tree", word)
    _check_cycles(tree, heads)
    _check_hints(tree, heads)
    return heads


def _check_cycles(tree: Tree, heads: list[int]) -> None:
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        row = start
        while row >= 0 and reached_from[row] < 0:
            reached_from[row] = start
            row = heads[row]
        if row >= 0 and reached_from[row] == start:
            word = tree.words[row]
            cause = f"the heads form a cycle through {name_of(word)}"
            if heads[row] == row:
                cause = f"{name_of(word)} is its own head, which is a cycle"
            raise tree_error(tree, cause, "correct HEAD so that every word leads to the root", word)


def _check_hints(tree: Tree, heads: list[int]) -> None:
    taken: dict[tuple[int, int], Word] = {}
    for word, head in zip(tree.words, heads, strict=True):
        if word.hint == 0:
            continue
        if not isinstance(word.hint, int) or abs(word.hint) > MAX_WORDS:
            cause = f"the hint of {name_of(word)} is no whole number within ±{MAX_WORDS}"
            raise tree_error(tree, cause, "use a rank such as -1 or +2", word)
        if head >= 0 and taken.setdefault((head, word.hint), word) is not word:
            cause = (
                f"the hints contradict each other: {name_of(taken[head, word.hint])} and "
                f"{name_of(word)} both have lin={word.hint:+d} under {name_of(tree.words[head])}"
            )
            raise tree_error(tree, cause, "give each dependent of a head its own rank", word)


def missing_fields(tree: Tree) -> list[TreeWarning]:
    """Warnings of the first word without a lemma, and the first without a UPOS."""
    warnings = []
    # UD gives the later parts of a wrongly split word no lemma.
    if words := [w for w in tree.words if not w.lemma and w.relation != "goeswith"]:
        cause = f"{name_of(words[0])} has no lemma, so its FORM is used as it stands"
        fix = "fill in LEMMA to have it inflected"
        if tree.file and len(words) == len(tree.words):
            fix += "; if column 2 holds lemmas, say --input sr"
        warnings.append(tree_warning(tree, "missing lemma", cause, fix, words[0]))
    if words := [word for word in tree.words if not word.upos]:
        cause = f"{name_of(words[0])} has no UPOS"
        fix = "give its part of speech, such as NOUN"
        warnings.append(tree_warning(tree, "missing UPOS", cause, fix, words[0]))
    return warnings


def current_warnings(tree: Tree) -> list[TreeWarning]:
    """What the reader had to mend, and what is amiss now that the tree may have been edited."""
    warnings = [w for w in tree.warnings if w.kind not in ("missing lemma", "missing UPOS")]
    roots = [word for word in tree.words if word.head is None]
    if len(roots) > 1:
        warnings.append(several_roots(tree, roots[-1]))
    return warnings + missing_fields(tree)


def several_roots(tree: Tree, word: Word) -> TreeWarning:
    """The warning for a root besides the main one."""
    cause = f"the tree has several roots, such as {name_of(word)}; they were joined to the largest"
    return tree_warning(tree, "several roots", cause, "give one word HEAD 0, not more", word)


def stray_relation(upos: str) -> str:
    """The relation by which a second root hangs on the first."""
    return "punct" if upos == "PUNCT" else "parataxis"


def require_sentence(tree: Tree) -> None:
    """Refuse a tree that does not say how its sentence went."""
    if tree.track == "deep":
        cause = "this is a deep tree, which lacks its sentence's function words"
    elif not tree.ordered:
        cause = "the tree does not give its words' forms and order"
    elif not any(word.form for word in tree.words):
        cause = "the tree does not give its words' forms"
    else:
        return
    raise tree_error(tree, cause, "use a UD treebank, or a shallow training file of the task")
