"""Which keywords are worth asking about, and what the answers say of the others."""

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, row_blocks, sample_rows
from kwcat.base.threads import in_threads, one_blas_thread
from kwcat.validity.grouping import Grouping

SHARPNESS, RIDGE = 2, 0.1  # Of the kernel regression.
MAX_LEARNT_FROM = 5_000


@one_blas_thread()
def covering(grouping: Grouping, rows: Ints, count: int) -> Ints:
    """At most `count` of the rows: the most typical one of each branch of the list's tree."""
    if len(rows) <= count:
        return rows
    chosen = []
    for places in filter(len, group_members(grouping.clustering.cut(count)[rows])):
        vectors = grouping.space.vectors[rows[places]]
        chosen.append(rows[places[(vectors @ vectors.sum(0)).argmax()]])
    return np.sort(chosen)


@one_blas_thread()
def completed(vectors: Floats, labels: Ints) -> Ints:
    """The labels, with each negative one replaced by kernel ridge regression on the others."""
    known, rest = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
    if not len(rest):
        return labels
    known = known[sample_rows(len(known), MAX_LEARNT_FROM)]
    examples, labels = vectors[known], labels.copy()
    used, targets = np.unique(labels[known], return_inverse=True)

    def kernel(rows: Floats) -> Floats:
        return np.exp(SHARPNESS * (rows @ examples.T - 1))

    among = kernel(examples)
    among[np.diag_indices_from(among)] += RIDGE
    weights = np.linalg.solve(among, np.eye(len(used), dtype=among.dtype)[targets])

    def place(block: slice) -> None:
        labels[rest[block]] = used[(kernel(vectors[rest[block]]) @ weights).argmax(1)]

    in_threads(place, row_blocks(len(rest), max(examples.shape)))
    return labels
