"""Labelled points, with the sums of squares and centroids that the indices share."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import Floats, Ints, group_members
from kwcat.base.errors import KwcatError
from kwcat.clustering.centroids import FEW_FEATURES, cluster_means, squared_lengths

LARGEST_VALUE = 1e70  # S_Dbw takes fourth powers.


def as_points(points: ArrayLike) -> Floats:
    """Check what was passed to the API, and give it one row a point. A flat list is one feature."""
    try:
        rows = np.asarray(points, dtype=float)
    except (TypeError, ValueError) as error:
        raise KwcatError(f"Points must be rows of numbers, all of one length: {error}") from error
    if rows.ndim not in (1, 2) or not rows.size:
        raise KwcatError(f"Points need one row a point and at least one; got shape {rows.shape}.")
    rows = rows.reshape(len(rows), -1)
    if not (usable := np.abs(rows) <= LARGEST_VALUE).all():
        row, column = np.argwhere(~usable)[0]
        raise KwcatError(
            f"Point {row + 1} has {rows[row, column]} as feature {column + 1}. "
            f"Drop or fill in values that are missing, and rescale any beyond ±{LARGEST_VALUE:g}."
        )
    return np.ascontiguousarray(rows)


def as_labels(labels: Any, n: int) -> Ints:
    """Labels of any kind as numbers from 0 upward, all in use."""
    values = np.asarray(labels)
    if values.shape != (n,):
        raise KwcatError(f"Expected {n} labels, one for each item; got shape {values.shape}.")
    values = values.astype(str) if values.dtype == object else values
    return np.unique(values, return_inverse=True)[1]


def euclidean(rows: Floats, others: Floats) -> Floats:
    """The distance from each of `rows` to each of `others`."""
    if rows.shape[1] <= FEW_FEATURES or min(len(rows), len(others)) < 64:
        from scipy.spatial.distance import cdist

        return cdist(rows, others)
    rows, others = rows - others[0], others - others[0]
    lengths = squared_lengths(rows)[:, None] + squared_lengths(others)
    squares = lengths - 2 * rows @ others.T
    squares[squares < 1e-13 * lengths] = 0  # Equal points, but for rounding.
    return np.sqrt(squares, out=squares)


class Partition:
    """`n` points with `d` features in `m` clusters, whose labels run from 0 and are all in use."""

    def __init__(self, points: Floats, labels: Ints) -> None:
        self.points, self.labels, self.sizes = points, labels, np.bincount(labels)
        (self.n, self.d), self.m = points.shape, len(self.sizes)

    @classmethod
    def of(cls, points: ArrayLike, labels: ArrayLike) -> "Partition":
        rows = as_points(points)
        return cls(rows, as_labels(labels, len(rows)))

    @cached_property
    def members(self) -> list[Ints]:
        return group_members(self.labels)

    @cached_property
    def centroids(self) -> Floats:
        # Measured from a member, the mean of equal points is exactly that point, and SSW is 0.
        anchors = self.points[[members[0] for members in self.members]]
        return anchors + cluster_means(self.points - anchors.take(self.labels, 0), self.labels)

    @cached_property
    def residuals(self) -> Floats:
        return self.points - self.centroids.take(self.labels, 0)

    @cached_property
    def radii(self) -> Floats:
        """By point, the distance to its centroid."""
        return np.sqrt(squared_lengths(self.residuals))

    @cached_property
    def ssw(self) -> np.float64:
        return np.square(self.residuals).sum()

    @cached_property
    def ssb(self) -> np.float64:
        offsets = self.centroids - self.centroids[0]
        return (self.sizes * squared_lengths(offsets - self.sizes @ offsets / self.n)).sum()

    @cached_property
    def scatter(self) -> Floats:
        """By cluster, the mean distance of its points to its centroid."""
        return np.bincount(self.labels, self.radii) / self.sizes

    @cached_property
    def gaps(self) -> Floats:
        """The distances between centroids, with infinity on the diagonal."""
        gaps = euclidean(self.centroids, self.centroids)
        np.fill_diagonal(gaps, np.inf)
        return gaps
