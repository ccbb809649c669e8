"""A result as rows: the input's own cells, followed by kwcat's columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Row, Table, fold
from kwcat.inputs.columns import find_keyword_column
from kwcat.result.data import Result


@dataclass(frozen=True, eq=False)
class Sheet:
    header: list[str]
    given: Sequence[Row]  # By row, the cells that came with the input.
    added: Sequence[Row]  # By row, kwcat's cells. None is an empty cell.
    weak: Sequence[bool]
    keyword_place: int

    def __iter__(self) -> Iterator[Row]:
        return ((*own, *added) for own, added in zip(self.given, self.added, strict=True))


def verdicts(result: Result) -> dict[str, list[Any]]:
    """By name, each of kwcat's columns, with one cell a keyword."""
    names, ids = [*result.names, None], [*result.ids, None]  # Quicker than `ByLabel`.
    parents, labels = [*result.parents, None], result.labels.tolist()
    fits = zip(result.keywords, result.fit.astype(float).round(3).tolist(), strict=True)
    return {
        "category": [names[label] for label in labels],
        "category_id": [ids[label] for label in labels],
        "subcategory": result.subcategories,
        "fit": [fit if keyword and fit == fit else None for keyword, fit in fits],
        "runner_up": [names[label] for label in result.runner_up.tolist()],
        "canonical": result.canonical,
        "main_keyword": result.main_keywords,
        "parent": [parents[label] for label in labels],
        "weak": np.where(result.weak, "yes", None).tolist(),  # type: ignore[call-overload]
    }


def verdict_columns(result: Result) -> list[str]:
    """Those that say something. One that a loaded table had stays, as it may hold a correction."""
    says = {
        "canonical": result.given.canonical or result.canonical != result.keywords,
        "main_keyword": result.given.main_keywords or result.main_keywords != result.keywords,
        "parent": result.given.parents or any(result.parents),
    }
    return saved.verdict_header([name for name in saved.OPTIONAL_COLUMNS if says[name]])


def _row_columns(result: Result) -> list[str]:
    columns = verdict_columns(result)
    if not result.table.split:
        return columns
    others = [name for name in saved.OPTIONAL_COLUMNS[1:] if name in columns]
    return saved.verdict_header([saved.ALL_CATEGORIES_COLUMN, "canonical", *others])


def renamed_column_notes(result: Result) -> list[str]:
    """What the summary should say about the input's columns that had to make way."""
    header = result.table.header
    # Which optional columns a table has takes time to find out, and rarely matters.
    may_clash = any(fold(name) in saved.OPTIONAL_COLUMNS for name in header)
    added = _row_columns(result) if may_clash else saved.verdict_header(())
    return [
        f"The input's column {old!r} is kept as {new!r}."
        for old, new in zip(header, saved.kept_header(header, added), strict=True)
        if old != new
    ]


def row_sheet(result: Result) -> Sheet:
    """One row for each row of the input."""
    table, columns, cells = result.table, _row_columns(result), verdicts(result)
    speakers = np.full(len(table.rows), -1)  # By row, the keyword that speaks for it.
    if table.split:
        speakers[:], cells = _by_row(result, cells)
    else:
        speakers[table.keyword_rows] = np.arange(len(table))
    by_keyword = [*zip(*map(cells.__getitem__, columns), strict=True), (None,) * len(columns)]
    added = [by_keyword[place] for place in speakers.tolist()]
    weak = np.append(result.weak, False)[speakers].tolist()
    place = table.column_place
    if place is None:
        place = table.header.index(table.column) if table.column in table.header else 0
    header = [*saved.kept_header(table.header, columns), *columns]
    return _with_pointer(Sheet(header, table.rows, added, weak, place))


def _by_row(result: Result, cells: dict[str, list[Any]]) -> tuple[list[int], dict[str, list[Any]]]:
    """Each row's main tag, and the cells with all of the row's categories and tags at that tag."""
    table = result.table
    names, fits, subcategories = cells["category"], cells["fit"], cells["subcategory"]
    joint = {";": "; ", ",": ", ", r"\n": "\n", r"\t": "\t"}.get(str(table.split), str(table.split))
    mains = [-1] * len(table.rows)
    categories: list[str | None] = [None] * len(table)
    cleaned = categories.copy()
    for row, group in groupby(range(len(table)), table.keyword_rows.__getitem__):
        places = list(group)
        counts = Counter(filter(None, (names[place] for place in places)))
        ranked = sorted(
            (-counts[names[i]], -(fits[i] or 0), names[i] or "", subcategories[i] or "", i)
            for i in places
        )
        mains[row] = main = ranked[0][-1]
        categories[main] = "; ".join(dict.fromkeys(one[2] for one in ranked if one[2])) or None
        cleaned[main] = joint.join(dict.fromkeys(cells["canonical"][place] for place in places))
    return mains, cells | {saved.ALL_CATEGORIES_COLUMN: categories, "canonical": cleaned}


def _with_pointer(sheet: Sheet) -> Sheet:
    """Add a column that names the keyword column, unless reading finds it by its name."""
    place, name = sheet.keyword_place, sheet.header[sheet.keyword_place]
    step = max(1, len(sheet.given) // 300)
    rows = list(replace(sheet, given=sheet.given[::step], added=sheet.added[::step]))
    try:
        is_found = find_keyword_column(Table("", sheet.header, rows, [])) == place
    except KwcatError:
        is_found = False
    if is_found and (headers.plain(name) in headers.KEYWORD_NAMES or len(sheet.given[0]) == 1):
        return sheet
    pointer = saved.pointer(sheet.header, place)
    added = [(*cells, pointer) for cells in sheet.added]
    return replace(sheet, header=[*sheet.header, saved.POINTER_COLUMN], added=added)


def tag_rows(result: Result) -> tuple[list[str], list[Row], list[int]]:
    """A header, a row for each tag with its count and volume, and where each first stands."""
    table = result.table
    places: dict[str, dict[int, int]] = {}  # By tag and row.
    for place, (tag, row) in enumerate(zip(table.keywords, table.keyword_rows, strict=True)):
        places.setdefault(tag, {}).setdefault(row, place)
    header, weights = ["tag", "rows"], table.weights
    given: list[Row] = [(tag, len(rows)) for tag, rows in places.items()]
    if weights is not None:
        header.append("volume")
        given = [(*row, sum(weights[place] for place in places[row[0]].values())) for row in given]
    return header, given, [min(rows.values()) for rows in places.values()]


def tag_sheet(result: Result) -> Sheet:
    header, given, firsts = tag_rows(result)
    columns, cells = verdict_columns(result), verdicts(result)
    added = [tuple(cells[name][place] for name in columns) for place in firsts]
    return Sheet(header + columns, given, added, result.weak[firsts].tolist(), 0)


def main_keyword_sheet(result: Result) -> Sheet | None:
    """One row a main keyword, by falling volume and size. None if no keywords share one."""
    if result.main_keywords == result.keywords:
        return None
    weights = result.weights or [0.0] * len(result.keywords)
    pages: dict[tuple[str, int], dict[str, float]] = {}  # The volume of each of their keywords.
    leaders = zip(result.main_keywords, result.labels.tolist(), strict=True)
    for keyword, leader, weight in zip(result.keywords, leaders, weights, strict=True):
        if keyword:
            page = pages.setdefault(leader, {})
            page[keyword] = page.get(keyword, 0) + weight
    if all(len(page) == 1 for page in pages.values()):
        return None
    names, has_volumes, rows = [*result.names, None], result.weights is not None, []
    for (main, label), page in pages.items():
        others = sorted(page.keys() - {main}, key=lambda own: (-page[own], own))
        volume = [sum(page.values())] * has_volumes
        rows.append((main, names[label], len(page), *volume, "; ".join(others)))
    rows.sort(key=lambda row: (-row[-2], -row[2], row[0], row[1] or ""))  # type: ignore[operator]
    header = ["Main keyword", "Category", "Size", *["Volume"] * has_volumes, "Other keywords"]
    return plain_sheet(header, rows)


def plain_sheet(header: list[str], rows: Sequence[Row]) -> Sheet:
    return Sheet(header, rows, [()] * len(rows), [False] * len(rows), 0)
