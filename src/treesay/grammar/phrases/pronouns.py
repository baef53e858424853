"""Personal pronouns, question words and relative pronouns."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.phrases import determiners
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use, form_of
from treesay.grammar.phrases.stated import Stated
from treesay.grammar.pronouns import Pronoun

_ASKED = ("who", "what", "where", "when", "why", "how")
_CASES = {"subject": "Nom", "standard": "Nom", "dative": "Dat"}


def asked_by(speaker: Speaker, node: Stated) -> str:
    """The English name of a question word, which may be given by that or by its own."""
    lemma, said = node.lemma.lower(), speaker.words.said
    if node.upos not in ("PRON", "ADV") or node.is_verbatim:
        return ""
    names = _ASKED if node.upos == "PRON" else _ASKED[2:]
    own = (name for name in names if lemma in (name, *said(name).split("|")))
    return next(own, "where" * (lemma == said("relative where")))


def is_relative(node: Stated) -> bool:
    return node.feats.get("PronType") == "Rel"


def personal(speaker: Speaker, node: Stated) -> Pronoun | None:
    """The personal pronoun that a node names, with any person, number and gender that it states."""
    pronouns, feats = speaker.grammar.pronouns, node.feats
    if node.upos != "PRON" or is_relative(node):
        return None
    found = pronouns.nearest(Concord("Masc")) if node.lemma == "_" else pronouns.named(node.lemma)
    if found and "Polite" in feats and not found.is_polite:
        return _polite(speaker, node, found)
    if not found:
        return None
    own = found.concord
    wanted = Concord(*map(feats.get, ("Gender", "Number", "Person"), own))
    is_same = wanted[1:3] == own[1:3] and own.gender in ("", wanted.gender)
    return found if is_same else pronouns.nearest(wanted, found.is_polite)


def _polite(speaker: Speaker, node: Stated, plain: Pronoun) -> Pronoun:
    """Where a language has no pronoun of its own for it, the plural is polite."""
    pronouns = speaker.grammar.pronouns
    if plain.concord.person != "2":
        raise TreeError(f"{shorten(node.lemma)} addresses nobody", "leave polite out")
    if any(pronoun.is_polite for pronoun in pronouns.all):
        return pronouns.nearest(Concord("", node.feats.get("Number", "Sing"), "2"), polite=True)
    return pronouns.nearest(Concord("", "Plur", "2")) if speaker.grammar.genders else plain


def pronoun_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    name = asked_by(speaker, node)
    if is_relative(node) or (use.antecedent and name in ("who", "where", "when", "why")):
        return _relative(speaker, node, use, name)
    if name:
        return _question_word(speaker, node, use, name)
    if "Silent" in node.feats:
        raise TreeError("only a subject can be silent", "leave silent out")
    if pronoun := personal(speaker, node):
        return _personal(speaker, node, pronoun, use)
    if "Reflex" in node.feats or "Polite" in node.feats:
        cause = f"{shorten(node.lemma)} is no personal pronoun"
        raise TreeError(cause, "leave reflexive and polite out")
    return _other(speaker, node, use)


def _personal(speaker: Speaker, node: Stated, pronoun: Pronoun, use: Use) -> Phrase:
    grammar, feats = speaker.grammar, node.feats
    # Where a predicate shows the speaker's gender, it is the masculine unless stated.
    usual = "Masc" * (speaker.phrasing.head_first or speaker.phrasing.animacy)
    concord = pronoun.concord._replace(gender=pronoun.concord.gender or feats.get("Gender", usual))
    is_person = feats.get("Animacy", "Nhum" if concord.gender == "Neut" else "Hum") == "Hum"
    if not is_person and (word := speaker.phrasing.pronominal(use.link, "Dem")):
        return _absorbing(speaker, word, node, "Dem")
    top = speaker.word(node, pronoun.form("Nom"), PronType="Prs")
    case = use.case or _CASES.get(use.role, "Acc")
    top.feats |= concord.features("Gender", "Number", "Person") | grammar.pronoun_features(case)
    if "Polite" in feats or pronoun.is_polite:
        number = feats.get("Number", "Sing" if "Polite" in feats else concord.number)
        top.feats |= {"Polite": "Form", "Number": number}
    if "Reflex" in feats or grammar.pronouns.is_reflexive(Word(lemma=node.lemma, upos="PRON")):
        if use.role == "subject":
            raise TreeError(f"the reflexive {shorten(node.lemma)} is no subject", "choose another")
        top.feats["Reflex"] = "Yes"
        if not speaker.phrasing.tabled:
            top.lemma, top.feats = (
                pronoun.form("reflexive"),
                {"Case": case, "PronType": "Prs", "Reflex": "Yes"},
            )
    elif use.role in ("predicate", "standard", "main", "modifier") and not use.link:
        # Alone, or as a predicate, it cannot lean on a verb.
        is_stressed = "stressed" in pronoun.spellings and not grammar.drops_subjects
        top.form = pronoun.form("stressed" if is_stressed else "Nom" if grammar.genders else case)
    elif case == "Nom" and node.lemma in pronoun.spellings["Nom"][1:] and node.lemma.isalpha():
        top.form = node.lemma  # Dutch "we" and "wij" are the user's to choose between.
    elif not is_person and concord[1:3] == ("Plur", "3"):
        top.form = speaker.words.said("things")
    return Phrase(top, [top], concord, is_person=is_person)


def _absorbing(speaker: Speaker, word: str, node: Stated, kind: str) -> Phrase:
    """One word for a preposition and its pronoun: *darauf*, *dont*."""
    phrase = speaker.fixed(word, "ADV", node)
    phrase.top.feats["PronType"] = kind
    phrase.asks, phrase.has_link = kind != "Dem", True
    return phrase


def _opening(speaker: Speaker, node: Stated, text: str, feats: dict[str, str]) -> Phrase:
    """A question word or a relative pronoun, from its paradigm or its lemma."""
    if not speaker.phrasing.tabled and node.upos == "PRON":
        word = speaker.word(node, text, **feats)
        return Phrase(word, [word], asks=True)
    phrase = speaker.fixed(form_of(text.split("|"), feats), node.upos, node)
    phrase.top.feats, phrase.asks = {name: value for name, value in feats.items() if value}, True
    return phrase


def _question_word(speaker: Speaker, node: Stated, use: Use, name: str) -> Phrase:
    if name == "what" and (word := speaker.phrasing.pronominal(use.link, "Int")):
        return _absorbing(speaker, word, node, "Int")
    roles = [f"embedded {use.role}", "embedded"] * (use.is_embedded and not use.link) + [use.role]
    text = speaker.words.said(*(f"{name} {role}" for role in roles), name) or name
    gender = ("Masc" if name == "who" else "Neut") * speaker.grammar.cases
    number = use.concord.number if use.role == "predicate" and "|" in text else ""
    animacy = ("Anim" if name == "who" else "Inan") * speaker.phrasing.animacy
    concord = Concord(gender, number or "Sing", "3", animacy)
    feats = concord.features("Gender", "Number", "Animacy") | {"Case": use.case}
    phrase = _opening(
        speaker, node, text, (feats if node.upos == "PRON" else {}) | {"PronType": "Int"}
    )
    phrase.is_person, phrase.concord = name == "who", concord
    return phrase


def _relative(speaker: Speaker, node: Stated, use: Use, name: str) -> Phrase:
    said, noun = speaker.words.said, use.antecedent
    if noun is None:
        fix = "give prep a phrase; None stands for the noun of a relative clause"
        raise TreeError("a preposition has nothing after it", fix)
    if name not in ("", "who"):
        return _opening(speaker, node, said(f"relative {name}", name) or name, {"PronType": "Rel"})
    fused = "" if noun.is_person else speaker.phrasing.pronominal(use.link, "Rel")
    if use.link and (word := said(f"relative {use.link}") or fused):
        return _absorbing(speaker, word, node, "Rel")
    feats = noun.concord.features("Gender", "Number", "Animacy") | {"Case": use.case}
    phrase = _opening(
        speaker, node, _relative_word(speaker, noun, use), feats | {"PronType": "Rel"}
    )
    phrase.concord, phrase.is_person = noun.concord, noun.is_person
    return phrase


def _relative_word(speaker: Speaker, noun: Phrase, use: Use) -> str:
    """The tables name it by what it follows, its role, and whether its clause is an aside."""
    role, kinds = use.role, [*["person"] * noun.is_person, ""]
    uses = [f"aside {role}", *[role] * (role == "oblique"), "aside"] if use.is_aside else []
    names = [f"{kind} {own}" for own in uses for kind in kinds]
    names += [f"{kind} {own}" for own in [role] * (role == "oblique") for kind in kinds]
    names += [f"{kind} {own}" for kind in kinds for own in (role, "")]
    if noun.top.upos == "PRON" and role != "oblique":
        names[:0] = [f"after {noun.top.lemma} {role}", f"after {noun.top.lemma}"]
    return speaker.words.said(*(" ".join(["relative", *name.split()]) for name in names))


def _other(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    """*Nobody*, *this*, *several*."""
    words, grammar, lemma = speaker.words, speaker.grammar, node.lemma
    paradigm = speaker.phrasing.paradigm(lemma)
    name = words.get("other_names", lemma)
    is_determiner = paradigm or name or words.is_function_word("determiner", lemma)
    is_known = speaker.check_function_word("pronoun", node, bool(is_determiner))
    number = node.feats.get("Number", "Plur" if determiners.is_plural(speaker, lemma) else "Sing")
    is_person, shown = words.has("persons", lemma), speaker.genders_shown(lemma)
    usual = "Masc" if is_person else shown[0] if len(shown) == 1 else grammar.impersonal.gender
    gender = node.feats.get("Gender", usual) * grammar.genders
    top = speaker.word(
        node, name * (not speaker.phrasing.tabled), Gender=gender, Number=number, Case=use.case
    )
    if not is_known:
        speaker.keep(top)
    elif declension := words.get("declensions", lemma):
        speaker.spell(top, declension.split("|"), top)
    elif paradigm and (node.feats.keys() & {"Number", "Gender"} or use.case in ("Dat", "Gen")):
        speaker.spell(top, paradigm, top)
    elif speaker.phrasing.tabled or use.case == "Nom":
        speaker.spell(top, [lemma], top)
    asks = words.has("asking", lemma)
    return Phrase(top, [top], Concord(gender, number), asks=asks, is_person=is_person)
