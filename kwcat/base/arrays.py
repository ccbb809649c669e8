"""Array types, and the few operations on rows and labels that every stage uses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

UNPLACED = -1  # The label of a keyword that is in no category.
TIE_BREAK = 1e-12  # Added to a distance of at most 1, it decides only among equal ones.


def unit(rows: Floats) -> Floats:
    """Scale each row to length 1. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return rows / np.maximum(lengths, 1e-9)


def group_members(labels: Ints, count: int = 0) -> list[Ints]:
    """The positions that hold each label from 0 upward, for at least `count` labels."""
    sizes = np.bincount(labels, minlength=count)
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes)[:-1])


def group_sums(rows: Floats, labels: Ints, count: int = 0) -> Floats:
    """The sum of the rows with each label from 0 upward, for at least `count` labels."""
    groups = max(count, int(labels.max(initial=0)) + 1)
    if len(rows) * groups <= 2**14:  # So small a product is quicker than a loop over the groups.
        return (labels == np.arange(groups)[:, None]).astype(rows.dtype) @ rows
    return np.stack([rows[members].sum(0) for members in group_members(labels, count)])


def mean_cosines(vectors: Floats, labels: Ints) -> tuple[float, float]:
    """Of unit vectors, over the pairs within groups and those between groups. 0 with no pairs."""
    sums, sizes = group_sums(vectors, labels).astype(float), np.bincount(labels)
    squares, pairs = (sums**2).sum(), (sizes**2).sum()
    with_themselves = np.einsum("ij,ij->i", vectors, vectors).sum(dtype=float)
    within = (squares - with_themselves) / max(pairs - len(labels), 1)
    between = ((sums.sum(0) ** 2).sum() - squares) / max(len(labels) ** 2 - pairs, 1)
    return float(within), float(between)


def row_blocks(rows: int, columns: int) -> list[slice]:
    """Slices of rows that keep a rows × columns computation within a few megabytes."""
    step = max(1, 2**21 // max(columns, 1))
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def sample_rows(rows: int, size: int, seed: int = 0) -> Ints:
    """At most `size` row numbers, drawn at random and in ascending order."""
    if rows <= size:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, size, replace=False))
