"""Steps 2 and 3: listing each word's forms, and choosing one with its neighbours in view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.modelfile.hashing import Codes
from treesay.modelfile.tables import Memo
from treesay.morphology.edits import fold, is_literal
from treesay.morphology.lemmas import Morphology
from treesay.morphology.lexicon import Lexicon
from treesay.morphology.paradigms import Form
from treesay.morphology.ranker import Choices, Ranker
from treesay.morphology.tags import Tag
from treesay.stages.wording.context import Context, Speech, Templates
from treesay.stages.wording.liaisons import LOOK_AHEAD, Liaisons
from treesay.stages.wording.originals import Originals
from treesay.stages.wording.tagging import Tagged
from treesay.trees.batch import Column, Lexeme, gathered
from treesay.trees.skeleton import Node

# A change of form is passed back along the sentence this many words at most.
_ROUNDS = 5


@dataclass
class Inflected:
    """A batch's words with their forms, by row. `spelt` is `forms` as a column."""

    context: Context
    tags: Column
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


def _replace(options: Column, row: int, forms: list[Form]) -> None:
    options.numbers[row] = len(options.values)
    options.values.append(forms)


def _in_own_script(options: list[Form], nodes: list[Node], scripts: list[str]) -> list[Form]:
    """The forms in the script of the tree's lemmas: the plural of 他 is 他們 or 他们."""

    def strangers(text: str, script: str) -> int:
        return len(text) - len(text.encode(script, "ignore").decode(script))

    lemmas = "".join([node.lemma for node in nodes])
    script = min(scripts, key=lambda script: strangers(lemmas, script))
    return [option for option in options if not strangers(option.form, script)] or options


class Inflector:
    def __init__(
        self, part: Part, morphology: Morphology, lexicon: Lexicon | None, liaisons: Liaisons
    ) -> None:
        self._morphology, self._lexicon = morphology, lexicon
        self._language = morphology.vocabulary.language
        self._liaisons = liaisons
        self._templates, self._ranker = Templates(part, "form"), Ranker(part, "form-weights")
        self._known = Memo()

    def inflect(
        self, speech: Speech, tagged: Tagged, demands: Mapping[int, str], originals: Originals
    ) -> Inflected:
        """`demands` has, by row, the folded forms that some must choose."""
        lexemes, tags = speech.lexemes, tagged.tags.take(speech.words)
        options = self._listed(speech, tags, tagged.pronouns)
        for row, spellings in originals.loosened.items():
            own = [o for o in options.values[options.numbers[row]] if fold(o.form) in spellings]
            if own:
                _replace(options, row, own)
            else:
                originals.forms[row] = Form(spellings[0], 0, 0.0, "given")
        for row, form in originals.forms.items():
            _replace(options, row, [form])
        spelt = Column([forms[0].form for forms in options.values], options.numbers.copy())
        inflected = Inflected(
            Context(speech, tags, spelt, self._morphology.vocabulary.alphabet),
            tags,
            gathered(*spelt),
            spelt,
            gathered([forms[0].origin for forms in options.values], options.numbers),
            [0.0] * len(options.numbers),
            {},
            given := options.map(lambda forms: forms[0].origin == "given"),
            given & lexemes.map(is_fixed) if given.any() else given.copy(),
        )
        inflected.fixed[originals.frozen] = True
        open_ = np.flatnonzero(options.map(lambda forms: len(forms) > 1 or forms[0].doubt))
        choices = dict(
            zip(open_.tolist(), gathered(options.values, options.numbers[open_]), strict=True)
        )
        is_variant = lexemes.map(lambda word: self._liaisons.is_variant(*word[:2])) & ~given
        for row in np.flatnonzero(is_variant).tolist():
            choices[row] = self._variants(speech, inflected, row)
        for row in choices if (scripts := self._language.letters.scripts) else ():
            choices[row] = _in_own_script(choices[row], speech.locate(row)[0].nodes, scripts)
        for row in demands.keys() & choices.keys():
            choices[row] = [o for o in choices[row] if fold(o.form) == demands[row]] or choices[row]
        self._choose(inflected, choices)
        return inflected

    def _variants(self, speech: Speech, words: Inflected, row: int) -> list[Form]:
        skeleton, order, place = speech.locate(row)
        before = words.forms[row - 1], words.tags.values[words.tags.numbers[row - 1]].feats
        after = words.forms[row + 1 : row + min(1 + LOOK_AHEAD, len(order) - place)]
        node = skeleton.nodes[order[place]]
        return self._liaisons.variants(node.lemma, node.upos, before if place else None, after)

    def _listed(self, speech: Speech, tags: Column, pronouns: Mapping[int, str]) -> Column:
        """The forms open to each row."""
        lexemes, count = speech.lexemes, len(tags.values)
        pairs = Column.of((lexemes.numbers * count + tags.numbers).tolist())
        found = self.options(
            [(lexemes.values[n // count], tags.values[n % count]) for n in pairs.values]
        )
        options = Column(found, pairs.numbers)
        for word, form in pronouns.items():
            if found[pairs.numbers[row := speech.rows[word]]][0].origin != "given":
                _replace(options, row, [Form(form, 0, 0.0, "seen")])
        return options

    def options(self, words: Sequence[tuple[Lexeme, Tag]]) -> list[list[Form]]:
        """The forms open to each word under its tag, likeliest first."""
        found = [self._known.get(word) or self._given(*word) for word in words]
        missing = [number for number, forms in enumerate(found) if not forms]
        asked = [(words[number][0].lemma, words[number][1]) for number in missing]
        listed = self._morphology.paradigms.forms(asked) if asked else []
        for number, (lemma, tag), forms in zip(missing, asked, listed, strict=True):
            found[number] = self._liaisons.unbound(lemma, tag.upos, forms)
            self._known.keep(words[number], found[number])
        return found

    def _given(self, word: Lexeme, tag: Tag) -> list[Form]:
        form = word.lemma if is_fixed(word) else self._lexicon and self._lexicon.form(word, tag)
        return [Form(form, 0, 0.0, "given")] if form else []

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
