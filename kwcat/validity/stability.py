"""CSAI, the cluster stability assessment index of Tarekegn, Tessem and Rabbi. Lower is better.

Part of the data is held out, and each partition of the rest is clustered. A clustering is stable
if the held-out points that fall in a cluster have the same mean as the points that formed it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError
from kwcat.base.progress import progress
from kwcat.clustering.centroids import cluster_means, nearest
from kwcat.validity.partition import as_labels, as_points

PARTITIONS = 4
HELD_OUT = 0.2
SMALLEST_PARTITION = 50  # Below this, disjoint partitions would allow only tiny counts.


@dataclass(frozen=True, eq=False)
class Split:
    validation: Ints
    partitions: list[Ints]
    overlapping: bool

    def __str__(self) -> str:
        kind = "overlapping subsamples" if self.overlapping else "disjoint partitions"
        return (
            f"{len(self.partitions)} {kind} of {len(self.partitions[-1]):,}, "
            f"with {len(self.validation):,} held out"
        )


@dataclass(frozen=True, eq=False)
class CsaiCurve:
    values: dict[int, float]  # By count. NaN above a partition's size.
    skipped: dict[int, int]  # By count, the clusters that no held-out point chose.
    split: Split


class Csai(float):
    """The index, with the number of clusters `skipped` for want of held-out points.

    `split` says how the data was divided, and is None where the caller divided it.
    """

    skipped: int = 0
    split: Split | None = None


def split_rows(
    n: int, seed: int = 0, partitions: int = PARTITIONS, held_out: float = HELD_OUT
) -> Split:
    """Shuffle, hold a share out, and divide the rest. Short data gets overlapping subsamples.

    >>> print(split_rows(1000), split_rows(36), sep="\\n")
    4 disjoint partitions of 200, with 200 held out
    4 overlapping subsamples of 23, with 7 held out
    """
    if partitions < 1 or not 0 < held_out < 1:
        raise KwcatError(
            "CSAI needs at least 1 partition and a held-out share between 0 and 1; "
            f"got {partitions} and {held_out}."
        )
    random = np.random.default_rng(seed)
    validation, rest = np.split(random.permutation(n), [max(1, round(n * held_out))])
    size = min(SMALLEST_PARTITION, round(0.8 * len(rest)))
    overlapping = len(rest) // partitions < size
    if overlapping:
        parts = [random.choice(rest, size, replace=False) for _ in range(partitions)]
    else:
        parts = np.array_split(rest, partitions)
    return Split(np.sort(validation), [np.sort(part) for part in parts], overlapping)


def csai_curve(
    features: Floats,
    counts: Iterable[int],
    cluster: Callable[[Ints], Any],
    seed: int = 0,
    *,
    own_prediction: bool = False,
    show_progress: bool = False,
) -> CsaiCurve:
    """CSAI at each count, on one split.

    `cluster(rows)` returns a function from a count M to labels 0 to M − 1 for those rows. Held-out
    points go to the nearest cluster mean, or, with `own_prediction`, where that function's
    `predict(M, features)` sends them.
    """
    split = split_rows(len(features), seed)
    validation = features[split.validation]
    counts = list(counts)
    possible = [count for count in counts if count <= len(split.partitions[-1])]
    shifts: dict[int, list[_Shift]] = {count: [] for count in possible}
    steps = len(split.partitions) * len(possible)
    with progress("Testing stability", steps, show=show_progress) as advance:
        for rows in split.partitions if possible else []:
            training, labels_at = features[rows], cluster(rows)
            for count in possible:
                predicted = labels_at.predict(count, validation) if own_prediction else None
                shifts[count].append(_shift(training, labels_at(count), validation, predicted))
                advance(1)
    scores = {count: _combine(found) for count, found in shifts.items()}
    return CsaiCurve(
        {count: float(scores.get(count, np.nan)) for count in counts},
        {count: score.skipped for count, score in scores.items()},
        split,
    )


def csai(
    points: ArrayLike,
    clusterer: Any,
    *,
    seed: int = 0,
    partitions: int = PARTITIONS,
    held_out: float = HELD_OUT,
) -> Csai:
    """CSAI of any scikit-learn clusterer: the mean RMSE between a cluster's two means, over R.

    R is the largest spread between the features of any one training mean, so give features a
    common scale, and compare methods at equal counts. Held-out points go where the model's
    `predict` sends them, or else to the nearest mean. Noise (label −1) belongs to no cluster.
    NaN if R is 0, as with one feature, or if more clusters are asked for than a partition can hold.

    >>> from sklearn.cluster import KMeans
    >>> from sklearn.datasets import load_iris
    >>> csai(load_iris().data, KMeans(3, n_init=10, random_state=0)) < 0.05
    True
    """
    from sklearn.base import clone

    data = as_points(points)
    if not hasattr(clusterer, "fit_predict"):
        raise KwcatError(
            f"CSAI clusters the data itself, so it needs a clusterer such as KMeans(3); "
            f"got {type(clusterer).__name__}."
        )
    split = split_rows(len(data), seed, partitions, held_out)
    validation = data[split.validation]
    count = getattr(clusterer, "n_clusters", None) or getattr(clusterer, "n_components", None)
    fits_in = (count if isinstance(count, int) else 1) <= len(split.partitions[-1])
    shifts = []
    for rows in split.partitions if fits_in else []:
        model = clone(clusterer, safe=False)
        labels = np.asarray(model.fit_predict(data[rows]))
        predicted = np.asarray(model.predict(validation)) if hasattr(model, "predict") else None
        if (clustered := labels >= 0).any():
            used, labels = np.unique(labels[clustered], return_inverse=True)
            if predicted is not None:
                predicted = np.where(np.isin(predicted, used), used.searchsorted(predicted), -1)
            shifts.append(_shift(data[rows[clustered]], labels, validation, predicted))
    score = _combine(shifts)
    score.split = split
    return score


def csai_of_partitions(
    partitions: Sequence[tuple[ArrayLike, ArrayLike]], validation: ArrayLike
) -> Csai:
    """CSAI of partitions that are clustered already, each given as (points, labels).

    >>> first = [(0, 2), (2, 4), (8, 4), (10, 6)], [0, 0, 1, 1]
    >>> second = [(1, 1), (1, 3), (9, 3), (11, 5)], [0, 0, 1, 1]
    >>> round(csai_of_partitions([first, second], [(1, 3), (2, 4), (9, 5)]), 6)
    0.109085
    """
    held, shifts = as_points(validation), []
    for points, labels in partitions:
        training = as_points(points)
        shifts.append(_shift(training, as_labels(labels, len(training)), held))
    return _combine(shifts)


class _Shift(NamedTuple):
    """How far the held-out points lie from one partition's clusters."""

    rmse: float
    spread: float
    skipped: int


def _shift(
    training: Floats, labels: Ints, validation: Floats, predicted: Ints | None = None
) -> _Shift:
    means = cluster_means(training, labels)
    if predicted is None:
        predicted = nearest(validation, means)
    elif (predicted < 0).any():
        validation, predicted = validation[predicted >= 0], predicted[predicted >= 0]
    reached, predicted = np.unique(predicted, return_inverse=True)
    rmse = np.nan
    if len(reached):
        gaps = means[reached] - cluster_means(validation, predicted)
        rmse = float(np.sqrt((gaps**2).mean(1)).mean())
    return _Shift(rmse, float(np.ptp(means, axis=1).max()), len(means) - len(reached))


def _combine(shifts: list[_Shift]) -> Csai:
    spread = max((shift.spread for shift in shifts), default=0)
    score = Csai(np.mean([shift.rmse for shift in shifts]) / spread if spread else np.nan)
    score.skipped = sum(shift.skipped for shift in shifts)
    return score
