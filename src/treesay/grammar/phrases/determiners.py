"""Articles and other determiners."""

from treesay.grammar.arcs import Word
from treesay.grammar.phrases.speaker import Phrase, Speaker, form_of
from treesay.grammar.phrases.stated import Stated

DEFINITE, INDEFINITE = 0, 1


def the(speaker: Speaker, kind: int = DEFINITE) -> str:
    """The name of an article, or nothing if the language has none."""
    paradigms = speaker.phrasing.determiners
    return paradigms[kind][0] if paradigms else ""


def is_article(speaker: Speaker, node: Stated, kind: int) -> bool:
    paradigm = speaker.phrasing.paradigm(node.lemma)
    return bool(paradigm) and paradigm[0] == the(speaker, kind)


def is_partitive(speaker: Speaker, word: str) -> bool:
    return speaker.phrasing.paradigm(word)[:1] == [speaker.words.said("partitive")]


def is_plural(speaker: Speaker, word: str) -> bool:
    """Whether a determiner is plural by its very form: *these*, *several*."""
    paradigm = speaker.phrasing.paradigm(word)
    if speaker.words.has("plural_determiners", word):
        return True
    plural = paradigm[-2:] if len(paradigm) == 4 else paradigm[-1:]
    singular = paradigm[: -len(plural)] if 1 < len(paradigm) < 16 else paradigm
    return word.lower() in plural and word.lower() not in singular


def article(speaker: Speaker, word: str, noun: Word) -> list[Word]:
    """A determiner that a rule adds."""
    return determiner(speaker, Stated(word, "DET"), Phrase(noun, [noun])) if word else []


def determiner(speaker: Speaker, node: Stated, noun: Phrase) -> list[Word]:
    words, top = speaker.words, noun.top
    paradigm = speaker.phrasing.paradigm(node.lemma)
    name = paradigm[0] if paradigm else words.get("other_names", node.lemma, node.lemma)
    if not speaker.check_function_word("determiner", node, bool(paradigm) or name != node.lemma):
        word = speaker.word(node)
        # Where nouns have cases, it may be an adjective that has to agree.
        is_declined = speaker.grammar.cases and speaker.morphology.knows(node.lemma)
        return Phrase(word, [word if is_declined else speaker.keep(word)]).under(top, "det")
    noun.asks |= words.has("asking", name)
    if not paradigm:
        phrase = _invariable(speaker, node, name)
    elif form := form_of(paradigm, top.feats):
        phrase = _declined(speaker, node, paradigm, form, top)
    else:
        return []
    if name in (the(speaker), the(speaker, INDEFINITE)):
        definite = "Def" if name == the(speaker) else "Ind"
        phrase.top.feats |= {"Definite": definite, "PronType": "Art"}
    return phrase.under(top, "det")


def _invariable(speaker: Speaker, node: Stated, name: str) -> Phrase:
    """Russian has too many forms for a table, so there the wording inflects it."""
    if speaker.phrasing.tabled or name in speaker.grammar.tables.invariable:
        return speaker.fixed(name.lower(), "DET", node)
    word = speaker.word(node, name.lower())
    return Phrase(word, [word])


def _declined(speaker: Speaker, node: Stated, paradigm: list[str], form: str, noun: Word) -> Phrase:
    """A partitive is a preposition and an article, so that they fuse or part as any others do."""
    if is_partitive(speaker, paradigm[0]) and noun.feats["Number"] == "Sing":
        phrase = speaker.fixed(speaker.words.said("of"), "ADP", node)
        (own,) = article(speaker, the(speaker), noun)
        phrase.top.feats["ExtPos"], own.head, own.relation = "DET", phrase.top, "fixed"
        return Phrase(phrase.top, [*phrase.words, own])
    if " " in form:
        *others, last = form.split()
        phrase = speaker.fixed(" ".join(others), "DET", node)
        word = Word(lemma=last, upos="DET", head=phrase.top, relation="fixed")
        speaker.spell(word, [last], word)
        return Phrase(phrase.top, [*phrase.words, word])
    word = speaker.word(node, paradigm[0].split()[0], "DET")
    speaker.spell(word, paradigm, noun)
    return Phrase(word, [word])
