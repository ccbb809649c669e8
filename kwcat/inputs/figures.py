"""Which cells of a text file are numbers, for the outputs that tell the two apart."""

import re

from kwcat.inputs.numbers import NUMBER, are_numbers, decimal_mark, parse_number
from kwcat.inputs.table import KeywordTable

Figure = tuple[float, str]  # A value, and the spreadsheet format that shows it as it was written.

# Codes and phone numbers, which would lose a leading zero, a plus or their last digits.
_CODE = re.compile(r"\s*(?:0\d.*|\+\d[\d\s]{6,}|(?:\d\s?){16,}|\d+[eE]\d+)\s*")


def find_figures(table: KeywordTable) -> dict[int, dict[str, Figure]]:
    """By column and text, the numbers in the columns of a text file that hold numbers."""
    cells, found = table.cells, {}
    if cells is None or cells.unit != "line" or cells.rows is not table.rows:
        return {}
    for place, name in enumerate(table.header):
        if place == table.column_place or not are_numbers(cells.sample(place)):
            continue
        texts = set(cells.cells(place))
        if any(len(text) < 40 and _CODE.fullmatch(text) for text in texts):
            continue
        mark = decimal_mark(cells, place, counts=name == table.weight_column)
        found[place] = {text: figure for text in texts if (figure := _figure(text.strip(), mark))}
    return found


def _figure(text: str, mark: str | None) -> Figure | None:
    match, value = NUMBER.fullmatch(text), parse_number(text, mark)
    if match is None or value is None:
        return None
    decimals = len(match["digits"].partition(mark)[2]) if mark and not match["exponent"] else 0
    places = "." + "0" * min(decimals, 15) if decimals else ""
    before, after = match["before"] or "", match["after"] or ""
    if after.endswith("%"):
        return round(value / 100, decimals + 2), f"0{places}%"
    if before or after:
        return value, f'"{before}"#,##0{places}"{after}"'.replace('""', "")
    if match["exponent"]:
        return value, "General"
    is_grouped = not match["digits"].replace(mark or "-", "").isdecimal()
    return value, f"{'#,##0' if is_grouped else '0'}{places}"
