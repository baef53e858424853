"""The tag by which each word is inflected, and the stated features that no form can show."""

from collections.abc import Iterator

from treesay.errors import shorten
from treesay.language import Language, Periphrasis
from treesay.modelfile import Part
from treesay.trees.skeleton import Node, Skeleton
from treesay.wording.agreement import Agreement
from treesay.wording.paradigms import Paradigms, Vocabulary
from treesay.wording.style import Note
from treesay.wording.tables import Memo, read_strings
from treesay.wording.tags import EXPRESSIVE, OPEN_CLASSES, Entry, Tag, feature_set, without

# A function word that was seen so often has shown all that it can be, and an auxiliary that was
# seen so often in one form has no other.
_WELL_KNOWN, _INVARIABLE = 100, 20
# One treebank's "their" is a pronoun, and another's a determiner.
_TWINS = {"DET": "PRON", "PRON": "DET"}
# On a function word, these only say what it is.
_LEXICAL = ("Polarity=", "Definite=")


def stated_tag(node: Node) -> Tag:
    """A node's tag. A typo is not a thing to reproduce."""
    feats = without(node.feats, ("Typo=",)) if "Typo=" in node.feats else node.feats
    return Tag(node.upos, node.xpos, feats)


class Tagger:
    def __init__(
        self, part: Part, vocabulary: Vocabulary, paradigms: Paradigms, language: Language
    ) -> None:
        self._vocabulary, self._paradigms = vocabulary, paradigms
        self._agreement = Agreement(part, vocabulary.tagset, language)
        self._infers = "inference" in read_strings(part, "habits")
        self._periphrases = {(p.feature, upos): p for p in language.periphrases for upos in p.upos}
        self._readings, self._idle = Memo(), Memo()

    def tags(self, skeleton: Skeleton) -> list[Tag]:
        known = self._readings.get
        readings = [known(node[2:]) or self._read(node) for node in skeleton.nodes]
        for number, node in enumerate(skeleton.nodes):
            # "More" has said it already, so "thin" is not to become "thinner".
            if "Degree=" in node.feats and skeleton.dependents[number]:
                for feature, periphrasis in self._periphrastic(node):
                    if _is_said(skeleton, number, feature, periphrasis):
                        plain = node._replace(xpos="", feats=without(node.feats, (feature,)))
                        readings[number] = self._read(plain)
        if max(map(len, readings)) > 1:
            return self._agreement.settle(skeleton, readings)
        return [options[0] for options in readings]

    def idle_features(self, skeleton: Skeleton) -> Iterator[Note]:
        """The stated features that neither a word's form nor any word of its own expresses."""
        for number, node in enumerate(skeleton.nodes):
            if (idle := self._idle.get(node[2:])) is None:
                self._read(node)
                idle = self._idle.get(node[2:], ())
            for feature in idle:
                periphrasis = self._periphrases.get((feature, node.upos))
                if not _is_said(skeleton, number, feature, periphrasis):
                    cause = (
                        f"{shorten(node.lemma)} has no form for {feature}, so that has no effect"
                    )
                    advice = periphrasis.advice if periphrasis else "add a word that expresses it"
                    yield Note(
                        "feature without effect", cause, f"{advice}, or leave it out", number
                    )

    def _read(self, node: Node) -> tuple[Tag, ...]:
        vocabulary, tag = self._vocabulary, stated_tag(node)
        entries, base = vocabulary.entries(node.lemma), vocabulary.base(node.lemma)
        if self._infers and tag.upos in _TWINS and all(e.tag.upos != tag.upos for e in entries):
            twin = _TWINS[tag.upos]
            tag = Tag(twin, "", tag.feats) if any(e.tag.upos == twin for e in entries) else tag
        stated = feature_set(tag.feats) & EXPRESSIVE
        if lacking := tuple(f for f in stated if self._lacks(node.lemma, tag, entries, f)):
            names = tuple(feature.partition("=")[0] + "=" for feature in lacking)
            tag = Tag(tag.upos, "", without(tag.feats, names))
        # A word that exists and is nobody's lemma was given in the form that it is to have.
        is_lemma = bool(entries) or vocabulary.dictionary.lists(base, tag.upos)
        infer = self._infers and (is_lemma or not vocabulary.words.spelling(base))
        readings = vocabulary.tagset.readings(tag, entries, base, infer)
        # The inventory warns of a feature that the model has never seen at all.
        idle = [
            feature
            for feature in sorted(stated - feature_set(readings[0].feats))
            if tag.upos in (*OPEN_CLASSES, "AUX") or not feature.startswith(_LEXICAL)
            if vocabulary.tagset.has(feature) or (feature, node.upos) in self._periphrases
        ]
        self._idle.keep(node[2:], () if node.verbatim or not node.upos else idle)
        self._readings.keep(node[2:], readings)
        return readings

    def _periphrastic(self, node: Node) -> Iterator[tuple[str, Periphrasis]]:
        for feature in feature_set(node.feats):
            if periphrasis := self._periphrases.get((feature, node.upos)):
                yield feature, periphrasis

    def _lacks(self, lemma: str, tag: Tag, entries: list[Entry], feature: str) -> bool:
        """Whether a lemma is known to have no form with a feature."""
        own = [entry for entry in entries if entry.tag.upos == tag.upos]
        if any(feature in feature_set(entry.tag.feats) for entry in own):
            return False
        if (feature, tag.upos) in self._periphrases:
            return not self._paradigms.has_form(lemma, tag._replace(feats=feature), entries)
        if not self._infers or tag.upos in OPEN_CLASSES:
            return False
        if tag.upos == "AUX":
            return (
                len({entry.form for entry in own}) == 1 and sum(e.uses for e in own) >= _INVARIABLE
            )
        # "Who" shows no number and can still be plural, but "he" cannot.
        name = feature.partition("=")[0] + "="
        return sum(entry.uses for entry in own if name in entry.tag.feats) >= _WELL_KNOWN


def _is_said(skeleton: Skeleton, node: int, feature: str, periphrasis: Periphrasis | None) -> bool:
    """Whether a dependent, or for an auxiliary a sibling, expresses a word's feature."""
    nodes = skeleton.nodes
    clause = skeleton.heads[node] if nodes[node].relation.startswith(("aux", "cop")) else node
    others = [nodes[other] for other in skeleton.dependents[clause] if other != node]
    if periphrasis is None:
        return any(feature in feature_set(other.feats) for other in others)
    return any(other.lemma.lower() in periphrasis.words for other in others)
