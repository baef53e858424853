"""Changing a noun or a pronoun: its number, person, gender, lemma, count or determiner."""

from treesay.syntax import Concord, has
from treesay.trees.changes.agreement import become, follow
from treesay.trees.changes.rows import Rows, has_role
from treesay.trees.word import Word

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "DET", "X", "SYM")


def inflect(rows: Rows, word: Word, features: dict[str, str]) -> None:
    """Give a word another `Number`, `Person` or `Gender`."""
    feats, syntax = word.feats, rows.syntax
    known = syntax.pronoun(word.form or word.lemma) if word.upos == "PRON" else None
    usual = known.concord if known else Concord("", "")
    old = Concord(*map(feats.get, ("Gender", "Number", "Person"), usual))
    new = Concord(*map(features.get, ("Gender", "Number", "Person"), old))
    if old.number == "Ptan" or has(syntax.nouns.plural, word.lemma):
        singular = [one for one, other in syntax.nouns.plural_for.items() if other == word.lemma]
        if new.number == "Sing" and not singular:
            rows.note(word, "has only a plural")
        if new.number != "Sing" or not singular:
            return
        word.lemma = singular[0]
    if word.upos == "PRON" and feats.get("PronType", "Prs") == "Prs" and known:
        is_new_gender = "Gender" not in features and (old.number, old.person) != ("Sing", "3")
        new = new._replace(gender="" if is_new_gender and not syntax.nouns.genders else new.gender)
        become(rows, word, new)
    elif reason := _refusal(rows, word, features):
        rows.note(word, reason)
        return
    else:
        feats |= {name: value for name, value in features.items() if name != "Person"}
        word.lemma = _cited(rows, word)
    if new.number != old.number:
        _requantify(rows, word, new.number == "Plur")
    if "Poss" not in feats or has_role(word, "nsubj"):
        follow(rows, word)


def _refusal(rows: Rows, word: Word, features: dict[str, str]) -> str:
    syntax, has_tables = rows.syntax, rows.language.syntax is not None
    if features.get("Person", "3") != "3" and (has_tables or word.upos != "PRON"):
        return "is no personal pronoun, and so has no other person"
    if word.upos not in ("NOUN", "PROPN", "PRON") and "Number" not in word.feats:
        return "has only one number"
    is_bare_name = word.upos == "PROPN" and not rows.below(word, "det", "nummod")
    if is_bare_name and syntax.nouns.fixed_names and features.get("Number") == "Plur":
        return "" if word.feats.get("Number") == "Plur" else "is a name, and has no plural"
    if word.upos == "PRON" and not has_tables:
        word.feats |= features
    elif "Gender" in features and "Gender" not in word.feats and not syntax.nouns.genders:
        return "has no gender"
    elif word.upos == "PRON" and "|" not in syntax.determiner(word.lemma) and has_tables:
        is_variable = syntax.nouns.genders and not has(syntax.nouns.one_number, word.lemma)
        return "" if is_variable and "Number" in word.feats else "has only one number"
    return ""


def _cited(rows: Rows, word: Word) -> str:
    """Some treebanks make *these* its own lemma."""
    forms = rows.syntax.determiner(word.lemma).split("|")
    is_plural = word.upos in ("DET", "PRON") and len(forms) == 2 and word.lemma == forms[1]
    return forms[0] if is_plural and forms[0] not in rows.syntax.nouns.plural_for else word.lemma


def _requantify(rows: Rows, noun: Word, plural: bool) -> None:
    """Determiners that go with only one number leave, or give way: *a*, *every*, *three*."""
    table = rows.syntax.nouns
    for word in rows.below(noun, "det", "amod", "nummod"):
        lemma, paradigm = word.lemma.lower(), rows.syntax.determiner(word.lemma)
        is_one = lemma in rows.language.singular_numerals
        if word.relation == "nummod" and is_one == plural and _precedes(rows, word, noun):
            rows.note(word, "no longer fits, and was taken out")
            rows.drop_phrase(word)
        elif plural and lemma in table.plural_for:
            word.lemma = table.plural_for[lemma]
        elif (has(table.only_plural, lemma) and not plural) or (plural and paradigm.endswith("|")):
            rows.drop_phrase(word)
        elif has_role(word, "det") and paradigm.count("|") == 1 and all(paradigm.split("|")):
            word.lemma, word.feats["Number"] = _cited(rows, word), noun.feats["Number"]
    is_bare = not rows.below(noun, "det", "nmod:poss", "nummod") and noun.upos == "NOUN"
    if is_bare and not plural and rows.language.syntax and not has_role(noun, "compound", "flat"):
        indefinite = rows.syntax.article("Ind") if table.determiners else ""
        if indefinite.endswith("|") or has_role(noun, "nsubj"):
            set_determiner(rows, noun, indefinite.split("|")[0] or None)


def _precedes(rows: Rows, word: Word, other: Word) -> bool:
    return rows.words.index(word) < rows.words.index(other)


def _start_of(rows: Rows, noun: Word, *relations: str) -> Word:
    """The first word of a noun with these of its modifiers."""
    modifiers = [w for top in rows.below(noun, *relations) for w in rows.phrase(top)]
    return min([noun, *modifiers], key=rows.words.index)


def set_determiner(rows: Rows, noun: Word, lemma: str | None) -> None:
    for old in rows.below(noun, "det"):
        rows.drop_phrase(old)
    if lemma is None:
        return
    start = _start_of(rows, noun, "amod", "compound", "nummod")
    fused = [one for one, other in rows.syntax.nouns.plural_for.items() if other == start.lemma]
    if fused and start.head is noun and rows.syntax.determiner(lemma).endswith("|"):
        start.lemma, start.upos, start.relation, start.feats = fused[0], "DET", "det", {}
        return
    word = rows.put(rows.new(lemma, "DET", noun, "det"), start)
    word.lemma = rows.syntax.determiner(lemma).split("|")[0]
    if rows.syntax.nouns.genders or "|" in rows.syntax.determiner(lemma).rstrip("|"):
        word.feats = {n: v for n, v in noun.feats.items() if n in ("Case", "Gender", "Number")}


def set_count(rows: Rows, noun: Word, count: str | None) -> None:
    for old in rows.below(noun, "nummod"):
        rows.drop_phrase(old)
    if count is None:
        return
    rows.put(rows.new(count, "NUM", noun, "nummod"), _start_of(rows, noun, "amod", "compound"))
    indefinite = rows.syntax.article("Ind") if rows.syntax.nouns.determiners else ""
    for word in rows.below(noun, "det"):
        if rows.syntax.determiner(word.lemma) == indefinite:
            rows.drop(word)
    is_one = count.lower() in (rows.language.singular_numerals or {"1"})
    inflect(rows, noun, {"Number": "Sing" if is_one else "Plur"})


def replace_lemma(rows: Rows, word: Word, lemma: str) -> None:
    """The tree does not know the new noun's gender, so that is left to the model."""
    if word.upos == "PRON" and (pronoun := rows.syntax.pronoun(lemma)):
        inflect(rows, word, dict(zip(("Gender", "Number", "Person"), pronoun.concord, strict=True)))
        return
    word.lemma = lemma
    if word.feats.get("Number") == "Ptan":
        word.feats["Number"] = "Plur"
    if word.upos in ("NOUN", "PROPN") and "Gender" in word.feats:
        word.feats = {n: v for n, v in word.feats.items() if n not in ("Gender", "Animacy")}
        follow(rows, word)
