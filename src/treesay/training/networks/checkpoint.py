"""The state of a training between two epochs, kept on disk so that it can be taken up again."""

import hashlib
import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import torch

from treesay.errors import TreeWarning
from treesay.files import atomic_write
from treesay.trees.skeleton import Skeleton
from treesay.version import __version__


class Resumable(Protocol):
    def state(self) -> list[dict[str, Any]]: ...

    def restore(self, state: list[dict[str, Any]]) -> None: ...


class Checkpoint:
    """A file that serves only the training that wrote it: the same trees, settings and seed."""

    def __init__(self, path: Path, trees: Sequence[Skeleton], settings: object, seed: int):
        self._path = path
        digest = hashlib.sha256(repr((__version__, settings, seed)).encode())
        for skeleton in trees:
            digest.update(repr((skeleton.nodes, skeleton.heads, skeleton.rows)).encode())
        self._training = digest.hexdigest()

    def save(self, learner: Resumable, epochs_done: int) -> None:
        # In memory first: torch would turn a full disk's error into one of its own.
        state = io.BytesIO()
        torch.save((self._training, epochs_done, learner.state()), state)
        with atomic_write(self._path) as stream:
            stream.write(state.getbuffer())

    def restore(self, learner: Resumable) -> int:
        """Give the learner its saved state, if there is one. Returns how many epochs are done."""
        if not self._path.exists():
            return 0
        try:
            training, epochs_done, state = torch.load(self._path, "cpu", weights_only=True)
        except Exception:  # A damaged file raises errors of many kinds.
            return self._start_afresh("cannot be read")
        if training != self._training:
            return self._start_afresh("is from other trees, another seed or another version")
        learner.restore(state)
        return int(epochs_done)

    def _start_afresh(self, reason: str) -> int:
        cause = f"the checkpoint {reason}, so training starts afresh"
        warnings.warn(TreeWarning(cause, kind="checkpoint", file=str(self._path)), stacklevel=1)
        return 0
