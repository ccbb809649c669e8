"""What the report shows, as plain data. The page lists repeats of a spelling as one entry."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from kwcat.base.arrays import Floats, Ints
from kwcat.inputs.cells import FORMULA_START
from kwcat.outputs.slider import slider_stops
from kwcat.outputs.wording import (
    index_caption,
    index_reading,
    index_title,
    item_noun,
    shown_choices,
)
from kwcat.result.data import Result
from kwcat.text.words import UNSPACED


def report_data(result: Result) -> dict[str, Any]:
    entries = _number(
        key if key[0].strip() else None
        for key in zip(result.keywords, result.labels.tolist(), strict=True)
    )
    numbers, firsts = np.unique(entries, return_index=True)
    firsts = firsts[numbers >= 0]
    texts = [result.keywords[place] for place in firsts.tolist()]
    stops, chosen = slider_stops(result), shown_choices(result)
    curves = result.curves if chosen else {}
    return {
        "noun": item_noun(result),
        "texts": texts,
        "canonical": _leaders(texts, firsts, result.canonical),
        "split": bool(result.table.split),
        **_quantities(result, entries),
        "stops": [_stop(stop, firsts, texts) for stop in stops],
        "start": stops.index(result),
        "index": result.options.index,
        "curves": [_curve(index, own, chosen.get(index)) for index, own in curves.items()],
        "formulaStart": FORMULA_START.pattern,
        "unspaced": UNSPACED.pattern,
    }


def _quantities(result: Result, entries: Ints) -> dict[str, Any]:
    """By entry, its repeats and volume, and the input's rows where those do not say it all."""
    rows = np.asarray(result.table.keyword_rows, int)
    # A tag that a row has twice counts once.
    once = np.sort(np.unique(entries * (rows.max(initial=0) + 1) + rows, return_index=True)[1])
    once = once[entries[once] >= 0]
    entries, rows = entries[once], rows[once]
    weights = None if result.weights is None else np.array(result.weights)[once]
    repeats = np.bincount(entries)
    has_repeats, by_row = bool((repeats > 1).any()), None
    if result.table.split and weights is not None:  # Tags that share a row share its volume.
        by_row = {"entries": entries.tolist(), "volumes": _tidy(weights), "ids": rows.tolist()}
    elif has_repeats and not result.table.split:  # The download has a row for each.
        by_row = {"entries": entries.tolist(), "volumes": weights is not None and _tidy(weights)}
    return {
        "repeats": repeats.tolist() if has_repeats else None,
        "volumes": None if weights is None else _tidy(np.bincount(entries, weights)),
        "rows": by_row,
    }


def _stop(result: Result, firsts: Ints, texts: list[str]) -> dict[str, Any]:
    """One position of the slider. Lists by entry refer to categories by label."""
    subcategories = [result.subcategories[place] for place in firsts.tolist()]
    held = set(result.earlier.ids if result.earlier else ())
    return {
        "categories": [
            {"id": int(own), "name": name, "parent": parent, "isHeld": own in held}
            for own, name, parent in zip(result.ids, result.names, result.parents, strict=True)
        ],
        "freeId": int(result.free_id),
        "subcategories": [name for name in dict.fromkeys(subcategories) if name is not None],
        "labels": result.labels[firsts].tolist(),
        "parts": _number(subcategories).tolist(),
        "fits": np.nan_to_num(result.fit[firsts] * 1000, nan=-1).round().astype(int).tolist(),
        "runnersUp": result.runner_up[firsts].tolist(),
        "weak": np.flatnonzero(result.weak[firsts]).tolist(),
        "mains": _leaders(texts, firsts, result.main_keywords),
    }


def _leaders(texts: list[str], firsts: Ints, by_keyword: Sequence[str]) -> dict[int, int | str]:
    """For the entries that follow another, that entry, or its text if it is not in this list."""
    entry_of = {text: entry for entry, text in enumerate(texts)}
    return {
        entry: entry_of.get(leader, leader)
        for entry, place in enumerate(firsts.tolist())
        if (leader := by_keyword[place]) and leader != texts[entry]
    }


def _curve(index: str, curve: dict[int, float], choice: int | None) -> dict[str, Any]:
    values = sorted(curve.items())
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


def _tidy(values: Floats | Ints) -> list[float]:
    """Whole numbers without their decimal point, which on a long list saves megabytes."""
    return [int(value) if value.is_integer() else value for value in values.astype(float).tolist()]
