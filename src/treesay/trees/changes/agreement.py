"""What agrees with a noun or a pronoun: its modifiers, its verbs, its predicate, its reflexive."""

from collections.abc import Iterator

from treesay.syntax import Concord, has
from treesay.trees.changes.group import split_helpers
from treesay.trees.changes.rows import Rows, has_role, is_finite
from treesay.trees.word import Word

_MODIFIERS = ("det", "amod", "nummod", "nmod:poss", "acl")
_VERBS = ("aux", "cop")


def concord_of(rows: Rows, word: Word) -> Concord:
    """What a subject asks of its verb, with its conjuncts and through a relative pronoun."""
    if "Rel" in word.feats.get("PronType", "") and (noun := antecedent_of(word)):
        word = noun
    conjuncts = rows.below(word, "conj")
    words = [c.lemma.lower() for own in conjuncts for c in rows.below(own, "cc")]
    if conjuncts and rows.language.singular_conjunctions.isdisjoint(words):
        genders = {own.feats.get("Gender", "") for own in (word, *conjuncts)}
        return Concord(genders.pop() if len(genders) == 1 else "Masc", "Plur")
    feats = (conjuncts or [word])[-1].feats
    number = feats.get("Number", "").replace("Ptan", "Plur")
    return Concord(feats.get("Gender", ""), number, feats.get("Person", "3"))


def antecedent_of(pronoun: Word) -> Word | None:
    clause = pronoun.head
    while clause and has_role(clause, "conj", "xcomp", "ccomp"):
        clause = clause.head
    return clause.head if clause and has_role(clause, "acl") else None


def follow(rows: Rows, noun: Word) -> None:
    """Bring all into agreement with a noun. An unknown gender is left open."""
    feats = noun.feats
    new = Concord(feats.get("Gender", ""), feats.get("Number", ""), feats.get("Person", "3"))
    for modifier in rows.below(noun, *_MODIFIERS):
        _modifier(rows, modifier, noun, new)
    subject = noun.head if has_role(noun, "conj") and noun.head else noun
    if has_role(subject, "nsubj") and subject.head:
        _clause(rows, subject.head, subject)


def _modifier(rows: Rows, word: Word, noun: Word, new: Concord) -> None:
    pronouns = [w for w in rows.phrase(word) if _is_relative(w) and antecedent_of(w) is noun]
    for pronoun in pronouns:
        _set(rows, pronoun, new)
        verb, agrees = pronoun.head, rows.syntax.verbs.object_agreement
        if verb and has_role(pronoun, "nsubj"):
            _clause(rows, verb, pronoun)
        elif verb and agrees and has_role(pronoun, "obj") and not is_finite(verb):
            _set(rows, verb, new)
    # In a language without genders, the number of "my" is its owner's.
    is_owner = "Poss" in word.feats and (word.upos == "PRON" or not rows.syntax.nouns.genders)
    is_clause = is_finite(word) or rows.below(word, "nsubj", *_VERBS)
    if word.upos in ("DET", "ADJ", "NUM", "VERB") and not (is_owner or is_clause):
        _set(rows, word, new, noun.feats.get("Animacy"))
        for conjunct in rows.below(word, "conj"):
            _modifier(rows, conjunct, noun, new)


def _is_relative(word: Word) -> bool:
    return "Rel" in word.feats.get("PronType", "")


def _clause(rows: Rows, head: Word, subject: Word) -> None:
    new = concord_of(rows, subject)
    verbs = list(_verbs_of(rows, head, subject))
    for verb in verbs:
        if is_finite(verb):
            _set_finite(rows, verb, new)
    if subject.relation == "nsubj:outer":
        return
    if _agrees(rows, head):
        _set(rows, head, new)
    for other in rows.below(head):
        is_free = not rows.below(other, "nsubj", "csubj", "expl")
        if other.feats.get("Reflex") == "Yes" and other.upos == "PRON":
            become(rows, other, new)
        elif is_free and has_role(other, "conj", *["xcomp"] * (not rows.below(head, "obj"))):
            _clause(rows, other, subject)


def _verbs_of(rows: Rows, head: Word, subject: Word) -> Iterator[Word]:
    outer, inner = split_helpers(rows, head)
    own = outer if subject.relation == "nsubj:outer" else [*inner, head]
    for verb in own:
        yield verb
        yield from (w for w in rows.below(verb, "conj") if verb is not head and w.upos == "AUX")


def _agrees(rows: Rows, predicate: Word) -> bool:
    """Whether a predicate that is no finite verb follows its subject: not after *avoir*."""
    if predicate.upos not in ("ADJ", "VERB") or is_finite(predicate):
        return False
    verbs, helpers = rows.syntax.verbs, rows.below(predicate, *_VERBS)
    if not helpers and has_role(predicate, "conj") and predicate.head:
        helpers = rows.below(predicate.head, *_VERBS)
    is_perfect = any(word.lemma == verbs.perfect.lemma for word in helpers)
    others = [
        w for w in helpers if w.relation in ("aux:pass", "cop") or has(verbs.copulas, w.lemma)
    ]
    return bool(others) or not is_perfect


def _set_finite(rows: Rows, verb: Word, new: Concord) -> None:
    feats = verb.feats
    if feats.keys().isdisjoint(("Tense", "Mood")) or not new.number or feats.get("Mood") == "Imp":
        return
    if "Person" in feats or "Number" not in feats:
        feats["Person"] = new.person
    feats.setdefault("Number", new.number)
    _set(rows, verb, new)


def _set(rows: Rows, word: Word, new: Concord, animacy: str | None = None) -> None:
    """Change the features of agreement that a word shows."""
    feats = word.feats
    was_plural = feats.get("Number") == "Plur"
    if "Number" in feats and new.number:
        feats["Number"] = new.number
    is_genderless = rows.syntax.nouns.genderless_plural and "Person" not in feats
    if "Gender" in feats or (is_genderless and was_plural):
        feats["Gender"] = new.gender
        if not new.gender or (is_genderless and new.number == "Plur"):
            del feats["Gender"]
    if is_genderless and animacy and feats.get("Case") == "Acc":
        feats["Animacy"] = animacy
        if new.number != "Plur" and new.gender != "Masc":
            del feats["Animacy"]


def become(rows: Rows, word: Word, new: Concord) -> bool:
    """Make a personal pronoun that of another person, number or gender, in the same case."""
    syntax, said = rows.syntax, (word.form or word.lemma).lower()
    if not (old := syntax.pronoun(said) or syntax.pronoun(word.lemma)):
        return False
    is_reflexive = word.feats.get("Reflex") == "Yes"
    uses = [use for use, forms in old.forms.items() if said in forms.lower().split("|")]
    use = "reflexive" if is_reflexive else _likeliest_use(word, uses)
    pronoun = syntax.pronoun_for(new._replace(gender=new.gender or "Neut"))
    if use != "owner" and pronoun.forms[use].lower() == said and "Number" not in word.feats:
        return True
    # A treebank's lemma is the subject's form, or else one that no table can foresee.
    is_cited = word.lemma.lower() == old.forms["subject"].lower() and not syntax.clauses.clitics
    word.lemma = pronoun.forms["subject" if is_cited else use].split("|")[0]
    if use == "owner" and syntax.nouns.genders:
        return True
    word.feats |= {"Number": new.number, "Person": new.person}
    word.feats.pop("Gender", None)
    if sum(other.concord[1:] == new[1:] for other in syntax.pronouns) > 1:
        word.feats["Gender"] = pronoun.concord.gender
    return True


def _likeliest_use(word: Word, uses: list[str]) -> str:
    roles = {"nsubj": "subject", "obj": "object", "iobj": "dative", "nmod:poss": "owner"}
    wanted = next((use for role, use in roles.items() if has_role(word, role)), "oblique")
    return wanted if wanted in uses or not uses else uses[0]
