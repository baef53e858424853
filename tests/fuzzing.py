"""What the fuzzer and the seeded tests both run: given any bytes, only our own errors come out."""

import io
from contextlib import suppress
from random import Random

import treesay
from treesay import Realizer, Tree, TreeError, TreesayError
from treesay.formats.penman_graphs import format_penman
from treesay.formats.reader import read_rows, read_trees
from treesay.formats.writer import format_conllu, format_task
from treesay.modelfile import Model, Part, open_model
from treesay.stages.loading import Stages
from treesay.task.shallow import to_reference, to_shallow
from treesay.trees.skeleton import skeleton_of
from treesay.trees.tree import draft_of

TREES = """\
1 the   _ DET   DT  Definite=Def|PronType=Art         2 det    _ _
2 otter _ NOUN  NNS Number=Plur                       5 nsubj  _ _
3 can   _ AUX   MD  VerbForm=Fin                      5 aux    _ _
4 not   _ PART  RB  Polarity=Neg                      5 advmod _ _
5 carry _ VERB  VB  VerbForm=Inf                      0 root   _ _
6 a     _ DET   _   _                                 7 det    _ _
7 oar   _ NOUN  _   Number=Plur                       5 obj    _ _
8 row   _ VERB  VBD Mood=Ind|Tense=Past|VerbForm=Fin  5 conj   _ _
9 .     _ PUNCT .   lin=+1                            5 punct  _ _
"""
DEEP_TREE = """\
1 otter  _ NOUN _ Definite=Def|Number=Plur  2 A1   _ _
2 arrive _ VERB _ ClauseType=Dec|Tense=Past 0 ROOT _ _
"""


def try_trees(data):
    """Read bytes as trees, and write every tree that was accepted in every form."""
    with suppress(TreesayError):
        for tree in read_trees(io.BytesIO(data)):
            if isinstance(tree, Tree):
                assert sorted(skeleton_of(tree).rows) == list(range(len(tree)))
                format_penman(tree)
                format_conllu(tree)
                with suppress(TreeError):
                    format_task(to_shallow(tree, Random(0)))
                    to_reference(tree)
    with suppress(TreesayError):
        count_drafts(io.BytesIO(data))


def count_drafts(source):
    """How many trees are read without their words. Each must be just what the words would give."""
    count = 0
    for rows in read_rows(source, "auto", "auto", True):
        lazy, tree = rows.build(lazily=True), rows.build()
        if isinstance(lazy, Tree) and (draft := draft_of(lazy)):
            count += 1
            assert draft.skeleton == skeleton_of(tree)
            assert list(map(_written, draft.words)) == list(map(_written, tree))
            assert list(map(str, lazy.warnings)) == list(map(str, tree.warnings))
            assert (lazy.ordered, format_conllu(lazy)) == (tree.ordered, format_conllu(tree))
    return count


def _written(word):
    return word.form, word.xpos, word.feats, word.misc, word.line


def try_model_file(path):
    """Load a file as a model, and use it if it loads."""
    with suppress(TreesayError):
        _use(open_model(path))


def try_member(model, name, member, data):
    """Use a model of which one member was replaced, as by someone who renewed the checksums."""
    part = Part("<memory>", name, {**model.parts[name].members, member: data})
    engines = {"neural": ["neural"], "grammar": ["grammar", "grammar-2019"]}.get(name, ["grammar"])
    _use(Model.of({}, [*model.parts.values(), part]), engines)


def unpacked(path):
    """A model whose members need no more unpacking."""
    parts = open_model(path).parts.values()
    return Model.of({}, [Part(part.file, part.name, dict(part.members)) for part in parts])


def _use(model, engines=(None,)):
    for engine in engines:
        with suppress(TreesayError):
            realizer = Realizer(Stages(model, engine, None))
            for sentence in realizer.realize_all(treesay.parse(TREES), n_best=2):
                assert sorted(word.source for word in sentence.words) == list(range(9))
                sentence.format("jsonl")
                sentence.format("conllu")
            for sentence in realizer.realize_all(treesay.parse(DEEP_TREE), n_best=2):
                assert sorted(word.source for word in sentence.words if not word.added) == [0, 1]
                sentence.format("conllu")
