"""From a PyTorch module to a small, self-contained ONNX graph."""

import logging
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
    """Export a module by example inputs. `varying` lists each input's axes whose size may change.

    An axis that varies must be longer than 1 in the example.
    """
    shapes = {
        name: dict.fromkeys(varying.get(name, ()), torch.export.Dim.DYNAMIC) for name in inputs
    }
    # Its warnings are about torch's own insides, and its log about packages that we do not use.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.cpu().eval(),
            kwargs=dict(inputs),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_shapes=shapes,
            opset_version=18,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    _shrink_weights(model.graph)
    # These hold stack traces, with the trainer's paths.
    graph = model.graph
    for item in (
        graph,
        *graph.node,
        *graph.input,
        *graph.output,
        *graph.value_info,
        *graph.initializer,
    ):
        item.ClearField("metadata_props")
        item.ClearField("doc_string")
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
