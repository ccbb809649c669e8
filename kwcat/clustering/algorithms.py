"""The textbook algorithms, each as a function from a count to exactly that many groups."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import check_choice
from kwcat.base.limits import MAX_QUADRATIC, check_quadratic
from kwcat.clustering.centroids import cluster_means, nearest, squared_lengths
from kwcat.clustering.kmedoids import kmedoids
from kwcat.clustering.protocol import Clustering
from kwcat.clustering.random_swap import SWAPS, random_swap
from kwcat.clustering.tree import check_count, cut_tree, renumber

REMEMBERED_LABELS = 2**24
MAX_SPECTRAL = 8_000  # The eigensolver holds several copies of the matrix.
MAX_FULL_COVARIANCE = 32  # Features. Past this, few clusters have the points to estimate one.


@dataclass(frozen=True, eq=False)
class Task:
    points: Floats
    distances: Floats | None = None
    seed: int = 0
    swaps: int = SWAPS

    def condensed(self) -> Floats:
        from scipy.spatial.distance import pdist, squareform

        if self.distances is None:
            return pdist(self.points)
        return squareform(self.distances, checks=False).astype(float, copy=False)

    def square(self) -> Floats:
        from scipy.spatial.distance import squareform

        return squareform(self.condensed())

    @cached_property
    def copies(self) -> Ints:
        """Labels that are equal where points are."""
        return np.unique(self.points, axis=0, return_inverse=True)[1].ravel()


class Fit(NamedTuple):
    labels: Ints
    predict: Callable[[Floats], Ints] | None = None  # Where that is not the nearest mean.


class Clusterings(Clustering):
    """A textbook algorithm, which is fitted at each count that is asked for, once."""

    def __init__(
        self, points: Floats, fit: Callable[[int], Fit], merges: Floats | None = None
    ) -> None:
        self.points, self.merges = points, merges
        self.leaves, self.graph = np.arange(len(points)), None
        remember = lru_cache(REMEMBERED_LABELS // (len(points) + 1) + 2, typed=True)
        self._fitted = remember(partial(_exact_fit, points, fit))

    def __call__(self, count: int) -> Ints:
        return self._fitted(count).labels

    cut = __call__

    def predict(self, count: int, points: Floats) -> Ints:
        """Labels for new points: the model's own prediction, or else the nearest cluster mean."""
        labels, predict = self._fitted(count)
        return predict(points) if predict else nearest(points, cluster_means(self.points, labels))


def _exact_fit(points: Floats, fit: Callable[[int], Fit], count: int) -> Fit:
    check_count(count, len(points))
    found = Fit(np.arange(len(points)) % count) if count in (1, len(points)) else fit(count)
    is_full = np.bincount(found.labels, minlength=count).all()
    return found if is_full else Fit(fill_empty(points, found.labels, count))


def fill_empty(points: Floats, labels: Ints, count: int) -> Ints:
    """Give each cluster that came out empty the point farthest from its own cluster's mean."""
    labels = renumber(labels)
    errors = squared_lengths(points - cluster_means(points, labels)[labels])
    for label in range(labels.max() + 1, count):
        has_company = np.bincount(labels)[labels] > 1
        labels[np.where(has_company, errors, -1).argmax()] = label
    return labels


def _linkage(method: str, task: Task) -> Clusterings:
    if method == "ward":  # Ward's formula holds for Euclidean distances alone.
        task = Task(task.points)
    condensed = task.condensed()
    from scipy.cluster.hierarchy import linkage

    merges = linkage(condensed, method) if len(condensed) else np.empty((0, 4))
    return Clusterings(task.points, lambda count: Fit(cut_tree(merges, count)), merges)


def _with_centres(fit: Callable[[Task, int], Fit], task: Task) -> Clusterings:
    """Such a method cannot make more clusters than there are distinct points."""
    return Clusterings(
        task.points, lambda m: fit(task, m) if m <= task.copies.max() else Fit(task.copies)
    )


def _kmeans(task: Task, count: int) -> Fit:
    from sklearn.cluster import KMeans

    with warnings.catch_warnings(action="ignore"):  # About empty clusters, which get filled.
        return Fit(KMeans(count, n_init=10, random_state=task.seed).fit_predict(task.points))


def _random_swap(task: Task, count: int) -> Fit:
    return Fit(random_swap(task.points, count, swaps=task.swaps, seed=task.seed))


def _gmm(task: Task, count: int) -> Fit:
    from sklearn.mixture import GaussianMixture

    # The library's floor on variances is absolute, so the data is brought to one overall scale.
    origin, scale = task.points.mean(0, dtype=float), np.sqrt(task.points.var(0).mean())
    shape = "full" if task.points.shape[1] <= MAX_FULL_COVARIANCE else "diag"
    model = GaussianMixture(count, covariance_type=shape, random_state=task.seed)
    with warnings.catch_warnings(action="ignore"):
        labels = model.fit_predict((task.points - origin) / scale)
    return Fit(labels, lambda points: model.predict((points - origin) / scale))


def _kmedoids(task: Task) -> Clusterings:
    distances = task.square()

    def fit(count: int) -> Fit:
        medoids = kmedoids(distances, count, seed=task.seed)
        return Fit(distances[medoids].argmin(0), partial(nearest, centres=task.points[medoids]))

    return Clusterings(task.points, fit)


def _spectral(task: Task) -> Clusterings:
    """Ng, Jordan and Weiss's method, on Zelnik-Manor and Perona's locally scaled affinities."""
    from scipy.linalg import eigh

    n, affinity = len(task.points), task.square()
    neighbour = min(7, int(np.sqrt(n - 1)))
    reach = np.maximum(np.partition(affinity, neighbour)[:, neighbour], affinity.max() * 1e-6)
    affinity = np.exp(-(affinity**2) / np.maximum(np.outer(reach, reach), 1e-300))
    np.fill_diagonal(affinity, 0)
    weights = np.maximum(affinity.sum(1), 1e-12) ** -0.5
    affinity *= np.outer(weights, weights)

    @cache
    def leading(size: int) -> Floats:
        return eigh(affinity, subset_by_index=(max(n - size, 0), n - 1))[1][:, ::-1]

    def fit(count: int) -> Fit:
        vectors = leading(256 if count <= 256 else n)[:, :count]  # One solution serves a sweep.
        lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return _kmeans(Task(vectors / lengths, seed=task.seed), count)

    return Clusterings(task.points, fit)


ALGORITHMS: dict[str, Callable[[Task], Clusterings]] = {
    "single": partial(_linkage, "single"),
    "average": partial(_linkage, "average"),
    "complete": partial(_linkage, "complete"),
    "ward": partial(_linkage, "ward"),
    "kmeans": partial(_with_centres, _kmeans),
    "random-swap": partial(_with_centres, _random_swap),
    "kmedoids": _kmedoids,
    "gmm": partial(_with_centres, _gmm),
    "spectral": _spectral,
}
USE_DISTANCES = ("single", "average", "complete", "kmedoids", "spectral")


def check_size(algorithm: str, items: int) -> None:
    """Refuse an algorithm that compares every pair, before the items are even embedded."""
    if algorithm in (*USE_DISTANCES, "ward"):
        limit = MAX_SPECTRAL if algorithm == "spectral" else MAX_QUADRATIC
        check_quadratic(items, f"The algorithm {algorithm}", limit)


def clusterings(
    algorithm: str,
    points: Floats,
    seed: int = 0,
    distances: Floats | None = None,
    *,
    swaps: int = SWAPS,
) -> Clusterings:
    """A function from a count to the labels that `algorithm` gives `points`.

    Single, average and complete linkage, k-medoids and spectral clustering use the square matrix
    `distances`, if there is one, in place of Euclidean distances. `swaps` is for Random Swap.

    >>> clusterings("average", np.array([[0.0], [1], [5], [6]]))(2).tolist()
    [0, 0, 1, 1]
    """
    check_choice("algorithm", algorithm, ALGORITHMS)
    check_size(algorithm, len(points))
    return ALGORITHMS[algorithm](Task(np.asarray(points), distances, seed, swaps))
