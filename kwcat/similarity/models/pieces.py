"""The multilingual model's tokenizer, with only the word pieces that some texts can hold.

Setting up all 250,000 pieces takes longer than the rest of a short run. A piece that is in no text
is never chosen, so leaving it out changes no token.
"""

import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from kwcat.base.arrays import Ints

Tokenize = Callable[[Sequence[str]], list[list[int]]]

_LETTERS = 8  # Of a piece, by which it is looked for.
_FACTOR, _BITS = np.uint64(0x9E3779B97F4A7C15), 22  # Of the hash.
_SPECIAL = 4  # The first pieces, which mark a text's ends and unknown letters.


def build_table(path: Path) -> bytes:
    """From a tokenizer.json, what `load_table` reads."""
    settings = json.loads(path.read_bytes())
    pieces, scores = zip(*settings["model"]["vocab"], strict=True)
    settings["model"]["vocab"] = settings["model"]["vocab"][:_SPECIAL]
    starts = np.array([piece.lstrip("▁") for piece in pieces], f"U{_LETTERS}")
    hashes = np.zeros(len(pieces), np.uint64)
    for letters in starts.view(np.uint32).reshape(-1, _LETTERS).T:
        hashes = np.where(letters, (hashes + letters) * _FACTOR, hashes)
    # The hash 0 is always kept. The lowest score sets that of an unknown letter.
    hashes[[np.argmin(scores), *(token["id"] for token in settings["added_tokens"])]] = 0
    np.savez(
        table := io.BytesIO(),
        settings=np.frombuffer(json.dumps(settings).encode(), np.uint8),
        text=np.frombuffer("".join(pieces).encode(), np.uint8),
        ends=np.cumsum([0, *(len(piece.encode()) for piece in pieces)], dtype=np.int32),
        scores=scores,
        hashes=_short(hashes),
    )
    return table.getvalue()


def load_table(content: bytes, max_tokens: int) -> Tokenize:
    from tokenizers import Tokenizer

    table = dict(np.load(io.BytesIO(content)))
    settings, text = json.loads(table["settings"].tobytes()), table["text"].tobytes()
    normalize = Tokenizer.from_str(json.dumps(settings)).normalizer.normalize_str

    def tokenize(texts: Sequence[str]) -> list[list[int]]:
        words = {word for text in texts for word in normalize(text).split(" ")}
        kept = np.flatnonzero(_runs(" ".join(words))[table["hashes"]])
        spans = zip(table["ends"][kept].tolist(), table["ends"][kept + 1].tolist(), strict=True)
        pieces = (text[start:end].decode() for start, end in spans)
        vocabulary = list(zip(pieces, table["scores"][kept].tolist(), strict=True))
        model = settings["model"] | {"vocab": vocabulary}
        tokenizer = Tokenizer.from_str(json.dumps(settings | {"model": model, "padding": None}))
        tokenizer.enable_truncation(max_tokens)
        number = kept.tolist().__getitem__
        return [list(map(number, own.ids)) for own in tokenizer.encode_batch_fast(texts)]

    return tokenize


def _runs(text: str) -> Ints:
    """By hash, whether the text may have a run of letters with it."""
    letters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    found, hashes = np.zeros(2**_BITS, np.uint8), np.zeros(len(letters) + 1, np.uint64)
    found[0] = 1
    for offset in range(_LETTERS):
        hashes = (hashes[:-1] + letters[offset:]) * _FACTOR
        found[_short(hashes)] = 1
    return found


def _short(hashes: Ints) -> Ints:
    return (hashes >> (64 - _BITS)).astype(np.uint32)
