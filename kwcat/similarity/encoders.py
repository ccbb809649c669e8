"""Texts to vectors, by a sentence model, a word-vector file or the user's own encoder."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from kwcat.base.arrays import Floats, row_blocks, unit
from kwcat.base.errors import KwcatError
from kwcat.base.options import Options
from kwcat.base.progress import progress
from kwcat.similarity.models.hub import whole_snapshot
from kwcat.similarity.models.layout import ENGLISH_MODEL, MULTILINGUAL_MODEL, default_model_in
from kwcat.similarity.models.sentences import SentenceModel, find_sentence_model
from kwcat.similarity.models.word_vectors import average_words, unknown_texts
from kwcat.similarity.vector_cache import VectorCache

_STORED_AT_ONCE = 4096
_LONGEST_FRAMED = 80  # Characters.


def model_name(options: Options) -> str:
    """What a summary calls the model that these options choose. It shows no local folder."""
    model = options.model
    if model is None:
        return ENGLISH_MODEL if options.language in ("en", "auto") else MULTILINGUAL_MODEL
    if isinstance(model, str | os.PathLike):
        path = _local_path(options)
        return (
            (default_model_in(path) or Path(model).name or path.name) if path else os.fspath(model)
        )
    return getattr(model, "__name__", type(model).__name__)


def is_multilingual(options: Options) -> bool:
    """Whether the model is the default one for languages other than English."""
    return model_name(options).rpartition("/")[2] == MULTILINGUAL_MODEL


def embed(texts: Sequence[str], options: Options) -> Floats:
    """One float32 unit vector a text.

    On the CPU it is the same to the last bit whatever the other texts, the thread count and the
    cache hold. The user's own encoder gets the distinct texts, sorted, in one call.
    """
    return Embedder(options)(texts)


@dataclass(frozen=True, eq=False)
class Embedder:
    """`embed` for many calls with the same options, which looks for the model only once."""

    options: Options

    def __call__(self, texts: Sequence[str]) -> Floats:
        options = self.options
        if len(texts) == 0:
            return self(["empty"])[:0]
        if not isinstance(options.model, str | os.PathLike | None):
            return _make_unit(_call_encoder(options.model, texts))
        path = _local_path(options)
        if path and not path.is_dir():
            return _make_unit(average_words(path, texts))
        with closing(VectorCache(self._model.key, enabled=options.cache)) as cache:
            return _find_or_encode(self.framed(texts), self._model, cache)

    def framed(self, texts: Sequence[str]) -> Sequence[str]:
        """The texts as the model gets them."""
        if not is_multilingual(self.options):
            return texts
        return [_as_sentence(text, self.options.language) for text in texts]

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """By word, the numbers of its pieces in a default model, without the marks of its ends."""
        return [tokens[1:-1] for tokens in self._model.tokenize(words)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Embedder, (self.options,)  # Another machine keeps the model elsewhere.

    @cached_property
    def _model(self) -> SentenceModel:
        options = self.options
        return find_sentence_model(model_name(options), _local_path(options), options.device)


def coverage_notes(keywords: Sequence[str], options: Options) -> tuple[str, ...]:
    """Say how many keywords a word-vector file lacks, and refuse one that lacks most."""
    path = _local_path(options)
    unknown = unknown_texts(path, keywords) if path and not path.is_dir() else []
    if not unknown:
        return ()
    lack = (
        f"{model_name(options)} has no word of {len(unknown):,} of the {len(keywords):,} "
        f"keywords, such as {min(unknown)[:60]!r}."
    )
    if 2 * len(unknown) > len(keywords):
        raise KwcatError(f"{lack} Use vectors for this language, or leave `model` out.")
    return (f"{lack} Their categories are arbitrary.",)


def _as_sentence(text: str, language: str) -> str:
    """The multilingual model learnt from sentences, and takes a bare word for a name."""
    if len(text) > _LONGEST_FRAMED:
        return text
    if language != "de":
        text = text.lower()
    elif text.islower() or text.isupper():
        text = text.title()  # German nouns have a capital.
    return f"a {text}?"


def _local_path(options: Options) -> Path | None:
    if isinstance(options.model, str | os.PathLike) and options.model:
        with suppress(OSError, RuntimeError, ValueError):
            path = Path(options.model).expanduser().resolve(strict=True)
            return whole_snapshot(path) or path
    return None


def _find_or_encode(texts: Sequence[str], model: SentenceModel, cache: VectorCache) -> Floats:
    gathered, is_missing = np.empty((0, 0), np.float32), np.ones(len(texts), bool)

    def place(rows: Any, vectors: Floats) -> None:
        nonlocal gathered
        if not len(gathered):
            gathered = np.empty((len(texts), vectors.shape[1]), np.float32)
        gathered[rows], is_missing[rows] = vectors, False

    for rows, vectors in cache.find(texts):
        place(rows, vectors)
    missing = np.flatnonzero(is_missing).tolist()
    if not missing:
        return gathered

    is_long = len(missing) > 1000 or sum(len(texts[row]) for row in missing) > 30_000
    with progress("Embedding", len(missing), show=is_long or model.way != "converted") as advance:
        for start in range(0, len(missing), _STORED_AT_ONCE):  # So an interrupted run can resume.
            block = missing[start : start + _STORED_AT_ONCE]
            new_texts = [texts[row] for row in block]
            for rows, vectors in model.encode(new_texts):
                vectors = unit(np.ascontiguousarray(vectors, np.float32))
                if not np.isfinite(vectors).all():
                    raise KwcatError(f"The model {model.name} gave NaN. It may be damaged.")
                place([block[row] for row in rows], vectors)
                advance(len(rows))
            cache.store(new_texts, gathered[block])
    return gathered


def _call_encoder(encoder: Any, texts: Sequence[str]) -> Floats:
    encode = getattr(encoder, "encode", encoder)
    if not callable(encode):
        raise KwcatError(
            "`model` must be a name, a path, a function from a list of texts to vectors, or an "
            f"object with such an `encode` method. It is of type {type(encoder).__name__}."
        )
    rows = {text: row for row, text in enumerate(sorted(set(texts)))}
    output = encode(list(rows))
    for conversion in ("toarray", "detach", "cpu"):  # Sparse matrices and torch's tensors.
        output = getattr(output, conversion)() if hasattr(output, conversion) else output
    wanted = f"The encoder must return one row of numbers for each of {len(rows)} texts"
    try:
        vectors = np.asarray(output, np.float32)
    except (TypeError, ValueError) as error:
        raise KwcatError(f"{wanted}. Its {type(output).__name__} is not that: {error}") from error
    if vectors.ndim != 2 or len(vectors) != len(rows) or not vectors.size:
        raise KwcatError(f"{wanted}. It returned the shape {vectors.shape}.")
    if not (finite := np.isfinite(vectors).all(1)).all():
        raise KwcatError(f"The encoder gave NaN or infinity for {list(rows)[finite.argmin()]!r}.")
    return vectors[[rows[text] for text in texts]]


def _make_unit(vectors: Floats) -> Floats:
    for block in row_blocks(*vectors.shape):
        vectors[block] = unit(vectors[block])
    return vectors
