"""Random Swap (Fränti and Kivijärvi 2000)."""

import numpy as np

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError
from kwcat.clustering.centroids import Solution

SWAPS = 500


def random_swap(points: Floats, count: int, *, swaps: int = SWAPS, seed: int = 0) -> Ints:
    """Labels from `swaps` trials, each moving a random centre onto a random point.

    A trial runs two k-means iterations, and is kept if SSW fell and no cluster is empty.

    >>> labels = random_swap(np.array([[0.0], [1], [10], [11], [20], [21]]), 3)
    >>> labels[::2].tolist() == labels[1::2].tolist()
    True
    """
    points = points - np.mean(points, axis=0)
    distinct = np.unique(points, axis=0)
    if not 1 <= count <= len(distinct):
        raise KwcatError(
            f"Cannot make {count} clusters of {len(distinct)} distinct points. "
            f"Choose 1 to {len(distinct)}."
        )
    random = np.random.default_rng(seed)
    best = Solution.around(points, random.choice(distinct, count, replace=False))
    for _ in range(swaps):
        centres = best.centres.copy()
        centres[random.integers(count)] = points[random.integers(len(points))]
        trial = best.moved_to(centres).stepped().stepped()
        if trial.ssw < best.ssw and trial.sizes.all():
            best = trial
    return best.labels
