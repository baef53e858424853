"""What must hold of a deep tree before it is completed, and what in it can have no effect."""

from collections.abc import Iterator
from typing import Protocol

from treesay.errors import TreeWarning, shorten
from treesay.language import Language
from treesay.modelfile import Model
from treesay.stages.completion.stated_features import withheld
from treesay.stages.hypotheses import Stage
from treesay.stages.inventory import Inventory
from treesay.syntax import Syntax
from treesay.trees.skeleton import Skeleton
from treesay.trees.tree import Tree, Word, tree_error, tree_warning

_ANYWHERE = {"Stated": "Yes", "Rank": None, "Verbatim": "Yes", "Poss": "Yes"}
_NOMINAL = {"Number": "Sing Plur", "Gender": "Masc Fem Neut", "Animacy": "Hum Nhum"}
_GRADED = {"Degree": "Pos Cmp Sup"}
# The features that the rules read, by UPOS, with their values.
_READ: dict[str, dict[str, str]] = {
    "VERB": {"Tense": "Pres Past Fut Imp", "Aspect": "Perf Prog PerfProg", "Voice": "Act Pass"}
    | {"Polarity": "Pos Neg", "Mood": "Ind Imp Sub Cnd Pot Nec", "Exist": "Yes"}
    | {"ClauseType": "Dec Int Exc Sus Par"},
    "PRON": _NOMINAL | {"Person": "1 2 3", "Reflex": "Yes", "PronType": "Prs Int Rel"},
    "ADJ": _GRADED,
    "ADV": _GRADED,
    **{upos: _NOMINAL | {"Definite": "Def Ind"} for upos in ("NOUN", "PROPN", "X")},
}
_MOST_LEVELS = 60
TABLES_FIX = (
    "train it with --language, if treesay has tables for the language; "
    "docs/languages.md says how to write them"
)


class Loaded(Protocol):
    """The parts of a loaded model that a deep tree is held against."""

    model: Model
    language: Language
    inventory: Inventory
    free: Stage | None

    @property
    def deep_inventory(self) -> Inventory: ...


def is_stated(deep: Skeleton) -> bool:
    """Whether a deep tree says that nothing is left open."""
    return "Stated=Yes" in deep.nodes[0].feats


def deep_flaws(stages: Loaded, tree: Tree, skeleton: Skeleton) -> list[TreeWarning]:
    if is_stated(skeleton):
        if stages.free:
            cause = "this tree is built to be said by rule, which free decoding cannot do"
            raise tree_error(tree, cause, "decode with constraints")
        foreign = [
            w for w in stages.inventory.warnings(tree, skeleton) if w.kind == "other language"
        ]
        return vet_stated(tree, stages.language.rules) + foreign
    if "deep" not in stages.model.tracks:
        cause = "this is a deep tree, and the model has no deep track"
        fix = "train it with --deep; if the tree is shallow, say --track shallow"
        raise tree_error(tree, cause, fix)
    if all(node.is_silent for node in skeleton.nodes):
        raise tree_error(tree, "no node has a lemma, so there is nothing to say", "add one")
    if syntax := stages.language.rules:
        return stages.deep_inventory.warnings(tree, withheld(skeleton, syntax))
    return stages.deep_inventory.warnings(tree, skeleton) + vet_open(tree)


def vet_stated(tree: Tree, syntax: Syntax | None) -> list[TreeWarning]:
    """The warnings of a tree in which all is stated. Raises `TreeError` if it cannot be said."""
    if syntax is None:
        cause = "the model has no syntax tables, by which a built tree gets its function words"
        raise tree_error(tree, cause, TABLES_FIX)
    below: dict[Word | None, list[Word]] = {word: [] for word in (None, *tree)}
    for word in tree:
        below[word.head].append(word)
    level = below[None]
    for _ in range(_MOST_LEVELS):
        level = [other for word in level for other in below[word]]
    if level:
        raise tree_error(tree, f"phrases are nested over {_MOST_LEVELS} deep", "split the sentence")
    _require_subject(tree, below[tree.root])
    idle = ((word, what) for word in tree for what in _idle(word, below[word], syntax))
    for word, what in idle:
        cause = f"{what} has no effect on {shorten(word.lemma)}"
        return [tree_warning(tree, "feature without effect", cause, "leave it out", word)]
    for word in tree:
        if word.feats.get("PronType") == "Rel" and not _is_in_relative(word):
            fix = "give prep a phrase; None stands for the noun of a relative clause"
            raise tree_error(tree, "a preposition has nothing after it", fix, word)
    return []


def vet_open(tree: Tree) -> list[TreeWarning]:
    """For a model without syntax tables, the warning of what only those could obey."""
    for word in tree:
        for name, value in ("Polarity", "Neg"), ("Voice", "Pass"):
            # The task's files give a participle its voice, and the network knows those.
            is_clause = word.head is None or name == "Polarity"
            if word.upos == "VERB" and is_clause and word.feats.get(name) == value:
                cause = f"the model has no syntax tables, so {name}={value} may have no effect"
                return [tree_warning(tree, "feature without effect", cause, TABLES_FIX, word)]
    return []


def _require_subject(tree: Tree, dependents: list[Word]) -> None:
    verb = tree.root
    passive = verb.feats.get("Voice") == "Pass"
    is_needed = (
        verb.upos == "VERB" and "Exist" not in verb.feats and verb.feats.get("Mood") != "Imp"
    )
    if is_needed and all(w.relation.upper() != ("A2" if passive else "A1") for w in dependents):
        cause = (
            f"{shorten(verb.lemma)} has no {'object to be its subject' if passive else 'subject'}"
        )
        fix = "give it one" + ("" if passive else ", or make it passive or imperative")
        raise tree_error(tree, cause, fix, verb)


def _is_in_relative(word: Word) -> bool:
    while word.head:
        if word.upos == "VERB" and word.relation.upper().endswith("INV"):
            return True
        word = word.head
    return False


def _idle(word: Word, dependents: list[Word], syntax: Syntax) -> Iterator[str]:
    read = _ANYWHERE | _READ.get(word.upos, {})
    for name, value in word.feats.items():
        if name not in read or value not in (read[name] or value).split():
            yield f"{name}={value}"
    if word.hint and word.relation.upper() not in ("ROOT", "AM", "A1INV", "LIST"):
        yield f"lin={word.hint:+d}"
    if word.feats.get("Mood") == "Imp":
        for subject in [other for other in dependents if other.relation.upper() == "A1"]:
            pronoun = syntax.pronoun(subject.lemma) if subject.upos == "PRON" else None
            if not pronoun or (
                pronoun.concord.person != "2" and "Person" not in syntax.verbs.imperative
            ):
                yield f"in a command, the subject {shorten(subject.lemma)}"
    modals = syntax.verbs.modals
    if word.feats.get("Tense") == "Fut" and any(
        other.upos == "AUX" and "Fut" not in modals.get(other.lemma, ["Fut"])
        for other in dependents
    ):
        yield "beside this modal, Tense=Fut"
    if "Reflex" in word.feats and not syntax.pronoun(word.lemma) and word.lemma != "_":
        yield "Reflex=Yes"
