"""WB, CH and Xu for items that have only distances (Zhao and Fränti 2014, Eq. 9 and 10).

SSW is the largest distance within any cluster, plus the number of singletons. SSB is the sum,
over pairs of clusters, of their smallest distance. Distances should lie between 0 and 1.
Every index is NaN unless 2 ≤ M ≤ N − 1.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import Floats, Ints, group_members
from kwcat.base.errors import KwcatError
from kwcat.clustering.tree import cut_tree

KEYWORD_INDICES = ("wb", "ch", "xu")
MAX_DOUBLE = 8_000  # Items. For more, two copies of the matrix in double precision pass a gigabyte.


def keyword_sums(distances: ArrayLike, labels: ArrayLike) -> tuple[float, float]:
    """SSW and SSB of one partition.

    >>> keyword_sums([[0, 0.25, 1], [0.25, 0, 0.5], [1, 0.5, 0]], [0, 0, 1])
    (1.25, 0.5)
    """
    matrix = np.asarray(distances)
    groups = np.unique(np.asarray(labels), return_inverse=True)[1]
    if matrix.shape != (len(groups), len(groups)):
        raise KwcatError(
            f"{len(groups)} labels need a {len(groups)} × {len(groups)} distance matrix; "
            f"this one has the shape {matrix.shape}."
        )
    clusters = group_members(groups)
    widest = max(matrix[np.ix_(members, members)].max() for members in clusters)
    between = _between(matrix, groups, np.min)
    singletons = sum(len(members) == 1 for members in clusters)
    return float(widest + singletons), float(np.triu(between, 1).sum())


def sums_along_tree(
    distances: Floats, merges: Floats, most: int | None = None
) -> tuple[Floats, Floats]:
    """SSW and SSB of each cut into up to `most` clusters, indexed by the count, in O(N²) in all."""
    items = len(distances)
    most = most or items
    labels = cut_tree(merges, most)
    if most < items / 2:
        closest, farthest = (_between(distances, labels, pick) for pick in (np.min, np.max))
    else:  # So small clusters are not worth gathering.
        precision = distances.dtype if items <= MAX_DOUBLE else np.float32
        closest, farthest = distances.astype(precision), distances.astype(precision)
        most, labels = items, np.arange(items)
    row_of, pairs = labels.tolist(), merges[:, :2].astype(int).tolist()
    for left, _ in pairs:
        row_of.append(row_of[left])
    alive = np.ones(most, bool)
    widest = float(farthest.diagonal().max())
    singletons = np.count_nonzero(np.bincount(labels) == 1)
    ssw, lost = np.full(most + 1, widest + singletons), np.zeros(most + 1)
    for count, (left, right) in zip(range(most, 1, -1), pairs[items - most :], strict=True):
        kept, gone = row_of[left], row_of[right]
        alive[gone] = False
        # Of each third cluster's two terms the larger goes, as does the pair's own term.
        lost[count] = np.maximum(closest[kept], closest[gone])[alive].sum(dtype=float)
        widest = max(widest, float(farthest[kept, gone]))
        singletons -= (left < items) + (right < items)
        ssw[count - 1] = widest + singletons
        closest[kept] = closest[:, kept] = np.minimum(closest[kept], closest[gone])
        farthest[kept] = farthest[:, kept] = np.maximum(farthest[kept], farthest[gone])
    return ssw, np.cumsum(lost)


def _between(distances: Floats, labels: Ints, pick: Callable[..., Floats]) -> Floats:
    """Clusters × clusters: the least or the greatest distance of their members."""
    clusters = group_members(labels)
    to_items = np.stack([pick(distances[members], axis=0) for members in clusters])
    return np.stack([pick(to_items[:, members], axis=1) for members in clusters])


def indices_from_sums(
    ssw: ArrayLike, ssb: ArrayLike, counts: ArrayLike, items: int
) -> dict[str, Floats]:
    within, between, m = (np.asarray(values, float) for values in (ssw, ssb, counts))
    with np.errstate(divide="ignore", invalid="ignore"):
        values = {
            "wb": m * within / between,
            "ch": (between / (m - 1)) / (within / (items - m)),
            "xu": np.log(np.sqrt(within / items**2)) + np.log(m),
        }
    return {name: np.where((m >= 2) & (m < items), value, np.nan) for name, value in values.items()}


def _index(name: str, distances: ArrayLike, labels: ArrayLike) -> float:
    groups = np.asarray(labels)
    sums = keyword_sums(distances, groups)
    return float(indices_from_sums(*sums, len(np.unique(groups)), len(groups))[name])


def keyword_wb(distances: ArrayLike, labels: ArrayLike) -> float:
    """M · SSW / SSB. Lower is better.

    >>> keyword_wb([[0, 0.25, 1], [0.25, 0, 0.5], [1, 0.5, 0]], [0, 0, 1])
    5.0
    """
    return _index("wb", distances, labels)


def keyword_ch(distances: ArrayLike, labels: ArrayLike) -> float:
    """(SSB / (M − 1)) / (SSW / (N − M)). Higher is better.

    >>> keyword_ch([[0, 0.25, 1], [0.25, 0, 0.5], [1, 0.5, 0]], [0, 0, 1])
    0.4
    """
    return _index("ch", distances, labels)


def keyword_xu(distances: ArrayLike, labels: ArrayLike) -> float:
    """ln √(SSW / N²) + ln M. Lower is better.

    >>> round(keyword_xu([[0, 0.25, 1], [0.25, 0, 0.5], [1, 0.5, 0]], [0, 0, 1]), 3)
    -0.294
    """
    return _index("xu", distances, labels)


def _silhouette(distances: Floats, labels: Ints) -> float:
    from sklearn.metrics import silhouette_score

    return float(silhouette_score(distances, labels, metric="precomputed"))


def _dunn(distances: Floats, labels: Ints) -> float:
    together = labels[:, None] == labels
    widest = distances.max(initial=0, where=together)
    return float(distances.min(initial=np.inf, where=~together) / widest) if widest else np.inf


# The point indices that need no coordinates.
MATRIX_INDICES = {"sc": _silhouette, "dunn": _dunn}
