"""What the deep converter knows of a language. The three tables follow the shared task's files."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from treesay.trees.tree import Tree


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """The defaults are for a language without a table, where UD's annotation has to say it all."""

    # Lemmas of determiners and auxiliaries that are common enough to tell the language by.
    common: frozenset[str] = frozenset()
    # Each article's value of Definite. Without a table, articles are known by their features.
    articles: Mapping[str, str] = field(default_factory=dict)
    # Whether an indefinite plural has no article.
    bare_plurals: bool = False
    # The feature that an auxiliary becomes.
    auxiliaries: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The features that any auxiliary hands to its head.
    auxiliary_features: frozenset[str] = frozenset({"Aspect", "Mood", "Polarity"})
    # The auxiliaries and copulas that are absorbed. Without a list: all but those marked as modal.
    function_verbs: frozenset[str] | None = None
    # Auxiliaries that make a passive even in treebanks that do not say aux:pass.
    passive_auxiliaries: frozenset[str] = frozenset()
    kept_expletives: frozenset[str] = frozenset()
    # Subordinators that say no more than that a clause follows.
    complementisers: frozenset[str] = frozenset()
    # Features that are not worth a place in the deep tree, besides those of agreement.
    dropped_features: frozenset[str] = frozenset({"Case", "VerbForm"})
    kept_moods: frozenset[str] = frozenset({"Imp", "Cnd", "Pot", "Nec", "Opt", "Des", "Jus"})
    # Tenses that change on the way from an auxiliary to its verb; "" is a finite one without any.
    auxiliary_tenses: Mapping[str, str] = field(default_factory=dict)
    # The tenses of participles whose noun is their second argument: "the song sung".
    passive_participles: frozenset[str] = frozenset({"Past"})


_TASK_DROPS = frozenset({"Case", "Number[psor]", "Polarity", "PrepCase", "VerbForm", "Voice"})
_POSSIBLE, _NECESSARY, _FUTURE = ("Mood", "Pot"), ("Mood", "Nec"), ("Tense", "Fut")
_PERFECT, _PROGRESSIVE = ("Aspect", "Perf"), ("Aspect", "Prog")

OTHER = Conventions()
CONVENTIONS = {
    "en": Conventions(
        common=frozenset({"the", "a", "this", "be", "have", "do", "will", "would", "can"}),
        articles={"the": "Def", "a": "Ind"},
        bare_plurals=True,
        auxiliaries={
            **dict.fromkeys(["can", "ca", "could", "may", "might"], _POSSIBLE),
            **dict.fromkeys(["must", "shall", "should"], _NECESSARY),
            "would": ("Mood", "Cnd"),
            "will": _FUTURE,
            "have": _PERFECT,
            "be": _PROGRESSIVE,
        },
        auxiliary_features=frozenset(),
        complementisers=frozenset({"that"}),
        dropped_features=_TASK_DROPS,
        kept_moods=frozenset({"Imp"}),
        # The task's files make "had gone" and "did not go" present.
        auxiliary_tenses={"Past": "Pres", "": "Pres"},
        passive_participles=frozenset({"Past", "Pres"}),
    ),
    "fr": Conventions(
        common=frozenset({"le", "un", "ce", "son", "être", "avoir"}),
        articles={"le": "Def", "un": "Ind"},
        auxiliaries={
            "pouvoir": _POSSIBLE,
            "devoir": _NECESSARY,
            "aller": _FUTURE,
            "avoir": _PERFECT,
            "être": _PERFECT,
        },
        auxiliary_features=frozenset(),
        function_verbs=frozenset({"être", "avoir", "pouvoir", "devoir", "aller"}),
        kept_expletives=frozenset({"se"}),
        complementisers=frozenset({"que"}),
        dropped_features=_TASK_DROPS,
        kept_moods=frozenset({"Imp"}),
    ),
    "es": Conventions(
        common=frozenset({"el", "uno", "su", "este", "ser", "haber", "estar"}),
        # The task's files keep "uno", as they keep the English "an" where that is the lemma.
        articles={"el": "Def", "un": "Ind"},
        auxiliaries={
            "poder": _POSSIBLE,
            "deber": _NECESSARY,
            "haber": _PERFECT,
            "estar": _PROGRESSIVE,
            "ir": _FUTURE,
            "soler": ("Mood", "Hab"),
        },
        function_verbs=frozenset({"ser", "estar", "haber", "poder", "deber", "ir", "soler"}),
        passive_auxiliaries=frozenset({"ser"}),
        auxiliary_features=frozenset(),
        complementisers=frozenset({"que"}),
        dropped_features=_TASK_DROPS,
        kept_moods=frozenset({"Imp"}),
    ),
}


def guess_language(trees: Iterable[Tree]) -> str | None:
    """The language whose table lists most of these trees' determiners and auxiliaries, if any."""
    lemmas = [word.lemma for tree in trees for word in tree if word.upos in ("DET", "AUX")]
    for language, conventions in CONVENTIONS.items():
        if 2 * sum(lemma in conventions.common for lemma in lemmas) > len(lemmas):
            return language
    return None
