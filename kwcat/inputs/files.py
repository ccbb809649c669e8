"""Reading any supported file as a table."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from kwcat.base.errors import KwcatError
from kwcat.inputs import records
from kwcat.inputs.cells import Table as Table
from kwcat.inputs.delimited import Hints, read_text
from kwcat.inputs.limits import MAX_BYTES, MAX_ROWS, check_limit

PathLike = str | os.PathLike[str]

_MOST_LINES = 10 * MAX_ROWS  # Empty lines count, and so does each line of indented JSON.
_FRONT_MATTER = re.compile(r"---\r?\n[a-z_]+: \S.*\n(?:(?:[\w-]+:|[ -] ).*\n)*---\r?\n")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: PathLike,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    names: Collection[str] = (),
    documents: bool = False,
    split: str | None = None,
) -> Table:
    """Read a list, CSV, TSV, workbook, JSON or JSON Lines, gzipped or not. `-` is standard input.

    `names` are columns that the caller expects, and `split` a separator expected inside cells;
    both help to find the layout. With `documents`, the lines of a text file stay as they are, and
    a folder gives one row a file.
    """
    source = "Standard input" if os.fspath(path) == "-" else os.fspath(path)
    if documents and Path(path).is_dir():
        return _read_folder(Path(path), encoding)
    data = _read_bytes(path, source)
    suffix = Path(source.lower().removesuffix(".gz")).suffix
    if data.startswith(_WORKBOOK_STARTS) or (data and suffix in (".xlsx", ".xlsm", ".ods")):
        from kwcat.inputs.workbooks import read_workbook

        table = read_workbook(source, data, sheet, names)
    elif sheet is not None:
        raise KwcatError(f"{source} is not a workbook, so it has no sheets. Leave out `sheet`.")
    else:
        lines, found = _decode(data, source, encoding)
        lines = _without_wrapping(source, lines)
        is_guess = not (encoding or found.lower().startswith("utf") or data.isascii())
        del data
        if suffix in records.SUFFIXES or records.looks_like_json(lines):
            table = records.read_json(source, "".join(lines), names)
        else:
            if len(lines) > MAX_ROWS:
                count = sum(not line.isspace() for line in lines)
                check_limit(source, count - 50, MAX_ROWS, "rows")
            table = read_text(source, lines, suffix, Hints(names, documents, split))
        if is_guess:
            note = f"Read as {found}. If letters look wrong, name another with `encoding`."
            table = replace(table, notes=(*table.notes, note))
    check_limit(source, len(table.rows), MAX_ROWS, "rows")
    return _with_empty_rows(table) if documents and table.unit == "row" else table


def _up_to_limit(stream: BinaryIO | gzip.GzipFile) -> bytes:
    """In pieces, as one `read` would reserve the whole limit for the smallest file."""
    piece = 2**20
    return b"".join(islice(iter(lambda: stream.read(piece), b""), MAX_BYTES // piece + 1))


def _read_bytes(path: PathLike, source: str) -> bytes:
    try:
        if os.fspath(path) == "-":
            data = _up_to_limit(sys.stdin.buffer) if sys.stdin else b""
        else:
            check_limit(source, Path(path).stat().st_size, MAX_BYTES, "bytes")
            with Path(path).open("rb") as file:
                data = _up_to_limit(file)
        if data.startswith(b"\x1f\x8b"):
            data = _up_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except FileNotFoundError as error:
        raise KwcatError(f"There is no file {source}. Check its name and folder.") from error
    except IsADirectoryError as error:
        raise KwcatError(
            f"{source} is a folder. Name a file in it, or pass `documents=True` to read them all."
        ) from error
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise KwcatError(f"{source} is damaged ({error}). Export or copy it again.") from error
    except OSError as error:
        raise KwcatError(f"Cannot read {source}: {error.strerror}.") from error
    check_limit(source, len(data), MAX_BYTES, "bytes when unpacked")
    return data


def _decode(data: bytes, source: str, encoding: str | None) -> tuple[list[str], str]:
    """The lines of a text, with their ends, and its encoding."""
    import chardet

    found = encoding or chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True)["encoding"]
    found = found or "utf-8"  # chardet takes a short list with a control character for binary.
    unreadable = KwcatError(
        f"{source} is {f'not {encoding} text' if encoding else 'binary or damaged'}. kwcat reads "
        "lists, CSV, Excel and JSON. If it is one of those, name its encoding, as in "
        "`encoding='cp1252'` or `encoding='utf-16'`."
    )
    try:
        text = io.TextIOWrapper(io.BytesIO(data), found, newline="")
        lines = list(islice(text, _MOST_LINES + 1))
    except LookupError as error:
        raise KwcatError(f"Unknown encoding {found!r}. Try utf-8, utf-16 or cp1252.") from error
    except UnicodeError as error:
        raise unreadable from error
    check_limit(source, len(lines), _MOST_LINES, "lines")
    if any("\0" in line for line in lines):
        raise unreadable
    # Files that were joined have a byte-order mark where each of them began.
    return [line.lstrip("\ufeff") for line in lines], found


def _without_wrapping(source: str, lines: list[str]) -> list[str]:
    """Blank out Markdown's front matter or a fence round it all. Refuse markup that is no table."""
    if lines and lines[0].lower().startswith(
        ("<!doctype html", "<html", "<?xml", "%pdf-", "{\\rtf")
    ):
        raise KwcatError(f"{source} is a page or document. Save its keywords as a list or as CSV.")
    last = next((place for place in reversed(range(len(lines))) if lines[place].strip()), 0)
    if last and lines[0].startswith("```") and lines[last].strip() == "```":
        lines[0] = lines[last] = "\n"
    if front := _FRONT_MATTER.match("".join(lines[:50])):
        count = front[0].count("\n")
        lines[:count] = ["\n"] * count
    return lines


def _with_empty_rows(table: Table) -> Table:
    """Put back the empty documents of a sheet with a single column."""
    if len(table.header) > 1 or not table.rows:
        return table
    by_line = dict(zip(table.lines, table.rows, strict=True))
    lines = range(table.lines[0], table.lines[-1] + 1)
    return replace(table, rows=[by_line.get(line, ("",)) for line in lines], lines=lines)


def _read_folder(folder: Path, encoding: str | None) -> Table:
    paths = sorted(
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts)
    )
    rows, skipped, size = [], 0, 0
    for path in paths:
        if path.suffix.lower() not in (".txt", ".text", ".md", ".markdown", ".rst", ""):
            skipped += 1
            continue
        data = _read_bytes(folder / path, str(folder / path))
        check_limit(str(folder), size := size + len(data), MAX_BYTES, "bytes")
        lines, _ = _decode(data, str(folder / path), encoding)
        rows.append((path.as_posix(), "".join(lines)))
    if not rows:
        raise KwcatError(f"{folder} has no text files (.txt, .md or .rst) in it.")
    notes = (f"Files left out, as they are not .txt, .md or .rst: {skipped:,}.",) if skipped else ()
    return Table(str(folder), ["file", "text"], rows, range(1, len(rows) + 1), "file", notes=notes)
