"""Finding the columns of a table that defines categories."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.asides import find_asides
from kwcat.inputs.cells import Table, cell_text, fold, split_cell
from kwcat.inputs.columns import find_keyword_column
from kwcat.inputs.files import PathLike, read_table
from kwcat.inputs.numbers import are_numbers
from kwcat.inputs.table import as_table, as_texts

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
        table = read_categories_table(source, sheet=sheet, encoding=encoding, names=names)
    else:
        table = _from_memory(source)
    if not table.rows:
        raise KwcatError(f"{table.source} has no rows. Give a table with at least one category.")
    table = _with_inline_examples(table)
    own, spent = _own_columns(table, _category_column(table, category_column))
    place = _keyword_column(table, column, own)
    notes = [f"The table: {note}" for note in table.notes]
    if place is None:
        place, rows = len(table.header), [(*row, "") for row in table.rows]
        table = replace(table, header=[*table.header, "keyword"], rows=rows)
    elif not saved.is_result_header(table.header):
        taken = table.header[place], table.header[own["category"]]
        if taken != ("keyword", "category"):
            notes.append(
                'Took the table\'s keywords from "{}" and categories from "{}".'.format(*taken)
            )
    if own["category"] < place and "category_id" not in own and _is_outline(table, own["category"]):
        table = _filled_down(table, own["category"])
        notes.append("The table names each category once, so the rows below a name belong to it.")
    if separator := split or _example_separator(table, place, own["category"]):
        table = _one_example_a_row(table, place, separator)

    texts, blank = {name: table.texts(i) for name, i in own.items()}, [""] * len(table.rows)
    keywords, categories = table.texts(place), texts["category"]
    if not all(categories):
        for row in find_asides(table, place, keywords):
            keywords[row] = keywords[row] if categories[row] else ""
    others = [i for i in range(len(table.header)) if i not in spent]
    rest = [tuple(row[i] for i in others) for row in table.rows]
    return Taxonomy(
        replace(table, header=[table.header[i] for i in others], rows=rest, is_saved="fit" in own),
        others.index(place),
        table.header[own["category"]],
        keywords,
        [int(float(t)) if _ID.fullmatch(t) else None for t in texts.get("category_id", blank)],
        [
            float(t.replace(",", ".")) if _FIT.fullmatch(t) else None
            for t in texts.get("fit", blank)
        ],
        texts,
        tuple(notes),
        sheet,
    )


def read_categories_table(
    path: PathLike,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    names: Collection[str] = (),
) -> Table:
    """Read a table that defines categories. Of a result with split cells, that is its tag table."""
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
    header: list[str] = ["keyword", "category"]
    rows: list[tuple[Any, ...]] = []
    if hasattr(type(source), "columns"):
        header = [str(name) for name in source.columns]
        columns = [[_known(cell) for cell in source[name]] for name in source.columns]
        rows = list(zip(*columns, strict=True))
    elif isinstance(source, Mapping):
        for name, given in source.items():
            is_one = isinstance(given, str) or not isinstance(given, Iterable)
            rows += [(text, name) for text in as_texts([given] if is_one else given) or [""]]
    else:
        rows = [("", name) for name in as_table(source).keywords]
    return Table("The table", header, rows, range(1, len(rows) + 1), "entry")


def _known(cell: Any) -> Any:
    """pandas' missing value cannot even be compared."""
    return None if type(cell).__name__ == "NAType" else cell


def _with_inline_examples(table: Table) -> Table:
    """A plain list's heading is no name, and its lines may read "Food: pizza, kebab"."""
    if table.has_header or len(table.header) > 1:
        return table
    if table.rows[1:] and headers.plain(cell_text(table.rows[0][0])) in _CATEGORY_NAMES[1]:
        table = replace(table, rows=table.rows[1:], lines=table.lines[1:])
    rows = [text.partition(": ")[::2] for text in table.texts(0)]
    is_listed = 2 * sum(bool(examples) for _, examples in rows) > len(rows)
    if is_listed and len(dict(rows)) == len(rows) and any("," in text for _, text in rows):
        return replace(table, header=["category", "examples"], rows=rows, has_header=True)
    return table


def _is_outline(table: Table, column: int) -> bool:
    """Whether each name heads a block of rows without one, as merged cells leave them."""
    texts = table.texts(column)
    names = list(filter(None, texts))
    return bool(texts[0]) and 1 < len(set(names)) == len(names) <= len(texts) / 1.5


def _filled_down(table: Table, column: int) -> Table:
    names: Iterable[str] = accumulate(table.texts(column), lambda above, name: name or above)
    rows = zip(table.rows, names, strict=True)
    return replace(table, rows=[(*row[:column], name, *row[column + 1 :]) for row, name in rows])


def _own_columns(table: Table, category: int) -> tuple[dict[str, int], set[int]]:
    """The places of the columns to read, and of those that can be written afresh without loss."""
    header = list(map(fold, table.header))
    own: dict[str, int] = {
        n: i for i, n in enumerate(header) if n in ("category_id", "subcategory")
    }
    own |= saved.own_places(header) | {"category": category}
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
    texts = [place for place in range(len(names)) if not are_numbers(table.sample(place))]
    if [names[place] for place in texts] in (["name"], ["title"]):
        return texts[0]
    raise KwcatError(
        f"{table.source} has no one column named 'category'. {table.describe_columns()}. "
        "Name the one with the categories with `category_column`."
    )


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
        examples = [i for i in others if headers.plain(table.header[i]) in _EXAMPLE_NAMES[:3]]
        if examples and not saved.is_result_header(table.header):
            return examples[0]
    place = find_keyword_column(table, name, option="`column`", exclude=own.values())
    if place not in others:
        raise KwcatError(
            f"{table.header[place]!r} cannot hold the keywords of {table.source}: it is about "
            "their categories. Give `column` another column."
        )
    return place


def _example_separator(table: Table, column: int, category: int) -> str | None:
    """The separator in a table that has one row a category and several examples in a cell."""
    if table.holds_lists(column):
        return ";"
    is_named = headers.plain(table.header[column]) in _EXAMPLE_NAMES
    if not is_named or saved.is_result_header(table.header):
        return None
    if len(set(table.texts(category))) < len(table.rows):
        return None
    return table.list_separator(column, ";|\n,")


def _one_example_a_row(table: Table, column: int, separator: str) -> Table:
    rows, lines = [], []
    for row, line in zip(table.rows, table.lines, strict=True):
        for example in split_cell(row[column], separator) or [""]:
            rows.append((*row[:column], example, *row[column + 1 :]))
            lines.append(line)
    return replace(table, rows=rows, lines=lines)
