"""spaCy's German words, lemmas and features, as UD's German treebanks have them."""

from treesay.formats.spacy.arcs import SpacyArcs
from treesay.formats.spacy.german.scheme import NO_LEMMA
from treesay.formats.spacy.tables import read_table, retag_word
from treesay.trees.features import parse_features
from treesay.trees.tree import Fusion, Tree, Word

_MARKS = {"$,": ",", "$.": "."}
_ARTICLE = {"Definite": "Def", "PronType": "Art"}


def restore_marks(words: list[Word]) -> None:
    for word in words:
        if word.lemma == NO_LEMMA:
            word.lemma = word.form or _MARKS.get(word.xpos, NO_LEMMA)


def retag(arcs: SpacyArcs) -> None:
    for at, word in enumerate(arcs.words):
        retag_word(word, read_table("german")["tags"])
        _mend_lemma(word, opens=not at or arcs.words[at - 1].upos == "PUNCT")
        if word.relation == "aux:pass":
            word.feats["Voice"] = "Pass"
        word.feats = dict(sorted(word.feats.items()))


def _mend_lemma(word: Word, opens: bool) -> None:
    """Give back what spaCy's lemma has lost, and no feature would restore."""
    is_capital = word.form[:1].isupper()
    if word.upos == "NOUN" and is_capital:  # The lemma of "das Lesen" is the verb's.
        word.lemma = word.lemma[:1].upper() + word.lemma[1:]
    elif word.xpos == "TRUNC" and word.form == f"{word.lemma}-":
        word.lemma = word.form
    elif (word.xpos, word.lemma) == ("PPER", "sie") and is_capital and not opens:
        word.lemma = "Sie"
        word.feats = {k: v for k, v in word.feats.items() if k not in ("Gender", "Number")}
        word.feats |= {"Person": "2", "Polite": "Form"}


def split_prepositions(tree: Tree) -> None:
    """Make *im* a multiword token, of *in* and *dem*."""
    for word in [word for word in tree.words if word.xpos == "APPRART"]:
        article = _article_in(word)
        tree.words.insert(tree.words.index(word) + 1, article)
        if word.form:
            tree.fusions.append(Fusion(word.form, (word, article), word.misc))
            word.form = word.lemma.capitalize() if word.form[0].isupper() else word.lemma
        word.xpos, word.feats, word.misc = "APPR", {}, ""


def _article_in(word: Word) -> Word:
    articles = read_table("german")["articles"]
    entry = articles.get(word.form[-1:].lower(), articles["m"])
    feats = dict(parse_features(entry["add"])) | word.feats | _ARTICLE
    return Word(
        lemma="der",
        upos="DET",
        xpos="ART",
        feats=dict(sorted(feats.items())),
        head=word.head if word.relation == "case" else word,
        relation="det",
        form=word.form and entry["form"],
        line=word.line,
    )
