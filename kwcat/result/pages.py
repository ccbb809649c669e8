"""Main keywords: those that ask for the same thing share one, so that one page serves them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kwcat.base.arrays import UNPLACED, Ints
from kwcat.base.options import Options
from kwcat.clustering.pages import find_pages
from kwcat.text.language import resolve_language
from kwcat.text.variants import variant_key
from kwcat.validity.grouping import Grouping


def find_main_keywords(
    canonical: list[str],
    labels: Ints,
    weights: Sequence[float] | None,
    options: Options,
    grouping: Grouping | None,
    keywords: list[str],
) -> list[str]:
    """By keyword, the most searched of those in its category that ask for the same thing.

    Among equals, the shortest right spelling leads. A keyword without a category joins only its
    own variants.
    """
    if options.documents:
        return list(keywords)
    spellings, homes = set(canonical), labels.tolist()
    pages = _pages(canonical, options, grouping)
    groups = [
        spelling if home == UNPLACED or not spelling else (page, home)
        for spelling, page, home in zip(canonical, pages, homes, strict=True)
    ]
    volumes: dict[str, float] = defaultdict(float)
    for keyword, weight in zip(keywords, weights or (), strict=False):
        volumes[keyword] += weight

    language = resolve_language(keywords, options.language)
    typos = {
        keyword
        for keyword, spelling in set(zip(keywords, canonical, strict=True))
        if keyword != spelling and variant_key(keyword, language) != variant_key(spelling, language)
    }

    def rank(keyword: str) -> tuple[bool, float, bool, int, str]:
        return keyword in typos, -volumes[keyword], keyword not in spellings, len(keyword), keyword

    leaders: dict[object, str] = {}
    for group, keyword in zip(groups, keywords, strict=True):
        if (leader := leaders.setdefault(group, keyword)) != keyword:
            leaders[group] = min(leader, keyword, key=rank)
    return [leaders[group] for group in groups]


def _pages(canonical: list[str], options: Options, grouping: Grouping | None) -> list[int]:
    if grouping is None:  # A table holds no vectors, and saving one needs no model.
        texts = sorted(set(canonical))
        found = find_pages(texts, resolve_language(texts, options.language))
        return list(map(dict(zip(texts, found.tolist(), strict=True)).__getitem__, canonical))
    return np.append(grouping.pages, -1)[grouping.positions].tolist()
