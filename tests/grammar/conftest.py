from random import Random

import pytest
from helpers import random_tree, toy_tree

from treesay.modelfile import Part
from treesay.training.grammar import train_grammar
from treesay.trees.skeleton import Example, skeleton_of


@pytest.fixture(scope="session")
def learn():
    """Induces a grammar from trees whose rows are in their spoken order."""

    def learn(trees, **settings):
        return train_grammar([Example(skeleton_of(tree), tree) for tree in trees], **settings)

    return learn


@pytest.fixture(scope="session")
def mixed_trees():
    """Regular sentences, and random ones whose patterns are seen in conflicting orders."""
    random = Random(0)
    trees = [toy_tree(random) for _ in range(60)]
    return trees + [random_tree(random, random.randint(2, 6)) for _ in range(400)]


@pytest.fixture(scope="session")
def mixed(learn, mixed_trees):
    return Part.of("grammar", learn(mixed_trees))
