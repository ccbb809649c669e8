"""Ward's linkage for weighted points.

SciPy's takes no weights, which the centres of a long list need, and importing it takes 150 ms,
where this grows the tree of 100 keywords in 4 ms.
"""

import numpy as np

from kwcat.base.arrays import Floats, Ints, row_blocks
from kwcat.base.threads import in_threads


def ward_tree(points: Floats, weights: Ints) -> Floats:
    """A linkage matrix in SciPy's form, as if each point stood there `weights` times.

    Clusters that are each other's nearest stay so whatever else merges, so each round joins
    all such pairs at once.

    >>> ward_tree(np.array([[0.0], [1.0], [5.0]]), np.ones(3, int)).round(2).tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 5.2, 3.0]]
    """
    count = len(points)
    centres, masses = points.astype(np.float64), weights.astype(np.float64)
    nodes, leaves, heights = np.arange(count), np.ones(count), np.zeros(count)
    nearest, costs = np.zeros(count, int), np.zeros(count)
    stale = np.ones(count, bool)
    merges = np.empty((0, 4))
    while len(nodes) > 1:
        nearest[stale], costs[stale] = _cheapest_merges(centres, masses, np.flatnonzero(stale))
        places = np.arange(len(nodes))
        left = np.flatnonzero((nearest[nearest] == places) & (places < nearest))
        if not len(left):  # Rounding can leave equal distances pointing in a ring.
            left = np.array([costs.argmin()])
        right = nearest[left]

        heights[left] = np.max([np.sqrt(2 * costs[left]), heights[left], heights[right]], axis=0)
        leaves[left] += leaves[right]
        joined = np.column_stack([nodes[left], nodes[right], heights[left], leaves[left]])
        nodes[left] = count + len(merges) + np.arange(len(left))
        merges = np.vstack([merges, joined])
        masses[left] += masses[right]
        centres[left] += (centres[right] - centres[left]) * (masses[right] / masses[left])[:, None]

        kept, changed = np.ones(len(nodes), bool), np.zeros(len(nodes), bool)
        kept[right], changed[left], changed[right] = False, True, True
        stale = changed | changed[nearest]
        nearest = (np.cumsum(kept) - 1)[nearest]
        centres, masses, costs, heights = centres[kept], masses[kept], costs[kept], heights[kept]
        nodes, leaves, nearest, stale = nodes[kept], leaves[kept], nearest[kept], stale[kept]
    return _by_height(merges)


def _cheapest_merges(centres: Floats, masses: Floats, rows: Ints) -> tuple[Ints, Floats]:
    """For each row, the cluster that adds least to the sum of squares, and how much."""
    norms = np.einsum("ij,ij->i", centres, centres)
    nearest, cheapest = np.empty(len(rows), int), np.empty(len(rows))
    shares = 1 / masses

    def search(block: slice) -> None:
        own = rows[block]
        places, costs = np.arange(len(own)), (-2 * centres[own]) @ centres.T
        costs += norms
        costs += norms[own, None]
        costs /= shares + shares[own, None]
        costs[places, own] = np.inf
        nearest[block] = costs.argmin(1)
        cheapest[block] = costs[places, nearest[block]]

    in_threads(search, row_blocks(len(rows), 8 * len(centres)))
    return nearest, np.maximum(cheapest, 0)


def _by_height(merges: Floats) -> Floats:
    count = len(merges) + 1
    order = np.argsort(merges[:, 2], kind="stable")
    renumbered = np.concatenate([np.arange(count), count + np.argsort(order)])
    merges = merges[order]
    merges[:, :2] = np.sort(renumbered[merges[:, :2].astype(int)], axis=1)
    return merges
