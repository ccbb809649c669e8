"""Indices for numeric data, after Zhao and Fränti (2014).

There are N points with D features in M clusters. SSW sums the squared distances of the points to
their centroids, and SSB those of the centroids to the overall mean, once for each point. An
undefined value is NaN: every index at M = N, and all but Ball-Hall, Xu and BIC at M = 1.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError
from kwcat.clustering.centroids import cluster_means
from kwcat.validity.pairwise import dunn_indices, silhouettes
from kwcat.validity.partition import Partition, euclidean


@dataclass(frozen=True)
class Index:
    """How to compute an index, and how to read its curve. KL has no formula for one clustering."""

    best: str  # "min", "max", or the knee of a "falling" or "rising" curve.
    formula: Callable[[Partition], float] | None = None
    pairwise: Callable[[Floats, Sequence[Ints]], Floats] | None = None
    fewest: int = 2  # Clusters.
    if_exact: float | None = None  # The value where SSW is 0.

    def __call__(self, partition: Partition) -> float:
        if not self.fewest <= partition.m < partition.n:
            return np.nan
        if self.if_exact is not None and partition.ssw == 0:
            return self.if_exact
        if self.pairwise:
            return float(self.pairwise(partition.points, [partition.labels])[0])
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(self.formula(partition)) if self.formula else np.nan


def _dbi(p: Partition) -> float:
    return ((p.scatter[:, None] + p.scatter) / p.gaps).max(1).mean()


def _sci(p: Partition) -> float:
    terms = (p.sizes / p.n * p.gaps.min(1) / p.scatter)[p.scatter > 0]
    return terms.sum() if len(terms) else np.nan


def _bic(p: Partition) -> float:
    freedom = p.d * (p.n - p.m)
    likelihood = (
        p.sizes @ np.log(p.sizes / p.n)
        - p.n * p.d / 2 * np.log(2 * np.pi * p.ssw / freedom)
        - freedom / 2
    )
    return likelihood - p.m * (p.d + 1) / 2 * np.log(p.n)


def _s_dbw(p: Partition) -> float:
    sigmas = np.linalg.norm(cluster_means(p.residuals**2, p.labels), axis=1)
    radius = np.sqrt(sigmas.sum()) / p.m
    # Row k counts cluster k's points near each midpoint, and near each centroid.
    at_midpoint, at_centroid = np.zeros((2, p.m, p.m))
    for k, members in enumerate(p.members):
        in_reach = p.gaps[k] <= 2.000001 * (p.radii[members].max() + radius)
        others = np.append(np.flatnonzero(in_reach), k)
        places = np.concatenate([(p.centroids[others] + p.centroids[k]) / 2, p.centroids[others]])
        near = (euclidean(places, p.points[members]) <= radius).sum(1)
        at_midpoint[k, others], at_centroid[k, others] = near.reshape(2, -1)
    at_centroid += at_centroid.diagonal().copy()
    peaks = np.maximum(at_centroid, at_centroid.T)
    density = np.where(peaks > 0, (at_midpoint + at_midpoint.T) / peaks, 0)
    scattering = sigmas.mean() / np.linalg.norm(p.points.var(0))
    return scattering + density[np.triu_indices(p.m, 1)].mean()


INDICES: dict[str, Index] = {
    "ball_hall": Index("falling", lambda p: p.ssw / p.m, fewest=1),
    "ch": Index("max", lambda p: p.ssb / (p.m - 1) / (p.ssw / (p.n - p.m)), if_exact=np.inf),
    "hartigan": Index("rising", lambda p: np.log(p.ssb / p.ssw), if_exact=np.inf),
    "kl": Index("max"),
    "xu": Index("min", lambda p: p.d / 2 * np.log(p.ssw / (p.d * p.n**2)) + np.log(p.m), fewest=1),
    "wb": Index("min", lambda p: p.m * p.ssw / p.ssb, if_exact=0.0),
    "dunn": Index("max", pairwise=dunn_indices, if_exact=np.inf),
    "dbi": Index("min", _dbi, if_exact=0.0),
    "sc": Index("max", pairwise=silhouettes),
    "sci": Index("max", _sci),
    "xie_beni": Index("min", lambda p: p.ssw / (p.n * p.gaps.min() ** 2), if_exact=0.0),
    "bic": Index("max", _bic, fewest=1),
    "s_dbw": Index("min", _s_dbw),
}


def ssw(points: ArrayLike, labels: ArrayLike) -> float:
    """The sum of squares within clusters: Σ ‖x − its centroid‖².

    >>> ssw([0, 2, 10, 12], list("aabb"))
    4.0
    """
    return float(Partition.of(points, labels).ssw)


def ssb(points: ArrayLike, labels: ArrayLike) -> float:
    """The sum of squares between clusters: Σ n_k ‖c_k − overall mean‖².

    >>> ssb([0, 2, 10, 12], list("aabb"))
    100.0
    """
    return float(Partition.of(points, labels).ssb)


def ball_hall(points: ArrayLike, labels: ArrayLike) -> float:
    """SSW / M (Ball and Hall 1965). It falls with M: take the knee.

    >>> ball_hall([0, 2, 10, 12], list("aabb"))
    2.0
    """
    return INDICES["ball_hall"](Partition.of(points, labels))


def ch(points: ArrayLike, labels: ArrayLike) -> float:
    """(SSB / (M − 1)) / (SSW / (N − M)) (Caliński and Harabasz 1974). Higher is better.

    Where SSW is 0 it is infinite; scikit-learn returns 1 there.

    >>> ch([0, 2, 10, 12], list("aabb"))
    50.0
    """
    return INDICES["ch"](Partition.of(points, labels))


def hartigan(points: ArrayLike, labels: ArrayLike) -> float:
    """ln(SSB / SSW) (Hartigan 1975). It rises with M: take the knee. Infinite where SSW is 0.

    >>> round(hartigan([0, 2, 10, 12], list("aabb")), 3)
    3.219
    """
    return INDICES["hartigan"](Partition.of(points, labels))


def kl(points: ArrayLike, labels: ArrayLike, coarser: ArrayLike, finer: ArrayLike) -> float:
    """|Δ_M / Δ_M+1| (Krzanowski and Lai 1988). Higher is better.

    Δ_M = (M − 1)^(2/D) SSW_M−1 − M^(2/D) SSW_M, so it also needs the labels of a `coarser`
    clustering with M − 1 clusters and of a `finer` one with M + 1.

    >>> kl([0, 2, 10, 12], list("aabb"), coarser=list("aaaa"), finer=list("aabc"))
    44.0
    """
    fewer, own, more = (Partition.of(points, each) for each in (coarser, labels, finer))
    if (fewer.m, more.m) != (own.m - 1, own.m + 1):
        raise KwcatError(
            f"KL at {own.m} clusters needs clusterings with {own.m - 1} and {own.m + 1}; "
            f"got {fewer.m} and {more.m}."
        )
    return kl_of_sums([fewer.ssw, own.ssw, more.ssw], own.m, own.d)


def kl_of_sums(sums: Sequence[float], count: int, features: int) -> float:
    """KL from the SSW at `count` − 1, `count` and `count` + 1."""
    before, after = np.diff(np.arange(count - 1, count + 2) ** (2 / features) * sums)
    with np.errstate(divide="ignore", invalid="ignore"):
        return float(abs(before / after))


def xu(points: ArrayLike, labels: ArrayLike) -> float:
    """D ln √(SSW / (D N²)) + ln M (Xu 1997). Lower is better. −∞ where SSW is 0.

    >>> round(xu([0, 2, 10, 13], list("aabb")), 3)
    0.243
    """
    return INDICES["xu"](Partition.of(points, labels))


def wb(points: ArrayLike, labels: ArrayLike) -> float:
    """M · SSW / SSB (Zhao and Fränti 2014). Lower is better.

    >>> wb([0, 2, 10, 12], list("aabb"))
    0.08
    """
    return INDICES["wb"](Partition.of(points, labels))


def dunn(points: ArrayLike, labels: ArrayLike) -> float:
    """The closest pair across clusters over the farthest inside one (Dunn 1974). Higher is better.

    Infinite where SSW is 0. It takes quadratic time and linear memory.

    >>> dunn([0, 2, 10, 12], list("aabb"))
    4.0
    """
    return INDICES["dunn"](Partition.of(points, labels))


def dbi(points: ArrayLike, labels: ArrayLike) -> float:
    """The mean over k of max_l (S_k + S_l) / d_kl (Davies and Bouldin 1979). Lower is better.

    S_k is cluster k's mean distance to its centroid, and d_kl the distance between centroids.

    >>> dbi([0, 2, 10, 12], list("aabb"))
    0.2
    """
    return INDICES["dbi"](Partition.of(points, labels))


def sc(points: ArrayLike, labels: ArrayLike) -> float:
    """The mean silhouette (b − a) / max(a, b) (Rousseeuw 1987). Higher is better.

    a is a point's mean distance to the rest of its cluster, and b its smallest mean distance to
    another. A point alone in its cluster scores 0. It takes quadratic time and linear memory.

    >>> round(sc([0, 2, 10, 12], list("aabb")), 3)
    0.798
    """
    return INDICES["sc"](Partition.of(points, labels))


def sci(points: ArrayLike, labels: ArrayLike) -> float:
    """Σ (n_k / N) min_l d_kl / S_k, as in Zhao's software. Higher is better.

    It is not the simplified silhouette. Clusters with S_k = 0 are left out; NaN if all are.

    >>> sci([0, 2, 10, 12], list("aabb"))
    10.0
    """
    return INDICES["sci"](Partition.of(points, labels))


def xie_beni(points: ArrayLike, labels: ArrayLike) -> float:
    """SSW / (N min d_kl²) (Xie and Beni 1991), for hard clusters. Lower is better.

    >>> xie_beni([0, 2, 10, 12], list("aabb"))
    0.01
    """
    return INDICES["xie_beni"](Partition.of(points, labels))


def bic(points: ArrayLike, labels: ArrayLike) -> float:
    """L − M (D + 1) / 2 · ln N, for spherical Gaussians of one variance. Higher is better.

    With v = SSW / (D (N − M)), L = Σ n_k ln(n_k / N) − N D / 2 · ln(2πv) − D (N − M) / 2.

    >>> round(bic([0, 2, 10, 12], list("aabb")), 3)
    -11.607
    """
    return INDICES["bic"](Partition.of(points, labels))


def s_dbw(points: ArrayLike, labels: ArrayLike) -> float:
    """Scattering plus density between clusters (Halkidi and Vazirgiannis 2001). Lower is better.

    Scattering is the clusters' mean norm of variances over the data's. Density is, on average
    over pairs of clusters, their points near the centroids' midpoint over those near the denser
    centroid, or 0 if there are none there.

    >>> round(s_dbw([0, 2, 10, 12], list("aabb")), 3)
    0.038
    """
    return INDICES["s_dbw"](Partition.of(points, labels))
