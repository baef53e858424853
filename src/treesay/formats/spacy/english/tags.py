"""spaCy's English lemmas and features, as UD's English treebanks have them."""

from treesay.formats.spacy.arcs import SpacyArcs
from treesay.formats.spacy.english.scheme import scheme
from treesay.formats.spacy.tables import retag_word
from treesay.trees.word import Word


def retag(arcs: SpacyArcs) -> None:
    table = scheme()
    opening = next((word for word in arcs.words if word.upos != "PUNCT"), None)
    for word in arcs.words:
        word.feats = {k: v for k, v in word.feats.items() if k not in table.foreign_features}
        retag_word(word, table.tags)
        if word is not opening:
            _restore_capitals(word)
    for word in arcs.words:
        if word.xpos == "VBN" and (arcs.below(word, "aux:pass") or word.relation == "acl"):
            word.feats.setdefault("Voice", "Pass")
        if word.feats.get("VerbForm") == "Fin" and "Tense" in word.feats:
            _agree(arcs, word)
        word.feats = dict(sorted(word.feats.items()))


def _restore_capitals(word: Word) -> None:
    """spaCy's lemma of "European" or "DVDs" is in lower case, and UD's is not."""
    stem = word.form[: len(word.lemma)]
    if word.upos in ("ADJ", "ADV", "NOUN") and stem.lower() == word.lemma:
        word.lemma = stem


def _agree(arcs: SpacyArcs, verb: Word) -> None:
    """UD gives a verb its subject's person and number, even where its form shows neither."""
    clause = verb.head if verb.head and verb.relation in ("aux", "aux:pass", "cop") else verb
    for subject in arcs.below(clause, "nsubj", "nsubj:pass")[:1]:
        verb.feats.setdefault("Person", subject.feats.get("Person", "3"))
