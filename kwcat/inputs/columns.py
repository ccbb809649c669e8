"""Finding the column of keywords and the column of volumes."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from kwcat.base.errors import KwcatError
from kwcat.inputs import headers, saved
from kwcat.inputs.cells import Table, listing
from kwcat.inputs.headers import ends_with, mentions, plain
from kwcat.inputs.numbers import are_numbers

_CODE = re.compile(r'https?://\S+|/\S*|\S+@\S+|[\d\W_TZ]+|[A-Za-z]{0,4}[-_]?\d{2,}|\{".*')
_ID = re.compile(r"\b(?:id|sku|handle|slug|url)\b")
_PHYSICAL = re.compile(r"\((?:k?g|lbs?|oz|[mc]?l|m[3³])\)", re.I)  # As in "Weight (kg)".


def find_keyword_column(
    table: Table, name: str | None = None, exclude: Collection[int] = (), documents: bool = False
) -> int:
    """The place of the column named, or else of the one that holds the keywords or documents."""
    if name is not None:
        return table.find_column(name)
    with suppress(ValueError, IndexError, KwcatError):  # There may be none, or an outdated one.
        return table.find_column(table.sample(table.header.index(saved.POINTER_COLUMN))[0])
    taken = {*exclude, *saved.own_places(table.header).values()}
    places = [place for place in range(len(table.header)) if place not in taken]
    groups = [places] if len(places) == 1 else _candidates(table, places, documents)
    place = _only(table, groups, "documents" if documents else "keywords", "`column`")
    if place is None:
        advice = f"{table.describe_columns()}. Name the one to use with `column`."
        raise KwcatError(f"{table.source} has no column of text. {advice}")
    return place


def _candidates(table: Table, places: list[int], documents: bool) -> Iterator[list[int]]:
    """Groups of columns, the likeliest first."""
    names, samples = list(map(plain, table.header)), {i: table.sample(i) for i in places}
    texts = [i for i in places if samples[i] and not are_numbers(samples[i], 1)]
    prose = [i for i in texts if _holds_words(samples[i]) and not _ID.search(names[i])]
    if documents:
        lengths = {i: sum(map(len, samples[i])) / len(samples[i]) for i in prose}
        long = [i for i in prose if 2 * lengths[i] > max(lengths.values())]
        yield [i for i in texts if names[i] in ("text", "document")]
        yield [i for i in long if names[i] in headers.TEXT] or long
    # A column that repeats one text throughout holds the seed from which the others were found.
    seeds = {i for i in texts if len(set(samples[i])) == 1 < len(samples[i])}
    if any(names[i] in headers.KEYWORD_NAMES for i in prose if i not in seeds):
        texts, prose = ([i for i in one if i not in seeds] for one in (texts, prose))
    yield [i for i in texts if names[i] in headers.SEARCHED]
    yield [i for i in texts if ends_with(names[i], ("search term", "search query"))]
    yield [i for i in texts if names[i] in headers.KEYWORD]
    yield [i for i in prose if ends_with(names[i], headers.SEARCHED + headers.KEYWORD)]
    yield [i for i in texts if names[i] in headers.TAG]
    yield [i for i in places if names[i] in headers.CLEAR_KEYWORD_NAMES and i not in seeds]
    # A column of labels or settings repeats itself, or has a name that says so.
    varied = [i for i in prose if 2 * len(set(samples[i])) > len(samples[i])]
    varied = [i for i in varied if names[i] not in headers.OTHER]
    yield [i for i in varied if names[i] == "text"] or varied
    yield [i for i in texts if names[i] in headers.KEYWORD_NAMES] or prose


def _holds_words(sample: list[str]) -> bool:
    codes = sum(bool(_CODE.fullmatch(text[:200])) for text in sample)
    return codes <= 0.8 * len(sample) and not are_numbers(sample, 0.6)


def find_weight_column(table: Table, keywords: int, name: str | None = None) -> int | None:
    """The place of the column named, or else of the one with volumes. The name "none" is none."""
    if name is not None:
        is_refusal = str(name).lower() == "none" and name not in table.header
        return None if is_refusal else table.find_column(name, "`weight`")
    names = {
        place: plain(own)
        for place, own in enumerate(table.header)
        if place != keywords and not (_ID.search(plain(own)) or _PHYSICAL.search(own))
        if are_numbers((text for text in table.sample(place) if text[-1] != "%"), 0.5)
    }
    if not table.has_header:
        is_count = len(names) == 1 and min(names) > keywords and _are_counts(table.sample(*names))
        return min(names) if is_count else None
    groups = []
    for kind in (headers.VOLUME, headers.IMPRESSIONS, headers.COUNT):
        groups += [[i for i in names if names[i] == known] for known in kind]
        longer = [i for i in names if kind is not headers.COUNT and mentions(names[i], kind)]
        # Search Console compares periods, such as "Last 3 months", and puts the later first.
        periods = [i for i in longer if kind is headers.IMPRESSIONS and re.search(r"\d", names[i])]
        groups.append(periods[:1] or longer)
    return _only(table, groups, "volumes", "`weight`, or pass `weight='none'`")


def _are_counts(texts: list[str]) -> bool:
    """Whether numbers without a name are whole. Ids rise, or are all different and as long."""
    is_rising = len(texts) > 2 and texts == sorted(set(texts), key=lambda text: (len(text), text))
    is_code = len(set(texts)) == len(texts) > 4 and len(set(map(len, texts))) == 1
    return not (is_rising or is_code or any(re.search(r"^-\d|[.,]\d\d?$|%", t) for t in texts))


def _only(table: Table, groups: Iterable[list[int]], things: str, option: str) -> int | None:
    """The column in the first group that has any. Several are an error."""
    places = next(filter(None, groups), [])
    if len(places) > 1:
        names = [repr(name) if table.has_header else i for i, name in enumerate(table.header, 1)]
        shown = [f"{names[i]} (with {listing(table.sample(i)[:1])})" for i in places[:12]]
        raise KwcatError(
            f"{table.source} has several columns that could hold the {things}: "
            f"{', '.join(shown)}. Choose one with {option}."
        )
    return places[0] if places else None
