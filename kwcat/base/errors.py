"""The one error that kwcat raises, and the checks that several stages share."""

from collections.abc import Collection
from importlib import import_module
from types import ModuleType


class KwcatError(ValueError):
    """Bad input or a missing resource. The message says what to do."""


def check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise KwcatError(f"Unknown {option} {value!r}. Choose one of: {', '.join(choices)}.")


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional library, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise KwcatError(
            f"{purpose} needs {module.partition('.')[0]}, which comes with the extra `{extra}`. "
            f'In the kwcat folder, run: pip install ".[{extra}]" '
            f'(or, where kwcat is already installed: pip install "kwcat[{extra}]")'
        ) from error
