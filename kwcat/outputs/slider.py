"""The coarser and finer cuts that the report's slider offers beside the result's own."""

import math
from collections import Counter
from dataclasses import replace

from kwcat.base.progress import progress
from kwcat.pipeline import recut
from kwcat.result.data import Result

SHORT = 1_000  # Distinct keywords, up to which each stop is worked out in full.
# The counts on either side of the result's own, as factors, by the longest list that gets them.
STOP_FACTORS = {SHORT: (1.4, 2, 3), 10_000: (1.5, 2.5), math.inf: (2,)}


def slider_stops(result: Result) -> list[Result]:
    """From coarse to fine. One of them is `result` itself."""
    counts, stops = slider_counts(result), []
    with progress("Preparing the report", len(counts), show=len(result.labels) > SHORT) as advance:
        for count in counts:
            stops.append(result if count == len(result.names) else _cut(result, count))
            advance(1)
    return stops


def slider_counts(result: Result) -> list[int]:
    """The result's own count, with a few coarser and finer ones if it is a cut of the tree."""
    own = len(result.names)
    if result.grouping is None or result.is_edited or result.options.llm:
        return [own]
    counts = [own]
    for factor in next(found for most, found in STOP_FACTORS.items() if _length(result) <= most):
        coarser = min(round(own / factor), counts[0] - 1)
        counts = [coarser, *counts, max(round(own * factor), counts[-1] + 1)]
    fewest = 1 if own <= 2 else 2
    return [count for count in counts if fewest <= count <= len(result.grouping.space.texts)]


def _length(result: Result) -> float:
    """A namer of the user's own may be slow, or charge for each call, as if the list were long."""
    if result.options.namer or result.grouping is None:
        return math.inf
    return len(result.grouping.space.texts)


def _cut(result: Result, count: int) -> Result:
    """A long list keeps the result's subcategories and main keywords, which take the most time."""
    cut = recut(result, count)
    if _length(result) <= SHORT:
        return cut
    # A subcategory goes where most of it does. The page parts a main keyword from any that left.
    parts = list(zip(result.labels.tolist(), result.subcategories, strict=True))
    pairs = list(zip(parts, cut.labels.tolist(), strict=True))
    homes = dict(pair for pair, _ in reversed(Counter(pairs).most_common()))
    names = [part[1] if homes[part] == label else None for part, label in pairs]
    mains = dict(zip(result.keywords, result.main_keywords, strict=True))
    return replace(
        cut, find_subcategories=names.copy, given=replace(cut.given, main_keywords=mains)
    )
