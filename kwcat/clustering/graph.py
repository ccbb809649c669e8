"""The graph that links each vector to its nearest neighbours."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from kwcat.base.arrays import Floats, Ints, row_blocks, unit
from kwcat.base.threads import in_threads
from kwcat.clustering.neighbours import NeighbourSearch

MAX_DENSE = 1_000  # Up to here, a dense matrix costs less than importing SciPy's sparse ones.
MORE_ROUNDS_FROM = (500, 5_000, 20_000)  # The categories of a longer list are more links wide.


@dataclass(frozen=True, eq=False)
class Graph:
    """Row i holds vector i's neighbours and their cosines. A link counts for both of its ends."""

    neighbours: Ints
    weights: Floats

    @cached_property
    def degrees(self) -> Floats:
        incoming = np.bincount(self.neighbours.ravel(), self.weights.ravel(), len(self.weights))
        return self.weights.sum(1) + incoming.astype(self.weights.dtype)

    def matrix(self) -> Any:
        """The symmetric matrix of weights, dense or sparse."""
        count, links = self.neighbours.shape
        if count <= MAX_DENSE:
            outgoing = np.zeros((count, count), self.weights.dtype)
            np.put_along_axis(outgoing, self.neighbours, self.weights, axis=1)
        else:
            from scipy.sparse import csr_array

            starts = np.arange(count + 1, dtype=np.int32) * links
            parts = (self.weights.ravel(), self.neighbours.ravel(), starts)
            outgoing = csr_array(parts, (count, count))
        return outgoing + outgoing.T


def neighbour_graph(vectors: Floats, seed: int = 0) -> Graph:
    """Link each unit vector to its 1.3·√n nearest, from 3 to 20."""
    links = min(len(vectors) - 1, int(np.clip(1.3 * len(vectors) ** 0.5, 3, 20)))
    neighbours, weights = NeighbourSearch.among(vectors, links, seed).within()
    return Graph(neighbours, np.maximum(weights, 1e-6))


def smooth(vectors: Floats, graph: Graph) -> Floats:
    """Replace each vector by one third itself and two thirds its neighbours' mean, a few times."""
    # Neighbours that are hardly alike pull less.
    matrix, pulls = graph.matrix(), (2 / graph.degrees.clip(1))[:, None]
    blocks = row_blocks(*vectors.shape)
    strips = [matrix[block] for block in blocks]
    del matrix

    def pull(strip: int) -> None:
        block = blocks[strip]
        moved[block] = unit(vectors[block] + pulls[block] * (strips[strip] @ vectors))

    for _ in range(2 + bisect(MORE_ROUNDS_FROM, len(vectors))):
        moved = np.empty_like(vectors)
        in_threads(pull, range(len(blocks)))
        vectors = moved
    return vectors
