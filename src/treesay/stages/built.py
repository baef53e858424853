"""Saying a built tree. Rules decide all of it, so it needs no network, no weights and no batch."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise

from treesay.grammar.arcs import Arcs, Word
from treesay.grammar.phrases.finishing import Spelt, spell_out
from treesay.grammar.phrases.stated import Stated
from treesay.language import Language
from treesay.morphology.paradigms import Form
from treesay.morphology.tags import Tag
from treesay.stages.hypotheses import Reading
from treesay.stages.phrasing import Phrasings, Token
from treesay.stages.style import Style
from treesay.stages.wording.context import LEFT, RIGHT, leaning
from treesay.stages.wording.liaisons import Line
from treesay.stages.wording.quotes import CLOSING, OPENING
from treesay.stages.wording.stage import Wording
from treesay.stages.wording.tokens import in_style
from treesay.stages.wording.typography import CAPITAL, recase
from treesay.trees.batch import Lexeme
from treesay.trees.features import canonical_features
from treesay.trees.skeleton import Node, Skeleton, arrange

# Only in a word or a mark is a quote ours to style. Anything else is the user's text.
_WORDLIKE = re.compile(r"[^\W\d_]*(?:[-'’ ][^\W\d_]*)*|\W")
# From a shallow tree and the order of its nodes to the order that is wanted.
Reorder = Callable[[Skeleton, list[int]], list[int]]


class BuiltReading(Reading):
    """Its shallow tree is numbered only if somebody asks for more than the text."""

    def __init__(self, line: Line, rows: list[int], phrasings: Phrasings) -> None:
        self._line, self._rows, self._phrasings, self._number = line, rows, phrasings, 0
        self.score, self.derivation, self.choices = sum(phrasings.scores), [], {}
        self.settled, self.doubt = None, 0.0

    @cached_property
    def skeleton(self) -> Skeleton:  # type: ignore[override]
        return arrange(list(self._line.nodes), list(self._line.heads), self._rows)

    @cached_property
    def order(self) -> list[int]:  # type: ignore[override]
        numbers = {row: node for node, row in enumerate(self.skeleton.rows)}
        return [numbers[row] for row in self._rows]


class Builder:
    def __init__(self, language: Language, wording: Wording) -> None:
        self._language, self._wording = language, wording
        self._sure_form = lru_cache(maxsize=30_000)(self._find_sure_form)

    def say(
        self, deep: Skeleton, style: Style, reorder: Reorder | None = None
    ) -> tuple[BuiltReading, list[Stated]]:
        """The sentence, and the nodes that the model does not know. Raises `TreeError`."""
        top, contracts = (
            Stated.of(deep.nodes, deep.heads, deep.rows),
            style.contractions == "always",
        )
        spelt = spell_out(top, self._language, self._wording.morphology, contracts)
        if reorder:
            spelt = _reordered(spelt, reorder)
        line, options = self._inflected(spelt)
        joints = self._wording.joiner.join(line)
        if contracts:
            joints.tight.extend(self._wording.contractor.contractions.contract_all(line))
        words, forms = spelt.words, line.forms
        for place, word in enumerate(words):
            if word in spelt.capitals and forms[place][1:] == forms[place][1:].lower():
                forms[place] = recase(forms[place], CAPITAL)
        spaces = [self._space(spelt, forms, place) for place in range(len(words) - 1)] + [True]
        for place in joints.tight:
            spaces[place] = False
        fused = joints.tokens(forms)
        for place, word in enumerate(words if style.quotes else ()):
            if style.quotes and word not in spelt.verbatim and _WORDLIKE.fullmatch(forms[place]):
                forms[place] = in_style(forms[place], style.quotes, 0, self._language.quotes)
        origins, scores = [own.origin for own in options], [own.doubt for own in options]
        phrasings = Phrasings([0, len(words)], forms, origins, scores, spaces, {}, {}, style)
        rows = [spelt.rows.get(word, len(deep) + place) for place, word in enumerate(words)]
        reading = BuiltReading(line, rows, phrasings)
        if fused or spelt.markup:
            phrasings.tokens[0] = _tokens(spelt, phrasings, fused, reading.order)
        return reading, spelt.unknown

    def _inflected(self, spelt: Spelt) -> tuple[Line, list[Form]]:
        words, liaisons = spelt.words, self._wording.liaisons
        nodes, heads = _shallow(words)
        found = [
            Form(word.form, 0, 0.0, "given" if word in spelt.verbatim else "seen")
            if word.form
            else self._sure_form(node[2:])
            for word, node in zip(words, nodes, strict=True)
        ]
        feats = [node.feats for node in nodes]
        if open_ := [place for place, form in enumerate(found) if not form]:
            lexemes = [Lexeme(*node[2:]) for node in nodes]
            for place, tag in self._wording.tagger.settle(Arcs(words), lexemes, open_).items():
                found[place], feats[place] = self._form(lexemes[place], tag), tag.feats
        options = [form for form in found if form]
        given = {place for place, own in enumerate(options) if own.origin == "given"}
        fixed = {place for place, word in enumerate(words) if word in spelt.verbatim}
        line = Line(nodes, heads, feats, [own.form for own in options], fixed, given)
        for place, node in enumerate(nodes):
            if place not in given and liaisons.is_variant(node.lemma, node.upos):
                before = (line.forms[place - 1], feats[place - 1]) if place else None
                best, *_ = liaisons.variants(node.lemma, node.upos, before, line.after(place))
                options[place], line.forms[place] = best._replace(doubt=best.prior), best.form
        return line, options

    def _find_sure_form(self, fields: tuple[str, str, str, str, bool]) -> Form | None:
        """A word's form, unless that hangs on its place in the tree."""
        word = Lexeme(*fields)
        forms = [self._form(word, tag) for tag in self._wording.tagger.possible_tags(word)]
        return forms[0] if len({own.form for own in forms}) == 1 else None

    def _form(self, word: Lexeme, tag: Tag) -> Form:
        return self._wording.inflector.options([(word, tag)])[0][0]

    def _space(self, spelt: Spelt, forms: list[str], place: int) -> bool | str:
        left, right = spelt.words[place : place + 2]
        if left.upos != "PUNCT" and right.upos != "PUNCT":
            if f"{forms[place].lower()} {forms[place + 1]}" in self._language.closed_up:
                return False
            return right.lemma != "'s" or right in spelt.verbatim
        sides = [
            {True: OPENING, False: CLOSING, None: 0}[spelt.quotes.get(w)] for w in (left, right)
        ]
        if right.lemma in (",", "."):
            return False
        ruled = self._wording.typography.ruled_space(forms[place], forms[place + 1], *sides)
        clings = left.upos == "PUNCT" and not sides[0] and leaning(forms[place]) & RIGHT
        clings = clings or (right.upos == "PUNCT" and not sides[1] and leaning(right.lemma) & LEFT)
        return not clings if ruled is None else ruled


def _shallow(words: list[Word]) -> tuple[list[Node], list[int]]:
    places: dict[Word | None, int] = {word: place for place, word in enumerate(words)}
    nodes = [
        Node(w.relation, 0, w.lemma, w.upos, "", canonical_features(tuple(w.feats.items())), False)
        for w in words
    ]
    return nodes, [places.get(word.head, -1) for word in words]


def _reordered(spelt: Spelt, reorder: Reorder) -> Spelt:
    """The words in another order, of which the first takes the opening capital."""
    skeleton = arrange(*_shallow(spelt.words))
    words = [spelt.words[skeleton.rows[node]] for node in reorder(skeleton, skeleton.row_order())]
    old, new = (next((w for w in own if w.upos != "PUNCT"), own[0]) for own in (spelt.words, words))
    is_sentence = spelt.words[-1].upos == "PUNCT"
    capitals = spelt.capitals - {old} | ({new} - spelt.verbatim if is_sentence else set())
    return spelt._replace(words=words, capitals=capitals)


def _tokens(
    spelt: Spelt, phrasings: Phrasings, fused: dict[int, tuple[int, str]], order: list[int]
) -> list[Token]:
    """The fused words as one token, and each token with the markup around it."""
    inner = {place + n for place, (size, _) in fused.items() for n in range(1, size)}
    starts = [place for place in range(len(order) + 1) if place not in inner]
    tokens = []
    for start, end in pairwise(starts):
        before, after = zip(
            *(spelt.markup.get(w, ("", "")) for w in spelt.words[start:end]), strict=True
        )
        form = fused[start][1] if start in fused else phrasings.forms[start]
        form = "".join([*before, form, *after])
        tokens.append(Token(form, tuple(order[start:end]), phrasings.spaces[end - 1]))
    return tokens
