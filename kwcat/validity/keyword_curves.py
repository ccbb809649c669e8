"""Each index's curve over the counts that a list of keywords can be cut into."""

from dataclasses import replace
from functools import partial

import numpy as np

from kwcat.base.arrays import Floats, Ints, sample_rows, unit
from kwcat.base.limits import MAX_QUADRATIC
from kwcat.base.options import Options
from kwcat.clustering.centroids import cluster_means
from kwcat.clustering.graph import neighbour_graph
from kwcat.clustering.smoothed_ward import MAX_LEAVES
from kwcat.clustering.tree import renumber
from kwcat.similarity.space import Space
from kwcat.validity import curves, keywords
from kwcat.validity.choice import MAX_CANDIDATES, auto_index
from kwcat.validity.curves import Curve, Sweep
from kwcat.validity.knees import choose
from kwcat.validity.stability import split_rows

TREES = ("auto", "single", "average", "complete", "ward")
BEST = {"auto": "max"} | curves.BEST


def index_curves(index: str, sweep: Sweep, space: Space, options: Options) -> dict[str, Curve]:
    """The index's curve, with any that come from the same work."""
    if not sweep.counts:
        return {index: {}}
    if index == "auto":
        return {index: _auto_curve(sweep, space)}
    rows = sample_rows(len(space.texts), MAX_LEAVES)
    if index in keywords.KEYWORD_INDICES:
        return _keyword_curves(sweep, space, options, rows)
    is_whole = len(rows) == len(space.texts)
    distances = space.distances if is_whole else None
    if index == "csai":
        features = 1 - distances() if distances else space.points[rows]
        own_prediction = options.algorithm != "auto" and not space.distances
        splits = _splits(len(rows), options)
        seeds = range(options.seed * splits, (options.seed + 1) * splits)
        found = [replace(sweep, seed=s).stability(rows, features, own_prediction) for s in seeds]
        means = np.mean([list(one.values.values()) for one in found], axis=0)
        return {index: dict(zip(sweep.counts, means.tolist(), strict=True))}
    if sweep.clustering.merges is not None and is_whole:  # Cuts cost next to nothing.
        sweep = replace(sweep, counts=range(sweep.counts[0], sweep.counts[-1] + 1))
    if distances and index in keywords.MATRIX_INDICES:
        return {index: sweep.curve(partial(keywords.MATRIX_INDICES[index], distances()))}
    return sweep.point_curves([index])


def index_notes(curve: Curve, items: int, options: Options) -> list[str]:
    """What a user who chose an index should know of how it was read."""
    index = options.index
    if options.max_k == 1 or options.min_k == items:  # There was no choice to make.
        return []
    if (count := choose(curve, BEST[index])) is None:
        return [f"{index} is undefined for this list, so kwcat chose the count as usual."]
    notes, low, high = [], min(curve), max(curve)
    if count == high < items - 1:
        notes.append(f"{index} chose the highest count that was tried. `max_k` tries more.")
    elif count == low < high:
        notes.append(f"{index} chose the lowest count that was tried.")
    if len(curve) <= high - low:
        notes.append(
            f"{len(curve)} of the counts from {low:,} to {high:,} were tried. "
            f"With `min_k` and `max_k` under {MAX_CANDIDATES} apart, each one is."
        )
    if index == "csai":
        rows = min(items, MAX_LEAVES)
        notes.append(
            f"CSAI is the mean of {_splits(rows, options)} splits into {split_rows(rows)}."
        )
    return notes


def _splits(rows: int, options: Options) -> int:
    """CSAI's curve is so flat that on one split, chance decides where it is lowest."""
    if options.index != "csai":
        return 1
    return int(np.clip(30_000 // rows, 10, 200)) if options.algorithm in TREES else 3


def _auto_curve(sweep: Sweep, space: Space) -> Curve:
    vectors, graph = sweep.clustering.points, sweep.clustering.graph
    if graph is None:
        vectors, graph = space.vectors, neighbour_graph(space.vectors)
    is_slow = sweep.clustering.merges is None or len(vectors) > MAX_QUADRATIC
    return sweep.curve(partial(auto_index, vectors, graph), is_slow)


def _keyword_curves(sweep: Sweep, space: Space, options: Options, rows: Ints) -> dict[str, Curve]:
    clustering, counts, items = sweep.clustering, list(sweep.counts), len(space.texts)
    if (merges := clustering.merges) is None:
        distances = _distances(space, rows)
        cuts = (renumber(clustering.cut(count)[rows]) for count in counts)
        ssw, ssb = np.array([keywords.keyword_sums(distances, labels) for labels in cuts]).T
    else:
        # The paper tries every count. The default method keeps to those of its own index.
        most = counts[-1] if options.algorithm == "auto" else options.max_k or items
        counts = list(range(counts[0], min(most, len(merges)) + 1))
        if len(merges) + 1 < items:
            distances = _cosine_distances(cluster_means(space.vectors, clustering.leaves))
        else:
            distances = _distances(space, np.arange(items))
        sums = keywords.sums_along_tree(distances, merges, max(counts, default=1))
        ssw, ssb = (own[counts] for own in sums)
    if not distances.any():  # Identical items are one group, which no index can say.
        return {name: {} for name in keywords.KEYWORD_INDICES}
    found = keywords.indices_from_sums(ssw, ssb, counts, len(distances))
    return {name: dict(zip(counts, found[name].tolist(), strict=True)) for name in found}


def _distances(space: Space, rows: Ints) -> Floats:
    if space.distances and len(rows) == len(space.texts):
        return space.distances()
    return _cosine_distances((space.vectors if space.distances else space.points)[rows])


def _cosine_distances(points: Floats) -> Floats:
    directions = unit(points)
    # In place, as fresh matrices of this size cost more than the arithmetic.
    distances = -directions @ directions.T
    distances += 1
    np.fill_diagonal(distances, 0)
    distances /= distances.max() or 1
    return distances.clip(0, out=distances)
