"""What a workbook holds besides the table that was read: corrections, and what stays behind."""

import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from kwcat.base.arrays import Bools
from kwcat.base.errors import KwcatError
from kwcat.inputs import saved
from kwcat.inputs.cells import cell_text, fold, listing
from kwcat.inputs.taxonomy import Taxonomy
from kwcat.result.edits import name_key

Columns = dict[str, list[str]]  # By folded name.

_DERIVED = {saved.SUMMARY_SHEET, saved.MAIN_KEYWORD_SHEET}
_OWN = {saved.KEYWORD_SHEET, saved.ROW_SHEET, saved.TAG_SHEET, *_DERIVED}
_EXTRAS = {
    "comments": re.compile(rb"<legacyDrawing |<office:annotation"),
    "links": re.compile(rb"<hyperlink |<text:a "),
    "formulas (one that was never computed reads as empty)": re.compile(rb"<f[ >]|table:formula="),
    "charts and pictures": re.compile(rb"CellAnchor|<draw:frame"),
}


def check_workbook(path: Path | None, found: Taxonomy, is_moved: Bools) -> list[str]:
    """Refuse sheets that disagree. The notes name what a table made from this one will lack."""
    if path is None or found.table.unit != "row" or not path.is_file():
        return []
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
    except CalamineError:  # It is packed, or a zip of text files.
        return []

    def read(title: str) -> Columns:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        rows = [[cell_text(c).strip() for c in row] for row in sheet.iter_rows() if sheet.start]
        name = fold(found.category_column)
        top = next((i for i, row in enumerate(rows[:40]) if name in map(fold, row)), None)
        columns = [] if top is None else zip(*rows[top:], strict=True)
        return {"category" if fold(own) == name else fold(own): cells for own, *cells in columns}

    titles = book.sheet_names
    own = _OWN if found.table.is_saved else set()
    others = [title for title in titles if title not in own]
    overviews = sorted(_DERIVED.intersection(own, titles))
    if len(titles) > 1 and (others or saved.TAG_SHEET in titles):
        sheets = {title: read(title) for title in titles if title not in overviews}
        taken = _check_agreement(sheets, found)
        others = [title for title in others if title != taken]
    notes = list(_ignored_changes(overviews, read, found, is_moved))
    behind = [f"the sheet{'s' * (len(others) > 1)} {listing(others, 8)}"] * bool(others)
    if behind := [*behind * (len(titles) > 1), *_extras(path)]:
        notes.append(
            f"A next table takes only the cells' values. These stay behind in {path.name}: "
            f"{', '.join(behind)}."
        )
    return notes


def _check_agreement(sheets: dict[str, Columns], found: Taxonomy) -> str | None:
    """Returns the title of the sheet that was read."""
    name = fold(found.table.header[found.column])
    rivals = {title: own for title, own in sheets.items() if name in own and "category" in own}
    clashes = {title: _first_clash(own, own[name], found) for title, own in rivals.items()}
    if "all_categories" in (rows := sheets.get(saved.ROW_SHEET, {})):
        clashes[saved.ROW_SHEET] = _changed_row(rows, found)
    taken = next((title for title in rivals if not clashes[title]), None)
    for title, clash in clashes.items():
        if clash and found.sheet is None:
            raise KwcatError(
                f"The sheets {taken or 'that was read'!r} and {title!r} of {found.table.source} "
                f"disagree: {clash}. Make the corrections on {taken or 'one sheet'!r}, or name "
                "the sheet that counts with `sheet`."
            )
    return found.sheet if found.sheet in sheets else taken


def _first_clash(sheet: Columns, keywords: list[str], found: Taxonomy) -> str | None:
    for name in ("category", "subcategory", *saved.OPTIONAL_COLUMNS):
        if name in sheet and name in found.texts:
            known = set(zip(found.keywords, map(name_key, found.texts[name]), strict=True))
            held = set(found.keywords) - {""}
            for keyword, text in zip(keywords, sheet[name], strict=True):
                if text and keyword in held and (keyword, name_key(text)) not in known:
                    return f"only the second gives {listing([keyword])} the {name} {text!r}"
    return None


def _changed_row(rows: Columns, found: Taxonomy) -> str | None:
    """kwcat wrote each row's category first in `all_categories`, so a change shows."""
    tags: dict[str, list[str]] = {}
    for tag, name in zip(found.keywords, found.texts["category"], strict=True):
        tags.setdefault(name_key(name), []).append(tag)
    own = saved.own_places(list(rows))
    inputs = [cells for name, cells in rows.items() if name not in own]
    for row, (name, names) in enumerate(zip(rows["category"], rows["all_categories"], strict=True)):
        if name and not f"{name_key(names)};".startswith(f"{name_key(name)};"):
            text = "\n".join(cells[row] for cells in inputs)
            if not any(tag and tag in text for tag in tags.get(name_key(name), ())):
                return f"row {row + 2} of the second is in {name!r}, and none of its tags is"
    return None


def _ignored_changes(
    titles: list[str], read: Callable[[str], Columns], found: Taxonomy, is_moved: Bools
) -> Iterator[str]:
    """Names on kwcat's overviews that cannot be explained by corrections in the table."""
    names = list(map(name_key, found.texts["category"]))
    current = set(names)
    known = current | set(map(name_key, found.texts.get("runner_up", ())))
    settled = {found.keywords[row]: names[row] for row in (~is_moved).nonzero()[0].tolist()}
    for title in titles:
        sheet = read(title)
        rows = zip(sheet.get("category", ()), sheet.get("size", ()), strict=False)
        odd = [name for name, size in rows if name and size and name_key(name) not in known]
        for main, name in zip(
            sheet.get("main keyword", ()), sheet.get("category", ()), strict=False
        ):
            if name_key(name) in current and settled.get(main, name_key(name)) != name_key(name):
                odd.append(name)
        if odd:
            yield (
                f"The sheet {title!r} differs from the table on {listing(dict.fromkeys(odd))}. "
                "It is only an overview, and the table counts."
            )


def _extras(path: Path) -> list[str]:
    if not zipfile.is_zipfile(path):
        return []
    with zipfile.ZipFile(path) as archive:
        names = [
            n for n in archive.namelist() if re.search("worksheets/|drawings/|^content.xml", n)
        ]
        parts = map(archive.read, names)
        met = {kind for xml in parts for kind, mark in _EXTRAS.items() if mark.search(xml)}
    return [kind for kind in _EXTRAS if kind in met]
