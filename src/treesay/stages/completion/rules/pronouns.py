"""Personal pronouns in each case, question words and relative pronouns."""

from treesay.stages.completion.rules.pieces import Phrase, Piece, Rulebook, Stated, Use, fixed
from treesay.syntax import Concord, Pronoun

ASKED = ("who", "what", "where", "when", "why", "how")
_OF_THE_VERB = ("object", "dative")


def pronoun_phrase(rules: Rulebook, node: Stated, use: Use) -> Phrase:
    syntax = rules.syntax
    if node.feats.get("PronType") == "Rel":
        return _relative(rules, node, use)
    if name := asked_by(rules, node):
        phrase = fixed(syntax.word(name, use.role), node.upos, node.row)
        phrase.asks, phrase.is_person = True, name == "who"
        return phrase
    if pronoun := personal(rules, node):
        return _personal(rules, node, pronoun, use)
    concord = Concord(
        number=node.feats.get("Number", "Plur" if syntax.is_plural(node.lemma) else "Sing")
    )
    form = concord.form_of(syntax.determiner(node.lemma)) if "Number" in node.feats else ""
    piece = node.piece({}, form=form or node.lemma)
    return Phrase(piece, [piece], concord)


def asked_by(rules: Rulebook, node: Stated) -> str | None:
    """The English name of a question word, which may be given by that or by its own."""
    lemma = node.lemma.lower()
    return next((name for name in ASKED if lemma in (name, rules.syntax.word(name))), None)


def personal(rules: Rulebook, node: Stated) -> Pronoun | None:
    """The personal pronoun that a node names, with any number and gender that it states."""
    syntax = rules.syntax
    named = Concord(person=node.feats.get("Person", "3")) if node.lemma == "_" else None
    if not (found := syntax.pronoun(node.lemma)) and not named:
        return None
    gender, number, person = found.concord if found else named or Concord()
    concord = Concord(node.feats.get("Gender", gender), node.feats.get("Number", number), person)
    is_same = found and concord[1:] == found.concord[1:] and (person != "3" or concord[0] == gender)
    return Pronoun(concord, (found if found and is_same else syntax.pronoun_for(concord)).forms)


def _personal(rules: Rulebook, node: Stated, pronoun: Pronoun, use: Use) -> Phrase:
    syntax, role = rules.syntax, use.role
    has_clitics = bool(syntax.clauses.clitics)
    is_clitic = has_clitics and role in _OF_THE_VERB and not use.in_list
    is_stressed = role in _OF_THE_VERB or syntax.nouns.stressed_in_lists
    if "Reflex" in node.feats and (is_clitic or not has_clitics):
        role = "reflexive"
    elif role not in pronoun.forms or (use.in_list and is_stressed):
        role = "oblique"
    owned = use.concord if role in ("owner", "owned") else pronoun.concord
    form = owned.form_of(pronoun.forms[role])
    upos = "DET" if role == "owner" and has_clitics else "PRON"
    feats = {"Number": owned.number, "Person": pronoun.concord.person, "PronType": "Prs"}
    feats |= {"Poss": "Yes"} if role in ("owner", "owned") else {}
    piece = Piece(pronoun.forms["subject"], upos, feats, form, node.row)
    is_person = pronoun.concord.gender != "Neut"
    return Phrase(piece, [piece], pronoun.concord, False, True, is_clitic, is_person)


def _relative(rules: Rulebook, node: Stated, use: Use) -> Phrase:
    noun = use.antecedent
    concord, is_person = (noun.concord, noun.is_person) if noun else (Concord(), False)
    role = use.role if use.role in ("subject", "object") else "oblique"
    paradigm = rules.syntax.word("relative person" if is_person else "relative", role)
    phrase = fixed(concord.form_of(paradigm), "PRON", node.row)
    phrase.top.feats, phrase.concord, phrase.asks = {"PronType": "Rel"}, concord, True
    return phrase
