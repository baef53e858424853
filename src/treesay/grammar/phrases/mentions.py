"""A noun phrase as a pronoun: where the user asks, or where a paragraph has just mentioned it."""

from collections.abc import Iterator
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.phrases.determiners import DEFINITE, is_article
from treesay.grammar.phrases.nouns import gender_of, is_person, is_plural
from treesay.grammar.phrases.numerals import read_count
from treesay.grammar.phrases.pronouns import personal
from treesay.grammar.phrases.speaker import Speaker
from treesay.grammar.phrases.stated import NOMINAL, Stated, is_count, is_owner, is_wrapper

_OF_THE_PLACE = ("Poss", "Place", "Case", "Reflex", "Silent", "Rank", "Aside")


class Referent(NamedTuple):
    """What a pronoun shows. The gender is empty where it would be a person's, and is not known."""

    gender: str
    number: str
    person: str = "3"
    is_person: bool = False

    def may_be(self, other: "Referent") -> bool:
        is_gender = self.gender == other.gender or not (self.gender and other.gender)
        is_unknown = "Neut" in (self.gender, other.gender) and self.gender != other.gender
        is_plural = self.number == "Plur"
        return self[1:3] == other[1:3] and (is_plural or (is_gender and not is_unknown))


def referent(speaker: Speaker, node: Stated) -> Referent:
    members = [
        _own(speaker, node),
        *(referent(speaker, o) for o in node.dependents if o.relation == "LIST"),
    ]
    if len(members) == 1:
        return members[0]
    gender = "Fem" if all(member.gender == "Fem" for member in members) else "Masc"
    return Referent(gender, "Plur", min(member.person for member in members), members[0].is_person)


def _own(speaker: Speaker, node: Stated) -> Referent:
    if pronoun := personal(speaker, node):
        gender, number, person, _ = pronoun.concord
        return Referent(gender, number, person, gender != "Neut")
    counts = [read_count(speaker, other) for other in node.dependents if is_count(other)]
    plural = is_plural(speaker, node, node.below("DET"), counts[0] if counts else None)
    gender, human, words = gender_of(speaker, node), is_person(speaker, node), speaker.words
    # English and Dutch pronouns follow a person's sex.
    if human and words.listed("males"):
        listed = "Masc" * words.has("males", node.lemma) or "Fem" * words.has("females", node.lemma)
        gender = node.feats.get("Gender", listed)
    elif not speaker.grammar.genders:
        gender = "Neut"
    return Referent(gender.replace("Com", "Masc"), "Plur" if plural else "Sing", "3", human)


def as_pronoun(speaker: Speaker, node: Stated) -> Stated:
    own = referent(speaker, node)
    if own.number == "Sing" and not own.gender:
        raise TreeError(
            f"the pronoun for {shorten(node.lemma)} depends on a gender", "state gender="
        )
    feats = {name: value for name, value in node.feats.items() if name in _OF_THE_PLACE}
    feats |= {
        "Number": own.number,
        "Person": own.person,
        "Animacy": "Hum" if own.is_person else "Nhum",
    }
    feats |= {"Gender": own.gender} if own.gender else {}
    wrappers = node.take(lambda other: is_wrapper(other) and "Scope" not in other.feats)
    return Stated(
        "_", "PRON", feats | {"PronType": "Prs"}, node.relation, node.hint, node.row, wrappers
    )


def link_sentences(speaker: Speaker, sentences: list[Stated]) -> None:
    """A subject, an object or an owner that the sentence before has mentioned becomes a pronoun.

    Nothing else that either sentence mentions up to there may fit that pronoun.
    """
    earlier: list[tuple[Stated, Referent]] = []
    topic = None
    for sentence in sentences:
        mentions = [(node, referent(speaker, node)) for node in _mentions(sentence)]
        subject = sentence.find("A2" if sentence.feats.get("Voice") == "Pass" else "A1")
        replaced = []
        for place, (node, own) in enumerate(mentions):
            rivals = [other for other, its in earlier + mentions[:place] if own.may_be(its)]
            is_known = bool(own.gender) or own.number == "Plur"
            is_clear = rivals and all(_is_same(speaker, node, other) for other in rivals)
            is_again = (
                node is not subject and subject is not None and _is_same(speaker, node, subject)
            )
            if not (is_clear and is_known and _can_be_pronoun(sentence, node, is_again)):
                continue
            is_dropped = (
                node is subject and speaker.grammar.drops_subjects and not speaker.grammar.cases
            )
            if not is_dropped or (topic and _is_same(speaker, node, topic)):
                replaced.append(
                    (node, {"PronType": "Prs"} | ({"Silent": "Yes"} if is_dropped else {}))
                )
        for node, feats in replaced:
            node.feats |= feats
        earlier, topic = mentions, subject


def _mentions(sentence: Stated) -> Iterator[Stated]:
    """The subject comes first. Direct speech is somebody else's."""
    is_passive = sentence.feats.get("Voice") == "Pass"
    first = sentence.find("A2" if is_passive else "A1")
    for argument in sorted(sentence.dependents, key=lambda other: other is not first):
        yield from (
            n
            for n in argument.walk()
            if n.upos in (*NOMINAL, "PRON") and n.relation != "LIST" and not _is_label(argument, n)
        )


def _is_label(argument: Stated, node: Stated) -> bool:
    """The *#17* of *order #17* is no thing of its own."""
    return node is not argument and node.relation == "AM" and not node.link and not is_owner(node)


def _can_be_pronoun(sentence: Stated, node: Stated, is_subject_again: bool) -> bool:
    is_argument = node in sentence.dependents and node.relation in ("A1", "A2", "A3")
    is_predicate = "Exist" in sentence.feats
    is_owning = is_owner(node) and any(node in other.dependents for other in sentence.dependents)
    is_agent = node.relation == "A1" and sentence.feats.get("Voice") == "Pass"
    is_plain = node.upos != "PRON" and not any(map(is_wrapper, node.dependents))
    return is_plain and (
        is_owning or (is_argument and not (is_subject_again or is_predicate or is_agent))
    )


def _is_same(speaker: Speaker, node: Stated, earlier: Stated) -> bool:
    """A definite phrase that says nothing new of the same noun."""
    determiners = node.below("DET")
    is_definite = (
        node.upos == "PROPN"
        or not speaker.phrasing.determiners()
        or any(is_article(speaker, other, DEFINITE) for other in determiners)
    )
    is_definite |= not determiners and any(is_owner(o) or o.upos == "X" for o in node.dependents)
    known = {_content(other) for other in earlier.dependents}
    new = [o for o in node.dependents if o.upos != "DET" and _content(o) not in known]
    is_list = bool(node.find("LIST")) != bool(earlier.find("LIST"))
    return node.lemma == earlier.lemma and is_definite and not new and not is_list


def _content(node: Stated) -> tuple[object, ...]:
    feats = sorted(item for item in node.feats.items() if item[0] != "Rank")
    return node.lemma, node.upos, *feats, *map(_content, node.dependents)
