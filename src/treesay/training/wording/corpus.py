"""A treebank as the wording sees it: every word in spoken order, with what it may teach."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from treesay.formats.writer import comment_key
from treesay.morphology.edits import LONGEST_WORD, fold, is_literal
from treesay.morphology.tags import Tag, stated_tag
from treesay.trees.skeleton import Example, Node, Skeleton
from treesay.trees.tree import Fusion, Tree, has_space_after, written_tokens

# Telephone and account numbers are nothing to keep, and control characters are no spelling.
_UNFIT = re.compile(r"\d(\D{0,2}\d){6}|[\x00-\x1f\ud800-\udfff]")
_MANY = 50


class Said(NamedTuple):
    """A treebank's sentence: the order of its nodes, and each node's tag."""

    skeleton: Skeleton
    order: Sequence[int]
    tags: Sequence[Tag]


@dataclass
class SpokenCorpus:
    """The lists after `sentences` have a row for each word."""

    sentences: list[Said] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    # As written, or the lemma where the file has no form.
    forms: list[str] = field(default_factory=list)
    # Whether the form is a true form of the lemma.
    sound: list[bool] = field(default_factory=list)
    # Whether a space follows, or None where the file does not say.
    spaces: list[bool | None] = field(default_factory=list)
    # Whether the file could have marked a multiword token here.
    ranged: list[bool] = field(default_factory=list)
    # The file that the word is from.
    files: list[str | None] = field(default_factory=list)
    # Each multiword token: its first row, the row after its last, and its form.
    fusions: list[tuple[int, int, str]] = field(default_factory=list)

    def sightings(self) -> Counter[tuple[str, Tag, str]]:
        rows = zip(self.nodes, self.tags, self.forms, self.sound, strict=True)
        return Counter((node.lemma, tag, fold(form)) for node, tag, form, sound in rows if sound)


def read_corpus(examples: Sequence[Example]) -> SpokenCorpus:
    corpus = SpokenCorpus()
    trees = [tree for _, tree in examples]
    spaced = {tree.file for tree in trees if tree.layout == "ud" and _shows_spacing(tree)}
    spaced -= _tokenised(trees)
    tags: dict[tuple[str, str, str], Tag] = {}
    for skeleton, tree in examples:
        order = skeleton.row_order()
        stated = [
            tags.get(n[3:6]) or tags.setdefault(n[3:6], stated_tag(n)) for n in skeleton.nodes
        ]
        corpus.sentences.append(Said(skeleton, order, stated))
        _add_tokens(corpus, tree, tree.layout == "ud" and tree.file in spaced)
        split = {word.head for word in tree.words if word.relation == "goeswith"}
        for n, word in zip(order, tree.words, strict=True):
            node, form = skeleton.nodes[n], normalize("NFC", word.form.strip())
            corpus.nodes.append(node)
            corpus.tags.append(stated[n])
            corpus.forms.append(form or node.lemma)
            corpus.sound.append(word not in split and _is_sound(node, form))
    _settle_apostrophes(corpus)
    return corpus


def other_lemmas(sentences: Sequence[Sequence[Example]]) -> Counter[tuple[str, Tag, str]]:
    """The lemmas that other releases give the same words, such as *you* for *your*."""
    found: Counter[tuple[str, Tag, str]] = Counter()
    for (skeleton, tree), *others in sentences:
        for _, other in (edition for edition in others if len(edition.tree) == len(tree)):
            for node, row in zip(skeleton.nodes, skeleton.rows, strict=True):
                lemma, form = other.words[row].lemma, tree.words[row].form
                is_same = (other.words[row].form, other.words[row].upos) == (form, node.upos)
                is_new = fold(lemma) != fold(node.lemma) and (lemma + form).isalpha()
                if is_same and is_new and lemma and _is_sound(node, form):
                    found[lemma, stated_tag(node), fold(form)] += 1
    return Counter({key: n for key, n in found.items() if n > 1 or fold(key[0]) == key[2]})


def _settle_apostrophes(corpus: SpokenCorpus) -> None:
    """Straighten the curly ones if they are fewer. Which a writer took is not in the tree."""
    words = "".join(
        [f for f, node in zip(corpus.forms, corpus.nodes, strict=True) if node.upos != "PUNCT"]
    )
    if words.count("’") <= words.count("'"):
        for row, node in enumerate(corpus.nodes):
            if "’" not in node.lemma:
                corpus.forms[row] = corpus.forms[row].replace("’", "'")
        corpus.fusions = [(a, b, form.replace("’", "'")) for a, b, form in corpus.fusions]


def _shows_spacing(tree: Tree) -> bool:
    return any(comment_key(comment) == "text" for comment in tree.comments) or any(
        "SpaceAfter=No" in word.misc for word in tree.words
    )


def _tokenised(trees: Sequence[Tree]) -> set[str | None]:
    """The files whose text has a space before nearly every comma, as no writer's has."""
    commas = Counter(
        (tree.file, "SpaceAfter=No" in before.misc)
        for tree in trees
        for before, word in pairwise(tree.words)
        if word.form == ","
    )
    return {file for file, _ in commas if commas[file, False] > _MANY * (commas[file, True] + 1)}


def _is_sound(node: Node, form: str) -> bool:
    if not form or node.verbatim or node.relation == "goeswith" or "Typo=Yes" in node.feats:
        return False
    if max(len(form), len(node.lemma)) > LONGEST_WORD:
        return False
    return (form + node.lemma).isalpha() or (is_storable(form) and is_storable(node.lemma))


def is_storable(text: str) -> bool:
    """Whether a model may hold this text."""
    return not (is_literal(text) or _UNFIT.search(text))


def _add_tokens(corpus: SpokenCorpus, tree: Tree, spaced: bool) -> None:
    corpus.files.extend([tree.file] * len(tree.words))
    corpus.ranged.extend([tree.layout == "ud"] * len(tree.words))
    for token in written_tokens(tree):
        if len(token.words) > 1:
            first = len(corpus.spaces)
            corpus.fusions.append((first, first + len(token.words), normalize("NFC", token.form)))
            # Words that are only run together show that they take no space, fused or not.
            plain = token.form == "".join(word.form for word in token.words)
            corpus.spaces.extend([False if plain else None] * (len(token.words) - 1))
        corpus.spaces.append(_should_have_space(token) if spaced else None)


def _should_have_space(token: Fusion) -> bool:
    """UD marks a space that the writer left out, or put in, by mistake."""
    if "CorrectSpaceAfter=" in (misc := token.misc + token.words[-1].misc):
        return "CorrectSpaceAfter=Yes" in misc
    return has_space_after(token)
