"""Finding the columns of a table that defines categories."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, fold, split_cell
from kwcat.inputs.columns import find_keyword_column
from kwcat.inputs.files import PathLike, read_table
from kwcat.inputs.keywords import find_asides
from kwcat.inputs.numbers import are_numbers
from kwcat.inputs.table import as_table, as_texts, is_blank

# In order of preference.
_CATEGORY_NAMES = (
    ("category",),
    ("categories", "category name", "kategorie", "categorie", "categoria", "категория", "カテゴリ"),
    ("group", "cluster", "class", "label", "topic"),
)
_EXAMPLE_NAMES = ("example", "examples", "example keywords", "keywords", "tags")
_ID = re.compile(r"(?:0|[1-9][0-9]{0,14})(?:\.0)?")
_FIT = re.compile(r"0(?:[.,]\d+)?|1(?:[.,]0+)?")


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """The lists have one entry a row, which is "" or None where the row has no value."""

    table: Table  # Without the columns that kwcat writes, and with one keyword a row at most.
    column: int
    category_column: str
    keywords: list[str]
    ids: list[int | None]
    fits: list[float | None]
    texts: dict[str, list[str]]  # By name, those of kwcat's columns that the table has.
    notes: tuple[str, ...]
    sheet: str | None  # As the user named it.


def read_taxonomy(
    source: Any,
    column: str | None,
    category_column: str | None,
    split: str | None,
    sheet: str | None,
    encoding: str | None,
) -> Taxonomy:
    if isinstance(source, str | os.PathLike):
        names = [str(name) for name in (column, category_column or "category") if name]
        table = _from_file(source, sheet, encoding, names)
    else:
        table = _from_memory(source)
    own, spent = _own_columns(table, _category_column(table, category_column))
    table = _filled_down(table) if own == {"category": 0} else table
    place = _keyword_column(table, column, own)
    notes = [f"The table: {note}" for note in table.notes]
    if place is None:
        place, rows = len(table.header), [(*row, "") for row in table.rows]
        table = replace(table, header=[*table.header, "keyword"], rows=rows)
    elif (taken := [table.header[place], table.header[own["category"]]]) != ["keyword", "category"]:
        note = 'Took the table\'s keywords from "{}" and categories from "{}".'.format(*taken)
        notes += [] if saved.is_result_header(table.header) else [note]
    if separator := split or _example_separator(table, place, own["category"]):
        table = _one_example_a_row(table, place, separator)

    texts = {name: table.texts(i) for name, i in own.items()}
    ids, fits = (texts.get(name, [""] * len(table.rows)) for name in ("category_id", "fit"))
    keywords, categories = table.texts(place), texts["category"]
    for row in [] if all(categories) else find_asides(table, place, keywords):
        keywords[row] = keywords[row] if categories[row] else ""
    others = [i for i in range(len(table.header)) if i not in spent]
    rest = [tuple(row[i] for i in others) for row in table.rows]
    return Taxonomy(
        replace(table, header=[table.header[i] for i in others], rows=rest, is_saved="fit" in own),
        others.index(place),
        table.header[own["category"]],
        keywords,
        [int(float(text)) if _ID.fullmatch(text) else None for text in ids],
        [float(text.replace(",", ".")) if _FIT.fullmatch(text) else None for text in fits],
        texts,
        tuple(notes),
        sheet,
    )


def _from_file(path: PathLike, sheet: str | None, encoding: str | None, names: list[str]) -> Table:
    """Of a result with split cells, the table that defines the categories is that of its tags."""
    table = read_table(path, sheet=sheet, encoding=encoding, names=names)
    if saved.ALL_CATEGORIES_COLUMN not in table.header:
        return table
    if table.unit == "row" and sheet is None:
        return replace(read_table(path, sheet=saved.TAG_SHEET, names=names), notes=())
    other = f"the sheet {saved.TAG_SHEET!r}" if table.unit == "row" else saved.tag_table_path(path)
    raise KwcatError(
        f"{table.source} has several tags in a row, so it does not say which category each tag "
        f"is in. Use the table with one row a tag, {other}."
    )


def _from_memory(source: Any) -> Table:
    header, rows = ["keyword", "category"], list[tuple[Any, ...]]()
    if hasattr(type(source), "columns"):
        header = [str(name) for name in source.columns]
        columns = [[None if is_blank(c) else c for c in source[name]] for name in source.columns]
        rows = list(zip(*columns, strict=True))
    elif isinstance(source, Mapping):
        for name, given in source.items():
            is_one = isinstance(given, str) or not isinstance(given, Iterable)
            rows += [(text, name) for text in as_texts([given] if is_one else given) or [""]]
    else:
        rows = [("", name) for name in as_table(source).keywords]
    return Table("The table", header, rows, range(1, len(rows) + 1), "entry")


def _filled_down(table: Table) -> Table:
    """Merged cells leave each name once in the first column, at the head of its rows."""
    names = list(filter(None, texts := table.texts(0)))
    if not (1 < len(set(names)) == len(names) <= len(texts) / 1.5 and texts[0]):
        return table
    heads: Iterator[str] = accumulate(texts, lambda above, name: name or above)
    notes = (*table.notes, "Each category is named once, so the rows below a name belong to it.")
    return replace(table, rows=[(next(heads), *row[1:]) for row in table.rows], notes=notes)


def _own_columns(table: Table, category: int) -> tuple[dict[str, int], set[int]]:
    """The places of the columns to read, and of those that can be written afresh without loss."""
    header = list(map(fold, table.header))
    typed = {name: i for i, name in enumerate(header) if name in ("category_id", "subcategory")}
    own = {**typed, **saved.own_places(header), "category": category}
    names = table.texts(category)
    # A shop's `fit` or `category_id`, and a `runner_up` that someone added, hold other things.
    fits = table.sample(own["fit"]) if "fit" in own else []
    if 2 * sum(not _FIT.fullmatch(text) for text in fits) > len(fits):
        del own["fit"]
    others = table.sample(own["runner_up"]) if "runner_up" in own and "weak" not in own else []
    if others and set(names).isdisjoint(others):
        del own["runner_up"]
    ids = table.texts(own["category_id"]) if "category_id" in own else []
    pairs = {pair for pair in zip(ids, names, strict=False) if pair[0]}
    is_one_each = len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})
    are_ids = all(map(_ID.fullmatch, dict(pairs))) and (is_one_each or "fit" in own)
    return own, {place for name, place in own.items() if are_ids or name != "category_id"}


def _category_column(table: Table, name: str | None) -> int:
    if name is not None:
        return table.find_column(name, "`category_column`")
    if table.header.count("category") == 1:
        return table.header.index("category")
    names = list(map(headers.plain, table.header))
    for group in _CATEGORY_NAMES:
        if len(places := [i for i, own in enumerate(names) if own in group]) == 1:
            return places[0]
    if len(names) == 1 and not (table.has_header and names[0] in headers.CLEAR_KEYWORD_NAMES):
        return 0
    lack = f"{table.source} has no one column named 'category'. {table.describe_columns()}"
    raise KwcatError(f"{lack}. Name the one with the categories with `category_column`.")


def _keyword_column(table: Table, name: str | None, own: dict[str, int]) -> int | None:
    """None where the table holds only the names of categories."""
    others = [place for place in range(len(table.header)) if place not in own.values()]
    if name is None:
        named = [i for i in others if headers.plain(table.header[i]) in headers.KEYWORD_NAMES]
        empty = [i for i in named if not table.sample(i)]
        if empty and (empty == named or fold(table.header[empty[0]]) == "keyword"):
            return empty[0]
        if not named and all(are_numbers(s) for i in others if (s := table.sample(i))):
            return None
    place = find_keyword_column(table, name, exclude=own.values())
    if place not in others:
        clash = f"{table.header[place]!r} cannot hold the keywords of {table.source}"
        raise KwcatError(f"{clash}: it is about their categories. Give `column` another column.")
    return place


def _example_separator(table: Table, column: int, category: int) -> str | None:
    """The separator in a table that has one row a category and several examples in a cell."""
    is_named = headers.plain(table.header[column]) in _EXAMPLE_NAMES
    is_listed = is_named and len(set(table.texts(category))) == len(table.rows)
    is_saved = saved.is_result_header(table.header)
    return table.list_separator(column, ";|\n," * (is_listed and not is_saved))


def _one_example_a_row(table: Table, column: int, separator: str) -> Table:
    rows, lines = [], []
    for row, line in zip(table.rows, table.lines, strict=True):
        for example in split_cell(row[column], separator) or [""]:
            rows.append((*row[:column], example, *row[column + 1 :]))
            lines.append(line)
    return replace(table, rows=rows, lines=lines)
