"""What the report shows, as plain data. The page lists repeats of a spelling as one entry."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from kwcat.base.arrays import UNPLACED, Floats, Ints
from kwcat.base.progress import progress
from kwcat.inputs.cells import FORMULA_START
from kwcat.outputs.wording import index_caption, index_reading, index_title, item_noun
from kwcat.pipeline import recut
from kwcat.result.data import Result

# The slider's counts on either side of the result's own, as factors, by the longest list that
# gets them. Each costs a cut and its names.
STOP_FACTORS = {1_000: (1.4, 2, 3), 10_000: (1.5, 2.5), math.inf: (2,)}


def report_data(result: Result) -> dict[str, Any]:
    entries = _number(
        key if key[0].strip() else None
        for key in zip(result.keywords, result.labels.tolist(), strict=True)
    )
    firsts = _firsts(entries)
    filled = entries >= 0
    has_repeats = len(firsts) < filled.sum()
    counts, own, stops = slider_counts(result), len(result.names), []
    with progress("Preparing the report", len(counts), show=len(entries) > 1_000) as advance:
        for count in counts:
            stops.append(_stop(result if count == own else recut(result, count), firsts))
            advance(1)
    weights = None if result.weights is None else np.array(result.weights)
    rows = None  # The download has a row for each input row, or with `split` for each entry.
    if has_repeats and not result.table.split:
        volumes = None if weights is None else _tidy(weights[filled])
        rows = {"entries": entries[filled].tolist(), "volumes": volumes}
    return {
        "noun": item_noun(result),
        "texts": [result.keywords[place] for place in firsts.tolist()],
        "repeats": _totals(result, entries, np.ones(len(entries))) if has_repeats else None,
        "volumes": _totals(result, entries, weights),
        "volume": sum(_totals(result, np.where(filled, 0, -1), weights) or []),
        "split": bool(result.table.split),
        "rows": rows,
        "stops": stops,
        "start": counts.index(own),
        "index": result.options.index,
        "curves": [_curve(result, index) for index in result.curves],
        "formulaStart": FORMULA_START.pattern,
    }


def slider_counts(result: Result) -> list[int]:
    """The result's own count, with a few coarser and finer ones if it can be cut again."""
    own = len(result.names)
    if result.grouping is None:
        return [own]
    distinct = len(result.grouping.space.texts)
    # A namer of the user's own may be slow, or charge for each call.
    length = math.inf if result.options.namer else distinct
    counts = [own]
    for factor in next(factors for most, factors in STOP_FACTORS.items() if length <= most):
        coarser = min(round(own / factor), counts[0] - 1)
        counts = [coarser, *counts, max(round(own * factor), counts[-1] + 1)]
    fewest = 1 if own <= 2 else 2
    return [count for count in counts if fewest <= count <= distinct]


def _stop(result: Result, firsts: Ints) -> dict[str, Any]:
    """One position of the slider. Lists by entry refer to categories by label."""
    keys = [
        None if name is None else (label, name)
        for label, name in zip(result.labels.tolist(), result.subcategories, strict=True)
    ]
    parts = _number(keys)
    weights = None if result.weights is None else np.array(result.weights)
    sizes, volumes = np.bincount(parts + 1)[1:].tolist(), _totals(result, parts, weights)
    review = np.flatnonzero((result.weak | (result.labels == UNPLACED))[firsts])
    return {
        "categories": [
            {"label": c.label, "id": int(c.id), "name": c.name, "size": c.size, "volume": c.volume}
            for c in result.categories
        ],
        "subcategories": [
            {
                "name": result.subcategories[place],
                "size": sizes[i],
                "volume": volumes and volumes[i],
            }
            for i, place in enumerate(_firsts(parts).tolist())
        ],
        "labels": result.labels[firsts].tolist(),
        "parts": parts[firsts].tolist() if sizes else [],
        "fits": np.nan_to_num(result.fit[firsts] * 1000, nan=-1).round().astype(int).tolist(),
        "review": dict(
            zip(review.tolist(), result.runner_up[firsts[review]].tolist(), strict=True)
        ),
    }


def _curve(result: Result, index: str) -> dict[str, Any]:
    values = sorted(result.curves[index].items())
    choice = result.chosen.get(index)
    return {
        "index": index,
        "title": index_title(index),
        "reading": index_reading(index),
        "caption": index_caption(index),
        "choice": choice and int(choice),
        "points": [(int(count), float(f"{y:.5g}")) for count, y in values if math.isfinite(y)],
    }


def _number(keys: Iterable[Hashable]) -> Ints:
    """Equal keys get equal numbers, from 0 in order of first appearance. None gets −1."""
    numbers: dict[Hashable, int] = {None: -1}
    return np.array([numbers.setdefault(key, len(numbers) - 1) for key in keys], int)


def _firsts(groups: Ints) -> Ints:
    """By group from 0, the place of its first keyword."""
    numbers, firsts = np.unique(groups, return_index=True)
    return firsts[numbers >= 0]


def _totals(result: Result, groups: Ints, weights: Floats | None) -> list[float] | None:
    """By group from 0, its keywords' total weight, where a row of the input counts once."""
    if weights is None:
        return None
    rows = np.asarray(result.table.keyword_rows, int)
    once = np.unique(groups * (rows.max(initial=0) + 1) + rows, return_index=True)[1]
    return _tidy(np.bincount(groups[once] + 1, weights[once])[1:])


def _tidy(values: Floats | Ints) -> list[float]:
    """Whole numbers without their decimal point, which on a long list saves megabytes."""
    return [int(value) if value.is_integer() else value for value in values.astype(float).tolist()]
