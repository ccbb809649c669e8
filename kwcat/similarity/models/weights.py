"""The weights of a BERT-like model, mapped from its safetensors file and not copied."""

import json
import mmap
from pathlib import Path

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.similarity.models.layout import Layout

_TYPES = {"F32": "<f4", "F16": "<f2"}
_FAMILIES = ("bert", "roberta", "xlm-roberta", "mpnet")
# One name for each part, whichever family or version saved it.
_RENAMES = {
    "attention.attn.q.": "attention.self.query.",
    "attention.attn.k.": "attention.self.key.",
    "attention.attn.v.": "attention.self.value.",
    "attention.attn.o.": "attention.output.dense.",
    "attention.LayerNorm.": "attention.output.LayerNorm.",
    ".gamma": ".weight",
    ".beta": ".bias",
}
ROTATED = 32  # Channels that are mixed before rounding; see bert.py.
WORDS = "embeddings.word_embeddings.weight"


def is_bert(layout: Layout) -> bool:
    config = layout.config
    return (
        config.get("model_type") in _FAMILIES
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and config.get("dtype", config.get("torch_dtype")) != "bfloat16"
        and config.get("hidden_size", 1) % ROTATED == 0
        and not config.get("is_decoder")
        and not config.get("auto_map")
    )


def map_weights(path: Path) -> dict[str, Floats]:
    """Only the pages that are used get read: a few rows of a large vocabulary."""
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(content[:8], "little")
    if start > len(content):
        raise ValueError(f"{path.name} is not a safetensors file")
    weights = {}
    for name, tensor in json.loads(content[8:start]).items():
        if tensor.get("dtype") in _TYPES:
            for old, new in _RENAMES.items():
                name = name.replace(old, new)
            family, _, part = name.partition(".")
            offset = start + tensor["data_offsets"][0]
            if start + tensor["data_offsets"][1] > len(content):
                raise ValueError(f"{path.name} is cut short")
            array = np.ndarray(tensor["shape"], _TYPES[tensor["dtype"]], content, offset)
            weights[part if family in _FAMILIES else name] = array
    return weights
