"""Small topics beside one giant topic.

Next to a hundred keywords on coffee, tax and tennis look alike in not being coffee, and an index
gains too little from parting them. So they are grouped apart, by how alike they really are.
"""

import numpy as np

from kwcat.base.arrays import Ints, group_members, sample_rows
from kwcat.clustering.tree import cut_tree, renumber
from kwcat.clustering.ward import ward_tree
from kwcat.similarity.space import Space
from kwcat.validity.structure import RELATED, related_groups

SMALLEST = 3  # Keywords of an island. Fewer may be alike by chance.
SAMPLE = 200  # Keywords that stand for the list, and the most that are tried as outsiders.


def find_islands(space: Space) -> list[Ints]:
    """The groups of related keywords that are under a third as like the list as is usual in it."""
    closeness = space.meanings @ space.meanings.mean(0)
    if space.absolute is None or np.median(closeness) < RELATED:  # No topic is a giant.
        return []
    farthest = np.argsort(closeness, kind="stable")[:SAMPLE]
    sample = sample_rows(len(closeness), SAMPLE)
    rows = np.union1d(farthest, sample)
    absolute, is_sampled = space.absolute(rows), np.isin(rows, sample)
    likeness = absolute @ absolute[is_sampled].mean(0)
    is_outside = likeness < np.median(likeness[is_sampled]) / 3
    outsiders, vectors = rows[is_outside], absolute[is_outside]
    if len(outsiders) < SMALLEST:
        return []
    merges = ward_tree(vectors, np.ones(len(outsiders), int))
    groups = group_members(cut_tree(merges, related_groups(vectors, merges)))
    return [outsiders[members] for members in groups if len(members) >= SMALLEST]


def with_islands(labels: Ints, islands: list[Ints]) -> Ints:
    """The same groups, except that each island is one of its own."""
    labels = labels.copy()
    for place, members in enumerate(islands):
        labels[members] = -1 - place
    return renumber(labels)
