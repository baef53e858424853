"""Noticing lines of the user's lexicon that can have no effect."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from treesay.errors import TreeWarning, counted, shorten
from treesay.morphology.edits import fold, is_literal
from treesay.morphology.lexicon import Lexicon, LexiconLine
from treesay.morphology.tags import Cell, feature_set
from treesay.morphology.vocabulary import Vocabulary
from treesay.trees.skeleton import Node, Skeleton

_IDLE, _CAPITALS, _SWAPPED = "idle lexicon line", "lexicon capitals", "lexicon columns"
_SWAP = "put the lemma first and the form second, or name the columns in a header"
# A lexicon in the wrong layout has the same fault in every line.
_MOST_WARNINGS = 20


class LexiconDoubts:
    """`warnings` has the lines that the model rules out. Others show only when a word comes."""

    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self._lexicon, self._vocabulary = lexicon, vocabulary
        self._features = {f for cell in vocabulary.tagset.cells for f in feature_set(cell.feats)}
        self._cells = cache(self._cells_with)
        self.warnings: list[TreeWarning] = []
        # By the folded lemma of the word that they were perhaps meant for.
        self._suspects: dict[str, list[tuple[str, LexiconLine]]] = {}
        for line in lexicon.lines():
            if fault := self._fault(line):
                self.warnings.append(self._warning(line, _IDLE, *fault))
            else:
                self._suspect(line)
        if rest := self.warnings[_MOST_WARNINGS:]:
            cause = f"from here on, {counted(len(rest), 'more line')} cannot apply"
            more = TreeWarning(cause, kind=_IDLE, file=lexicon.file, line=rest[0].line)
            self.warnings[_MOST_WARNINGS:] = [more]

    def near_misses(self, skeleton: Skeleton) -> list[TreeWarning]:
        """The lines that a word of this tree only just fails to meet, at most one of each kind."""
        found = (miss for node in skeleton.nodes for miss in self._missed_by(node))
        return list({miss.kind: miss for miss in found}.values()) if self._suspects else []

    def _fault(self, line: LexiconLine) -> tuple[str, str] | None:
        if odd := sorted(c for c in line.conditions - self._features if "=" in c):
            close = get_close_matches(odd[0], sorted(self._features), n=1, cutoff=0.75)
            cause = f"the line needs the feature {shorten(odd[0])}, which the model never saw"
            return cause, f"write {close[0]}" if close else "use the features of its treebanks"
        if is_literal(line.lemma):
            cause = f"{shorten(line.lemma)} is taken for an address, and is never changed"
            return cause, "write it in the tree as it is to be spoken"
        forms = self._forms(line.form, line.conditions)
        if fold(line.lemma) in forms and fold(line.form) not in forms:
            cause = f"{shorten(line.lemma)} is that form of {shorten(line.form)}, not its lemma"
            return cause, _SWAP
        return None

    def _forms(self, lemma: str, conditions: frozenset[str]) -> set[str]:
        """The forms that the model has for a lemma under these conditions."""
        vocabulary, cells = self._vocabulary, self._cells(conditions)
        listed = (vocabulary.dictionary.forms(vocabulary.base(lemma), cell) for cell in cells)
        return {e.form for e in vocabulary.entries(lemma) if e.tag.cell in cells}.union(*listed)

    def _cells_with(self, conditions: frozenset[str]) -> set[Cell]:
        cells = self._vocabulary.tagset.cells if conditions else ()
        return {cell for cell in cells if conditions <= {*feature_set(cell.feats), cell.upos}}

    def _may_be_swapped(self, line: LexiconLine) -> bool:
        """*found* may be given as a form of *find*, and a line without features may respell."""
        if fold(line.lemma) == fold(line.form) or not line.conditions:
            return False
        base, dictionary = self._vocabulary.base(line.lemma), self._vocabulary.dictionary
        is_listed = any(dictionary.lists(base, upos) for upos in ("NOUN", "VERB", "ADJ"))
        return not (is_listed or self._vocabulary.knows(line.lemma))

    def _suspect(self, line: LexiconLine) -> None:
        if line.lemma != fold(line.lemma):
            self._suspects.setdefault(fold(line.lemma), []).append((_CAPITALS, line))
        if self._may_be_swapped(line):
            self._suspects.setdefault(fold(line.form), []).append((_SWAPPED, line))

    def _missed_by(self, node: Node) -> Iterator[TreeWarning]:
        for kind, line in self._suspects.get(fold(node.lemma), ()):
            fits = line.conditions <= {*feature_set(node.feats), node.upos}
            if not fits or node.verbatim or self._lexicon.has(node.lemma):
                continue
            word = shorten(node.lemma)
            if kind == _SWAPPED:
                cause = f"the line has {word} as its form, and a tree has it as a lemma"
                yield self._warning(line, kind, cause, _SWAP)
            else:
                cause = f"the line is for {shorten(line.lemma)}, so it does not apply to {word}"
                fix = "give it the capitals of the trees' lemma; if it is for a name, add PROPN"
                yield self._warning(line, kind, cause, fix)

    def _warning(self, line: LexiconLine, kind: str, cause: str, fix: str) -> TreeWarning:
        return TreeWarning(cause, fix, kind=kind, file=self._lexicon.file, line=line.number)
