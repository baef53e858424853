"""Inducing the grammar: for each head, every subset of up to four dependents, by lemma or UPOS."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import comb

import numpy as np

from treesay.modelfile import Contents
from treesay.progress import Progress, silent
from treesay.stages.ordering.grammar.patterns import ANY, dependent_names, head_names
from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS, Numbers, pack
from treesay.stages.ordering.grammar.weights import WIDEST
from treesay.training.counting import Families, Level, count_patterns
from treesay.trees.skeleton import Example, Skeleton

CLAUSES = ("acl", "advcl", "ccomp", "xcomp", "conj")
MAX_PATTERNS = 3_000_000
# A head with more subsets of one size than this is counted in smaller patterns only.
MAX_SUBSETS = 2000

# Broad on purpose: a lemma taken for an address by mistake is still counted by its UPOS.
_ADDRESS = re.compile(
    r"\w[@:]\S*[^\W\d]|://|^@\w|\w\.[^\W\d]{2}|\d\.\d+\.\d|\d(\D{0,2}\d){6}|.{60}"
)


def train_grammar(
    examples: Sequence[Example],
    *,
    progress: Progress = silent,
    max_patterns: int | None = MAX_PATTERNS,
    clauses: Iterable[str] = CLAUSES,
) -> Contents:
    """Count the orders of a treebank's patterns.

    If more than `max_patterns` of them name a lemma, the rarest of those go; `None` keeps all.
    `clauses` are the relations at which the engine will cut a tree.
    """
    if max_patterns is not None and max_patterns < 0:
        raise ValueError(f"max_patterns must not be negative, and is {max_patterns}")
    progress("grammar", 0.0, "")
    heads = _Heads()
    for example in examples:
        heads.add(example.skeleton)
    names, numbers = heads.ranked_symbols()
    lexical = np.array([not name.endswith("\t") for name in names])
    levels = count_patterns(
        heads.families(numbers),
        lexical,
        max_patterns,
        lambda size: progress("grammar", size / (MAX_DEPENDENTS + 1), ""),
    )
    contents = _contents(levels, names, heads.wholes, numbers)
    patterns = sum(len(level.parents) for level in levels[1:])
    progress("grammar", 1.0, f"{patterns:,} patterns")
    return {**contents, "settings": {"clauses": sorted(set(clauses))}}


@dataclass
class _Heads:
    """The treebank's heads and their dependents, with symbols numbered as they are met."""

    numbers: defaultdict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))
    # For each head: its two symbols, its place, and how many dependents it has.
    heads: list[tuple[int, int, int, int]] = field(default_factory=list)
    # For each dependent: its four symbols and its place.
    dependents: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    # The 2019 system's patterns: a head and all its dependents by UPOS, as spoken.
    wholes: Counter[tuple[int, ...]] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.numbers[ANY]

    def add(self, skeleton: Skeleton) -> None:
        number, nodes = self.numbers, skeleton.nodes
        for head, dependents in enumerate(skeleton.dependents):
            if not dependents:
                continue
            whole = []
            for place, member in enumerate(
                sorted([head, *dependents], key=skeleton.rows.__getitem__)
            ):
                if member == head:
                    word, tag = head_names(nodes[head])
                    self.heads.append((number[word], number[tag], place, len(dependents)))
                else:
                    word, tag, relation, upos = dependent_names(nodes[member])
                    row = number[word], number[tag], number[relation], number[upos], place
                    self.dependents.append(row)
                whole.append(number[tag])
            if len(dependents) <= WIDEST:
                self.wholes[tuple(whole)] += 1

    def ranked_symbols(self) -> tuple[list[str], Numbers]:
        """The names, commonest first, and each symbol's number among them (-1 for an address).

        A pattern then starts with its rarest dependent, which lets pruning cut it off early.
        """
        heads, dependents = self._arrays()
        uses = np.concatenate([heads[:, :2].ravel(), dependents[:, :4].ravel()])
        counts = np.bincount(uses, minlength=len(self.numbers)).tolist()
        names = [name for name in self.numbers if not _ADDRESS.search(name.rpartition("\t")[2])]
        names.sort(key=lambda name: (name != ANY, -counts[self.numbers[name]], name))
        numbers = np.full(len(self.numbers), -1)
        numbers[[self.numbers[name] for name in names]] = np.arange(len(names))
        return names, numbers

    def families(self, numbers: Numbers) -> Families:
        """Each head by lemma and by UPOS; then, for backing off, as any head at all."""
        heads, dependents = self._arrays()
        word, tag, relation, upos = numbers[dependents[:, :4]].T
        head_word, head_tag = numbers[heads[:, :2]].T
        widths, anything = heads[:, 3], np.zeros_like(head_tag)
        owner = np.repeat(np.arange(len(heads)), widths)
        # Three lists of entries for each head: for patterns, and for the two kinds of back-off.
        symbols = np.concatenate([word, tag, relation, upos, np.zeros_like(upos)])
        lists = np.concatenate([owner + len(heads) * kind for kind in (0, 0, 1, 2, 2)])
        places = np.tile(dependents[:, 4], 5)
        entries = np.lexsort((places, -symbols, lists))
        entries = entries[symbols[entries] >= 0]
        bounds = lists[entries].searchsorted(np.arange(3 * len(heads) + 1)).astype(np.int32)
        depth = np.array([_depth(width) for width in range(widths.max(initial=0) + 1)])[widths]
        head = np.concatenate([head_word, head_tag, anything, anything])
        own = np.concatenate([np.arange(len(heads)), np.arange(3 * len(heads))])
        depths = np.concatenate([depth, depth, depth.clip(max=2), depth.clip(max=1)])
        known = head >= 0
        return Families(
            head[known],
            np.tile(heads[:, 2], 4)[known].astype(np.int16),
            bounds[own[known]],
            bounds[own[known] + 1],
            depths[known].astype(np.int8),
            symbols[entries].astype(np.int32),
            places[entries].astype(np.int16),
        )

    def _arrays(self) -> tuple[Numbers, Numbers]:
        heads, dependents = np.array(self.heads, np.int64), np.array(self.dependents, np.int64)
        return heads.reshape(-1, 4), dependents.reshape(-1, 5)


def _depth(width: int) -> int:
    sizes = range(2, MAX_DEPENDENTS + 1)
    return 1 + sum(comb(width, size) <= MAX_SUBSETS for size in sizes)


def _contents(
    levels: list[Level], names: list[str], wholes: Counter[tuple[int, ...]], numbers: Numbers
) -> Contents:
    """The arrays of the model, without the symbols that pruning has left unused."""
    symbols = np.concatenate([[0], *(level.symbols for level in levels)])
    used = np.bincount(symbols, minlength=len(names)) > 0
    renumbered = np.cumsum(used) - 1
    sizes = [1, *(len(level.parents) for level in levels)]
    branches = [
        np.bincount(level.parents, minlength=n) for level, n in zip(levels, sizes, strict=False)
    ]
    final = renumbered[numbers].tolist()
    seen = sorted((len(whole), [final[s] for s in whole], n) for whole, n in wholes.items())
    return {
        "names": [name for name, is_used in zip(names, used, strict=True) if is_used],
        "symbols": pack(renumbered[symbols]),
        "branches": pack(np.concatenate([*branches, np.zeros(sizes[-1], np.uint8)])),
        "spreads": pack(np.concatenate([[0], *(level.spreads for level in levels)])),
        "orders": pack(np.concatenate([level.orders for level in levels])),
        "counts": pack(np.concatenate([level.counts for level in levels])),
        "whole_sizes": pack(np.array([size for size, _, _ in seen])),
        "whole_symbols": pack(np.array([symbol for _, whole, _ in seen for symbol in whole])),
        "whole_counts": pack(np.array([n for _, _, n in seen])),
    }
