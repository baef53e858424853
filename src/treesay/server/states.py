"""What each clause of a sentence states now, in the keywords by which it could be changed."""

from contextlib import suppress

from treesay.errors import TreeError
from treesay.grammar.analysis import analyse
from treesay.grammar.arcs import Arcs
from treesay.grammar.clause import Verbal
from treesay.grammar.families import grammar_of
from treesay.grammar.syntax import Syntax
from treesay.sentence import Sentence

# Reading one clause costs as much as the sentence is long.
_MOST_WORDS = 200
_TENSES = {"Pres": "present", "Past": "past", "Imp": "past", "Pret": "past", "Fut": "future"}


def clause_states(sentence: Sentence, language: str) -> dict[int, dict[str, object]]:
    """By the `id` of each verb or predicate whose clause the language's grammar understands."""
    syntax, states = grammar_of(language), {}
    if not isinstance(syntax, Syntax) or len(sentence.words) > _MOST_WORDS:
        return {}
    arcs = Arcs(sentence.to_tree().words)
    for id, word in enumerate(arcs.words, start=1):
        if word.upos in ("VERB", "AUX") or arcs.below(word, "cop"):
            with suppress(TreeError):
                states[id] = _keywords(analyse(arcs, word, syntax).verbal)
    return states


def _keywords(verbal: Verbal) -> dict[str, object]:
    has_tense = not verbal.form and verbal.mood in ("Ind", "Sub")
    switches = ("perfect", "progressive", "passive", "negated", "question")
    tense = _TENSES.get(verbal.tense) if has_tense else None
    return {"tense": tense, **{name: getattr(verbal, name) for name in switches}}
