"""Personal pronouns, question words and relative pronouns."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.phrases import determiners
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use, form_of
from treesay.grammar.phrases.stated import Stated
from treesay.grammar.pronouns import Pronoun

ASKED = ("who", "what", "where", "when", "why", "how")


def asked_by(speaker: Speaker, node: Stated) -> str:
    """The English name of a question word, which may be given by that or by its own."""
    lemma, said = node.lemma.lower(), speaker.words.said
    if node.upos not in ("PRON", "ADV") or node.is_verbatim:
        return ""
    own = (name for name in ASKED if lemma in (name, *said(name).split("|")))
    return next(own, "where" * (lemma == said("relative where")))


def is_relative(node: Stated) -> bool:
    return node.feats.get("PronType") == "Rel"


def personal(speaker: Speaker, node: Stated) -> Pronoun | None:
    """The personal pronoun that a node names, with any number and gender that it states."""
    pronouns, feats = speaker.grammar.pronouns, node.feats
    found = pronouns.named(node.lemma) if node.upos == "PRON" else None
    if not found and not (node.upos == "PRON" and node.lemma == "_" and not is_relative(node)):
        return None
    gender, number, person, _ = found.concord if found else Concord(number="Sing")
    is_polite = "Polite" in feats or bool(found and found.is_polite)
    if "Polite" in feats and not (found and found.is_polite):
        if person != "2" and found:
            raise TreeError(f"{shorten(node.lemma)} addresses nobody", "leave polite out")
        polite = [pronoun for pronoun in pronouns.all if pronoun.is_polite]
        wanted = Concord(gender, feats.get("Number", "Sing") if polite else "Plur", "2")
        is_only = not speaker.grammar.genders
        return found if is_only else pronouns.nearest(wanted, bool(polite))
    wanted = Concord(feats.get("Gender", gender), feats.get("Number", number), person)
    wanted = wanted._replace(person=feats.get("Person", person))
    if found and (wanted[1:3] == found.concord[1:3] and gender in ("", wanted.gender)):
        return found
    return pronouns.nearest(wanted, is_polite)


def pronoun_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    name = asked_by(speaker, node)
    if is_relative(node) or (use.antecedent and name in ("who", "where", "when", "why")):
        return _relative(speaker, node, use, name)
    if name:
        return _question_word(speaker, node, use, name)
    if pronoun := personal(speaker, node):
        return _personal(speaker, node, pronoun, use)
    if "Reflex" in node.feats or "Silent" in node.feats or "Polite" in node.feats:
        cause = f"{shorten(node.lemma)} is no personal pronoun"
        raise TreeError(cause, "leave reflexive, polite and silent out")
    return _other(speaker, node, use)


def _personal(speaker: Speaker, node: Stated, pronoun: Pronoun, use: Use) -> Phrase:
    grammar, concord = speaker.grammar, pronoun.concord
    concord = concord._replace(gender=concord.gender or node.feats.get("Gender", ""))
    if speaker.phrasing.head_first or speaker.phrasing.declines_names:
        concord = concord._replace(gender=concord.gender or "Masc")
    is_person = node.feats.get("Animacy", "Nhum" if concord.gender == "Neut" else "Hum") == "Hum"
    if not is_person and (word := speaker.phrasing.pronominal(use.link, "personal")):
        return _absorbing(speaker, word, node, "Dem")
    feats = concord.features("Gender", "Number", "Person") | {"PronType": "Prs"}
    if "Polite" in node.feats or pronoun.is_polite:
        one = "Sing" if "Polite" in node.feats else concord.number
        feats |= {"Polite": "Form", "Number": node.feats.get("Number", one)}
    is_reflexive = "Reflex" in node.feats or (
        node.lemma in pronoun.spellings["reflexive"]
        and (grammar.pronouns.is_reflexive(Word(lemma=node.lemma, upos="PRON")))
    )
    if is_reflexive and use.role == "subject":
        raise TreeError("a subject cannot be reflexive", "leave reflexive out")
    top = speaker.word(node, pronoun.form("Nom"), "PRON", **feats, Reflex="Yes" * is_reflexive)
    case = use.case or {"subject": "Nom", "standard": "Nom", "dative": "Dat"}.get(use.role, "Acc")
    top.feats |= grammar.pronoun_features(case)
    # Alone, or as a predicate, it cannot lean on a verb.
    if use.role in ("predicate", "standard", "main", "modifier") and not use.link:
        is_stressed = "stressed" in pronoun.spellings and not grammar.drops_subjects
        top.form = pronoun.form("stressed" if is_stressed else "Nom" if grammar.genders else case)
    elif not is_person and concord[1:3] == ("Plur", "3"):
        top.form = speaker.words.said("things")
    return Phrase(top, [top], concord, is_person=is_person)


def _absorbing(speaker: Speaker, word: str, node: Stated, kind: str) -> Phrase:
    """One word for a preposition and its pronoun: *darauf*, *dont*."""
    phrase = speaker.fixed(word, "ADV", node)
    phrase.top.feats["PronType"] = kind
    phrase.asks, phrase.has_link = kind != "Dem", True
    return phrase


def _said(speaker: Speaker, node: Stated, text: str, feats: dict[str, str]) -> Phrase:
    """A word of the tables, which the wording declines if the tables cannot."""
    if speaker.phrasing.declines_names and node.upos == "PRON":
        word = speaker.word(node, text, "PRON", **feats)
        return Phrase(word, [word], asks=True)
    phrase = speaker.fixed(form_of(text.split("|"), feats), node.upos, node)
    phrase.top.feats, phrase.asks = {name: value for name, value in feats.items() if value}, True
    return phrase


def _question_word(speaker: Speaker, node: Stated, use: Use, name: str) -> Phrase:
    if name == "what" and (word := speaker.phrasing.pronominal(use.link, "asked")):
        return _absorbing(speaker, word, node, "Int")
    roles = [f"embedded {use.role}", "embedded"] * (use.is_embedded and not use.link) + [use.role]
    text = speaker.words.said(*(f"{name} {role}" for role in roles), name) or name
    number = use.concord.number if use.role == "predicate" else "Sing"
    gender = ("Masc" if name == "who" else "Neut") * speaker.grammar.cases
    feats = {"Case": use.case, "Gender": gender, "Number": number} if node.upos == "PRON" else {}
    if speaker.phrasing.declines_names and feats:
        feats["Animacy"] = "Anim" if name == "who" else "Inan"
    phrase = _said(speaker, node, text, feats | {"PronType": "Int"})
    phrase.is_person, phrase.concord = name == "who", Concord(gender, number)
    return phrase


def _relative(speaker: Speaker, node: Stated, use: Use, name: str) -> Phrase:
    said, noun = speaker.words.said, use.antecedent
    if noun is None:
        fix = "give prep a phrase; None stands for the noun of a relative clause"
        raise TreeError("a preposition has nothing after it", fix)
    if name not in ("", "who"):
        return _said(speaker, node, said(f"relative {name}", name) or name, {"PronType": "Rel"})
    word = said(f"relative {use.link}") if use.link else ""
    if word or (not noun.is_person and (word := speaker.phrasing.pronominal(use.link, "relative"))):
        return _absorbing(speaker, word, node, "Rel")
    role, kinds = use.role, ["person "] * noun.is_person + [""]
    names = [f"{kind}aside {role}" for kind in kinds] * use.is_aside
    names += [f"{kind}{role}" for kind in kinds] * (role == "oblique")
    names += [f"{kind}aside" for kind in kinds] * use.is_aside
    names += [own for kind in kinds for own in (f"{kind}{role}", kind)]
    text = said(*(f"relative {own}".strip() for own in names))
    feats = noun.concord.features("Gender", "Number", "Animacy") | {"Case": use.case}
    phrase = _said(speaker, node, text, feats | {"PronType": "Rel"})
    phrase.concord, phrase.is_person = noun.concord, noun.is_person
    return phrase


def _other(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """*Nobody*, *this*, *several*."""
    words, paradigm = speaker.words, speaker.phrasing.paradigm(node.lemma)
    is_determiner = words.is_function_word("determiner", node.lemma) or bool(paradigm)
    is_known = speaker.check_function_word("pronoun", node, is_determiner)
    is_plural = determiners.is_plural(speaker, node.lemma) or speaker.is_plural(node.lemma)
    number = node.feats.get("Number", "Plur" if is_plural else "Sing")
    is_person = words.has("persons", node.lemma)
    impersonal = speaker.grammar.impersonal.gender
    gender = node.feats.get("Gender", "Masc" if is_person else impersonal) * speaker.grammar.genders
    top = speaker.word(node, Gender=gender, Number=number, Case=use.case * speaker.grammar.cases)
    if paradigm and len(paradigm) < 16 and node.feats.keys() & {"Number", "Gender"}:
        speaker.spell(top, paradigm, top)
    elif not is_known:
        speaker.keep(top)
    elif not speaker.phrasing.declines_names or use.case in ("", "Nom"):
        speaker.spell(
            top,
            words.get("declensions", node.lemma, "").split("|")
            if words.get("declensions", node.lemma)
            else [node.lemma],
            top,
        )
    phrase = Phrase(top, [top], Concord(gender, number), is_person=is_person)
    phrase.asks = words.has("asking", node.lemma)
    return phrase
