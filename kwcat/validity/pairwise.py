"""The indices that compare every pair of points, for many clusterings in one pass."""

from collections.abc import Sequence

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, row_blocks
from kwcat.validity.partition import euclidean

BLOCK = 64  # Points whose distances to all others are held at once.


def silhouettes(points: Floats, labelings: Sequence[Ints]) -> Floats:
    """The mean silhouette of each labelling, whose labels run from 0 upward and are all in use."""
    from scipy.sparse import csr_array

    n = len(points)
    sizes = [np.bincount(labels) for labels in labelings]
    starts = np.cumsum([0, *map(len, sizes)])
    clusters = np.stack(labelings) + starts[:-1, None]  # Numbered through all the labellings.
    all_sizes = np.concatenate(sizes)
    averaging = csr_array(
        (1 / all_sizes[clusters.ravel()], (clusters.ravel(), np.tile(np.arange(n), len(sizes))))
    )
    totals = np.zeros(len(labelings))
    for start in range(0, n, BLOCK):
        block = slice(start, start + BLOCK)
        means = averaging @ euclidean(points, points[block])
        own = clusters[:, block], np.arange(means.shape[1])
        size = all_sizes[own[0]]
        inside = means[own] * size / np.maximum(size - 1, 1)
        means[own] = np.inf
        outside = np.minimum.reduceat(means, starts[:-1])
        with np.errstate(invalid="ignore"):
            scores = (outside - inside) / np.maximum(inside, outside)
        totals += np.where(size > 1, np.nan_to_num(scores), 0).sum(1)
    return totals / n


def dunn_indices(points: Floats, labelings: Sequence[Ints]) -> Floats:
    """By labelling, the closest pair across clusters over the farthest pair inside one."""
    # The closest pair across any division is an edge of the minimum spanning tree.
    one_end, other_end, lengths = _spanning_tree(points)
    closest = [lengths[ls[one_end] != ls[other_end]].min(initial=np.inf) for ls in labelings]
    widest = np.array([_largest_diameter(points, labels) for labels in labelings])
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(widest > 0, closest / widest, np.inf)


def _spanning_tree(points: Floats) -> tuple[Ints, Ints, Floats]:
    """Prim's algorithm in linear memory: the two ends and the length of each edge."""
    n = len(points)
    points, places = points.copy(), np.arange(n)
    parents, lengths = np.zeros(n, dtype=np.intp), np.full(n, np.inf)
    # The tree grows at the end of the arrays, so that the points outside it stay contiguous.
    for last in range(n - 1, 0, -1):
        reach = euclidean(points[last : last + 1], points[:last])[0]
        closer = np.flatnonzero(reach < lengths[:last])
        lengths[closer], parents[closer] = reach[closer], places[last]
        joining = int(lengths[:last].argmin())
        for array in (points, places, parents, lengths):
            array[[joining, last - 1]] = array[[last - 1, joining]]
    return places[:-1], parents[:-1], lengths[:-1]


def _largest_diameter(points: Floats, labels: Ints) -> float:
    largest = 0.0
    for members in group_members(labels):
        cluster = points[members]
        radii = euclidean(cluster.mean(0, keepdims=True), cluster)[0]
        largest = max(largest, euclidean(cluster[[radii.argmax()]], cluster).max())
        # Two points lie no farther apart than the sum of their distances from the mean.
        outer = cluster[radii + radii.max() > largest]
        for block in row_blocks(len(outer), len(outer)):
            largest = max(largest, euclidean(outer[block], outer[block.start :]).max())
    return largest
