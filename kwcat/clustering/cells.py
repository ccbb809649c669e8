"""A quick division of many unit vectors into small cells, which keeps long lists linear."""

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_sums, row_blocks, sample_rows, unit
from kwcat.base.threads import in_threads

ROUNDS = 3
POINTS_PER_CENTRE = 25  # More move the centres too little to be worth their time.


def cell_centres(vectors: Floats, count: int, seed: int) -> Floats:
    """About `count` centres, by a few rounds of spherical k-means on a sample."""
    sample = vectors[sample_rows(len(vectors), POINTS_PER_CENTRE * count, seed)]
    centres = sample[sample_rows(len(sample), count, seed)]
    for _ in range(ROUNDS):
        centres = unit(group_sums(sample, nearest_in_use(sample, centres)))
    return centres


def nearest_centres(vectors: Floats, centres: Floats, count: int = 1) -> Ints:
    """For each unit vector, a row of the places of its nearest unit centres, the nearest first."""
    places = np.empty((len(vectors), min(count, len(centres))), int)

    def rank(block: slice) -> None:
        cosines = vectors[block] @ centres.T
        for column in places[block].T:
            column[:] = cosines.argmax(1)
            cosines[np.arange(len(column)), column] = -np.inf

    in_threads(rank, row_blocks(len(vectors), 2 * len(centres)))
    return places


def nearest_in_use(vectors: Floats, centres: Floats) -> Ints:
    """Each vector's nearest centre, numbered without the centres that nothing is nearest to."""
    return np.unique(nearest_centres(vectors, centres)[:, 0], return_inverse=True)[1]
