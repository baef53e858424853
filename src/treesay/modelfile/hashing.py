"""Where a hashed feature's weight lies. This belongs to the model format, and must never change."""

import zlib

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

# Weights are whole multiples of this, so that their sums do not depend on the order of adding.
STEP = 1 / 16


def code(text: str) -> int:
    """A hash that is the same in every process, and never 0, which stands for no feature."""
    return zlib.crc32(text.encode()) or 1


def paired(features: Codes, labels: Codes | np.uint32) -> Codes:
    return features * np.uint32(0x9E3779B1) + labels


def scattered(keys: Codes, size: int) -> Codes:
    """Places in a table whose size is a power of two. The keys are overwritten."""
    keys ^= keys >> 15
    keys *= np.uint32(0x85EBCA6B)
    keys ^= keys >> 13
    keys &= np.uint32(size - 1)
    return keys
