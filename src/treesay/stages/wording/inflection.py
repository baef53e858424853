"""Choosing each word's form, with its neighbours and the tree in view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treesay.language import Language
from treesay.modelfile import Part
from treesay.modelfile.tables import Memo
from treesay.morphology.edits import fold, is_literal
from treesay.morphology.paradigms import Form, Paradigms, Vocabulary
from treesay.morphology.ranker import Choices, Codes, Ranker
from treesay.morphology.tags import Tag
from treesay.stages.wording.context import Context, Speech, Templates
from treesay.stages.wording.lexicon import Lexicon
from treesay.stages.wording.variants import Variants
from treesay.trees.batch import Column, Lexeme, gathered
from treesay.trees.skeleton import Node

# A change of form is passed back along the sentence this many words at most.
_ROUNDS = 5
# How far past quotes, brackets and symbols the next sound is looked for.
_LOOK_AHEAD = 4


@dataclass
class Inflected:
    """A batch's words with their forms, by row. `spelt` is `forms` as a column."""

    context: Context
    forms: list[str]
    spelt: Column
    origins: list[str]
    scores: list[float]
    # For a word that had a choice or is a guess, each folded form's log probability.
    chances: dict[int, dict[str, float]]
    # The form came from the tree or the user's lexicon; and nothing at all may be done to it.
    given: NDArray[np.bool_]
    fixed: NDArray[np.bool_]

    def respell(self, forms: Mapping[int, str]) -> None:
        new = Column.of(forms.values())
        self.context.set_forms(list(forms), new)
        self.spelt.numbers[list(forms)] = new.numbers + len(self.spelt.values)
        self.spelt.values.extend(new.values)
        for row, form in forms.items():
            self.forms[row] = form


def form_choices(features: Codes, options: Sequence[Sequence[Form]]) -> Choices:
    return Choices(
        features,
        np.array([len(forms) for forms in options], np.intp),
        np.array([option.label for forms in options for option in forms], np.uint32),
        np.array([option.prior for forms in options for option in forms], np.float64),
    )


def is_fixed(word: Node | Lexeme) -> bool:
    """Whether a word is spoken exactly as it was given."""
    return word.verbatim or is_literal(word.lemma)


def _in_own_script(options: list[Form], nodes: list[Node], scripts: list[str]) -> list[Form]:
    """The forms in the script of the tree's lemmas: the plural of 他 is 他們 or 他们."""

    def strangers(text: str, script: str) -> int:
        return len(text) - len(text.encode(script, "ignore").decode(script))

    lemmas = "".join([node.lemma for node in nodes])
    script = min(scripts, key=lambda script: strangers(lemmas, script))
    return [option for option in options if not strangers(option.form, script)] or options


class Inflector:
    def __init__(
        self,
        part: Part,
        vocabulary: Vocabulary,
        paradigms: Paradigms,
        language: Language,
        lexicon: Lexicon | None,
    ) -> None:
        self._vocabulary, self._paradigms, self._lexicon = vocabulary, paradigms, lexicon
        self._variants = Variants(language, vocabulary.alphabet)
        self._templates, self._ranker = Templates(part, "form"), Ranker(part, "form-weights")
        self._known, self._scripts = Memo(), language.letters.scripts
        # Contracting comes later and makes these. Alone, they would give "we wo not go".
        self._full_forms = {
            short: full
            for entry in language.contractions
            for full, short in entry.host_forms().items()
            if short != full
        }

    def inflect(
        self, speech: Speech, tags: Column, demands: Mapping[int, str], settled: Mapping[int, Form]
    ) -> Inflected:
        """All is by row. `demands` has the folded forms that some must choose."""
        lexemes, count = speech.lexemes, len(tags.values)
        pairs = Column.of((lexemes.numbers * count + tags.numbers).tolist())
        words = [
            (lexemes.values[pair // count], tags.values[pair % count]) for pair in pairs.values
        ]
        options = Column(self._options(words), pairs.numbers)
        if settled:
            pairs.numbers[list(settled)] = len(options.values) + np.arange(len(settled))
            options.values.extend([form] for form in settled.values())
        spelt = Column([forms[0].form for forms in options.values], pairs.numbers.copy())
        inflected = Inflected(
            Context(speech, tags, spelt, self._vocabulary.alphabet),
            gathered(*spelt),
            spelt,
            gathered([forms[0].origin for forms in options.values], pairs.numbers),
            [0.0] * len(pairs.numbers),
            {},
            given := options.map(lambda forms: forms[0].origin == "given"),
            given & lexemes.map(is_fixed) if given.any() else given,
        )
        open_ = np.flatnonzero(options.map(lambda forms: len(forms) > 1 or forms[0].doubt))
        choices = dict(
            zip(open_.tolist(), gathered(options.values, pairs.numbers[open_]), strict=True)
        )
        for row in np.flatnonzero(lexemes.map(self._variants.decide) & ~given).tolist():
            if row not in settled:
                choices[row] = self._variant(speech, tags, inflected.forms, row)
        for row in choices if self._scripts else ():
            choices[row] = _in_own_script(choices[row], speech.locate(row)[0].nodes, self._scripts)
        for row in demands.keys() & choices.keys():
            choices[row] = [o for o in choices[row] if fold(o.form) == demands[row]] or choices[row]
        self._choose(inflected, choices)
        return inflected

    def _options(self, words: list[tuple[Lexeme, Tag]]) -> list[list[Form]]:
        """The forms open to each word, likeliest first."""
        options = list(map(self._known.get, words))
        missing = []
        for number in [number for number, forms in enumerate(options) if forms is None]:
            word, tag = words[number]
            if (
                given := word.lemma
                if is_fixed(word)
                else self._lexicon and self._lexicon.form(word, tag)
            ):
                options[number] = [Form(given, 0, 0.0, "given")]
            else:
                missing.append(number)
        asked = [(words[number][0].lemma, words[number][1]) for number in missing]
        for number, forms in zip(missing, self._paradigms.forms(asked), strict=True):
            options[number] = self._unbound(forms) if len(forms) > 1 else forms
            self._known.keep(words[number], options[number])
        return options  # type: ignore[return-value]

    def _unbound(self, forms: list[Form]) -> list[Form]:
        spelt = {fold(option.form) for option in forms}
        return [option for option in forms if self._full_forms.get(fold(option.form)) not in spelt]

    def _variant(self, speech: Speech, tags: Column, forms: list[str], row: int) -> list[Form]:
        _, order, place = speech.locate(row)
        before = (forms[row - 1], tags.values[tags.numbers[row - 1]]) if place else None
        after = forms[row + 1 : row + min(1 + _LOOK_AHEAD, len(order) - place)]
        word = speech.lexemes.values[speech.lexemes.numbers[row]]
        return self._variants.options(word, before, after)

    def _choose(self, words: Inflected, options: dict[int, list[Form]]) -> None:
        """Each word starts with its first option, and ends with its likeliest."""
        scores = {row: [0.0] for row in options}
        chosen = dict.fromkeys(options, 0)
        words.respell(
            {r: own[0].form for r, own in options.items() if own[0].form != words.forms[r]}
        )
        rows = [row for row, forms in options.items() if len(forms) > 1]
        for _ in range(_ROUNDS):
            if not rows:
                break
            features = words.context.features(self._templates, np.array(rows))
            choices = form_choices(features, [options[row] for row in rows])
            ranked, changed = self._ranker.rank(choices).tolist(), {}
            for row, start in zip(rows, choices.starts.tolist(), strict=True):
                own = scores[row] = ranked[start : start + len(options[row])]
                if (best := own.index(max(own))) != chosen[row]:
                    chosen[row], changed[row] = best, options[row][best].form
            words.respell(changed)
            followed = words.context.has_next()
            rows = [r - 1 for r in changed if len(options.get(r - 1, ())) > 1 and followed[r - 1]]
        for row, own in scores.items():
            forms, best = options[row], chosen[row]
            words.origins[row], words.scores[row] = (
                forms[best].origin,
                own[best] + forms[best].doubt,
            )
            words.chances[row] = {
                fold(o.form): s + o.doubt for o, s in zip(forms, own, strict=True)
            }
