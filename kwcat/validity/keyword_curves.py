"""Each index's curve over the counts that a list of keywords can be cut into."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kwcat.base.arrays import Floats, Ints, sample_rows, unit
from kwcat.base.limits import MAX_QUADRATIC
from kwcat.base.options import Options
from kwcat.base.progress import progress
from kwcat.clustering.algorithms import Clusterings
from kwcat.clustering.centroids import cluster_means
from kwcat.clustering.graph import neighbour_graph
from kwcat.clustering.smoothed_ward import MAX_LEAVES, SmoothedWard
from kwcat.clustering.tree import renumber
from kwcat.similarity.space import Space
from kwcat.validity.choice import MAX_CANDIDATES, auto_index, candidate_counts
from kwcat.validity.curves import BEST as BEST_FOR_POINTS
from kwcat.validity.curves import point_curves
from kwcat.validity.keywords import (
    KEYWORD_INDICES,
    MATRIX_INDICES,
    indices_from_sums,
    keyword_sums,
    sums_along_tree,
)
from kwcat.validity.knees import choose
from kwcat.validity.points import INDICES
from kwcat.validity.stability import csai_curve, split_rows

Curve = dict[int, float]
BEST = {"auto": "max"} | BEST_FOR_POINTS


@dataclass(frozen=True, eq=False)
class Sweep:
    space: Space
    clustering: SmoothedWard | Clusterings
    cluster: Callable[[Ints], SmoothedWard | Clusterings]  # Clusters some rows afresh.
    options: Options

    @cached_property
    def counts(self) -> list[int]:
        return candidate_counts(len(self.space.texts), self.options.min_k, self.options.max_k)

    def cut(self, count: int) -> Ints:
        return _cuts(self.clustering)(count)

    def curves(self, index: str) -> dict[str, Curve]:
        """The index's curve, with any that come from the same work."""
        if not self.counts:
            return {index: {}}
        if index in KEYWORD_INDICES:
            return self._keyword_curves()
        if index in INDICES:
            return {index: self._point_curve(index)}
        return {index: self._auto_curve() if index == "auto" else self._csai_curve()}

    def notes(self, index: str, curve: Curve) -> list[str]:
        """What a user who chose this index should know of how it was read."""
        options, items = self.options, len(self.space.texts)
        if options.max_k == 1 or options.min_k == items:  # There was no choice to make.
            return []
        if (count := choose(curve, BEST[index])) is None:
            return [f"{index} is undefined for this list, so the default index chose the count."]
        notes, low, high = [], min(curve), max(curve)
        if count == high < items - 1:
            notes.append(f"{index} chose the highest count that was tried. --max-k tries more.")
        elif count == low < high:
            notes.append(f"{index} chose the lowest count that was tried.")
        if len(curve) <= high - low:
            notes.append(
                f"{len(curve)} of the counts from {low:,} to {high:,} were tried. "
                f"With --min-k and --max-k under {MAX_CANDIDATES} apart, each one is."
            )
        if index == "csai":
            notes.append(f"CSAI used {split_rows(len(self._sample), options.seed)}.")
        return notes

    @cached_property
    def _sample(self) -> Ints:
        return sample_rows(len(self.space.texts), MAX_LEAVES)

    @property
    def _is_whole(self) -> bool:
        return len(self.space.texts) <= MAX_LEAVES

    def _point_curve(self, index: str) -> Curve:
        space, counts = self.space, self.counts
        if self.clustering.merges is not None and self._is_whole:  # Cuts cost next to nothing.
            counts = list(range(counts[0], counts[-1] + 1))
        if space.distances and self._is_whole and index in MATRIX_INDICES:
            distances, score = space.distances(), MATRIX_INDICES[index]
            return {count: score(distances, self.cut(count)) for count in counts}
        return point_curves(space.points, self.cut, counts, [index], seed=self.options.seed)[index]

    def _auto_curve(self) -> Curve:
        clustering = self.clustering
        if isinstance(clustering, SmoothedWard):
            vectors, graph = clustering.vectors, clustering.graph
        else:
            vectors, graph = self.space.vectors, neighbour_graph(self.space.vectors)
        is_slow = clustering.merges is None or len(vectors) > MAX_QUADRATIC
        curve = {}
        with progress("Choosing the count", len(self.counts), show=is_slow) as advance:
            for count in self.counts:
                curve[count] = auto_index(vectors, graph, self.cut(count))
                advance(1)
        return curve

    def _csai_curve(self) -> Curve:
        rows, space = self._sample, self.space
        is_textbook = isinstance(self.clustering, Clusterings)
        if space.distances and self._is_whole:
            features = 1 - space.distances()
        else:
            features = space.points[rows]
        return csai_curve(
            features,
            self.counts,
            lambda part: _cuts(self.cluster(rows[part])),
            self.options.seed,
            own_prediction=is_textbook and not space.distances,
            show_progress=self.clustering.merges is None,
        ).values

    def _keyword_curves(self) -> dict[str, Curve]:
        clustering, options, items = self.clustering, self.options, len(self.space.texts)
        if clustering.merges is None:
            counts, distances = self.counts, self._distances(self._sample)
            cuts = (renumber(self.cut(count)[self._sample]) for count in counts)
            ssw, ssb = np.array([keyword_sums(distances, labels) for labels in cuts]).T
        else:
            # The paper tries every count. The default method keeps to those of its own index.
            is_default = isinstance(clustering, SmoothedWard)
            most = self.counts[-1] if is_default else min(options.max_k or items, items - 1)
            counts = list(range(self.counts[0], min(most, len(clustering.merges)) + 1))
            if isinstance(clustering, SmoothedWard) and not self._is_whole:
                distances = _cosine_distances(cluster_means(self.space.vectors, clustering.leaves))
            else:
                distances = self._distances(np.arange(items))
            ssw, ssb = (sums[counts] for sums in sums_along_tree(distances, clustering.merges))
        if not distances.any():  # Identical items are one group, which no index can say.
            return {name: {} for name in KEYWORD_INDICES}
        curves = indices_from_sums(ssw, ssb, counts, len(distances))
        return {name: dict(zip(counts, curves[name].tolist(), strict=True)) for name in curves}

    def _distances(self, rows: Ints) -> Floats:
        space = self.space
        if space.distances and len(rows) == len(space.texts):
            return space.distances()
        return _cosine_distances((space.vectors if space.distances else space.points)[rows])


def _cuts(clustering: SmoothedWard | Clusterings) -> Callable[[int], Ints]:
    """Indices judge the default tree's own cuts, as refining each would take too long."""
    return clustering.cut if isinstance(clustering, SmoothedWard) else clustering


def _cosine_distances(points: Floats) -> Floats:
    directions = unit(points)
    # In place, as fresh matrices of this size cost more than the arithmetic.
    distances = -directions @ directions.T
    distances += 1
    np.fill_diagonal(distances, 0)
    distances /= distances.max() or 1
    return distances.clip(0, out=distances)
