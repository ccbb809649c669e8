"""The old rows and the newly assigned ones as one table, to correct and to assign against."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from kwcat.base.arrays import UNPLACED
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import Row, Table, cell_text, fold
from kwcat.inputs.headers import VOLUME, is_search_volume, plain
from kwcat.inputs.keywords import count_once, read_volumes
from kwcat.inputs.numbers import is_missing
from kwcat.inputs.table import KeywordTable
from kwcat.result.data import Result
from kwcat.result.figures import rows_with_figures
from kwcat.result.given import Given
from kwcat.result.sheets import tag_rows


def combine(result: Result) -> Result:
    """The earlier rows, then one for each new row whose keyword they do not hold already."""
    if result.earlier is None:
        if result.grouping is None:
            return result
        # What only the tree can tell stays, as it would in a saved table.
        given = Given(
            main_keywords=dict(zip(result.keywords, result.main_keywords, strict=True)),
            parents=dict(zip(result.ids, result.parents, strict=True)),
        )
        return replace(result, grouping=None, notes=(), given=given)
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

    given = result.given
    if any(result.parents):
        given = replace(given, parents=dict(zip(result.ids, result.parents, strict=True)))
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
        given=given,
        notes=(),
        earlier=None,
    )


def _one_tag_a_row(result: Result) -> Result:
    """Without the rows that hold several tags, of which one category says too little."""
    if not result.table.split:
        return result
    header, rows, firsts = tag_rows(result)
    tags = [row[0] for row in rows]
    table = KeywordTable(tags, header, rows, range(len(tags)), column="tag", column_place=0)
    if result.weights is not None:
        table = replace(table, weights=[row[-1] for row in rows], weight_column=header[-1])
    return replace(
        result,
        table=table,
        labels=result.labels[firsts],
        fit=result.fit[firsts],
        weak=result.weak[firsts],
        runner_up=result.runner_up[firsts],
        find_subcategories=[result.subcategories[place] for place in firsts].copy,
        find_canonical=None,
    )


def _stacked(old: KeywordTable, new: KeywordTable, added: list[int]) -> KeywordTable:
    """Every cell stays as it was typed, and is a number only if its own file left no doubt."""
    header, sources = _match_columns(old, new)
    new_rows = [["" if i is None else row[i] for i in sources] for row in rows_with_figures(new)]
    rows = [[*row, *[""] * (len(header) - len(row))] for row in rows_with_figures(old)]
    rows += [new_rows[new.keyword_rows[place]] for place in added]
    table = replace(
        old,
        keywords=[*old.keywords, *(new.keywords[place] for place in added)],
        header=header,
        rows=rows,
        keyword_rows=[*old.keyword_rows, *range(len(old.rows), len(rows))],
        notes=(),
        cells=None,
        index=None,
    )
    returning = _returning(old, new)
    for olds, news in returning:
        for place in olds:  # The columns that only the new file has.
            row = new_rows[new.keyword_rows[news[0]]]
            rows[old.keyword_rows[place]][len(old.header) :] = row[len(old.header) :]

    own, theirs = _volume_column(old), _volume_column(new)
    column = own if own is not None or theirs is None else sources.index(theirs)
    if column is None:
        return table
    volumes = [*(old.weights or [0.0] * len(old)), *[0.0] * len(added)]
    is_once = is_search_volume(header[column]) and fold(old.column or "") != "tag"
    if new.weights and theirs is not None and sources[column] == theirs:
        volumes[len(old) :] = [new.weights[place] for place in added]
        # Of "Tent" and "tent", only one carries the search volume that they share.
        key, totals = fold if is_once else str, defaultdict[str, float](float)
        for keyword, weight in zip(new.keywords, new.weights, strict=True):
            totals[key(keyword)] += weight
        for olds, news in returning:
            cells = [new_rows[new.keyword_rows[place]][column] for place in news]
            total = totals[key(new.keywords[news[0]])]
            is_stated = not all(is_missing(cell_text(cell).strip()) for cell in cells)
            if is_stated and total != sum(volumes[place] for place in olds):
                # The first row carries it. A search volume counts once, so the others repeat it.
                cell = total if cells[1:] else cells[0]
                for place in olds:
                    is_shown = place == olds[0] or is_once
                    rows[old.keyword_rows[place]][column] = cell if is_shown else ""
                    volumes[place] = total * (place == olds[0])
        _unify_notation(table, rows, column, volumes)
    volumes = count_once(table.keywords, volumes) if is_once else volumes
    return replace(table, weights=volumes, weight_column=header[column])


def _returning(old: KeywordTable, new: KeywordTable) -> list[tuple[list[int], list[int]]]:
    """For each keyword that both tables hold, its places in the one and in the other."""
    both = set(old.keywords).intersection(new.keywords) - {""}
    places: dict[str, tuple[list[int], list[int]]] = {keyword: ([], []) for keyword in both}
    for side, table in enumerate((old, new)):
        for place, keyword in enumerate(table.keywords):
            if keyword in both:
                places[keyword][side].append(place)
    return list(places.values())


def _volume_column(table: KeywordTable) -> int | None:
    """Volumes that were passed to Python are in the column "weight"."""
    name = table.weight_column or "weight"
    return table.header.index(name) if table.weights and name in table.header else None


def _unify_notation(
    table: KeywordTable, rows: list[list[Any]], column: int, volumes: list[float]
) -> None:
    """Write volumes as plain numbers if, saved as text, those of two files would be misread."""
    texts: list[Row] = [list(map(cell_text, row)) for row in rows]
    places = list(table.keyword_rows)
    with suppress(KwcatError):
        read = read_volumes(Table("", table.header, texts, range(len(rows))), column, places, [])
        if all(own == other for own, other in zip(volumes, read, strict=True) if own):
            return
    for row, volume in zip(places, volumes, strict=True):
        if volume:
            rows[row][column] = volume


def _match_columns(old: KeywordTable, new: KeywordTable) -> tuple[list[str], list[int | None]]:
    """The old header and then the new columns that it lacks, each with its place in `new`."""
    sources: list[int | None] = [None] * len(old.header)
    sources[old.column_place or 0] = new.column_place or 0
    own, theirs = _volume_column(old), _volume_column(new)
    names = [plain(t.header[i]) for t, i in ((old, own), (new, theirs)) if i is not None]
    if own is not None and names[1:] and set(names) <= {*VOLUME, "weight"}:
        sources[own] = theirs
    free: dict[str, list[int]] = {}
    for place, name in enumerate(old.header):
        if sources[place] is None:
            free.setdefault(fold(name), []).append(place)
    header, matched = list(old.header), set(sources)
    for place, name in enumerate(new.header):
        if place in matched:
            continue
        # The second spelling is what an earlier week's writer made of a name such as "category".
        if matches := free.get(fold(name)) or free.get(f"original_{fold(name)}"):
            sources[matches.pop(0)] = place
        else:
            header.append(name)
            sources.append(place)
    return header, sources
