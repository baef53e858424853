"""How phrases are put together in each family of languages, and where one language differs."""

import re
from typing import ClassVar

from treesay.grammar.phrases.words import Words

CASES = ("Nom", "Acc", "Dat", "Gen")


class Phrasing:
    """English is the plain case."""

    # Adjectives and other nouns follow a noun: *pommes de terre*.
    head_first: ClassVar[bool] = False
    # What a noun does that modifies another: "compound", "follows", "genitive" or "content".
    noun_modifier: ClassVar[str] = "compound"
    # How a noun owns: "clitic", "link" or "genitive".
    owner: ClassVar[str] = "clitic"
    # How *my* stands beside a determiner: "link", "after" the noun or "before" it.
    second_possessive: ClassVar[str] = "link"
    # *Whose* opens its clause alone, and leaves its noun an article: *dont la commande*.
    detached_owner: ClassVar[bool] = False
    # A superlative after its noun has an article of its own: *la boîte la plus chère*.
    repeated_article: ClassVar[bool] = False
    # The words for *more* and *most* serve "all" adjectives, or the "long" ones, or "none".
    analytic: ClassVar[str] = "long"
    # An adjective's complements stand before it, when it stands before its noun.
    complements_first: ClassVar[bool] = False
    # Commas stand around every subordinate clause, and after every phrase that opens a clause.
    clause_commas: ClassVar[bool] = False
    opening_comma: ClassVar[bool] = True
    declines_names: ClassVar[bool] = False
    # The forms that a clause may have in place of a finite one, by whether it is a relative.
    participles: ClassVar[set[tuple[bool, str]]] = {
        (is_relative, form) for is_relative in (True, False) for form in ("Ger", "Part")
    }
    # The form of a verb after a preposition.
    linked_form: ClassVar[str] = "Ger"
    # The mood and tense of an unreal condition; the subjunctive tense of a time to come.
    unreal: ClassVar[tuple[str, str] | None] = ("Ind", "Past")
    anticipated: ClassVar[str] = "Pres"
    # A subjunctive is past below a past.
    sequence_of_tenses: ClassVar[bool] = False
    # The full stop of direct speech stands inside its marks.
    stop_inside: ClassVar[bool] = True
    first_of_month: ClassVar[str] = "1"
    # CLDR's rules spell no greater ordinal well.
    largest_ordinal: ClassVar[int] = 1000

    def __init__(self, words: Words) -> None:
        self.words = words
        self._paradigms: dict[str, list[str]] = {}
        for paradigm in self.determiners():
            for form in filter(None, paradigm):
                self._paradigms.setdefault(form, paradigm)

    def determiners(self) -> list[list[str]]:
        """Paradigms, the definite article's and the indefinite's first."""
        return self.words.paradigms

    def paradigm(self, word: str) -> list[str]:
        """That of the determiner which has a form, or nothing."""
        name = self.words.get("other_names", word, word)
        return self._paradigms.get(name) or self._paradigms.get(name.lower(), [])

    def is_singular(self, count: str) -> bool:
        """Whether a number, as it is rounded, takes a singular."""
        return count.lstrip("-") == "1"

    def pronominal(self, link: str, kind: str) -> str:
        """One word for a preposition and a thing's pronoun, which is personal, asks or relates."""
        return ""

    def dative_plural(self, unit: str) -> str:
        return unit

    def ordinal_mark(self, number: int, spelt: str) -> str:
        """What follows an ordinal's digits, given the ordinal of the last two as it agrees."""
        return spelt[-2:]


class English(Phrasing):
    pass


class _Continental(Phrasing):
    noun_modifier = "content"
    analytic = "none"
    complements_first = True
    opening_comma = False
    participles: ClassVar[set[tuple[bool, str]]] = set()
    linked_form = "Inf"
    unreal = None


class German(_Continental):
    owner = "genitive"
    clause_commas = True
    _ENDINGS = "er e es e en e es e em er em en es er es er"
    _FUSING = "an auf aus bei durch für gegen hinter in mit nach neben über um unter von vor zu"

    def determiners(self) -> list[list[str]]:
        endings = self._ENDINGS.split()
        # *Ein* has no ending where *der* is *der* or *das*.
        mixed = ["" if n in (0, 2, 6) else ending for n, ending in enumerate(endings)]
        stems = sorted([*self.words.listed("like_ein") - {"ein"}, "Ihr"])
        like_ein = [[re.sub("euer(?=.)", "eur", s + e) for e in mixed] for s in stems]
        article = ["" if n % 4 == 3 else "ein" + ending for n, ending in enumerate(mixed)]
        like_dieser = [[s + e for e in endings] for s in sorted(self.words.listed("like_dieser"))]
        return [*self.words.paradigms, article, *like_ein, *like_dieser]

    def pronominal(self, link: str, kind: str) -> str:
        if kind == "relative" or link not in self._FUSING.split():
            return ""
        return ("da" if kind == "personal" else "wo") + "r" * (link[0] in "aiuü") + link

    def dative_plural(self, unit: str) -> str:
        return re.sub("(?<=[a-zß])(e|er|el)$", r"\1n", unit)

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "."


class Dutch(_Continental):
    owner = "link"
    detached_owner = True
    _FUSING = (
        "aan achter bij boven door in met na naar naast om onder op over tegen tot uit van voor"
    )

    def pronominal(self, link: str, kind: str) -> str:
        if link not in self._FUSING.split():
            return ""
        return ("er" if kind == "personal" else "waar") + {"met": "mee", "tot": "toe"}.get(
            link, link
        )

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "e"


class Romance(Phrasing):
    head_first = True
    noun_modifier = "follows"
    owner = "link"
    second_possessive = "after"
    analytic = "all"
    linked_form = "Inf"
    unreal = ("Sub", "Imp")
    sequence_of_tenses = True
    participles: ClassVar[set[tuple[bool, str]]] = Phrasing.participles - {(True, "Ger")}

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "ª" if spelt.rstrip("s")[-1] in "ae" else "º"


class French(Romance):
    second_possessive = "link"
    detached_owner = True
    repeated_article = True
    unreal = ("Ind", "Imp")
    sequence_of_tenses = False
    first_of_month = "1er"
    participles = Phrasing.participles

    def is_singular(self, count: str) -> bool:
        return abs(float(count)) < 2

    def ordinal_mark(self, number: int, spelt: str) -> str:
        mark = "e" if number != 1 else "re" if "ère" in spelt else "er"
        return mark + "s" * spelt.endswith("s")


class Spanish(Romance):
    stop_inside = False

    def is_singular(self, count: str) -> bool:
        return abs(float(count)) == 1

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return ".er" if spelt.endswith("er") else "." + super().ordinal_mark(number, spelt)


class Italian(Romance):
    second_possessive = "before"
    stop_inside = False
    first_of_month = "1º"


class Portuguese(Romance):
    anticipated = "Fut"

    def is_singular(self, count: str) -> bool:
        return 0 < abs(float(count)) < 2


class Russian(Phrasing):
    noun_modifier = "genitive"
    owner = "genitive"
    second_possessive = "before"
    clause_commas = True
    opening_comma = False
    declines_names = True
    linked_form = "Inf"
    unreal = None
    stop_inside = False
    largest_ordinal = 199
    participles: ClassVar[set[tuple[bool, str]]] = {(False, "Ger")}

    def is_singular(self, count: str) -> bool:
        return count.endswith("1") and not count.endswith("11") and "." not in count

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "-" + (spelt[-1] if spelt[-2] in "аеиоуыья" else spelt[-2:])


FAMILIES: dict[str, type[Phrasing]] = {
    family.__name__: family
    for family in (English, German, Dutch, French, Spanish, Italian, Portuguese, Russian)
}
