"""Vectors from earlier runs, in one SQLite file.

A row's key is a hash of the model and the text, so the file holds no keyword. Its checksum covers
key and vector, so damage makes a miss and never a wrong vector. No failure here fails a run.
"""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from kwcat.base.arrays import Floats
from kwcat.base.errors import KwcatError

_DEFAULT_MEGABYTES = 1000
_KEYS_A_QUERY = 500
_NOT_DAMAGE = tuple(
    f"SQLITE_{reason}" for reason in ("BUSY", "LOCKED", "READONLY", "CANTOPEN", "FULL", "IOERR")
)
_SETUP = """
    PRAGMA page_size = 16384;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -32000;
    CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, checksum INTEGER, vector BLOB);
"""
_BYTES_USED = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_OLDEST = "DELETE FROM vectors WHERE rowid IN (SELECT rowid FROM vectors ORDER BY 1 LIMIT 64)"


def cache_file() -> Path:
    folder = os.environ.get("KWCAT_CACHE_DIR") or user_cache_path("kwcat", appauthor=False)
    return Path(folder, "vectors.sqlite").expanduser()


def size_limit() -> int:
    megabytes = os.environ.get("KWCAT_CACHE_MB") or str(_DEFAULT_MEGABYTES)
    if not megabytes.isdecimal():
        raise KwcatError(f"KWCAT_CACHE_MB is {megabytes!r}. Give a whole number of megabytes.")
    return int(megabytes) * 10**6


def clear() -> None:
    for path in (cache_file(), cache_file().with_suffix(".sqlite-journal")):
        path.unlink(missing_ok=True)


class VectorCache:
    """The cached vectors of one model. With `enabled=False`, it finds and keeps nothing."""

    def __init__(self, model_key: str, *, enabled: bool = True) -> None:
        self._model = model_key.encode()
        self._limit = size_limit() if enabled else 0
        self._database: sqlite3.Connection | None = None
        if self._limit:
            with self._forgiving():
                path = cache_file()
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)
                self._database = sqlite3.connect(path, timeout=2)
                self._database.executescript(_SETUP)

    def find(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Floats]]:
        """Yield positions among the texts with their vectors, a few hundred at a time."""
        for start in range(0, len(texts), _KEYS_A_QUERY):
            if not self._database:
                return
            keys = [self._key(text) for text in texts[start : start + _KEYS_A_QUERY]]
            query = f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(keys))})"
            found = {}
            with self._forgiving():
                for key, checksum, vector in self._database.execute(query, keys).fetchall():
                    if checksum == _checksum(key, vector):
                        found[key] = vector
            if rows := [row for row, key in enumerate(keys) if key in found]:
                vectors = np.frombuffer(b"".join(found[keys[row]] for row in rows), np.float32)
                yield [start + row for row in rows], vectors.reshape(len(rows), -1)

    def store(self, texts: Sequence[str], vectors: Floats) -> None:
        """Add float32 vectors, and drop the oldest to stay within the size limit."""
        if not self._database:
            return
        pairs = zip(map(self._key, texts), map(np.ndarray.tobytes, vectors), strict=True)
        rows = ((key, _checksum(key, vector), vector) for key, vector in pairs)
        with self._forgiving(), self._database as database:
            database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)
            while database.execute(_BYTES_USED).fetchone()[0] > self._limit:
                if not database.execute(_DROP_OLDEST).rowcount:
                    break

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _key(self, text: str) -> bytes:
        content = self._model + text.encode(errors="surrogatepass")
        return hashlib.blake2b(content, digest_size=16).digest()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """Carry on without the cache after a failure, and start a damaged file afresh."""
        try:
            yield
        except (sqlite3.Error, OSError, TypeError, ValueError, MemoryError) as error:
            self.close()
            reason = getattr(error, "sqlite_errorname", "")
            if not isinstance(error, OSError) and not reason.startswith(_NOT_DAMAGE):
                with suppress(OSError):
                    clear()


def _checksum(key: bytes, vector: bytes) -> int:
    return zlib.crc32(vector, zlib.crc32(key))
