"""New categories for the keywords that `assign` could not place."""

from dataclasses import replace

import numpy as np

from kwcat.inputs.cells import listing
from kwcat.inputs.table import as_table
from kwcat.naming import name_groups
from kwcat.pipeline import categorize
from kwcat.result.data import Result
from kwcat.result.fit import WEAK_FIT, measure_fit


def grown(result: Result, rows: list[int]) -> Result:
    """Give the unplaced keywords categories of their own."""
    options = result.options
    found = categorize(
        as_table([result.keywords[row] for row in rows], documents=options.documents),
        replace(options, namer=None),
    )
    assert found.grouping
    space, positions = found.grouping.space, found.grouping.positions
    groups = np.empty(len(space.texts), int)
    groups[positions] = found.labels
    # What fits nowhere among the other leftovers either stands on its own.
    strays = np.flatnonzero(measure_fit(space.meanings, groups)[0] < WEAK_FIT)
    groups[strays] = len(found.names) + np.arange(len(strays))
    groups = np.unique(groups, return_inverse=True)[1]
    weights = result.weights and [result.weights[row] for row in rows]
    names = name_groups(
        space.texts,
        groups,
        space.meanings,
        space.embed,
        weights=np.bincount(positions, weights).astype(float) if weights else None,
        language=options.language,
        taken=result.names,
        namer=options.namer,
        phrases=space.phrases,
    )
    labels, fit = result.labels.copy(), result.fit.copy()
    labels[rows] = len(result.names) + groups[positions]
    fit[rows] = measure_fit(space.meanings, groups)[0][positions]
    note = f"New categories: {listing(names, 12)}."
    return replace(
        result,
        labels=labels,
        fit=fit,
        names=[*result.names, *names],
        ids=[*result.ids, *range(result.free_id, result.free_id + len(names))],
        notes=(*result.notes, note),
    )
