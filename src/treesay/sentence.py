"""What the realiser returns. All but the text is worked out when it is first asked for."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from treesay.errors import TreeError, TreeWarning, check_choice
from treesay.formats.penman_graphs import escape_line_breaks
from treesay.formats.rows import Draft
from treesay.formats.writer import comment_key, format_conllu, format_failure, one_line
from treesay.stages.derivation import Decision, Option
from treesay.stages.doubt import GUESS, WARNING
from treesay.stages.hypotheses import Reading
from treesay.stages.style import DROPPED, INVENTED
from treesay.trees.features import parse_features
from treesay.trees.hints import derive_hints, hints_of
from treesay.trees.tree import Fusion, Tree, Word, draft_of, remember, spacing_item

Format = Literal["text", "tokens", "words", "conllu", "sr", "jsonl"]

# These describe the old sentence's spacing, offsets, spans or IDs, and so no longer hold.
_STALE_MISC = frozenset(
    {"SpaceAfter", "SpacesAfter", "SpacesBefore", "SpacesInToken", "NewPar"}
    | {"start_char", "end_char", "TokenRange", "original_id", "Translit"}
    | {"Entity", "Bridge", "SplitAnte", "Cxn", "CxnElt", "CopyOf", "ner", "NE", "NER"}
)
_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False)
_STALE_COMMENTS = frozenset({"translit", "global.Entity", "constituency", "tokens"})


@dataclass(frozen=True, slots=True, kw_only=True)
class SpokenWord:
    """A word of a sentence. As in CoNLL-U, `id` counts from 1, and the root's `head` is 0."""

    id: int
    form: str
    lemma: str
    upos: str
    feats: dict[str, str] = field(hash=False)
    head: int
    relation: str
    # The form was `seen` in training, `guessed`, or `given` by the lexicon or the input.
    origin: str
    # The logarithm of the form's probability.
    score: float
    # The word's index in the input's `Tree.words`, and its line in the file, if it has them.
    source: int | None
    line: int | None
    # The realiser supplied the word. On the shallow track, only free decoding does.
    added: bool = False
    # As the model saw them. With these, the words are a tree that gives the same sentence.
    xpos: str = ""
    hint: int = 0


class Snapshot(NamedTuple):
    """What a sentence keeps of its tree, which its owner may go on editing."""

    # For what a skeleton leaves out of a word, or respells. They have no heads.
    words: list[Word] | Draft
    sent_id: str | None
    comments: tuple[str, ...]
    warnings: tuple[TreeWarning, ...]
    file: str | None
    # The tree's place in its run, from 1. It stands in for a missing `sent_id`.
    number: int
    deep: bool

    @classmethod
    def of(cls, tree: Tree, warnings: list[TreeWarning], number: int) -> Snapshot:
        words = draft_of(tree) or [
            Word(
                lemma="",
                xpos=w.xpos,
                feats={**(w.feats or {})},
                form=w.form,
                misc=w.misc,
                line=w.line,
            )
            for w in tree.words
        ]
        sent_id = None if tree.sent_id is None else str(tree.sent_id)
        return cls(
            words,
            sent_id,
            tuple(tree.comments),
            tuple(warnings),
            tree.file,
            number,
            tree.track == "deep",
        )

    @property
    def line(self) -> int | None:
        return self.word(0).line

    def rows(self) -> list[Word]:
        return self.words.words if isinstance(self.words, Draft) else self.words

    def word(self, row: int) -> Word:
        """The word in a row, or a blank one for a word that was added to a deep tree."""
        rows = self.rows()
        return rows[row] if row < len(rows) else Word(lemma="")


@dataclass(frozen=True, eq=False, repr=False)
class Sentence:
    """A realised tree. It never changes, whatever is done to the tree afterwards."""

    _snapshot: Snapshot
    _reading: Reading
    _runners_up: tuple[Reading, ...] = ()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Sentence {self.text!r}>"

    @cached_property
    def text(self) -> str:
        """The finished sentence, cased and spaced for a reader."""
        return self._reading.text()

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """What the shared task scores. A multiword token is one: French *du*."""
        return tuple([token.form for token in self._reading.phrasing.tokens])

    @cached_property
    def words(self) -> tuple[SpokenWord, ...]:
        """The words as spoken, unfused: French *de*, *le*."""
        return tuple(SpokenWord(**record) for record in self._word_records())

    @property
    def sent_id(self) -> str | None:
        return self._snapshot.sent_id

    @cached_property
    def warnings(self) -> tuple[TreeWarning, ...]:
        """The flaws of the input that were worked around, at most one of each kind."""
        snapshot, notes = self._snapshot, self._reading.notes
        if snapshot.deep:
            notes = [note for note in notes if note.kind in (DROPPED, INVENTED)]
        if not notes:
            return snapshot.warnings
        place, rows = (
            {"file": snapshot.file, "sent_id": snapshot.sent_id},
            self._reading.skeleton.rows,
        )
        return snapshot.warnings + tuple(
            TreeWarning(cause, fix, kind=kind, line=snapshot.word(rows[node]).line or None, **place)
            for kind, cause, fix, node in {note.kind: note for note in reversed(notes)}.values()
        )

    @property
    def score(self) -> float:
        """The natural logarithm of the model's probability for this order and these forms."""
        return self._reading.score

    @property
    def confidence(self) -> float:
        """From 0 to 1: that probability, less for guesses, odd arcs, faults and warnings."""
        phrasing, nodes = self._reading.phrasing, self._reading.skeleton.nodes
        # A lemma that lists its morphemes leaves little to guess.
        guesses = sum(
            origin == "guessed" and form.lower() != node.lemma.lower() and "+" not in node.lemma
            for origin, form, node in zip(phrasing.origins, phrasing.forms, nodes, strict=True)
        )
        doubt = self._reading.doubt + GUESS * guesses + WARNING * len(self.warnings)
        return math.exp(min(self.score, 0.0) - doubt)

    @cached_property
    def alternatives(self) -> tuple[Sentence, ...]:
        """Up to `n_best - 1` runners-up, best first. No two, nor this one, have the same text."""
        return tuple(Sentence(self._snapshot, reading) for reading in self._runners_up)

    @cached_property
    def derivation(self) -> tuple[Decision, ...]:
        """For each head, the order chosen and then the others weighed, as `id`s of `words`."""
        decisions = []
        for head, options in self._reading.derivation:
            rank = self._reading.choices.get(head, 0)
            ranked = (options[rank], *options[:rank], *options[rank + 1 :])
            decisions.append(Decision(self._ids[head], tuple(map(self._renumbered, ranked))))
        return tuple(decisions)

    def to_tree(self) -> Tree:
        """A new tree of the words as spoken, with their forms, multiword tokens and spacing.

        It is what reading the `conllu` format would give, so its hints are the new order's.
        """
        words = {node: self._tree_word(node) for node in self._reading.order}
        for node, word in words.items():
            word.head = words.get(self._reading.skeleton.heads[node])
        tree = Tree(words=list(words.values()), sent_id=self.sent_id, ordered=True)
        tree.file = self._snapshot.file
        tree.comments = [
            c for c in self._snapshot.comments if comment_key(c) not in _STALE_COMMENTS
        ]
        tree.comments = [
            f"# text = {self.text}" if comment_key(c) == "text" else c for c in tree.comments
        ]
        tokens = self._reading.phrasing.tokens
        for token in tokens:
            spacing = "" if token is tokens[-1] else spacing_item(token.space_after)
            members = tuple(words[node] for node in token.nodes)
            if len(members) > 1:
                tree.fusions.append(Fusion(token.form, members, spacing))
            else:
                members[0].misc = f"{members[0].misc}|{spacing}".strip("|")
        derive_hints(tree)
        return remember(tree)

    def format(self, format: Format = "text") -> str:
        """What `treesay realize --format` writes for this sentence, final line breaks included."""
        check_choice("format", format, get_args(Format))
        sent_id = self.sent_id or str(self._snapshot.number)
        if format == "conllu":
            tree = self.to_tree()
            tree.sent_id = sent_id
            return format_conllu(tree)
        if format == "sr":
            return f"# sent_id = {one_line(sent_id)}\n# text = {' '.join(self.tokens)}\n\n"
        if format == "jsonl":
            alternatives = [alternative._record() for alternative in self.alternatives]
            return json_line(
                {"sent_id": self.sent_id, **self._record(), "alternatives": alternatives}
                | {"warnings": [{"kind": w.kind, **fault_record(w)} for w in self.warnings]}
            )
        if format == "words":
            forms = self._reading.phrasing.forms
            return " ".join([forms[node] for node in self._reading.order]) + "\n"
        return (self.text if format == "text" else " ".join(self.tokens)) + "\n"

    @cached_property
    def _ids(self) -> dict[int, int]:
        return {node: id for id, node in enumerate(self._reading.order, start=1)}

    @cached_property
    def _hints(self) -> dict[int, int]:
        """Those of the nodes. Where rules put a deep tree in order, every word has its rank."""
        skeleton, order = self._reading.skeleton, self._reading.order
        if not self._snapshot.deep or self._reading.derivation:
            return {node: skeleton.nodes[node].hint for node in order}
        heads = [self._ids.get(skeleton.heads[node], 0) - 1 for node in order]
        return dict(zip(order, hints_of(heads, ["dep"] * len(order), {"dep"}), strict=True))

    def _word_records(self) -> list[dict[str, Any]]:
        """The fields of each `SpokenWord`. JSON takes them as they are, which is faster."""
        skeleton, (forms, origins, scores, *_) = self._reading.skeleton, self._reading.phrasing
        ids, hints, given = self._ids, self._hints, self._snapshot.rows()
        records = []
        for node, id in ids.items():
            relation, _, lemma, upos, xpos, _, verbatim = skeleton.nodes[node]
            row = skeleton.rows[node]
            is_given = row < len(given)
            written = given[row] if is_given and not self._snapshot.deep else self._written(node)
            record = {
                "id": id,
                "form": forms[node],
                "lemma": "" if verbatim else lemma,
                "upos": upos,
                "feats": written.feats.copy(),
                "head": ids.get(skeleton.heads[node], 0),
                "relation": relation,
                "origin": origins[node],
                "score": float(scores[node]),
                "source": row if is_given else None,
                "line": written.line or None,
                "added": not is_given,
                "xpos": written.xpos or xpos,
                "hint": hints[node],
            }
            records.append(record)
        return records

    def _written(self, node: int) -> Word:
        skeleton = self._reading.skeleton
        written = self._snapshot.word(skeleton.rows[node])
        if not self._snapshot.deep:
            return written
        feats = dict(parse_features(skeleton.nodes[node].feats))
        return replace(written, xpos="", feats=feats, misc="")

    def _tree_word(self, node: int) -> Word:
        skeleton = self._reading.skeleton
        content = skeleton.nodes[node]
        written = self._written(node)
        xpos, feats, misc, line = written.xpos, dict(written.feats), written.misc, written.line
        # A lemma is spelt correctly, but a word that was split in two stays so.
        split = (
            skeleton.nodes[other].relation == "goeswith" for other in skeleton.dependents[node]
        )
        if "Typo" in feats and not content.verbatim and not any(split):
            del feats["Typo"]
        kept = [item for item in misc.split("|") if not _is_stale(item.partition("=")[0])]
        return Word(
            lemma="" if content.verbatim else content.lemma,
            upos=content.upos,
            xpos=xpos.strip(),
            feats=feats,
            relation=content.relation,
            form=self._reading.phrasing.forms[node],
            misc="|".join(kept),
            line=line or 0,  # Not None: even a word that is in no file now has its place.
        )

    def _renumbered(self, option: Option) -> Option:
        def ids(nodes: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(self._ids[node] for node in nodes)

        rules = tuple(rule._replace(order=ids(rule.order)) for rule in option.rules)
        return option._replace(order=ids(option.order), rules=rules)

    def _record(self) -> dict[str, Any]:
        words = self._word_records()
        # Digits past these vary with the machine and the batch.
        for word in words:
            word["score"] = round(word["score"], 3) + 0 if word["score"] else 0.0
        return {
            "text": self.text,
            "tokens": self.tokens,
            "words": words,
            "score": round(self.score, 3) + 0.0,
            "confidence": round(self.confidence, 3),
        }


def _is_stale(key: str) -> bool:
    """CorrectForm, CorrectNumber and their like mend a typo of the old sentence."""
    return key in _STALE_MISC or key.startswith("Correct")


def inside(sentence: Sentence) -> tuple[Snapshot, Reading]:
    """What a sentence is a view of, for the parts of treesay that explain and check it."""
    return sentence._snapshot, sentence._reading


def format_error(error: TreeError, format: Format, number: int) -> str:
    """The empty line or record that holds the place of a run's `number`th tree, a bad one."""
    if format in ("conllu", "sr"):
        return format_failure(error, error.sent_id or str(number), row=format == "conllu")
    return json_line(error_record(error)) if format == "jsonl" else "\n"


def error_record(error: TreeError) -> dict[str, Any]:
    """A bad tree's JSON: a sentence's keys, all empty, and `error`."""
    empty: dict[str, Any] = {
        "text": "",
        "tokens": [],
        "words": [],
        "score": None,
        "confidence": 0.0,
    }
    rest = {"alternatives": [], "warnings": [], "error": fault_record(error)}
    return {"sent_id": error.sent_id, **empty, **rest}


def fault_record(error: TreeError) -> dict[str, Any]:
    place = {"file": error.file, "line": error.line}
    return {**place, "cause": error.cause, "fix": error.fix, "message": str(error)}


def json_line(record: dict[str, Any]) -> str:
    return escape_line_breaks(_JSON.encode(record)) + "\n"
