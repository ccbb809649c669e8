"""k-medoids by PAM's swaps, taken eagerly as in FasterPAM (Schubert and Rousseeuw 2021)."""

from itertools import cycle

import numpy as np

from kwcat.base.arrays import Floats, Ints

CANDIDATES = 64  # How many items are tried as a medoid at once.


def kmedoids(distances: Floats, count: int, *, seed: int = 0) -> Ints:
    """The places of `count` medoids that no single swap improves, for a square distance matrix.

    >>> line = np.array([0.0, 1, 2, 10, 11, 12])
    >>> kmedoids(abs(line[:, None] - line), 2).tolist()
    [1, 4]
    """
    if count == 1:
        return np.array([distances.sum(1).argmin()])
    medoids = _spread_out(distances, count, np.random.default_rng(seed))
    starts = range(0, len(distances), CANDIDATES)
    untried = len(starts)
    labels, first, second = _two_nearest(distances[medoids])
    for start in cycle(starts):
        change = _swap_costs(distances[start : start + CANDIDATES], labels, first, second, count)
        candidate, removed = np.unravel_index(change.argmin(), change.shape)
        untried -= 1
        if change[candidate, removed] < -1e-9 * first.sum():
            medoids[removed] = start + candidate
            labels, first, second = _two_nearest(distances[medoids])
            untried = len(starts)
        if not untried:
            break
    return np.sort(medoids)


def _spread_out(distances: Floats, count: int, random: np.random.Generator) -> Ints:
    """Draw each medoid with a chance that grows with its distance from those drawn before."""
    medoids: list[int] = []
    gaps = np.full(len(distances), distances.max() or 1.0)
    for _ in range(count):
        chances = gaps + np.finfo(float).tiny
        chances[medoids] = 0
        medoids.append(random.choice(len(gaps), p=chances / chances.sum()))
        gaps = np.minimum(gaps, distances[medoids[-1]])
    return np.array(medoids)


def _two_nearest(to_medoids: Floats) -> tuple[Ints, Floats, Floats]:
    first, second = np.partition(to_medoids, 1, axis=0)[:2]
    return to_medoids.argmin(0), first, second


def _swap_costs(rows: Floats, labels: Ints, first: Floats, second: Floats, count: int) -> Floats:
    """By candidate and medoid, the change in total distance if the one replaced the other."""
    with_both = np.minimum(rows, first)
    orphaned = np.minimum(rows, second) - with_both
    losses = np.stack([np.bincount(labels, row, count) for row in orphaned])
    return losses + (with_both - first).sum(1, keepdims=True)
