"""How well a keyword fits its category, and below what that is a weak fit.

Fit is the cosine to the centre of the category's other members, or to the closest of them if that
is higher: a category may have several cores, above all after a person has merged two.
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

WEAK_FIT = 0.25  # A fit below it is weak in any list.
CLEAR_MARGIN = 0.3  # So far above chance a fit is never weak, however tight the categories are.
MAX_COMPARED = 1_000  # Members of one category among which the closest is sought.


def measure_fit(vectors: Floats, labels: Ints) -> tuple[Floats, Ints]:
    """Each unit vector's fit in its own group, and its next best group, or −1 if there is none."""
    centres = unit(group_sums(vectors, labels))
    runner_up = np.full(len(labels), -1)
    if len(centres) > 1:
        for block in row_blocks(len(labels), max(centres.shape)):
            cosines = vectors[block] @ centres.T
            np.put_along_axis(cosines, labels[block, None], -np.inf, axis=1)
            runner_up[block] = cosines.argmax(1)
    return member_fit(vectors, labels), runner_up


def member_fit(vectors: Floats, labels: Ints) -> Floats:
    """Each vector's fit among the rest of its group. A keyword on its own has fit 1."""
    fit = np.ones(len(labels))

    def measure(members: Ints) -> None:
        group = vectors[members]
        fit[members] = _fit(group, group, are_members=True)

    in_threads(measure, (members for members in group_members(labels) if len(members) > 1))
    return fit


def newcomer_fit(vectors: Floats, labels: Ints, members: Floats, member_labels: Ints) -> Floats:
    """Each vector's fit among the `members` that have its label."""
    fit = np.zeros(len(labels))
    for rows, group in zip(group_members(labels), group_members(member_labels), strict=False):
        if len(rows):
            fit[rows] = _fit(vectors[rows], members[group], are_members=False)
    return fit


def _fit(rows: Floats, group: Floats, *, are_members: bool) -> Floats:
    total, compared = group.sum(0), sample_rows(len(group), MAX_COMPARED)
    pool, places, fit = group[compared], np.arange(len(rows)), np.empty(len(rows))
    for block in row_blocks(len(rows), max(pool.shape)):
        own = rows[block]
        cosines = own @ pool.T
        if are_members:
            cosines[places[block, None] == compared] = 0
        centres = unit(total - own if are_members else total)
        fit[block] = np.maximum((own * centres).sum(1), cosines.max(1))
    return fit.clip(0, 1).round(3)


def weak_below(vectors: Floats, labels: Ints, fit: Floats) -> float:
    """The fit halfway between chance and that of a typical member.

    Chance is the mean cosine between keywords of different groups. Both ends move with the model
    and with how narrow the groups are, which is why no one number would do.
    """
    sizes = np.bincount(labels)
    in_company = sizes[labels] > 1
    if not in_company.any():
        return WEAK_FIT
    typical = float(np.median(fit[in_company]))
    chance = mean_cosines(vectors, labels)[1] if np.count_nonzero(sizes) > 1 else WEAK_FIT
    return round(max(min((chance + typical) / 2, chance + CLEAR_MARGIN), WEAK_FIT), 2)
