"""The preposition or the case that a verb demands of its object and its recipient."""

import re
from typing import NamedTuple

from treesay.errors import TreeError, shorten
from treesay.grammar.phrases.complements import stated_verbal
from treesay.grammar.phrases.heads import is_person
from treesay.grammar.phrases.pronouns import asked_by, is_relative, personal
from treesay.grammar.phrases.speaker import Speaker
from treesay.grammar.phrases.stated import NOMINAL, Stated, is_count, is_owner


class Verb(NamedTuple):
    lemma: str
    # What its object takes. The link is `written` if the user gave it with the verb.
    link: str = ""
    case: str = ""
    is_written: bool = False


def verb_of(speaker: Speaker, node: Stated) -> Verb:
    words, lemma = speaker.words, node.lemma
    if "Exist" in node.feats:
        return Verb(words.get("existence", "verb"))
    _check(speaker, node)
    link, _, case = words.get("objects", lemma).partition(" ")
    verb = Verb(lemma, "", link) if link[:1].isupper() else Verb(lemma, link, case)
    stem, _, last = lemma.rpartition(" ")
    if stem and node.find("A2") and _is_preposition(speaker, stem, last):
        verb = Verb(stem, last, is_written=True)
    if not (stated_verbal(node).passive and (verb.link or verb.case)):
        return verb
    if speaker.grammar.genders:
        raise TreeError(f"the object of {shorten(lemma)} is no direct one", "use the active voice")
    return Verb(f"{verb.lemma} {verb.link}")  # English leaves it behind: "it is relied on".


def _check(speaker: Speaker, node: Stated) -> None:
    """Note a verb that the model does not know, with or without a particle before it."""
    grammar, knows = speaker.grammar, speaker.morphology.knows
    reflexive = re.fullmatch(grammar.tables.reflexive_verb, node.lemma)
    stem = grammar.unreflexive(reflexive[1].split()[0]) if reflexive else node.lemma.split()[0]
    stems = [
        stem.removeprefix(prefix)
        for prefix in ("", *grammar.tables.particles)
        if stem.startswith(prefix)
    ]
    if not any(knows(own, "VERB") or knows(own, "AUX") for own in stems):
        speaker.unknown.append(node)


def _is_preposition(speaker: Speaker, stem: str, word: str) -> bool:
    """That of *rely on*, and not the particle of *turn on*."""
    words, tables = speaker.words, speaker.grammar.tables
    is_particle = word in tables.particles and not speaker.phrasing.complements_first
    is_listed = words.has("prepositional", f"{stem} {word}") or words.get("objects", stem) == word
    return speaker.is_preposition(word) and (is_listed or not is_particle)


def is_clitic(speaker: Speaker, node: Stated) -> bool:
    is_alone = not node.find("LIST") and not node.link
    return bool(speaker.grammar.tables.clitics and personal(speaker, node) and is_alone)


def personal_marker(speaker: Speaker, verb: Verb, node: Stated) -> str:
    """Spanish *a*, before a person who is somebody in particular."""
    marker, words = speaker.grammar.personal_marker, speaker.words
    if not marker or words.has("unmarked_objects", verb.lemma) or is_clitic(speaker, node):
        return ""
    if node.upos == "PRON":
        is_human = asked_by(speaker, node) == "who" or words.has("persons", node.lemma)
        return marker * bool(is_human or personal(speaker, node))
    is_determined = any(o.upos == "DET" or is_count(o) or is_owner(o) for o in node.dependents)
    is_particular = node.upos == "PROPN" or (node.upos in NOMINAL and is_determined)
    return marker * (is_particular and is_person(speaker, node))


def recipient_case(speaker: Speaker, verb: Verb, clause: Stated) -> str:
    """The case in which a recipient stands before the thing. Nothing if it takes a preposition."""
    words, recipient, thing = speaker.words, clause.find("A3"), clause.find("A2")
    if recipient is None or recipient.link:
        return ""
    if words.has("object_recipient", verb.lemma) and (not thing or thing.upos == "VERB"):
        return "Acc"
    if speaker.grammar.cases:
        return "Dat"
    is_light = thing and thing.upos == "PRON"
    is_fronted = asked_by(speaker, recipient) or is_relative(recipient)
    is_apart = is_light or is_fronted or stated_verbal(clause).passive
    return "Dat" * (words.has("bare_recipient", verb.lemma) and not is_apart)
