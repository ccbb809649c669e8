"""The default algorithm: a Ward tree over vectors that were smoothed along a neighbour graph."""

from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_sums, unit
from kwcat.clustering.algorithms import fill_empty
from kwcat.clustering.cells import cell_centres, nearest_centres, nearest_in_use
from kwcat.clustering.centroids import cluster_means
from kwcat.clustering.graph import Graph, neighbour_graph, smooth
from kwcat.clustering.protocol import Clustering
from kwcat.clustering.tree import cut_tree, without_emptying
from kwcat.clustering.ward import ward_tree

CELLS = 1_500
MAX_LEAVES = 2 * CELLS  # A longer list has cells of keywords for leaves.
REFINEMENTS = 3


@dataclass(eq=False)
class SmoothedWard(Clustering):
    points: Floats
    graph: Graph
    leaves: Ints
    merges: Floats
    seed: int
    refinements: int = REFINEMENTS

    def cut(self, count: int) -> Ints:
        if count <= len(self.merges) + 1:
            return cut_tree(self.merges, count)[self.leaves]
        cells = nearest_in_use(self.points, cell_centres(self.points, count, self.seed))
        return fill_empty(self.points, cells, count)

    def __call__(self, count: int) -> Ints:
        return refine(self.points, self.cut(count), self.refinements)


def smoothed_ward(vectors: Floats, seed: int = 0) -> SmoothedWard:
    graph = neighbour_graph(vectors, seed)
    if len(vectors) > 2:
        vectors = smooth(vectors, graph)
    return SmoothedWard(vectors, graph, *grow_tree(vectors, seed), seed)


def grow_tree(vectors: Floats, seed: int = 0, cells: int = CELLS) -> tuple[Ints, Floats]:
    """Each vector's leaf, and the Ward tree of the leaves."""
    if len(vectors) <= 2 * cells:
        return np.arange(len(vectors)), ward_tree(vectors, np.ones(len(vectors), int))
    leaves = nearest_in_use(vectors, cell_centres(vectors, cells, seed))
    return leaves, ward_tree(cluster_means(vectors, leaves), np.bincount(leaves))


def refine(vectors: Floats, labels: Ints, rounds: int = REFINEMENTS) -> Ints:
    """Move each vector to its nearest centre. A group that would end up empty keeps its members."""
    for _ in range(rounds):
        moved = nearest_centres(vectors, unit(group_sums(vectors, labels)))[:, 0]
        moved = without_emptying(labels, moved)
        if np.array_equal(moved, labels):
            break
        labels = moved
    return labels
