"""Build an ONNX graph from the weights of a BERT-like model.

Why not a ready-made one? The usual int8 graphs scale activations once a batch, so a text's vector
depends on its neighbours: shuffling 500 nouns left an adjusted Rand index of 0.29 between two
partitions. The repeatable ways are slow: for 1,491 names a second in such batches, int8 does 1,084
one at a time, floats do 868 and sentence-transformers 488. Here each token has its own scale and
integer sums are exact, so batches are repeatable.
The graph takes word vectors of texts of one length, and so needs neither padding nor a mask.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from kwcat.base.arrays import Floats
from kwcat.similarity.models.layout import BERT_FAMILIES, ROTATED

_RUNTIME_OPERATORS = ("FastGelu", "FusedMatMul", "MatMulIntegerToFloat")
_GELU_FLOOR, _GELU_ZERO = 0.171, 24  # GELU is never below -0.171, which 24 of 256 steps cover.

# One name for each part, whichever family or version saved it.
_RENAMES = {
    rf"^({'|'.join(BERT_FAMILIES)})\.": "",
    r"attn\.q": "self.query",
    r"attn\.k": "self.key",
    r"attn\.v": "self.value",
    r"attn\.o": "output.dense",
    r"attention\.LayerNorm": "attention.output.LayerNorm",
    r"gamma$": "weight",
    r"beta$": "bias",
}


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def __call__(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node, and return its output's name. An input is a name or a constant."""
        names = [f"n{len(self.nodes)}_{output}" for output in range(outputs)]
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        sources = [self._name(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, sources, names, domain=domain, **attributes))
        return names if outputs > 1 else names[0]

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def serialize(self, inputs: list[Any], output: str) -> bytes:
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, "kwcat", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def build_encoder(config: Mapping[str, Any], tensors: Mapping[str, Floats], numbers: str) -> bytes:
    """The graph from word vectors (texts × tokens × width) to the last layer's, a row a token.

    `numbers` is the type of the weight matrices: "int8", "uint8" (same results) or "float32".
    """
    weights = dict(tensors)
    for old, new in _RENAMES.items():
        weights = {re.sub(old, new, name): tensor for name, tensor in weights.items()}
    node = _Graph()
    width, heads = config["hidden_size"], config["num_attention_heads"]

    def normalize(x: str, part: str) -> str:
        scale, shift = weights[f"{part}.LayerNorm.weight"], weights[f"{part}.LayerNorm.bias"]
        epsilon = config.get("layer_norm_eps", 1e-12)
        return node("LayerNormalization", x, scale, shift, epsilon=epsilon)

    def multiply(x: str, matrix: Floats, after: str) -> str:
        if numbers == "float32":
            return node("MatMul", x, matrix.T)
        return _integer_product(node, x, matrix.astype(np.float32), after, numbers)

    def add_and_normalize(x: str, inner: str, part: str, after: str) -> str:
        change = multiply(inner, weights[f"{part}.dense.weight"], after)
        return normalize(node("Add", node("Add", change, weights[f"{part}.dense.bias"]), x), part)

    tokens = node("Shape", "words", start=1, end=2)
    positions = weights["embeddings.position_embeddings.weight"].astype(np.float32)
    if config["model_type"] != "bert":
        positions = positions[config.get("pad_token_id", 1) + 1 :]
    if config["model_type"] != "mpnet":
        positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    x = node("Add", "words", node("Slice", positions, [0], tokens))
    x = normalize(node("Reshape", x, [-1, width]), "embeddings")
    by_head = node("Concat", [-1], tokens, [3 * heads, width // heads], axis=0)
    distance_bias = None
    if config["model_type"] == "mpnet":
        table = weights["encoder.relative_attention_bias.weight"]
        distance_bias = _distance_bias(node, table, tokens, len(positions))

    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        matrix = np.concatenate([weights[f"{part}.weight"] for part in parts])
        bias = np.concatenate([weights[f"{part}.bias"] for part in parts])
        joined = node("Reshape", node("Add", multiply(x, matrix, "norm"), bias), by_head)
        joined = node("Transpose", joined, perm=[0, 2, 1, 3])
        query, key, value = node("Split", joined, outputs=3, num_outputs=3, axis=1)
        scores = node("FusedMatMul", query, key, transB=1, alpha=(width // heads) ** -0.5)
        if distance_bias:
            scores = node("Add", scores, distance_bias)
        mixed = node("MatMul", node("Softmax", scores), value)
        mixed = node("Reshape", node("Transpose", mixed, perm=[0, 2, 1, 3]), [-1, width])
        x = add_and_normalize(x, mixed, f"{layer}.attention.output", "attention")

        inner = multiply(x, weights[f"{layer}.intermediate.dense.weight"], "norm")
        inner = node("FastGelu", inner, weights[f"{layer}.intermediate.dense.bias"])
        x = add_and_normalize(x, inner, f"{layer}.output", "gelu")

    shape = ["texts", "tokens", width]
    return node.serialize([helper.make_tensor_value_info("words", TensorProto.FLOAT, shape)], x)


def _integer_product(node: _Graph, x: str, matrix: Floats, after: str, numbers: str) -> str:
    """x times the matrix's transpose in 8 bits, rounded to suit the step that x comes `after`."""
    if after == "norm":
        # A few channels are far larger than the rest and would use up the 8 bits. Rotating both
        # factors spreads them over their neighbours, and leaves the product as it was.
        channels = np.arange(ROTATED)
        rotation = (-1.0) ** np.bitwise_count(channels[:, None] & channels)
        matrix = (matrix.reshape(-1, ROTATED) @ rotation / ROTATED).reshape(matrix.shape)
        x = node("MatMul", node("Reshape", x, [-1, ROTATED]), rotation)
        x = node("Reshape", x, [-1, matrix.shape[1]])
    if after == "gelu":
        zero = _GELU_ZERO
        step = node("Mul", node("ReduceMax", x, [1], keepdims=0), 1 / (255 - zero))
        step = node("Max", step, _GELU_FLOOR / zero)
    else:
        zero = 128
        step = node("Mul", node("ReduceMax", node("Abs", x), [1], keepdims=0), 1 / 127)
        step = node("Max", step, 1e-12)
    zeros = node("Expand", np.uint8(zero), node("Shape", step))
    rounded = node("QuantizeLinear", x, step, zeros, axis=0)

    matrix_steps = np.maximum(np.abs(matrix).max(1), 1e-12) / 127
    matrix_zero = np.array(128 if numbers == "uint8" else 0, numbers)
    integers = (np.rint(matrix.T / matrix_steps) + matrix_zero).astype(numbers)
    product = node(
        "MatMulIntegerToFloat", rounded, integers, 1.0, matrix_steps, np.uint8(zero), matrix_zero
    )
    return node("Mul", product, node("Unsqueeze", step, [1]))


def _distance_bias(node: _Graph, table: Floats, tokens: str, longest: int) -> str:
    """MPNet's addition to the attention scores, which depends on how far apart two tokens are."""
    offsets = np.arange(-longest, longest + 1)
    far = 8 + (2 * np.log2(np.maximum(abs(offsets), 8) / 8)).astype(int)
    buckets = 16 * (offsets > 0) + np.where(abs(offsets) < 8, abs(offsets), np.minimum(far, 15))
    places = node("Slice", np.arange(longest), [0], tokens)
    apart = node("Sub", node("Add", places, longest), node("Unsqueeze", places, [1]))
    return node("Gather", table[buckets].T, apart, axis=1)


def build_overflow_check() -> bytes:
    """A graph that gives 0 unless this processor's uint8 × int8 sums overflow, as AVX2's do."""
    node = _Graph()
    left, right = np.full((8, 64), 255, np.uint8), np.full((64, 64), 127, np.int8)
    product = node("MatMulIntegerToFloat", left, right, 1.0, 1.0)
    return node.serialize([], node("Sub", product, 255.0 * 127 * 64))
