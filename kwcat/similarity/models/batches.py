"""Spread batches over the cores, each batch on one thread so that no sum is ever split."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from kwcat.base.arrays import Floats
from kwcat.base.threads import thread_count

Batches = Iterator[tuple[list[int], Floats]]  # Positions among the texts, and their vectors.
Encode = Callable[[Sequence[str]], Batches]


def in_parallel(run: Callable[[list[int]], Floats], rows: list[list[int]], device: str) -> Batches:
    pool = ThreadPoolExecutor(thread_count() if device == "cpu" else 1)
    try:
        yield from zip(rows, pool.map(run, rows), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)
