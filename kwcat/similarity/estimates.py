"""The embeddings of a long list, most of them estimated from the word pieces that it repeats.

The model reads enough keywords to see each piece a few times. A regression finds what each piece
and each usual pair of words adds to their vectors, and the other keywords are sums of those. Fewer
layers of the model would cost more, and come less close.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any
from zlib import crc32

import numpy as np

from kwcat.base.arrays import Floats, Ints, row_blocks, unit
from kwcat.base.threads import in_threads
from kwcat.similarity.encoders import Embedder, is_multilingual
from kwcat.similarity.recipe import ESTIMATE_LENGTH, MULTILINGUAL, uses_lexicon

MAX_EXACT = 10_000  # Keywords.
SIGHTINGS = 4  # Of each piece.
ALWAYS_READ = 5_000  # Keywords, however few pieces the list has.
TESTED = 300  # Further keywords, on which the estimates are tried.
MAX_ERROR = 0.1  # 1 − cosine, without the list's mean and times the model's weight.
PAIR, MIN_PAIRS = 0.6, 3  # The weight of two words in a row, if they were read so often.
RIDGE, STEPS = 0.1, 12


def embed_list(texts: Sequence[str], embed: Embedder) -> Floats:
    """One vector a text, whatever their order. A model that the user chose reads them all."""
    options = embed.options
    if len(texts) <= MAX_EXACT or options.model is not None or not uses_lexicon(options):
        return embed(texts)
    # By their text, so that a list that has changed a little finds most of them in the cache.
    keys = [crc32(text.encode(errors="replace")) for text in texts]
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__))
    order = order[np.argsort(np.array(keys)[order], kind="stable")]
    texts = [texts[row] for row in order.tolist()]

    bags, read = _bags(embed.framed(texts), embed)
    tested = np.delete(np.arange(len(texts)), read)[:TESTED]
    rows = np.concatenate([read, tested])
    known = embed([texts[row] for row in rows.tolist()])
    mean, true = known[: len(read)].mean(0), known[len(read) :]
    parts = _regress(bags[read], known[: len(read)] - mean)
    errors = 1 - (unit(unit(bags[tested] @ parts + mean) - mean) * unit(true - mean)).sum(1)
    vectors = np.empty((len(texts), len(mean)), np.float32)

    def estimate(block: slice) -> None:
        vectors[order[block]] = ESTIMATE_LENGTH * unit(bags[block] @ parts + mean)

    if errors.sum() * (MULTILINGUAL if is_multilingual(options) else 1) < MAX_ERROR * len(errors):
        in_threads(estimate, row_blocks(*vectors.shape))
    else:  # As with sentences, which say more than their words.
        rest = np.delete(np.arange(len(texts)), rows)
        for block in row_blocks(len(rest), 32):
            vectors[order[rest[block]]] = embed([texts[row] for row in rest[block].tolist()])
    vectors[order[rows]] = known
    return vectors


def _bags(texts: Sequence[str], embed: Embedder) -> tuple[Any, Ints]:
    """Texts × their pieces and word pairs, sparse, and the rows that the model is to read."""
    from scipy.sparse import csr_array, hstack

    numbers: dict[str, int] = defaultdict(count().__next__)
    words = _counts([tuple(map(numbers.__getitem__, text.split())) for text in texts])
    following = np.roll(words.indices, -1)
    following[words.indptr[1:] - 1] = len(numbers)  # The last word pairs with the end.
    keys = words.indices.astype(np.int64) * (len(numbers) + 1) + following
    pairs = csr_array((PAIR * words.data, np.unique(keys, return_inverse=True)[1], words.indptr))
    pieces = words @ _counts(embed.pieces(list(numbers)))

    read = _sample(pieces)
    usual = np.flatnonzero(np.bincount(pairs[read].indices) >= MIN_PAIRS)
    bags = hstack([pieces[:, np.unique(pieces.indices)], pairs[:, usual]], "csr")
    bags.data /= np.repeat(np.sqrt(pieces.sum(1).clip(1)), np.diff(bags.indptr))
    return bags, read


def _counts(rows: Sequence[Sequence[int]]) -> Any:
    from scipy.sparse import csr_array

    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    starts, width = np.cumsum([0, *map(len, rows)]), columns.max(initial=0) + 1
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


def _sample(bags: Any) -> Ints:
    """The first rows, and the first few that have each piece."""
    by_piece = bags.tocsc()
    ranks = np.arange(by_piece.nnz) - np.repeat(by_piece.indptr[:-1], np.diff(by_piece.indptr))
    return np.union1d(by_piece.indices[ranks < SIGHTINGS], np.arange(ALWAYS_READ))


def _regress(bags: Any, vectors: Floats) -> Floats:
    """Ridge regression, by conjugate gradients with the diagonal as their preconditioner."""
    by_piece = bags.T.tocsr()
    diagonal = (by_piece**2).sum(1)[:, None] + RIDGE

    def solve(first: int) -> Floats:
        residue = by_piece @ vectors[:, first : first + 64]
        found, direction, last = np.zeros_like(residue), np.zeros_like(residue), 1.0
        for _ in range(STEPS):
            scaled = residue / diagonal
            size = float(np.vdot(residue, scaled))
            direction, last = scaled + size / last * direction, size or 1.0
            change = by_piece @ (bags @ direction) + RIDGE * direction
            step = size / (float(np.vdot(direction, change)) or 1.0)
            found += step * direction
            residue -= step * change
        return found

    return np.hstack(in_threads(solve, range(0, vectors.shape[1], 64)))
