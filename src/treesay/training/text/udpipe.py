"""UDPipe 1, trained on the user's treebanks: its tokeniser, tagger, lemmatiser and parser.

Its training cannot be interrupted and reports to stderr, so this module runs it as a program.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from treesay.errors import TreesayError, require
from treesay.formats.writer import format_conllu
from treesay.trees.tree import Tree, Word, written_text

# Passes of the tokeniser, with and without spaces between words, of the tagger and of the parser.
_SPACED, _UNSPACED, _TAGGER, _PARSER = 2, 10, 3, 6
_PARSER_SHAPE = "structured_interval=0;embedding_form=32;hidden_layer=96"
_LEMMAS_ONLY = ";use_xpostag=0;use_feats=0;provide_xpostag=0;provide_feats=0"
# An epoch of the tokeniser reads 500,000 characters, however few the treebank has.
_ENOUGH_TREES = 500


class UDPipe:
    """Without `parses`, it leaves the features, heads and relations to another."""

    def __init__(self, trees: Sequence[Tree], parses: bool, show: Callable[[float], None]) -> None:
        self._library, self._parses = require("ufal.udpipe", "train"), parses
        trees = [tree for tree in trees if all(map(_fits, tree.words))]
        texts = [written_text(tree) for tree in trees]
        gaps = sum(text.count(" ") + 1 for text in texts) / sum(map(len, trees))
        # A treebank that does not record its spacing cannot teach a tokeniser.
        self._tokenises = gaps < 1 and (len(trees) >= _ENOUGH_TREES or gaps < 0.5)
        passes = [
            (_SPACED if gaps > 0.5 else _UNSPACED) * self._tokenises,
            _TAGGER,
            _PARSER * parses,
        ]
        patterns = [
            "epochs={}",
            "iterations={}" + _LEMMAS_ONLY * (not parses),
            "iterations={};" + _PARSER_SHAPE,
        ]
        options = [own.format(n) if n else "none" for own, n in zip(patterns, passes, strict=True)]
        with tempfile.TemporaryDirectory() as folder:
            treebank, model = Path(folder, "trees"), Path(folder, "model")
            treebank.write_text("".join(map(format_conllu, trees)), encoding="utf-8")
            for done, _ in enumerate(_passes([str(treebank), str(model), *options]), start=1):
                show(done / sum(passes))
            self._model = self._library.Model.load(str(model))

    def sentences(self, line: str) -> Iterator[Any]:
        """The annotated sentences of a line of text."""
        library, model = self._library, self._model
        generic = library.InputFormat.newGenericTokenizerInputFormat
        tokeniser = model.newTokenizer("normalized_spaces") if self._tokenises else generic()
        tokeniser.setText(line)
        while tokeniser.nextSentence(sentence := library.Sentence()):
            model.tag(sentence, model.DEFAULT)
            if self._parses:
                model.parse(sentence, model.DEFAULT)
            yield sentence

    def conllu(self, sentence: Any) -> str:
        return str(self._library.OutputFormat.newConlluOutputFormat().writeSentence(sentence))


def _fits(word: Word) -> bool:
    """UDPipe keeps a word's length in one byte."""
    return max(len(text.encode()) for text in (word.form or "", word.lemma)) < 200


def _passes(arguments: list[str]) -> Iterator[None]:
    """Train in another process, and yield after each pass."""
    command, line = [sys.executable, "-m", __name__, *arguments], ""
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as run:
        try:
            for line in run.stderr or ():
                yield from [None] * line.startswith(("Epoch ", "Iteration "))
            run.wait()
        finally:
            run.kill()
    if run.returncode:
        cause = f"UDPipe cannot learn from the treebanks ({line.strip()})"
        raise TreesayError(cause, "parse the text yourself, and give the trees with --silver")


def _train(treebank: str, model: str, *options: str) -> None:
    library = require("ufal.udpipe", "train")
    reader, trees = library.InputFormat.newConlluInputFormat(), library.Sentences()
    reader.setText(Path(treebank).read_text(encoding="utf-8"))
    error = library.ProcessingError()
    while reader.nextSentence(tree := library.Sentence(), error):
        trees.append(tree)
    if not error.occurred():
        trained = library.Trainer.train(
            "morphodita_parsito", trees, library.Sentences(), *options, error
        )
    if error.occurred():
        sys.exit(error.message.replace("\n", " "))
    Path(model).write_bytes(trained)


if __name__ == "__main__":
    _train(*sys.argv[1:])
