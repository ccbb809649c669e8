"""A result as CSV, TSV, JSON or a data frame."""

import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TextIO

from kwcat.base.errors import import_extra
from kwcat.inputs.cells import FORMULA_START, Row, cell_text
from kwcat.inputs.numbers import NUMBER
from kwcat.inputs.saved import POINTER_COLUMN
from kwcat.outputs.wording import printable
from kwcat.result.data import Result
from kwcat.result.figures import Figure, rows_with_figures
from kwcat.result.sheets import Sheet, row_sheet, tag_sheet, verdicts

_RISKY_CELL = re.compile(r"\0['+\-@=\s]")


def write_delimited(sheet: Sheet, file: TextIO, separator: str) -> None:
    writer = csv.writer(file, delimiter=separator)
    writer.writerows(map(_guarded, chain([sheet.header], sheet)))


def _guarded(row: Row) -> list[str]:
    """The texts of a row, with an apostrophe before any that a spreadsheet would run."""
    texts = [cell if type(cell) is str else cell_text(cell) for cell in row]
    if not _RISKY_CELL.search("\0".join(["", *texts])):
        return texts
    return [
        f"'{text}" if FORMULA_START.match(text) and not NUMBER.fullmatch(text) else text
        for text in texts
    ]


def to_csv(result: Result) -> str:
    """The table of a .csv file, without its byte-order mark."""
    text = io.StringIO()
    write_delimited(row_sheet(result), text, ",")
    return text.getvalue()


def for_standard_output(text: str) -> str:
    """The text, with what a terminal would obey spelled out if it goes to one."""
    if sys.stdout and sys.stdout.isatty():
        return "\n".join(printable(line.removesuffix("\r")) for line in text.split("\n"))
    return text


def to_json(result: Result) -> str:
    return "".join(json_parts(result))


def json_parts(result: Result) -> Iterator[str]:
    """The JSON of a result, in pieces so that a long one need not be held whole."""
    table = result.table
    categories = [
        {"id": int(one.id), "name": one.name, "size": one.size, "volume": _tidy(one.volume)}
        | {"parent": result.parents[one.label]}
        for one in result.categories
    ]
    head: dict[str, Any] = {
        "column": table.column,
        "weight_column": table.weight_column,
        "split": table.split,
        "chosen": {index: count and int(count) for index, count in result.chosen.items()},
        "notes": list(result.notes),
    }
    lists: dict[str, Iterable[Any]] = {"categories": categories, "keywords": _entries(result)}
    if table.column is not None:
        head["columns"] = table.header
        lists["rows"] = ([_tidy(cell) for cell in row] for row in table.rows)
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=cell_text).encode
    yield encode(head).removesuffix("}")
    for name, entries in lists.items():
        yield f',\n"{name}": ['
        remaining, comma = iter(entries), "\n"
        while batch := list(islice(remaining, 5000)):
            yield comma + ",\n".join(map(encode, batch))
            comma = ",\n"
        yield "\n]"
    yield "}\n"


def _entries(result: Result) -> Iterator[dict[str, Any]]:
    columns = {"keyword": result.keywords} | verdicts(result)
    del columns["parent"]
    columns |= {
        "weak": result.weak.tolist(),
        "weight": _tidy(result.weights) or [None] * len(result.keywords),
        "row": list(map(int, result.table.keyword_rows)),
    }
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _tidy(cell: Any) -> Any:
    """A cell for JSON, which has no NaN. Whole numbers lose their decimal point."""
    if isinstance(cell, float):
        return None if not math.isfinite(cell) else int(cell) if cell.is_integer() else cell
    if isinstance(cell, list):
        return list(map(_tidy, cell))
    return {key: _tidy(inner) for key, inner in cell.items()} if isinstance(cell, dict) else cell


def to_frame(result: Result, *, tags: bool = False) -> Any:
    """The table as a pandas DataFrame, with numbers as numbers."""
    pandas = import_extra("pandas", "frames", "to_frame()")
    sheet = tag_sheet(result) if tags else row_sheet(result)
    if not tags:
        columns = map(_numeric, zip(*rows_with_figures(result.table), strict=True))
        sheet = replace(sheet, given=list(zip(*columns, strict=True)))
    frame = pandas.DataFrame(list(sheet), None if tags else result.table.index, sheet.header)
    frame = frame.drop(columns=POINTER_COLUMN, errors="ignore").assign(weak=sheet.weak)
    return frame.astype({"category_id": "Int64", "fit": float})


def _numeric(column: Row) -> Row:
    """A column's numbers, unless it holds other text too."""
    if Figure not in map(type, column):
        return column
    if any(type(cell) is str and cell.strip() for cell in column):
        return [str(cell) if isinstance(cell, Figure) else cell for cell in column]
    return [_tidy(c.value) if type(c) is Figure else None if type(c) is str else c for c in column]
