"""The words that the terminal, plots, the report and the notebook table have in common."""

import re

from kwcat.result.data import Category, Result
from kwcat.validity.keyword_curves import BEST

NO_PARENT = "No parent"
# Control characters and direction overrides would act on a terminal rather than show.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_TITLES = {
    "auto": "Silhouette × modularity",
    "ball_hall": "Ball-Hall",
    "ch": "Calinski-Harabasz",
    "dbi": "Davies-Bouldin",
    "dunn": "Dunn",
    "hartigan": "Hartigan",
    "kl": "Krzanowski-Lai",
    "s_dbw": "S_Dbw",
    "sc": "Silhouette",
    "xie_beni": "Xie-Beni",
    "xu": "Xu",
}
_CAPTIONS = {
    "auto": "High when members lie close together and their nearest neighbours share a category.",
    "wb": "The spread within categories against the gaps between them, with a cost for each one.",
    "ch": "The gaps between categories against the spread within them.",
    "xu": "The spread within categories, with a cost for each one.",
    "csai": "How far the categories shift when they are rebuilt from parts of the list.",
    "sc": "How much closer members lie to their own category than to the next.",
}
_READINGS = {
    "max": "higher is better",
    "min": "lower is better",
    "falling": "read at the bend",
    "rising": "read at the bend",
}


def index_title(index: str) -> str:
    return _TITLES.get(index, index.upper())


def index_caption(index: str) -> str:
    return _CAPTIONS.get(index, "A measure of how compact and how well separated categories are.")


def index_reading(index: str) -> str:
    """Which end of an index's curve is the good one.

    >>> index_reading("wb")
    'lower is better'
    """
    return _READINGS[BEST[index]] if index in BEST else ""


def printable(text: str) -> str:
    """The text with anything that a terminal would obey spelled out.

    >>> print(printable("a\\x1b[1m"))
    a\\x1b[1m
    """
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, limit: int) -> str:
    """The text, printable and on one line of at most `limit` characters.

    >>> one_line("solar\\npanels on roofs", 13)
    'solar panels…'
    """
    line = printable(" ".join(text.split()))
    return line if len(line) <= limit else f"{line[: limit - 1].rstrip()}…"


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "category"), counted(1200, "category")
    ('1 category', '1,200 categories')
    """
    return f"{number:,} {noun if number == 1 else re.sub('y$', 'ie', noun) + 's'}"


def amount(volume: float) -> str:
    return f"{volume:,.2f}".removesuffix(".00")


def item_noun(result: Result) -> str:
    return "document" if result.options.documents else "keyword"


def shown_choices(result: Result) -> dict[str, int | None]:
    """By index that was tried, its count. No index has a say in a chat model's categories."""
    if result.options.llm or (grouping := result.grouping) is None:
        return {}
    # CSAI chooses only when it is asked to, as that takes many splits.
    tried = [
        index
        for index in grouping.shown_indices
        if index != "csai" or index == result.options.index
    ]
    return {
        index: count
        for index, count in result.chosen.items()
        if count or (index in tried and grouping.curve(index))
    }


def unplaced_rows(result: Result) -> list[int]:
    """The places of the keywords that are in no category. Blank ones do not count."""
    return [place for place in (result.labels < 0).nonzero()[0].tolist() if result.keywords[place]]


def headline(result: Result) -> str:
    unplaced = len(unplaced_rows(result))
    placed = sum(category.size for category in result.categories)
    used = counted(sum(category.size > 0 for category in result.categories), "category")
    if unplaced:
        return f"{placed:,} of {placed + unplaced:,} placed in {used}"
    return f"{counted(placed, item_noun(result))} in {used}"


def by_parent(result: Result, categories: list[Category]) -> dict[str | None, list[Category]]:
    """Some categories under their parents, in their order. Those without one come last."""
    groups: dict[str | None, list[Category]] = {}
    for category in categories:
        groups.setdefault(result.parents[category.label], []).append(category)
    return dict(sorted(groups.items(), key=lambda group: group[0] is None))
