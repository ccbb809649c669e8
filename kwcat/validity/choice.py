"""The default index: silhouette times the modularity of the neighbour graph. Higher is better."""

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_sums, sample_rows
from kwcat.clustering.graph import Graph
from kwcat.clustering.tree import renumber

SAMPLE = 8_000
MAX_CANDIDATES = 40


def candidate_counts(items: int, fewest: int | None = None, most: int | None = None) -> list[int]:
    """The counts worth trying. The usual top grows slowly, so that a person can read the result."""
    usual = max(3, int(min(items / 2, 3 * items**0.5, 40 * items ** (1 / 6))))
    low = max(fewest or 2, 2)
    high = min(most or max(usual, 2 * low), items - 1)
    if high - low < MAX_CANDIDATES:
        return list(range(low, high + 1))
    return np.unique(np.geomspace(low, high, MAX_CANDIDATES).round().astype(int)).tolist()


def cosine_silhouette(vectors: Floats, labels: Ints) -> float:
    """The mean silhouette of unit vectors, from group sums and so in linear time."""
    own_label = renumber(labels)
    sizes, places = np.bincount(own_label), np.arange(len(labels))
    if len(sizes) < 2:
        return 0.0
    totals = vectors @ group_sums(vectors, own_label).T
    own = 1 - (totals[places, own_label] - 1) / np.maximum(sizes[own_label] - 1, 1)
    totals /= sizes
    totals[places, own_label] = -np.inf
    other = 1 - totals.max(1)
    scores = (other - own) / np.maximum(np.maximum(own, other), 1e-9)
    return float(np.mean(scores * (sizes[own_label] > 1)))


def modularity(graph: Graph, labels: Ints, rows: Ints) -> float:
    """The share of some rows' link weight that stays within groups, less what chance gives."""
    weights = graph.weights[rows]
    within = weights[labels[graph.neighbours[rows]] == labels[rows, None]].sum() / weights.sum()
    shares = np.bincount(labels, graph.degrees) / graph.degrees.sum()
    return float(within - shares @ shares)


def auto_index(vectors: Floats, graph: Graph, labels: Ints) -> float:
    rows = sample_rows(len(labels), SAMPLE)
    silhouette = cosine_silhouette(vectors[rows], labels[rows])
    return max(silhouette, 1e-3) * max(modularity(graph, labels, rows), 0)
