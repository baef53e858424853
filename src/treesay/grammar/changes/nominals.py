"""Changing a noun or a pronoun: its number, person, gender or lemma."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import NOUNS, Arcs, Concord, Word, has_role, lemma_of, spelling_of, update
from treesay.grammar.changes.determiners import requantify
from treesay.grammar.changes.revision import Revision
from treesay.grammar.clause import NoEffectError
from treesay.grammar.pronouns import Pronoun
from treesay.grammar.subjects import own_concord, subject_of
from treesay.grammar.syntax import Syntax

NOMINAL = (*NOUNS, "PRON", "NUM", "DET", "X", "SYM")
_OTHER = "choose another word, or edit the tree by hand"


def inflect(revision: Revision, word: Word, features: dict[str, str]) -> None:
    """Give a word another `Number`, `Person` or `Gender`."""
    grammar = revision.grammar
    if not isinstance(grammar, Syntax):
        if word.upos != "PRON" and features.get("Person", "3") != "3":
            raise _idle(word, "is no personal pronoun, and so has no other person")
        update(word, {n: v for n, v in features.items() if n != "Person" or word.upos == "PRON"})
    elif pronoun := grammar.pronouns.of(word):
        _become(revision, word, pronoun, features)
    elif pronoun := grammar.pronouns.owner(word):
        _own(revision, word, pronoun, features)
    elif features.get("Person", "3") != "3":
        raise _idle(word, "is no personal pronoun, and so has no other person")
    else:
        if "Gender" in features:
            _swap_gender(revision, word, features["Gender"])
        if "Number" in features:
            _renumber(revision, word, features["Number"])


def _idle(word: Word, reason: str) -> NoEffectError:
    return NoEffectError(f"{shorten(word.lemma or word.form)} {reason}", _OTHER)


def _refusal(word: Word, reason: str) -> TreeError:
    return TreeError(f"{shorten(word.lemma or word.form)} {reason}", _OTHER)


def _wanted(revision: Revision, word: Word, pronoun: Pronoun, features: dict[str, str]) -> Pronoun:
    old = pronoun.concord._replace(gender=pronoun.concord.gender or word.feats.get("Gender", ""))
    new = Concord(*map(features.get, ("Gender", "Number", "Person"), old))
    is_polite = pronoun.is_polite and "Person" not in features
    return revision.grammar.pronouns.nearest(new, is_polite)


def _become(revision: Revision, word: Word, pronoun: Pronoun, features: dict[str, str]) -> None:
    """Make a personal pronoun that of another person, number or gender, in the same case."""
    syntax, arcs = revision.syntax, revision.arcs
    if (has_role(word, "expl") and word.relation != "expl:pv") or _is_dummy(revision, word):
        raise _refusal(word, "stands for nothing, and has no other form")
    is_reflexive = syntax.pronouns.is_reflexive(word)
    if is_reflexive and features.keys() != {"Gender"}:
        raise _refusal(word, "follows its subject")
    if arcs.below(word, "appos", "nummod", "flat") and features.keys() != {"Gender"}:
        raise _refusal(word, "has a name or a number beside it")
    new = _wanted(revision, word, pronoun, features)
    is_named = word.feats.get("Number", new.concord.number) == new.concord.number
    if new is pronoun and is_named and not (syntax.genders and "Gender" in features):
        return
    was = own_concord(arcs, word, syntax)
    # Where predicates agree, "I" and "they" have a gender that their form does not show.
    hidden = (features.get("Gender") or was.gender) * syntax.late_modifiers_agree
    gender = new.concord.gender or hidden
    word.lemma, word.form = new.form("reflexive" if is_reflexive else "Nom"), ""
    update(word, new.concord.features("Number", "Person") | {"Gender": gender})
    if not new.is_polite:
        word.feats.pop("Polite", None)
    if new.concord.number != was.number:
        follow_with_predicate(revision, word, was.number, new.concord.number)


def _is_dummy(revision: Revision, word: Word) -> bool:
    """Whether a subject is the *it* of *it is good to go*, or of *es gibt*."""
    arcs, head = revision.arcs, word.head
    if (
        head is None
        or not has_role(word, "nsubj")
        or lemma_of(word) not in ("it", "es", "il", "det", "het", "lui")
    ):
        return False
    is_extraposed = arcs.below(head, "csubj") or (head.upos == "ADJ" and arcs.below(head, "ccomp"))
    return bool(is_extraposed) or lemma_of(head) in revision.grammar.tables.impersonal_verbs


def _own(revision: Revision, word: Word, pronoun: Pronoun, features: dict[str, str]) -> None:
    """A possessive gets another owner. Its own gender and number are its noun's, if it has any."""
    syntax = revision.syntax
    new = _wanted(revision, word, pronoun, features)
    if new.form("owner") == pronoun.form("owner"):
        raise _idle(word, "is the same for that owner")
    word.lemma, word.form = new.form("owner"), ""
    concord = new.concord.features("Gender", "Number", "Person")
    if syntax.genders:
        owner = {f"{name}[psor]": value for name, value in concord.items()}
        stale = {name: "" for name in word.feats if "[psor]" in name}
        person = {"Person": new.concord.person} if "Person" in word.feats else {}
        update(word, stale | {n: v for n, v in owner.items() if n in stale} | person)
    else:
        update(word, {"Gender": ""} | concord)


def _swap_gender(revision: Revision, word: Word, gender: str) -> None:
    """A noun for a person gives way to its counterpart. Any other noun's gender is its own."""
    syntax = revision.syntax
    if word.upos not in NOUNS and syntax.genders and "Gender" in word.feats:
        word.feats["Gender"] = gender
        return
    if syntax.sex_of(word) == gender:
        return
    other = syntax.counterpart(word, gender) if word.upos == "NOUN" else ""
    if not other:
        if word.feats.get("Gender") == gender:
            return
        if syntax.genders:
            raise _refusal(word, "has no counterpart of that gender")
        raise _idle(word, "has no gender")
    if revision.arcs.below(word, "flat", "appos"):
        raise _refusal(word, "has a name beside it")
    word.lemma, word.form = other, ""
    if syntax.genders:
        # A Mädchen is neuter, and a Swedish queen of the common gender.
        own = syntax.morphology.gender(other)
        word.feats["Gender"] = gender if own in ("Masc", "Fem") else own
    follow_with_predicate(revision, word, "", "", gender)


def _renumber(revision: Revision, word: Word, number: str) -> None:
    syntax, arcs, lemma = revision.syntax, revision.arcs, lemma_of(word)
    tables, was = syntax.tables, own_concord(arcs, word, syntax)
    is_counted = bool(arcs.below(word, "nummod:gov", "det:numgov"))
    if number == ("Plur" if is_counted else was.number):
        return
    if word.feats.get("Number") == "Ptan" or lemma in tables.plural_nouns - {"people"}:
        raise _idle(word, "has only a plural")
    is_variable = word.upos in NOUNS or ("Number" in word.feats and syntax.declines(word))
    if not is_variable or not tables.one_number.isdisjoint((lemma, spelling_of(word))):
        raise _idle(word, "has only one number")
    if number == "Plur" and lemma in tables.no_plural:
        raise _idle(word, "has no plural")
    if word.upos == "PROPN" and not arcs.below(word, "det", "nummod", "amod"):
        raise _idle(word, "is a name, and has no other number")
    names = [
        w
        for w in arcs.below(word, "flat", "appos", "fixed")
        if w.upos != "NOUN" or has_role(w, "appos")
    ]
    # Some treebanks call the name of "his uncle Jang" a modifier.
    names += [w for w in arcs.below(word, "nmod") if _follows_bare(arcs, w, word)]
    if names:
        raise _refusal(word, "has a name beside it")
    if is_counted and any(numeral.upos == "NOUN" for numeral in arcs.below(word, "nummod:gov")):
        raise _refusal(word, "is counted by a noun")
    set_number(revision, word, number)
    follow_with_predicate(revision, word, was.number, number)


def _follows_bare(arcs: Arcs, name: Word, noun: Word) -> bool:
    is_bare = not arcs.below(name, "case") and name.feats.get("Case") != "Gen"
    return name.upos == "PROPN" and is_bare and arcs.places[name] == arcs.places[noun] + 1


def set_number(revision: Revision, word: Word, number: str, may_be_bare: bool = False) -> None:
    syntax = revision.syntax
    _complete(revision, word)
    if number == "Sing" or word.upos != "NOUN":
        word.lemma = syntax.tables.singular_for.get(lemma_of(word), word.lemma)
    if word.feats.get("Number") != "Ptan":
        word.feats["Number"] = number
    requantify(revision, word, may_be_bare)


def _complete(revision: Revision, noun: Word) -> None:
    """State the gender and animacy that a noun's modifiers will need."""
    syntax = revision.syntax
    if noun.upos in NOUNS and syntax.genders and "Gender" not in noun.feats:
        gender = own_concord(revision.arcs, noun, syntax).gender
        noun.feats["Gender"] = (
            gender
            if gender and "," not in gender
            else syntax.morphology.gender(noun.lemma, noun.upos)
        )


def follow_with_predicate(
    revision: Revision, subject: Word, was: str, number: str, gender: str = ""
) -> None:
    """*He is a doctor*, and *they are doctors*. A noun that names one thing stays."""
    syntax, arcs = revision.syntax, revision.arcs
    if not subject.head or not has_role(subject, "nsubj") or arcs.below(subject, "conj"):
        return
    tops = [subject.head, *arcs.below(subject.head, "xcomp")]
    for noun in tops + [other for top in tops for other in arcs.below(top, "conj")]:
        is_predicate = noun.upos == "NOUN" and subject_of(arcs, noun, syntax) is subject
        if not is_predicate or arcs.below(noun, "case"):
            continue
        is_person = lemma_of(noun) in syntax.gender_pairs or noun.feats.get("Animacy") == "Anim"
        if gender and syntax.counterpart(noun, gender):
            _swap_gender(revision, noun, gender)
        lemmas = {lemma_of(word) for word in arcs.below(noun, "det", "nummod", "nmod:poss")}
        is_indefinite = bool(lemmas) and lemmas <= {*syntax.tables.indefinite}
        follows = number == "Sing" or is_person or is_indefinite or noun.lemma == subject.lemma
        is_free = (
            not arcs.below(noun, "nummod", "flat", "appos")
            and lemma_of(noun) not in syntax.tables.no_plural
        )
        if number and noun.feats.get("Number") == was and follows and is_free:
            set_number(revision, noun, number)


def replace_lemma(revision: Revision, word: Word, lemma: str) -> None:
    """A new noun brings its own gender."""
    grammar = revision.grammar
    if grammar.pronouns.of(word) and (pronoun := grammar.pronouns.named(lemma)):
        inflect(revision, word, pronoun.concord.features("Gender", "Number", "Person"))
        return
    word.lemma = lemma
    if word.feats.get("Number") == "Ptan" or lemma.lower() in grammar.tables.plural_nouns:
        word.feats["Number"] = "Plur"
    if word.upos in NOUNS and isinstance(grammar, Syntax) and grammar.genders:
        known = grammar.morphology
        update(word, {"Gender": known.gender(lemma, word.upos), "Animacy": known.animacy(lemma)})
    elif word.upos in NOUNS:
        update(word, {"Gender": "", "Animacy": ""})
    elif word.upos == "VERB" and "Aspect" in word.feats and isinstance(grammar, Syntax):
        update(word, {"Aspect": grammar.morphology.aspect(lemma)})
