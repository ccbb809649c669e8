"""Reading any supported file as a table."""

import gzip
import io
import os
import re
import sys
import zlib
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.inputs import records
from kwcat.inputs.cells import Table as Table
from kwcat.inputs.delimited import read_text
from kwcat.inputs.layout import Hints
from kwcat.inputs.limits import MAX_BYTES, MAX_LINES, MAX_ROWS, check_limit

PathLike = str | os.PathLike[str]

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Plain text such as "+AOk-" would pass for these, and be changed.
_SEVEN_BIT = ("utf-7", "hz", "iso2022_kr", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext")
_PAGE = re.compile(r"<!doctype html|<html|<\?xml|%pdf-|\{\\rtf", re.I)


def read_table(path: PathLike, *, encoding: str | None = None, **known: Any) -> Table:
    """Read a file of any format, or `-` for standard input. `known` are fields of `Hints`."""
    source = "Standard input" if os.fspath(path) == "-" else os.fspath(path)
    hints = Hints(source, **known)
    if Path(path).is_dir():
        if not hints.documents:
            raise KwcatError(f"{source} is a folder. Name a file in it, or pass `documents=True`.")
        return _read_folder(Path(path), encoding)

    def read_file(name: str, data: bytes) -> Table:
        lines, notes = _decode(data, source, encoding)
        suffix, start = Path(name.lower().removesuffix(".gz")).suffix, "".join(lines[:5])[:2000]
        if _PAGE.match(start):
            raise KwcatError(f"{source} is a page or document. Save its keywords as a list or CSV.")
        if start.startswith("```") and "".join(lines[1:][-3:]).rstrip().endswith("\n```"):
            lines = ["\n" if line.startswith("```") else line for line in lines]  # From a chat.
        if suffix in records.SUFFIXES or records.OPENING.match("".join(lines[:5])[:2000]):
            table = records.read_json("".join(lines), hints)
        else:
            table = read_text(lines, suffix, hints)
        return replace(table, notes=(*table.notes, *notes))

    data = _read_bytes(path, source)
    if data.startswith(_WORKBOOK_STARTS) or (data and source.lower().endswith((".xlsx", ".ods"))):
        from kwcat.inputs.workbooks import read_workbook

        table = read_workbook(data, hints, read_file)
    elif hints.sheet is not None:
        raise KwcatError(f"{source} is not a workbook, so it has no sheets. Leave out `sheet`.")
    else:
        table = read_file(source, data)
    check_limit(source, len(table.rows), MAX_ROWS, "rows")
    if not table.rows:
        what = "only a header" if table.has_header else "empty"
        raise KwcatError(f"{source} is {what}: it has no rows. Save or export it again.")
    return table


def _read_bytes(path: PathLike, source: str) -> bytes:
    def up_to_limit(stream: Any) -> bytes:  # In pieces, as `read` reserves all that it may get.
        return b"".join(islice(iter(lambda: stream.read(2**20), b""), MAX_BYTES // 2**20 + 1))

    try:
        if os.fspath(path) == "-":
            data = up_to_limit(sys.stdin.buffer) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = up_to_limit(file)
        if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
            data = up_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except FileNotFoundError as error:
        raise KwcatError(f"There is no file {source}. Check its name and folder.") from error
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise KwcatError(f"{source} is damaged ({error}). Export or copy it again.") from error
    except OSError as error:
        raise KwcatError(f"Cannot read {source}: {error.strerror}.") from error
    check_limit(source, len(data), MAX_BYTES, "bytes when unpacked")
    return data


def _decode(data: bytes, source: str, encoding: str | None) -> tuple[list[str], list[str]]:
    """The lines of a text, with their ends, and a note if its encoding is a guess."""
    import chardet

    detect = partial(chardet.detect, max_bytes=MAX_BYTES, exclude_encodings=_SEVEN_BIT)
    found = encoding or detect(data, prefer_superset=True)["encoding"]
    found = found or "utf-8"  # chardet takes a short list with a control character for binary.
    try:
        lines = list(islice(io.TextIOWrapper(io.BytesIO(data), found, newline=""), MAX_LINES + 1))
        if any("\0" in line for line in lines):
            raise UnicodeError("NUL")
    except LookupError as error:
        raise KwcatError(f"Unknown encoding {found!r}. Try utf-8, utf-16 or cp1252.") from error
    except UnicodeError as error:
        raise KwcatError(
            f"{source} is {f'not {encoding} text' if encoding else 'binary or damaged'}. kwcat "
            "reads lists, CSV, Excel and JSON. If it is one of those, name its encoding, as in "
            "`encoding='cp1252'` or `encoding='utf-16'`."
        ) from error
    check_limit(source, len(lines), MAX_LINES, "lines")
    is_sure = encoding or found.lower().startswith("utf") or data.isascii()
    note = f"Read as {found}. If letters look wrong, name another with `encoding`."
    # Files that were joined have a byte-order mark where each of them began.
    return [line.lstrip("\ufeff") for line in lines], [] if is_sure else [note]


def _read_folder(folder: Path, encoding: str | None) -> Table:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    paths = sorted(path for path in files if not any(part[0] == "." for part in path.parts))
    rows, size = [], 0
    for path in paths:
        if path.suffix.lower() in (".txt", ".text", ".md", ".markdown", ".rst", ""):
            data = _read_bytes(folder / path, source := str(folder / path))
            check_limit(str(folder), size := size + len(data), MAX_BYTES, "bytes")
            rows.append((path.as_posix(), "".join(_decode(data, source, encoding)[0])))
    if not rows:
        raise KwcatError(f"{folder} has no text files (.txt, .md or .rst) in it.")
    skipped = len(paths) - len(rows)
    notes = (f"Files left out, as they are not .txt, .md or .rst: {skipped:,}.",) if skipped else ()
    return Table(str(folder), ["file", "text"], rows, range(1, len(rows) + 1), "file", notes=notes)
