"""A result as an Excel workbook."""

from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from kwcat.inputs import saved
from kwcat.inputs.cells import cell_text
from kwcat.outputs.wording import unplaced_rows
from kwcat.outputs.xlsx import LONGEST_CELL, Page, write_xlsx
from kwcat.result import sheets
from kwcat.result.data import Result
from kwcat.result.figures import rows_with_figures
from kwcat.result.sheets import Sheet


def write_workbook(result: Result, file: BinaryIO) -> None:
    """The input's rows come first, as that is the sheet that other programs read."""
    rows = replace(sheets.row_sheet(result), given=rows_with_figures(result.table))
    tables = {saved.KEYWORD_SHEET: rows}
    if result.table.split:
        tables = {saved.ROW_SHEET: rows, saved.TAG_SHEET: sheets.tag_sheet(result)}
    notes = [f"Make corrections on the sheet {[*tables][-1]}: kwcat assign reads that one."]
    if result.weak.any():
        notes.append("Rows shaded amber are weak fits. To confirm one, set its fit to 1.")
    # The notes on reading a file may quote parts of it that the workbook leaves out.
    notes += [note for note in result.notes if note not in result.table.notes]
    notes += sheets.renamed_column_notes(result)
    if any(type(c) is str and len(c) > LONGEST_CELL for row in result.table.rows for c in row):
        notes.append(f"Texts were cut at {LONGEST_CELL:,} characters, the most a cell holds.")
    if unplaced := unplaced_rows(result):
        notes.append(f"Keywords that fit no category: {len(unplaced):,}.")
    if main_keywords := sheets.main_keyword_sheet(result):
        tables[saved.MAIN_KEYWORD_SHEET] = main_keywords
    pages = [Page(title, sheet, _widths(sheet)) for title, sheet in tables.items()]
    summary = _summary(result)
    write_xlsx([*pages, Page(saved.SUMMARY_SHEET, summary, _widths(summary, 90), notes)], file)


def _widths(sheet: Sheet, widest: int = 60) -> list[int]:
    """As wide as nearly all of each column's cells."""
    widths = []
    for name, *cells in zip(sheet.header, *islice(sheet, 1000), strict=True):
        lengths = sorted(_width(cell_text(cell)[:widest]) for cell in cells) or [0]
        widths.append(min(max(lengths[len(lengths) * 98 // 100] + 2, _width(name) + 4), widest))
    return widths


def _width(text: str) -> int:
    """Roughly how many digits would be as wide. East Asian letters take two."""
    return len(text) if text.isascii() else sum(1 + (letter >= "\u2e80") for letter in text)


def _summary(result: Result) -> Sheet:
    has_volumes, has_parents = result.weights is not None, any(result.parents)
    header = ["Category", "Id", "Size", *["Volume"] * has_volumes, "Weak fits", "Examples"]
    rows = []
    for one in result.categories:
        examples = dict.fromkeys(result.keywords[place][:60] for place in one.members[:50])
        counts = [one.size, *[one.volume] * has_volumes, int(result.weak[one.members].sum())]
        parent = [result.parents[one.label]] * has_parents
        rows.append((one.name, int(one.id), *counts, ", ".join(islice(examples, 5)), *parent))
    return sheets.plain_sheet([*header, *["Parent"] * has_parents], rows)
