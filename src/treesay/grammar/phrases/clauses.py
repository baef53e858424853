"""A stated clause's phrases, each in the case or behind the preposition that its verb demands."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.clause import Clause, Part, words_of
from treesay.grammar.linearisation import assemble, linearise
from treesay.grammar.phrases.complements import has_subject, shape_of, stated_verbal
from treesay.grammar.phrases.determiners import the
from treesay.grammar.phrases.links import behind
from treesay.grammar.phrases.nouns import is_person
from treesay.grammar.phrases.pronouns import asked_by, is_relative, personal
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import NOMINAL, Stated, is_owner, is_wrapper

_GAPS = {"A1INV": "A1", "A2INV": "A2"}


def clause_phrase(speaker: Speaker, node: Stated, use: Use) -> Phrase:
    return _Clause(speaker, node, use).phrase()


def is_quoted(node: Stated) -> bool:
    return any(is_wrapper(other) and other.upos == "PUNCT" for other in node.dependents)


def _is_main_clause(node: Stated) -> bool:
    return node.upos == "VERB" or "Paragraph" in node.feats


class _Clause:
    def __init__(self, speaker: Speaker, node: Stated, use: Use) -> None:
        self._speaker, self._words, self._grammar = speaker, speaker.words, speaker.grammar
        self._node, self._use = node, use
        self._exists = "Exist" in node.feats
        self._lemma, self._link = self._verb()
        self._parts: list[Part] = []
        self._subject = None if use.role == "relative" and not use.first else use.controller
        if use.role == "relative":
            self._add_gap()
        self._shape = shape_of(speaker, node, use)
        self._verbal = self._shape.verbal
        self._is_main = use.role == "main" and not self._verbal.form and not use.link
        self._is_copula = self._lemma in self._grammar.tables.copulas and not self._exists

    def phrase(self) -> Phrase:
        speaker, node = self._speaker, self._node
        verb = speaker.word(node, self._lemma, "VERB")
        if modal := node.take_one(lambda other: other.relation == "AUX"):
            speaker.check_function_word("modal", modal)
        self._add_subject()
        self._add_arguments()
        self._add_link()
        marker = speaker.fixed(self._shape.marker, "PART").top if self._shape.marker else None
        if marker:
            marker.relation, marker.upos = "mark", "ADP" if speaker.phrasing.head_first else "PART"
        known = self._subject.concord if self._subject else Concord()
        concord = known._replace(gender=known.gender or "Masc") if known.number else None
        clause = assemble(
            verb,
            self._verbal,
            self._parts,
            self._grammar,
            is_main=self._is_main,
            concord=concord,
            marker=marker,
            existential=self._exists,
        )
        if speaker.contracts and (negation := clause.part("negation")) in clause.middle[1:2]:
            assert negation
            clause.middle.insert(0, clause.take(negation)) if clause.middle[0].is_subject else None
        whole = linearise(clause, self._grammar)
        if self._is_question_in_disguise():
            whole.words = self._with_particle(clause, whole)
        if modal and modal.row is not None and ("modal", 0) in clause.verbs:
            speaker.rows[clause.verbs["modal", 0]] = modal.row
        phrase = Phrase(whole.top, whole.words, verbal=self._verbal, marker=self._shape.marker)
        phrase.has_link, phrase.subject = True, self._subject
        return phrase

    def _verb(self) -> tuple[str, str]:
        """The lemma, and any preposition that is written with it: *rely on*, but not *turn on*."""
        words, lemma = self._words, self._node.lemma
        if self._exists:
            return words.get("existence", "verb"), ""
        self._speaker.check_word(self._node, lemma.removesuffix("-se").split("'")[-1])
        verb, _, last = lemma.rpartition(" ")
        is_link = words.has("prepositions", last) or last in self._grammar.tables.prepositions
        is_particle = last in self._grammar.tables.particles and not words.has(
            "prepositional", lemma
        )
        is_particle &= words.get("objects", verb) != last
        is_particle &= not self._speaker.phrasing.complements_first
        has_object = self._node.find("A2") or self._node.relation == "A2INV"
        is_governing = bool(verb and is_link and has_object and not is_particle)
        if stated_verbal(self._node).passive and (is_governing or words.get("objects", lemma)):
            if self._grammar.genders:
                raise TreeError(
                    f"the object of {shorten(lemma)} is no direct one", "use the active"
                )
            link = words.get("objects", lemma) * (not self._grammar.genders)
            return f"{lemma} {link}".strip(), ""
        return (verb, last) if is_governing else (lemma, "")

    def _add_gap(self) -> None:
        """The place that a relative clause leaves open is its noun's, unless a word says which."""
        speaker, node, noun = self._speaker, self._node, self._use.antecedent
        inside = list(
            node.walk(lambda other: not other.relation.endswith("INV") or other.upos != "VERB")
        )
        if not any(is_relative(other) or asked_by(speaker, other) for other in inside):
            relation = _GAPS.get(node.relation)
            if relation and not node.find(relation) and node.feats.get("VerbForm", "Fin") == "Fin":
                node.dependents.insert(0, Stated("_", "PRON", {"PronType": "Rel"}, relation))
            self._subject = self._subject or noun
        for argument in node.dependents[:] if speaker.phrasing.detached_owner and noun else ():
            if not argument.link and argument.take_one(
                lambda o: is_owner(o) and asked_by(speaker, o)
            ):
                argument.dependents += [Stated(the(speaker), "DET")] * (not argument.below("DET"))
                names = ["relative person owner"] * bool(noun and noun.is_person)
                phrase = speaker.fixed(self._words.said(*names, "relative owner"), "ADV")
                phrase.asks = True
                self._add(phrase, "advmod")

    def _inner(self, role: str, case: str = "") -> Use:
        use = self._use.inner(role, self._lemma, case * self._grammar.cases)
        is_relative = self._use.role == "relative" or bool(self._verbal.form)
        return use._replace(
            controller=self._subject,
            matrix=self._use.matrix if self._verbal.form else self._verbal,
            antecedent=use.antecedent if is_relative else None,
            is_embedded=not self._is_main,
        )

    def _take(self, relation: str) -> Stated | None:
        return self._node.take_one(lambda other: other.relation == relation)

    def _add(self, phrase: Phrase, relation: str, role: str = "", place: str = "") -> Part:
        phrase.top.relation = relation
        part = Part(phrase.top, phrase.words, role, place == "First", phrase.asks, place == "Last")
        part.early = place == "Early"
        self._parts.append(part)
        return part

    def _add_subject(self) -> None:
        """The doer and the thing have the roles of the active voice, which the grammar turns."""
        verbal, use = self._verbal, self._use
        if self._exists:
            return self._add_existent()
        node, relation = (
            self._take("A2" if verbal.passive else "A1"),
            "obj" if verbal.passive else "nsubj",
        )
        if node is None:
            return self._add_understood(relation)
        if verbal.mood == "Imp":
            self._require_addressee(node)
        is_silent = node.feats.pop("Silent", None) or (node.lemma == "_" and not is_relative(node))
        if is_silent and not (self._grammar.drops_subjects or verbal.mood == "Imp"):
            raise TreeError("this language leaves no subject unsaid", "leave silent out")
        is_clause, place = node.upos == "VERB", node.place
        phrase = self._speaker.say(node, self._inner("subject", "Nom"))
        self._subject = None if is_clause else phrase
        relation = {"nsubj": "csubj", "obj": "ccomp"}[relation] if is_clause else relation
        part = self._add(phrase, relation, place=place)
        part.words = [] if is_silent else part.words
        if use.first is None and is_clause and self._speaker.phrasing.clause_commas:
            part.words += self._speaker.mark(",", phrase.top) * bool(
                phrase.marker or not phrase.verbal.form
            )
        return None

    def _require_addressee(self, node: Stated) -> None:
        pronoun = personal(self._speaker, node)
        if not pronoun or not (
            pronoun.is_polite
            or pronoun.concord[1:3] != ("Sing", "1")
            and pronoun.concord.person != "3"
        ):
            cause = f"in a command, the subject {shorten(node.lemma)} would be lost"
            raise TreeError(cause, "pass None, or a pronoun for those who are addressed")

    def _add_understood(self, relation: str) -> None:
        """A command's subject, that of the clause above or before, or none at all."""
        verbal, use, lemma = self._verbal, self._use, self._lemma
        if verbal.mood == "Imp" and not use.first:
            node = Stated(self._words.said("addressee") or "you", "PRON")
            self._subject = self._speaker.say(node, self._inner("subject", "Nom"))
        elif use.first:
            self._subject = use.first.subject
        elif not verbal.form:
            self._subject = None
            is_free = self._grammar.drops_subjects and not self._grammar.cases
            if verbal.passive or not (is_free or self._words.has("impersonal", lemma)):
                lacking = "object to be its subject" if verbal.passive else "subject"
                fix = "give it one" + ", or make it passive or imperative" * (not verbal.passive)
                raise TreeError(f"{shorten(lemma)} has no {lacking}", fix)
            return
        concord = self._subject.concord if self._subject else Concord()
        lemma = self._grammar.pronouns.nearest(concord).form("Nom")
        feats = concord.features("Gender", "Number", "Person")
        feats = dict(self._subject.top.feats) | feats if self._subject else feats
        is_personal = self._subject and self._subject.top.feats.get("PronType") == "Prs"
        lemma = self._subject.top.lemma if self._subject and is_personal else lemma
        word = Word(lemma=lemma, upos="PRON", feats=feats | {"PronType": "Prs"})
        self._add(Phrase(word, []), relation)

    def _add_existent(self) -> None:
        """*There* is the subject of *are 3 boxes* in name alone, and *il* that of *y a* in full."""
        existence, speaker = self._words.get, self._speaker
        for word, relation in (
            (existence("existence", "subject"), "expl"),
            (existence("existence", "clitic"), "expl"),
        ):
            if word:
                phrase = speaker.fixed(word, "PRON")
                self._add(
                    phrase,
                    relation
                    + ":subj"
                    * (word == existence("existence", "subject") and speaker.phrasing.head_first),
                )
        relation, node = existence("existence", "relation"), self._take("A2")
        if node is None or self._node.find("A1") or self._verbal.passive:
            raise TreeError("there is needs a thing, and has no doer", "build it with there_is")
        is_absent = self._verbal.negated and self._grammar.genitive_of_negation
        case = "Gen" if is_absent else "Acc" if relation == "obj" else "Nom"
        phrase = speaker.say(
            node, self._inner("subject" if relation == "nsubj" else "predicate", case)
        )
        self._subject = phrase if relation == "nsubj" and not is_absent else None
        # With no dummy to stand first, the subject is placed as an object would be.
        is_late = relation == "nsubj" and not existence("existence", "subject")
        self._add(phrase, relation, "existent" * is_late)

    def _add_arguments(self) -> None:
        node, passive = self._node, self._verbal.passive
        thing, recipient = self._take("A2"), self._take("A3")
        self._raise_subject(thing) if thing and thing.upos == "VERB" and not is_quoted(
            thing
        ) else None
        is_late = thing is not None and _is_main_clause(thing)
        bare = self._bare_recipient(recipient, thing) if recipient else ""
        if recipient and bare:
            self._add_recipient(recipient, bare)
        if thing and not is_late:
            self._add_object(thing)
        if recipient and not bare:
            self._add_recipient(recipient, bare)
        others = node.take(lambda other: other.relation != "A1")
        doer = self._take("A1") if passive else None
        if doer:
            link = self._grammar.tables.agent
            use = self._inner("oblique", self._grammar.agent_case)
            self._add(behind(self._speaker, link, doer, use), "obl:agent", place=doer.place)
        closing = [o for o in others if o.upos == "VERB"]
        for other in others:
            self._add_modifier(other) if other not in closing else None
        if thing and is_late:  # It is long, and a modifier after it would seem its own.
            self._add_complement(thing)
        for other in closing:
            self._add_modifier(other)

    def _raise_subject(self, complement: Stated) -> None:
        """*We want you to pay*: the infinitive's subject is said as the object."""
        verbal, form = stated_verbal(complement), complement.feats.get("VerbForm", "")
        is_plain = verbal[:2] == ("Pres", "Ind") and not verbal.modal and not verbal.question
        is_demanded = self._words.has("with_subject", self._lemma) and is_plain and form != "Fin"
        if (is_demanded or form not in ("", "Fin")) and "Exist" not in complement.feats:
            relation = "A2" if verbal.passive else "A1"
            if subject := complement.take_one(lambda other: other.relation == relation):
                self._add_object(subject)

    def _add_object(self, node: Stated) -> None:
        speaker, words, place = self._speaker, self._words, node.place
        if self._is_copula or node.upos == "ADJ":
            case = words.get("objects", self._lemma) if not self._is_copula else ""
            use = self._inner("predicate", node.feats.get("Case") or case or "Nom")
            self._predicate = node
            self._add(speaker.say(node, use), "xcomp", "predicate" * self._is_copula, place)
            return
        link, _, case = words.get("objects", self._lemma).partition(" ")
        link, case = ("", link) if link[:1].isupper() else (link, case)
        if "Case" in node.feats or self._link:
            link, case = self._link, node.feats.get("Case", "")
        if link and link == words.said("to") and self._is_clitic(node):
            return self._add_recipient(node, "")
        is_linked = bool(link)
        link = link or self._personal_marker(node)
        use = self._inner("oblique" if is_linked else "object", case or "Acc")
        phrase = behind(speaker, link, node, use)
        self._object = phrase
        relation = "obl" if is_linked else "xcomp" if case == "Nom" else "obj"
        self._add(phrase, relation, place=place)

    def _is_clitic(self, node: Stated) -> bool:
        is_personal = personal(self._speaker, node) and not node.find("LIST") and not node.link
        return bool(self._grammar.tables.clitics and is_personal)

    def _personal_marker(self, node: Stated) -> str:
        """Spanish *a*, before a person who is somebody in particular."""
        speaker, marker = self._speaker, self._grammar.personal_marker
        if not marker or self._words.has("unmarked_objects", self._lemma) or is_relative(node):
            return ""
        if node.upos == "PRON":
            is_human = asked_by(speaker, node) == "who" or self._words.has("persons", node.lemma)
            return marker * bool(is_human or (personal(speaker, node) and node.find("LIST")))
        is_particular = node.upos == "PROPN" or any(
            o.upos != "ADJ" and o.relation != "AM" or is_owner(o) for o in node.dependents
        )
        return marker * (node.upos in NOMINAL and is_particular and is_person(speaker, node))

    def _bare_recipient(self, node: Stated, thing: Stated | None) -> str:
        """The case in which a recipient stands before the thing, with no preposition."""
        words, lemma, speaker = self._words, self._lemma, self._speaker
        if node.link:
            return ""
        if words.has("object_recipient", lemma) and (not thing or thing.upos == "VERB"):
            return "Acc"
        if self._grammar.cases:
            return "Dat"
        is_light = thing and (thing.upos == "PRON" or is_relative(thing))
        is_heavy = self._verbal.passive or is_light or asked_by(speaker, node) or is_relative(node)
        return "Dat" * (words.has("bare_recipient", lemma) and not is_heavy)

    def _add_recipient(self, node: Stated, case: str) -> None:
        speaker, place = self._speaker, node.place
        if case == "Acc":
            phrase = behind(speaker, self._personal_marker(node), node, self._inner("object", case))
            self._add(phrase, "obj", place=place)
        elif case or self._is_clitic(node):
            phrase = speaker.say(node, self._inner("dative", node.feats.get("Case", "Dat")))
            self._add(phrase, "iobj", place=place)
        else:
            phrase = behind(speaker, self._words.said("to") or "to", node, self._inner("oblique"))
            self._add(phrase, "obl", place=place)
            if self._words.has("doubling", self._lemma):  # "Le gusta a Ana."
                echo = Stated("_", "PRON", phrase.concord.features("Number", "Person"))
                self._add(speaker.say(echo, self._inner("dative")), "iobj")
        self._object = phrase

    def _add_complement(self, node: Stated) -> None:
        """A clause as the object. An infinitive's subject is understood to be any other object."""
        speaker = self._speaker
        if is_quoted(node) or "Paragraph" in node.feats:
            phrase = speaker.say(node, self._inner("main"))
            phrase.words[:0] = speaker.mark(self._words.said("speech"), phrase.top)
            self._add(phrase, "ccomp", place="Last")
            return
        if self._link:
            node.dependents.append(Stated(self._link, "SCONJ", {}, "A2INV"))
            if self._words.has("prepositional", self._node.lemma) and not has_subject(node):
                node.feats.setdefault("VerbForm", "Ger")
        is_promised = self._words.has("promising", self._lemma)
        use = self._inner("object")
        use = use._replace(
            controller=use.controller if is_promised else self._object or use.controller
        )
        if self._predicate:
            use = use._replace(governor=self._predicate.lemma)
        place = node.place
        phrase = speaker.say(node, use)
        assert phrase.verbal
        is_short = phrase.verbal.form and not (phrase.marker and len(phrase.words) > 2)
        if speaker.phrasing.clause_commas and not is_short:
            speaker.between_commas(phrase)
        self._add(phrase, "xcomp" if phrase.verbal.form else "ccomp", place=place)

    def _add_modifier(self, node: Stated) -> None:
        speaker, words, link, place = self._speaker, self._words, node.link, node.place
        if node.upos == "VERB" and not link and node.feats.get("VerbForm") not in ("Ger", "Part"):
            return self._add_complement(node)
        if node.feats.get("Format") == "Date" and not link:
            node.dependents += [
                Stated(w, "ADP", {}, "A2INV") for w in words.said("date link").split()
            ]
        is_aside = "Aside" in node.feats
        role = "predicate" if node.upos == "ADJ" else "modifier"
        phrase = speaker.say(node, self._inner(role, node.feats.get("Case", "Acc")))
        is_clause, is_first = phrase.verbal is not None, place == "First"
        has_commas = is_clause and (
            speaker.phrasing.clause_commas or words.has("comma_links", link)
        )
        has_commas |= is_clause and not link and not speaker.phrasing.head_first
        if is_aside or has_commas:
            speaker.between_commas(phrase)
        elif is_first and (is_clause or speaker.phrasing.opening_comma):
            phrase.words += speaker.mark(",", phrase.top)
        relation = {"VERB": "advcl", "ADV": "advmod", "ADJ": "advmod"}.get(node.upos, "obl")
        self._add(phrase, relation, place=place)
        return None

    def _is_question_in_disguise(self) -> bool:
        is_open = self._verbal.question and not any(part.asks for part in self._parts)
        return bool(is_open and not self._is_main and self._words.said("question particle"))

    def _with_particle(self, clause: Clause, whole: Part) -> list[Word]:
        """Russian has no *whether*: the verb comes first, and *ли* after it."""
        first = next(iter(clause.verbs.values()), whole.top)
        asked = [*words_of(list(clause.parts("negation"))), first]
        particle = self._speaker.added(
            self._words.said("question particle"), "PART", whole.top, "advmod"
        )
        return [*asked, *particle, *(word for word in whole.words if word not in asked)]

    def _add_link(self) -> None:
        """A question word takes the place of *whether*."""
        is_asked = any(part.asks for part in self._parts)
        if self._verbal.question and self._verbal.form and not is_asked:
            raise TreeError(
                f"{shorten(self._lemma)} is not finite, so it cannot ask", "give it a subject"
            )
        link = self._shape.link
        if link and not (is_asked and not self._use.link):
            phrase = self._speaker.fixed(link, "SCONJ", self._use.link_node)
            self._parts.insert(0, self._parts.pop(self._parts.index(self._add(phrase, "mark"))))

    _object: Phrase | None = None
    _predicate: Stated | None = None
