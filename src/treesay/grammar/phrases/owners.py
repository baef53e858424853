"""Who owns a noun: *her box*, *the sailors' box*, *la boîte de Marie*, *whose box*."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word
from treesay.grammar.phrases.determiners import DEFINITE, article, determiner, is_article, the
from treesay.grammar.phrases.links import behind
from treesay.grammar.phrases.pronouns import asked_by, personal
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use, form_of
from treesay.grammar.phrases.stated import Stated, is_count
from treesay.grammar.pronouns import Pronoun

# What opens the noun's phrase, and what follows the noun.
Owned = tuple[list[Word], list[Word]]


def determined(
    speaker: Speaker, noun: Phrase, determiners: list[Stated], owner: Stated | None, use: Use
) -> Owned:
    """A noun's determiners and its owner, which may take the place of the definite article."""
    if owner is None:
        return _said(speaker, determiners, noun), []
    is_free = all(is_article(speaker, other, DEFINITE) for other in determiners)
    if asked_by(speaker, owner) == "who" and (first := _whose(speaker, owner, noun, use)):
        if not is_free:
            raise TreeError(f"whose {shorten(noun.top.lemma)} has a determiner", "leave det out")
        return first, []
    if not owner.dependents and (pronoun := personal(speaker, owner)):
        if is_free and not speaker.phrasing.possessive_article:
            determiners = []
        return _possessive(speaker, owner, pronoun, noun, determiners, use)
    kind = speaker.phrasing.owner
    if kind == "clitic" and is_free and _ends_in_noun(owner):
        phrase = speaker.say(owner, use.inner("oblique"))
        clitic = Word(lemma="'s", upos="PART", head=phrase.top, relation="case")
        has_own = phrase.words[-1].lemma.endswith(("'s", "’s", "s'", "s’"))
        noun.asks |= phrase.asks
        return phrase.under(noun.top, "nmod:poss") + [clitic] * (not has_own), []
    first = _said(speaker, determiners, noun) or article(speaker, the(speaker), noun.top)
    # A German genitive must show in an article or an adjective.
    is_shown = not the(speaker) or (owner.upos != "PRON" and _shows_case(speaker, owner))
    link = "" if kind == "genitive" and is_shown else speaker.words.said("of")
    phrase = behind(speaker, link, owner, use.inner("oblique", case="Gen" * (not link)))
    noun.asks |= phrase.asks
    return first, phrase.under(noun.top, "nmod")


def _said(speaker: Speaker, determiners: list[Stated], noun: Phrase) -> list[Word]:
    return [word for node in determiners for word in determiner(speaker, node, noun)]


def _ends_in_noun(owner: Stated) -> bool:
    is_late = (o.link or o.upos == "VERB" or "Aside" in o.feats for o in owner.dependents)
    return owner.upos != "NUM" and not any(is_late) and not owner.link


def _shows_case(speaker: Speaker, owner: Stated) -> bool:
    is_plural, is_counted = (
        owner.feats.get("Number") == "Plur",
        any(map(is_count, owner.dependents)),
    )
    paradigms = [speaker.phrasing.paradigm(other.lemma) for other in owner.below("DET")]
    has_determiner = any(p and p[-1 if is_plural else 0] for p in paradigms)
    has_possessive = any(o.upos == "PRON" and "Poss" in o.feats for o in owner.dependents)
    has_adjective = is_plural and not is_counted and owner.below("ADJ")
    return bool(has_determiner or has_possessive or has_adjective)


def _whose(speaker: Speaker, owner: Stated, noun: Phrase, use: Use) -> list[Word]:
    """Nothing, if the language says *of whom*."""
    said, antecedent = speaker.words.said, use.antecedent
    text = said("relative owner" if antecedent else "who owner")
    if not text or (antecedent and speaker.phrasing.detached_owner):
        return []
    noun.asks = True
    if not speaker.phrasing.tabled:
        word = speaker.word(owner, text, "DET")
        return Phrase(word, [word]).under(noun.top, "det")
    # German *dessen* agrees with the owner, and Spanish *cuyo* with what is owned.
    like = antecedent if antecedent and speaker.grammar.cases else noun
    phrase = speaker.fixed(form_of(text.split("|"), like.top.feats), "PRON", owner)
    return phrase.under(noun.top, "nmod:poss")


def _possessive(
    speaker: Speaker, owner: Stated, pronoun: Pronoun, noun: Phrase, others: list[Stated], use: Use
) -> Owned:
    """*My box*; or beside another determiner, *a friend of mine*, *un mio amico*."""
    words, kind, top = speaker.words, speaker.phrasing.second_possessive, noun.top
    subject = pronoun.form("Nom")
    name = words.said("reflexive owner") * ("Reflex" in owner.feats) or pronoun.form("owner")
    owner.lemma, owner.upos = name, "DET"
    first = _said(speaker, others, noun)
    if not others:
        is_kin = words.has("kin", top.lemma) and noun.concord.number == "Sing"
        is_kin &= pronoun.concord[1:3] != ("Plur", "3")
        own = determiner(speaker, owner, noun)
        own[0].feats |= {"Poss": "Yes"}
        return (_without_article(own) if is_kin else own), []
    if kind == "before" or all(is_article(speaker, other, DEFINITE) for other in others):
        return first + _without_article(determiner(speaker, owner, noun)), []
    if kind == "after" or not speaker.grammar.genders:
        text = form_of(words.get("owned", name, "").split("|"), top.feats)
        phrase = speaker.fixed(
            text or form_of(speaker.phrasing.paradigm(name), top.feats), "PRON", owner
        )
        link = speaker.added(words.said("of") * (kind == "link"), "ADP", phrase.top, "case")
        return first, link + phrase.under(top, "nmod")
    owner.lemma, owner.upos = subject, "PRON"
    owner.feats |= pronoun.concord.features("Number")
    phrase = behind(speaker, words.said("of pronoun"), owner, use.inner("oblique"))
    return first, phrase.under(top, "nmod")


def _without_article(words: list[Word]) -> list[Word]:
    """Italian *il mio* is *mio* before *padre*, and after another determiner."""
    words[-1].head, words[-1].relation = words[0].head, words[0].relation
    return words[-1:]
