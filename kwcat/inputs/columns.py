"""Finding the column of keywords and the column of volumes."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import pairwise

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, listing
from kwcat.inputs.headers import ends_with, mentions, plain
from kwcat.inputs.numbers import are_numbers, is_missing, parse_number

_NOT_WORDS = re.compile(r"https?://\S+|/\S*|\S+@\S+|[\d\W_TZ]+|[A-Za-z]{0,4}[-_]?\d{2,}")
_PHYSICAL = re.compile(r"\((?:k?g|lbs?|oz|[mc]?l|m[3³])\)", re.I)  # As in "Weight (kg)".
_SEARCH_ENDINGS = ("search term", "search terms", "search query", "search queries")


def find_keyword_column(
    table: Table,
    name: str | None = None,
    *,
    option: str = "`column`",
    exclude: Collection[int] = (),
    documents: bool = False,
) -> int:
    """The place of the column named, or else of the one that holds the keywords or documents.

    Raises a `KwcatError` naming the candidates and `option` where no one column stands out.
    """
    if name is not None:
        return table.find_column(name, option)
    if saved.POINTER_COLUMN in table.header:
        for pointer in table.sample(table.header.index(saved.POINTER_COLUMN))[:1]:
            with suppress(KwcatError):  # The column may have been renamed since.
                return table.find_column(pointer)
    places = [place for place in range(len(table.header)) if place not in exclude]
    if saved.is_result_header(table.header):
        added = (*saved.RESULT_COLUMNS, saved.RUNNER_UP_COLUMN, saved.ALL_CATEGORIES_COLUMN)
        places = [place for place in places if table.header[place] not in added]
    if len(places) == 1:
        return places[0]
    samples = {place: table.sample(place) for place in places}
    for candidates in _keyword_candidates(table, samples, documents):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise _ambiguity(table, candidates, "documents" if documents else "keywords", option)
    raise KwcatError(
        f"{table.source} has no column of text among {listing(table.header, 40)}. "
        f"Name the one to use with {option}."
    )


def _keyword_candidates(
    table: Table, samples: dict[int, list[str]], documents: bool
) -> Iterator[list[int]]:
    """Groups of columns, the likeliest first."""
    names = {place: plain(table.header[place]) for place in samples}
    # Of a filled column named for keywords, only figures throughout show that it counts them.
    texts = [place for place, sample in samples.items() if sample and not are_numbers(sample, 1)]
    prose = [place for place in texts if _holds_words(samples[place]) and not _is_id(names[place])]

    def named(test: Callable[[str], bool], places: list[int] | None = None) -> list[int]:
        return [place for place in (texts if places is None else places) if test(names[place])]

    if documents:
        lengths = {place: sum(map(len, samples[place])) / len(samples[place]) for place in prose}
        longest = max(lengths.values(), default=0)
        long = [place for place in prose if 2 * lengths[place] > longest]
        yield named(lambda name: name in ("text", "document"))
        yield named(headers.TEXT.__contains__, long)
        yield long
    # A column that repeats one text throughout holds the seed from which the others were found.
    seeds = [place for place in texts if len(set(samples[place])) == 1 < len(samples[place])]
    if named(headers.KEYWORD_NAMES.__contains__, [place for place in prose if place not in seeds]):
        texts, prose = ([p for p in places if p not in seeds] for places in (texts, prose))
        names = {place: "" if place in seeds else name for place, name in names.items()}
    yield named(headers.SEARCHED.__contains__)
    yield named(lambda name: ends_with(name, _SEARCH_ENDINGS))
    yield named(headers.KEYWORD.__contains__)
    yield named(lambda name: ends_with(name, headers.SEARCHED), prose)
    yield named(lambda name: ends_with(name, headers.KEYWORD), prose)
    yield named(headers.TAG.__contains__)
    yield named(headers.CLEAR_KEYWORD_NAMES.__contains__, [p for p in samples if samples[p]])
    if any(name in headers.CLEAR_KEYWORD_NAMES for name in names.values()):
        raise KwcatError(
            f"{table.source} has no keywords: its keyword column is empty. "
            f"`column` picks another of {listing(table.header, 40)}."
        )
    # A column of labels or settings repeats itself, or has a name that says so.
    varied = [place for place in prose if 2 * len(set(samples[place])) > len(samples[place])]
    if len(varied := named(lambda name: name not in headers.OTHER, varied)) > 1:
        yield named(lambda name: name == "text", varied)
        yield [place for place in varied if not are_numbers(samples[place], 0.5)]
    yield varied
    yield named(headers.KEYWORD_NAMES.__contains__)
    yield prose


def _holds_words(sample: list[str]) -> bool:
    is_code = sum(bool(_NOT_WORDS.fullmatch(text[:200])) for text in sample) > 0.8 * len(sample)
    return not (is_code or are_numbers(sample))


def _is_id(name: str) -> bool:
    return not {"id", "sku", "handle", "slug", "url"}.isdisjoint(name.split())


def find_weight_column(table: Table, keywords: int, name: str | None = None) -> int | None:
    """The place of the column named, or else of the one with volumes. The name "none" is none."""
    if name is not None:
        is_refusal = str(name).lower() == "none" and name not in table.header
        return None if is_refusal else table.find_column(name, "`weight`")
    numeric = number_columns(table, keywords)
    if not table.has_header:
        is_count = len(numeric) == 1 and numeric[0] > keywords and _is_count(table, numeric[0])
        return numeric[0] if is_count else None
    names = {place: plain(table.header[place]) for place in numeric}
    for kind in (headers.VOLUME, headers.IMPRESSIONS, headers.COUNT):
        groups = [[place for place in numeric if names[place] == known] for known in kind]
        if kind is not headers.COUNT:
            groups.append([place for place in numeric if mentions(names[place], kind)])
        for candidates in filter(None, groups):
            if len(candidates) > 1:
                raise _ambiguity(
                    table, candidates, "volumes", "`weight`", ", or pass `weight='none'`"
                )
            return candidates[0]
    return None


def number_columns(table: Table, keywords: int) -> list[int]:
    """The places of the columns that hold mostly numbers, ids and percentages aside."""
    return [
        place
        for place, name in enumerate(table.header)
        if place != keywords
        and not (_is_id(plain(name)) or _PHYSICAL.search(name))
        and are_numbers(sample := table.sample(place), 0.5)
        and not all(text.endswith("%") or is_missing(text) for text in sample)
    ]


def _is_count(table: Table, column: int) -> bool:
    """Whether a nameless column could hold volumes. Ids rise, or are all different and as long."""
    sample = table.sample(column)
    values = [value for text in sample if (value := parse_number(text, None)) is not None]
    is_rising = len(values) > 2 and all(a < b for a, b in pairwise(values))
    is_code = len(set(sample)) == len(sample) > 4 and len(set(map(len, sample))) == 1
    are_whole = all(value >= 0 and value.is_integer() for value in values)
    return are_whole and not (is_rising or is_code or "%" in "".join(sample))


def _ambiguity(
    table: Table, places: list[int], things: str, option: str, otherwise: str = ""
) -> KwcatError:
    described = [
        f"{listing([table.header[place]]) if table.has_header else place + 1} "
        f"(with {listing(table.sample(place)[:1])})"
        for place in places[:12]
    ]
    return KwcatError(
        f"{table.source} has several columns that could hold the {things}: "
        f"{', '.join(described)}. Choose one with {option}{otherwise}."
    )
