"""Finding nearest neighbours among unit vectors."""

from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, row_blocks
from kwcat.base.threads import in_threads
from kwcat.clustering.cells import cell_centres, nearest_centres

MAX_EXACT = 5_000  # Up to here, every pair is compared.
CELL_SIZE = 300
CELLS_PER_VECTOR = 5


@dataclass(frozen=True, eq=False)
class NeighbourSearch:
    """Each vector of the pool lies in its few nearest cells, and a search looks in one cell."""

    pool: Floats
    count: int  # Of neighbours.
    centres: Floats
    cells: Ints  # By vector of the pool, the nearest first.

    @classmethod
    def among(
        cls, pool: Floats, count: int, seed: int = 0, max_exact: int = MAX_EXACT
    ) -> "NeighbourSearch":
        is_exact = len(pool) <= max_exact
        centres = pool[:1] if is_exact else cell_centres(pool, len(pool) // CELL_SIZE, seed)
        cells = nearest_centres(pool, centres, CELLS_PER_VECTOR)
        return cls(pool, min(count, len(pool)), centres, cells)

    def nearest(self, vectors: Floats) -> Ints:
        """By vector, its neighbours' places in the pool, in no order. No row affects another."""
        return self._search(vectors, nearest_centres(vectors, self.centres)[:, 0])[0]

    def within(self) -> tuple[Ints, Floats]:
        """By vector of the pool, its neighbours other than itself, and their cosines."""
        return self._search(self.pool, self.cells[:, 0], skip_own=True)

    def _search(self, vectors: Floats, homes: Ints, skip_own: bool = False) -> tuple[Ints, Floats]:
        places = np.empty((len(vectors), self.count), np.int32)
        found = np.empty(places.shape, vectors.dtype)

        def search(task: tuple[Ints, Ints]) -> None:
            members, candidates = task
            pool = self.pool[candidates]
            for block in row_blocks(len(members), 4 * len(pool)):
                rows = members[block]
                cosines = vectors[rows] @ pool.T
                if skip_own:
                    cosines[np.arange(len(rows)), candidates.searchsorted(rows)] = -np.inf
                best = np.argpartition(cosines, -self.count, axis=1)[:, len(pool) - self.count :]
                places[rows], found[rows] = candidates[best], np.take_along_axis(cosines, best, 1)

        tasks, spread = [], self.cells.shape[1]
        by_cell = (group_members(cells.ravel(), len(self.centres)) for cells in (homes, self.cells))
        for rows, visits in zip(*by_cell, strict=True):
            cell = visits // spread if len(visits) > self.count else np.arange(len(self.pool))
            tasks += [(rows[block], cell) for block in row_blocks(len(rows), len(cell))]
        in_threads(search, tasks)
        return places, found
