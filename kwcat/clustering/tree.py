"""Cutting a tree of merges into groups."""

import numpy as np

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError


def cut_tree(merges: Floats, count: int) -> Ints:
    """Cut a SciPy linkage matrix into exactly `count` groups, numbered by their first leaves.

    The cut undoes the last merges, so tied heights cannot cost a group as they do in `fcluster`.

    >>> cut_tree(np.array([[1, 2, 1.0, 2], [0, 3, 1.0, 3]]), 2).tolist()
    [0, 1, 1]
    """
    leaves = len(merges) + 1
    check_count(count, leaves)
    kept = leaves - count
    root = np.arange(leaves + kept)
    root[merges[:kept, :2].astype(np.intp)] = np.arange(leaves, leaves + kept)[:, None]
    # Each round doubles how far up a node points, so even a chain takes log(n) rounds.
    while not np.array_equal(higher := root[root], root):
        root = higher
    return renumber(root[:leaves])


def renumber(labels: Ints) -> Ints:
    """The same groups, numbered from 0 in order of first appearance."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def without_emptying(labels: Ints, moved: Ints) -> Ints:
    """The `moved` labels, except that a group that would end up empty keeps its members."""
    while len(emptied := np.flatnonzero(np.bincount(moved, minlength=labels.max() + 1) == 0)):
        moved = np.where(np.isin(labels, emptied), labels, moved)
    return moved


def check_count(count: int, items: int) -> None:
    if not isinstance(count, int | np.integer) or not 1 <= count <= items:
        raise KwcatError(f"Cannot make {count} groups of {items} items. Choose 1 to {items}.")
