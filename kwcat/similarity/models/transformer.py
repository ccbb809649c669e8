"""Run any other model through sentence-transformers, a plain language model included."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kwcat.base.arrays import Floats
from kwcat.base.errors import KwcatError, import_extra
from kwcat.similarity.models.batches import Batches, Encode, in_parallel
from kwcat.similarity.models.layout import Layout, clean


def import_library(layout: Layout) -> Any:
    return import_extra("sentence_transformers", "models", f"The model {layout.name}")


def has_device(device: str) -> bool:
    with suppress(ImportError, RuntimeError, AssertionError):
        import torch

        return torch.ones(1, device=device).cpu().item() == 1
    return False


def load(layout: Layout, device: str, identity: str) -> Encode:
    _refuse_code(layout)
    library = import_library(layout)
    import torch
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        model = library.SentenceTransformer(
            str(layout.folder),
            device=device,
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"use_safetensors": True},
        ).eval()
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
    tokenizer = getattr(model[0], "tokenizer", None)
    if getattr(tokenizer, "pad_token", "") is None:
        model.tokenizer.pad_token = model.tokenizer.eos_token
    model.default_prompt_name = None
    if not layout.modules:
        # From its version 6, the library gives a causal model a chat template and its last token.
        getattr(model[0], "modality_config", {}).pop("message", None)
        width = model[0].auto_model.config.get_text_config().hidden_size
        model[1] = type(model[1])(width, pooling_mode="mean")

    def encode(texts: Sequence[str]) -> Batches:
        def run(rows: list[int]) -> Floats:
            batch = [clean(texts[row]) or " " for row in rows]
            return model.encode(batch, prompt=layout.prefix or None, show_progress_bar=False)

        # torch's sums change with the batch and the thread count, so each text runs alone.
        size, rows = 1 if device == "cpu" else 256, list(range(len(texts)))
        batches = [rows[start : start + size] for start in rows[::size]]
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield from in_parallel(run, batches, device)
        finally:
            torch.set_num_threads(threads)

    list(encode(["a"]))  # The first call sets the tokenizer up, and two threads may not.
    return encode


def _refuse_code(layout: Layout) -> None:
    """Loading a model must run none of its code: no class of its own, and no pickle."""
    folders = [layout.folder / module.get("path", "") for module in layout.modules]
    for folder in folders or [layout.folder]:
        if any(folder.glob("*.bin")) and not any(folder.glob("*.safetensors")):
            raise only_pickles(layout.name)
    if not all(module["type"].startswith("sentence_transformers.") for module in layout.modules):
        raise KwcatError(f"The model {layout.name} needs its own code. {_LOAD_IT_YOURSELF}")


_LOAD_IT_YOURSELF = (
    "kwcat runs no code that comes with a model. If you trust this one, load it in Python and "
    "pass the object as `model=`."
)


def only_pickles(name: str) -> KwcatError:
    return KwcatError(
        f"The model {name} has no safetensors or ONNX weights, and a pickle can hold code. "
        + _LOAD_IT_YOURSELF
    )
