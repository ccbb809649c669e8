"""Text files: telling a table from a list, and cutting its lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers
from kwcat.inputs.cells import FORMULA_START, Row, Table, filled, fold
from kwcat.inputs.layout import HEAD_ROWS, Hints, find_named_header, lay_out
from kwcat.inputs.limits import MAX_BYTES, MAX_ROWS, check_limit
from kwcat.inputs.lists import has_bullets, read_list, without_emphasis
from kwcat.inputs.numbers import are_numbers, is_number

STRAY_QUOTE = (
    "{} has a quote that opens a cell and does not close where the cell ends. Remove the quote, "
    'or write the cell as in "12"" pizza". In a .txt list, quotes are just text.'
)
_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*[|+])+(?:\s*:?-+:?)?\s*")  # Under a Markdown header.


def read_text(lines: list[str], suffix: str, hints: Hints) -> Table:
    """Read lines as a table if they show the signs of one, else as a list."""
    source, documents, is_csv = hints.source, hints.documents, suffix in (".csv", ".tsv", ".tab")
    check_limit(source, sum(map(bool, map(str.strip, lines))) - HEAD_ROWS, MAX_ROWS, "rows")
    csv.field_size_limit(MAX_BYTES)
    if lines and (given := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t]*\s*', lines[0], re.I)):
        return _read_csv(["", *lines[1:]], given[1], hints)
    lines = _one_report(lines)
    head = list(islice(filter(str.strip, lines), HEAD_ROWS))
    evidence = {mark: _evidence(head, mark, is_csv, hints) for mark in "\t;,|"}
    mark = max(evidence, key=evidence.__getitem__)
    if (mark == "|" or evidence[mark] < 3) and any(_RULE.fullmatch(t[:2000]) for t in head[1:20]):
        return lay_out(_markdown_rows(lines), hints, "line", "|")
    if evidence[mark] > (2 if documents and not is_csv else 0):
        return _read_csv(lines, mark, hints)
    if documents and not (is_csv or hints.names):
        rows = list(zip(map(str.strip, lines)))
        return Table(source, ["text"], rows, range(1, len(rows) + 1), has_header=False)
    if _is_matrix(head):
        cells = (line.partition("#")[0].split() for line in lines)
        return lay_out(enumerate(cells, 1), hints, "line", " ")
    if len(head) == 1 and not documents and (mark := max("\t;,", key=head[0].count)) in head[0]:
        rows = list(zip(filled(next(csv.reader(head, delimiter=mark, skipinitialspace=True)))))
        return Table(source, ["keyword"], rows, range(1, len(rows) + 1), "entry", has_header=False)
    if is_csv and (documents or not has_bullets(head)):
        # With no separator, a quoted line is still one cell and any comma belongs to the text.
        return _read_csv(lines, None, hints)
    return read_list(lines, suffix in (".md", ".markdown"), hints)


def _one_report(lines: list[str]) -> list[str]:
    """Google Trends and Analytics stack tables in a file. Blank out all but those of keywords."""
    if re.match(r"Category: .*\n.*\n\s*\nTOP\s", "".join(lines[:4])):
        return [line if place > 3 and "," in line else "" for place, line in enumerate(lines)]
    for start, line in enumerate(lines if lines and lines[0].startswith("# ---") else []):
        is_first = line[:1] != "#" and lines[start - 1].strip()[:1] in ("#", "") and "," in line
        if is_first and any(map(headers.names_keywords, line.split(","))):
            rows = (row.rstrip().removesuffix(",Grand total") for row in lines[start:])
            return [""] * start + list(takewhile(bool, rows))
    return lines


def _evidence(head: list[str], mark: str, is_csv: bool, hints: Hints) -> int:
    """For a separator: 3 or more for a known header, 2 for even rows with numbers, 1 without."""
    rows = [row for row in csv.reader(head, delimiter=mark) if len(row) > 1 or row[0][:2] != "# "]
    # A list's commas have a space after them, as in "tag, you're it", or stand inside "$5,000".
    spaces, text = [cell[:1] == " " for row in rows for cell in row[1:]], "".join(head)
    is_spaced = mark != "\t" and 2 * sum(spaces) > len(spaces)
    in_figures = not re.search(r"(?<!\d),|,(?!\d{3}\b)", text) and any(map(str.isalpha, text))
    if (place := find_named_header(rows, hints.names)) is not None:
        header, below = filled(rows[place]), rows[place + 1 :]
        known = sum(headers.plain(name) in headers.KNOWN_NAMES for name in header)
        is_clear = any(
            headers.names_keywords(n) or fold(n) in map(fold, hints.names) for n in header
        )
        fits = 2 * sum(len(row) > 1 for row in below) > len(below) or known == len(header) > 2
        if (is_clear and known > 1) or (fits and (is_clear or not is_spaced)):
            return 3 + known + is_clear
    is_expected = is_csv or mark == "\t"
    width, count = (Counter(map(len, rows)).most_common(1) or [(0, 0)])[0]
    if min(width, count) < 2 or count < (0.6 if is_expected else 0.9) * len(rows):
        return 0
    is_list = has_bullets(head) or headers.plain(head[0]) in headers.KEYWORD_NAMES
    if is_list or (mark == "," and (in_figures or (not is_spaced and _is_matrix(head)))):
        return 0
    columns = [filled(cells) for cells in zip(*(r for r in rows if len(r) == width), strict=True)]
    numeric = sum(are_numbers(cells[1:], 0.5) for cells in columns)
    if numeric > (is_spaced and not is_expected) or not columns[-1]:
        return 2
    is_even = count == len(rows) and not is_spaced and (mark != hints.split or '"' in text)
    return int(is_even and (is_expected or bool(hints.names)))


def _read_csv(lines: list[str], mark: str | None, hints: Hints, quote: str | None = '"') -> Table:
    """Read as the format says, less the apostrophes that kwcat puts before formulas."""
    first, done, cut = next(filter(str.strip, lines), ""), 0, mark or "\0"
    spaced = 0 < first.count(cut) == first.count(f"{cut} ")
    rows = csv.reader(lines, delimiter=cut, quotechar=quote, skipinitialspace=spaced, strict=True)

    def numbered(is_guarded: bool = False) -> Iterator[tuple[int, Row]]:
        nonlocal done
        for row in rows:
            is_guarded = is_guarded or (done < 5 and "category" in row)
            if is_guarded and "'" in "".join(row):
                row = [c[1:] if c[:1] == "'" and FORMULA_START.match(c) else c for c in row]
            yield done + 1, row
            done = rows.line_num

    try:
        return lay_out(numbered(), hints, "line", mark)
    except csv.Error as error:
        # Spreadsheets quote TSV as they do CSV. In the standard's TSV, a quote is just text.
        if mark == "\t" and quote and '"' not in first:
            return _read_csv(lines, mark, hints, None)
        raise KwcatError(STRAY_QUOTE.format(f"{hints.source}, line {done + 1}")) from error


def _markdown_rows(lines: list[str]) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(lines, 1):
        if "|" in line and not _RULE.fullmatch(line[:2000]):
            cells = re.split(r"(?<!\\)\|", line)
            yield number, [without_emphasis(cell.strip()).replace("\\|", "|") for cell in cells]


def _is_matrix(head: list[str]) -> bool:
    """Whether the lines are numbers set apart by spaces, perhaps under a header."""
    rows = [line.split() for line in head if not line.startswith("#")]
    is_even = len(rows) > 1 and len(set(map(len, rows))) == 1 < len(rows[0])
    return is_even and all(is_number(text) for row in rows[1:] for text in row)
