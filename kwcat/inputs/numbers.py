"""Numbers as people and tools write them: 1.200, 1 200, 0,45 €, 4.9%, 1K – 10K, <10."""

import math
import re
from collections.abc import Iterable
from typing import Any

from kwcat.inputs.cells import Table, cell_text

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₽₩₺]|USD|EUR|GBP|CHF|kr\.?|zł)"
NUMBER = re.compile(
    rf"(?P<sign>[-+−]?)(?P<before>{_CURRENCY}\s?)?"
    r"(?P<digits>\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)"
    rf"(?P<exponent>[eE][-+]?\d+)?(?P<after>\s?(?:%|{_CURRENCY}))?"
)
_SCALES = {"k": 1e3, "tsd": 1e3, "万": 1e4, "m": 1e6, "mio": 1e6, "b": 1e9}
_AMOUNT = rf"(\d[\d.,\s]*?)\s?(?:({'|'.join(_SCALES)})\.?)?"
_ESTIMATE = re.compile(rf"([<≤>≥~≈]?)\s*{_AMOUNT}(?:\s*(?:[-–—~]|to)\s*{_AMOUNT})?\+?", re.I)
_MISSING = re.compile(r"(?:[-–—?.]*|#?n/?[ad]|n\.a\.|nan|null|none|#[A-Z/0]+[!?])", re.I)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_FORMS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d*)?"
    )
    for mark, group in (".,", ",.")
}


def is_missing(text: str) -> bool:
    """Whether the text stands for no value, as `--` and `n/a` do."""
    return bool(_MISSING.fullmatch(text))


def is_number(text: str) -> bool:
    return len(text) < 40 and bool(NUMBER.fullmatch(text) or _ESTIMATE.fullmatch(text))


def are_numbers(texts: Iterable[str], share: float = 0.8) -> bool:
    """Whether at least that share of the texts that hold a value are numbers."""
    verdicts = [is_number(text) for text in texts if not is_missing(text)]
    return bool(verdicts) and sum(verdicts) >= share * len(verdicts)


def decimal_mark(table: Table, column: int, *, counts: bool = False) -> str | None:
    """A column's decimal mark. None for `counts` in which any mark sets off thousands."""
    texts = dict.fromkeys(row[column] for row in table.rows if isinstance(row[column], str))
    # kwcat writes its `fit` with a point, whatever the input's own numbers have.
    others = [i for i, name in enumerate(table.header) if i != column and name != "fit"]
    own = _shown_mark(texts)
    beside = (row[i] for row in table.rows[:100] for i in others)
    nearby = _shown_mark(cell for cell in beside if isinstance(cell, str))
    if not counts:
        has_comma = any("," in text for text in texts)
        return own or nearby or ("," if has_comma and table.separator == ";" else ".")
    # One stray 1.5 must not turn 12.100 and 8.100 into fractions where the file says otherwise.
    marked = [text for text in texts if own and own in text]
    are_thousands = 2 * sum(bool(_THOUSANDS.fullmatch(text)) for text in marked) > len(marked)
    return (nearby or ("," if table.separator == ";" else own)) if are_thousands else own


def _shown_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark of the first number that can be read in only one way."""
    for text in (text for text in texts if "." in text or "," in text):
        marks = [mark for mark in ".," if parse_number(text.strip(), mark) is not None]
        if len(marks) == 1:
            return marks[0]
    return None


def parse_number(text: str, mark: str | None) -> float | None:
    """The value of a text with that decimal mark, or None. A percentage keeps its figure.

    >>> parse_number("1.200", ","), parse_number("1.200", "."), parse_number("0,45 €", ",")
    (1200.0, 1.2, 0.45)
    """
    if text.isdecimal() and len(text) < 40:  # Most are.
        return float(text)
    if not (match := NUMBER.fullmatch(text)):
        return None
    digits = re.sub(r"[\s'’]", "", match["digits"])
    if mark is None:
        mark = "," if "." in digits and _THOUSANDS.fullmatch(digits) else "."
    if not _FORMS[mark].fullmatch(digits):
        return None
    digits = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    value = float(match["sign"].replace("−", "-") + digits + (match["exponent"] or ""))
    return value if math.isfinite(value) else None


def parse_estimate(text: str) -> float | None:
    """The value of a rounded count. A range gives its middle.

    >>> [parse_estimate(text) for text in ("1,5K", "1K – 10K", "<10", "100+")]
    [1500.0, 5500.0, 5.0, 100.0]
    """
    if len(text) >= 40 or not (match := _ESTIMATE.fullmatch(text)):
        return None
    ends = [0.0] if match[1] in ("<", "≤") else []
    for digits, scale in (match.group(2, 3), match.group(4, 5)):
        if digits:
            if (value := parse_number(digits.strip(), _shown_mark([digits]))) is None:
                return None
            ends.append(value * _SCALES.get((scale or "").lower(), 1))
    return sum(ends) / len(ends)


def parse_cell(cell: Any, mark: str | None) -> float | None:
    """The value of a cell, whose decimal mark matters only if it is text."""
    return parse_number(cell_text(cell).strip(), mark if isinstance(cell, str) else ".")
