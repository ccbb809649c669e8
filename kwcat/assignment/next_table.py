"""The old rows and the newly assigned ones as one table, to correct and to assign against."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from kwcat.base.arrays import UNPLACED
from kwcat.inputs.cells import Row, cell_text, fold
from kwcat.inputs.figures import find_figures
from kwcat.inputs.headers import VOLUME, plain
from kwcat.inputs.numbers import decimal_mark, parse_number
from kwcat.inputs.table import KeywordTable
from kwcat.result.data import Result
from kwcat.result.sheets import tag_sheet


def combine(result: Result) -> Result:
    """The earlier rows, then one for each new row whose keyword they do not hold already."""
    if result.earlier is None:
        return replace(result, grouping=None, notes=() if result.grouping else result.notes)
    old, new = _one_tag_a_row(result.earlier), _one_tag_a_row(result)
    held = set(old.keywords) | {""}
    added = [place for place, keyword in enumerate(new.keywords) if keyword not in held]

    # A keyword that the old table left without a category takes the one that it has now.
    fresh = {keyword: place for place, keyword in enumerate(new.keywords) if keyword}
    offset = len(old.keywords)
    sources = [
        offset + fresh[keyword] if label == UNPLACED and keyword in fresh else place
        for place, (keyword, label) in enumerate(zip(old.keywords, old.labels, strict=True))
    ]
    sources += [offset + place for place in added]

    def joined(name: str) -> Any:
        return np.concatenate([getattr(old, name), getattr(new, name)])[sources]

    subcategories = [*old.subcategories, *new.subcategories]
    return replace(
        result,
        # With the new keywords' path, which `save` then refuses to overwrite.
        table=replace(_stacked(old.table, new.table, added), path=result.table.path),
        labels=joined("labels"),
        fit=joined("fit"),
        weak=joined("weak"),
        runner_up=joined("runner_up"),
        find_subcategories=[subcategories[source] for source in sources].copy,
        find_canonical=None,
        notes=(),
        earlier=None,
    )


def _one_tag_a_row(result: Result) -> Result:
    """Without the rows that hold several tags, of which one category says too little."""
    if not result.table.split:
        return result
    sheet = tag_sheet(result)
    header, tags = sheet.header[: len(sheet.given[0])], [row[0] for row in sheet.given]
    places = {tag: place for place, tag in reversed(list(enumerate(result.keywords)))}
    firsts = [places[tag] for tag in tags]
    table = KeywordTable(tags, header, sheet.given, range(len(tags)), column="tag", column_place=0)
    if result.weights is not None:
        table = replace(table, weights=[row[-1] for row in sheet.given], weight_column=header[-1])
    return replace(
        result,
        table=table,
        labels=result.labels[firsts],
        fit=result.fit[firsts],
        weak=result.weak[firsts],
        runner_up=result.runner_up[firsts],
        find_subcategories=[result.subcategories[place] for place in firsts].copy,
    )


def _stacked(old: KeywordTable, new: KeywordTable, added: list[int]) -> KeywordTable:
    header, sources = _match_columns(old, new)
    # New cells are written as the old ones are: all as text, or with numbers as numbers.
    is_text = old.cells is not None and old.cells.unit == "line"
    old_places = [*range(len(old.header)), *[None] * (len(header) - len(old.header))]
    rows = _rewritten(old, range(len(old.rows)), old_places, is_text)
    rows += _rewritten(new, [new.keyword_rows[place] for place in added], sources, is_text)
    cells = old.cells and replace(
        old.cells, header=header, rows=rows, lines=range(len(rows)), separator=","
    )
    weights = None
    if old.weights or new.weights:
        new_weights = [new.weights[place] if new.weights else 0.0 for place in added]
        weights = [*(old.weights or [0.0] * len(old)), *new_weights]
    return replace(
        old,
        keywords=[*old.keywords, *(new.keywords[place] for place in added)],
        header=header,
        rows=rows,
        keyword_rows=[*old.keyword_rows, *range(len(old.rows), len(rows))],
        weights=weights,
        weight_column=old.weight_column or new.weight_column,
        notes=(),
        cells=cells,
        index=None,
    )


def _rewritten(
    table: KeywordTable, rows: Iterable[int], columns: list[int | None], is_text: bool
) -> list[Row]:
    """Rows with their numbers in one notation, as 1.500 and 1,500 cannot share a column."""
    changes: dict[int, dict[str, Any]] = {}
    for place, figures in find_figures(table).items():
        values = {text: value for text, (value, _) in figures.items()}
        changes[place] = _with_decimal_points(table, place, values) if is_text else values

    def cell(row: Row, column: int | None) -> Any:
        if column is None:
            return "" if is_text else None
        if column in changes:
            return changes[column].get(row[column], row[column])
        return cell_text(row[column]) if is_text else row[column]

    return [tuple(cell(table.rows[row], column) for column in columns) for row in rows]


def _with_decimal_points(table: KeywordTable, column: int, texts: Iterable[str]) -> dict[str, str]:
    """Those of a column's numbers that a decimal point would misread, written with one."""
    assert table.cells
    mark = decimal_mark(table.cells, column, counts=table.header[column] == table.weight_column)
    return {
        text: re.sub(r"(?<=\d)\.(?=\d)", "", text).replace(",", ".")
        for text in texts
        if parse_number(text.strip(), mark) != parse_number(text.strip(), ".")
    }


def _match_columns(old: KeywordTable, new: KeywordTable) -> tuple[list[str], list[int | None]]:
    """The old header and then the new columns that it lacks, each with its place in `new`."""
    sources: list[int | None] = [None] * len(old.header)
    sources[old.column_place or 0] = new.column_place or 0
    volumes = [table.weight_column or "" for table in (old, new)]
    if all(plain(name) in (*VOLUME, "weight") for name in volumes):
        sources[old.header.index(volumes[0])] = new.header.index(volumes[1])
    header = list(old.header)
    for place, name in enumerate(new.header):
        if place in sources:
            continue
        # The second spelling is what an earlier week's writer made of a name such as "category".
        spellings = (fold(name), f"original_{fold(name)}")
        free = (i for i, own in enumerate(header) if fold(own) in spellings and sources[i] is None)
        if (match := next(free, None)) is None:
            header.append(name)
            sources.append(place)
        else:
            sources[match] = place
    return header, sources
