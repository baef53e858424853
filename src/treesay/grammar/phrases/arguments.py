"""A clause's phrases as the parts that the grammar arranges, in the roles of the active voice."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Concord, Word
from treesay.grammar.clause import Part, Verbal
from treesay.grammar.phrases.complements import has_subject, stated_verbal
from treesay.grammar.phrases.government import Verb, is_clitic, personal_marker, recipient_case
from treesay.grammar.phrases.links import behind
from treesay.grammar.phrases.pronouns import personal
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated


class Arguments:
    def __init__(
        self, speaker: Speaker, node: Stated, use: Use, verb: Verb, verbal: Verbal
    ) -> None:
        self._speaker, self._words, self._grammar = speaker, speaker.words, speaker.grammar
        self._node, self._use, self._verb, self._verbal = node, use, verb, verbal
        self._is_copula = verb.lemma in speaker.grammar.tables.copulas and "Exist" not in node.feats
        self.parts: list[Part] = []
        self.subject: Phrase | None = None
        self.follows_speech = False
        # An infinitive's subject is understood to be the object, and its link the predicate's.
        self._object: Phrase | None = None
        self._predicate = ""
        if "Exist" in node.feats:
            self._add_existent()
        elif subject := self._take("A2" if verbal.passive else "A1"):
            self._add_subject(subject)
        else:
            self._add_understood()
        self._add_others()

    def add(self, phrase: Phrase, relation: str, place: str = "", role: str = "") -> Part:
        phrase.top.relation = relation
        part = Part(phrase.top, phrase.words, role, first=place == "First", asks=phrase.asks)
        part.early, part.last = place == "Early", place == "Last"
        self.parts.append(part)
        return part

    def _take(self, relation: str) -> Stated | None:
        return self._node.take_one(lambda other: other.relation == relation)

    def _inner(self, role: str, case: str = "") -> Use:
        use = self._use.inner(role, self._verb.lemma, case * self._grammar.cases)
        is_finite = not self._verbal.form
        return use._replace(
            controller=self.subject,
            matrix=self._verbal if is_finite else use.matrix,
            antecedent=None if is_finite and self._use.role != "relative" else use.antecedent,
            is_embedded=self._use.role != "main",
        )

    def _add_subject(self, node: Stated) -> None:
        speaker, is_command = self._speaker, self._verbal.mood == "Imp"
        if is_command and not _is_addressed(speaker, node):
            cause = f"in a command, the subject {shorten(node.lemma)} would be lost"
            raise TreeError(cause, "pass None, or a pronoun for those who are addressed")
        is_unnamed = node.lemma == "_" and "PronType" not in node.feats
        is_silent = node.feats.pop("Silent", None) or is_unnamed
        if is_silent and not (self._grammar.drops_subjects or is_command or is_unnamed):
            raise TreeError("this language leaves no subject unsaid", "leave silent out")
        phrase = speaker.say(node, self._inner("subject", "Nom"))
        if phrase.verbal:
            speaker.set_off(phrase)
            self.add(phrase, "ccomp" if self._verbal.passive else "csubj", node.place)
            return
        self.subject = phrase
        part = self.add(phrase, "obj" if self._verbal.passive else "nsubj", node.place)
        if is_silent or is_command:
            speaker.understood += phrase.words
            part.words = [] if is_silent else part.words

    def _add_understood(self) -> None:
        """A command's subject, that of the clause above or before, or none at all."""
        speaker, verbal, use = self._speaker, self._verbal, self._use
        if verbal.mood == "Imp":
            return self._add_subject(Stated(self._words.said("addressee"), "PRON"))
        if not (use.first or verbal.form):
            return self._require_impersonal()
        self.subject = use.first.subject if use.first else use.controller
        concord = self.subject.concord if self.subject else Concord()
        own = self.subject.top if self.subject else Word(lemma="")
        feats = concord.features("Gender", "Number", "Person") | {"PronType": "Prs"}
        lemma = self._grammar.pronouns.nearest(concord).form("Nom")
        if "Polite" in own.feats:
            lemma, feats = own.lemma, dict(own.feats)
        word = Word(lemma=lemma, upos="PRON", feats=feats)
        speaker.understood.append(word)
        self.add(Phrase(word, []), "obj" if verbal.passive else "nsubj")
        return None

    def _require_impersonal(self) -> None:
        lemma, is_passive = self._verb.lemma, self._verbal.passive
        is_free = self._grammar.drops_subjects and not self._grammar.cases
        is_middle = lemma.endswith(tuple(self._words.listed("impersonal_endings")))
        has_predicate = self._grammar.drops_subjects and (self._is_copula or is_middle)
        if is_passive or not (is_free or has_predicate or self._words.has("impersonal", lemma)):
            cause = f"{shorten(lemma)} has no {'object to be its ' * is_passive}subject"
            raise TreeError(
                cause, "give it one" + ", or make it passive or imperative" * (not is_passive)
            )

    def _add_existent(self) -> None:
        """*There* is the subject of *are 3 boxes* in name alone, and *il* that of *y a* in full."""
        speaker, node = self._speaker, self._take("A2")
        if node is None or self._node.find("A1") or self._verbal.passive:
            raise TreeError("there is needs a thing, and has no doer", "build it with there_is")
        dummy, clitic, relation = (
            self._words.get("existence", k) for k in ("subject", "clitic", "relation")
        )
        if dummy:
            self.add(speaker.fixed(dummy, "PRON"), "expl:subj" if clitic else "expl")
        if clitic:
            self.add(speaker.fixed(clitic, "PRON"), "expl")
        is_absent = self._verbal.negated and self._grammar.genitive_of_negation
        case = "Gen" if is_absent else "Acc" if relation == "obj" else "Nom"
        phrase = speaker.say(node, self._inner("predicate", case))
        self.subject = phrase if relation == "nsubj" and not is_absent else None
        # With no dummy to stand first, the subject is placed as an object would be.
        self.add(phrase, relation, node.place, "existent" * (relation == "nsubj" and not dummy))

    def _add_others(self) -> None:
        """A clause is long, and a modifier after it would seem its own, so it comes last."""
        node = self._node
        case = recipient_case(self._speaker, self._verb, node)
        # Outside English a gerund is no object, wherever it is given.
        for other in node.below("VERB") if self._speaker.phrasing.linked_form != "Ger" else ():
            other.relation = "AM" if other.feats.get("VerbForm") == "Ger" else other.relation
        thing, recipient, doer = self._take("A2"), self._take("A3"), self._take("A1")
        if recipient and case:
            self._add_recipient(recipient, case)
        if thing and thing.upos == "VERB":
            self._raise_subject(thing)
        elif thing and not thing.is_speech:
            self._add_object(thing)
        if recipient and not case:
            self._add_recipient(recipient, "")
        if doer:
            use = self._inner("oblique", self._grammar.agent_case)
            phrase = behind(self._speaker, self._grammar.tables.agent, doer, use)
            self.add(phrase, "obl:agent", doer.place)
        others = node.take(lambda other: other.upos != "VERB" or other.place == "First")
        predicate = _place_of(others) if self._is_copula and not thing else None
        for other in others:
            self._add_modifier(other, "predicate" * (other is predicate))
        if thing and (thing.upos == "VERB" or thing.is_speech):
            self._add_complement(thing)
        for other in node.take():
            self._add_modifier(other)

    def _raise_subject(self, complement: Stated) -> None:
        """*We want you to pay*: the infinitive's subject is said as the object."""
        verbal, form = stated_verbal(complement), complement.feats.get("VerbForm", "")
        is_plain = verbal[:2] == ("Pres", "Ind") and not verbal.modal and not verbal.question
        is_demanded = is_plain and self._words.has("with_subject", self._verb.lemma)
        is_raised = form != "Fin" if form else is_demanded
        subject = complement.find("A2" if verbal.passive else "A1")
        if subject and is_raised and not complement.is_speech:
            complement.dependents.remove(subject)
            self._add_object(subject)

    def _add_object(self, node: Stated) -> None:
        speaker, verb = self._speaker, self._verb
        if self._is_copula or node.upos == "ADJ":
            self._predicate = node.lemma
            phrase = speaker.say(node, self._inner("predicate", verb.case or "Nom"))
            self.add(phrase, "xcomp", node.place, "predicate" * self._is_copula)
            return
        link = "" if "Case" in node.feats and not verb.is_written else verb.link
        if link and link == self._words.said("to") and is_clitic(speaker, node):
            self._add_recipient(node, "")
            return
        if node.place == "First" and not link and speaker.phrasing.head_first:
            raise TreeError(
                f"the object {shorten(node.lemma)} cannot stand first", "use the passive"
            )
        use = self._inner("oblique" if link else "object", verb.case or "Acc")
        self._object = behind(speaker, link or personal_marker(speaker, verb, node), node, use)
        self.add(
            self._object, "obl" if link else "xcomp" if verb.case == "Nom" else "obj", node.place
        )

    def _add_recipient(self, node: Stated, case: str) -> None:
        speaker, is_bare = self._speaker, case or is_clitic(self._speaker, node)
        if case == "Acc":
            link, use = personal_marker(speaker, self._verb, node), self._inner("object", case)
        elif is_bare:
            link, use = "", self._inner("dative", "Dat")
        else:
            link, use = self._words.said("to"), self._inner("oblique")
        self._object = behind(speaker, link, node, use)
        relation = "obj" if case == "Acc" else "iobj" if is_bare else "obl"
        # Where there is no subject, a dative takes its place: "мне пришлось".
        is_first = case == "Dat" and not self.parts and not self._verbal.form
        self.add(self._object, relation, node.place or "First" * is_first)
        if not is_bare and self._words.has("doubling", self._verb.lemma):  # "Le gusta a Ana."
            echo = Stated("_", "PRON", self._object.concord.features("Number", "Person"))
            self.add(speaker.say(echo, self._inner("dative")), "iobj")

    def _add_complement(self, node: Stated) -> None:
        speaker, verb = self._speaker, self._verb
        if node.is_speech:
            self._add_speech(node)
            return
        if verb.is_written:
            node.dependents.append(Stated(verb.link, "SCONJ", {}, "A2INV"))
            if self._words.has("prepositional", self._node.lemma) and not has_subject(node):
                node.feats.setdefault("VerbForm", "Ger")
        use = self._inner("object")._replace(governor=self._predicate or verb.lemma)
        if self._object and not self._words.has("promising", verb.lemma):
            use = use._replace(controller=self._object)
        phrase = speaker.set_off(speaker.say(node, use))
        self.add(phrase, "ccomp" if phrase.is_finite else "xcomp", node.place)
        self.parts += phrase.lifted

    def _add_speech(self, node: Stated) -> None:
        speaker, self.follows_speech = self._speaker, node.place == "First"
        phrase = speaker.say(node, self._inner("main"))
        if self.follows_speech:
            marks = ",", self._words.said("after speech")
            phrase.words += [word for mark in marks for word in speaker.mark(mark, phrase.top)]
        else:
            phrase.words[:0] = speaker.mark(self._words.said("speech"), phrase.top)
        self.add(phrase, "ccomp", "First" if self.follows_speech else "Last")

    def _add_modifier(self, node: Stated, role: str = "") -> None:
        speaker, phrasing, link = self._speaker, self._speaker.phrasing, node.link
        is_bare = not link and node.feats.get("VerbForm") not in ("Ger", "Part")
        if node.is_speech or (node.upos == "VERB" and is_bare):
            self._add_complement(node)
            return
        if node.place == "First" and self._words.has("coordinators", node.lemma):
            self.add(speaker.fixed(node.lemma, "CCONJ", node), "cc")
            return
        is_date = node.feats.get("Format") == "Date"
        use = self._inner("predicate" if node.upos == "ADJ" else "modifier", "Acc")
        phrase = behind(speaker, self._words.said("date link") * is_date, node, use)
        is_loose = self._words.has("comma_links", link) or not (link or phrasing.head_first)
        if phrase.verbal and phrase.words[2:] and phrase.words[2].lemma == "," and link:
            phrase.words += speaker.mark(",", phrase.top)  # "В том, что" has its own.
        elif "Aside" in node.feats or (phrase.verbal and (phrasing.clause_commas or is_loose)):
            speaker.between_commas(phrase)
        elif node.place == "First" and (phrase.verbal or phrasing.opening_comma):
            phrase.words += speaker.mark(",", phrase.top)
        relation = {"VERB": "advcl", "ADV": "advmod", "ADJ": "advmod"}.get(node.upos, "obl")
        # Such an adjective says how the object is, or else the subject, and agrees with it.
        is_predicate = node.upos == "ADJ" and self._grammar.late_modifiers_agree and not link
        self.add(phrase, "xcomp" if is_predicate else relation, node.place, role)


def _place_of(modifiers: list[Stated]) -> Stated | None:
    """Where a thing is, or how, is the predicate of a copula that has no other."""
    free = [node for node in modifiers if not node.place and node.upos != "VERB"]
    return next((node for node in free if node.link), free[-1] if free else None)


def _is_addressed(speaker: Speaker, node: Stated) -> bool:
    """Whether a pronoun can be told to do something: *you*, *usted*, or the *we* of *allons*."""
    pronoun = personal(speaker, node)
    if pronoun is None or node.dependents:
        return False
    _, number, person, _ = pronoun.concord
    is_including = (number, person) == ("Plur", "1") and speaker.grammar.genders
    return pronoun.is_polite or person == "2" or is_including
