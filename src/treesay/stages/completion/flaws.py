"""What must hold of a deep tree before it is completed, and what in it can have no effect."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Protocol

from treesay.errors import TreeWarning, shorten
from treesay.grammar.base import Grammar
from treesay.grammar.families import grammar_of
from treesay.grammar.phrases.families import phrasing_of
from treesay.grammar.phrases.words import languages
from treesay.grammar.syntax import Syntax
from treesay.language import Language
from treesay.modelfile import Model
from treesay.stages.completion.stated_features import withheld
from treesay.stages.hypotheses import Stage
from treesay.stages.inventory import Inventory
from treesay.trees.skeleton import Skeleton
from treesay.trees.tree import Tree, Word, tree_error, tree_warning

_ANYWHERE = {"Stated": "Yes", "Rank": "", "Verbatim": "Yes", "Poss": "Yes", "Aside": "Yes"}
_ANYWHERE |= {"Place": "First Early Last", "Locale": "", "Scope": "Own"}
_CASE = {"Case": "Nom Acc Dat Gen Ins Loc"}
_NOMINAL = {"Number": "Sing Plur", "Gender": "Masc Fem Neut", "Animacy": "Hum Nhum"} | _CASE
_NOMINAL |= {"PronType": "Prs", "Reflex": "Yes", "Silent": "Yes"}
_GRADED = {"Degree": "Pos Cmp Sup"}
# The features that the rules read, by UPOS, with their values if those are few.
_READ: dict[str, dict[str, str]] = {
    "VERB": {"Tense": "Pres Past Fut Imp Pret", "Aspect": "Perf Prog PerfProg", "Voice": "Act Pass"}
    | {"Polarity": "Pos Neg", "Mood": "Ind Imp Sub Cnd Pot Nec", "Exist": "Yes"}
    | {"ClauseType": "Dec Int Exc Sus Par", "VerbForm": "Fin Inf Bare Ger Part"},
    "PRON": _NOMINAL | {"Person": "1 2 3", "PronType": "Prs Int Rel", "Polite": "Form"},
    "ADJ": _GRADED | _CASE,
    "ADV": _GRADED,
    "NUM": {"NumType": "Card Ord", "NumForm": "Word", "Format": "Percent Money Measure Date"}
    | {"Unit": "", "Decimals": ""}
    | _CASE,
    "X": _NOMINAL | {"Definite": "Def Ind", "Paragraph": "Linked Plain"},
    **{upos: _NOMINAL | {"Definite": "Def Ind"} for upos in ("NOUN", "PROPN")},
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
    if "deep" not in stages.model.tracks:
        cause = "this is a deep tree, and the model has no deep track"
        fix = "train it with --deep; if the tree is shallow, say --track shallow"
        raise tree_error(tree, cause, fix)
    if all(node.is_silent for node in skeleton.nodes):
        raise tree_error(tree, "no node has a lemma, so there is nothing to say", "add one")
    if isinstance(syntax := grammar_of(stages.language.name), Syntax):
        return stages.deep_inventory.warnings(tree, withheld(skeleton, syntax))
    return stages.deep_inventory.warnings(tree, skeleton) + vet_open(tree)


def require_sayable(stages: Loaded, tree: Tree, skeleton: Skeleton) -> None:
    """Refuse a tree in which all is stated, if the rules cannot so much as try it."""
    if stages.free:
        cause = "this tree is built to be said by rule, which free decoding cannot do"
        raise tree_error(tree, cause, "decode with constraints")
    if not phrasing_of(stages.language.name):
        cause = f"sentences are built only in {', '.join(languages())}, and this model is of none"
        raise tree_error(tree, cause, TABLES_FIX)
    depths = [0]
    for head in skeleton.heads[1:]:
        depths.append(depths[head] + 1)
    if depths[-1] > _MOST_LEVELS:
        raise tree_error(tree, f"phrases are nested over {_MOST_LEVELS} deep", "split the sentence")


def stated_flaws(
    stages: Loaded, tree: Tree, skeleton: Skeleton, unknown: list[int]
) -> list[TreeWarning]:
    """`unknown` has the rows of the words that the model does not know."""
    warnings = stages.inventory.warnings(tree, skeleton) if unknown else []
    flaws = [flaw for flaw in warnings if flaw.kind == "other language"]
    if unknown and not flaws:
        word = tree.words[unknown[0]]
        cause = f"the model does not know {shorten(word.lemma)}, so its forms are guessed"
        fix = "check that it is a lemma, or list it in a lexicon, or give it as a name or as text"
        flaws.append(tree_warning(tree, "unknown word", cause, fix, word))
    grammar = grammar_of(stages.language.name)
    for word, what in islice(((w, what) for w in tree for what in _idle(w, grammar)), 1):
        cause = f"{what} has no effect on {shorten(word.lemma)}"
        flaws.append(tree_warning(tree, "feature without effect", cause, "leave it out", word))
    return flaws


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


@lru_cache(maxsize=4096)
def _unread(upos: str, feats: tuple[tuple[str, str], ...], has_cases: bool) -> list[str]:
    read = _ANYWHERE | _READ.get(upos, {})
    return [
        f"{name}={value}"
        for name, value in feats
        if name not in read
        or value not in (read[name] or value).split()
        or (name == "Case" and not has_cases)
    ]


def _idle(word: Word, grammar: Grammar) -> Iterator[str]:
    yield from _unread(word.upos, tuple(word.feats.items()), grammar.cases)
    if word.hint and word.relation.upper() not in ("ROOT", "AM", "A1INV", "LIST"):
        yield f"lin={word.hint:+d}"
    tables, stated = grammar.tables, word.head.feats if word.head else {}
    if word.relation.upper() == "AUX" and stated.get("Tense") == "Fut" and not grammar.genders:
        has_future = "Fut" in tables.modal_tenses.get(word.lemma, ()) or word.lemma in (
            "will",
            "shall",
        )
        if word.lemma in tables.auxiliary_modals and not has_future:
            yield "Tense=Fut"
