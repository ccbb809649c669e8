"""Reading numeric data: one point a row, one feature a column."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import Table, cell_text, filled, listing
from kwcat.inputs.files import PathLike, read_table
from kwcat.inputs.headers import plain
from kwcat.inputs.numbers import decimal_mark, is_number, parse_cell, parse_number

_LABEL_NAMES = ("label", "labels", "class", "target", "cluster", "category", "group", "species")
_ROW_NAMES = ("index", "row", "no", "nr", "unnamed 0", "column 1")


def read_points(
    path: PathLike, *, ignore: Collection[str] = (), keep: Collection[str] = (), **how: Any
) -> tuple[Floats, list[str]]:
    """A table's numeric columns, and notes. Ids and labels would distort every distance."""
    table = _with_header(read_table(path, names=[*ignore, *keep], **how))
    ignored = {table.find_column(name, "`ignore`") for name in ignore}
    kept = {table.find_column(name, "`keep`") for name in keep}
    places = [place for place in range(len(table.header)) if place not in ignored]
    if not (features := [place for place in places if place in kept or _is_feature(table, place)]):
        raise KwcatError(
            f"{table.source} has no numeric feature among {listing(table.header, 12)}. "
            "`kwcat validate` is for numbers; to group keywords, use `kwcat categorize`."
        )
    rest = listing((table.header[place] for place in places if place not in features), 8)
    notes = [f"Left out, as text, labels or ids: {rest}. `keep` would use one."] if rest else []
    return np.array([_values(table, place) for place in features]).T, notes


def _with_header(table: Table) -> Table:
    """Take the first row as the header if it is a word over numbers, or pandas's 0, 1, 2…"""
    first, lines = filled(table.rows[0]), table.lines[1:]
    is_numbered = first == list(map(str, range(len(first)))) and "." in str(table.rows[1:20])
    if table.has_header or (any(map(is_number, first)) and not is_numbered):
        return table
    header = [cell_text(cell) or "index" for cell in table.rows[0]]
    return replace(table, header=header, rows=table.rows[1:], lines=lines, has_header=True)


def _is_feature(table: Table, place: int) -> bool:
    """Whether most values are numbers, and no labels or ids. Reading reports the others."""
    texts, name = table.sample(place), plain(table.header[place])
    parsed = (parse_number(text, ".") or parse_number(text, ",") for text in texts)
    values, last_word = [value for value in parsed if value is not None], name.rpartition(" ")[2]
    is_row = table.has_header and name in _ROW_NAMES and len(set(values)) == len(values)
    is_label = (is_row or last_word in _LABEL_NAMES) and all(map(float.is_integer, values))
    return 2 * len(values) > len(texts) and not is_label and last_word != "id"


def _values(table: Table, place: int) -> Floats:
    cells, mark = [row[place] for row in table.rows], decimal_mark(table, place)
    try:  # Quicker, for plain numbers.
        values = np.array(cells if mark == "." else [parse_cell(c, mark) for c in cells], float)
    except (ValueError, TypeError, OverflowError):
        values = np.array([parse_cell(cell, mark) for cell in cells], float)
    for row in np.flatnonzero(~np.isfinite(values))[:1]:
        raise KwcatError(
            f"{table.where(row)} has no finite number in {table.header[place]!r}. "
            "Correct it, remove the row, or leave the column out with `ignore`."
        )
    return values
