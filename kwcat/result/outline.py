"""Names for a cut's categories, and named subcategories within the large ones."""

from collections.abc import Sequence

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, group_sums, unit
from kwcat.base.collector import uncollected
from kwcat.base.progress import progress
from kwcat.base.threads import in_threads, one_blas_thread
from kwcat.clustering.smoothed_ward import grow_tree, refine
from kwcat.clustering.tree import cut_tree
from kwcat.naming import Keywords, name_groups, name_parts
from kwcat.validity.grouping import Grouping

MIN_TO_DIVIDE = 40  # Distinct keywords. A smaller category can be read as it is.
MAX_SUBCATEGORIES = 12
SMALLEST_PART = 3
CELLS = 40  # Leaves enough for so few groups.


def name_categories(grouping: Grouping, labels: Ints, weights: Sequence[float] | None) -> list[str]:
    """By label. `labels` has one entry a distinct keyword, `weights` one an input keyword."""
    keywords = _keywords(grouping, weights)
    return name_groups(labels=labels, **vars(keywords))


@uncollected()
@one_blas_thread()
def name_subcategories(
    grouping: Grouping, labels: Ints, names: list[str], weights: Sequence[float] | None
) -> list[str | None]:
    """By input keyword, its subcategory, or None where the category is small or all alike."""
    found = np.full(len(labels) + 1, None)  # Blank keywords are in the last place.
    vectors = grouping.vectors
    large = [
        (name, members)
        for name, members in zip(names, group_members(labels), strict=True)
        if len(members) >= MIN_TO_DIVIDE
    ]
    divided = []
    with progress("Finding subcategories", len(large), show=len(labels) > 5_000) as advance:
        divisions = in_threads(lambda category: _divide(vectors[category[1]]), large)
        for (name, members), parts in zip(large, divisions, strict=True):
            divided.append((name, [members[rows] for rows in group_members(parts)]))
            advance(1)
    named = name_parts(_keywords(grouping, weights), divided)
    for (_, own_parts), own_names in zip(divided, named, strict=True):
        if len(set(own_names)) > 1:
            for members, name in zip(own_parts, own_names, strict=True):
                found[members] = name
    return found[grouping.positions].tolist()


def _divide(vectors: Floats) -> Ints:
    leaves, merges = grow_tree(vectors, cells=CELLS)
    count = min(round((len(vectors) / 5) ** 0.5), MAX_SUBCATEGORIES, len(merges) + 1)
    return without_small(vectors, refine(vectors, cut_tree(merges, count)[leaves]), SMALLEST_PART)


def without_small(vectors: Floats, parts: Ints, least: int) -> Ints:
    """The members of a part with fewer than `least` join the nearest of the others."""
    kept = np.flatnonzero(np.bincount(parts) >= least)
    nearest = (vectors @ unit(group_sums(vectors, parts)[kept]).T).argmax(1)
    return np.where(np.isin(parts, kept), kept.searchsorted(parts), nearest)


def _volumes(grouping: Grouping, weights: Sequence[float] | None) -> Floats | None:
    return None if weights is None else np.bincount(grouping.positions + 1, weights)[1:] * 1.0


def _keywords(grouping: Grouping, weights: Sequence[float] | None) -> Keywords:
    space, options = grouping.space, grouping.options
    volumes = _volumes(grouping, weights)
    return Keywords(
        space.texts,
        space.meanings,
        space.embed,
        volumes,
        options.language,
        options.namer,
        space.phrases,
        space.with_purposes,
    )
