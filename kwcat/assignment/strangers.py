"""New keywords that belong with each other, and not with any category of the table.

A fit that would pass alone tells more when the keywords most like it have no better ones.
"""

import numpy as np

from kwcat.base.arrays import Floats, row_blocks, sample_rows
from kwcat.base.threads import in_threads
from kwcat.similarity.profiles import Rows

COMPANIONS = 20
MAX_COMPARED = 2_000  # New keywords among which they are sought.
SAY = 0.5  # Of a companion, for each unit by which it is closer than the category is.


def doubts(profiles: Rows, fit: Floats, at_home: Floats) -> Floats:
    """By keyword, how much its companions take off its fit. From `at_home` up, none is in doubt."""
    found, shortfalls = np.zeros(len(fit)), at_home - fit
    compared, doubtful = sample_rows(len(fit), MAX_COMPARED), np.flatnonzero(shortfalls > 0)
    pool, count = profiles[compared], min(COMPANIONS, len(compared))

    def judge(block: slice) -> None:
        rows = doubtful[block]
        cosines = profiles[rows] @ pool.T
        cosines[rows[:, None] == compared] = 0
        nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
        says = SAY * (np.take_along_axis(cosines, nearest, 1) - fit[rows, None]).clip(0)
        found[rows] = (says * shortfalls[compared[nearest]]).sum(1)

    in_threads(judge, row_blocks(len(doubtful), 2 * max(pool.shape)))
    return found.clip(0)
