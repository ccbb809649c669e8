"""The result of `extract` as text, CSV and JSON."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from click import style

from kwcat.outputs.replacing import replacing, writing
from kwcat.outputs.tables import for_standard_output, write_delimited
from kwcat.outputs.wording import counted, one_line, printable
from kwcat.result.sheets import Sheet

if TYPE_CHECKING:
    from kwcat.inputs.table import KeywordTable
    from kwcat.similarity.documents import Keyword

Found = list[list["Keyword"]]


def _files(table: KeywordTable) -> list[str]:
    """By document its file, if they came from a folder."""
    return [row[0] for row in table.rows] if table.path and table.path.is_dir() else []


def _as_text(table: KeywordTable, found: Found) -> str:
    lines = []
    for number, title in enumerate(_files(table) or table.keywords, 1):
        keywords = ", ".join(keyword for keyword, _ in found[number - 1]) or "(no keywords)"
        lines += [style(f"{number}. {one_line(title, 72)}", dim=True), f"   {printable(keywords)}"]
    return "\n".join(lines) + "\n\n"


def _as_delimited(separator: str, table: KeywordTable, found: Found) -> str:
    """The input's rows, each with its keywords in one cell, which `--split ';'` reads."""
    column = "keywords"
    while column in map(str.lower, table.header):
        column = f"extracted_{column}"
    cells = [""] * len(table.rows)
    for row, keywords in zip(table.keyword_rows, found, strict=True):
        cells[row] = "; ".join(keyword for keyword, _ in keywords)
    sheet = Sheet([*table.header, column], table.rows, list(zip(cells)), [False] * len(cells), 0)
    text = io.StringIO()
    write_delimited(sheet, text, separator)
    return text.getvalue()


def _as_json(table: KeywordTable, found: Found) -> str:
    sources = [{"file": file} for file in _files(table)] or [{}] * len(found)
    documents = (
        json.dumps(source | {"keywords": [pair._asdict() for pair in pairs]}, ensure_ascii=False)
        for source, pairs in zip(sources, found, strict=True)
    )
    return '{"documents": [\n' + ",\n".join(documents) + "\n]}\n"


_FORMATS: dict[str, Callable[[KeywordTable, Found], str]] = {
    "text": _as_text,
    "csv": partial(_as_delimited, ","),
    "tsv": partial(_as_delimited, "\t"),
    "json": _as_json,
}


def _printed(form: str, table: KeywordTable, found: Found) -> str:
    return for_standard_output(_FORMATS[form](table, found))


FORMATS = _FORMATS | {form: partial(_printed, form) for form in ("csv", "tsv", "json")}
# Without a byte-order mark, Excel misreads accents.
FILE_ENCODINGS = {".csv": "utf-8-sig", ".tsv": "utf-8-sig", ".json": "utf-8"}


def save_extracted(table: KeywordTable, found: Found, paths: Iterable[Path]) -> None:
    """Write each path in the format of its suffix. If one cannot be made, none is changed."""
    origins = {path.expanduser(): "" for path in paths}
    with replacing(origins) as files:
        for path, file in zip(origins, files, strict=True):
            suffix = path.suffix.lower()
            text = _FORMATS[suffix[1:]](table, found)
            with writing(path):
                file.write(text.encode(FILE_ENCODINGS[suffix], "replace"))


def extraction_summary(table: KeywordTable, found: Found, outputs: Iterable[Path]) -> str:
    source = f" from the column {table.column!r}" if table.column and not _files(table) else ""
    lines = [f"Read {counted(len(found), 'document')}{source}.", *table.notes]
    if empty := [str(number) for number, keywords in enumerate(found, 1) if not keywords]:
        which = ", ".join(empty[:10]) + ", …" * (len(empty) > 10)
        lines.append(f"No keywords in {counted(len(empty), 'empty document')}: number {which}.")
    lines += [f"Wrote {path}." for path in outputs]
    return "\n".join(map(printable, lines))
