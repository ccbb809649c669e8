"""Finding the header among a file's rows, and leaving out the titles above it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers
from kwcat.inputs.cells import Row, Table, cell_text, filled, fold, listing
from kwcat.inputs.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_limit
from kwcat.inputs.numbers import are_numbers, is_missing, is_number

HEAD_ROWS = 120  # How many rows the layout is judged by.
_MOST_TITLE_ROWS = 40

COMMENT = re.compile(r"#+(?: (?!of )|-*\s*$)")  # People do search for "# of employees".


def is_comment(row: Row) -> bool:
    texts = filled(row)
    return len(texts) == 1 and bool(COMMENT.match(texts[0]))


def find_named_header(head: Sequence[Row], names: Collection[str] = ()) -> int | None:
    """The row of several cells that is a header by its names, given those that the user expects."""
    expected = {fold(name) for name in names if not name.isdecimal()}
    best, most_known, data_rows = None, 0, 0
    for place, row in enumerate(head[:_MOST_TITLE_ROWS]):
        texts = filled(row)
        known = sum(map(_is_known, texts)) + 2 * len(expected.intersection(map(fold, texts)))
        figures = [text for text in texts if is_number(text) and not re.match(r"20\d\d$", text)]
        if len(texts) > 1 and known > most_known:
            below = [filled(row) for row in head[place + 1 : place + 6]]
            # "Keyword:, tents" above a wider table is one of the report's settings.
            is_setting = 2 * len(texts) <= max(map(len, below), default=0) or texts[0][-1] == ":"
            is_clear = any(headers.plain(text) in headers.CLEAR_KEYWORD_NAMES for text in texts)
            is_alone = known == 1 and (bool(figures) or (data_rows > 0 and not is_clear))
            if not (is_setting or is_alone):
                best, most_known = place, known
        if best is not None and (figures or place > best + 3):
            break
        data_rows += len(texts) > 1 and len(texts) >= len(filled(head[-1])) and not is_comment(row)
    return best


def _is_known(text: str) -> bool:
    name = headers.plain(text)
    return name in headers.KNOWN_NAMES or (not text.islower() and headers.names_keywords(text))


def _stands_over_numbers(head: Sequence[Row], place: int) -> bool:
    """Whether the row has words in every column that holds numbers further down."""
    tops = [
        text
        for column, cell in enumerate(head[place])
        if not is_missing(text := cell_text(cell).strip())
        and are_numbers(cell_text(row[column]).strip() for row in head[place + 1 :] if row[column:])
    ]
    return any(not is_number(text) for text in tops) and not are_numbers(tops, 0.6)


def _find_header(head: Sequence[Row], names: Collection[str]) -> int | None:
    if (named := find_named_header(head, names)) is not None:
        return named
    widths = [len(filled(row)) for row in head]
    usual = sorted(widths)[len(widths) // 2]
    if usual > 1:
        first = next(place for place, width in enumerate(widths) if width >= max(2, usual - 1))
        return first if _stands_over_numbers(head, first) else None
    top = next((place for place, row in enumerate(head) if not is_comment(row)), 0)
    texts = [" ".join(filled(row)) for row in head]
    column_names = headers.KEYWORD_NAMES | {"category", "categories"}
    if texts[top][:1].isalpha() and headers.plain(texts[top]) in column_names:
        return top
    under_title = range(top, min(top + 4, len(head)))
    return next((i for i in under_title if heads_list(texts[i], texts[i + 1 :], names)), None)


def heads_list(text: str, below: list[str], names: Collection[str]) -> bool:
    """In a list even "keyword" may be one, so its header must also stand out by a capital."""
    if fold(text) in map(fold, names) and not text.isdecimal():
        return True
    return text[:1].isupper() and is_lower_case(below) and headers.names_keywords(text)


def is_lower_case(texts: list[str]) -> bool:
    sample = [text for text in texts[:: max(1, len(texts) // 300)] if text]
    return 2 * sum(text[0].isupper() for text in sample) <= len(sample)


def lay_out(grid: Table, names: Collection[str] = ()) -> Table:
    """Give a header to the rows of a file, none of them empty, and make them equally long."""
    check_limit(grid.source, len(grid.rows) - _MOST_TITLE_ROWS, MAX_ROWS, "rows")
    if not grid.rows:
        raise KwcatError(f"{grid.source} is empty: there are no keywords in it.")
    place = _find_header(grid.rows[:HEAD_ROWS], names)
    start = 0 if place is None else place + 1
    header = [] if place is None else [cell_text(cell).strip() for cell in grid.rows[place]]
    table = replace(grid, rows=grid.rows[start:], lines=grid.lines[start:])
    width = _width(table, header)
    check_limit(grid.source, width, MAX_COLUMNS, "columns")
    check_limit(grid.source, width * len(table.rows), MAX_CELLS, "cells")

    header += [""] * (width - len(header))
    rows = [row if len(row) == width else (*row, *[""] * width)[:width] for row in table.rows]
    used = [i for i in range(width) if header[i] or any(cell_text(row[i]).strip() for row in rows)]
    if len(used) < width:
        rows = [tuple(row[i] for i in used) for row in rows]
    header = [header[i] or f"column {number}" for number, i in enumerate(used, 1)]
    notes = grid.notes
    titles = [" ".join(filled(row)) for row in grid.rows[: place or 0] if not is_comment(row)]
    if titles:
        notes += (f"Left out above the header: {listing(titles, 2)}.",)
    if place is None and len(used) == 1:
        header = ["keyword"]
    elif len(used) == 1 and not (
        names or headers.names_keywords(header[0]) or "categor" in header[0]
    ):
        notes += (f"Took {listing(header)} as the header. In a .txt file it would be a keyword.",)
    return replace(table, header=header, rows=rows, has_header=place is not None, notes=notes)


def _width(table: Table, header: list[str]) -> int:
    """The number of columns. A few rows that outgrow the header have slipped out of line."""
    longer = [i for i, row in enumerate(table.rows) if len(row) > len(header)]
    extras = {i: " ".join(filled(table.rows[i][len(header) :])) for i in longer} if header else {}
    # Google Analytics labels its total in a cell past the last column.
    spilled = (
        [i for i, text in extras.items() if text and text != "Grand total"] if header else longer
    )
    if header and spilled and len(spilled) < len(table.rows):
        raise KwcatError(
            f"{table.where(spilled[0])} has {len(table.rows[spilled[0]])} cells, but the header "
            f"has {len(header)}. Put quotes around any text with {table.separator!r} in it, "
            "or name the extra column."
        )
    return max((len(table.rows[i]) for i in spilled), default=len(header))
