"""The .xlsx format (ECMA-376), as far as kwcat's sheets need it.

No library was both quick and complete. These are CPU seconds for 500,000 rows of 11 columns, scaled
from 100,000. This file takes 3.4, with the making of the rows.

- XlsxWriter 3.3 takes 12.3 at best, PyExcelerate 0.13 takes 15, and WolfXL 2.0 takes 26, or 5.6 in
  a mode that has no filters.
- rustpy-xlsxwriter 0.8 takes 2.5, but has one format a column, and makes text of times.
- rvgsrust-xlsxwriter 0.3 takes 4.2, but is in beta and has no wheel for Linux on ARM.

Here a column is turned into XML at once, and the same sheets always give the same bytes. After a
change, check a workbook with the validator of Microsoft's Open XML SDK.
"""

import datetime
import math
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import product, repeat
from string import ascii_uppercase
from typing import Any, BinaryIO

from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import cell_text
from kwcat.result.figures import Figure
from kwcat.result.sheets import Sheet

LONGEST_CELL, _MOST_ROWS, _MOST_COLUMNS = 32_767, 2**20, 2**14  # Excel's limits.
_BLOCK_CELLS = 200_000
_FILLS = {"weak": "FFE9B3", "given": "E7E9ED", "added": "D3E3F8"}
_DATE_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_DAY_ZERO = datetime.datetime(1899, 12, 30)
# What XML cannot hold is written as _xHHHH_, and so is the start of a text that looks like that.
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4})")
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPES = "application/vnd.openxmlformats"


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    sheet: Sheet
    widths: Sequence[int]
    remarks: Sequence[str] = ()  # Lines below the table.


@dataclass
class _Looks:
    """Numbers the pairs of a number format and a fill as they come up."""

    found: dict[tuple[str, str], str] = field(default_factory=lambda: {("", ""): ""})

    def attribute(self, form: str = "", fill: str = "") -> str:
        if (form, fill) not in self.found:
            self.found[form, fill] = f' s="{len(self.found)}"'
        return self.found[form, fill]


def write_xlsx(pages: Sequence[Page], file: BinaryIO) -> None:
    if any(_last_row(p) > _MOST_ROWS or len(p.sheet.header) > _MOST_COLUMNS for p in pages):
        raise KwcatError(
            f"A sheet holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns, and this table has "
            "more. Write a .csv file instead."
        )
    looks = _Looks()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:

        def add(name: str, parts: Iterator[str] | list[str], is_huge: bool = False) -> None:
            with archive.open(name, "w", force_zip64=is_huge) as part:
                part.write(b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n')
                for text in parts:
                    part.write(text.encode())

        for name, text in _skeleton(pages).items():
            add(name, [text])
        for number, page in enumerate(pages, 1):
            is_huge = len(page.sheet.given) * len(page.sheet.header) > 15_000_000
            add(f"xl/worksheets/sheet{number}.xml", _worksheet(page, looks), is_huge)
        add("xl/styles.xml", [_styles(looks)])


def _worksheet(page: Page, looks: _Looks) -> Iterator[str]:
    sheet, letters = page.sheet, _letters(len(page.sheet.header))
    own = len(sheet.given[0]) if sheet.given else len(letters)
    yield (
        f'<worksheet {_MAIN}><dimension ref="A1:{letters[-1]}{_last_row(page)}"/><sheetViews>'
        '<sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        "</sheetView></sheetViews><cols>"
    )
    yield "".join(
        f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
        for number, width in enumerate(page.widths, 1)
    )
    yield '</cols><sheetData><row r="1">'
    yield "".join(
        f'<c r="{letters[i]}1"{looks.attribute(fill="given" if i < own else "added")}{_text(name)}'
        for i, name in enumerate(sheet.header)
    )
    yield "</row>"
    step = max(1, _BLOCK_CELLS // len(letters))
    for start in range(0, len(sheet.given), step):
        block = slice(start, start + step)
        numbers = [str(start + 2 + row) for row in range(len(sheet.given[block]))]
        shades = [looks.attribute(fill="weak") if weak else "" for weak in sheet.weak[block]]
        columns = [*zip(*sheet.given[block], strict=True), *zip(*sheet.added[block], strict=True)]
        parts = [
            _column(cells, letters[place], numbers, shades if place >= own else None, looks)
            for place, cells in enumerate(columns)
        ]
        starts = [f'<row r="{number}">' for number in numbers]
        yield "".join(map("".join, zip(starts, *parts, repeat("</row>"))))
    for number, remark in enumerate(page.remarks, len(sheet.given) + 3):
        yield f'<row r="{number}"><c r="A{number}"{_text(remark)}</row>'
    yield f'</sheetData><autoFilter ref="A1:{letters[-1]}{len(sheet.given) + 1}"/></worksheet>'


def _last_row(page: Page) -> int:
    return len(page.sheet.given) + 1 + (len(page.remarks) + 1) * bool(page.remarks)


def _column(
    cells: Sequence[Any], letter: str, numbers: list[str], shades: list[str] | None, looks: _Looks
) -> list[str]:
    # By identity, as equal cells may differ: 1 and True, or a text and a `Figure`.
    keys = list(map(id, cells))
    contents = {
        key: _content(cell, looks) for key, cell in dict(zip(keys, cells, strict=True)).items()
    }
    rows = zip(numbers, shades or repeat(""), map(contents.__getitem__, keys), strict=False)
    return [
        f'<c r="{letter}{number}"{shade}{content or "/>"}' if content or shade else ""
        for number, shade, content in rows
    ]


def _content(cell: Any, looks: _Looks) -> str:
    """The XML of a cell after its place. Only an input's cells have formats, and no shade."""
    kind = type(cell)
    if kind is Figure:
        return f"{looks.attribute(cell.form)}><v>{cell.value!r}</v></c>"
    if kind in (int, float) and abs(cell) < (1e15 if kind is int else math.inf):
        return f"><v>{cell!r}</v></c>"
    if kind is bool:
        return f' t="b"><v>{cell:d}</v></c>'
    if kind in _DATE_FORMATS and (days := _days(cell)) is not None:
        return f"{looks.attribute(_DATE_FORMATS[kind])}><v>{days!r}</v></c>"
    text = cell if kind is str else cell_text(cell)
    return text and _text(text)


def _text(text: str) -> str:
    text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text[:LONGEST_CELL])
    space = ' xml:space="preserve"' if text != text.strip() or "\n" in text else ""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return f' t="inlineStr"><is><t{space}>{text}</t></is></c>'


def _days(cell: Any) -> float | None:
    """A date or time as Excel counts it. None for what it cannot hold: a zone, or an early date."""
    if getattr(cell, "tzinfo", None):
        return None
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(_DAY_ZERO, cell) - _DAY_ZERO
    elif isinstance(cell, datetime.date):
        cell = datetime.datetime.fromisoformat(cell.isoformat()) - _DAY_ZERO
        if cell.days <= 60:  # Spreadsheets disagree about the days before March 1900.
            return None
    return float(cell / datetime.timedelta(1))


def _letters(count: int) -> list[str]:
    names = ("".join(own) for size in (1, 2, 3) for own in product(ascii_uppercase, repeat=size))
    return [name for name, _ in zip(names, range(count), strict=False)]


def _styles(looks: _Looks) -> str:
    forms = dict.fromkeys(form for form, _ in looks.found if form not in ("", "General"))
    ids = {form: number for number, form in enumerate(forms, 164)}  # Lower ones are built in.
    fills = {name: number for number, name in enumerate(_FILLS, 2)}

    def look(form: str, fill: str) -> str:
        is_header = int(fill in ("given", "added"))
        return (
            f'<xf numFmtId="{ids.get(form, 0)}" fontId="{is_header}" fillId="{fills.get(fill, 0)}" '
            f'borderId="{is_header}" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" '
            'applyBorder="1"/>'
        )

    font = '<font>{}<sz val="11"/><name val="Calibri"/><family val="2"/></font>'
    solid = '<fill><patternFill patternType="solid"><fgColor rgb="FF{}"/></patternFill></fill>'
    plain = '<fill><patternFill patternType="{}"/></fill>'
    border = "<border><left/><right/><top/><bottom{}/><diagonal/></border>"
    lists = {
        "numFmts": [f'<numFmt numFmtId="{i}" formatCode="{escape(f)}"/>' for f, i in ids.items()],
        "fonts": [font.format(""), font.format("<b/>")],
        "fills": [*map(plain.format, ("none", "gray125")), *map(solid.format, _FILLS.values())],
        "borders": [border.format(""), border.format(' style="thin"')],
        "cellStyleXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
        "cellXfs": [look(*pair) for pair in looks.found],
        "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
    }
    parts = (
        f'<{tag} count="{len(own)}">{"".join(own)}</{tag}>' for tag, own in lists.items() if own
    )
    return f"<styleSheet {_MAIN}>{''.join(parts)}</styleSheet>"


def _skeleton(pages: Sequence[Page]) -> dict[str, str]:
    """The files that say what the archive holds."""
    parts = [("worksheet", f"worksheets/sheet{n}.xml") for n in range(1, len(pages) + 1)]
    parts.append(("styles", "styles.xml"))
    types = "".join(
        f'<Override PartName="/xl/{name}" '
        f'ContentType="{_TYPES}-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, name in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name="{page.title}" sheetId="{number}" r:id="rId{number}"/>'
        for number, page in enumerate(pages, 1)
    )
    filters = "".join(
        f'<definedName name="_xlnm._FilterDatabase" localSheetId="{place}" hidden="1">'
        f"'{page.title}'!$A$1:${_letters(len(page.sheet.header))[-1]}${len(page.sheet.given) + 1}"
        "</definedName>"
        for place, page in enumerate(pages)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPES}-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets>"
        f"<definedNames>{filters}</definedNames></workbook>",
    }


def _relationships(parts: list[tuple[str, str]]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{name}"/>'
        for number, (kind, name) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
