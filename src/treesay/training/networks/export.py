"""From a PyTorch module to a small, self-contained ONNX graph."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

# Matrices with more weights than these are stored as float16, and as int8.
_HALVE_ABOVE = 1_000
_QUARTER_ABOVE = 100_000

ENCODER_AXES = {"features": [0, 1], "heads": [0], "paths": [0, 1, 2]}


def export_graph(
    module: torch.nn.Module,
    inputs: Mapping[str, torch.Tensor],
    outputs: Sequence[str],
    varying: Mapping[str, Sequence[int]],
) -> bytes:
    """Trace a module on example inputs. `varying` lists each input's axes whose size may change."""
    stream = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but takes a second where the newer takes a minute.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: list(axes) for name, axes in varying.items()},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(stream.getvalue())
    _shrink_weights(model.graph)
    for node in model.graph.node:
        node.doc_string = ""  # It can hold a stack trace, with the trainer's paths.
    return bytes(model.SerializeToString())


def _shrink_weights(graph: onnx.GraphProto) -> None:
    """Store weights small, with nodes that widen them again.

    ONNX Runtime folds those nodes away on loading, so all arithmetic stays float32. Quantised
    arithmetic would make a sentence's result depend on its batch.
    """
    nodes = []
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.dtype != np.float32 or weights.ndim != 2 or weights.size <= _HALVE_ABOVE:
            continue
        if weights.size > _QUARTER_ABOVE:
            scale = np.maximum(np.abs(weights).max(axis=1, keepdims=True), 1e-8) / 127
            small = np.round(weights / scale).astype(np.int8)
            graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
            nodes.append(_widen(f"{name}.small", f"{name}.wide"))
            nodes.append(helper.make_node("Mul", [f"{name}.wide", f"{name}.scale"], [name]))
        else:
            small = weights.astype(np.float16)
            nodes.append(_widen(f"{name}.small", name))
        tensor.CopyFrom(numpy_helper.from_array(small, f"{name}.small"))
    nodes.extend(graph.node)
    del graph.node[:]
    graph.node.extend(nodes)


def _widen(source: str, target: str) -> onnx.NodeProto:
    return helper.make_node("Cast", [source], [target], to=onnx.TensorProto.FLOAT)
