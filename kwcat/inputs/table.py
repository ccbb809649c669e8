"""The input as a table: every original row, and the keywords found in them."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Number
from pathlib import Path
from typing import Any

from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import Table, cell_text, listing
from kwcat.inputs.limits import MAX_DOCUMENT_LENGTH, MAX_KEYWORD_LENGTH, MAX_ROWS, check_limit


@dataclass(frozen=True, eq=False, repr=False)
class KeywordTable:
    """Keywords in input order, with the rows that they came from. Iterates over the keywords."""

    keywords: list[str]
    header: list[str]
    rows: Sequence[Sequence[Any]]
    keyword_rows: Sequence[int]  # By keyword, its row. A row may hold several keywords, or none.
    weights: list[float] | None = None  # By keyword, its row's volume.
    column: str | None = None
    weight_column: str | None = None
    split: str | None = None
    path: Path | None = None
    notes: tuple[str, ...] = ()  # What the summary should tell the user about the reading.
    column_place: int | None = None  # Of `column` in `header`, where names may repeat.
    cells: Table | None = None  # The file as it was read.
    index: Any = None  # Of the pandas Series that the keywords came in.

    def __iter__(self) -> Iterator[str]:
        return iter(self.keywords)

    def __len__(self) -> int:
        return len(self.keywords)

    def __repr__(self) -> str:
        columns = f"column={self.column!r}, weight_column={self.weight_column!r}"
        return f"KeywordTable([{listing(self.keywords)}], {columns})"


def as_table(
    keywords: Iterable[str], weights: Iterable[float] | None = None, documents: bool = False
) -> KeywordTable:
    """Check what was passed to the API, and give it the form of a file that was read.

    Missing and blank entries become "", so that a result's labels line up with the input.

    >>> as_table(["pizza", None, float("nan"), " ", "nan", 7]).keywords
    ['pizza', '', '', '', 'nan', '7']
    """
    if isinstance(keywords, KeywordTable):
        if weights is None:
            return keywords
        return replace(keywords, weights=_volumes(weights, len(keywords)), weight_column=None)
    texts = as_texts(keywords)
    check_keywords(texts, "The input", lambda place: f"Entry {place}", documents)
    header, places = ["text" if documents else "keyword"], range(len(texts))
    index = getattr(keywords, "index", None) if hasattr(keywords, "iloc") else None
    if weights is None:
        return KeywordTable(texts, header, list(zip(texts)), places, index=index)
    volumes = _volumes(weights, len(texts))
    rows = list(zip(texts, volumes, strict=True))
    return KeywordTable(texts, [*header, "weight"], rows, places, volumes, index=index)


def as_texts(keywords: Iterable[Any]) -> list[str]:
    """The entries as texts, of which all may be blank."""
    return [_text(entry, place) for place, entry in enumerate(_entries(keywords, "keywords"))]


def check_keywords(
    texts: list[str], source: str, where: Callable[[int], str], documents: bool
) -> None:
    thing = "document" if documents else "keyword"
    if not any(texts):
        raise KwcatError(f"{source} has no {thing}s in it. Give at least one.")
    check_limit(source, len(texts), MAX_ROWS, f"{thing}s")
    limit = MAX_DOCUMENT_LENGTH if documents else MAX_KEYWORD_LENGTH
    if max(map(len, texts)) > limit:
        place = next(place for place, text in enumerate(texts) if len(text) > limit)
        advice = "Split it into parts." if documents else "For long texts, pass `documents=True`."
        length = f"{where(place)} has {len(texts[place]):,} characters"
        raise KwcatError(f"{length}, and the limit for a {thing} is {limit:,}. {advice}")


def _entries(values: Any, what: str) -> list[Any]:
    is_single = isinstance(values, str | bytes | os.PathLike) or not isinstance(values, Iterable)
    if is_single or hasattr(type(values), "columns") or getattr(values, "ndim", 1) != 1:
        shape = f" of shape {values.shape}" if hasattr(values, "shape") else ""
        raise KwcatError(
            f"Expected a flat list of {what}, but got a single {type(values).__name__}{shape}. "
            "Of a table, pass one column: df['name']. To read a file, use kwcat.read_keywords."
        )
    entries = list(islice(values, MAX_ROWS + 1))
    check_limit("The input", len(entries), MAX_ROWS, what)
    return entries


def is_blank(entry: Any) -> bool:
    if isinstance(entry, str):
        return not entry.strip()
    is_nan = isinstance(entry, Number) and entry != entry
    return entry is None or is_nan or type(entry).__name__ in ("NAType", "NaTType")


def _text(entry: Any, place: int) -> str:
    if is_blank(entry):
        return ""
    if isinstance(entry, str):  # A lone surrogate could be neither embedded nor saved.
        return str(entry) if entry.isascii() else entry.encode(errors="replace").decode()
    if isinstance(entry, Number):
        return cell_text(entry)
    found = f"of type {type(entry).__name__}, not text: {listing([str(entry)])}"
    raise KwcatError(f"Entry {place} is {found}. Pass a flat list of strings.")


def _volumes(weights: Any, count: int) -> list[float]:
    entries = _entries(weights, "weights")
    if len(entries) != count:
        raise KwcatError(f"Got {len(entries):,} weights for {count:,} keywords. Give one for each.")
    volumes = [math.nan] * count
    for place, entry in enumerate(entries):
        with suppress(TypeError, ValueError, OverflowError):
            volumes[place] = 0.0 if is_blank(entry) else float(entry)
        if not 0 <= volumes[place] < math.inf:
            raise KwcatError(f"Weight {place} is {entry}. Weights are finite numbers from 0 up.")
    return volumes
