"""A model's name to its folder: Hugging Face's cache where it is there, else a download.

Importing the hub's client takes 0.1 s, a quarter of a short run, so only a download does it.
"""

import errno
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants

from kwcat.base.errors import KwcatError
from kwcat.similarity.models.layout import ENGLISH_MODEL, MULTILINGUAL_MODEL, WEIGHTS

PINNED = {
    f"sentence-transformers/{ENGLISH_MODEL}": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    f"sentence-transformers/{MULTILINGUAL_MODEL}": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_SETTINGS = "config tokenizer modules sentence_bert_config 1_Pooling/config"
_USUAL_FILES = [WEIGHTS, *(f"{name}.json" for name in _SETTINGS.split())]
_RECEIPT = "kwcat-files"  # What a finished download fetched, which may not be the usual files.

# Given a folder with a repository's small files, and all its file names: the weights to fetch.
ChooseWeights = Callable[[Path, list[str]], list[str]]


def find_model(name: str, choose_weights: ChooseWeights) -> Path:
    if not re.fullmatch(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", name, re.ASCII):
        raise KwcatError(f"The model {name!r} is not a file, a folder or a Hugging Face name.")
    repositories = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for repository in repositories:
        home = Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}")
        if folder := whole_snapshot(home, PINNED.get(repository)):
            return _keep(folder)
    try:
        return _keep(_download(_describe(name, repositories), choose_weights))
    except KwcatError:
        raise
    except Exception as error:  # The client raises its own errors and its HTTP library's.
        if isinstance(error, OSError) and (error.filename or error.errno == errno.ENOSPC):
            raise KwcatError(
                f"Cannot save the model {name} in {constants.HF_HUB_CACHE}: {error.strerror}. "
                "Set HF_HOME to a folder that can hold it."
            ) from error
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise KwcatError(
            f"The model {name} is missing or incomplete on this computer, and could not be "
            f"downloaded: {reason}. Connect once to download it, or give `model` a folder with a "
            'copy of it, or use `similarity="wordnet"` (English) or `similarity="tfidf"`, which '
            "need no model."
        ) from error


def whole_snapshot(home: Path, revision: str | None = None) -> Path | None:
    """The folder with all of a model's files, within its folder in Hugging Face's cache."""
    receipt = home / _RECEIPT
    for ref in ("kwcat", "main"):
        with suppress(OSError, ValueError):
            folder = home / "snapshots" / (revision or (home / "refs" / ref).read_text().strip())
            noted = receipt.read_text("utf-8").splitlines() if receipt.exists() else []
            if all((folder / file).exists() for file in noted or _USUAL_FILES):
                return folder
    return None


def _keep(folder: Path) -> Path:
    """Give the snapshot a ref, as `hf cache prune` deletes those that have none."""
    ref = folder.parents[1] / "refs" / "kwcat"
    with suppress(OSError):
        if not ref.exists() or ref.read_bytes() != folder.name.encode():
            ref.parent.mkdir(exist_ok=True)
            ref.write_text(folder.name)
    return folder


def _download(info: Any, choose_weights: ChooseWeights) -> Path:
    def fetch(file: str) -> Path:
        return Path(hub.hf_hub_download(info.id, file, revision=info.sha)).parents[file.count("/")]

    files = [sibling.rfilename for sibling in info.siblings]
    if not {"config.json", "modules.json"} & set(files):
        raise KwcatError(f"{info.id} is not a text model: it has no config.json.")
    print(f"Downloading the model {info.id}, once.", file=sys.stderr)
    # Code and pickles are never fetched.
    settings = [file for file in files if re.fullmatch(r"(\d+_\w+/)?[^/]+\.(json|txt|model)", file)]
    (folder,) = set(map(fetch, settings))
    weights = choose_weights(folder, files)
    for file in weights:
        fetch(file)
    with suppress(OSError):
        (folder.parents[1] / _RECEIPT).write_text("\n".join(settings + weights), "utf-8")
    return folder


def _describe(name: str, repositories: list[str]) -> Any:
    """Ask for the list of files. Unlike a download, this gives up at once with no network."""
    from huggingface_hub.errors import HfHubHTTPError

    for repository in repositories:
        try:
            return hub.model_info(repository, revision=PINNED.get(repository), timeout=10)
        except HfHubHTTPError as error:
            if repository in PINNED or error.response.status_code not in (401, 403, 404):
                raise
    raise KwcatError(
        f"The model {name!r} is not a file or folder, and Hugging Face does not offer it: "
        "the name is wrong, or access is refused. Give a name such as all-mpnet-base-v2 or "
        "intfloat/e5-small-v2; for a private or gated model, set HF_TOKEN."
    )
