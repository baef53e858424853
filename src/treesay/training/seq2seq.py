"""Training the paper's reinflector: a biLSTM encoder, and an LSTM decoder with attention."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from treesay.errors import TreesayError
from treesay.modelfile import Contents, Part
from treesay.morphology.edits import fold
from treesay.morphology.script import Script
from treesay.morphology.tags import Tag
from treesay.progress import Progress, silent
from treesay.stages.wording.seq2seq import (
    END,
    PADDING,
    STAND_INS,
    START,
    number_symbols,
    source_of,
    tag_symbols,
)
from treesay.training.networks.epochs import run_epochs
from treesay.training.networks.export import export_graph
from treesay.training.networks.learner import Learner, torch_set_up
from treesay.training.networks.settings import Settings, reinflector_settings
from treesay.training.wording.corpus import read_corpus
from treesay.training.wording.script import learn_script
from treesay.trees.skeleton import Example

# The shares of words that are shown without XPOS, and with one letter as an unknown one.
_WITHOUT_XPOS, _WITH_STAND_IN = 0.3, 0.1

Lesson = tuple[str, Tag, str]


class LetterEncoder(nn.Module):
    def __init__(self, symbols: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(symbols, width // 2)
        self.lstm = nn.LSTM(width // 2, width // 2, batch_first=True, bidirectional=True)

    def forward(self, source: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A vector for each symbol, and the decoder's first state."""
        memory, (hidden, cell) = self.lstm(self.embedding(source))
        return memory, *(torch.cat([state[:1], state[1:]], dim=2) for state in (hidden, cell))  # type: ignore[return-value]


class Decoder(nn.Module):
    def __init__(self, symbols: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(symbols, width // 2)
        self.lstm = nn.LSTM(width // 2, width, batch_first=True)
        self.query = nn.Linear(width, width, bias=False)
        self.merge = nn.Linear(2 * width, width)
        self.dropout = nn.Dropout(0.2)
        self.labels = nn.Linear(width, symbols)

    def forward(
        self, previous: Tensor, memory: Tensor, hidden: Tensor, cell: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The scores of each next symbol, and the state after the last."""
        states, (hidden, cell) = self.lstm(self.embedding(previous), (hidden, cell))
        attended = (self.query(states) @ memory.transpose(1, 2)).softmax(dim=2) @ memory
        merged = self.merge(self.dropout(torch.cat([states, attended], dim=2))).tanh()
        return self.labels(merged), hidden, cell


class ReinflectorLearner(Learner):
    def __init__(self, lessons: Sequence[Lesson], symbols: list[str], settings: Settings) -> None:
        self._lessons, self._numbers = lessons, number_symbols(symbols)
        self.encoder = LetterEncoder(STAND_INS.stop + len(symbols), settings.width)
        self.decoder = Decoder(STAND_INS.stop + len(symbols), settings.width)
        super().__init__(nn.ModuleList([self.encoder, self.decoder]), settings)

    def loss(self, lessons: list[int], random: np.random.Generator) -> Tensor:
        pairs = [self._numbered(self._lessons[index], random) for index in lessons]
        source, target = (
            pad_sequence(list(map(torch.tensor, side)), batch_first=True).to(self.device)
            for side in zip(*pairs, strict=True)
        )
        scores = self.decoder(target[:, :-1], *self.encoder(source))[0].flatten(0, 1)
        wanted = target[:, 1:].flatten()
        return functional.cross_entropy(scores, wanted, ignore_index=PADDING, reduction="sum")

    def _numbered(self, lesson: Lesson, random: np.random.Generator) -> tuple[list[int], list[int]]:
        base, tag, form = lesson
        numbers = self._numbers
        if random.random() < _WITHOUT_XPOS:
            tag = tag._replace(xpos="")
        if random.random() < _WITH_STAND_IN:
            numbers = numbers | {base[random.integers(len(base))]: int(random.choice(STAND_INS))}
        return source_of(base, tag, numbers), [START, *(numbers[letter] for letter in form), END]


def train_seq2seq(
    examples: Sequence[Example], *, seed: int = 0, jobs: int = 1, progress: Progress = silent
) -> Contents:
    """Learn from each distinct lemma, tag and form once, since unseen words are like rare ones."""
    show = partial(progress, "seq2seq")
    show(0.0, "")
    lessons = _lessons(examples)
    tags = Counter(symbol for _, tag, _ in lessons for symbol in tag_symbols(tag))
    letters = {letter for base, _, form in lessons for letter in base + form}
    symbols = sorted(letters | {"XPOS="} | {symbol for symbol, count in tags.items() if count > 1})
    numbers = number_symbols(symbols)
    sizes = [len(source_of(base, tag, numbers)) for base, tag, _ in lessons]
    with torch_set_up(seed, jobs):
        learner = ReinflectorLearner(lessons, symbols, reinflector_settings(sum(sizes)))
        run_epochs(learner, sizes, seed, None, show, str)
        graphs = _graphs(learner)
    show(1.0, "")
    return {"symbols": symbols, **graphs}


def _lessons(examples: Sequence[Example]) -> list[Lesson]:
    sightings = read_corpus(examples).sightings()
    script = Script(Part.of("wording", learn_script({(word[0], word[2]) for word in sightings})))
    lessons = [(fold(script.spell(lemma)), tag, form) for lemma, tag, form in sightings]
    if not (lessons := [lesson for lesson in dict.fromkeys(lessons) if lesson[0]]):
        cause = "no word has both a lemma and a form, so there is no inflection to learn"
        raise TreesayError(cause, "give a lemmatised treebank, or use --inflector lexicon")
    return lessons


def _graphs(learner: ReinflectorLearner) -> Contents:
    source = {"source": torch.tensor([[START, START, END]])}
    states = ["memory", "hidden", "cell"]
    encoder = export_graph(learner.encoder, source, states, {"source": [1]})
    inputs = {"previous": torch.tensor([[START]])}
    inputs |= {n: t.detach() for n, t in zip(states, learner.encoder(**source), strict=True)}
    outputs = ["scores", "next_hidden", "next_cell"]
    return {
        "encoder": encoder,
        "decoder": export_graph(learner.decoder, inputs, outputs, {"memory": [1]}),
    }
