"""The sweep over counts, which scores a clustering of points or of keywords at each one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, sample_rows
from kwcat.base.errors import check_choice
from kwcat.base.progress import progress
from kwcat.clustering.protocol import Clustering
from kwcat.validity.partition import Partition, as_labels
from kwcat.validity.points import INDICES, kl_of_sums
from kwcat.validity.stability import CsaiCurve, csai_curve

Curve = dict[int, float]
SAMPLE = 10_000  # Points, for the indices that compare every pair.
BEST = {name: index.best for name, index in INDICES.items()} | {"csai": "min"}


@dataclass(frozen=True, eq=False)
class Sweep:
    points: Floats
    counts: Sequence[int]
    clustering: Clustering
    cluster: Callable[[Ints], Clustering]  # Clusters some rows afresh.
    seed: int

    def curve(self, score: Callable[[Ints], float], is_slow: bool = False) -> Curve:
        curve = {}
        with progress("Choosing the count", len(self.counts), show=is_slow) as advance:
            for count in self.counts:
                curve[count] = score(self.clustering.cut(count))
                advance(1)
        return curve

    def point_curves(self, indices: Iterable[str], sample: int = SAMPLE) -> dict[str, Curve]:
        cut = self.clustering.cut
        return point_curves(self.points, cut, self.counts, indices, seed=self.seed, sample=sample)

    def stability(self, rows: Ints, features: Floats, own_prediction: bool) -> CsaiCurve:
        """CSAI of some rows, which have these features."""

        def cluster(part: Ints) -> Callable[[int], Ints]:
            fitted = self.cluster(rows[part])
            return fitted if own_prediction else fitted.cut

        return csai_curve(
            features,
            self.counts,
            cluster,
            self.seed,
            own_prediction=own_prediction,
            show_progress=self.clustering.merges is None,
        )


def point_curves(
    points: Floats,
    labels_at: Callable[[int], Ints],
    counts: Iterable[int],
    indices: Iterable[str] = INDICES,
    *,
    seed: int = 0,
    sample: int = SAMPLE,
) -> dict[str, Curve]:
    """By index, its value at each count. `labels_at(M)` gives labels 0 to M − 1, all in use.

    KL also asks for the counts on either side. With more than `sample` points, SC and Dunn are
    those of one random sample of that size.
    """
    points, counts = np.asarray(points, dtype=float), list(counts)
    curves = {name: dict.fromkeys(counts, np.nan) for name in indices}
    for name in curves:
        check_choice("index", name, INDICES)

    rows = sample_rows(len(points), sample, seed)
    sums, sampled = {}, {}
    with progress("Scoring each count", len(counts), show=len(points) > 500) as advance:
        for count in counts:
            partition = Partition(points, labels_at(count))
            sums[count] = partition.ssw
            labels = as_labels(partition.labels[rows], len(rows))
            if 0 < labels.max() < len(rows) - 1:
                sampled[count] = labels
            for name, curve in curves.items():
                if INDICES[name].formula:
                    curve[count] = INDICES[name](partition)
            advance(1)

    for count in counts if "kl" in curves else []:
        if 1 < count < len(points):
            around = (count - 1, count, count + 1)
            sums |= {m: Partition(points, labels_at(m)).ssw for m in around if m not in sums}
            curves["kl"][count] = kl_of_sums([sums[m] for m in around], count, points.shape[1])

    for name, curve in curves.items():
        if sampled and (pairwise := INDICES[name].pairwise):
            with progress(f"Comparing pairs for {name}", show=len(points) > 5_000):
                values = pairwise(points[rows], list(sampled.values()))
            curve.update(zip(sampled, values.tolist(), strict=True))
    return curves
