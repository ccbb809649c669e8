"""Which cells of a text file are numbers beyond doubt, for the outputs that tell the two apart."""

import re
from collections.abc import Sequence

from kwcat.inputs import saved
from kwcat.inputs.cells import Row
from kwcat.inputs.numbers import NUMBER, decimal_mark, is_missing, parse_number
from kwcat.inputs.table import KeywordTable

# Codes, phone numbers and addresses, which would lose a zero, a plus, digits or dots.
_CODE = re.compile(r"0\d.*|\+\d[\d\s]{6,}|(?:\D*\d){16}.*|\d+[eE]\d+|\d+(?:\.\d+){3}|.*[.,]")
# Marks that may set off thousands, decimals or the parts of a code.
_DOUBTFUL = re.compile(r"\D*[1-9]\d{0,2}([.,\s])(?:\d{2,3}\1)*\d{3}\D*")


class Figure(str):
    """A text that is a number. It stays as typed wherever cells are text."""

    __slots__ = ("form", "value")
    value: float
    form: str  # The spreadsheet format that shows the value as it was written.


def rows_with_figures(table: KeywordTable) -> Sequence[Row]:
    """The rows, with a `Figure` in each cell of the columns that surely hold numbers."""
    cells = table.cells
    if cells is None or not (cells.separator or cells.unit == "line"):
        return table.rows
    columns, numbers = list(zip(*table.rows, strict=True)), {}
    for place, column in enumerate(columns):
        if place != table.column_place and (texts := _numbers(column)):
            numbers[place] = texts
    # kwcat writes its `fit` with a point, whatever the input's own numbers have.
    own = (texts for place, texts in numbers.items() if not table.header[place].endswith("fit"))
    shown = set().union(*map(_marks, own))
    # Semicolons speak against a decimal point, though they prove no comma.
    is_sure = len(shown) == 1 and (cells.separator != ";" or "," in shown)
    # In a table that kwcat wrote, even one column may come from files with different notations.
    is_sure &= not (cells.is_saved or saved.is_result_header(table.header))
    for place, texts in numbers.items():
        marks: list[str | None] = [*shown] * is_sure
        if table.header[place] == table.weight_column:
            marks = [decimal_mark(cells, place, counts=True)]  # As kwcat has read it.
        if all(figures := [_figure(text, marks) for text in texts]):
            find = dict(zip(texts, figures, strict=True)).get
            columns[place] = tuple(map(find, columns[place], columns[place]))
    return list(zip(*columns, strict=True)) if numbers else table.rows


def _numbers(column: Sequence[str]) -> list[str]:
    """The distinct numbers of a column that holds few other texts and no code."""
    found, others = [], 0
    for text in set(column):
        if len(bare := text.strip()) < 40 and NUMBER.fullmatch(bare):
            if _CODE.fullmatch(bare):
                return []
            found.append(text)
        elif not is_missing(bare) and (others := others + 1) > max(len(found), 20):
            return []
    return found if len(found) >= others else []


def _marks(texts: list[str]) -> set[str]:
    """The decimal marks of the numbers that can be read in only one way."""
    clear = [t.strip() for t in texts if ("." in t or "," in t) and not _DOUBTFUL.fullmatch(t)]
    return {mark for mark in ".," if any(parse_number(t, mark) is not None for t in clear)}


def _figure(text: str, marks: list[str | None]) -> Figure | None:
    """`marks` has the decimal mark for a doubtful text, if the file shows one."""
    match, figure = NUMBER.fullmatch(text.strip()), Figure(text)
    assert match
    marks = marks if _DOUBTFUL.fullmatch(text) else [".", ","]
    readings = ((mark, parse_number(match[0], mark)) for mark in marks)
    mark, value = next((pair for pair in readings if pair[1] is not None), (None, None))
    if value is None:
        return None
    decimals = len(match["digits"].partition(mark)[2]) if mark else 0
    places, before, after = "." + "0" * decimals, match["before"] or "", match["after"] or ""
    is_grouped = before or after or not match["digits"].replace(mark or "-", "").isdecimal()
    form = f'"{before}"{"#,##0" if is_grouped else "0"}{places.rstrip(".")}"{after}"'
    figure.value, figure.form = value, "General" if match["exponent"] else form.replace('""', "")
    if after.endswith("%"):
        figure.value, figure.form = float(f"{value / 100:.15g}"), f"0{places.rstrip('.')}%"
    return figure
