"""How many clusters numeric data has, by each index."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError, check_choice
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.algorithms import ALGORITHMS, clusterings
from kwcat.clustering.protocol import Clustering
from kwcat.clustering.random_swap import SWAPS
from kwcat.clustering.sweep import SEARCH_SAMPLE, sweep
from kwcat.validity.curves import BEST, SAMPLE, Curve, Sweep
from kwcat.validity.knees import KNEES, choose
from kwcat.validity.partition import as_points
from kwcat.validity.points import INDICES

MAX_COUNT = 1_000
WEAK_SILHOUETTE = 0.25
# By name, what is subtracted from each feature and what it is then divided by.
SCALES: dict[str, Callable[[Floats], tuple[Any, Any]]] = {
    "none": lambda points: (0, 1),
    "minmax": lambda points: (points.min(0), np.ptp(points, axis=0)),
    "standard": lambda points: (points.mean(0), points.std(0)),
}


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """Each index's curve over the counts, and the count that it chooses."""

    points: Floats  # After scaling.
    algorithm: str
    counts: range
    curves: dict[str, Curve]  # NaN where an index is undefined.
    chosen: dict[str, int | None]
    notes: tuple[str, ...]  # Sampling, and whatever else bears on reading the result.
    _clusterings: Clustering

    @property
    def at_edge(self) -> list[str]:
        """The indices whose choice is an end of the range, and so might lie beyond it."""
        return [name for name, m in self.chosen.items() if m in (self.counts[0], self.counts[-1])]

    @property
    def count(self) -> int | None:
        """The most frequent choice. Knees count only if nothing else does.

        Several indices drift to the top of any range, and would agree there by accident. The
        silhouette does not, so the top counts unless the silhouette prefers another count.
        """
        votes = {name: count for name, count in self.chosen.items() if count}
        top = self.counts[-1]
        firm = [
            count
            for name, count in votes.items()
            if BEST[name] in ("min", "max") and (count < top or votes.get("sc", top) == top)
        ]
        tally = Counter(firm or votes.values())
        return max(sorted(tally), key=tally.__getitem__, default=None)

    @property
    def labels(self) -> Ints:
        """By point, its cluster at `count`."""
        if self.count is None:
            raise KwcatError("No index chose a count. Name one with labels_at(count).")
        return self.labels_at(self.count)

    def labels_at(self, count: int) -> Ints:
        if count not in self.counts:
            low, high = self.counts[0], self.counts[-1]
            raise KwcatError(f"The counts tried were {low} to {high}; got {count}.")
        return self._clusterings(int(count))

    def __repr__(self) -> str:
        return f"Validation(count={self.count}, chosen={self.chosen})"


@one_blas_thread()
def validate(
    points: ArrayLike,
    *,
    min_k: int | None = None,
    max_k: int | None = None,
    algorithm: str = "auto",
    index: str | Iterable[str] | None = None,
    scale: str = "none",
    knee: str = "second-difference",
    seed: int = 0,
    swaps: int = SWAPS,
    sample: int = SAMPLE,
) -> Validation:
    """Cluster the rows of `points` at every count, by default 2 to √N, and let each index choose.

    The algorithm "auto" is k-means with each count started from its neighbours. `index` names
    one or several; the default is all but "csai", which clusters four more times. `swaps` is
    Random Swap's number of trials. SC and Dunn use at most `sample` points.

    >>> import numpy as np
    >>> corners = np.repeat([[0, 0], [0, 9], [9, 0], [9, 9]], 25, axis=0)
    >>> noise = np.random.default_rng(0).normal(size=(100, 2))
    >>> validate(corners + noise, index=["ch", "sc"])
    Validation(count=4, chosen={'ch': 4, 'sc': 4})
    """
    names = _index_names(index)
    check_choice("algorithm", algorithm, ["auto", *ALGORITHMS])
    check_choice("scale", scale, SCALES)
    check_choice("knee", knee, KNEES)
    wholes = {"min_k": min_k, "max_k": max_k, "seed": seed, "swaps": swaps, "sample": sample}
    for option, value in wholes.items():
        least = {"seed": 0, "sample": 3}.get(option, 1)
        if value is not None and not (isinstance(value, Integral) and least <= int(value) < 2**32):
            raise KwcatError(f"`{option}` takes a whole number from {least} up; got {value!r}.")

    data = as_points(points)
    offset, spread = SCALES[scale](data)
    data = (data - offset) / np.where(np.ptp(data, axis=0) > 0, spread, 1)
    counts, notes = _counts(data, min_k, max_k)

    def cluster(rows: Ints | slice) -> Clustering:
        if algorithm == "auto":
            return sweep(data[rows], counts[-1], seed)
        return clusterings(algorithm, data[rows], seed, swaps=swaps)

    swept = Sweep(data, counts, cluster(slice(None)), cluster, seed)
    on_points = [name for name in names if name in INDICES]
    curves = swept.point_curves(on_points, sample)
    if "csai" in names:
        found = swept.stability(np.arange(len(data)), data, own_prediction=True)
        curves["csai"] = found.values
        notes.append(
            f"CSAI used {found.split}. Over all counts it skipped "
            f"{sum(found.skipped.values()):,} clusters that no held-out point fell in."
        )
    notes += _cautions(data, algorithm, on_points, sample)
    if (best := choose(curves.get("sc", {}), "max")) and curves["sc"][best] < WEAK_SILHOUETTE:
        notes.append(
            f"The silhouette stays under {WEAK_SILHOUETTE}, so there may be no real clusters."
        )
    chosen = {name: choose(curve, BEST[name], knee) for name, curve in curves.items()}
    return Validation(data, algorithm, counts, curves, chosen, tuple(notes), swept.clustering)


def _index_names(index: str | Iterable[str] | None) -> list[str]:
    names = [index] if isinstance(index, str) else list(index or ["auto"])
    for name in names:
        check_choice("index", name, ["auto", *BEST])
    return [name for name in BEST if name in names or ("auto" in names and name in INDICES)]


def _counts(points: Floats, min_k: int | None, max_k: int | None) -> tuple[range, list[str]]:
    n, low = len(points), min_k or 2
    if n < 4:
        raise KwcatError(f"Choosing a number of clusters takes at least 4 points; got {n}.")
    most = min(n - 1, MAX_COUNT)
    high = max_k or min(math.isqrt(n) if low < max(math.isqrt(n), 3) else 2 * low, most)
    if not low <= high <= most:
        raise KwcatError(
            f"Cannot try {low} to {max(high, low) if max_k is None else high} clusters. "
            f"For {n:,} points, choose `min_k` up to `max_k`, and that up to {most:,}."
        )
    distinct = len(np.unique(points, axis=0))
    if distinct < max(low, 2):
        raise KwcatError(
            f"Cannot make {max(low, 2)} clusters: of the {n:,} points, only {distinct} "
            f"{'is' if distinct == 1 else 'are'} distinct."
        )
    notes = []
    if distinct < high:
        notes.append(f"Only {distinct} points are distinct, so no more clusters were tried.")
    elif max_k is None and low == high < min(most, distinct):
        notes.append("With so few points, only one count was tried. `max_k` tries more.")
    return range(low, min(high, distinct) + 1), notes


def _cautions(points: Floats, algorithm: str, names: list[str], sample: int) -> list[str]:
    notes, n = [], len(points)
    if algorithm == "auto" and n > SEARCH_SAMPLE:
        notes.append(
            f"Centres were sought on a random {SEARCH_SAMPLE:,} points, then refined on all {n:,}."
        )
    if n > sample and (sampled := [name for name in names if INDICES[name].pairwise]):
        notes.append(
            f"A random {sample:,} of the {n:,} points stood in for {' and '.join(sampled)}; "
            "`sample` changes that."
        )
    spreads = points.std(0)[np.ptp(points, axis=0) > 0]
    if spreads.max() > 20 * spreads.min():
        notes.append(
            "Some features vary over 20 times as much as others, and so decide the result. "
            'If they are in different units, try `scale="minmax"` or `scale="standard"`.'
        )
    return notes
