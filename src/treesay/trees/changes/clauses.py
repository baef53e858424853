"""Changing a clause: its tense, aspect, voice, modal, polarity, or whether it asks."""

from dataclasses import replace
from typing import Any

from treesay.syntax import Concord, Verbs, has
from treesay.trees.changes import placing
from treesay.trees.changes.agreement import concord_of
from treesay.trees.changes.group import VerbGroup
from treesay.trees.changes.rows import Rows, has_role, is_finite
from treesay.trees.verbs import MAIN, Link, Verbal, verb_group
from treesay.trees.word import Word

# A verb keeps its other features, such as a lexical aspect, whatever its place in the group.
_OF_THE_GROUP = ("Mood", "Tense", "VerbForm", "Number", "Person", "Gender")


def change_clause(group: VerbGroup, **what: Any) -> None:
    """`what` are fields of `Verbal`, and `question`."""
    rows, question, old = group.rows, what.pop("question", None), group.verbal()
    if ("tense" in what and (old.nonfinite or old.mood != "Ind")) or (question and old.nonfinite):
        rows.note(group.verbs[0], "is not in the indicative, so that cannot change")
        return
    negatives = [
        w for w in rows.below(group.head, "advmod") if has(rows.syntax.clauses.negatives, w.lemma)
    ]
    if negatives and what.get("negated"):  # "Never" has said it already.
        del what["negated"]
    if what.get("negated") and not old.negated and (part := group.negative_part()):
        rows.note(part, "negates the clause already")
        del what["negated"]
    for word in negatives if "negated" in what else ():
        rows.drop(word)
    # The tables say which past a user means by the word. A verb that is there keeps its own.
    verbs = literal = replace(rows.syntax.verbs, compound_past=False, imperfect=False)
    new, tense = old._replace(**what), _tense_of(old, rows.syntax.verbs)
    if what.get("tense", tense) == tense:
        new = new._replace(tense=old.tense)
    else:
        verbs = rows.syntax.verbs
        is_compound = (tense, old.tense) == ("Past", "Pres")
        new = new._replace(perfect=what.get("perfect", old.perfect and not is_compound))
    inverts = question is not None and rows.syntax.clauses.inversion == "auxiliary"
    new = new._replace(inverted=bool(question)) if inverts and group.subject else new
    before = links_for(group, old, literal)
    if new.passive != old.passive and not _turn_voice(group, new.passive):
        return
    links = links_for(group, new, verbs, turned=new.passive != old.passive)
    if new.tense != old.tense and links == before:
        rows.note(group.verbs[0], "has no form for that tense")
    regroup(group, new, links, before)
    if new.inverted != old.inverted:
        placing.invert(group, new.inverted)
    if question is not None:
        placing.mark_question(group, question)


def _tense_of(verbal: Verbal, verbs: Verbs) -> str:
    is_compound = verbs.compound_past and verbal.perfect and verbal.tense == "Pres"
    return "Past" if is_compound or verbal.tense == "Imp" else verbal.tense


def links_for(group: VerbGroup, verbal: Verbal, verbs: Verbs, turned: bool = False) -> list[Link]:
    """The verbs that would say this. `turned` says that the clause has a new subject."""
    rows, subject, first, main = group.rows, group.subject, group.verbs[0], group.verbs[-1]
    asked = Concord("", "", "")
    if subject:
        asked = concord_of(rows, subject) if has_role(subject, "nsubj") else Concord()
    # The verb knows best what "the team" takes, but treebanks get "I was" wrong.
    own = {} if turned or (subject and "Person" in subject.feats) else first.feats
    concord = Concord(
        asked.gender or group.head.feats.get("Gender", "Masc"),
        own.get("Number") or asked.number or "Sing",
        own.get("Person") or asked.person or "3",
    )
    name, _, value = verbs.synthetic_future.partition("=")
    if name and (first.feats.get(name) == value or first.lemma == verbs.future):
        verbs = replace(verbs, future="")
    is_alone = not rows.below(group.head, "obj")
    return verb_group(main.lemma.lower(), verbal, verbs, concord, None, is_alone)


def regroup(group: VerbGroup, new: Verbal, links: list[Link], before: list[Link]) -> None:
    """Give a clause these verbs. Those whose links are as `before` are left untouched."""
    rows, old, main = group.rows, group.verbs, group.verbs[-1]
    shared, negation, unused = dict(main.feats), group.negation(), old[:-1]
    if not new.negated:
        for word in negation:
            rows.drop(word)
    if links != before:
        group.verbs = [
            main if link.relation == MAIN else _word(group, link, unused) for link in links
        ]
        placing.place_verbs(group, old, new.stative)
        for word in unused:
            rows.drop(word)
        for word, link in zip(group.verbs, links, strict=True):
            if link not in before or word not in old:
                _inflect(word, link.feats)
    if new.negated and not negation:
        placing.negate(group, not new.nonfinite)
    if main.feats != shared and main is group.head:
        _share(rows, main, shared, new.tense)


def _word(group: VerbGroup, link: Link, unused: list[Word]) -> Word:
    """The old word that a link can have, or a new one. A passive keeps its *get*."""
    for word in unused:
        passives = [word.relation, link.relation].count("aux:pass")
        if passives == 2 or (not passives and word.lemma.lower() == link.lemma):
            unused.remove(word)
            return word
    is_particle = link.lemma == group.rows.syntax.clauses.infinitive_link
    upos = "AUX" if link.relation != "mark" else "PART" if is_particle else "X"
    return group.rows.new(link.lemma, upos, group.head, link.relation)


def _inflect(word: Word, feats: dict[str, str]) -> None:
    kept = {name: value for name, value in word.feats.items() if name not in _OF_THE_GROUP}
    if kept.get("Voice") == "Pass" and "Aspect" not in kept:
        del kept["Voice"]
    word.feats = kept | feats


def _share(rows: Rows, main: Word, shared: dict[str, str], tense: str) -> None:
    """Conjoined verbs without a subject, which had the main verb's form, take its new one."""
    for word in rows.below(main, "conj"):
        is_alike = all(word.feats.get(name) == shared.get(name) for name in ("VerbForm", "Tense"))
        is_bare = not rows.below(word, "nsubj", "csubj", "expl", "aux", "cop", "mark")
        stays = is_finite(word) and word.feats.get("Tense") == tense
        if word.upos == "VERB" and is_alike and is_bare and not stays:
            _inflect(word, {n: v for n, v in main.feats.items() if n in _OF_THE_GROUP})


def _turn_voice(group: VerbGroup, passive: bool) -> bool:
    """Swap the roles of doer and thing, and their places."""
    rows, subject = group.rows, group.subject
    other = next(iter(rows.below(group.head, "obj" if passive else "obl:agent")), None)
    if not (other and subject):
        rows.note(group.head, f"lacks a subject or {'an object' if passive else 'a doer'} to swap")
        return False
    give_roles(rows, *((subject, other) if passive else (other, subject)), passive)
    early, late = rows.phrase(subject), rows.phrase(other)
    is_clitic = rows.words.index(late[0]) < rows.words.index(group.head)
    end = group.head if is_clitic else rows.words[rows.words.index(late[0]) - 1]
    for word in late:
        rows.put(word, early[0])
    for word in reversed(early):
        rows.put(word, end, after=True)
    group.subject = other
    return True


def give_roles(rows: Rows, doer: Word | None, thing: Word | None, passive: bool) -> None:
    """Give a verb's two arguments the relations, cases and prepositions of a voice."""
    roles = (
        {"obl:agent": "oblique", "nsubj:pass": "subject"}
        if passive
        else {"nsubj": "subject", "obj": "object"}
    )
    for word, (role, use) in zip((doer, thing), roles.items(), strict=True):
        if word is None or word.relation == role:
            continue
        word.relation = role
        for link in rows.below(word, "case"):
            rows.drop_phrase(link)
        for own in (word, *rows.below(word, "conj")):
            if own.upos == "PRON" and (pronoun := rows.syntax.pronoun(own.form or own.lemma)):
                own.lemma = pronoun.forms[use if rows.syntax.clauses.clitics else "subject"]
                own.feats["Case"] = "Nom" if use == "subject" else "Acc"
        if role == "obl:agent" and rows.syntax.clauses.agent:
            rows.put(rows.new(rows.syntax.clauses.agent, "ADP", word, "case"), rows.phrase(word)[0])
