"""Progress bars, shown only to a person at a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(
    description: str, total: int | None = None, *, show: bool = True
) -> Iterator[Callable[[int], None]]:
    """Show a bar on standard error, and yield the function that advances it.

    Pass `show=False` for work that is over before a bar could be read.
    """
    if not (show and sys.stderr and sys.stderr.isatty()):
        yield lambda steps: None
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(description, total=total)
        yield lambda steps: bars.advance(task, steps)
