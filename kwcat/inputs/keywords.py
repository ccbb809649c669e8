"""Reading the keywords of a file, with their volumes."""

import os
import re
from pathlib import Path

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.asides import find_asides
from kwcat.inputs.cells import Table, cell_text, listing, split_cell
from kwcat.inputs.columns import find_keyword_column, find_weight_column, number_columns
from kwcat.inputs.files import PathLike, read_table
from kwcat.inputs.numbers import decimal_mark, is_missing, parse_cell, parse_estimate
from kwcat.inputs.table import KeywordTable, check_keywords


def read_keywords(
    path: PathLike,
    *,
    column: str | None = None,
    weight: str | None = None,
    split: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    documents: bool = False,
) -> KeywordTable:
    """Read a list, CSV, TSV, Excel, JSON or JSON Lines file. `-` is standard input.

    `column` and `weight` name the columns of keywords and volumes, which are otherwise found;
    `weight="none"` takes no volumes. `split` is what sets apart several tags in a cell. With
    `documents`, each cell, line or file of a folder is one text, and empty ones keep their place.
    """
    if split is not None and (documents or not split):
        raise KwcatError("`split` takes a separator such as ';', and does not apply to documents.")
    names = [str(name) for name in (column, weight) if name not in (None, "none")]
    table = read_table(
        path, sheet=sheet, encoding=encoding, names=names, documents=documents, split=split
    )
    if not table.rows:
        what = f"only a header ({listing(table.header)})" if table.has_header else "empty"
        raise KwcatError(f"{table.source} is {what}: there are no keywords in it.")
    place = find_keyword_column(table, column, documents=documents)
    texts, notes = table.texts(place), list(table.notes)
    if not documents and (asides := find_asides(table, place, texts)):
        notes.append(f"Not keywords, but totals or headings: {listing(texts[i] for i in asides)}.")
        for row in asides:
            texts[row] = ""

    if not (documents or split) and (separator := _tag_separator(table, place)):
        several = f"The cells of {table.header[place]!r} hold several tags"
        if column is None or table.holds_lists(place):
            split = separator
            notes.append(f"{several}, so they were read as with `split={separator!r}`.")
        else:
            notes.append(f"{several}. `split={separator!r}` would sort each tag on its own.")
    if split:
        tags = [
            split_cell(cell, split) if text else []
            for cell, text in zip(table.cells(place), texts, strict=True)
        ]
        keywords = [tag for own in tags for tag in own]
        rows = [row for row, own in enumerate(tags) for _ in own]
    else:
        rows = [row for row, text in enumerate(texts) if text or documents]
        keywords = [texts[row] for row in rows]
    check_keywords(keywords, table.source, lambda i: table.where(rows[i]), documents)

    volumes = None if documents and weight is None else find_weight_column(table, place, weight)
    if volumes is None and weight is None and not documents:
        notes += _unused_numbers(table, place)
    return KeywordTable(
        keywords=keywords,
        header=table.header,
        rows=table.rows,
        keyword_rows=rows,
        weights=None if volumes is None else read_volumes(table, volumes, rows, notes),
        column=table.header[place] if table.has_header or len(table.header) > 1 else None,
        weight_column=None if volumes is None else table.header[volumes],
        split=split,
        path=None if os.fspath(path) == "-" else Path(path),
        notes=tuple(notes),
        column_place=place,
        cells=table,
    )


def _tag_separator(table: Table, column: int) -> str | None:
    """The separator of a column that is named for tags and often holds several a cell."""
    if table.holds_lists(column):
        return ";"
    name = headers.plain(table.header[column])
    is_kept_whole = saved.is_result_header(table.header) and (
        saved.ALL_CATEGORIES_COLUMN not in table.header
    )
    if not re.search(r"\b(tags|keywords)$", name) or len(table.header) == 1 or is_kept_whole:
        return None
    return table.list_separator(column, ";|," if name.endswith("tags") else ";|")


def _unused_numbers(table: Table, keywords: int) -> list[str]:
    names = [table.header[place] for place in number_columns(table, keywords)]
    names = [name for name in names if headers.plain(name) not in (*headers.OTHER, "fit", "")]
    return (
        [f"No volumes were taken. `weight` takes them from {listing(names, 6)}."] if names else []
    )


def read_volumes(table: Table, column: int, rows: list[int], notes: list[str]) -> list[float]:
    """The volume of each of these rows, 0 where there is none. Adds to `notes` what was assumed."""
    mark = decimal_mark(table, column, counts=True)
    known: dict[str, float] = {}
    estimates, words, volumes = [], [], []
    for row in rows:
        cell = table.rows[row][column]
        key = cell if isinstance(cell, str) else f"={cell}"
        if key not in known:
            text = cell_text(cell).strip()
            value = 0.0 if is_missing(text) else parse_cell(cell, mark)
            if (
                value is None
                and not re.fullmatch(r"[\d.,]+", text)
                and (value := parse_estimate(text))
            ):
                estimates.append(f"{text!r} as {value:,.0f}")
            if value is None and not any(map(str.isdigit, text)):
                value = 0.0
                words.append(text)
            if value is None or value < 0:
                raise KwcatError(
                    f"{table.where(row)}: {listing([text])} in column {table.header[column]!r} is "
                    "not a volume: a number from 0 up, written like the others. Correct it, pick "
                    "another column with `weight`, or pass `weight='none'`."
                )
            known[key] = value
        volumes.append(known[key])
    if words and not any(volumes):
        raise KwcatError(
            f"{table.source} has text such as {listing(words[:1])} in column "
            f"{table.header[column]!r}, not volumes. Give `weight` a column of numbers."
        )
    if estimates:
        notes.append(f"Some volumes are estimates: read {' and '.join(estimates[:2])}.")
    if words:
        notes.append(f"Counted as volume 0: {listing(words)}.")
    return volumes
