"""The tables that kwcat itself writes. The readers import this file, so it imports none of them."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from kwcat.inputs.cells import Table, cell_text, fold

# The columns that kwcat adds to a table.
RESULT_COLUMNS = ("category", "category_id", "subcategory", "fit")
RUNNER_UP_COLUMN = "runner_up"
ALL_CATEGORIES_COLUMN = "all_categories"
# People have columns of these names too, so kwcat's are those between `runner_up` and `weak`.
OPTIONAL_COLUMNS = ("canonical", "main_keyword", "parent")
WEAK_COLUMN = "weak"
POINTER_COLUMN = "keyword_column"  # Names the keyword column where it would not be found again.
KEYWORD_SHEET, ROW_SHEET, TAG_SHEET = "Keywords", "Rows", "Tags"
MAIN_KEYWORD_SHEET, SUMMARY_SHEET = "Main keywords", "Summary"


def is_result_header(header: list[str]) -> bool:
    """Whether kwcat wrote the table."""
    return {"category", "category_id", "fit"} <= set(header)


def verdict_header(optional: Collection[str]) -> list[str]:
    return [*RESULT_COLUMNS, RUNNER_UP_COLUMN, *optional, WEAK_COLUMN]


def own_places(header: list[str]) -> dict[str, int]:
    """By name, where kwcat's columns are in a table that it wrote."""
    places = {name: place for place, name in enumerate(header)} if is_result_header(header) else {}
    names = [*RESULT_COLUMNS, ALL_CATEGORIES_COLUMN, POINTER_COLUMN]
    if (start := places.get(RUNNER_UP_COLUMN, -1)) > places.get("category", 0):
        names.append(RUNNER_UP_COLUMN)
    own = {name: places[name] for name in names if name in places}
    if RUNNER_UP_COLUMN in own and WEAK_COLUMN in header[start:]:
        between = range(start, header.index(WEAK_COLUMN, start) + 1)
        own |= {header[i]: i for i in between if header[i] in (*OPTIONAL_COLUMNS, WEAK_COLUMN)}
    return own


def kept_header(header: list[str], added: Collection[str]) -> list[str]:
    """An input's header, with a prefix on any name that kwcat's own columns use."""
    reserved = {*added, ALL_CATEGORIES_COLUMN, POINTER_COLUMN}
    taken, kept = reserved | set(map(fold, header)), []
    for name in header:
        if fold(name) in reserved:
            while fold(name) in taken:
                name = f"original_{name}"
            taken.add(fold(name))
        kept.append(name)
    return kept


def tag_table_path(path: str | os.PathLike[str]) -> Path:
    """Where the table with one row a tag lies, beside a CSV or TSV file."""
    return Path(path).with_suffix(f".tags{Path(path).suffix}")


def pointer(header: list[str], place: int) -> str:
    return header[place] if header.count(header[place]) == 1 else str(place + 1)


def json_table(source: str, value: Any) -> Table | None:
    """kwcat's JSON as the table that it would have written. None for any other JSON."""
    try:
        parents = {one["id"]: one.get("parent") for one in value["categories"]}
        entries = [{"parent": parents.get(e.get("category_id"))} | e for e in value["keywords"]]
        if value["split"] or "rows" not in value:
            header = ["keyword", "weight"][: 1 + any(e.get("weight") is not None for e in entries)]
            place, rows = 0, [([*map(one.get, header)], one) for one in entries]
        else:
            header = list(map(str, value["columns"]))
            place, rows = _joined(header, value["column"], value["rows"], entries)
        said = [
            n
            for n in OPTIONAL_COLUMNS
            if any(e.get(n) not in (None, e["keyword"]) for e in entries)
        ]
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    added = verdict_header(said)
    header = [*kept_header(header, added), *added, POINTER_COLUMN]
    is_text = "rows" in value and all(type(cell) is str for row, _ in rows for cell in row)
    name = pointer(header, place)
    full = [(*row, *map(entry.get, added), name) for row, entry in rows]
    return Table(source, header, full, range(1, len(full) + 1), "entry", separator="," * is_text)


def _joined(
    header: list[str], column: str, cells: list[list[Any]], entries: list[dict[str, Any]]
) -> tuple[int, list[tuple[list[Any], dict[str, Any]]]]:
    """The keyword column, and each row with its entry. An entry that someone added gets a row."""
    rows = [[*row, *[""] * len(header)][: len(header)] for row in cells]
    keywords, owners = {entry["keyword"] for entry in entries}, dict[int, Any]()
    place = max(
        (place for place, name in enumerate(header) if name == column),
        key=lambda place: sum(cell_text(row[place]).strip() in keywords for row in rows),
    )
    for entry in entries:
        if (row := entry.get("row", -1)) not in range(len(cells)) or row in owners:
            row = len(rows)
            rows.append([""] * len(header))
        owners[row] = entry
        if cell_text(rows[row][place]).strip() != entry["keyword"]:
            rows[row][place] = entry["keyword"]
    return place, [(row, owners.get(number, {})) for number, row in enumerate(rows)]
