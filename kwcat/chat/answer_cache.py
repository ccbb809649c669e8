"""A server's answers from earlier runs, each in a file that only the user can read.

A file's name is a hash of the request, so prompts are not kept.
"""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kwcat.similarity.vector_cache import cache_file


def answers_folder() -> Path:
    return cache_file().with_name("answers")


def remembered(request: tuple[object, ...], ask: Callable[[], str | None]) -> str | None:
    """The kept answer, or else a new one. A cache that cannot be used fails no run."""
    folder = answers_folder()
    path = folder / f"{hashlib.sha256(ascii(request).encode()).hexdigest()}.answer"
    with suppress(OSError, ValueError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            return content.decode(errors="surrogatepass")
    if (answer := ask()) is None:
        return None
    content = answer.encode(errors="surrogatepass")
    with suppress(OSError):
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        with tempfile.NamedTemporaryFile(suffix=".answer", dir=folder, delete=False) as file:
            file.write(_checksum(content) + b"\n" + content)
        Path(file.name).replace(path)
    return answer


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
