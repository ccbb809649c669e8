"""Run a model through ONNX Runtime: one that kwcat converts, or one with its own graph."""

import mmap
import os
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import constants
from safetensors import safe_open

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError
from kwcat.similarity.models import pieces
from kwcat.similarity.models.batches import Batches, Encode, in_parallel
from kwcat.similarity.models.layout import (
    GRAPHS,
    MULTILINGUAL_MODEL,
    WEIGHTS,
    Layout,
    default_model_in,
)

PROVIDERS = {
    "cpu": "CPUExecutionProvider",
    "cuda": "CUDAExecutionProvider",
    "mps": "CoreMLExecutionProvider",
    "dml": "DmlExecutionProvider",
}
_INPUTS = ("input_ids", "attention_mask", "token_type_ids")
_EMBEDDINGS = ("sentence_embedding", "last_hidden_state", "token_embeddings")
_CPU_BATCH, _GPU_BATCH = 256, 8192  # Tokens. The first keeps a batch in one core's cache.


def models_folder() -> Path:
    """Converted models lie beside the downloads, in the folder meant for derived files."""
    return Path(constants.HF_ASSETS_CACHE, "kwcat")


def import_runtime() -> Any:
    # Its official builds report their use over the network, unless told not to before loading.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


def has_device(device: str) -> bool:
    provider = PROVIDERS.get(device.partition(":")[0])
    return device == "cpu" or provider in import_runtime().get_available_providers()


def load_converted(layout: Layout, device: str, identity: str) -> Encode:
    weights = safe_open(layout.folder / WEIGHTS, "numpy")
    names = weights.keys()
    vocabulary = next(name for name in names if name.endswith("word_embeddings.weight"))
    word = cache(weights.get_slice(vocabulary).__getitem__)  # A run reads few rows of up to 384 MB.
    numbers = "float32" if device != "cpu" else "uint8" if _sums_overflow() else "int8"

    def convert(bert: Any) -> bytes:
        tensors = {name: weights.get_tensor(name) for name in names if name != vocabulary}
        return bert.build_encoder(layout.config, tensors, numbers)

    graph = _kept_graph(f"{identity}.{numbers}", convert)
    session = _session(graph, device, optimize=device != "cpu")

    def run(ids: Ints) -> Floats:
        words = np.array(list(map(word, ids.ravel().tolist())), np.float32).reshape(*ids.shape, -1)
        return session.run(None, {"words": words})[0].reshape(words.shape)

    return _encoder(layout, identity, run, _CPU_BATCH if device == "cpu" else _GPU_BATCH, device)


def load_exported(layout: Layout, device: str, identity: str) -> Encode:
    path = next(path for graph in GRAPHS if (path := layout.folder / graph).exists())
    session = _session(path, device, optimize=True)
    inputs = [entry.name for entry in session.get_inputs()]
    outputs = [entry.name for entry in session.get_outputs()]
    output = next((name for name in _EMBEDDINGS if name in outputs), outputs[0])

    def run(ids: Ints) -> Floats:
        known = dict(zip(_INPUTS, (ids, ids * 0 + 1, ids * 0), strict=True))
        states = session.run([output], {name: known[name] for name in inputs})[0]
        return states.reshape(len(ids), -1, states.shape[-1])

    def refuse(reason: str) -> KwcatError:
        return KwcatError(
            f"The ONNX graph of {layout.name} {reason}. Use an export for feature extraction, or "
            f"a folder with the model's {WEIGHTS} and no graph."
        )

    if unknown := [name for name in inputs if name not in _INPUTS]:
        raise refuse(f"needs the input {unknown[0]}, which kwcat does not give")
    if output not in _EMBEDDINGS:
        width = run(np.ones((1, 2), np.int64)).shape[-1]
        if "logits" in output or width != layout.config.get("hidden_size", width):
            raise refuse(f"gives {output}, which is not an embedding")

    # Such a graph scales a whole batch at once, or pools one in a way that may depend on its size.
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        alone = content.find(b"DynamicQuantize") >= 0 or output == "sentence_embedding"
    batch = _GPU_BATCH if device != "cpu" else 1 if alone else _CPU_BATCH
    return _encoder(layout, identity, run, batch, device)


def _sums_overflow() -> bool:
    graph = _kept_graph("overflow-check", lambda bert: bert.build_overflow_check())
    return bool(_session(graph, "cpu", optimize=False).run(None, {})[0].any())


def _kept_graph(name: str, build: Callable[[Any], bytes]) -> bytes:
    # That module imports onnx, which is slow.
    return _kept(name, lambda: build(import_module("kwcat.similarity.models.bert")))


def _kept(name: str, build: Callable[[], bytes]) -> bytes:
    """The file starts with a checksum, so one that is damaged or half written is built again."""
    path = models_folder() / f"{name}.graph"
    with suppress(OSError), path.open("rb", buffering=0) as file:
        checksum, graph = file.read(4), file.read()
        if graph and checksum == zlib.crc32(graph).to_bytes(4):
            return graph
    graph = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.crc32(graph).to_bytes(4) + graph)
    return graph


def _session(graph: bytes | Path, device: str, *, optimize: bool) -> Any:
    runtime = import_runtime()
    settings = runtime.SessionOptions()
    settings.intra_op_num_threads = 1  # Each core runs batches of its own.
    settings.log_severity_level = 4
    settings.enable_mem_pattern = False
    if not optimize:
        settings.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    kind, _, number = device.partition(":")
    provider = (PROVIDERS[kind], {"device_id": number} if number else {})
    session = runtime.InferenceSession(graph, settings, [provider], enable_fallback=False)
    if PROVIDERS[kind] not in session.get_providers():
        raise RuntimeError(f"ONNX Runtime could not start the device {device}")
    return session


def load_tokenizer(layout: Layout, identity: str) -> pieces.Tokenize:
    from tokenizers import Tokenizer

    path = layout.folder / "tokenizer.json"
    if default_model_in(layout.folder) == MULTILINGUAL_MODEL:
        table = _kept(f"{identity}.pieces", lambda: pieces.build_table(path))
        tokenize = pieces.load_table(table, layout.max_tokens)
    else:
        whole = Tokenizer.from_file(str(path))
        whole.no_padding()
        whole.enable_truncation(layout.max_tokens)

        def tokenize(texts: Sequence[str]) -> list[list[int]]:
            return [encoding.ids or [0] for encoding in whole.encode_batch_fast(texts)]

    return lambda texts: tokenize([layout.prepare(text) for text in texts])


def _encoder(
    layout: Layout, identity: str, run: Callable[[Ints], Floats], batch: int, device: str
) -> Encode:
    tokenize = load_tokenizer(layout, identity)

    def encode(texts: Sequence[str]) -> Batches:
        ids = tokenize(texts)
        by_length = defaultdict(list)
        for row, tokens in enumerate(ids):
            by_length[len(tokens)].append(row)
        batches = []
        for length, rows in by_length.items():
            size = max(1, batch // length)
            batches += [rows[first : first + size] for first in range(0, len(rows), size)]

        def pool(rows: list[int]) -> Floats:
            states = run(np.array([ids[row] for row in rows]))
            return states[:, 0] if layout.pooling == "cls" else states.sum(1, dtype=np.float32)

        return in_parallel(pool, batches, device)

    return encode
