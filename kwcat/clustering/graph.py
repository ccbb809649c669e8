"""The graph that links each vector to its nearest neighbours."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, row_blocks, unit
from kwcat.base.threads import in_threads
from kwcat.clustering.cells import cell_centres

MAX_EXACT = 5_000  # Up to here, every pair is compared.
MAX_DENSE = 1_000  # Up to here, a dense matrix costs less than importing SciPy's sparse ones.
CELL_SIZE = 300
CELLS_PER_VECTOR = 5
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

            starts = np.arange(count + 1) * links
            parts = (self.weights.ravel(), self.neighbours.ravel(), starts)
            outgoing = csr_array(parts, (count, count))
        return outgoing + outgoing.T


def neighbour_graph(vectors: Floats, seed: int = 0) -> Graph:
    """Link each unit vector to its 1.3·√n nearest, from 3 to 20."""
    links = min(len(vectors) - 1, int(np.clip(1.3 * len(vectors) ** 0.5, 3, 20)))
    neighbours = np.empty((len(vectors), links), np.int32)
    weights = np.empty((len(vectors), links), vectors.dtype)

    def search(task: tuple[Ints, Ints]) -> None:
        members, candidates = task
        pool = vectors[candidates]
        for block in row_blocks(len(members), 4 * len(candidates)):
            rows = members[block]
            cosines = vectors[rows] @ pool.T
            cosines[np.arange(len(rows)), candidates.searchsorted(rows)] = -np.inf
            best = np.argpartition(cosines, -links, axis=1)[:, len(candidates) - links :]
            neighbours[rows], weights[rows] = candidates[best], np.take_along_axis(cosines, best, 1)

    in_threads(search, _searches(vectors, links, seed))
    return Graph(neighbours, np.maximum(weights, 1e-6))


def _searches(vectors: Floats, links: int, seed: int) -> Iterator[tuple[Ints, Ints]]:
    """Pairs of some rows and the sorted rows, themselves included, to seek their neighbours in."""
    everything = np.arange(len(vectors))
    if len(vectors) <= MAX_EXACT:
        yield from ((everything[b], everything) for b in row_blocks(len(vectors), len(vectors)))
        return
    centres = cell_centres(vectors, len(vectors) // CELL_SIZE, seed)
    spread = min(CELLS_PER_VECTOR, len(centres))
    cells = np.empty((len(vectors), spread), int)

    def rank_cells(block: slice) -> None:
        cosines = vectors[block] @ centres.T
        for rank in range(spread):
            cells[block, rank] = cosines.argmax(1)
            np.put_along_axis(cosines, cells[block, rank, None], -np.inf, axis=1)

    in_threads(rank_cells, row_blocks(len(vectors), 4 * len(centres)))
    homes, visitors = (group_members(c.ravel(), len(centres)) for c in (cells[:, 0], cells))
    for members, visits in zip(homes, visitors, strict=True):
        candidates = visits // spread
        yield members, candidates if len(candidates) > links else everything


def smooth(vectors: Floats, graph: Graph) -> Floats:
    """Replace each vector by one third itself and two thirds its neighbours' mean, a few times."""
    matrix, pulls = graph.matrix(), (2 / graph.degrees)[:, None]
    blocks = row_blocks(*vectors.shape)
    strips = [matrix[block] for block in blocks]
    del matrix

    def pull(strip: int) -> Floats:
        block = blocks[strip]
        return unit(vectors[block] + pulls[block] * (strips[strip] @ vectors))

    for _ in range(2 + bisect(MORE_ROUNDS_FROM, len(vectors))):
        vectors = np.concatenate(in_threads(pull, range(len(blocks))))
    return vectors
