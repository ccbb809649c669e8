"""Saving a result: checking the paths first, and never leaving half a file."""

import codecs
import io
import os
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from kwcat.base.errors import KwcatError
from kwcat.inputs.files import PathLike
from kwcat.inputs.saved import tag_table_path
from kwcat.outputs.replacing import replacing, writing
from kwcat.outputs.tables import json_parts, write_delimited
from kwcat.result.data import Result
from kwcat.result.sheets import row_sheet, tag_sheet


def _write_delimited(separator: str, result: Result, file: BinaryIO, tags: bool = False) -> None:
    file.write(codecs.BOM_UTF8)  # Without it, Excel misreads accents.
    text = io.TextIOWrapper(file, "utf-8", newline="")
    write_delimited(tag_sheet(result) if tags else row_sheet(result), text, separator)
    text.detach()


def _write_workbook(result: Result, file: BinaryIO) -> None:
    from kwcat.outputs.workbook import write_workbook

    write_workbook(result, file)


def _write_json(result: Result, file: BinaryIO) -> None:
    file.writelines(map(str.encode, json_parts(result)))


def _write_report(result: Result, file: BinaryIO) -> None:
    from kwcat.outputs.report import render_report

    file.write(render_report(result).encode())


WRITERS: dict[str, Callable[..., None]] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".json": _write_json,
    ".html": _write_report,
}


def written_paths(paths: Iterable[PathLike], split: bool) -> list[Path]:
    """The paths, then the table with one row a tag that each CSV or TSV file gets with `split`."""
    given = [Path(path).expanduser() for path in paths]
    delimited = [path for path in given if split and path.suffix.lower() in (".csv", ".tsv")]
    return given + [tag_table_path(path) for path in delimited]


def save(*jobs: tuple[Result, Collection[PathLike]]) -> None:
    """Write each result to its paths. If one cannot be made, no file is changed."""
    writers = []
    origins: dict[Path, str | None] = {}
    for result, paths in jobs:
        # What a table hands on may be someone's work, which only that table can give again.
        source = result.source or ("a list" if result.grouping else "a table in memory")
        origin = None if result.is_edited else os.fspath(source)
        for place, path in enumerate(written_paths(paths, bool(result.table.split))):
            check_outputs([*origins, path], [result.table.path, result.source])
            write = partial(WRITERS[path.suffix.lower()], result)
            writers.append(write if place < len(paths) else partial(write, tags=True))
            origins[path] = origin
    with replacing(origins) as files:
        for path, write, file in zip(origins, writers, files, strict=True):
            with writing(path):
                write(file)


def check_outputs(
    paths: Iterable[PathLike],
    inputs: Iterable[PathLike | None] = (),
    *,
    split: bool = False,
    suffixes: Collection[str] = WRITERS,
) -> None:
    """Refuse, before any long work, paths that cannot be written or that would replace an input."""
    sources = [path for path in inputs if path is not None]
    seen: set[str] = set()
    for path in written_paths(paths, split):
        if path.suffix.lower() not in suffixes:
            raise KwcatError(
                f"Cannot tell from its name how to write {path}. "
                f"End it in one of: {', '.join(suffixes)}."
            )
        target = Path(os.path.realpath(path))
        if any(_is_same_file(target, source) for source in sources):
            raise KwcatError(f"{path} is an input, which kwcat never overwrites. Use another name.")
        if str(target) in seen:
            raise KwcatError(f"{path} would be written twice. Give each output its own name.")
        seen.add(str(target))
        try:
            if obstacle := _obstacle(target):
                raise KwcatError(f"Cannot write {path}: {obstacle}.")
        except OSError as error:
            raise KwcatError(f"Cannot write {path}: {error.strerror}.") from error


def _is_same_file(target: Path, source: PathLike) -> bool:
    with suppress(OSError, ValueError):
        # Standard input may come from a file, as in `kwcat categorize - < list.csv`.
        status = os.fstat(0) if os.fspath(source) == "-" else Path(source).stat()
        return os.path.samestat(target.stat(), status)
    return False


def _obstacle(target: Path) -> str | None:
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}. Create it first"
    if target.exists() and not target.is_file():
        return "a folder or device has that name. Use another name"
    if not os.access(target.parent, os.W_OK | os.X_OK):
        return "its folder is read-only. Use another folder"
    if target.exists() and not os.access(target, os.W_OK):
        return "the file is read-only. Use another name"
    return None
