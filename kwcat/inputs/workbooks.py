"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, fold, listing
from kwcat.inputs.layout import lay_out
from kwcat.inputs.limits import MAX_BYTES, MAX_CELLS, check_limit


def read_workbook(source: str, data: bytes, sheet: str | None, names: Collection[str]) -> Table:
    """Read the sheet named, or else the first one that has a keyword column."""
    try:
        if data.startswith(b"PK"):
            _check_size(source, zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if sheet is not None:
            return lay_out(_grid(source, book, _find_sheet(source, book.sheet_names, sheet)), names)
        return _likeliest_sheet(source, book, names)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise KwcatError(
            f"{source} cannot be read as a workbook ({error}). If it is damaged or has a "
            "password, open it in a spreadsheet and save it again as .xlsx or CSV."
        ) from error


def _check_size(source: str, archive: zipfile.ZipFile) -> None:
    """Refuse what would fill the memory. A sheet is held as a full rectangle, empty cells too."""
    parts = archive.infolist()
    check_limit(source, sum(part.file_size for part in parts), MAX_BYTES, "bytes when unpacked")
    for part in parts:
        if "worksheets/" not in part.filename:
            continue
        width, height = 26, 0
        with archive.open(part) as xml:
            while chunk := xml.read(2**22):
                for letters in set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>/]*>', chunk)):
                    number = sum((code - 64) * 26**i for i, code in enumerate(letters[::-1]))
                    width = max(width, number)
                height = max([height, *map(int, re.findall(rb'row r="(\d{1,9})"', chunk))])
        check_limit(source, width * height, MAX_CELLS, "cells between a sheet's corners")


def _find_sheet(source: str, titles: list[str], wanted: str) -> str:
    for title in titles:
        if fold(title) == fold(str(wanted)):
            return title
    if str(wanted).isdecimal() and 1 <= int(wanted) <= len(titles):
        return titles[int(wanted) - 1]
    raise KwcatError(f"{source} has no sheet {wanted!r}. Its sheets are {listing(titles, 40)}.")


def _grid(source: str, book: Any, title: str) -> Table:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    rows, numbers = [], []
    if sheet.start:
        for number, row in enumerate(sheet.iter_rows(), 1):
            if any(not isinstance(cell, str) or cell.strip() for cell in row):
                rows.append(tuple(row))
                numbers.append(number)
    return Table(source, [], rows, numbers, "row")


def _likeliest_sheet(source: str, book: Any, names: Collection[str]) -> Table:
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    tables = {}
    for title in titles:
        if (grid := _grid(source, book, title)).rows:
            tables[title] = lay_out(grid, names)
            is_result, is_sure, *_ = _promise(tables[title], names)
            # Summaries and pivot tables have a category column too, so the first may not be it.
            if tables[title].rows and (is_result or (is_sure and "category" not in names)):
                break
    if not tables:
        raise KwcatError(f"{source} is empty: there are no keywords in it.")
    title = max(tables, key=lambda title: _promise(tables[title], names))
    table, others = tables[title], [other for other in titles if other != title]
    if others and not saved.is_result_header(table.header):
        note = f"Read the sheet {title!r}. `sheet` picks another: {listing(others, 8)}."
        return replace(table, notes=(*table.notes, note))
    return table


def _promise(table: Table, names: Collection[str]) -> tuple[bool, bool, bool, int]:
    """Whether kwcat wrote a sheet, whether it surely or maybe has keywords, and its length."""
    header = table.header if table.has_header else []
    plain_names = set(map(headers.plain, header))
    if wanted := {fold(name) for name in names if not name.isdecimal()}:
        is_sure = wanted <= set(map(fold, header))
    else:
        is_sure = any(map(headers.names_keywords, header))
    is_named = bool(plain_names & headers.KEYWORD_NAMES) or any(map(headers.names_keywords, header))
    return saved.is_result_header(header), is_sure, is_named, len(table.rows)
