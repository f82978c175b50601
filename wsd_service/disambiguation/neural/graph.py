"""An encoder as an ONNX graph for one window, written directly in ONNX Runtime's fused operators."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from wsd_service.disambiguation.neural.backbone import Backbone
from wsd_service.disambiguation.neural.layout import OUTPUTS

_FUSED = "com.microsoft"
_EPSILON = 1e-5
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits; weights of 7 bits cannot overflow that.
_WEIGHT_LEVELS = 63


def quantise_rows(
    matrix: NDArray[np.floating], levels: int = 127
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Integers, and a scale for each row."""
    scales = (np.maximum(np.abs(matrix).max(1), 1e-12) / levels).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def build_graph(encoder: Backbone, case_layer: int, *, int8: bool) -> bytes:
    """Inputs `pieces` and `cases`, each [1, length]; one output, [1, length, OUTPUTS]."""
    graph = _Graph(encoder, int8)
    length = graph.node("Shape", "pieces", start=1)
    origin = graph.constant(np.zeros(1, np.int64))
    positions = graph.node("Slice", graph.weight("positions.weight"), origin, length)
    states = graph.norm("norm", graph.embed_pieces(), positions)
    distances = []
    if "distance_bias" in encoder.weights:
        bias = graph.constant(encoder.weights["distance_bias"][None])
        starts, axes = graph.constant(np.zeros(2, np.int64)), graph.constant(np.array([2, 3]))
        distances = [
            "",
            "",
            graph.node("Slice", bias, starts, graph.node("Concat", length, length, axis=0), axes),
        ]
    for number in range(encoder.layers):
        layer = f"layers.{number}"
        if number == case_layer:
            states = graph.node("Add", states, graph.node("Gather", graph.weight("cases.weight"), "cases"))
        query, key, value = graph.thirds(graph.linear(f"{layer}.qkv", states))
        mixed = graph.node(
            "MultiHeadAttention", query, key, value, *distances, domain=_FUSED, num_heads=encoder.heads
        )
        states = graph.norm(f"{layer}.attention_norm", graph.linear(f"{layer}.mix", mixed), states)
        hidden = graph.node("Gelu", graph.linear(f"{layer}.up", states), domain=_FUSED)
        states = graph.norm(f"{layer}.output_norm", graph.linear(f"{layer}.down", hidden), states)
    return graph.serialise(graph.linear("head", states))


class _Graph:
    def __init__(self, encoder: Backbone, int8: bool) -> None:
        self.weights = encoder.weights
        self.int8 = int8
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.weights[name])

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def thirds(self, value: str) -> list[str]:
        outputs = [f"{value}.{third}" for third in range(3)]
        self.nodes.append(helper.make_node("Split", [value], outputs, axis=2, num_outputs=3))
        return outputs

    def embed_pieces(self) -> str:
        if not self.int8:
            return self.node("Gather", self.weight("pieces.weight"), "pieces")
        integers, scales = quantise_rows(self.weights["pieces.weight"])
        rows = self.node("Cast", self.node("Gather", self.constant(integers), "pieces"), to=TensorProto.FLOAT)
        return self.node("Mul", rows, self.node("Gather", self.constant(scales[:, None]), "pieces"))

    def linear(self, name: str, value: str) -> str:
        matrix, bias = self.weights[f"{name}.weight"], self.weight(f"{name}.bias")
        if not self.int8:
            return self.node("Add", self.node("MatMul", value, self.constant(matrix.T)), bias)
        integers, scales = quantise_rows(matrix, _WEIGHT_LEVELS)
        inputs = (value, self.constant(integers.T), self.constant(scales), "", bias)
        return self.node("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def norm(self, name: str, value: str, residual: str) -> str:
        scale, shift = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.node(
            "LayerNormalization", self.node("Add", value, residual), scale, shift, epsilon=_EPSILON
        )

    def serialise(self, output: str) -> bytes:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"])
            for name in ("pieces", "cases")
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, "length", OUTPUTS])]
        graph = helper.make_graph(self.nodes, "encoder", inputs, outputs, self.constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)]
        serialised: bytes = helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
        return serialised
