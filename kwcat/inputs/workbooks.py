"""Excel and OpenDocument workbooks, and zipped tables, whose files count as sheets."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, fold, listing
from kwcat.inputs.layout import Hints, lay_out
from kwcat.inputs.limits import MAX_BYTES, MAX_CELLS, check_limit

_XLSX_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,10})"[^<>]*(?<!/)>\s*<[^/]')  # One with a value.
_TABLE_FILE = re.compile(r"(^|/)[^./][^/]*\.[ct]sv$")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?(table(?:-row|-cell)?)[\s/>][^<]*")


def read_workbook(data: bytes, hints: Hints, read_file: Callable[[str, bytes], Table]) -> Table:
    """Read the sheet named, or else the first one that has a keyword column."""
    try:
        if data.startswith(b"PK"):
            _check_size(hints.source, archive := zipfile.ZipFile(io.BytesIO(data)))
            if files := list(filter(_TABLE_FILE.search, archive.namelist())):
                return _pick(files, lambda name: read_file(name, archive.read(name)), hints)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))

        def read(title: str) -> Table:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            return lay_out(enumerate(sheet.iter_rows() if sheet.start else [], 1), hints, "row")

        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        known = book.sheets_metadata
        sheets = [own.name for own in known if hints.sheet or (own.typ, own.visible) == shown]
        return _pick(sheets or book.sheet_names, read, hints)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise KwcatError(
            f"{hints.source} cannot be read as a workbook ({error}). If it is damaged or has a "
            "password, open it in a spreadsheet and save it again as .xlsx or CSV."
        ) from error


def _pick(titles: list[str], read: Callable[[str], Table], hints: Hints) -> Table:
    if hints.sheet is not None:
        known = {str(n): title for n, title in enumerate(titles, 1)} | {fold(t): t for t in titles}
        if title := known.get(fold(str(hints.sheet))):
            return read(title)
        sheets = f"Its sheets are {listing(titles, 40)}."
        raise KwcatError(f"{hints.source} has no sheet {hints.sheet!r}. {sheets}")
    wanted, best = {fold(name) for name in hints.names if not name.isdecimal()}, None
    for title in titles:
        table = read(title)
        header = table.header if table.has_header else []
        if table.rows and saved.is_result_header(header):
            return table
        is_clear = any(map(headers.names_keywords, header))
        is_sure = wanted <= set(map(fold, header)) if wanted else is_clear
        rank = is_sure, is_clear or any(map(headers.is_known, header)), len(table.rows)
        best = (rank, title, table) if best is None or rank > best[0] else best
        # Summaries and pivot tables have a category column too, so the first may not be it.
        if table.rows and is_sure and "category" not in wanted:
            break
    if best is None:
        raise KwcatError(f"{hints.source} is empty: it has no sheets. Save it again.")
    _, title, table = best
    others = listing((other for other in titles if other != title), 8)
    note = f"Read the sheet {title!r}. `sheet` picks another: {others}."
    return replace(table, notes=(*table.notes, note)) if others else table


def _check_size(source: str, archive: zipfile.ZipFile) -> None:
    """Refuse what would fill the memory. A sheet is held as a full rectangle, empty cells too."""
    parts = archive.infolist()
    check_limit(source, sum(part.file_size for part in parts), MAX_BYTES, "bytes when unpacked")
    for name in archive.namelist():
        if "worksheets/" in name or name == "content.xml":
            area = (_xlsx_area if "/" in name else _ods_area)(archive.read(name))
            check_limit(source, area, MAX_CELLS, "cells between a sheet's corners")


def _xlsx_area(xml: bytes) -> int:
    columns, rows = {b"A"}, {b"0"}
    for cell in _XLSX_CELL.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    last = max(columns, key=lambda letters: (len(letters), letters))
    return max(map(int, rows)) * sum((code - 64) * 26**i for i, code in enumerate(last[::-1]))


def _ods_area(xml: bytes) -> int:
    row = column = width = area = 0
    for tag in _ODS_TAG.finditer(xml):
        count = int(found[1]) if (found := re.search(rb"-repeated=.(\d{1,18})", tag[0])) else 1
        column = column + count if tag[1] == b"table-cell" else 0
        if tag[1] == b"table":
            row = width = 0
        elif tag[1] == b"table-row":
            row += count
        elif re.search(rb"value|formula", tag[0]):
            area = max(area, row * (width := max(width, column)))
    return area
