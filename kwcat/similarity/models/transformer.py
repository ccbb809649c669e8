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
        model[1] = type(model[1])(model[0].auto_model.config.hidden_size, pooling_mode="mean")

    def run(texts: list[str]) -> Floats:
        return model.encode(texts, prompt=layout.prefix or None, show_progress_bar=False)

    def encode(texts: Sequence[str]) -> Batches:
        # torch's sums change with the batch and the thread count, so each text runs alone.
        size = 1 if device == "cpu" else 256
        starts = range(0, len(texts), size)
        rows = (list(range(start, min(start + size, len(texts)))) for start in starts)
        batches = ((part, [clean(texts[row]) or " " for row in part]) for part in rows)
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield from in_parallel(run, batches, device)
        finally:
            torch.set_num_threads(threads)

    run(["a"])  # The first call sets the tokenizer up, which two threads may not do at once.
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
