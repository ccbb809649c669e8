"""Rows of a table that are not data: totals, section headings, footers and repeated headers."""

import re

from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, cell_text, filled
from kwcat.inputs.layout import is_lower_case
from kwcat.inputs.numbers import is_number, parse_cell

_TOTAL_WORDS = headers.TOTALS + headers.CERTAIN_TOTALS
_ANY_TOTAL = f"(?i:{'|'.join(_TOTAL_WORDS)})"
_SUBTOTAL = re.compile(rf".+ {_ANY_TOTAL}|{_ANY_TOTAL} [a-z].*")  # "Food Total", not "Total Gym".
_MAY_BE_TOTAL = re.compile(rf"\W*(?:{_ANY_TOTAL}|sub-|sous-)", re.I)  # A quick sieve.
_MOST_CLOSING_ROWS = 15
_SCOPE = re.compile(r"[:：]|\s[-–]\s")
_DECORATED = re.compile(
    r"(?:#+|[-=*]{2,}|//)\s(?!of ).*|[-=*#_]{2}.*[-=*#_]{2}|.*:|©.*|#+|\(\d+ rows?\)", re.S
)


def find_asides(table: Table, column: int, texts: list[str]) -> list[int]:
    """The rows whose text in the keyword column is no keyword. A single column has none."""
    if len(table.header) == 1 or table.unit == "entry":
        return []
    asides = set(_totals(table, column, texts))
    ending = range(max(0, len(texts) - 5), len(texts))
    for row in ending:
        if headers.plain(texts[row]) in headers.STATISTICS and row - 1 in asides:
            asides.add(row)
    asides.update(_headings(table, column, texts, asides))
    asides.update(_footer(table, texts, ending))
    if table.has_header:
        name = table.header[column]
        repeats = [row for row, text in enumerate(texts) if text == name]
        asides.update(row for row in repeats if set(filled(table.rows[row])) <= set(table.header))
    if saved.is_result_header(table.header):
        fit = table.header.index("fit")
        asides = {row for row in asides if not cell_text(table.rows[row][fit])}
    return sorted(row for row in asides if texts[row])


def _totals(table: Table, column: int, texts: list[str]) -> list[int]:
    found: list[int] = []
    firsts, ending = table.texts(0), len(texts) - _MOST_CLOSING_ROWS
    for row, (own, first) in enumerate(zip(texts, firsts, strict=True)):
        is_worded = _MAY_BE_TOTAL.match(own) or own.lower().endswith(_TOTAL_WORDS)
        if row >= ending or is_worded or _MAY_BE_TOTAL.match(first):
            is_labelled = _is_total_word(first) and not any(map(str.isalpha, own))
            if is_labelled or _is_total(table, texts, row, found):
                found.append(row)
    return found


def _is_total_word(label: str) -> bool:
    """Whether the label is "Total" or the like, alone or as in "Total: Account"."""
    return headers.plain(_SCOPE.split(label[:200])[0]) in _TOTAL_WORDS


def _is_total(table: Table, texts: list[str], row: int, totals: list[int]) -> bool:
    """The word is not enough, as people search for "total" too. Its form or figures must agree."""
    label, from_end = texts[row], len(texts) - row
    if not _is_total_word(label):
        is_subtotal = row > 0 and label[:1].isupper() and _SUBTOTAL.fullmatch(label[:200])
        return bool(is_subtotal) and _adds_up(table, row, totals)
    if label[0].islower() and row > 0 and from_end > 1:
        return False
    stands_out = not label[0].islower() and (
        headers.plain(label) in headers.CERTAIN_TOTALS
        or (from_end <= _MOST_CLOSING_ROWS and bool(_SCOPE.search(label)))
        or (from_end == 1 and is_lower_case(texts))
    )
    return stands_out or _adds_up(table, row, totals)


def _adds_up(table: Table, row: int, totals: list[int]) -> bool:
    """Whether a figure in the row is the sum of its section or of the whole table."""
    is_edge = row in (0, len(table.rows) - 1)
    start = totals[-1] + 1 if totals else 0
    spans = [range(max(start, row - 2000), row)]
    if is_edge:
        spans.append(range(len(table.rows)))
    skipped = {row, *totals}
    for column, cell in enumerate(table.rows[row]):
        if figure := parse_cell(cell, None):
            for span in spans:
                parts = [parse_cell(table.rows[i][column], None) for i in span if i not in skipped]
                values = [part for part in parts if part]
                is_row_number = values == [1, 2]
                if len(values) > 1 and abs(sum(values) - figure) < 0.01 and not is_row_number:
                    return True
    return False


def _footer(table: Table, texts: list[str], ending: range) -> range:
    """Sentences after the last empty row of a table of figures."""

    def has_figures(row: int) -> bool:
        return any(map(is_number, filled(table.rows[row])))

    start = max((row for row in ending if _is_after_gap(table, row)), default=len(texts))
    footer = range(start, len(texts))
    is_prose = all(texts[row][:1].isupper() and texts[row].count(" ") > 1 for row in footer)
    is_apart = footer and has_figures(start - 1) and not any(map(has_figures, footer))
    return footer if is_prose and is_apart else range(0)


def _is_after_gap(table: Table, row: int) -> bool:
    return row > 0 and table.lines[row] > table.lines[row - 1] + 1


def _headings(table: Table, column: int, texts: list[str], totals: set[int]) -> list[int]:
    """Rows with nothing but a text that also looks like a heading.

    Having no other cells is not enough, as a keyword may just lack its volume.
    """
    other = 1 if column == 0 else column - 1
    lone = [
        row
        for row, cells in enumerate(table.rows)
        if cells[other] == "" and texts[row] and len(filled(cells)) == 1
    ]
    if not lone:
        return []
    found = {row for row in lone if _DECORATED.fullmatch(texts[row])}
    titled = [row for row in lone if texts[row][0].isupper() and row not in found]
    if 2 * len(titled) > len(texts) or not titled:
        return sorted(found)
    is_lone = set(lone)
    stand_out = is_lower_case([t for row, t in enumerate(texts) if row not in is_lone])
    widths = sorted(len(filled(cells)) for cells in table.rows[:200])
    is_sectioned = titled[0] == 0 and len(titled) > 1 and titled[-1] < len(texts) - 1
    is_marked_off = stand_out and (is_sectioned or widths[len(widths) // 2] > 2)
    after_gaps = {row for row in titled if _is_after_gap(table, row)}
    for row in titled:
        opens_section = row in after_gaps or (row == 0 and bool(after_gaps))
        if is_marked_off or opens_section or row - 1 in totals or row - 1 in found:
            found.add(row)
    if 0 in found and not table.has_header:  # The rest of a title, up to the first heading.
        top = next((place for place, row in enumerate(lone) if place != row), 0)
        found.update(range(max((row for row in found if row < top), default=0)))
    return sorted(found)
