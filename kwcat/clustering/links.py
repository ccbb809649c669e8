"""Linkage over a few known pairs, where some groups must stay apart."""

from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Marks:
    """By group, what keeps it from others. A group takes on the marks of those that it joins."""

    numbers: Ints  # Groups with different ones stay apart, unless one has 0.
    sides: Ints  # Bits, in Python's unbounded integers.
    against: Ints  # The bits of the sides that it may not join.

    def allow(self, first: Ints, second: Ints) -> Bools:
        one, other = self.numbers[first], self.numbers[second]
        agree = (one == other) | (one == 0) | (other == 0)
        return agree & (self.sides[first] & self.against[second] == 0)

    def join(self, first: Ints, second: Ints) -> None:
        for marks in (self.numbers, self.sides, self.against):
            marks[first] |= marks[second]


def link_groups(groups: Ints, pairs: Ints, gains: Floats, marks: Marks, power: float) -> Ints:
    """Join groups while the gains of the pairs between them exceed (size × size) ** power.

    A group goes by the place of one of its members, and `pairs` has two rows of places. With
    `power` 1 this is average linkage; with less, large groups join more readily. Each round joins
    all groups that are each other's best.
    """
    count = len(groups)
    moved, groups = groups, np.arange(count)
    while True:
        groups, (first, second) = moved[groups], moved[pairs]
        between = first != second
        keys = np.minimum(first, second) * count + np.maximum(first, second)
        keys, places = np.unique(keys[between], return_inverse=True)
        gains = np.bincount(places, gains[between]).astype(float)
        pairs = np.array(np.divmod(keys, count))
        scores = gains / (np.bincount(groups, minlength=count) ** power)[pairs].prod(0)

        ready = np.flatnonzero(scores > 1)
        ready = ready[marks.allow(*pairs[:, ready])]
        if not len(ready):
            return groups
        first, second = pairs[:, ready[np.argsort(scores[ready], kind="stable")]]
        best, ranks = np.full(count, -1), np.arange(len(ready))
        np.maximum.at(best, first, ranks)
        np.maximum.at(best, second, ranks)
        is_mutual = (best[first] == ranks) & (best[second] == ranks)
        marks.join(first[is_mutual], second[is_mutual])
        moved = np.arange(count)
        moved[second[is_mutual]] = first[is_mutual]
