"""A clause: its verbs, arguments and modifiers, in the order of a statement or a question."""

import re
from dataclasses import dataclass, field
from itertools import chain

from treesay.stages.completion.rules.pieces import Phrase, Piece, Rulebook, Stated, Use, added
from treesay.stages.completion.rules.pronouns import personal, pronoun_phrase
from treesay.syntax import Concord, has
from treesay.trees.features import parse_features
from treesay.trees.verbs import MAIN, Link, stated_verbal, verb_group

_GAPS = {"A1INV": "A1", "A2INV": "A2"}


@dataclass
class _Parts:
    """A clause's phrases by where they go, each with its relation."""

    subject: Phrase | None = None
    fronted: list[Phrase] = field(default_factory=list)
    clitics: list[Phrase] = field(default_factory=list)
    early: list[Phrase] = field(default_factory=list)
    after: list[Phrase] = field(default_factory=list)
    relations: dict[Piece, str] = field(default_factory=dict)
    object: Phrase | None = None
    # What the verb agrees with.
    concord: Concord = field(default_factory=Concord)

    def add(self, phrase: Phrase, relation: str, place: list[Phrase] | None = None) -> Phrase:
        self.relations[phrase.top] = relation
        (self.clitics if phrase.is_clitic else self.after if place is None else place).append(
            phrase
        )
        return phrase

    def take_asked(self) -> Phrase | None:
        asked = next((phrase for phrase in self.after + self.early if phrase.asks), None)
        self.after = [phrase for phrase in self.after if phrase is not asked]
        self.early = [phrase for phrase in self.early if phrase is not asked]
        return asked


def clause_phrase(rules: Rulebook, node: Stated, use: Use) -> Phrase:
    return _Clause(rules, node, use).phrase()


class _Clause:
    def __init__(self, rules: Rulebook, node: Stated, use: Use) -> None:
        self._rules, self._node, self._use = rules, node, use
        self._verbs, self._table = rules.syntax.verbs, rules.syntax.clauses
        self._existence = self._table.existence if "Exist" in node.feats else {}
        lemma = self._existence.get("verb", node.lemma)
        reflexive = re.fullmatch(self._verbs.reflexive, lemma)
        self._lemma, *self._extras = ("".join(reflexive.groups("")) if reflexive else lemma).split()
        self._is_copula = has(self._verbs.copulas, self._lemma) and not self._existence
        self._modal = node.take_one(lambda other: other.upos == "AUX")
        self._verbal = stated_verbal(node.feats, self._modal.lemma if self._modal else "")._replace(
            reflexive=bool(reflexive), stative=self._is_copula or bool(self._existence)
        )
        self._is_question = node.feats.get("ClauseType") == "Int"
        self._parts = _Parts()

    def phrase(self) -> Phrase:
        parts, use = self._parts, self._use
        self._add_gap()
        self._add_subject()
        self._add_arguments()
        subject_asks = bool(parts.subject and parts.subject.asks)
        opens = (self._is_question or use.role == "relative") and not subject_asks
        asked = parts.take_asked() if opens else None
        is_direct = self._is_question and use.role == "top" and not subject_asks
        verbs = self._verb_pieces(asked, is_direct and self._table.inversion == "auxiliary")
        top = self._attach(verbs)
        pieces = self._opening(top, asked, subject_asks) + self._core(verbs, top, is_direct, asked)
        pieces += [piece for phrase in parts.after for piece in phrase.pieces]
        return Phrase(top, pieces, parts.concord)

    def _add_gap(self) -> None:
        """The argument that a relative clause lacks is its noun."""
        node, role = self._node, _GAPS.get(self._node.relation)
        if (
            self._use.role == "relative"
            and role
            and all(d.relation != role for d in node.dependents)
        ):
            node.dependents.append(Stated("_", "PRON", {"PronType": "Rel"}, role))

    def _argument(self, relation: str) -> Stated | None:
        return self._node.take_one(lambda other: other.relation == relation)

    def _said(self, node: Stated, role: str) -> Phrase:
        subject = Phrase(Piece("", ""), [], self._parts.concord)
        return self._rules.phrase(node, Use(role, subject, antecedent=self._use.antecedent))

    def _add_subject(self) -> None:
        parts, verbal, use = self._parts, self._verbal, self._use
        node = self._argument("A2" if verbal.passive else "A1")
        parts.concord = use.concord
        if verbal.mood == "Imp":
            usual = dict(parse_features(self._verbs.imperative))
            named = node and node.upos == "PRON" and personal(self._rules, node)
            parts.concord = (
                named.concord if named else Concord("Masc", usual.get("Number", ""), "2")
            )
        elif self._existence:
            parts.concord = Concord()
            if word := self._existence.get("subject"):
                piece = Piece(word, "PRON", form=word)
                parts.subject = parts.add(Phrase(piece, [piece]), "expl", [])
        elif node:
            relation = "csubj" if node.upos == "VERB" else "nsubj"
            subject = self._said(node, "subject")
            parts.concord = subject.concord if node.upos != "VERB" else Concord()
            if node.lemma != "_" or subject.asks or "Exist" in node.feats:
                parts.subject = parts.add(subject, relation + ":pass" * verbal.passive, [])
        elif use.role != "top" and not (use.in_list and use.role == "relative"):
            is_bare = not use.link or use.link == self._table.infinitive_link
            self._verbal = verbal._replace(
                nonfinite="VerbForm=Inf" if is_bare else self._table.after_link
            )
        if use.link in self._table.subjunctive_links and verbal.mood == "Ind":
            tense = verbal.tense.replace("Fut", "Pres")
            self._verbal = self._verbal._replace(mood="Sub", tense=tense)

    def _add_arguments(self) -> None:
        parts, rules = self._parts, self._rules
        if self._verbal.reflexive:
            own = dict(zip(("Gender", "Number", "Person"), parts.concord, strict=True))
            itself = Stated("_", "PRON", own | {"Reflex": "Yes"}, "A2")
            parts.add(pronoun_phrase(rules, itself, Use("object")), "expl:pv")
        if word := self._existence.get("clitic"):
            piece = Piece(word, "PRON", form=word)
            parts.add(Phrase(piece, [piece], is_clitic=True), "expl")
        thing, recipient, agent = (self._argument(name) for name in ("A2", "A3", "A1"))
        is_clause = bool(thing and thing.upos == "VERB")
        if thing and not is_clause:
            self._add_object(thing)
        self._add_extras()
        if recipient:
            self._add_recipient(recipient)
        if agent:
            parts.add(self._behind(self._table.agent, agent), "obl:agent")
        for other in self._node.take():
            self._add_modifier(other)
        if thing and is_clause:  # It is long, and a modifier after it would seem its own.
            parts.add(self._said(thing, "object"), "ccomp")

    def _add_object(self, node: Stated) -> None:
        parts, table = self._parts, self._table
        is_predicate = self._is_copula or node.upos == "ADJ"
        is_governed = self._extras and not has(self._verbs.particles, self._extras[-1])
        role = "predicate" if is_predicate else "oblique" if is_governed else "object"
        is_direct = role == "object" and not node.has_link and not self._existence
        is_reflexive = "Reflex" in node.feats
        parts.object = phrase = self._said(node, role)
        if is_direct and phrase.is_person and not phrase.is_clitic:
            self._rules.linked(table.personal_object, phrase)
        parts.add(phrase, "xcomp" if is_predicate else "nsubj" if self._existence else "obj")
        self._verbal = self._verbal._replace(reflexive=self._verbal.reflexive or is_reflexive)
        if self._existence.get("agrees"):
            parts.concord = phrase.concord

    def _add_extras(self) -> None:
        """The further words of a verb such as "pick up". A particle follows only a pronoun."""
        parts = self._parts
        is_late = parts.object and parts.object.is_pronoun
        for word in reversed(self._extras):
            piece = Piece(word, "ADP", form=word)
            parts.relations[piece] = "compound:prt"
            place = 1 if is_late and has(self._verbs.particles, self._extras[-1]) else 0
            parts.after.insert(place, Phrase(piece, [piece]))

    def _add_recipient(self, node: Stated) -> None:
        parts, thing = self._parts, self._parts.object
        is_personal = node.upos == "PRON" and personal(self._rules, node) and not node.dependents
        is_bare = has(self._verbs.double_object, self._lemma) and not self._verbal.passive
        is_bare = is_bare and not ((thing and (thing.is_pronoun or thing.asks)) or self._extras)
        if self._table.clitics and is_personal:
            parts.add(self._said(node, "dative"), "iobj")
        elif is_bare and (is_personal or node.upos != "PRON") and not node.has_link:
            parts.add(self._said(node, "dative"), "iobj")
            parts.after.insert(0, parts.after.pop())
        else:
            parts.add(self._behind(self._table.recipient, node), "obl")

    def _behind(self, link: str, node: Stated) -> Phrase:
        """A phrase behind the usual preposition, unless it names its own."""
        return self._rules.linked(link * (not node.has_link), self._said(node, "oblique"))

    def _add_modifier(self, node: Stated) -> None:
        parts, table = self._parts, self._table
        relation = {"VERB": "advcl", "ADV": "advmod"}.get(node.upos, "obl")
        is_early = node.upos == "ADV" and has(table.early_adverbs, node.lemma) and not node.hint
        place = parts.fronted if node.hint < 0 else parts.early if is_early else None
        parts.add(self._said(node, "modifier"), relation, place)

    def _verb_pieces(self, asked: Phrase | None, inverted: bool) -> list[tuple[Piece, Link]]:
        parts, thing = self._parts, self._parts.object
        is_early = thing and (thing is asked or thing.is_clitic) and not self._is_copula
        is_alone = not thing or thing.top.upos == "ADJ"
        verbal = self._verbal._replace(inverted=inverted, negated=any(self._negation()))
        earlier = thing.concord if thing and is_early else None
        links = verb_group(self._lemma, verbal, self._verbs, parts.concord, earlier, is_alone)
        pieces = []
        for link in links:
            upos = "PART" if link.relation == "mark" else "AUX"
            upos = "VERB" if link.relation == MAIN and not self._is_copula else upos
            pieces.append(Piece(link.lemma, upos, link.feats, link.lemma * link.is_invariable))
        pieces[-1].row = self._node.row
        modal = next((p for p, link in zip(pieces, links, strict=True) if link.is_modal), None)
        if self._modal and modal:
            modal.row = self._modal.row
        if len(pieces) == 1 and (verbal.tense, verbal.mood, verbal.nonfinite) == (
            "Pres",
            "Ind",
            "",
        ):
            pieces[0].form = self._existence.get("present", "")
        return list(zip(pieces, links, strict=True))

    def _attach(self, verbs: list[tuple[Piece, Link]]) -> Piece:
        """Hang all on the verb or, as UD does with a copula, on the predicate. Gives that top."""
        top, relations = verbs[-1][0], self._parts.relations
        relations |= {piece: link.relation for piece, link in verbs[:-1]}
        if self._is_copula and self._parts.object:
            relations[top], top = "cop", self._parts.object.top
            del relations[top]
        for piece, relation in relations.items():
            piece.head, piece.relation = top, relation
        return top

    def _opening(self, top: Piece, asked: Phrase | None, subject_asks: bool) -> list[Piece]:
        table, use, pieces = self._table, self._use, list[Piece]()
        is_complement = use.role in ("object", "subject", "predicate") and not use.link
        if is_complement and not (asked or subject_asks or self._verbal.nonfinite):
            link = table.question_link if self._is_question else table.statement_link
            pieces += added(link, "SCONJ", top, "mark")
        for phrase in self._parts.fronted:
            pieces += phrase.pieces + added(",", "PUNCT", phrase.top, "punct")
        pieces += asked.pieces if asked else []
        if self._is_question and use.role == "top" and not subject_asks:
            pieces += added(table.question_marker, "PART", top, "mark")
        return pieces

    def _core(
        self, verbs: list[tuple[Piece, Link]], top: Piece, is_direct: bool, asked: Phrase | None
    ) -> list[Piece]:
        """The subject and the verbs, with the negation, clitics and adverbs among them."""
        table, verbal, parts = self._table, self._verbal, self._parts
        subject = parts.subject.pieces if parts.subject else []
        before, after = (added(w, table.negation_upos, top, "advmod") for w in self._negation())
        early = [piece for phrase in parts.early for piece in phrase.pieces]
        first, *rest = self._with_clitics(verbs)
        if verbal.nonfinite:
            link = added(table.infinitive_link * (not self._use.link), "PART", top, "mark")
            return [*before, *after, *early, *link, *first, *chain(*rest)]
        if self._verbs.support and len(verbs) == 1 and not verbal.stative:
            return [*subject, *early, *first]
        others = [*early, *chain(*rest)]
        if is_direct and table.inversion == "auxiliary":
            middle = after + subject if self._rules.contracted else subject + after
            return [*first, *middle, *others]
        if table.inversion == "verbs" and (is_direct or (asked and self._is_question)):
            return [*before, *first, *after, *others, *subject]
        return [*subject, *before, *first, *after, *others]

    def _negation(self) -> tuple[str, str]:
        """A word such as *jamais* needs the first word of the negation, and replaces the second."""
        before, after = self._table.negation
        subject = self._parts.subject and self._parts.subject.top
        negatives = [p for p in self._parts.relations if has(self._table.negatives, p.lemma)]
        if negatives:
            return before if after or subject not in negatives else "", ""
        return (before, after) if self._verbal.negated else ("", "")

    def _with_clitics(self, verbs: list[tuple[Piece, Link]]) -> list[list[Piece]]:
        """Each verb, and one of them with the clitics before or after it."""
        table, verbal = self._table, self._verbal
        order, groups = table.clitics.split(), [[piece] for piece, _ in verbs]
        clitics = sorted((p.top for p in self._parts.clitics), key=lambda p: order.index(p.form))
        modals = [n for n, (_, link) in enumerate(verbs) if link.is_modal]
        host = 0
        if modals and not table.enclitic_infinitives:
            later = range(modals[-1] + 1, len(verbs))
            host = next(n for n in later if verbs[n][1].relation != "mark")
        is_command = verbal.mood == "Imp" and not verbal.negated
        if not (is_command or (verbal.nonfinite and table.enclitic_infinitives)):
            groups[host][:0] = clitics
            return groups
        if table.enclitic:  # "Donne-le-moi"
            clitics.sort(key=lambda piece: piece.relation != "obj")
        for piece in clitics:
            piece.form = table.enclitic + self._rules.syntax.words.get(
                f"{piece.form} last", piece.form
            )
            piece.is_enclitic = True
        groups[0] += clitics
        return groups
