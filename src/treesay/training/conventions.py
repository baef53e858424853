"""A tree as other treebanks and parsers would have annotated it.

A network that has seen one set of conventions takes them for the language. If commas always hang on
the phrase that they set off, it puts one that hangs on the verb at the sentence's edge.
"""

import re
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from treesay.trees.hints import HINTED_RELATIONS, hints_of
from treesay.trees.marks import CLOSER, EDGE, OPENER, PAUSE, QUOTE, is_stranded, kind_of
from treesay.trees.skeleton import Node, Skeleton, arrange

# Where a mark between two words may hang: on the lowest head that they share, on the largest phrase
# that ends before it or starts after it, or on any of these.
_STYLES = {"above": 0.6, "before": 0.1, "after": 0.1, "any": 0.2}
# The chances that a tree has its quotes and brackets, its hyphens and its conjuncts' commas moved
# too; its subtypes dropped; its names and its dates turned round; and its lemmas in lower case.
_PAIRS, _HYPHENS, _LISTS = 0.4, 0.5, 0.2
_PLAIN_RELATIONS, _NAMES, _DATES, _LOWER_CASE = 0.2, 0.2, 0.7, 0.1
# The chances that its labels such as years are named otherwise, its classifiers made heads, its
# direct speech turned round, its determiners made adjectives, and its pronouns' roles renamed.
_LABELS, _CLASSIFIERS, _SPEECH, _DETERMINERS, _PRONOUNS = 0.7, 0.7, 0.6, 0.25, 0.25
_LABEL = re.compile(r"[12]\d{3}|(?=..)X{0,3}(IX|IV|V?I{0,3})")
_LABEL_RELATIONS = ("nummod", "nummod", "nmod", "amod", "appos", "obl", "flat")
_SYNONYMS = {
    "nmod:poss": ("det", "det:poss", "nmod"),
    "det:poss": ("det", "nmod:poss", "amod"),
    **dict.fromkeys(("expl:pv", "expl:pass", "expl:comp"), ("obj", "iobj", "expl")),
    "iobj": ("obl:arg", "obl", "obj", "expl:pv"),
    "obl:arg": ("iobj", "obl"),
}
# Relations that annotators and parsers take for one another, and how often one is replaced.
_CONFUSED = {
    "obl": ("nmod",),
    "nmod": ("obl", "appos"),
    "appos": ("nmod", "parataxis"),
    "parataxis": ("appos", "dep"),
    "nummod": ("nmod", "compound"),
    "compound": ("amod", "nmod"),
    "acl": ("advcl",),
    "advcl": ("acl", "xcomp"),
}
_SLIPS = 0.03
# Users take phrases out. A comma that is left behind must not be moved between subject and verb.
_EDITS = 0.1


class _Rows(NamedTuple):
    """What may change of each word, in spoken order."""

    lemmas: list[str]
    heads: list[int]
    relations: list[str]


def reannotated(skeleton: Skeleton, random: Random) -> Skeleton:
    """A treebank's tree under conventions drawn at random. Its words keep their order."""
    nodes, rows = _spoken(skeleton)
    if random.random() < _NAMES:
        _turn_names(rows, [node.upos == "PROPN" for node in nodes])
    if random.random() < _DATES:
        _turn_dates(rows, [node.upos for node in nodes], random)
    if random.random() < _CLASSIFIERS:
        _turn_classifiers(rows, random)
    if random.random() < _SPEECH:
        _turn_speech(rows, nodes)
    _reclassify(rows, nodes, random)
    _rehang_marks(rows, random)
    _relabel(rows.relations, random)
    if random.random() < _EDITS and (cuts := _set_off(rows)):
        cut = random.choice(cuts)
        del nodes[cut.start : cut.stop]
        rows = _without(rows, cut)
    if random.random() < _LOWER_CASE:
        rows = rows._replace(lemmas=[lemma.lower() for lemma in rows.lemmas])
    return _arranged(nodes, rows)


def rehung(skeleton: Skeleton, random: Random) -> Skeleton:
    """A treebank's tree with only its punctuation under another convention."""
    nodes, rows = _spoken(skeleton)
    _rehang_marks(rows, random)
    return _arranged(nodes, rows)


def _spoken(skeleton: Skeleton) -> tuple[list[Node], _Rows]:
    order = skeleton.row_order()
    nodes = [skeleton.nodes[node] for node in order]
    heads = [skeleton.rows[skeleton.heads[node]] if node else -1 for node in order]
    return nodes, _Rows([node.lemma for node in nodes], heads, [node.relation for node in nodes])


def _arranged(nodes: list[Node], rows: _Rows) -> Skeleton:
    hints = hints_of(rows.heads, rows.relations, HINTED_RELATIONS)
    changed = zip(nodes, rows.lemmas, rows.relations, hints, strict=True)
    return arrange([n._replace(lemma=w, relation=r, hint=h) for n, w, r, h in changed], rows.heads)


def _promote(rows: _Rows, word: int, relation: str = "") -> None:
    """Give a word its head's place and dependents. The head hangs on it, by `relation`."""
    _, heads, relations = rows
    old = heads[word]
    heads[:] = [word if above == old else above for above in heads]
    heads[word], heads[old] = heads[old], word
    relations[word], relations[old] = relations[old], relation or relations[word]


def _turn_classifiers(rows: _Rows, random: Random) -> None:
    """Make a classifier or a unit the head of its number, and the last unit of a date its head."""
    _, heads, relations = rows
    for word, number in enumerate(heads):
        if relations[word] == "clf" and number == word - 1:
            counts = relations[number] in ("nummod", "det")
            _promote(rows, word, relations[number] if counts else "nummod")
            relations[word] = "clf" if counts else relations[word]
    link, is_flat = random.choice(["compound", "nmod"]), random.random() < 0.5
    units = [n for n in range(1, len(heads)) if (heads[n - 1], relations[n - 1]) == (n, "nummod")]
    for unit in reversed(units):
        last = unit + 2
        if last not in units or unit in _ancestry(heads, last):
            continue
        if heads[unit] in (heads[last], heads[heads[last]], last):
            is_part = relations[last] == link and heads[last] == last + 2
            heads[unit], relations[unit] = heads[last] if is_flat and is_part else last, link


def _turn_speech(rows: _Rows, nodes: Sequence[Node]) -> None:
    """Of direct speech and the verb that follows to report it, make the other one the root."""
    _, heads, relations = rows
    root = heads.index(-1)
    for word in (n for n, head in enumerate(heads) if head == root):
        speech, verb = sorted((word, root))
        marks = [n for n in range(speech, verb) if relations[n] == "punct"]
        is_reported = relations[word] == ("ccomp" if word == speech else "parataxis")
        if is_reported and marks and nodes[verb].upos == "VERB" and verb - marks[-1] < 6:
            for mark in (n for n, head in enumerate(heads) if head == root):
                heads[mark] = word if relations[mark] == "punct" else root
            heads[word], heads[root] = -1, word
            relations[word], relations[root] = "root", "parataxis" if word == speech else "ccomp"
            return


def _reclassify(rows: _Rows, nodes: list[Node], random: Random) -> None:
    """Rename what the word itself must place: a year, a king's number, *such*, a clitic."""
    _, heads, relations = rows
    labels, determiners, pronouns = (
        random.random() < p for p in (_LABELS, _DETERMINERS, _PRONOUNS)
    )
    for row, node in enumerate(nodes):
        if row in heads or heads[row] < 0:
            continue
        is_nominal = nodes[heads[row]].upos in ("NOUN", "PROPN", "NUM", "ADJ")
        is_label = node.upos != "PRON" and _LABEL.fullmatch(node.lemma) and is_nominal
        if labels and is_label and relations[row].startswith(_LABEL_RELATIONS):
            relations[row] = random.choice(_LABEL_RELATIONS)
            upos = random.choice(["NUM", "NUM", "ADJ", "PROPN"])
            nodes[row] = node._replace(upos=upos, xpos="", feats="")
        elif determiners and relations[row] == "det" and "=Art" not in node.feats:
            if len(node.lemma) > 3:
                relations[row], nodes[row] = "amod", node._replace(upos="ADJ", xpos="", feats="")
        elif pronouns and node.upos in ("PRON", "DET") and relations[row] in _SYNONYMS:
            relations[row] = random.choice(_SYNONYMS[relations[row]])


def _turn_names(rows: _Rows, is_name: Sequence[bool]) -> None:
    """Make the last word of a flat name its head, and the first word of a compound one."""
    _, heads, relations = rows
    names: dict[tuple[int, str], list[int]] = {}
    for row, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        kind = relation.partition(":")[0]
        if kind in ("flat", "compound") and is_name[row] and is_name[head] and row not in heads:
            names.setdefault((head, kind), []).append(row)
    for (head, kind), parts in names.items():
        words = sorted([head, *parts])
        new = words[-1] if kind == "flat" else words[0]
        if new == head or words[-1] - words[0] > len(parts) or heads[new] != head:
            continue
        _promote(rows, new)
        for word in set(words) - {new}:
            heads[word], relations[word] = new, "compound" if kind == "flat" else "flat"


def _turn_dates(rows: _Rows, classes: Sequence[str], random: Random) -> None:
    """Make a month the head of the day beside it, and of the year."""
    _, heads, relations = rows
    for month, day in enumerate(heads):
        if day < 0 or abs(month - day) > 1 or (classes[month], classes[day]) != ("PROPN", "NUM"):
            continue
        if relations[month].startswith(("compound", "nmod")) and month not in heads:
            years = [n for n in range(day, len(heads)) if heads[n] == day and classes[n] == "NUM"]
            _promote(rows, month)
            for number in (day, *(n for n in years if relations[n] != "conj")):
                relations[number] = random.choice(["nummod", "nummod", "nmod"])


def _rehang_marks(rows: _Rows, random: Random) -> None:
    lemmas, heads, relations = rows
    (style,) = random.choices(list(_STYLES), list(_STYLES.values()))
    pairs, hyphens, lists = (random.random() < chance for chance in (_PAIRS, _HYPHENS, _LISTS))
    words = [row for row, name in enumerate(relations) if name != "punct" or row in heads]
    for before, after in zip([-1, *words], [*words, -1], strict=True):
        marks = range(before + 1, after if after >= 0 else len(heads))
        if not marks:
            continue
        hosts = _hosts(heads, before, after)
        chosen = hosts[random.choice(list(hosts)) if style == "any" else style]
        for mark in marks:
            if _is_paired(lemmas[mark]):
                heads[mark] = hosts["above"] if pairs else heads[mark]
            elif lemmas[mark] == "-":
                heads[mark] = chosen if hyphens else heads[mark]
            elif lists or relations[heads[mark]] != "conj" or heads[mark] < mark:
                heads[mark] = chosen
        _nest(heads, marks, before, after)


def _is_paired(mark: str) -> bool:
    return kind_of(mark) in (OPENER, CLOSER, QUOTE)


def _hosts(heads: list[int], before: int, after: int) -> dict[str, int]:
    """Where each style hangs a mark between two words. At the sentence's edge, one word is -1."""
    left, right = _ancestry(heads, before), _ancestry(heads, after)
    above = next((word for word in left if word in right), (left or right)[-1])
    ending = [word for word in left if word not in right]
    starting = [word for word in right if word not in left]
    return {"above": above, "before": [above, *ending][-1], "after": [above, *starting][-1]}


def _ancestry(heads: list[int], word: int) -> list[int]:
    """A word and all above it."""
    line = []
    while word >= 0:
        line.append(word)
        word = heads[word]
    return line


def _nest(heads: list[int], marks: range, before: int, after: int) -> None:
    """Move marks that stand side by side so that their arcs do not cross."""
    left, right = _ancestry(heads, before), _ancestry(heads, after)
    top = next((n for n, word in enumerate(left) if word in right), len(left) - 1)
    way = left[: top + 1] + [word for word in reversed(right) if word not in left]
    steps = sorted(way.index(heads[mark]) if heads[mark] in way else max(top, 0) for mark in marks)
    for mark, step in zip(marks, steps, strict=True):
        heads[mark] = way[step]


def _relabel(relations: list[str], random: Random) -> None:
    plain = random.random() < _PLAIN_RELATIONS
    for row, relation in enumerate(relations):
        universal = relation.partition(":")[0]
        if relation in _CONFUSED and random.random() < _SLIPS:
            relations[row] = random.choice(_CONFUSED[relation])
        elif plain:
            relations[row] = universal


def _set_off(rows: _Rows) -> list[range]:
    """The phrases whose removal would strand a comma."""
    phrases: list[list[int]] = [[] for _ in rows.heads]
    for row in range(len(rows.heads)):
        for above in _ancestry(rows.heads, row):
            phrases[above].append(row)
    kinds = [*map(kind_of, rows.lemmas), EDGE]
    spans = [range(own[0], own[-1] + 1) for own in phrases if own[-1] - own[0] < len(own)]
    return [
        span
        for span in spans
        if PAUSE not in (kinds[span[0]], kinds[span[-1]])
        and is_stranded(kinds[span.start - 1], kinds[span.stop])
    ]


def _without(rows: _Rows, cut: range) -> _Rows:
    heads = [head - len(cut) * (head >= cut.stop) for head in rows.heads]
    columns: list[list[Any]] = [rows.lemmas, heads, rows.relations]
    return _Rows(*(column[: cut.start] + column[cut.stop :] for column in columns))
