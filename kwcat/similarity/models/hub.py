"""A model's name to its folder: Hugging Face's cache where it is there, else a download."""

import errno
import hashlib
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.similarity.folders import hub_folder, kept_file, models_folder
from kwcat.similarity.models.layout import GRAPHS, WEIGHTS

PINNED = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}
_USUAL_FILES = (
    WEIGHTS,
    "config.json",
    "tokenizer.json",
    "modules.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
)
_WAYS_ON = (
    "Connect once to download it, or pass a folder with a copy of it as `--model FOLDER`, "
    "or use `--similarity wordnet` (English) or `--similarity tfidf`, which need no model."
)

# Given a folder with a repository's small files, and all its file names: the weights to fetch.
ChooseWeights = Callable[[Path, list[str]], list[str]]


def find_model(name: str, choose_weights: ChooseWeights) -> Path:
    """The folder of a model on the Hub. One that is on disk costs no request and no import."""
    if not re.fullmatch(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", name, re.ASCII):
        raise KwcatError(f"The model {name!r} is not a file, a folder or a Hugging Face name.")
    repositories = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    snapshots = [folder for folder in map(_snapshot, repositories) if folder]
    for folder in snapshots:
        if all((folder / file).exists() for file in _USUAL_FILES):
            return folder

    # Which files make any other model whole is known only from a finished download.
    receipt = models_folder() / f"{hashlib.sha256(name.encode()).hexdigest()[:32]}.path"

    def download() -> bytes:
        return os.fsencode(_download(name, repositories, choose_weights))

    def whole(folder: Path) -> bool:
        pinned = PINNED.get(repositories[0], folder.name)
        weights = [*folder.rglob("*.safetensors"), *(folder / graph for graph in GRAPHS)]
        return folder.name == pinned and any(file.exists() for file in weights)

    try:
        noted = kept_file(receipt, download, lambda path: whole(Path(os.fsdecode(path))))
        return Path(os.fsdecode(noted))
    except ConnectionError as error:
        for folder in filter(whole, snapshots):
            return folder
        raise KwcatError(
            f"The model {name} is not on this computer and could not be downloaded: {error}. "
            + _WAYS_ON
        ) from error


def _snapshot(repository: str) -> Path | None:
    home = hub_folder() / f"models--{repository.replace('/', '--')}"
    with suppress(OSError, ValueError):
        revision = PINNED.get(repository) or (home / "refs" / "main").read_text().strip()
        return home / "snapshots" / revision
    return None


def _download(name: str, repositories: list[str], choose_weights: ChooseWeights) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    def fetch(file: str) -> Path:
        return Path(hf_hub_download(info.id, file, revision=info.sha, cache_dir=hub_folder()))

    try:
        info = _describe(name, repositories)
        files = [sibling.rfilename for sibling in info.siblings]
        if not {"config.json", "modules.json"} & set(files):
            raise KwcatError(f"{info.id} is not a text model: it has no config.json.")
        # Only the weights are worth a bar. Code and pickles are never fetched.
        bars = not are_progress_bars_disabled()
        if bars:
            disable_progress_bars()
        try:
            for file in files:
                if re.fullmatch(r"(\d+_\w+/)?[^/]+\.(json|txt|model)", file):
                    folder = fetch(file).parents[file.count("/")]
        finally:
            if bars:
                enable_progress_bars()
        weights = choose_weights(folder, files)
        print(f"Downloading the model {info.id}, once.", file=sys.stderr)
        for file in weights:
            fetch(file)
        return folder
    except KwcatError:
        raise
    except Exception as error:  # The client raises its own errors and its HTTP library's.
        if isinstance(error, OSError) and (error.filename or error.errno == errno.ENOSPC):
            raise KwcatError(
                f"Cannot save the model {name} in {hub_folder()}: {error.strerror}. "
                "Set HF_HOME to a folder that can hold it."
            ) from error
        raise ConnectionError(str(error).strip().partition("\n")[0].rstrip(".")) from error


def _describe(name: str, repositories: list[str]) -> Any:
    """Ask for the list of files. Unlike a download, this gives up at once with no network."""
    from huggingface_hub import model_info
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    for repository in repositories:
        try:
            return model_info(repository, revision=PINNED.get(repository), timeout=10)
        except OfflineModeIsEnabled as error:
            raise ConnectionError("HF_HUB_OFFLINE is set") from error
        except HfHubHTTPError as error:
            if repository in PINNED or error.response.status_code not in (401, 403, 404):
                raise
    raise KwcatError(
        f"The model {name!r} is not a file or folder, and Hugging Face does not offer it: "
        "the name is wrong, or access is refused. Give a name such as all-mpnet-base-v2 or "
        "intfloat/e5-small-v2; for a private or gated model, set HF_TOKEN."
    )
