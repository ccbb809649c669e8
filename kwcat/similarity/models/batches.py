"""Spread batches over the cores, each batch on one thread so that no sum is ever split."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from kwcat.base.arrays import Floats
from kwcat.base.threads import thread_count

Batches = Iterator[tuple[list[int], Floats]]  # Positions among the texts, and their vectors.
Encode = Callable[[Sequence[str]], Batches]

_QUEUED = 256  # Enough to keep the cores busy while the caller tokenizes or stores.


def in_parallel(
    run: Callable[[Any], Floats], batches: Iterable[tuple[list[int], Any]], device: str
) -> Batches:
    pool = ThreadPoolExecutor(thread_count() if device == "cpu" else 1)
    queue: deque[tuple[list[int], Future[Floats]]] = deque()
    try:
        for rows, batch in batches:
            queue.append((rows, pool.submit(run, batch)))
            if len(queue) > _QUEUED:
                rows, future = queue.popleft()
                yield rows, future.result()
        for rows, future in queue:
            yield rows, future.result()
    finally:
        pool.shutdown(cancel_futures=True)
