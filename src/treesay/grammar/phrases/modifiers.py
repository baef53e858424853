"""Where each of a noun's modifiers stands."""

from treesay.errors import TreeError, shorten
from treesay.grammar.arcs import Word
from treesay.grammar.phrases.adjectives import stands_first
from treesay.grammar.phrases.determiners import DEFINITE, INDEFINITE, is_article
from treesay.grammar.phrases.links import behind
from treesay.grammar.phrases.speaker import Phrase, Speaker, Use
from treesay.grammar.phrases.stated import Stated, is_count


class Modifiers:
    """In the order of their fields: *the first 3 new London branches of the bank in town that…*."""

    def __init__(
        self, speaker: Speaker, node: Stated, noun: Phrase, use: Use, determiners: list[Stated]
    ) -> None:
        self._speaker, self._node, self._noun, self._determiners = speaker, node, noun, determiners
        self._use = use.inner("modifier", node.lemma)._replace(controller=noun)
        self._case = noun.top.feats.get("Case", "")
        self.ranking: list[Word] = []
        self.adjectives: list[Word] = []
        self.compounds: list[Word] = []
        self.late_adjectives: list[Word] = []
        # What the owner follows, what it precedes, and what closes the phrase.
        self.close: list[Word] = []
        self.far: list[Word] = []
        self.clauses: list[Word] = []
        # What opens it, before even the determiner: *only the best*.
        self.adverbs: list[Word] = []
        for other in node.take():
            self._add(other)

    def around(
        self, determiners: list[Word], numeral: list[Word], noun: list[Word], owner: list[Word]
    ) -> list[Word]:
        before = [*determiners, *self.ranking, *numeral, *self.adjectives, *self.compounds]
        after = [*self.late_adjectives, *self.close, *owner, *self.far, *self.clauses]
        return [*self.adverbs, *before, *noun, *after]

    def after(self, pronoun: list[Word]) -> list[Word]:
        """A pronoun's adjectives follow it: *nothing new*."""
        adjectives = [*self.ranking, *self.adjectives, *self.compounds, *self.late_adjectives]
        return [*self.adverbs, *pronoun, *adjectives, *self.close, *self.far, *self.clauses]

    def _add(self, node: Stated) -> None:
        speaker, top, use = self._speaker, self._noun.top, self._use
        is_ordinal = node.feats.get("NumType") == "Ord"
        if node.upos == "VERB":
            self._add_clause(node)
        elif "Aside" in node.feats:
            role = "predicate" if node.upos == "ADJ" else "standard"
            phrase = speaker.between_commas(speaker.say(node, use.inner(role, case=self._case)))
            relation = "acl" if node.upos == "ADJ" else "nmod" if node.link else "appos"
            self.clauses += phrase.under(top, relation)
        elif node.link:
            self._add_linked(node)
        elif node.upos == "ADJ" or is_ordinal:
            self._add_adjective(node, is_ordinal)
        elif node.upos == "ADV":
            field = self.far if node.place == "Last" else self.adverbs
            field += speaker.say(node, use).under(top, "advmod")
        else:
            self._add_nominal(node)

    def _add_clause(self, node: Stated) -> None:
        speaker, is_aside = self._speaker, "Aside" in node.feats
        is_statement = speaker.words.has("statements", self._node.lemma) and node.find("A1")
        is_relative = node.relation.endswith("INV") and not node.link and not is_statement
        role = "relative" if is_relative else "modifier" if node.link else "complement"
        use = self._use._replace(role=role, antecedent=self._noun, is_aside=is_aside)
        phrase = speaker.say(node, use)
        if is_aside or (speaker.phrasing.clause_commas and (phrase.is_finite or phrase.marker)):
            speaker.between_commas(phrase)
        relation = "acl:relcl" if is_relative and phrase.is_finite else "acl"
        self.clauses += phrase.under(self._noun.top, relation)

    def _add_linked(self, node: Stated) -> None:
        """A bare noun names a kind, and stays with its head: *le compte en banque de Clinton*."""
        speaker, top, link = self._speaker, self._noun.top, node.link
        is_kind = speaker.phrasing.head_first and node.upos == "NOUN" and len(node.dependents) == 1
        phrase = speaker.say(node, self._use)
        self._noun.asks |= phrase.asks
        is_close = is_kind and not self.far and not self.clauses
        (self.close if is_close else self.far).extend(phrase.under(top, "nmod"))
        if link == speaker.words.said("of") and self._is_quantifier():
            agreed = phrase.concord.features("Gender", "Number")
            top.feats |= {f"{name}[agr]": value for name, value in agreed.items()}

    def _is_quantifier(self) -> bool:
        """*Half of the items are late*, *a number of them are*, but *the number of items is*."""
        speaker, lemma = self._speaker, self._node.lemma
        is_indefinite = any(is_article(speaker, d, INDEFINITE) for d in self._determiners)
        is_counting = is_indefinite and speaker.words.has("indefinite_quantifiers", lemma)
        is_singular = self._noun.concord.number == "Sing" or speaker.words.has("invariable", lemma)
        return is_singular and (is_counting or speaker.words.has("quantifiers", lemma))

    def _add_adjective(self, node: Stated, is_ordinal: bool) -> None:
        speaker = self._speaker
        is_first = stands_first(speaker, node)
        is_ranking = speaker.words.has("before_count", node.lemma) or (
            not speaker.phrasing.head_first and (is_ordinal or node.feats.get("Degree") == "Sup")
        )
        if not is_first and speaker.phrasing.complements_first:
            cause = f"{shorten(node.lemma)} cannot follow its noun in this language"
            raise TreeError(cause, "make it an aside")
        phrase = speaker.say(node, self._use._replace(role="attribute"))
        if not is_first:
            field = self.late_adjectives if len(phrase.words) < 4 and not self.close else self.far
        else:
            field = self.ranking if is_ranking and not self.adjectives else self.adjectives
        field += phrase.under(self._noun.top, "amod")
        self.far += phrase.tail

    def _add_nominal(self, node: Stated) -> None:
        """Another noun, a name, a text or an amount."""
        speaker, top, kind = self._speaker, self._noun.top, self._speaker.phrasing.noun_modifier
        is_amount = bool(node.feats.get("Format") or any(map(is_count, node.dependents)))
        is_label = node.upos != "NOUN" and not is_amount
        if node.place == "First" or (kind == "compound" and not node.place and self._opens(node)):
            self.compounds += self._compound(node).under(top, "compound")
        elif is_label or node.place or kind == "compound":
            # A Russian name is declined with a title, and cited after any other noun.
            case = self._case if self._noun.is_person else "Nom" * bool(self._case)
            phrase = speaker.say(node, self._use._replace(case=case))
            self.close += phrase.under(top, "appos" if self._noun.is_person else "dep")
        elif kind == "genitive" and not is_amount:
            self.close += speaker.say(node, self._use._replace(case="Gen")).under(top, "nmod")
        elif is_amount and (link := speaker.words.said("amount link", "of")):
            self.far += behind(speaker, link, node, self._use).under(top, "nmod")
        elif kind == "follows" or speaker.words.has("containers", self._node.lemma):
            self.close += speaker.say(node, self._use._replace(case=self._case)).under(top, "appos")
        else:
            cause = f"{shorten(node.lemma)} cannot stand beside {shorten(self._node.lemma)}"
            raise TreeError(cause, "write their compound as one lemma, or use a preposition")

    def _opens(self, node: Stated) -> bool:
        """*The London branch* and *a 3-1 win*, but *the director Ann Lee* and *order #17*."""
        speaker, head = self._speaker, self._node
        if node.upos == "NOUN" or node.feats.get("Format"):
            return True
        if node.upos == "PROPN" and self._noun.is_person:
            return node.feats.get("Animacy") == "Nhum"
        if node.upos == "PROPN":
            return not speaker.words.has("named", head.lemma)
        if any(is_article(speaker, d, INDEFINITE) for d in self._determiners):
            return True
        is_definite = any(is_article(speaker, d, DEFINITE) for d in self._determiners)
        is_label = speaker.words.has("labelled", head.lemma) or node.lemma.startswith("#")
        return not is_label and (is_definite or self._noun.concord.number == "Plur")

    def _compound(self, node: Stated) -> Phrase:
        """A counted noun is one word in the singular: *a 5-star hotel*."""
        speaker, count = self._speaker, node.take_one(is_count)
        if count and (count.dependents or node.dependents):
            raise TreeError(f"the counted {shorten(node.lemma)} has modifiers", "give it as text")
        phrase = speaker.say(node, self._use._replace(role="attribute"))
        if count:
            text = speaker.say(count, Use("attribute")).top.form
            speaker.keep(phrase.top, f"{text}-{phrase.top.lemma}")
        return phrase
