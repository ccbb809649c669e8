"""How well a keyword fits its category, and below what that is a weak fit.

Fit is the cosine of its profile to the centre of the category's other members, or to the closest
of them if that is higher: a category may have several cores, above all after a merge by hand.
"""

import numpy as np

from kwcat.base.arrays import (
    Floats,
    Ints,
    group_members,
    group_sums,
    mean_cosines,
    row_blocks,
    sample_rows,
    unit,
)
from kwcat.base.threads import in_threads
from kwcat.similarity.profiles import Rows

WEAK_FIT = 0.25  # Where there are no other fits to go by.
LEAST_FIT = 0.13  # A fit below it is weak in any list.
LEEWAY = 0.35  # Below a typical fit, as a share of the way from chance to 1.
CLEAR_MARGIN = 0.25  # So far above chance a fit is never weak, however tight the categories are.
MAX_COMPARED = 1_000  # So many members stand for a larger category.
MAX_SAMPLED = 4_000  # Keywords from which chance is measured.


def measure_fit(profiles: Rows, labels: Ints, vectors: Floats | None = None) -> tuple[Floats, Ints]:
    """Each keyword's fit in its own group, and its next best group, or −1 if there is none.

    The next best is found among `vectors`, if the keywords were grouped by other vectors.
    """
    vectors = profiles[:] if vectors is None else vectors
    centres = unit(group_sums(vectors, labels))
    runner_up = np.full(len(labels), -1)
    if len(centres) > 1:
        for block in row_blocks(len(labels), max(centres.shape)):
            cosines = vectors[block] @ centres.T
            np.put_along_axis(cosines, labels[block, None], -np.inf, axis=1)
            runner_up[block] = cosines.argmax(1)
    return member_fit(profiles, labels), runner_up


def member_fit(profiles: Rows, labels: Ints) -> Floats:
    """Each keyword's fit among the rest of its group. A keyword on its own has fit 1."""
    fit = np.ones(len(labels))

    def measure(members: Ints) -> None:
        fit[members] = _fit(profiles, members, profiles, members, are_members=True)

    in_threads(measure, (members for members in group_members(labels) if len(members) > 1))
    return fit


def newcomer_fit(profiles: Rows, labels: Ints, members: Rows, member_labels: Ints) -> Floats:
    """Each keyword's fit among the `members` that have its label."""
    fit = np.zeros(len(labels))

    def measure(task: tuple[Ints, Ints]) -> None:
        fit[task[0]] = _fit(profiles, task[0], members, task[1], are_members=False)

    tasks = zip(group_members(labels), group_members(member_labels), strict=False)
    in_threads(measure, (task for task in tasks if len(task[0])))
    return fit


def _fit(profiles: Rows, rows: Ints, members: Rows, group: Ints, *, are_members: bool) -> Floats:
    compared = group[sample_rows(len(group), MAX_COMPARED)]
    pool, fit = members[compared], np.empty(len(rows))
    used = np.flatnonzero(pool.any(0))  # A category has few of all the topics.
    blocks, pool = row_blocks(len(rows), 2 * max(pool.shape)), pool.take(used, axis=1)
    total = pool.sum(0)
    for block in blocks:
        own = profiles[rows[block]].take(used, axis=1)
        cosines, to_centre = own @ pool.T, own @ unit(total)
        if are_members:  # None counts for itself.
            _, inside, places = np.intersect1d(rows[block], compared, True, return_indices=True)
            cosines[inside, places] = 0
            to_centre[inside] = (own[inside] * unit(total - own[inside])).sum(1)
        fit[block] = np.maximum(to_centre, cosines.max(1))
    return fit.clip(0, 1).round(3)


def weak_below(profiles: Rows, labels: Ints, fit: Floats) -> float:
    """A fit well below that of a typical member, and not far above chance.

    Both ends move with the model and with how narrow the groups are, so no one number would do.
    """
    if np.bincount(labels).max() == 1:
        return WEAK_FIT
    chance, typical = usual_fits(profiles, labels, fit)
    margin = np.clip(typical - chance - LEEWAY * (1 - chance), 0, CLEAR_MARGIN)
    return round(max(chance + float(margin), LEAST_FIT), 2)


def usual_fits(profiles: Rows, labels: Ints, fit: Floats) -> tuple[float, float]:
    """The mean cosine between keywords of different groups, and the median fit of a member."""
    rows = sample_rows(len(labels), MAX_SAMPLED)
    in_company = np.bincount(labels)[labels] > 1
    typical = float(np.median(fit[in_company])) if in_company.any() else 0
    return mean_cosines(profiles[rows], labels[rows])[1], typical
