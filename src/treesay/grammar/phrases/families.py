"""What each family of languages does otherwise in its phrases, and each language in its family."""

import re
from functools import cache

from treesay.grammar.arcs import Concord
from treesay.grammar.families import grammar_of
from treesay.grammar.phrases.phrasing import PhraseRules
from treesay.grammar.phrases.words import Words, words_of


class EnglishPhrases(PhraseRules):
    pass


class _VerbLast(PhraseRules):
    noun_modifier = "content"
    complements_first = True
    participles = ("", "")
    linked_form = "Inf"
    unreal = None
    opening_comma = False
    inside = "."
    after_question = ","

    def is_synthetic(self, degree: str, is_attribute: bool, has_form: bool) -> bool:
        return True


class GermanPhrases(_VerbLast):
    owner = "genitive"
    clause_commas = True
    _ENDINGS = "er e es e en e es e em er em en es er es er"

    def paradigms(self, words: Words) -> list[list[str]]:
        endings = self._ENDINGS.split()
        # *Ein* has no ending in the masculine nominative, and in the neuter's two direct cases.
        mixed = ["" if n in (0, 2, 6) else ending for n, ending in enumerate(endings)]
        article = ["" if n % 4 == 3 else "ein" + ending for n, ending in enumerate(mixed)]
        like_ein = [
            [re.sub("euer(?=.)", "eur", stem + ending) for ending in mixed]
            for stem in words.said("like ein").split()
        ]
        like_dieser = [[stem + e for e in endings] for stem in words.said("like dieser").split()]
        return [*words.paradigms, article, *like_ein, *like_dieser]

    def pronominal(self, link: str, kind: str) -> str:
        if kind == "Rel" or not self.words.has("pronominal", link):
            return ""
        return ("da" if kind == "Dem" else "wo") + "r" * (link[0] in "aiuü") + link

    def dative_plural(self, unit: str) -> str:
        return re.sub("(?<=[a-zß])(e|er|el)$", r"\1n", unit)

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "."

    def ordinal_stem(self, spelt: str) -> str:
        return spelt.removesuffix("e")


class DutchPhrases(_VerbLast):
    owner = "link"
    detached_owner = True

    def gender(self, gender: str) -> str:
        return "Neut" if gender == "Neut" else "Com"

    def attribute_features(self, noun: Concord, determiners: list[str]) -> dict[str, str]:
        """An adjective has no ending before an indefinite neuter."""
        is_definite = any(not self.words.has("indefinite", word) for word in determiners)
        return noun.features("Gender", "Number") | {"Definite": "Def" if is_definite else "Ind"}

    def pronominal(self, link: str, kind: str) -> str:
        if not self.words.has("pronominal", link):
            return ""
        return ("er" if kind == "Dem" else "waar") + {"met": "mee", "tot": "toe"}.get(link, link)

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "e"


class RomancePhrases(PhraseRules):
    head_first = True
    noun_modifier = "follows"
    owner = "link"
    second_possessive = "after"
    participles = ("Part", "Ger Part")
    linked_form = "Inf"
    unreal = ("Sub", "Imp")
    sequence_of_tenses = True
    late_subjects = True
    inside = ""
    after_question = ".,"

    def is_synthetic(self, degree: str, is_attribute: bool, has_form: bool) -> bool:
        return False

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "ª" if spelt.removesuffix("s")[-1] in "ae" else "º"


class FrenchPhrases(RomancePhrases):
    second_possessive = "link"
    detached_owner = True
    always_repeats = True
    repeated_article = True
    participles = PhraseRules.participles
    unreal = ("Ind", "Imp")
    sequence_of_tenses = False
    inside = "."
    after_question = ""
    first_of_month = "1er"

    def name_article(self, name: str, link: str, is_person: bool) -> tuple[str, str]:
        """*Au Havre*, but *à Le Corbusier*."""
        article, _, rest = name.partition(" ")
        is_place = not is_person or self.words.has("fused_names", rest)
        is_fused = article in ("Le", "Les") and re.search("(^|[ '])(à|de)$", link)
        return (article.lower(), rest) if rest and is_place and is_fused else ("", name)

    def is_singular(self, count: str) -> bool:
        return abs(float(count)) < 2

    def ordinal_mark(self, number: int, spelt: str) -> str:
        mark = "e" if number != 1 else "re" if "ère" in spelt else "er"
        return mark + "s" * spelt.endswith("s")


class SpanishPhrases(RomancePhrases):
    def is_singular(self, count: str) -> bool:
        return abs(float(count)) == 1

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return ".er" if spelt.endswith("er") else "." + super().ordinal_mark(number, spelt)


class ItalianPhrases(RomancePhrases):
    second_possessive = "before"
    first_of_month = "1º"


class PortuguesePhrases(RomancePhrases):
    possessive_article = True
    anticipated = "Fut"
    inside = "."
    after_question = ","

    def is_singular(self, count: str) -> bool:
        return 0 < abs(float(count)) < 2


class RussianPhrases(PhraseRules):
    noun_modifier = "genitive"
    owner = "genitive"
    second_possessive = "before"
    tabled = False
    animacy = True
    agreeing_most = True
    participles = ("", "Ger")
    linked_form = "Inf"
    unreal = None
    late_subjects = True
    clause_commas = True
    opening_comma = False
    conjunct_commas = True
    inside = ""
    largest_ordinal = 199
    spells_fractions = False

    def declines_name(self, word: str, gender: str) -> bool:
        """Neither *Google* nor *ФБР* nor *Осло* does, nor a woman's name in a consonant."""
        endings = "бвгджзйклмнпрстфхцчшщьая" if gender == "Masc" else "аяь"
        return bool(re.fullmatch(f"[А-ЯЁа-яё-]*[а-яё][{endings}]", word))

    def is_synthetic(self, degree: str, is_attribute: bool, has_form: bool) -> bool:
        """The comparative does not decline, and the superlative is bookish."""
        return has_form and degree == "Cmp" and not is_attribute

    def is_singular(self, count: str) -> bool:
        return count.endswith("1") and not count.endswith("11") and "." not in count

    def ordinal_mark(self, number: int, spelt: str) -> str:
        return "-" + (spelt[-1] if spelt[-2] in "аеиоуыья" else spelt[-2:])


_PHRASINGS = (
    EnglishPhrases,
    GermanPhrases,
    DutchPhrases,
    FrenchPhrases,
    SpanishPhrases,
    ItalianPhrases,
    PortuguesePhrases,
    RussianPhrases,
)


@cache
def phrasing_of(language: str) -> PhraseRules | None:
    """That of a language, by its code or its name, if sentences can be built in it."""
    if not (words := words_of(grammar_of(language).code)):
        return None
    return next(kind for kind in _PHRASINGS if kind.__name__ == f"{words.phrasing}Phrases")(words)
