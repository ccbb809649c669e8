"""Names for a cut's categories, and named subcategories within the large ones."""

from collections.abc import Sequence

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members
from kwcat.base.progress import progress
from kwcat.base.threads import in_threads, one_blas_thread
from kwcat.clustering.smoothed_ward import grow_tree, refine
from kwcat.clustering.tree import cut_tree
from kwcat.naming import name_groups
from kwcat.validity.grouping import Grouping

MIN_TO_DIVIDE = 40  # Distinct keywords. A smaller category can be read as it is.
MAX_SUBCATEGORIES = 12
CELLS = 40  # Leaves enough for so few groups.


def name_categories(grouping: Grouping, labels: Ints, weights: Sequence[float] | None) -> list[str]:
    """By label. `labels` has one entry a distinct keyword, `weights` one an input keyword."""
    return _name(grouping, slice(None), labels, _volumes(grouping, weights))


@one_blas_thread()
def name_subcategories(
    grouping: Grouping, labels: Ints, names: list[str], weights: Sequence[float] | None
) -> list[str | None]:
    """By input keyword, the name of its subcategory, or None in a small category."""
    found = np.full(len(labels) + 1, None)  # Blank keywords are in the last place.
    volumes = _volumes(grouping, weights)
    clustering = grouping.clustering
    vectors = clustering.points if clustering.graph else grouping.space.vectors  # Smoothed, or not.
    large = [
        (name, members)
        for name, members in zip(names, group_members(labels), strict=True)
        if len(members) >= MIN_TO_DIVIDE
    ]
    with progress("Naming subcategories", len(large), show=len(labels) > 5_000) as advance:
        divisions = in_threads(lambda category: _divide(vectors[category[1]]), large)
        for (name, members), parts in zip(large, divisions, strict=True):
            found[members] = np.array(_name(grouping, members, parts, volumes, name))[parts]
            advance(1)
    return found[grouping.positions].tolist()


def _divide(vectors: Floats) -> Ints:
    leaves, merges = grow_tree(vectors, cells=CELLS)
    count = min(round((len(vectors) / 5) ** 0.5), MAX_SUBCATEGORIES, len(merges) + 1)
    return refine(vectors, cut_tree(merges, count)[leaves])


def _volumes(grouping: Grouping, weights: Sequence[float] | None) -> Floats | None:
    return None if weights is None else np.bincount(grouping.positions + 1, weights)[1:] * 1.0


def _name(
    grouping: Grouping, rows: Ints | slice, labels: Ints, volumes: Floats | None, *taken: str
) -> list[str]:
    space = grouping.space
    places = range(len(space.texts))[rows] if isinstance(rows, slice) else rows.tolist()
    return name_groups(
        [space.texts[place] for place in places],
        labels,
        space.meanings[rows],
        space.embed,
        weights=None if volumes is None else volumes[rows],
        language=grouping.options.language,
        taken=taken,
        namer=grouping.options.namer,
        phrases=space.phrases and [space.phrases[place] for place in places],
    )
