"""Reading the keywords of a file, with their volumes."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, cell_text, filled, fold, listing, split_cell
from kwcat.inputs.columns import find_keyword_column, find_weight_column
from kwcat.inputs.delimited import STRAY_QUOTE
from kwcat.inputs.files import PathLike, read_table
from kwcat.inputs.headers import GRAND_TOTAL, TOTAL
from kwcat.inputs.numbers import decimal_mark, is_missing, parse_cell, parse_estimate
from kwcat.inputs.table import KeywordTable, check_keywords

# People search for "total" too, so the word alone is no marker. Databases end with "(3 rows)".
_MARKER = re.compile(rf"{TOTAL}\s?[:：].*|{GRAND_TOTAL}|\(\d+ rows\)")
_LABEL = re.compile(rf"{TOTAL}|{_MARKER.pattern}")  # In the first column, beside no keyword.
_LOOKALIKE = re.compile(rf"(?:.* )?+{TOTAL}|{TOTAL} \(.*|#+ .*|.*+(?<=:)")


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
    place = find_keyword_column(table, column, documents=documents)
    name, texts, notes = table.header[place], table.texts(place), list(table.notes)
    if not documents:
        notes += _leave_out_asides(table, place, texts)
    if not (documents or split) and (mark := _tag_separator(table, place)):
        split = mark if column is None or table.holds_lists(place) else None
        effect = "They were read as with" if split else "To sort each on its own, pass"
        notes.append(f"The cells of {name!r} hold several tags. {effect} `split={mark!r}`.")
    if split:
        tags = [split_cell(row[place], split) for row in table.rows]
        rows = [row for row, text in enumerate(texts) if text for _ in tags[row]]
        keywords = [tag for row, text in enumerate(texts) if text for tag in tags[row]]
    else:
        rows = [row for row, text in enumerate(texts) if text or documents]
        keywords = [texts[row] for row in rows]
    if not documents and table.unit == "line" and not saved.is_result_header(table.header):
        _check_quotes(table, keywords, rows)
    source = f"{table.source}, column {name!r}" if len(table.header) > 1 else table.source
    check_keywords(keywords, source, lambda i: table.where(rows[i]), documents)
    volumes = None if documents and weight is None else find_weight_column(table, place, weight)
    searched = () if split or name == "tag" else keywords  # A tag's volume is that of its rows.
    return KeywordTable(
        keywords=keywords,
        header=table.header,
        rows=table.rows,
        keyword_rows=rows,
        weights=None if volumes is None else read_volumes(table, volumes, rows, notes, searched),
        column=name if table.has_header or len(table.header) > 1 else None,
        weight_column=None if volumes is None else table.header[volumes],
        split=split,
        path=None if os.fspath(path) == "-" else Path(path),
        notes=tuple(notes),
        column_place=place,
        cells=table,
    )


def _check_quotes(table: Table, keywords: list[str], rows: list[int]) -> None:
    """Stray quotes can make valid CSV, in which one keyword holds whole rows."""
    cuts = len(table.header) - 1
    for keyword, row in zip(keywords, rows, strict=True):
        held = keyword.count("\n") or bool(cuts and '"' in keyword and not any(table.rows[row][1:]))
        if held and keyword.count(table.separator or "") >= held * cuts:
            raise KwcatError(STRAY_QUOTE.format(table.where(row)))


def find_asides(table: Table, column: int, texts: list[str]) -> list[int]:
    """The rows that are marked as totals or repeat the header. A single column has none."""
    if len(table.header) == 1 or table.unit == "entry":
        return []
    names = set(table.header) if table.has_header else set()
    rows = [
        row
        for row, (text, first) in enumerate(zip(texts, table.texts(0), strict=True))
        if (_MARKER.fullmatch(text) and not text[0].islower())
        or (not text.strip("-– ") and _LABEL.fullmatch(first))
        or (text == table.header[column] and len(names & {*filled(table.rows[row])}) > 1)
    ]
    if saved.is_result_header(table.header):  # What kwcat once placed is a keyword.
        return [row for row in rows if not cell_text(table.rows[row][table.header.index("fit")])]
    return rows


def _leave_out_asides(table: Table, column: int, texts: list[str]) -> list[str]:
    """Blanks their texts. Returns notes on them, and on the keywords that look like them."""
    asides, notes = find_asides(table, column, texts), []
    if asides:
        first = listing([texts[asides[0]].strip("-– ") or cell_text(table.rows[asides[0]][0])])
        notes.append(f"Totals or repeated headers, not keywords: {len(asides):,}, such as {first}.")
    for row in asides:
        texts[row] = ""
    if lookalikes := list(filter(_LOOKALIKE.fullmatch, dict.fromkeys(texts))):
        notes.append(f"Kept as keywords, but may be totals or headings: {listing(lookalikes)}.")
    return notes


def _tag_separator(table: Table, column: int) -> str | None:
    """The separator of a column that is named for tags and often holds several a cell."""
    kept = saved.is_result_header(table.header) and saved.ALL_CATEGORIES_COLUMN not in table.header
    last_word = headers.plain(table.header[column]).rpartition(" ")[2]
    marks = {"tags": ";|,", "keywords": ";|"}.get(last_word, "")
    return table.list_separator(column, "" if kept or len(table.header) == 1 else marks)


def read_volumes(
    table: Table, column: int, rows: list[int], notes: list[str], keywords: Sequence[str] = ()
) -> list[float]:
    """The rows' volumes, with search volumes once for each of their `keywords`. Adds to `notes`."""
    mark, name = decimal_mark(table, column, counts=True), table.header[column]
    cells = [table.rows[row][column] for row in rows]
    cells = [cell_text(cell) if isinstance(cell, list | dict) else cell for cell in cells]
    values, assumed = {}, []
    for cell in dict.fromkeys(cells):
        text = cell_text(cell).strip()
        value = 0.0 if is_missing(text) else parse_cell(cell, mark)
        if value is None and text.strip("0123456789.,"):
            value = parse_estimate(text) if any(map(str.isdigit, text)) else 0.0
            assumed.append(f"{listing([text])} as {value or 0:,.0f}")
        if value is None or value < 0:
            raise KwcatError(
                f"{table.where(rows[cells.index(cell)])}: {listing([text])} in column {name!r} is "
                "not a volume: a number from 0 up, written like the others. Correct it, pick "
                "another column with `weight`, or pass `weight='none'`."
            )
        values[cell] = value
    if assumed and not any(values.values()):
        what = f"text such as {listing(filled(cells)[:1])} in column {name!r}, not volumes"
        raise KwcatError(f"{table.source} has {what}. Give `weight` a column of numbers.")
    if assumed:
        notes.append(f"Some volumes are no plain numbers: read {', '.join(assumed[:3])}.")
    volumes = [values[cell] for cell in cells]
    once = count_once(keywords, volumes) if keywords and headers.is_search_volume(name) else volumes
    if once != volumes:
        notes.append("A keyword on several rows has its search volume counted once.")
    return once


def count_once(keywords: Sequence[str], volumes: list[float]) -> list[float]:
    """The volumes with each keyword's largest left where it first stands, and 0 on its repeats."""
    folded, largest = list(map(fold, keywords)), dict[str, int]()
    for place, keyword in enumerate(folded):
        if volumes[place] > volumes[largest.setdefault(keyword, place)]:
            largest[keyword] = place
    return [volumes[i] if largest[keyword] == i else 0.0 for i, keyword in enumerate(folded)]
