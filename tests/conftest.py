import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of real treebanks and task files."""
    folder = os.environ.get("TREESAY_DATA")
    if not folder:
        pytest.skip("TREESAY_DATA is not set, so there is no real data to test on")
    return Path(folder)


@pytest.fixture(scope="session")
def cases():
    """The folder of small, awkward inputs."""
    return Path(__file__).parent / "cases"
