"""Values that are worked out only if someone asks for them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Lazy(Generic[Value]):
    """Call it for `compute(*arguments)`, which runs once. Unlike a cached function, it pickles."""

    def __init__(self, compute: Callable[..., Value], *arguments: Any) -> None:
        self._compute = partial(compute, *arguments)
        self._found: list[Value] = []

    def __call__(self) -> Value:
        if not self._found:
            self._found.append(self._compute())
        return self._found[0]
