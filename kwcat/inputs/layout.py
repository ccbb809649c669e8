"""Finding the header among a file's rows, and leaving out the titles above it."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from sys import intern
from typing import NamedTuple

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Row, Table, cell_text, filled, fold
from kwcat.inputs.limits import MAX_CELLS, MAX_COLUMNS, check_limit
from kwcat.inputs.numbers import are_numbers, is_missing, is_number

HEAD_ROWS = 120  # How many rows the layout is judged by.
_MOST_TITLE_ROWS = 40
_LIST_NAMES = headers.KEYWORD_NAMES | {"category", "categories"}


class Hints(NamedTuple):
    """What the caller knows of a file."""

    source: str
    sheet: str | None = None
    names: Collection[str] = ()  # Of columns that it should have.
    documents: bool = False  # Then lines stay as they are, and empty ones keep their place.
    split: str | None = None  # A separator that stands inside cells.


def lay_out(
    numbered: Iterable[tuple[int, Row]], hints: Hints, unit: str = "line", mark: str | None = None
) -> Table:
    """A file's numbered rows as a table: under their header, and equally long."""
    rows: list[Row] = []
    source, lines, cells, keeps_empty = hints.source, [], 0, hints.documents and not mark
    for number, row in numbered:
        if any(not isinstance(cell, str) or cell.strip() for cell in row) or (keeps_empty and rows):
            rows.append(tuple(map(intern, row) if unit == "line" else row))  # Most cells repeat.
            lines.append(number)
            check_limit(source, cells := cells + len(row), MAX_CELLS, "cells")
    if not rows:
        return Table(source, [], [], [], unit, has_header=False)
    place = _find_header(rows[:HEAD_ROWS], hints.names)
    # Not quoted, as a title may be confidential and notes travel with a result.
    notes = (f"Left out what stands above the header, {unit} {lines[place]}.",) if place else ()
    header = [] if place is None else [cell_text(cell).strip() for cell in rows[place]]
    if place is not None:
        rows, lines = rows[place + 1 :], lines[place + 1 :]
    width = len(header) or max(map(len, rows))
    check_limit(source, width, MAX_COLUMNS, "columns")
    check_limit(source, width * len(rows), MAX_CELLS, "cells")
    is_padded = all(len(row) > width for row in rows if len(row) > 1)  # As by a trailing comma.
    for number, row in zip(lines, rows, strict=True):
        if len(row) > width and (not is_padded or filled(row[width:])):
            raise KwcatError(
                f"{source}, {unit} {number} has {len(row)} cells, but the header has {width}. Put "
                f"quotes around any cell with {mark or ','!r} in it, or name the extra column."
            )
    rows = [row if len(row) == width else (*row, *[""] * width)[:width] for row in rows]
    header = header or [""] * width
    used = [i for i in range(width) if header[i] or any(cell_text(row[i]).strip() for row in rows)]
    if len(used) < width:
        rows = [tuple(row[i] for i in used) for row in rows]
    header = [header[i] or f"column {number}" for number, i in enumerate(used, 1)]
    header = ["keyword"] if place is None and len(used) == 1 else header
    return Table(source, header, rows, lines, unit, place is not None, mark, notes)


def _find_header(head: Sequence[Row], names: Collection[str]) -> int | None:
    if (named := find_named_header(head, names)) is not None:
        return named
    widths = [len(filled(row)) for row in head]
    if (usual := sorted(widths)[len(widths) // 2]) > 1:
        first = next(place for place, width in enumerate(widths) if width >= max(2, usual - 1))
        # A header of unknown names has words where the rows below it have numbers.
        columns = zip_longest(*head[first:], fillvalue="")
        tops = filled([top for top, *below in columns if are_numbers(filled(below))])
        return first if not all(map(is_missing, tops)) and not are_numbers(tops, 0.6) else None
    texts = [" ".join(filled(row)) for row in head]
    if texts[0][:1].isalpha() and headers.plain(texts[0]) in _LIST_NAMES:
        return 0
    return next((i for i in range(len(texts))[:4] if heads_list(texts[i:], names)), None)


def find_named_header(head: Sequence[Row], names: Collection[str]) -> int | None:
    """Of the rows above the figures, the one with most column names, known or given in `names`."""
    expected = {fold(name) for name in names if not name.isdecimal()}
    best, most, is_below_data = None, 0, False
    for place, texts in enumerate(map(filled, head[:_MOST_TITLE_ROWS])):
        known = sum(map(headers.is_known, texts)) + 2 * len(expected & set(map(fold, texts)))
        is_clear = not headers.CLEAR_KEYWORD_NAMES.isdisjoint(map(headers.plain, texts))
        has_figures = any(is_number(text) and not re.match(r"20\d\d$", text) for text in texts)
        # "Keyword:, tents" above a wider table is one of the report's settings.
        below = max((len(filled(row)) for row in head[place + 1 : place + 6]), default=0)
        is_setting = len(texts) < 2 or 2 * len(texts) <= below or texts[0][-1] == ":"
        is_data = known == 1 and (has_figures or (is_below_data and not is_clear))
        if known > most and not (is_setting or is_data):
            best, most = place, known
        if saved.is_result_header(texts) or (
            best == place and is_clear and len(head[place]) == len(texts) > 2
        ):
            return place
        if best is not None and (has_figures or place > best + 3):
            break
        is_below_data |= len(texts) >= max(2, len(filled(head[-1])))
    return best


def heads_list(texts: list[str], names: Collection[str]) -> bool:
    """In a list even "keyword" may be one, so its header must also stand out by a capital."""
    text, *below = texts
    stands_out = text[:1].isupper() and 2 * sum(line[:1].isupper() for line in below) <= len(below)
    known = {*map(fold, names), *["categories"] * ("category" in names)}
    is_named = fold(text) in known and not text.isdecimal()
    return is_named or (stands_out and headers.names_keywords(text))
