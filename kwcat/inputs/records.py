"""JSON and JSON Lines."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers
from kwcat.inputs.cells import Table, filled, listing
from kwcat.inputs.layout import lay_out
from kwcat.inputs.limits import MAX_CELLS, MAX_ROWS, check_limit

SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(r'\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|(?<=[\[\s])"[^"\n]*"\s*[,\]])')
_SPACE = re.compile(r"\s*")


def looks_like_json(lines: list[str]) -> bool:
    opening = "".join(line[:500] for line in lines[:5]).lstrip()
    return opening.startswith(("[", "{")) and bool(_OPENING.match(opening))


def read_json(source: str, text: str, names: Collection[str]) -> Table:
    """Read a list of texts, of objects or of rows, on its own or inside an object."""
    try:
        values = _values(text)
        is_one_record = len(values) == 1 and _is_record(values[0]) and not _lists_in(values[0])
        if len(values) == 1 and "category" in names and _are_groups(values[0]):
            values = [{"keyword": text, "category": name} for name, text in _pairs(values[0])]
        elif len(values) == 1 and not is_one_record:
            values = _entries(source, values[0])
        entries = _unnested(values, names)
        check_limit(source, len(entries), MAX_ROWS, "rows")
        return _table(source, entries, names)
    except json.JSONDecodeError as error:
        raise KwcatError(
            f"{source}, line {error.lineno}, column {error.colno} is not valid JSON "
            f"({error.msg}). Correct it, or export the file again."
        ) from error
    except RecursionError as error:
        raise KwcatError(f"{source} is nested too deeply to be a list of keywords.") from error


def _values(text: str) -> list[Any]:
    """The one value of a JSON file, or the many of JSON Lines."""
    decoder = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 99 else digits)
    # Half of an emoji, as cut off by some tools, could not be written out again.
    text = re.sub(
        r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..",
        lambda m: m[1] or "\ufffd",
        text,
        flags=re.I,
    )
    values, end = [], 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        value, end = decoder.raw_decode(text, start)
        values.append(value)
    return values


def _is_record(value: Any) -> bool:
    return isinstance(value, dict) and any(
        isinstance(cell, str) and headers.plain(name) in headers.CLEAR_KEYWORD_NAMES | {"text"}
        for name, cell in value.items()
    )


def _lists_in(value: dict[str, Any]) -> dict[str, list[Any]]:
    found = {name: inner for name, inner in value.items() if isinstance(inner, list) and inner}
    for name, inner in value.items():
        if isinstance(inner, dict):
            found |= {f"{name}.{key}": deeper for key, deeper in _lists_in(inner).items()}
    return found


def _entries(source: str, value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = _lists_in(value)
    if value and not lists and all(isinstance(inner, dict) for inner in value.values()):
        return _indexed(value)
    if not lists and all(isinstance(cell, int | float) for cell in value.values()):
        return [{"keyword": keyword, "count": count} for keyword, count in value.items()]
    named = [name for name in lists if headers.plain(name) in headers.KEYWORD_NAMES]
    if len(lists) > 1 and named and _are_columns(list(lists.values())):
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if not named and {"columns", "data"} <= lists.keys():  # As pandas writes it, by rows.
        return [lists["columns"], *lists["data"]]
    tables = [name for name, inner in lists.items() if isinstance(inner[0], dict | list)]
    for choice in (named, tables, list(lists)):
        if len(choice) == 1:
            return lists[choice[0]]
    if _are_groups(value):
        return [{"keyword": text, "group": name} for name, text in _pairs(value)]
    raise KwcatError(
        f"{source} holds an object with {listing(value, 10)}, and no one list of keywords. "
        "Save the list of keywords, or of objects with a keyword each, on its own."
    )


def _are_groups(value: Any) -> bool:
    """Whether it is an object of names, each with a list of texts, and not one of columns."""
    if not isinstance(value, dict) or len(value) < 2 or "category" in map(headers.plain, value):
        return False
    return all(
        isinstance(inner, list) and not any(isinstance(cell, dict | list) for cell in inner)
        for inner in value.values()
    )


def _pairs(groups: dict[str, list[Any]]) -> list[tuple[str, Any]]:
    return [(name, text) for name, inner in groups.items() for text in inner or [""]]


def _unnested(entries: list[Any], names: Collection[str]) -> list[Any]:
    """The records inside entries that only wrap them, as an API's tasks or ad groups do."""
    first = entries[0] if entries and all(isinstance(one, dict) for one in entries) else {}
    own = {*headers.KEYWORD_NAMES.difference(headers.TITLE), *map(headers.plain, names)}
    inner = [name for name, cell in first.items() if isinstance(cell, list) and cell]
    inner = [name for name in inner if _is_record(first[name][0])]
    if len(inner) != 1 or any(isinstance(first[n], str) and headers.plain(n) in own for n in first):
        return entries
    return [
        {name: cell for name, cell in entry.items() if name != inner[0]}
        | (record if isinstance(record, dict) else {})
        for entry in entries
        for record in (isinstance(entry.get(inner[0]), list) and entry[inner[0]]) or [{}]
    ]


def _indexed(value: dict[str, dict[str, Any]]) -> list[Any]:
    """Records from an object of objects: by column as pandas writes it, by id or by keyword."""
    first = next(iter(value.values()))
    if all(map(str.isdecimal, first)):
        return [{name: column.get(row) for name, column in value.items()} for row in first]
    if _is_record(first):
        return list(value.values())
    return [{"keyword": keyword} | record for keyword, record in value.items()]


def _are_columns(lists: list[list[Any]]) -> bool:
    return len(set(map(len, lists))) == 1 and not any(isinstance(one[0], dict) for one in lists)


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    if not prefix and dict not in map(type, record.values()):
        return record
    cells: dict[str, Any] = {}
    for name, cell in record.items():
        is_nested = isinstance(cell, dict)
        cells |= _flat(cell, f"{prefix}{name}.") if is_nested else {prefix + name: cell}
    return cells


def _table(source: str, entries: Sequence[Any], names: Collection[str]) -> Table:
    numbers = range(1, len(entries) + 1)
    if entries and all(isinstance(entry, list) for entry in entries):
        kept = [number for number in numbers if filled(entries[number - 1])]
        return lay_out(Table(source, [], [entries[i - 1] for i in kept], kept, "entry"), names)
    if not any(isinstance(entry, dict) for entry in entries):
        rows = [(entry,) for entry in entries]
        return Table(source, ["keyword"], rows, numbers, "entry", has_header=False)
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict | None):
            raise KwcatError(f"{source}, entry {number} is not an object, as the others are.")
    records = [_flat(entry or {}) for entry in entries]
    header = list({name: None for record in records for name in record})
    check_limit(source, len(header) * len(records), MAX_CELLS, "cells")
    return Table(source, header, [tuple(map(r.get, header)) for r in records], numbers, "entry")
