"""Broader headings above the categories, where there are many."""

import numpy as np

from kwcat.base.arrays import Ints, group_members, group_sums, unit
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.smoothed_ward import grow_tree, refine
from kwcat.clustering.tree import cut_tree, renumber
from kwcat.naming import name_groups
from kwcat.validity.grouping import Grouping

AT_A_GLANCE = 20  # So many categories need no parents, and there are never more parents.
PER_ROOT = 1.7  # Parents for the square root of the count. Fewer join unrelated categories.
SAMPLE = 64  # Keywords that stand for a category.


@one_blas_thread()
def find_parents(
    keywords: list[str], labels: Ints, names: list[str], options: Options, grouping: Grouping | None
) -> list[str | None]:
    """By label, a name unlike that of any category. A table's own categories get none."""
    if grouping is None or len(names) <= AT_A_GLANCE:
        return [None] * len(names)
    space, clustering = grouping.space, grouping.clustering
    rows, homes = _sample(grouping.positions, labels, len(names))
    vectors = clustering.points if clustering.graph else space.vectors  # Smoothed, or not.
    centres = unit(group_sums(vectors[rows], homes))
    leaves, merges = grow_tree(centres, options.seed)
    count = min(round(PER_ROOT * len(names) ** 0.5), AT_A_GLANCE, len(merges) + 1)
    families = renumber(refine(centres, cut_tree(merges, count)[leaves]))
    headings = name_groups(
        [space.texts[row] for row in rows.tolist()],
        families[homes],
        space.meanings[rows],
        space.embed,
        language=options.language,
        taken=names,
        namer=options.namer,
        phrases=space.phrases and [space.phrases[row] for row in rows.tolist()],
    )
    return [headings[family] for family in families]


def _sample(positions: Ints, labels: Ints, count: int) -> tuple[Ints, Ints]:
    """Some places in the space for each category, and their labels."""
    members = (np.unique(positions[own]) for own in group_members(labels + 1, count + 1)[1:])
    samples = [own[:: len(own) // SAMPLE + 1] for own in members]
    return np.concatenate(samples), np.repeat(np.arange(count), list(map(len, samples)))
