"""A noun phrase as a pronoun: where the user asks, or where a paragraph has just mentioned it."""

from collections.abc import Iterator
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.phrases.determiners import DEFINITE, is_article
from treesay.grammar.phrases.heads import gender_of, is_person
from treesay.grammar.phrases.nouns import count_of, is_plural
from treesay.grammar.phrases.pronouns import personal
from treesay.grammar.phrases.speaker import Speaker
from treesay.grammar.phrases.stated import NOMINAL, Stated, is_owner, is_wrapper

_OF_THE_PLACE = ("Poss", "Place", "Case", "Reflex", "Silent", "Aside")


class Referent(NamedTuple):
    """What a pronoun shows. The gender is empty where it would be a person's, and is not known."""

    gender: str
    number: str
    person: str = "3"
    is_person: bool = False

    def may_be(self, other: "Referent") -> bool:
        genders = {self.gender, other.gender}
        is_gender = len(genders) == 1 or ("" in genders and "Neut" not in genders)
        return self[1:3] == other[1:3] and (self.number == "Plur" or is_gender)


def _referent(speaker: Speaker, node: Stated) -> Referent:
    members = [
        _own(speaker, o) for o in (node, *node.dependents) if o is node or o.relation == "LIST"
    ]
    if len(members) == 1:
        return members[0]
    gender = "Fem" if all(member.gender == "Fem" for member in members) else "Masc"
    return Referent(gender, "Plur", min(member.person for member in members), members[0].is_person)


def _own(speaker: Speaker, node: Stated) -> Referent:
    if pronoun := personal(speaker, node):
        gender, number, person, _ = pronoun.concord
        return Referent(gender, number, person, gender != "Neut")
    plural = is_plural(speaker, node, count_of(speaker, node))
    gender, human, words = gender_of(speaker, node), is_person(speaker, node), speaker.words
    if human and words.listed("males"):  # English and Dutch pronouns follow a person's sex.
        listed = "Masc" * words.has("males", node.lemma) or "Fem" * words.has("females", node.lemma)
        gender = node.feats.get("Gender", listed)
    elif not speaker.grammar.genders:
        gender = node.feats.get("Gender", "Neut")
    return Referent(gender.replace("Com", "Masc"), "Plur" if plural else "Sing", "3", human)


def as_pronoun(speaker: Speaker, node: Stated) -> Stated:
    gender, number, person, human = _referent(speaker, node)
    if number == "Sing" and not gender:
        raise TreeError(f"the pronoun for {shorten(node.lemma)} needs a gender", "state gender=")
    feats = {name: value for name, value in node.feats.items() if name in _OF_THE_PLACE}
    feats |= {"Gender": gender or "Masc", "Number": number, "Person": person, "PronType": "Prs"}
    feats["Animacy"] = "Hum" if human else "Nhum"
    wrappers = node.take(lambda other: is_wrapper(other) and "Scope" not in other.feats)
    return Stated("_", "PRON", feats, node.relation, node.hint, node.row, wrappers)


def link_sentences(speaker: Speaker, sentences: list[Stated]) -> None:
    """A subject, an object or an owner that the sentence before has mentioned becomes a pronoun.

    Nothing else that either sentence mentions up to there may fit that pronoun.
    """
    earlier: list[tuple[Stated, Referent]] = []
    topic = None
    for sentence in sentences:
        mentions = [(node, _referent(speaker, node)) for node in _mentions(sentence)]
        found = []
        for place, (node, own) in enumerate(mentions):
            if feats := _pronoun_features(speaker, sentence, node, topic):
                rivals = [other for other, its in earlier + mentions[:place] if own.may_be(its)]
                is_clear = rivals and all(_is_same(speaker, node, other) for other in rivals)
                found += (
                    [(node, feats)] if is_clear and (own.gender or own.number == "Plur") else []
                )
        for node, feats in found:
            node.feats |= feats
        earlier, topic = mentions, _subject(sentence)


def _subject(sentence: Stated) -> Stated | None:
    return sentence.find("A2" if sentence.feats.get("Voice") == "Pass" else "A1")


def _mentions(sentence: Stated) -> Iterator[Stated]:
    """The subject comes first. The *#17* of *order #17* is no thing of its own."""
    first = _subject(sentence)
    for argument in sorted(sentence.dependents, key=lambda other: other is not first):
        for node in argument.walk():
            is_label = node.relation == "AM" and not (
                node is argument or node.link or is_owner(node)
            )
            if node.upos in (*NOMINAL, "PRON") and not is_label:
                yield node


def _pronoun_features(
    speaker: Speaker, sentence: Stated, node: Stated, topic: Stated | None
) -> dict[str, str]:
    """What makes a phrase a pronoun. Nothing, if one would not do in its place."""
    grammar, subject, feats = speaker.grammar, _subject(sentence), {"PronType": "Prs"}
    if node.upos == "PRON" or any(map(is_wrapper, node.dependents)) or sentence.is_quoted:
        return {}
    if node is subject and grammar.drops_subjects and not grammar.cases:
        # Spanish has no *it* for a subject, and one that is left unsaid is the last subject.
        return feats | {"Silent": "Yes"} if topic and _is_same(speaker, node, topic) else {}
    is_subject_again = subject and node is not subject and _is_same(speaker, node, subject)
    if is_owner(node):
        is_close = any(node in other.dependents for other in sentence.dependents)
        return feats | ({"Reflex": "Yes"} if is_subject_again else {}) if is_close else {}
    is_predicate = "Exist" in sentence.feats or sentence.lemma in grammar.tables.copulas
    is_object = node.relation in ("A2", "A3") and not (is_predicate or is_subject_again)
    return feats if node is subject or (is_object and node in sentence.dependents) else {}


def _is_same(speaker: Speaker, node: Stated, earlier: Stated) -> bool:
    """Whether a phrase is definite, and says nothing new of the same noun."""
    if node.lemma != earlier.lemma or bool(node.find("LIST")) != bool(earlier.find("LIST")):
        return False
    determiners = node.below("DET")
    if determiners:
        is_definite = all(is_article(speaker, other, DEFINITE) for other in determiners)
    else:
        is_named = node.upos != "NOUN" or any(is_owner(o) or o.upos == "X" for o in node.dependents)
        is_definite = is_named or not speaker.phrasing.determiners
    known = {_content(other) for other in earlier.dependents}
    return is_definite and all(_content(o) in known for o in node.dependents if o.upos != "DET")


def _content(node: Stated) -> tuple[object, ...]:
    stated = sorted(
        item for item in node.feats.items() if item[0] not in ("Rank", "PronType", "Reflex")
    )
    return node.lemma, node.upos, *stated, *map(_content, node.dependents)
