"""The steps of k-means: means of groups, the nearest of some centres, and both in turn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_sums, row_blocks

FEW_FEATURES = 16  # Up to here, work done a column at a time beats work done by rows.


def cluster_means(points: Floats, labels: Ints, count: int = 0) -> Floats:
    """The mean of the points with each label from 0 upward; zero for an unused label."""
    sizes = np.maximum(np.bincount(labels, minlength=count), 1).astype(points.dtype)
    if points.shape[1] > FEW_FEATURES:
        return group_sums(points, labels, count) / sizes[:, None]
    return np.stack([np.bincount(labels, column, count) for column in points.T], 1) / sizes[:, None]


def nearest(points: Floats, centres: Floats) -> Ints:
    """For each point, the place of the nearest centre."""
    # Far from the origin, the dot products would drown the differences between centres.
    origin = centres.mean(0)
    centres = centres - origin
    offsets = squared_lengths(centres) / 2 + centres @ origin
    labels = np.empty(len(points), dtype=np.intp)
    for block in row_blocks(len(points), 32 * len(centres)):  # Small enough for the CPU's cache.
        scores = points[block] @ centres.T
        scores -= offsets
        labels[block] = scores.argmax(1)
    return labels


def squared_lengths(rows: Floats) -> Floats:
    return np.einsum("ij,ij->i", rows, rows)


def _errors(points: Floats, centres: Floats, labels: Ints) -> Floats:
    residuals = centres.take(labels, 0)
    residuals -= points
    return squared_lengths(residuals)


def squared_gaps(centres: Floats) -> Floats:
    """The squared distances between centres near the origin, with infinity on the diagonal."""
    lengths = squared_lengths(centres)
    gaps = lengths[:, None] + lengths - 2 * centres @ centres.T
    np.fill_diagonal(gaps, np.inf)
    return gaps


@dataclass(frozen=True, eq=False)
class Solution:
    """Centres, with each point at its nearest one. The points should lie around the origin."""

    points: Floats
    centres: Floats
    labels: Ints
    errors: Floats  # By point, the squared distance to its centre.

    @classmethod
    def around(cls, points: Floats, centres: Floats) -> "Solution":
        labels = nearest(points, centres)
        return cls(points, centres, labels, _errors(points, centres, labels))

    @cached_property
    def ssw(self) -> float:
        return float(self.errors.sum())

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=len(self.centres))

    def moved_to(self, centres: Floats) -> "Solution":
        """Repartition, looking only at points that a moved centre could win or lose."""
        # With little to do, or many features and so loose bounds, finding them costs more.
        if len(self.points) * len(centres) < 20_000 or centres.shape[1] > FEW_FEATURES:
            return Solution.around(self.points, centres)
        moved = (centres != self.centres).any(1)
        rival = np.where(moved[:, None] | moved, squared_gaps(centres), np.inf).min(1)

        labels = self.labels.copy()
        errors = _errors(self.points, centres, labels)
        # A point within half the distance to the nearest rival centre cannot be nearer to it.
        rows = np.flatnonzero(errors >= (rival / 4).take(labels))
        unsure = Solution.around(self.points.take(rows, 0), centres)
        labels[rows], errors[rows] = unsure.labels, unsure.errors
        return Solution(self.points, centres, labels, errors)

    def stepped(self) -> "Solution":
        """After one k-means iteration. A centre without points stays where it is."""
        means = cluster_means(self.points, self.labels, len(self.centres))
        return self.moved_to(np.where(self.sizes[:, None] > 0, means, self.centres))
