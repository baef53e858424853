"""What a model has seen, so that it can warn of another annotation scheme or language."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from treesay.errors import TreeWarning, shorten
from treesay.formats.schemes import other_scheme
from treesay.modelfile import Contents, Part
from treesay.ready import ANY_LANGUAGE, common_lemmas, list_languages, ready_path
from treesay.stages.doubt import arc_kind
from treesay.trees.skeleton import Node, Skeleton
from treesay.trees.tree import Tree, tree_error, tree_warning

_COMMON_LEMMAS = 3000
_MIN_COUNT = 3
# The share of another language's words that happen to be common words of the model's.
_SHARED_BY_CHANCE = 0.15
# Evidence is in nats, for "another language" against "the model's".
_NEW_SCRIPT_EVIDENCE = 4.0
_ENOUGH_EVIDENCE = 14.0
# A ready model is recommended if this share of a tree's lemmas are among its common ones.
_KNOWN_SHARE = 0.4
_MOST_RELATIONS = 25
_UNIVERSAL = frozenset(
    re.findall(
        r"\w+",
        """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
        discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl
        orphan parataxis punct reparandum root vocative xcomp""",
    )
)
# No other value stands in for one of these, in a language that has the feature.
_OWN_FORMS = {
    "Case": "Abe Abl Ade All Ben Cau Del Dis Ela Equ Erg Ess Ill Ine Ins Lat Loc Sub Sup Ter Tra",
    "Mood": "Adm Des Irr Jus Nec Opt Pot Prp Qot",
    "Number": "Dual Grpa Grpl Inv Pauc Plur Tri",
    "Tense": "Past Pqp",
}
# UD's values for the features that decide forms.
_STANDARD = {
    "Animacy": "Anim Hum Inan Nhum",
    "Aspect": "Hab Imp Iter Perf Prog Prosp",
    "Case": f"Abs Acc Advb Com Comp Dat Gen Nom Par Tem Voc {_OWN_FORMS['Case']}",
    "Definite": "Com Cons Def Ind Spec",
    "Degree": "Abs Aug Cmp Dim Equ Pos Sup",
    "Gender": "Com Fem Masc Neut",
    "Mood": f"Cnd Imp Ind Int Sub {_OWN_FORMS['Mood']}",
    "Number": f"Coll Count Ptan Sing {_OWN_FORMS['Number']}",
    "Person": "0 1 2 3 4",
    "Polarity": "Neg Pos",
    "Tense": "Fut Imp Past Pqp Pres",
    "VerbForm": "Conv Fin Gdv Ger Inf Part Stem Sup Vnoun",
    "Voice": "Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp",
}


def take_inventory(
    skeletons: Sequence[Skeleton], spoken_as: Sequence[Skeleton] = (), listed: Iterable[str] = ()
) -> Contents:
    """The labels in the training data, its commonest lemmas, and how much of a text they cover.

    Deep trees may also have the features of the shallow trees that they are `spoken_as`.
    `listed` has the bundles of features that only a dictionary may have shown.
    """
    nodes = Counter(node for skeleton in skeletons for node in skeleton.nodes)
    tagged: Counter[tuple[str, str]] = Counter()
    lemmas: Counter[str] = Counter()
    for node, count in nodes.items():
        if _is_telling(node):
            tagged[node.upos, node.lemma.lower()] += count
            lemmas[node.lemma.lower()] += count
    common = {lemma for lemma, count in lemmas.most_common(_COMMON_LEMMAS) if count >= _MIN_COUNT}
    # Whether a word is covered is judged without the word itself, as it would be in new text.
    threshold = max(_MIN_COUNT, min((lemmas[lemma] for lemma in common), default=0))
    words: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    for (upos, lemma), count in tagged.items():
        words[upos] += count
        covered[upos] += count * (lemmas[lemma] > threshold)
    bundles = {node.feats for tree in (*skeletons, *spoken_as) for node in tree.nodes} | {*listed}
    arcs = Counter(
        arc_kind(tree.nodes[head].upos, node.relation, node.upos)
        for tree in skeletons
        for node, head in zip(tree.nodes[1:], tree.heads[1:], strict=True)
    )
    inventory = {
        "arcs": sorted(kind for kind, count in arcs.items() if count >= _MIN_COUNT),
        "relations": sorted({node.relation for node in nodes}),
        "upos": sorted({node.upos for node in nodes}),
        "features": sorted({feature for feats in bundles for feature in _split(feats)}),
        "lemmas": sorted(common),
        "letters": sorted({letter for lemma in lemmas for letter in lemma}),
        "coverage": {upos: round(covered[upos] / (n + 2), 4) for upos, n in sorted(words.items())},
    }
    return {"inventory": inventory}


def _is_telling(node: Node) -> bool:
    # Digits, dots and @ are left out, and with them every address.
    plain = node.lemma.isalpha() or not any(c.isdigit() or c in ".@/:" for c in node.lemma)
    return plain and not node.verbatim and node.upos not in ANY_LANGUAGE


@lru_cache(maxsize=4096)
def _split(feats: str) -> tuple[str, ...]:
    pairs = (feature.partition("=") for feature in feats.split("|") if feature)
    return tuple(f"{name}={value}" for name, _, values in pairs for value in values.split(","))


class Inventory:
    """Judges each tree by itself, so that its warnings do not depend on the trees around it."""

    def __init__(self, part: Part, pronouns: Iterable[str] = ()) -> None:
        inventory: dict[str, Any] = part.json("inventory")
        self.relations = frozenset(inventory["relations"])
        self.arcs = frozenset(inventory.get("arcs", ()))
        self._universal = frozenset(name.partition(":")[0] for name in self.relations)
        # A whole treebank that lacks one of UD's relations has another for the purpose.
        if len(self._universal & _UNIVERSAL) >= _MOST_RELATIONS:
            self._universal |= _UNIVERSAL
        # Treebanks differ in whether they use these classes at all.
        self._upos = frozenset([*inventory["upos"], "", "INTJ", "PART", "SYM", "X"])
        self._features = frozenset(inventory["features"])
        self._names = {feature.partition("=")[0] for feature in self._features}
        self._odd_features = lru_cache(maxsize=8192)(self._find_odd_features)
        # A treebank may have "moi" as the lemma of the "je" that users write.
        self._lemmas = frozenset([*inventory["lemmas"], *pronouns])
        self._letters = frozenset(inventory["letters"])
        self._evidence = {upos: _evidence(share) for upos, share in inventory["coverage"].items()}

    def require_known_scheme(self, tree: Tree, skeleton: Skeleton) -> None:
        """Refuse a tree whose heads and relations mean something else than the model's did."""
        odd = _odd([node.relation for node in skeleton.nodes], self.relations)
        if found := other_scheme(odd):
            scheme, labels = found
            odd = {label: odd[label] for label in labels}
            cause = f"the relations look like {scheme}, not the model's: {_list(odd)}"
            fix = (
                "convert the tree to UD, or train on trees like yours; "
                "only what spaCy's English and German pipelines write is converted as it is read"
            )
            raise tree_error(tree, cause, fix, tree.words[skeleton.rows[min(odd.values())]])

    def warnings(self, tree: Tree, skeleton: Skeleton) -> list[TreeWarning]:
        """At most one warning of each kind."""
        return [
            tree_warning(tree, kind, cause, fix, tree.words[skeleton.rows[node]])
            for kind, cause, fix, node in self._findings(skeleton.nodes)
        ]

    def _findings(self, nodes: list[Node]) -> Iterator[tuple[str, str, str, int]]:
        fix = "annotate as the model's treebanks do, or train on trees like yours"
        if odd := _odd([node.relation.partition(":")[0] for node in nodes], self._universal):
            cause = f"the model never saw the relation {_list(odd)}"
            yield "unknown relation", cause, fix, min(odd.values())
        if odd := _odd([node.upos for node in nodes], self._upos):
            yield (
                "unknown UPOS",
                f"the model never saw the UPOS {_list(odd)}",
                fix,
                min(odd.values()),
            )
        bundles = {node.feats: number for number, node in enumerate(nodes)}
        if odd := {f: n for bundle, n in bundles.items() for f in self._odd_features(bundle)}:
            cause = f"the model never saw the feature {_list(odd)}"
            yield "unknown feature", cause, fix, min(odd.values())
        if odd := self._foreign_words(nodes):
            cause = f"the words do not look like the model's language: {_list(odd)}"
            yield "other language", cause, self._better_model(nodes), min(odd.values())

    def _find_odd_features(self, feats: str) -> list[str]:
        """Those that look misspelt, or ask for a form that the model does not have.

        Treebanks have many features of their own, on which no form depends.
        """
        odd = []
        for feature in (f for f in _split(feats) if f not in self._features):
            name, _, value = feature.partition("=")
            if name in _STANDARD:
                is_lacking = name in self._names and value in _OWN_FORMS.get(name, "").split()
                odd += [feature] * (value not in _STANDARD[name].split() or is_lacking)
            elif name not in self._names and "[" not in name:
                odd += [feature] * bool(get_close_matches(name.title(), _STANDARD, 1, 0.8))
        return odd

    def _better_model(self, nodes: list[Node]) -> str:
        """The other models are looked at only now, when a tree has turned out to be foreign."""
        lemmas = {node.lemma.lower() for node in nodes if _is_telling(node)}
        known = {code: len(lemmas & common_lemmas(ready_path(code))) for code in list_languages()}
        best, second, *_ = *sorted(known.values(), reverse=True), 0, 0
        least = max(second, len(lemmas & self._lemmas), 1)
        is_new_script = self._letters.isdisjoint("".join(lemmas))
        is_well_known = best > least and best >= _KNOWN_SHARE * len(lemmas)
        if is_well_known or (is_new_script and best > second):
            code = max(known, key=known.__getitem__)
            return f'use the ready model that knows them: -m {code}, or load("{code}")'
        return "give a model of this language with -m"

    def _foreign_words(self, nodes: list[Node]) -> dict[str, int]:
        """The unknown words, if they are most of the sentence and too many to be chance."""
        unknown: dict[str, int] = {}
        evidence, known = 0.0, 0
        for number, node in enumerate(nodes):
            if weights := self._evidence.get(node.upos):
                lemma = node.lemma.lower()
                if lemma in self._lemmas:
                    evidence += weights[0]
                    known += 1
                elif node.lemma not in unknown and _is_telling(node):
                    unknown[node.lemma] = number
                    evidence += weights[1] + _NEW_SCRIPT_EVIDENCE * self._letters.isdisjoint(lemma)
        return unknown if evidence >= _ENOUGH_EVIDENCE and len(unknown) > 2 * known else {}


def _evidence(coverage: float) -> tuple[float, float]:
    """What a common and what an unknown lemma say, if common ones cover this share of a text."""
    coverage = min(max(coverage, _SHARED_BY_CHANCE), 0.998)
    return (
        math.log(_SHARED_BY_CHANCE / coverage),
        math.log((1 - _SHARED_BY_CHANCE) / (1 - coverage)),
    )


def _odd(labels: list[str], known: frozenset[str]) -> dict[str, int]:
    """The labels that are not known, each with a node that bears it."""
    if known.issuperset(labels):
        return {}
    return {label: node for node, label in enumerate(labels) if label not in known}


def _list(names: dict[str, int]) -> str:
    return ", ".join(shorten(name) for name in list(names)[:4]) + (", …" if len(names) > 4 else "")
