"""Personal pronouns: which one a word is, whatever its treebank calls it, and its forms."""

from collections.abc import Sequence
from typing import NamedTuple

from treesay.grammar.arcs import Concord, Word, lemma_of, overlap, spelling_of


class Pronoun(NamedTuple):
    # As its verb has it, so that Spanish "usted" is of the third person.
    concord: Concord
    is_polite: bool
    # By use: Nom and each other case, "stressed", "reflexive", "owner". The usual one is first.
    spellings: dict[str, list[str]]

    def form(self, use: str) -> str:
        """Nothing if the table has no such column."""
        return self.spellings.get(use, [""])[0]


class Pronouns:
    def __init__(self, rows: Sequence[str]) -> None:
        header, *cells = [row.split() for row in rows] or [[]]
        self.uses = header[3:]
        self.all = [
            Pronoun(
                Concord(gender.strip("-"), number, person[0]),
                person.endswith("p"),
                {use: form.split("|") for use, form in zip(self.uses, forms, strict=True)},
            )
            for gender, number, person, *forms in cells
        ]
        self._spelt: dict[str, list[Pronoun]] = {}
        # A subject's form counts first: German "ihr" is "you" rather than "her".
        uses = [use for use in self.uses if use != "owner"]
        for use in uses:
            for pronoun in self.all:
                for spelling in pronoun.spellings[use]:
                    self._spelt.setdefault(spelling.lower(), []).append(pronoun)
        plain = {
            s for p in self.all for use in uses if use != "reflexive" for s in p.spellings[use]
        }
        self._reflexives = self._spelt.keys() - {spelling.lower() for spelling in plain}

    def named(self, text: str) -> Pronoun | None:
        """The pronoun that has a form. Capitals tell German *Sie* from *sie*."""
        found = self._spelt.get(text.lower(), [])
        exact = (p for p in found if any(text in own for own in p.spellings.values()))
        return next(exact, found[0] if found else None)

    def of(self, word: Word) -> Pronoun | None:
        """The personal pronoun that a word is. Its features count for more than its lemma."""
        feats = word.feats
        if word.upos != "PRON" or "Poss" in feats or "Prs" not in feats.get("PronType", "Prs"):
            return None
        spelt = self._spelt.get(spelling_of(word).lstrip("-").removeprefix("t-"))
        if not (listed := spelt or self._spelt.get(lemma_of(word))):
            return None
        polite = feats.get("Polite") == "Form"
        fitting = [pronoun for pronoun in listed if _fits(pronoun, feats)]
        if exact := [p for p in fitting if p.is_polite == polite or p.form("Nom") == word.lemma]:
            return next((p for p in exact if p.form("Nom") == word.lemma), exact[0])
        if fitting and not (polite and any(p.is_polite for p in self.all)):
            return fitting[0]
        usual = listed[0].concord
        stated = Concord(*map(feats.get, ("Gender", "Number", "Person"), usual))
        return self.nearest(stated, polite)

    def owner(self, word: Word) -> Pronoun | None:
        """The pronoun that a possessive stands for: *she* for *her*."""
        if "Poss" not in word.feats and word.relation not in ("nmod:poss", "det:poss"):
            return None
        names = spelling_of(word), lemma_of(word)
        found = (p for name in names for p in self.all if p.form("owner").lower() == name)
        return next(found, None)

    def nearest(self, concord: Concord, polite: bool = False) -> Pronoun:
        """By person first, then number, then gender."""

        def likeness(pronoun: Pronoun) -> tuple[bool, ...]:
            gender, number, person, _ = pronoun.concord
            is_person = person == concord.person or (polite and pronoun.is_polite)
            is_number = number == (concord.number or "Sing")
            return is_person, pronoun.is_polite == polite, is_number, gender == concord.gender

        return max(self.all, key=likeness)

    def is_reflexive(self, word: Word) -> bool:
        """By its features or by a form that is never anything else."""
        if word.upos != "PRON" or "Poss" in word.feats:
            return False
        return word.feats.get("Reflex") == "Yes" or spelling_of(word) in self._reflexives


def _fits(pronoun: Pronoun, feats: dict[str, str]) -> bool:
    gender, number, person, _ = pronoun.concord
    # Swedish "han" and "hon" are both of the common gender.
    genders = feats.get("Gender", gender).replace("Com", "Com,Masc,Fem")
    # A polite form is of the second person to some treebanks, and of the third to its verb.
    is_person = feats.get("Person", person) in (person, *"23" * pronoun.is_polite)
    # French "vous" is plural to its verb, though it be said to one.
    is_plural = (person, number) == ("2", "Plur")
    is_number = is_plural or overlap(feats.get("Number", number), number)
    return is_person and is_number and (not gender or overlap(genders, gender))
