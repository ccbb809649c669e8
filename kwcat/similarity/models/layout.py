"""What a model's folder holds, and how its authors meant it to be run."""

import json
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from kwcat.base.errors import KwcatError

ENGLISH_MODEL = "all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "paraphrase-multilingual-MiniLM-L12-v2"
_FINGERPRINTS = {2120502055: ENGLISH_MODEL, 4092653078: MULTILINGUAL_MODEL}
WEIGHTS = "model.safetensors"
GRAPHS = ("onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx")
BERT_FAMILIES = ("bert", "roberta", "xlm-roberta", "mpnet")
ROTATED = 32  # Channels that are mixed before rounding; see bert.py.
_POOLINGS = {"mean": "mean", "mean_tokens": "mean", "cls": "cls", "cls_token": "cls"}


@dataclass(frozen=True)
class Layout:
    name: str
    folder: Path
    config: dict[str, Any]
    modules: list[dict[str, Any]]
    pooling: str | None  # "mean" or "cls"; None where only sentence-transformers can run it.
    max_tokens: int
    lower_case: bool
    prefix: str

    def is_bert(self) -> bool:
        config = self.config
        return (
            config.get("model_type") in BERT_FAMILIES
            and config.get("hidden_act") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
            and config.get("dtype", config.get("torch_dtype")) != "bfloat16"
            and config.get("hidden_size", 1) % ROTATED == 0
            and not config.get("is_decoder")
            and not config.get("auto_map")
        )

    def prepare(self, text: str) -> str:
        """The text as the tokenizer should get it."""
        text = self.prefix + clean(text)
        return text.lower() if self.lower_case else text


def default_model_in(folder: Path) -> str | None:
    """The default model that a folder holds under any name, known by a checksum of one tensor."""
    with suppress(OSError, SafetensorError, TypeError):
        bias = safe_open(folder / WEIGHTS, "numpy").get_tensor("embeddings.LayerNorm.bias")
        return _FINGERPRINTS.get(zlib.crc32(bias.tobytes()))
    return None


def clean(text: str) -> str:
    """Tokenizers refuse the lone surrogates that a badly decoded text can hold."""
    return text.strip().encode(errors="replace").decode()


def read_layout(name: str, folder: Path) -> Layout:
    def read(file: str, kind: type = dict) -> Any:
        path = folder / file
        content = json.loads(path.read_bytes()) if path.exists() else kind()
        if not isinstance(content, kind):
            raise ValueError(f"{file} holds no {kind.__name__}")
        return content

    try:
        config, modules = read("config.json"), read("modules.json", list)
        settings = read("sentence_bert_config.json")
        steps = [module["type"].rpartition(".")[2] for module in modules]
        if not steps:
            pooling: str | None = "mean"
        elif steps in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"]):
            pooling = _pooling(read(f"{modules[1]['path']}/config.json"))
        else:
            pooling = None
        # RoBERTa and MPNet keep their first two positions for padding.
        positions = config.get("max_position_embeddings", 512)
        max_tokens = settings.get("max_seq_length") or min(
            read("tokenizer_config.json").get("model_max_length", 512),
            positions - 2 * (config.get("model_type") in BERT_FAMILIES[1:]),
        )
        prompts = read("config_sentence_transformers.json")
        prefix = (prompts.get("prompts") or {}).get(prompts.get("default_prompt_name"), "")
        repository = folder.parents[1].name if folder.parent.name == "snapshots" else ""
        names = f"{Path(name).name} {repository} {config.get('_name_or_path', '')}"
        if not prefix and re.search(r"\be5-(small|base|large)(?!-instruct)", names):
            prefix = "query: "
        lower_case = bool(settings.get("do_lower_case"))
        return Layout(name, folder, config, modules, pooling, int(max_tokens), lower_case, prefix)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise unusable(name, folder, error) from error


def _pooling(config: dict[str, Any]) -> str | None:
    flags = [key for key, on in config.items() if key.startswith("pooling_mode_") and on]
    modes = config.get("pooling_mode") or [flag.removeprefix("pooling_mode_") for flag in flags]
    mode = modes if isinstance(modes, str) else "+".join(modes)
    return _POOLINGS.get(mode) if config.get("include_prompt", True) else None


def unusable(name: str, folder: Path, error: Exception) -> KwcatError:
    reason = str(error).strip().partition("\n")[0][:300].rstrip(".") or type(error).__name__
    if folder.parent.name == "snapshots":
        folder = folder.parents[1]  # A snapshot holds only links.
    return KwcatError(
        f"Cannot run the model {name}: {reason}. If its files are damaged, replace them; "
        f"a downloaded model is fetched again once its folder is deleted. It is in {folder}"
    )
