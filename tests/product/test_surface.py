"""A program written against a release keeps working."""

from pathlib import Path

import pytest
from surface import surface

PROMISED = (Path(__file__).parents[1] / "surface.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def today():
    return surface()


def test_nothing_that_was_promised_is_gone(today):
    """Lines are added to surface.txt, and never changed or taken out."""
    assert [line for line in PROMISED if line not in today] == []


def test_what_the_docs_show_is_pinned(today):
    assert [line for line in today if line not in PROMISED] == []
