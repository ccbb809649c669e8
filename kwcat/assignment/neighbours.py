"""The examples nearest to each new keyword."""

from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, row_blocks
from kwcat.clustering.cells import cell_centres

NEIGHBOURS = 32
MAX_EXACT = 10_000  # Up to so many examples, a keyword is compared with all of them.
CELL_SIZE = 500
CELLS_PER_EXAMPLE = 4


@dataclass(frozen=True, eq=False)
class NeighbourSearch:
    """Each example lies in its few nearest cells, and a keyword is sought in its nearest one."""

    examples: Floats
    centres: Floats
    cells: list[Ints]

    @classmethod
    def among(cls, examples: Floats) -> "NeighbourSearch":
        everything = np.arange(len(examples))
        if len(examples) <= MAX_EXACT:
            return cls(examples, examples[:1], [everything])
        centres = cell_centres(examples, len(examples) // CELL_SIZE, seed=0)
        homes = _closest(examples, centres, CELLS_PER_EXAMPLE)
        visits = group_members(homes.ravel(), len(centres))
        # The first examples fill up a cell that would be too small.
        cells = [np.union1d(own // homes.shape[1], everything[:NEIGHBOURS]) for own in visits]
        return cls(examples, centres, cells)

    def nearest(self, vectors: Floats) -> Ints:
        """By vector, the places of its nearest examples, in no order."""
        found = np.empty((len(vectors), min(NEIGHBOURS, len(self.examples))), np.int32)
        homes = _closest(vectors, self.centres, 1).ravel()
        for rows, cell in zip(group_members(homes, len(self.cells)), self.cells, strict=True):
            pool = self.examples[cell] if len(rows) else self.examples
            for block in row_blocks(len(rows), vectors.shape[1]):
                found[rows[block]] = cell[_closest(vectors[rows[block]], pool, NEIGHBOURS)]
        return found


def _closest(vectors: Floats, pool: Floats, count: int) -> Ints:
    count = min(count, len(pool))
    found = np.empty((len(vectors), count), np.int32)
    for block in row_blocks(len(vectors), len(pool)):
        found[block] = np.argpartition(vectors[block] @ pool.T, -count, axis=1)[:, -count:]
    return found
