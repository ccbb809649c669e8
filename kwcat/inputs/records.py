"""JSON and JSON Lines."""

import json
import re
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, listing
from kwcat.inputs.layout import Hints, lay_out
from kwcat.inputs.limits import MAX_CELLS, MAX_COLUMNS, MAX_DEPTH, check_limit

SUFFIXES = (".json", ".jsonl", ".ndjson")
OPENING = re.compile(r'(?=\s*[\[{])[\s\[]*(?:\{\s*"[^"\n]*"\s*:|"[^"\n]*"\s*[,\]])')
_NEXT = re.compile(r"\S")
# Half of an emoji, as cut off by some tools, could not be written out again.
_SURROGATE = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.I)


def read_json(text: str, hints: Hints) -> Table:
    """Read a list of texts, of objects or of rows, on its own or inside an object."""
    source = hints.source
    entries = _values(source, _SURROGATE.sub(lambda match: match[1] or "\ufffd", text))
    if len(entries) == 1 and isinstance(entries[0], list | dict):
        if "category" in hints.names and (table := saved.json_table(source, entries[0])):
            return table
        entries = entries[0] if isinstance(entries[0], list) else _inside(entries[0], hints)
    numbers = range(1, len(entries) + 1)
    if all(isinstance(entry, list) for entry in entries):
        return lay_out(enumerate(entries, 1), hints, "entry")
    if not any(isinstance(entry, dict) for entry in entries):
        return Table(source, ["keyword"], list(zip(entries)), numbers, "entry", has_header=False)
    if odd := [n for n, entry in enumerate(entries, 1) if not isinstance(entry, dict | None)]:
        raise KwcatError(f"{source}, entry {odd[0]} is not an object, as the others are.")
    records = [_flat(entry or {}) for entry in entries]
    header = list({name: None for record in records for name in record})
    check_limit(source, len(header), MAX_COLUMNS, "columns")
    check_limit(source, len(header) * len(records), MAX_CELLS, "cells")
    return Table(source, header, [tuple(map(r.get, header)) for r in records], numbers, "entry")


def _values(source: str, text: str) -> list[Any]:
    """The one value of a JSON file, or the many of JSON Lines."""
    decoder = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 99 else digits)
    too_deep = KwcatError(f"{source} is nested too deeply. The limit is {MAX_DEPTH} levels.")
    values, end = [], 0
    try:
        while start := _NEXT.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise KwcatError(
            f"{source}, line {error.lineno}, column {error.colno} is not valid JSON "
            f"({error.msg}). Correct it, or export the file again."
        ) from error
    except RecursionError as error:
        raise too_deep from error
    level: list[Any] = [values]
    for _ in range(MAX_DEPTH + 1):
        insides = (one.values() if type(one) is dict else one for one in level)
        level = [one for inside in insides for one in inside if type(one) in (dict, list)]
    if level:
        raise too_deep
    return values


def _inside(value: dict[str, Any], hints: Hints) -> list[Any]:
    """The entries that an object holds: as its one list, as columns, as groups or as counts."""
    if all(isinstance(cell, int | float) for cell in value.values()):
        return [{"keyword": keyword, "count": count} for keyword, count in value.items()]
    if hints.source.endswith(SUFFIXES[1:]) or {dict, list}.isdisjoint(map(type, value.values())):
        return [value]  # JSON Lines with one line.
    if all(isinstance(cell, dict) and all(map(str.isdecimal, cell)) for cell in value.values()):
        value = {name: list(cell.values()) for name, cell in value.items()}  # As pandas writes.
    lists = {name: cell for name, cell in _flat(value).items() if isinstance(cell, list)}
    tables = [name for name, cell in lists.items() if cell and isinstance(cell[0], dict | list)]
    named = [name for name in lists if headers.plain(name) in headers.KEYWORD_NAMES]
    if len(lists) == len(value) > 1 and not tables:
        if "category" in hints.names and "category" not in map(headers.plain, lists):
            return [{"keyword": t, "category": name} for name in lists for t in lists[name] or [""]]
        if len(set(map(len, lists.values()))) == 1 and (named or hints.names):
            return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    for choice in (named, tables, list(lists)):
        if len(choice) == 1:
            return lists[choice[0]]
    raise KwcatError(
        f"{hints.source} holds an object with {listing(value, 10)}, and no one list of keywords. "
        "Save the list of keywords, or of objects with a keyword each, on its own."
    )


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    if not prefix and dict not in map(type, record.values()):
        return record
    cells: dict[str, Any] = {}
    for name, cell in record.items():
        cells |= _flat(cell, f"{prefix}{name}.") if type(cell) is dict else {prefix + name: cell}
    return cells
