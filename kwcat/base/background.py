"""Loading what will be needed on a core that would be idle."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def meanwhile(load: Callable[[], object]) -> Iterator[None]:
    """`load` only fills caches, so if it fails, the call that needs them will say why."""

    def quietly() -> None:
        with suppress(Exception):
            load()

    thread = threading.Thread(target=quietly)
    thread.start()
    try:
        yield
    finally:
        thread.join()
