"""Replacing files all or none, and keeping any old table that may hold someone's work.

A table carries a seal: the last digits of its modification time are a checksum of its bytes and of
where it came from. Any later save breaks the seal, and no record has to be kept elsewhere.
"""

import hashlib
import os
import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from kwcat.base.errors import KwcatError
from kwcat.inputs.files import PathLike

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json")
_TICK, _TICKS = 100, 10**6  # Windows keeps times to 100 ns. A seal moves one by under 0.1 s.


@contextmanager
def replacing(origins: Mapping[Path, str | None]) -> Iterator[list[BinaryIO]]:
    """A binary file for each path. They take the paths' places only once all are complete.

    An old table is dropped only if it is untouched and has the new one's origin. What has the
    origin None cannot be made again, so it gets no seal.
    """
    targets = [Path(os.path.realpath(path)) for path in origins]
    drafts = [target.with_name(f".kwcat-{os.urandom(6).hex()}.tmp") for target in targets]
    with _tidy_when_stopped(), ExitStack() as stack:
        files: list[BinaryIO] = []
        for target, draft in zip(targets, drafts, strict=True):
            stack.callback(draft.unlink, missing_ok=True)
            with writing(target):
                files.append(draft.open("xb"))
                stack.callback(_abandon, files[-1])
                if target.exists():
                    shutil.copymode(target, draft)
        yield files
        at_risk = []
        for target, draft, file, origin in zip(
            targets, drafts, files, origins.values(), strict=True
        ):
            with writing(target):
                file.flush()
                os.fsync(file.fileno())
                file.close()
                at_risk.append(_holds_work(target, draft, origin))
                if origin is not None:
                    _seal(draft, origin)
        _swap(drafts, targets, at_risk)


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Name the file in any error from the system."""
    try:
        yield
    except OSError as error:
        is_locked = isinstance(error, PermissionError)
        advice = " If it is open in a spreadsheet, close it." if is_locked else ""
        raise KwcatError(f"Cannot write {path}: {error.strerror or error}.{advice}") from error


def _abandon(file: BinaryIO) -> None:
    with suppress(OSError):  # On a full disk, closing fails as writing did.
        file.close()


def _swap(drafts: list[Path], targets: list[Path], at_risk: list[bool]) -> None:
    with ExitStack() as undo:
        copies = []
        for draft, target, is_at_risk in zip(drafts, targets, at_risk, strict=True):
            with writing(target):
                # Nothing can fail after the last one, so it needs no way back.
                if target.exists() and (is_at_risk or target != targets[-1]):
                    copies.append((target, _copy_aside(target, targets), is_at_risk))
                    undo.callback(_put_back, copies[-1][1], target, draft)
                elif not target.exists():
                    undo.callback(target.unlink, missing_ok=True)
                draft.replace(target)
        undo.pop_all()
    for target, copy, is_at_risk in copies:
        if is_at_risk:
            import logging

            message = "The old %r may hold corrections, so it is kept as %r."
            logging.getLogger("kwcat").warning(message, target.name, copy.name)
        else:
            copy.unlink()


def _copy_aside(target: Path, targets: list[Path]) -> Path:
    names = (f"{target.stem}.old{number}{target.suffix}" for number in count(1))
    copy = next(p for p in map(target.with_name, names) if not (os.path.lexists(p) or p in targets))
    copy.touch(0o600, exist_ok=False)
    try:
        shutil.copy2(target, copy)
    except BaseException:
        copy.unlink()
        raise
    return copy


def _put_back(copy: Path, target: Path, draft: Path) -> None:
    copy.unlink() if draft.exists() else copy.replace(target)


def _holds_work(old: Path, new: Path, origin: str | None) -> bool:
    if old.suffix.lower() not in TABLE_SUFFIXES or not old.exists() or not old.stat().st_size:
        return False
    digest = _digest(old)
    is_sealed = origin is not None and old.stat().st_mtime_ns // _TICK % _TICKS == _code(
        digest, origin
    )
    return not is_sealed and digest != _digest(new)


def _seal(path: Path, origin: str) -> None:
    now, code = path.stat().st_mtime_ns // _TICK, _code(_digest(path), origin)
    time = (now - (now - code) % _TICKS) * _TICK
    with suppress(OSError):  # Without a seal the file is merely kept next time.
        os.utime(path, ns=(time, time))


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _code(digest: bytes, origin: str) -> int:
    return int.from_bytes(hashlib.sha256(digest + os.fsencode(origin)).digest()) % _TICKS


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """Let a signal that would end the process first unwind the stack, as Ctrl-C does."""
    caught: list[int] = []

    def stop(number: int, _: object) -> None:
        caught.append(number)
        if len(caught) == 1:
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    fatal = [own for own in signal.Signals if is_main and own.name in ("SIGTERM", "SIGHUP")]
    fatal = [own for own in fatal if signal.getsignal(own) == signal.SIG_DFL]
    for own in fatal:
        signal.signal(own, stop)
    try:
        yield
    finally:
        for own in fatal:
            signal.signal(own, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])
