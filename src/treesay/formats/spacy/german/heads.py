"""Giving a TIGER tree the heads that UD would: nouns, main verbs, predicates, first conjuncts."""

from treesay.formats.spacy.arcs import SpacyArcs
from treesay.formats.spacy.tables import read_table
from treesay.trees.word import Word

_NOUNS = ("NOUN", "PROPN", "PRON")
_NOMINAL = (*_NOUNS, "NUM", "DET", "X")
_NAMING = ("NOUN", "PROPN", "NUM", "X")
_VERBS = ("VERB", "AUX")
_HELPERS = ("aux", "aux:pass", "cop")
_AUXILIARIES = ("haben", "sein", "werden")


def rehead(arcs: SpacyArcs) -> None:
    arcs.free_from_marks()
    for step in (_lower_conjunction, _lower_preposition, _raise_first_name):
        for word in reversed(arcs.top_down()):
            step(arcs, word)
    arcs.unchain("cj")
    for word in arcs.words:
        _raise_announced_clause(arcs, word)
    # What modifies a copula does not come to modify the noun that takes its place.
    under_nouns = {word for word in arcs.words if word.head and word.head.upos in _NOMINAL}
    for word in reversed(arcs.top_down()):
        _lower_auxiliary(arcs, word)
    arcs.unchain("cj")
    relations = {word: _relation(arcs, word, word in under_nouns) for word in arcs.words}
    for word, relation in relations.items():
        word.relation = relation


def _lower_conjunction(arcs: SpacyArcs, word: Word) -> None:
    """TIGER hangs a conjunct on its *und*, and UD does the reverse."""
    if word.relation == "cd" and (conjuncts := arcs.below(word, "cj")):
        arcs.promote(conjuncts[0], "cd")
        conjuncts[0].relation = "cj"


def _lower_preposition(arcs: SpacyArcs, word: Word) -> None:
    """A preposition heads all the words of its noun phrase, side by side."""
    members = arcs.below(word, "nk")
    if word.upos == "ADP" and members:
        nouns = [member for member in members if member.upos in _NOUNS]
        arcs.promote(nouns[0] if nouns else members[-1], "ac")


def _raise_first_name(arcs: SpacyArcs, word: Word) -> None:
    if (parts := arcs.below(word, "pnc")) and arcs.precedes(parts[0], word):
        arcs.promote(parts[0], "pnc")


def _raise_announced_clause(arcs: SpacyArcs, word: Word) -> None:
    """In *es ist gut, dass…* and *darauf, dass…*, the clause hangs on *es* or *darauf*."""
    herald = word.head
    if word.relation == "re" and herald and herald.head and word.upos in _VERBS:
        arcs.hang(word, herald.head, "sb" if herald.relation in ("sb", "ph") else "re")
        herald.relation = "ep" if herald.relation == "sb" else herald.relation


def _lower_auxiliary(arcs: SpacyArcs, verb: Word) -> None:
    lemma = verb.lemma.lower()
    if verb.upos != "AUX" and not (verb.upos == "VERB" and lemma in _AUXILIARIES):
        return
    bare = [word for word in arcs.below(verb, "oc") if _is_bare(arcs, word)]
    predicates = [word for word in arcs.below(verb, "pd") if not _is_finite(arcs, word)]
    if bare:
        is_participle = bare[0].feats.get("VerbForm") == "Part"
        is_passive = lemma == "werden" and is_participle and not arcs.below(bare[0], *_HELPERS)
        arcs.promote(bare[0], "aux:pass" if is_passive else "aux")
    elif predicates and lemma == "sein":
        arcs.promote(predicates[0], "cop")
    verb.upos = "AUX" if verb.relation in _HELPERS else "VERB"


def _is_bare(arcs: SpacyArcs, word: Word) -> bool:
    """Whether a phrase is a participle's or an infinitive's, with nothing to introduce it."""
    return _is_clause(arcs, word) and not _is_finite(arcs, word) and not arcs.below(word, "cp")


def _is_clause(arcs: SpacyArcs, word: Word) -> bool:
    return word.upos in _VERBS or bool(arcs.below(word, *_HELPERS))


def _is_finite(arcs: SpacyArcs, word: Word) -> bool:
    verbs = word, *arcs.below(word, *_HELPERS)
    return any(verb.feats.get("VerbForm") == "Fin" for verb in verbs)


def _relation(arcs: SpacyArcs, word: Word, is_under_a_noun: bool) -> str:
    table, label = read_table("german"), word.relation
    if word.head is None:
        return "root"
    if label == "nk" and word.upos in _NAMING and arcs.precedes(word.head, word):
        return "flat"  # "Kanzler Kohl", "im Jahr 1870"
    if label == "nk" and word.xpos in table["kernels"]:
        return str(table["kernels"][word.xpos])
    if label == "nk" and word.upos in _NOUNS:
        return "nmod"
    if label == "oc" and not is_under_a_noun and _is_bare(arcs, word):
        return "xcomp"
    if label == "cm" and _is_clause(arcs, word.head):
        return "mark"
    relation = table["relations"].get(label, label)
    if isinstance(relation, list):
        is_nominal = word.upos in _NOMINAL or bool(arcs.below(word, "ac"))
        kind = 1 if _is_clause(arcs, word) else 0 if is_nominal else 2
        relation = relation[-1 if is_under_a_noun else 0][kind]
    is_passive = relation == "nsubj" and arcs.below(word.head, "aux:pass")
    return "nsubj:pass" if is_passive else str(relation)
