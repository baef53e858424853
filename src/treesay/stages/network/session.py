"""Running the ONNX graphs of a model file."""

import os
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part

# Far above any trained value, and low enough that sums of scores keep their precision.
_LARGEST = 1e6


class Graph:
    """A network that runs on one thread for each caller, and may have many callers at once.

    Raises `ModelError` if the graph is unusable or not self-contained.
    """

    def __init__(self, part: Part, name: str) -> None:
        self._part, self._name = part, name
        # ONNX lets a tensor name a file to be read, always under the key "location".
        part.check(b"location" not in part.raw(name), f"{name}: it refers to another file")

    @cached_property
    def _session(self) -> Any:
        """A program that only builds sentences never gets here."""
        # Else it writes a device ID and events to the user's cache, from a thread of its own.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        part, name = self._part, self._name
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        # Plans are kept for each input shape, so memory would grow with the input.
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.load_model_format", "ONNX")
        try:
            return onnxruntime.InferenceSession(
                part.raw(name), options, providers=["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception:  # ONNX Runtime's errors have no common base.
            raise part.damaged(name) from None

    def run(self, **inputs: NDArray[Any]) -> list[NDArray[np.float32]]:
        """The graph's outputs, in order. Each is sure to be an array of moderate numbers."""
        session = self._session
        try:
            outputs = list(session.run(None, inputs))
        except Exception:
            raise self._part.damaged(self._name) from None
        self.check(outputs and all(map(_are_moderate, outputs)))
        return outputs

    def check(self, condition: object) -> None:
        """Refuse the model unless a condition on the graph's outputs holds."""
        self._part.check(condition, self._name)


def _are_moderate(output: object) -> bool:
    return (
        isinstance(output, np.ndarray)
        and output.dtype == np.float32
        and output.size > 0
        and -_LARGEST < output.min() <= output.max() < _LARGEST
    )
