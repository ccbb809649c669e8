"""A result as an Excel workbook."""

import datetime
import math
from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from kwcat.inputs.cells import cell_text
from kwcat.inputs.figures import Figure, find_figures
from kwcat.inputs.saved import TAG_SHEET
from kwcat.result.data import Result
from kwcat.result.sheets import Sheet, renamed_column_notes, row_sheet, tag_sheet

Style = Callable[..., Any]

_LONGEST_CELL = 32_767  # Excel's limit.
_WEAK_COLOUR = "#FFE9B3"
_DATE_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def write_workbook(result: Result, file: BinaryIO) -> None:
    """The input's rows come first, as that is the sheet that other programs read."""
    with TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch})
        style = cache(lambda **properties: book.add_format(properties))
        notes = [*result.notes, *renamed_column_notes(result)]
        title = "Rows" if result.table.split else "Keywords"
        page = book.add_worksheet(title)
        if _write_sheet(page, row_sheet(result), style, find_figures(result.table)):
            notes.append(f"Texts were cut at {_LONGEST_CELL:,} characters, the most a cell holds.")
        if result.table.split:
            _write_sheet(book.add_worksheet(TAG_SHEET), tag_sheet(result), style, {})
            notes.append(f"Make corrections on the sheet {TAG_SHEET}: kwcat assign reads that one.")
        _write_summary(book.add_worksheet("Summary"), result, style, notes)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _write_text(page: Any, row: int, column: int, text: str, look: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for markup of its own.
        page.write_rich_string(row, column, text[0], text[1:-1], text[-1], *filter(None, [look]))
    else:
        page.write_string(row, column, text, look)


def _write_sheet(
    page: Any, sheet: Sheet, style: Style, figures: Mapping[int, Mapping[str, Figure]]
) -> bool:
    """Returns whether a text was too long for its cell."""
    own = len(sheet.given[0])
    _write_header(page, sheet, style, own)
    looks = {form: style(num_format=form) for one in figures.values() for _, form in one.values()}
    columns = [figures.get(place, {}) for place in range(len(sheet.header))]
    weak_look, is_cut = style(bg_color=_WEAK_COLOUR), False
    for row, (cells, is_weak) in enumerate(zip(sheet, sheet.weak, strict=True), 1):
        for column, cell in enumerate(cells):
            look = weak_look if is_weak and column >= own else None
            if cell is None or cell == "":
                if look:
                    page.write_blank(row, column, None, look)
            elif type(cell) is str and (figure := columns[column].get(cell)):
                page.write_number(row, column, figure[0], looks[figure[1]])
            elif type(cell) in (int, float) and abs(cell) < (
                1e15 if type(cell) is int else math.inf
            ):
                page.write_number(row, column, cell, look)
            elif type(cell) is bool:
                page.write_boolean(row, column, cell)
            elif type(cell) in _DATE_FORMATS:
                page.write_datetime(row, column, cell, style(num_format=_DATE_FORMATS[type(cell)]))
            else:
                text = cell_text(cell)
                is_cut |= len(text) > _LONGEST_CELL
                _write_text(page, row, column, text[:_LONGEST_CELL], look)
    return is_cut


def _write_header(page: Any, sheet: Sheet, style: Style, own: int) -> None:
    """A frozen header with filters, over columns as wide as nearly all of their cells."""
    sample = list(islice(sheet, 1000))
    for column, name in enumerate(sheet.header):
        lengths = sorted(_width(cell_text(row[column])) for row in sample)
        width = max(lengths[len(lengths) * 98 // 100] + 2, _width(name) + 4)
        page.set_column(column, column, min(width, 60))
        colour = "#E7E9ED" if column < own else "#D3E3F8"
        _write_text(page, 0, column, name, style(bold=True, bg_color=colour, bottom=1))
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, len(sheet.given), len(sheet.header) - 1)


def _width(text: str) -> int:
    """Roughly how many digits would be as wide. East Asian letters take two."""
    return sum(2 if letter >= "\u2e80" else 1 for letter in text[:60])


def _write_summary(page: Any, result: Result, style: Style, notes: list[str]) -> None:
    has_volumes = result.weights is not None
    header = ["Category", "Id", "Size", *["Volume"] * has_volumes, "Weak fits", "Examples"]
    rows = []
    for one in result.categories:
        examples = dict.fromkeys(result.keywords[place][:60] for place in one.members[:50])
        counts = [one.size, *[one.volume] * has_volumes, int(result.weak[one.members].sum())]
        rows.append((one.name, int(one.id), *counts, ", ".join(islice(examples, 5))))
    if unplaced := sum(bool(result.keywords[i]) for i in (result.labels < 0).nonzero()[0]):
        notes = [*notes, f"Keywords that fit no category: {unplaced:,}."]
    if rows:
        _write_sheet(page, Sheet(header, rows, [()] * len(rows), [False] * len(rows), 0), style, {})
        page.set_column(len(header) - 1, len(header) - 1, 90)
    if result.weak.any():
        notes = ["Rows shaded amber are weak fits. Filter them by colour, or sort by fit.", *notes]
    for row, note in enumerate(notes, len(rows) + 2):
        _write_text(page, row, 0, note)
