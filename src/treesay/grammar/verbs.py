"""The chain of verbs that says a tense, a mood, a voice and a modal: *will have been seen*."""

from treesay.grammar.arcs import Word, update
from treesay.grammar.clause import MAIN, Clause, Link
from treesay.grammar.syntax import Auxiliary, Syntax


def chain(clause: Clause, syntax: Syntax) -> list[Link]:
    """The links that say what a clause states, each governing the next."""
    verbal = syntax.literal(clause, clause.verbal)
    if verbal.form:
        feats = syntax.nonfinite(verbal.form, "passive")
    else:
        feats = syntax.finite(clause, verbal)
        if feats.get("Mood") != "Imp" and feats["VerbForm"] != "Inf":
            feats = feats | syntax.verb_agreement(Word(lemma="", feats=feats), clause.concord)
    links = []
    for auxiliary in syntax.auxiliaries(clause, verbal):
        links += _links(auxiliary, feats, syntax)
        feats = syntax.nonfinite(auxiliary.form, auxiliary.layer)
    main = Link(MAIN, syntax.whole_lemma(clause), feats, clause.verb.upos)
    return syntax.adjust(clause, verbal, [*links, main])


def _links(auxiliary: Auxiliary, feats: dict[str, str], syntax: Syntax) -> list[Link]:
    """In *be able to* and *être en train de*, the verb is a copula and the last word a marker."""
    layer, (verb, *others) = auxiliary.layer, auxiliary.text.split()
    has_marker = bool(others) and others[-1] in syntax.tables.infinitive_markers
    middle = others[: len(others) - has_marker]
    is_lexical = layer == "modal" and auxiliary.text not in syntax.tables.auxiliary_modals
    classes = ["ADP", "NOUN"] if len(middle) > 1 else ["ADJ"] * len(middle)
    classes += ["PART" if syntax.inverts else "ADP"] * has_marker
    return [
        Link(layer, verb, feats, "VERB" if is_lexical and not middle else "AUX"),
        *(
            Link(layer, w, {}, upos, n)
            for n, (w, upos) in enumerate(zip(others, classes, strict=True), 1)
        ),
    ]


def conjugate(clause: Clause, syntax: Syntax) -> None:
    """Give a clause the verbs for what it states. A word whose link is as it was is left alone."""
    links = chain(clause, syntax)
    if links != list(clause.links.values()):
        verbs = {link.key: _word(clause, link, links, syntax) for link in links}
        _pass_on(clause, verbs)
        clause.verbs, clause.links = verbs, {link.key: link for link in links}
    elif clause.unspoken:
        clause.verbs = {key: verb for key, verb in clause.verbs.items() if key in clause.links}
    syntax.settle(clause)


def _word(clause: Clause, link: Link, links: list[Link], syntax: Syntax) -> Word:
    was = clause.links.get(link.key)
    old = clause.verb if link.layer == MAIN else clause.verbs.get(link.key)
    # The rules would choose the same auxiliary as before, so a writer's own choice stays.
    is_same = was is not None and _text(link, links) == _text(was, [*clause.links.values()])
    if old is None or not (is_same or link.layer == MAIN):
        relation = _relation(link, links, syntax)
        return Word(
            lemma=link.lemma,
            upos=link.upos,
            feats={n: v for n, v in link.feats.items() if v},
            relation=relation,
        )
    if was and _polarity_aside(link) == _polarity_aside(was):
        syntax.set_polarity(old, link.feats.get("Polarity", ""), was.feats.get("Polarity", ""))
    else:
        old.feats = {name: value for name, value in old.feats.items() if name in syntax.lexical}
        update(old, link.feats)
        if link.layer == MAIN and link.lemma != syntax.whole_lemma(clause):
            old.lemma = link.lemma
    return old


def _polarity_aside(link: Link) -> Link:
    return link._replace(feats=link.feats | {"Polarity": ""})


def _text(link: Link, links: list[Link]) -> list[str]:
    return [other.lemma for other in links if other.layer == link.layer]


def _relation(link: Link, links: list[Link], syntax: Syntax) -> str:
    """Of a new word. One that is the head of what follows is an `xcomp` until it is attached."""
    own = [other for other in links if other.layer == link.layer]
    if link.upos in ("VERB", "ADJ", "NOUN"):
        return "xcomp"
    if link.place:
        return "mark" if link is own[-1] else "case"
    if any(other.upos in ("ADJ", "NOUN") for other in own):
        return "cop"
    return {"passive": "aux:pass", "perfect": syntax.tense_relation}.get(link.layer, "aux")


def _pass_on(clause: Clause, verbs: dict[tuple[str, int], Word]) -> None:
    """What stood ahead of a verb that has gone, or is now the first, goes to the middle."""
    for key in list(clause.ahead):
        if key not in list(verbs)[1:]:
            clause.middle += clause.ahead.pop(key)
