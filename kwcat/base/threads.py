"""Using all cores in a way that cannot change a result.

A threaded BLAS splits sums by the thread count, and crawls when another program wants a core. So
it gets one thread, and kwcat spreads whole blocks of rows over the cores itself.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, TypeVar

import numpy  # noqa: F401  Its BLAS must be loaded before it can be limited.
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return (int(asked) if asked.isdecimal() else 0) or cores or 1


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work` of each item, in order. It should spend its time in NumPy, which frees the GIL."""
    pending = list(items)
    if len(pending) < 2:
        return [work(item) for item in pending]
    pool = ThreadPoolExecutor(thread_count())
    try:
        return list(pool.map(work, pending))
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _controller() -> Any:
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so it lasts until the last of its users has left."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
