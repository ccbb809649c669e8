"""New categories for the keywords that `assign` could not place."""

from dataclasses import replace

import numpy as np

from kwcat.base.arrays import Ints, group_members
from kwcat.inputs.cells import listing
from kwcat.inputs.table import as_table
from kwcat.naming import name_groups
from kwcat.pipeline import categorize
from kwcat.result.data import Result
from kwcat.result.fit import WEAK_FIT, member_fit
from kwcat.similarity.profiles import Rows

MAX_FEW = 20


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
    groups = _held_together(space.profiles, groups)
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
    fit[rows] = member_fit(space.profiles, groups)[positions]
    note = f"New categories: {listing(names, 12)}."
    return replace(
        result,
        labels=labels,
        fit=fit,
        names=[*result.names, *names],
        ids=[*result.ids, *range(result.free_id, result.free_id + len(names))],
        notes=(*result.notes, note),
    )


def _held_together(profiles: Rows, groups: Ints) -> Ints:
    """Part what was grouped only for want of anything better, as happens among leftovers."""
    from scipy.cluster.hierarchy import fcluster, linkage

    is_stray = member_fit(profiles, groups) < WEAK_FIT
    parts = np.where(is_stray, np.arange(1, len(groups) + 1), 0)
    for members in group_members(groups):
        if 1 < len(members) <= MAX_FEW:
            own = profiles[members]
            distances = (1 - own @ own.T)[np.triu_indices(len(own), 1)].clip(0)
            parts[members] = fcluster(linkage(distances, "average"), 1 - WEAK_FIT, "distance")
    return np.unique(groups * (len(groups) + 1) + parts, return_inverse=True)[1]
