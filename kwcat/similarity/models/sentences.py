"""A sentence model by name or folder: which way runs it, and what its vectors depend on."""

import hashlib
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from kwcat.base.errors import KwcatError
from kwcat.similarity.models import runtime, transformer
from kwcat.similarity.models.batches import Batches, Encode
from kwcat.similarity.models.hub import find_model
from kwcat.similarity.models.layout import GRAPHS, WEIGHTS, Layout, read_layout, unusable

_VERSION = 2  # Raise this with any change here that alters a vector: it retires what is cached.


@dataclass(frozen=True)
class _Way:
    weights: Callable[[Layout, Collection[str]], list[str]]  # Its files; none if it cannot run.
    has_device: Callable[[str], bool]
    load: Callable[[Layout, str, str], Encode]
    libraries: tuple[str, ...]


def _simple(layout: Layout, files: Collection[str]) -> bool:
    return layout.pooling is not None and "tokenizer.json" in files


def _convertible(layout: Layout, files: Collection[str]) -> list[str]:
    return [WEIGHTS] if _simple(layout, files) and layout.is_bert() and WEIGHTS in files else []


def _exported(layout: Layout, files: Collection[str]) -> list[str]:
    has_head = re.search(r"For[A-Z]|Head", str(layout.config.get("architectures")))
    if has_head and not layout.modules and _safetensors(layout, files):
        return []  # Its graph ends in the scores of a task.
    graphs = [graph for graph in GRAPHS if graph in files and _simple(layout, files)]
    return [file for file in files if graphs and file.startswith(graphs[0])]


def _safetensors(layout: Layout, files: Collection[str]) -> list[str]:
    return [file for file in files if re.fullmatch(r"(\d+_\w+/)?model[^/]*\.safetensors", file)]


_ONNX = ("onnxruntime", "tokenizers")
_TORCH = ("sentence_transformers", "transformers", "torch", "tokenizers")
# The first that suits a model runs it.
WAYS = {
    "converted": _Way(_convertible, runtime.has_device, runtime.load_converted, _ONNX),
    "onnx": _Way(_exported, runtime.has_device, runtime.load_exported, _ONNX),
    "sentence-transformers": _Way(_safetensors, transformer.has_device, transformer.load, _TORCH),
}


@dataclass(frozen=True)
class SentenceModel:
    """A model that has been found, and is loaded only once it has a text to encode."""

    name: str
    folder: Path
    way: str
    device: str
    files: str  # A hash of the model's files and settings.
    key: str  # A hash of all that a vector depends on, besides its text.

    def encode(self, texts: Sequence[str]) -> Batches:
        with self._blamed():
            yield from _load(self)(texts)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        with self._blamed():
            return runtime.load_tokenizer(read_layout(self.name, self.folder), self.files)(texts)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (KwcatError, MemoryError):
            raise
        except Exception as error:  # The runtimes and the tokenizer share no narrower class.
            raise unusable(self.name, self.folder, error) from error


@lru_cache(maxsize=2)
def _load(model: SentenceModel) -> Encode:
    return WAYS[model.way].load(read_layout(model.name, model.folder), model.device, model.files)


def find_sentence_model(name: str, folder: Path | None, device: str) -> SentenceModel:
    if not (isinstance(device, str) and re.fullmatch(r"cpu|(?!cpu)[a-z]+(:\d+)?", device)):
        raise KwcatError(f"Unknown device {device!r}. Use cpu, or a GPU such as cuda or cuda:1.")

    def choose_weights(folder: Path, files: list[str]) -> list[str]:
        layout = read_layout(name, folder)
        way = _choose_way(layout, files, device)
        if way == "sentence-transformers":
            transformer.import_library(layout)  # Say that it is missing before the long download.
        return WAYS[way].weights(layout, files)

    folder = folder or find_model(name, choose_weights)
    paths = sorted(path for depth in ("*", "*/*") for path in folder.glob(depth))
    links = [*paths, *folder.glob("snapshots/*/*")]
    if broken := [path.name for path in links if path.is_symlink() and not path.exists()]:
        raise KwcatError(
            f"In the folder {folder}, {broken[0]} is a link to a file that is not there. "
            "Copy the model again with `cp -rL`, which follows links."
        )
    if not {folder / "config.json", folder / "modules.json"} & set(paths):
        raise KwcatError(f"The folder {folder} holds no model: it has no config.json.")
    files = [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
    layout = read_layout(name, folder)
    way = _choose_way(layout, files, device)

    settings = [file for file in files if file.endswith((".json", ".txt", ".model"))]
    stamps = [_stamp(folder / file) for file in settings + WAYS[way].weights(layout, files)]
    identity = _hash(_VERSION, stamps)
    libraries = [
        _stamp(Path(spec.origin))
        for spec in map(find_spec, WAYS[way].libraries)
        if spec and spec.origin
    ]
    processor = np.show_config(mode="dicts").get("SIMD Extensions")
    key = _hash(identity, way, layout.prefix, device, libraries, processor)
    return SentenceModel(name, folder, way, device, identity, key)


def _choose_way(layout: Layout, files: Collection[str], device: str) -> str:
    able = [name for name, way in WAYS.items() if way.weights(layout, files)]
    if not able:
        if any(file.endswith(".bin") for file in files):
            raise transformer.only_pickles(layout.name)
        raise KwcatError(
            f"The model {layout.name} is incomplete: it needs {WEIGHTS}, "
            f"or {GRAPHS[0]} with tokenizer.json."
        )
    for name in able:
        if device == "cpu" or WAYS[name].has_device(device):
            return name
    raise KwcatError(
        f'The device {device!r} is not available. Use `device="cpu"`, or install a runtime that '
        "supports it: onnxruntime-gpu in place of onnxruntime, or the extra `models` with a GPU "
        "build of torch."
    )


def _stamp(path: Path) -> tuple[str, int, int]:
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns


def _hash(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]
