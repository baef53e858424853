import io
from pathlib import Path

import pytest

from treesay.irtg import read_grammar

DECLARATIONS = (
    "interpretation s: de.up.ling.irtg.algebra.StringAlgebra "
    "interpretation g: de.up.ling.irtg.algebra.graph.GraphAlgebra "
)


@pytest.fixture(scope="session")
def garden_file():
    return Path(__file__).parent / "garden.irtg"


@pytest.fixture(scope="session")
def garden(garden_file):
    return read_grammar(garden_file)


@pytest.fixture(scope="session")
def grammar_of():
    """Read rules, from line 1, over strings `[s]` and, if they have any, graphs `[g]`."""

    def read(rules):
        header = DECLARATIONS if "[g]" in rules else DECLARATIONS.split("interpretation g")[0]
        return read_grammar(io.StringIO(header + rules))

    return read
