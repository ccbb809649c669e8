"""GloVe, word2vec and fastText text files: a text is the mean of its words' vectors."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.base.errors import KwcatError

_LONGEST_LINE = 2**20


def average_words(path: Path, texts: Sequence[str]) -> Floats:
    """A text with no known word gets a direction of its own, which is like no other text's."""
    with _opened(path) as (file, width, offsets):
        read = lru_cache(maxsize=2**16)(lambda offset: _read_vector(file, offset, width))
        vectors = np.empty((len(texts), width), np.float32)
        for row, text in enumerate(texts):
            known = [read(offset) for offset in _find_words(text, offsets)]
            vectors[row] = np.mean(known, axis=0) if known else _unrelated(text, width)
    return vectors


def unknown_texts(path: Path, texts: Sequence[str]) -> list[str]:
    with _opened(path) as (_, _, offsets):
        return [text for text in texts if not _find_words(text, offsets)]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, int, dict[bytes, int]]]:
    try:
        with path.open("rb") as file:
            status = path.stat()
            yield file, *_index(path, (status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise KwcatError(f"Cannot read the word vectors in {path}: {error.strerror}.") from error
    except ValueError as error:
        raise KwcatError(
            f"{path} is not a word-vector text file ({error}). Each line must hold a word and its "
            "numbers, as in GloVe; unpack an archive first. For a sentence model, give its folder."
        ) from error


@lru_cache(maxsize=1)
def _index(path: Path, version: tuple[int, int]) -> tuple[int, dict[bytes, int]]:
    """The vectors' width, and where each word's line starts. Numbers are read when needed."""
    with path.open("rb") as file:
        first = file.readline(_LONGEST_LINE).removeprefix(b"\xef\xbb\xbf")
        has_header = re.fullmatch(rb"\d+ \d+\s*", first)
        start = file.tell() - (0 if has_header else len(first))
        file.seek(start)
        width = len(file.readline(_LONGEST_LINE).split()) - 1
        if width < 2:
            raise ValueError("the first line has no vector")
        _read_vector(file, start, width)
        file.seek(start)
        offsets: dict[bytes, int] = {}
        for line in file:
            if word := line.split(None, 1):
                offsets.setdefault(word[0], start)
            start += len(line)
    return width, offsets


def _read_vector(file: BinaryIO, offset: int, width: int) -> Floats:
    file.seek(offset)
    word, *numbers = file.readline(_LONGEST_LINE).split()
    try:
        vector = np.array(numbers[-width:], np.float32)
        if len(vector) == width and np.isfinite(vector).all():
            return vector
    except ValueError:
        pass
    raise ValueError(f"{word[:30].decode(errors='replace')!r} is not followed by {width} numbers")


def _find_words(text: str, offsets: dict[bytes, int]) -> list[int]:
    """The whole text where the file has it (ice_cream), else each word or its parts."""

    def find(word: str) -> list[int]:
        spellings = (spelling.encode(errors="replace") for spelling in (word, word.lower()))
        return [offsets[spelling] for spelling in spellings if spelling in offsets][:1]

    def find_parts(word: str) -> list[int]:
        return find(word) or [offset for part in re.findall(r"\w+", word) for offset in find(part)]

    words = text.split()
    return find("_".join(words)) or [offset for word in words for offset in find_parts(word)]


def _unrelated(text: str, width: int) -> Floats:
    noise = hashlib.shake_128(text.lower().encode(errors="replace")).digest(width)
    return np.frombuffer(noise, np.uint8) - np.float32(127.5)
