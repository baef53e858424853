"""Running the ONNX graphs of a model file."""

from typing import Any

from numpy.typing import NDArray

from treesay.modelfile import Part


class Graph:
    """A network that runs on one thread for each caller, and may have many callers at once."""

    def __init__(self, part: Part, name: str) -> None:
        import onnxruntime

        self._part, self._name = part, name
        graph = part.raw(name)
        # ONNX lets a tensor name a file to be read, always under the key "location".
        part.check(b"location" not in graph, f"{name}: it refers to another file")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        # Plans are kept for each input shape, so memory would grow with the input.
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.load_model_format", "ONNX")
        try:
            self._session = onnxruntime.InferenceSession(
                graph, options, providers=["CPUExecutionProvider"], enable_fallback=False
            )
        except Exception:  # ONNX Runtime's errors have no common base.
            raise part.damaged(name) from None

    def run(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """The graph's outputs, in order."""
        try:
            return list(self._session.run(None, inputs))
        except Exception:
            raise self._part.damaged(self._name) from None


def open_graph(part: Part, name: str) -> Graph:
    """Load one of a part's graphs. Raises `ModelError` if it is unusable or not self-contained."""
    return Graph(part, name)
