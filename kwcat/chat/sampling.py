"""Which keywords are worth asking about, and what the answers say of the others."""

import numpy as np

from kwcat.assignment.sorter import Sorter
from kwcat.base.arrays import UNPLACED, Ints, group_members
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.inputs.table import as_table
from kwcat.result.data import Result
from kwcat.validity.grouping import Grouping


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


def taught(texts: list[str], labels: Ints, names: list[str], options: Options) -> Sorter:
    """What places further keywords, having learnt from those whose label is not negative."""
    table, labels = as_table(texts, None, options.documents), np.maximum(labels, UNPLACED)
    fit, runner_up = np.ones(len(labels)), np.full(len(labels), UNPLACED)
    known = Result(table, options, labels, names, list(range(len(names))), fit, fit < 0, runner_up)
    return Sorter.of(known, options)
