"""The tables that kwcat itself writes. The readers import this file, so it imports none of them."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from kwcat.inputs.cells import Table, cell_text, fold

ALL_CATEGORIES_COLUMN = "all_categories"
# People have columns of these names too, so kwcat's are those between `runner_up` and `weak`.
OPTIONAL_COLUMNS = ("canonical", "main_keyword", "parent")
POINTER_COLUMN = "keyword_column"  # Names the keyword column where it would not be found again.
KEYWORD_SHEET, ROW_SHEET, TAG_SHEET = "Keywords", "Rows", "Tags"
MAIN_KEYWORD_SHEET, SUMMARY_SHEET = "Main keywords", "Summary"


def is_result_header(header: list[str]) -> bool:
    """Whether kwcat wrote the table."""
    return {"category", "category_id", "fit"} <= set(header)


def verdict_header(optional: Collection[str]) -> list[str]:
    return ["category", "category_id", "subcategory", "fit", "runner_up", *optional, "weak"]


def own_places(header: list[str]) -> dict[str, int]:
    """By name, where kwcat's columns are in a table that it wrote."""
    places = {name: place for place, name in enumerate(header)} if is_result_header(header) else {}
    names = ["category", "category_id", "subcategory", "fit", ALL_CATEGORIES_COLUMN, POINTER_COLUMN]
    own = {name: places[name] for name in names if name in places}
    if (start := places.get("runner_up", -1)) > places.get("category", 0):
        end = header.index("weak", start) if "weak" in header[start:] else start
        names = ["runner_up", *OPTIONAL_COLUMNS, "weak"]
        own |= {header[i]: i for i in range(start, end + 1) if header[i] in names}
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
        said = {
            n for e in entries for n in OPTIONAL_COLUMNS if e.get(n) not in (None, e["keyword"])
        }
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    added = verdict_header([name for name in OPTIONAL_COLUMNS if name in said])
    header = [*kept_header(header, added), *added, POINTER_COLUMN]
    is_text = "rows" in value and all(type(cell) is str for row, _ in rows for cell in row)
    name = pointer(header, place)
    full = [(*row, *map(entry.get, added), name) for row, entry in rows]
    return Table(source, header, full, range(1, len(full) + 1), "entry", separator="," * is_text)


def _joined(
    header: list[str], column: str, cells: list[list[Any]], entries: list[dict[str, Any]]
) -> tuple[int, list[tuple[list[Any], dict[str, Any]]]]:
    """The keyword column, and each row with its entry. An entry that someone added gets a row."""
    rows = [([*row, *[""] * len(header)][: len(header)], dict[str, Any]()) for row in cells]
    keywords = {entry["keyword"] for entry in entries}
    places = [place for place, name in enumerate(header) if name == column]
    place = max(places, key=lambda i: sum(cell_text(row[i]).strip() in keywords for row, _ in rows))
    for entry in entries:
        if (number := entry.get("row", -1)) not in range(len(cells)) or rows[number][1]:
            number = len(rows)
            rows.append(([""] * len(header), {}))
        rows[number][1].update(entry)
        if cell_text(rows[number][0][place]).strip() != entry["keyword"]:
            rows[number][0][place] = entry["keyword"]
    return place, rows
