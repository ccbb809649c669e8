"""k-means at every count together, each count starting from its neighbours' solutions.

Going up splits a cluster and going down merges two, so a centre that is badly placed at one count
gets moved by way of the next. On S1, from 2 to 70 clusters, `validate` thus takes 1.6 s where
scikit-learn's `KMeans(n_init=10)` takes 16.6 s, for a mean SSW that is 0.5% higher.
"""

import numpy as np

from kwcat.base.arrays import Floats, sample_rows
from kwcat.base.progress import progress
from kwcat.clustering.algorithms import Clusterings, Fit
from kwcat.clustering.centroids import Solution, cluster_means, squared_gaps, squared_lengths
from kwcat.clustering.tree import renumber

SEARCH_SAMPLE = 30_000  # Points. The rest join in for the last few iterations.
FINAL_ITERATIONS = 3
OVERSHOOT = 3  # Counts past the largest, so that it too is reached from above.
RESTARTED = 12  # Up to this count, neighbours differ too much to be the only starts.
TOLERANCE = 2e-5


def sweep(points: Floats, largest: int, seed: int = 0) -> Clusterings:
    """k-means clusterings for the counts from 1 to one past `largest`.

    >>> sweep(np.array([[0.0], [1], [10], [11], [30]]), 3)(3).tolist()
    [0, 0, 1, 1, 2]
    """
    random = np.random.default_rng(seed)
    centred = points - points.mean(0)
    sample = centred[sample_rows(len(points), SEARCH_SAMPLE, seed)]
    centres = _search(sample, largest + OVERSHOOT, random)

    def fit(count: int) -> Fit:
        solution = Solution.around(centred, centres[count])
        for _ in range(FINAL_ITERATIONS):
            solution = solution.stepped()
        return Fit(renumber(solution.labels))

    return Clusterings(points, fit)


def _search(points: Floats, top: int, random: np.random.Generator) -> dict[int, Floats]:
    """By count, the best centres found in some passes up to `top` and down again."""
    best = {1: (0.0, points.mean(0, keepdims=True))}

    def offer(start: Floats) -> None:
        solution = Solution.around(points, start)
        while (better := solution.stepped()).ssw < solution.ssw * (1 - TOLERANCE):
            solution = better
        if len(start) not in best or better.ssw < best[len(start)][0]:
            best[len(start)] = better.ssw, better.centres

    # Small data has the most local minima, and can afford the most passes.
    passes = int(np.clip(2.5e6 / (points.size * top), 1, 20)) + 1
    with progress("Clustering", 2 * passes * top, show=points.size > 20_000) as advance:
        for _ in range(passes):
            for count in range(2, top + 1):
                offer(_split(Solution.around(points, best[count - 1][1]), random))
                if count <= RESTARTED:
                    offer(random.choice(points, count))
                advance(1)
            for count in range(top - 1, 1, -1):
                offer(_merge(Solution.around(points, best[count + 1][1]), random))
                advance(1)
    return {count: centres for count, (_, centres) in best.items()}


def _split(solution: Solution, random: np.random.Generator) -> Floats:
    """One more centre, by halving a cluster where that lowers SSW by about the most."""
    centres, labels = solution.centres, solution.labels
    residuals = solution.points - centres.take(labels, 0)
    axes = random.normal(size=centres.shape)
    for _ in range(3):  # Each round turns the axes towards the clusters' longest directions.
        halves = 2 * labels + (np.einsum("ij,ij->i", residuals, axes.take(labels, 0)) > 0)
        shifts = cluster_means(residuals, halves, 2 * len(centres))
        axes = shifts[1::2] - shifts[::2]
    gains = np.bincount(halves, minlength=len(shifts)) * squared_lengths(shifts)
    chosen = _jitter(gains[::2] + gains[1::2], random).argmax()
    pair = centres[chosen] + shifts[2 * chosen : 2 * chosen + 2]
    return np.vstack([np.delete(centres, chosen, 0), pair])


def _merge(solution: Solution, random: np.random.Generator) -> Floats:
    """One centre fewer, by joining two clusters where that raises SSW by about the least."""
    centres, sizes = solution.centres, np.maximum(solution.sizes, 1)
    costs = squared_gaps(centres) / (1 / sizes[:, None] + 1 / sizes)
    pair = list(divmod(_jitter(costs, random).argmin(), len(centres)))
    joined = np.average(centres[pair], axis=0, weights=sizes[pair])
    return np.vstack([np.delete(centres, pair, 0), joined])


def _jitter(values: Floats, random: np.random.Generator) -> Floats:
    """So that a later pass tries a different move."""
    return values * random.uniform(0.5, 1, values.shape)
