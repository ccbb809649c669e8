"""Reading numeric data: one point a row, one feature a column."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import Table, cell_text, fold, listing
from kwcat.inputs.files import PathLike, read_table
from kwcat.inputs.headers import plain
from kwcat.inputs.numbers import is_missing, is_number, parse_number, parse_numbers

_LABEL_NAMES = ("label", "labels", "class", "target", "cluster", "category", "group", "species")
_ROW_NAMES = ("index", "row", "no", "nr", "unnamed 0", "column 1")


def read_points(
    path: PathLike,
    *,
    ignore: Collection[str] = (),
    keep: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> tuple[Floats, list[str]]:
    """Read a table's numeric columns, without those to `ignore`, given by name or number.

    Labels and ids would distort every distance, so columns named like them are left out too,
    unless they are in `keep`. Returns the points, and notes on what was left out.
    """
    table = read_table(path, sheet=sheet, encoding=encoding, names=[*ignore, *keep])
    table = _with_header(table)
    if not table.rows:
        raise KwcatError(f"{table.source} has no points in it.")
    ignored, kept = _places(table, ignore, "--ignore"), _places(table, keep, "--keep")
    places = [place for place in range(len(table.header)) if place not in ignored]
    texts = [p for p in places if p not in kept and not _is_numeric(table, p)]
    labels = [p for p in places if p not in (*kept, *texts) and _is_label_or_id(table, p)]
    features = [place for place in places if place not in (*texts, *labels)]
    if not features:
        raise KwcatError(
            f"{table.source} has no numeric feature among {listing(table.header, 12)}. "
            "`kwcat validate` is for numbers; to group keywords, use `kwcat categorize`."
        )
    points = np.array([parse_numbers(table, place) for place in features]).T
    if len(gaps := np.argwhere(~np.isfinite(points))):
        row, feature = gaps[0]
        raise KwcatError(
            f"{table.where(row)} has no finite number in {table.header[features[feature]]!r}. "
            "Fill it in, remove the row, or leave the column out with --ignore."
        )

    def named(places: list[int]) -> str:
        return listing([table.header[place] for place in places], 8)

    notes = [f"Left out, as not numbers: {named(texts)}."] if texts else []
    if labels:
        notes.append(f"Left out, as labels or ids: {named(labels)}. --keep NAME would use one.")
    last = len(table.header) - 1
    if not table.has_header and last in features[1:] and last not in kept and _is_coded(points):
        notes.append(f"If the last column holds classes, leave it out with --ignore {last + 1}.")
    return points, notes


def _with_header(table: Table) -> Table:
    """Take the first row as the header if it is words over numbers, or pandas's 0, 1, 2…"""
    if table.has_header or not table.rows:
        return table
    first = [cell_text(cell).strip() for cell in table.rows[0]]
    figures = first if first[0] else first[1:]
    below = [cell_text(cell).strip() for row in table.rows[1:20] for cell in row[-len(figures) :]]
    is_numbered = figures == list(map(str, range(len(figures)))) and not all(
        text.lstrip("-").isdecimal() for text in below
    )
    is_worded = not any(is_number(text) or is_missing(text) for text in first)
    header = [f"column {number}" for number in range(1, len(first) + 1)]
    if not (is_numbered or is_worded):
        return replace(table, header=header)
    header = [own or made_up for own, made_up in zip(first, header, strict=True)]
    return replace(
        table, header=header, rows=table.rows[1:], lines=table.lines[1:], has_header=True
    )


def _places(table: Table, names: Collection[str], option: str) -> set[int]:
    whole = set(map(fold, table.header))
    parts = [
        part for name in names for part in ([name] if fold(name) in whole else name.split(","))
    ]
    return {table.find_column(part.strip(), option) for part in parts}


def _is_numeric(table: Table, place: int) -> bool:
    """Whether most values are numbers. The others are then mistakes, which reading reports."""
    texts = [text for text in table.sample(place) if not is_missing(text)]
    numbers = sum(any(parse_number(text, mark) is not None for mark in ".,") for text in texts)
    return 2 * numbers > len(texts)


def _is_label_or_id(table: Table, place: int) -> bool:
    name = plain(table.header[place])
    last_word = name.rpartition(" ")[2]
    if last_word == "id" or (last_word in _LABEL_NAMES and _is_whole(table, place)):
        return True
    if table.has_header and name in _ROW_NAMES and _is_whole(table, place):
        return len(set(table.texts(place))) == len(table.rows)
    return False


def _is_whole(table: Table, place: int) -> bool:
    return all((parse_number(text, ".") or 0.0).is_integer() for text in table.sample(place))


def _is_coded(points: Floats) -> bool:
    """Whether the last feature has a few whole values, and the first has many."""
    values = [np.unique(column) for column in (points[:, 0], points[:, -1])]
    return not (values[1] % 1).any() and 2 * len(values[1]) <= len(values[0]) ** 0.75
