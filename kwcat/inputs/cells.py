"""A file's cells under their header."""

import datetime
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kwcat.base.errors import KwcatError

Row = Sequence[Any]

# What a spreadsheet would run. Apostrophes count, so that adding one can always be undone.
FORMULA_START = re.compile(r"'*(?:[+\-@\t\r]|\s*=)")


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows as long as the header. Cells are text, or typed where a workbook or JSON types them."""

    source: str  # What messages call the file.
    header: list[str]
    rows: Sequence[Row]
    lines: Sequence[int]  # By row, its number in the file, from 1.
    unit: str = "line"  # What `lines` counts: "line", "row" (of a sheet) or "entry" (of JSON).
    has_header: bool = True  # If not, `header` is made up.
    separator: str | None = None
    notes: tuple[str, ...] = ()
    is_saved: bool = False  # Whether kwcat wrote it, once its own columns are taken off.

    def texts(self, column: int) -> list[str]:
        return [cell_text(row[column]).strip() for row in self.rows]

    def sample(self, column: int) -> list[str]:
        """The texts that are not empty, from a few hundred rows spread over the table."""
        spread = self.rows[:: max(1, len(self.rows) // 300)]
        texts = [text for row in spread if (text := cell_text(row[column]).strip())]
        return texts or [text for text in self.texts(column) if text][:300]

    def where(self, row: int) -> str:
        """A row as messages name it: "list.csv, line 7"."""
        return f"{self.source}, {self.unit} {self.lines[row]}"

    def find_column(self, name: str | int, option: str = "`column`") -> int:
        """The place of the column with that name, in any case, or that number, from 1."""
        name = str(name)
        for key in (str, fold):
            places = [i for i, own in enumerate(self.header) if key(own) == key(name)]
            if len(places) == 1:
                return places[0]
        if name.isdecimal() and 1 <= int(name) <= len(self.header):
            return int(name) - 1
        what = f"several columns {name!r}: give a number" if places else f"no column {name!r}"
        raise KwcatError(f"{self.source} has {what} for {option}. {self.describe_columns()}.")

    def describe_columns(self) -> str:
        if self.has_header:
            return f"Its columns are {listing(self.header, 40)}"
        return f"It has no header, so columns go by number, from 1 to {len(self.header)}"

    def holds_lists(self, column: int) -> bool:
        return any(isinstance(row[column], list) for row in self.rows)

    def list_separator(self, column: int, separators: str) -> str | None:
        """The first of the separators that over a quarter of the column's texts hold."""
        if self.holds_lists(column):
            return ";"
        texts = self.sample(column)
        return next((s for s in separators if 4 * sum(s in t for t in texts) > len(texts)), None)


def fold(name: str) -> str:
    return " ".join(name.casefold().split())


def cell_text(cell: Any) -> str:
    """A cell as its spreadsheet would show it.

    >>> [cell_text(cell) for cell in ("007", 2024.0, None, True, ["a", "b"])]
    ['007', '2024', '', 'TRUE', 'a; b']
    """
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))
    if isinstance(cell, list):
        return "; ".join(map(cell_text, cell))
    if isinstance(cell, dict):
        return json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)


def split_cell(cell: Any, separator: str) -> list[str]:
    """The texts in a cell that holds several."""
    separator = {r"\n": "\n", r"\t": "\t"}.get(separator, separator)  # As typed in a shell.
    return filled(cell if isinstance(cell, list) else cell_text(cell).split(separator))


def filled(row: Row) -> list[str]:
    """The texts of the cells that are not empty."""
    return [text for cell in row if (text := cell_text(cell).strip())]


def listing(texts: Iterable[str], most: int = 3) -> str:
    """Texts quoted for a message, cut short where they are long or many."""
    shown = [repr(text if len(text) <= 50 else text[:49] + "…") for text in texts]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if shown[most:] else "")
