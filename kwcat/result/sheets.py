"""A result as rows: the input's own cells, followed by kwcat's columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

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


def verdict_columns(result: Result) -> list[str]:
    is_assigned = result.grouping is None
    return [*saved.RESULT_COLUMNS, *[saved.RUNNER_UP_COLUMN] * is_assigned]


def verdicts(result: Result) -> list[Row]:
    """By keyword, its cells under `verdict_columns`."""
    names, ids = [*result.names, None], [*result.ids, None]  # Quicker than `ByLabel`.
    labels = result.labels.tolist()
    fits = [
        round(fit, 3) if keyword and fit == fit else None
        for keyword, fit in zip(result.keywords, result.fit.tolist(), strict=True)
    ]
    columns = [[names[i] for i in labels], [ids[i] for i in labels], result.subcategories, fits]
    if saved.RUNNER_UP_COLUMN in verdict_columns(result):
        columns.append([names[label] for label in result.runner_up.tolist()])
    return list(zip(*columns, strict=True))


def kept_header(result: Result) -> list[str]:
    """The input's header, with a prefix on any name that kwcat's own columns use."""
    reserved = {*verdict_columns(result), saved.ALL_CATEGORIES_COLUMN, saved.POINTER_COLUMN}
    taken = reserved | set(map(fold, result.table.header))
    header = []
    for name in result.table.header:
        if fold(name) in reserved:
            while fold(name) in taken:
                name = f"original_{name}"
            taken.add(fold(name))
        header.append(name)
    return header


def renamed_column_notes(result: Result) -> list[str]:
    """What the summary should say about the input's columns that had to make way."""
    return [
        f"The input's column {old!r} is kept as {new!r}."
        for old, new in zip(result.table.header, kept_header(result), strict=True)
        if old != new
    ]


def row_sheet(result: Result) -> Sheet:
    """One row for each row of the input."""
    table, columns = result.table, verdict_columns(result)
    by_keyword, weak_keywords = verdicts(result), result.weak.tolist()
    columns += [saved.ALL_CATEGORIES_COLUMN] * bool(table.split)
    added: list[Row] = [(None,) * len(columns)] * len(table.rows)
    weak = [False] * len(table.rows)
    for row, group in groupby(range(len(table)), table.keyword_rows.__getitem__):
        main, *_ = places = list(group)
        if table.split:
            main, categories = _main_tag(places, by_keyword)
            added[row] = (*by_keyword[main], "; ".join(categories) or None)
        else:
            added[row] = by_keyword[main]
        weak[row] = weak_keywords[main]
    place = table.column_place
    if place is None:
        place = table.header.index(table.column) if table.column in table.header else 0
    return _with_pointer(Sheet([*kept_header(result), *columns], table.rows, added, weak, place))


def _main_tag(places: list[int], by_keyword: list[Row]) -> tuple[int, list[str]]:
    """A row's categories, by how many of its tags they hold, and the first one's best tag."""
    counts = Counter(by_keyword[place][0] for place in places)
    counts[None] = 0

    def rank(place: int) -> tuple[Any, ...]:
        name, _, subcategory, fit, *_ = by_keyword[place]
        return -counts[name], -(fit or 0), name or "", subcategory or ""

    ranked = sorted(places, key=rank)
    return ranked[0], [name for name in dict.fromkeys(by_keyword[p][0] for p in ranked) if name]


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
    pointer = name if sheet.header.count(name) == 1 else str(place + 1)
    added = [(*cells, pointer) for cells in sheet.added]
    return replace(sheet, header=[*sheet.header, saved.POINTER_COLUMN], added=added)


def tag_sheet(result: Result) -> Sheet:
    """One row for each spelling of a tag, with the count and volume of the rows that have it."""
    table, by_keyword = result.table, verdicts(result)
    places: dict[str, dict[int, int]] = {}  # By tag and row.
    for place, (tag, row) in enumerate(zip(table.keywords, table.keyword_rows, strict=True)):
        places.setdefault(tag, {}).setdefault(row, place)
    header, weights = ["tag", "rows"], table.weights
    given: list[Row] = [(tag, len(rows)) for tag, rows in places.items()]
    if weights is not None:
        header.append("volume")
        given = [(*row, sum(weights[place] for place in places[row[0]].values())) for row in given]
    firsts = [min(rows.values()) for rows in places.values()]
    added = [by_keyword[place] for place in firsts]
    return Sheet(header + verdict_columns(result), given, added, result.weak[firsts].tolist(), 0)
