"""Rows of a table that say that they are no data: totals, and the header once more."""

import re

from kwcat.inputs import saved
from kwcat.inputs.cells import Table, cell_text, filled
from kwcat.inputs.headers import GRAND_TOTAL, TOTAL

# People search for "total" too, so the word alone is no marker. Databases end with "(3 rows)".
_MARKER = re.compile(rf"{TOTAL}\s?[:：].*|{GRAND_TOTAL}|\(\d+ rows\)")
_LABEL = re.compile(rf"{TOTAL}|{_MARKER.pattern}")  # In the first column, beside no keyword.
LOOKALIKE = re.compile(rf"(?:.* )?+{TOTAL}|{TOTAL} \(.*|#+ .*|.*+(?<=:)")


def find_asides(table: Table, column: int, texts: list[str]) -> list[int]:
    """The rows whose text in the keyword column is no keyword. A single column has none."""
    if len(table.header) == 1 or table.unit == "entry":
        return []
    rows = [
        row
        for row, (text, first) in enumerate(zip(texts, table.texts(0), strict=True))
        if (_MARKER.fullmatch(text) and not text[0].islower())
        or (not text.strip("-– ") and _LABEL.fullmatch(first))
        or (text == table.header[column] and table.has_header and _is_header(table, row))
    ]
    if saved.is_result_header(table.header):  # What kwcat once placed is a keyword.
        return [row for row in rows if not cell_text(table.rows[row][table.header.index("fit")])]
    return rows


def _is_header(table: Table, row: int) -> bool:
    return len(cells := filled(table.rows[row])) > 1 and set(cells) <= set(table.header)
